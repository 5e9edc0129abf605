//! Offering the work that a studio left unsaved.

use egui::Ui;
use roguewright_files::LeftDraft;

use super::{Fate, ask};
use crate::Studio;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, drafts: &mut Vec<LeftDraft>) -> Fate {
    let Some(left) = drafts.pop() else { return Fate::Done };
    let title = left.draft.document.title();
    let message = match &left.draft.origin {
        Some((file, _)) => {
            format!("The studio closed before your changes to “{title}” were saved to {}.", file.display())
        }
        None => format!("The studio closed before “{title}” was saved to a file."),
    };
    match ask(ui, "Recover your work?", &message, &["Recover", "Not now", "Discard it"]) {
        None => drafts.push(left),
        Some("Recover") => {
            studio.recover(left);
            return Fate::Done;
        }
        Some("Discard it") => studio.safekeeping.discard(left),
        Some(_) => {}
    }
    if drafts.is_empty() { Fate::Done } else { Fate::Open }
}
