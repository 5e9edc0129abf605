//! Recovery drafts, which guard unsaved work against a crash.
//!
//! While the open game has work that is in no file, the draft follows each revision. Methods that can find the draft
//! unwritable return a warning for the designer.

use std::path::Path;

use egui::Context;
use roguewright_engine::Packages;
use roguewright_files::{Draft, DraftKeeper, LeftDraft, disk};

use crate::project::Project;

#[derive(Default)]
pub struct Recovery {
    keeper: Option<DraftKeeper>,
    /// The revision of the open game that the draft is of.
    drafted: Option<u64>,
    /// The open game as it was last downloaded. It stays behind as a draft, since the download may not have arrived.
    downloaded: Option<Draft>,
    /// The last draft could not be written.
    is_failing: bool,
}

impl Recovery {
    /// Gives up the draft of unsaved edits, as when the game is closed on purpose. A draft of a download stays.
    pub fn forget(&mut self) {
        self.drafted = None;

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

    pub fn discard(&self, left: LeftDraft) {
        if let Some(keeper) = &self.keeper {
            keeper.discard(left);
        }
    }

    /// Gives up the open game's draft, because `project` takes its place.
    pub fn switch_to(&mut self, project: &Project) {
        self.forget();
        // A game that has just been uploaded proves that its download has arrived.
        let is_upload = !disk::LASTS && project.file.is_some() && !project.needs_draft();
        if let Some(keeper) = self.keeper.as_ref().filter(|_| is_upload) {
            keeper.confirm_download(project.draft());
        }
    }

    /// Makes a draft that an earlier run left behind the open game's own.
    pub fn take_over(&self, left: LeftDraft) {
        if let Some(keeper) = &self.keeper {
            keeper.take_over(left);
        }
    }

    /// Keeps drafts in `home` from now on.
    pub fn start(&mut self, home: &Path, packages: Packages, ctx: &Context) -> Option<String> {
        let waker = ctx.clone();
        match DraftKeeper::new(home, packages, move || waker.request_repaint()) {
            Ok(keeper) => {
                self.keeper = Some(keeper);
                None
            }
            Err(cause) => self.note_outcome(Err(cause), ctx),
        }
    }

    /// Waits until the draft is written, and leaves it for the next start.
    pub fn stop(&mut self) {
        self.keeper = None;
    }

    /// Brings the draft up to date with the open game, or removes it if none is needed.
    pub fn update(&mut self, project: Option<&Project>, ctx: &Context) -> Option<String> {
        let keeper = self.keeper.as_mut()?;
        let outcome = keeper.news();
        match project.filter(|project| project.needs_draft()) {
            Some(project) if self.drafted != Some(project.revision()) => {
                self.drafted = Some(project.revision());
                self.downloaded = project.downloaded();
                keeper.keep(project.draft());
            }
            None if self.drafted.is_some() => self.forget(),
            _ => {}
        }
        self.note_outcome(outcome?, ctx)
    }

    fn note_outcome(&mut self, outcome: std::io::Result<()>, ctx: &Context) -> Option<String> {
        self.is_failing = outcome.is_err();
        ctx.request_repaint();
        outcome.err().map(|cause| format!("The recovery draft cannot be written: {cause}. Save often."))
    }
}
