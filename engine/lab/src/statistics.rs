//! Means, shares and differences, each with the interval that it is known to lie in.
//!
//! Each has two intervals: the textbook one for independent values, and that of its [clusters](crate::clusters).
//! The wider is given, since a few clusters may agree by chance.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};
use statrs::function::erf::{erfc, erfc_inv};

use crate::clusters::{Cluster, Influences, Spread, Subtotal, Subtotals};
use crate::count_map::joined;

/// With fewer runs than this on either side, nothing is said of a difference.
const FEWEST: u64 = 10;

/// How many standard errors an interval reaches to either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence(f64);

impl Confidence {
    /// The chance that an interval, or any of a family of them, misses the truth.
    pub const RISK: f64 = 0.05;
    pub const USUAL: Self = Self(1.959_963_984_540_054);

    /// The confidence at which this many intervals hold all at once, by Bonferroni's rule.
    pub fn among(comparisons: usize) -> Self {
        Self(std::f64::consts::SQRT_2 * erfc_inv(Self::RISK / comparisons.max(1) as f64))
    }

    /// The reach in standard errors that are themselves estimated from this many independent values (Student's t).
    fn students(self, values: f64) -> f64 {
        // The quantile is slow to find, and with this many values it is the normal one to three figures.
        const PLENTY: f64 = 5000.0;
        let tail = erfc(self.0 / std::f64::consts::SQRT_2) / 2.0;
        let distribution = StudentsT::new(0.0, 1.0, (values - 1.0).max(1.0)).ok().filter(|_| values < PLENTY);
        distribution.map_or(self.0, |distribution| distribution.inverse_cdf(1.0 - tail))
    }

    /// `variance` is what the value would have if the `count` values behind it were independent.
    fn around(self, value: f64, variance: f64, count: u64, spread: Spread) -> Estimate {
        let plain = self.students(count as f64) * variance.sqrt();
        let reach = plain.max(match spread {
            Spread::Unclustered => 0.0,
            // One cluster is taken to tell no more than one value does.
            Spread::Unknown => self.0 * (variance * count as f64).sqrt(),
            Spread::Known { variance, clusters } => self.students(clusters) * variance.sqrt(),
        });
        Estimate { value, low: value - reach, high: value + reach }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    #[serde(rename = "value")]
    pub value: f64,
    #[serde(rename = "low")]
    pub low: f64,
    #[serde(rename = "high")]
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which also holds near 0 and 1. `clusters` has the trials and the hits of each.
    /// They count as so many independent trials as would leave the share as uncertain (Korn and Graubard's rule).
    pub fn of_share(hits: u64, trials: u64, clusters: &Subtotals, confidence: Confidence) -> Self {
        let trials = trials.max(1) as f64;
        let reach = confidence.0;
        let value = (hits as f64 / trials).min(1.0);
        let count = match Spread::of_mean(clusters) {
            Spread::Known { variance, clusters } if variance > 0.0 => {
                let effective = value * (1.0 - value) / variance * (reach / confidence.students(clusters)).powi(2);
                // At worst, each cluster is one trial.
                effective.max(clusters).min(trials)
            }
            Spread::Unknown => 1.0,
            _ => trials,
        };
        let square = reach * reach;
        let centre = (value + square / (2.0 * count)) / (1.0 + square / count);
        let half =
            reach * (value * (1.0 - value) / count + square / (4.0 * count * count)).sqrt() / (1.0 + square / count);
        Self { value, low: (centre - half).clamp(0.0, value), high: (centre + half).clamp(value, 1.0) }
    }

    #[must_use]
    pub fn scaled(self, by: f64) -> Self {
        Self { value: self.value * by, low: self.low * by, high: self.high * by }
    }

    /// Half of the interval's width, which is what follows “±”.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether its sign is known.
    pub fn is_clear(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// The count, the sum and the sum of squares of some whole numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    #[serde(rename = "count")]
    pub count: u64,
    #[serde(rename = "sum")]
    pub sum: i128,
    #[serde(rename = "squares")]
    squares: i128,
    #[serde(default, skip_serializing_if = "std::collections::BTreeMap::is_empty")]
    #[serde(rename = "clusters")]
    pub clusters: Subtotals,
}
joined!(Moments { count, sum, squares, clusters });

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        // Sums then never overflow, and so do not depend on their order.
        let value = i128::from(value.clamp(-(1 << 44), 1 << 44));
        self.count += 1;
        self.sum += value;
        self.squares += value * value;
    }

