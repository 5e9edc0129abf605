//! Coming into a room, clearing it, and leaving it.

use std::collections::BTreeSet;

use crate::content::{Compass, DoorState, Gait, Spot};
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Env, Event, Exec, Probe};
use crate::kernel::fighters::{Lifespan, prepare, set_health};
use crate::kernel::{lifecycle, mutations, rooms as events, runs, statuses, turns};
use crate::space::{Body, Door, Point, Square, radius, units};
use crate::world::{Task, *};

/// Nothing is put at random this near the hero, if it can be helped.
const BREATHING_SPACE: u32 = 3;
/// A newcomer makes its first move after this many ticks, and up to as many again.
const GRACE_TICKS: u32 = 30;

/// Fills in what a save leaves out.
pub fn derive(game: &Compiled, world: &mut World) {
    let Some(arena) = &mut world.arena else { return };
    let terrain = arena.dungeon.chamber().and_then(|chamber| {
        let (room, doors) = (game.room(chamber.room)?, chamber.doors.iter().map(|door| door.side).collect::<Vec<_>>());
        if room.entry.cave.is_empty() {
            Some(room.terrain.clone())
        } else {
            crate::genres::realtime::caves::generate_for_play(game, room, chamber.seed, &doors).map(Into::into)
        }
    });
    arena.space.terrain = terrain.unwrap_or_default();
    arena.make_rows(world.fighters.len());
    arena.shots.retain(|shot| world.entities[shot.entity.index()].presence == Presence::Here);
    for (body, fighter) in arena.space.bodies.iter_mut().zip(&world.fighters) {
        build(game, world.entities[fighter.entity.index()].entry, body);
        // An edit may have put a wall where it stood.
        let is_in_doorway = Compass::ALL.into_iter().any(|side| arena.space.terrain.doorway(side) == body.at.square());
        if body.is_present && !is_in_doorway && !arena.space.terrain.bears(body.at.square(), true) {
            let free = arena.space.terrain.nearest(body.at.square(), |at| arena.space.terrain.is_mainland(at));
            (body.at, body.goal) = (free.map_or(body.at, Square::center), None);
        }
    }
}

fn build(game: &Compiled, entry: EntryId, body: &mut Body) {
    if let Some(build) = game.body(entry).map(|body| &body.build) {
        (body.radius, body.flies, body.is_solid) = (radius(build.size), build.flies, build.solid);
    }
}

/// Puts a fighter in the room.
pub fn embody(cx: &mut Exec<'_>, fighter: EntityId, at: Point, facing: Point) {
    let (entity, fighters) = (cx.world[fighter], cx.world.fighters.len());
    let Some(arena) = &mut cx.world.arena else { return };
    let wits = cx.game.enemy(entity.entry).map(|enemy| &enemy.wits);
    let grace = wits.map_or(0, |_| GRACE_TICKS + cx.dice.stream(Stream::Moves).below(GRACE_TICKS.into()) as u32);
    let (gait, kept_distance) = wits.map_or((Gait::Still, 0), |wits| (wits.gait, units(wits.distance)));
    let mut body = Body { is_present: true, at, facing, gait, kept_distance, ..Body::default() };
    build(cx.game, entity.entry, &mut body);
    arena.make_rows(fighters);
    let row = entity.row as usize;
    if row < fighters {
        arena.space.bodies[row] = body;
        arena.timers[row] = Timers { ready_at: arena.tick.saturating_add(grace), ..Timers::default() };
    }
}

