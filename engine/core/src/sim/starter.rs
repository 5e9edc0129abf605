//! Starting many runs that differ only in their seed.

use crate::compile::Game;
use crate::run::history::HistoryStep;
use crate::run::opening::Opening;
use crate::run::state::State;
use crate::run::{Run, Setup, SetupError};

/// A setup that has been checked once. Each run is started in the memory of the last.
#[derive(Debug)]
pub struct Starter {
    opening: Opening,
    /// The opening state, before anything has been rolled.
    pristine: State,
    run: Run,
}

impl Starter {
    pub fn new(game: &Game, setup: &Setup) -> Result<Self, SetupError> {
        let opening = Opening::new(&game.0, setup)?;
        let pristine = opening.state(&game.0);
        Ok(Self { run: Run::at_rest(game, pristine.clone()), opening, pristine })
    }

    /// The run that [`Run::new`] would give with this seed.
    pub fn start(&mut self, seed: u64) -> &mut Run {
        let opening = self.opening.with_seed(seed);
        let run = &mut self.run;
        run.state.clone_from(&self.pristine);
        run.state.dice = opening.dice();
        run.journal.reopen_with(opening);
        run.perform(HistoryStep::Resume, None);
        run
    }
}
