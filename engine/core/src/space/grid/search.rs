//! Finding those who overlap a circle, which each body and each projectile does in every tick.
//!
//! Who is near is luck, and a branch on it would often be mispredicted. So a few lines of cells are
//! [sifted](super::spots) with no such branch, and only those who are left are looked at one by one.

use std::hint::select_unpredictable;
use std::ops::Range;

use prefetch_index::prefetch_index;

use super::spots::{LANES, Sieve};
use super::{Occupant, SpatialGrid, rank};
use crate::space::{Point, Terrain};

/// How many lines of cells are sifted at a time. A body of the usual size meets no more.
const LINES: usize = 3;

/// A circle in which to [search](SpatialGrid::search).
#[derive(Clone, Copy)]
pub struct Search {
    pub at: Point,
    pub radius: i32,
    /// The row of a body to pass over.
    pub seeker: Option<usize>,
    /// How many others to look at, whether they overlap or not.
    pub most: usize,
}

impl Search {
    pub fn of_all(at: Point, radius: i32) -> Self {
        Self { at, radius, seeker: None, most: usize::MAX / 2 }
    }
}

impl SpatialGrid {
    /// Goes through those of [`SpatialGrid::near`] who overlap the circle, in the same order, until `is_done` holds.
    #[inline(always)]
    pub fn search(&self, terrain: &Terrain, search: Search, mut is_done: impl FnMut(&Occupant) -> bool) {
        let Search { at, radius, seeker, mut most } = search;
        let (low, high, reach) = self.window(at, radius);
        let (sieve, own) = (Sieve::new(at, reach), seeker.and_then(|row| self.place(row)).unwrap_or(usize::MAX));
        // The next line of cells, and what is left of the last one, which can hold more than are sifted at a time.
        let (mut y, mut rest) = (low.y, 0..0);
        while most > 0 && (y <= high.y || !rest.is_empty()) {
            // For each line, the place of its first lane, and a bit for each lane that has passed.
            let (mut firsts, mut passed) = ([0; LINES], 0_u64);
            for (line, first) in firsts.iter_mut().enumerate() {
                if rest.is_empty() {
                    let end = select_unpredictable(y <= high.y, high.x + 1, low.x);
                    rest = self.places_in_line(terrain, y, low.x..end);
                    y += 1;
                }
                *first = rest.start;
                prefetch_index(&self.occupants, rest.start);
                prefetch_index(&self.occupants, rest.end);
                let (count, own_lane) = (rest.len().min(LANES), own.wrapping_sub(rest.start));
                let meets_seeker = own_lane < count.min(most);
                let seen = count.min(most + usize::from(meets_seeker));
                let lanes = ((1 << seen) - 1) & !(u32::from(meets_seeker) << (own_lane % LANES));
                passed |= u64::from(self.spots.within(rest.start, sieve) & lanes) << (line * LANES);
                most -= seen - usize::from(meets_seeker);
                rest.start += count;
            }
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize;
                passed &= passed - 1;
                let other = &self.occupants[firsts[lane / LANES] + lane % LANES];
                if other.overlaps(at, radius) && is_done(other) {
                    return;
                }
            }
        }
    }

    /// The places of those in some columns of one line of cells. Whatever is outside the room has no one in it.
    #[inline(always)]
    fn places_in_line(&self, terrain: &Terrain, y: i32, columns: Range<i32>) -> Range<usize> {
        let first = y.min(terrain.height).max(0) * terrain.width;
        let width = if (0..terrain.height).contains(&y) { terrain.width } else { 0 };
        let place = |x: i32| self.starts[rank(&self.blocks, (first + x.min(width).max(0)) as usize)] as usize;
        place(columns.start)..place(columns.end)
    }
}

#[cfg(test)]
mod tests {
    use rand_pcg::Pcg32;
    use rand_pcg::rand_core::Rng;

    use super::*;
    use crate::content::Passage;
    use crate::space::{Body, CELL};

    #[test]
    fn a_search_finds_the_same_as_looking_at_each_who_is_near() {
        let mut dice = Pcg32::new(1, 1);
        let mut below = |bound: i32| (dice.next_u32() % bound as u32) as i32;
        let mut found_in_all = 0;
        for _ in 0..200 {
            let (width, height, widest) = (1 + below(70), 1 + below(8), 1 + below(2 * CELL));
            let tiles = vec![0; (width * height) as usize];
            let terrain = Terrain::new(width as usize, vec![None], vec![Passage::Ground], tiles);
            // Some are outside the room.
            let body = |_| {
                let at = Point { x: below((width + 2) * CELL) - CELL, y: below((height + 2) * CELL) - CELL };
                Body { is_present: below(10) > 0, at, radius: 1 + below(widest), ..Body::default() }
            };
            let (bodies, mut grid): (Vec<_>, _) = ((0..300).map(body).collect(), SpatialGrid::default());
            grid.gather(&terrain, &bodies);
            for (row, &Body { at, radius, .. }) in bodies.iter().enumerate().take(60) {
                let seeker = (below(2) == 0).then_some(row);
                let most = [1, LANES, 1000][below(3) as usize];
                let others = grid.near(&terrain, at, radius).flatten().filter(|other| Some(other.row()) != seeker);
                let expected: Vec<_> =
                    others.take(most).filter(|it| it.overlaps(at, radius)).map(Occupant::row).collect();
                let mut found = Vec::new();
                grid.search(&terrain, Search { at, radius, seeker, most }, |other| {
                    found.push(other.row());
                    false
                });
                assert_eq!(found, expected);
                found_in_all += found.len();
                grid.follow(row, at + Point { x: below(CELL) - CELL / 2, y: below(CELL) - CELL / 2 });
            }
        }
        assert!(found_in_all > 10_000, "only {found_in_all} have been found");
    }
}
