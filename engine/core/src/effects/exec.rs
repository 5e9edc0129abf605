//! What a step can do, and the loop that runs steps.
//!
//! Work is done at once while nothing is waiting. As soon as something has to wait, all later work
//! joins the queue behind it, so a step can raise events and run programs in plain order.

use std::hint::cold_path;
use std::ops::Range;

use super::machine::{Block, Frame, Locals, NO_STEP};
use super::{Detail, Env, Event, Flow, Machine, Reader, Reading, Row, Selection, Step, Traced, Tracer};
use crate::Number;
use crate::declare::fields::{Amount, Computed, Condition, EntryId, Steps, Things};
use crate::game::Compiled;
use crate::world::{Capture, Dice, EntityId, Local, Runaway, Stalled, Stream, World};

/// Programs run inside each other on the native stack up to this depth, and on the machine's beyond it.
const NATIVE_DEPTH: u8 = 8;

/// A step's access to the run.
pub struct Exec<'a> {
    pub(crate) game: &'a Compiled,
    pub(crate) world: &'a mut World,
    pub(crate) dice: &'a mut Dice,
    pub(crate) machine: &'a mut Machine,
    pub(crate) trace: Option<&'a mut Tracer>,
    /// This is a throwaway copy run for a preview: no one falls, and prompts answer themselves.
    pub(crate) forecast: bool,
    pub(super) block: Block,
    /// An observer or a named result needs to be told of each event.
    pub(super) is_watched: bool,
    /// Unless this is set, nothing is watched, waiting or charged, and an event that no rule hears can simply land.
    pub(super) needs_care: bool,
    native_depth: u8,
}

impl<'a> Exec<'a> {
    pub(crate) fn new(
        game: &'a Compiled,
        (world, dice, machine): (&'a mut World, &'a mut Dice, &'a mut Machine),
        trace: Option<&'a mut Tracer>,
    ) -> Self {
        Self {
            is_watched: trace.is_some(),
            needs_care: trace.is_some() || !machine.queue.is_empty() || !machine.charges.is_empty(),
            game,
            world,
            dice,
            machine,
            trace,
            forecast: false,
            block: Block::idle(),
            native_depth: 0,
        }
    }
}

impl Exec<'_> {
    /// Whose program this is: who played the card, or has the status.
    #[inline]
    pub fn me(&self) -> Option<EntityId> {
        self.block.env.me
    }

    /// The card, status or fighter that has this program.
    #[inline]
    pub fn this(&self) -> EntityId {
        self.block.env.this
    }

