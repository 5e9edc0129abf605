//! The heroes' cards, and moving them from pile to pile.

use serde::Deserialize;

use super::{Entity, EntityId, Presence, World, reusing_clone, stored_struct};
use crate::content::Pile;

/// Where in a pile a card is put.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Position {
    /// In the draw pile, it is drawn next.
    #[default]
    #[schemars(title = "on top")]
    Top,
    /// In the draw pile, it is drawn last.
    #[schemars(title = "at the bottom")]
    Bottom,
    /// It is shuffled in.
    #[schemars(title = "at random")]
    Random,
}

pub type Cards = Vec<EntityId>;

/// A hero's cards. The top of the draw pile is its end; the other piles are oldest first.
// In the order of `Pile`, so that finding one is arithmetic.
#[derive(Debug, Default)]
#[repr(C)]
pub struct Piles {
    hand: Cards,
    draw: Cards,
    discard: Cards,
    exhaust: Cards,
    banish: Cards,
    deck: Cards,
    satchel: Cards,
    aside: Cards,
    stored: Cards,
}
reusing_clone!(Piles {} lists { hand, draw, discard, exhaust, banish, deck, satchel, aside, stored });
stored_struct!(Piles {
    "hand": hand, "draw": draw, "discard": discard, "exhaust": exhaust, "banish": banish, "deck": deck,
    "satchel": satchel, "aside": aside, "stored": stored,
});

impl Piles {
    /// Empty piles, with room in the busy ones for a deck of this size and what a fight adds to it.
    pub fn for_deck(size: usize) -> Self {
        let pile = || Cards::with_capacity(2 * size);
        Self { hand: pile(), draw: pile(), discard: pile(), deck: pile(), ..Self::default() }
    }

    /// Whether any pile of a fight holds a card.
    #[inline]
    pub fn has_cards_in_fight(&self) -> bool {
        [&self.hand, &self.draw, &self.discard, &self.exhaust, &self.banish, &self.aside]
            .iter()
            .any(|pile| !pile.is_empty())
    }

    /// Removes a card with no branch on its place, which the processor could not predict.
    #[inline(always)]
    fn remove_from_hand(&mut self, card: EntityId) {
        let mut kept = 0;
        for place in 0..self.hand.len() {
            let held = self.hand[place];
            self.hand[kept] = held;
            kept += usize::from(held != card);
        }
        self.hand.truncate(kept);
    }

    #[inline(never)]
    fn remove(&mut self, pile: Pile, card: EntityId) {
        let cards = &mut self[pile];
        // Shifting while searching beats a search and a `memmove` on lists as short as a hand.
        let Some(mut carried) = cards.pop() else { return };
        for slot in cards.iter_mut().rev() {
            if carried == card {
                break;
            }
            carried = std::mem::replace(slot, carried);
        }
        if carried != card {
            cards.insert(0, carried);
        }
    }
}

impl std::ops::Index<Pile> for Piles {
    type Output = Cards;

    #[inline]
    fn index(&self, pile: Pile) -> &Cards {
        match pile {
            Pile::Hand => &self.hand,
            Pile::Draw => &self.draw,
            Pile::Discard => &self.discard,
            Pile::Exhaust => &self.exhaust,
            Pile::Banish => &self.banish,
            Pile::Deck => &self.deck,
            Pile::Satchel => &self.satchel,
            Pile::Aside => &self.aside,
            Pile::Stored => &self.stored,
        }
    }
}

impl std::ops::IndexMut<Pile> for Piles {
    #[inline]
    fn index_mut(&mut self, pile: Pile) -> &mut Cards {
        match pile {
            Pile::Hand => &mut self.hand,
            Pile::Draw => &mut self.draw,
            Pile::Discard => &mut self.discard,
            Pile::Exhaust => &mut self.exhaust,
            Pile::Banish => &mut self.banish,
            Pile::Deck => &mut self.deck,
            Pile::Satchel => &mut self.satchel,
            Pile::Aside => &mut self.aside,
            Pile::Stored => &mut self.stored,
        }
    }
}