    /// Notes that all the values so far are of one cluster.
    pub fn assign_cluster(&mut self, cluster: Cluster) {
        if self.count > 0 {
            self.clusters = vec![(cluster, Subtotal(self.count, self.sum))].into();
        }
    }

    /// The moments of the values that are left when `some` are taken away.
    pub fn without(&self, some: &Self) -> Self {
        let mut clusters = self.clusters.clone();
        for (cluster, Subtotal(count, sum)) in some.clusters.iter() {
            let rest = clusters.at(*cluster);
            *rest = Subtotal(rest.0.saturating_sub(*count), rest.1.saturating_sub(*sum));
        }
        Self {
            count: self.count.saturating_sub(some.count),
            sum: self.sum.saturating_sub(some.sum),
            squares: self.squares.saturating_sub(some.squares),
            clusters,
        }
    }

    pub fn mean(&self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// The sample variance, as if one value could have been one more, so that a short streak does not seem certain.
    fn variance(&self) -> f64 {
        ((self.squares as f64 - self.sum as f64 * self.mean()).max(0.0) + 1.0) / (self.count.max(2) - 1) as f64
    }

    pub fn estimate(&self, confidence: Confidence) -> Estimate {
        let variance = self.variance() / self.count.max(1) as f64;
        confidence.around(self.mean(), variance, self.count, Spread::of_mean(&self.clusters))
    }

    /// The estimate, where the values are differences between paired runs. `None` if there are too few.
    pub fn difference(&self, confidence: Confidence) -> Option<Estimate> {
        (self.count >= FEWEST).then(|| self.estimate(confidence))
    }
}

/// An estimated figure, from which an interval can be made at any confidence.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Uncertain {
    pub value: f64,
    pub variance: f64,
    /// How many independent values the variance is as well known from.
    values: f64,
}

impl Uncertain {
    /// The figure behind an interval of the usual confidence.
    pub fn of(estimate: Estimate) -> Self {
        Self { value: estimate.value, variance: (estimate.margin() / Confidence::USUAL.0).powi(2), values: f64::MAX }
    }

    pub fn estimate(self, confidence: Confidence) -> Estimate {
        let reach = confidence.students(self.values) * self.variance.sqrt();
        Estimate { value: self.value, low: self.value - reach, high: self.value + reach }
    }

    #[must_use]
    pub fn scaled(self, by: f64) -> Self {
        Self { value: self.value * by, variance: self.variance * by * by, ..self }
    }

    #[must_use]
    pub fn moved(self, by: f64, variance: f64) -> Self {
        Self { value: self.value + by, variance, ..self }
    }

    /// The difference between two independent figures.
    #[must_use]
    pub fn minus(self, other: Self) -> Self {
        let variance = self.variance + other.variance;
        Self { value: self.value - other.value, variance, values: self.values.min(other.values) }
    }

    /// The mean of two independent estimates of one figure, in which the surer counts for more.
    #[must_use]
    pub fn pooled(self, other: Self) -> Self {
        let share = other.variance / (self.variance + other.variance).max(f64::MIN_POSITIVE);
        self.scaled(share).minus(other.scaled(share - 1.0))
    }
}

/// How much more one side of an experiment has than the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contrast {
    value: f64,
    /// What its variance would be if all values were independent.
    variance: f64,
    /// How many values the smaller side has.
    count: u64,
    spread: Spread,
}

