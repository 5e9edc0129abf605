//! Moving one body a short way: cell by cell, or freely.

use std::hint::select_unpredictable;

use super::{Body, CELL, Door, Occupant, Point, Search, Space, Square};
use crate::content::{Compass, DoorState, Movement};

/// Walls treat no radius as larger than this, so that anyone fits through a gap of one cell.
const LARGEST_RADIUS_AT_WALLS: i32 = CELL * 2 / 5;
/// One free move goes no further, so that nothing passes through a wall.
const LONGEST_SLIDE: i32 = CELL / 2;
/// In a dense crowd, a body gives way to only so many others, which keeps the work in step with the crowd's size.
const MOST_PUSHES: usize = 4;
/// To find those, a body that is no hero's looks at only so many.
const MOST_NEIGHBOURS: usize = 4 * MOST_PUSHES;
/// A body that is not solid pushes another away by one part in so many of their overlap.
const SOFTNESS: i32 = 4;
/// A body that the crowd pushes back goes at one part in so many of its speed.
const QUEUEING_SLOWDOWN: i32 = 4;
/// In degrees. Multiples of the golden angle lie far apart, whichever of them are taken.
const GOLDEN_ANGLE: i64 = 137;
/// In free movement, the way of a shove is tested at points this far apart.
const SHOVE_PROBE: i32 = CELL / 8;

/// What a move has to reckon with besides terrain and bodies.
#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub movement: Movement,
    pub doors: &'a [Door],
    /// The rows below this one are those of heroes. Only they go through doors, and others do not give way to them.
    pub hero_count: usize,
}

/// What one body wants to do.
#[derive(Clone, Copy)]
pub struct Move {
    pub row: usize,
    /// The way to go, of any length. It is zero for standing still.
    pub direction: Point,
    /// How far the body may go, also if it is being shoved.
    pub distance: i32,
}

impl Surroundings<'_> {
    fn is_hero(self, row: usize) -> bool {
        row < self.hero_count
    }

    /// Whether the body of one row keeps out of the way of another.
    fn avoids(self, row: usize, other: &Occupant) -> bool {
        other.is_solid | (!self.is_hero(row) & !self.is_hero(other.row()))
    }
}

impl Space {
    /// The door in a cell, if it has one.
    pub fn door_at(&self, doors: &[Door], at: Square) -> Option<Door> {
        doors.iter().copied().find(|door| self.terrain.doorway(door.side) == at)
    }

    /// Whether the terrain, or a door, lets the body of a row into a cell.
    fn admits(&self, around: Surroundings<'_>, row: usize, at: Square) -> bool {
        let is_edge = at.x == 0 || at.y == 0 || at.x == self.terrain.width - 1 || at.y == self.terrain.height - 1;
        match is_edge.then(|| self.door_at(around.doors, at)).flatten() {
            Some(door) => around.is_hero(row) && door.state == DoorState::Open,
            None => self.terrain.bears(at, self.bodies[row].flies),
        }
    }

    /// Whether the next cell admits a body, and no one whom it avoids stands there or is stepping into it.
    pub(super) fn can_step(&self, around: Surroundings<'_>, row: usize, way: Compass) -> bool {
        let next = self.bodies[row].at.square().beside(way);
        let bars = |other: &Occupant| {
            other.row() != row
                && self.bodies[other.row()].goal.unwrap_or(other.at).square() == next
                && around.avoids(row, other)
        };
        self.admits(around, row, next) && !self.grid.near(&self.terrain, next.center(), CELL).flatten().any(bars)
    }

    /// Moves a body, and returns whether something stopped it.
    pub fn move_body(&mut self, around: Surroundings<'_>, wanted: Move) -> bool {
        let before = self.bodies[wanted.row];
        let is_stopped = match around.movement {
            _ if before.is_shoved => {
                self.bodies[wanted.row].approach_goal(wanted.distance);
                false
            }
            Movement::Cells => self.step(around, wanted),
            Movement::Free => self.slide(around, wanted),
        };
        let body = &mut self.bodies[wanted.row];
        body.is_moving = body.at != before.at;
        self.grid.follow(wanted.row, body.at);
        is_stopped
    }

    /// Goes on with the step that is under way, or starts one to the next cell.
    fn step(&mut self, around: Surroundings<'_>, Move { row, direction, distance }: Move) -> bool {
        if let Some(way) = direction.compass().filter(|_| self.bodies[row].goal.is_none()) {
            let is_free = self.can_step(around, row, way);
            let body = &mut self.bodies[row];
            body.facing = way.into();
            if !is_free {
                return true;
            }
            body.goal = Some(body.at.square().beside(way).center());
        }
        self.bodies[row].approach_goal(distance);
        false
    }

