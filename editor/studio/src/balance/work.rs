//! The lab at work in the background, and the updates that it sends.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use egui::Context;
use roguewright_lab::{
    LabError, Phase, ProgressSink, Proposal, Reading, Report, Results, Study, Tuning, WorkerPool, counted, grouped,
};
use web_time::Instant;

use crate::job::{self, Job, Progress};

/// How often a study tells what it has found so far.
const REPORT_INTERVAL: Duration = Duration::from_millis(500);

pub enum Update {
    Report(Box<Report>),
    /// What trying a proposal has shown so far.
    Trial(Box<Proposal>, String),
    Reading(Reading),
    Tuning(Tuning),
}

#[derive(Clone, Copy, Debug, Default)]
struct RunCounts {
    phase: Phase,
    done: u64,
    total: u64,
    /// The runs that have been played in all stages, as over all the values of a sweep or a tuning.
    runs: u64,
}

/// A study, a sweep or a tuning that is under way. Dropping the value stops the work.
pub struct Work {
    job: Job<Result<(), LabError>>,
    updates: Receiver<Update>,
    counts: Arc<Mutex<RunCounts>>,
    /// How many runs there will be at most, if the work has several stages of them.
    most_runs: Option<u64>,
}

/// What the work reports to.
pub struct Reporter<'a> {
    progress: &'a Progress,
    ctx: Context,
    sender: Sender<Update>,
    counts: Arc<Mutex<RunCounts>>,
    /// What tells of the study that is being conducted, and when that was last done.
    followed: Mutex<Option<(Summariser, Instant)>>,
}

type Summariser = Box<dyn Fn() -> Update + Send>;

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Work {
    pub fn start(
        ctx: &Context,
        most_runs: Option<u64>,
        work: impl AsyncFnOnce(&Reporter<'_>) -> Result<(), LabError> + Send + 'static,
    ) -> Self {
        let (sender, updates) = mpsc::channel();
        let counts = Arc::<Mutex<RunCounts>>::default();
        let shared = counts.clone();
        let window = ctx.clone();
        let job = Job::start(ctx, async move |progress: &Progress| {
            Some(work(&Reporter { progress, ctx: window, sender, counts: shared, followed: Mutex::default() }).await)
        });
        Self { job, updates, counts, most_runs }
    }

    pub fn poll(&self, ctx: &Context) -> Poll<Option<Result<(), LabError>>> {
        self.job.poll(ctx)
    }

    pub fn updates(&self) -> impl Iterator<Item = Update> {
        self.updates.try_iter()
    }

    pub fn stop(&self) {
        self.job.stop();
    }

    /// The share of the runs that have been played.
    pub fn share_done(&self) -> f32 {
        let counts = *lock(&self.counts);
        let (done, total) = self.most_runs.map_or((counts.done, counts.total), |most| (counts.runs, most));
        done as f32 / total.max(1) as f32
    }

    pub fn status(&self) -> String {
        let counts = *lock(&self.counts);
        match (counts.phase, self.most_runs) {
            (Phase::Rating, _) if counts.runs == 0 => "The bots are learning the game".into(),
            (_, None) => format!("{} of {}", grouped(counts.done), counted(counts.total, "run")),
            (_, Some(_)) => format!("{} so far", counted(counts.runs, "run")),
        }
    }
}

impl Reporter<'_> {
    pub fn worker_pool(&self) -> Result<WorkerPool<'_>, LabError> {
        job::worker_pool(self)
    }

    pub fn send(&self, update: Update) {
        if self.sender.send(update).is_ok() {
            self.ctx.request_repaint();
        }
    }

    /// Plays a study's runs. A study that is stopped still reports on those that it has played.
    pub async fn conduct(
        &self,
        study: Arc<Study>,
        tell: impl Fn(&Results) -> Update + Send + 'static,
    ) -> Result<(), LabError> {
        let followed = study.clone();
        *lock(&self.followed) = Some((Box::new(move || tell(&followed.results())), Instant::now()));
        let end = study.conduct(&self.worker_pool()?).await;
        self.report();
        end
    }

    fn report(&self) {
        if let Some((tell, _)) = &*lock(&self.followed) {
            self.send(tell());
        }
    }
}

impl ProgressSink for Reporter<'_> {
    fn begins(&self, total: u64) {
        let mut counts = lock(&self.counts);
        *counts = RunCounts { done: 0, total, ..*counts };
    }

    fn enters(&self, phase: Phase) {
        let earlier = std::mem::replace(&mut lock(&self.counts).phase, phase);
        // No run ends while the next ratings are made, so the last ones would go untold for that long.
        if (earlier, phase) == (Phase::Playing, Phase::Rating) {
            self.report();
        }
    }

    fn advances(&self, runs: u64) {
        {
            let mut counts = lock(&self.counts);
            counts.done += runs;
            counts.runs += runs;
        }
        // While one thread reports, the others play on.
        if let Ok(Some((tell, last))) = self.followed.try_lock().as_deref_mut()
            && last.elapsed() >= REPORT_INTERVAL
        {
            self.send(tell());
            *last = Instant::now();
        }
    }

    fn wants_stop(&self) -> bool {
        self.progress.is_stopped()
    }
}
