//! Listing the cards that can be played.
//!
//! [`each_play`] is the definition: it asks each card's [`Choice`]. [`PlainHand`] is a shortcut for the usual turn,
//! which must list the same plays in the same order. It is kept for its speed, which `docs/performance.md` has.

use std::hint::select_unpredictable;

use super::{Choice, Source, are_cards_modified};
use crate::content::Pile;
use crate::effects::Compiled;
use crate::tables::CardPlayInfo;
use crate::world::{EntityId, Fighter, Generator, Pool, World};

/// The bits for a place in a hand from which lots are drawn. With 4, all the places that there can be fit into a word.
const PLACE_BITS: usize = 4;

/// A card and its target.
type Play = (EntityId, Option<EntityId>);

/// Whether what is printed on a card may settle if it can be played, with no formula read.
#[inline(always)]
fn are_cards_plain(world: &World) -> bool {
    !are_cards_modified(world) && world.card_parts.is_empty()
}

impl CardPlayInfo {
    /// Whether a hero with these resources can play the card.
    #[inline(always)]
    fn is_open_to(&self, pools: &[Pool]) -> bool {
        self.is_playable & pools.get(self.resource as usize).is_some_and(|pool| pool.now >= self.price)
    }
}

/// Calls `offer` with each card that can be played now, once for each target that it can have.
pub fn each_play(game: &Compiled, world: &World, mut offer: impl FnMut(EntityId, Option<EntityId>)) {
    for (_, piles) in world.fighters.iter().zip(&world.piles).filter(|(hero, _)| !hero.fallen) {
        for &card in &piles[Pile::Hand] {
            if let Some(choice) = Choice::of(game, world, Source::Card(card)) {
                choice.each_way(world, |target| offer(card, target));
            }
        }
    }
}

/// The plays of one hero with a hand of plain cards against a few enemies, which is how most turns go.
/// Which cards are in hand is luck, so they are listed with no branch on them: each would often be mispredicted.
pub struct PlainHand<'a> {
    hero: &'a Fighter,
    cards: &'a [EntityId],
    enemies: [Option<EntityId>; 3],
    enemy_count: usize,
}

impl<'a> PlainHand<'a> {
    #[inline(always)]
    pub fn of(world: &'a World) -> Option<Self> {
        let ([piles], [hero, others @ ..]) = (&world.piles[..], &world.fighters[..]) else { return None };
        let mut hand = Self { hero, cards: &piles[Pile::Hand], enemies: [None; _], enemy_count: 0 };
        for enemy in others.iter().filter(|other| !other.fallen && other.side != hero.side) {
            *hand.enemies.get_mut(hand.enemy_count)? = Some(enemy.entity);
            hand.enemy_count += 1;
        }
        (!hero.fallen && are_cards_plain(world)).then_some(hand)
    }

    /// Whether the hero has anything else that might be used.
    #[inline(always)]
    pub fn has_belongings(&self) -> bool {
        !self.hero.belongings.is_empty()
    }

    /// Draws lots for one of the cards that can be played, and then for its target, without listing the plays. The
    /// inner `None` says that no card can be. The outer one, with no lot drawn, says that the hand is not plain after all.
    #[inline(always)]
    pub fn draw_lots(&self, (game, world): (&Compiled, &World), dice: &mut Generator) -> Option<Option<Play>> {
        let (entities, pools) = (&world.entities[..], &self.hero.pools[..]);
        // The places in the hand of the cards that can be played, packed into one word with the first lowest.
        let (mut places, mut count, mut has_terms) = (0_u64, 0, false);
        for (place, card) in self.cards.iter().enumerate().rev() {
            let play_info = game.play_info(entities[card.index()].entry);
            let is_open = play_info.is_open_to(pools);
            places = select_unpredictable(is_open, places << PLACE_BITS | place as u64, places);
            count += usize::from(is_open);
            has_terms |= play_info.has_terms;
        }
        if has_terms | (self.cards.len() > 1 << PLACE_BITS) | (self.enemy_count == 0) {
            return None;
        }
        Some((count > 0).then(|| {
            let card = self.cards[(places >> (dice.index(count) * PLACE_BITS)) as usize % (1 << PLACE_BITS)];
            let is_aimed = game.play_info(entities[card.index()].entry).is_aimed_at_enemy;
            let enemy = self.enemies[dice.index(select_unpredictable(is_aimed, self.enemy_count, 1))];
            (card, select_unpredictable(is_aimed, enemy, None))
        }))
    }

    /// How long a list has to be for [`PlainHand::fill`].
    #[inline(always)]
    pub fn room(&self) -> usize {
        self.cards.len() * self.enemy_count
    }

    /// Returns how many plays it has written, or `None` if some card is not plain after all.
    #[inline(always)]
    pub fn fill<T>(
        &self,
        (game, world): (&Compiled, &World),
        slots: &mut [T],
        play: impl Fn(EntityId, Option<EntityId>) -> T,
    ) -> Option<usize> {
        match self.enemies {
            [first @ Some(_), None, _] => self.fill_against([first], (game, world), slots, play),
            [first @ Some(_), second, None] => self.fill_against([first, second], (game, world), slots, play),
            all @ [Some(_), ..] => self.fill_against(all, (game, world), slots, play),
            [None, ..] => None,
        }
    }

    #[inline(always)]
    fn fill_against<T, const ENEMIES: usize>(
        &self,
        enemies: [Option<EntityId>; ENEMIES],
        (game, world): (&Compiled, &World),
        slots: &mut [T],
        play: impl Fn(EntityId, Option<EntityId>) -> T,
    ) -> Option<usize> {
        let entities = &world.entities[..];
        let pools = &self.hero.pools[..];
        let mut count = 0;
        for &card in self.cards {
            let play_info = game.play_info(entities[card.index()].entry);
            let ways = slots.get_mut(count..)?.first_chunk_mut().filter(|_| !play_info.has_terms)?;
            // Of a card that is not aimed, only the first way counts, and the rest are written over.
            let mut targets = enemies;
            targets[0] = select_unpredictable(play_info.is_aimed_at_enemy, targets[0], None);
            *ways = targets.map(|target| play(card, target));
            count += select_unpredictable(play_info.is_aimed_at_enemy, ENEMIES, 1)
                * usize::from(play_info.is_open_to(pools));
        }
        Some(count)
    }
}
