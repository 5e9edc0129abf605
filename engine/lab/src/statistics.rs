//! Means, shares and differences, each with the interval that it is known to lie in.

use serde::{Deserialize, Serialize};
use statrs::function::erf::erfc_inv;

use crate::ledger::joined;

/// With fewer runs than this on either side, nothing is said of a difference.
const FEWEST: u64 = 10;

/// How many standard errors an interval reaches to either side.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Confidence(f64);

impl Confidence {
    /// The chance that an interval, or any of a family of them, misses the truth.
    pub const RISK: f64 = 0.05;
    pub const USUAL: Self = Self(1.959_963_984_540_054);

    /// For so many intervals to hold all at once, by Bonferroni's rule.
    pub fn among(comparisons: usize) -> Self {
        Self(std::f64::consts::SQRT_2 * erfc_inv(Self::RISK / comparisons.max(1) as f64))
    }

    /// It is wider where the spread is itself estimated from few values, as Student's t is.
    fn around(self, value: f64, variance: f64, count: u64) -> Estimate {
        let reach = self.0 * (1.0 + (self.0 * self.0 + 1.0) / (4.0 * (count.max(2) - 1) as f64)) * variance.sqrt();
        Estimate { value, low: value - reach, high: value + reach }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's interval, which also holds near 0 and 1.
    pub fn of_share(hits: u64, trials: u64, Confidence(reach): Confidence) -> Self {
        let (count, square) = (trials.max(1) as f64, reach * reach);
        let value = (hits as f64 / count).min(1.0);
        let centre = (value + square / (2.0 * count)) / (1.0 + square / count);
        let half =
            reach * (value * (1.0 - value) / count + square / (4.0 * count * count)).sqrt() / (1.0 + square / count);
        Self { value, low: (centre - half).max(0.0), high: (centre + half).min(1.0) }
    }

    #[must_use]
    pub fn scaled(self, by: f64) -> Self {
        Self { value: self.value * by, low: self.low * by, high: self.high * by }
    }

    /// What follows “±”.
    pub fn margin(self) -> f64 {
        (self.high - self.low) / 2.0
    }

    /// Whether its sign is known.
    pub fn is_clear(self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// What is kept of some whole numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Moments {
    pub count: u64,
    pub sum: i128,
    squares: i128,
}
joined!(Moments { count, sum, squares });

impl Moments {
    #[inline]
    pub fn add(&mut self, value: i64) {
        // Sums then never overflow, and so do not depend on their order.
        let value = i128::from(value.clamp(-(1 << 44), 1 << 44));
        (self.count, self.sum, self.squares) = (self.count + 1, self.sum + value, self.squares + value * value);
    }

    /// The others, given some of them.
    pub fn without(self, some: Self) -> Self {
        let (sum, squares) = (self.sum.saturating_sub(some.sum), self.squares.saturating_sub(some.squares));
        Self { count: self.count.saturating_sub(some.count), sum, squares }
    }

    pub fn mean(self) -> f64 {
        self.sum as f64 / self.count.max(1) as f64
    }

    /// It is taken that one value in the lot could have been one more, so that a short streak does not seem certain.
    fn variance(self) -> f64 {
        ((self.squares as f64 - self.sum as f64 * self.mean()).max(0.0) + 1.0) / (self.count.max(2) - 1) as f64
    }

    pub fn estimate(self, confidence: Confidence) -> Estimate {
        confidence.around(self.mean(), self.variance() / self.count.max(1) as f64, self.count)
    }

    /// For differences between paired runs. `None` if there are too few.
    pub fn difference(self, confidence: Confidence) -> Option<Estimate> {
        (self.count >= FEWEST).then(|| self.estimate(confidence))
    }
}

/// How much more the second side has than the first, where only the two sides of one stratum are compared with each
/// other. The weights are those of Mantel and Haenszel. `None` if there is too little to go by.
pub fn contrast(strata: impl IntoIterator<Item = [Moments; 2]>, confidence: Confidence) -> Option<Estimate> {
    let (mut weights, mut sum, mut variance, mut counts) = (0.0, 0.0, 0.0, [0_u64; 2]);
    for [without, with] in strata.into_iter().filter(|sides| sides.iter().all(|side| side.count > 0)) {
        let weight = 1.0 / (1.0 / without.count as f64 + 1.0 / with.count as f64);
        // One value has no spread of its own, and is given that of its stratum.
        let (count, squares) = (without.count.saturating_add(with.count), without.squares.saturating_add(with.squares));
        let both = Moments { count, sum: without.sum.saturating_add(with.sum), squares };
        let error = [without, with].map(|side| if side.count > 1 { side } else { both }.variance() / side.count as f64);
        weights += weight;
        sum += weight * (with.mean() - without.mean());
        variance += weight * weight * (error[0] + error[1]);
        counts = [counts[0].saturating_add(without.count), counts[1].saturating_add(with.count)];
    }
    let fewest = counts[0].min(counts[1]);
    (fewest >= FEWEST).then(|| confidence.around(sum / weights, variance / (weights * weights), fewest))
}

#[cfg(test)]
mod tests {
    use roguewright_engine::internal::Generator;

    use super::*;

    #[test]
    fn known_values() {
        let rounded = |value: f64| (value * 1e4).round() / 1e4;
        let Estimate { low, high, .. } = Estimate::of_share(81, 263, Confidence::USUAL);
        assert_eq!([low, high].map(rounded), [0.2553, 0.3662]);
        assert_eq!([1, 20, 100].map(|count| rounded(Confidence::among(count).0)), [1.96, 3.0233, 3.4808]);
    }

    #[test]
    fn a_contrast_of_single_values_is_no_surer_than_they_are_alike() {
        let mut dice = Generator::new(1, 0, "test");
        let mut one = || {
            let mut score = Moments::default();
            score.add(dice.index(1000) as i64);
            score
        };
        let mut is_clear = || contrast((0..50).map(|_| [one(), one()]), Confidence::USUAL).unwrap().is_clear();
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
                    (0..counts[side]).for_each(|_| wins.add((dice.index(100) < percent + 10 * side).into()));
                    wins
                })
            });
            contrast(strata, Confidence::USUAL).is_some_and(|effect| (effect.low..effect.high).contains(&0.1))
        };
        let held = (0..1000).filter(|_| holds()).count();
        assert!((940..990).contains(&held), "{held}");
    }
}
