//! Fitting the value of a moment in a fight, by temporal differences.
//!
//! A turn's start should be worth what the turn costs, plus what the next start is worth. Taking that from the value
//! itself, and only partly from how the fight really went on, leaves out most of the luck of later draws.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::Freedom;
use super::records::FightRecord;
use super::regression::{Group, Regression};
use crate::ratings::Ratings;
use crate::ratings::outlook::COST_OFFSET;

/// The share of the next start's worth that is taken from how the fight went on. Where the deck is always the same,
/// fights have less luck, and more can be taken from them.
const LAMBDA: f64 = 0.7;
const LAMBDA_WITH_ONE_DECK: f64 = 0.9;
/// How far the rest of a fight may well be from its value, as a share of what the whole fight usually costs.
const NOISE: f64 = 0.5;
/// The outcomes depend on the weights, so they are worked out again this many times.
const SWEEPS: usize = 3;
const ITERATIONS: usize = 8;

/// The usual cost of each encounter, as a share of the maximum health, with enough added that it is never nothing.
pub fn usual_costs<'a>(records: impl Iterator<Item = &'a FightRecord>) -> BTreeMap<EntryNumber, f64> {
    let mut sums = BTreeMap::<_, (f64, f64)>::new();
    for record in records {
        let (sum, count) = sums.entry(record.encounter).or_default();
        *sum += record.share_lost();
        *count += 1.0;
    }
    sums.into_iter().map(|(encounter, (sum, count))| (encounter, (sum / count).max(0.0) + COST_OFFSET)).collect()
}

pub fn fit(ratings: &mut Ratings, guess: &Ratings, records: &[&FightRecord], freedom: &Freedom) {
    let usual = usual_costs(records.iter().copied());
    let group = |record: &FightRecord| {
        let noise = NOISE * usual[&record.encounter] * record.max_health;
        Group { rows: record.turns.len(), noise, shared_noise: 0.0 }
    };
    let value = &ratings.fight;
    let prior = |column: usize| {
        let (guess, start) = (guess.fight.weights[column], value.weights[column]);
        // Most weights are near their guess, and a few are very far. So one that has moved may move further.
        let deviation = (value.prior_deviation(column, ratings.unit).powi(2) + (start - guess).powi(2)).sqrt();
        freedom.prior(value.owners(column), [guess, deviation, start])
    };
    let fought = || records.iter().filter(|record| !record.costs.is_empty());
    let mut regression = Regression::new(fought().map(|record| (&record.turns, group(record))), prior);
    let lambda = if ratings.has_seen_offers() { LAMBDA } else { LAMBDA_WITH_ONE_DECK };
    for _ in 0..SWEEPS {
        let mut outcomes = regression.predictions();
        let mut start = 0;
        for record in fought() {
            let mut rest = 0.0;
            for (outcome, cost) in outcomes[start..].iter_mut().zip(&record.costs).rev() {
                let predicted = std::mem::replace(outcome, cost + rest);
                rest = lambda * *outcome + (1.0 - lambda) * predicted;
            }
            start += record.costs.len();
        }
        regression.improve(&outcomes, ITERATIONS);
    }
    for (column, weight) in regression.weights() {
        ratings.fight.weights[column] = weight;
    }
}
