//! Reading a value through the modifiers that are in play.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::{Compiled, Event, Exec, ProgramRow, Reader, SkipReason, Traced, ValueKind, Working};
use crate::content::{Change, Modifier};
use crate::declare::fields::Computed;
use crate::limits;
use crate::number::Number;
use crate::tables::{Rule, RuleKind};
use crate::world::{Listener, World};

/// A modifier that applies to the value being read.
#[derive(Clone, Copy)]
struct Applied<'a> {
    listener: Listener,
    modifier: &'a Modifier,
    amount: Number,
}

/// The groups in which modifiers apply, first to last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ModifierStage {
    Sums,
    Products,
    /// Modifiers that round as they apply, one after the other.
    InOrder,
    Bounds,
    Overrides,
}

impl Applied<'_> {
    fn stage(&self) -> ModifierStage {
        match self.modifier.change {
            _ if self.modifier.in_order.is_some() => ModifierStage::InOrder,
            Change::Add | Change::Subtract => ModifierStage::Sums,
            Change::Multiply => ModifierStage::Products,
            Change::AtLeast | Change::AtMost => ModifierStage::Bounds,
            Change::Set => ModifierStage::Overrides,
        }
    }
}

/// Puts modifiers in the order in which they apply.
#[inline(never)]
fn sort(game: &Compiled, world: &World, chain: &mut [Applied<'_>]) {
    let order = |applied: &Applied<'_>| {
        let mut order = game[applied.listener.rule].order(world, applied.listener);
        // The last override is the one that stands, so the highest priority goes last.
        if applied.stage() == ModifierStage::Overrides {
            order.0 = -order.0;
        }
        order
    };
    chain.sort_by(|a, b| a.stage().cmp(&b.stage()).then_with(|| order(a).cmp(&order(b))));
}

