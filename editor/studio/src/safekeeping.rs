//! Guarding the designer's work against a crash, and against other programs that change its file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use roguewright_files::{DraftKeeper, LeftDraft, Watch};

use crate::Studio;
use crate::dialogs::Dialog;
use crate::project::Project;

#[derive(Default)]
pub struct Safekeeping {
    keeper: Option<DraftKeeper>,
    /// The revision of the open game that the draft is of.
    drafted: Option<u64>,
    /// The designer has been asked about a change by another program, and the two still differ.
    has_asked: bool,
    /// The open game's file, and its watch if the system gives one.
    watched: Option<(PathBuf, Option<Watch>)>,
    /// The file may have changed since it was last looked at.
    is_touched: Arc<AtomicBool>,
}

impl Safekeeping {
    /// For when the game is closed on purpose.
    pub fn forget(&mut self) {
        self.keeper.iter().for_each(|keeper| keeper.keep(None));
        (self.drafted, self.has_asked) = (None, false);
    }

    pub fn discard(&self, left: LeftDraft) {
        if let Some(keeper) = &self.keeper {
            keeper.discard(left);
        }
    }
}

impl Studio {
    /// Keeps recovery drafts in this folder from now on, and offers any that have been left there.
    pub fn keep_drafts_in(&mut self, folder: &Path) {
        match DraftKeeper::new(folder, self.packages.clone()) {
            Ok(keeper) => self.safekeeping.keeper = Some(keeper),
            Err(cause) => self.toast.say(format!("No recovery draft can be kept: {cause}.")),
        }
        let left = LeftDraft::all_in(folder, &self.packages);
        if !left.is_empty() {
            self.dialog = Some(Dialog::Recover(left));
        }
    }

    pub(crate) fn recover(&mut self, left: LeftDraft) {
        self.start(Project::recovered(left.draft.clone(), self.packages.clone()));
        self.update_draft();
        self.safekeeping.discard(left);
    }

    pub(crate) fn update_draft(&mut self) {
        let Safekeeping { keeper: Some(keeper), drafted, .. } = &mut self.safekeeping else { return };
        let unsaved =
            self.workspace.as_ref().map(|workspace| &workspace.project).filter(|project| project.is_modified());
        let revision = unsaved.map(Project::revision);
        if std::mem::replace(drafted, revision) != revision {
            keeper.keep(unsaved.map(Project::draft));
        }
        if let Some(error) = keeper.failure() {
            self.toast.say(format!("There is no recovery draft, so save often. {error}"));
        }
    }

    /// `is_back` says that the window has regained the focus, which covers folders that cannot be watched.
    pub(crate) fn watch_file(&mut self, is_back: bool) {
        let file = self.workspace.as_ref().and_then(|workspace| workspace.project.file.as_ref());
        let is_touched = self.safekeeping.is_touched.clone();
        if self.safekeeping.watched.as_ref().map(|(file, _)| file) != file {
            let (is_touched, ctx) = (is_touched.clone(), self.ctx.clone());
            let wake = move || {
                is_touched.store(true, Ordering::Relaxed);
                ctx.request_repaint();
            };
            self.safekeeping.watched = file.map(|file| (file.clone(), Watch::new(file, wake)));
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

    pub(crate) fn reload(&mut self, file: &Path) {
        let Some(workspace) = &mut self.workspace else { return };
        match roguewright_files::open(file) {
            Ok(opened) => {
                workspace.editor.close();
                workspace.project.reload(opened, &workspace.page);
                if workspace.tab == crate::workspace::Tab::Editor {
                    workspace.show(&workspace.page.clone());
                }
                self.safekeeping.has_asked = false;
                self.toast.say("Another program has changed the file, so it has been reloaded. Undo takes that back.");
            }
            Err(error) => self.toast.say(format!("The file has changed, and has not been reloaded. {error}")),
        }
    }
}
