//! Ratings as a file holds them: only what has been learnt, to be laid over the guess for the same game.
//!
//! Whatever a lesson says, applying it gives ratings of the guess's shape, so a damaged one cannot index out of bounds.

use roguewright_engine::internal::sim::EntryNumber;
use serde::{Deserialize, Serialize};

use super::Ratings;
use super::deck::Pair;
use super::outlook::Outlook;

/// The values of a list that are not 0, each with its index.
type Sparse = Vec<(usize, f64)>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lesson {
    fight: Sparse,
    deck: Sparse,
    offer_rates: Sparse,
    first_floors: Sparse,
    pairs: Vec<Pair>,
    outlook: Outlook,
}

fn sparse(values: impl Iterator<Item = f64>) -> Sparse {
    values.enumerate().filter(|(_, value)| *value != 0.0).collect()
}

fn dense(values: &Sparse, length: usize) -> Vec<f64> {
    let mut all = vec![0.0; length];
    for &(index, value) in values.iter().filter(|(index, _)| *index < length) {
        all[index] = value;
    }
    all
}

impl Lesson {
    pub fn of(Ratings { fight, deck, outlook, .. }: &Ratings) -> Self {
        Self {
            fight: sparse(fight.weights.iter().copied()),
            deck: sparse(deck.weights.iter().copied()),
            offer_rates: sparse(deck.facts.iter().map(|facts| facts.offer_rate)),
            first_floors: sparse(deck.facts.iter().map(|facts| facts.first_floor.into())),
            pairs: deck.pairs.clone(),
            outlook: outlook.clone(),
        }
    }

    pub fn applied(&self, guess: &Ratings) -> Ratings {
        let mut ratings = Ratings { outlook: self.outlook.clone(), ..guess.clone() };
        let Ratings { fight, deck, .. } = &mut ratings;
        fight.weights = dense(&self.fight, fight.weights.len());
        deck.weights = dense(&self.deck, deck.weights.len());
        let entries = deck.facts.len();
        let offers = dense(&self.offer_rates, entries).into_iter().zip(dense(&self.first_floors, entries));
        for (facts, (rate, floor)) in deck.facts.iter_mut().zip(offers) {
            (facts.offer_rate, facts.first_floor) = (rate, floor as u32);
        }
        let is_entry = |member: &EntryNumber| member.index() < entries;
        deck.pairs = self.pairs.iter().filter(|pair| pair.members.iter().all(is_entry)).copied().collect();
        ratings
    }
}
