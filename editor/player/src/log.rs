//! The story of a run, line by line.

use egui::text::LayoutJob;
use egui::{Align, Color32, Frame, Label, Layout, Margin, RichText, ScrollArea, Sense, Stroke, TextFormat, Ui};
use roguewright_engine::view::{SpanStyle, Text};
use roguewright_engine::{Happening, HappeningKind};

use crate::controls;
use crate::theme::{self, palette};

/// Only so many of the latest lines are drawn.
const MOST_LINES: usize = 400;
const TEXT_SIZE: f32 = 12.5;

#[derive(Debug, Default)]
pub struct LogView {
    /// The line whose working is open. Until the player picks one, it is the latest that has any.
    opened: Option<usize>,
    length: usize,
}

impl LogView {
    /// Returns a JSON Pointer to the step or entry that the player asked to see.
    pub fn show(&mut self, ui: &mut Ui, log: &[Happening]) -> Option<String> {
        if std::mem::replace(&mut self.length, log.len()) != log.len() {
            self.opened = None;
        }
        let opened = self.opened.or_else(|| log.iter().rposition(|line| !line.working.is_empty()));
        let mut wanted = None;
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for (index, line) in log.iter().enumerate().skip(log.len().saturating_sub(MOST_LINES)) {
                match line.kind {
                    HappeningKind::Cue => {}
                    HappeningKind::Heading => controls::caption(ui, &line.text.to_string()),
                    _ => {
                        let is_open = opened == Some(index);
                        let response = show_line(ui, line, is_open);
                        let entry = || line.text.spans().iter().find_map(|span| span.entry.clone());
                        match (response.clicked(), line.working.is_empty() || is_open) {
                            (true, true) => wanted = line.cause.clone().or_else(entry),
                            (true, false) => self.opened = Some(index),
                            _ => {}
                        }
                    }
                }
            }
        });
        wanted
    }
}

fn job(text: &Text, color: Color32, is_bold: bool) -> LayoutJob {
    let mut job = LayoutJob::default();
    for span in text.spans() {
        let font =
            if is_bold || span.style == SpanStyle::Number { theme::bold(TEXT_SIZE) } else { theme::regular(TEXT_SIZE) };
        let color = if span.entry.is_some() { palette().keyword } else { color };
        job.append(&span.text, 0.0, TextFormat::simple(font, color));
    }
    job
}

fn show_line(ui: &mut Ui, line: &Happening, is_open: bool) -> egui::Response {
    let colors = palette();
    let color = match line.kind {
        HappeningKind::Warning => colors.warning.ink,
        HappeningKind::Prevented => colors.muted,
        _ => colors.text,
    };
    let depth = if line.kind == HappeningKind::Action { 0 } else { line.depth.min(4) as i8 };
    let indent = Margin { left: 12 * depth, ..Margin::ZERO };
    let (fill, stroke) = if is_open {
        (colors.selected.gamma_multiply(0.7), colors.focus)
    } else {
        (Color32::TRANSPARENT, Color32::TRANSPARENT)
    };
    let frame =
        Frame::new().fill(fill).stroke(Stroke::new(1.0, stroke)).corner_radius(6).inner_margin(Margin::symmetric(7, 3));
    let label = Label::new(job(&line.text, color, line.kind == HappeningKind::Action)).sense(Sense::CLICK);
    let response = frame.outer_margin(indent).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.add(label)
    });
    if is_open {
        frame.fill(colors.panel).stroke(Stroke::new(1.0, colors.line)).outer_margin(indent).show(ui, |ui| {
            for working in &line.working {
                ui.horizontal(|ui| {
                    ui.add_space(6.0);
                    ui.label(job(&working.text, colors.text, false));
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.label(RichText::new(&working.result).size(TEXT_SIZE))
                    });
                });
            }
        });
    }
    match (line.working.is_empty() || is_open, &line.cause) {
        (false, _) => response.inner.on_hover_text("Click to see how this number was reached."),
        (true, Some(_)) => response.inner.on_hover_text("Click to go to the step that did this."),
        (true, None) => response.inner,
    }
}
