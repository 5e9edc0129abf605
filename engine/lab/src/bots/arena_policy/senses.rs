//! What makes a bot in a room play like a person: it notices things late, follows only a few, and aims askew.

use std::collections::VecDeque;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{ArenaView, Point, Side};

/// The limits of a player's eyes and hands. The times are near to those that people need to answer something new.
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    /// The ticks from one decision to the next.
    pub interval: u32,
    /// For how many decisions something has been in the room before it is noticed.
    delay: usize,
    /// How many of the enemies' projectiles are followed at once. They are the nearest.
    attention: usize,
    /// The most degrees by which the aim is off, either way.
    aim_error: u64,
    /// One decision in so many is missed, and the keys stay as they are.
    lapses: u64,
    /// Whether it thinks of sprinting out of danger.
    pub sprints: bool,
    /// Whether, cell by cell, it can walk one way and fire another.
    pub uses_aim_keys: bool,
}

impl Reflexes {
    /// It answers in 0.4 to 0.6 s.
    pub const NOVICE: Self =
        Self { interval: 12, delay: 2, attention: 2, aim_error: 16, lapses: 4, sprints: false, uses_aim_keys: false };
    /// It answers in 0.27 to 0.4 s.
    pub const REGULAR: Self =
        Self { interval: 8, delay: 2, attention: 4, aim_error: 8, lapses: 8, sprints: false, uses_aim_keys: true };
    /// It answers in 0.17 to 0.25 s.
    pub const EXPERT: Self =
        Self { interval: 5, delay: 2, attention: 10, aim_error: 3, lapses: 30, sprints: true, uses_aim_keys: true };

    pub fn lapses(self, dice: &mut Generator) -> bool {
        dice.below(self.lapses) == 0
    }

    /// An aim with its error. That is the sum of two rolls, so that small errors are the commonest.
    pub fn askew(self, aim: Point, dice: &mut Generator) -> Point {
        let error = dice.below(self.aim_error + 1) + dice.below(self.aim_error + 1);
        aim.turned(error as i64 - self.aim_error as i64)
    }
}

/// What has been in the room at the last few decisions.
#[derive(Debug, Default)]
pub struct Senses {
    /// For each, oldest first: the ids of the enemies and of what they have shot, sorted, with their places.
    seen: VecDeque<Vec<(u32, Point)>>,
}

impl Senses {
    /// The room as it is perceived. What is new is left out, and enemies are where they were at the last decision.
    pub fn perceive(&mut self, mut view: ArenaView, reflexes: Reflexes) -> ArenaView {
        let Some(hero) = view.bodies.first().map(|hero| hero.at) else { return view };
        let enemies = view.bodies.iter().filter(|it| it.side == Side::Enemies).map(|it| (it.id.number(), it.at));
        let shots = view.shots.iter().filter(|it| it.side == Side::Enemies).map(|it| (it.id.number(), it.at));
        let areas = view.areas.iter().filter(|it| it.is_hostile).map(|it| (it.id.number(), it.at));
        let mut now: Vec<_> = enemies.chain(shots).chain(areas).collect();
        now.sort_unstable_by_key(|(id, _)| *id);
        let place = |then: Option<&Vec<(u32, Point)>>, id: u32| {
            let then = then?;
            Some(then[then.binary_search_by_key(&id, |(id, _)| *id).ok()?].1)
        };
        let oldest = self.seen.front().filter(|_| self.seen.len() == reflexes.delay);
        view.shots.retain(|shot| shot.side != Side::Enemies || place(oldest, shot.id.number()).is_some());
        view.areas.retain(|area| !area.is_hostile || place(oldest, area.id.number()).is_some());
        for enemy in view.bodies.iter_mut().filter(|body| body.side == Side::Enemies) {
            enemy.at = place(self.seen.back(), enemy.id.number()).unwrap_or(enemy.at);
        }
        // What flies away needs no watching.
        view.shots.retain(|shot| shot.side != Side::Enemies || shot.velocity.dot(hero - shot.at) >= 0);
        view.shots.sort_by_key(|shot| (shot.side == Side::Enemies, (shot.at - hero).length_squared()));
        view.shots.truncate(view.shots.partition_point(|shot| shot.side != Side::Enemies) + reflexes.attention);
        self.seen.push_back(now);
        if self.seen.len() > reflexes.delay {
            self.seen.pop_front();
        }
        view
    }
}