/// Puts a newcomer so many cells ahead of whoever summoned them, or as near to that as there is ground.
pub fn embody_near(cx: &mut Exec<'_>, fighter: EntityId, summoner: Option<EntityId>, ahead: i32) {
    let Some(arena) = &cx.world.arena else { return };
    let (at, facing) = summoner
        .and_then(|summoner| cx.world.body(summoner))
        .map_or((arena.space.terrain.start.center(), Compass::South.into()), |body| (body.at, body.facing));
    let (wanted, flies) = (
        (at + facing.with_length(ahead)).square(),
        cx.game.body(cx.world[fighter].entry).is_some_and(|body| body.build.flies),
    );
    let is_free = |at: Square| {
        arena.space.terrain.bears(at, flies)
            && (at.steps_to(wanted) > 2 || cx.world.fighters_in_room().all(|(_, body)| body.at.square() != at))
    };
    let square = arena.space.terrain.nearest(wanted, is_free).unwrap_or(wanted);
    embody(cx, fighter, square.center(), facing);
}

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
    let (journey, progress) = (&mut cx.world.journey, &mut cx.world.progress);
    // In a dungeon each new room is a floor. A room on a branching map is part of its stop.
    journey.floor = journey.floor.saturating_add((!is_visited && journey.map.is_none()).into());
    journey.fights_here = journey.fights_here.wrapping_add(1);
    (progress.encounter, progress.phase, progress.verdict) = (Some(room), Phase::Arena, None);
    (progress.round, progress.turn, progress.action) = (1, 1, 0);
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
    cx.world.standing_heroes().into_iter().for_each(|hero| prepare(cx, hero, Lifespan::Fight));
    let start = cx.world.arena.as_ref().map(|arena| arena.space.terrain.start.center());
    if let Some((hero, at)) = cx.world.first_standing_hero().zip(entrance.or(start)) {
        embody(cx, hero, at, heading.into());
    }
    if is_visited {
        wake(cx)
    } else {
        populate(cx, room)
    }
    let has_enemies = super::spawners::are_at_work(game, cx.world)
        || cx.world.standing().any(|fighter| fighter.side == Side::Enemies);
    let Some(chamber) = cx.world.chamber_mut() else { return };
    let starts_fight = has_enemies && !chamber.is_fought;
    (chamber.is_visited, chamber.is_fought) = (true, chamber.is_fought || has_enemies);
    cx.raise(Event::new(&events::ENTERED, None).with_topic(room));
    if !is_visited {
        cx.raise(Event::new(&events::FOUND, None).with_topic(room));
    }
    if starts_fight {
        cx.world.progress.fights = cx.world.progress.fights.saturating_add(1);
        lifecycle::start_fight(cx);
    }
}

/// The cells that a spot's things stand on. Those of an area are different ones, as long as there are any left.
fn cells(cx: &mut Exec<'_>, spot: &Spot, flies: bool, taken: &mut Vec<Square>) -> Vec<Square> {
    let hero = cx.world.first_standing_hero();
    let count = cx.read_as(Env::of(EntityId::GAME, hero), Stream::Spawns).number(spot.count).floor();
    let count = count.clamp(0, cx.game.settings.limits.entities.into()) as usize;
    let Some(terrain) = cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()) else { return Vec::new() };
    let corner = Square::at(spot.x, spot.y);
    if spot.width * spot.height == 1 {
        return terrain
            .nearest(corner, |at| terrain.bears(at, flies))
            .into_iter()
            .inspect(|at| taken.push(*at))
            .flat_map(|at| vec![at; count])
            .collect();
    }
    let area = terrain.squares().filter(|at| {
        (0..spot.width as i32).contains(&(at.x - corner.x)) && (0..spot.height as i32).contains(&(at.y - corner.y))
    });
    random_cells(cx, area.filter(|at| terrain.is_mainland(*at)).collect(), count, taken)
}

fn random_cells(cx: &mut Exec<'_>, mut open: Vec<Square>, count: usize, taken: &mut Vec<Square>) -> Vec<Square> {
    let hero = cx.world.fighters_in_room().next().map(|(_, body)| body.at.square());
    cx.dice.stream(Stream::Spawns).shuffle(&mut open);
    let is_taken: BTreeSet<_> = taken.iter().map(|at| (at.x, at.y)).collect();
    open.sort_by_cached_key(|at| {
        (is_taken.contains(&(at.x, at.y)), hero.is_some_and(|hero| hero.steps_to(*at) <= BREATHING_SPACE))
    });
    open.into_iter().cycle().take(count).inspect(|at| taken.push(*at)).collect()
}

