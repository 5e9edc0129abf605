//! The differences that entries make, estimated from a study's counts.
//!
//! Cards and relics are compared by the experiments, and mutations by where chance put them. Each effect has a strict
//! interval too, which allows for how many were estimated.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use crate::count_map::Join;
use crate::statistics::{Confidence, Estimate, Moments, contrast};
use crate::study::Results;
use crate::summary::Measure;

/// Outside these win rates, even a strong card changes next to nothing.
const INFORMATIVE_WIN_RATES: std::ops::RangeInclusive<f64> = 0.03..=0.97;

/// A difference that something makes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Effect {
    /// The interval that holds the truth 95 times in 100.
    pub usual: Estimate,
    /// A wider interval: it and all the others of its kind hold the truth at once, 95 times in 100.
    pub strict: Estimate,
}

impl Effect {
    pub(crate) fn among(comparisons: usize, estimate: impl Fn(Confidence) -> Option<Estimate>) -> Option<Self> {
        Some(Self { usual: estimate(Confidence::USUAL)?, strict: estimate(Confidence::among(comparisons))? })
    }

    /// Whether it is an increase. `None` unless that is clear.
    pub fn is_increase(self) -> Option<bool> {
        self.strict.is_clear().then_some(self.usual.value > 0.0)
    }
}

/// The estimated effects of all the entries of one study.
pub(crate) struct Effects {
    /// The effect of each on the win rate or score. `None` for one with too few runs.
    pub of_cards_and_relics: BTreeMap<EntryNumber, Option<Effect>>,
    /// The effect of each on the health that is lost.
    pub of_mutations: BTreeMap<EntryNumber, Option<Effect>>,
    /// A hundredth of the runs, or of the mean score. `None` if nearly all experiments end alike.
    pub point: Option<f64>,
}

impl Effects {
    pub fn of(results: &Results) -> Self {
        let counts = &results.counts;
        let mut all = Moments::default();
        let mut cards_or_relics = BTreeMap::<_, Vec<_>>::new();
        let mut mutations = BTreeMap::<_, Vec<_>>::new();
        for (&(card_or_relic, ..), arms) in counts.arms.iter() {
            cards_or_relics.entry(card_or_relic).or_default().push(arms.clone());
            for arm in arms {
                all.join(arm.clone());
            }
        }
        for (&(mutation, stratum), with) in counts.exposures.iter() {
            if let Some((mutation, all)) = mutation.zip(counts.exposures.get(&(None, stratum))) {
                mutations.entry(mutation).or_default().push([all.without(with), with.clone()]);
            }
        }
        let contrasts = |family: BTreeMap<EntryNumber, Vec<[Moments; 2]>>| {
            let effect = |strata: &[_]| Effect::among(family.len(), |it| contrast(strata, it));
            family.iter().map(|(entry, strata)| (*entry, effect(strata))).collect()
        };
        let point = match results.measure {
            Measure::WinRate => INFORMATIVE_WIN_RATES.contains(&all.mean()).then_some(0.01),
            Measure::Score => Some(all.mean().abs() / 100.0).filter(|point| *point > 0.0),
        };
        Self { of_cards_and_relics: contrasts(cards_or_relics), of_mutations: contrasts(mutations), point }
    }
}
