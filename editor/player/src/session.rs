//! A run with its latest view and its story.

use roguewright_engine::view::View;
use roguewright_engine::{Game, Happening, Input, Refused, Run, Setup, SetupError};

pub struct Session {
    run: Run,
    view: View,
    log: Vec<Happening>,
}

impl Session {
    pub fn start(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let mut log = Vec::new();
        let run = Run::new_observed(game, setup, &mut log)?;
        Ok(Self { view: run.view(), run, log })
    }

    /// Returns what happened.
    pub fn apply(&mut self, input: Input) -> Result<&[Happening], Refused> {
        let told = self.log.len();
        self.run.apply_observed(input, &mut self.log)?;
        self.view = self.run.view();
        Ok(&self.log[told..])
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
}
