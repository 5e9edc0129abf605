//! The tiles of a room, and what can cross them.

use std::sync::Arc;

use prefetch_index::prefetch_index;

use super::{CELL, Point, Regions, Square};
use crate::content::{Compass, GRID_LETTERS, PLAIN_ROOM, Passage, RoomEntry};
use crate::declare::fields::{EntryId, ids};

/// A straight line is tested at points about this far apart.
const LINE_PROBE: i32 = CELL / 3;

/// The grid of a room. Its width and height are in cells.
#[derive(Debug)]
pub struct Terrain {
    pub width: i32,
    pub height: i32,
    /// The tiles that the room uses, with `None` for plain ground or wall.
    pub legend: Vec<Option<EntryId>>,
    /// What can cross each tile of the legend.
    pub kinds: Vec<Passage>,
    /// For each cell, row by row, its tile's place in the legend.
    pub tiles: Arc<[u8]>,
    passages: Passages,
    /// For each cell, whether it is in the largest stretch of ground.
    mainland: Vec<bool>,
    /// The cell of each wall's door, indexed by [`Compass`].
    doorways: [Square; 4],
    /// Where the hero starts.
    pub start: Square,
    /// The items and enemies that a cave's steps have scattered.
    pub things: Vec<(EntryId, Square)>,
}

/// For each cell, what can cross it. Everything that moves asks all the time, so a cell takes only two bits.
#[derive(Debug)]
struct Passages(Vec<u8>);

impl Passages {
    const KINDS: [Passage; 4] = [Passage::Ground, Passage::Wall, Passage::Hole, Passage::Wall];

    fn of(tiles: &[u8], passage: impl Fn(u8) -> Passage) -> Self {
        let packed = |four: &[u8]| four.iter().rfold(0, |later, tile| later << 2 | passage(*tile) as u8);
        Self(tiles.chunks(4).map(packed).collect())
    }

    #[inline]
    fn at(&self, cell: usize) -> Passage {
        Self::KINDS[usize::from(self.0[cell / 4] >> (cell % 4 * 2)) % 4]
    }
}

/// A room that has not been painted, or that an edit has taken away: ground with a wall around it.
impl Default for Terrain {
    fn default() -> Self {
        let [width, height] = PLAIN_ROOM;
        let tiles =
            (0..height).flat_map(|y| (0..width).map(move |x| u8::from(x % (width - 1) == 0 || y % (height - 1) == 0)));
        Self::new(width, vec![None; 2], vec![Passage::Ground, Passage::Wall], tiles.collect())
    }
}

impl Terrain {
    /// The checker has seen that the grid is a rectangle of known letters.
    pub fn of(room: &RoomEntry, passage: impl Fn(EntryId) -> Passage) -> Self {
        let (legend, kinds) = ids(&room.legend).map(|tile| (Some(tile), passage(tile))).unzip();
        let tiles = room
            .grid
            .iter()
            .flat_map(|row| row.chars())
            .map(|letter| GRID_LETTERS.find(letter).unwrap_or_default() as u8);
        let width = room.grid.first().map_or(1, String::len);
        let terrain = if !room.cave.is_empty() {
            let ground = vec![0; (room.cave_width * room.cave_height) as usize];
            Self::new(room.cave_width as usize, vec![None], vec![Passage::Ground], ground)
        } else if room.grid.is_empty() {
            Self::default()
        } else {
            Self::new(width, legend, kinds, tiles.collect())
        };
        terrain.furnished(room)
    }

    /// With the doorways and the start that a room asks for.
    pub fn furnished(self, room: &RoomEntry) -> Self {
        let mut terrain = self;
        for (side, at) in room.doors.iter().filter_map(|door| Some((door.side, door.at? as i32))) {
            let doorway = &mut terrain.doorways[side as usize];
            match side {
                Compass::North | Compass::South => doorway.x = at.min(terrain.width - 2).max(1),
                Compass::East | Compass::West => doorway.y = at.min(terrain.height - 2).max(1),
            }
        }
        let start = Square {
            x: room.start_x.map_or(terrain.start.x, |x| x as i32),
            y: room.start_y.map_or(terrain.start.y, |y| y as i32),
        };
        Self { start: terrain.nearest(start, |at| terrain.is_mainland(at)).unwrap_or(start), ..terrain }
    }

