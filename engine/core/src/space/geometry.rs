//! Places and directions in an arena, as whole numbers.

use std::ops::{Add, Neg, Sub};

use schemars::JsonSchema;
use serde::Serialize;

use crate::content::Compass;
use crate::number::Number;

/// The units in one cell. At 60 ticks a second, one cell a second is a whole number of them in a tick.
pub const CELL: i32 = 960;

/// Lengths are clamped to this, which spans any room and keeps their sums from overflowing.
const LONGEST: i32 = 2048 * CELL;
const SMALLEST_RADIUS: i32 = CELL / 20;
const LARGEST_RADIUS: i32 = 2 * CELL;
/// The coordinates that a designer names are clamped to this many cells either way.
const FARTHEST_CELL: i64 = 4096;

/// A place or a displacement, in [`CELL`]ths of a cell. South is down, where y grows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Point {
    pub x: i32,
    pub y: i32,
}

/// A cell of a room, or a room of a dungeon, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub struct Square {
    pub x: i32,
    pub y: i32,
}

/// A length in cells as units. Nothing is longer than the largest room.
pub fn units(cells: Number) -> i32 {
    (cells * i64::from(CELL).into()).floor().clamp(0, i64::from(LONGEST)) as i32
}

/// The radius of something so many cells wide.
pub fn radius(size: Number) -> i32 {
    (units(size) / 2).clamp(SMALLEST_RADIUS, LARGEST_RADIUS)
}

/// The sine in ten-thousandths, by Bhaskara's formula, which is exact at the quarters and off by under 0.002 elsewhere.
fn sine(degrees: i64) -> i64 {
    let half = degrees.rem_euclid(180);
    let sign = if degrees.rem_euclid(360) < 180 { 1 } else { -1 };
    sign * 40_000 * half * (180 - half) / (40_500 - half * (180 - half))
}

#[doc(hidden)]
impl Point {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    pub fn square(self) -> Square {
        Square { x: self.x.div_euclid(CELL), y: self.y.div_euclid(CELL) }
    }

    /// The dot product, which is negative if the two point against each other.
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    pub fn length_squared(self) -> i64 {
        i64::from(self.x).pow(2).saturating_add(i64::from(self.y).pow(2))
    }

    pub fn length(self) -> i32 {
        self.length_squared().isqrt().min(i32::MAX.into()) as i32
    }

    pub fn is_within(self, distance: i32) -> bool {
        self.length_squared() <= i64::from(distance).pow(2)
    }

    /// The same direction with this length.
    pub fn with_length(self, length: i32) -> Self {
        self.scaled(length, self.length().max(1))
    }

    /// This times a fraction, whose `bottom` is not 0.
    pub(crate) fn scaled(self, top: i32, bottom: i32) -> Self {
        let [x, y] = [self.x, self.y].map(|part| (i64::from(part) * i64::from(top) / i64::from(bottom)) as i32);
        Self { x, y }
    }

    /// This direction, turned clockwise.
    pub fn turned(self, degrees: i64) -> Self {
        let sin = sine(degrees);
        let cos = sine(degrees.rem_euclid(360) + 90);
        let x = i64::from(self.x);
        let y = i64::from(self.y);
        Self { x: ((x * cos - y * sin) / 10_000) as i32, y: ((x * sin + y * cos) / 10_000) as i32 }
    }

    /// The nearest of the four directions.
    pub fn compass(self) -> Option<Compass> {
        (self != Self::ZERO).then(|| match (self.x.unsigned_abs() >= self.y.unsigned_abs(), self.x > 0, self.y > 0) {
            (true, true, _) => Compass::East,
            (true, false, _) => Compass::West,
            (false, _, true) => Compass::South,
            (false, _, false) => Compass::North,
        })
    }
}

impl From<Compass> for Point {
    fn from(way: Compass) -> Self {
        let [x, y] = way.step().map(|part| part * CELL);
        Self { x, y }
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { x: self.x.saturating_add(other.x), y: self.y.saturating_add(other.y) }
    }
}

impl Neg for Point {
    type Output = Self;

    fn neg(self) -> Self {
        Self { x: self.x.saturating_neg(), y: self.y.saturating_neg() }
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

#[doc(hidden)]
impl Square {
    /// A cell that a designer has named, which may be far outside the room.
    pub fn at(x: impl Into<i64>, y: impl Into<i64>) -> Self {
        let [x, y] = [x.into(), y.into()].map(|part| part.clamp(-FARTHEST_CELL, FARTHEST_CELL) as i32);
        Self { x, y }
    }

    pub fn center(self) -> Point {
        let [x, y] = [self.x, self.y].map(|part| part.saturating_mul(CELL).saturating_add(CELL / 2));
        Point { x, y }
    }

    pub fn beside(self, way: Compass) -> Self {
        Self { x: self.x.saturating_add(way.step()[0]), y: self.y.saturating_add(way.step()[1]) }
    }

    /// The steps between two squares, in four directions.
    pub fn steps_to(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).saturating_add(self.y.abs_diff(other.y))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quarter_turn_is_exact_and_any_other_keeps_its_length() {
        assert_eq!(
            [90, 180, -90].map(|degrees| Point::from(Compass::North).turned(degrees)),
            [Compass::East, Compass::South, Compass::West].map(Point::from)
        );
        assert!((0..360).all(|degrees| Point::from(Compass::East).turned(degrees).length().abs_diff(CELL) <= 3));
    }
}
