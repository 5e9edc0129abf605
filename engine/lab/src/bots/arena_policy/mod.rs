//! How bots play in real time: from the arena's view alone, several times a second, with no copy of the run.
//!
//! Each decision takes the room as a person would see it (`senses`), maps the cost of reaching each cell
//! nearby (`cost_map`), picks a cell to head for (`plan`), steps around shots (`dodging`), and aims
//! (`targeting`). The controls are then held until the next decision.

mod cost_map;
mod dodging;
mod plan;
mod route;
mod senses;
mod targeting;

use route::Route;
pub use senses::Reflexes;
use senses::Senses;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{
    ArenaView, BodyView, CELL, Compass, KeyAction, Movement, PickupView, Point, Side, Square,
};
use roguewright_engine::{Controls, Input, Run};

use cost_map::CostMap;
use targeting::Targeting;

/// After standing on a pickup for this many decisions, the bot gives up on it.
const PATIENCE: u32 = 5;
/// After this many decisions with nothing gained the bot stops dodging, and after twice as many it strays too.
const STALEMATE_DECISIONS: u32 = 80;
/// What is more steps off than this may lie outside the [`CostMap`], and is reached by a [`Route`].
const FAR_STEPS: u32 = 14;
/// Abilities are used when an enemy is this near, and a charged one is held for so many ticks.
const ABILITY_RANGE: i32 = 3 * CELL;
const CHARGE_TICKS: u32 = 45;
/// What a pickup is worth during a fight, in the units of [`CostMap`].
const PICKUP: i64 = 60;
const PICKUP_WHEN_HURT: i64 = 160;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Caution {
    Careful,
    /// The bot sees no danger, and half of its steps are at random.
    Careless,
}

#[derive(Debug)]
pub struct ArenaPolicy {
    caution: Caution,
    reflexes: Reflexes,
    senses: Senses,
    route: Route,
    held: Controls,
    /// The ticks from the last decision to the next, and how many of them are left.
    interval: u32,
    ticks_left: u32,
    /// The keys for walking are tapped, and not held, since the goal is the next cell.
    is_tapping: bool,
    targeting: Targeting,
    /// The friends with whom the hero has interacted, by room and entry.
    addressed: Vec<(Square, String)>,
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
            reflexes: Reflexes::REGULAR,
            senses: Senses::default(),
            route: Route::default(),
            held: Controls::default(),
            interval: 0,
            ticks_left: 0,
            is_tapping: false,
            targeting: Targeting::default(),

