//! Guarding the designer's work: offering recovery drafts, and reloading a file that another program has changed.

use std::path::{Path, PathBuf};

use egui::Context;
use roguewright_files::LeftDraft;
use roguewright_player::quitting;

use super::{Studio, WindowState};
use crate::dialogs::Dialog;
use crate::files::PendingClose;
use crate::job::Progress;
use crate::project::Project;
use crate::workspace::Tab;

impl Studio {
    /// Keeps recovery drafts in `home` from now on, and offers those that have been `left` there.
    pub fn keep_drafts(&mut self, home: &Path, left: Vec<LeftDraft>) {
        if let Some(warning) = self.recovery.start(home, self.packages.clone(), &self.ctx) {
            self.toast.say(warning);
        }
        self.offer_drafts(left);
    }

    /// Whether the open game has anything that is not known to be in a file, or a file is still being written.
    pub fn has_work_to_lose(&self) -> bool {
        self.project().is_some_and(Project::needs_draft) || self.saving.is_unsettled() || self.exporting.is_busy()
    }

    /// Asks about unsaved work if the window is about to close while it is hidden, and so draws no frame.
    pub fn tend_hidden_window(&mut self, ctx: &Context) {
        if quitting::hold_hidden_window(ctx, || self.has_work_to_lose() && self.window == WindowState::Open) {
            self.close_game(PendingClose::Quit);
        }
    }

    pub(super) fn offer_drafts(&mut self, left: Vec<LeftDraft>) {
        if !left.is_empty() {
            self.dialog = Some(Dialog::Recover(left));
        }
    }

    pub(super) fn recover(&mut self, left: LeftDraft) {
        if let Some(file) = &left.draft.file {
            self.remember(file.clone());
        }
        self.start(Project::recovered(left.draft.clone(), self.packages.clone()));
        self.recovery.take_over(left);
        self.update_draft();
    }

    pub(super) fn update_draft(&mut self) {
        let project = self.workspace.as_ref().map(|workspace| &workspace.project);
        if let Some(warning) = self.recovery.update(project, &self.ctx) {
            self.toast.say(warning);
        }
    }

    /// Gives up the unsaved edits for what is in the file.
    pub(super) fn reload(&mut self, file: PathBuf) {
        let open = self.opener(file);
        let titles = ["Loading the file", "The file has not been loaded"];
        self.wait_for(titles, async |progress: &Progress| open(progress), Self::finish_reload);
    }

    pub(super) fn finish_reload(&mut self, opened: Project) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.editor.close();
        workspace.project.reload(opened, &workspace.page);
        if workspace.tab == Tab::Editor {
            workspace.show(&workspace.page.clone());
        }
        self.toast.say("Another program has changed the file, so it has been reloaded. Undo takes that back.");
        self.offer_conflicts();
    }
}
