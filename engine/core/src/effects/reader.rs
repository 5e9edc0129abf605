//! Reading values. A reader cannot change the run, apart from rolling dice where those are allowed.

use super::{
    Compiled, Detail, Env, Event, Exec, Located, Machine, Meter, Reading, Selection, Step, Supposition, Trace, Traced,
    Tracer,
};
use crate::declare::fields::{
    Amount, AnyEntry, Binding, Computed, Condition, EntryId, Location, SectionMarker, Things, Which,
};
use crate::document::Section;
use crate::number::Number;
use crate::tables::Rule;
use crate::world::{Dice, EntityId, Listener, Local, Stream, World};

/// Copying this many past events counts as one step of work.
const COPIED_PER_STEP: usize = 16;

/// A value node's access to the run.
pub struct Reader<'a> {
    pub(crate) game: &'a Compiled,
    pub(crate) world: &'a World,
    pub(super) locals: &'a [Local],
    pub(super) event: Option<&'a Event>,
    /// Absent where reading must change nothing. The checker keeps rolls out of such places.
    pub(super) dice: Option<(&'a mut Dice, Stream)>,
    pub(super) meter: &'a mut Meter,
    /// The tracer that is told of each value that is read.
    pub(super) tracer: Option<&'a mut Tracer>,
    pub(crate) env: Env,
}

impl<'a> Reader<'a> {
    /// The same reader, which tells `tracer` of each value that it reads.
    pub(crate) fn traced_by(self, tracer: &'a mut Tracer) -> Self {
        Self { tracer: Some(tracer), ..self }
    }

    #[inline]
    pub(crate) fn new(game: &'a Compiled, world: &'a World, meter: &'a mut Meter, env: Env) -> Self {
        Self { game, world, locals: &[], event: None, dice: None, meter, tracer: None, env }
    }

    /// Reads with these named values.
    pub(crate) fn with_locals(self, locals: &'a [Local]) -> Self {
        Self { locals, ..self }
    }

    /// The event that the rule answers, or that the value is read for.
    pub fn event(&self) -> Option<&'a Event> {
        self.event
    }

    pub(crate) fn local(&self, name: Binding) -> Option<&'a Local> {
        if let Binding::Local(slot) = name { self.locals.get(slot as usize) } else { None }
    }
}

