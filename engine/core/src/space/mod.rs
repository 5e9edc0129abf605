//! Space in a room: its terrain, the bodies on it, how they move, and what they see.
//!
//! Nothing here knows of time. A caller says who moves and how far, so the same [`Space`] serves a room in real time,
//! where each tick moves everyone a little, and could serve a game in which each turn moves one body by a cell. Nor
//! does it know of rules or of fighters: a body is known by its row, and the first rows are those of the heroes.
//!
//! All lengths are whole numbers, in [`CELL`]ths of a cell.

mod angle;
mod distances;
mod geometry;
mod grid;
mod motion;
mod regions;
mod sight;
mod steering;
mod terrain;
mod zone;

use std::sync::Arc;

pub use angle::Angle;
use distances::DistanceFields;
pub use geometry::{CELL, Point, Square, radius, units};
use grid::{Occupant, Search, SpatialGrid};
pub use motion::{Move, Surroundings};
use prefetch_index::prefetch_index;
pub use regions::{NO_REGION, Regions, neighbours};
pub use sight::Vision;
pub use terrain::Terrain;
pub use zone::{Zone, ZoneShape};

use crate::content::{Compass, DoorState, Gait};
use crate::declare::fields::EntryId;

/// How many bodies or projectiles ahead to prefetch for. Each of a crowd looks at another part of a large room, and would
/// wait for that to come from memory. A prefetch has it brought while earlier ones move, and changes no result.
pub const LOOKAHEAD: usize = 6;

/// Up to this distance, looking at everyone is quicker than looking ring by ring for the nearest.
const SHORT_REACH: i32 = 2 * CELL;

/// A room's terrain, and the bodies on it.
#[derive(Clone, Debug, Default)]
pub struct Space {
    pub terrain: Arc<Terrain>,
    pub bodies: Vec<Body>,
    /// Where the bodies were at the last call of [`Space::index_bodies`].
    grid: SpatialGrid,
    distances: DistanceFields,
}

/// Where someone stands, how they get about, and how much room they take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// The body is in the room. That is not so for the dead once they are cleared away, or for heroes who wait their
    /// turn.
    pub is_present: bool,
    /// Its centre.
    pub at: Point,
    /// The way that it faces, one cell long.
    pub facing: Point,
    /// Where the step or the shove that is under way ends.
    pub goal: Option<Point>,
    /// The body is sliding to its goal, whatever it wants.
    pub is_shoved: bool,
    /// How far a dash or a leap that is under way goes in each move. It is 0 for any other shove.
    pub dash_pace: i32,
    /// Until its shove ends, nothing hits or touches it.
    pub is_untouchable: bool,
    /// Its shove is a leap, which passes over everything.
    pub is_airborne: bool,
    /// Its last move changed its place.
    pub is_moving: bool,
    pub gait: Gait,
    /// How far it keeps away from whomever it chases.
    pub kept_distance: i32,
    /// This and the fields below come from its entry, and are not saved.
    pub radius: i32,
    /// The body crosses holes.
    pub flies: bool,
    /// The body bars the way to everyone, and nothing pushes it aside.
    pub is_solid: bool,
}

/// A door in one of a room's walls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Door {
    pub side: Compass,
    pub state: DoorState,
    pub key: Option<EntryId>,
}

impl Space {
    /// Notes where each body is. Call it before and after moving them, since neighbours are looked up by that.
    pub fn index_bodies(&mut self) {
        self.grid.gather(&self.terrain, &self.bodies);
    }

    /// Calls `visit` with the row of each body that overlaps a circle.
    pub fn each_overlapping(&self, centre: Point, radius: i32, mut visit: impl FnMut(usize)) {
        self.first_overlapping(centre, radius, |row| {
            visit(row);
            false
        });
    }

    /// The row of the first body that overlaps a circle and is wanted.
    #[inline]
    pub fn first_overlapping(
        &self,
        centre: Point,
        radius: i32,
        mut is_wanted: impl FnMut(usize) -> bool,
    ) -> Option<usize> {
        let mut found = None;
        self.grid.search(&self.terrain, Search::of_all(centre, radius), |other| {
            found = Some(other.row()).filter(|row| is_wanted(*row));
            found.is_some()
        });
        found
    }

    /// The rows of the bodies that touch a zone, in order.
    pub fn in_zone(&self, zone: &Zone) -> Vec<usize> {
        if !self.grid.covers(zone.reach()) {
            let touches = |(_, body): &(usize, &Body)| body.is_present && zone.touches(body.at, body.radius);
            return self.bodies.iter().enumerate().filter(touches).map(|(row, _)| row).collect();
        }
        let near = self.grid.near(&self.terrain, zone.at, zone.reach()).flatten();
        let mut rows: Vec<_> = near.filter(|other| zone.touches(other.at, other.radius())).map(Occupant::row).collect();
        rows.sort_unstable();
        rows
    }

    /// The row of the nearest body within `reach` that is wanted. Of two equally near, it is the first row.
    pub fn nearest(&self, to: Point, reach: i32, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let mut best: Option<(i64, usize)> = None;
        let mut consider = |other: &Occupant| {
            let found = (other.distance_squared(to), other.row());
            if best.is_none_or(|best| found < best) && is_wanted(other.row()) {
                best = Some(found);
            }
            best.map(|(distance, _)| distance)
        };
        if reach <= SHORT_REACH {
            self.grid.search(&self.terrain, Search::of_all(to, reach), |other| {
                consider(other);
                false
            });
        } else {
            self.search_rings(to, reach, consider);
        }
        best.filter(|(distance, _)| *distance <= i64::from(reach).pow(2)).map(|(_, row)| row)
    }

    /// Looks through ever wider rings of cells, until no one further out could be nearer than the squared distance
    /// that `consider` has returned last.
    fn search_rings(&self, to: Point, reach: i32, mut consider: impl FnMut(&Occupant) -> Option<i64>) {
        let (middle, mut nearest) = (to.square(), None);
        for ring in 0..=(reach / CELL + 1).min(self.terrain.width.max(self.terrain.height)) {
            if nearest.is_some_and(|distance| distance <= i64::from((ring - 1) * CELL).pow(2)) {
                break;
            }
            let mut search = |y: i32, from: i32, last: i32| {
                let first = Square { x: middle.x + from, y: middle.y + y };
                for other in self.grid.in_line(&self.terrain, first, middle.x + last) {
                    nearest = consider(other);
                }
            };
            for y in -ring..=ring {
                if y.abs() == ring {
                    search(y, -ring, ring);
                } else {
                    search(y, -ring, -ring);
                    search(y, ring, ring);
                }
            }
        }
    }

    /// [Prefetches](LOOKAHEAD) what moving the body of a row will read, if there is one.
    #[inline]
    pub fn prefetch_body(&self, row: usize) {
        prefetch_index(&self.bodies, row + 4 * LOOKAHEAD);
        if let Some(body) = self.bodies.get(row) {
            self.distances.prefetch(&self.terrain, body.at.square());
            self.prefetch_place(body.at);
        }
    }

    /// [Prefetches](LOOKAHEAD) the terrain around a place, and who is there.
    #[inline]
    pub fn prefetch_place(&self, at: Point) {
        let Some(cell) = self.terrain.index(at.square()) else { return };
        let width = self.terrain.width as usize;
        for cell in [cell.wrapping_sub(width), cell, cell + width] {
            self.terrain.prefetch(cell);
            self.grid.prefetch(cell);
        }
    }
}
