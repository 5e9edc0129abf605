//! Angles, with sines that are exact enough to turn a direction by a fraction of a degree in every tick.

use super::{CELL, Point};
use crate::number::Number;

/// Sines and cosines are whole numbers, in which this stands for 1.
const ONE: i64 = 1 << 30;
/// A quarter turn, in thousandths of a degree.
const QUARTER: i64 = 90_000;
/// A quarter turn in radians, times [`ONE`].
const HALF_PI: i64 = 1_686_629_713;

/// A turn with the clock. As a direction, 0 degrees is east and 90 is south.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Angle {
    cos: i64,
    sin: i64,
}

/// The sine of so many thousandths of a degree, by the first six terms of its Taylor series.
fn sine(thousandths: i64) -> i64 {
    let half = thousandths.rem_euclid(2 * QUARTER);
    let x = half.min(2 * QUARTER - half) * HALF_PI / QUARTER;
    let square = x * x / ONE;
    let series = [110, 72, 42, 20, 6].into_iter().fold(ONE, |rest, divisor| ONE - square * rest / ONE / divisor);
    let size = x * series / ONE;
    if thousandths.rem_euclid(4 * QUARTER) < 2 * QUARTER { size } else { -size }
}

impl Angle {
    pub fn of(degrees: Number) -> Self {
        let thousandths = (degrees * 1000.into()).round().rem_euclid(4 * QUARTER);
        Self { cos: sine(thousandths + QUARTER), sin: sine(thousandths) }
    }

    /// The same turn, against the clock.
    #[must_use]
    pub fn mirrored(self) -> Self {
        Self { sin: -self.sin, ..self }
    }

    pub fn turn(self, way: Point) -> Point {
        let (x, y) = (i64::from(way.x), i64::from(way.y));
        let rounded = |part: i64| (part + ONE / 2).div_euclid(ONE) as i32;
        Point { x: rounded(x * self.cos - y * self.sin), y: rounded(x * self.sin + y * self.cos) }
    }

    /// The angle as a direction, one cell long.
    pub fn direction(self) -> Point {
        self.turn(Point { x: CELL, y: 0 })
    }

    /// Whether two directions are no further apart than this angle, which is at most half a turn.
    pub fn spans(self, one: Point, other: Point) -> bool {
        let lengths = i128::from(one.length()) * i128::from(other.length());
        i128::from(one.dot(other)) * i128::from(ONE) >= lengths * i128::from(self.cos)
    }

    /// A heading that has turned toward `wanted` by at most this angle.
    pub fn steer(self, heading: Point, wanted: Point) -> Point {
        if wanted == Point::ZERO {
            return heading;
        }
        let turned = match heading.cross(wanted) {
            _ if self.spans(heading, wanted) => wanted,
            0.. => self.turn(heading),
            _ => self.mirrored().turn(heading),
        };
        turned.with_length(CELL)
    }
}

#[doc(hidden)]
impl Point {
    /// The cross product, which is positive if `other` lies with the clock from this.
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    /// This direction in whole degrees, from 0 to 359.
    pub fn degrees(self) -> i64 {
        let (x, y) = (i64::from(self.x).abs(), i64::from(self.y).abs());
        let is_beyond = |degrees: &i64| {
            let halfway = degrees * 1000 + 500;
            y * sine(halfway + QUARTER) > x * sine(halfway)
        };
        let quarter: [i64; 90] = std::array::from_fn(|degrees| degrees as i64);
        let own = quarter.partition_point(is_beyond) as i64;
        let own = if self.x < 0 { 180 - own } else { own };
        if self.y < 0 { (360 - own) % 360 } else { own }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_whole_angle_comes_back_from_its_direction() {
        for degrees in 0..360 {
            assert_eq!(Angle::of(degrees.into()).direction().degrees(), degrees);
        }
        assert_eq!(Angle::of(90.into()).direction(), Point { x: 0, y: CELL });
        assert_eq!(Angle::of((-150).into()).direction(), Point { x: -831, y: -480 });
    }
}