    pub fn new(width: usize, legend: Vec<Option<EntryId>>, kinds: Vec<Passage>, tiles: Vec<u8>) -> Self {
        let passage = |tile| kinds.get(usize::from(tile)).copied().unwrap_or(Passage::Wall);
        let height = (tiles.len() / width.max(1)) as i32;
        let width = width as i32;
        let start = Square { x: width / 2, y: height / 2 };
        let passages = Passages::of(&tiles, passage);
        let doorways = [
            Square { y: 0, ..start },
            Square { x: width - 1, ..start },
            Square { y: height - 1, ..start },
            Square { x: 0, ..start },
        ];
        let terrain = Self {
            width,
            height,
            legend,
            kinds,
            tiles: tiles.into(),
            passages,
            mainland: Vec::new(),
            doorways,
            start,
            things: Vec::new(),
        };
        Self { mainland: terrain.largest_stretch(), ..terrain }
    }

    fn largest_stretch(&self) -> Vec<bool> {
        let regions =
            Regions::of(self.width as usize, self.tiles.len(), |cell| self.passages.at(cell) == Passage::Ground);
        let largest = regions.largest();
        regions.labels.into_iter().map(|label| Some(label) == largest).collect()
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        let width = self.width;
        (0..self.height).flat_map(move |y| (0..width).map(move |x| Square { x, y }))
    }

    #[inline]
    pub fn index(&self, at: Square) -> Option<usize> {
        ((0..self.width).contains(&at.x) && (0..self.height).contains(&at.y))
            .then(|| (at.y * self.width + at.x) as usize)
    }

    /// All that is outside counts as wall.
    #[inline]
    pub fn passage(&self, at: Square) -> Passage {
        self.index(at).map_or(Passage::Wall, |index| self.passages.at(index))
    }

    #[inline]
    pub(super) fn prefetch(&self, cell: usize) {
        prefetch_index(&self.passages.0, cell / 4);
    }

    /// Whether a walker, or a flier, can be in a cell.
    #[inline]
    pub fn bears(&self, at: Square, flies: bool) -> bool {
        self.passage(at) == Passage::Ground || flies && self.passage(at) == Passage::Hole
    }

    pub fn tile(&self, at: Square) -> Option<EntryId> {
        *self.legend.get(usize::from(self.tiles[self.index(at)?]))?
    }

    pub fn is_mainland(&self, at: Square) -> bool {
        self.index(at).is_some_and(|index| self.mainland[index])
    }

    pub fn doorway(&self, side: Compass) -> Square {
        self.doorways[side as usize]
    }

    /// The cell just inside a doorway.
    pub fn threshold(&self, side: Compass) -> Square {
        self.doorway(side).beside(side.opposite())
    }

    /// The nearest cell that is wanted, looking in ever wider diamonds.
    pub fn nearest(&self, to: Square, is_wanted: impl Fn(Square) -> bool) -> Option<Square> {
        self.nearest_within(to, self.width + self.height, is_wanted)
    }

    /// Like [`Terrain::nearest`], among the cells that are fewer than `steps` from there, or from the edge nearest to it.
    pub fn nearest_within(&self, to: Square, steps: i32, is_wanted: impl Fn(Square) -> bool) -> Option<Square> {
        let to = Square { x: to.x.min(self.width - 1).max(0), y: to.y.min(self.height - 1).max(0) };
        let diamond = |reach: i32| {
            (-reach..=reach)
                .flat_map(move |x| [1, -1].map(|sign| Square { x: to.x + x, y: to.y + sign * (reach - x.abs()) }))
        };
        (0..steps).flat_map(diamond).find(|at| self.index(*at).is_some() && is_wanted(*at))
    }

    /// Whether a straight line meets nothing but what is `passable`.
    pub fn is_clear(&self, from: Point, to: Point, passable: impl Fn(Passage) -> bool) -> bool {
        let span = to - from;
        let steps = i64::from((to - from).length() / LINE_PROBE).max(1);
        let along = |part: i32, step: i64| (i64::from(part) * step / steps) as i32;
        (1..steps).all(|step| {
            passable(self.passage((from + Point { x: along(span.x, step), y: along(span.y, step) }).square()))
        })
    }
}
