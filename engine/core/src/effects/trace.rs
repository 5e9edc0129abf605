//! What the interpreter tells an observer, as plain data. Words are put to it later.

use std::any::Any;

use super::{Event, EventKind, Exec, Selection, SkipReason};
use crate::content::{Change, StoryKind};
use crate::declare::fields::{EntryId, RuleId};
use crate::number::Number;
use crate::world::{Dice, EntityId, NameParts, World};

/// Past this many traces, one input's readings are no longer kept.
const MOST_TRACES: usize = 200_000;

/// How much is traced. None of it changes play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// What happens, as far as a player may know of it.
    #[default]
    Story,
    /// For a designer: also hidden variables, each row that is reached, and the formula behind each number.
    Working,
    /// Also what did not happen and why, and each value that was read.
    Reasons,
}

/// Collects what the interpreter does.
#[derive(Debug, Default)]
pub struct Tracer {
    pub traces: Vec<Trace>,
    pub detail: Detail,
    probe: Option<Probe>,
    /// How many rows have been reached.
    rows: usize,
    /// What the probe has found.
    pub snapshot: Option<Box<Snapshot>>,
    pub watcher: Option<Box<dyn Watcher>>,
    /// In a preview, those who lose their last health fall, as they would in play.
    pub allows_deaths: bool,
    /// In a preview, how many traces came before the first roll that is no shuffle.
    pub first_roll: Option<usize>,
    /// In a preview, how many traces came before the first prompt that answered itself in the player's place.
    pub first_pick: Option<usize>,
}

/// Looks at the world in the middle of an input, which a list of traces cannot show afterwards.
pub trait Watcher: Any + std::fmt::Debug + Send + Sync {
    /// `world` is as it stands when `trace` is made: for an event that has happened, just after its landing.
    fn see(&mut self, world: &World, trace: &Trace);
}

/// A moment in the middle of an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// Before a row runs, by its place among those that are reached.
    ProgramRow(usize),
    /// Before this fight, room or scene begins.
    Opening(EntryId),
}

/// The run as it stood at that moment.
#[derive(Debug)]
pub struct Snapshot {
    pub world: World,
    pub dice: Dice,
    /// How many traces came before it.
    pub traced: usize,
}

impl Tracer {
    pub fn new(detail: Detail) -> Self {
        Self { detail, ..Self::default() }
    }

    pub fn probing(probe: Probe) -> Self {
        Self { probe: Some(probe), ..Self::new(Detail::Reasons) }
    }

    #[cold]
    #[inline(never)]
    fn push(&mut self, world: &World, trace: Trace) {
        if let Some(watcher) = &mut self.watcher {
            watcher.see(world, &trace);
        }
        self.traces.push(trace);
    }

    /// A preview's dice start afresh, so any roll that they have made is its own.
    #[cold]
    #[inline(never)]
    fn mark_roll(&mut self, is_preview: bool, dice: &Dice) {
        if is_preview && dice.has_rolled_besides_shuffles() {
            self.first_roll.get_or_insert(self.traces.len());
        }
    }

    /// Notes something of a value that is being read. It belongs to the row that was last reached.
    #[cold]
    pub(super) fn note_reading(&mut self, what: Traced) {
        if self.traces.len() < MOST_TRACES {
            self.traces.push(Trace {
                depth: 0,
                step: super::machine::NO_STEP,
                this: EntityId::GAME,
                what,
                names: None,
            });
        }
    }
}

