//! What it costs the hero to get to each cell, in steps and in danger.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use roguewright_engine::view::{ArenaView, BodyView, CELL, Compass, DoorState, Passage, Side, Square};

use super::Temper;

const STEP: u32 = 10;
/// For how many ticks a projectile's flight is foreseen.
const FORESIGHT: i32 = 45;
/// With no door to find, it looks no further than this many cells, which keeps a decision quick.
const MOST_CELLS: usize = 1500;
/// With an enemy so few steps away, what is far off does not matter.
const PRESSED_STEPS: u32 = 6;

pub struct Ground {
    /// Where the hero is, or will be when the present step is over.
    pub start: Square,
    width: i32,
    height: i32,
    dangers: Vec<u32>,
    /// For each cell that can be reached, the cost and the first step of the cheapest way.
    ways: Vec<Option<(u32, Square)>>,
    /// From the cheapest.
    pub reached: Vec<Square>,
}

impl Ground {
    pub fn survey(view: &ArenaView, hero: &BodyView, temper: Temper) -> Self {
        let (start, cells) = (hero.goal.unwrap_or(hero.at).square(), view.tiles.len());
        let mut ground = Self {
            start,
            width: view.width,
            height: view.height,
            dangers: vec![0; cells],
            ways: vec![None; cells],
            reached: Vec::new(),
        };
        if temper == Temper::Careful {
            ground.foresee(view);
        }
        let solid: Vec<_> = view.bodies[1..].iter().filter(|body| body.is_solid).map(|body| body.at.square()).collect();
        let is_pressed = view
            .bodies
            .iter()
            .any(|body| body.side == Side::Enemies && body.at.square().steps_to(start) <= PRESSED_STEPS);
        let most_cells = if is_pressed { MOST_CELLS / 6 } else { MOST_CELLS };
        let mut open = BinaryHeap::from([Reverse((0, start, start))]);
        while let Some(Reverse((cost, at, first))) =
            open.pop().filter(|_| ground.reached.len() < most_cells || !view.doors.is_empty())
        {
            let Some(index) = ground.index(at).filter(|index| ground.ways[*index].is_none()) else { continue };
            ground.ways[index] = Some((cost, first));
            // A doorway leads out, so it is never on the way to anywhere, nor a place to stand.
            if at != start && view.doors.iter().any(|door| door.at == at) {
                continue;
            }
            ground.reached.push(at);
            for next in Compass::ALL
                .map(|way| at.beside(way))
                .into_iter()
                .filter(|next| !solid.contains(next) && ground.cost(*next).is_none())
            {
                let is_open = view.doors.iter().any(|door| door.at == next && door.state == DoorState::Open);
                let tile = view.tile(next).filter(|tile| {
                    is_open || tile.passage == Passage::Ground || hero.flies && tile.passage == Passage::Hole
                });
                let extra = tile.map(|tile| {
                    STEP + ground.danger(next) + if tile.has_effect && !hero.flies { 20 * STEP } else { 0 }
                });
                open.extend(extra.map(|extra| Reverse((cost + extra, next, if at == start { next } else { first }))));
            }
        }
        ground
    }

    fn foresee(&mut self, view: &ArenaView) {
        for enemy in view.bodies.iter().filter(|body| body.side == Side::Enemies) {
            let (middle, reach) = (enemy.goal.unwrap_or(enemy.at).square(), 2 + enemy.radius / (CELL * 3 / 5));
            for at in (-reach..=reach)
                .flat_map(|y| (-reach..=reach).map(move |x| Square { x: middle.x + x, y: middle.y + y }))
            {
                let nearness = (reach + 1 - at.steps_to(middle) as i32).max(0) as u32;
                self.add(at, nearness.pow(3) * if enemy.is_boss { 12 } else { 6 });
            }
        }
        for shot in view.shots.iter().filter(|shot| shot.side == Side::Enemies) {
            let path = std::iter::successors(Some(shot.at), |at| Some(*at + shot.velocity)).take(FORESIGHT as usize);
            let mut cells: Vec<_> = path
                .map(|at| at.square())
                .take_while(|at| view.tile(*at).is_some_and(|tile| tile.passage != Passage::Wall))
                .collect();
            cells.dedup();
            cells.into_iter().for_each(|at| self.add(at, 12 * STEP));
        }
    }

    fn index(&self, at: Square) -> Option<usize> {
        ((0..self.width).contains(&at.x) && (0..self.height).contains(&at.y))
            .then(|| (at.y * self.width + at.x) as usize)
    }

    fn add(&mut self, at: Square, danger: u32) {
        self.index(at).into_iter().for_each(|index| self.dangers[index] = (self.dangers[index] + danger).min(100_000));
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

    /// Where there is no way, it stays.
    pub fn first_step(&self, goal: Square) -> Square {
        self.index(goal).and_then(|index| self.ways[index]).map_or(self.start, |(_, first)| first)
    }
}
