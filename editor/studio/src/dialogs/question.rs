//! The dialogs that are only a message and some buttons.

use std::path::Path as FilePath;

use egui::Ui;
use roguewright_engine::internal::document::Path;
use roguewright_files::new_game_id;

use super::{Answer, DialogResult, ask};
use crate::commands::Command;
use crate::files::{Destination, PendingClose};
use crate::project::{Change, Edit, IfChanged};
use crate::requests::Request;

/// The result when no button has been picked, or the one that only closes the dialog.
fn unanswered(picked: Option<&str>) -> DialogResult {
    if picked.is_some() { DialogResult::Cancelled } else { DialogResult::Open }
}

pub fn failure(ui: &mut Ui, title: &str, cause: &str) -> DialogResult {
    unanswered(ask(ui, title, cause, &["Close"]))
}

pub fn replace_files(ui: &mut Ui, files: &str, replace: Answer) -> DialogResult {
    match ask(ui, "Replace these files?", files, &["Replace them", "Cancel"]) {
        Some("Replace them") => replace.into(),
        other => unanswered(other),
    }
}

pub fn separate_game(ui: &mut Ui) -> DialogResult {
    let message = "It gets a permanent id of its own, so that it shares no saves, profiles or recordings with \
        the game that it was copied from. Those that players have made so far stay with that game.";
    match ask(ui, "Make it a separate game?", message, &["Give it its own id", "Cancel"]) {
        Some("Give it its own id") => {
            let id = Change::Set(Path::default().join("id"), Some(new_game_id().as_str().into()));
            let edit = Edit::new("make it a separate game", [id]);
            Answer::Announce(Some(edit), "It is a separate game now. Save it, and export it again.".into()).into()
        }
        other => unanswered(other),
    }
}

pub fn unsaved(ui: &mut Ui, close: &PendingClose) -> DialogResult {
    match ask(ui, "Save your changes?", "They will be lost if you do not.", &["Save", "Don't save", "Cancel"]) {
        Some("Save") => Answer::SaveAndClose(close.clone()).into(),
        Some("Don't save") => Answer::CloseUnsaved(close.clone()).into(),
        other => unanswered(other),
    }
}

pub fn download_in_doubt(ui: &mut Ui, close: &PendingClose) -> DialogResult {
    let message = "The browser could keep no draft of this game, so your download is its only copy.";
    match ask(ui, "Has the download arrived?", message, &["Yes, go on", "Download again", "Cancel"]) {
        Some("Yes, go on") => Answer::CloseUnsaved(close.clone()).into(),
        Some("Download again") => Answer::SaveAndClose(close.clone()).into(),
        other => unanswered(other),
    }
}

pub fn changed_on_disk(ui: &mut Ui, file: &FilePath) -> DialogResult {
    let message = "Another program has changed the file, and you have edits that are not in it. \
        Loading it can be undone.";
    match ask(ui, "The file has changed", message, &["Save as…", "Overwrite it", "Load it", "Cancel"]) {
        Some("Save as…") => Request::Run(Command::SaveAs).into(),
        Some("Overwrite it") => Answer::Save(Destination::File(file.into(), IfChanged::Overwrite)).into(),
        Some("Load it") => Answer::Reload(file.into()).into(),
        other => unanswered(other),
    }
}

pub fn save_failed(ui: &mut Ui, file: &FilePath, cause: &str) -> DialogResult {
    match ask(ui, "The game has not been saved", cause, &["Retry", "Save as…", "Cancel"]) {
        Some("Retry") => Answer::Save(Destination::File(file.into(), IfChanged::Ask)).into(),
        Some("Save as…") => Request::Run(Command::SaveAs).into(),
        other => unanswered(other),
    }
}
