//! The heroes' cards, and moving them from pile to pile.

use serde::Deserialize;

use super::{Entity, EntityId, Presence, World, out_of_line, stored_struct};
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
#[derive(Debug, Default)]
pub struct Piles([Cards; 9]);
stored_struct!(Piles {
    "hand": { Pile::Hand }, "draw": { Pile::Draw }, "discard": { Pile::Discard }, "exhaust": { Pile::Exhaust },
    "banish": { Pile::Banish }, "deck": { Pile::Deck }, "satchel": { Pile::Satchel }, "aside": { Pile::Aside },
    "stored": { Pile::Stored },
});

impl Clone for Piles {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    #[inline]
    fn clone_from(&mut self, source: &Self) {
        for (own, source) in self.0.iter_mut().zip(&source.0) {
            own.clear();
            if !source.is_empty() {
                out_of_line(|| own.extend_from_slice(source));
            }
        }
    }
}

impl Piles {
    /// Empty piles, with room in the busy ones for a deck of this size and what a fight adds to it.
    pub fn for_deck(size: usize) -> Self {
        let mut piles = Self::default();
        for pile in [Pile::Hand, Pile::Draw, Pile::Discard, Pile::Deck] {
            piles[pile].reserve_exact(2 * size);
        }
        piles
    }

    /// Whether any pile of a fight holds a card.
    #[inline]
    pub fn has_cards_in_fight(&self) -> bool {
        let of_fight = [Pile::Hand, Pile::Draw, Pile::Discard, Pile::Exhaust, Pile::Banish, Pile::Aside];
        of_fight.into_iter().any(|pile| !self[pile].is_empty())
    }

    /// Removes a card with no branch on its place, which the processor could not predict.
    #[inline(always)]
    fn remove_from_hand(&mut self, card: EntityId) {
        let (hand, mut kept) = (&mut self[Pile::Hand], 0);
        for place in 0..hand.len() {
            let held = hand[place];
            hand[kept] = held;
            kept += usize::from(held != card);
        }
        hand.truncate(kept);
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
        &self.0[pile as usize]
    }
}

impl std::ops::IndexMut<Pile> for Piles {
    #[inline]
    fn index_mut(&mut self, pile: Pile) -> &mut Cards {
        &mut self.0[pile as usize]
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
        let Ok([hand, draw]) = piles.0.get_disjoint_mut([Pile::Hand as usize, Pile::Draw as usize]) else { return 0 };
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
