//! Sorting decks into archetypes.
//!
//! A theme is something lasting that several cards and relics name: a status, a resource, a variable, a tag or a card.
//! A deck's archetype is the theme that it holds most of, beyond what as many random offers would have given it.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use crate::ratings::Belongings;
use crate::ratings::deck::DeckValue;
use crate::ratings::fight::Link;

/// A deck has a theme if it holds this many more of its cards and relics than chance would give.
const LEAST_EXCESS: f64 = 1.25;

pub(super) struct Themes {
    /// In order.
    links: Vec<Link>,
    /// The share of all offers that name each theme.
    shares: BTreeMap<EntryNumber, f64>,
}

impl Themes {
    pub fn new(deck: &DeckValue, links: impl Iterator<Item = Link>) -> Self {
        let links: Vec<_> = links.collect();
        let all = deck.facts.iter().map(|facts| facts.offer_rate).sum::<f64>().max(f64::MIN_POSITIVE);
        let mut shares = BTreeMap::new();
        for link in &links {
            *shares.entry(link.named).or_default() += deck.facts[link.holding.index()].offer_rate / all;
        }
        Self { links, shares }
    }

    pub fn of(&self, deck: &DeckValue, held: &Belongings) -> Option<EntryNumber> {
        let gained: Vec<_> = held.kinds().filter(|entry| !deck.facts[entry.index()].is_starting).collect();
        let mut excesses = BTreeMap::new();
        for holding in &gained {
            let own = &self.links[self.links.partition_point(|link| link.holding < *holding)..];
            for link in own.iter().take_while(|link| link.holding == *holding) {
                *excesses.entry(link.named).or_insert(-self.shares[&link.named] * gained.len() as f64) += 1.0;
            }
        }
        let themes = excesses.into_iter().filter(|(_, excess)| *excess >= LEAST_EXCESS);
        themes.max_by(|one, other| one.1.total_cmp(&other.1)).map(|(theme, _)| theme)
    }
}
