//! What is drawn flat over either view, beside the things of a room: prices, health and statuses.

use egui::{Painter, Pos2, Rect, Vec2, vec2};
use roguewright_engine::view::{BodyView, PriceView};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::sprite::Sprite;

/// Paints what something costs. A price that the hero cannot pay has a lock.
pub fn price_tag(painter: &Painter, center: Pos2, price: &PriceView) {
    let colors = palette();
    let ink = if price.is_affordable { colors.bright } else { colors.error.ink };
    let amount = paint::line(painter, &price.amount.to_string(), theme::bold(15.0), ink, f32::INFINITY);
    let tag = Rect::from_center_size(center, vec2(amount.size().x + 30.0, 21.0));
    painter.rect_filled(tag, 10, colors.hole.gamma_multiply(0.85));
    Sprite::of(&price.currency)
        .paint(painter, Rect::from_center_size(tag.left_center() + Vec2::X * 12.0, Vec2::splat(15.0)));
    paint::place(painter, tag.right_center() - Vec2::X * 7.0, egui::Align2::RIGHT_CENTER, amount);
    if !price.is_affordable {
        painter.circle_filled(tag.right_top(), 7.5, colors.hole);
        paint::icon(painter, tag.right_top(), "lock", 10.0, ink);
    }
}

/// Paints a fighter's statuses, and the health of one who is hurt and has no other bar.
pub fn gauges(painter: &Painter, rect: Rect, body: &BodyView, is_hero: bool) {
    let colors = palette();
    if !is_hero && !body.is_boss && body.health < body.max_health {
        let bar = Rect::from_center_size(rect.center_top() - Vec2::Y * 4.0, vec2(rect.width() * 0.7, 4.0));
        painter.rect_filled(bar, 0, colors.hole);
        painter.rect_filled(
            bar.with_max_x(egui::lerp(bar.x_range(), body.health as f32 / body.max_health.max(1) as f32)),
            0,
            colors.health.ink,
        );
    }
    for (place, status) in body.statuses.iter().take(3).enumerate() {
        let center = rect.right_top() + vec2(0.0, 6.0 + 15.0 * place as f32);
        let color = theme::color_or(&status.look.color, colors.reference.ink);
        painter.circle_filled(center, 8.0, colors.hole);
        paint::icon(painter, center, paint::known_icon(&status.look.icon, "flame"), 11.0, color);
    }
}
