//! Long work that the window waits for, behind a modal that offers to stop it.

use std::task::Poll;

use egui::{Color32, Context, Frame, Id, Modal, ProgressBar};
use roguewright_ui::controls::{Button, strong};
use roguewright_ui::theme::palette;

use crate::job::{Job, Portable};

/// Dropping a task stops its work.
pub struct Task<T> {
    title: &'static str,
    job: Job<T>,
}

impl<T: Portable> Task<T> {
    pub fn new(title: &'static str, job: Job<T>) -> Self {
        Self { title, job }
    }

    /// Ready with the task's title if the work has ended without a result.
    pub fn poll(&self, ctx: &Context) -> Poll<Result<T, &'static str>> {
        self.job.poll(ctx).map(|result| result.ok_or(self.title))
    }

    /// Blocks the window, unseen until the work turns out slow. Returns whether the designer wants it stopped.
    pub fn show(&self, ctx: &Context) -> bool {
        let modal = Modal::new(Id::unique("task"));
        if !self.job.is_slow() {
            modal.backdrop_color(Color32::TRANSPARENT).frame(Frame::NONE).show(ctx, |_| {});
            return false;
        }
        let shown = modal.frame(Frame::popup(&ctx.global_style()).inner_margin(20)).show(ctx, |ui| {
            ui.set_width(320.0);
            ui.label(strong(self.title));
            match self.job.share_done() {
                Some(share) => ui.add(ProgressBar::new(share).desired_height(6.0).fill(palette().primary)),
                None => ui.spinner(),
            };
            ui.add(Button::new("", "Stop")).clicked()
        });
        shown.inner
    }
}

/// Blocks the window while it waits for an export before it closes.
pub fn show_closing(ctx: &Context) {
    let modal = Modal::new(Id::unique("closing")).frame(Frame::popup(&ctx.global_style()).inner_margin(20));
    modal.show(ctx, |ui| ui.label(strong("Finishing the export")));
}
