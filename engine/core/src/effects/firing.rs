//! Firing a rule whose turn has come: the last checks of its terms, counting the use, and running its steps.

use std::hint::cold_path;

use super::machine::NO_STEP;
use super::{Detail, Env, Exec, ProgramRow, SkipReason, Trace, Traced};
use crate::tables::RuleKind;
use crate::world::{Listener, Stream};

impl Exec<'_> {
    /// What keeps a rule from firing when its turn has come.
    #[inline(always)]
    fn late_skip_reason(&mut self, listener: Listener, env: Env) -> Option<SkipReason> {
        let rule = &self.game[listener.rule];
        let own_chain = |other: Listener| (other.rule, other.acquired) == (listener.rule, listener.acquired);
        if !rule.remains(self.world, listener) {
            Some(SkipReason::UsedUp)
        } else if !rule.terms.reentrant && self.machine.chain().any(own_chain) {
            Some(SkipReason::OwnChain)
        } else {
            let fails = rule.terms.condition.is_some()
                && !self.read_as(env, Stream::Effects).as_rule(listener, env).allows(rule);
            fails.then_some(SkipReason::Condition)
        }
    }

    /// Runs a rule's steps, if its terms still allow. A modifier has met them already, when it was read.
    pub(super) fn fire(&mut self, listener: Listener, frame: Option<u32>) {
        let game = self.game;
        let event = self.machine.pending_event(frame).map(|pending| &pending.event);
        let rule = &game[listener.rule];
        let depth = event.map_or(0, |event| event.cause.depth);
        let env = Env { event: frame, depth, ..rule.env(self.world, listener, event) };
        if !matches!(rule.kind, RuleKind::Modifier(_)) {
            if !self.count_step() {
                return;
            }
            if self.is_watched {
                cold_path();
                self.trace_row(ProgramRow::Rule(listener.rule));
            }
            if let Some(skip_reason) = self.late_skip_reason(listener, env) {
                if let Some(tracer) = self.trace.as_mut().filter(|tracer| tracer.detail >= Detail::Reasons) {
                    let what = Traced::Skipped(listener.rule, skip_reason);
                    tracer.traces.push(Trace { depth, step: NO_STEP, this: listener.holder, what, names: None });
                }
                return;
            }
        }
        let locals = self.world.grant_of(listener).map_or_else(Vec::new, |grant| grant.capture.locals.clone());
        self.world.count_use(game, listener);
        if let Some(pending) = self.machine.pending_event_mut(frame) {
            pending.firing = Some(listener);
        }
        self.call(rule.program, env, locals);
    }
}
