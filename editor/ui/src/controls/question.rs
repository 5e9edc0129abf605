//! The question that comes before a player loses something.

use egui::{Align, Context, Frame, Id, Layout, Modal, RichText, ScrollArea, Stroke};

use super::{Button, double_press};
use crate::theme::{self, palette};

const WIDTH: f32 = 380.0;
const PADDING: i8 = 18;
/// The least room between the question and the edge of the window.
const MARGIN: f32 = 12.0;
/// The height that is kept for the title and the buttons.
const FRAME_HEIGHT: f32 = 190.0;

pub struct Question<'a> {
    pub title: &'a str,
    pub text: &'a str,
    /// The label of the answer that loses nothing.
    pub stay: &'a str,
    /// The label of the other answer.
    pub go_ahead: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Stay,
    GoAhead,
}

impl Question<'_> {
    /// Shows the question over the whole window. Enter, Escape and a click beside it all answer [`Answer::Stay`].
    pub fn ask(&self, ctx: &Context) -> Option<Answer> {
        let colors = palette();
        let window = ctx.content_rect();
        let frame = Frame::new()
            .fill(colors.panel)
            .stroke(Stroke::new(1.0, colors.strong_line))
            .corner_radius(12)
            .inner_margin(PADDING);
        let shown = Modal::new(Id::unique(("question", self.title))).frame(frame).show(ctx, |ui| {
            ui.set_width(WIDTH.min(window.width() - 2.0 * (MARGIN + f32::from(PADDING))).max(0.0));
            ui.spacing_mut().item_spacing.y = 12.0;
            ui.label(RichText::new(self.title).font(theme::bold(20.0)).color(colors.bright));
            ScrollArea::vertical().max_height(window.height() - FRAME_HEIGHT).show(ui, |ui| ui.label(self.text));
            let row = Layout::right_to_left(Align::Min).with_main_wrap(true);
            let (stays, goes_ahead) = ui
                .allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), row, |ui| {
                    let stays = ui.add(Button::new("", self.stay).primary()).clicked();
                    (stays, ui.add(Button::new("", self.go_ahead)).clicked())
                })
                .inner;
            if goes_ahead {
                Some(Answer::GoAhead)
            } else {
                (stays || ui.input(|input| input.key_pressed(egui::Key::Enter))).then_some(Answer::Stay)
            }
        });
        let answer = shown.inner.or_else(|| shown.should_close().then_some(Answer::Stay));
        if answer.is_some() {
            double_press::note_change(ctx);
        }
        answer
    }
}
