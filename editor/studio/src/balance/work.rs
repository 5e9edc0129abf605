//! The lab at work in the background, and the news that it sends.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Poll;
use std::time::Duration;

use egui::Context;
use roguewright_lab::{LabError, ProgressSink, Reading, Report, Stage, Study, Tuning, WorkerPool, counted, grouped};
use web_time::Instant;

use crate::job::{self, Job, Progress};

/// How often a study tells what it has found so far.
const PULSE: Duration = Duration::from_millis(300);

pub enum News {
    Report(Box<Report>),
    Reading(Reading),
    Tuning(Tuning),
}

#[derive(Clone, Copy, Debug, Default)]
struct Gauge {
    stage: Stage,
    done: u64,
    total: u64,
    /// Of a sweep or a tuning, over all of its values.
    runs: u64,
}

/// Dropping it stops the work.
pub struct Work {
    job: Job<Result<(), LabError>>,
    news: Receiver<News>,
    gauge: Arc<Mutex<Gauge>>,
    /// How many runs there will be at most, if the work has several stages of them.
    most_runs: Option<u64>,
}

/// What the work reports to.
pub struct Post<'a> {
    progress: &'a Progress,
    ctx: Context,
    sender: Sender<News>,
    gauge: Arc<Mutex<Gauge>>,
    /// The study that is being conducted, its margin, and when it was last reported on.
    followed: Mutex<Option<(Arc<Study>, f64, Instant)>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Work {
    pub fn start(
        ctx: &Context,
        most_runs: Option<u64>,
        work: impl AsyncFnOnce(&Post<'_>) -> Result<(), LabError> + Send + 'static,
    ) -> Self {
        let ((sender, news), gauge) = (mpsc::channel(), Arc::<Mutex<Gauge>>::default());
        let (shared, window) = (gauge.clone(), ctx.clone());
        let job = Job::start(ctx, async move |progress: &Progress| {
            Some(work(&Post { progress, ctx: window, sender, gauge: shared, followed: Mutex::default() }).await)
        });
        Self { job, news, gauge, most_runs }
    }

    pub fn poll(&self, ctx: &Context) -> Poll<Option<Result<(), LabError>>> {
        self.job.poll(ctx)
    }

    pub fn news(&self) -> impl Iterator<Item = News> {
        self.news.try_iter()
    }

    pub fn stop(&self) {
        self.job.stop();
    }

    /// The share of the runs that have been played.
    pub fn share_done(&self) -> f32 {
        let gauge = *lock(&self.gauge);
        let (done, total) = self.most_runs.map_or((gauge.done, gauge.total), |most| (gauge.runs, most));
        done as f32 / total.max(1) as f32
    }

    pub fn status(&self) -> String {
        let gauge = *lock(&self.gauge);
        match (gauge.stage, self.most_runs) {
            (Stage::Rating, _) if gauge.runs == 0 => "The bot is trying out the cards and relics".into(),
            (_, None) => format!("{} of {}", grouped(gauge.done), counted(gauge.total, "run")),
            (_, Some(_)) => format!("{} so far", counted(gauge.runs, "run")),
        }
    }
}

impl Post<'_> {
    pub fn crew(&self) -> Result<WorkerPool<'_>, LabError> {
        job::crew(self)
    }

    pub fn tell(&self, news: News) {
        if self.sender.send(news).is_ok() {
            self.ctx.request_repaint();
        }
    }

    /// A study that is stopped still reports on the runs that it has played.
    pub async fn conduct(&self, study: Arc<Study>, margin: f64) -> Result<(), LabError> {
        *lock(&self.followed) = Some((study.clone(), margin, Instant::now()));
        let end = study.conduct(&self.crew()?).await;
        self.report(&study, margin);
        end
    }

    fn report(&self, study: &Study, margin: f64) {
        self.tell(News::Report(Box::new(Report::of(&study.results(), margin))));
    }
}

impl ProgressSink for Post<'_> {
    fn begins(&self, total: u64) {
        let mut gauge = lock(&self.gauge);
        *gauge = Gauge { done: 0, total, ..*gauge };
    }

    fn enters(&self, stage: Stage) {
        let earlier = std::mem::replace(&mut lock(&self.gauge).stage, stage);
        // No run ends while the next ratings are made, so the last ones would go untold for that long.
        if let (Stage::Playing, Stage::Rating, Some((study, margin, _))) = (earlier, stage, &*lock(&self.followed)) {
            self.report(study, *margin);
        }
    }

    fn advances(&self, runs: u64) {
        {
            let mut gauge = lock(&self.gauge);
            gauge.done += runs;
            gauge.runs += runs;
        }
        // While one thread reports, the others play on.
        if let Ok(Some((study, margin, last))) = self.followed.try_lock().as_deref_mut()
            && last.elapsed() >= PULSE
        {
            self.report(study, *margin);
            *last = Instant::now();
        }
    }

    fn wants_stop(&self) -> bool {
        self.progress.is_stopped()
    }
}
