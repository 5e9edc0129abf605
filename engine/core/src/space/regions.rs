//! Finding the stretches of a grid whose cells are joined in four directions.

pub const NO_REGION: u32 = u32::MAX;

pub struct Regions {
    /// For each cell, row by row, its region or [`NO_REGION`].
    pub labels: Vec<u32>,
    /// For each region, how many cells it has.
    pub sizes: Vec<u32>,
}

/// The cells beside a cell, in a grid of so many that is so wide.
#[inline]
pub fn neighbours(cell: usize, width: usize, cells: usize) -> impl Iterator<Item = usize> {
    let column = cell % width;
    [
        cell.checked_sub(width),
        (column > 0).then(|| cell - 1),
        (column + 1 < width).then_some(cell + 1),
        Some(cell + width).filter(|below| *below < cells),
    ]
    .into_iter()
    .flatten()
}

impl Regions {
    pub fn of(width: usize, cells: usize, is_in: impl Fn(usize) -> bool) -> Self {
        let (mut labels, mut sizes, mut open) = (vec![NO_REGION; cells], Vec::new(), Vec::new());
        for first in 0..cells {
            if labels[first] != NO_REGION || !is_in(first) {
                continue;
            }
            let label = sizes.len() as u32;
            let mut size = 0;
            labels[first] = label;
            open.push(first);
            while let Some(cell) = open.pop() {
                size += 1;
                for next in neighbours(cell, width, cells) {
                    if labels[next] == NO_REGION && is_in(next) {
                        labels[next] = label;
                        open.push(next);
                    }
                }
            }
            sizes.push(size);
        }
        Self { labels, sizes }
    }

    pub fn largest(&self) -> Option<u32> {
        (0..).zip(&self.sizes).max_by_key(|(_, size)| **size).map(|(label, _)| label)
    }
}
