//! What the experiments show of cards and relics, and chance of mutations.

use std::collections::BTreeMap;

use roguewright_engine::internal::sim::EntryNumber;

use super::Effect;
use crate::ledger::Join;
use crate::statistics::{Moments, contrast};
use crate::{Measure, Results};

/// Outside these win rates, even a strong card changes next to nothing.
const TELLING: std::ops::RangeInclusive<f64> = 0.03..=0.97;

pub(crate) struct Effects {
    /// On the win rate or score. `None` for those with too few runs.
    pub of_wares: BTreeMap<EntryNumber, Option<Effect>>,
    /// On the health that is lost.
    pub of_mutations: BTreeMap<EntryNumber, Option<Effect>>,
    /// A hundredth of the runs, or of the mean score. `None` if nearly all experiments end alike.
    pub point: Option<f64>,
}

impl Effects {
    pub fn of(results: &Results) -> Self {
        let (counts, mut all) = (&results.counts, Moments::default());
        let (mut wares, mut mutations) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::<_, Vec<_>>::new());
        for (&(ware, ..), arms) in counts.arms.iter() {
            wares.entry(ware).or_default().push(arms.clone());
            arms.iter().for_each(|arm| all.join(arm.clone()));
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
            Measure::WinRate => TELLING.contains(&all.mean()).then_some(0.01),
            Measure::Score => Some(all.mean().abs() / 100.0).filter(|point| *point > 0.0),
        };
        Self { of_wares: contrasts(wares), of_mutations: contrasts(mutations), point }
    }
}
