//! What a spreadsheet would change, before it does. The designer settles the conflicts here.

use egui::{Align, Layout, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, pos2, vec2};
use roguewright_files::table::{Choices, Difference, Side, TableImport};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::import::{change_line, part, text};
use super::{Answer, DialogResult, buttons, title};
use crate::files::sheets::Source;

const LINE_HEIGHT: f32 = 30.0;
const NOTES_HEIGHT: f32 = 72.0;
/// What the window needs besides the lines.
const SURROUNDINGS: f32 = 260.0;

pub struct TablePreview {
    source: Source,
    /// The designer's choices are kept in its differences.
    import: TableImport,
    lines: Vec<Line>,
}

/// The lists of an import, in the order in which they are shown.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    Conflicts,
    Added,
    Changes,
    Outdated,
}

/// All lines are of one height, so that only those in view need be drawn.
#[derive(Clone, Copy)]
enum Line {
    Heading(Part),
    Item(Part, usize),
}

fn counted(count: usize, noun: &str) -> String {
    roguewright_lab::counted(count as u64, noun)
}

impl TablePreview {
    pub fn new(source: Source, import: TableImport) -> Self {
        let lengths = [
            (Part::Conflicts, import.conflicts.len()),
            (Part::Added, import.added.len()),
            (Part::Changes, import.changes.len()),
            (Part::Outdated, import.outdated.len()),
        ];
        let mut lines = Vec::new();
        for (part, length) in lengths.into_iter().filter(|(_, length)| *length > 0) {
            lines.push(Line::Heading(part));
            lines.extend((0..length).map(|index| Line::Item(part, index)));
        }
        Self { source, import, lines }
    }

    fn differences(&self) -> impl Iterator<Item = &Difference> {
        self.import.conflicts.iter().chain(&self.import.outdated)
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> DialogResult {
        let taken = self.differences().filter(|it| it.chosen == Some(Side::Sheet)).count();
        let changed = self.import.changes.len() + taken;
        let added = self.import.added.len();
        let unsettled = self.import.conflicts.iter().filter(|it| it.chosen.is_none()).count();
        let heading = match (changed, added) {
            _ if unsettled > 0 => format!("Settle {} to import the spreadsheet", counted(unsettled, "conflict")),
            (0, 0) => "There is nothing to take over".into(),
            (_, 0) => format!("Import {}", counted(changed, "changed cell")),
            (0, _) => format!("Import {}", counted(added, "new row")),
            _ => format!("Import {} and {}", counted(changed, "changed cell"), counted(added, "new row")),
        };
        title(ui, &heading);
        if self.lines.is_empty() {
            ui.label(muted("The game has everything that the spreadsheet says."));
        }
        let notes_height = if self.import.notes.is_empty() { 0.0 } else { NOTES_HEIGHT };
        let height = (ui.ctx().content_rect().height() - SURROUNDINGS - notes_height).max(3.0 * LINE_HEIGHT);
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let area = ScrollArea::vertical().max_height(height);
            let area = area.min_scrolled_height(height.min(self.lines.len() as f32 * LINE_HEIGHT));
            area.show_rows(ui, LINE_HEIGHT, self.lines.len(), |ui, visible| {
                for index in visible {
                    self.line(ui, self.lines[index]);
                }
            });
        });
        if !self.import.notes.is_empty() {
            ui.separator();
            ScrollArea::vertical().id_salt("notes").max_height(NOTES_HEIGHT).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                for note in &self.import.notes {
                    ui.label(muted(note).color(palette().warning.ink).small());
                }
            });
        }
        if unsettled + changed + added == 0 {
            return buttons(ui, &["Close"], true).map_or(DialogResult::Open, |_| DialogResult::Dismissed);
        }
        match buttons(ui, &["Import", "Cancel"], unsettled == 0) {
            Some("Import") => {
                let cells = self.differences().filter_map(|it| Some((it.key, it.chosen?))).collect();
                Answer::ImportTable(self.source.clone(), Choices { cells, conflicts: None }).into()
            }
            Some(_) => DialogResult::Cancelled,
            None => DialogResult::Open,
        }
    }

    fn line(&mut self, ui: &mut Ui, line: Line) {
        let TableImport { conflicts, added, changes, outdated, .. } = &mut self.import;
        match line {
            Line::Heading(Part::Conflicts) => heading(ui, "Changed on both sides", conflicts),
            Line::Heading(Part::Added) => heading(ui, "New rows", &mut []),
            Line::Heading(Part::Changes) => heading(ui, "Changed in the sheet", &mut []),
            Line::Heading(Part::Outdated) => heading(ui, "Changed in the game since the export", outdated),
            Line::Item(Part::Conflicts, index) => difference(ui, &mut conflicts[index]),
            Line::Item(Part::Outdated, index) => difference(ui, &mut outdated[index]),
            Line::Item(Part::Changes, index) => change_line(ui, &changes[index], LINE_HEIGHT),
            Line::Item(Part::Added, index) => {
                let added = &added[index];
                let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
                let origin = added.original.as_ref().map(|original| format!("A copy of {original}"));
                text(ui, part(rect, 0.0, 0.3), &added.name, palette().text);
                text(ui, part(rect, 0.3, 1.0), origin.as_deref().unwrap_or("Made from its cells"), palette().muted);
                controls::finish(ui, response, Role::Label, &added.to_string());
            }
        }
    }
}

