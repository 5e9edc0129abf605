//! The threads that do the lab's work, and whoever watches over them.

use std::num::NonZeroUsize;

use rayon::prelude::*;
use roguewright_engine::SetupError;

#[derive(Debug, thiserror::Error)]
pub enum LabError {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("Cannot start the threads: {0}.")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("It was stopped.")]
    Stopped,
    /// In a designer's words.
    #[error("{0}")]
    Refused(String),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stage {
    /// The bots are trying the cards and relics out. A step is a few fights.
    #[default]
    Rating,
    /// A step is a run.
    Playing,
}

/// It is called from every thread.
pub trait Overseer: Sync {
    fn begins(&self, _stage: Stage, _steps: u64) {}

    fn advances(&self, _steps: u64) {}

    fn wants_stop(&self) -> bool {
        false
    }
}

impl Overseer for () {}

pub struct Crew<'a> {
    pool: rayon::ThreadPool,
    pub(crate) overseer: &'a dyn Overseer,
}

impl<'a> Crew<'a> {
    /// With `None`, a thread for each core.
    pub fn new(threads: Option<NonZeroUsize>, overseer: &'a dyn Overseer) -> Result<Self, LabError> {
        Ok(Self {
            pool: rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?,
            overseer,
        })
    }

    fn goes_on(&self) -> Result<(), LabError> {
        if self.overseer.wants_stop() { Err(LabError::Stopped) } else { Ok(()) }
    }

    /// Takes the tasks up in order, so that work which is stopped has done the first of them.
    pub(crate) fn for_each(
        &self,
        tasks: u64,
        work: impl Fn(u64) -> Result<(), LabError> + Sync,
    ) -> Result<(), LabError> {
        self.pool.install(|| (0..tasks).par_bridge().try_for_each(|task| self.goes_on().and_then(|()| work(task))))
    }

    /// Each task is a step. The results are in the order of the tasks.
    pub(crate) fn map<T: Send>(
        &self,
        tasks: usize,
        work: impl Fn(usize) -> Result<T, LabError> + Sync,
    ) -> Result<Vec<T>, LabError> {
        let step = |task| self.goes_on().and_then(|()| work(task)).inspect(|_| self.overseer.advances(1));
        self.pool.install(|| (0..tasks).into_par_iter().with_max_len(1).map(step).collect())
    }
}
