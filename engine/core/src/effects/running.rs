//! The loop that runs steps.
//!
//! Work is done at once while nothing is waiting. As soon as something has to wait, all later work
//! joins the queue behind it, so a step can raise events and run programs in plain order.

use std::hint::cold_path;

use super::machine::{Block, Frame, Locals, NO_STEP};
use super::{Env, Event, Exec, Flow, ProgramRow, Step, Traced};
use crate::world::{Local, Runaway, Stalled};

/// Programs run inside each other on the native stack up to this depth, and on the machine's beyond it.
const NATIVE_DEPTH: u8 = 8;

impl Exec<'_> {
    /// Whether new work has to wait.
    #[inline(always)]
    pub(crate) fn is_busy(&self) -> bool {
        !self.machine.queue.is_empty()
    }

    #[inline(always)]
    pub(super) fn enqueue(&mut self, frame: Frame) {
        self.takes_slow_path = true;
        self.machine.queue.push(frame);
    }

    /// Calls `continuation` now or, if work is waiting, after that. The events that it raises then need not wait one by
    /// one.
    #[inline(always)]
    pub(crate) fn once_settled(&mut self, event: Event, continuation: fn(&mut Exec<'_>, Event)) {
        if self.is_busy() {
            cold_path();
            return self.postpone_continuation(&{ event }, continuation);
        }
        continuation(self, event);
    }

    #[inline(never)]
    fn postpone_continuation(&mut self, event: &Event, continuation: fn(&mut Exec<'_>, Event)) {
        self.enqueue(Frame::Continuation(self.block, *event, continuation));
    }

    /// Recomputes whether events must take the slow path. Call it after the queue or the list of used modifiers has
    /// emptied, or a named step has ended.
    #[inline(always)]
    pub(super) fn refresh_slow_path(&mut self) {
        self.takes_slow_path = self.is_watched || self.is_busy() || !self.machine.used_modifiers.is_empty();
    }

    /// Makes all later work wait, as it must once the run has paused or stalled.
    pub(super) fn hold(&mut self) {
        self.enqueue(Frame::Steps(Block::idle()));
    }

    #[inline]
    fn is_halted(&self) -> bool {
        self.machine.prompt.is_some() || self.world.progress.stall.is_some()
    }

    /// Counts one piece of work. `false` if the action has run away.
    #[inline(always)]
    pub(super) fn count_step(&mut self) -> bool {
        let allowed = self.machine.meter.spend(1);
        if !allowed {
            self.stall(Runaway::Steps);
        }
        allowed
    }

    /// Stalls the run, because more events are waiting than the action has steps.
    #[cold]
    pub(super) fn overflow(&mut self) {
        if self.world.progress.stall.is_none() {
            self.stall(Runaway::Steps);
        }
    }

    /// Whether one more thing may enter play. If not, the run has stalled.
    pub(crate) fn has_room(&mut self) -> bool {
        let room = self.world.population() < self.game.settings.limits.entities as usize;
        if !room {
            self.stall(Runaway::Entities);
        }
        room
    }

    /// Stops the run at a limit, and records the entries whose rules and steps were running.
    #[cold]
    pub(crate) fn stall(&mut self, limit: Runaway) {
        let waiting = self.machine.frames.iter().chain(self.machine.queue.iter().rev());
        let running = waiting.filter_map(|frame| if let Frame::Steps(block) = frame { Some(block) } else { None });
        let steps = running.chain([&self.block]).filter(|block| block.at != NO_STEP).map(|block| block.end.max(1) - 1);
        let entries = steps.filter_map(|step| self.game.steps.get(step as usize)).map(|step| step.entry);
        let mut chain = Vec::new();
        for entry in self.machine.chain().map(|listener| self.game[listener.rule].entry).chain(entries) {
            if !chain.contains(&entry) {
                chain.push(entry);
            }
        }
        self.world.progress.stall.get_or_insert(Stalled { limit, chain });
        self.hold();
    }

    /// Runs a block now if it can, and otherwise queues it.
    #[inline(always)]
    pub(super) fn start(&mut self, block: Block) {
        if block.at == block.end {
            // Nothing to run.
        } else if self.is_busy() || self.native_depth >= NATIVE_DEPTH {
            cold_path();
            // The queue gets a copy, so that the fast path can write the block's fields straight to their place.
            self.postpone(&{ block });
        } else {
            self.drive(block);
        }
    }

    /// Like [`Exec::run_in`], for when no step is running. There is then no block to come back to.
    #[inline(always)]
    pub(crate) fn run_outermost(&mut self, steps: std::ops::Range<u32>, env: Env) {
        debug_assert_eq!(self.block.at, NO_STEP);
        let block = Block::new(steps, env, Locals::Shared);
        if self.is_busy() {
            cold_path();
            return self.start(block);
        }
        self.block = block;
        self.run_block();
        self.block = Block::idle();
    }

    /// Counts a new action, which has a budget of steps of its own.
    #[inline(always)]
    pub(crate) fn start_action(&mut self) {
        self.world.progress.action = self.world.progress.action.wrapping_add(1);
        self.machine.refill_meter(self.game);
    }

    #[inline(never)]
    fn postpone(&mut self, block: &Block) {
        self.enqueue(Frame::Steps(*block));
    }

    /// Runs a block until it ends, or until it has to wait and joins the queue.
    #[inline(always)]
    fn drive(&mut self, block: Block) {
        let outer = self.block;
        self.block = block;
        self.run_block();
        self.block = outer;
    }

    #[inline(never)]
    fn run_block(&mut self) {
        if self.block.locals == Locals::Fresh {
            self.block.locals = Locals::Own;
            self.block.env.locals = self.machine.locals.len() as u32;
            if let Some(first) = self.block.kept {
                cold_path();
                self.machine.locals.append(&mut self.machine.kept[first as usize]);
            }
        }
        self.native_depth += 1;
        let finished = self.run_steps();
        self.native_depth -= 1;
        if !finished {
            self.postpone(&{ self.block });
        } else if self.block.locals == Locals::Own {
            self.machine.locals.truncate(self.block.env.locals as usize);
        }
    }

    /// Runs the present block's steps. `false` if the rest has to wait behind queued work.
    #[inline]
    fn run_steps(&mut self) -> bool {
        let game = self.game;
        while self.block.at < self.block.end && !self.is_cut_short() && self.count_step() {
            let step = &game.steps[self.block.at as usize];
            if self.is_watched && step.is_row && self.block.progress == 0 {
                cold_path();
                self.trace_row(ProgramRow::Step(self.block.at));
            }
            let flow = if step.result.is_some() {
                cold_path();
                self.run_named(&*step.node)
            } else {
                step.node.run(self)
            };
            if flow == Flow::Done {
                let meter = &self.machine.meter;
                if meter.affords(0) & meter.warning.is_none() & !self.is_busy() {
                    self.block.at += 1;
                    self.block.progress = 0;
                    continue;
                }
            }
            if !self.finish_step(flow) {
                return false;
            }
        }
        true
    }

    /// Deals with whatever a step has left behind. `false` if the rest has to wait behind queued work.
    #[cold]
    fn finish_step(&mut self, flow: Flow) -> bool {
        // What the step read may have used the last of the work, and it is the one to be named.
        if !self.machine.meter.affords(0) {
            self.stall(Runaway::Steps);
        }
        if let Some(warning) = self.machine.meter.warning.take() {
            self.note(|| Traced::Warning(warning));
        }
        if flow == Flow::Done {
            self.block.at += 1;
            self.block.progress = 0;
        }
        !self.is_busy()
    }

    /// Runs a step whose result has a name, and so has to be told of each event.
    #[inline(never)]
    fn run_named(&mut self, step: &dyn Step) -> Flow {
        if self.block.progress == 0 {
            self.name(Local::default());
        }
        let was_watched = std::mem::replace(&mut self.is_watched, true);
        self.takes_slow_path = true;
        let flow = step.run(self);
        self.is_watched = was_watched;
        self.refresh_slow_path();
        flow
    }

    /// Whether the running program is the action of a fighter who has fallen.
    #[inline]
    fn is_cut_short(&self) -> bool {
        self.block.env.me.is_some_and(|me| self.world.is_fallen(me)) && self.block.env.own_action
    }

    /// Runs until nothing is left to do. `false` if the player must answer first, or the run has stalled.
    #[inline(always)]
    pub(crate) fn settle(&mut self) -> bool {
        if !(self.machine.queue.is_empty() && self.machine.frames.is_empty()) {
            cold_path();
            self.run_frames();
        }
        // Readings count their work too, and may have used the last of it.
        if !self.machine.meter.spend(0) {
            self.stall(Runaway::Steps);
        }
        !self.is_halted()
    }

    #[inline(never)]
    fn run_frames(&mut self) {
        loop {
            if self.is_busy() {
                self.machine.stack_queue();
                self.refresh_slow_path();
            }
            if self.is_halted() {
                return;
            }
            match self.machine.frames.last() {
                None => return,
                Some(Frame::Event(_)) => self.resume_event(),
                Some(&Frame::Steps(block)) => {
                    self.machine.pop();
                    self.drive(block);
                }
                Some(&Frame::Continuation(block, event, continuation)) => {
                    self.machine.pop();
                    let idle = std::mem::replace(&mut self.block, block);
                    continuation(self, event);
                    self.block = idle;
                }
            }
        }
    }
}
