//! The threads that do the lab's work, and the sink that is told of its progress. Neither knows what the work is.
//!
//! The work is `async` only for a browser's sake, where there are no threads and it has to be done in slices. With
//! threads, a future is ready the first time that it is polled.

use std::future::poll_fn;
use std::num::NonZeroUsize;
use std::task::Poll;

use pollster::block_on;
use rayon::prelude::*;

use crate::error::LabError;
use crate::summary::Summary;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The bots are trying the cards and relics out.
    #[default]
    Rating,
    Playing,
}

/// Receives news of the work, from every thread, and can ask for it to stop.
pub trait ProgressSink: Sync {
    /// The work begins, and will play this many runs.
    fn begins(&self, _runs: u64) {}

    /// A phase begins. The phases alternate: each rating is made just before the runs that use it.
    fn enters(&self, _phase: Phase) {}

    /// This many more runs have been played.
    fn advances(&self, _runs: u64) {}

    /// A run has stalled. Such runs are slow, so this may be long before the results.
    fn sees_stall(&self, _seed: u64, _cause: &str) {}

    fn wants_stop(&self) -> bool {
        false
    }
}

impl ProgressSink for () {}

pub struct WorkerPool<'a> {
    pool: Option<rayon::ThreadPool>,
    pub(crate) progress: &'a dyn ProgressSink,
}

/// Lets whoever polls the future do something else first.
pub async fn pause() {
    let mut has_paused = false;
    poll_fn(|context| {
        context.waker().wake_by_ref();
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    })
    .await;
}

impl<'a> WorkerPool<'a> {
    /// A pool of threads. With `None`, it has one for each core.
    pub fn new(threads: Option<NonZeroUsize>, progress: &'a dyn ProgressSink) -> Result<Self, LabError> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from)).build()?;
        Ok(Self { pool: Some(pool), progress })
    }

    /// A pool without threads, which works only while it is being polled, and pauses after each input or so.
    pub fn in_slices(progress: &'a dyn ProgressSink) -> Self {
        Self { pool: None, progress }
    }

    pub(crate) fn works_in_slices(&self) -> bool {
        self.pool.is_none()
    }

    pub(crate) async fn end_slice(&self) {
        if self.works_in_slices() {
            pause().await;
        }
    }

    /// Tells the progress sink of some runs that have been played.
    pub(crate) fn report(&self, played: &Summary) {
        if let Some((seed, cause)) = &played.first_stall.0 {
            self.progress.sees_stall(*seed, cause);
        }
        self.progress.advances(played.runs);
    }

    async fn take_up<T>(&self, task: impl Future<Output = Result<T, LabError>>) -> Result<T, LabError> {
        self.end_slice().await;
        if self.progress.wants_stop() { Err(LabError::Stopped) } else { task.await }
    }

    /// Takes the tasks up in order, so that work which is stopped has done the first of them.
    pub(crate) async fn for_each(
        &self,
        tasks: u64,
        work: impl AsyncFn(u64) -> Result<(), LabError> + Sync,
    ) -> Result<(), LabError> {
        let Some(pool) = &self.pool else {
            for task in 0..tasks {
                self.take_up(work(task)).await?;
            }
            return Ok(());
        };
        pool.install(|| (0..tasks).par_bridge().try_for_each(|task| block_on(self.take_up(work(task)))))
    }

    /// Does every task, and returns the results in the order of the tasks.
    pub(crate) async fn map<T: Send>(
        &self,
        tasks: usize,
        work: impl AsyncFn(usize) -> Result<T, LabError> + Sync,
    ) -> Result<Vec<T>, LabError> {
        let step = async |task| self.take_up(work(task)).await;
        let Some(pool) = &self.pool else {
            let mut results = Vec::new();
            for task in 0..tasks {
                results.push(step(task).await?);
            }
            return Ok(results);
        };
        pool.install(|| (0..tasks).into_par_iter().with_max_len(1).map(|task| block_on(step(task))).collect())
    }
}
