//! Recordings: how a run started, and each input with the hash that it led to.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::Arc;

use super::beat::Beat;
use super::envelope::{LoadError, seal, unseal};
use super::setup::text;
use super::tweak::Tweak;
use super::{Input, Run, Setup, StateHash};
use crate::Game;
use crate::analysis::switch_off_dead_rows;
use crate::document::{Amendment, Document, Format, Json, Renames};
use crate::effects::Tracer;
use crate::world::{Damaged, Loader, Stored, TICKS_PER_SECOND};

const RECORDING: Format = Format { name: "roguewright-recording", noun: "recording", ladder: &[] };

/// A run that can be played again, to see whether it still goes the same way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recording {
    pub(super) origin: Origin,
    /// Makes the game that the run started in of the one that the recording was saved with.
    pub(super) amendment: Amendment,
    start: StateHash,
    steps: Vec<Stretch>,
}

/// One act, or the same tick several times running, and the hash that this led to.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stretch {
    act: Act,
    times: u32,
    hash: StateHash,
}

/// A [`Beat`] that names content by id, and so belongs to no one compiled game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Act {
    Input(Input),
    Tweak(Json),
    Edit(Box<(Amendment, Renames)>),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Origin {
    Setup(Setup),
    Save(String),
}

impl Origin {
    pub(super) fn start(&self, game: &Game, trace: Option<&mut Tracer>) -> Result<Run, String> {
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

fn amended(game: &Game, amendment: &Amendment) -> Result<Game, String> {
    if amendment.is_empty() {
        return Ok(game.clone());
    }
    let (edited, packages) = (amendment.applied_to(game.document()), &game.0.packages);
    // The entries that a recording holds may be of format version 1.
    let migrated = || Document::from_root(switch_off_dead_rows(edited.root().clone()));
    Game::compile(&edited, packages)
        .or_else(|_| Game::compile(&migrated(), packages))
        .map_err(|invalid| format!("An edit that was made during play no longer fits the game. {invalid}"))
}

impl Act {
    fn beat(&self, game: &Game) -> Result<Beat, String> {
        match self {
            Self::Input(input) => Ok(Beat::Input(*input)),
            Self::Tweak(json) => {
                let (renames, entities) = (&Renames::default(), u32::MAX as usize - 1);
                let mut loader = Loader { game: &game.0, renames, entities, gone: BTreeSet::new() };
                let tweak = Tweak::load(json, &mut loader);
                tweak.map(Beat::Tweak).map_err(|Damaged(cause)| format!("A change by hand cannot be read{cause}."))
            }
            Self::Edit(edit) => Ok(Beat::Edit(Arc::new((amended(game, &edit.0)?, edit.1.clone())))),
        }
    }

    fn to_json(&self) -> Vec<(&'static str, Json)> {
        match self {
            Self::Input(input) => vec![("input", text(input))],
            Self::Tweak(json) => vec![("by_hand", json.clone())],
            Self::Edit(edit) => vec![("edit", edit.0.to_json()), ("renamed", edit.1.to_json())],
        }
    }

    fn from_json(step: &Json) -> Option<Self> {
        match (step.get("by_hand"), step.get("edit")) {
            (Some(tweak), _) => Some(Self::Tweak(tweak.clone())),
            (_, Some(edit)) => {
                Some(Self::Edit(Box::new((Amendment::from_json(edit)?, Renames::from_json(step.get("renamed")?)?))))
            }
            _ => step.text("input")?.parse().ok().map(Self::Input),
        }
    }
}

impl Recording {
    /// Starts to record a run that has just been made with this setup.
    pub fn new(setup: &Setup, run: &Run) -> Self {
        Self::from_origin(Origin::Setup(setup.clone()), run.hash())
    }

    /// Starts to record a run that is under way.
    pub fn resuming(run: &Run) -> Self {
        Self::from_origin(Origin::Save(run.save()), run.hash())
    }

    pub(super) fn from_origin(origin: Origin, start: StateHash) -> Self {
        Self { origin, amendment: Amendment::default(), start, steps: Vec::new() }
    }

    /// Notes an input that has just been applied to the run.
    pub fn push(&mut self, input: Input, run: &Run) {
        self.note(Act::Input(input), run.hash());
    }

    pub(super) fn note(&mut self, act: Act, hash: StateHash) {
        self.note_times(act, 1, hash);
    }

    fn note_times(&mut self, act: Act, times: u32, hash: StateHash) {
        let repeats = |last: &mut Stretch| {
            matches!(act, Act::Input(Input::Tick(_))) && last.act == act && last.times + times <= TICKS_PER_SECOND
        };
        let times = self.steps.pop_if(repeats).map_or(times, |last| last.times + times);
        self.steps.push(Stretch { act, times, hash });
    }

    /// An empty recording from where this one ends, which is good only for being [appended](Self::append) to it.
    #[doc(hidden)]
    pub fn sequel(&self) -> Self {
        Self::from_origin(Origin::Save(String::new()), self.end())
    }

    /// Adds a recording that starts where this one ends. `false`, and no change, if it starts anywhere else.
    pub fn append(&mut self, later: Self) -> bool {
        let follows = self.end() == later.start && later.amendment.is_empty();
        for Stretch { act, times, hash } in later.steps.into_iter().filter(|_| follows) {
            self.note_times(act, times, hash);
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
            let input = if let Act::Input(input) = step.act { Some(input) } else { None };
            std::iter::repeat_n(input, step.times as usize).flatten()
        })
    }

    pub(super) fn len(&self) -> usize {
        self.steps.iter().map(|step| step.times as usize).sum()
    }

    /// Plays it again, and returns the run as it then stands.
    pub fn replay(&self, game: &Game) -> Result<Run, Divergence> {
        let mut run = self.begin(game)?;
        self.go_through(&mut run, |run, beat| run.play(beat, None))?;
        Ok(run)
    }

    pub(super) fn begin(&self, game: &Game) -> Result<Run, Divergence> {
        let at_start = |cause| Divergence { place: "the start".into(), input: 0, cause };
        let run = amended(game, &self.amendment).and_then(|game| self.origin.start(&game, None)).map_err(at_start)?;
        if run.hash() != self.start {
            let cause = "They differ before the first input.".into();
            return Err(Divergence { place: run.whereabouts(), ..at_start(cause) });
        }
        Ok(run)
    }

    /// Has `play` do each beat to something that holds the run, and checks what comes of it.
    pub(super) fn go_through<T: std::borrow::Borrow<Run>>(
        &self,
        holder: &mut T,
        mut play: impl FnMut(&mut T, &Beat) -> Result<(), String>,
    ) -> Result<(), Divergence> {
        let mut input = 0;
        for Stretch { act, times, hash } in &self.steps {
            input += *times as usize;
            let run: &Run = (*holder).borrow();
            let place = run.whereabouts();
            let beat = act.beat(&run.game).map_err(|cause| Divergence { place: place.clone(), input, cause })?;
            let deed = run.describe(&beat);
            let played = (0..*times).try_for_each(|_| play(holder, &beat));
            let run: &Run = (*holder).borrow();
            let cause = match played {
                Ok(()) if run.hash() == *hash => continue,
                Ok(()) => format!("“{deed}” has another result."),
                Err(refused) => format!("“{deed}” is refused: {refused}"),
            };
            // What differs on arriving somewhere is that place, and not the one that was left.
            let place = if matches!(act, Act::Input(Input::Travel { .. })) { run.whereabouts() } else { place };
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
            Json::object(step.act.to_json().into_iter().chain(times).chain([("hash", text(step.hash))]))
        });
        let amendment = (!self.amendment.is_empty()).then(|| ("edit", self.amendment.to_json()));
        let content = amendment.into_iter().chain([origin, ("hash", text(self.start)), ("steps", Json::array(steps))]);
        seal(&RECORDING, &game.0, Json::object(content))
    }

