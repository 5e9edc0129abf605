//! A run with its latest view, its story and its recording.

use roguewright_engine::view::{ArenaView, TICKS_PER_SECOND, View};
use roguewright_engine::{Game, Happening, Input, Recording, Refused, Run, Setup, SetupError};

/// Real time tells its story without end, so only the latest lines are sure to be kept.
const KEPT_LINES: usize = 4000;

pub struct Session {
    run: Run,
    view: View,
    arena: Option<ArenaView>,
    log: Vec<Happening>,
    /// Where in the log the last input's lines start.
    latest: usize,
    recording: Recording,
}

impl Session {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let mut log = Vec::new();
        let run = Run::new_observed(game, setup, &mut log)?;
        Ok(Self { view: run.view(), arena: run.arena(), recording: Recording::new(setup, &run), run, log, latest: 0 })
    }

    /// Goes on with a run that was loaded.
    pub fn resume(run: Run) -> Self {
        Self {
            view: run.view(),
            arena: run.arena(),
            recording: Recording::resuming(&run),
            run,
            log: Vec::new(),
            latest: 0,
        }
    }

    pub fn apply(&mut self, input: Input) -> Result<(), Refused> {
        if self.log.len() > 2 * KEPT_LINES {
            self.log.drain(..KEPT_LINES);
        }
        let told = self.log.len();
        self.run.apply_observed(input, &mut self.log)?;
        self.recording.push(input, &self.run);
        let before = std::mem::replace(&mut self.arena, self.run.arena());
        // A whole view is too slow to make for every tick, and most ticks leave it as it is.
        let is_uneventful = matches!(input, Input::Tick(_))
            && self.log.len() == told
            && self.run.why_not(input).is_none()
            && before
                .zip(self.arena.as_ref())
                .is_some_and(|(before, now)| before.tick < now.tick && now.tick % TICKS_PER_SECOND != 0);
        if !is_uneventful {
            self.view = self.run.view();
        }
        self.latest = told;
        Ok(())
    }

    pub fn arena(&self) -> Option<&ArenaView> {
        self.arena.as_ref()
    }

    pub fn run(&self) -> &Run {
        &self.run
    }

    pub fn view(&self) -> &View {
        &self.view
    }

    pub fn log(&self) -> &[Happening] {
        &self.log
    }

    /// What the last input led to.
    pub fn latest(&self) -> &[Happening] {
        &self.log[self.latest..]
    }

    pub fn recording(&self) -> &Recording {
        &self.recording
    }
}
