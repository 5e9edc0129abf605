//! One tick of every projectile and area: it moves, meets walls and fighters, and may come to its end.

use std::collections::VecDeque;

use prefetch_index::prefetch_index;

use super::roster::Roster;
use super::tick::Tick;
use crate::content::{Aim, Passage, ProjectileEntry, Repeats, ShotForm, ShotMotion};
use crate::kernel::shots::ENDED;
use crate::space::{Body, CELL, LOOKAHEAD, Point, Space};
use crate::world::{Arena, EntityId, Shot, Side, Task, World};

/// How far a seeking projectile looks for someone.
const SEEKING_RANGE: i32 = 10 * CELL;
/// It looks again once in so many ticks. Each does so in another tick, which spreads the work.
const SEEKING_INTERVAL: u32 = 12;
/// What has turned back gives up after flying this much further than it went out, as its shooter may outrun it.
const HOMEWARD_ALLOWANCE: i32 = 20 * CELL;

/// One projectile, with all that it can meet.
struct Flying<'a> {
    shot: &'a mut Shot,
    declared: &'a ProjectileEntry,
    world: &'a World,
    space: &'a Space,
    roster: &'a Roster,
    agenda: &'a mut VecDeque<Task>,
}

impl Tick<'_> {
    pub(super) fn move_shots(&mut self, roster: &Roster) {
        let (game, world) = (self.game, self.world);
        let Arena { shots, space, agenda, .. } = &mut *self.arena;
        let is_end_heard = world.listeners.may_hear(ENDED.key);
        for index in 0..shots.len() {
            prefetch(&shots[index..], world, space, roster);
            let shot = &mut shots[index];
            if shot.is_spent() {
                continue;
            }
            let Some(declared) = game.projectile(world[shot.entity].entry) else {
                shot.range = 0;
                continue;
            };
            let meets_wall = Flying { shot, declared, world, space, roster, agenda }.advance();
            if meets_wall && !game[declared.at_wall].steps.is_empty() {
                agenda.push_back(Task::RunShot(shot.entity, declared.at_wall));
            }
            if shot.is_spent() && (is_end_heard || !game[declared.at_end].steps.is_empty()) {
                agenda.push_back(Task::EndShot(shot.entity));
            }
        }
    }
}

/// [Prefetches](LOOKAHEAD) for the shots that are still to move. Each stage needs what an earlier one has brought.
#[inline]
fn prefetch(shots: &[Shot], world: &World, space: &Space, roster: &Roster) {
    prefetch_index(shots, 4 * LOOKAHEAD);
    if let Some(shot) = shots.get(2 * LOOKAHEAD) {
        space.prefetch_place(shot.at);
        prefetch_index(&world.entities, shot.entity.index());
        prefetch_index(&shot.hits, shot.hits.len().saturating_sub(1));
        roster.prefetch_row(shot.target.unwrap_or_default());
    }
    if let Some(shot) = shots.get(LOOKAHEAD) {
        roster.prefetch(shot.target.unwrap_or_default());
    }
}

