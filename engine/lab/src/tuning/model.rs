//! A guess at each figure for any values of the numbers that are being tuned, and the values that it holds to be best.
//!
//! Each number has been tried at both ends of its range with the others as they are. That gives a curve for each figure
//! and number, and their effects are taken to add up. What later tries differ from that by corrects the guess near them.
//! A number's place in its range is from 0 to 1. Shares are modelled as log-odds.

use crate::ratings::outlook::chance_of;

/// A share is taken to be at least this far from 0 and 100 percent.
const LEAST_SHARE: f64 = 0.5;
/// A figure is aimed this share of its margin inside its range, so that chance does not take it out again.
const CLEARANCE: f64 = 0.7;
/// What moving a number across its whole range weighs, against a figure that is off by its margin.
const INERTIA: f64 = 0.5;
const NEGLIGIBLE: f64 = 0.03;
const GRID: u32 = 200;
const SWEEPS: usize = 30;

/// One figure that is to be brought into a range.
#[derive(Clone, Copy, Debug)]
pub struct Aim {
    pub range: [f64; 2],
    /// How far one reading of it may be off by chance.
    pub margin: f64,
    pub is_share: bool,
}

impl Aim {
    /// How far a value is from where it should be, in margins.
    pub fn miss(self, value: f64) -> f64 {
        let [least, most] = self.range;
        let clearance = (CLEARANCE * self.margin).min((most - least) / 2.0);
        (least + clearance - value).max(value - (most - clearance)).max(0.0) / self.margin
    }

    fn level(self, value: f64) -> f64 {
        let share = value.clamp(LEAST_SHARE, 100.0 - LEAST_SHARE);
        if self.is_share { libm::log(share / (100.0 - share)) } else { value }
    }

    fn value(self, level: f64) -> f64 {
        if self.is_share { 100.0 * chance_of(level) } else { level }
    }
}

/// The places of all numbers, and the figures that they gave.
#[derive(Clone, Debug)]
pub struct Sample {
    pub places: Vec<f64>,
    pub figures: Vec<f64>,
}

pub struct Model {
    pub aims: Vec<Aim>,
    start: Sample,
    /// For each number, the figures at the two ends of its range.
    ends: Vec<[Vec<f64>; 2]>,
    later: Vec<Sample>,
    /// What is added to each level, for how fresh runs have differed from the guess.
    shifts: Vec<f64>,
    fresh_samples: f64,
}

impl Model {
    pub fn new(aims: Vec<Aim>, start: Sample, ends: Vec<[Vec<f64>; 2]>) -> Self {
        Self { shifts: vec![0.0; aims.len()], aims, start, ends, later: Vec::new(), fresh_samples: 0.0 }
    }

    pub fn add(&mut self, sample: Sample) {
        self.later.push(sample);
    }

    /// Takes note of figures from other seeds and ratings, which may all be higher or lower.
    pub fn add_fresh(&mut self, sample: &Sample) {
        self.fresh_samples += 1.0;
        for (index, aim) in self.aims.iter().enumerate() {
            let error = aim.level(sample.figures[index]) - self.level(index, &sample.places);
            self.shifts[index] += error / self.fresh_samples;
        }
    }

    fn added_up(&self, index: usize, places: &[f64]) -> f64 {
        let aim = self.aims[index];
        let base = aim.level(self.start.figures[index]);
        let effect = |((place, start), ends): ((&f64, &f64), &[Vec<f64>; 2])| {
            let end = usize::from(place > start);
            let along = (place - start) / (end as f64 - start);
            if place == start { 0.0 } else { along * (aim.level(ends[end][index]) - base) }
        };
        base + places.iter().zip(&self.start.places).zip(&self.ends).map(effect).sum::<f64>()
    }

    fn level(&self, index: usize, places: &[f64]) -> f64 {
        let (mut errors, mut weights) = (0.0, 0.0);
        for sample in self.later.iter().chain([&self.start]) {
            let distance: f64 = sample.places.iter().zip(places).map(|(one, other)| (one - other).powi(2)).sum();
            let weight = 1.0 / (distance + 1e-4);
            errors += weight * (self.aims[index].level(sample.figures[index]) - self.added_up(index, &sample.places));
            weights += weight;
        }
        self.added_up(index, places) + errors / weights + self.shifts[index]
    }

    /// How bad some figures are, with a little for how far the numbers have moved.
    pub fn loss(&self, places: &[f64], figure: impl Fn(usize) -> f64) -> f64 {
        let moves = places.iter().zip(&self.start.places).map(|(place, start)| INERTIA * (place - start).powi(2));
        self.aims.iter().enumerate().map(|(index, aim)| aim.miss(figure(index)).powi(2)).chain(moves).sum()
    }

    /// The places with the least loss, by coordinate descent. `snap` moves a number's place to one that it can have.
    pub fn best(&self, mut places: Vec<f64>, snap: impl Fn(usize, f64) -> f64) -> Vec<f64> {
        let loss = |places: &[f64]| self.loss(places, |index| self.aims[index].value(self.level(index, places)));
        let mut least = loss(&places);
        for _ in 0..SWEEPS {
            let before = least;
            for number in 0..places.len() {
                let mut choices: Vec<_> =
                    (0..=GRID).map(|step| snap(number, f64::from(step) / f64::from(GRID))).collect();
                choices.dedup();
                for choice in choices {
                    let kept = std::mem::replace(&mut places[number], choice);
                    match loss(&places) {
                        lower if lower < least => least = lower,
                        _ => places[number] = kept,
                    }
                }
            }
            if before - least < 1e-4 {
                break;
            }
        }
        // A number that does next to nothing is left as it was.
        for (number, start) in self.start.places.iter().enumerate() {
            let moved = std::mem::replace(&mut places[number], *start);
            if loss(&places) > least + NEGLIGIBLE {
                places[number] = moved;
            }
        }
        places
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_two_numbers_that_both_move_two_figures_and_leaves_an_idle_one_alone() {
        let truth = |at: &[f64]| {
            vec![100.0 * chance_of(3.0 - 5.0 * at[0] - 2.0 * at[1] * at[1]), 40.0 * at[1] + 20.0 * at[0] * at[1]]
        };
        let sample = |places: Vec<f64>| Sample { figures: truth(&places), places };
        let aims = vec![
            Aim { range: [40.0; 2], margin: 3.0, is_share: true },
            Aim { range: [30.0, 36.0], margin: 2.0, is_share: false },
        ];
        let end = |number: usize, place: f64| {
            truth(&(0..3).map(|it| if it == number { place } else { 0.3 }).collect::<Vec<_>>())
        };
        let mut model = Model::new(aims, sample(vec![0.3; 3]), (0..3).map(|it| [end(it, 0.0), end(it, 1.0)]).collect());
        let mut places = vec![0.3; 3];
        for _ in 0..4 {
            places = model.best(places, |_, place| place);
            model.add(sample(places.clone()));
        }
        let figures = truth(&places);
        assert!((figures[0] - 40.0).abs() < 1.0 && (30.0..36.0).contains(&figures[1]), "{figures:?}");
        assert_eq!(places[2], 0.3);
    }
}
