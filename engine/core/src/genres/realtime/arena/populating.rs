//! Filling a room that the heroes enter: as its entry says on the first visit, and as they left it on later ones.

use std::collections::BTreeSet;

use super::placing::bring;
use crate::content::Spot;
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Env, Exec};
use crate::kernel::draws::draw_from_pool;
use crate::kernel::fighters::set_health;
use crate::kernel::rooms::priced;
use crate::kernel::{mutations, statuses};
use crate::space::Square;
use crate::time::TICKS_PER_SECOND;
use crate::world::{EntityId, Fighter, Pickup, Side, StoredMark, StoredMarks, Stream, World};

/// Nothing is put at random within this many steps of the hero, if it can be helped.
const BREATHING_SPACE: u32 = 3;

/// Lays out a room's items, weapons and enemies, on the first visit.
pub(super) fn populate(cx: &mut Exec<'_>, room: EntryId) {
    let game = cx.game;
    let mut taken = Vec::new();
    let mut pickups = Vec::new();
    let Some((room, terrain)) = game.room(room).zip(cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()))
    else {
        return;
    };
    let items = room.entry.items.iter().map(|it| (it.item.id(), &it.spot, it.tag));
    let weapons = room.entry.weapons.iter().map(|it| (it.weapon.id(), &it.spot, it.tag));
    let relics = room.entry.relics.iter().map(|it| (it.relic.id(), &it.spot, it.tag));
    for (entry, spot, tag) in items.chain(weapons).chain(relics) {
        for at in cells(cx, spot, false, &mut taken) {
            pickups.push(Pickup { at: at.center(), ..priced(cx, entry, None, tag) });
        }
    }
    for (placed, hero) in room.entry.wares.iter().zip(cx.world.first_standing_hero().into_iter().cycle()) {
        let places = cells(cx, &placed.spot, false, &mut taken);
        let lying: Vec<_> = pickups.iter().map(|pickup| pickup.entry).collect();
        for (entry, at) in
            draw_from_pool(cx, placed.pool.id(), hero, places.len() as i64, &lying).into_iter().zip(places)
        {
            pickups.push(Pickup { at: at.center(), ..priced(cx, entry, Some(placed.pool.id()), placed.tag) });
        }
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
            Some(at) if is_enemy => super::spawners::arrive(cx, entry, at, None),
            at => pickups.extend(at.map(|at| Pickup::new(entry, at))),
        }
    }
    if let Some(chamber) = cx.world.chamber_mut() {
        chamber.pickups.append(&mut pickups);
    }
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

/// Brings back the fighters who were in the room when the heroes last left it.
pub(super) fn restore_fighters(cx: &mut Exec<'_>) {
    let Some(chamber) = cx.world.chamber_mut() else { return };
    for stored in std::mem::take(&mut chamber.stored_fighters) {
        let Some(fighter) = bring(cx, stored.entry, stored.side, stored.at, stored.facing) else { return };
        for mutation in stored.mutations {
            mutations::give(cx, fighter, mutation);
        }
        set_health(cx, fighter, Some(stored.max_health));
        if let Some(health) = cx.game.health.and_then(|health| cx.world.pool_mut(cx.game, fighter, health)) {
            health.now = stored.health;
        }
        stored.marks.into_iter().for_each(|marks| restore_marks(cx, fighter, marks));
    }
}

/// What play has left on a fighter, for the chamber to remember.
pub(super) fn marks_of(game: &Compiled, world: &World, fighter: &Fighter) -> Option<StoredMarks> {
    let arena = world.arena.as_ref()?;
    let status = |status: &EntityId| {
        let expiry = arena.expiries.iter().find(|expiry| expiry.status == *status);
        let ticks_left = expiry.map(|expiry| expiry.at.saturating_sub(arena.tick));
        StoredMark { entry: world[*status].entry, amount: world[*status].stacks.into(), ticks_left }
    };
    let variables = world.variables.iter().filter(|set| set.holder == fighter.entity);
    let variable = |entry| StoredMark { entry, amount: world.variable(game, fighter.entity, entry), ticks_left: None };
    let marks = StoredMarks {
        statuses: fighter.statuses.iter().map(status).collect(),
        variables: variables.map(|set| variable(set.variable)).collect(),
    };
    let starts_with_some = game.body(world[fighter.entity].entry).is_some_and(|body| !body.statuses.0.is_empty())
        || world.mutations(game, fighter.entity).any(|mutation| !mutation.statuses.0.is_empty());
    (starts_with_some || marks != StoredMarks::default()).then_some(marks)
}

/// Gives a fighter the statuses and variables that they were left with, in place of those of a newcomer.
fn restore_marks(cx: &mut Exec<'_>, fighter: EntityId, marks: StoredMarks) {
    for status in cx.world.fighter(fighter).map(|it| it.statuses.clone()).unwrap_or_default() {
        cx.world.remove(status);
    }
    for StoredMark { entry, amount, ticks_left } in marks.statuses {
        let added = statuses::add_stacks(cx, fighter, entry, amount.floor(), Some(fighter));
        if let Some((((status, _), left), arena)) = added.zip(ticks_left).zip(cx.world.arena.as_mut()) {
            arena.expire(status, (i64::from(left), i64::from(TICKS_PER_SECOND)).into());
        }
    }
    for StoredMark { entry, amount, .. } in marks.variables {
        cx.world.set_variable(cx.game, fighter, entry, amount);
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
        let Some(at) = terrain.nearest(corner, |at| terrain.bears(at, flies)) else { return Vec::new() };
        taken.push(at);
        return vec![at; count];
    }
    let area = terrain.squares().filter(|at| {
        (0..spot.width as i32).contains(&(at.x - corner.x)) && (0..spot.height as i32).contains(&(at.y - corner.y))
    });
    random_cells(cx, area.filter(|at| terrain.is_mainland(*at)).collect(), count, taken)
}

/// Picks `count` of the `open` cells, preferring those that are not `taken` and then those away from the hero.
fn random_cells(cx: &mut Exec<'_>, mut open: Vec<Square>, count: usize, taken: &mut Vec<Square>) -> Vec<Square> {
    let hero = cx.world.fighters_in_room().next().map(|(_, body)| body.at.square());
    cx.dice.stream(Stream::Spawns).shuffle(&mut open);
    let is_taken: BTreeSet<_> = taken.iter().map(|at| (at.x, at.y)).collect();
    open.sort_by_cached_key(|at| {
        (is_taken.contains(&(at.x, at.y)), hero.is_some_and(|hero| hero.steps_to(*at) <= BREATHING_SPACE))
    });
    let picked: Vec<_> = open.into_iter().cycle().take(count).collect();
    taken.extend(&picked);
    picked
}
