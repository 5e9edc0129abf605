//! What a folder of XML files would bring into the game, before it does.

use egui::{ScrollArea, Ui};
use roguewright_files::Import;
use roguewright_player::controls::{self, muted};
use roguewright_player::theme::palette;

use super::{Fate, buttons, title};
use crate::Studio;
use crate::project::{Change, Edit};
use crate::workspace::Request;

pub(super) fn show(ui: &mut Ui, studio: &mut Studio, import: &Import) -> Fate {
    let changed = import.entries.iter().filter(|entry| !entry.is_new).count();
    title(ui, &format!("Import {} new and {changed} changed", import.entries.len() - changed));
    ScrollArea::vertical().max_height((ui.ctx().content_rect().height() - 240.0).max(90.0)).show(ui, |ui| {
        for entry in &import.entries {
            ui.horizontal_top(|ui| {
                let icon = if entry.entry.field_at(0) == Some("enemies") { "skull" } else { "dna" };
                controls::icon(ui, icon, if entry.is_new { palette().value.ink } else { palette().warning.ink });
                ui.add(egui::Label::new(entry.to_string()).wrap());
            });
        }
        import.notes.iter().for_each(|note| drop(ui.label(muted(note).small())));
    });
    match buttons(ui, &["Import", "Cancel"], true) {
        Some("Import") => {
            let values = import.entries.iter().flat_map(|entry| &entry.values);
            let edit = Edit::new(
                "import from XML",
                values.map(|(path, value)| Change::Set(path.clone(), Some(value.clone()))),
            );
            studio
                .requests
                .push(Request::Edit(Edit { show: import.entries.first().map(|first| first.entry.clone()), ..edit }));
            Fate::Done
        }
        Some(_) => Fate::Cancelled,
        None => Fate::Open,
    }
}
