//! Space in a room: its terrain, the bodies on it, how they move, and what they see.
//!
//! Nothing here knows of time. A caller says who moves and how far, so the same [`Space`] serves a room in real time,
//! where each tick moves everyone a little, and could serve a game in which each turn moves one body by a cell. Nor
//! does it know of rules or of fighters: a body is known by its row, and the first rows are those of the heroes.
//!
//! All lengths are whole numbers, in [`CELL`]ths of a cell.

mod distances;
mod geometry;
mod grid;
mod motion;
mod regions;
mod sight;
mod steering;
mod terrain;

use std::sync::Arc;

use distances::DistanceFields;
pub use geometry::{CELL, Point, Square, radius, units};
use grid::SpatialGrid;
pub use motion::{Move, Surroundings};
pub use regions::{NO_REGION, Regions, neighbours};
pub use sight::Vision;
pub use terrain::Terrain;

use crate::content::{Compass, DoorState, Gait};
use crate::declare::fields::EntryId;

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
    pub fn overlapping(&self, centre: Point, radius: i32) -> impl Iterator<Item = usize> {
        let overlaps = move |row: &usize| (self.bodies[*row].at - centre).is_within(self.bodies[*row].radius + radius);
        self.grid.near(&self.terrain, centre, radius).filter(overlaps)
    }
}
