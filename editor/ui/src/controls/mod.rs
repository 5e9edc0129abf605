//! The basic controls. Each is painted in the theme's colours, and has an accessible name.
//!
//! A control that is painted elsewhere gets its name, focus ring and cursor from [`finish`]. No control knows what it
//! is used for.

pub mod double_press;
pub mod handle;
pub mod picture;

use egui::{
    Align2, Color32, CursorIcon, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, Ui, Widget, WidgetInfo,
    pos2, vec2,
};

use crate::paint;
use crate::theme::{self, BODY, palette};

thread_local! {
    static SPOTLIGHT: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) };
}

/// From now on, rings each control whose name starts like this. An empty text rings none.
pub fn spotlight(start: &str) {
    SPOTLIGHT.set(start.into());
}

/// Gives a painted control its name and role, and shows when it has the keyboard's focus.
pub fn finish(ui: &Ui, response: Response, role: Role, name: &str) -> Response {
    response.widget_info(|| WidgetInfo::labeled(role, ui.is_enabled(), name));
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, 6, Stroke::new(1.5, palette().target.ink), StrokeKind::Outside);
    }
    if SPOTLIGHT.with_borrow(|start| !start.is_empty() && name.starts_with(start)) {
        let painter =
            ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Foreground, egui::Id::unique("spotlight")));
        painter.rect_stroke(response.rect.expand(3.0), 8, Stroke::new(2.5, palette().primary), StrokeKind::Outside);
    }
    if response.sense.senses_click() { response.on_hover_cursor(CursorIcon::PointingHand) } else { response }
}

/// Like [`finish`], for a control that is on or off.
pub fn finish_toggle(ui: &Ui, response: Response, role: Role, name: &str, is_on: bool) -> Response {
    let response = finish(ui, response, role, name);
    response.widget_info(|| WidgetInfo::selected(role, ui.is_enabled(), is_on, name));
    response
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Emphasis {
    Primary,
    Usual,
    Quiet,
}

#[must_use]
pub struct Button<'a> {
    icon: &'a str,
    text: &'a str,
    name: &'a str,
    emphasis: Emphasis,
    color: Option<Color32>,
    size: f32,
}

impl<'a> Button<'a> {
    /// A button with an icon, which may be empty, before its text.
    pub fn new(icon: &'a str, text: &'a str) -> Self {
        Self { icon, text, name: text, emphasis: Emphasis::Usual, color: None, size: BODY }
    }

    /// An icon alone, which shows its name on hover.
    pub fn icon(icon: &'a str, name: &'a str) -> Self {
        Self { name, ..Self::new(icon, "") }
    }

    /// Gives the button an accessible name other than its text.
    pub fn named(self, name: &'a str) -> Self {
        Self { name, ..self }
    }

    pub fn primary(self) -> Self {
        Self { emphasis: Emphasis::Primary, ..self }
    }

    /// Leaves out the background until the button is hovered.
    pub fn quiet(self) -> Self {
        Self { emphasis: Emphasis::Quiet, ..self }
    }

    pub fn color(self, color: Color32) -> Self {
        Self { color: Some(color), ..self }
    }

    pub fn small(self) -> Self {
        Self { size: theme::SMALL, ..self }
    }
}

impl Widget for Button<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let colors = palette();
        let (font, ink, padding) = match self.emphasis {
            Emphasis::Primary => (theme::bold(self.size), colors.on_accent, 11.0),
            Emphasis::Usual => (theme::regular(self.size), colors.text, 10.0),
            Emphasis::Quiet => (theme::regular(self.size), colors.muted, 5.0),
        };
        let galley = ui.painter().layout_no_wrap(self.text.into(), font, Color32::PLACEHOLDER);
        let icon_width =
            if self.icon.is_empty() { 0.0 } else { self.size + if self.text.is_empty() { 1.0 } else { 7.0 } };
        let height = if self.emphasis == Emphasis::Quiet { self.size + 10.0 } else { self.size + 13.0 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(2.0 * padding + icon_width + galley.size().x, height), Sense::click());
        let (fill, ink) = match (self.emphasis, response.hovered()) {
            (Emphasis::Primary, hovered) => {
                (colors.primary.lerp_to_gamma(colors.bright, if hovered { 0.2 } else { 0.0 }), ink)
            }
            (Emphasis::Usual, hovered) => (if hovered { colors.strong_line } else { colors.button }, ink),
            (Emphasis::Quiet, true) => (colors.button, colors.text),
            (Emphasis::Quiet, false) => (Color32::TRANSPARENT, ink),
        };
        let painter = ui.painter();
        let ink = self.color.unwrap_or(ink);
        painter.rect_filled(rect, 6, fill);
        if !self.icon.is_empty() {
            paint::icon(
                painter,
                pos2(rect.left() + padding + (self.size + 1.0) / 2.0, rect.center().y),
                self.icon,
                self.size + 1.0,
                ink,
            );
        }
        painter.galley(pos2(rect.left() + padding + icon_width, rect.center().y - galley.size().y / 2.0), galley, ink);
        let response = finish(ui, response, Role::Button, self.name);
        if self.text.is_empty() { response.on_hover_text(self.name) } else { response }
    }
}

