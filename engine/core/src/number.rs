//! Exact numbers: the only arithmetic that rules ever do.
//!
//! A [`Number`] is a fraction, never a float, so a run gives the same results on every platform. No operation panics:
//! what is too large saturates, and a fraction too fine to hold is rounded to millionths. This module knows nothing of
//! games.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Mul, Neg, Sub};

use serde::{Deserialize, Serialize};

const DECIMAL_PLACES: u32 = 6;
const MILLION: i128 = 10_i128.pow(DECIMAL_PLACES);

/// A fraction of two 64-bit integers, always in lowest terms. Overflow saturates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "(i64, i64)", into = "(i64, i64)")]
pub struct Number {
    /// The numerator, which carries the sign.
    top: i64,
    /// The denominator, which is at least 1.
    bottom: i64,
}

/// Why a text is not a [`Number`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NumberError {
    #[error("is not a number")]
    Malformed,
    #[error("has more than six decimal places")]
    TooPrecise,
    #[error("is too large")]
    TooLarge,
}

impl Number {
    pub const ZERO: Self = Self::whole(0);
    pub const ONE: Self = Self::whole(1);

    pub const fn whole(value: i64) -> Self {
        Self { top: value, bottom: 1 }
    }

    fn fraction(top: i128, bottom: i128) -> Self {
        if bottom == 0 {
            return Self::ZERO;
        }
        // Everyday fractions are small, and 128-bit division is slow.
        if let (Ok(top), Ok(bottom @ 1..)) = (i32::try_from(top), i32::try_from(bottom)) {
            let (mut divisor, mut rest) = (bottom, top.rem_euclid(bottom));
            while rest != 0 {
                (divisor, rest) = (rest, divisor % rest);
            }
            return Self { top: (top / divisor).into(), bottom: (bottom / divisor).into() };
        }
        let divisor = greatest_common_divisor(top.unsigned_abs(), bottom.unsigned_abs()) as i128 * bottom.signum();
        let (top, bottom) = (top / divisor, bottom / divisor);
        match (i64::try_from(top), i64::try_from(bottom)) {
            (Ok(top), Ok(bottom)) => Self { top, bottom },
            _ => Self::nearest_that_fits(top, bottom),
        }
    }

    #[cold]
    fn nearest_that_fits(top: i128, bottom: i128) -> Self {
        let whole = top.div_euclid(bottom);
        if whole.abs() >= i128::from(i64::MAX) / MILLION {
            return Self::whole(whole.clamp(i64::MIN.into(), i64::MAX.into()) as i64);
        }
        let rest = top.rem_euclid(bottom);
        let millionths = rest.checked_mul(MILLION).map_or_else(|| rest / (bottom / MILLION), |rest| rest / bottom);
        Self::fraction(whole * MILLION + millionths, MILLION)
    }

    /// Rounds down.
    #[inline]
    pub fn floor(self) -> i64 {
        if self.bottom == 1 { self.top } else { self.top.div_euclid(self.bottom) }
    }

    /// Rounds up.
    pub fn ceil(self) -> i64 {
        self.floor().saturating_add(i64::from(self.bottom != 1))
    }

    /// Rounds to the nearest whole number, and halves up.
    pub fn round(self) -> i64 {
        (self + Self { top: 1, bottom: 2 }).floor()
    }

    /// The number itself, if it has no fractional part.
    pub fn as_whole(self) -> Option<i64> {
        (self.bottom == 1).then_some(self.top)
    }

    /// `None` when dividing by zero.
    pub fn checked_div(self, by: Self) -> Option<Self> {
        (by.top != 0).then(|| Self::fraction(wide(self.top, by.bottom), wide(self.bottom, by.top)))
    }

    pub(crate) fn is_saturated(self) -> bool {
        self.top == i64::MAX || self.top == i64::MIN
    }
}

fn wide(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}

/// Stein's algorithm, because 128-bit division is slow.
fn greatest_common_divisor(mut a: u128, mut b: u128) -> u128 {
    if a == 0 || b == 0 {
        return a | b;
    }
    let shift = (a | b).trailing_zeros();
    a >>= a.trailing_zeros();
    while b != 0 {
        b >>= b.trailing_zeros();
        (a, b) = (a.min(b), a.abs_diff(b));
    }
    a << shift
}

impl Default for Number {
    fn default() -> Self {
        Self::ZERO
    }
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self::whole(value)
    }
}

impl From<(i64, i64)> for Number {
    fn from((top, bottom): (i64, i64)) -> Self {
        Self::fraction(top.into(), bottom.into())
    }
}

