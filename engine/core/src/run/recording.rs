//! Recordings: how a run started, and each input with the hash that it led to.

use std::fmt;

use super::envelope::{LoadError, seal, unseal_run};
use super::history::{HistoryStep, edited};
use super::setup::text;
use super::{Input, Run, Setup, StateHash};
use crate::compile::Game;
use crate::document::{DocumentDiff, Format, Json};
use crate::effects::Tracer;
use crate::time::TICKS_PER_SECOND;

const RECORDING: Format = Format { name: "roguewright-recording", noun: "recording", version: 1 };

/// A run that can be played again, to see whether it still goes the same way.
///
/// ```
/// # use roguewright_engine::*;
/// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
/// # let game = Game::compile(&Document::parse(text)?, &Packages::standard())?;
/// let setup = Setup::new(7);
/// let mut run = Run::new(&game, &setup)?;
/// let mut recording = Recording::new(&setup, &run);
/// run.apply(Input::EndTurn)?;
/// recording.push(Input::EndTurn, &run);
///
/// let recording = Recording::load(&game, &recording.save(&game))?;
/// assert_eq!(recording.replay(&game)?.hash(), run.hash());
///
/// // A rat that bites harder makes the first input go another way.
/// let harder = Document::parse(&text.replace(r#""amount": 3"#, r#""amount": 4"#))?;
/// let divergence = recording.replay(&Game::compile(&harder, &Packages::standard())?).err();
/// assert_eq!(divergence.map(|divergence| divergence.input), Some(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub(crate) origin: Origin,
    /// Turns the game that the recording was saved with into the game that the run started in.
    pub(crate) diff: DocumentDiff,
    start: StateHash,
    steps: Vec<RecordedStep>,
}

/// One step, or the same tick several times running, and the hash that this led to.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RecordedStep {
    step: HistoryStep,
    times: u32,
    hash: StateHash,
}

/// Where a recording or a timeline starts: at a new run, or at the text of a save.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    Setup(Setup),
    Save(String),
}

impl Origin {
    pub(crate) fn start(&self, game: &Game, trace: Option<&mut Tracer>) -> Result<Run, String> {
        match self {
            Self::Setup(setup) => Run::start(game, setup, trace).map_err(|error| error.to_string()),
            Self::Save(save) => Run::load(game, save).map(|loaded| loaded.run).map_err(|error| error.to_string()),
        }
    }
}

/// Where a replay parts from its recording. It displays as a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Divergence {
    /// Where the heroes were, as in "floor 4 (Cinder Pit)".
    pub place: String,
    /// The number of the input, counted from 1, or 0 if the two differ from the start.
    pub input: usize,
    pub cause: String,
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "The replay parts from the recording at {}", self.place)?;
        match self.input {
            0 => write!(f, ". {}", self.cause),
            input => write!(f, ", input {input}. {}", self.cause),
        }
    }
}

impl std::error::Error for Divergence {}

impl Recording {
    /// Starts to record a run that has just been made with this setup.
    pub fn new(setup: &Setup, run: &Run) -> Self {
        Self::from_origin(Origin::Setup(setup.clone()), run.hash())
    }

    /// Starts to record a run that is under way.
    pub fn resuming(run: &Run) -> Self {
        Self::from_origin(Origin::Save(run.save()), run.hash())
    }

    pub(crate) fn from_origin(origin: Origin, start: StateHash) -> Self {
        Self { origin, diff: DocumentDiff::default(), start, steps: Vec::new() }
    }

    /// Notes an input that has just been applied to the run.
    pub fn push(&mut self, input: Input, run: &Run) {
        self.note(HistoryStep::Input(input), run.hash());
    }

    pub(crate) fn note(&mut self, step: HistoryStep, hash: StateHash) {
        self.note_times(step, 1, hash);
    }

    fn note_times(&mut self, step: HistoryStep, times: u32, hash: StateHash) {
        let repeats = |last: &mut RecordedStep| {
            matches!(step, HistoryStep::Input(Input::Tick(_)))
                && last.step == step
                && last.times + times <= TICKS_PER_SECOND
        };
        let times = self.steps.pop_if(repeats).map_or(times, |last| last.times + times);
        self.steps.push(RecordedStep { step, times, hash });
    }

    /// An empty recording from where this one ends, which is good only for being [appended](Self::append) to it.
    #[doc(hidden)]
    pub fn sequel(&self) -> Self {
        Self::from_origin(Origin::Save(String::new()), self.end())
    }

    /// Adds a recording that starts where this one ends. `false`, and no change, if it starts anywhere else.
    pub fn append(&mut self, later: Self) -> bool {
        let follows = self.end() == later.start && later.diff.is_empty();
        if follows {
            for RecordedStep { step, times, hash } in later.steps {
                self.note_times(step, times, hash);
            }
        }
        follows
    }

