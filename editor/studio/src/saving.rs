//! Saving the open game. It goes on in the background, and so may the designer.

use std::path::PathBuf;
use std::task::Poll;

use roguewright_files::FileError;

use crate::Studio;
use crate::dialogs::{Dialog, Purpose};
use crate::filing::Departure;
use crate::job::{Job, Progress};
use crate::project::Saved;
use crate::workspace::Workspace;

/// What to do if another program has changed the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfChanged {
    Ask,
    Overwrite,
}

/// Where a save goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Whichever file is the game's own by then. It asks first if another program has changed that.
    OwnFile,
    File(PathBuf, IfChanged),
}

#[derive(Default)]
pub struct Saving {
    writing: Option<(PathBuf, Job<Result<Saved, FileError>>)>,
    /// It waits for that, since two at once could end in the wrong order.
    next: Option<Destination>,
    /// It waits until no dialog is open.
    ending: Option<Ending>,
    /// What to do once the game is saved.
    pub then: Option<Departure>,
}

enum Ending {
    Question(Dialog),
    Departure(Departure),
}

impl Saving {
    pub fn is_under_way(&self) -> bool {
        self.writing.is_some() || self.next.is_some()
    }

    /// The game cannot be left yet.
    pub fn is_unsettled(&self) -> bool {
        self.is_under_way() || matches!(self.ending, Some(Ending::Question(_)))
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

impl Studio {
    pub(crate) fn save(&mut self, to: Destination) {
        self.workspace.iter_mut().for_each(|workspace| workspace.editor.close());
        self.saving.ending.take_if(|ending| matches!(ending, Ending::Question(_)));
        if to != Destination::OwnFile || self.saving.next.is_none() {
            self.saving.next = Some(to);
        }
        self.ctx.request_repaint();
    }

    /// Call it after the frame's edits, so that they are saved with the rest.
    pub(crate) fn tend_saving(&mut self) {
        if let Some(Poll::Ready(end)) = self.saving.writing.as_ref().map(|(_, job)| job.poll(&self.ctx))
            && let Some((file, _)) = self.saving.writing.take()
        {
            self.end_save(file, end);
            self.ctx.request_repaint();
        }
        if self.saving.writing.is_none()
            && let Some(to) = self.saving.next.take()
        {
            self.start_save(to);
            self.ctx.request_repaint();
        }
        let is_free = self.is_free();
        if let Some(ending) = self.saving.ending.take_if(|_| is_free) {
            match ending {
                Ending::Question(dialog) => self.dialog = Some(dialog),
                Ending::Departure(departure) => self.depart(departure),
            }
            self.ctx.request_repaint();
        }
    }

    fn start_save(&mut self, to: Destination) {
        let Some(Workspace { project, .. }) = &mut self.workspace else { return };
        let (file, if_changed) = match (to, &project.file) {
            (Destination::File(file, if_changed), _) => (file, if_changed),
            (Destination::OwnFile, Some(file)) => (file.clone(), IfChanged::Ask),
            (Destination::OwnFile, None) => return self.ask_for_file(Purpose::Save),
        };
        let (snapshot, target) = (project.snapshot(), file.clone());
        let work =
            async move |progress: &Progress| snapshot.save(target, if_changed, || !progress.is_stopped()).transpose();
        self.saving.writing = Some((file, Job::start(&self.ctx, work)));
    }

    /// `None` if it has been stopped.
    fn end_save(&mut self, file: PathBuf, end: Option<Result<Saved, FileError>>) {
        let question = match end {
            Some(Ok(saved)) => return self.note_saved(file, saved),
            // The designer has picked another file meanwhile.
            Some(Err(_)) if matches!(self.saving.next, Some(Destination::File(..))) => return,
            Some(Err(FileError::Changed { .. })) => Dialog::ChangedOnDisk(file),
            Some(Err(error)) => Dialog::SaveFailed(file, error.to_string()),
            None if self.saving.next.is_some() => return,
            None => {
                self.saving.then = None;
                return self.toast.say("The game has not been saved.");
            }
        };
        (self.saving.ending, self.saving.next) = (Some(Ending::Question(question)), None);
    }

    fn note_saved(&mut self, file: PathBuf, saved: Saved) {
        let Some(workspace) = &mut self.workspace else { return };
        // A copy must not take the place of its original's export unasked.
        self.exporting.plan.on_save &= workspace.project.file.as_ref().is_none_or(|earlier| *earlier == file);
        workspace.project.note_saved(saved);
        // The game may be left before this frame ends, and a download must have its draft by then.
        self.update_draft();
        self.remember(file);
        self.export_after_save();
        self.saving.ending = self.saving.then.take().map(Ending::Departure);
    }
}