impl Contrast {
    /// Only the two sides of one stratum are compared with each other. The weights are those of Mantel and Haenszel.
    /// `None` if there is too little to go by.
    pub fn of(strata: &[[Moments; 2]]) -> Option<Self> {
        let strata = || strata.iter().filter(|sides| sides.iter().all(|side| side.count > 0));
        let weight_of = |[without, with]: &[Moments; 2]| 1.0 / (1.0 / without.count as f64 + 1.0 / with.count as f64);
        let weights: f64 = strata().map(weight_of).sum();
        let (mut value, mut variance, mut counts, mut influences) = (0.0, 0.0, [0_u64; 2], Influences::default());
        for sides @ [without, with] in strata() {
            let weight = weight_of(sides) / weights;
            // A few values may be alike by chance, so they are given the spread of their stratum.
            let count = without.count.saturating_add(with.count);
            let squares = without.squares.saturating_add(with.squares);
            let both = Moments { count, sum: without.sum.saturating_add(with.sum), squares, ..Moments::default() };
            let error = |side: &Moments| if side.count >= FEWEST { side } else { &both }.variance() / side.count as f64;
            value += weight * (with.mean() - without.mean());
            variance += weight * weight * (error(without) + error(with));
            influences.add(&with.clusters, weight);
            influences.add(&without.clusters, -weight);
            counts = [counts[0].saturating_add(without.count), counts[1].saturating_add(with.count)];
        }
        let (count, spread) = (counts[0].min(counts[1]), influences.spread());
        (count >= FEWEST && spread != Spread::Unknown).then_some(Self { value, variance, count, spread })
    }

    pub fn estimate(self, confidence: Confidence) -> Estimate {
        confidence.around(self.value, self.variance, self.count, self.spread)
    }

    /// By what factor its clusters raise its variance (the design effect), and how many clusters that rests on.
    fn inflation(self) -> Option<(f64, f64)> {
        let Spread::Known { variance, clusters } = self.spread else { return None };
        Some((variance / self.variance, clusters))
    }

    /// Makes figures of many contrasts of one kind. A few clusters say little of how far each one's variance is raised,
    /// so that is pulled toward what all of them show, as if by this many more clusters at most.
    pub fn moderator(family: impl Iterator<Item = Self>) -> impl Fn(Self) -> Uncertain {
        const BORROWED: f64 = 20.0;
        let inflations: Vec<_> = family.filter_map(Self::inflation).collect();
        let usual = inflations.iter().map(|(factor, _)| factor).sum::<f64>() / inflations.len().max(1) as f64;
        let borrowed = (2.0 * (inflations.len() as f64 - 1.0)).clamp(0.0, BORROWED);
        move |contrast| {
            let (factor, values) = contrast.inflation().map_or((1.0, f64::MAX), |(own, clusters)| {
                ((own * (clusters - 1.0) + usual * borrowed) / (clusters - 1.0 + borrowed), clusters + borrowed)
            });
            let variance = contrast.variance * factor.max(1.0);
            Uncertain { value: contrast.value, variance, values: values.min(contrast.count as f64) }
        }
    }
}

/// Pearson's correlation of two lists of the same length. It is 0 if either does not vary.
pub fn correlation(one: &[f64], other: &[f64]) -> f64 {
    let centred = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        values.iter().map(|value| value - mean).collect::<Vec<_>>()
    };
    let (one, other) = (centred(one), centred(other));
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    dot(&one, &other) / (dot(&one, &one) * dot(&other, &other)).sqrt().max(f64::MIN_POSITIVE)
}

#[cfg(test)]
mod tests {
    use roguewright_engine::internal::dice::Generator;

    use super::*;
    use crate::count_map::Join;

    #[test]
    fn known_values() {
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let Estimate { low, high, .. } = Estimate::of_share(81, 263, &Subtotals::default(), Confidence::USUAL);
        assert_eq!([low, high].map(rounded), [0.2553, 0.3662]);
        assert_eq!([1, 20, 100].map(|count| rounded(Confidence::among(count).0)), [1.96, 3.0233, 3.4808]);
        assert_eq!(
            [2.0, 8.0, 31.0].map(|values| rounded(Confidence::USUAL.students(values))),
            [12.7062, 2.3646, 2.0423]
        );
        assert_eq!(rounded(Confidence::among(50).students(8.0)), 5.4079);
    }

    fn contrast(strata: &[[Moments; 2]], confidence: Confidence) -> Option<Estimate> {
        Contrast::of(strata).map(|contrast| contrast.estimate(confidence))
    }

    /// One cluster of wins and losses.
    fn cluster(number: Cluster, runs: usize, percent: usize, dice: &mut Generator) -> Moments {
        let mut wins = Moments::default();
        for _ in 0..runs {
            wins.add((dice.index(100) < percent).into());
        }
        wins.assign_cluster(number);
        wins
    }

