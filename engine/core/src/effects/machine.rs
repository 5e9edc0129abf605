//! The interpreter's own stack, as plain data, so that a run can pause anywhere and be cloned.

use std::hint::cold_path;

use smallvec::SmallVec;

use super::{Answer, Compiled, Event, Exec, Prompt};
use crate::number::Number;
use crate::world::{Capture, EntityId, Listener, Local, reusing_clone};

pub const NO_STEP: u32 = u32::MAX;

#[derive(Debug, Default)]
pub struct Machine {
    /// What is left to do. The last frame goes next.
    pub(super) frames: Vec<Frame>,
    /// What the running frame could not do at once, in order. It moves to `frames` when that frame yields.
    pub(super) queue: Vec<Frame>,
    pub(super) locals: Vec<Local>,
    /// Lists that blocks keep by index, so that a block is cheap to copy.
    pub(super) kept: Vec<Vec<Local>>,
    /// Modifiers that were just read for a landing event, and that count or answer their uses.
    pub(super) charges: Vec<Listener>,
    /// What the interceptors made of the last proposed event.
    pub(super) proposal: Option<Event>,
    pub prompt: Option<Prompt>,
    pub answer: Option<Answer>,
    /// The questions at the top of an option are asked even with one answer, so that it can be cancelled.
    pub confirms: bool,
    /// The questions at the top of a choice have shown a roll or the top of a draw pile, so it cannot be cancelled.
    pub has_revealed: bool,
    pub meter: Meter,
}
reusing_clone!(Machine { proposal, prompt, answer, confirms, has_revealed, meter } lists { frames, queue, locals, kept, charges });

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
    left: i64,
    /// How many modified values are being read, one inside the other.
    pub(super) depth: u32,
    pub(super) warning: Option<&'static str>,
    /// A reading with no dice has needed a roll, so what it came to is only one of its outcomes.
    pub(super) has_guessed: bool,
}

impl Meter {
    pub fn new(steps: u32) -> Self {
        Self { left: steps.into(), depth: 0, warning: None, has_guessed: false }
    }

    /// `false` once the work has run out.
    #[inline]
    pub fn spend(&mut self, work: usize) -> bool {
        self.left -= work as i64;
        self.left >= 0
    }

    #[inline]
    pub fn affords(&self, work: usize) -> bool {
        self.left >= work as i64
    }

    pub(super) fn exhaust(&mut self) {
        self.left = -1;
    }
}

#[derive(Clone, Debug)]
pub enum Frame {
    Steps(Block),
    Event(PendingEvent),
    /// What a step has left to do about an event, once all before it has settled.
    Sequel(Block, Event, fn(&mut Exec<'_>, Event)),
}

/// A list of steps, part of the way through.
#[derive(Clone, Copy, Debug)]
pub struct Block {
    pub at: u32,
    pub end: u32,
    /// What the step at `at` keeps between its runs.
    pub progress: u32,
    pub count: i64,
    /// Its list in [`Machine::kept`]. Until a [fresh](Locals::Fresh) block starts, that has its first named values.
    pub kept: Option<u32>,
    pub env: Env,
    pub locals: Locals,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Locals {
    /// It uses those of the program that it is part of.
    Shared,
    /// It has not started, and will have its own.
    Fresh,
    /// It has its own, which end with it.
    Own,
}

impl Block {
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
    pub me: Option<EntityId>,
    pub target: Option<EntityId>,
    pub item: Option<EntityId>,
    /// The frame of the event that it answers.
    pub event: Option<u32>,
    /// Where its named values start.
    pub locals: u32,
    pub depth: u16,
    /// It is a card, move or ability of `me`: its damage is an attack, and it stops if they fall.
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
        let (target, item, event) = (None, None, None);
        Self { this, me, target, item, event, locals: 0, depth: 0, own_action: false, x: 0, scale: Number::ONE }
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
    pub agenda: Agenda,
    /// The interceptors that have had their turn at this stage.
    pub heard: SmallVec<[Listener; 1]>,
    pub firing: Option<Listener>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EventStage {
    Queued,
    Intercepting,
    /// The index of the next reaction.
    Reacting(u32),
}

/// What will answer an event once it has landed.
#[derive(Clone, Debug, Default)]
pub struct Agenda {
    pub reactions: SmallVec<[Reaction; 2]>,
    /// How many of them stand even if a later stage is cancelled.
    pub firm: u32,
}

/// A trigger, or a modifier's use, with the event's amount as it was when that was raised.
#[derive(Clone, Copy, Debug)]
pub struct Reaction {
    pub listener: Listener,
    pub amount: i64,
}