    /// Reads values as they are now.
    #[inline]
    pub fn read(&mut self) -> Reader<'_> {
        self.read_as(self.block.env, Stream::Effects)
    }

    /// A verb's amount: scaled if the program is being run at another scale, and rounded down.
    #[inline(always)]
    pub fn amount(&mut self, amount: Amount) -> i64 {
        let number = self.number(amount);
        if self.block.env.scale == Number::ONE { number.floor() } else { self.scaled(number) }
    }

    #[cold]
    fn scaled(&self, number: Number) -> i64 {
        (number * self.block.env.scale).floor()
    }

    #[inline(always)]
    pub fn number(&mut self, amount: Amount) -> Number {
        if let Computed::Fixed(number) = amount.0 { number } else { self.read_number(amount) }
    }

    #[inline(never)]
    fn read_number(&mut self, amount: Amount) -> Number {
        self.read().number(amount)
    }

    pub fn holds(&mut self, condition: Condition) -> bool {
        self.read().holds(condition)
    }

    /// Like a loop over [`Exec::things`], with no list made for a pronoun.
    #[inline(always)]
    pub(crate) fn with_each(&mut self, things: impl Into<Things>, mut act: impl FnMut(&mut Self, EntityId)) {
        let things = things.into();
        let (one, many);
        let all = match self.game.pronouns[things.0 as usize].filter(|_| !self.is_watched) {
            Some(pronoun) => {
                one = self.block.env.referent(pronoun).filter(|_| self.machine.meter.spend(1));
                one.as_slice()
            }
            None => {
                cold_path();
                many = self.things(things);
                &*many
            }
        };
        all.iter().for_each(|thing| act(self, *thing));
    }

    #[inline(always)]
    pub fn things(&mut self, things: impl Into<Things>) -> Selection {
        let things = things.into();
        match self.game.pronouns[things.0 as usize] {
            Some(pronoun) => {
                let thing = self.block.env.referent(pronoun).filter(|_| self.machine.meter.spend(1));
                if self.is_watched && self.traces(Detail::Reasons) {
                    cold_path();
                    self.note(|| Traced::Read(Reading::Things(things.0, Selection::of(thing))));
                }
                Selection::of(thing)
            }
            None => self.read_things(things),
        }
    }

    #[inline(never)]
    fn read_things(&mut self, things: Things) -> Selection {
        self.read().things(things)
    }

    /// Runs steps that are part of this program.
    #[inline]
    pub fn run(&mut self, steps: Steps) {
        self.start(Block::new(self.game[steps].steps.clone(), self.block.env, Locals::Shared));
    }

    /// How many times this step has called [`Exec::advance`] since it began.
    #[inline]
    pub fn progress(&self) -> u32 {
        self.block.progress
    }

    /// Notes that a stage of this step is over, for when it runs [again](Flow::Again).
    #[inline]
    pub fn advance(&mut self) {
        self.block.progress = self.block.progress.saturating_add(1);
    }

    /// Calls `body` so many times, letting each call settle before the next.
    #[inline]
    pub fn repeat(&mut self, times: Amount, body: impl FnOnce(&mut Self)) -> Flow {
        let is_once = matches!(times.0, Computed::Fixed(Number::ONE));
        if !is_once {
            cold_path();
            if self.progress() == 0 {
                self.block.count = self.number(times).floor();
            }
            if self.block.count <= 0 {
                return Flow::Done;
            }
        }
        self.advance();
        body(self);
        if is_once || i64::from(self.progress()) >= self.block.count { Flow::Done } else { Flow::Again }
    }

    /// Calls `body` for each of the things, picked once at the start, letting each call settle.
    pub fn for_each(&mut self, things: impl Into<Things>, body: impl FnOnce(&mut Self, EntityId)) -> Flow {
        if self.progress() == 0 {
            let things = self.things(things);
            self.block.count = things.len() as i64;
            *self.kept() = vec![Local { things: (*things).into(), ..Local::default() }];
        }
        let place = self.progress() as usize;
        let Some(&thing) = self.kept().first().and_then(|list| list.things.get(place)) else { return Flow::Done };
        self.advance();
        body(self, thing);
        if i64::from(self.progress()) < self.block.count { Flow::Again } else { Flow::Done }
    }

    /// Gives this step's name, if the designer gave it one, a number to stand for.
    pub fn name_number(&mut self, number: Number) {
        self.name(Local { number, ..Local::default() });
    }

    /// Gives this step's name, if the designer gave it one, things to stand for.
    pub fn name_things(&mut self, things: &[EntityId]) {
        self.name(Local { number: (things.len() as i64).into(), things: things.into(), ..Local::default() });
    }

    /// The event that this program answers, for an interceptor to change.
    pub fn event_mut(&mut self) -> Option<&mut Event> {
        self.machine.flight_mut(self.block.env.event).map(|flight| &mut flight.event)
    }

    fn name(&mut self, value: Local) {
        if let Some(index) = self.result_index() {
            let locals = &mut self.machine.locals;
            locals.resize(locals.len().max(index as usize + 1), Local::default());
            locals[index as usize] = value;
        }
    }

    #[inline]
    pub(super) fn result_index(&self) -> Option<u32> {
        Some(self.game.steps.get(self.block.at as usize)?.result? + self.block.env.locals)
    }

    /// The entry in which this step is written.
    pub(crate) fn entry(&self) -> EntryId {
        self.game.steps.get(self.block.at as usize).map(|step| step.entry).unwrap_or_default()
    }

    /// Puts a warning in the log, for something that a designer probably did not mean.
    pub fn warn(&mut self, warning: &'static str) {
        self.note(|| Traced::Warning(warning));
    }

    /// Values that this step keeps between its runs.
    pub(crate) fn kept(&mut self) -> &mut Vec<Local> {
        let index = *self.block.kept.get_or_insert_with(|| self.machine.keep(Vec::new()));
        &mut self.machine.kept[index as usize]
    }

    #[inline]
    pub(crate) fn env(&self) -> Env {
        self.block.env
    }

    #[inline]
    pub(crate) fn read_as(&mut self, env: Env, stream: Stream) -> Reader<'_> {
        let Machine { frames, locals, meter, .. } = &mut *self.machine;
        let event = match env.event.and_then(|frame| frames.get(frame as usize)) {
            Some(Frame::Event(flight)) => Some(&flight.event),
            _ => None,
        };
        let locals = locals.get(env.locals as usize..).unwrap_or_default();
        let (dice, witness) = (Some((&mut *self.dice, stream)), self.trace.as_deref_mut());
        let witness = witness.filter(|tracer| tracer.detail >= Detail::Working);
        Reader { game: self.game, world: self.world, locals, event, dice, meter, witness, env }
    }

    /// Runs steps of this program with "it" standing for `item`.
    pub(crate) fn run_with_item(&mut self, steps: Steps, item: EntityId) {
        self.run_in(self.game[steps].steps.clone(), Env { item: Some(item), ..self.block.env });
    }

    /// Runs steps that use the named values which are there already.
    #[inline(always)]
    pub(crate) fn run_in(&mut self, steps: Range<u32>, env: Env) {
        self.start(Block::new(steps, env, Locals::Shared));
    }

    /// Runs a program of its own, one level deeper than the present one.
    #[inline(always)]
    pub(crate) fn call(&mut self, steps: Steps, env: Env, locals: Vec<Local>) {
        let depth = env.depth.max(self.block.env.depth) + 1;
        if u32::from(depth) > self.game.settings.limits.chain_depth {
            return self.stall(Runaway::ChainDepth);
        }
        let block = Block::new(self.game[steps].steps.clone(), Env { depth, ..env }, Locals::Fresh);
        let kept = (!locals.is_empty()).then(|| self.machine.keep(locals));
        self.start(Block { kept, ..block });
    }

    /// What steps or rules that run later need of this program.
    pub(crate) fn capture(&self) -> Capture {
        let Env { this, me, target, item, x, locals, .. } = self.block.env;
        Capture {
            this,
            me,
            target,
            item,
            x,
            locals: self.machine.locals.get(locals as usize..).unwrap_or_default().into(),
        }
    }

    /// Whether new work has to wait.
    #[inline(always)]
    pub(crate) fn is_busy(&self) -> bool {
        !self.machine.queue.is_empty()
    }

    #[inline(always)]
    pub(super) fn enqueue(&mut self, frame: Frame) {
        self.needs_care = true;
        self.machine.queue.push(frame);
    }

    /// Calls `sequel` now or, if work is waiting, after that. The events that it raises then need not wait one by one.
    #[inline(always)]
    pub(crate) fn once_settled(&mut self, event: Event, sequel: fn(&mut Exec<'_>, Event)) {
        if self.is_busy() {
            cold_path();
            return self.postpone_sequel(&{ event }, sequel);
        }
        sequel(self, event);
    }

    #[inline(never)]
    fn postpone_sequel(&mut self, event: &Event, sequel: fn(&mut Exec<'_>, Event)) {
        self.enqueue(Frame::Sequel(self.block, *event, sequel));
    }

    /// Call it when a cause for care may have gone.
    #[inline(always)]
    pub(super) fn reassess(&mut self) {
        self.needs_care = self.is_watched || self.is_busy() || !self.machine.charges.is_empty();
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

    /// Whether one more thing may enter play. If not, the run has stalled.
    pub(crate) fn has_room(&mut self) -> bool {
        let room = self.world.population() < self.game.settings.limits.entities as usize;
        if !room {
            self.stall(Runaway::Entities);
        }
        room
    }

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

    #[inline(always)]
    pub(super) fn start(&mut self, block: Block) {
        if block.at == block.end {
            // Nothing to run.
        } else if self.is_busy() || self.native_depth >= NATIVE_DEPTH {
            cold_path();
            // It gets a copy, so that the quick way can write the block's fields straight to their place.
            self.postpone(&{ block });
        } else {
            self.drive(block);
        }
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

    #[inline]
    fn run_steps(&mut self) -> bool {
        let game = self.game;
        while self.block.at < self.block.end && !self.is_cut_short() && self.count_step() {
            let step = &game.steps[self.block.at as usize];
            if self.is_watched && step.is_row && self.block.progress == 0 {
                cold_path();
                self.reach(Row::Step(self.block.at));
            }
            let flow = if step.result.is_some() {
                cold_path();
                self.run_named(&*step.node)
            } else {
                step.node.run(self)
            };
            // What the step read may have used the last of the work, and it is the one to be named.
            if !self.machine.meter.spend(0) {
                self.stall(Runaway::Steps);
            }
            if let Some(warning) = self.machine.meter.warning {
                cold_path();
                self.machine.meter.warning = None;
                self.note(|| Traced::Warning(warning));
            }
            if flow == Flow::Done {
                self.block.at += 1;
                self.block.progress = 0;
            }
            if self.is_busy() {
                return false;
            }
        }
        true
    }

    /// Runs a step whose result has a name, and so has to be told of each event.
    #[inline(never)]
    fn run_named(&mut self, step: &dyn Step) -> Flow {
        if self.block.progress == 0 {
            self.name(Local::default());
        }
        let was_watched = std::mem::replace(&mut self.is_watched, true);
        self.needs_care = true;
        let flow = step.run(self);
        self.is_watched = was_watched;
        self.reassess();
        flow
    }

    #[inline]
    fn is_cut_short(&self) -> bool {
        self.block.env.own_action && self.block.env.me.is_some_and(|me| self.world.is_fallen(me))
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
                self.reassess();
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
                Some(&Frame::Sequel(block, event, sequel)) => {
                    self.machine.pop();
                    let idle = std::mem::replace(&mut self.block, block);
                    sequel(self, event);
                    self.block = idle;
                }
            }
        }
    }
}