impl Exec<'_> {
    pub(crate) fn note(&mut self, what: impl FnOnce() -> Traced) {
        if let Some(tracer) = &mut self.trace {
            tracer.mark_roll(self.forecast, self.dice);
            let env = self.block.env;
            let step = self.block.at;
            tracer.push(self.world, Trace { depth: env.depth, step, this: env.this, what: what(), names: None });
        }
    }

    pub(super) fn trace_event(&mut self, event: &Event, what: impl FnOnce(Event) -> Traced) {
        if let Some(tracer) = &mut self.trace {
            tracer.mark_roll(self.forecast, self.dice);
            let super::events::Cause { depth, step, this, .. } = event.cause;
            let what = what(*event);
            let is_told = !self.forecast && matches!(what, Traced::Happened(_) | Traced::Cancelled(_));
            let names = is_told.then(|| {
                Box::new([event.subject, event.source].map(|who| Some(self.world.name_parts(self.game, who?))))
            });
            tracer.push(self.world, Trace { depth, step, this, what, names });
        }
    }

    #[inline]
    pub(crate) fn traces(&self, detail: Detail) -> bool {
        self.trace.as_ref().is_some_and(|tracer| tracer.detail >= detail)
    }

    /// Whether this is a preview in which no one falls, so that each hit still shows its number.
    #[inline(always)]
    pub(crate) fn spares_the_dying(&self) -> bool {
        self.forecast && self.trace.as_ref().is_none_or(|tracer| !tracer.allows_deaths)
    }

    /// Notes that a row is about to run.
    #[cold]
    pub(super) fn trace_row(&mut self, row: ProgramRow) {
        let Some(tracer) = self.trace.as_mut().filter(|tracer| tracer.detail >= Detail::Working) else { return };
        tracer.rows += 1;
        let moment = Probe::ProgramRow(tracer.rows - 1);
        self.note(|| Traced::Reached(row));
        self.pass_probe(moment);
    }

    /// Marks a moment that a probe may be looking for.
    #[inline]
    pub(crate) fn pass_probe(&mut self, moment: Probe) {
        if let Some(tracer) = &mut self.trace
            && tracer.probe.take_if(|probe| *probe == moment).is_some()
        {
            let world = self.world.clone();
            let dice = self.dice.clone();
            tracer.snapshot = Some(Box::new(Snapshot { world, dice, traced: tracer.traces.len() }));
        }
    }

    /// Notes the rules on this hook that do not answer an event, and why.
    #[cold]
    pub(super) fn trace_skipped_rules(&mut self, hook: u64, event: &Event) {
        let game = self.game;
        let world = &*self.world;
        let skipped = world.listeners.of(hook).filter_map(|&listener| {
            Some((listener.rule, game[listener.rule].skip_reason(game, world, listener, event)?))
        });
        for (rule, skip_reason) in skipped.collect::<Vec<_>>() {
            self.trace_event(event, |_| Traced::Skipped(rule, skip_reason));
        }
    }
}

/// One thing that the interpreter did.
#[derive(Clone, Debug)]
pub struct Trace {
    /// How many programs deep it happened.
    pub depth: u16,
    /// The step that caused it, as an index that is out of range for the turn's own events.
    pub step: u32,
    /// The card, status or fighter whose step that is.
    pub this: EntityId,
    pub what: Traced,
    /// What the subject and the source of an event were called at the time. A preview keeps no names.
    pub names: Option<Box<[Option<NameParts>; 2]>>,
}

#[derive(Clone, Debug)]
pub enum Traced {
    Happened(Event),
    Cancelled(Event),
    /// The name of the move or ability that the next event is about.
    Label(String),
    /// An event of this kind runs steps as it lands. It is traced after them, but is to be told first.
    Landing(&'static EventKind),
    /// How the amount of a landing event was reached.
    Worked {
        event: Event,
        base: Number,
        working: Vec<Working>,
    },
    /// What a step's amount has come to, where rules on its card's amounts have changed it.
    Amount(i64),
    /// The maximum of a fighter's resource has changed by so much.
    Maximum(EntityId, EntryId, i64),
    Warning(&'static str),
    Cue(String),
    Hint(String),
    /// A fighter says a line in a battle.
    Said(EntityId, String),
    /// The moment has come for a story of this act or, with the default entry, of the game. It may have no pages.
    Story(EntryId, StoryKind),
    /// A designer has changed the run by hand.
    Tweaked(String),
    Reached(ProgramRow),
    Read(Reading),
    /// The answer to a step's own condition.
    Decided(bool),
    Skipped(RuleId, SkipReason),
}

/// A row of a program, by its index in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProgramRow {
    Step(u32),
    Rule(RuleId),
}

/// What a value node gave, by its index in the game.
#[derive(Clone, Debug)]
pub enum Reading {
    Number(u32, Number),
    Condition(u32, bool),
    Things(u32, Selection),
    Entry(u32, Option<EntryId>),
    Location(u32, Option<crate::space::Point>),
}

/// One modifier's part in a number.
#[derive(Clone, Copy, Debug)]
pub struct Working {
    pub rule: RuleId,
    /// The thing that has the modifier.
    pub holder: EntityId,
    pub change: Change,
    pub amount: Number,
    pub result: Number,
}
