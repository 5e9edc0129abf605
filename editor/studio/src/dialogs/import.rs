//! What a folder of XML files or a level would bring into the game, and lists of changed cells.

use egui::{Align2, Color32, Rect, Role, ScrollArea, Sense, Ui, vec2};
use roguewright_engine::internal::document::Section;
use roguewright_files::Import;
use roguewright_files::table::CellChange;
use roguewright_ui::controls::{self, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Answer, DialogResult, buttons, title};
use crate::project::{Change, Edit};
use crate::requests::Request;

pub(super) fn show(ui: &mut Ui, import: &Import) -> DialogResult {
    let changed = import.entries.iter().filter(|entry| !entry.is_new).count();
    title(ui, &format!("Import {} new and {changed} changed", import.entries.len() - changed));
    ScrollArea::vertical().max_height((ui.ctx().content_rect().height() - 240.0).max(90.0)).show(ui, |ui| {
        for entry in &import.entries {
            ui.horizontal_top(|ui| {
                let icon = match entry.entry.section() {
                    Some(Section::Enemies) => "skull",
                    Some(Section::Mutations) => "dna",
                    Some(Section::Rooms) => "door-open",
                    _ => "grid-3x3",
                };
                controls::icon(ui, icon, if entry.is_new { palette().value.ink } else { palette().warning.ink });
                ui.add(egui::Label::new(entry.to_string()).wrap());
            });
        }
        for note in &import.notes {
            ui.label(muted(note).small());
        }
    });
    match buttons(ui, &["Import", "Cancel"], true) {
        Some("Import") => {
            let values = import.entries.iter().flat_map(|entry| &entry.values);
            let edit = Edit::new(
                if import.entries.iter().any(|it| it.entry.section() == Some(Section::Rooms)) {
                    "import rooms"
                } else {
                    "import from XML"
                },
                values.map(|(path, value)| Change::Set(path.clone(), Some(value.clone()))),
            );
            Request::Edit(Edit {
                show: import.entries.first().map(|first| first.entry.clone()),
                art: import.art.clone(),
                ..edit
            })
            .into()
        }
        Some(_) => DialogResult::Cancelled,
        None => DialogResult::Open,
    }
}

/// Each entry, with what one of its cells is and would be.
pub(super) fn changes(ui: &mut Ui, changes: &[CellChange], height: f32) {
    const LINE: f32 = 24.0;
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().max_height(height.max(3.0 * LINE)).show_rows(ui, LINE, changes.len(), |ui, visible| {
            for change in &changes[visible] {
                change_line(ui, change, LINE);
            }
        });
    });
}

pub(super) fn change_line(ui: &mut Ui, change: &CellChange, height: f32) {
    let colors = palette();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    text(ui, part(rect, 0.0, 0.3), &change.name, colors.text);
    text(ui, part(rect, 0.3, 0.555), &change.column, colors.muted);
    text(ui, part(rect, 0.555, 0.74), &change.before, colors.muted);
    text(ui, part(rect, 0.74, 0.78), "→", colors.faint);
    text(ui, part(rect, 0.78, 1.0), if change.after.is_empty() { "nothing" } else { &change.after }, colors.value.ink);
    let words = change.to_string();
    controls::finish(ui, response, Role::Label, &words).on_hover_text(words);
}

/// The stretch of a line between two shares of its width.
pub(super) fn part(line: Rect, from: f32, to: f32) -> Rect {
    Rect::from_min_max(line.lerp_inside(vec2(from, 0.0)), line.lerp_inside(vec2(to, 1.0)))
}

pub(super) fn text(ui: &Ui, area: Rect, words: &str, ink: Color32) {
    let line =
        paint::line(ui.painter(), &words.replace('\n', " "), theme::regular(theme::BODY), ink, area.width() - 6.0);
    paint::place(ui.painter(), area.left_center(), Align2::LEFT_CENTER, line);
}

pub(super) fn which_level(ui: &mut Ui, levels: &[std::path::PathBuf]) -> DialogResult {
    title(ui, "Choose a level");
    if levels.is_empty() {
        ui.label("The folder has no map of Tiled (.tmx) and no project of LDtk (.ldtk).");
    }
    let list = egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
        let button = |level: &&std::path::PathBuf| ui.button(level.display().to_string()).clicked();
        levels.iter().filter(button).last().cloned()
    });
    match (list.inner, buttons(ui, &["Cancel"], true)) {
        (Some(level), _) => Answer::FileChosen(crate::files::Purpose::Levels, level).into(),
        (_, Some(_)) => DialogResult::Cancelled,
        _ => DialogResult::Open,
    }
}
