//! The power of what the heroes carry from fight to fight.
//!
//! Power is a logarithm: with 0.1 more of it, fights cost a tenth less health. Relics add theirs. A deck has the mean
//! of its cards', so a weak card makes it worse, and so does keeping a starting card. A few pairs have a power beyond
//! that of their two halves.

use roguewright_engine::internal::sim::{EntryNumber, Holding, VisibleState};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A card's weight is its power in a deck of this many cards.
const USUAL_DECK: f64 = 16.0;
/// A small deck counts as this many cards larger, since its cards cannot all be played in each turn.
const SLACK: f64 = 6.0;

/// All that the heroes keep from fight to fight.
#[derive(Clone, Debug, Default)]
pub struct Belongings {
    /// Each card as its base and as it is, which may be an upgrade. In order.
    cards: SmallVec<[[EntryNumber; 2]; 40]>,
    /// In order.
    relics: SmallVec<[EntryNumber; 16]>,
    pub wealth: SmallVec<[(EntryNumber, i64); 2]>,
    pub items: i64,
    pub parts: i64,
}

impl Belongings {
    /// The cards and relics, each once, with an upgrade as its base.
    pub fn kinds(&self) -> impl Iterator<Item = EntryNumber> {
        let cards = self.cards.chunk_by(|one, next| one[0] == next[0]).map(|copies| copies[0][0]);
        cards.chain(self.relics.chunk_by(PartialEq::eq).map(|copies| copies[0]))
    }

    /// Whether they hold a relic, or a card in any form. `entry` is no upgrade.
    pub fn has(&self, entry: EntryNumber) -> bool {
        self.cards.binary_search_by_key(&entry, |card| card[0]).is_ok() || self.relics.binary_search(&entry).is_ok()
    }

    /// Each card as it is, with what its weight is multiplied by.
    pub fn cards(&self) -> impl Iterator<Item = (EntryNumber, f64)> {
        self.cards.iter().map(|[_, card]| (*card, self.dilution()))
    }

    pub fn relic_count(&self) -> usize {
        self.relics.len()
    }

