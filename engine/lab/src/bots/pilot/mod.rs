//! How bots play a room: from the view alone, ten times a second, with no copy of the run.

mod ground;
mod marksman;
mod plan;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{ArenaView, BodyView, CELL, Compass, Movement, Point, Side, Square};
use roguewright_engine::{Controls, EntityId, Input, Run};

use ground::Ground;
use marksman::Marksman;

const TICKS_PER_DECISION: u32 = 6;
/// After standing on something for so many decisions, it gives up on picking that up.
const PATIENCE: u32 = 5;
/// After so many decisions with nothing gained it stops dodging, and after twice as many it strays too.
const NERVE: u32 = 80;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Temper {
    Careful,
    /// It sees no danger, and half of its steps are at random.
    Careless,
}

#[derive(Debug)]
pub struct Pilot {
    temper: Temper,
    held: Controls,
    ticks_left: u32,
    marksman: Marksman,
    /// The room that `addressed` is of, by its place in the dungeon.
    room: Option<Square>,
    addressed: Vec<EntityId>,
    /// What could not be picked up, by room and cell.
    left_lying: Vec<(Square, Square)>,
    standing_for: u32,
    /// What it last saw of the room, its enemies and its floor, and for how many decisions that has not changed.
    situation: ((Square, i64, usize), u32),
}

impl Pilot {
    pub fn new(temper: Temper) -> Self {
        let (held, marksman, addressed, left_lying) = Default::default();
        Self {
            temper,
            held,
            ticks_left: 0,
            marksman,
            room: None,
            addressed,
            left_lying,
            standing_for: 0,
            situation: Default::default(),
        }
    }

    #[inline(never)]
    pub fn steer(&mut self, run: &Run, dice: &mut Generator) -> Input {
        if self.ticks_left == 0 {
            self.held = run.arena().and_then(|view| self.decide(&view, dice)).unwrap_or_default();
            self.ticks_left = TICKS_PER_DECISION;
        }
        self.ticks_left -= 1;
        Input::Tick(self.held)
    }

    fn decide(&mut self, view: &ArenaView, dice: &mut Generator) -> Option<Controls> {
        let (hero, room) = (view.bodies.first()?, view.dungeon.chambers.get(view.dungeon.here)?.at);
        if self.room.replace(room) != Some(room) {
            self.addressed.clear();
        }
        let enemies: Vec<_> = view.bodies.iter().filter(|body| body.side == Side::Enemies).collect();
        let situation =
            (room, enemies.iter().fold(0, |sum: i64, enemy| sum.saturating_add(enemy.health)), view.pickups.len());
        let idle = if self.situation.0 == situation { self.situation.1 + 1 } else { 0 };
        self.situation = (situation, idle);
        // What it had no room for may be what the room is waiting for.
        if idle % NERVE == NERVE - 1 {
            self.left_lying.clear();
        }
        let ground = Ground::survey(view, hero, if idle > NERVE { Temper::Careless } else { self.temper });
        let mut controls = self.marksman.aim(view, hero, &enemies, self.held);
        // A press counts only after a tick without it.
        controls.ability = hero.health <= hero.max_health / 2 && !enemies.is_empty() && !self.held.ability;

        let friend = view.bodies[1..].iter().find(|body| {
            body.side == Side::Heroes && body.goal.is_none() && enemies.is_empty() && !self.addressed.contains(&body.id)
        });
        if let Some(friend) = friend.filter(|friend| {
            hero.goal.is_none() && friend.at.square().steps_to(ground.start) <= 1 && !self.held.interact
        }) {
            self.addressed.push(friend.id);
            (controls.aim, controls.interact) = (direction(friend.at - hero.at), true);
            return Some(controls);
        }
        let goal = self.goal(view, &ground, &enemies, friend, room);

        let next = goal
            .filter(|_| self.temper == Temper::Careful && idle <= 2 * NERVE || dice.below(2) == 0)
            .map(|goal| ground.first_step(goal));
        let next = next.unwrap_or_else(|| ground.start.beside(Compass::ALL[dice.index(4)]));
        controls.sprint = enemies.is_empty() && goal.is_some_and(|goal| goal.steps_to(ground.start) > 2)
            || ground.danger(ground.start) > 0;
        if view.movement == Movement::Free {
            controls.walk =
                Some(next.center() - hero.at).filter(|gap| !gap.is_within(CELL / 4)).map_or([0; 2], direction);
        } else if next != ground.start {
            controls.walk = direction(next.center() - ground.start.center());
            // Like someone at a keyboard, it cannot walk one way and face another.
            controls.fire &= controls.aim == controls.walk && hero.goal.is_none();
            controls.aim = [0; 2];
        }
        Some(controls)
    }

    /// The cell that is best to head for.
    fn goal(
        &mut self,
        view: &ArenaView,
        ground: &Ground,
        enemies: &[&BodyView],
        friend: Option<&BodyView>,
        room: Square,
    ) -> Option<Square> {
        let (hero, lying) = (view.bodies.first()?, view.pickups.iter().map(|pickup| pickup.at.square()));
        self.standing_for = if lying.clone().any(|at| at == hero.at.square()) { self.standing_for + 1 } else { 0 };
        if self.standing_for > PATIENCE {
            self.left_lying.push((room, hero.at.square()));
        }
        let pickups = lying.filter(|at| !self.left_lying.contains(&(room, *at)));
        if !enemies.is_empty() && !view.weapons.is_empty() {
            let appeal = if hero.health < hero.max_health { 160 } else { 60 };
            return plan::battle_station(
                view,
                ground,
                (enemies, self.marksman.range(view)),
                pickups.map(|at| (at, appeal)),
            );
        }
        let beside = || {
            friend.iter().flat_map(|friend| Compass::ALL.map(|way| friend.at.square().beside(way))).collect::<Vec<_>>()
        };
        ground.cheapest(pickups).or_else(|| ground.cheapest(beside())).or_else(|| plan::exit(view))
    }
}

/// A displacement as the short vector that controls take.
fn direction(gap: Point) -> [i8; 2] {
    let gap = gap.with_length(100);
    [gap.x as i8, gap.y as i8]
}
