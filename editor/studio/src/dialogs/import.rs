//! What a folder of XML files, or a spreadsheet, would bring into the game, before it does.

use egui::{Align2, Role, ScrollArea, Sense, Ui, vec2};
use roguewright_files::Import;
use roguewright_files::table::{CellChange, TableImport};
use roguewright_player::controls::{self, muted};
use roguewright_player::paint;
use roguewright_player::theme::{self, palette};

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

pub(super) fn table(ui: &mut Ui, studio: &mut Studio, import: &TableImport) -> Fate {
    let (added, changed) = (import.added.len(), import.changes.len());
    let counted = |count, noun| roguewright_lab::counted(count as u64, noun);
    match added + changed {
        0 => title(ui, "The table differs in nothing"),
        _ => title(ui, &format!("Import {} and {}", counted(changed, "changed cell"), counted(added, "new row"))),
    }
    ScrollArea::vertical().id_salt("notes").max_height(90.0).show(ui, |ui| {
        import.notes.iter().take(200).for_each(|note| drop(ui.label(muted(note).color(palette().warning.ink).small())))
    });
    let new = import.added.iter().map(|name| CellChange {
        name: name.clone(),
        column: String::new(),
        before: String::new(),
        after: "New".into(),
    });
    changes(
        ui,
        &new.chain(import.changes.iter().cloned()).collect::<Vec<_>>(),
        ui.ctx().content_rect().height() - 330.0,
    );
    match buttons(ui, &["Import", "Cancel"], added + changed > 0) {
        Some("Import") => {
            studio
                .requests
                .push(Request::Edit(Edit::new("import a table", import.patches.iter().cloned().map(Change::Patch))));
            Fate::Done
        }
        Some(_) => Fate::Cancelled,
        None => Fate::Open,
    }
}

/// Each entry, with what one of its cells is and would be.
pub(super) fn changes(ui: &mut Ui, changes: &[CellChange], height: f32) {
    const LINE: f32 = 24.0;
    let (colors, font) = (palette(), || theme::regular(theme::BODY));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(height.max(3.0 * LINE)).show_rows(ui, LINE, changes.len(), |ui, visible| {
            for change in &changes[visible] {
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE), Sense::hover());
                let after = if change.after.is_empty() { "nothing" } else { &change.after };
                let parts = [
                    (0.0..0.3, &*change.name, colors.text),
                    (0.3..0.55, &change.column, colors.muted),
                    (0.55..0.75, &change.before, colors.muted),
                    (0.75..0.79, if change.column.is_empty() { "" } else { "→" }, colors.faint),
                    (0.79..1.0, after, colors.value.ink),
                ];
                for (span, text, ink) in parts {
                    let line = paint::line(
                        ui.painter(),
                        &text.replace('\n', " "),
                        font(),
                        ink,
                        rect.width() * (span.end - span.start) - 6.0,
                    );
                    paint::place(ui.painter(), rect.lerp_inside(vec2(span.start, 0.5)), Align2::LEFT_CENTER, line);
                }
                let words = if change.column.is_empty() { format!("New: {}", change.name) } else { change.to_string() };
                controls::finish(ui, response, Role::Label, &words).on_hover_text(words);
            }
        });
    });
}