    /// What each card's weight is multiplied by.
    fn dilution(&self) -> f64 {
        (USUAL_DECK + SLACK) / (self.cards.len() as f64 + SLACK)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct EntryFacts {
    /// What it is an upgrade of, or else itself.
    pub base: EntryNumber,
    /// It is a card for the deck, and no part.
    pub is_card: bool,
    /// It is a card or a relic that pools may offer.
    pub is_offered: bool,
    /// A run begins with it.
    pub is_starting: bool,
    /// How often it is offered, for each floor.
    pub offer_rate: f64,
    /// The earliest floor on which it has been offered.
    pub first_floor: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    /// Cards or relics, none of them an upgrade, in the order of their numbers.
    pub members: [EntryNumber; 2],
    pub power: f64,
}

/// The columns that come after those of the entries. They hold what all of a kind share.
#[derive(Clone, Copy)]
pub enum Shared {
    /// A card that no run begins with.
    Drafted,
    Upgraded,
    /// A further copy of a drafted card.
    Repeated,
    Relic,
    /// How small the deck is.
    Thin,
}
const SHARED: usize = Shared::Thin as usize + 1;

#[derive(Clone, Debug, PartialEq)]
pub struct DeckValue {
    pub facts: Vec<EntryFacts>,
    /// Two for each entry, and then the [`Shared`] ones. An entry's first is its own power: for an upgrade what it adds
    /// to its card, and for a currency that of each coin. Its second is what a further copy has beyond that.
    pub weights: Vec<f64>,
    pub pairs: Vec<Pair>,
}

impl DeckValue {
    pub fn new(facts: Vec<EntryFacts>) -> Self {
        Self { weights: vec![0.0; 2 * facts.len() + SHARED], facts, pairs: Vec::new() }
    }

    pub fn own(entry: EntryNumber) -> usize {
        2 * entry.index()
    }

    pub fn shared(&self, shared: Shared) -> usize {
        2 * self.facts.len() + shared as usize
    }

    pub fn base(&self, entry: EntryNumber) -> EntryNumber {
        self.facts[entry.index()].base
    }

    pub fn belongings(&self, visible: VisibleState<'_>) -> Belongings {
        let mut held = Belongings::default();
        visible.holdings(|holding| self.push(&mut held, holding));
        held.cards.sort_unstable();
        held.relics.sort_unstable();
        held
    }

    fn push(&self, held: &mut Belongings, holding: Holding) {
        match holding {
            Holding::Card(card) => held.cards.push([self.base(card), card]),
            Holding::Relic(relic) => held.relics.push(relic),
            Holding::Item(_) => held.items += 1,
            Holding::Part => held.parts += 1,
            Holding::Wealth(currency, amount) => held.wealth.push((currency, amount)),
        }
    }

    /// The belongings with one thing less, if that is given, and one more.
    pub fn exchanged(&self, held: &Belongings, card: Option<EntryNumber>, gained: Option<Holding>) -> Belongings {
        let mut held = held.clone();
        if let Some(place) = held.cards.iter().position(|it| Some(it[1]) == card) {
            held.cards.remove(place);
        }
        gained.into_iter().for_each(|holding| self.push(&mut held, holding));
        held.cards.sort_unstable();
        held.relics.sort_unstable();
        held
    }

    /// The columns that the cards and relics fill, and with what. A column may come more than once.
    #[inline]
    pub fn columns(&self, held: &Belongings, mut fill: impl FnMut(usize, f64)) {
        let dilution = held.dilution();
        fill(self.shared(Shared::Thin), dilution);
        for copies in held.cards.chunk_by(|one, next| one[0] == next[0]) {
            let (base, count) = (copies[0][0], copies.len() as f64);
            fill(Self::own(base), count * dilution);
            if !self.facts[base.index()].is_starting {
                fill(self.shared(Shared::Drafted), count * dilution);
                if copies.len() > 1 {
                    fill(self.shared(Shared::Repeated), (count - 1.0) * dilution);
                    fill(Self::own(base) + 1, (count - 1.0) * dilution);
                }
            }
            for [_, upgrade] in copies.iter().filter(|[base, card]| base != card) {
                fill(self.shared(Shared::Upgraded), dilution);
                fill(Self::own(*upgrade), dilution);
            }
        }
        for relic in &held.relics {
            fill(self.shared(Shared::Relic), 1.0);
            fill(Self::own(*relic), 1.0);
        }
    }

    /// How much of a pair's power these belongings have.
    pub fn share_of_pair(held: &Belongings, members: [EntryNumber; 2]) -> f64 {
        if members.into_iter().all(|member| held.has(member)) { held.dilution() } else { 0.0 }
    }

    /// The power of the cards and relics in a fight.
    pub fn power(&self, held: &Belongings) -> f64 {
        let mut power = self.pairs.iter().map(|pair| pair.power * Self::share_of_pair(held, pair.members)).sum();
        self.columns(held, |column, value| power += self.weights[column] * value);
        power
    }

    /// What a card or a relic adds to the power of a usual deck.
    pub fn usual_power(&self, holding: Holding) -> f64 {
        match holding {
            Holding::Card(card) => self.weights[Self::own(card)] + self.weights[self.shared(Shared::Drafted)],
            Holding::Relic(relic) => self.weights[Self::own(relic)] + self.weights[self.shared(Shared::Relic)],
            _ => 0.0,
        }
    }

    /// The power that is still to come, in `floors` more floors: from spending the wealth, and from finding the other
    /// half of a pair.
    pub fn prospects(&self, held: &Belongings, floors: f64) -> f64 {
        /// Wealth is fully spent within this many floors.
        const SPENDING_FLOORS: f64 = 12.0;
        /// A pair's second half is there for this share of the run, and takes the place of another card.
        const PAYOFF: f64 = 0.5;
        let wealth = held.wealth.iter().map(|(coin, amount)| self.weights[Self::own(*coin)] * *amount as f64);
        let hope = |pair: &Pair| match pair.members.map(|member| held.has(member)) {
            [true, false] => Some((pair.members[1], pair.power)),
            [false, true] => Some((pair.members[0], pair.power)),
            _ => None,
        };
        let hopes = self.pairs.iter().filter(|pair| pair.power > 0.0).filter_map(hope).map(|(missing, power)| {
            let offers = self.facts[missing.index()].offer_rate * floors;
            PAYOFF * offers / (1.0 + offers) * (power + self.weights[Self::own(missing)].min(0.0)).max(0.0)
        });
        wealth.sum::<f64>() * ((floors + 1.0) / SPENDING_FLOORS).min(1.0) + hopes.sum::<f64>()
    }

    /// Takes over another game's values, for the entries that `here` finds in this one.
    pub fn take(&mut self, other: &Self, here: impl Fn(EntryNumber) -> Option<EntryNumber>) {
        let shared = self.shared(Shared::Drafted);
        self.weights[shared..].copy_from_slice(&other.weights[other.shared(Shared::Drafted)..]);
        for (theirs, facts) in (0..).map(EntryNumber).zip(&other.facts) {
            if let Some(own) = here(theirs) {
                self.weights[Self::own(own)..][..2].copy_from_slice(&other.weights[Self::own(theirs)..][..2]);
                let EntryFacts { offer_rate, first_floor, .. } = *facts;
                self.facts[own.index()] = EntryFacts { offer_rate, first_floor, ..self.facts[own.index()] };
            }
        }
        let moved = |pair: &Pair| {
            let [one, other] = [here(pair.members[0])?, here(pair.members[1])?];
            Some(Pair { members: [one.min(other), one.max(other)], ..*pair })
        };
        self.pairs = other.pairs.iter().filter_map(moved).collect();
    }
}
