//! What hitting and touching need to know of the fighters, in a table of its own.
//!
//! Each shot looks at another fighter. The fighters' own tables are many times larger than this one, and in a crowd most
//! of a tick would go into waiting for them to be read from memory.

use std::ops::Index;

use crate::space::{Body, Point};
use crate::world::{EntityId, Side, World};

const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Target {
    pub entity: EntityId,
    pub at: Point,
    pub side: Side,
    /// They are in the room, and have not fallen.
    pub is_standing: bool,
    pub is_untouchable: bool,
}

/// The fighters as they are once all have moved, by their rows.
pub(super) struct Targets {
    by_row: Vec<Target>,
    /// For each entity that is a fighter, their row.
    rows: Vec<u32>,
}

impl Targets {
    pub fn of(world: &World, bodies: &[Body]) -> Self {
        let mut rows = vec![NO_ROW; world.entities.len()];
        let by_row = (0..).zip(world.fighters.iter().zip(bodies)).map(|(row, (fighter, body))| {
            rows[fighter.entity.index()] = row;
            Target {
                entity: fighter.entity,
                at: body.at,
                side: fighter.side,
                is_standing: body.is_present && !fighter.fallen,
                is_untouchable: body.is_untouchable,
            }
        });
        Self { by_row: by_row.collect(), rows }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Target> {
        self.by_row.iter()
    }

    pub fn row_if_standing(&self, fighter: EntityId) -> Option<usize> {
        let row = *self.rows.get(fighter.index())? as usize;
        self.by_row.get(row)?.is_standing.then_some(row)
    }

    /// As [`Space::preload_bodies`](crate::space::Space::preload_bodies), for some fighters.
    pub fn preload(&self, fighters: impl Iterator<Item = EntityId>) {
        std::hint::black_box(fighters.filter_map(|fighter| self.row_if_standing(fighter)).count());
    }
}

impl Index<usize> for Targets {
    type Output = Target;

    fn index(&self, row: usize) -> &Target {
        &self.by_row[row]
    }
}
