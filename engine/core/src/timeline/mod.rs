//! A run with its whole past, for a designer to rewind, question and edit while playing.
//!
//! A [`Timeline`] holds a track: where the run started, every [`HistoryStep`] since, and snapshots along the way. Any
//! position is reached by replaying from the snapshot before it, and always has the hash that it first had. An edit of
//! the game is a step like any other, so the past keeps the rules that it was played under.
//!
//! The timeline plays only through [`Run`], and knows nothing of the studio that shows it.

mod capture;
mod editing;
mod matching;
mod rows;
mod sheet;
mod snapshots;
mod track;

use std::sync::Arc;

pub use editing::EditReport;
pub use sheet::{Figure, Holder, Holding};
use track::Track;
pub use track::{Chapter, ChapterKind};

use crate::compile::Game;
use crate::document::{Document, DocumentDiff, Path, Renames};
pub use crate::effects::{Detail, ProgramRow};
use crate::effects::{Probe, Tracer};
use crate::run::history::HistoryStep;
pub use crate::run::log::Telling;
use crate::run::recording::Origin;
use crate::run::state::State;
pub use crate::run::tweak::Tweak;
use crate::run::view::Recorder;
use crate::run::{Divergence, Input, Recording, Run, Setup, SetupError, StateHash};
use crate::tables::RuleKind;

/// So many of the last steps are told again after a jump.
const RETOLD_STEPS: usize = 200;
const RETOLD_TICKS: usize = 10;

/// A run that can be wound back and forth.
///
/// A position counts the steps that have been played: inputs, changes by hand, and edits.
#[derive(Debug)]
pub struct Timeline {
    track: Track,
    /// The game that play goes on under. The past keeps the rules that it was played under.
    rules: Game,
    /// The track as it was before the edits that nothing has followed yet. Each of those starts from it, so
    /// a half-typed number or an edit that is undone costs no input.
    unedited: Option<(Arc<Track>, Renames)>,
    /// Whether a step that is played outside real time is also told as typed events. Seeking tells none.
    pub tells_events: bool,
}

