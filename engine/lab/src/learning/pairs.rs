//! Finding the pairs of cards and relics that are stronger together than their halves are.
//!
//! Pairs are far too many to try each. So trials are spent on suspects: those that have happened to do well, and those
//! that the document suggests, since one names the other or few others name what both do.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use roguewright_engine::internal::sim::EntryNumber;

use super::deck_value::Rematches;
use crate::ratings::deck::DeckValue;
use crate::ratings::kinship::Kinship;

/// A pair is a suspect if it lies this many standard errors from nothing, and is believed at the second.
const SUSPECT: f64 = 2.2;
const BELIEVED: f64 = 4.0;
/// The closest kin are granted so many standard errors toward being a suspect, and are believed by the second sooner.
const KIN: [f64; 2] = [3.0, 2.2];
/// So many pairs are suspects at most, for each hundred cards and relics.
const SUSPECTS_PER_HUNDRED: usize = 14;

pub fn most_suspects(entries: usize) -> usize {
    entries.max(50) * SUSPECTS_PER_HUNDRED / 100
}

pub struct Suspect {
    pub members: [EntryNumber; 2],
    pub is_believed: bool,
    rank: f64,
}

/// The pairs with which trials went better than those of the same fight without, from the likeliest down. `errors` has,
/// for each trial, how much better it went than the single cards explain.
pub fn suspects(deck: &DeckValue, kinship: &Kinship, fights: &[&Rematches], mut errors: &[f64]) -> Vec<Suspect> {
    // For each pair: the sum of what each fight showed, and of the squares of that.
    let mut sums: HashMap<_, _, FixedState> = kinship.pairs().into_iter().map(|members| (members, [0.0; 2])).collect();
    let (mut kinds, mut squares) = (Vec::new(), 0.0);
    let count = errors.len() as f64;
    for trials in fights {
        let own = errors.split_off(..trials.len()).unwrap_or_default();
        if trials.len() < 2 {
            continue;
        }
        // Which trials have each card or relic, as bits.
        kinds.clear();
        for (place, record) in trials.iter().enumerate() {
            kinds.extend(
                record.held.kinds().filter(|it| !deck.facts[it.index()].is_starting).map(|it| (it, 1 << place)),
            );
        }
        kinds.sort_unstable();
        kinds.dedup_by(|later: &mut (EntryNumber, u32), earlier| {
            earlier.1 |= if later.0 == earlier.0 { later.1 } else { 0 };
            later.0 == earlier.0
        });
        let mean = own.iter().sum::<f64>() / own.len() as f64;
        squares += own.iter().map(|error| (error - mean) * (error - mean)).sum::<f64>();
        let excess = |trials: u32| (0..own.len()).filter(|it| trials >> it & 1 == 1).map(|it| own[it] - mean).sum();
        let excesses: Vec<f64> = (0..1 << own.len()).map(excess).collect();
        for (place, &(one, ones)) in kinds.iter().enumerate() {
            for &(other, others) in &kinds[place + 1..] {
                let both = (ones & others) as usize;
                if both != 0 && both + 1 != excesses.len() {
                    let [sum, sum_of_squares] = sums.entry([one, other]).or_default();
                    *sum += excesses[both];
                    *sum_of_squares += excesses[both] * excesses[both];
                }
            }
        }
    }
    let suspect = |(members, [sum, sum_of_squares]): ([EntryNumber; 2], [f64; 2])| {
        // Costs have long tails, so each pair is measured against its own spread.
        let sureness = sum / (sum_of_squares + squares / count).sqrt().max(f64::MIN_POSITIVE);
        let tie = kinship.tie(members);
        Suspect { members, is_believed: sureness + KIN[1] * tie > BELIEVED, rank: sureness + KIN[0] * tie }
    };
    let mut suspects: Vec<_> = sums.into_iter().map(suspect).filter(|suspect| suspect.rank > SUSPECT).collect();
    suspects.sort_by(|one, other| other.rank.total_cmp(&one.rank).then(one.members.cmp(&other.members)));
    suspects.truncate(most_suspects(deck.facts.iter().filter(|facts| facts.offer_rate > 0.0).count()));
    suspects
}