impl Reader<'_> {
    /// Whose program this is: who played the card, or has the status.
    pub fn me(&self) -> Option<EntityId> {
        self.env.me
    }

    /// The card, status or fighter that has this program.
    pub fn this(&self) -> EntityId {
        self.env.this
    }

    #[inline]
    pub fn number(&mut self, amount: Amount) -> Number {
        match amount.0 {
            Computed::Fixed(number) => number,
            Computed::Node(node) => {
                let number = self.game.numbers[node as usize].read(self);
                self.trace_reading(|| Traced::Read(Reading::Number(node, number)));
                number
            }
        }
    }

    #[inline]
    pub fn holds(&mut self, condition: Condition) -> bool {
        match condition.0 {
            Computed::Fixed(answer) => answer,
            Computed::Node(node) => {
                let answer = self.game.conditions[node as usize].read(self);
                self.trace_reading(|| Traced::Read(Reading::Condition(node, answer)));
                answer
            }
        }
    }

    #[inline(always)]
    pub fn things(&mut self, things: impl Into<Things>) -> Selection {
        let node = things.into().0;
        let mut out = Selection::default();
        self.game.things[node as usize].read(self, &mut out);
        // Lists are the only way for a formula to multiply its work.
        if !self.meter.spend(out.len()) {
            out.0.clear();
        }
        self.trace_reading(|| Traced::Read(Reading::Things(node, out.clone())));
        out
    }

    #[inline(always)]
    pub(super) fn trace_reading(&mut self, what: impl FnOnce() -> Traced) {
        if let Some(tracer) = &mut self.tracer {
            tracer.note_reading(what());
        }
    }

    #[inline]
    pub fn first(&mut self, things: impl Into<Things>) -> Option<EntityId> {
        self.things(things).first().copied()
    }

    /// The entry that a field names or works out. `None` if a node finds none of the field's section.
    #[inline]
    pub fn which<S: SectionMarker>(&mut self, which: Which<S>) -> Option<EntryId> {
        self.entry(which.any, S::SECTION)
    }

    #[inline]
    pub(crate) fn entry(&mut self, entry: AnyEntry, section: Section) -> Option<EntryId> {
        match entry.entry {
            Computed::Fixed(entry) => Some(entry),
            Computed::Node(node) => self.work_out_entry(node, section),
        }
    }

    #[inline(never)]
    fn work_out_entry(&mut self, node: u32, section: Section) -> Option<EntryId> {
        let game = self.game;
        let entry = game.entry_nodes[node as usize].read(self, section);
        let entry = entry.filter(|entry| game[*entry].path.section() == Some(section));
        self.trace_reading(|| Traced::Read(Reading::Entry(node, entry)));
        entry
    }

    pub(crate) fn location(&mut self, location: Location) -> Option<Located> {
        let game = self.game;
        let located = game.locations[location.0 as usize].read(self);
        self.trace_reading(|| Traced::Read(Reading::Location(location.0, located.map(|it| it.at))));
        located
    }

    /// How much of a resource a fighter has.
    pub fn resource(&self, fighter: EntityId, resource: EntryId) -> i64 {
        self.world.pool(self.game, fighter, resource).now
    }

    /// How many stacks of a status a fighter has.
    pub fn stacks(&self, fighter: EntityId, status: EntryId) -> i64 {
        self.world.stacks(fighter, status)
    }

    /// An even pick from `0..bound`. A node that rolls must say that it `needs` dice.
    pub fn roll(&mut self, bound: u64) -> u64 {
        self.meter.has_guessed |= self.dice.is_none() && bound > 1;
        self.dice.as_mut().map_or(0, |(dice, stream)| dice.roll(*stream, bound))
    }

    /// Whether a step has nothing to act on now, however the dice may fall.
    pub(crate) fn is_futile(&mut self, step: &dyn Step) -> bool {
        self.meter.has_guessed = false;
        step.is_futile(self) && !self.meter.has_guessed
    }

    /// Puts a warning in the log, for something that a designer probably did not mean.
    pub fn warn(&mut self, warning: &'static str) {
        self.meter.warning = Some(warning);
    }

    /// Counts work that is done outside of lists. `false` once the action has run away.
    pub(crate) fn spend(&mut self, work: usize) -> bool {
        self.meter.spend(work)
    }

    /// Reads with "it" standing for `item`.
    pub(crate) fn with_item<T>(&mut self, item: EntityId, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.env.item.replace(item);
        let value = read(self);
        self.env.item = outer;
        value
    }

    /// Reads as another thing does. `None`, and a runaway, if such readings nest too deeply.
    pub(crate) fn nested<T>(&mut self, env: Env, read: impl FnOnce(&mut Reader<'_>) -> T) -> Option<T> {
        if self.meter.depth >= crate::limits::READING_DEPTH || !self.meter.spend(1) {
            self.meter.exhaust();
            return None;
        }
        self.meter.depth += 1;
        let value = read(&mut Reader::new(self.game, self.world, self.meter, env));
        self.meter.depth -= 1;
        Some(value)
    }

    /// Like [`Reader::nested`], for a question about what would happen. `None` inside another question of the same kind,
    /// since two that ask about each other have no answer.
    pub(crate) fn supposing<T>(
        &mut self,
        kind: Supposition,
        env: Env,
        read: impl FnOnce(&mut Reader<'_>) -> T,
    ) -> Option<T> {
        if std::mem::replace(&mut self.meter.suppositions[kind as usize], true) {
            return None;
        }
        let value = self.nested(env, read);
        self.meter.suppositions[kind as usize] = false;
        value
    }

    /// What `act` would set off, played on a throwaway copy of the world in which no one falls, prompts answer themselves
    /// and each roll comes out as its lowest. `None` inside another rehearsal.
    pub(crate) fn rehearse(&mut self, act: impl FnOnce(&mut Exec<'_>)) -> Option<Vec<Trace>> {
        let is_nested = self.meter.suppositions[Supposition::Rehearsal as usize];
        if is_nested || !self.meter.spend(self.world.entities.len() + self.world.history.len() / COPIED_PER_STEP) {
            return None;
        }
        let (mut world, mut dice, mut machine) = (self.world.clone(), Dice::lowest(), Machine::default());
        machine.meter = *self.meter;
        machine.meter.suppositions[Supposition::Rehearsal as usize] = true;
        let mut tracer = Tracer::new(if self.tracer.is_some() { Detail::Working } else { Detail::Story });
        let mut cx = Exec::new(self.game, (&mut world, &mut dice, &mut machine), Some(&mut tracer));
        cx.forecast = true;
        act(&mut cx);
        cx.settle();
        self.meter.take_over(&machine.meter);
        // A preview has to learn if the answer rests on a hidden variable.
        for trace in tracer.traces.iter().filter(|trace| matches!(trace.what, Traced::Read(Reading::Number(..)))) {
            self.trace_reading(|| trace.what.clone());
        }
        Some(tracer.traces)
    }

    /// Reads as one instance of a rule does, with the names that it was granted with.
    #[inline]
    pub(crate) fn as_rule(&mut self, listener: Listener, env: Env) -> Reader<'_> {
        let locals = self.world.grant_of(listener).map_or(&[][..], |grant| &grant.capture.locals);
        let event = self.event;
        let tracer = self.tracer.as_deref_mut();
        Reader { game: self.game, world: self.world, locals, event, dice: None, meter: self.meter, tracer, env }
    }

    #[inline]
    pub(crate) fn allows(&mut self, rule: &Rule) -> bool {
        rule.terms.condition.is_none_or(|condition| self.holds(condition))
    }
}
