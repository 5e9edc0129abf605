//! A scenario under way: what its rows use to read the run, change it and give it inputs.

use super::coverage::Coverage;
use super::{Verdict, situation};
use crate::choices::{Choice, Source};
use crate::compile::Game;
use crate::content::{Pile, ScenarioEntry};
use crate::declare::fields::{Actor, EntryId};
use crate::effects::{Compiled, Detail, Env, Exec, Meter, Reader, Tracer};
use crate::journey;
use crate::run::state::State;
use crate::run::{Happening, Input, Run, log};
use crate::world::{Dice, EntityId, Side, World};

/// The seed of every scenario's dice, maps, dungeons and caves.
pub(super) const SEED: u64 = 1;

/// How closely a scenario is traced.
#[derive(Clone, Copy)]
pub(super) enum Tracing<'a> {
    /// Not at all, so that it takes the shortcuts that bots' runs take. It then has no story.
    Off,
    Story,
    /// Closely enough to note each node that runs.
    Coverage(&'a Coverage),
}

/// A scenario's run, and what has happened in it so far.
pub struct ScenarioRunner<'a> {
    pub(super) game: &'a Compiled,
    /// The scenario's own entry, which also serves as the encounter of its fights.
    pub(super) entry: EntryId,
    pub(super) run: Run,
    pub(super) story: Vec<Happening>,
    /// The next input is expected to be refused.
    pub(super) expects_refusal: bool,
    tracing: Tracing<'a>,
}

impl<'a> ScenarioRunner<'a> {
    /// Starts the fight with empty decks, so that nothing is drawn, and then hands out the cards.
    /// `None` if the game has no hero.
    pub(super) fn new(game: &'a Game, entry: EntryId, scenario: &ScenarioEntry, tracing: Tracing<'a>) -> Option<Self> {
        let mut world = situation::world(&game.0, entry, scenario);
        let heroes = situation::spawn_party(&game.0, &mut world, scenario)?;
        let run = Run::at_rest(game, State::at_rest(world, Dice::new(SEED, 0)));
        let mut runner = Self { game: &game.0, entry, run, story: Vec::new(), expects_refusal: false, tracing };
        runner.act(|cx| {
            if scenario.under_way {
                journey::outfit(cx);
            } else {
                journey::start(cx);
            }
            for (&hero, seat) in heroes.iter().zip(&scenario.party) {
                situation::equip(cx, hero, seat);
            }
        });
        runner.act(|cx| {
            for (&hero, seat) in heroes.iter().zip(&scenario.party) {
                situation::deal(cx, hero, seat);
            }
        });
        Some(runner)
    }

    /// Whether a thing is this card, upgraded or not.
    pub(super) fn is_form_of(&self, card: EntryId, thing: EntityId) -> bool {
        self.game[self.world()[thing].entry].path.starts_with(&self.game[card].path)
    }

    pub(super) fn world(&self) -> &World {
        &self.run.state.world
    }

    /// To a script, “you” are the first hero and “the target” is the first enemy.
    pub(super) fn env(&self) -> Env {
        let first =
            |side| self.world().fighters.iter().find(|fighter| fighter.side == side).map(|fighter| fighter.entity);
        Env { target: first(Side::Enemies), ..Env::of(EntityId::GAME, first(Side::Heroes)) }
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&mut Reader<'_>) -> T) -> T {
        let mut meter = Meter::new(self.game.settings.limits.steps_per_action);
        let mut tracer = self.tracer();
        let value = read(&mut Reader::new(self.game, self.world(), &mut meter, self.env()).traced_by(&mut tracer));
        if let Some(coverage) = self.coverage() {
            coverage.note_traces(self.game, &tracer);
        }
        value
    }

    pub(super) fn fighter(&self, fighter: Actor) -> Option<EntityId> {
        self.read(|reader| reader.first(fighter))
    }

