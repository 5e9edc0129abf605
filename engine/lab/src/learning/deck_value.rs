//! Fitting the power of cards, relics and pairs to what fights have cost.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::{EntryNumber, Holding};

use super::Freedom;
use super::fight_value::usual_costs;
use super::merits::merits;
use super::pairs;
use super::records::FightRecord;
use super::regression::{Group, Regression, Rows};
use crate::ratings::Ratings;
use crate::ratings::deck::{DeckValue, Pair};
use crate::ratings::kinship::Kinship;
use crate::ratings::outlook::COST_OFFSET;

// How far the truth may well be from each kind of guess.
const CARD_PRIOR: f64 = 0.05;
const RELIC_PRIOR: f64 = 0.1;
const UPGRADE_PRIOR: f64 = 0.025;
const COPY_PRIOR: f64 = 0.02;
const SHARED_PRIOR: f64 = 0.05;
const PAIR_PRIOR: f64 = 0.15;
const MERIT_PRIOR: f64 = 0.4;
/// How far the logarithm of a fight's cost may well be from what the deck explains, in a usual fight.
const NOISE: f64 = 0.35;
/// What the trials of one fight share of that, by having the same enemies and most of their cards.
const SHARED_NOISE: f64 = 0.2;
const ITERATIONS: usize = 40;

/// The trials of one fight, or one fight of a sample run.
pub type Rematches = [FightRecord];

/// Returns the pairs that should be tried more often.
pub fn fit(
    ratings: &mut Ratings,
    guess: &Ratings,
    fights: &[&Rematches],
    freedom: &Freedom,
    kinship: &Kinship,
) -> Vec<[EntryNumber; 2]> {
    let usual = usual_costs(fights.iter().copied().flatten());
    let mean = fights.iter().map(|trials| usual[&trials[0].encounter]).sum::<f64>() / fights.len() as f64;
    // Runs are lost in the costly fights, so a share that is saved there counts for more.
    let group = |trials: &Rematches| {
        let scale = (mean / usual[&trials[0].encounter]).sqrt();
        Group { rows: trials.len(), noise: NOISE * scale, shared_noise: SHARED_NOISE * scale }
    };
    let saving = |record: &FightRecord| -libm::log(record.share_lost().max(-COST_OFFSET / 2.0) + COST_OFFSET);
    let outcomes: Vec<_> = fights.iter().copied().flatten().map(saving).collect();

    let weighed = fights.iter().copied().flatten().map(|record| (record, usual[&record.encounter] / mean));
    let mut merits = merits(&ratings.deck, weighed);
    for (entry, merit) in ratings.deck.facts.iter().zip(&mut merits) {
        *merit *= if freedom.frees([Some(entry.base), None]) { 1.0 } else { 0.0 };
    }

    // After the deck's own columns come one for the merits, one for each entry as an encounter, and one for each pair.
    let merit_column = ratings.deck.weights.len();
    let first_encounter = merit_column + 1;
    let first_pair = first_encounter + ratings.deck.facts.len();
    let solve = |deck: &mut DeckValue| {
        let rows = |trials: &&Rematches| {
            let mut rows = Rows::default();
            for record in *trials {
                rows.push(|fill| {
                    let mut merit = 0.0;
                    deck.columns(&record.held, |column, value| {
                        merit += value * merits.get(column / 2).filter(|_| column % 2 == 0).unwrap_or(&0.0);
                        fill(column, value);
                    });
                    fill(merit_column, merit);
                    fill(first_encounter + record.encounter.index(), 1.0);
                    for (column, pair) in (first_pair..).zip(&deck.pairs) {
                        fill(column, DeckValue::share_of_pair(&record.held, pair.members));
                    }
                });
            }
            rows
        };
        let tables: Vec<_> = fights.iter().map(rows).collect();
        let prior = |column: usize| {
            if let Some(pair) = column.checked_sub(first_pair).map(|place| deck.pairs[place]) {
                return freedom.prior(pair.members.map(Some), [0.0, PAIR_PRIOR, pair.power]);
            }
            if let Some(encounter) = column.checked_sub(first_encounter) {
                let level = -libm::log(usual[&EntryNumber(encounter as u32)]);
                return [level, 3.0, level - 0.5];
            }
            if column == merit_column {
                return [1.0, MERIT_PRIOR, 1.0];
            }
            let entry = deck.facts.get(column / 2).map(|facts| (EntryNumber(column as u32 / 2), facts.base));
            let deviation = match entry {
                None => SHARED_PRIOR,
                Some(_) if column % 2 == 1 => COPY_PRIOR,
                Some((entry, base)) if entry != base => UPGRADE_PRIOR,
                Some((entry, _)) if deck.facts[entry.index()].is_card => CARD_PRIOR,
                Some(_) => RELIC_PRIOR,
            };
            let start = if freedom.frees([entry.map(|it| it.1), None]) {
                guess.deck.weights[column]
            } else {
                deck.weights[column]
            };
            freedom.prior([entry.map(|it| it.1), None], [start, deviation, start])
        };
        let mut regression = Regression::new(tables.iter().zip(fights.iter().map(|trials| group(trials))), prior);
        regression.improve(&outcomes, ITERATIONS);
        for (column, weight) in regression.weights() {
            match column.checked_sub(first_pair) {
                Some(place) => deck.pairs[place].power = weight,
                None => deck.weights.get_mut(column).into_iter().for_each(|own| *own = weight),
            }
        }
        let factor = regression.weights().find(|(column, _)| *column == merit_column).map_or(0.0, |(_, it)| it);
        for (column, _) in regression.weights().filter(|(column, _)| column % 2 == 0) {
            merits.get(column / 2).into_iter().for_each(|merit| deck.weights[column] += factor * merit);
        }
        regression.predictions()
    };

    // Pairs are sought in what the single cards leave unexplained.
    ratings.deck.pairs.retain(|pair| !freedom.frees(pair.members.map(Some)));
    let errors: Vec<_> = outcomes.iter().zip(solve(&mut ratings.deck)).map(|(seen, told)| seen - told).collect();
    let mut suspects = pairs::suspects(&ratings.deck, kinship, fights, &errors);
    suspects.retain(|suspect| freedom.frees(suspect.members.map(Some)));
    let believed = suspects.iter().filter(|suspect| suspect.is_believed);
    let known = ratings.deck.pairs.len();
    ratings.deck.pairs.extend(believed.map(|suspect| Pair { members: suspect.members, power: 0.0 }));
    if ratings.deck.pairs.len() > known {
        solve(&mut ratings.deck);
    }
    suspects.into_iter().map(|suspect| suspect.members).collect()
}

/// A coin is worth what it buys of a middling bargain. `goods` are what shops sold, each with its currency and price.
pub fn fit_currencies(deck: &mut DeckValue, goods: impl Iterator<Item = (Holding, EntryNumber, i64)>) {
    /// Not every coin finds such a bargain.
    const SPENT_WELL: f64 = 0.6;
    let mut bargains = BTreeMap::<EntryNumber, Vec<f64>>::new();
    for (good, currency, price) in goods.filter(|(good, _, price)| *price > 0 && deck.usual_power(*good) > 0.0) {
        bargains.entry(currency).or_default().push(deck.usual_power(good) / price as f64);
    }
    for (currency, mut bargains) in bargains {
        bargains.sort_by(f64::total_cmp);
        deck.weights[DeckValue::own(currency)] = SPENT_WELL * bargains[bargains.len() / 2];
    }
}