    /// The hash of the run as the recording leaves it.
    pub fn end(&self) -> StateHash {
        self.steps.last().map_or(self.start, |recorded| recorded.hash)
    }

    /// The inputs in order, without the edits and the changes by hand that a playtest may have made between them.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().flat_map(|recorded| {
            let input = if let HistoryStep::Input(input) = recorded.step { Some(input) } else { None };
            std::iter::repeat_n(input, recorded.times as usize).flatten()
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.steps.iter().map(|recorded| recorded.times as usize).sum()
    }

    /// Plays the recording again, and returns the run as it then stands.
    pub fn replay(&self, game: &Game) -> Result<Run, Divergence> {
        let mut run = self.begin(game)?;
        self.go_through(&mut run, |run, step| run.play(step, None))?;
        Ok(run)
    }

    pub(crate) fn begin(&self, game: &Game) -> Result<Run, Divergence> {
        let at_start = |cause| Divergence { place: "the start".into(), input: 0, cause };
        let run = edited(game, &self.diff).and_then(|game| self.origin.start(&game, None)).map_err(at_start)?;
        if run.hash() != self.start {
            let cause = "They differ before the first input.".into();
            return Err(Divergence { place: run.whereabouts(), ..at_start(cause) });
        }
        Ok(run)
    }

    /// Has `play` do each step to something that holds the run, and checks what comes of it.
    pub(crate) fn go_through<T: std::borrow::Borrow<Run>>(
        &self,
        holder: &mut T,
        mut play: impl FnMut(&mut T, &HistoryStep) -> Result<(), String>,
    ) -> Result<(), Divergence> {
        let mut input = 0;
        for RecordedStep { step, times, hash } in &self.steps {
            input += *times as usize;
            let run: &Run = (*holder).borrow();
            let place = run.whereabouts();
            let step = step.made_to(&run.game).map_err(|cause| Divergence { place: place.clone(), input, cause })?;
            let words = run.describe(&step);
            let played = (0..*times).try_for_each(|_| play(holder, &step));
            let run: &Run = (*holder).borrow();
            let cause = match played {
                Ok(()) if run.hash() == *hash => continue,
                Ok(()) => format!("“{words}” has another result."),
                Err(refused) => format!("“{words}” is refused: {refused}"),
            };
            // What differs on arriving somewhere is that place, and not the one that was left.
            let place =
                if matches!(step, HistoryStep::Input(Input::Travel { .. })) { run.whereabouts() } else { place };
            return Err(Divergence { place, input, cause });
        }
        Ok(())
    }

    /// The recording as JSON text.
    pub fn save(&self, game: &Game) -> String {
        let origin = match &self.origin {
            Origin::Setup(setup) => ("setup", setup.to_json(&game.0)),
            Origin::Save(save) => ("save", crate::document::parse(save).unwrap_or_default()),
        };
        let steps = self.steps.iter().map(|recorded| {
            let times = (recorded.times > 1).then(|| ("times", i64::from(recorded.times).into()));
            Json::object(
                recorded.step.to_fields(&game.0).into_iter().chain(times).chain([("hash", text(recorded.hash))]),
            )
        });
        let diff = (!self.diff.is_empty()).then(|| ("edit", self.diff.to_json()));
        let content = diff.into_iter().chain([origin, ("hash", text(self.start)), ("steps", Json::array(steps))]);
        seal(&RECORDING, &game.0, Json::object(content))
    }

    pub fn load(game: &Game, text: &str) -> Result<Self, LoadError> {
        let content = unseal_run(&RECORDING, &game.0, text)?;
        let hash = |json: &Json| u64::from_str_radix(json.text("hash")?, 16).ok().map(StateHash);
        let setup = content.get("setup").and_then(|setup| Setup::from_json(&game.0, setup)).map(Origin::Setup);
        let origin = setup.or_else(|| Some(Origin::Save(content.get("save")?.to_pretty())));
        let ((origin, start), diff) = origin
            .zip(hash(&content))
            .zip(DocumentDiff::from_json(content.get("edit").unwrap_or(&Json::Null)))
            .ok_or_else(|| RECORDING.damaged("it does not say how the run started"))?;
        let steps = content.get("steps").map_or(&[][..], Json::items).iter().enumerate().map(|(index, step)| {
            let times = step.get("times").map_or(Some(1), |times| {
                u32::try_from(times.as_number()?.as_whole()?)
                    .ok()
                    .filter(|times| (1..=TICKS_PER_SECOND).contains(times))
            });
            let read = || {
                Some(RecordedStep { step: HistoryStep::from_fields(step, &game.0)?, times: times?, hash: hash(step)? })
            };
            read().ok_or_else(|| RECORDING.damaged(format!("input {} cannot be read", index + 1)))
        });
        Ok(Self { origin, diff, start, steps: steps.collect::<Result<_, _>>()? })
    }
}
