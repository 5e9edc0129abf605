//! A shortcut through the modifiers of a hit, for `kernel::hit`. It must give what `modifiers` gives.
//!
//! It is kept for its speed, which `docs/performance.md` has.

use std::hint::cold_path;

use super::{Compiled, Event, ValueKind};
use crate::tables::PlainChange;
use crate::world::{EntityId, World};

/// A value on its way through modifiers that are all small and [plain](PlainChange).
/// Such changes need no order and no reader, and their fraction is not reduced on the way.
pub(crate) struct PlainChain {
    sum: i64,
    factor: (i64, i64),
    /// What the chain has cost the meter.
    pub work: usize,
}

/// Sums of such numbers never saturate, so their order makes no difference.
#[inline(always)]
fn small(number: i64) -> Option<i64> {
    i32::try_from(number).ok().map(i64::from)
}

impl PlainChain {
    #[inline(always)]
    pub fn new(base: i64) -> Option<Self> {
        Some(Self { sum: small(base)?, factor: (1, 1), work: 0 })
    }

    /// Applies the modifiers of one value. `None` if one that applies is not plain. `party` is the fighter in the
    /// value's role.
    #[inline(always)]
    pub fn pass(
        &mut self,
        (game, world): (&Compiled, &World),
        (value, party): (&ValueKind, Option<EntityId>),
        about: impl Fn() -> Event,
    ) -> Option<()> {
        if !world.listeners.may_hear(value.key) {
            return Some(());
        }
        for listener in world.listeners.of(value.key) {
            let rule = &game[listener.rule];
            self.work += 1;
            let answers = match rule.answers_quickly(world, listener, party) {
                Some(answers) => answers,
                None => {
                    cold_path();
                    rule.answers_in_full(game, world, *listener, &about())
                }
            };
            if answers {
                let PlainChange { added, per_stack, factor } = rule.plain_change.filter(|_| !listener.granted)?;
                let stacks = small(world[listener.holder].stacks)?;
                self.sum = small(self.sum + i64::from(added) + i64::from(per_stack) * stacks)?;
                self.factor =
                    (self.factor.0.checked_mul(factor.0.into())?, self.factor.1.checked_mul(factor.1.into())?);
            }
        }
        Some(())
    }

    /// The result, rounded down and never below 0.
    #[inline(always)]
    pub fn amount(&self) -> Option<i64> {
        let (top, bottom) = (self.sum.checked_mul(self.factor.0)?.max(0), self.factor.1);
        // Halves and quarters are most of it, and a shift is far quicker than a division.
        Some(if bottom & (bottom - 1) == 0 { top >> bottom.trailing_zeros() } else { top / bottom })
    }
}
