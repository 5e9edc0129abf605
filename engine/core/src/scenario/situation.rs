//! Building the world in which a scenario starts.

use crate::content::{Pile, ScenarioEntry, Seat};
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;
use crate::effects::{Compiled, Exec};
use crate::kernel::{fighters, relics, weapons};
use crate::run::opening::{Course, with_included};
use crate::world::{Class, Entity, EntityId, Piles, World};

/// The scenario's place, act, unlocks and run modifiers, with no fighters yet.
pub fn world(game: &Compiled, entry: EntryId, scenario: &ScenarioEntry) -> World {
    let mut world = World::default();
    world.listeners.is_in_scenario = true;
    world.begin(game);
    let is_in_rooms = scenario.room.is_some() || scenario.map.is_some_and(|rule| game.dungeon(rule.id()).is_some());
    world.progress.encounter = (!scenario.between_fights && !is_in_rooms).then_some(entry);
    let is_locked = |unlock: &&EntryId| scenario.unlocked.iter().all(|earned| earned.id() != **unlock);
    world.journey.locked = game.unlocks.iter().filter(is_locked).copied().collect();
    world.journey.is_open_ended = scenario.map.is_none();
    if let Some(rule) = scenario.map {
        Course::Map(rule.id()).lay(game, &mut world);
        world.journey.later_acts.extend(ids(&scenario.later_acts));
    }
    if let Some(room) = scenario.room {
        Course::Room(room.id()).lay(game, &mut world);
    }
    world.progress.skips_draws = !scenario.draws;
    for modifier in with_included(game, ids(&scenario.run_modifiers).collect()) {
        world.spawn_setting(game, modifier);
    }
    world.journey.floor = scenario.floor;
    world.journey.floors_cleared = scenario.floor.saturating_sub(1);
    if let Some(act) = scenario.act.map(|act| act.id()) {
        world.journey.act = Some(act);
        world.journey.act_number = game.section(Section::Acts).take_while(|other| *other != act).count() as u32 + 1;
        world.spawn_setting(game, act);
    }
    world
}

/// Brings in the heroes, with no cards. `None` if the game has no hero.
pub fn spawn_party(game: &Compiled, world: &mut World, scenario: &ScenarioEntry) -> Option<Vec<EntityId>> {
    let first_hero = game.section(Section::Heroes).next();
    let listed = scenario.party.iter().map(|seat| seat.hero.map(|hero| hero.id()).or(first_hero));
    let party = listed.chain(scenario.party.is_empty().then_some(first_hero));
    party.map(|hero| Some(world.spawn_hero(game, hero?, Piles::default()))).collect()
}

/// Gives a hero the health, relics, weapons and items of their seat.
pub fn equip(cx: &mut Exec<'_>, hero: EntityId, seat: &Seat) {
    fighters::set_health(cx, hero, seat.health.map(i64::from));
    if seat.bare
        && let Some(fighter) = cx.world.fighter(hero)
    {
        let usual: Vec<_> = fighter.relics.iter().chain(&fighter.belongings).copied().collect();
        for thing in usual {
            cx.world.remove(thing);
        }
    }
    cx.world.drop_stale_listeners();
    if let Some(fighter) = cx.world.fighter_mut(hero) {
        fighter.levels = seat.level.saturating_sub(1);
    }
    for relic in &seat.relics {
        relics::give(cx.world, cx.game, hero, relic.id());
    }
    for weapon in &seat.weapons {
        weapons::give(cx.world, cx.game, hero, weapon.id());
    }
    for item in &seat.items {
        cx.world.equip(cx.game, hero, item.id(), Class::Item);
    }
}

/// Gives a hero the cards of their seat. A card that is in the fight is a copy of one in the deck, as in a run.
pub fn deal(cx: &mut Exec<'_>, hero: EntityId, seat: &Seat) {
    let new_card = |entry| Entity { entry, owner: Some(hero), ..Entity::default() };
    let hand = seat.hand.iter().map(|card| (card, Pile::Hand));
    let draw = seat.draw.iter().rev().map(|card| (card, Pile::Draw));
    let discard = seat.discard.iter().map(|card| (card, Pile::Discard));
    for (card, pile) in hand.chain(draw).chain(discard) {
        let in_deck = cx.world.spawn(cx.game, new_card(card.id()));
        let in_fight = cx.world.spawn(cx.game, Entity { origin: Some(in_deck), ..new_card(card.id()) });
        cx.world.put(in_deck, Pile::Deck);
        cx.world.put(in_fight, pile);
    }
    for card in &seat.deck {
        let kept = cx.world.spawn(cx.game, new_card(card.id()));
        cx.world.put(kept, cx.game.home_of(card.id()));
    }
}
