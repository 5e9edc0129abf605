//! What two cards are worth together, beyond what each is worth alone.
//!
//! Without this, a card that pays off another is rated as if that other were always there, and is drafted without it.

use std::collections::{HashMap, HashSet};

use foldhash::fast::FixedState;
use roguewright_engine::Game;
use roguewright_engine::internal::sim::{self, EntryNumber};

/// Each further copy of a good card is worth this share of the one before.
const REPEAT: f64 = 0.7;

/// Two different cards, neither of them an upgrade, in the order of their numbers.
pub type Pair = [EntryNumber; 2];

/// How many first copies so many copies of a good card are worth.
pub fn strength(copies: usize) -> f64 {
    std::iter::successors(Some(1.0), |last| Some(last * REPEAT)).take(copies).sum()
}

/// Each pair in a deck, with how strongly it is there.
pub fn pairs_in(mut deck: Vec<EntryNumber>, mut visit: impl FnMut(Pair, f64)) {
    deck.sort_unstable();
    let cards: Vec<_> = deck.chunk_by(PartialEq::eq).map(|copies| (copies[0], strength(copies.len()))).collect();
    for (place, &(one, ones)) in cards.iter().enumerate() {
        for &(other, others) in &cards[place + 1..] {
            visit([one, other], ones * others);
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Combos {
    /// By entry: itself, or for an upgrade the card that it comes from.
    bases: Vec<EntryNumber>,
    /// The share of a fight's cost that a pair saves. Nothing is added up in the map's order.
    pub savings: HashMap<Pair, f64, FixedState>,
}

impl Combos {
    pub fn none(game: &Game) -> Self {
        let mut bases: Vec<_> = sim::listings(game).map(|entry| entry.number).collect();
        for (card, upgrade) in sim::listings(game).filter_map(|card| Some((card.number, card.upgrade?))) {
            bases[upgrade.index()] = card;
        }
        Self { bases, savings: HashMap::default() }
    }

    pub fn base(&self, card: EntryNumber) -> EntryNumber {
        self.bases[card.index()]
    }

    /// The total saving of all the pairs among these cards.
    pub fn saving(&self, cards: &[EntryNumber]) -> f64 {
        let deck = cards.iter().map(|card| self.base(*card)).collect();
        let mut total = 0.0;
        pairs_in(deck, |pair, strength| total += self.savings.get(&pair).map_or(0.0, |saving| saving * strength));
        total
    }

    /// Takes over what another game's ratings hold of the cards that `here` finds in this one.
    pub fn take(&mut self, other: &Self, here: &HashMap<EntryNumber, EntryNumber>) {
        let shared: HashSet<_> = here.values().collect();
        self.savings.retain(|pair, _| !pair.iter().all(|card| shared.contains(card)));
        for ([one, another], saving) in &other.savings {
            if let Some((&one, &another)) = here.get(one).zip(here.get(another)) {
                self.savings.insert([one.min(another), one.max(another)], *saving);
            }
        }
    }
}
