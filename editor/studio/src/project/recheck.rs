//! A check that is too slow for each key, and runs in the background once an edit is over.

use std::task::Poll;

use egui::Context;

use crate::job::{Job, Portable};

pub struct Recheck<T> {
    pub job: Option<Job<T>>,
    /// It has not been started since the last change.
    is_stale: bool,
    /// A job that is no longer wanted. Compiling cannot be cut short, so it is waited for, or quick edits would pile
    /// jobs up.
    ending: Option<Job<T>>,
}

impl<T> Default for Recheck<T> {
    fn default() -> Self {
        Self { job: None, is_stale: false, ending: None }
    }
}

impl<T: Portable> Recheck<T> {
    pub fn outdate(&mut self) {
        self.is_stale = true;
        self.ending = self.job.take().inspect(Job::stop).or(self.ending.take());
    }

    pub fn is_due(&mut self, ctx: &Context) -> bool {
        self.ending.take_if(|job| job.poll(ctx).is_ready());
        self.is_stale && self.ending.is_none()
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some() || self.ending.is_some()
    }

    /// Whether its last result is that of the game as it is.
    pub fn is_current(&self) -> bool {
        !self.is_stale && !self.is_running()
    }

    pub fn start(&mut self, job: Job<T>) {
        (self.job, self.is_stale) = (Some(job), false);
    }

    /// What the job has come to, in the frame in which it ends.
    pub fn take_result(&mut self, ctx: &Context) -> Option<T>
    where
        T: Default,
    {
        let Poll::Ready(result) = self.job.as_ref()?.poll(ctx) else { return None };
        self.job = None;
        ctx.request_repaint();
        Some(result.unwrap_or_default())
    }
}
