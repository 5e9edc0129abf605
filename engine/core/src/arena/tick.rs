//! The first part of a tick: everything moves, and what comes of that is put on the agenda.

use super::Controls;
use super::motion::Stride;
use super::senses::sees_place;
use crate::content::{Compass, Gait, Movement, Passage};
use crate::effects::{Env, Exec};
use crate::game::Compiled;
use crate::nodes::bodies;
use crate::world::{
    Arena, CELL, Dice, EntityId, Interval, Moment, Point, Runaway, Side, Stream, TICKS_PER_SECOND, Task, Touch, World,
    pace, radius,
};

/// A press of fire that comes up to this many ticks too early is kept.
const EARLY_TICKS: u32 = 20;
/// How near the hero has to come to pick something up.
const REACH: i32 = CELL * 3 / 5;

pub fn tick(cx: &mut Exec<'_>, controls: Controls) {
    let game = cx.game;
    (cx.world.progress.inputs_this_turn, cx.world.progress.ticks) = (0, cx.world.progress.ticks.saturating_add(1));
    cx.world.pass_moment(Moment::Tick, None);
    let paces = paces(cx, controls.sprint);
    // The arena is taken out so that it can change while the rest of the world is read.
    let Some(mut arena) = cx.world.arena.take() else { return };
    (arena.tick, arena.dungeon.ticks) = (arena.tick.saturating_add(1), arena.dungeon.ticks.saturating_add(1));
    let is_overdue = arena.dungeon.ticks / TICKS_PER_SECOND >= game.settings.limits.seconds_per_level;
    let mut scene = Tick { game, world: cx.world, dice: cx.dice, arena: &mut arena };
    scene.move_bodies(controls, &paces);
    scene.move_shots();
    scene.touch();
    scene.keep_time();
    cx.world.arena = Some(arena);
    if is_overdue {
        cx.stall(Runaway::Seconds);
    }
}

/// How far each actor may go in this tick.
fn paces(cx: &mut Exec<'_>, sprints: bool) -> Vec<i32> {
    let (sprint, mut paces) = (cx.game.settings.arena.sprint, vec![0; cx.world.actors.len()]);
    for (row, slot) in paces.iter_mut().enumerate() {
        let actor = cx.world.actors[row].entity;
        if cx.world.body(actor).is_some() {
            cx.machine.refill_meter(cx.game);
            let speed = bodies::speed(&mut cx.read_as(Env::of(actor, Some(actor)), Stream::Moves), actor);
            *slot = pace(if sprints && row < cx.world.piles.len() { speed * sprint } else { speed });
        }
    }
    paces
}

struct Tick<'a> {
    game: &'a Compiled,
    world: &'a World,
    dice: &'a mut Dice,
    arena: &'a mut Arena,
}

