//! Real time: times in seconds as whole ticks, and speeds as distances in a tick.
//!
//! One wait is rounded to the nearest tick. A wait that repeats would add that error up, so it carries what the
//! rounding left over into the next. Nothing repeats more often than once a tick.

use crate::number::Number;
use crate::space::{CELL, units};

pub const TICKS_PER_SECOND: u32 = 60;

/// A tick is counted in this many parts, since designers' numbers have up to six decimal places.
const PARTS: i64 = 1_000_000;

/// A time in parts of a tick. It is at least one tick.
fn parts(seconds: Number) -> i64 {
    (seconds * (i64::from(TICKS_PER_SECOND) * PARTS).into()).round().clamp(PARTS, i64::from(i32::MAX) * PARTS)
}

/// A single wait, in ticks. It is at least one.
pub fn ticks(seconds: Number) -> u32 {
    Remainder::default().wait(seconds)
}

/// A speed in cells a second as units in a tick. Half a cell is the most, so that nothing passes through a wall.
pub fn pace(speed: Number) -> i32 {
    (units(speed) / TICKS_PER_SECOND as i32).min(CELL / 2)
}

/// What the rounding of a timer's earlier waits has left over.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Remainder {
    /// In millionths of a tick, and at most half a tick. It is positive if the waits have been too short.
    pub(crate) parts: i32,
}

impl Remainder {
    /// The ticks of the timer's next wait.
    pub fn wait(&mut self, seconds: Number) -> u32 {
        let exact = parts(seconds) + i64::from(self.parts).clamp(-PARTS / 2, PARTS / 2 - 1);
        let ticks = (exact + PARTS / 2) / PARTS;
        self.parts = (exact - ticks * PARTS) as i32;
        ticks as u32
    }
}

/// A fixed time between one occurrence and the next, counted from a room's first tick.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    parts: i64,
}

impl Interval {
    pub fn of(seconds: Number) -> Self {
        Self { parts: parts(seconds) }
    }

    /// Whether this is the tick nearest to some multiple of the interval.
    pub fn is_due(self, tick: u32) -> bool {
        let occurrences_by = |tick: i64| (tick * PARTS + PARTS / 2 - 1) / self.parts;
        occurrences_by(tick.into()) > occurrences_by(i64::from(tick) - 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_remainder_and_an_interval_both_keep_to_the_exact_time() {
        for (millis, in_a_minute) in [(45, 1333), (70, 857), (250, 240), (1010, 59), (1, 3600)] {
            let seconds = Number::from((millis, 1000));
            let due: Vec<u32> = (1..=3600).filter(|tick| Interval::of(seconds).is_due(*tick)).collect();
            let mut remainder = Remainder::default();
            let waited = std::iter::successors(Some(0), |tick| Some(tick + remainder.wait(seconds)));
            assert_eq!(waited.skip(1).take_while(|tick| *tick <= 3600).collect::<Vec<_>>(), due);
            assert_eq!(due.len(), in_a_minute, "{millis} ms");
        }
    }
}