    /// Ratings win from 25 to 55%. With each, a card adds from -5 to 25 points.
    #[test]
    fn intervals_hold_the_truth_as_often_as_they_say_though_clusters_differ_in_luck_and_size() {
        const STUDIES: usize = 600;
        let mut dice = Generator::new(1, 0, "test");
        for sizes in [&[125; 8][..], &[200, 200, 200, 200, 2, 2, 2, 2, 2, 2, 2, 2], &[13; 8]] {
            let mut held = [0; 3];
            for _ in 0..STUDIES {
                let mut sides = <[Moments; 2]>::default();
                for (number, &runs) in (0..).zip(sizes) {
                    let without = 25 + dice.index(16) + dice.index(16);
                    let with = without + dice.index(16) + dice.index(16) - 5;
                    sides.join([without, with].map(|percent| cluster(number, runs, percent, &mut dice)));
                }
                let wins = &sides[0];
                let estimates = [
                    (Estimate::of_share(wins.sum as u64, wins.count, &wins.clusters, Confidence::USUAL), 0.4),
                    (wins.estimate(Confidence::USUAL), 0.4),
                    (contrast(&[sides], Confidence::USUAL).unwrap(), 0.1),
                ];
                for (held, (estimate, truth)) in held.iter_mut().zip(estimates) {
                    *held += usize::from((estimate.low..estimate.high).contains(&truth));
                }
            }
            let percents = held.map(|held| 100 * held / STUDIES);
            assert!(percents.iter().all(|percent| (93..=98).contains(percent)), "{percents:?} for {sizes:?}");
        }
    }

    /// Half of the cards are played well with some ratings and badly with others.
    #[test]
    fn moderated_intervals_hold_the_truth_about_as_often_as_they_say() {
        let mut dice = Generator::new(1, 0, "test");
        let mut card = |spread: usize| {
            let mut sides = <[Moments; 2]>::default();
            for number in 0..8 {
                let with = 45 + dice.index(2 * spread + 1) - spread;
                sides.join([40, with].map(|percent| cluster(number, 250, percent, &mut dice)));
            }
            Contrast::of(&[sides]).unwrap()
        };
        let family: Vec<_> = (0..600).map(|number| card(number % 2 * 6)).collect();
        let moderate = Contrast::moderator(family.iter().copied());
        let estimates = family.iter().map(|it| moderate(*it).estimate(Confidence::USUAL));
        let held = estimates.filter(|it| (it.low..it.high).contains(&0.05)).count();
        assert!((560..590).contains(&held), "{held}");
    }

    #[test]
    fn one_cluster_settles_nothing_however_many_runs_it_has() {
        let mut dice = Generator::new(1, 0, "test");
        let sides = [20, 80].map(|percent| cluster(0, 5000, percent, &mut dice));
        let wins = &sides[0];
        assert!(Estimate::of_share(wins.sum as u64, wins.count, &wins.clusters, Confidence::USUAL).margin() > 0.3);
        assert!(!wins.estimate(Confidence::USUAL).is_clear());
        assert_eq!(contrast(&[sides], Confidence::USUAL), None);
    }

    #[test]
    fn a_contrast_of_single_values_is_no_surer_than_they_are_alike() {
        let mut dice = Generator::new(1, 0, "test");
        let mut one = || {
            let mut score = Moments::default();
            score.add(dice.index(1000) as i64);
            score
        };
        let mut is_clear = || contrast(&[(); 50].map(|()| [one(), one()]), Confidence::USUAL).unwrap().is_clear();
        assert!((0..200).filter(|_| is_clear()).count() <= 16);
    }

    /// Late strata win far more often, and get the card far more often, but the card adds a tenth in each.
    #[test]
    fn a_contrast_holds_the_truth_as_often_as_it_says_whatever_the_strata_differ_in() {
        let mut dice = Generator::new(1, 0, "test");
        let mut holds = || {
            let strata = [(10, [150, 30]), (70, [30, 150])].map(|(percent, counts)| {
                [0, 1].map(|side: usize| {
                    let mut wins = Moments::default();
                    for _ in 0..counts[side] {
                        wins.add((dice.index(100) < percent + 10 * side).into());
                    }
                    wins
                })
            });
            contrast(&strata, Confidence::USUAL).is_some_and(|effect| (effect.low..effect.high).contains(&0.1))
        };
        let held = (0..1000).filter(|_| holds()).count();
        assert!((940..990).contains(&held), "{held}");
    }
}
