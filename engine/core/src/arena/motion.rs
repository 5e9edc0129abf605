//! Moving one body for one tick: cell by cell, or freely.

use crate::content::{Compass, DoorState, Movement};
use crate::world::{Arena, Body, CELL, Point, Square, Task, Terrain};

/// How fast a shove carries someone, in units a tick.
const SHOVE_PACE: i32 = CELL / 4;
/// Walls treat no one as wider than this, so that anyone fits through a gap of one cell.
const WIDEST: i32 = CELL * 2 / 5;
/// In a dense crowd, each gives way to only so many others, which keeps a tick's work in step with the crowd.
const MOST_JOSTLED: usize = 4;

/// One body's move.
#[derive(Clone, Copy)]
pub struct Stride {
    pub row: usize,
    pub is_hero: bool,
    /// The way that it wants to go, of any length.
    pub wish: Point,
    pub pace: i32,
}

impl Arena {
    fn door_at(&self, at: Square) -> Option<(Compass, DoorState)> {
        let doors = &self.dungeon.chamber()?.doors;
        doors.iter().find(|door| self.terrain.doorway(door.side) == at).map(|door| (door.side, door.state))
    }

    /// Only the hero goes through doors.
    fn admits(&self, at: Square, body: &Body, is_hero: bool) -> bool {
        let is_edge = at.x == 0 || at.y == 0 || at.x == self.terrain.width - 1 || at.y == self.terrain.height - 1;
        match is_edge.then(|| self.door_at(at)).flatten() {
            Some((_, state)) => is_hero && state == DoorState::Open,
            None => self.terrain.bears(at, body.flies),
        }
    }

    /// Whether someone stands in a cell, or is stepping into it, and bars it to this body.
    /// Anyone bars the way if they are solid, and those who act by themselves keep out of each other's cells.
    fn is_taken(&self, at: Square, stride: Stride, heroes: usize) -> bool {
        self.crowd.near(&self.terrain, at.center(), CELL).any(|row| {
            let other = &self.bodies[row];
            row != stride.row
                && other.goal.unwrap_or(other.at).square() == at
                && (other.is_solid || !stride.is_hero && row >= heroes)
        })
    }

    pub(super) fn can_step(&self, stride: Stride, way: Compass, heroes: usize) -> bool {
        let body = &self.bodies[stride.row];
        let next = body.at.square().beside(way);
        self.admits(next, body, stride.is_hero) && !self.is_taken(next, stride, heroes)
    }

    /// Returns whether something stopped it.
    pub(super) fn stride(&mut self, movement: Movement, stride: Stride, heroes: usize) -> bool {
        let before = self.bodies[stride.row];
        let is_stopped = match movement {
            _ if before.is_shoved => {
                self.bodies[stride.row].approach(SHOVE_PACE);
                false
            }
            Movement::Cells => self.step(stride, heroes),
            Movement::Free => self.slide(stride, heroes),
        };
        let body = &mut self.bodies[stride.row];
        body.is_moving = body.at != before.at;
        let (square, facing) = (body.at.square(), stride.wish.compass());
        if stride.is_hero && !before.is_shoved {
            let ahead = facing.filter(|_| is_stopped).and_then(|way| self.door_at(square.beside(way)));
            if let Some((side, DoorState::Closed | DoorState::Locked)) = ahead {
                (self.barred, self.barred_at) = (Some(side), self.tick);
            }
        }
        if let Some((side, DoorState::Open)) = self.door_at(square).filter(|_| stride.is_hero) {
            self.agenda.push_back(Task::Exit(side));
        }
        is_stopped
    }

    fn step(&mut self, stride: Stride, heroes: usize) -> bool {
        if let Some(way) = stride.wish.compass().filter(|_| self.bodies[stride.row].goal.is_none()) {
            let is_free = self.can_step(stride, way, heroes);
            let body = &mut self.bodies[stride.row];
            (body.facing, body.goal) = (way.into(), is_free.then(|| body.at.square().beside(way).center()));
            if !is_free {
                return true;
            }
        }
        self.bodies[stride.row].approach(stride.pace);
        false
    }

