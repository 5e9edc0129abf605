//! Who stands in which cell, so that finding someone's neighbours does not mean asking everyone.

use super::{Body, CELL, Point, Square, Terrain};

/// Ends a list of rows.
const NONE: u32 = u32::MAX;
/// A search looks no farther than this, which bounds the cells that it visits.
const LONGEST_REACH: i32 = 6 * CELL;

/// A list of rows for each cell, linked through `next`. It is rebuilt in the time that the bodies take, whatever the
/// room's size.
#[derive(Debug, Default)]
pub struct SpatialGrid {
    first: Vec<u32>,
    next: Vec<u32>,
    used: Vec<usize>,
    /// The radius of the largest body.
    widest: i32,
}

/// The grid is rebuilt before each use, so a copy needs nothing of it.
impl Clone for SpatialGrid {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl SpatialGrid {
    pub fn gather(&mut self, terrain: &Terrain, bodies: &[Body]) {
        self.first.resize(terrain.tiles.len(), NONE);
        for cell in self.used.drain(..) {
            self.first[cell] = NONE;
        }
        self.next.resize(bodies.len(), NONE);
        self.widest = 0;
        for (row, body) in bodies.iter().enumerate().rev().filter(|(_, body)| body.is_present) {
            let Some(cell) = terrain.index(body.at.square()) else { continue };
            self.next[row] = std::mem::replace(&mut self.first[cell], row as u32);
            self.used.push(cell);
            self.widest = self.widest.max(body.radius);
        }
    }

    pub fn in_square(&self, terrain: &Terrain, at: Square) -> impl Iterator<Item = usize> + use<'_> {
        let first = terrain.index(at).and_then(|cell| self.first.get(cell).copied());
        std::iter::successors(first, |row| self.next.get(*row as usize).copied())
            .take_while(|row| *row != NONE)
            .map(|row| row as usize)
    }

    /// Whether [`SpatialGrid::near`] finds all who overlap so large a circle.
    pub fn covers(&self, radius: i32) -> bool {
        radius + self.widest <= LONGEST_REACH
    }

    /// The rows of all who may overlap a circle, and of some who do not.
    pub fn near<'a>(&'a self, terrain: &'a Terrain, at: Point, radius: i32) -> impl Iterator<Item = usize> + 'a {
        let reach = (radius + self.widest).min(LONGEST_REACH);
        let [low, high] = [-reach, reach].map(|reach| (at + Point { x: reach, y: reach }).square());
        let (low, high) = (
            Square { x: low.x.max(0), y: low.y.max(0) },
            Square { x: high.x.min(terrain.width - 1), y: high.y.min(terrain.height - 1) },
        );
        // Two nested `flat_map`s would do the same, at several times the cost.
        let (mut at, mut row) = (low, NONE);
        std::iter::from_fn(move || {
            while row == NONE {
                if at.y > high.y || low.x > high.x {
                    return None;
                }
                row = *self.first.get((at.y * terrain.width + at.x) as usize)?;
                at = if at.x < high.x { Square { x: at.x + 1, ..at } } else { Square { x: low.x, y: at.y + 1 } };
            }
            let found = row as usize;
            row = self.next[found];
            Some(found)
        })
    }
}
