//! Long work that the window waits for.

use std::task::Poll;

use egui::{Color32, Frame, Id, Modal, ProgressBar};
use roguewright_ui::controls::{Button, strong};
use roguewright_ui::theme::palette;

use crate::Studio;
use crate::dialogs::Dialog;
use crate::job::{Job, Portable, Progress};

/// What is left to do once a task is over.
trait Sequel: FnOnce(&mut Studio) + Portable {}
impl<T: FnOnce(&mut Studio) + Portable> Sequel for T {}

pub struct Task {
    title: &'static str,
    job: Job<Box<dyn Sequel>>,
}

impl Studio {
    /// Does `work` in the background, and then `sequel` with its result. A failure is shown under the title `failed`.
    pub(crate) fn wait_for<T: Portable>(
        &mut self,
        [title, failed]: [&'static str; 2],
        work: impl AsyncFnOnce(&Progress) -> Option<Result<T, String>> + Portable,
        sequel: impl FnOnce(&mut Self, T) + Portable,
    ) {
        let job = Job::start(&self.ctx, async move |progress: &Progress| {
            let result = work(progress).await?;
            Some(Box::new(move |studio: &mut Self| match result {
                Ok(result) => sequel(studio, result),
                Err(cause) => studio.dialog = Some(Dialog::Failure(failed, cause)),
            }) as Box<dyn Sequel>)
        });
        self.task = Some(Task { title, job });
    }

    pub(crate) fn finish_task(&mut self) {
        let Some(Poll::Ready(sequel)) = self.task.as_ref().map(|task| task.job.poll(&self.ctx)) else { return };
        match (self.task.take(), sequel) {
            (_, Some(sequel)) => sequel(self),
            (task, None) => {
                self.dialog = task.map(|task| Dialog::Failure(task.title, "It has not been finished.".into()))
            }
        }
    }

    pub(crate) fn show_task(&mut self) {
        let Some(Task { title, job }) = &self.task else { return };
        let modal = Modal::new(Id::unique("task"));
        if !job.is_slow() {
            return drop(modal.backdrop_color(Color32::TRANSPARENT).frame(Frame::NONE).show(&self.ctx, |_| {}));
        }
        let shown = modal.frame(Frame::popup(&self.ctx.global_style()).inner_margin(20)).show(&self.ctx, |ui| {
            ui.set_width(320.0);
            ui.label(strong(*title));
            match job.share_done() {
                Some(share) => ui.add(ProgressBar::new(share).desired_height(6.0).fill(palette().primary)),
                None => ui.spinner(),
            };
            ui.add(Button::new("", "Stop")).clicked()
        });
        self.task.take_if(|_| shown.inner);
    }

    /// Nothing can be edited while the window waits for an export before it closes.
    pub(crate) fn show_closing(&self) {
        let modal = Modal::new(Id::unique("closing")).frame(Frame::popup(&self.ctx.global_style()).inner_margin(20));
        modal.show(&self.ctx, |ui| ui.label(strong("Finishing the export")));
    }
}
