//! One step in the history of a run.
//!
//! A run is its start and a list of these. The same steps fill the [journal](super::journal), which goes back to the
//! last resting state, the pending part of a save, a recording, and the studio's timeline. A step names content by its
//! path and never by index, so it belongs to no one compiled game.

use std::sync::Arc;

use super::state::State;
use super::tweak::Tweak;
use super::{Input, Run};
use crate::analysis::switch_off_dead_rows;
use crate::compile::Game;
use crate::document::{Document, DocumentDiff, Json, Path, Renames};
use crate::effects::{Compiled, Tracer};
use crate::hash::key_of;
use crate::tables::Tables;
use crate::world::{Damaged, Loader, Stored, expected};

/// Something that moves a run on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum HistoryStep {
    /// Whatever happens by itself before the first input, in a new run or a loaded one.
    Resume,
    Input(Input),
    /// All that the player cannot see is drawn afresh from this seed.
    Reimagine(u64),
    /// A designer changes the run by hand.
    Tweak(Arc<Tweak<Path>>),
    /// A designer changes the game.
    Edit(Arc<Edit>),
}

/// A change to the game that a run is played in.
#[derive(Clone, Debug)]
pub struct Edit {
    pub diff: DocumentDiff,
    pub renames: Renames,
    /// The game that comes of it, where that is known. Keeping it saves compiling the game again at each replay.
    pub result: Option<Game>,
}

impl PartialEq for Edit {
    fn eq(&self, other: &Self) -> bool {
        (&self.diff, &self.renames) == (&other.diff, &other.renames)
    }
}

impl Eq for Edit {}

/// A game with some of its entries and settings replaced.
pub fn edited(game: &Game, diff: &DocumentDiff) -> Result<Game, String> {
    if diff.is_empty() {
        return Ok(game.clone());
    }
    let (document, packages) = (diff.applied_to(game.document()), &game.0.packages);
    // The entries that a recording holds may be of format version 1.
    let migrated = || Document::from_root(switch_off_dead_rows(document.root().clone(), packages));
    Game::compile(&document, packages)
        .or_else(|_| Game::compile(&migrated(), packages))
        .map_err(|invalid| format!("An edit that was made during play no longer fits the game. {invalid}"))
}

impl Edit {
    fn applied_to(&self, game: &Game) -> Result<Game, String> {
        self.result.clone().map_or_else(|| edited(game, &self.diff), Ok)
    }
}

impl HistoryStep {
    pub fn tweak(game: &Tables, tweak: Tweak) -> Option<Self> {
        tweak.by_path(game).map(|tweak| Self::Tweak(Arc::new(tweak)))
    }

    /// The step from one game to another.
    pub fn edit(from: &Game, to: &Game, renames: Renames) -> Self {
        let diff = DocumentDiff::between(from.document(), to.document());
        Self::Edit(Arc::new(Edit { diff, renames, result: Some(to.clone()) }))
    }

    /// A copy of the step in which an edit carries the game that it makes of `game`.
    pub fn made_to(&self, game: &Game) -> Result<Self, String> {
        let Self::Edit(edit) = self else { return Ok(self.clone()) };
        Ok(Self::Edit(Arc::new(Edit { result: Some(edit.applied_to(game)?), ..Edit::clone(edit) })))
    }

    /// A copy of the step that carries no compiled game, and so can be played in any version of the game.
    pub fn portable(&self) -> Self {
        let Self::Edit(edit) = self else { return self.clone() };
        Self::Edit(Arc::new(Edit { result: None, ..Edit::clone(edit) }))
    }

    /// Applies the step to the state of a run, if it is allowed.
    pub(super) fn perform(&self, game: &Compiled, state: &mut State, trace: Option<&mut Tracer>) {
        match self {
            Self::Resume => state.resume(game, trace),
            Self::Input(input) => {
                if let Ok(choice) = state.check(game, *input) {
                    state.perform(game, *input, choice, trace);
                }
            }
            Self::Reimagine(seed) => state.reimagine(game, *seed),
            Self::Tweak(tweak) => {
                if let Some(tweak) = tweak.in_game(game) {
                    state.tweak(game, tweak, trace);
                }
            }
            // An edit replaces the state, and starts a journal of its own.
            Self::Edit(_) => {}
        }
    }

