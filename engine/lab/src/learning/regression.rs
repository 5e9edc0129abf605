//! Ridge regression on sparse rows, by conjugate gradients.

/// The cells of some rows, one row after the other.
#[derive(Clone, Debug, Default)]
pub struct Rows {
    cells: Vec<(u32, f32)>,
    /// Where each row ends in `cells`.
    ends: Vec<usize>,
}

impl Rows {
    /// Adds a row of the cells that `fill` gives. Those of the same column are added up.
    pub fn push(&mut self, fill: impl FnOnce(&mut dyn FnMut(usize, f64))) {
        let start = self.cells.len();
        fill(&mut |column, value| self.cells.push((column as u32, value as f32)));
        self.cells[start..].sort_by_key(|(column, _)| *column);
        let mut end = start;
        for place in start..self.cells.len() {
            let (column, value) = self.cells[place];
            if end > start && self.cells[end - 1].0 == column {
                self.cells[end - 1].1 += value;
            } else if value != 0.0 {
                self.cells[end] = (column, value);
                end += 1;
            }
        }
        self.cells.truncate(end);
        self.ends.push(end);
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[(u32, f32)]> {
        [0].iter().chain(&self.ends).zip(&self.ends).map(|(start, end)| &self.cells[*start..*end])
    }
}

pub fn times(row: &[(u32, f32)], vector: &[f64]) -> f64 {
    row.iter().map(|(column, value)| f64::from(*value) * vector[*column as usize]).sum()
}

/// Some rows in a run that have the same noise, and may share some of their luck.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    pub rows: usize,
    /// How far an outcome may well be from what its columns and its group explain.
    pub noise: f64,
    /// How far all of them together may well be off.
    pub shared_noise: f64,
}

impl Group {
    /// The share of the rows' mean error that is put down to their shared luck.
    pub fn shared_share(self) -> f64 {
        let shared = self.rows as f64 * self.shared_noise * self.shared_noise;
        shared / (shared + self.noise * self.noise)
    }
}

/// A regression whose outcomes may change from one solving to the next. It has only the columns that some row fills.
pub struct Regression {
    rows: Rows,
    groups: Vec<Group>,
    /// For each of its own columns, the caller's.
    columns: Vec<usize>,
    guesses: Vec<f64>,
    penalties: Vec<f64>,
    diagonal: Vec<f64>,
    weights: Vec<f64>,
}

impl Regression {
    /// `prior` gives a column's guess, how far that may well be off, and the weight to start from.
    pub fn new<'a>(groups: impl IntoIterator<Item = (&'a Rows, Group)>, prior: impl Fn(usize) -> [f64; 3]) -> Self {
        let mut this = Self {
            rows: Rows::default(),
            groups: Vec::new(),
            columns: Vec::new(),
            guesses: Vec::new(),
            penalties: Vec::new(),
            diagonal: Vec::new(),
            weights: Vec::new(),
        };
        let mut places = Vec::<Option<u32>>::new();
        for (rows, group) in groups {
            this.groups.push(group);
            for row in rows.iter() {
                for &(column, value) in row {
                    let column = column as usize;
                    places.resize(places.len().max(column + 1), None);
                    let place = *places[column].get_or_insert_with(|| {
                        let [guess, deviation, start] = prior(column);
                        this.columns.push(column);
                        this.guesses.push(guess);
                        this.penalties.push(1.0 / (deviation * deviation));
                        this.diagonal.push(1.0 / (deviation * deviation));
                        this.weights.push(start);
                        this.columns.len() as u32 - 1
                    });
                    this.diagonal[place as usize] += f64::from(value * value) / (group.noise * group.noise);
                    this.rows.cells.push((place, value));
                }
                this.rows.ends.push(this.rows.cells.len());
            }
        }
        this
    }

    /// What the present weights make of each row.
    pub fn predictions(&self) -> Vec<f64> {
        self.rows.iter().map(|row| times(row, &self.weights)).collect()
    }

    /// The transposed rows times one number for each row, weighed by the noise.
    fn gather(&self, per_row: impl Fn(usize, &[(u32, f32)]) -> f64) -> Vec<f64> {
        let mut sums = vec![0.0; self.columns.len()];
        let (mut rows, mut members) = (self.rows.iter().enumerate(), Vec::new());
        for group in &self.groups {
            members.clear();
            members.extend(rows.by_ref().take(group.rows).map(|(index, row)| (row, per_row(index, row))));
            let shared = group.shared_share() * members.iter().map(|(_, value)| value).sum::<f64>() / group.rows as f64;
            for (row, value) in &members {
                let share = (value - shared) / (group.noise * group.noise);
                row.iter().for_each(|(column, cell)| sums[*column as usize] += share * f64::from(*cell));
            }
        }
        sums
    }

    /// Moves the weights toward those that best explain the outcomes, of which each row has one.
    pub fn improve(&mut self, outcomes: &[f64], iterations: usize) {
        let dot = |one: &[f64], other: &[f64]| one.iter().zip(other).map(|(one, other)| one * other).sum::<f64>();
        let scaled = |vector: &[f64], by: &[f64]| vector.iter().zip(by).map(|(it, by)| it / by).collect::<Vec<_>>();
        let mut residual = self.gather(|index, row| outcomes[index] - times(row, &self.weights));
        for (column, part) in residual.iter_mut().enumerate() {
            *part += self.penalties[column] * (self.guesses[column] - self.weights[column]);
        }
        let mut direction = scaled(&residual, &self.diagonal);
        let mut error = dot(&residual, &direction);
        for _ in 0..iterations {
            let mut image = self.gather(|_, row| times(row, &direction));
            for (column, part) in image.iter_mut().enumerate() {
                *part += self.penalties[column] * direction[column];
            }
            let step = error / dot(&direction, &image);
            if !step.is_finite() || error < 1e-6 {
                return;
            }
            for column in 0..image.len() {
                self.weights[column] += step * direction[column];
                residual[column] -= step * image[column];
            }
            let next = scaled(&residual, &self.diagonal);
            let former = std::mem::replace(&mut error, dot(&residual, &next));
            for (part, next) in direction.iter_mut().zip(next) {
                *part = next + error / former * *part;
            }
        }
    }

    /// Each column that some row fills, with its weight.
    pub fn weights(&self) -> impl Iterator<Item = (usize, f64)> {
        self.columns.iter().copied().zip(self.weights.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_weights_whatever_each_group_adds_and_leaves_out_what_it_never_sees() {
        let (mut tables, mut outcomes) = (Vec::new(), Vec::new());
        for group in 1..30 {
            let mut rows = Rows::default();
            for place in 0..8 {
                let (first, second) = (f64::from(place % 3), f64::from((place * group) % 5) * 40.0);
                outcomes.push(2.0 * first - 0.5 * second + f64::from(group * 100));
                rows.push(|fill| {
                    [(3, second), (0, first - 1.0), (0, 1.0)].into_iter().for_each(|(at, it)| fill(at, it))
                });
            }
            tables.push(rows);
        }
        let group = Group { rows: 8, noise: 0.1, shared_noise: 1000.0 };
        let mut regression = Regression::new(tables.iter().map(|rows| (rows, group)), |_| [0.0, 1.0, 5.0]);
        regression.improve(&outcomes, 10);
        let mut found: Vec<_> = regression.weights().map(|(at, it)| (at, (it * 100.0).round() / 100.0)).collect();
        found.sort_by_key(|(column, _)| *column);
        assert_eq!(found, [(0, 2.0), (3, -0.5)]);
    }
}
