//! The interpreter's own stack, as plain data, so that a run can pause anywhere and be cloned.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::{Answer, Compiled, Event, Exec, Prompt};
use crate::number::Number;
use crate::world::{Capture, EntityId, Listener, Local, reusing_clone};

/// The index of the running step while there is none.
pub const NO_STEP: u32 = u32::MAX;

/// All that the interpreter remembers of an action that is under way.
#[derive(Debug, Default)]
pub struct Machine {
    /// What is left to do. The last frame goes next.
    pub(super) frames: Vec<Frame>,
    /// What the running frame could not do at once, in order. It moves to `frames` when that frame yields.
    pub(super) queue: Vec<Frame>,
    /// The named values of all running programs. Each program's start at its [`Env::locals`].
    pub(super) locals: Vec<Local>,
    /// Lists that blocks keep by index, so that a block is cheap to copy.
    pub(super) kept: Vec<Vec<Local>>,
    /// Modifiers that were just read for a landing event, and that count or answer their uses.
    pub(super) used_modifiers: Vec<Listener>,
    /// What the interceptors made of the last proposed event.
    pub(super) proposal: Option<Event>,
    /// The question that the run has paused for.
    pub prompt: Option<Prompt>,
    /// The player's answer, until the step that asked takes it.
    pub answer: Option<Answer>,
    /// The questions at the top of an option are asked even with one answer, so that it can be cancelled.
    pub confirms: bool,
    /// The questions at the top of a choice have shown a roll or the top of a draw pile, so it cannot be cancelled.
    pub has_revealed: bool,
    pub meter: Meter,
    /// How many turns running have ended before the player could act.
    pub unplayed_turns: u32,
}
reusing_clone!(Machine {
    proposal, prompt, answer, confirms, has_revealed, meter, unplayed_turns } lists { frames, queue, locals, kept, used_modifiers });

impl Machine {
    #[inline(always)]
    pub fn refill_meter(&mut self, game: &Compiled) {
        self.meter = Meter::new(game.settings.limits.steps_per_action);
    }

    /// Forgets the named values of the card or ability that has settled.
    #[inline(always)]
    pub fn clear_locals(&mut self) {
        if !(self.locals.is_empty() && self.kept.is_empty()) {
            cold_path();
            self.locals.clear();
            self.kept.clear();
        }
    }

    /// Keeps a list until the next input, and returns its index.
    pub(super) fn keep(&mut self, list: Vec<Local>) -> u32 {
        self.kept.push(list);
        self.kept.len() as u32 - 1
    }

    /// Starts an outermost program off with these named values.
    pub fn set_locals(&mut self, locals: Vec<Local>) {
        self.locals = locals;
    }

    /// Puts what is in the queue on the stack, its first on top.
    #[inline(always)]
    pub(super) fn stack_queue(&mut self) {
        let height = self.frames.len();
        if height == 0 {
            std::mem::swap(&mut self.frames, &mut self.queue);
        } else {
            self.frames.append(&mut self.queue);
        }
        self.frames[height..].reverse();
    }

    /// Drops the top frame where it lies. Frames are too large to be worth moving.
    #[inline(always)]
    pub(super) fn pop(&mut self) {
        self.frames.truncate(self.frames.len().saturating_sub(1));
    }

    pub fn abandon(&mut self) {
        self.frames.clear();
        self.queue.clear();
        self.prompt = None;
    }

    #[inline]
    pub(super) fn pending_event(&self, frame: Option<u32>) -> Option<&PendingEvent> {
        if let Some(Frame::Event(pending)) = self.frames.get(frame? as usize) { Some(pending) } else { None }
    }

    pub(super) fn pending_event_mut(&mut self, frame: Option<u32>) -> Option<&mut PendingEvent> {
        if let Some(Frame::Event(pending)) = self.frames.get_mut(frame? as usize) { Some(pending) } else { None }
    }

    /// The rules that are firing, outermost first.
    pub(super) fn chain(&self) -> impl Iterator<Item = Listener> {
        self.frames.iter().filter_map(|frame| if let Frame::Event(pending) = frame { pending.firing } else { None })
    }
}

/// The work that an action or a reading may still do.
#[derive(Clone, Copy, Debug, Default)]
pub struct Meter {
    /// The steps that are left. It is negative once they have run out.
    left: i64,
    /// How many modified values are being read, one inside the other.
    pub(super) depth: u8,
    /// A warning from a formula, which is traced once its step returns.
    pub(super) warning: Option<&'static str>,
    /// A reading with no dice has needed a roll, so what it came to is only one of its outcomes.
    pub(super) has_guessed: bool,
    /// For each [`Supposition`], whether one is being worked out.
    pub(super) suppositions: [bool; 2],
}

/// A kind of question about what would happen.
#[derive(Clone, Copy, Debug)]
pub enum Supposition {
    /// What a move would do.
    Rehearsal,
    /// Whether a card could be played.
    Play,
}

impl Meter {
    pub fn new(steps: u32) -> Self {
        Self { left: steps.into(), depth: 0, warning: None, has_guessed: false, suppositions: [false; _] }
    }