fn populate(cx: &mut Exec<'_>, room: EntryId) {
    let (game, mut taken, mut pickups) = (cx.game, Vec::new(), Vec::new());
    let Some((room, terrain)) = game.room(room).zip(cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()))
    else {
        return;
    };
    let items = room.entry.items.iter().map(|placed| (placed.item.id(), &placed.spot));
    for (entry, spot) in items.chain(room.entry.weapons.iter().map(|placed| (placed.weapon.id(), &placed.spot))) {
        pickups.extend(cells(cx, spot, false, &mut taken).into_iter().map(|at| Pickup::new(entry, at)));
    }
    for entry in cx.world.chamber_mut().map(|chamber| std::mem::take(&mut chamber.gifts)).unwrap_or_default() {
        let open = terrain.squares().filter(|at| terrain.is_mainland(*at)).collect();
        pickups.extend(random_cells(cx, open, 1, &mut taken).into_iter().map(|at| Pickup::new(entry, at)));
    }
    let hero = cx.world.fighters_in_room().next().map(|(_, body)| body.at.square());
    for &(entry, wanted) in &terrain.things {
        let is_enemy = game.enemy(entry).is_some();
        let is_fit = |at: Square| {
            terrain.is_mainland(at) && !(is_enemy && hero.is_some_and(|hero| hero.steps_to(at) <= BREATHING_SPACE))
        };
        match terrain.nearest(wanted, is_fit) {
            Some(at) if is_enemy => super::spawners::arrive(cx, entry, at),
            at => pickups.extend(at.map(|at| Pickup::new(entry, at))),
        }
    }
    cx.world.chamber_mut().into_iter().for_each(|chamber| chamber.pickups.append(&mut pickups));
    for placed in &room.entry.enemies {
        let flies = game.body(placed.enemy.id()).is_some_and(|body| body.build.flies);
        for at in cells(cx, &placed.spot, flies, &mut taken) {
            let side = if placed.ally { Side::Heroes } else { Side::Enemies };
            let Some(fighter) = bring(cx, placed.enemy.id(), side, at.center(), placed.facing.into()) else { return };
            match placed.mutation {
                Some(mutation) => mutations::give(cx, fighter, mutation.id()),
                None if !placed.ally => mutations::give_by_chance(cx, fighter),
                None => {}
            }
        }
    }
}

pub fn bring(cx: &mut Exec<'_>, entry: EntryId, side: Side, at: Point, facing: Point) -> Option<EntityId> {
    let fighter = cx.has_room().then(|| cx.world.spawn_fighter(cx.game, entry, side, None))?;
    embody(cx, fighter, at, facing);
    prepare(cx, fighter, Lifespan::Both);
    Some(fighter)
}

fn wake(cx: &mut Exec<'_>) {
    for stored in cx.world.chamber_mut().map(|chamber| std::mem::take(&mut chamber.stored_fighters)).unwrap_or_default()
    {
        let Some(fighter) = bring(cx, stored.entry, stored.side, stored.at, stored.facing) else { return };
        stored.mutations.into_iter().for_each(|mutation| mutations::give(cx, fighter, mutation));
        set_health(cx, fighter, Some(stored.max_health));
        cx.game
            .health
            .and_then(|health| cx.world.pool_mut(cx.game, fighter, health))
            .into_iter()
            .for_each(|health| health.now = stored.health);
    }
}

/// Takes the heroes out of the room, which remembers who is in it.
fn withdraw(cx: &mut Exec<'_>) -> Option<Dungeon> {
    let (game, world) = (cx.game, &mut *cx.world);
    let stored_fighters =
        world.fighters_in_room().filter(|(fighter, _)| !world.is_hero(fighter.entity)).map(|(fighter, body)| {
            let health = game.health.map(|health| world.pool(game, fighter.entity, health)).unwrap_or_default();
            let mutations =
                world.belongings(fighter.entity, Class::Mutation).map(|mutation| world[mutation].entry).collect();
            let (entry, at) = (world[fighter.entity].entry, body.goal.unwrap_or(body.at));
            StoredFighter {
                entry,
                side: fighter.side,
                at,
                facing: body.facing,
                health: health.now,
                max_health: health.max,
                mutations,
            }
        });
    let (stored_fighters, hero) = (stored_fighters.collect(), world.fighters_in_room().next().map(|(_, body)| *body));
    let mut dungeon = world.arena.take()?.dungeon;
    dungeon.chamber_mut()?.stored_fighters = stored_fighters;
    (dungeon.entrance, dungeon.heading) = (
        hero.map(|body| body.goal.unwrap_or(body.at)),
        hero.and_then(|body| body.facing.compass()).unwrap_or_default(),
    );
    world.clear_fight(game);
    (world.progress.phase, world.progress.verdict) = (Phase::OutOfFight, None);
    Some(dungeon)
}