impl From<Number> for (i64, i64) {
    fn from(number: Number) -> Self {
        (number.top, number.bottom)
    }
}

impl Add for Number {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        if self.bottom == 1 && other.bottom == 1 {
            return Self::whole(self.top.saturating_add(other.top));
        }
        let top = wide(self.top, other.bottom).saturating_add(wide(other.top, self.bottom));
        Self::fraction(top, wide(self.bottom, other.bottom))
    }
}

impl Neg for Number {
    type Output = Self;

    fn neg(self) -> Self {
        Self { top: self.top.saturating_neg(), ..self }
    }
}

impl Sub for Number {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Number {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        match (self, other) {
            (Self { top: a, bottom: 1 }, Self { top: b, bottom: 1 }) => Self::whole(a.saturating_mul(b)),
            (Self::ONE, number) | (number, Self::ONE) => number,
            _ => Self::fraction(wide(self.top, other.top), wide(self.bottom, other.bottom)),
        }
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        wide(self.top, other.bottom).cmp(&wide(other.top, self.bottom))
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl std::str::FromStr for Number {
    type Err = NumberError;

    /// Reads a JSON number, such as `6`, `6.0`, `-0.25` or `1e3`.
    fn from_str(text: &str) -> Result<Self, NumberError> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i16 = exponent.parse().map_err(|_| NumberError::Malformed)?;
        let (sign, digits) = digits.strip_prefix('-').map_or((1, digits), |rest| (-1, rest));
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        if whole.len() + decimals.len() == 0 || !whole.bytes().chain(decimals.bytes()).all(|b| b.is_ascii_digit()) {
            return Err(NumberError::Malformed);
        }
        let decimals = decimals.trim_end_matches('0');
        let places = decimals.len() as i64 - i64::from(exponent);
        if places > DECIMAL_PLACES.into() {
            return Err(NumberError::TooPrecise);
        }
        let mantissa = format!("0{whole}{decimals}").parse::<i128>().ok();
        let scale = 10_i128.checked_pow((i64::from(DECIMAL_PLACES) - places) as u32);
        let millionths = mantissa.zip(scale).and_then(|(mantissa, scale)| mantissa.checked_mul(scale));
        let fits = |millionths: &i128| {
            let limit = if millionths % MILLION == 0 { MILLION } else { 1 };
            millionths / limit <= i64::MAX.into()
        };
        millionths.filter(fits).map(|value| Self::fraction(sign * value, MILLION)).ok_or(NumberError::TooLarge)
    }
}

impl fmt::Display for Number {
    /// Writes up to six decimal places.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.bottom == 1 {
            return write!(f, "{}", self.top);
        }
        let millionths = (i128::from(self.top) * MILLION / i128::from(self.bottom)).abs();
        let sign = if self.top < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:06}", millionths / MILLION, millionths % MILLION);
        f.write_str(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn number(text: &str) -> Number {
        text.parse().unwrap()
    }

    #[test]
    fn a_formula_is_exact_until_it_is_rounded() {
        let third = Number::ONE.checked_div(3.into()).unwrap();
        assert_eq!((third * 30.into()).floor(), 10);
        assert_eq!(number("9") * number("0.75") * number("1.5"), number("10.125"));
        assert_eq!(number("0.1") + number("0.2"), number("0.3"));
    }

    #[test]
    fn rounding() {
        let all = |text| (number(text).floor(), number(text).round(), number(text).ceil());
        assert_eq!(all("30.5"), (30, 31, 31));
        assert_eq!(all("-1.25"), (-2, -1, -1));
        assert_eq!(all("4"), (4, 4, 4));
    }

    #[test]
    fn overflow_saturates() {
        let largest = Number::whole(i64::MAX);
        assert_eq!(largest + Number::ONE, largest);
        assert_eq!(largest * number("1.5"), largest);
        assert_eq!((-largest * number("2.5")).floor(), i64::MIN);
        let shrunk = (0..40).fold(Number::whole(1000), |value, _| value * number("0.999999"));
        assert_eq!(shrunk.floor(), 999);
    }

    #[test]
    fn reads_and_writes_decimals() {
        for (text, written) in [("6.0", "6"), ("-0.25", "-0.25"), ("1e3", "1000"), ("15E-1", "1.5"), (".5", "0.5")] {
            assert_eq!(number(text).to_string(), written);
        }
        assert_eq!("0.1234567".parse::<Number>(), Err(NumberError::TooPrecise));
        assert_eq!("1e40".parse::<Number>(), Err(NumberError::TooLarge));
        assert_eq!("six".parse::<Number>(), Err(NumberError::Malformed));
    }
}
