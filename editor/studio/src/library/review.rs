//! The page that shows where each imported file is going, and lets the designer correct that.

use egui::{Align, Align2, CentralPanel, Frame, Layout, Margin, ProgressBar, Rect, ScrollArea, Sense, Ui, pos2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::document::Path;
use roguewright_files::{Art, disk};
use roguewright_ui::controls::{Button, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::importing::{Arrival, Batch};
use super::matching::{Match, Score};
use super::shelf::file_name;
use super::thumbnails::{self, Thumbnails};
use super::{counted, heading, panel_frame, slots};
use crate::project::Project;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, search_menu};

const ROW_HEIGHT: f32 = 56.0;
/// The most room for a file's name.
const NAME_WIDTH: f32 = 280.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Decision {
    Import,
    Cancel,
}

pub struct Review {
    /// The files of the batch, each under its [key].
    art: Art,
    thumbnails: Thumbnails,
}

impl Default for Review {
    fn default() -> Self {
        Self { art: Art::default(), thumbnails: Thumbnails::small() }
    }
}

fn key(place: usize, arrival: &Arrival) -> String {
    format!("{place}.{}", arrival.art.extension)
}

impl Review {
    /// Call it when the batch has other files, or another order.
    pub fn show_anew(&mut self, batch: &Batch) {
        let files = batch.arrivals.iter().enumerate().map(|(place, it)| (key(place, it), it.art.bytes.clone()));
        *self = Self { art: Art::holding(files), ..Self::default() };
    }

    /// `progress` is there while files are being read.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        batch: &mut Batch,
        progress: Option<f32>,
        requests: &mut Vec<Request>,
    ) -> Option<Decision> {
        let root = Site::root(project.document(), &project.packages);
        let shown = CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(22, 14))).show(ui, |ui| {
            let decision = header(ui, &root, batch, progress);
            skipped(ui, &batch.skipped);
            ui.add_space(2.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            let mut picked = None;
            ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, batch.arrivals.len(), |ui, rows| {
                for place in rows {
                    let row = |ui: &mut Ui| self.row(ui, &root, place, &mut batch.arrivals[place], requests);
                    picked = ui.push_id(place, row).inner.map(|field| (place, field)).or(picked.take());
                }
            });
            if let Some((place, field)) = picked {
                redirect(batch, place, field);
                ui.ctx().request_repaint();
            }
            decision
        });
        self.thumbnails.end_frame(ui.ctx(), &self.art, 0);
        shown.inner
    }

    /// Returns what has been picked for the file: a field, or none.
    fn row(
        &mut self,
        ui: &mut Ui,
        root: &Site<'_>,
        place: usize,
        arrival: &mut Arrival,
        requests: &mut Vec<Request>,
    ) -> Option<Option<Path>> {
        let (colors, name) = (palette(), disk::name_of(&arrival.source));
        let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::hover());
        ui.painter().rect_filled(rect, 8, colors.panel);
        let inner = egui::UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0)));
        let ui = &mut ui.new_child(inner.layout(Layout::left_to_right(Align::Center)));
        ui.visuals_mut().widgets.inactive.bg_stroke.color = colors.faint;
        ui.add(egui::Checkbox::without_text(&mut arrival.is_wanted)).accessible_name(format!("Import {name}"));
        if !arrival.is_wanted {
            ui.disable();
        }
        let (window, _) = ui.allocate_exact_size(vec2(64.0, 48.0), Sense::hover());
        thumbnails::paint(ui.painter(), window, self.thumbnails.get(&key(place, arrival)));

        let (words, _) = ui.allocate_exact_size(vec2((rect.width() * 0.3).min(NAME_WIDTH), 36.0), Sense::hover());
        let folder = (!arrival.folders.is_empty()).then(|| arrival.folders.join("/"));
        let measure = match (&arrival.slicing, arrival.art.size) {
            (Some(slicing), _) => counted(slicing.clips.len(), "clip"),
            (None, Some([width, height])) => format!("{width} × {height}"),
            (None, None) => arrival.art.kind.noun().into(),
        };
        let facts = [measure].into_iter().chain(folder).collect::<Vec<_>>().join(" · ");
        two_lines(ui, words, &name, &facts);
        let (arrow, _) = ui.allocate_exact_size(vec2(20.0, 20.0), Sense::hover());
        paint::icon(ui.painter(), arrow.center(), "arrow-right", 15.0, colors.faint);

        let fields: Vec<_> = arrival.fields(root).collect();
        let item = fields.first().map(|field| slots::item(root, field, ()));
        let text = match (&item, fields.len()) {
            (None, _) => "Nothing yet".into(),
            (Some(item), 1) => format!("{} · {}", item.label, item.detail),
            (Some(item), count) => format!("{} and {} more", item.label, count - 1),
        };
        let mut chip = Chip::boxed(&text, &name).with_arrow();
        (chip.icon, chip.is_blank) = (item.as_ref().map(|item| (&*item.icon, item.color)), item.is_none());
        let picked = search_menu(&ui.add(chip), 300.0, || {
            let all = slots::menu(root, arrival.gift()).into_iter().map(|it| {
                let Item { icon, color, label, detail, help, synonyms, value } = it;
                Item { icon, color, label, detail, help, synonyms, value: Some(value) }
            });
            [Item::new("circle-dashed", "Nothing yet", None)].into_iter().chain(all).collect()
        });
        if arrival.art.kind == ArtKind::Sound
            && ui.add(Button::icon("volume-2", &format!("Listen to {name}")).quiet()).clicked()
        {
            requests.push(Request::Audition(arrival.art.bytes.clone()));
        }
        let old = fields.first().and_then(|field| root.root.at(field)?.as_str());
        if arrival.found.as_ref().is_some_and(|found| found.is_guess) {
            roguewright_ui::controls::icon(ui, "triangle-alert", colors.warning.ink);
            ui.add(egui::Label::new(muted("A guess").small().color(colors.warning.ink)).truncate());
        } else if arrival.slicing.is_some() {
            let note = if root.root.at(&arrival.animation()).is_some() { "Updates its" } else { "Makes an" };
            ui.add(egui::Label::new(muted(format!("{note} animation")).small()).truncate());
        } else if let Some(old) = old {
            ui.add(egui::Label::new(muted(format!("In place of {}", file_name(old))).small()).truncate());
        }
        picked
    }
}

