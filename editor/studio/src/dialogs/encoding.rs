//! Asking which encoding a file is in, with a preview of how it would read.

use std::path::PathBuf;

use egui::{Frame, Grid, Label, ScrollArea, Ui, vec2};
use roguewright_files::{Encoding, NotText};
use roguewright_ui::controls::{self, ListItem, muted};
use roguewright_ui::theme::palette;

use super::{Answer, DialogResult, buttons, title};

const PREVIEW_LINES: usize = 40;
const LIST_WIDTH: f32 = 300.0;
/// What the window needs besides the list and the preview.
const SURROUNDINGS: f32 = 290.0;

/// What the file is being read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reading {
    Translation,
    Game,
    Table,
}

pub struct EncodingQuestion {
    file: PathBuf,
    bytes: Vec<u8>,
    reading: Reading,
    /// Why the file is not UTF-8.
    cause: Option<NotText>,
    sample: Sample,
}

/// How the file reads in the encoding that is selected.
struct Sample {
    encoding: Encoding,
    lines: Vec<(usize, String)>,
    fault: Option<NotText>,
}

impl Sample {
    fn of(bytes: &[u8], encoding: Encoding) -> Self {
        Self { encoding, lines: encoding.preview(bytes, PREVIEW_LINES), fault: encoding.decode(bytes).err() }
    }
}

impl EncodingQuestion {
    pub fn new(file: PathBuf, bytes: Vec<u8>, reading: Reading) -> Self {
        let sample = Sample::of(&bytes, Encoding::UTF_8);
        Self { file, bytes, reading, cause: sample.fault.clone(), sample }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> DialogResult {
        title(ui, "Which encoding is the file in?");
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        let cause = self.cause.as_ref().map(|cause| format!("In {name}, {cause}. ")).unwrap_or_default();
        ui.label(cause + "Pick the encoding in which the lines read right.");
        let height = (ui.ctx().content_rect().height() - SURROUNDINGS).clamp(110.0, 300.0);
        ui.horizontal_top(|ui| {
            pane(ui, "encodings", LIST_WIDTH, height, |ui| self.list(ui));
            pane(ui, "preview", ui.available_width(), height, |ui| self.preview(ui));
        });
        ui.horizontal(|ui| match &self.sample.fault {
            Some(fault) => {
                controls::icon(ui, "triangle-alert", palette().warning.ink);
                ui.label(format!(
                    "It cannot be this one: {fault}. If only that line is wrong, correct it in the file."
                ));
            }
            None if self.reading == Reading::Game => drop(ui.label(muted("The game will be saved as UTF-8."))),
            None => drop(ui.label(muted("You will see the changes before they are made."))),
        });
        let verb = if self.reading == Reading::Game { "Open" } else { "Continue" };
        match buttons(ui, &[verb, "Cancel"], self.sample.fault.is_none()) {
            None => DialogResult::Open,
            Some("Cancel") => DialogResult::Cancelled,
            Some(_) => Answer::ReadAs(self.reading, self.file.clone(), self.sample.encoding).into(),
        }
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (encoding, use_for) in Encoding::ALL {
            let selected = encoding == self.sample.encoding;
            let item = ListItem::new(if selected { "check" } else { "" }, use_for).detail(encoding.name());
            if ui.add(ListItem { selected, ..item }).clicked() {
                self.sample = Sample::of(&self.bytes, encoding);
            }
        }
    }

    fn preview(&self, ui: &mut Ui) {
        Grid::new("lines").num_columns(2).min_col_width(24.0).spacing(vec2(10.0, 4.0)).show(ui, |ui| {
            for (number, line) in &self.sample.lines {
                let is_at_fault = self.sample.fault.as_ref().is_some_and(|fault| fault.line == *number);
                let ink = if is_at_fault { palette().warning.ink } else { palette().text };
                ui.label(muted(number.to_string()));
                ui.add(
                    Label::new(egui::RichText::new(line.replace(char::REPLACEMENT_CHARACTER, "?")).color(ink))
                        .truncate(),
                );
                ui.end_row();
            }
        });
    }
}

fn pane(ui: &mut Ui, name: &str, width: f32, height: f32, contents: impl FnOnce(&mut Ui)) {
    const MARGIN: f32 = 6.0;
    Frame::new().fill(palette().sunken).corner_radius(8).inner_margin(MARGIN).show(ui, |ui| {
        ui.vertical(|ui| {
            ui.set_width(width - 2.0 * MARGIN);
            let area = ScrollArea::vertical().id_salt(name).auto_shrink(false);
            area.min_scrolled_height(height).max_height(height).show(ui, contents);
        });
    });
}
