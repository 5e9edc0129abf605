//! Saving the open game in the background, while the designer goes on editing.
//!
//! One save is written at a time, since two at once could end in the wrong order. At most one more waits behind it.

use std::path::PathBuf;
use std::task::Poll;

use egui::Context;
use roguewright_files::FileError;

use super::PendingClose;
use crate::job::{Job, Progress};
use crate::project::{IfChanged, Project, Saved};

/// Where a save goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Destination {
    /// Whichever file is the game's own when the save starts. A change by another program is asked about first.
    OwnFile,
    File(PathBuf, IfChanged),
}

/// How a save has ended, unless it has failed: a failure becomes a [`FollowUp`].
pub enum SaveEnd {
    Saved(PathBuf, Box<Saved>),
    Stopped,
}

/// What a finished save leaves to do once no dialog is open.
pub enum FollowUp {
    AskAboutChange(PathBuf),
    /// The file, and why it has not been written.
    AskAboutFailure(PathBuf, String),
    Close(PendingClose),
}

/// The game has no file yet, so the designer must choose one.
pub struct NeedsFile;

#[derive(Default)]
pub struct Saving {
    writing: Option<(PathBuf, Job<Result<Saved, FileError>>)>,
    queued: Option<Destination>,
    follow_up: Option<FollowUp>,
    /// Becomes the follow-up of the next save that succeeds.
    pending_close: Option<PendingClose>,
}

impl Saving {
    pub fn is_under_way(&self) -> bool {
        self.writing.is_some() || self.queued.is_some()
    }

    /// Whether a save is under way or has left a question open, so that the game cannot be closed yet.
    pub fn is_unsettled(&self) -> bool {
        self.is_under_way() || self.has_question()
    }

    fn has_question(&self) -> bool {
        matches!(self.follow_up, Some(FollowUp::AskAboutChange(_) | FollowUp::AskAboutFailure(..)))
    }

    pub fn is_slow(&self) -> bool {
        self.writing.as_ref().is_some_and(|(_, job)| job.is_slow())
    }

    /// Queues a save. A plain Save does not displace a queued Save As.
    pub fn request(&mut self, to: Destination) {
        if self.has_question() {
            self.follow_up = None;
        }
        if to != Destination::OwnFile || self.queued.is_none() {
            self.queued = Some(to);
        }
    }

    /// Gives up all saves, except one that is already writing the file itself.
    pub fn stop(&mut self) {
        if let Some((_, job)) = &self.writing {
            job.stop();
        }
        self.queued = None;
        self.pending_close = None;
    }

    pub fn close_once_saved(&mut self, close: PendingClose) {
        self.pending_close = Some(close);
    }

    pub fn cancel_close(&mut self) {
        self.pending_close = None;
    }

    pub fn take_follow_up(&mut self) -> Option<FollowUp> {
        self.follow_up.take()
    }

    /// Starts the queued save, unless one is being written.
    pub fn start_queued(&mut self, project: &mut Project, ctx: &Context) -> Result<(), NeedsFile> {
        if self.writing.is_some() {
            return Ok(());
        }
        let Some(to) = self.queued.take() else { return Ok(()) };
        ctx.request_repaint();
        let (file, if_changed) = match to {
            Destination::File(file, if_changed) => (file, if_changed),
            Destination::OwnFile => (project.file.clone().ok_or(NeedsFile)?, IfChanged::Ask),
        };
        let snapshot = project.snapshot();
        let target = file.clone();
        let work =
            async move |progress: &Progress| snapshot.save(target, if_changed, || !progress.is_stopped()).transpose();
        self.writing = Some((file, Job::start(ctx, work)));
        Ok(())
    }

    /// Collects the save that is being written, if it has ended.
    pub fn poll(&mut self, ctx: &Context) -> Option<SaveEnd> {
        let Poll::Ready(end) = self.writing.as_ref()?.1.poll(ctx) else { return None };
        let (file, _) = self.writing.take()?;
        ctx.request_repaint();
        let question = match end {
            Some(Ok(saved)) => {
                self.follow_up = self.pending_close.take().map(FollowUp::Close);
                return Some(SaveEnd::Saved(file, Box::new(saved)));
            }
            // The designer has picked another file meanwhile.
            Some(Err(_)) if matches!(self.queued, Some(Destination::File(..))) => return None,
            Some(Err(FileError::Changed { .. })) => FollowUp::AskAboutChange(file),
            Some(Err(error)) => FollowUp::AskAboutFailure(file, error.to_string()),
            None if self.queued.is_some() => return None,
            None => {
                self.pending_close = None;
                return Some(SaveEnd::Stopped);
            }
        };
        self.follow_up = Some(question);
        self.queued = None;
        None
    }
}
