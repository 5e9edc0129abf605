//! Caves: rooms whose tiles are made by a list of steps.
//!
//! Whatever the steps do, a finished cave has a wall around it and one stretch of floor.

mod building;
mod passages;
mod steps;

pub use steps::register;

use crate::content::{Compass, Passage};
use crate::declare::fields::EntryId;
use crate::effects::Compiled;
use crate::genres::{Impossible, PROOF_SEED, impossible};
use crate::space::{NO_REGION, Regions, Square, Terrain};
use crate::tables::Room;
use crate::world::Generator;

/// The first two places of every cave's legend.
const FLOOR: u8 = 0;
const WALL: u8 = 1;

/// A step in the making of a cave.
pub trait CaveStep: Send + Sync + 'static {
    fn carve(&self, cave: &mut Cave<'_>);
}

/// A cave that is being made.
pub struct Cave<'a> {
    game: &'a Compiled,
    dice: Generator,
    /// In cells.
    pub width: usize,
    /// For each cell, row by row, its place in the legend.
    pub tiles: Vec<u8>,
    /// The tiles that the cave uses. `None` is a plain floor or wall.
    pub legend: Vec<Option<EntryId>>,
    /// What can cross each tile of the legend.
    pub kinds: Vec<Passage>,
    /// The items and enemies that steps have scattered, and where.
    pub things: Vec<(EntryId, Square)>,
}

impl Cave<'_> {
    fn height(&self) -> usize {
        self.tiles.len() / self.width
    }

    fn square(&self, cell: usize) -> Square {
        Square { x: (cell % self.width) as i32, y: (cell / self.width) as i32 }
    }

    fn is(&self, cell: usize, passage: Passage) -> bool {
        self.kinds[usize::from(self.tiles[cell])] == passage
    }

    fn regions(&self, passage: Passage) -> Regions {
        Regions::of(self.width, self.tiles.len(), |cell| self.is(cell, passage))
    }

    /// The cell of a square, unless that is on the border or outside.
    fn inner_cell(&self, at: Square) -> Option<usize> {
        let is_inner = (1..self.width as i32 - 1).contains(&at.x) && (1..self.height() as i32 - 1).contains(&at.y);
        is_inner.then(|| at.y as usize * self.width + at.x as usize)
    }

    /// A tile's place in the legend, which it joins if it has to. A plain one, or one too many, is the cave's own floor
    /// or wall.
    fn letter(&mut self, tile: Option<EntryId>, passage: Passage) -> u8 {
        let known = (self.legend.iter().zip(&self.kinds)).position(|(other, kind)| (*other, *kind) == (tile, passage));
        match u8::try_from(known.unwrap_or(self.legend.len())).ok().filter(|_| tile.is_some()) {
            Some(letter) if known.is_none() => {
                self.legend.push(tile);
                self.kinds.push(passage);
                letter
            }
            Some(letter) => letter,
            None if passage == Passage::Ground => FLOOR,
            None => WALL,
        }
    }

    fn wall_in(&mut self) {
        for cell in 0..self.tiles.len() {
            if !self.is(cell, Passage::Wall) && self.inner_cell(self.square(cell)).is_none() {
                self.tiles[cell] = WALL;
            }
        }
    }

    /// Walls the cave in, fills all floor but the largest stretch, and digs to that from each doorway. `false` if there
    /// is no floor.
    fn finish(&mut self, thresholds: impl Iterator<Item = Square>) -> bool {
        self.wall_in();
        let regions = self.regions(Passage::Ground);
        let Some(largest) = regions.largest() else { return false };
        for (tile, label) in self.tiles.iter_mut().zip(&regions.labels) {
            if *label != largest && *label != NO_REGION {
                *tile = WALL;
            }
        }
        let thresholds: Vec<_> = thresholds.filter_map(|at| self.inner_cell(at)).collect();
        for &cell in &thresholds {
            self.dig(cell, 1);
        }
        if !thresholds.is_empty() {
            self.join(1);
        }
        true
    }
}

/// Makes a cave with doorways on these sides. `observe` is shown the cave after each step, and once it is finished.
pub fn generate(
    game: &Compiled,
    room: &Room,
    seed: u64,
    doors: &[Compass],
    mut observe: impl FnMut(&Cave<'_>),
) -> Result<Terrain, Impossible> {
    let (declared, width) = (&room.entry, room.entry.cave_width as usize);
    let legend = [declared.cave_floor, declared.cave_wall].map(|tile| tile.map(|tile| tile.id())).into();
    let (tiles, dice) = (vec![FLOOR; width * declared.cave_height as usize], Generator::new(seed, 0, "cave"));
    let mut cave =
        Cave { game, dice, width, tiles, legend, kinds: vec![Passage::Ground, Passage::Wall], things: Vec::new() };
    // The step after which there was no floor any more.
    let mut floorless_since = None;
    for (row, step) in declared.cave.iter().enumerate() {
        if let Some((step, _)) = game.outside_node::<dyn CaveStep>(step.0) {
            step.carve(&mut cave);
        }
        let has_floor = (0..cave.tiles.len())
            .any(|cell| cave.is(cell, Passage::Ground) && cave.inner_cell(cave.square(cell)).is_some());
        floorless_since = floorless_since.or(Some(row)).filter(|_| !has_floor);
        observe(&cave);
    }
    if !cave.finish(doors.iter().map(|side| room.terrain.threshold(*side))) {
        return impossible(
            "cave",
            None,
            format!(
                "The cave has no floor left after step {}.",
                floorless_since.map_or(declared.cave.len(), |row| row + 1)
            ),
        );
    }
    observe(&cave);
    let mut terrain = Terrain::new(width, cave.legend, cave.kinds, cave.tiles).furnished(declared);
    terrain.things = cave.things;
    Ok(terrain)
}

/// Why a room's cave cannot be played, if it cannot.
pub fn objection(game: &Compiled, room: EntryId) -> Option<Impossible> {
    generate(game, game.room(room)?, PROOF_SEED, &[], |_| {}).err()
}

/// Makes the cave of this seed or, if that has no floor, the cave of [`PROOF_SEED`].
pub fn generate_for_play(game: &Compiled, room: &Room, seed: u64, doors: &[Compass]) -> Option<Terrain> {
    [seed, PROOF_SEED].into_iter().find_map(|seed| generate(game, room, seed, doors, |_| {}).ok())
}
