//! The log of a run, drawn as a tree of causes.
//!
//! The view holds only which lines are folded or open. The lines themselves are the caller's.

use std::collections::HashSet;

use egui::text::LayoutJob;
use egui::{
    Color32, Frame, Label, Margin, Rect, RichText, Role, ScrollArea, Sense, Sides, Stroke, TextFormat, Ui, vec2,
};
use roguewright_engine::view::{SpanStyle, Text};
use roguewright_engine::{Happening, HappeningKind};
use roguewright_player::Outline;
use roguewright_ui::theme::{self, palette};
use roguewright_ui::{controls, paint};

/// Only so many of the latest lines are drawn.
const MOST_LINES: usize = 400;
const TEXT_SIZE: f32 = 12.5;

#[derive(Debug, Default)]
pub struct LogView {
    /// The line whose working is open. Until the player picks one, it is the latest effect that has any.
    opened: Option<usize>,
    /// The lines whose consequences are hidden.
    folded: HashSet<usize>,
    /// The length of the log when it was last drawn.
    length: usize,
    /// A JSON Pointer to what has been clicked in this frame.
    wanted: Option<String>,
}

impl LogView {
    /// Returns a JSON Pointer to the step or entry that the player asked to see.
    pub fn show(&mut self, ui: &mut Ui, log: &[Happening]) -> Option<String> {
        let length = std::mem::replace(&mut self.length, log.len());
        if length != log.len() {
            self.opened = None;
            if log.len() < length {
                self.folded.clear();
            }
        }
        let has_working = |line: &Happening| line.kind == HappeningKind::Effect && !line.working.is_empty();
        let opened = self.opened.or_else(|| log.iter().rposition(has_working));
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().interact_size.y = 16.0;
            let shown = log.iter().enumerate().skip(log.len().saturating_sub(MOST_LINES));
            let (shown, mut outline) = (shown.filter(|(_, line)| line.kind != HappeningKind::Cue), Outline::default());
            let mut shown = shown.map(|(index, line)| (index, line, outline.level(line))).peekable();
            while let Some((index, line, level)) = shown.next() {
                if line.kind == HappeningKind::Heading {
                    controls::caption(ui, &line.text.to_string());
                    continue;
                }
                let follows = |(.., next): &(usize, &Happening, u16)| *next > level;
                let is_cause = shown.peek().is_some_and(follows);
                ui.push_id(index, |ui| self.line(ui, (index, line, level), opened == Some(index), is_cause));
                while is_cause && self.folded.contains(&index) && shown.next_if(follows).is_some() {}
            }
        });
        self.wanted.take()
    }

    fn line(&mut self, ui: &mut Ui, (index, line, level): (usize, &Happening, u16), is_open: bool, is_cause: bool) {
        let colors = palette();
        let color = match line.kind {
            HappeningKind::Warning => colors.warning.ink,
            HappeningKind::Prevented | HappeningKind::Reason => colors.muted,
            _ => colors.text,
        };
        let indent = Margin { left: 10 + 12 * level.min(5) as i8, ..Margin::ZERO };
        let (fill, stroke) = if is_open {
            (colors.selected.gamma_multiply(0.7), colors.focus)
        } else {
            (Color32::TRANSPARENT, Color32::TRANSPARENT)
        };
        let frame = Frame::new().corner_radius(6).inner_margin(Margin::symmetric(6, 3)).outer_margin(indent);
        let label = Label::new(job(&line.text, color, line.kind == HappeningKind::Action)).sense(Sense::CLICK);
        let shown = frame.fill(fill).stroke(Stroke::new(1.0, stroke)).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.add(label)
        });
        if is_cause {
            let spot = Rect::from_min_size(shown.inner.rect.min - vec2(19.0, 1.0), vec2(14.0, 18.0));
            let icon = if self.folded.contains(&index) { "chevron-right" } else { "chevron-down" };
            paint::icon(ui.painter(), spot.center(), icon, 12.0, colors.faint);
            let fold = ui.interact(spot, ui.scope_id().with("fold"), Sense::CLICK);
            if controls::finish(ui, fold, Role::Button, &format!("Fold: {}", line.text)).clicked()
                && !self.folded.remove(&index)
            {
                self.folded.insert(index);
            }
        }
        if is_open {
            let frame = frame.fill(colors.panel).stroke(Stroke::new(1.0, colors.line));
            frame.inner_margin(Margin::symmetric(12, 5)).show(ui, |ui| self.working(ui, line));
        }
        let source = line.cause.clone().or_else(|| line.text.spans().iter().find_map(|span| span.entry.clone()));
        if !line.working.is_empty() && !is_open {
            if link(shown.inner, "Click to see the working.") {
                self.opened = Some(index);
            }
        } else if source.is_some() && link(shown.inner, "Click to go to what did this.") {
            self.wanted = source;
        }
    }

    fn working(&mut self, ui: &mut Ui, line: &Happening) {
        for (place, working) in line.working.iter().enumerate() {
            if place > 0 {
                ui.add(egui::Separator::default().spacing(5.0));
            }
            let label = Label::new(job(&working.text, palette().text, false)).sense(Sense::CLICK).wrap();
            let result = RichText::new(&working.result).size(TEXT_SIZE);
            let (response, _) = Sides::new().shrink_left().wrap().show(ui, |ui| ui.add(label), |ui| ui.label(result));
            if working.cause.is_some() && link(response, "Click to go to what did this.") {
                self.wanted.clone_from(&working.cause);
            }
        }
    }
}

/// Makes a label a link, and returns whether it was clicked.
fn link(response: egui::Response, help: &str) -> bool {
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(help).clicked()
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
