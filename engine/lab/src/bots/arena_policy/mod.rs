//! How bots play in real time: from the arena's view alone, several times a second, with no copy of the run.
//!
//! Each decision maps the cost of reaching every cell (`cost_map`), picks a cell to head for (`plan`), and aims
//! (`targeting`). The controls are then held until the next decision.

mod cost_map;
mod plan;
mod targeting;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{ArenaView, BodyView, CELL, Compass, Movement, Point, Side, Square};
use roguewright_engine::{Controls, EntityId, Input, Run};

use cost_map::CostMap;
use targeting::Targeting;

/// After standing on a pickup for this many decisions, the bot gives up on it.
const PATIENCE: u32 = 5;
/// After this many decisions with nothing gained the bot stops dodging, and after twice as many it strays too.
const STALEMATE_DECISIONS: u32 = 80;
/// What a pickup is worth during a fight, in the units of [`CostMap`].
const PICKUP: i64 = 60;
const PICKUP_WHEN_HURT: i64 = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    Careful,
    /// The bot sees no danger, and half of its steps are at random.
    Careless,
}

/// How soon a bot answers what it sees: the ticks from one decision to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reaction {
    Quick = 3,
    Usual = 6,
    Slow = 15,
}

#[derive(Debug)]
pub struct ArenaPolicy {
    caution: Caution,
    reaction: Reaction,
    held: Controls,
    ticks_left: u32,
    targeting: Targeting,
    /// The room that `addressed` is of, by its place in the dungeon.
    room: Option<Square>,
    /// The friends in this room with whom the hero has interacted.
    addressed: Vec<EntityId>,
    /// What could not be picked up, by room and cell.
    left_lying: Vec<(Square, Square)>,
    /// For how many decisions the hero has stood on a pickup.
    standing_for: u32,
    /// The room, its enemies' total health and its number of pickups, and for how many decisions those have not
    /// changed.
    situation: ((Square, i64, usize), u32),
}

impl ArenaPolicy {
    pub fn new(caution: Caution) -> Self {
        Self {
            caution,
            reaction: Reaction::Usual,
            held: Controls::default(),
            ticks_left: 0,
            targeting: Targeting::default(),
            room: None,
            addressed: Vec::new(),
            left_lying: Vec::new(),
            standing_for: 0,
            situation: Default::default(),
        }
    }

    #[must_use]
    pub fn with_reaction(self, reaction: Reaction) -> Self {
        Self { reaction, ..self }
    }

    #[inline(never)]
    pub fn steer(&mut self, run: &Run, dice: &mut Generator) -> Input {
        if self.ticks_left == 0 {
            self.held = run.arena().and_then(|view| self.decide(&view, dice)).unwrap_or_default();
            self.ticks_left = self.reaction as u32;
        }
        self.ticks_left -= 1;
        Input::Tick(self.held)
    }

    fn decide(&mut self, view: &ArenaView, dice: &mut Generator) -> Option<Controls> {
        let hero = view.bodies.first()?;
        let room = view.dungeon.chambers.get(view.dungeon.here)?.at;
        if self.room.replace(room) != Some(room) {
            self.addressed.clear();
        }
        let enemies: Vec<_> = view.bodies.iter().filter(|body| body.side == Side::Enemies).collect();
        let situation =
            (room, enemies.iter().fold(0, |sum: i64, enemy| sum.saturating_add(enemy.health)), view.pickups.len());
        let idle = if self.situation.0 == situation { self.situation.1 + 1 } else { 0 };
        self.situation = (situation, idle);
        // A pickup that the hero could not carry may be what the room is waiting for.
        if idle % STALEMATE_DECISIONS == STALEMATE_DECISIONS - 1 {
            self.left_lying.clear();
        }
        let cost_map =
            CostMap::new(view, hero, if idle > STALEMATE_DECISIONS { Caution::Careless } else { self.caution });
        let mut controls = self.targeting.aim(view, hero, &enemies, self.held);
        // A press counts only after a tick without it.
        controls.ability = hero.health <= hero.max_health / 2 && !enemies.is_empty() && !self.held.ability;

        let friend = view.bodies[1..].iter().find(|body| {
            body.side == Side::Heroes && body.goal.is_none() && enemies.is_empty() && !self.addressed.contains(&body.id)
        });
        if let Some(friend) = friend.filter(|friend| {
            hero.goal.is_none() && friend.at.square().steps_to(cost_map.start) <= 1 && !self.held.interact
        }) {
            self.addressed.push(friend.id);
            controls.aim = direction(friend.at - hero.at);
            controls.interact = true;
            return Some(controls);
        }
        let goal = self.goal(view, &cost_map, &enemies, friend, room);

        let next = goal
            .filter(|_| self.caution == Caution::Careful && idle <= 2 * STALEMATE_DECISIONS || dice.below(2) == 0)
            .map(|goal| cost_map.first_step(goal));
        let next = next.unwrap_or_else(|| cost_map.start.beside(Compass::ALL[dice.index(4)]));
        controls.sprint = enemies.is_empty() && goal.is_some_and(|goal| goal.steps_to(cost_map.start) > 2)
            || cost_map.danger(cost_map.start) > 0;
        if view.movement == Movement::Free {
            controls.walk =
                Some(next.center() - hero.at).filter(|gap| !gap.is_within(CELL / 4)).map_or([0; 2], direction);
        } else if next != cost_map.start {
            controls.walk = direction(next.center() - cost_map.start.center());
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
        cost_map: &CostMap,
        enemies: &[&BodyView],
        friend: Option<&BodyView>,
        room: Square,
    ) -> Option<Square> {
        let hero = view.bodies.first()?;
        let lying = view.pickups.iter().map(|pickup| pickup.at.square());
        self.standing_for = if lying.clone().any(|at| at == hero.at.square()) { self.standing_for + 1 } else { 0 };
        if self.standing_for > PATIENCE {
            self.left_lying.push((room, hero.at.square()));
        }
        let pickups = lying.filter(|at| !self.left_lying.contains(&(room, *at)));
        if !enemies.is_empty() && !view.weapons.is_empty() {
            let appeal = if hero.health < hero.max_health { PICKUP_WHEN_HURT } else { PICKUP };
            return plan::firing_position(
                view,
                cost_map,
                enemies,
                self.targeting.range(view),
                pickups.map(|at| (at, appeal)),
            );
        }
        let beside = || {
            friend.iter().flat_map(|friend| Compass::ALL.map(|way| friend.at.square().beside(way))).collect::<Vec<_>>()
        };
        cost_map.cheapest(pickups).or_else(|| cost_map.cheapest(beside())).or_else(|| plan::exit(view))
    }
}

/// A displacement as the short vector that controls take.
fn direction(gap: Point) -> [i8; 2] {
    let gap = gap.with_length(100);
    [gap.x as i8, gap.y as i8]
}
