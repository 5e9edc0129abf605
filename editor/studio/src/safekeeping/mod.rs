//! Guarding the designer's work against a crash, and against other programs that change its file.

#[cfg(not(target_arch = "wasm32"))]
mod lookout;

use std::path::Path;

use egui::Context;
use roguewright_files::{Draft, DraftKeeper, LeftDraft, disk};
use roguewright_player::quitting;

use crate::Studio;
use crate::dialogs::Dialog;
use crate::filing::Departure;
use crate::job::Progress;
use crate::project::Project;

#[derive(Default)]
pub struct Safekeeping {
    keeper: Option<DraftKeeper>,
    /// The revision of the open game that the draft is of.
    drafted: Option<u64>,
    /// The open game as it was last downloaded. It stays behind as a draft, since the download may not have arrived.
    downloaded: Option<Draft>,
    /// The last draft could not be written.
    is_failing: bool,
    /// The designer has been asked about a change by another program, and the two still differ.
    has_asked: bool,
    #[cfg(not(target_arch = "wasm32"))]
    lookout: lookout::Lookout,
}

impl Safekeeping {
    /// For when the game is closed on purpose. Its unsaved edits are given up, but what was downloaded is not.
    pub fn forget(&mut self) {
        self.drafted = None;
        self.has_asked = false;
        let Some(keeper) = &self.keeper else { return };
        match self.downloaded.take() {
            Some(downloaded) => {
                keeper.keep(downloaded);
                keeper.leave();
            }
            None => keeper.forget(),
        }
    }

    pub fn is_failing(&self) -> bool {
        self.is_failing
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

    /// For when another game takes the place of the open one.
    pub fn turn_to(&mut self, project: &Project) {
        self.forget();
        // A game that has just been uploaded proves that its download has arrived.
        let is_upload = !disk::LASTS && project.file.is_some() && !project.needs_draft();
        if let Some(keeper) = self.keeper.as_ref().filter(|_| is_upload) {
            keeper.confirm_download(project.draft());
        }
    }
}

impl Studio {
    /// Keeps recovery drafts in this folder from now on, and offers any that have been left there.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn keep_drafts_in(&mut self, folder: &Path) {
        self.keep_drafts(folder, pollster::block_on(LeftDraft::all_in(folder, &self.packages)));
    }

    /// The same, where the drafts that are `left` in `home` have had to be waited for.
    pub fn keep_drafts(&mut self, home: &Path, left: Vec<LeftDraft>) {
        let ctx = self.ctx.clone();
        match DraftKeeper::new(home, self.packages.clone(), move || ctx.request_repaint()) {
            Ok(keeper) => self.safekeeping.keeper = Some(keeper),
            Err(cause) => self.note_draft_outcome(Err(cause)),
        }
        if !left.is_empty() {
            self.dialog = Some(Dialog::Recover(left));
        }
    }

    /// Whether the open game has anything that is not known to be in a file, or a file is still being written.
    pub fn has_work_to_lose(&self) -> bool {
        self.workspace.as_ref().is_some_and(|workspace| workspace.project.needs_draft())
            || self.saving.is_unsettled()
            || self.exporting.is_busy()
    }

    /// Asks about unsaved work if the window is about to close while it is hidden, and so draws no frame.
    pub fn tend_hidden_window(&mut self, ctx: &Context) {
        if quitting::hold_hidden_window(ctx, || self.has_work_to_lose() && !self.may_close) {
            self.depart(Departure::Quit);
        }
    }

    pub(crate) fn recover(&mut self, left: LeftDraft) {
        if let Some(file) = &left.draft.file {
            self.remember(file.clone());
        }
        self.start(Project::recovered(left.draft.clone(), self.packages.clone()));
        if let Some(keeper) = &self.safekeeping.keeper {
            keeper.take_over(left);
        }
        self.update_draft();
    }

    pub(crate) fn update_draft(&mut self) {
        let project = self.workspace.as_ref().map(|workspace| &workspace.project);
        let Safekeeping { keeper: Some(keeper), drafted, downloaded, .. } = &mut self.safekeeping else { return };
        let news = keeper.news();
        match project.filter(|project| project.needs_draft()) {
            Some(project) if *drafted != Some(project.revision()) => {
                *drafted = Some(project.revision());
                *downloaded = project.downloaded();
                keeper.keep(project.draft());
            }
            None if drafted.is_some() => self.safekeeping.forget(),
            _ => {}
        }
        if let Some(outcome) = news {
            self.note_draft_outcome(outcome);
        }
    }

    fn note_draft_outcome(&mut self, outcome: std::io::Result<()>) {
        self.safekeeping.is_failing = outcome.is_err();
        if let Err(cause) = outcome {
            self.toast.say(format!("The recovery draft cannot be written: {cause}. Save often."));
        }
        self.ctx.request_repaint();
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
