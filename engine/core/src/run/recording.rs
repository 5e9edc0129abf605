//! Recordings: how a run started, and each input with the hash that it led to.

use std::fmt;

use super::envelope::{LoadError, seal, unseal};
use super::history::{HistoryStep, edited};
use super::setup::text;
use super::{Input, Run, Setup, StateHash};
use crate::compile::Game;
use crate::document::{DocumentDiff, Format, Json};
use crate::effects::Tracer;
use crate::time::TICKS_PER_SECOND;
use crate::world::Stored;

const RECORDING: Format = Format { name: "roguewright-recording", noun: "recording", version: 1 };

/// A run that can be played again, to see whether it still goes the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub(crate) origin: Origin,
    /// Makes the game that the run started in of the one that the recording was saved with.
    pub(crate) diff: DocumentDiff,
    start: StateHash,
    steps: Vec<RecordedStep>,
}

/// One step, or the same tick several times running, and the hash that this led to.
#[derive(Clone, Debug, PartialEq, Eq)]
struct RecordedStep {
    action: HistoryStep,
    times: u32,
    hash: StateHash,
}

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
    /// Counted from 1. It is 0 if the two differ from the start.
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

    pub(crate) fn note(&mut self, action: HistoryStep, hash: StateHash) {
        self.note_times(action, 1, hash);
    }

    fn note_times(&mut self, action: HistoryStep, times: u32, hash: StateHash) {
        let repeats = |last: &mut RecordedStep| {
            matches!(action, HistoryStep::Input(Input::Tick(_)))
                && last.action == action
                && last.times + times <= TICKS_PER_SECOND
        };
        let times = self.steps.pop_if(repeats).map_or(times, |last| last.times + times);
        self.steps.push(RecordedStep { action, times, hash });
    }

    /// An empty recording from where this one ends, which is good only for being [appended](Self::append) to it.
    #[doc(hidden)]
    pub fn sequel(&self) -> Self {
        Self::from_origin(Origin::Save(String::new()), self.end())
    }

    /// Adds a recording that starts where this one ends. `false`, and no change, if it starts anywhere else.
    pub fn append(&mut self, later: Self) -> bool {
        let follows = self.end() == later.start && later.diff.is_empty();
        for RecordedStep { action, times, hash } in later.steps.into_iter().filter(|_| follows) {
            self.note_times(action, times, hash);
        }
        follows
    }

    /// The hash of the run as the recording leaves it.
    pub fn end(&self) -> StateHash {
        self.steps.last().map_or(self.start, |step| step.hash)
    }

    /// Without the edits and the changes by hand that a playtest may have made between them.
    pub fn inputs(&self) -> impl Iterator<Item = Input> {
        self.steps.iter().flat_map(|step| {
            let input = if let HistoryStep::Input(input) = step.action { Some(input) } else { None };
            std::iter::repeat_n(input, step.times as usize).flatten()
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.steps.iter().map(|step| step.times as usize).sum()
    }

    /// Plays it again, and returns the run as it then stands.
    pub fn replay(&self, game: &Game) -> Result<Run, Divergence> {
        let mut run = self.begin(game)?;
        self.go_through(&mut run, |run, action| run.play(action, None))?;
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

    /// Has `play` do each action to something that holds the run, and checks what comes of it.
    pub(crate) fn go_through<T: std::borrow::Borrow<Run>>(
        &self,
        holder: &mut T,
        mut play: impl FnMut(&mut T, &HistoryStep) -> Result<(), String>,
    ) -> Result<(), Divergence> {
        let mut input = 0;
        for RecordedStep { action, times, hash } in &self.steps {
            input += *times as usize;
            let run: &Run = (*holder).borrow();
            let place = run.whereabouts();
            let action =
                action.made_to(&run.game).map_err(|cause| Divergence { place: place.clone(), input, cause })?;
            let words = run.describe(&action);
            let played = (0..*times).try_for_each(|_| play(holder, &action));
            let run: &Run = (*holder).borrow();
            let cause = match played {
                Ok(()) if run.hash() == *hash => continue,
                Ok(()) => format!("“{words}” has another result."),
                Err(refused) => format!("“{words}” is refused: {refused}"),
            };
            // What differs on arriving somewhere is that place, and not the one that was left.
            let place =
                if matches!(action, HistoryStep::Input(Input::Travel { .. })) { run.whereabouts() } else { place };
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
        let steps = self.steps.iter().map(|step| {
            let times = (step.times > 1).then(|| ("times", i64::from(step.times).into()));
            Json::object(step.action.to_fields(&game.0).into_iter().chain(times).chain([("hash", text(step.hash))]))
        });
        let diff = (!self.diff.is_empty()).then(|| ("edit", self.diff.to_json()));
        let content = diff.into_iter().chain([origin, ("hash", text(self.start)), ("steps", Json::array(steps))]);
        seal(&RECORDING, &game.0, Json::object(content))
    }

    pub fn load(game: &Game, text: &str) -> Result<Self, LoadError> {
        let content = unseal(&RECORDING, &game.0, text)?;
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
            let stretch = HistoryStep::from_fields(step, &game.0).zip(times).zip(hash(step));
            let stretch = stretch.map(|((action, times), hash)| RecordedStep { action, times, hash });
            stretch.ok_or_else(|| RECORDING.damaged(format!("input {} cannot be read", index + 1)))
        });
        Ok(Self { origin, diff, start, steps: steps.collect::<Result<_, _>>()? })
    }
}