impl Flying<'_> {
    /// Plays the tick, and returns whether the projectile has met a wall.
    fn advance(&mut self) -> bool {
        self.shot.age = self.shot.age.saturating_add(self.shot.flight.is_timed.into());
        if let Some(spin) = self.shot.flight.spin {
            self.shot.heading = spin.turn(self.shot.heading).with_length(CELL);
        }
        if !self.shot.flight.is_flying() && !self.follow_anchor() {
            self.shot.range = 0;
            return false;
        }
        if self.shot.is_warning() {
            return false;
        }
        let (from, bounces) = (self.shot.at, self.shot.bounces);
        let is_stopped = self.shot.flight.is_flying() && self.fly();
        let has_run_out = is_stopped || self.shot.is_spent();
        let active = self.shot.age - self.shot.flight.warning;
        let is_used_up = self.strike(active);
        if self.shot.flight.meanwhile.is_some_and(|interval| interval.is_due(active)) {
            self.agenda.push_back(Task::RunShot(self.shot.entity, self.declared.meanwhile));
        }
        if is_stopped {
            // Whatever it leaves behind starts in the open.
            self.shot.at = from;
        }
        let is_over = is_used_up || self.shot.flight.life.is_some_and(|life| active >= life);
        if has_run_out && !is_over && self.shot.flight.motion == ShotMotion::Returns && !self.shot.is_returning {
            self.shot.is_returning = true;
            self.shot.range = self.shot.flight.range + HOMEWARD_ALLOWANCE;
            self.shot.forget_hits(|_| false);
        } else if is_over || is_stopped {
            self.shot.range = 0;
        }
        is_stopped || self.shot.bounces != bounces
    }

    /// Where a fighter stands. `None` once they have fallen.
    fn place_of(&self, fighter: Option<EntityId>) -> Option<Point> {
        Some(self.roster.places[self.roster.row_if_standing(fighter?)?])
    }

    /// Moves it along with its fighter, if it has one. `false` if they are gone.
    fn follow_anchor(&mut self) -> bool {
        if self.shot.flight.motion == ShotMotion::Stays {
            return true;
        }
        let Some(row) = self.shot.anchor.and_then(|anchor| self.roster.row_if_standing(anchor)) else { return false };
        let Body { at, facing, .. } = self.space.bodies[row];
        if self.shot.flight.motion == ShotMotion::Held {
            self.shot.heading = facing;
        }
        self.shot.at = at + self.shot.direction().with_length(self.shot.flight.offset);
        true
    }

    /// Steers it and moves it on, or off a wall. Returns whether a wall has stopped it.
    fn fly(&mut self) -> bool {
        if self.shot.is_returning {
            match self.place_of(self.shot.anchor).map(|home| home - self.shot.at) {
                Some(way) if !way.is_within(CELL / 2) => self.shot.heading = way.with_length(CELL),
                _ => self.shot.range = 0,
            }
        } else if self.shot.flight.homing.is_some() || self.shot.target.is_some() {
            self.seek();
        }
        let shot = &mut *self.shot;
        let step = shot.heading.with_length(shot.flight.pace);
        shot.range = shot.range.saturating_sub(shot.flight.pace).max(0);
        let (at, terrain) = (shot.at, &self.space.terrain);
        let is_wall = |step: Point| terrain.passage((at + step).square()) == Passage::Wall;
        let is_blocked = is_wall(step) && !shot.flight.passes_walls && !shot.is_returning;
        if !is_blocked || shot.bounces >= shot.flight.bounces {
            shot.at = at + step;
            return is_blocked;
        }
        let [across, down] = [Point { y: 0, ..step }, Point { x: 0, ..step }].map(is_wall);
        // At an outer corner neither way alone is blocked, and it comes straight back.
        shot.heading.x *= if across || !down { -1 } else { 1 };
        shot.heading.y *= if down || !across { -1 } else { 1 };
        shot.bounces += 1;
        shot.forget_hits(|_| false);
        false
    }

    fn seek(&mut self) {
        let own_tick = self.shot.age.wrapping_add(self.world[self.shot.entity].acquired);
        let looks_again = self.shot.age <= self.shot.flight.warning + 1 || own_tick.is_multiple_of(SEEKING_INTERVAL);
        // It had not hit its target a tick ago, and only an area can have hit several since.
        let has_hit = |target: EntityId| match self.shot.flight.form {
            ShotForm::Shot => self.shot.hits.last() == Some(&target),
            _ => self.shot.spares(target),
        };
        let is_lost = |target: EntityId| self.place_of(Some(target)).is_none() || has_hit(target);
        let target = self.shot.target.filter(|target| !is_lost(*target));
        // What has jumped goes straight for whom it has jumped to.
        let is_locked = self.shot.jumps > 0 && target.is_some();
        let homing = self.shot.flight.homing.filter(|_| !is_locked);
        self.shot.target = if homing.is_some() && looks_again { self.nearest_or(target) } else { target };
        let Some(way) = self.place_of(self.shot.target).map(|at| at - self.shot.at) else { return };
        match homing {
            Some(most) => self.shot.heading = most.steer(self.shot.heading, way),
            None if way != Point::ZERO => self.shot.heading = way.with_length(CELL),
            None => {}
        }
    }

    /// The nearest whom it could hit. While that goes for its `present` target, it need look no further than them.
    fn nearest_or(&self, present: Option<EntityId>) -> Option<EntityId> {
        let row = present.and_then(|target| self.roster.row_if_standing(target)).filter(|row| self.can_hit(*row));
        let distance = row.map(|row| (self.roster.places[row] - self.shot.at).length().saturating_add(1));
        self.nearest(self.shot.at, distance.map_or(SEEKING_RANGE, |distance| distance.min(SEEKING_RANGE)))
    }

    /// Whether it could hit the fighter of a row, if it had not done so already.
    fn is_against(&self, row: usize) -> bool {
        let fighter = &self.roster[row];
        let is_meant = match self.shot.flight.victims {
            Aim::Enemy => fighter.side != self.shot.side,
            Aim::Ally => fighter.side == self.shot.side && Some(fighter.entity) != self.world[self.shot.entity].owner,
            Aim::Side => fighter.side == self.shot.side,
            Aim::Anyone => true,
        };
        is_meant && fighter.is_standing && !fighter.is_untouchable
    }

    fn can_hit(&self, row: usize) -> bool {
        self.is_against(row) && !self.shot.spares(self.roster[row].entity)
    }

    fn nearest(&self, to: Point, reach: i32) -> Option<EntityId> {
        let row = if self.shot.side == Side::Enemies && self.shot.flight.victims == Aim::Enemy {
            // Enemies go for the hero, who need not be searched for.
            let is_near =
                |row: &usize| self.space.bodies[*row].is_present && (self.space.bodies[*row].at - to).is_within(reach);
            (0..self.world.hero_count()).filter(is_near).find(|row| self.can_hit(*row))
        } else {
            self.space.nearest(to, reach, |row| self.can_hit(row))
        };
        row.map(|row| self.roster[row].entity)
    }

    /// Notes whom it hits, `active` ticks after its warning. Returns whether that has used it up.
    fn strike(&mut self, active: u32) -> bool {
        let (world, space, roster) = (self.world, self.space, self.roster);
        match self.shot.flight.pulse {
            Some(pulse) if !pulse.is_due(active) => return false,
            Some(_) => self.shot.forget_hits(|_| false),
            None => {}
        }
        let is_area = self.shot.flight.form != ShotForm::Shot;
        if !is_area && self.shot.flight.repeats != Repeats::EachPass {
            let victim = space.first_overlapping(self.shot.at, self.shot.flight.radius, |row| self.can_hit(row));
            return victim.is_some_and(|row| self.hit_one(row));
        }
        let mut rows = space.in_zone(&self.shot.zone(&space.terrain));
        rows.retain(|row| self.is_against(*row));
        let is_inside = |fighter: EntityId| rows.binary_search(&(world[fighter].row as usize)).is_ok();
        if self.shot.flight.repeats == Repeats::EachPass {
            self.shot.forget_hits(is_inside);
        }
        let mut spared: Vec<_> = self.shot.hits.to_vec();
        spared.sort_unstable();
        let mut victims = rows.iter().filter(|row| spared.binary_search(&roster[**row].entity).is_err());
        if !is_area {
            return victims.next().is_some_and(|row| self.hit_one(*row));
        }
        victims.for_each(|row| self.note_hit(*row));
        false
    }

    fn note_hit(&mut self, row: usize) {
        let victim = self.roster[row].entity;
        self.shot.hits.push(victim);
        self.agenda.push_back(Task::Hit(self.shot.entity, victim));
    }

    /// A shot hits someone, and jumps on if it can. Returns whether it is used up.
    fn hit_one(&mut self, row: usize) -> bool {
        self.note_hit(row);
        let (at, reach) = (self.space.bodies[row].at, self.shot.flight.jump_range);
        if self.shot.jumps < self.shot.flight.jumps
            && let Some(next) = self.nearest(at, reach)
        {
            self.shot.jumps += 1;
            self.shot.target = Some(next);
            self.shot.range = self.shot.range.max(reach + 2 * CELL);
        }
        self.shot.hit_count() > i64::from(self.shot.flight.pierce) + i64::from(self.shot.jumps)
    }
}