    /// Counts so many steps of work. `false` once the budget has run out.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.left -= work as i64;
        self.left >= 0
    }

    #[inline]
    pub fn affords(&self, work: usize) -> bool {
        self.left >= work as i64
    }

    /// Counts the work that has been done on a copy of this meter.
    pub(super) fn take_over(&mut self, copy: &Self) {
        self.left = copy.left;
    }

    pub(super) fn exhaust(&mut self) {
        self.left = -1;
    }
}

/// A piece of work that waits.
#[derive(Clone, Debug)]
pub enum Frame {
    Steps(Block),
    Event(PendingEvent),
    /// What a step has left to do about an event, once all before it has settled.
    Continuation(Block, Event, fn(&mut Exec<'_>, Event)),
}

/// A list of steps, part of the way through.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The index in [`Compiled::steps`] of the step that runs next.
    pub at: u32,
    /// The index after its last step.
    pub end: u32,
    /// How many stages the step at `at` has finished: see [`Exec::advance`].
    pub progress: u32,
    /// How many times that step repeats, if it is a loop.
    pub count: i64,
    /// Its list in [`Machine::kept`]. Until a [fresh](Locals::Fresh) block starts, that has its first named values.
    pub kept: Option<u32>,
    pub env: Env,
    pub locals: Locals,
}

/// Whose named values a block uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locals {
    /// The block uses those of the program that it is part of.
    Shared,
    /// The block has not started, and will have its own.
    Fresh,
    /// The block has its own, which end with it.
    Own,
}

impl Block {
    /// The block of an interpreter that is running no program.
    pub fn idle() -> Self {
        Self::new(NO_STEP..NO_STEP, Env::of(EntityId::GAME, None), Locals::Shared)
    }

    #[inline]
    pub fn new(steps: std::ops::Range<u32>, env: Env, locals: Locals) -> Self {
        Self { at: steps.start, end: steps.end, progress: 0, count: 0, kept: None, env, locals }
    }
}

/// What the words of a program stand for.
#[derive(Clone, Copy, Debug)]
pub struct Env {
    /// The card, status or fighter whose program it is.
    pub this: EntityId,
    /// The fighter for whom it runs.
    pub me: Option<EntityId>,
    /// Whom its card or move is aimed at.
    pub target: Option<EntityId>,
    /// What "it" stands for in a loop or a filter.
    pub item: Option<EntityId>,
    /// The frame of the event that it answers.
    pub event: Option<u32>,
    /// Where its named values start.
    pub locals: u32,
    /// How many programs deep it runs, which counts against the limit on chains.
    pub depth: u16,
    /// The program is a card, move or ability of `me`: its damage is an attack, and it stops if they fall.
    pub own_action: bool,
    /// What was paid for a cost of X.
    pub x: i64,
    /// Multiplies the amounts of its verbs.
    pub scale: Number,
}

/// A word that stands for at most one thing of an [`Env`].
#[derive(Clone, Copy, Debug)]
pub enum Pronoun {
    Me,
    Target,
}

impl Env {
    #[inline]
    pub(super) fn referent(&self, pronoun: Pronoun) -> Option<EntityId> {
        match pronoun {
            Pronoun::Me => self.me,
            Pronoun::Target => self.target,
        }
    }

    #[inline]
    pub fn of(this: EntityId, me: Option<EntityId>) -> Self {
        Self {
            this,
            me,
            target: None,
            item: None,
            event: None,
            locals: 0,
            depth: 0,
            own_action: false,
            x: 0,
            scale: Number::ONE,
        }
    }

    #[inline]
    pub fn action(this: EntityId, me: Option<EntityId>, target: Option<EntityId>) -> Self {
        Self { target, own_action: true, ..Self::of(this, me) }
    }

    pub fn captured(capture: &Capture) -> Self {
        Self { target: capture.target, item: capture.item, x: capture.x, ..Self::of(capture.this, capture.me) }
    }
}

/// An event whose interceptors or triggers are running.
#[derive(Clone, Debug)]
pub struct PendingEvent {
    pub event: Event,
    pub stage: EventStage,
    pub reactions: Reactions,
    /// The interceptors that have had their turn at this stage.
    pub heard: SmallVec<[Listener; 1]>,
    /// The rule whose steps are running now.
    pub firing: Option<Listener>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventStage {
    /// The event has waited behind other work, and has not started.
    Queued,
    Intercepting,
    /// The event has landed, and the reaction with this index is next.
    Reacting(u32),
}

/// The rules that will answer an event once its last stage has landed.
#[derive(Clone, Debug, Default)]
pub struct Reactions {
    pub list: SmallVec<[Reaction; 2]>,
    /// How many at the start of the list belong to stages that have happened, and so stand even if a later stage is
    /// cancelled.
    pub committed: u32,
}

/// A trigger, or a modifier's use, with the event's amount as it was when that was raised.
#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub listener: Listener,
    pub amount: i64,
}
