//! Making the window wait for background work, and going on with its result.

use std::task::Poll;

use super::Studio;
use crate::dialogs::{Dialog, Task};
use crate::job::{Job, Portable, Progress};

/// What is left to do once a task is over.
pub trait Continuation: FnOnce(&mut Studio) + Portable {}
impl<T: FnOnce(&mut Studio) + Portable> Continuation for T {}

impl Studio {
    /// Does `work` in the background, and passes its result to `then`. A failure is shown under the title `failed`.
    pub(super) fn wait_for<T: Portable>(
        &mut self,
        [title, failed]: [&'static str; 2],
        work: impl AsyncFnOnce(&Progress) -> Option<Result<T, String>> + Portable,
        then: impl FnOnce(&mut Self, T) + Portable,
    ) {
        let job = Job::start(&self.ctx, async move |progress: &Progress| {
            let result = work(progress).await?;
            Some(Box::new(move |studio: &mut Self| match result {
                Ok(result) => then(studio, result),
                Err(cause) => studio.dialog = Some(Dialog::Failure(failed, cause)),
            }) as Box<dyn Continuation>)
        });
        self.task = Some(Task::new(title, job));
    }

    pub(super) fn finish_task(&mut self) {
        let Some(Poll::Ready(end)) = self.task.as_ref().map(|task| task.poll(&self.ctx)) else { return };
        self.task = None;
        match end {
            Ok(then) => then(self),
            Err(title) => self.dialog = Some(Dialog::Failure(title, "It has not been finished.".into())),
        }
    }
}
