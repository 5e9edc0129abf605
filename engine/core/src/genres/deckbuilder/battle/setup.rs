//! Setting a battle up: bringing in the fighters, and dealing the draw piles.

use crate::content::Pile;
use crate::effects::Exec;
use crate::kernel::fighters::{Lifespan, prepare, set_health};
use crate::kernel::mutations;
use crate::kernel::piles::follow_scripted_shuffle;
use crate::world::{EntityId, MoveState, Side, Stream};

/// Brings the heroes and the present encounter's enemies into a fight.
#[inline(never)]
pub fn arrive(cx: &mut Exec<'_>) {
    let game = cx.game;
    cx.world.history.clear();
    for row in 0..cx.world.hero_count() {
        let hero = cx.world.fighters[row].entity;
        prepare(cx, hero, Lifespan::Fight);
        deal(cx, hero);
    }
    let Some((entry, encounter)) = cx.world.progress.encounter.and_then(|entry| Some((entry, game.encounter(entry)?)))
    else {
        return;
    };
    if !game[entry].rules.is_empty() {
        cx.world.spawn_setting(game, entry);
    }
    for placement in &encounter.enemies {
        let side = if placement.ally { Side::Heroes } else { Side::Enemies };
        let cell = cx.world.vacancy(game, side, placement.lane.map(i64::from), placement.cell.map(i64::from));
        let enemy = cx.world.spawn_fighter(game, placement.enemy.id(), side, None);
        prepare(cx, enemy, Lifespan::Both);
        set_health(cx, enemy, placement.health.map(i64::from));
        if let Some(fighter) = cx.world.fighter_mut(enemy) {
            fighter.cell = cell.unwrap_or_default();
            fighter.move_state = MoveState { cursor: placement.first_move.saturating_sub(1), ..MoveState::default() };
        }
        match placement.mutation {
            Some(mutation) => mutations::give(cx, enemy, mutation.id()),
            None if cx.world.journey.act.is_some() && !placement.ally => mutations::give_by_chance(cx, enemy),
            None => {}
        }
    }
}

/// Makes a copy of each card in the deck for this fight, and shuffles them into the draw pile.
fn deal(cx: &mut Exec<'_>, hero: EntityId) {
    let game = cx.game;
    let Some(piles) = cx.world.piles_mut(hero) else { return };
    let has_early_cards = piles.has_cards_in_fight();
    let mut cards = std::mem::take(&mut piles[Pile::Draw]);
    // What was put in the draw pile before the fight is shuffled in too.
    let added = cards.len();
    cards.extend(&piles[Pile::Deck]);
    if has_early_cards {
        // A step between fights may have put the copy of a card in some pile already.
        cards.retain(|card| cx.world.copy_in_fight(*card).is_none());
    }
    cx.world.copy_for_fight(game, hero, &mut cards[added..]);
    cx.dice.stream(Stream::Shuffles).shuffle(&mut cards);
    let is_innate = |card: &EntityId| game.play_info(cx.world[*card].entry).is_innate;
    if cards.iter().any(is_innate) {
        cards.sort_by_key(is_innate);
    }
    if let Some(piles) = cx.world.piles_mut(hero) {
        piles[Pile::Draw] = cards;
    }
    follow_scripted_shuffle(cx, hero);
}
