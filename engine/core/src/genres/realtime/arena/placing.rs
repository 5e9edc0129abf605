//! Giving fighters bodies, and putting those on the room's terrain.

use crate::content::{Compass, Gait};
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Exec};
use crate::genres::realtime::caves;
use crate::kernel::fighters::{Lifespan, prepare};
use crate::space::{Body, Point, Square, units};
use crate::world::{EntityId, Flights, Presence, Side, Stream, Timers, World};

/// A newcomer makes its first move after this many ticks, and up to as many again.
const GRACE_TICKS: u32 = 30;
/// A summoned fighter looks for an empty cell up to this many steps from the wanted one. Further off, any ground does.
const VACANCY_SEARCH: u32 = 2;

/// Fills in what a save leaves out: the terrain, the builds of the bodies and the flights of the projectiles.
pub fn derive(game: &Compiled, world: &mut World) {
    let Some(arena) = &mut world.arena else { return };
    let terrain = arena.dungeon.chamber().and_then(|chamber| {
        let room = game.room(chamber.room)?;
        if room.entry.cave.is_empty() {
            return Some(room.terrain.clone());
        }
        let doors: Vec<_> = chamber.doors.iter().map(|door| door.side).collect();
        caves::generate_for_play(game, room, chamber.seed, &doors).map(Into::into)
    });
    arena.space.terrain = terrain.unwrap_or_default();
    arena.make_rows(world.fighters.len());
    arena.shots.retain(|shot| world.entities[shot.entity.index()].presence == Presence::Here);
    arena.flights = Flights::default();
    for shot in &mut arena.shots {
        if let Some(flight) = arena.flights.of(game, world.entities[shot.entity.index()].entry, &shot.changes) {
            shot.flight = flight;
        }
    }
    for body in &mut arena.space.bodies {
        // An edit may have put a wall where the body stood.
        let is_in_doorway = Compass::ALL.into_iter().any(|side| arena.space.terrain.doorway(side) == body.at.square());
        if body.is_present && !body.is_airborne && !is_in_doorway && !arena.space.terrain.bears(body.at.square(), true)
        {
            let free = arena.space.terrain.nearest(body.at.square(), |at| arena.space.terrain.is_mainland(at));
            body.at = free.map_or(body.at, Square::center);
            body.goal = None;
        }
    }
    for row in 0..world.fighters.len() {
        world.fit_body(game, world.fighters[row].entity);
    }
}

/// Puts a fighter in the room.
pub fn embody(cx: &mut Exec<'_>, fighter: EntityId, at: Point, facing: Point) {
    let (entity, fighters) = (cx.world[fighter], cx.world.fighters.len());
    let Some(arena) = &mut cx.world.arena else { return };
    let ai = cx.game.enemy(entity.entry).map(|enemy| &enemy.movement_ai);
    let grace = ai.map_or(0, |_| GRACE_TICKS + cx.dice.stream(Stream::Moves).below(GRACE_TICKS.into()) as u32);
    let (gait, kept_distance) = ai.map_or((Gait::Still, 0), |ai| (ai.gait, units(ai.distance)));
    let body = Body { is_present: true, at, facing, gait, kept_distance, ..Body::default() };

    arena.make_rows(fighters);
    let row = entity.row as usize;
    if row < fighters {
        arena.space.bodies[row] = body;
        arena.timers[row] = Timers { ready_at: arena.tick.saturating_add(grace), ..Timers::default() };
    }
    cx.world.fit_body(cx.game, fighter);
}

/// Puts a newcomer so many cells ahead of whoever summoned them, or as near to that as there is ground.
pub fn embody_near(cx: &mut Exec<'_>, fighter: EntityId, summoner: Option<EntityId>, ahead: i32) {
    let Some(arena) = &cx.world.arena else { return };
    let (at, facing) = summoner
        .and_then(|summoner| cx.world.body(summoner))
        .map_or((arena.space.terrain.start.center(), Compass::South.into()), |body| (body.at, body.facing));
    let wanted = (at + facing.with_length(ahead)).square();
    let flies = cx.game.body(cx.world[fighter].entry).is_some_and(|body| body.build.flies);
    let is_free = |at: Square| {
        arena.space.terrain.bears(at, flies)
            && (at.steps_to(wanted) > VACANCY_SEARCH
                || cx.world.fighters_in_room().all(|(_, body)| body.at.square() != at))
    };
    let square = arena.space.terrain.nearest(wanted, is_free).unwrap_or(wanted);
    embody(cx, fighter, square.center(), facing);
}

/// Makes a fighter and puts them in the room. `None` if the limit of things in play has been reached.
pub fn bring(cx: &mut Exec<'_>, entry: EntryId, side: Side, at: Point, facing: Point) -> Option<EntityId> {
    let fighter = cx.has_room().then(|| cx.world.spawn_fighter(cx.game, entry, side, None))?;
    embody(cx, fighter, at, facing);
    prepare(cx, fighter, Lifespan::Both);
    Some(fighter)
}