/// A full-width line of a list or a menu.
#[must_use]
pub struct ListItem<'a> {
    pub icon: &'a str,
    pub icon_color: Color32,
    pub text: &'a str,
    /// Muted text at the right.
    pub detail: &'a str,
    /// An icon after the text, such as a warning.
    pub mark: Option<(&'a str, Color32)>,
    pub selected: bool,
    pub is_muted: bool,
    pub role: Role,
    pub sense: Sense,
}

impl<'a> ListItem<'a> {
    pub const HEIGHT: f32 = 28.0;

    pub fn new(icon: &'a str, text: &'a str) -> Self {
        Self {
            icon,
            icon_color: palette().text,
            text,
            detail: "",
            mark: None,
            selected: false,
            is_muted: false,
            role: Role::Button,
            sense: Sense::click(),
        }
    }

    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }
}

impl Widget for ListItem<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let colors = palette();
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), Self::HEIGHT), self.sense);
        if ui.is_rect_visible(rect) {
            let painter = ui.painter();
            let y = rect.center().y;
            if self.selected || response.hovered() {
                painter.rect_filled(
                    rect,
                    6,
                    if self.selected { colors.selected } else { colors.selected.gamma_multiply(0.55) },
                );
            }
            if !self.icon.is_empty() {
                paint::icon(painter, pos2(rect.left() + 16.0, y), self.icon, 15.0, self.icon_color);
            }
            let detail =
                paint::line(painter, self.detail, theme::regular(theme::SMALL), colors.muted, rect.width() * 0.45);
            let detail = paint::place(painter, pos2(rect.right() - 8.0, y), Align2::RIGHT_CENTER, detail);
            let left = rect.left() + 32.0;
            let room = detail.left() - left - if self.mark.is_some() { 24.0 } else { 4.0 };
            // With no room for a word, the icon stands alone.
            let ink = if self.is_muted { colors.faint } else { colors.text };
            let text = paint::line(painter, if room > 16.0 { self.text } else { "" }, theme::regular(BODY), ink, room);
            let text = paint::place(painter, pos2(left, y), Align2::LEFT_CENTER, text);
            if let Some((icon, color)) = self.mark {
                paint::icon(painter, pos2(text.right() + 13.0, y), icon, 13.0, color);
            }
        }
        finish(ui, response, self.role, self.text)
    }
}

pub const CAPTION_HEIGHT: f32 = 26.0;

/// A small heading in capitals, over a group of lines.
pub fn caption(ui: &mut Ui, text: &str) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), CAPTION_HEIGHT), Sense::hover());
    let text =
        RichText::new(text.to_uppercase()).font(theme::bold(10.5)).extra_letter_spacing(0.8).color(palette().faint);
    let place = Rect::from_min_max(rect.min + vec2(8.0, 8.0), rect.max);
    ui.new_child(egui::UiBuilder::new().max_rect(place)).add(egui::Label::new(text).truncate());
}

pub fn muted(text: impl Into<String>) -> RichText {
    RichText::new(text).color(palette().muted)
}

pub fn strong(text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::bold(BODY)).color(palette().text)
}

/// An icon among other widgets.
pub fn icon(ui: &mut Ui, name: &str, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(16.0, 20.0), Sense::hover());
    paint::icon(ui.painter(), rect.center(), name, 15.0, color);
    response
}

/// Whether Enter has been pressed, and is meant for no control or dialog.
pub fn is_entered(ui: &Ui) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Enter))
        && ui.memory(|memory| memory.focused().is_none() && memory.top_modal_layer().is_none())
}
