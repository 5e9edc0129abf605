//! How many steps each cell is from the hero. One field serves a whole crowd.

use std::sync::Arc;

use super::{Square, Terrain, peek_around};

/// One for those who walk, and one for those who fly. Each is worked out again only when the hero changes cell.
#[derive(Debug, Default)]
pub struct DistanceFields([Field; 2]);

#[derive(Debug, Default)]
pub struct Field {
    from: Option<Square>,
    /// For each cell of the room and of a frame around it, row by row. The frame spares the search all tests of bounds.
    steps: Vec<u32>,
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

    /// Whatever the walkers' field holds around a cell, even if it is out of date.
    #[inline]
    pub(super) fn peek(&self, terrain: &Terrain, at: Square) -> u32 {
        let width = terrain.width as usize + 2;
        Field::place(terrain, at).map_or(0, |place| peek_around(&self.0[0].steps, place, width, |steps| steps))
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
        let Self { steps, blank, queue, .. } = self;
        steps.clone_from(blank);
        let Some(start) = Self::place(terrain, hero) else { return };
        let (row, mut done) = (terrain.width as usize + 2, 0);
        steps[start] = 0;
        queue.clear();
        queue.push(start as u32);
        while let Some(at) = queue.get(done).map(|at| *at as usize) {
            done += 1;
            let further = steps[at] + 1;
            for next in [at - row, at - 1, at + 1, at + row] {
                if steps[next] == UNREACHED {
                    steps[next] = further;
                    queue.push(next as u32);
                }
            }
        }
    }

    /// How many steps a cell is from the hero. `u32::MAX` where there is no way.
    pub fn steps(&self, terrain: &Terrain, at: Square) -> u32 {
        Self::place(terrain, at).map(|place| self.steps[place]).filter(|steps| *steps != BARRED).unwrap_or(UNREACHED)
    }
}
