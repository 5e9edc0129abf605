//! Who stands in which cell, so that finding someone's neighbours does not mean asking everyone.
//!
//! The bodies are listed in the order of their cells, so those in a run of cells lie side by side. A bit for each cell
//! says whether anyone is in it, and counting the bits before a cell leads to its place in the list. All of that is
//! small, so a search seldom waits for memory, even in a large room.

mod search;
mod spots;

use prefetch_index::prefetch_index;
pub use search::Search;
use spots::Spots;

use super::{Body, CELL, LOOKAHEAD, Point, Square, Terrain};

/// A search looks no farther than this, which bounds the cells that it visits.
const LONGEST_REACH: i32 = 6 * CELL;
const NOWHERE: u32 = u32::MAX;
const BLOCK_CELLS: usize = u64::BITS as usize;

/// What a search needs to know of a body.
#[derive(Clone, Copy, Debug, Default)]
pub struct Occupant {
    row: u32,
    pub at: Point,
    radius: i16,
    pub is_solid: bool,
}

/// A stretch of the room's cells, which are counted row by row.
#[derive(Clone, Copy, Debug, Default)]
struct Block {
    /// A bit for each cell that has someone in it.
    occupied: u64,
    /// How many cells of earlier blocks have.
    before: u32,
}

#[derive(Debug, Default)]
pub struct SpatialGrid {
    blocks: Vec<Block>,
    /// For each occupied cell, where its occupants start. One more says where the last ones end.
    starts: Vec<u32>,
    /// By cell, and then by row.
    occupants: Vec<Occupant>,
    /// Roughly where each of the occupants is.
    spots: Spots,
    /// For each body, its place among the occupants.
    places: Vec<u32>,
    /// The radius of the largest body.
    widest: i32,
}

/// The grid is rebuilt before each use, so a copy needs nothing of it.
impl Clone for SpatialGrid {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Occupant {
    pub fn row(&self) -> usize {
        self.row as usize
    }

    pub fn radius(&self) -> i32 {
        self.radius.into()
    }

    /// The square of its distance from a point. A search finds only those who are near, so nothing can overflow.
    #[inline(always)]
    pub fn distance_squared(&self, to: Point) -> i64 {
        (i64::from(self.at.x) - i64::from(to.x)).pow(2) + (i64::from(self.at.y) - i64::from(to.y)).pow(2)
    }

    #[inline(always)]
    pub fn overlaps(&self, centre: Point, radius: i32) -> bool {
        self.distance_squared(centre) <= i64::from(self.radius() + radius).pow(2)
    }
}

/// How many occupied cells come before this one.
#[inline]
fn rank(blocks: &[Block], cell: usize) -> usize {
    let Block { occupied, before } = blocks[cell / BLOCK_CELLS];
    (before + (occupied & !(u64::MAX << (cell % BLOCK_CELLS))).count_ones()) as usize
}

impl SpatialGrid {
    /// A counting sort of the bodies by their cells. On the way, `places` holds each one's cell and then its rank.
    pub fn gather(&mut self, terrain: &Terrain, bodies: &[Body]) {
        let Self { blocks, starts, occupants, spots, places, widest } = self;
        let cell_of = |body: &Body| terrain.index(body.at.square()).filter(|_| body.is_present);
        places.clear();
        places.extend(bodies.iter().map(|body| cell_of(body).map_or(NOWHERE, |cell| cell as u32)));
        blocks.clear();
        blocks.resize(terrain.tiles.len() / BLOCK_CELLS + 1, Block::default());
        for cell in places.iter().filter(|cell| **cell != NOWHERE).map(|cell| *cell as usize) {
            blocks[cell / BLOCK_CELLS].occupied |= 1 << (cell % BLOCK_CELLS);
        }
        let mut occupied_cells = 0;
        for block in blocks.iter_mut() {
            block.before = occupied_cells;
            occupied_cells += block.occupied.count_ones();
        }

        starts.clear();
        starts.resize(occupied_cells as usize + 1, 0);
        for place in places.iter_mut().filter(|cell| **cell != NOWHERE) {
            *place = rank(blocks, *place as usize) as u32;
            starts[*place as usize] += 1;
        }
        // Each cell is filled from its end, which leaves its start behind.
        let mut count = 0;
        for end in starts.iter_mut() {
            count += *end;
            *end = count;
        }
        occupants.resize(count as usize, Occupant::default());
        spots.resize(count as usize);
        *widest = 0;
        for (row, (place, body)) in places.iter_mut().zip(bodies).enumerate().rev() {
            prefetch_index(bodies, row.wrapping_sub(8 * LOOKAHEAD));
            let Some(start) = starts.get_mut(*place as usize) else { continue };
            *start -= 1;
            *place = *start;
            let radius = i16::try_from(body.radius).unwrap_or(i16::MAX);
            occupants[*place as usize] = Occupant { row: row as u32, at: body.at, radius, is_solid: body.is_solid };
            spots.set(*place as usize, body.at);
            *widest = body.radius.max(*widest);
        }
    }

    /// Notes that a body has moved. It is still found in the cell where it was gathered.
    pub fn follow(&mut self, row: usize, to: Point) {
        if let Some(place) = self.place(row) {
            self.occupants[place].at = to;
            self.spots.set(place, to);
        }
    }

    #[inline]
    fn place(&self, row: usize) -> Option<usize> {
        self.places.get(row).filter(|place| **place != NOWHERE).map(|place| *place as usize)
    }

    /// Those in the cells from `first` eastward up to the column `last_x`.
    #[inline(always)]
    pub fn in_line(&self, terrain: &Terrain, first: Square, last_x: i32) -> &[Occupant] {
        let (from, to) = (first.x.max(0), last_x.saturating_add(1).min(terrain.width));
        if from >= to || !(0..terrain.height).contains(&first.y) {
            return &[];
        }
        let (cell, count) = ((first.y * terrain.width + from) as usize, (to - from) as usize);
        let Some(block) = self.blocks.get(cell / BLOCK_CELLS) else { return &[] };
        // Most lines are empty, which their block shows at a glance.
        let vacant = (block.occupied >> (cell % BLOCK_CELLS)).trailing_zeros() as usize;
        if vacant >= count && cell % BLOCK_CELLS + count <= BLOCK_CELLS {
            return &[];
        }
        let place = |cell| self.starts[rank(&self.blocks, cell)] as usize;
        &self.occupants[place(cell)..place(cell + count)]
    }

    #[inline]
    pub fn prefetch(&self, cell: usize) {
        prefetch_index(&self.blocks, cell / BLOCK_CELLS);
    }

    /// Whether [`SpatialGrid::near`] finds all who overlap so large a circle.
    pub fn covers(&self, radius: i32) -> bool {
        radius + self.widest <= LONGEST_REACH
    }

    /// The first and the last of the cells that hold all who may overlap a circle, and how far from it they can be.
    #[inline(always)]
    fn window(&self, at: Point, radius: i32) -> (Square, Square, i32) {
        let reach = (radius + self.widest).min(LONGEST_REACH);
        let [low, high] = [-reach, reach].map(|reach| (at + Point { x: reach, y: reach }).square());
        (low, high, reach)
    }

    /// All who may overlap a circle, and some who do not, for one line of cells after another.
    #[inline]
    pub fn near<'a>(&'a self, terrain: &'a Terrain, at: Point, radius: i32) -> impl Iterator<Item = &'a [Occupant]> {
        let (low, high, _) = self.window(at, radius);
        (low.y..high.y + 1).map(move |y| self.in_line(terrain, Square { y, ..low }, high.x))
    }
}
