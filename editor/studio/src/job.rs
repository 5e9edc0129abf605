//! Work that is too long for a frame. A [`Job`] has a thread of its own or, in a browser, a slice of each frame.
//!
//! The work owns copies of what it needs, reports through [`Progress`], and ends with `None` once it is no longer
//! wanted. Its owner polls it in each frame. Nothing here knows what the work is about.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::task::Poll;
use std::time::Duration;

use egui::Context;
use roguewright_lab::{LabError, ProgressSink, WorkerPool};
use web_time::Instant;
pub use worker::Portable;
use worker::Worker;

/// Work that is done sooner is never mentioned, and what is mentioned is drawn again this often.
const PATIENCE: Duration = Duration::from_millis(400);

#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicUsize,
    total: AtomicUsize,
    is_stopped: AtomicBool,
}

impl Progress {
    /// Says how far the work is. `None` if it is no longer wanted.
    pub fn reach(&self, done: usize, total: usize) -> Option<()> {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
        (!self.is_stopped()).then_some(())
    }

    /// Says how far the work is, as [`Self::reach`] does, at a point where a browser's slice of the work may end.
    pub async fn pass(&self, done: usize, total: usize) -> Option<()> {
        if cfg!(target_arch = "wasm32") {
            roguewright_lab::pause().await;
        }
        self.reach(done, total)
    }

    /// [`Self::reach`] as a callback, which returns whether to go on.
    pub fn goes_on(&self) -> impl Fn(usize, usize) -> bool {
        |done, total| self.reach(done, total).is_some()
    }

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

impl ProgressSink for Progress {
    fn wants_stop(&self) -> bool {
        self.is_stopped()
    }
}

/// The workers for the lab's work within a job.
pub fn worker_pool(sink: &dyn ProgressSink) -> Result<WorkerPool<'_>, LabError> {
    if cfg!(target_arch = "wasm32") { Ok(WorkerPool::in_slices(sink)) } else { WorkerPool::new(None, sink) }
}

/// Work under way. Dropping a job stops its work.
pub struct Job<T> {
    worker: Worker<T>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T: Portable> Job<T> {
    pub fn start(ctx: &Context, work: impl AsyncFnOnce(&Progress) -> Option<T> + Portable) -> Self {
        let progress = Arc::new(Progress::default());
        let shared = progress.clone();
        Self { worker: Worker::start(ctx, async move || work(&shared).await), progress, started: Instant::now() }
    }

    /// Ready with `None` if the work has ended without a result.
    pub fn poll(&self, ctx: &Context) -> Poll<Option<T>> {
        self.wait(ctx, Duration::ZERO)
    }

    /// Polls the job, after holding up the frame for at most `patience`.
    pub fn wait(&self, ctx: &Context, patience: Duration) -> Poll<Option<T>> {
        self.worker.wait(ctx, patience)
    }

    /// Asks the work to end. It may take a while to notice, and is [ready](Self::poll) once it has.
    pub fn stop(&self) {
        self.progress.is_stopped.store(true, Relaxed);
    }

    /// Whether the work has taken long enough to be worth showing.
    pub fn is_slow(&self) -> bool {
        self.started.elapsed() >= PATIENCE
    }

    /// `None` until the work has said how much there is of it.
    pub fn share_done(&self) -> Option<f32> {
        let done = self.progress.done.load(Relaxed);
        let total = self.progress.total.load(Relaxed);
        (total > 0).then(|| done as f32 / total as f32)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_stopped.store(true, Relaxed);
    }
}

#[cfg(not(target_arch = "wasm32"))]
mod worker {
    use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

    use super::{Context, Duration, PATIENCE, Poll};

    /// What can be handed to a job, and back.
    pub trait Portable: Send + 'static {}
    impl<T: Send + 'static> Portable for T {}

    pub struct Worker<T>(Receiver<Option<T>>);

    impl<T: Send + 'static> Worker<T> {
        pub fn start(ctx: &Context, work: impl AsyncFnOnce() -> Option<T> + Send + 'static) -> Self {
            let (sender, result) = mpsc::channel();
            let ctx = ctx.clone();
            // As much stack as the window's own thread, since programs are walked by recursion.
            let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
                if sender.send(pollster::block_on(work())).is_ok() {
                    ctx.request_repaint();
                }
            });
            // Without a thread the sender is gone, and the job ends with no result.
            drop(thread);
            Self(result)
        }

        pub fn wait(&self, ctx: &Context, patience: Duration) -> Poll<Option<T>> {
            match self.0.recv_timeout(patience) {
                Err(RecvTimeoutError::Timeout) => {
                    ctx.request_repaint_after(PATIENCE);
                    Poll::Pending
                }
                result => Poll::Ready(result.ok().flatten()),
            }
        }
    }
}

#[cfg(target_arch = "wasm32")]
mod worker {
    use std::cell::RefCell;
    use std::pin::Pin;
    use std::task::{self, Waker};

    use super::{Context, Duration, Instant, Poll};

    const SLICE: Duration = Duration::from_millis(30);

    /// With no threads, anything can be handed to a job.
    pub trait Portable: 'static {}
    impl<T: 'static> Portable for T {}

    type Work<T> = Pin<Box<dyn Future<Output = Option<T>>>>;

    pub struct Worker<T>(RefCell<Option<Work<T>>>);

    impl<T: 'static> Worker<T> {
        pub fn start(ctx: &Context, work: impl AsyncFnOnce() -> Option<T> + 'static) -> Self {
            ctx.request_repaint();
            Self(RefCell::new(Some(Box::pin(async move { work().await }))))
        }

        pub fn wait(&self, ctx: &Context, _: Duration) -> Poll<Option<T>> {
            let Some(mut work) = self.0.take() else { return Poll::Ready(None) };
            let started = Instant::now();
            ctx.request_repaint();
            while started.elapsed() < SLICE {
                if let Poll::Ready(result) = work.as_mut().poll(&mut task::Context::from_waker(Waker::noop())) {
                    return Poll::Ready(result);
                }
            }
            self.0.replace(Some(work));
            Poll::Pending
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn work_stops_when_its_job_is_dropped() {
        let (sender, ended) = mpsc::channel();
        let job = Job::<()>::start(&Context::default(), async move |progress: &Progress| {
            while progress.reach(0, 1).is_some() {}
            sender.send(()).ok()
        });
        assert!(job.poll(&Context::default()).is_pending() && ended.try_recv().is_err());
        drop(job);
        assert_eq!(ended.recv(), Ok(()));
    }
}
