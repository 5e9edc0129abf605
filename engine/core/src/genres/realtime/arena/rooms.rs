//! The heroes' way into a room, and out of it.

use super::placing::{derive, embody};
use super::populating::{populate, restore_fighters};
use crate::content::Compass;
use crate::effects::{Event, Exec, Probe};
use crate::kernel::fighters::{Lifespan, prepare};
use crate::kernel::{lifecycle, rooms as events, statuses};
use crate::world::{Arena, Chamber, Class, Dungeon, Generator, InputBuffer, Phase, Side, StoredFighter, Task};

/// The seed that a room's cave is made from, kept with its chamber so that the cave can be made again.
pub fn cave_seed(mut dice: Generator) -> u64 {
    dice.below(u64::MAX)
}

/// Brings the heroes into the dungeon's present room.
pub fn enter(cx: &mut Exec<'_>, mut dungeon: Dungeon) {
    let game = cx.game;
    let Some(&mut Chamber { room, is_visited, ref mut seed, .. }) = dungeon.chamber_mut() else { return };
    cx.pass_probe(Probe::Opening(room));
    if !is_visited && game.room(room).is_some_and(|room| !room.entry.cave.is_empty()) {
        *seed = cave_seed(cx.dice.apart(cx.world.journey.floor, "cave"));
    }
    let (entrance, heading) = (dungeon.entrance, dungeon.heading);
    let journey = &mut cx.world.journey;
    let progress = &mut cx.world.progress;
    // In a dungeon each new room is a floor. A room on a branching map is part of its stop.
    journey.floor = journey.floor.saturating_add((!is_visited && journey.map.is_none()).into());
    journey.fights_here = journey.fights_here.wrapping_add(1);
    progress.encounter = Some(room);
    progress.phase = Phase::Arena;
    progress.verdict = None;
    progress.round = 1;
    progress.turn = 1;
    progress.action = 0;
    cx.world.settle_in(cx.dice);
    cx.world.history.clear();
    cx.world.arena = Some(Box::new(Arena { dungeon, agenda: [Task::Review].into(), ..Arena::default() }));
    derive(game, cx.world);
    if game.room(room).is_some() {
        cx.world.spawn_setting(game, room);
    }
    for status in cx.world.heroes().flat_map(|hero| hero.statuses.clone()).collect::<Vec<_>>() {
        statuses::start_timer(cx, status);
    }
    for hero in cx.world.standing_heroes() {
        prepare(cx, hero, Lifespan::Fight);
    }
    let start = cx.world.arena.as_ref().map(|arena| arena.space.terrain.start.center());
    if let Some((hero, at)) = cx.world.first_standing_hero().zip(entrance.or(start)) {
        embody(cx, hero, at, heading.into());
    }
    if is_visited {
        restore_fighters(cx);
    } else {
        populate(cx, room);
    }
    let has_enemies = super::spawners::are_at_work(game, cx.world)
        || cx.world.standing().any(|fighter| fighter.side == Side::Enemies);
    let Some(chamber) = cx.world.chamber_mut() else { return };
    let starts_fight = has_enemies && !chamber.is_fought;
    chamber.is_visited = true;
    chamber.is_fought = chamber.is_fought || has_enemies;
    cx.raise(Event::new(&events::ENTERED, None).with_topic(room));
    if !is_visited {
        cx.raise(Event::new(&events::FOUND, None).with_topic(room));
    }
    if starts_fight {
        cx.world.progress.fights = cx.world.progress.fights.saturating_add(1);
        lifecycle::start_fight(cx);
    }
}

/// Takes the heroes out of the room, which remembers who is in it.
pub(super) fn withdraw(cx: &mut Exec<'_>) -> Option<Dungeon> {
    let game = cx.game;
    let world = &mut *cx.world;
    let stored_fighters =
        world.fighters_in_room().filter(|(fighter, _)| !world.is_hero(fighter.entity)).map(|(fighter, body)| {
            let health = game.health.map(|health| world.pool(game, fighter.entity, health)).unwrap_or_default();
            let mutations =
                world.belongings(fighter.entity, Class::Mutation).map(|mutation| world[mutation].entry).collect();
            let entry = world[fighter.entity].entry;
            let at = body.goal.unwrap_or(body.at);
            StoredFighter {
                entry,
                side: fighter.side,
                at,
                facing: body.facing,
                health: health.now,
                max_health: health.max,
                mutations,
                marks: super::populating::marks_of(game, world, fighter),
            }
        });
    let stored_fighters = stored_fighters.collect();
    let hero = world.fighters_in_room().next().map(|(_, body)| *body);
    let mut dungeon = world.arena.take()?.dungeon;
    dungeon.chamber_mut()?.stored_fighters = stored_fighters;
    dungeon.entrance = hero.map(|body| body.goal.unwrap_or(body.at));
    dungeon.heading = hero.and_then(|body| body.facing.compass()).unwrap_or_default();
    world.clear_fight(game);
    world.progress.phase = Phase::OutOfFight;
    world.progress.verdict = None;
    Some(dungeon)
}

/// Goes through a door. With no room behind it, that is the way out.
pub fn exit(cx: &mut Exec<'_>, side: Compass) {
    let Some(left) = &mut cx.world.arena else { return };
    let (input, holds) = (left.input, std::mem::take(&mut left.holds));
    let Some(mut dungeon) = withdraw(cx) else { return };
    let Some(next) = dungeon.chamber().and_then(|chamber| dungeon.index_at(chamber.at.beside(side))) else { return };
    let terrain = cx.game.room(dungeon.chambers[next].room).map(|room| room.terrain.clone()).unwrap_or_default();
    dungeon.here = next as u32;
    dungeon.heading = side;
    dungeon.entrance = Some(terrain.threshold(side.opposite()).center());
    enter(cx, dungeon);
    // What is still held is no new press.
    if let Some(arena) = &mut cx.world.arena {
        arena.input = InputBuffer { next_step: None, ..input };
        arena.holds = holds;
    }
}