    fn slide(&mut self, stride: Stride, heroes: usize) -> bool {
        let mut body = self.bodies[stride.row];
        let push = self.jostle(stride, heroes);
        // Whoever is pushed back by the crowd stops pressing on, or those behind would squeeze all onto one spot.
        let is_queueing = !stride.is_hero
            && i64::from(push.x) * i64::from(stride.wish.x) + i64::from(push.y) * i64::from(stride.wish.y) < 0;
        let mut motion = stride.wish.with_length(if is_queueing { stride.pace / 4 } else { stride.pace }) + push;
        if !motion.is_within(CELL / 2) {
            motion = motion.with_length(CELL / 2);
        }
        let (half, mut is_stopped) = (body.radius.min(WIDEST), false);
        for part in [Point { y: 0, ..motion }, Point { x: 0, ..motion }].into_iter().filter(|part| *part != Point::ZERO)
        {
            // Only the leading edge is tested, so whoever is in a wall can still come out of it.
            let (ahead, aside) = (part.with_length(half), part.with_length(half).turned(90));
            let corners = [aside, -aside].map(|side| (body.at + part + ahead + side).square());
            match corners.map(|at| self.admits(at, &body, stride.is_hero)) {
                [true, true] => body.at = body.at + part,
                // A corner that only just catches is rounded.
                [left, right]
                    if left != right && self.admits((body.at + part + ahead).square(), &body, stride.is_hero) =>
                {
                    body.at = body.at + if left { aside } else { -aside }.with_length(part.length().min(half / 2));
                }
                _ => is_stopped = true,
            }
        }
        if stride.wish != Point::ZERO {
            body.facing = stride.wish.with_length(CELL);
        }
        self.bodies[stride.row] = body;
        is_stopped && stride.wish != Point::ZERO
    }

    /// How far those who overlap a body push it.
    fn jostle(&self, stride: Stride, heroes: usize) -> Point {
        let body = &self.bodies[stride.row];
        let others =
            self.crowd.near(&self.terrain, body.at, body.radius).filter(|row| *row != stride.row && !body.is_solid);
        let others = others.take(if stride.is_hero { usize::MAX } else { 4 * MOST_JOSTLED });
        let pushes = others.filter_map(|row| {
            let other = &self.bodies[row];
            let (gap, reach) = (body.at - other.at, body.radius + other.radius);
            ((other.is_solid || !stride.is_hero && row >= heroes) && gap.is_within(reach)).then(|| {
                // Two on one spot part in a direction that depends on who they are.
                let away =
                    if gap == Point::ZERO { Point::from(Compass::East).turned(stride.row as i64 * 137) } else { gap };
                away.with_length((reach - gap.length()) / if other.is_solid { 1 } else { 4 })
            })
        });
        pushes.take(MOST_JOSTLED).fold(Point::ZERO, |sum, push| sum + push)
    }
}

impl Body {
    fn approach(&mut self, pace: i32) {
        match self.goal {
            Some(goal) if (goal - self.at).is_within(pace) => {
                (self.at, self.goal, self.is_shoved) = (goal, None, false)
            }
            Some(goal) => self.at = self.at + (goal - self.at).with_length(pace),
            None => self.is_shoved = false,
        }
    }
}

/// Sends a body this far in a direction, or as far as the terrain lets it.
pub fn shove(terrain: &Terrain, movement: Movement, body: &mut Body, way: Point, distance: i32) {
    let Some(compass) = way.compass() else { return };
    let (mut goal, step, margin) = match movement {
        Movement::Cells => (body.at.square().center(), Point::from(compass), Point::ZERO),
        Movement::Free => (body.at, way.with_length(CELL / 8), way.with_length(body.radius.min(WIDEST))),
    };
    for _ in 0..distance / step.length().max(1) {
        if !terrain.bears((goal + step + margin).square(), body.flies)
            || !terrain.bears((goal + step).square(), body.flies)
        {
            break;
        }
        goal = goal + step;
    }
    (body.goal, body.is_shoved) = (Some(goal), true);
}
