//! Playing a game: the one interface that the studio, the bots and every frontend use.
//!
//! A [`Run`] is a game, a [`State`] and a [`Journal`]. The state is all that changes. An [`Input`] is first checked
//! ([`legal`]) and only then performed, so a refused input changes nothing. Whatever moves a run on is a
//! [`HistoryStep`], and the same game, [`Setup`] and steps give the same state on every platform. Saves, recordings and
//! cancelling a choice all rest on that.
//!
//! [`view`] shows the state and [`log`] puts words to what happened; neither changes play. This module holds no rule of
//! any genre, and knows nothing of scenarios, timelines or bots.

mod envelope;
pub mod face;
mod forecast;
pub mod history;
mod input;
pub mod journal;
mod label;
pub mod legal;
pub mod log;
pub mod opening;
mod pages;
mod profile;
pub mod recording;
mod save;
mod setup;
pub mod state;
pub mod tweak;
pub mod view;

use schemars::JsonSchema;
use serde::Serialize;

pub use envelope::{LoadError, checksum};
use history::HistoryStep;
pub use input::{Input, ParseInputError};
use journal::Journal;
pub use legal::Refused;
pub use log::{Happening, HappeningKind, Impact, Observer, Story, WorkingLine};
use opening::Opening;
pub use profile::Profile;
pub use recording::{Divergence, Recording};
pub use save::{Loaded, StateHash};
pub use setup::{Setup, SetupError};
use state::State;
use view::Recorder;

use crate::compile::Game;
use crate::effects::Tracer;
use crate::language::{ENGLISH, Language, Message, Value};
use crate::world::{Phase, Runaway};

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    Victory,
    Defeat,
    /// It passed one of the game's runaway limits.
    Stalled(Stall),
}

/// A runaway, and what caused it. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Stall {
    pub limit: Runaway,
    /// The names of the entries whose rules were running, outermost first.
    pub chain: Vec<String>,
}

impl Stall {
    #[doc(hidden)]
    pub fn message(&self) -> Message {
        let limit = serde_json::to_value(self.limit).unwrap_or_default();
        Message::new("stall")
            .with("limit", Value::key(limit.as_str().unwrap_or_default().to_owned()))
            .with("chain", self.chain.join(" → "))
    }
}

impl std::fmt::Display for Stall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Language::built_in(ENGLISH).words(self.message()))
    }
}

/// A run's figures so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Tally {
    /// The heroes' turns begun.
    pub turns: u32,
    pub cards_played: u32,
    /// The stops of maps and the rooms of dungeons entered.
    pub floors: u32,
    /// The fights begun.
    pub fights: u32,
    pub score: i64,
    /// The ticks of real time.
    pub ticks: u32,
    /// Of all heroes together.
    pub health: i64,
}

/// One play of a game, from its start to its end.
///
/// ```
/// # use roguewright_engine::*;
/// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
/// # let game = Game::compile(&Document::parse(text)?, &Packages::standard())?;
/// let mut run = Run::new(&game, &Setup::new(7))?;
/// let mut inputs = Vec::new();
/// run.inputs(&mut inputs);
///
/// let mut story: Vec<Happening> = Vec::new();
/// run.apply_observed(inputs[0], &mut story)?;
/// assert!(story.iter().any(|line| line.text.to_string() == "Rat takes 6 damage"));
/// assert_eq!(run.view().fighters[1].health, 6);
///
/// let loaded = Run::load(&game, &run.save())?;
/// assert_eq!(loaded.run.hash(), run.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Run {
    pub(crate) game: Game,
    pub(crate) state: State,
    pub(crate) journal: Journal,
}

impl Run {
    /// Starts a run, and plays it up to the first input.
    pub fn new(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        Self::start(game, setup, None)
    }

    /// Like [`Run::new`], telling `observer` what happens before the first input.
    pub fn new_observed(game: &Game, setup: &Setup, observer: &mut dyn Observer) -> Result<Self, SetupError> {
        let mut run = Self::unplayed(game, setup)?;
        let mut trace = Tracer::default();
        if observer.typed_events().is_some() {
            trace.watcher = Some(Box::new(Recorder::from_nothing(&run)));
        }
        run.perform(HistoryStep::Resume, Some(&mut trace));
        log::tell(&run, &trace, observer);
        log::tell_events(&run, trace, observer);
        Ok(run)
    }

    fn start(game: &Game, setup: &Setup, trace: Option<&mut Tracer>) -> Result<Self, SetupError> {
        let mut run = Self::unplayed(game, setup)?;
        run.perform(HistoryStep::Resume, trace);
        Ok(run)
    }

