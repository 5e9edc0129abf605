//! A value that can be clicked to change it.

use egui::{Align2, Color32, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, Widget, pos2, vec2};
use roguewright_ui::controls::finish;
use roguewright_ui::paint;
use roguewright_ui::theme::{self, BODY, Tint, palette};

#[must_use]
pub struct Chip<'a> {
    text: &'a str,
    /// What the value is of, for its accessible name.
    name: &'a str,
    /// `None` for the outlined look of a form.
    tint: Option<Tint>,
    pub icon: Option<(&'a str, Color32)>,
    /// A patch of colour before the text, in place of an icon.
    pub swatch: Option<Color32>,
    has_arrow: bool,
    pub is_faulty: bool,
    /// The chip stands for a value that is not set.
    pub is_blank: bool,
    pub can_be_dragged: bool,
}

impl<'a> Chip<'a> {
    pub fn boxed(text: &'a str, name: &'a str) -> Self {
        Self {
            text,
            name,
            tint: None,
            icon: None,
            swatch: None,
            has_arrow: false,
            is_faulty: false,
            is_blank: false,
            can_be_dragged: false,
        }
    }

    pub fn tinted(text: &'a str, name: &'a str, tint: Tint) -> Self {
        Self { tint: Some(tint), ..Self::boxed(text, name) }
    }

    pub fn with_arrow(self) -> Self {
        Self { has_arrow: true, ..self }
    }
}

impl Widget for Chip<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let colors = palette();
        let tint = if self.is_faulty { Some(colors.error) } else { self.tint };
        let ink = tint.map_or(if self.is_blank { colors.muted } else { colors.text }, |tint| tint.ink);
        let (padding, height) = if self.tint.is_some() { (8.0, 22.0) } else { (10.0, 28.0) };
        let before = padding + if self.icon.is_some() || self.swatch.is_some() { 21.0 } else { 0.0 };
        let after = padding + if self.has_arrow { 14.0 } else { 0.0 };
        // A long formula wraps inside its chip, so that none of it is hidden.
        let galley = ui.painter().layout(
            self.text.into(),
            theme::regular(BODY),
            ink,
            (ui.max_rect().width() - before - after - 2.0).max(40.0),
        );
        let (rect, response) = ui.allocate_exact_size(
            vec2(before + galley.size().x + after, (galley.size().y + 4.0).max(height)),
            if self.can_be_dragged { Sense::click_and_drag() } else { Sense::click() },
        );

        let painter = ui.painter();
        match tint {
            Some(tint) => painter.rect_filled(
                rect,
                5,
                tint.fill.lerp_to_gamma(tint.ink, if response.hovered() { 0.16 } else { 0.0 }),
            ),
            None => {
                let line = if response.hovered() { colors.faint } else { colors.strong_line };
                painter.rect(rect, 6, colors.sunken, Stroke::new(1.0, line), StrokeKind::Inside)
            }
        };
        if self.is_faulty {
            let corners = [rect.left_top(), rect.right_top(), rect.right_bottom(), rect.left_bottom(), rect.left_top()];
            painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, ink), 3.0, 2.5));
        }
        if let Some((icon, color)) = self.icon {
            paint::icon(painter, pos2(rect.left() + padding + 7.0, rect.center().y), icon, 15.0, color);
        }
        if let Some(color) = self.swatch {
            painter.circle(
                pos2(rect.left() + padding + 7.0, rect.center().y),
                6.5,
                color,
                Stroke::new(1.0, colors.faint),
            );
        }
        if self.has_arrow {
            paint::icon(
                painter,
                pos2(rect.right() - padding - 4.0, rect.center().y + 1.0),
                "chevron-down",
                13.0,
                colors.muted,
            );
        }
        paint::place(painter, pos2(rect.left() + before, rect.center().y), Align2::LEFT_CENTER, galley);
        finish(ui, response, Role::Button, &format!("{}: {}", self.name, self.text))
    }
}
