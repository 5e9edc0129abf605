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
use grid::{Occupant, SpatialGrid};
pub use motion::{Move, Surroundings};
pub use regions::{NO_REGION, Regions, neighbours};
pub use sight::Vision;
pub use terrain::Terrain;
pub use zone::{Zone, ZoneShape};

use crate::content::{Compass, DoorState, Gait};
use crate::declare::fields::EntryId;

/// How many bodies or places to [preload](Space::preload_bodies) at a time.
pub const PRELOADED: usize = 64;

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

    /// The rows of the bodies that overlap a circle.
    #[inline]
    pub fn overlapping(&self, centre: Point, radius: i32) -> impl Iterator<Item = usize> {
        let overlaps = move |other: &&Occupant| other.overlaps(centre, radius);
        self.grid.near(&self.terrain, centre, radius).flatten().filter(overlaps).map(Occupant::row)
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

    /// The row of the nearest body within `reach` that is wanted. It looks through ever wider rings of cells.
    pub fn nearest(&self, to: Point, reach: i32, is_wanted: impl Fn(usize) -> bool) -> Option<usize> {
        let middle = to.square();
        let mut best: Option<(i64, usize)> = None;
        for ring in 0..=(reach / CELL + 1).min(self.terrain.width.max(self.terrain.height)) {
            if best.is_some_and(|(distance, _)| distance <= i64::from((ring - 1) * CELL).pow(2)) {
                break;
            }
            let mut search = |y: i32, from: i32, last: i32| {
                let first = Square { x: middle.x + from, y: middle.y + y };
                for other in self.grid.in_line(&self.terrain, first, middle.x + last) {
                    let found = (other.distance_squared(to), other.row());
                    if best.is_none_or(|best| found < best) && is_wanted(other.row()) {
                        best = Some(found);
                    }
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
        best.filter(|(distance, _)| *distance <= i64::from(reach).pow(2)).map(|(_, row)| row)
    }

    /// Reads what moving the next [`PRELOADED`] bodies will ask for, so that it is in the processor's cache by then. In
    /// a large room each such read has to wait for memory, and here they all wait at the same time.
    pub fn preload_bodies(&self, first: usize) {
        let mut sum = 0;
        for (row, body) in self.bodies.iter().enumerate().skip(first).take(PRELOADED) {
            let at = body.at.square();
            sum ^= self.grid.peek(row) ^ self.terrain.peek(at) ^ self.distances.peek(&self.terrain, at);
        }
        std::hint::black_box(sum);
    }

    /// Like [`Space::preload_bodies`], for the terrain at some places.
    #[inline]
    pub fn preload_places(&self, places: impl Iterator<Item = Point>) {
        std::hint::black_box(places.fold(0, |sum, at| sum ^ self.terrain.passage(at.square()) as u32));
    }
}

/// Any number from a cell of a table whose rows are so long, and from the cells above and below it.
#[inline(always)]
fn peek_around<T: Copy>(table: &[T], cell: usize, width: usize, number: impl Fn(T) -> u32) -> u32 {
    let read = |cell: usize| table.get(cell).map_or(0, |it| number(*it));
    read(cell.wrapping_sub(width)) ^ read(cell) ^ read(cell + width)
}
