//! Joining a cave's stretches of floor by the shortest passages.

use std::collections::VecDeque;

use super::{Cave, FLOOR};
use crate::content::Passage;
use crate::space::{NO_REGION, Regions, Square, neighbours};

/// The region that stands for all that have been joined with this one.
fn leader(leaders: &mut [u32], mut region: u32) -> u32 {
    while leaders[region as usize] != region {
        leaders[region as usize] = leaders[leaders[region as usize] as usize];
        region = leaders[region as usize];
    }
    region
}

impl Cave<'_> {
    /// Makes floor of a disc around a cell, short of the border.
    pub(super) fn dig(&mut self, cell: usize, radius: i32) {
        let middle = self.square(cell);
        for (x, y) in (-radius..=radius)
            .flat_map(|y| (-radius..=radius).map(move |x| (x, y)))
            .filter(|(x, y)| x * x + y * y <= radius * radius)
        {
            if let Some(cell) = self
                .inner_cell(Square { x: middle.x + x, y: middle.y + y })
                .filter(|cell| !self.is(*cell, Passage::Ground))
            {
                self.tiles[cell] = FLOOR;
            }
        }
    }

    /// Every region grows through the rock at once. Where two meet is a possible passage, and the shortest that join
    /// something new are dug.
    pub(super) fn join(&mut self, radius: i32) {
        self.wall_in();
        let Regions { mut labels, sizes } = self.regions(Passage::Ground);
        let cells = self.tiles.len();
        // For each cell of rock, how deep it is and the cell that it was reached from.
        let (mut trails, mut meetings) = (vec![(0_u32, 0); cells], Vec::new());
        let mut open: VecDeque<_> = (0..cells).filter(|cell| labels[*cell] != NO_REGION && sizes.len() > 1).collect();
        while let Some(cell) = open.pop_front() {
            for next in neighbours(cell, self.width, cells) {
                if labels[next] == NO_REGION && self.inner_cell(self.square(next)).is_some() {
                    labels[next] = labels[cell];
                    trails[next] = (trails[cell].0 + 1, cell);
                    open.push_back(next);
                } else if labels[next] != NO_REGION && labels[next] != labels[cell] {
                    meetings.push((trails[cell].0 + trails[next].0, cell, next));
                }
            }
        }
        meetings.sort_unstable();
        let mut leaders: Vec<_> = (0..sizes.len() as u32).collect();
        for (_, one, other) in meetings {
            let [first, second] = [one, other].map(|end| leader(&mut leaders, labels[end]));
            if first != second {
                leaders[first as usize] = second;
                for end in [one, other] {
                    for cell in std::iter::successors(Some(end), |cell| (trails[*cell].0 > 0).then(|| trails[*cell].1))
                    {
                        self.dig(cell, radius);
                    }
                }
            }
        }
    }
}
