//! The piles that a game declares for itself.
//!
//! Their cards lie in two lists of the hero who owns them, [`Pile::Aside`] and [`Pile::Stored`], so all that walks or
//! clears piles works on them too. A [`Placing`] says which pile a card is in, and who holds it there.

use super::{EntityId, World, stored_struct};
use crate::content::{Pile, PileName};
use crate::declare::fields::EntryId;

/// Where a card was last put among the game's own piles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Placing {
    pub card: EntityId,
    pub pile: EntryId,
    /// The fighter whose pile it is, who need not be the card's owner.
    pub holder: EntityId,
}
stored_struct!(Placing { "card": card, "pile": pile, "holder": holder });

impl World {
    /// Where a card is, if that is in one of the game's own piles.
    pub fn placing(&self, card: EntityId) -> Option<Placing> {
        self[card].pile.filter(|pile| pile.is_own())?;
        let row = self.placings.binary_search_by_key(&card, |placing| placing.card).ok()?;
        Some(self.placings[row])
    }

    pub fn set_placing(&mut self, placing: Placing) {
        match self.placings.binary_search_by_key(&placing.card, |other| other.card) {
            Ok(row) => self.placings[row] = placing,
            Err(row) => self.placings.insert(row, placing),
        }
    }

    /// The pile that a card is in.
    #[inline]
    pub fn pile_of(&self, card: EntityId) -> Option<PileName> {
        match self[card].pile? {
            pile if pile.is_own() => self.placing(card).map(|placing| PileName::Own(placing.pile)),
            pile => Some(PileName::BuiltIn(pile)),
        }
    }

    /// The cards in a fighter's pile, in the order in which it is listed: the draw pile from its top, and any other
    /// oldest first.
    pub fn cards_in(&self, fighter: EntityId, pile: PileName) -> super::Entities {
        match pile {
            PileName::BuiltIn(Pile::Draw) => self.pile(fighter, Pile::Draw).iter().rev().copied().collect(),
            PileName::BuiltIn(pile) => self.pile(fighter, pile).into(),
            PileName::Own(own) => {
                let is_in_it = |placing: &Placing| placing.pile == own && placing.holder == fighter;
                self.placed().filter(is_in_it).map(|placing| placing.card).collect()
            }
        }
    }

    /// All the cards in the game's own piles.
    pub fn placed(&self) -> impl Iterator<Item = Placing> {
        let lists = self.piles.iter().flat_map(|piles| [&piles[Pile::Aside], &piles[Pile::Stored]]);
        lists.flatten().filter_map(|card| self.placing(*card))
    }

    /// Sends the cards of a pile that the game no longer has, or that no longer lasts as it did, to the deck or the
    /// discard pile.
    pub(super) fn repair_own_piles(&mut self, game: &crate::tables::Tables) {
        self.placings.retain(|placing| placing.pile.0 != super::MISSING && game.pile(placing.pile).is_some());
        self.placings.sort_by_key(|placing| placing.card);
        for card in (0..self.entities.len()).map(EntityId::at) {
            let Some(list) = self[card].pile.filter(|pile| pile.is_own()) else { continue };
            if self.pile_of(card).is_none_or(|pile| game.list_of(pile) != list) {
                self.put(card, if list.is_kept() { game.home_of(self[card].entry) } else { Pile::Discard });
            }
        }
    }
}
