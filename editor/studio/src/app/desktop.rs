//! The studio's files on a desktop: file dialogs, dropped files, and watching the disk. `browser` is its counterpart.

use std::path::{Path, PathBuf};

use egui::Context;
use roguewright_files::LeftDraft;

use super::Studio;
use crate::dialogs::{Dialog, FileRequest};
use crate::files::{FileChange, Purpose};

impl Studio {
    /// Keeps recovery drafts in this folder from now on, and offers any that have been left there.
    pub fn keep_drafts_in(&mut self, folder: &Path) {
        self.keep_drafts(folder, pollster::block_on(LeftDraft::all_in(folder, &self.packages)));
    }

    /// Says where a missing player is to be built, if anywhere.
    pub fn set_checkout(&mut self, checkout: Option<roguewright_files::export::Checkout>) {
        self.exporting.checkout = checkout;
    }

    pub(super) fn choose_file(&mut self, purpose: Purpose, near: Option<PathBuf>, name: String) {
        let request = FileRequest::new(purpose, near.as_deref(), name, self.file_dialogs, &self.ctx);
        self.dialog = Some(Dialog::File(request));
    }

    pub(super) fn take_dropped_file(&mut self, ctx: &Context) {
        let files = ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        self.files_dropped(files);
    }

    pub(super) fn watch_file(&mut self, has_regained_focus: bool) {
        if has_regained_focus {
            self.watcher.touch();
        }
        let is_paused = !self.is_free() || self.saving.is_unsettled();
        let project = self.workspace.as_ref().map(|workspace| &workspace.project);
        match self.watcher.poll(project, is_paused, &self.ctx) {
            Some(FileChange::Conflict(file)) => self.dialog = Some(Dialog::ChangedOnDisk(file)),
            Some(FileChange::Reload(opened)) => self.finish_reload(*opened),
            Some(FileChange::Unreadable(cause)) => {
                self.toast.say(format!("The file has changed, and has not been reloaded. {cause}"));
            }
            None => {}
        }
    }
}
