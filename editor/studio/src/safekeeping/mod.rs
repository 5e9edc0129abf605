//! Guarding the designer's work against a crash, and against other programs that change its file.

#[cfg(not(target_arch = "wasm32"))]
mod lookout;

use std::path::Path;

use roguewright_files::{DraftKeeper, LeftDraft};

use crate::Studio;
use crate::dialogs::Dialog;
use crate::job::Progress;
use crate::project::Project;

#[derive(Default)]
pub struct Safekeeping {
    keeper: Option<DraftKeeper>,
    /// The revision of the open game that the draft is of.
    drafted: Option<u64>,
    /// The designer has been asked about a change by another program, and the two still differ.
    has_asked: bool,
    #[cfg(not(target_arch = "wasm32"))]
    lookout: lookout::Lookout,
}

impl Safekeeping {
    /// For when the game is closed on purpose.
    pub fn forget(&mut self) {
        self.keeper.iter().for_each(|keeper| keeper.keep(None));
        (self.drafted, self.has_asked) = (None, false);
    }

    pub fn is_busy(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        return self.lookout.is_reading();
        #[cfg(target_arch = "wasm32")]
        false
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

    /// Waits until the draft is written, and leaves it for the next start.
    pub(crate) fn leave_draft(&mut self) {
        self.update_draft();
        self.safekeeping.keeper = None;
    }

    /// Gives up the unsaved edits for what is in the file.
    pub(crate) fn reload(&mut self, file: &Path) {
        let open = self.opener(file.into());
        let titles = ["Loading the file", "The file has not been loaded"];
        self.wait_for(titles, async |progress: &Progress| open(progress), Self::take_up_file);
    }

    fn take_up_file(&mut self, opened: Project) {
        let Some(workspace) = &mut self.workspace else { return };
        workspace.editor.close();
        workspace.project.reload(opened, &workspace.page);
        if workspace.tab == crate::workspace::Tab::Editor {
            workspace.show(&workspace.page.clone());
        }
        self.safekeeping.has_asked = false;
        self.toast.say("Another program has changed the file, so it has been reloaded. Undo takes that back.");
    }
}
