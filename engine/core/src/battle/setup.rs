//! Setting the stage for a fight.

use crate::content::Pile;
use crate::effects::Exec;
use crate::nodes::actors::{prepare, set_health};
use crate::world::{Class, Entity, EntityId, Mind, Side, Stream};

/// Brings the heroes and the present encounter's enemies into a fight.
#[inline(never)]
pub fn arrive(cx: &mut Exec<'_>) {
    let (game, place) = (cx.game, cx.world.progress.place);
    cx.dice.move_to(place);
    if place > 0 {
        cx.world.clear_fight(game);
    }
    for row in 0..cx.world.piles.len().min(cx.world.actors.len()) {
        let hero = &mut cx.world.actors[row];
        (hero.stage, hero.cell) = Default::default();
        let hero = hero.entity;
        prepare(cx, hero, place == 0);
        deal(cx, hero);
    }
    let Some(&entry) = cx.world.progress.route.get(place as usize) else { return };
    let Some(encounter) = game.encounter(entry) else { return };
    if !game[entry].rules.is_empty() {
        cx.world.spawn(game, Entity { entry, class: Class::Setting, ..Entity::default() });
    }
    for placement in &encounter.enemies {
        let side = if placement.ally { Side::Heroes } else { Side::Enemies };
        let cell = cx.world.vacancy(game, side, placement.lane.map(i64::from), placement.cell.map(i64::from));
        let enemy = cx.world.spawn_actor(game, placement.enemy.id(), side, None);
        prepare(cx, enemy, true);
        set_health(cx, enemy, placement.health.map(i64::from));
        if let Some(actor) = cx.world.actor_mut(enemy) {
            actor.cell = cell.unwrap_or_default();
            actor.mind = Mind { cursor: placement.first_move.saturating_sub(1), ..Mind::default() };
        }
    }
}

/// Makes a copy of each card in the deck for this fight, and shuffles them into the draw pile.
fn deal(cx: &mut Exec<'_>, hero: EntityId) {
    let game = cx.game;
    let Some(piles) = cx.world.piles_mut(hero) else { return };
    let mut cards = std::mem::take(&mut piles[Pile::Draw]);
    cards.clone_from(&piles[Pile::Deck]);
    for card in &mut cards {
        let copy = Entity {
            entry: cx.world[*card].entry,
            owner: Some(hero),
            origin: Some(*card),
            pile: Some(Pile::Draw),
            ..Entity::default()
        };
        *card = cx.world.spawn(game, copy);
    }
    cx.dice.stream(Stream::Shuffles).shuffle(&mut cards);
    let is_innate = |card: &EntityId| game.card(cx.world[*card].entry).is_some_and(|card| card.innate);
    if cards.iter().any(is_innate) {
        cards.sort_by_key(is_innate);
    }
    if let Some(piles) = cx.world.piles_mut(hero) {
        piles[Pile::Draw] = cards;
    }
}
