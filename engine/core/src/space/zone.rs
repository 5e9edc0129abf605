//! Stretches of ground that can hit or pick out whoever touches them.

use super::{Angle, CELL, Point};
use crate::number::Number;

/// A shape at a place, turned some way.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    pub at: Point,
    /// One cell long.
    pub heading: Point,
    pub shape: ZoneShape,
}

#[derive(Clone, Copy, Debug)]
pub enum ZoneShape {
    Circle {
        radius: i32,
    },
    /// A slice of a circle, which opens by `half` to each side of the heading.
    Arc {
        radius: i32,
        half: Angle,
    },
    /// A rectangle that starts at the zone's place, and goes along its heading.
    Strip {
        length: i32,
        half_width: i32,
    },
}

impl ZoneShape {
    /// A slice that is so many degrees wide.
    pub fn arc(radius: i32, degrees: Number) -> Self {
        if degrees >= 360.into() {
            return Self::Circle { radius };
        }
        Self::Arc { radius, half: Angle::of(degrees.max(Number::ZERO) * (1, 2).into()) }
    }
}

/// Whether a circle overlaps a rectangle that starts at the origin.
fn meets_strip(centre: Point, radius: i32, heading: Point, [length, half_width]: [i32; 2]) -> bool {
    let along = heading.dot(centre) / i64::from(CELL);
    let aside = heading.cross(centre).abs() / i64::from(CELL);
    let gaps = [along - along.clamp(0, length.into()), (aside - i64::from(half_width)).max(0)];
    gaps[0].pow(2) + gaps[1].pow(2) <= i64::from(radius).pow(2)
}

impl Zone {
    /// How far from its place any part of it can be.
    pub fn reach(&self) -> i32 {
        match self.shape {
            ZoneShape::Circle { radius } | ZoneShape::Arc { radius, .. } => radius,
            ZoneShape::Strip { length, half_width } => length + half_width,
        }
    }

    /// Whether a circle overlaps it.
    pub fn touches(&self, centre: Point, radius: i32) -> bool {
        let gap = centre - self.at;
        gap.is_within(self.reach() + radius)
            && match self.shape {
                ZoneShape::Circle { .. } => true,
                ZoneShape::Arc { radius: length, half } => {
                    let meets_edge = |side: Angle| meets_strip(gap, radius, side.turn(self.heading), [length, 0]);
                    half.spans(self.heading, gap) || meets_edge(half) || meets_edge(half.mirrored())
                }
                ZoneShape::Strip { length, half_width } => meets_strip(gap, radius, self.heading, [length, half_width]),
            }
    }
}