/// Goes through a door. With no room behind it, that is the way out.
pub fn exit(cx: &mut Exec<'_>, side: Compass) {
    let input = cx.world.arena.as_ref().map(|arena| arena.input).unwrap_or_default();
    let Some(mut dungeon) = withdraw(cx) else { return };
    let Some(next) = dungeon.chamber().and_then(|chamber| dungeon.index_at(chamber.at.beside(side))) else { return };
    let terrain = cx.game.room(dungeon.chambers[next].room).map(|room| room.terrain.clone()).unwrap_or_default();
    (dungeon.here, dungeon.heading, dungeon.entrance) =
        (next as u32, side, Some(terrain.threshold(side.opposite()).center()));
    enter(cx, dungeon);
    // What is still held is no new press.
    cx.world.arena.iter_mut().for_each(|arena| arena.input = InputBuffer { next_step: None, ..input });
}

pub fn review(cx: &mut Exec<'_>) {
    clear_away(cx);
    let Some((chamber, hero)) =
        cx.world.chamber().zip(cx.world.first_standing_hero()).filter(|_| cx.world.progress.verdict != Some(false))
    else {
        cx.world.arena.iter_mut().for_each(|arena| arena.agenda.clear());
        return (cx.world.progress.verdict, cx.world.progress.phase) = (Some(false), Phase::Ending);
    };
    let (room, is_fought, is_cleared) = (chamber.room, chamber.is_fought, chamber.is_cleared);
    cx.world.arena.iter_mut().for_each(|arena| arena.agenda.push_front(Task::Conclude));
    let challenge = cx.game.room(room).map(|room| room.entry.challenge);
    let is_survived = super::spawners::ticks_left(cx.game, cx.world) == Some(0);
    if is_cleared
        || !is_survived
            && cx.world.progress.verdict.is_none()
            && challenge.is_some_and(|challenge| {
                !cx.read_as(Env::of(EntityId::GAME, Some(hero)), Stream::Effects).holds(challenge)
            })
    {
        return;
    }
    cx.world.chamber_mut().into_iter().for_each(|chamber| chamber.is_cleared = true);
    cx.world.journey.floors_cleared =
        cx.world.journey.floors_cleared.saturating_add(cx.world.journey.map.is_none().into());
    cx.raise(Event::new(&events::CLEARED, None).with_topic(room));
    if is_fought {
        cx.raise(Event::new(&turns::FIGHT_WON, None));
    }
}

/// Takes away spent projectiles and the fallen. If the hero has fallen, the next of the party takes their place.
fn clear_away(cx: &mut Exec<'_>) {
    let heroes = cx.world.hero_count();
    let Some(arena) = &mut cx.world.arena else { return };
    let mut gone: Vec<_> = arena.shots.extract_if(.., |shot| shot.range <= 0).map(|shot| shot.entity).collect();
    let mut vacant = None;
    let is_anyone_left = cx.world.fighters[..heroes].iter().any(|hero| !hero.fallen);
    for (row, (fighter, body)) in cx
        .world
        .fighters
        .iter()
        .zip(&mut arena.space.bodies)
        .enumerate()
        .filter(|(_, (fighter, body))| fighter.fallen && body.is_present)
    {
        if row >= heroes {
            gone.extend(
                fighter.statuses.iter().chain(&fighter.belongings).chain(&fighter.relics).chain([&fighter.entity]),
            );
        } else {
            vacant = Some(*body);
        }
        body.is_present = row < heroes && !is_anyone_left;
    }
    gone.into_iter().for_each(|thing| cx.world.remove(thing));
    if let Some((body, hero)) = vacant.zip(cx.world.first_standing_hero()) {
        embody(cx, hero, body.goal.unwrap_or(body.at), body.facing);
    }
}