    /// Changes the run from outside, as one action, and plays on until the player is needed.
    pub(super) fn act(&mut self, act: impl FnOnce(&mut Exec<'_>)) {
        let mut tracer = self.tracer();
        self.run.state.machine.refill_meter(self.game);
        let mut cx = self.run.state.exec(self.game, self.is_traced().then_some(&mut tracer));
        act(&mut cx);
        journey::advance(&mut cx);
        self.record(&tracer);
        self.forget_history();
    }

    fn is_traced(&self) -> bool {
        !matches!(self.tracing, Tracing::Off)
    }

    /// Where to note the nodes that run, if anyone asks.
    pub(super) fn coverage(&self) -> Option<&'a Coverage> {
        if let Tracing::Coverage(coverage) = self.tracing { Some(coverage) } else { None }
    }

    /// Only the closest trace has every value that is read, and only coverage needs that.
    fn tracer(&self) -> Tracer {
        Tracer::new(if self.coverage().is_some() { Detail::Reasons } else { Detail::Working })
    }

    /// Adds what was traced to the story and to the coverage.
    fn record(&mut self, tracer: &Tracer) {
        log::tell(&self.run, tracer, &mut self.story);
        if let Some(coverage) = self.coverage() {
            coverage.note_traces(self.game, tracer);
            // A cave is carved, by all of its steps, before the heroes come in.
            if let Some(chamber) = self.world().chamber() {
                coverage.note_cave(self.game, chamber.room, usize::MAX);
            }
        }
    }

    /// What is changed from outside cannot be replayed, so the run's past starts here.
    pub(super) fn forget_history(&mut self) {
        self.run = Run::at_rest(&self.run.game, self.run.state.clone());
    }

    pub(super) fn expect_refused(&self, input: Input) -> Verdict {
        Verdict::comparing("refused", if self.run.why_not(input).is_some() { "refused" } else { "allowed" })
    }

    pub(super) fn apply(&mut self, input: Input) -> Verdict {
        if std::mem::take(&mut self.expects_refusal) {
            return self.expect_refused(input);
        }
        let mut tracer = self.tracer();
        if let Err(refused) = self.run.apply_traced(input, self.is_traced().then_some(&mut tracer)) {
            return Verdict::Stuck(refused.reason);
        }
        self.record(&tracer);
        Verdict::Done
    }

    /// The input that plays the `copy`th of the heroes' cards of this entry, counted from 1 in the order they were
    /// made. With no `copy`, it is the first that is in hand.
    pub(super) fn playing(&self, card: EntryId, copy: Option<u32>, target: Option<Actor>) -> Result<Input, String> {
        let world = self.world();
        let cards = copies(self.game, world, card);
        let found = match copy {
            Some(copy) => cards.get(copy.saturating_sub(1) as usize),
            None => cards.iter().find(|id| world[**id].pile == Some(Pile::Hand)),
        };
        let &id = found.ok_or_else(|| format!("{} is not in hand.", self.game[card].name))?;
        Ok(Input::Play { card: id, target: self.target(Source::Card(id), target) })
    }

    /// The target given, or else the first there is, for a choice that takes one.
    pub(super) fn target(&self, source: Source, given: Option<Actor>) -> Option<EntityId> {
        let choice = Choice::of(self.game, self.world(), source)?;
        let first = crate::kernel::play::targets(self.world(), Some(choice.me), choice.aim?).next();
        given.map_or(first, |given| self.fighter(given))
    }
}

/// The cards of the fight that are this card or an upgrade of it, in the order in which they were made.
pub fn copies(game: &Compiled, world: &World, card: EntryId) -> Vec<EntityId> {
    let is_copy = |id: &EntityId| {
        world[*id].pile.is_some_and(|pile| !pile.is_kept()) && game[world[*id].entry].path.starts_with(&game[card].path)
    };
    let mut cards: Vec<_> = (0..world.entities.len()).map(EntityId::at).filter(is_copy).collect();
    cards.sort_by_key(|id| (world[*id].origin.is_none(), world[world[*id].origin.unwrap_or(*id)].acquired));
    cards
}
