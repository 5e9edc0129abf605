//! What it costs the hero to get to each cell, in steps and in danger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use roguewright_engine::view::{ArenaView, BodyView, CELL, Compass, DoorState, Passage, ShotForm, Side, Square};

use super::Caution;

/// The cost of one step on safe ground. All other costs are in the same unit.
pub const STEP: u32 = 10;
/// The added cost of a tile that has an effect.
const HAZARD_COST: u32 = 20 * STEP;
/// The danger of a cell on a projectile's path.
const SHOT_DANGER: u32 = 12 * STEP;
/// The danger of a cell near an enemy, which is multiplied by the cube of its nearness.
const ENEMY_DANGER: u32 = 6;
const BOSS_DANGER: u32 = 12;
/// A cell's danger is capped, so that the cost of a way cannot overflow.
const MOST_DANGER: u32 = 100_000;
/// A small enemy is a danger for this many cells around it.
const THREAT_CELLS: i32 = 2;
/// A large enemy is a danger for one more cell for each such length of its radius.
const RADIUS_PER_CELL: i32 = CELL * 3 / 5;
/// For how many ticks a projectile's flight is foreseen.
const PREDICTED_TICKS: i32 = 45;
/// The search covers at most this many cells, which keeps a decision quick.
const MOST_CELLS: usize = 600;
/// The map reaches this many cells each way from the hero, whatever the size of the room.
const REACH: i32 = 16;
const SIDE: i32 = 2 * REACH + 1;
/// The danger of a cell under an enemy's area, or under the mark of one.
const AREA_DANGER: u32 = 30 * STEP;
/// With an enemy so few steps away, what is far off does not matter.
const CLOSE_STEPS: u32 = 6;

pub struct CostMap {
    /// Where the hero is, or will be when the present step is over.
    pub start: Square,
    dangers: Vec<u32>,
    /// For each cell that can be reached, the cost and the first step of the cheapest way.
    ways: Vec<Option<(u32, Square)>>,
    /// The cells that can be reached, the cheapest first.
    pub reached: Vec<Square>,
}

impl CostMap {
    pub fn new(view: &ArenaView, hero: &BodyView, caution: Caution) -> Self {
        let start = hero.goal.unwrap_or(hero.at).square();
        let cells = (SIDE * SIDE) as usize;
        let mut cost_map = Self { start, dangers: vec![0; cells], ways: vec![None; cells], reached: Vec::new() };
        if caution == Caution::Careful {
            cost_map.add_dangers(view);
        }
        let solid: Vec<_> = view.bodies[1..].iter().filter(|body| body.is_solid).map(|body| body.at.square()).collect();
        let is_enemy_close = view
            .bodies
            .iter()
            .any(|body| body.side == Side::Enemies && body.at.square().steps_to(start) <= CLOSE_STEPS);
        let most_cells = if is_enemy_close { MOST_CELLS / 4 } else { MOST_CELLS };
        let mut open = BinaryHeap::from([Reverse((0, start, start))]);
        while let Some(Reverse((cost, at, first))) = open.pop().filter(|_| cost_map.reached.len() < most_cells) {
            let Some(index) = cost_map.index(at).filter(|index| cost_map.ways[*index].is_none()) else { continue };
            cost_map.ways[index] = Some((cost, first));
            // A doorway leads out, so it is never on the way to anywhere, nor a place to stand.
            if at != start && view.doors.iter().any(|door| door.at == at) {
                continue;
            }
            cost_map.reached.push(at);
            for next in Compass::ALL
                .map(|way| at.beside(way))
                .into_iter()
                .filter(|next| !solid.contains(next) && cost_map.cost(*next).is_none())
            {
                let is_open = view.doors.iter().any(|door| door.at == next && door.state == DoorState::Open);
                let tile = view.tile(next).filter(|tile| {
                    is_open || tile.passage == Passage::Ground || hero.flies && tile.passage == Passage::Hole
                });
                let extra = tile.map(|tile| {
                    STEP + cost_map.danger(next) + if tile.has_effect && !hero.flies { HAZARD_COST } else { 0 }
                });
                open.extend(extra.map(|extra| Reverse((cost + extra, next, if at == start { next } else { first }))));
            }
        }
        cost_map
    }

    fn add_dangers(&mut self, view: &ArenaView) {
        let (start, radius) = (self.start, view.bodies.first().map_or(0, |hero| hero.radius));
        for area in view.areas.iter().filter(|area| area.is_hostile) {
            let reach = (area.radius + if area.form == ShotForm::Circle { 0 } else { area.length }) / CELL + 1;
            let span = |middle: i32, own: i32| (middle - reach).max(own - REACH)..=(middle + reach).min(own + REACH);
            let middle = area.at.square();
            for at in span(middle.y, start.y).flat_map(|y| span(middle.x, start.x).map(move |x| Square { x, y })) {
                self.add(at, if area.touches(at.center(), radius) { AREA_DANGER } else { 0 });
            }
        }
        let is_near = |body: &&BodyView| body.at.square().steps_to(start) <= REACH as u32;
        for enemy in view.bodies.iter().filter(|body| body.side == Side::Enemies).filter(is_near) {
            let middle = enemy.goal.unwrap_or(enemy.at).square();
            let reach = THREAT_CELLS + enemy.radius / RADIUS_PER_CELL;
            for at in (-reach..=reach)
                .flat_map(|y| (-reach..=reach).map(move |x| Square { x: middle.x + x, y: middle.y + y }))
            {
                let nearness = (reach + 1 - at.steps_to(middle) as i32).max(0) as u32;
                self.add(at, nearness.pow(3) * if enemy.is_boss { BOSS_DANGER } else { ENEMY_DANGER });
            }
        }
        for shot in view.shots.iter().filter(|shot| shot.side == Side::Enemies) {
            let path =
                std::iter::successors(Some(shot.at), |at| Some(*at + shot.velocity)).take(PREDICTED_TICKS as usize);
            let mut cells: Vec<_> = path
                .map(|at| at.square())
                .take_while(|at| view.tile(*at).is_some_and(|tile| tile.passage != Passage::Wall))
                .collect();
            cells.dedup();
            for at in cells {
                self.add(at, SHOT_DANGER);
            }
        }
    }

    fn index(&self, at: Square) -> Option<usize> {
        let [x, y] = [at.x - self.start.x, at.y - self.start.y].map(|part| part + REACH);
        ((0..SIDE).contains(&x) && (0..SIDE).contains(&y)).then(|| (y * SIDE + x) as usize)
    }

    fn add(&mut self, at: Square, danger: u32) {
        if let Some(index) = self.index(at) {
            self.dangers[index] = (self.dangers[index] + danger).min(MOST_DANGER);
        }
    }

    pub fn danger(&self, at: Square) -> u32 {
        self.index(at).map_or(0, |index| self.dangers[index])
    }

    pub fn cost(&self, at: Square) -> Option<u32> {
        Some(self.ways[self.index(at)?]?.0)
    }

    pub fn cheapest(&self, cells: impl IntoIterator<Item = Square>) -> Option<Square> {
        cells.into_iter().filter_map(|at| Some((self.cost(at)?, at))).min().map(|(_, at)| at)
    }

    /// The first cell of the cheapest way to `goal`, or the start if there is no way.
    pub fn first_step(&self, goal: Square) -> Square {
        self.index(goal).and_then(|index| self.ways[index]).map_or(self.start, |(_, first)| first)
    }
}