fn two_lines(ui: &Ui, rect: Rect, first: &str, second: &str) {
    let painter = ui.painter();
    let first = paint::line(painter, first, theme::regular(theme::BODY), palette().text, rect.width());
    let second = paint::line(painter, second, theme::regular(theme::SMALL), palette().muted, rect.width());
    paint::place(painter, rect.min, Align2::LEFT_TOP, first);
    paint::place(painter, pos2(rect.left(), rect.bottom()), Align2::LEFT_BOTTOM, second);
}

/// Sends a file to a field, which any other file then gives up.
fn redirect(batch: &mut Batch, place: usize, field: Option<Path>) {
    for arrival in &mut batch.arrivals {
        if let Some(found) = &mut arrival.found {
            found.fields.retain(|own| Some(own) != field.as_ref());
        }
        arrival.found.take_if(|found| found.fields.is_empty());
    }
    let found = field.map(|field| Match { fields: vec![field], is_guess: false, score: Score::default() });
    batch.arrivals[place].found = found;
}

fn header(ui: &mut Ui, root: &Site<'_>, batch: &Batch, progress: Option<f32>) -> Option<Decision> {
    let wanted = || batch.arrivals.iter().filter(|arrival| arrival.is_wanted);
    let mut decision = None;
    ui.horizontal(|ui| {
        ui.set_min_height(32.0);
        heading(ui, "Import art");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let label = format!("Import {}", counted(wanted().count(), "file"));
            let can_import = progress.is_none() && wanted().next().is_some();
            if ui.add_enabled(can_import, Button::new("check", &label).primary()).clicked() {
                decision = Some(Decision::Import);
            }
            if ui.add(Button::new("", "Cancel")).clicked() {
                decision = Some(Decision::Cancel);
            }
        });
    });
    if let Some(share) = progress {
        ui.label(muted("Reading the files"));
        ui.add(ProgressBar::new(share).desired_height(6.0).fill(palette().primary));
    } else if !batch.arrivals.is_empty() {
        let placed = || wanted().filter(|arrival| arrival.fields(root).next().is_some());
        let guesses = placed().filter(|arrival| arrival.found.as_ref().is_some_and(|found| found.is_guess)).count();
        let parts = [
            (placed().count() - guesses, "matched"),
            (guesses, "guessed"),
            (wanted().count() - placed().count(), "kept for later"),
        ];
        let parts: Vec<_> =
            parts.iter().filter(|part| part.0 > 0).map(|(count, how)| format!("{count} {how}.")).collect();
        ui.label(muted(format!("{} Click where a file goes to change that.", parts.join(" "))));
    }
    decision
}

fn skipped(ui: &mut Ui, reasons: &[String]) {
    if reasons.is_empty() {
        return;
    }
    let tint = palette().warning;
    Frame::new().fill(tint.fill.gamma_multiply(0.6)).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.label(strong("Skipped").color(tint.ink));
        ui.spacing_mut().scroll.dormant_handle_opacity = 0.35;
        let (line, most) = (ui.text_style_height(&egui::TextStyle::Small), ui.ctx().content_rect().height() * 0.11);
        let area = ScrollArea::vertical().id_salt("skipped").auto_shrink([false, true]);
        area.min_scrolled_height(line).max_height(most).show_rows(ui, line, reasons.len(), |ui, rows| {
            for reason in &reasons[rows] {
                ui.add(egui::Label::new(egui::RichText::new(reason).small()).truncate());
            }
        });
    });
}
