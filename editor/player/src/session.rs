//! A run with its latest view, its story and its recording.

use roguewright_engine::view::View;
use roguewright_engine::{Game, Happening, Input, Recording, Refused, Run, Setup, SetupError};

pub struct Session {
    run: Run,
    view: View,
    log: Vec<Happening>,
    /// Where in the log the last input's lines start.
    latest: usize,
    recording: Recording,
}

impl Session {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let mut log = Vec::new();
        let run = Run::new_observed(game, setup, &mut log)?;
        Ok(Self { view: run.view(), recording: Recording::new(setup, &run), run, log, latest: 0 })
    }

    /// Goes on with a run that was loaded.
    pub fn resume(run: Run) -> Self {
        Self { view: run.view(), recording: Recording::resuming(&run), run, log: Vec::new(), latest: 0 }
    }

    pub fn apply(&mut self, input: Input) -> Result<(), Refused> {
        let told = self.log.len();
        self.run.apply_observed(input, &mut self.log)?;
        self.recording.push(input, &self.run);
        (self.view, self.latest) = (self.run.view(), told);
        Ok(())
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
