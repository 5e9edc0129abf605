//! Noticing that another program has changed the open game's file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use roguewright_files::Watch;

use crate::Studio;
use crate::dialogs::Dialog;
use crate::job::{Job, Progress};
use crate::project::Project;

#[derive(Default)]
pub struct Lookout {
    /// The open game's file, and its watch if the system gives one.
    watched: Option<(PathBuf, Option<Watch>)>,
    /// The file may have changed since it was last looked at.
    is_touched: Arc<AtomicBool>,
    reading: Option<Job<Finding>>,
}

enum Finding {
    Unchanged,
    /// What is in the file now, or why that is no game.
    Changed(Box<Result<Project, String>>),
}

impl Lookout {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }
}

impl Studio {
    /// `is_back` says that the window has regained the focus, which covers folders that cannot be watched.
    pub(crate) fn watch_file(&mut self, is_back: bool) {
        let file = self.workspace.as_ref().and_then(|workspace| workspace.project.file.as_ref());
        let is_touched = self.safekeeping.lookout.is_touched.clone();
        if self.safekeeping.lookout.watched.as_ref().map(|(file, _)| file) != file {
            let (is_touched, ctx) = (is_touched.clone(), self.ctx.clone());
            let wake = move || {
                is_touched.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            };
            self.safekeeping.lookout.watched = file.map(|file| (file.clone(), Watch::new(file, wake)));
            self.safekeeping.lookout.reading = None;
        }
        is_touched.fetch_or(is_back, Ordering::Relaxed);
        if !self.is_free() || self.saving.is_unsettled() {
            // What it finds could be out of date by the time that it can be used.
            is_touched.fetch_or(self.safekeeping.lookout.reading.take().is_some(), Ordering::Relaxed);
        } else if let Some(job) = &self.safekeeping.lookout.reading {
            let Poll::Ready(finding) = job.poll(&self.ctx) else { return };
            self.safekeeping.lookout.reading = None;
            finding.into_iter().for_each(|finding| self.answer(finding));
            self.ctx.request_repaint();
        } else if is_touched.swap(false, Ordering::Relaxed) {
            self.safekeeping.lookout.reading = self.read_file_again();
        }
    }

    fn read_file_again(&self) -> Option<Job<Finding>> {
        let project = &self.workspace.as_ref()?.project;
        let (file, known) = (project.file.clone()?, project.copy());
        let open = self.opener(file.clone());
        Some(Job::start(&self.ctx, async move |progress: &Progress| match known.would_overwrite_changes(&file) {
            true => open(progress).map(Box::new).map(Finding::Changed),
            false => Some(Finding::Unchanged),
        }))
    }

    /// Takes up what another program has written, or asks if there are unsaved edits.
    fn answer(&mut self, finding: Finding) {
        let has_asked = std::mem::take(&mut self.safekeeping.has_asked);
        let (Finding::Changed(opened), Some(workspace)) = (finding, &self.workspace) else { return };
        match *opened {
            _ if workspace.project.is_modified() => {
                self.dialog = workspace.project.file.clone().filter(|_| !has_asked).map(Dialog::ChangedOnDisk);
                self.safekeeping.has_asked = true;
            }
            Ok(opened) => self.take_up_file(opened),
            Err(cause) => self.toast.say(format!("The file has changed, and has not been reloaded. {cause}")),
        }
    }
}
