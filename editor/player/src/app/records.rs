//! The pages about a player's earlier runs.

use egui::{Sides, Ui};
use roguewright_engine::view::Lobby;
use roguewright_ui::controls::{self, Button, caption, muted, strong};
use roguewright_ui::theme::palette;

use super::Storage;
use crate::lobby::unlock_hint;

/// How many recordings are listed. Older ones are still in their folder.
const MOST_RECORDINGS: usize = 100;

pub fn profile(ui: &mut Ui, lobby: &Lobby) {
    let best = (lobby.best_score > 0).then(|| ("Best score", lobby.best_score.to_string()));
    let counters = lobby.counters.iter().filter_map(|it| Some((&*it.name, it.amount?.to_string())));
    let figures: Vec<_> = best.into_iter().chain(counters).collect();
    if figures.is_empty() && lobby.unlocks.is_empty() {
        ui.label(muted("Nothing has been kept from run to run so far."));
    }
    for (name, amount) in figures {
        Sides::new().show(ui, |ui| ui.label(name), |ui| ui.label(strong(amount)));
    }
    if !lobby.unlocks.is_empty() {
        let earned = lobby.unlocks.iter().filter(|unlock| unlock.locked_by.is_none()).count();
        caption(ui, &format!("{earned} of {} unlocks", lobby.unlocks.len()));
    }
    for unlock in &lobby.unlocks {
        let (icon, color) =
            if unlock.locked_by.is_some() { ("lock", palette().faint) } else { ("circle-check", palette().value.ink) };
        ui.horizontal_wrapped(|ui| {
            controls::icon(ui, icon, color);
            ui.label(strong(&unlock.face.name));
            ui.label(muted(unlock_hint(&unlock.face)));
        });
    }
}

pub fn recordings(ui: &mut Ui, storage: &mut Storage) {
    ui.label(muted("The game's designer can watch a recording that you send them, move by move."));
    let mut wanted = None;
    for run in storage.preferences.runs.iter().rev().filter(|run| !run.summary.is_empty()).take(MOST_RECORDINGS) {
        let name = format!("Save a copy of run {}", run.number);
        let words = |ui: &mut Ui| [ui.label(strong(format!("Run {}", run.number))), ui.label(&run.summary)];
        let button = |ui: &mut Ui| ui.add(Button::new("download", "Save a copy").named(&name).small()).clicked();
        if Sides::new().shrink_left().truncate().show(ui, words, button).1 {
            wanted = Some(run.number);
        }
    }
    if let Some(number) = wanted {
        storage.export_recording(number);
    }
}
