//! What the player is told in passing: a tutorial's hints, and what the last choice outside a fight led to.

use egui::{Align, Frame, Layout, Margin, Rect, Stroke, Ui, UiBuilder, vec2};
use roguewright_engine::HappeningKind;
use roguewright_ui::controls::{self, Button, muted};
use roguewright_ui::theme::palette;

use super::RunScreen;
use crate::session::Session;

const HINT_WIDTH: f32 = 560.0;

impl RunScreen {
    pub(super) fn notices(&mut self, ui: &mut Ui, rect: Rect, session: &Session) {
        let colors = palette();
        let said = |kinds: &[HappeningKind]| {
            // Variables are the designer's bookkeeping.
            session
                .latest()
                .iter()
                .filter(|line| kinds.contains(&line.kind) && line.event != Some("variable_changed"))
                .map(|line| line.text.to_string())
                .collect::<Vec<_>>()
        };
        let news = said(&[HappeningKind::Effect, HappeningKind::Prevented]);
        if session.view().encounter.is_none() && !news.is_empty() {
            let foot =
                Rect::from_min_max(rect.left_bottom() + vec2(16.0, -46.0), rect.max - vec2(rect.width() * 0.3, 6.0));
            let mut job = egui::text::LayoutJob::simple(
                news.join(". ") + ".",
                roguewright_ui::theme::regular(13.0),
                colors.keyword,
                foot.width(),
            );
            job.wrap.max_rows = 2;
            ui.new_child(UiBuilder::new().max_rect(foot).layout(Layout::left_to_right(Align::Center)))
                .label(ui.painter().layout_job(job));
        }
        let hints = said(&[HappeningKind::Hint]);
        if hints.is_empty() || self.hints_are_read {
            return;
        }
        let area = rect.shrink2(vec2(((rect.width() - HINT_WIDTH) / 2.0).max(12.0), 0.0)).translate(vec2(0.0, -26.0));
        let frame = Frame::new()
            .fill(colors.raised)
            .stroke(Stroke::new(1.5, colors.accent))
            .corner_radius(10)
            .inner_margin(Margin::symmetric(14, 10));
        frame.show(&mut ui.new_child(UiBuilder::new().max_rect(area)), |ui| {
            ui.set_width(ui.available_width());
            for hint in &hints {
                ui.label(hint);
            }
            ui.horizontal(|ui| {
                controls::icon(ui, "lightbulb", colors.accent);
                ui.label(muted("Hint").small());
                let button = ui
                    .with_layout(Layout::right_to_left(Align::Center), |ui| ui.add(Button::new("", "Got it").small()));
                self.hints_are_read = button.inner.clicked();
            });
        });
    }
}
