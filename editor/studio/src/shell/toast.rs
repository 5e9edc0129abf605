//! A short message at the bottom of the window that goes away by itself.

use egui::{Align2, Area, Frame, Id, Margin, Order, Ui, vec2};

#[derive(Debug, Default)]
pub struct Toast {
    message: Option<String>,
    /// When it goes, by egui's clock. Set when it is first drawn.
    until_seconds: Option<f64>,
}

impl Toast {
    const SECONDS: f64 = 3.5;

    pub fn say(&mut self, message: impl Into<String>) {
        *self = Self { message: Some(message.into()), until_seconds: None };
    }

    pub fn show(&mut self, ui: &Ui) {
        let Some(message) = &self.message else { return };
        let now = ui.input(|input| input.time);
        let left = *self.until_seconds.get_or_insert(now + Self::SECONDS) - now;
        if left <= 0.0 {
            *self = Self::default();
            return;
        }
        ui.ctx().request_repaint_after_secs(left as f32);
        let area = Area::new(Id::unique("toast"))
            .order(Order::Tooltip)
            .interactable(false)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -44.0));
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 9)).show(ui, |ui| {
                ui.set_max_width(ui.ctx().content_rect().width() * 0.7);
                ui.add(egui::Label::new(message).wrap())
            })
        });
    }
}
