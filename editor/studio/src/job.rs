//! Work that is too long for a frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::time::{Duration, Instant};

use egui::Context;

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

    pub fn is_stopped(&self) -> bool {
        self.is_stopped.load(Relaxed)
    }
}

/// Dropping it stops the work.
pub struct Job<T> {
    result: Receiver<Option<T>>,
    progress: Arc<Progress>,
    started: Instant,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(ctx: &Context, work: impl FnOnce(&Progress) -> Option<T> + Send + 'static) -> Self {
        let ((sender, result), progress) = (mpsc::channel(), Arc::new(Progress::default()));
        let (ctx, shared) = (ctx.clone(), progress.clone());
        // As much stack as the window's own thread, since programs are walked by recursion.
        let thread = std::thread::Builder::new().stack_size(8 << 20).spawn(move || {
            if sender.send(work(&shared)).is_ok() {
                ctx.request_repaint();
            }
        });
        // Without a thread the sender is gone, and the job ends with no result.
        drop(thread);
        Self { result, progress, started: Instant::now() }
    }

    /// It is ready with `None` if it has come to nothing.
    pub fn poll(&self, ctx: &Context) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => {
                ctx.request_repaint_after(PATIENCE);
                Poll::Pending
            }
            result => Poll::Ready(result.ok().flatten()),
        }
    }

    /// Asks the work to end. It may take a while to notice, and is [ready](Self::poll) once it has.
    pub fn stop(&self) {
        self.progress.is_stopped.store(true, Relaxed);
    }

    /// The share that is done, once it has taken long enough to be worth showing.
    pub fn share_done(&self) -> Option<f32> {
        let share = self.progress.done.load(Relaxed) as f32 / self.progress.total.load(Relaxed).max(1) as f32;
        (self.started.elapsed() >= PATIENCE).then_some(share)
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.is_stopped.store(true, Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_stops_when_its_job_is_dropped() {
        let (sender, ended) = mpsc::channel();
        let job = Job::<()>::start(&Context::default(), move |progress| {
            while progress.reach(0, 1).is_some() {}
            sender.send(()).ok()
        });
        assert!(job.poll(&Context::default()).is_pending() && ended.try_recv().is_err());
        drop(job);
        assert_eq!(ended.recv(), Ok(()));
    }
}
