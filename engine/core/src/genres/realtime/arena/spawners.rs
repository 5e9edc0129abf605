//! Enemies that keep coming.

use super::placing::bring;
use crate::content::Compass;
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Env, Event, Exec};
use crate::kernel::{fighters, mutations};
use crate::space::Square;
use crate::tables::Room;
use crate::time::ticks;
use crate::world::{EntityId, Side, Stream, World};

/// A newcomer appears so many steps from the hero if it can: out of reach, but not so far that it never arrives.
const DISTANCE: std::ops::RangeInclusive<u32> = 10..=26;
/// How many random cells are tried in search of one at that distance.
const TRIES: usize = 24;

/// Whether more enemies are to come into this room.
pub fn are_at_work(game: &Compiled, world: &World) -> bool {
    world.chamber().is_some_and(|chamber| {
        let tick = world.arena.as_ref().map_or(0, |arena| arena.tick);
        let has_more = |room: &Room| !room.spawners.is_empty() || room.entry.waves.iter().any(|it| it.is_pending(tick));
        !chamber.is_cleared && game.room(chamber.room).is_some_and(has_more)
    })
}

/// How long it is until the room counts as survived, if it ever does and has not yet been.
pub fn ticks_left(game: &Compiled, world: &World) -> Option<u32> {
    let room = &game.room(world.chamber().filter(|chamber| !chamber.is_cleared)?.room)?.entry;
    Some(
        ticks(room.duration_seconds.filter(|_| room.spawns || !room.waves.is_empty())?)
            .saturating_sub(world.arena.as_ref()?.tick),
    )
}

/// Brings in a group of one kind, if the score is high enough and the room is not full.
pub fn spawn(cx: &mut Exec<'_>, entry: EntryId) {
    let (game, hero) = (cx.game, cx.world.first_standing_hero());
    let (Some(enemy), Some(room)) = (game.enemy(entry), cx.world.chamber().and_then(|chamber| game.room(chamber.room)))
    else {
        return;
    };
    if enemy.spawning.from_score > cx.world.journey.score.into() || super::waves::is_lull(cx.world, &room.entry) {
        return;
    }
    let present = cx.world.standing().filter(|fighter| fighter.side == Side::Enemies).count() as i64;
    let wanted = cx.read_as(Env::of(EntityId::GAME, hero), Stream::Spawns).number(enemy.spawning.group).floor();
    for _ in 0..wanted.min(i64::from(room.entry.most_enemies) - present) {
        if let Some(at) = place(cx) {
            arrive(cx, entry, at, None);
        }
    }
}

/// The first of some random cells that is at a good distance from the hero, or else the farthest.
fn place(cx: &mut Exec<'_>) -> Option<Square> {
    let terrain = &cx.world.arena.as_ref()?.space.terrain;
    let hero = cx.world.fighters_in_room().next()?.1.at.square();
    let dice = cx.dice.stream(Stream::Spawns);
    let reach = *DISTANCE.end() as i32;
    let mut farthest = None;
    let mut near = |middle: i32, size: i32| {
        let low = (middle - reach).max(0);
        let high = (middle + reach + 1).min(size);
        low + dice.below((high - low).max(1) as u64) as i32
    };
    for at in (0..TRIES)
        .map(|_| Square { x: near(hero.x, terrain.width), y: near(hero.y, terrain.height) })
        .filter(|at| terrain.is_mainland(*at))
    {
        if DISTANCE.contains(&at.steps_to(hero)) {
            return Some(at);
        }
        farthest = farthest.max(Some((at.steps_to(hero), at)));
    }
    farthest.map(|(_, at)| at).or_else(|| terrain.nearest(Square::default(), |at| terrain.is_mainland(at)))
}

/// An enemy appears with this mutation, or else with one as often as the act says.
pub fn arrive(cx: &mut Exec<'_>, entry: EntryId, at: Square, mutation: Option<EntryId>) {
    if let Some(enemy) = bring(cx, entry, Side::Enemies, at.center(), Compass::South.into()) {
        match mutation {
            Some(mutation) => mutations::give(cx, enemy, mutation),
            None => mutations::give_by_chance(cx, enemy),
        }
        cx.announce(Event::new(&fighters::SPAWNED, enemy).with_topic(entry));
    }
}