    pub fn load(game: &Game, text: &str) -> Result<Self, LoadError> {
        let content = unseal(&RECORDING, &game.0, text)?;
        let hash = |json: &Json| u64::from_str_radix(json.text("hash")?, 16).ok().map(StateHash);
        let setup = content.get("setup").and_then(|setup| Setup::from_json(&game.0, setup)).map(Origin::Setup);
        let origin = setup.or_else(|| Some(Origin::Save(content.get("save")?.to_pretty())));
        let ((origin, start), amendment) = origin
            .zip(hash(&content))
            .zip(Amendment::from_json(content.get("edit").unwrap_or(&Json::Null)))
            .ok_or_else(|| RECORDING.damaged("it does not say how the run started"))?;
        let steps = content.get("steps").map_or(&[][..], Json::items).iter().enumerate().map(|(index, step)| {
            let times = step.get("times").map_or(Some(1), |times| {
                u32::try_from(times.as_number()?.as_whole()?)
                    .ok()
                    .filter(|times| (1..=TICKS_PER_SECOND).contains(times))
            });
            let stretch = Act::from_json(step).zip(times).zip(hash(step));
            let stretch = stretch.map(|((act, times), hash)| Stretch { act, times, hash });
            stretch.ok_or_else(|| RECORDING.damaged(format!("input {} cannot be read", index + 1)))
        });
        Ok(Self { origin, amendment, start, steps: steps.collect::<Result<_, _>>()? })
    }
}