    /// Moves along each axis in turn, so that a body glides along a wall.
    fn slide(&mut self, around: Surroundings<'_>, Move { row, direction, distance }: Move) -> bool {
        let mut body = self.bodies[row];
        let push = self.push_on(around, row);
        // Whoever is pushed back by the crowd stops pressing on, or those behind would squeeze all onto one spot.
        let is_queueing = !around.is_hero(row) & (push.dot(direction) < 0);
        let mut motion =
            direction.with_length(select_unpredictable(is_queueing, distance / QUEUEING_SLOWDOWN, distance)) + push;
        if !motion.is_within(LONGEST_SLIDE) {
            motion = motion.with_length(LONGEST_SLIDE);
        }
        let radius = body.radius.min(LARGEST_RADIUS_AT_WALLS);
        let mut is_stopped = false;
        for part in [Point { y: 0, ..motion }, Point { x: 0, ..motion }] {
            if part == Point::ZERO {
                continue;
            }
            // Only the leading edge is tested, so whoever is in a wall can still come out of it.
            let front = body.at + part + part.with_length(radius);
            let aside = part.with_length(radius).turned(90);
            let admits = |point: Point| self.admits(around, row, point.square());
            match [front + aside, front - aside].map(admits) {
                [true, true] => body.at = body.at + part,
                // A corner that only just catches is rounded.
                [one, other] if one != other && admits(front) => {
                    let away = if one { aside } else { -aside };
                    body.at = body.at + away.with_length(part.length().min(radius / 2));
                }
                _ => is_stopped = true,
            }
        }
        if direction != Point::ZERO {
            body.facing = direction.with_length(CELL);
        }
        self.bodies[row] = body;
        is_stopped && direction != Point::ZERO
    }

    /// How far those who overlap a body push it.
    fn push_on(&self, around: Surroundings<'_>, row: usize) -> Point {
        let body = &self.bodies[row];
        if body.is_solid {
            return Point::ZERO;
        }
        let push = |other: &Occupant| {
            let gap = body.at - other.at;
            let distance = (other.distance_squared(body.at) as u32).isqrt() as i32;
            let overlap = body.radius + other.radius() - distance;
            let length = if other.is_solid { overlap } else { overlap / SOFTNESS };
            // Two on one spot part in a direction that depends on who they are.
            if distance == 0 {
                Point::from(Compass::East).turned(row as i64 * GOLDEN_ANGLE).with_length(length)
            } else {
                // As `Point::scaled`. No number is over two radii, so narrow division does, and that is quicker.
                let [x, y] = [gap.x, gap.y].map(|part| part * length / distance);
                Point { x, y }
            }
        };
        let all = Search { seeker: Some(row), ..Search::of_all(body.at, body.radius) };
        let search = if around.is_hero(row) { all } else { Search { most: MOST_NEIGHBOURS, ..all } };
        let (mut sum, mut count) = (Point::ZERO, 0);
        self.grid.search(&self.terrain, search, |other| {
            if around.avoids(row, other) {
                sum = sum + push(other);
                count += 1;
            }
            count == MOST_PUSHES
        });
        sum
    }

    /// Sends a body this far in a direction, or as far as the terrain lets it. Its next moves take it there.
    pub fn shove(&mut self, movement: Movement, row: usize, direction: Point, distance: i32) {
        let Some(compass) = direction.compass() else { return };
        let body = &mut self.bodies[row];
        if body.is_airborne {
            return;
        }
        let (mut goal, step, margin) = match movement {
            Movement::Cells => (body.at.square().center(), Point::from(compass), Point::ZERO),
            Movement::Free => {
                let margin = direction.with_length(body.radius.min(LARGEST_RADIUS_AT_WALLS));
                (body.at, direction.with_length(SHOVE_PROBE), margin)
            }
        };
        let bears = |point: Point| self.terrain.bears(point.square(), body.flies);
        for _ in 0..distance / step.length().max(1) {
            if !bears(goal + step + margin) || !bears(goal + step) {
                break;
            }
            goal = goal + step;
        }
        *body = Body { goal: Some(goal), is_shoved: true, dash_pace: 0, is_untouchable: false, ..*body };
    }
}

impl Body {
    fn approach_goal(&mut self, distance: i32) {
        match self.goal {
            Some(goal) if !(goal - self.at).is_within(distance) => {
                self.at = self.at + (goal - self.at).with_length(distance);
            }
            reached => {
                self.at = reached.unwrap_or(self.at);
                self.goal = None;
                (self.is_shoved, self.is_untouchable, self.is_airborne, self.dash_pace) = (false, false, false, 0);
            }
        }
    }
}
