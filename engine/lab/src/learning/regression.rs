//! Ridge regression on sparse rows, which are compared only with the others of their group.

use std::collections::BTreeMap;

const ITERATIONS: usize = 40;

/// What was seen, and the columns that may explain it.
#[derive(Clone, Debug)]
pub struct Observation {
    pub outcome: f64,
    pub cells: Vec<(usize, f64)>,
}

impl Observation {
    /// Cells of the same column are added up.
    pub fn new(outcome: f64, mut cells: Vec<(usize, f64)>) -> Self {
        cells.sort_by_key(|(column, _)| *column);
        cells.dedup_by(|later, earlier| {
            let is_same = later.0 == earlier.0;
            earlier.1 += if is_same { later.1 } else { 0.0 };
            is_same
        });
        Self { outcome, cells }
    }

    fn times(&self, vector: &[f64]) -> f64 {
        self.cells.iter().map(|(column, value)| value * vector[*column]).sum()
    }
}

#[derive(Clone, Debug)]
pub struct Group {
    pub rows: Vec<Observation>,
    /// How far an outcome may well be from what its columns explain.
    pub noise: f64,
}

/// Moves `weights` from a guess to what the rows show. `prior_deviation` says how far a column's guess may well be off.
pub fn fit(weights: &mut [f64], groups: &[Group], prior_deviation: impl Fn(usize) -> f64) {
    let size = weights.len();
    let penalties: Vec<_> = (0..size).map(|column| 1.0 / (prior_deviation(column) * prior_deviation(column))).collect();
    // The transposed rows times one number for each row, once each group's mean is taken from those.
    let gather = |per_row: &dyn Fn(&Observation) -> f64| {
        let (mut sums, mut values) = (vec![0.0; size], Vec::new());
        for Group { rows, noise } in groups {
            values.clear();
            values.extend(rows.iter().map(per_row));
            let mean = values.iter().sum::<f64>() / rows.len() as f64;
            for (row, value) in rows.iter().zip(&values) {
                let share = (value - mean) / (noise * noise);
                for (column, cell) in &row.cells {
                    sums[*column] += share * cell;
                }
            }
        }
        sums
    };
    let mut diagonal = penalties.clone();
    for Group { rows, noise } in groups {
        let mut moments = BTreeMap::<_, (f64, f64)>::new();
        for (column, cell) in rows.iter().flat_map(|row| &row.cells) {
            let (sum, squares) = moments.entry(*column).or_default();
            *sum += cell;
            *squares += cell * cell;
        }
        for (column, (sum, squares)) in moments {
            diagonal[column] += (squares - sum * sum / rows.len() as f64).max(0.0) / (noise * noise);
        }
    }

    // Conjugate gradients, scaled by the diagonal.
    let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
    let scaled = |vector: &[f64]| vector.iter().zip(&diagonal).map(|(value, by)| value / by).collect::<Vec<_>>();
    let mut residual = gather(&|row| row.outcome - row.times(weights));
    let mut direction = scaled(&residual);
    let mut error = dot(&residual, &direction);
    for _ in 0..ITERATIONS {
        let mut image = gather(&|row| row.times(&direction));
        for column in 0..size {
            image[column] += penalties[column] * direction[column];
        }
        let step = error / dot(&direction, &image);
        if !step.is_finite() || error < 1e-9 {
            return;
        }
        for column in 0..size {
            weights[column] += step * direction[column];
            residual[column] -= step * image[column];
        }
        let next = scaled(&residual);
        let former = std::mem::replace(&mut error, dot(&residual, &next));
        for (part, next) in direction.iter_mut().zip(next) {
            *part = next + error / former * *part;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_weights_whatever_each_group_adds_and_keeps_the_guess_at_what_it_never_sees() {
        let row = |group: i32, place: i32| {
            let (first, second) = (f64::from(place % 3), f64::from((place * group) % 5) * 40.0);
            Observation::new(
                2.0 * first - 0.5 * second + f64::from(group * 100),
                vec![(1, second), (0, first - 1.0), (0, 1.0)],
            )
        };
        let groups: Vec<_> =
            (1..30).map(|group| Group { rows: (0..8).map(|place| row(group, place)).collect(), noise: 0.1 }).collect();
        let mut weights = [0.0, 0.0, 7.0];
        fit(&mut weights, &groups, |_| 1.0);
        assert_eq!(weights.map(|weight| (weight * 100.0).round() / 100.0), [2.0, -0.5, 7.0]);
    }
}