/// The heading of a list, with buttons that choose for all the `differences` under it.
fn heading(ui: &mut Ui, words: &str, differences: &mut [Difference]) {
    let size = vec2(ui.available_width(), LINE_HEIGHT);
    let shown = ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_size(size);
        ui.label(strong(words));
        if differences.len() < 2 {
            return;
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            for (side, label) in [(Side::Sheet, "All from the sheet"), (Side::Game, "All from the game")] {
                if ui.add(Button::new("", label).quiet().small().named(&format!("{words}: {label}"))).clicked() {
                    for difference in differences.iter_mut() {
                        difference.chosen = Some(if difference.game.is_some() { side } else { Side::Game });
                    }
                }
            }
        });
    });
    let rect = shown.response.rect;
    ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(1.0, palette().line));
}

/// A cell with its two values, of which one is to be picked.
fn difference(ui: &mut Ui, difference: &mut Difference) {
    let colors = palette();
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    text(ui, part(rect, 0.0, 0.3), &difference.name, colors.text);
    text(ui, part(rect, 0.3, 0.55), &difference.column, colors.muted);
    for (side, source, area) in
        [(Side::Game, "Game", part(rect, 0.55, 0.775)), (Side::Sheet, "Sheet", part(rect, 0.775, 1.0))]
    {
        let value = if side == Side::Game { difference.game_text() } else { difference.sheet_text() };
        // A value cannot be taken into an entry or a step that is gone.
        let is_possible = side == Side::Game || difference.game.is_some();
        let area = area.shrink2(vec2(2.0, 3.0));
        let sense = if is_possible { Sense::click() } else { Sense::hover() };
        let option = ui.interact(area, response.id.with(source), sense);
        let is_chosen = difference.chosen == Some(side);
        let fill = if is_chosen || option.hovered() && is_possible { colors.selected } else { colors.sunken };
        let edge = if is_chosen { colors.accent } else { colors.line };
        ui.painter().rect(area, 6, fill, Stroke::new(1.0, edge), StrokeKind::Inside);
        let (icon, icon_ink) = if is_chosen { ("circle-check", colors.accent) } else { ("circle", colors.faint) };
        paint::icon(ui.painter(), pos2(area.left() + 13.0, area.center().y), icon, 13.0, icon_ink);
        let ink = if is_possible { colors.text } else { colors.faint };
        text(ui, area.with_min_x(area.left() + 25.0), &format!("{source}: {value}"), ink);

        let name = format!("{}, {}: {value} from the {}", difference.name, difference.column, source.to_lowercase());
        let hint = format!("{value}\n{}", difference.place);
        if controls::finish_toggle(ui, option, Role::RadioButton, &name, is_chosen).on_hover_text(hint).clicked() {
            difference.chosen = Some(side);
        }
    }
}
