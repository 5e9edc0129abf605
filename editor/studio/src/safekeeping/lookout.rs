//! Noticing that another program has changed the open game's file.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use roguewright_files::Watch;

use crate::Studio;
use crate::dialogs::Dialog;

#[derive(Default)]
pub struct Lookout {
    /// The open game's file, and its watch if the system gives one.
    watched: Option<(PathBuf, Option<Watch>)>,
    /// The file may have changed since it was last looked at.
    is_touched: Arc<AtomicBool>,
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
        }
        is_touched.fetch_or(is_back, Ordering::Relaxed);
        if self.is_free() && is_touched.swap(false, Ordering::Relaxed) {
            self.look_at_file_again();
        }
    }

    /// Reloads a file that another program has changed, or asks if there are unsaved edits.
    fn look_at_file_again(&mut self) {
        let Some(project) = self.workspace.as_ref().map(|workspace| &workspace.project) else { return };
        let has_asked = std::mem::take(&mut self.safekeeping.has_asked);
        let Some(file) = project.file.clone().filter(|file| project.would_overwrite_changes(file)) else { return };
        if project.is_modified() {
            (self.safekeeping.has_asked, self.dialog) = (true, (!has_asked).then_some(Dialog::ChangedOnDisk(file)));
        } else {
            self.reload(&file);
        }
    }
}
