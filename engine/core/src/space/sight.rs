//! What can be seen from where.

use super::{Point, Terrain, units};
use crate::content::{EnemyEntry, MovementAi, Passage, Sight};

/// How someone sees.
#[derive(Clone, Copy, Debug)]
pub struct Vision {
    sight: Sight,
    /// `None` for any distance.
    range: Option<i32>,
}

impl Vision {
    /// In every direction, as far as the first wall.
    pub const ALL_AROUND: Self = Self { sight: Sight::Radius, range: None };

    pub fn of(ai: &MovementAi) -> Self {
        Self { sight: ai.sight, range: ai.range.map(units) }
    }

    /// That of an enemy or an ally. A hero sees all around, as far as the first wall.
    pub fn of_fighter(enemy: Option<&EnemyEntry>) -> Self {
        enemy.map_or(Self::ALL_AROUND, |enemy| Self::of(&enemy.movement_ai))
    }

    pub fn sees(self, terrain: &Terrain, from: Point, to: Point) -> bool {
        if self.range.is_some_and(|range| !(to - from).is_within(range)) {
            return false;
        }
        let is_clear = |from, to| terrain.is_clear(from, to, |passage| passage != Passage::Wall);
        let here = from.square();
        let there = to.square();
        match self.sight {
            Sight::Room => true,
            Sight::Radius => is_clear(from, to),
            Sight::Line => (here.x == there.x || here.y == there.y) && is_clear(here.center(), there.center()),
        }
    }
}
