//! Applies a game's theme: its colours, its fonts and the pictures behind its screens.
//!
//! The theme is kept in the egui context, where any painter can ask for it.

use std::sync::Arc;

use egui::{Color32, Context, Id, Painter, Rect, pos2};
use roguewright_engine::view::{Theme, ThemeColors};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, DARK, LIGHT, Palette, palette};

use crate::art;

fn id() -> Id {
    Id::unique("skin")
}

/// From now on, the game is drawn in this theme. Its art must have been [provided](art::provide).
pub fn set_theme(ctx: &Context, theme: Theme) {
    // egui would panic at a font that it cannot parse.
    let font = |path: &str| art::read(ctx, path).filter(|bytes| skrifa::FontRef::from_index(bytes, 0).is_ok());
    let regular = font(&theme.font);
    theme::set_game_look(ctx, mix(&theme.colors), [regular.clone(), font(&theme.heading_font).or(regular)]);
    ctx.data_mut(|data| data.insert_temp(id(), Arc::new(theme)));
}

pub fn current_theme(ctx: &Context) -> Arc<Theme> {
    ctx.data(|data| data.get_temp(id())).unwrap_or_default()
}

/// A whole palette from a designer's few colours.
fn mix(written: &ThemeColors) -> Palette {
    let [accent, text, panel, backdrop] =
        [&written.accent, &written.text, &written.panel, &written.backdrop].map(|color| theme::parse_color(color));
    let is_light = |color: Color32| egui::Rgba::from(color).intensity() > 0.25;
    let mut colors = if panel.or(backdrop).is_some_and(is_light) { LIGHT } else { DARK };
    if let Some(accent) = accent {
        colors.accent = accent;
        colors.primary = accent;
        colors.keyword = accent.lerp_to_gamma(colors.bright, 0.3);
        colors.on_accent = if is_light(accent) { DARK.on_accent } else { DARK.bright };
    }
    if let Some(backdrop) = backdrop {
        colors.background = backdrop;
        colors.sunken = backdrop.lerp_to_gamma(colors.sunken, 0.5);
        colors.sky = [backdrop, backdrop.lerp_to_gamma(colors.accent, 0.1), backdrop];
    }
    colors.text = text.unwrap_or(colors.text);
    colors.panel = panel.unwrap_or(colors.panel);
    if text.or(panel).is_some() {
        let [raised, hover, button, selected, strong_line, faint, muted] =
            [0.05, 0.06, 0.1, 0.14, 0.18, 0.5, 0.65].map(|share| colors.panel.lerp_to_gamma(colors.text, share));
        let bright = colors.text.lerp_to_gamma(colors.bright, 0.6);
        return Palette { raised, hover, button, selected, line: button, strong_line, faint, muted, bright, ..colors };
    }
    colors
}

/// What lies behind everything. A picture is dimmed, so that what stands on it can be read.
pub(crate) fn backdrop(painter: &Painter, rect: Rect, picture: Option<&str>) {
    paint::gradient(painter, rect, &palette().sky);
    if picture.is_some_and(|picture| cover(painter, rect, picture)) {
        painter.rect_filled(rect, 0, palette().background.gamma_multiply(0.55));
    }
}

/// Fills `rect` with the middle of a picture. `false` if there is no such picture.
pub(crate) fn cover(painter: &Painter, rect: Rect, picture: &str) -> bool {
    let Some(texture) = art::texture(painter.ctx(), picture, [1, 1], art::Fit::Covering(rect.size())) else {
        return false;
    };
    let share = rect.size() / texture.resolution_vec2();
    let source = Rect::from_center_size(pos2(0.5, 0.5), share / share.max_elem());
    painter.image(texture.id(), rect, source, Color32::WHITE);
    true
}
