//! Comparing the open game with another version of it, and moving a content pack onto one.

use std::path::PathBuf;

use roguewright_engine::Document;
use roguewright_engine::internal::document::{Patch, Path};
use roguewright_files::{disk, pack, versions};

use super::Studio;
use crate::dialogs::{ChangeList, ConflictList, Dialog};
use crate::job::{Portable, Progress};
use crate::project::{Change, Edit};

fn read(file: &std::path::Path) -> Result<Document, String> {
    roguewright_files::open(file).map(|opened| opened.document).map_err(|error| error.to_string())
}

impl Studio {
    pub(super) fn show_changes(
        &mut self,
        heading: String,
        earlier: impl FnOnce() -> Result<Document, String> + Portable,
    ) {
        let Some(now) = self.document().cloned() else { return };
        let packages = self.packages.clone();
        let work =
            async move |_: &Progress| Some(earlier().map(|earlier| versions::changes(&earlier, &now, &packages)));
        self.wait_for(["Comparing the versions", "The versions cannot be compared"], work, |studio, changes| {
            studio.dialog = Some(Dialog::Changes(ChangeList::new(heading, changes)))
        });
    }

    pub(super) fn show_changes_since_file(&mut self, file: PathBuf) {
        self.show_changes(format!("What has changed since {}", disk::name_of(&file)), move || read(&file));
    }

    /// Opens the dialog of the game's conflicts, if it has any.
    pub(super) fn offer_conflicts(&mut self) {
        if let Some(conflicts) = self.document().and_then(|game| ConflictList::of(game, &self.packages)) {
            self.dialog = Some(Dialog::Conflicts(conflicts));
        }
    }

    pub(super) fn move_pack_onto(&mut self, file: PathBuf) {
        let Some(document) = self.document().cloned() else { return };
        let work = async move |_: &Progress| Some(read(&file).and_then(|game| pack::rebase(&document, &game)));
        self.wait_for(["Moving the pack", "The pack has not been moved"], work, |studio, moved| {
            let patch = Patch::Replace { path: Path::default(), value: moved.root().clone() };
            let edit = Edit::new("move the pack", [Change::Patch(patch)]);
            match studio.workspace.as_mut().map(|workspace| workspace.edit(&edit)) {
                Some(Err(refusal)) => studio.toast.say(refusal),
                _ => studio.toast.say("The pack now lies on that version of the game."),
            }
            studio.offer_conflicts();
        });
    }
}
