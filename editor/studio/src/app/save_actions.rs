//! Saving the open game, and all that follows from a save.

use std::path::PathBuf;

use super::Studio;
use crate::dialogs::Dialog;
use crate::files::{Destination, FollowUp, NeedsFile, Purpose, SaveEnd};
use crate::project::Saved;

impl Studio {
    pub(super) fn save(&mut self, to: Destination) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.editor.close();
        self.saving.request(to);
        self.ctx.request_repaint();
    }

    /// Call it after the frame's edits, so that they are saved with the rest.
    pub(super) fn poll_saving(&mut self) {
        match self.saving.poll(&self.ctx) {
            Some(SaveEnd::Saved(file, saved)) => self.note_saved(file, *saved),
            Some(SaveEnd::Stopped) => self.toast.say("The game has not been saved."),
            None => {}
        }
        match &mut self.workspace {
            Some(workspace) => {
                if let Err(NeedsFile) = self.saving.start_queued(&mut workspace.project, &self.ctx) {
                    self.ask_for_file(Purpose::Save);
                }
            }
            None => self.saving.stop(),
        }
        if self.is_free()
            && let Some(follow_up) = self.saving.take_follow_up()
        {
            match follow_up {
                FollowUp::AskAboutChange(file) => self.dialog = Some(Dialog::ChangedOnDisk(file)),
                FollowUp::AskAboutFailure(file, cause) => self.dialog = Some(Dialog::SaveFailed(file, cause)),
                FollowUp::Close(close) => self.close_game(close),
            }
            self.ctx.request_repaint();
        }
    }

    fn note_saved(&mut self, file: PathBuf, saved: Saved) {
        let Some(workspace) = &mut self.workspace else { return };
        // A copy must not take the place of its original's export unasked.
        if workspace.project.file.as_ref().is_some_and(|earlier| *earlier != file) {
            self.exporting.plan_mut().on_save = false;
        }
        workspace.project.note_saved(saved);
        self.exporting.follow_save(&workspace.project);
        // The game may be closed before this frame ends, and a download must have its draft by then.
        self.update_draft();
        self.remember(file);
    }
}
