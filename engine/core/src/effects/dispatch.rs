//! The way of an event: past its interceptors, to its landing, and on to its triggers.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::event::{Cause, Route};
use super::machine::{Agenda, EventStage, Frame, PendingEvent, Reaction};
use super::{Detail, Env, Event, EventKind, Exec, Landing, ProgramRow, SkipReason, Traced};
use crate::tables::RuleKind;
use crate::world::{Listener, Past, Runaway, Stream};

/// More recorded events than this in one fight is a runaway.
const HISTORY_LIMIT: usize = 200_000;

/// How far an event has come at its present stage.
#[derive(Clone, Copy)]
enum Reached {
    Start,
    PastInterceptors,
    Landed(Landing),
}

impl Exec<'_> {
    /// Makes something happen: interceptors may change or cancel it, it lands, and triggers answer it.
    #[inline(always)]
    pub fn raise(&mut self, event: Event) {
        self.send(event, Route::Whole);
    }

    /// Raises an event that goes ahead even if its source falls first.
    #[inline(always)]
    pub(crate) fn raise_regardless(&mut self, event: Event) {
        let own_action = std::mem::take(&mut self.block.env.own_action);
        self.raise(event);
        self.block.env.own_action = own_action;
    }

    /// Lets triggers answer something that has happened already.
    #[inline]
    pub fn announce(&mut self, event: Event) {
        self.send(event, Route::TriggersOnly);
    }

    /// Lets interceptors change or cancel something that this step will do itself.
    /// When the step runs [again](super::Flow::Again), [`Exec::proposal`] has what they made of it.
    pub fn propose(&mut self, event: Event) {
        self.machine.proposal = Some(event);
        self.send(event, Route::InterceptorsOnly);
    }

    /// The event last proposed, as the interceptors left it. `None` if they cancelled it.
    pub fn proposal(&mut self) -> Option<Event> {
        self.machine.proposal.take().filter(|event| !event.cancelled)
    }

    /// Most events concern no rule, and land here with none of the bookkeeping.
    #[inline(always)]
    fn send(&mut self, mut event: Event, route: Route) {
        // The slow paths get copies, so that the quick one can keep the event in registers.
        let kind = event.kind;
        if !self.goes_unnoticed(kind) {
            cold_path();
            if kind.land.is_none() && !self.takes_slow_path {
                return self.notify(&mut { event }, route);
            }
            return self.dispatch(&mut { event }, route, None);
        }
        let (true, Some(land), Route::Whole) = (self.count_step(), kind.land, route) else { return };
        let landing = land(self, &mut event);
        if matches!(landing, Landing::Then(_) | Landing::Continues(..)) || !self.goes_unnoticed(event.kind) {
            cold_path();
            self.follow(&mut { event }, landing);
        }
    }

    /// Whether an event of this kind would only land, so that a step may as well do what it does.
    #[inline(always)]
    pub(crate) fn goes_unnoticed(&self, kind: &EventKind) -> bool {
        !(self.takes_slow_path || self.may_be_heard(kind))
    }

    /// The same for several kinds, with one branch for them all.
    #[inline(always)]
    pub(crate) fn all_go_unnoticed<const N: usize>(&self, kinds: [&EventKind; N]) -> bool {
        !kinds.into_iter().fold(self.takes_slow_path, |is_noticed, kind| is_noticed | self.may_be_heard(kind))
    }

    #[inline(always)]
    fn may_be_heard(&self, kind: &EventKind) -> bool {
        self.world.listeners.may_hear(kind.key)
    }

    /// For the landing of the stage `now` to return, when `amount` goes on to `next`, whose landing is `land`. If no one
    /// would notice, that lands on the spot, so that a long chain of stages compiles to straight code.
    #[inline(always)]
    pub(crate) fn continue_inline(
        &mut self,
        event: &mut Event,
        [now, next]: [&'static EventKind; 2],
        amount: i64,
        land: fn(&mut Exec<'_>, &mut Event) -> Landing,
    ) -> Landing {
        if !self.goes_unnoticed(now) || self.may_be_heard(next) {
            cold_path();
            return Landing::Continues(next, amount);
        }
        (event.kind, event.amount) = (next, amount);
        if self.count_step() { land(self, event) } else { Landing::Nothing }
    }

    /// Takes an event that has landed unheard through its later stages, for as long as they are unheard too.
    #[inline(never)]
    fn follow(&mut self, event: &mut Event, mut landing: Landing) {
        // The landing itself may have brought a listener into play, or used a modifier that counts its uses.
        while !self.may_be_heard(event.kind) && self.machine.charges.is_empty() {
            let kind = match landing {
                Landing::Then(next) => next,
                Landing::Continues(next, amount) => {
                    event.amount = amount;
                    next
                }
                Landing::Happened | Landing::Nothing => return,
            };
            event.kind = kind;
            if self.may_be_heard(kind) {
                return self.dispatch(event, Route::Whole, Some(Reached::Start));
            }
            let (true, Some(land)) = (self.count_step(), kind.land) else { return };
            landing = land(self, event);
        }
        self.dispatch(event, Route::Whole, Some(Reached::Landed(landing)));
    }

    /// For an event that changes nothing by itself. The rules that listen for it are mostly someone else's.
    #[inline(never)]
    fn notify(&mut self, event: &mut Event, route: Route) {
        let kind = event.kind;
        let may_be_changed = route == Route::InterceptorsOnly
            || kind.interceptable && self.world.listeners.of(kind.interceptor_key()).next().is_some();
        if may_be_changed || self.is_recorded(kind) {
            cold_path();
            return self.dispatch(event, route, None);
        }
        if !(self.count_step() && kind.triggers) {
            return;
        }
        let (game, world) = (self.game, &*self.world);
        for listener in world.listeners.of(kind.key) {
            if game[listener.rule].may_answer(game, world, listener, event) {
                return self.queue_triggers(event, route);
            }
        }
    }

    #[inline(never)]
    fn queue_triggers(&mut self, event: &mut Event, route: Route) {
        let mut agenda = Agenda::default();
        self.raise_triggers(event, &mut agenda);
        if !agenda.reactions.is_empty() {
            (event.cause, agenda.firm) = (self.cause(route), agenda.reactions.len() as u32);
            self.launch(event, EventStage::Reacting(0), agenda);
        }
    }

    #[inline(always)]
    fn cause(&self, route: Route) -> Cause {
        let Env { this, depth, own_action, .. } = self.block.env;
        Cause { step: self.block.at, this, result: self.result_index(), depth, own_action, route }
    }

    #[inline(always)]
    fn launch(&mut self, event: &Event, stage: EventStage, agenda: Agenda) {
        self.enqueue(Frame::Event(PendingEvent { event: *event, stage, agenda, heard: SmallVec::new(), firing: None }));
    }

    #[inline(always)]
    fn is_recorded(&self, kind: &EventKind) -> bool {
        let listeners = &self.world.listeners;
        listeners.may_record(kind.key) && listeners.recorded_events(self.game).any(|key| key == kind.key)
    }

    /// An event that is under way goes on at once. Any other waits its turn.
    #[inline(never)]
    fn dispatch(&mut self, event: &mut Event, route: Route, under_way: Option<Reached>) {
        event.cause = self.cause(route);
        let mut agenda = Agenda::default();
        let stage = match under_way {
            None if self.machine.queue.len() > self.game.settings.limits.steps_per_action as usize => {
                // Each will take a step, so this many can never be done.
                return self.overflow();
            }
            None if self.is_busy() => Some(EventStage::Queued),
            reached => self.pass(event, &mut agenda, reached.unwrap_or(Reached::Start)),
        };
        if let Some(stage) = stage {
            self.launch(event, stage, agenda);
        }
    }

    /// Takes an event as far as it can go without running a rule. `None` if it is over.
    #[inline(always)]
    fn pass(&mut self, event: &mut Event, agenda: &mut Agenda, mut reached: Reached) -> Option<EventStage> {
        loop {
            let route = event.cause.route;
            if matches!(reached, Reached::Start) && route != Route::TriggersOnly && self.traces(Detail::Reasons) {
                cold_path();
                self.trace_bystanders(event.kind.interceptor_key(), event);
            }
            let landing = match std::mem::replace(&mut reached, Reached::Start) {
                Reached::Landed(landing) => {
                    self.take_charges(0, event, agenda);
                    landing
                }
                Reached::Start if !self.count_step() => return None,
                Reached::Start
                    if route != Route::TriggersOnly
                        && event.kind.interceptable
                        && self.next_interceptor(event, &[]).is_some() =>
                {
                    return Some(EventStage::Intercepting);
                }
                _ if event.cancelled => {
                    agenda.reactions.truncate(agenda.firm as usize);
                    self.trace_event(event, Traced::Cancelled);
                    Landing::Nothing
                }
                _ if route == Route::InterceptorsOnly => Landing::Nothing,
                _ => self.land(event, agenda),
            };
            if route == Route::InterceptorsOnly {
                self.machine.proposal = Some(*event);
            }
            if matches!(landing, Landing::Nothing) {
                break;
            }
            if event.kind.triggers {
                self.happened(event, agenda);
            }
            (event.kind, event.amount) = match landing {
                Landing::Then(next) => (next, event.amount),
                Landing::Continues(next, amount) => (next, amount),
                Landing::Happened | Landing::Nothing => break,
            };
        }
        // What a step only sets off on its way, such as a shuffle, is no part of its result.
        if event.cause.result.is_some() && (event.asked != 0 || event.amount != 0 || event.killed) {
            cold_path();
            self.add_to_result(event);
        }
        (!agenda.reactions.is_empty()).then_some(EventStage::Reacting(0))
    }

    #[inline(always)]
    fn land(&mut self, event: &mut Event, agenda: &mut Agenda) -> Landing {
        let Some(land) = event.kind.land.filter(|_| event.cause.route == Route::Whole) else {
            return Landing::Happened;
        };
        let charges = self.machine.charges.len();
        let landing = land(self, event);
        self.take_charges(charges, event, agenda);
        landing
    }

    /// Puts the modifiers that a landing has used on its agenda. The first so many were read before it.
    #[inline(always)]
    fn take_charges(&mut self, earlier: usize, event: &Event, agenda: &mut Agenda) {
        if self.machine.charges.len() > earlier {
            cold_path();
            let charges = self.machine.charges.drain(earlier..);
            agenda.reactions.extend(charges.map(|listener| Reaction { listener, amount: event.amount }));
            self.reassess();
        }
    }

    #[inline(always)]
    fn happened(&mut self, event: &Event, agenda: &mut Agenda) {
        let may_be_heard = self.may_be_heard(event.kind);
        if may_be_heard {
            self.raise_triggers_apart(event, agenda);
        }
        agenda.firm = agenda.reactions.len() as u32;
        if self.trace.is_some() {
            cold_path();
            self.trace_happening(event);
        }
        if may_be_heard && self.is_recorded(event.kind) {
            self.record(event);
        }
    }

    #[inline(never)]
    fn trace_happening(&mut self, event: &Event) {
        self.trace_event(event, Traced::Happened);
        if self.traces(Detail::Reasons) {
            self.trace_bystanders(event.kind.key, event);
        }
    }

    #[inline(never)]
    fn raise_triggers_apart(&mut self, event: &Event, agenda: &mut Agenda) {
        self.raise_triggers(event, agenda);
    }

    #[inline(always)]
    fn raise_triggers(&mut self, event: &Event, agenda: &mut Agenda) {
        let (game, world, first) = (self.game, &*self.world, agenda.reactions.len());
        for &listener in world.listeners.of(event.kind.key) {
            if game[listener.rule].answers(game, world, listener, event) {
                agenda.reactions.push(Reaction { listener, amount: event.amount });
            }
        }
        if agenda.reactions.len() > first + 1 {
            cold_path();
            agenda.reactions[first..]
                .sort_by_key(|reaction| game[reaction.listener.rule].order(world, reaction.listener));
        }
    }

    #[inline(always)]
    fn next_interceptor(&self, event: &Event, heard: &[Listener]) -> Option<Listener> {
        let (game, world) = (self.game, &*self.world);
        let mut first: Option<Listener> = None;
        for &listener in world.listeners.of(event.kind.interceptor_key()) {
            if !event.cancelled
                && game[listener.rule].answers(game, world, listener, event)
                && !heard.contains(&listener)
                && first.is_none_or(|first| {
                    game[listener.rule].order(world, listener) < game[first.rule].order(world, first)
                })
            {
                first = Some(listener);
            }
        }
        first
    }

    fn record(&mut self, event: &Event) {
        if self.world.history.len() >= HISTORY_LIMIT {
            return self.stall(Runaway::History);
        }
        let Event { subject, source, thing, topic, tag, amount, .. } = *event;
        let (round, turn, action) = (self.world.progress.round, self.world.progress.turn, self.world.progress.action);
        let origin =
            event.origin.filter(|origin| thing != Some(*origin) && self.game.is_sought_by_history(self.world, *origin));
        let past =
            Past { kind: event.kind.key, subject, source, thing, topic, tag, origin, amount, round, turn, action };
        self.world.history.push(past);
    }

    fn add_to_result(&mut self, event: &Event) {
        let Some(result) = event.cause.result.and_then(|index| self.machine.locals.get_mut(index as usize)) else {
            return;
        };
        result.asked = result.asked.saturating_add(event.asked);
        result.absorbed = result.absorbed.saturating_add(event.absorbed);
        if !event.cancelled {
            result.number = result.number + event.amount.into();
            result.lost = result.lost.saturating_add(event.lost);
            result.left_over = result.left_over.saturating_add(event.left_over);
            result.killed |= event.killed;
            let affected = if event.kind.has.thing == Some("card") { event.thing } else { event.subject };
            result.things.extend(affected.filter(|thing| !result.things.contains(thing)));
        }
    }

    /// Takes the next step of the event on top of the stack.
    pub(super) fn resume_event(&mut self) {
        let frame = Some(self.machine.frames.len() as u32 - 1);
        let Some(pending) = self.machine.pending_event_mut(frame) else { return };
        pending.firing = None;
        let stage = pending.stage;
        if let EventStage::Reacting(next) = stage {
            pending.stage = EventStage::Reacting(next + 1);
            match pending.agenda.reactions.get(next as usize).copied() {
                Some(Reaction { listener, amount }) => {
                    pending.event.amount = amount;
                    self.fire(listener, frame);
                }
                None => self.machine.pop(),
            }
            return;
        }
        let mut event = pending.event;
        if stage == EventStage::Intercepting {
            let interceptor =
                self.machine.pending_event(frame).and_then(|pending| self.next_interceptor(&event, &pending.heard));
            if let Some((listener, pending)) = interceptor.zip(self.machine.pending_event_mut(frame)) {
                pending.heard.push(listener);
                return self.fire(listener, frame);
            }
        }
        let Some(mut agenda) = self.machine.pending_event_mut(frame).map(|it| std::mem::take(&mut it.agenda)) else {
            return;
        };
        self.machine.pop();
        if stage == EventStage::Queued
            && event.cause.own_action
            && event.source.is_some_and(|id| self.world.is_fallen(id))
        {
            return;
        }
        // What its landing raises or runs belongs to the same chain.
        let env = Env { depth: event.cause.depth, ..Env::of(event.cause.this, event.source) };
        let idle = std::mem::replace(&mut self.block.env, env);
        if let Some(stage) = self.pass(
            &mut event,
            &mut agenda,
            if stage == EventStage::Intercepting { Reached::PastInterceptors } else { Reached::Start },
        ) {
            self.launch(&event, stage, agenda);
        }
        self.block.env = idle;
    }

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
        let (game, event) = (self.game, self.machine.pending_event(frame).map(|pending| &pending.event));
        let rule = &game[listener.rule];
        let depth = event.map_or(0, |event| event.cause.depth);
        let env = Env { event: frame, depth, ..rule.env(self.world, listener, event) };
        if !matches!(rule.kind, RuleKind::Modifier(_)) {
            if !self.count_step() {
                return;
            }
            if self.is_watched {
                cold_path();
                self.reach(ProgramRow::Rule(listener.rule));
            }
            if let Some(skip_reason) = self.late_skip_reason(listener, env) {
                if let Some(tracer) = self.trace.as_mut().filter(|tracer| tracer.detail >= Detail::Reasons) {
                    let (step, this) = (super::machine::NO_STEP, listener.holder);
                    let what = Traced::Skipped(listener.rule, skip_reason);
                    tracer.traces.push(super::Trace { depth, step, this, what });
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
