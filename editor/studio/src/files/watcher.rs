//! Noticing that another program has changed the open game's file, and reading it again in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::Poll;

use egui::Context;
use roguewright_files::Watch;

use crate::job::{Job, Progress};
use crate::project::Project;

#[derive(Default)]
pub struct FileWatcher {
    /// The open game's file, and its watch if the system gives one.
    watched: Option<(PathBuf, Option<Watch>)>,
    /// The file may have changed since it was last read.
    is_touched: Arc<AtomicBool>,
    reading: Option<Job<Finding>>,
    /// A conflict has been reported, and the game and its file still differ.
    has_reported_conflict: bool,
}

enum Finding {
    Unchanged,
    /// What is in the file now, or why that is no game.
    Changed(Box<Result<Project, String>>),
}

/// What a change by another program means for the open game.
pub enum FileChange {
    /// The game has unsaved edits, so the designer must choose.
    Conflict(PathBuf),
    Reload(Box<Project>),
    /// Why the file is no game any more.
    Unreadable(String),
}

impl FileWatcher {
    pub fn is_reading(&self) -> bool {
        self.reading.is_some()
    }

    /// Has the file read again even without word from the system, which cannot watch every folder.
    pub fn touch(&self) {
        self.is_touched.store(true, Ordering::Relaxed);
    }

    /// Call it in each frame. While `is_paused`, changes are noted but not read.
    pub fn poll(&mut self, project: Option<&Project>, is_paused: bool, ctx: &Context) -> Option<FileChange> {
        self.watch(project.and_then(|project| project.file.as_ref()), ctx);
        self.has_reported_conflict &= project.is_some_and(Project::is_modified);
        if is_paused {
            // What a reading finds could be out of date by the time that it can be used.
            if self.reading.take().is_some() {
                self.touch();
            }
        } else if let Some(job) = &self.reading {
            let Poll::Ready(finding) = job.poll(ctx) else { return None };
            self.reading = None;
            ctx.request_repaint();
            return self.judge(finding?, project?);
        } else if self.is_touched.swap(false, Ordering::Relaxed) {
            self.reading = read_again(project?, ctx);
        }
        None
    }

    fn watch(&mut self, file: Option<&PathBuf>, ctx: &Context) {
        if self.watched.as_ref().map(|(file, _)| file) == file {
            return;
        }
        let is_touched = self.is_touched.clone();
        let ctx = ctx.clone();
        let wake = move || {
            is_touched.store(true, Ordering::Relaxed);
            ctx.request_repaint();
        };
        self.watched = file.map(|file| (file.clone(), Watch::new(file, wake)));
        self.reading = None;
        self.has_reported_conflict = false;
    }

    fn judge(&mut self, finding: Finding, project: &Project) -> Option<FileChange> {
        let has_reported = std::mem::take(&mut self.has_reported_conflict);
        let Finding::Changed(opened) = finding else { return None };
        if project.is_modified() {
            self.has_reported_conflict = true;
            return if has_reported { None } else { project.file.clone().map(FileChange::Conflict) };
        }
        Some(match *opened {
            Ok(opened) => FileChange::Reload(Box::new(opened)),
            Err(cause) => FileChange::Unreadable(cause),
        })
    }
}

fn read_again(project: &Project, ctx: &Context) -> Option<Job<Finding>> {
    let file = project.file.clone()?;
    let known = project.copy();
    let open = super::opener(file.clone(), project.packages.clone());
    Some(Job::start(ctx, async move |progress: &Progress| {
        if known.would_overwrite_changes(&file) {
            open(progress).map(Box::new).map(Finding::Changed)
        } else {
            Some(Finding::Unchanged)
        }
    }))
}
