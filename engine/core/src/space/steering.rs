//! Which way a body goes to chase another, or to flee from it.

use super::{CELL, Point, Space, Square, Surroundings};
use crate::content::{Compass, Gait, Movement, Passage};

/// A chaser comes no nearer than this, so that it does not jitter on top of its target.
const NEAREST: i32 = CELL / 4;
/// In free movement, a chaser goes straight for a target that is this near, if nothing is in the way.
const DIRECT_RANGE: i32 = 4 * CELL;

impl Space {
    /// The direction in which a body goes by its gait, given where its target is. It is zero for staying.
    ///
    /// With `finds_paths` it goes round walls. All who do share one distance field, so they should share one target.
    pub fn steer(&mut self, around: Surroundings<'_>, row: usize, target: Point, finds_paths: bool) -> Point {
        let body = self.bodies[row];
        let gap = target - body.at;
        let is_too_near = body.kept_distance > CELL && gap.is_within(body.kept_distance - CELL);
        let flees = body.gait == Gait::Flee || is_too_near;
        if !flees && gap.is_within(body.kept_distance.max(NEAREST)) {
            return Point::ZERO;
        }
        let is_by_cells = around.movement == Movement::Cells;
        let crosses = |passage| passage == Passage::Ground || body.flies && passage == Passage::Hole;
        if !is_by_cells && flees {
            return -gap;
        }
        if !is_by_cells && gap.is_within(DIRECT_RANGE) && self.terrain.is_clear(body.at, target, crosses) {
            return gap;
        }

        let here = body.at.square();
        let toward = |at: Square| at.center() - if is_by_cells { here.center() } else { body.at };
        let is_open = |space: &Self, way: Compass| match around.movement {
            Movement::Cells => space.can_step(around, row, way),
            Movement::Free => space.terrain.bears(here.beside(way), body.flies),
        };
        if finds_paths && !flees {
            let nearer =
                self.distances.toward(&self.terrain, target.square(), body.flies).ways_nearer(&self.terrain, here);
            if nearer.contains(&true) {
                // These are all equally many steps from the target, and any other way is more steps than from here.
                let ways = Compass::ALL.into_iter().filter(|way| nearer[*way as usize] && is_open(self, *way));
                let best = ways.map(|way| here.beside(way)).min_by_key(|at| (at.center() - target).length_squared());
                return best.map_or(Point::ZERO, toward);
            }
        }
        let options = Compass::ALL.map(|way| is_open(self, way).then(|| here.beside(way))).into_iter().flatten();
        let terrain = &*self.terrain;
        let field = finds_paths.then(|| self.distances.toward(terrain, target.square(), body.flies));
        // By the steps that it takes, and then as the crow flies.
        let distance =
            |at: &Square| (field.map_or(0, |field| field.steps(terrain, *at)), (at.center() - target).length_squared());
        let best = if flees {
            options.max_by_key(distance).filter(|at| distance(at) > distance(&here))
        } else {
            options.min_by_key(distance).filter(|at| distance(at) < distance(&here))
        };
        best.map_or(Point::ZERO, toward)
    }
}
