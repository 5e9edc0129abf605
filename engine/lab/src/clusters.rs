//! The error of an estimate whose values come in clusters that share their luck.
//!
//! Runs that are played with the same ratings are not independent, and neither are the fights of one run. The clusters
//! are. So each estimate is written as a weighted sum of means, each cluster's influence on it is added up, and the
//! spread of those influences is its variance (the cluster-robust, or sandwich, estimator). That rests on few clusters,
//! so the interval is Student's, with one degree of freedom less than there are clusters.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::count_map::{CountMap, Join};

/// The number of a rating or, where the bot has none, of a group of seeds.
pub type Cluster = u8;

/// With fewer clusters than this in effect, their spread is unknown.
const FEWEST: f64 = 1.5;

/// How many values one cluster has, and their sum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subtotal(pub u64, pub i128);

impl Join for Subtotal {
    fn join(&mut self, Self(count, sum): Self) {
        self.0.join(count);
        self.1.join(sum);
    }
}

/// The subtotal of each cluster. Empty for values that are all independent.
pub type Subtotals = CountMap<Cluster, Subtotal>;

#[derive(Clone, Copy, Default)]
struct Influence {
    /// How far the cluster moves the estimate.
    deviation: f64,
    /// How much of the estimate rests on the cluster.
    weight: f64,
}

/// What the clusters do to one estimate.
#[derive(Default)]
pub struct Influences(BTreeMap<Cluster, Influence>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spread {
    /// The values are independent.
    Unclustered,
    /// All rests on one cluster, or nearly all.
    Unknown,
    Known {
        variance: f64,
        /// How many clusters of equal weight would tell as much (Kish's effective number).
        clusters: f64,
    },
}

impl Influences {
    /// Adds a mean that goes into the estimate with this factor.
    pub fn add(&mut self, subtotals: &Subtotals, factor: f64) {
        let count = subtotals.values().map(|part| part.0 as f64).sum::<f64>().max(1.0);
        let mean = subtotals.values().map(|part| part.1 as f64).sum::<f64>() / count;
        for (cluster, &Subtotal(own_count, own_sum)) in subtotals.iter() {
            let influence = self.0.entry(*cluster).or_default();
            influence.deviation += factor * (own_sum as f64 - own_count as f64 * mean) / count;
            influence.weight += factor.abs() * own_count as f64 / count;
        }
    }

    pub fn spread(&self) -> Spread {
        let sum = |term: fn(&Influence) -> f64| self.0.values().map(term).sum::<f64>();
        let clusters = sum(|influence| influence.weight).powi(2) / sum(|influence| influence.weight.powi(2));
        if self.0.is_empty() {
            Spread::Unclustered
        } else if clusters >= FEWEST {
            Spread::Known {
                variance: sum(|influence| influence.deviation.powi(2)) * clusters / (clusters - 1.0),
                clusters,
            }
        } else {
            Spread::Unknown
        }
    }
}

impl Spread {
    pub fn of_mean(subtotals: &Subtotals) -> Self {
        let mut influences = Influences::default();
        influences.add(subtotals, 1.0);
        influences.spread()
    }
}
