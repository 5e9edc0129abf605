//! Moving everyone for one tick: the hero by the player's controls, and the others by their gaits.

use super::Controls;
use super::roster::{Mover, Roster};
use super::tick::{Tick, standing};
use crate::content::{Compass, DoorState, Gait, Movement};
use crate::declare::fields::{EntryId, Steps};
use crate::kernel::bodies;
use crate::space::{CELL, Door, LOOKAHEAD, Move, Point, Surroundings, Vision};
use crate::time::TICKS_PER_SECOND;
use crate::world::{Side, Stream, Task};

/// How far a shove carries someone in a tick.
const SHOVE_PACE: i32 = CELL / 4;
/// How often a chaser rolls for losing its way, in ticks.
const STRAYING_INTERVAL: u32 = TICKS_PER_SECOND / 2;
/// When movement is cell by cell, a wanderer turns on average once in this many steps.
const STEPS_PER_TURN: u64 = 3;

impl Tick<'_> {
    /// Moves every standing fighter.
    pub(super) fn move_bodies(&mut self, controls: Controls, roster: &mut Roster) {
        let doors = self.arena.dungeon.chamber().map(|chamber| chamber.doors.clone()).unwrap_or_default();
        let hero_count = self.world.hero_count();
        let around = Surroundings { movement: self.game.settings.arena.movement, doors: &doors, hero_count };
        let lead = standing(self.world, &self.arena.space.bodies).map(|(row, ..)| row).next();
        let lead = lead.filter(|row| *row < hero_count);
        let has_treads = self.arena.space.terrain.legend.iter().any(|tile| self.steps_of_tile(*tile).is_some());
        self.arena.space.index_bodies();
        for row in 0..roster.movers.len() {
            self.arena.space.prefetch_body(row + LOOKAHEAD);
            let (fighter, Mover { entry, pace }) = (roster[row], roster.movers[row]);
            if !fighter.is_standing {
                continue;
            }
            let before = self.arena.space.bodies[row];
            let is_hero = row < hero_count;
            let direction = if is_hero {
                self.hero_direction(row, controls)
            } else if self.strays(row) {
                self.arena.space.bodies[row].facing
            } else if before.goal.is_none() && pace > 0 {
                self.own_direction(around, row, (fighter.side, entry), lead)
            } else {
                Point::ZERO
            };
            let shove_pace = if before.dash_pace > 0 { before.dash_pace } else { SHOVE_PACE };
            let distance = if before.is_shoved { shove_pace } else { pace };
            let is_stopped = self.arena.space.move_body(around, Move { row, direction, distance });
            if is_hero {
                self.note_doors(&doors, row, direction.compass().filter(|_| is_stopped));
            }
            if is_stopped {
                self.arena.agenda.push_back(Task::Blocked(fighter.entity));
            }
            let after = &self.arena.space.bodies[row];
            roster.follow(row, after);
            let has_arrived = || after.at.square() != before.at.square() || before.is_airborne;
            if has_treads && !before.flies && !after.is_airborne && has_arrived() {
                self.note_tile(row);
            }
            if is_hero {
                self.note_buttons(row, controls);
            }
        }
        self.arena.space.index_bodies();
    }

    /// Notes a shut door that has `stopped` the hero going that way, and an open one that they stand in.
    fn note_doors(&mut self, doors: &[Door], row: usize, stopped: Option<Compass>) {
        let arena = &mut *self.arena;
        let here = arena.space.bodies[row].at.square();
        let ahead = stopped.and_then(|way| arena.space.door_at(doors, here.beside(way)));
        if let Some(Door { side, state: DoorState::Closed | DoorState::Locked, .. }) = ahead {
            arena.barred = Some(side);
            arena.barred_at = arena.tick;
        }
        if let Some(Door { side, state: DoorState::Open, .. }) = arena.space.door_at(doors, here) {
            arena.agenda.push_back(Task::Exit(side));
        }
    }

    /// Notes the steps of the tile that someone has just walked onto, if it has any.
    fn note_tile(&mut self, row: usize) {
        let space = &self.arena.space;
        if let Some(steps) = self.steps_of_tile(space.terrain.tile(space.bodies[row].at.square())) {
            self.arena.agenda.push_back(Task::Tread(self.world.fighters[row].entity, steps));
        }
    }

    fn steps_of_tile(&self, tile: Option<EntryId>) -> Option<Steps> {
        Some(self.game.tile(tile?)?.program).filter(|steps| !self.game[*steps].steps.is_empty())
    }

    /// Whether a chaser has lost its way. Now and then that is rolled afresh, with a direction to stray in.
    fn strays(&mut self, row: usize) -> bool {
        let body = &mut self.arena.space.bodies[row];
        let timers = &mut self.arena.timers[row];
        if self.arena.tick.is_multiple_of(STRAYING_INTERVAL) {
            let accuracy = bodies::accuracy(self.game, self.world, self.world.fighters[row].entity);
            let dice = self.dice.stream(Stream::Moves);
            timers.is_straying = body.gait == Gait::Chase && accuracy < 100 && dice.below(100) as i64 >= accuracy;
            if timers.is_straying {
                body.facing = Point::from(Compass::East).turned(dice.below(360) as i64);
            }
        }
        timers.is_straying
    }

    /// The way that someone who acts by themselves wants to go. `lead` is the row of the hero who is in the room.
    fn own_direction(
        &mut self,
        around: Surroundings<'_>,
        row: usize,
        who: (Side, EntryId),
        lead: Option<usize>,
    ) -> Point {
        let body = self.arena.space.bodies[row];
        match body.gait {
            Gait::Still => Point::ZERO,
            Gait::Ahead => body.facing,
            Gait::Wander => {
                let dice = self.dice.stream(Stream::Moves);
                let is_by_cells = around.movement == Movement::Cells;
                let odds = if is_by_cells { STEPS_PER_TURN } else { TICKS_PER_SECOND.into() };
                if body.is_moving && dice.below(odds) > 0 {
                    return body.facing;
                }
                let degrees = if is_by_cells { 90 * dice.below(4) } else { dice.below(360) };
                body.facing.turned(degrees as i64)
            }
            Gait::Chase | Gait::Flee => self.direction_by_target(around, row, who, lead).unwrap_or(Point::ZERO),
        }
    }

    /// An enemy's target is the hero, and a friend's is the nearest enemy. `None` if it sees no target.
    fn direction_by_target(
        &mut self,
        around: Surroundings<'_>,
        row: usize,
        who: (Side, EntryId),
        lead: Option<usize>,
    ) -> Option<Point> {
        let (side, entry) = who;
        let space = &mut self.arena.space;
        let here = space.bodies[row].at;
        let is_enemy = side == Side::Enemies;
        let target = if is_enemy {
            space.bodies[lead?].at
        } else {
            let enemies = standing(self.world, &space.bodies).filter(|(_, other, _)| other.side == Side::Enemies);
            enemies.map(|(.., body)| body.at).min_by_key(|at| (*at - here).length_squared())?
        };
        let sees = Vision::of_fighter(self.game.enemy(entry)).sees(&space.terrain, here, target);
        // Only enemies share the field that leads to the hero. Friends go as the crow flies.
        sees.then(|| space.steer(around, row, target, is_enemy))
    }
}
