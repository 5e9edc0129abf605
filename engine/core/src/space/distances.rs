//! How many steps each cell is from the hero. One field serves a whole crowd.

use std::collections::VecDeque;

use super::{Square, Terrain};
use crate::content::Compass;

/// One for those who walk, and one for those who fly. Each is worked out again only when the hero changes cell.
#[derive(Debug, Default)]
pub struct DistanceFields([Field; 2]);

#[derive(Debug, Default)]
pub struct Field {
    from: Option<Square>,
    steps: Vec<u32>,
}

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
            field.steps.clear();
            field.steps.resize(terrain.tiles.len(), u32::MAX);
            let mut open = VecDeque::from([(hero, 0)]);
            if let Some(index) = terrain.index(hero) {
                field.steps[index] = 0;
            }
            while let Some((at, steps)) = open.pop_front() {
                for next in Compass::ALL.map(|way| at.beside(way)) {
                    if let Some(index) = terrain
                        .index(next)
                        .filter(|index| field.steps[*index] == u32::MAX && terrain.bears(next, flies))
                    {
                        field.steps[index] = steps + 1;
                        open.push_back((next, steps + 1));
                    }
                }
            }
        }
        field
    }
}

impl Field {
    /// How many steps a cell is from the hero. `u32::MAX` where there is no way.
    pub fn steps(&self, terrain: &Terrain, at: Square) -> u32 {
        terrain.index(at).map_or(u32::MAX, |index| self.steps[index])
    }
}
