//! The way to somewhere that is too far off for the map of costs.

use std::collections::VecDeque;

use roguewright_engine::view::{ArenaView, Compass, Passage, Square};

use super::cost_map::{CostMap, STEP};

/// The steps are counted afresh only when the goal has moved this far, since that takes a search of the whole room.
const DRIFT: u32 = 6;

#[derive(Debug, Default)]
pub struct Route {
    /// The room, by its place in the dungeon, and the cell that `steps` lead to.
    to: Option<(Square, Square)>,
    /// For each cell, how many steps it is from there.
    steps: Vec<u32>,
}

impl Route {
    /// The cell within the map of costs that is best to head for, on the way to `goal`. `None` if there is no way.
    pub fn waypoint(&mut self, view: &ArenaView, cost_map: &CostMap, room: Square, goal: Square) -> Option<Square> {
        if cost_map.cost(goal).is_some() {
            return Some(goal);
        }
        let index = |at: Square| view.tile(at).map(|_| (at.y * view.width + at.x) as usize);
        let is_current = |(known, to): (Square, Square)| known == room && to.steps_to(goal) <= DRIFT;
        if !self.to.is_some_and(is_current) || self.steps.len() != view.tiles.len() {
            let flies = view.bodies.first()?.flies;
            self.to = Some((room, goal));
            self.steps.clear();
            self.steps.resize(view.tiles.len(), u32::MAX);
            self.steps[index(goal)?] = 0;
            let mut open = VecDeque::from([(goal, 0)]);
            while let Some((at, steps)) = open.pop_front() {
                for next in Compass::ALL.map(|way| at.beside(way)) {
                    let bears = view
                        .tile(next)
                        .is_some_and(|it| it.passage == Passage::Ground || flies && it.passage == Passage::Hole);
                    if let Some(cell) = index(next).filter(|cell| bears && self.steps[*cell] == u32::MAX) {
                        self.steps[cell] = steps + 1;
                        open.push_back((next, steps + 1));
                    }
                }
            }
        }
        // A step that is left counts for more than one that is made, so that the best cell lies well ahead.
        let whole_cost = |at: &Square| {
            let left = Some(self.steps[index(*at)?]).filter(|steps| *steps != u32::MAX)?;
            Some((u64::from(left) * 3 * u64::from(STEP) + u64::from(cost_map.cost(*at)?), *at))
        };
        cost_map.reached.iter().filter_map(whole_cost).min().map(|(_, at)| at)
    }
}