pub fn conclude(cx: &mut Exec<'_>) {
    let (game, world) = (cx.game, &*cx.world);
    let Some((chamber, arena)) = world.chamber().zip(world.arena.as_ref()) else { return };

    let opens = |door: &&Door| {
        chamber.is_cleared
            && (door.state == DoorState::Closed
                || door.state == DoorState::Locked && door.key.is_none_or(|key| world.is_held(key)))
    };
    let mut opening: Vec<Door> = Vec::new();
    for door in chamber.doors.iter().filter(opens) {
        // A rule may take the key away. Any other lock that it fits waits for the next tick, to see if one is left.
        let takes_same_key = |other: &Door| other.state == DoorState::Locked && other.key == door.key;
        let is_spent = door.state == DoorState::Locked && door.key.is_some_and(|key| game.spent_keys.contains(&key));
        if !(is_spent && opening.iter().any(takes_same_key)) {
            opening.push(*door);
        }
    }
    let is_alone = arena.dungeon.chambers.len() == 1 && chamber.doors.is_empty();
    let is_last = is_alone || game.room(chamber.room).is_some_and(|room| room.entry.is_final);
    let is_won = chamber.is_cleared && is_last && !world.journey.is_open_ended;
    let is_called_away = !world.journey.called.is_empty();
    for door in opening {
        events::set_door(cx, door.side, DoorState::Open);
    }
    if is_won {
        cx.world.arena.iter_mut().for_each(|arena| arena.agenda = [Task::Finish].into());
        let journey = &cx.world.journey;
        if let Some(act) = journey.act.filter(|_| journey.map.is_none() && journey.scenes.is_empty()) {
            cx.raise(Event::new(&runs::ACT_END, None).with_topic(act));
        }
    } else if is_called_away {
        pause(cx.world);
    }
}

/// Stops time for the scenes that have been called for. All that is in the room stays in play, so their steps reach it.
fn pause(world: &mut World) {
    if let Some(arena) = &mut world.arena {
        arena.agenda.clear();
    }
    (world.progress.encounter, world.progress.phase) = (None, Phase::OutOfFight);
    world.journey.scenes.push(Scene { kind: SceneKind::Room, paused_after: world.last_acquired(), ..Scene::default() });
}

/// Goes on with the paused room, once its scenes are over.
pub fn resume(cx: &mut Exec<'_>) {
    let (Some(room), Some(arena)) = (cx.world.chamber().map(|chamber| chamber.room), &mut cx.world.arena) else {
        return;
    };
    // The scenes may have met the challenge, or felled someone.
    arena.agenda = [Task::Review].into();
    (cx.world.progress.encounter, cx.world.progress.phase) = (Some(room), Phase::Arena);
}

/// Brings back the room that a battle or another room has interrupted, if one is waiting.
pub fn bring_back(cx: &mut Exec<'_>) {
    if !cx.world.bring_room_back(cx.game) {
        return;
    }
    derive(cx.game, cx.world);
    // A status that was gained meanwhile has had no clock to run on.
    let is_timed =
        |status: &EntityId| cx.world.arena.iter().flat_map(|arena| &arena.expiries).any(|it| it.status == *status);
    let untimed: Vec<_> =
        cx.world.heroes().flat_map(|hero| &hero.statuses).copied().filter(|it| !is_timed(it)).collect();
    for status in untimed {
        statuses::start_timer(cx, status);
    }
}

/// The last room of a run stays on show.
pub fn finish(cx: &mut Exec<'_>) {
    if cx.world.journey.is_at_end() {
        (cx.world.progress.verdict, cx.world.progress.phase) = (Some(true), Phase::Ending);
    } else {
        withdraw(cx);
    }
}
