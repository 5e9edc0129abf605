//! Offering the work that a studio left unsaved.

use egui::Ui;
use roguewright_files::{Draft, LastSave, LeftDraft, disk};

use super::{Answer, DialogResult, ask};

pub(super) fn show(ui: &mut Ui, drafts: &mut Vec<LeftDraft>) -> DialogResult {
    let Some(left) = drafts.pop() else { return DialogResult::Dismissed };
    match ask(ui, "Recover your work?", &message(&left.draft), &["Recover", "Not now", "Discard it"]) {
        None => drafts.push(left),
        Some("Recover") => return Answer::Recover(left).into(),
        Some("Discard it") => return Answer::DiscardDraft(left, std::mem::take(drafts)).into(),
        Some(_) => {}
    }
    if drafts.is_empty() { DialogResult::Dismissed } else { DialogResult::Open }
}

fn message(draft: &Draft) -> String {
    let title = draft.document.title();
    let Some(file) = &draft.file else { return format!("The studio closed before “{title}” was saved to a file.") };
    let name = if disk::LASTS { file.display().to_string() } else { disk::name_of(file) };
    match &draft.last_save {
        LastSave::Downloaded(text) if **text == draft.document.to_text() => format!(
            "You downloaded “{title}” as {name}. A page cannot tell whether a download has arrived, so this copy is \
             kept until you open that file here or discard the copy."
        ),
        _ => format!("The studio closed before your changes to “{title}” were saved to {name}."),
    }
}
