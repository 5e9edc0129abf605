//! How many steps each cell is from the hero. One field serves a whole crowd.

use std::sync::Arc;

use prefetch_index::prefetch_index;

use super::{Square, Terrain};
use crate::content::Compass;

/// One for those who walk, and one for those who fly. Each is worked out again only when the hero changes cell.
#[derive(Debug, Default)]
pub struct DistanceFields([Field; 2]);

#[derive(Debug, Default)]
pub struct Field {
    from: Option<Square>,
    /// For each cell of the room and of a frame around it, row by row. The frame spares the search all tests of bounds.
    steps: Vec<u32>,
    /// For each of those, a bit for each [`Compass`] that leads a step nearer. It is all that a chaser needs, in one
    /// read of a small table.
    downhill: Vec<u8>,
    /// What `steps` is before a search: [`UNREACHED`] where one can go, and [`BARRED`] elsewhere.
    blank: Vec<u32>,
    /// The tiles that `blank` was made for.
    tiles: Option<Arc<[u8]>>,
    queue: Vec<u32>,
}

const UNREACHED: u32 = u32::MAX;
const BARRED: u32 = u32::MAX - 1;

/// The fields follow from the terrain and the hero, so a copy works them out afresh.
impl Clone for DistanceFields {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl DistanceFields {
    pub fn toward(&mut self, terrain: &Terrain, hero: Square, flies: bool) -> &Field {
        let field = &mut self.0[usize::from(flies)];
        if field.from.replace(hero) != Some(hero) {
            field.flood(terrain, hero, flies);
        }
        field
    }

    /// Prefetches the ways from a cell in the walkers' field.
    #[inline]
    pub(super) fn prefetch(&self, terrain: &Terrain, at: Square) {
        prefetch_index(&self.0[0].downhill, Field::place(terrain, at).unwrap_or(0));
    }
}

impl Field {
    fn place(terrain: &Terrain, at: Square) -> Option<usize> {
        terrain.index(at).map(|_| ((at.y + 1) * (terrain.width + 2) + at.x + 1) as usize)
    }

    /// A breadth-first search from the hero's cell.
    fn flood(&mut self, terrain: &Terrain, hero: Square, flies: bool) {
        if self.tiles.as_ref().is_none_or(|tiles| !Arc::ptr_eq(tiles, &terrain.tiles)) {
            let cells = (-1..=terrain.height).flat_map(|y| (-1..=terrain.width).map(move |x| Square { x, y }));
            self.blank = cells.map(|at| if terrain.bears(at, flies) { UNREACHED } else { BARRED }).collect();
            self.tiles = Some(terrain.tiles.clone());
        }
        let Self { steps, downhill, blank, queue, .. } = self;
        steps.clone_from(blank);
        downhill.clear();
        downhill.resize(steps.len(), 0);
        let Some(start) = Self::place(terrain, hero) else { return };
        let (row, mut done) = (terrain.width as usize + 2, 0);
        steps[start] = 0;
        queue.clear();
        queue.push(start as u32);
        while let Some(at) = queue.get(done).map(|at| *at as usize) {
            done += 1;
            let further = steps[at] + 1;
            let mut ways = 0;
            // In the order of the compass.
            for (way, next) in [at - row, at + 1, at + row, at - 1].into_iter().enumerate() {
                ways |= u8::from(steps[next] < further) << way;
                if steps[next] == UNREACHED {
                    steps[next] = further;
                    queue.push(next as u32);
                }
            }
            downhill[at] = ways;
        }
    }

    /// The ways from a cell that lead a step nearer to the hero. There are none from one that the search has not reached.
    pub fn ways_nearer(&self, terrain: &Terrain, at: Square) -> [bool; Compass::ALL.len()] {
        let ways = Self::place(terrain, at).map_or(0, |place| self.downhill[place]);
        Compass::ALL.map(|way| ways >> way as u8 & 1 == 1)
    }

    /// How many steps a cell is from the hero. `u32::MAX` where there is no way.
    pub fn steps(&self, terrain: &Terrain, at: Square) -> u32 {
        Self::place(terrain, at).map(|place| self.steps[place]).filter(|steps| *steps != BARRED).unwrap_or(UNREACHED)
    }
}