impl Reader<'_> {
    /// `base` after the modifiers of all these values, taken as one chain. It spends nothing.
    #[inline]
    pub fn modified(&mut self, base: Number, values: &[&ValueKind], about: &Event) -> Number {
        if self.is_modified(values) { self.apply_modifiers(base, values, about, |_, _| {}) } else { base }
    }

    #[inline]
    pub(crate) fn is_modified(&self, values: &[&ValueKind]) -> bool {
        values.iter().any(|value| self.world.listeners.may_hear(value.key))
    }

    /// `on_applied` is told of each modifier in turn, with the value after it.
    fn apply_modifiers(
        &mut self,
        base: Number,
        values: &[&ValueKind],
        about: &Event,
        mut on_applied: impl FnMut(Applied<'_>, Number),
    ) -> Number {
        if self.meter.depth >= limits::READING_DEPTH {
            self.meter.exhaust();
            return base;
        }
        self.meter.depth += 1;
        let game = self.game;
        let world = self.world;
        let mut chain = SmallVec::<[Applied<'_>; 6]>::new();
        for value in values.iter().filter(|value| world.listeners.may_hear(value.key)) {
            for &listener in world.listeners.of(value.key) {
                let rule = &game[listener.rule];
                let RuleKind::Modifier(modifier) = &rule.kind else { continue };
                if self.meter.spend(1)
                    && rule.answers(game, world, listener, about)
                    && let Some(amount) = self.modifier_amount(rule, listener, modifier, about)
                {
                    chain.push(Applied { listener, modifier, amount });
                }
            }
        }
        self.meter.depth -= 1;

        if !chain.is_sorted_by(|earlier, later| earlier.stage() < later.stage()) {
            sort(game, world, &mut chain);
        }
        chain.iter().fold(base, |value, &applied| {
            let change = applied.modifier.change;
            let value = match applied.modifier.in_order {
                Some(rounding) => rounding.apply(change.apply(value.floor().into(), applied.amount)).into(),
                None => change.apply(value, applied.amount),
            };
            on_applied(applied, value);
            value
        })
    }

    /// The amount of one modifier. `None` if its rule's condition does not hold.
    #[inline(always)]
    fn modifier_amount(
        &mut self,
        rule: &Rule,
        listener: Listener,
        modifier: &Modifier,
        about: &Event,
    ) -> Option<Number> {
        if let (Computed::Fixed(amount), None) = (modifier.amount.0, rule.terms.condition) {
            return Some(amount);
        }
        let mut reader = self.as_rule(listener, rule.env(self.world, listener, Some(about)));
        reader.event = Some(about);
        if !reader.allows(rule) {
            reader.trace_reading(|| Traced::Skipped(listener.rule, SkipReason::Condition));
            return None;
        }
        Some(reader.number(modifier.amount))
    }
}

impl Exec<'_> {
    /// An event's amount after the modifiers of these values, rounded down and never below 0.
    /// Call it while the event lands: the modifiers count as used if the event goes through.
    #[inline(always)]
    pub fn modify(&mut self, base: Number, values: &[&ValueKind], event: &Event) -> i64 {
        if self.is_unmodified(values) { base.floor().max(0) } else { self.modify_in_full(base, values, event) }
    }

    /// Like [`Exec::modify`], for a value whose event is worth making only if a modifier may read it.
    #[inline(always)]
    pub(crate) fn modify_for(&mut self, base: Number, values: &[&ValueKind], event: impl FnOnce() -> Event) -> i64 {
        if self.is_unmodified(values) {
            return base.floor().max(0);
        }
        cold_path();
        self.modify_in_full(base, values, &event())
    }

    /// Whether there is neither a modifier to apply nor an observer to tell.
    #[inline(always)]
    fn is_unmodified(&self, values: &[&ValueKind]) -> bool {
        self.trace.is_none() && !values.iter().any(|value| self.world.listeners.may_hear(value.key))
    }

    /// Applies modifiers of any kind in order, notes those whose uses count, and traces the working.
    #[inline(never)]
    fn modify_in_full(&mut self, base: Number, values: &[&ValueKind], event: &Event) -> i64 {
        let game = self.game;
        let tracing = self.trace.is_some();
        let mut used_modifiers = std::mem::take(&mut self.machine.used_modifiers);
        let mut working = Vec::new();
        let value = self.read().apply_modifiers(base, values, event, |applied, result| {
            let Applied { listener, modifier, amount } = applied;
            if game[listener.rule].tracks_uses(game, listener.granted) {
                used_modifiers.push(listener);
            }
            if tracing {
                let Listener { rule, holder, .. } = listener;
                working.push(Working { rule, holder, change: modifier.change, amount, result });
            }
        });
        self.takes_slow_path |= !used_modifiers.is_empty();
        self.machine.used_modifiers = used_modifiers;
        for applied in &working {
            self.trace_row(ProgramRow::Rule(applied.rule));
        }
        self.trace_event(event, |event| Traced::Worked { event, base, working });
        value.floor().max(0)
    }

    /// Counts the modifiers of a value as used, for a value that a [`Reader`] has worked out.
    #[inline]
    pub(crate) fn count_uses(&mut self, value: &ValueKind, about: &Event) {
        let game = self.game;
        if !self.world.listeners.of(value.key).any(|listener| game[listener.rule].tracks_uses(game, listener.granted)) {
            return;
        }
        let mut used = Vec::new();
        self.read().apply_modifiers(Number::ZERO, &[value], about, |applied, _| used.push(applied.listener));
        for listener in used.into_iter().filter(|listener| game[listener.rule].tracks_uses(game, listener.granted)) {
            self.fire(listener, None);
        }
    }

    /// Counts the modifiers read since the last event as used. For values that no event carries.
    #[inline]
    pub(crate) fn use_modifiers(&mut self) {
        if self.takes_slow_path && !self.machine.used_modifiers.is_empty() {
            self.fire_used_modifiers();
        }
    }

    #[cold]
    fn fire_used_modifiers(&mut self) {
        for listener in std::mem::take(&mut self.machine.used_modifiers) {
            self.fire(listener, None);
        }
        self.refresh_slow_path();
    }
}
