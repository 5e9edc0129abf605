//! Filling a room that the heroes enter: as its entry says on the first visit, and as they left it on later ones.

use std::collections::BTreeSet;

use super::placing::bring;
use crate::content::Spot;
use crate::declare::fields::EntryId;
use crate::effects::{Env, Exec};
use crate::kernel::fighters::set_health;
use crate::kernel::mutations;
use crate::space::Square;
use crate::world::{EntityId, Pickup, Side, Stream};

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