impl Tick<'_> {
    fn is_standing(&self, row: usize) -> bool {
        self.arena.bodies[row].is_present && !self.world.actors[row].fallen
    }

    fn move_bodies(&mut self, controls: Controls, paces: &[i32]) {
        let (movement, heroes) = (self.game.settings.arena.movement, self.world.piles.len());
        let lead = (0..heroes).find(|row| self.is_standing(*row));
        self.arena.crowd.gather(&self.arena.terrain, &self.arena.bodies);
        for (row, &pace) in paces.iter().enumerate().take(self.arena.bodies.len()) {
            if !self.is_standing(row) {
                continue;
            }
            let (actor, before) = (self.world.actors[row].entity, self.arena.bodies[row]);
            let mut stride = Stride { row, is_hero: row < heroes, wish: Point::ZERO, pace };
            if stride.is_hero {
                stride.wish = self.hero_wish(row, controls);
            } else if !self.strays(row) && before.goal.is_none() && pace > 0 {
                stride.wish = self.wish(stride, lead);
            } else if self.arena.bodies[row].is_straying {
                stride.wish = self.arena.bodies[row].facing;
            }
            if self.arena.stride(movement, stride, heroes) {
                self.arena.agenda.push_back(Task::Blocked(actor));
            }
            let square = self.arena.bodies[row].at.square();
            let tile = self.arena.terrain.tile(square).filter(|_| square != before.at.square() && !before.flies);
            if let Some(steps) = tile
                .and_then(|tile| self.game.tile(tile))
                .map(|tile| tile.program)
                .filter(|steps| !self.game[*steps].steps.is_empty())
            {
                self.arena.agenda.push_back(Task::Tread(actor, steps));
            }
            if stride.is_hero {
                self.press(row, controls);
            }
        }
        self.arena.crowd.gather(&self.arena.terrain, &self.arena.bodies);
    }

    /// Cell by cell, a tap that comes during a step is kept until that is over.
    fn hero_wish(&mut self, row: usize, controls: Controls) -> Point {
        let (walk, pilot) = (Point::of_stick(controls.walk), &mut self.arena.pilot);
        if std::mem::replace(&mut pilot.walk, walk.compass()) != walk.compass() {
            pilot.next_step = walk.compass().or(pilot.next_step);
        }
        let tap = pilot.next_step.take_if(|_| self.arena.bodies[row].goal.is_none());
        tap.filter(|_| self.game.settings.arena.movement == Movement::Cells).map_or(walk, Point::from)
    }

    fn press(&mut self, row: usize, controls: Controls) {
        let (hero, arena) = (self.world.actors[row].entity, &mut *self.arena);
        let pressed = Controls::default()
            .with_buttons(controls.buttons() & !std::mem::replace(&mut arena.pilot.buttons, controls.buttons()));
        let (aim, body) = (Point::of_stick(controls.aim), &mut arena.bodies[row]);
        match (aim.compass(), self.game.settings.arena.movement) {
            (None, _) => {}
            (Some(way), Movement::Cells) => body.facing = way.into(),
            (Some(_), Movement::Free) => body.facing = aim.with_length(CELL),
        }
        arena.pilot.fires_next |= pressed.fire && body.ready_at <= arena.tick + EARLY_TICKS;
        let fires = body.ready_at <= arena.tick
            && (std::mem::take(&mut arena.pilot.fires_next) || controls.fire || self.game.settings.arena.auto_fire);
        let (at, ahead) = (body.at, body.at + body.facing);
        let others = self
            .world
            .actors
            .iter()
            .zip(&arena.bodies)
            .filter(|(other, body)| body.is_present && !other.fallen && other.entity != hero);
        let addressed = pressed.interact.then(|| {
            others
                .filter(|(_, other)| (other.at - ahead).is_within(CELL * 3 / 5 + other.radius / 2))
                .min_by_key(|(_, other)| (other.at - ahead).length_squared())
        });
        let pickups = arena
            .dungeon
            .chamber()
            .into_iter()
            .flat_map(|chamber| &chamber.pickups)
            .filter(|pickup| (pickup.at - at).is_within(REACH));
        arena.agenda.extend(pickups.map(|pickup| Task::Collect(hero, *pickup)));
        let presses = [
            addressed.flatten().map(|(other, _)| Task::Address(other.entity, hero)),
            pressed.switch.then_some(Task::Switch(hero)),
            pressed.ability.then_some(Task::Ability(hero)),
            fires.then_some(Task::Fire(hero)),
        ];
        arena.agenda.extend(presses.into_iter().flatten());
    }

    /// Whether a chaser has lost its way. Twice a second that is rolled afresh, with a direction to stray in.
    fn strays(&mut self, row: usize) -> bool {
        let (actor, body) = (self.world.actors[row].entity, &mut self.arena.bodies[row]);
        if self.arena.tick.is_multiple_of(TICKS_PER_SECOND / 2) {
            let (accuracy, dice) = (bodies::accuracy(self.game, self.world, actor), self.dice.stream(Stream::Moves));
            body.is_straying = body.gait == Gait::Chase && accuracy < 100 && dice.below(100) as i64 >= accuracy;
            if body.is_straying {
                body.facing = Point::from(Compass::East).turned(dice.below(360) as i64);
            }
        }
        body.is_straying
    }

    /// The way that someone who acts by themselves wants to go.
    fn wish(&mut self, stride: Stride, lead: Option<usize>) -> Point {
        let (body, actor) = (self.arena.bodies[stride.row], &self.world.actors[stride.row]);
        let is_by_cells = self.game.settings.arena.movement == Movement::Cells;
        match body.gait {
            Gait::Still => return Point::ZERO,
            Gait::Ahead => return body.facing,
            Gait::Wander => {
                let dice = self.dice.stream(Stream::Moves);
                let turns = !body.is_moving || dice.below(if is_by_cells { 3 } else { TICKS_PER_SECOND.into() }) == 0;
                return if turns {
                    body.facing.turned(if is_by_cells { 90 * dice.below(4) } else { dice.below(360) } as i64)
                } else {
                    body.facing
                };
            }
            Gait::Chase | Gait::Flee => {}
        }
        let enemies = (0..self.arena.bodies.len())
            .filter(|row| self.is_standing(*row) && self.world.actors[*row].side == Side::Enemies);
        let quarry = if actor.side == Side::Enemies {
            lead
        } else {
            enemies.min_by_key(|row| (self.arena.bodies[*row].at - body.at).length_squared())
        };
        let Some(there) = quarry.map(|row| self.arena.bodies[row].at) else { return Point::ZERO };
        let gap = there - body.at;
        let flees = body.gait == Gait::Flee || body.distance > CELL && gap.is_within(body.distance - CELL);
        if !sees_place(self.game, self.world[actor.entity].entry, &self.arena.terrain, body.at, there)
            || !flees && gap.is_within(body.distance.max(CELL / 4))
        {
            return Point::ZERO;
        }
        let (here, terrain, heroes) = (body.at.square(), &*self.arena.terrain, self.world.piles.len());
        let is_open = |passage| passage == Passage::Ground || body.flies && passage == Passage::Hole;
        if !is_by_cells && (flees || gap.is_within(4 * CELL) && terrain.is_clear(body.at, there, is_open)) {
            return if flees { -gap } else { gap };
        }
        let open = Compass::ALL.map(|way| {
            if is_by_cells {
                self.arena.can_step(stride, way, heroes)
            } else {
                terrain.bears(here.beside(way), body.flies)
            }
        });
        // Only enemies share the field, which leads to the hero. Friends go as the crow flies.
        let field =
            (actor.side == Side::Enemies).then(|| self.arena.fields.toward(terrain, there.square(), body.flies));
        let remoteness = |at: crate::world::Square| {
            (field.map_or(0, |field| field.steps(terrain, at)), (at.center() - there).length_squared())
        };
        let options = Compass::ALL.into_iter().filter(|way| open[*way as usize]).map(|way| here.beside(way));
        let best = match flees {
            true => options.max_by_key(|at| remoteness(*at)).filter(|at| remoteness(*at) > remoteness(here)),
            false => options.min_by_key(|at| remoteness(*at)).filter(|at| remoteness(*at) < remoteness(here)),
        };
        best.map_or(Point::ZERO, |at| at.center() - if is_by_cells { here.center() } else { body.at })
    }

    fn move_shots(&mut self) {
        let Arena { shots, bodies, crowd, terrain, agenda, .. } = &mut *self.arena;
        for shot in shots {
            let Some(projectile) = self.game.projectile(self.world[shot.entity].entry) else {
                shot.range = 0;
                continue;
            };
            let (step, size) = (pace(projectile.speed).max(1), radius(projectile.size));
            (shot.at, shot.range) = (shot.at + shot.heading.with_length(step), shot.range.saturating_sub(step).max(0));
            let mut struck = crowd
                .near(terrain, shot.at, size)
                .filter(|row| (bodies[*row].at - shot.at).is_within(bodies[*row].radius + size))
                .map(|row| &self.world.actors[row]);
            let struck =
                struck.find(|actor| actor.side != shot.side && !actor.fallen && !shot.hits.contains(&actor.entity));
            if let Some(actor) = struck {
                shot.hits.push(actor.entity);
                agenda.push_back(Task::Hit(shot.entity, actor.entity));
            }
            if shot.hits.len() > projectile.pierce as usize || terrain.passage(shot.at.square()) == Passage::Wall {
                shot.range = 0;
            }
        }
    }

    fn touch(&mut self) {
        let Arena { bodies, crowd, terrain, touches, agenda, tick, .. } = &mut *self.arena;
        touches.retain(|touch| touch.until > *tick);
        let friends = self
            .world
            .actors
            .iter()
            .zip(&*bodies)
            .filter(|(actor, body)| actor.side == Side::Heroes && body.is_present && !actor.fallen);
        for (friend, body) in friends {
            for (enemy, other) in
                crowd.near(terrain, body.at, body.radius).map(|row| (&self.world.actors[row], &bodies[row]))
            {
                let is_touching = enemy.side == Side::Enemies
                    && !enemy.fallen
                    && (other.at - body.at).is_within(body.radius + other.radius);
                if is_touching
                    && !touches.iter().any(|touch| (touch.friend, touch.enemy) == (friend.entity, enemy.entity))
                {
                    touches.push(Touch {
                        friend: friend.entity,
                        enemy: enemy.entity,
                        until: tick.saturating_add(TICKS_PER_SECOND),
                    });
                    agenda.extend([Task::Touch(friend.entity, enemy.entity), Task::Touch(enemy.entity, friend.entity)]);
                }
            }
        }
    }

    fn keep_time(&mut self) {
        let room = self
            .arena
            .dungeon
            .chamber()
            .filter(|chamber| !chamber.is_cleared)
            .and_then(|chamber| self.game.room(chamber.room));
        let Arena { bodies, expiries, agenda, tick, .. } = &mut *self.arena;
        agenda.extend(
            room.iter()
                .flat_map(|room| &room.spawners)
                .filter(|(_, interval)| interval.is_due(*tick))
                .map(|(enemy, _)| Task::Spawn(*enemy)),
        );
        let standing =
            || self.world.actors.iter().zip(&*bodies).filter(|(actor, body)| body.is_present && !actor.fallen);
        let ready = standing().filter(|(actor, body)| body.ready_at <= *tick && !self.world.is_hero(actor.entity));
        agenda.extend(ready.map(|(actor, _)| Task::Think(actor.entity)));
        agenda.extend(expiries.extract_if(.., |expiry| expiry.at <= *tick).map(|expiry| Task::Expire(expiry.status)));
        if Interval::of(self.game.settings.arena.turn_seconds).is_due(*tick) {
            let each = |task: fn(EntityId) -> Task| standing().map(move |(actor, _)| task(actor.entity));
            agenda.extend(each(Task::EndTurn).chain([Task::EndRound, Task::StartRound]).chain(each(Task::StartTurn)));
            for (actor, body) in self.world.actors.iter().zip(bodies) {
                body.awaits_turn = body.is_present && !actor.fallen;
            }
        }
        agenda.push_back(Task::Review);
    }
}