            addressed: Vec::new(),
            left_lying: Vec::new(),
            standing_for: 0,
            situation: Default::default(),
        }
    }

    #[must_use]
    pub fn with_reflexes(self, reflexes: Reflexes) -> Self {
        Self { reflexes, ..self }
    }

    #[inline(never)]
    pub fn steer(&mut self, run: &Run, dice: &mut Generator) -> Input {
        if self.ticks_left == 0 {
            let view = run.arena().map(|view| self.senses.perceive(view, self.reflexes));
            // No one fumbles a walk through a room that holds no danger.
            let is_calm = view.as_ref().is_some_and(|view| view.bodies.iter().all(|body| body.side != Side::Enemies));
            if is_calm || self.held.interact || !self.reflexes.lapses(dice) {
                self.held = view.and_then(|view| self.decide(&view, dice)).unwrap_or_default();
            }
            self.interval = if is_calm { Reflexes::EXPERT.interval } else { self.reflexes.interval };
            self.ticks_left = self.interval;
        }
        self.ticks_left -= 1;
        let controls = self.held;
        // Cell by cell, a key that stayed down for the whole of a slow player's interval would make two steps.
        if self.ticks_left + 1 < self.interval && self.is_tapping {
            return Input::Tick(controls.walking([0; 2]));
        }
        Input::Tick(controls)
    }

    fn decide(&mut self, view: &ArenaView, dice: &mut Generator) -> Option<Controls> {
        let hero = view.bodies.first()?;
        let room = view.dungeon.chambers.get(view.dungeon.here)?.at;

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
        if view.movement == Movement::Free && controls.aim != [0; 2] {
            let [x, y] = controls.aim.map(|part| i32::from(part) * CELL);
            controls.aim = direction(self.reflexes.askew(Point { x, y }, dice));
        }
        controls.slots = abilities(view, hero, &enemies, self.held.slots);
        // A press counts only after a tick without it.
        controls.ability = hero.health <= hero.max_health / 2 && !enemies.is_empty() && !self.held.ability;

        let friend = view.bodies[1..].iter().find(|body| {
            body.side == Side::Heroes
                && body.goal.is_none()
                && enemies.is_empty()
                && !self.addressed.iter().any(|(there, entry)| *there == room && *entry == body.appearance.entry)
        });
        if let Some(friend) = friend.filter(|friend| {
            hero.goal.is_none() && friend.at.square().steps_to(cost_map.start) <= 1 && !self.held.interact
        }) {
            self.addressed.push((room, friend.appearance.entry.clone()));
            controls.aim = direction(friend.at - hero.at);
            controls.interact = true;
            return Some(controls);
        }
        let goal = self.goal(view, &cost_map, &enemies, friend, room);
        let goal = goal.and_then(|goal| self.route.waypoint(view, &cost_map, room, goal));
        self.is_tapping =
            view.movement == Movement::Cells && goal.is_none_or(|goal| goal.steps_to(cost_map.start) <= 1);

        let next = goal
            .filter(|_| self.caution == Caution::Careful && idle <= 2 * STALEMATE_DECISIONS || dice.below(2) == 0)
            .map(|goal| cost_map.first_step(goal));
        let next = next.unwrap_or_else(|| cost_map.start.beside(Compass::ALL[dice.index(4)]));
        controls.sprint = enemies.is_empty() && goal.is_some_and(|goal| goal.steps_to(cost_map.start) > 4)
            || self.reflexes.sprints && cost_map.danger(cost_map.start) > 0;
        if view.movement == Movement::Free {
            controls.walk =
                Some(next.center() - hero.at).filter(|gap| !gap.is_within(CELL / 4)).map_or([0; 2], by_keys);
            if self.caution == Caution::Careful && idle <= STALEMATE_DECISIONS {
                let dodge = dodging::dodge(view, hero, controls.walk);
                controls.sprint &= view.shots.iter().all(|shot| shot.side != Side::Enemies);
                controls.walk = dodge;
            }
        } else if next != cost_map.start {
            controls.walk = direction(next.center() - cost_map.start.center());
            if !self.reflexes.uses_aim_keys {
                controls.fire &= controls.aim == controls.walk && hero.goal.is_none();
                controls.aim = [0; 2];
            }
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
        let is_to_be_had = |pickup: &&PickupView| pickup.price.as_ref().is_none_or(|price| price.is_affordable);
        let lying = view.pickups.iter().filter(is_to_be_had).map(|pickup| pickup.at.square());
        self.standing_for = if lying.clone().any(|at| at == hero.at.square()) { self.standing_for + 1 } else { 0 };
        if self.standing_for > PATIENCE {
            self.left_lying.push((room, hero.at.square()));
        }
        let pickups = lying.filter(|at| !self.left_lying.contains(&(room, *at)));
        let by_distance = |at: &Square| at.steps_to(cost_map.start);
        let is_armed = !view.weapons.is_empty() || view.actions.iter().any(|action| action.used.is_none());
        if let Some(nearest) =
            enemies.iter().map(|enemy| enemy.at.square()).min_by_key(by_distance).filter(|_| is_armed)
        {
            if by_distance(&nearest) > FAR_STEPS && cost_map.cheapest(pickups.clone()).is_none() {
                return Some(nearest);
            }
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
        let is_far = |at: &Square| by_distance(at) > FAR_STEPS;
        let far_off = || pickups.clone().chain(beside()).filter(is_far).min_by_key(by_distance);
        cost_map
            .cheapest(pickups.clone())
            .or_else(|| cost_map.cheapest(beside()))
            .or_else(far_off)
            .or_else(|| plan::exit(view))
    }
}

/// A displacement as the short vector that controls take.
fn direction(gap: Point) -> [i8; 2] {
    let gap = gap.with_length(100);
    [gap.x as i8, gap.y as i8]
}

/// The nearest of the eight directions that keys can give.
fn by_keys(gap: Point) -> [i8; 2] {
    // The tangent of an eighth of a half turn is 0.414.
    [(gap.x, gap.y), (gap.y, gap.x)]
        .map(|(own, other)| if own.abs() * 12 > other.abs() * 5 { own.signum() as i8 } else { 0 })
}

/// The keys of abilities to hold next. The bot cannot know what they do, so it uses them when it is hard pressed.
fn abilities(view: &ArenaView, hero: &BodyView, enemies: &[&BodyView], held: u32) -> u32 {
    let is_pressed = enemies.iter().any(|enemy| (enemy.at - hero.at).is_within(ABILITY_RANGE))
        || view.areas.iter().any(|area| area.is_hostile && area.touches(hero.at, hero.radius));
    let keys = view.actions.iter().filter_map(|action| {
        let bit = 1 << action.slot?;
        let is_down = match action.used? {
            KeyAction::Release => action.is_ready && !enemies.is_empty() && action.held < CHARGE_TICKS,
            KeyAction::Hold => is_pressed,
            _ => is_pressed && action.is_ready && held & bit == 0,
        };
        is_down.then_some(bit)
    });
    keys.sum()
}