    /// The step's fields in a recording.
    pub(super) fn to_fields(&self, game: &Tables) -> Vec<(&'static str, Json)> {
        match self {
            Self::Resume | Self::Input(_) | Self::Reimagine(_) => vec![("input", self.save(game))],
            Self::Tweak(tweak) => vec![("by_hand", tweak.save(game))],
            Self::Edit(edit) => vec![("edit", edit.diff.to_json()), ("renamed", edit.renames.to_json())],
        }
    }

    pub(super) fn from_fields(step: &Json, game: &Tables) -> Option<Self> {
        if let Some(tweak) = step.get("by_hand") {
            // Whether its thing is in play is seen when it is played.
            let entities = u32::MAX as usize - 1;
            let mut loader = Loader { game, renames: &Renames::default(), entities, gone: Default::default() };
            Stored::load(tweak, &mut loader).ok().map(Self::Tweak)
        } else if let Some(diff) = step.get("edit") {
            let (diff, renames) = (DocumentDiff::from_json(diff)?, Renames::from_json(step.get("renamed")?)?);
            Some(Self::Edit(Arc::new(Edit { diff, renames, result: None })))
        } else {
            step.text("input")?.parse().ok().map(Self::Input)
        }
    }
}

/// A history step is stored as one of the pending steps of a save, which are never edits.
impl Stored for HistoryStep {
    fn save(&self, game: &Tables) -> Json {
        match self {
            Self::Resume => "resume".into(),
            Self::Input(input) => (*input.to_string()).into(),
            Self::Reimagine(seed) => (*format!("reimagine {seed}")).into(),
            Self::Tweak(tweak) => tweak.save(game),
            Self::Edit(_) => Json::Null,
        }
    }

    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
        let Some(text) = json.as_str() else { return Stored::load(json, loader).map(Self::Tweak) };
        let step = match text.strip_prefix("reimagine ") {
            Some(seed) => seed.parse().ok().map(Self::Reimagine),
            None if text == "resume" => Some(Self::Resume),
            None => text.parse().ok().map(Self::Input),
        };
        step.map_or_else(|| expected("an input", json), Ok)
    }

    fn fingerprint(&self, game: &Tables) -> u64 {
        match self {
            Self::Tweak(tweak) => tweak.fingerprint(game),
            step => key_of(step.save(game).as_str().unwrap_or_default()),
        }
    }

    fn is_blank(&self) -> bool {
        false
    }
}

impl Run {
    /// Plays a step, or says why it is not allowed. On a refusal nothing changes.
    pub(crate) fn play(&mut self, step: &HistoryStep, trace: Option<&mut Tracer>) -> Result<(), String> {
        match step {
            HistoryStep::Input(input) => return self.apply_traced(*input, trace).map_err(|refused| refused.reason),
            HistoryStep::Edit(edit) => {
                let game = edit.applied_to(&self.game)?;
                *self = self.carried_over(&game, &edit.renames).map_err(|error| error.to_string())?.run;
                return Ok(());
            }
            HistoryStep::Tweak(tweak) => {
                let tweak = tweak.in_game(&self.game.0).ok_or("It is no longer in the game.")?;
                if let Some(reason) = self.state.why_not_tweak(&self.game.0, tweak) {
                    return Err(reason.into());
                }
            }
            HistoryStep::Resume | HistoryStep::Reimagine(_) => {}
        }
        self.perform(step.clone(), trace);
        Ok(())
    }

    /// Notes a step in the journal, and does it.
    pub(crate) fn perform(&mut self, step: HistoryStep, trace: Option<&mut Tracer>) {
        let game = &*self.game.0;
        if self.journal.note(game, &mut self.state, || step.clone()) {
            step.perform(game, &mut self.state, trace);
        }
    }

    /// A step that could be played now, in words.
    pub(crate) fn describe(&self, step: &HistoryStep) -> String {
        let game = &*self.game.0;
        match step {
            HistoryStep::Resume => "start".into(),
            HistoryStep::Input(input) => self.label(*input),
            HistoryStep::Reimagine(_) => "draw what is hidden afresh".into(),
            HistoryStep::Tweak(tweak) => match tweak.in_game(game) {
                Some(tweak) => tweak.describe(game, &self.state.world),
                None => "change something by hand".into(),
            },
            HistoryStep::Edit(_) => "edit the game".into(),
        }
    }
}
