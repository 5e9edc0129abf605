//! [`Exec`], a step's access to the run: reading values, looping, naming results and running other steps.

use std::hint::cold_path;
use std::ops::Range;

use super::machine::{Block, Frame, Locals};
use super::{
    Compiled, Detail, Env, Event, EventKind, Flow, Machine, Reader, Reading, Selection, Traced, Tracer, ValueKind,
};
use crate::declare::fields::{Amount, AnyEntry, Computed, Condition, EntryId, SectionMarker, Steps, Things, Which};
use crate::document::Section;
use crate::number::Number;
use crate::world::{Capture, Class, Dice, EntityId, Local, Runaway, Stream, World};

pub static CARD_AMOUNTS: ValueKind = ValueKind::standard(
    "card_amounts",
    "the amounts on a card",
    "Each amount of damage, block, stacks, healing and cards in a card's own steps, before any other modifier.",
)
.of_card()
.without_uses();

/// A step's access to the run.
pub struct Exec<'a> {
    pub(crate) game: &'a Compiled,
    pub(crate) world: &'a mut World,
    pub(crate) dice: &'a mut Dice,
    pub(crate) machine: &'a mut Machine,
    pub(crate) trace: Option<&'a mut Tracer>,
    /// This is a throwaway copy run for a preview: prompts answer themselves, and as a rule no one falls.
    pub(crate) forecast: bool,
    /// The steps that are running. It is [idle](Block::idle) between programs.
    pub(super) block: Block,
    /// An observer or a named result needs to be told of each event.
    pub(super) is_watched: bool,
    /// Set while events are watched, work is queued, or used modifiers have yet to be counted. Otherwise an event that
    /// no rule hears can simply land.
    pub(super) takes_slow_path: bool,
    /// How many blocks are running inside each other on the native stack.
    pub(super) native_depth: u8,
}

impl<'a> Exec<'a> {
    pub(crate) fn new(
        game: &'a Compiled,
        (world, dice, machine): (&'a mut World, &'a mut Dice, &'a mut Machine),
        trace: Option<&'a mut Tracer>,
    ) -> Self {
        Self {
            is_watched: trace.is_some(),
            takes_slow_path: trace.is_some() || !machine.queue.is_empty() || !machine.used_modifiers.is_empty(),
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

    /// A verb's amount: changed by the rules on its card's amounts, scaled if the program is being run at another scale,
    /// and rounded down.
    #[inline(always)]
    pub fn amount(&mut self, amount: Amount) -> i64 {
        let number = self.number(amount);
        let is_plain = self.block.env.scale == Number::ONE && !self.world.listeners.may_hear(CARD_AMOUNTS.key);
        if is_plain { number.floor() } else { self.scaled(number) }
    }

    #[cold]
    fn scaled(&mut self, mut number: Number) -> i64 {
        let Env { this, me, own_action, scale, .. } = self.block.env;
        if own_action && self.world[this].class == Class::Card {
            static READING: EventKind = EventKind::new("card_amount", "", "").with_card();
            let written = number;
            number = self.read().modified(written, &[&CARD_AMOUNTS], &Event::new(&READING, me).with_thing(this));
            if written >= Number::ZERO {
                number = number.max(Number::ZERO);
            }
            if number != written {
                self.note(|| Traced::Amount((number * scale).floor()));
            }
        }
        (number * scale).floor()
    }

    /// The entry that a field names or works out. `None` if a node finds none of the field's section.
    #[inline(always)]
    pub fn which<S: SectionMarker>(&mut self, which: Which<S>) -> Option<EntryId> {
        if let Computed::Fixed(entry) = which.any.entry { Some(entry) } else { self.read_entry(which.any, S::SECTION) }
    }

    #[inline(never)]
    fn read_entry(&mut self, entry: AnyEntry, section: Section) -> Option<EntryId> {
        self.read().entry(entry, section)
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
        match self.game.pronouns[things.0 as usize].filter(|_| !self.is_watched) {
            Some(pronoun) => {
                if let Some(thing) = self.block.env.referent(pronoun).filter(|_| self.machine.meter.spend(1)) {
                    act(self, thing);
                }
            }
            None => self.with_each_of_list(things, &mut act),
        }
    }

    #[inline(never)]
    fn with_each_of_list(&mut self, things: Things, act: &mut impl FnMut(&mut Self, EntityId)) {
        for &thing in self.things(things).iter() {
            act(self, thing);
        }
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
    #[inline(always)]
    pub fn repeat(&mut self, times: Amount, body: impl FnOnce(&mut Self)) -> Flow {
        if self.progress() == 0 {
            self.block.count = self.number(times).floor();
        }
        if self.block.count <= 0 {
            return Flow::Done;
        }
        self.advance();
        body(self);
        if i64::from(self.progress()) >= self.block.count { Flow::Done } else { Flow::Again }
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
        self.machine.pending_event_mut(self.block.env.event).map(|pending| &mut pending.event)
    }

    pub(super) fn name(&mut self, value: Local) {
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

    /// The event as one that this program brings about: its owner is the source, and what has the program is the
    /// origin.
    #[inline(always)]
    pub(crate) fn caused(&self, event: Event) -> Event {
        event.by(self.me()).with_origin(self.this())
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
            Some(Frame::Event(pending)) => Some(&pending.event),
            _ => None,
        };
        let locals = locals.get(env.locals as usize..).unwrap_or_default();
        let dice = Some((&mut *self.dice, stream));
        let tracer = self.trace.as_deref_mut();
        let tracer = tracer.filter(|tracer| tracer.detail >= Detail::Working);
        Reader { game: self.game, world: self.world, locals, event, dice, meter, tracer, env }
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
}