impl Timeline {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self::on(Track::new(Origin::Setup(setup.clone()), Run::new(game, setup)?), game))
    }

    /// Goes on with a run that was loaded.
    pub fn resume(run: Run) -> Self {
        let game = run.game.clone();
        Self::on(Track::new(Origin::Save(run.save()), run), &game)
    }

    fn on(track: Track, rules: &Game) -> Self {
        Self { track, rules: rules.clone(), unedited: None, tells_events: false }
    }

    /// As much of a recording as reproduces, wound back to its start, and where it stopped doing so.
    /// `goes_on` is told how far it is, and of how much.
    pub fn of_recording(
        game: &Game,
        recording: &Recording,
        mut goes_on: impl FnMut(usize, usize) -> bool,
    ) -> Result<(Self, Option<Divergence>), Divergence> {
        let mut track = Track::new(recording.origin.clone(), recording.begin(game)?);
        let total = recording.len();
        let played = recording.go_through(&mut track, |track, step| {
            if goes_on(track.position, total) { track.push(step.clone(), None) } else { Err("It was stopped.".into()) }
        });
        track.seek(0);
        Ok((Self::on(track, game), played.err()))
    }

    /// The whole timeline as a recording, with what it takes to play it from `document`.
    pub fn recording(&self, document: &Document) -> Recording {
        let track = &self.track;
        let game = track.first_game();
        let mut recording = Recording::from_origin(track.origin.clone(), track.hash_at(0));
        recording.diff = DocumentDiff::between(document, game.document());
        for played in &track.steps {
            recording.note(played.step.portable(), played.hash);
        }
        recording
    }

    pub fn run(&self) -> &Run {
        &self.track.run
    }

    pub fn rules(&self) -> &Game {
        &self.rules
    }

    pub fn position(&self) -> usize {
        self.track.position
    }

    pub fn end(&self) -> usize {
        self.track.steps.len()
    }

    /// What the run's hash was when this position was first reached.
    pub fn hash_at(&self, position: usize) -> StateHash {
        self.track.hash_at(position)
    }

    pub fn chapters(&self) -> &[Chapter] {
        &self.track.chapters
    }

    pub fn chapter(&self) -> &Chapter {
        self.track.chapter()
    }

    /// The encounter, room or scene that is on show.
    pub fn chapter_entry(&self) -> Option<&Path> {
        self.run().chapter_entry().map(|entry| &self.run().game.0[entry].path)
    }

    /// Plays an input from the present position, in place of whatever followed that.
    pub fn apply(&mut self, input: Input, detail: Detail) -> Result<Telling, String> {
        if let Some(refused) = self.track.run.why_not(input) {
            return Err(refused.reason);
        }
        self.take_up_rules()?;
        self.push(HistoryStep::Input(input), detail)
    }

    pub fn tweak(&mut self, tweak: Tweak, detail: Detail) -> Result<Telling, String> {
        let game = self.run().game.clone();
        let renames = self.track.renames_from(self.position());
        if let Some(reason) = self.run().state.why_not_tweak(&game.0, tweak) {
            return Err(reason.into());
        }
        self.take_up_rules()?;
        let tweak = tweak.with(Some, |entry| matching::entry(&game.0, *entry, &self.run().game.0, &renames));
        let step = tweak.and_then(|tweak| HistoryStep::tweak(&self.run().game.0, tweak));
        self.push(step.ok_or("It is no longer in the game.")?, detail)
    }

    /// Takes the run over to the latest rules, for when play goes on from a point that lies before an edit.
    fn take_up_rules(&mut self) -> Result<(), String> {
        if self.run().game.document().root().is_identical(self.rules.document().root()) {
            return Ok(());
        }
        let edit = HistoryStep::edit(&self.run().game, &self.rules, self.track.renames_from(self.position()));
        self.track.push(edit, None)
    }

    fn push(&mut self, step: HistoryStep, detail: Detail) -> Result<Telling, String> {
        let mut tracer = self.tracer(detail);
        self.track.push(step, Some(&mut tracer))?;
        self.unedited = None;
        Ok(self.tell(tracer))
    }

    fn tracer(&self, detail: Detail) -> Tracer {
        let mut tracer = Tracer::new(detail);
        if self.tells_events && !self.run().is_in_real_time() {
            tracer.watcher = Some(Box::new(Recorder::new(self.run())));
        }
        tracer
    }

    fn tell(&self, mut tracer: Tracer) -> Telling {
        Telling { events: Recorder::finish(&mut tracer, self.run()), ..Telling::of(self.run(), &tracer) }
    }

    /// Plays the next step again. `None` at the end.
    pub fn advance(&mut self, detail: Detail) -> Option<Telling> {
        let mut tracer = self.tracer(detail);
        self.track.advance(Some(&mut tracer))?;
        self.unedited = None;
        Some(self.tell(tracer))
    }

    /// Goes to a position, and tells of the steps that led up to it since its fight, room or scene began.
    pub fn seek(&mut self, position: usize, detail: impl Fn(&Run) -> Detail) -> Vec<Telling> {
        let position = position.min(self.end());
        if position != self.position() {
            self.unedited = None;
        }
        let chapter = self.track.chapter_at(position);
        let most = if chapter.kind == ChapterKind::Room { RETOLD_TICKS } else { RETOLD_STEPS };
        let first = chapter.position.max(position.saturating_sub(most));
        let mut tellings = Vec::new();
        self.track.seek(first.saturating_sub(1));
        if first == 0 {
            let mut tracer = Tracer::new(detail(self.run()));
            tellings.extend(self.track.rerun(0, &mut tracer).map(|run| Telling::of(&run, &tracer)));
        }
        for _ in self.position()..position {
            let mut tracer = Tracer::new(detail(self.run()));
            tellings.extend(self.track.advance(Some(&mut tracer)).map(|()| Telling::of(self.run(), &tracer)));
        }
        tellings
    }

    /// The run as it stood just before one of the rows that the last step reached, and the story up to there.
    /// That run is only to be looked at.
    pub fn peek(&self, row: usize) -> Option<(Run, Telling)> {
        let mut tracer = Tracer::probing(Probe::ProgramRow(row));
        let run = self.track.rerun(self.position(), &mut tracer)?;
        let telling = Telling::of(&run, &tracer);
        let snapshot = tracer.snapshot?;
        Some((Run::at_rest(&run.game, State::at_rest(snapshot.world, snapshot.dice)), telling))
    }

    /// Takes the run over to an edited game. On a failure it stays as it is, under the rules that it had.
    pub fn edit(&mut self, game: &Game, renames: &Renames) -> Result<EditReport, String> {
        let (unedited, earlier) =
            self.unedited.clone().unwrap_or_else(|| (Arc::new(self.track.clone()), Renames::default()));
        let renames = earlier.then(renames);
        let (track, report) = unedited.under(game, &renames)?;
        self.track = track;
        self.rules = game.clone();
        self.unedited = Some((unedited, renames));
        Ok(report)
    }

    pub fn path_of(&self, row: ProgramRow) -> Option<&Path> {
        let game = &*self.run().game.0;
        match row {
            ProgramRow::Step(step) => game.steps.get(step as usize).map(|step| &step.path),
            ProgramRow::Rule(rule) => game.rules.get(rule.0 as usize).map(|rule| &rule.path),
        }
    }

    /// The rows at which a breakpoint stops, in a card's upgrades too. One on a move, an ability or an option
    /// stops at its first step.
    pub fn rows_at(&self, breakpoint: &Path) -> Vec<ProgramRow> {
        let game = &*self.run().game.0;
        let is_meant = |path: &Path| {
            let in_base = path.keys().iter().enumerate().filter(|(depth, _)| path.field_at(*depth) != Some("upgrade"));
            path == breakpoint || in_base.map(|(_, key)| key).eq(breakpoint.keys())
        };
        let steps =
            (0..).zip(&game.steps).filter(|(_, step)| is_meant(&step.path)).map(|(step, _)| ProgramRow::Step(step));
        let rules = (0..)
            .zip(&game.rules)
            .filter(|(_, rule)| is_meant(&rule.path) && !matches!(rule.kind, RuleKind::Ability { .. }))
            .map(|(rule, _)| ProgramRow::Rule(crate::declare::fields::RuleId(rule)));
        let rows: Vec<_> = steps.chain(rules).collect();
        if !rows.is_empty() {
            return rows;
        }
        let inside = game.programs.iter().filter(|each| !each.steps.is_empty() && is_meant(&each.path.parent()));
        inside.map(|program| ProgramRow::Step(program.steps.start)).collect()
    }
}