    #[inline]
    fn unplayed(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let opening = Opening::new(&game.0, setup)?;
        Ok(Self { game: game.clone(), state: opening.state(&game.0), journal: Journal::opening_with(opening) })
    }

    pub(crate) fn at_rest(game: &Game, state: State) -> Self {
        Self { game: game.clone(), journal: Journal::starting_at(&state), state }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Replaces the contents of `out` with all that can be done now. It is empty once the run has ended.
    /// In real time it holds one idle [`Input::Tick`], which stands for every other.
    /// The ways to play one card stand side by side, and inputs that only take back or throw away come last.
    pub fn inputs(&self, out: &mut Vec<Input>) {
        self.state.inputs(&self.game.0, out);
    }

    /// Why an input is not allowed, or `None` if it is.
    pub fn why_not(&self, input: Input) -> Option<Refused> {
        self.state.check(&self.game.0, input).err().map(|refusal| refusal.worded(&self.game.0))
    }

    /// Does one thing, and plays on up to the next input.
    pub fn apply(&mut self, input: Input) -> Result<(), Refused> {
        self.apply_traced(input, None)
    }

    /// Like [`Run::apply`], telling `observer` what happens.
    pub fn apply_observed(&mut self, input: Input, observer: &mut dyn Observer) -> Result<(), Refused> {
        let mut trace = Tracer::default();
        if observer.typed_events().is_some() {
            trace.watcher = Some(Box::new(Recorder::new(self)));
        }
        self.apply_traced(input, Some(&mut trace))?;
        log::tell(self, &trace, observer);
        log::tell_events(self, trace, observer);
        Ok(())
    }

    pub(crate) fn apply_traced(&mut self, input: Input, trace: Option<&mut Tracer>) -> Result<(), Refused> {
        let (game, journal) = (&*self.game.0, &mut self.journal);
        self.state.by_kind(
            input,
            #[inline(always)]
            |state, input| match state.check(game, input) {
                Ok(choice) => {
                    journal.perform(game, state, (input, choice), trace);
                    Ok(())
                }
                Err(refusal) => Err(refusal.worded(game)),
            },
        )
    }

    /// A copy in which the order of the draw piles, secret moves and all future rolls are drawn afresh from `seed`.
    #[must_use]
    pub fn imagine(&self, seed: u64) -> Self {
        let mut copy = self.clone();
        copy.perform(HistoryStep::Reimagine(seed), None);
        copy
    }

    /// This run at the same moment, in another of its game's [languages](crate::Document::languages).
    pub fn in_language(&self, code: &str) -> Result<Self, LoadError> {
        Self::load(&self.game.in_language(code), &self.save()).map(|loaded| loaded.run)
    }

    /// `None` while the run goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        let progress = &self.state.world.progress;
        match (progress.phase, &progress.stall) {
            (_, Some(stall)) => {
                let chain = stall.chain.iter().map(|entry| self.game.0[*entry].name.clone()).collect();
                Some(Outcome::Stalled(Stall { limit: stall.limit, chain }))
            }
            (Phase::Won, _) => Some(Outcome::Victory),
            (Phase::Lost, _) => Some(Outcome::Defeat),
            _ => None,
        }
    }

    pub fn tally(&self) -> Tally {
        let (game, world) = (&*self.game.0, &self.state.world);
        let healths = game
            .health
            .into_iter()
            .flat_map(|health| world.heroes().map(move |hero| world.pool(game, hero.entity, health).now));
        Tally {
            turns: world.progress.hero_turns,
            cards_played: world.progress.cards_played,
            floors: world.journey.floor,
            fights: world.progress.fights,
            ticks: world.progress.ticks,
            score: world.journey.score,
            health: healths.fold(0, i64::saturating_add),
        }
    }

    /// Whether the heroes are in a room.
    pub fn is_in_real_time(&self) -> bool {
        self.state.world.is_in_real_time()
    }

    /// Whether a prompt waits for an answer. Real time stands still meanwhile.
    pub fn is_asking(&self) -> bool {
        self.state.is_paused()
    }

    /// Where the heroes are, as in "floor 4 (Cinder Pit)".
    pub fn whereabouts(&self) -> String {
        let (game, world) = (&*self.game.0, &self.state.world);
        let at =
            world.progress.encounter.or(world.scene().map(|scene| scene.entry)).map(|entry| game[entry].name.as_str());
        let numbered = |id| Message::new(id).with("number", world.journey.floor).with("at", at);
        game.language().words(match (world.journey.floor, at) {
            (0, None) => Message::new("where-start"),
            (0, Some(at)) => return at.into(),
            (_, Some(_)) if world.arena.is_some() => numbered("where-room"),
            _ => numbered("where-floor"),
        })
    }
}
