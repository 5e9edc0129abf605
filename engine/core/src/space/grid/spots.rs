//! Rough places, which are cheap to compare with a point many at a time.
//!
//! A search in a crowd meets many bodies that turn out to be too far away. These are sifted out in one go, so that it
//! costs no more than a search in the open. The sieve never drops one that is near, and may let others through.

use wide::i16x16;

use crate::space::Point;

/// How many places are compared at a time.
pub const LANES: usize = 16;
/// Coordinates are multiplied by this, so that the high halves of their squares are fine enough. They wrap around,
/// which can only make a distance seem shorter.
const SCALE: i32 = 4;

#[derive(Debug, Default)]
pub struct Spots {
    xs: Vec<i16>,
    ys: Vec<i16>,
}

/// A circle, as [`Spots::within`] takes it.
#[derive(Clone, Copy)]
pub struct Sieve {
    x: i16x16,
    y: i16x16,
    /// The least squared distance that is dropped.
    beyond: i16x16,
}

fn rough(coordinate: i32) -> i16 {
    coordinate.wrapping_mul(SCALE) as i16
}

impl Sieve {
    /// `reach` is at most 11 cells, since the square of more does not fit.
    #[inline(always)]
    pub fn new(centre: Point, reach: i32) -> Self {
        let beyond = ((reach * SCALE).pow(2) >> i16::BITS) as i16 + 1;
        Self { x: i16x16::splat(rough(centre.x)), y: i16x16::splat(rough(centre.y)), beyond: i16x16::splat(beyond) }
    }
}

impl Spots {
    /// Makes room for so many, and for reading all lanes from any of them.
    pub fn resize(&mut self, count: usize) {
        self.xs.resize(count + LANES, 0);
        self.ys.resize(count + LANES, 0);
    }

    #[inline]
    pub fn set(&mut self, index: usize, at: Point) {
        (self.xs[index], self.ys[index]) = (rough(at.x), rough(at.y));
    }

    /// A bit for each of the [`LANES`] places from `first` on that may be in a circle.
    #[inline(always)]
    pub fn within(&self, first: usize, sieve: Sieve) -> u32 {
        let lanes = |all: &[i16]| all.get(first..).and_then(<[i16]>::first_chunk).copied().map(i16x16::from_array);
        let (Some(xs), Some(ys)) = (lanes(&self.xs), lanes(&self.ys)) else { return 0 };
        let (x, y) = (xs - sieve.x, ys - sieve.y);
        x.mul_keep_high(x).saturating_add(y.mul_keep_high(y)).simd_lt(sieve.beyond).to_bitmask()
    }
}
