//! The slow path of an event: past its interceptors, to its landing, and on to its triggers.
//!
//! An event goes as far as it can at once. When a rule has to run, the event becomes a frame, and is resumed later.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::events::{Cause, Route};
use super::machine::{EventStage, Frame, PendingEvent, Reaction, Reactions};
use super::{Detail, Env, Event, EventKind, Exec, Landing, Traced};
use crate::world::{Listener, PastEvent, Progress, Runaway};

/// More recorded events than this in one fight is a runaway.
const HISTORY_LIMIT: usize = 200_000;

/// How far an event has come at its present stage.
#[derive(Clone, Copy)]
pub(super) enum Reached {
    Start,
    PastInterceptors,
    Landed(Landing),
}

impl Exec<'_> {
    /// Queues the triggers that answer an event which has nothing else left to do.
    #[inline(never)]
    pub(super) fn queue_triggers(&mut self, event: &mut Event, route: Route) {
        let mut reactions = Reactions::default();
        self.collect_triggers(event, &mut reactions);
        if !reactions.list.is_empty() {
            event.cause = self.cause(route);
            reactions.committed = reactions.list.len() as u32;
            self.enqueue_event(event, EventStage::Reacting(0), reactions);
        }
    }

    #[inline(always)]
    fn cause(&self, route: Route) -> Cause {
        let Env { this, depth, own_action, .. } = self.block.env;
        Cause { step: self.block.at, this, result: self.result_index(), depth, own_action, route }
    }

    #[inline(always)]
    fn enqueue_event(&mut self, event: &Event, stage: EventStage, reactions: Reactions) {
        self.enqueue(Frame::Event(PendingEvent {
            event: *event,
            stage,
            reactions,
            heard: SmallVec::new(),
            firing: None,
        }));
    }

    #[inline(always)]
    pub(super) fn is_recorded(&self, kind: &EventKind) -> bool {
        let listeners = &self.world.listeners;
        listeners.may_record(kind.key) && listeners.recorded_events(self.game).any(|key| key == kind.key)
    }

    /// Takes an event along the slow path. One that is `under_way` goes on at once, and any other waits behind queued
    /// work.
    #[inline(never)]
    pub(super) fn dispatch(&mut self, event: &mut Event, route: Route, under_way: Option<Reached>) {
        event.cause = self.cause(route);
        let mut reactions = Reactions::default();
        let stage = match under_way {
            None if self.machine.queue.len() > self.game.settings.limits.steps_per_action as usize => {
                // Each will take a step, so this many can never be done.
                return self.overflow();
            }
            None if self.is_busy() => Some(EventStage::Queued),
            reached => self.pass(event, &mut reactions, reached.unwrap_or(Reached::Start)),
        };
        if let Some(stage) = stage {
            self.enqueue_event(event, stage, reactions);
        }
    }

    /// Takes an event as far as it can go without running a rule. `None` if it is over.
    #[inline(always)]
    fn pass(&mut self, event: &mut Event, reactions: &mut Reactions, mut reached: Reached) -> Option<EventStage> {
        loop {
            let route = event.cause.route;
            if matches!(reached, Reached::Start) && route != Route::TriggersOnly && self.traces(Detail::Reasons) {
                cold_path();
                self.trace_skipped_rules(event.kind.interceptor_key(), event);
            }
            let landing = match std::mem::replace(&mut reached, Reached::Start) {
                Reached::Landed(landing) => {
                    self.take_used_modifiers(0, event, reactions);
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
                    reactions.list.truncate(reactions.committed as usize);
                    self.trace_event(event, Traced::Cancelled);
                    Landing::Nothing
                }
                _ if route == Route::InterceptorsOnly => Landing::Nothing,
                _ => self.land(event, reactions),
            };
            if route == Route::InterceptorsOnly {
                self.machine.proposal = Some(*event);
            }
            if matches!(landing, Landing::Nothing) {
                break;
            }
            if event.kind.triggers {
                self.happened(event, reactions);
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
        (!reactions.list.is_empty()).then_some(EventStage::Reacting(0))
    }

    #[inline(always)]
    fn land(&mut self, event: &mut Event, reactions: &mut Reactions) -> Landing {
        let Some(land) = event.kind.land.filter(|_| event.cause.route == Route::Whole) else {
            return Landing::Happened;
        };
        let used_modifiers = self.machine.used_modifiers.len();
        let landing = land(self, event);
        self.take_used_modifiers(used_modifiers, event, reactions);
        landing
    }

    /// Adds the modifiers that a landing has used to its reactions. The first `earlier` were read before it, and stay.
    #[inline(always)]
    fn take_used_modifiers(&mut self, earlier: usize, event: &Event, reactions: &mut Reactions) {
        if self.machine.used_modifiers.len() > earlier {
            cold_path();
            let used_modifiers = self.machine.used_modifiers.drain(earlier..);
            reactions.list.extend(used_modifiers.map(|listener| Reaction { listener, amount: event.amount }));
            self.refresh_slow_path();
        }
    }

    /// Collects the triggers of a stage that has landed, traces it, and records it in the history.
    #[inline(always)]
    fn happened(&mut self, event: &Event, reactions: &mut Reactions) {
        let may_be_heard = self.may_be_heard(event.kind);
        if may_be_heard {
            self.collect_triggers_out_of_line(event, reactions);
        }
        reactions.committed = reactions.list.len() as u32;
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
            self.trace_skipped_rules(event.kind.key, event);
        }
    }

    #[inline(never)]
    fn collect_triggers_out_of_line(&mut self, event: &Event, reactions: &mut Reactions) {
        self.collect_triggers(event, reactions);
    }

    /// Adds the triggers that answer the event's present stage, in the order in which they fire.
    #[inline(always)]
    fn collect_triggers(&mut self, event: &Event, reactions: &mut Reactions) {
        let game = self.game;
        let world = &*self.world;
        let first = reactions.list.len();
        for &listener in world.listeners.of(event.kind.key) {
            if game[listener.rule].answers(game, world, listener, event) {
                reactions.list.push(Reaction { listener, amount: event.amount });
            }
        }
        if reactions.list.len() > first + 1 {
            cold_path();
            reactions.list[first..]
                .sort_by_key(|reaction| game[reaction.listener.rule].order(world, reaction.listener));
        }
    }

    /// The first interceptor in order that answers the event, and is not among those `heard` already.
    #[inline(always)]
    fn next_interceptor(&self, event: &Event, heard: &[Listener]) -> Option<Listener> {
        let game = self.game;
        let world = &*self.world;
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
        let Progress { round, turn, action, .. } = self.world.progress;
        let origin =
            event.origin.filter(|origin| thing != Some(*origin) && self.game.is_sought_by_history(self.world, *origin));
        let past =
            PastEvent { kind: event.kind.key, subject, source, thing, topic, tag, origin, amount, round, turn, action };
        self.world.history.push(past);
    }

    /// Adds what an event came to to the named result of the step that raised it.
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
            match pending.reactions.list.get(next as usize).copied() {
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
        let Some(mut reactions) = self.machine.pending_event_mut(frame).map(|it| std::mem::take(&mut it.reactions))
        else {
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
        let reached = if stage == EventStage::Intercepting { Reached::PastInterceptors } else { Reached::Start };
        if let Some(stage) = self.pass(&mut event, &mut reactions, reached) {
            self.enqueue_event(&event, stage, reactions);
        }
        self.block.env = idle;
    }
}
