//! Saving the open game. It goes on in the background, and so may the designer.

use std::path::PathBuf;
use std::task::Poll;

use roguewright_files::FileError;

use crate::Studio;
use crate::dialogs::Dialog;
use crate::filing::Departure;
use crate::job::{Job, Progress};
use crate::project::{Saved, Snapshot};

/// What to do if another program has changed the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfChanged {
    Ask,
    Overwrite,
}

enum Failure {
    ChangedOnDisk,
    Unwritten(FileError),
}

#[derive(Default)]
pub struct Saving {
    writing: Option<(PathBuf, Job<Result<Saved, Failure>>)>,
    /// It waits for that, since two at once could end in the wrong order.
    next: Option<(PathBuf, IfChanged)>,
    /// It waits until no other dialog is open.
    question: Option<Dialog>,
    /// What to do once the game is saved.
    pub then: Option<Departure>,
}

impl Saving {
    pub fn is_under_way(&self) -> bool {
        self.writing.is_some() || self.next.is_some()
    }

    pub fn is_slow(&self) -> bool {
        self.writing.as_ref().is_some_and(|(_, job)| job.is_slow())
    }

    /// It is too late once the file itself is being written.
    pub fn stop(&mut self) {
        self.writing.iter().for_each(|(_, job)| job.stop());
        (self.next, self.then) = (None, None);
    }
}

fn write(
    snapshot: Snapshot,
    file: PathBuf,
    if_changed: IfChanged,
    progress: &Progress,
) -> Option<Result<Saved, Failure>> {
    if if_changed == IfChanged::Ask && snapshot.would_overwrite_changes(&file) {
        return Some(Err(Failure::ChangedOnDisk));
    }
    snapshot.save(file, || !progress.is_stopped()).map_err(Failure::Unwritten).transpose()
}

impl Studio {
    pub(crate) fn save(&mut self, file: PathBuf, if_changed: IfChanged) {
        self.workspace.iter_mut().for_each(|workspace| workspace.editor.close());
        self.saving.next = Some((file, if_changed));
        self.ctx.request_repaint();
    }

    /// Call it after the frame's edits, so that they are saved with the rest.
    pub(crate) fn tend_saving(&mut self) {
        if let Some(Poll::Ready(end)) = self.saving.writing.as_ref().map(|(_, job)| job.poll(&self.ctx))
            && let Some((file, _)) = self.saving.writing.take()
        {
            match end {
                Some(Ok(saved)) => self.finish_save(file, saved),
                Some(Err(Failure::ChangedOnDisk)) => self.saving.question = Some(Dialog::ChangedOnDisk(file)),
                Some(Err(Failure::Unwritten(error))) => {
                    self.saving.question = Some(Dialog::SaveFailed(file, error.to_string()))
                }
                None => {
                    self.saving.stop();
                    self.toast.say("The game has not been saved.");
                }
            }
            self.ctx.request_repaint();
        }
        if self.is_free() && self.saving.question.is_some() {
            (self.dialog, self.saving.next) = (self.saving.question.take(), None);
            self.ctx.request_repaint();
        }
        let is_idle = self.saving.writing.is_none();
        if let Some(((file, if_changed), workspace)) =
            self.saving.next.take_if(|_| is_idle).zip(self.workspace.as_mut())
        {
            let (snapshot, target) = (workspace.project.snapshot(), file.clone());
            let work = async move |progress: &Progress| write(snapshot, target, if_changed, progress);
            self.saving.writing = Some((file, Job::start(&self.ctx, work)));
            self.ctx.request_repaint();
        }
    }

    fn finish_save(&mut self, file: PathBuf, saved: Saved) {
        let Some(workspace) = &mut self.workspace else { return };
        // A copy must not take the place of its original's export unasked.
        self.exporting.plan.on_save &= workspace.project.file.as_ref().is_none_or(|earlier| *earlier == file);
        workspace.project.note_saved(saved);
        self.remember(file);
        self.export_after_save();
        self.saving.then.take().into_iter().for_each(|departure| self.depart(departure));
    }
}
