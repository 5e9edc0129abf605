//! Small pictures of an entry, for previews and maps: its portrait, its emblem and a health bar.

use egui::{Align2, Color32, Painter, Pos2, Rect, Vec2, vec2};
use roguewright_engine::view::{Look, Outline};
use roguewright_player::sprite::Sprite;
use roguewright_ui::theme::{self, palette};
use roguewright_ui::{game_icons, paint};

pub fn portrait(painter: &Painter, center: Pos2, radius: f32, look: &Look, is_hero: bool) {
    let _colors = theme::GameColors::hold();
    let colors = palette();
    let color = theme::color_or(&look.color, if is_hero { colors.hero } else { colors.enemy });
    let sprite = Sprite::new(look, if is_hero { "user" } else { "skull" }, colors.bright);
    if sprite.is_game_icon() {
        stand(painter, center + vec2(0.0, radius * 0.94), radius * 1.9, Sprite { color, ..sprite });
    } else {
        paint::glow(painter, center, Vec2::splat(radius), color);
        emblem(painter, center, radius * 1.1, sprite, colors.bright);
    }
}

/// Paints a game icon with its lowest point on the ground at `feet`, over its shadow.
fn stand(painter: &Painter, feet: Pos2, size: f32, sprite: Sprite<'_>) {
    let Some(bounds) = game_icons::bounds(&sprite.look.icon) else { return };
    let shadow = vec2(bounds.width() * 0.7, 0.075) * size;
    paint::glow(painter, feet - vec2(0.0, size * 0.01), shadow, Color32::BLACK);
    let corner = feet - bounds.center_bottom().to_vec2() * size;
    sprite.paint(painter, Rect::from_min_size(corner, Vec2::splat(size)));
}

/// Paints a look in the place of an icon of this size.
pub fn emblem(painter: &Painter, center: Pos2, size: f32, sprite: Sprite<'_>, ink: Color32) {
    if !sprite.is_pictured() && sprite.look.shape == Outline::None && !sprite.is_game_icon() {
        paint::icon(painter, center, paint::known_icon(&sprite.look.icon, sprite.icon), size, ink);
    } else {
        sprite.paint(painter, Rect::from_center_size(center, Vec2::splat(size * 1.4)));
    }
}

/// Paints a full health bar.
pub fn health_bar(painter: &Painter, rect: Rect, label: &str) {
    let _colors = theme::GameColors::hold();
    painter.rect_filled(rect, rect.height() / 2.0, palette().health.ink);
    painter.text(rect.center(), Align2::CENTER_CENTER, label, theme::regular(11.5), palette().bright);
}