impl World {
    /// A pile of the hero that `id` is or belongs to. Others have no cards.
    #[inline]
    pub fn pile(&self, id: EntityId, pile: Pile) -> &[EntityId] {
        self.piles.get(self[id].row as usize).map_or(&[], |piles| &piles[pile])
    }

    #[inline(always)]
    pub fn piles_mut(&mut self, id: EntityId) -> Option<&mut Piles> {
        let row = self[id].row as usize;
        self.piles.get_mut(row)
    }

    /// What stands for a card of the deck or the satchel in the present or the next fight, if anything does yet.
    pub fn copy_in_fight(&self, card: EntityId) -> Option<EntityId> {
        self[card].pile.filter(|pile| pile.is_kept())?;
        let is_copy = |entity: &Entity| entity.origin == Some(card) && entity.presence == Presence::Here;
        self.entities.iter().position(is_copy).map(EntityId::at)
    }

    /// Takes a card out of its pile.
    #[inline(always)]
    pub fn lift(&mut self, card: EntityId) {
        if let Some(pile) = self[card].pile.take()
            && let Some(piles) = self.piles_mut(card)
        {
            piles.remove(pile, card);
        }
    }

    /// Like [`World::lift`], for a card that is being played. That is in the hand, unless paying for it has moved it.
    #[inline(always)]
    pub fn lift_from_hand(&mut self, card: EntityId) {
        let entity = &mut self.entities[card.index()];
        match (entity.pile, self.piles.get_mut(entity.row as usize)) {
            (Some(Pile::Hand), Some(piles)) => {
                entity.pile = None;
                piles.remove_from_hand(card);
            }
            _ => {
                std::hint::cold_path();
                self.lift(card);
            }
        }
    }

    /// Moves the top card of a hero's draw pile to their hand.
    #[inline]
    pub fn draw(&mut self, hero: EntityId) -> Option<EntityId> {
        let piles = self.piles_mut(hero)?;
        let card = piles[Pile::Draw].pop()?;
        piles[Pile::Hand].push(card);
        self[card].pile = Some(Pile::Hand);
        Some(card)
    }

    /// Draws as many of `count` cards as the draw pile has and the hand can hold, and returns how many that is.
    #[inline(always)]
    pub fn draw_many(&mut self, hero: EntityId, count: usize, hand_limit: usize) -> usize {
        let Some(piles) = self.piles.get_mut(self.entities[hero.index()].row as usize) else { return 0 };
        let Piles { hand, draw, .. } = piles;
        let count = count.min(draw.len()).min(hand_limit.saturating_sub(hand.len()));
        let left = draw.len() - count;
        hand.extend(draw[left..].iter().rev().map(|&card| {
            self.entities[card.index()].pile = Some(Pile::Hand);
            card
        }));
        draw.truncate(left);
        count
    }

    /// Moves a card to the top of one of its owner's piles.
    #[inline(always)]
    pub fn put(&mut self, card: EntityId, pile: Pile) {
        let entity = &mut self.entities[card.index()];
        let Some(piles) = self.piles.get_mut(entity.row as usize) else { return };
        if let Some(former) = entity.pile.replace(pile) {
            piles.remove(former, card);
        }
        piles[pile].push(card);
    }

    /// Moves one of a hero's piles on top of a different one.
    #[inline(always)]
    pub fn put_all(&mut self, hero: EntityId, from: Pile, to: Pile) {
        let row = self[hero].row as usize;
        let Some(piles) = self.piles.get_mut(row) else { return };
        let mut cards = std::mem::take(&mut piles[from]);
        piles[to].extend(cards.iter().map(|&card| {
            self.entities[card.index()].pile = Some(to);
            card
        }));
        cards.clear();
        // The emptied pile keeps its allocation.
        piles[from] = cards;
    }
}
