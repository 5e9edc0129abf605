//! The waves of a room's timeline: when each is due, and where its enemies appear.

use super::spawners::arrive;
use crate::content::{Formation, RoomEntry, Wave};
use crate::effects::{Env, Exec};
use crate::number::Number;
use crate::space::{Angle, CELL, Point, Square, Terrain, units};
use crate::time::{Interval, ticks};
use crate::world::{EntityId, Side, Stream, World};

/// How far from its wanted place an enemy is put at most, so as to keep its distance from the hero.
const SEARCH_STEPS: i32 = 12;
/// In degrees. Multiples of the golden angle lie far apart, which makes a pack round and even.
const GOLDEN_ANGLE: i64 = 137;

impl Wave {
    fn first_tick(&self) -> u32 {
        ticks(self.at_seconds)
    }

    /// Whether a tick lies in its window.
    fn spans(&self, tick: u32) -> bool {
        tick >= self.first_tick() && self.until_seconds.is_none_or(|until| tick < ticks(until))
    }

    pub(super) fn is_due(&self, tick: u32) -> bool {
        // One that starts with the room counts its intervals from tick 0, although it comes in the first.
        let start = if self.at_seconds > Number::ZERO { self.first_tick() } else { 0 };
        let comes_again = |every| self.spans(tick) && Interval::of(every).is_due(tick - start);
        tick == self.first_tick() || self.enemy.is_some() && self.every_seconds.is_some_and(comes_again)
    }

    /// Whether it has enemies that are yet to come after this tick.
    pub(super) fn is_pending(&self, tick: u32) -> bool {
        self.enemy.is_some() && (tick < self.first_tick() || self.every_seconds.is_some() && self.spans(tick))
    }
}

/// Whether there is a break, or someone stands who holds the others back.
pub(super) fn is_lull(world: &World, room: &RoomEntry) -> bool {
    let tick = world.arena.as_ref().map_or(0, |arena| arena.tick);
    room.waves.iter().any(|wave| match wave.enemy {
        None => wave.spans(tick),
        Some(enemy) => wave.holds_back && world.standing().any(|fighter| world[fighter.entity].entry == enemy.id()),
    })
}

/// Brings in the wave at this place in the room's list. Its first coming is never held back.
pub(super) fn come(cx: &mut Exec<'_>, index: usize) {
    let (game, hero) = (cx.game, cx.world.first_standing_hero());
    let Some(room) = cx.world.chamber().and_then(|chamber| game.room(chamber.room)).map(|room| &room.entry) else {
        return;
    };
    let (Some(wave), Some(arena)) = (room.waves.get(index), &cx.world.arena) else { return };
    let (is_first, terrain) = (arena.tick == wave.first_tick(), arena.space.terrain.clone());
    let Some(middle) = cx.world.fighters_in_room().next().map(|(_, body)| body.at) else { return };
    let env = Env::of(EntityId::GAME, hero);
    if let Some(enemy) = wave.enemy.filter(|_| is_first || !is_lull(cx.world, room)) {
        let wanted = cx.read_as(env, Stream::Spawns).number(wave.count).floor();
        let present = cx.world.standing().filter(|fighter| fighter.side == Side::Enemies).count() as i64;
        let room_left = i64::from(room.most_enemies) - if is_first { 0 } else { present };
        let (count, distance) = (wanted.min(room_left), units(wave.distance));
        let side = cx.dice.stream(Stream::Spawns).below(360) as i64;
        for place in 0..count {
            let outward = |degrees: Number| Angle::of(degrees).direction().with_length(distance);
            let offset = match wave.formation {
                Formation::Scattered => outward((cx.dice.stream(Stream::Spawns).below(360) as i64).into()),
                Formation::Ring => outward(Number::from(side) + (360 * place, count).into()),
                Formation::Line => {
                    let along = (2 * place - count + 1) as i32 * CELL / 2;
                    outward(side.into()) + Angle::of((side + 90).into()).direction().with_length(along)
                }
                Formation::Pack => {
                    let out = (place * i64::from(CELL).pow(2) / 3).isqrt() as i32;
                    outward(side.into()) + Angle::of((place * GOLDEN_ANGLE).into()).direction().with_length(out)
                }
            };
            if let Some(at) = ground_for(&terrain, middle, middle + offset, distance) {
                arrive(cx, enemy.id(), at, wave.mutation.map(|mutation| mutation.id()));
            }
        }
    }
    if is_first {
        cx.call(wave.program, env, Vec::new());
    }
}

/// The ground nearest to `wanted` that is far enough from the hero. Where a wall is in the way, that may be on the
/// hero's other side. In a room too small for the distance, it is the nearest ground of all.
fn ground_for(terrain: &Terrain, hero: Point, wanted: Point, distance: i32) -> Option<Square> {
    let is_fit = |at: Square| terrain.is_mainland(at) && !(at.center() - hero).is_within(distance - 1);
    let around = |place: Point| terrain.nearest_within(place.square(), SEARCH_STEPS, is_fit);
    around(wanted)
        .or_else(|| around(hero - (wanted - hero)))
        .or_else(|| terrain.nearest(wanted.square(), |at| terrain.is_mainland(at)))
}
