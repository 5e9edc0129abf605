//! Paints a card's face at any size, in the game's colours. It keeps no state and takes no input.

use egui::{Align, Align2, Color32, Painter, Pos2, Rect, Shadow, Stroke, StrokeKind, Vec2, pos2, vec2};
use roguewright_engine::view::{CardFace, Text};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::art;
use crate::sprite::Sprite;

/// A card at scale 1. All its parts scale with its width.
pub const SIZE: Vec2 = vec2(140.0, 198.0);

#[derive(Clone, Copy, Debug, Default)]
pub struct CardStyle<'a> {
    pub dimmed: bool,
    pub selected: bool,
    pub with_rarity: bool,
    /// Text to show in place of the face's own.
    pub text: Option<&'a Text>,
}

/// The card's accessible name.
pub fn describe(face: &CardFace) -> String {
    format!("{}: {}", face.name, face.text)
}

pub fn paint(painter: &Painter, rect: Rect, face: &CardFace, style: CardStyle<'_>) {
    let _colors = theme::GameColors::hold();
    let colors = palette();
    let scale = rect.width() / SIZE.x;
    let color = theme::color_or(&face.look.color, colors.faint);
    let radius = 10.0 * scale;
    // Text grows more slowly than the card, so that a large card holds more of it.
    let font_scale = if scale > 1.0 { scale.powf(0.25) } else { scale.max(0.8) };
    painter.add(Shadow { offset: [0, 5], blur: 16, spread: 0, color: colors.shadow }.as_shape(rect, radius));
    painter.rect_filled(
        rect,
        radius,
        colors.raised.lerp_to_gamma(colors.background, if style.dimmed { 0.6 } else { 0.0 }),
    );
    let theme = crate::skin::current_theme(painter.ctx());
    let frame = art::texture(painter.ctx(), &theme.card_frame, [1, 1], art::Fit::Covering(rect.size()));
    if style.selected {
        painter.rect_stroke(rect, radius, Stroke::new(2.0, colors.accent), StrokeKind::Outside);
    }
    let mut painter = painter.clone();
    painter.multiply_opacity(if style.dimmed { 0.45 } else { 1.0 });
    match frame {
        Some(frame) => painter.image(frame.id(), rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE),
        None => painter.rect_stroke(rect, radius, Stroke::new(2.0, color), StrokeKind::Inside),
    };

    let name = paint::line(
        &painter,
        &face.name,
        theme::bold(13.0 * font_scale),
        colors.text,
        rect.width() - 34.0 * font_scale,
    );
    paint::place(&painter, pos2(rect.center().x, rect.top() + 18.0 * font_scale), Align2::CENTER_CENTER, name);

    // Long text takes its room from the art first, and only then gets smaller.
    let art_top = rect.top() + 33.0 * font_scale;
    let inset = 9.0 * font_scale;
    let type_height = 21.0 * font_scale;
    let room = |art_height: f32| rect.bottom() - art_top - art_height - type_height - 7.0;
    let layout = |size: f32| {
        let mut job = paint::rules_text(style.text.unwrap_or(&face.text), size * font_scale);
        job.halign = Align::Center;
        job.wrap.max_width = rect.width() - 2.0 * inset;
        painter.layout_job(job)
    };
    let least_art = 40.0 * scale;
    let text = [12.5, 11.5, 10.5]
        .into_iter()
        .map(layout)
        .find(|text| text.size().y <= room(least_art))
        .unwrap_or_else(|| layout(9.5));
    let sprite = Sprite::new(&face.look, "sparkles", colors.bright);
    let most_art = if sprite.is_game_icon() { 92.0 } else { 76.0 } * scale;
    let art_height = (room(0.0) - text.size().y).clamp(least_art, most_art);

    let art = Rect::from_min_size(pos2(rect.left() + inset, art_top), vec2(rect.width() - 2.0 * inset, art_height));
    painter.rect_filled(art, 6.0, colors.background);
    paint::glow(
        &painter.with_clip_rect(art.shrink(1.0)),
        art.center(),
        vec2(art.width() * 0.6, art.height() * 0.8),
        // A game icon has the same colour, and needs a darker ground.
        if sprite.is_game_icon() { color.lerp_to_gamma(Color32::BLACK, 0.5) } else { color },
    );
    if sprite.is_game_icon() {
        let light = color.gamma_multiply(0.4);
        paint::rays(&painter.with_clip_rect(art.shrink(1.0)), art.center(), art.width() * 0.62, light);
        sprite.paint(&painter, art.shrink(3.0 * scale));
    } else if !sprite.paint_image(&painter, art) {
        crate::fighter::emblem(&painter, art.center(), art_height * 0.54, sprite, colors.bright);
    }

    let kinds = face
        .card_type
        .iter()
        .chain(face.rarity.iter().filter(|_| style.with_rarity))
        .cloned()
        .collect::<Vec<_>>()
        .join(" · ");
    let kinds = paint::line(&painter, &kinds, theme::regular(10.5 * font_scale), colors.muted, art.width());
    paint::place(&painter, pos2(rect.center().x, art.bottom() + type_height / 2.0), Align2::CENTER_CENTER, kinds);
    painter.with_clip_rect(rect.shrink(3.0)).galley(
        pos2(rect.center().x, art.bottom() + type_height),
        text,
        colors.text,
    );

    painter.set_opacity(1.0);
    for (index, cost) in face.costs.iter().enumerate() {
        let center = rect.min + vec2(7.0, 7.0 + 31.0 * index as f32) * font_scale;
        let fill = match cost.changed_by.signum() {
            -1 => colors.value.ink,
            1 => colors.error.ink,
            _ => theme::color_or(&cost.look.color, colors.accent),
        };
        painter.circle_filled(
            center,
            14.0 * font_scale,
            fill.lerp_to_gamma(colors.background, if style.dimmed { 0.5 } else { 0.0 }),
        );
        painter.text(center, Align2::CENTER_CENTER, &cost.label, theme::bold(15.0 * font_scale), colors.on_accent);
    }
}
