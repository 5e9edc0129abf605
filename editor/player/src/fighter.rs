//! The parts that a fighter is drawn from: portrait, health bar, badges and intent. The caller lays them out.

use egui::{Align2, Color32, Painter, Pos2, Rect, Role, Sense, Ui, Vec2, pos2, vec2};
use roguewright_engine::view::{Badge, IntentKind, IntentView, Look, Text};

use crate::focus;
use crate::sprite::Sprite;
use roguewright_engine::view::Outline;
use roguewright_ui::controls::{self, finish};
use roguewright_ui::game_icons;
use roguewright_ui::paint;
use roguewright_ui::theme::{self, Tint, palette};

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

fn has_emblem(look: &Look) -> bool {
    !(look.icon.is_empty() && look.image.is_empty() && look.shape == Outline::None)
}

/// Paints a look in the place of an icon of this size.
pub fn emblem(painter: &Painter, center: Pos2, size: f32, sprite: Sprite<'_>, ink: Color32) {
    if sprite.look.image.is_empty() && sprite.look.shape == Outline::None && !sprite.is_game_icon() {
        paint::icon(painter, center, paint::known_icon(&sprite.look.icon, sprite.icon), size, ink);
    } else {
        sprite.paint(painter, Rect::from_center_size(center, Vec2::splat(size * 1.4)));
    }
}

/// Paints a bar that is `share` full, from 0 to 1.
/// `trailing` is the share of a moment ago, which shows a hit's damage.
pub fn health_bar(painter: &Painter, rect: Rect, share: f32, trailing: f32, label: &str) {
    let _colors = theme::GameColors::hold();
    let colors = palette();
    let radius = rect.height() / 2.0;
    painter.rect_filled(rect, radius, colors.health.fill);
    for (share, color) in [(if trailing > share { trailing } else { 0.0 }, colors.keyword), (share, colors.health.ink)]
    {
        let filled = rect.with_max_x(egui::lerp(rect.x_range(), share.clamp(0.0, 1.0)));
        painter.with_clip_rect(filled).rect_filled(rect, radius, color);
    }
    painter.text(rect.center(), Align2::CENTER_CENTER, label, theme::regular(11.5), colors.bright);
}

pub fn tooltip(ui: &mut Ui, title: &str, text: &Text, flavor: &str) {
    ui.label(controls::strong(title));
    if !text.is_empty() {
        ui.label(paint::rules_text(text, 13.0));
    }
    if !flavor.is_empty() {
        ui.label(controls::muted(flavor).italics().small());
    }
}

/// Lays out badges in centred lines, downwards from the top of `area`. Returns where each one is.
pub fn badges(ui: &Ui, area: Rect, badges: &[Badge], id: egui::Id) -> Vec<Rect> {
    let mut rects = Vec::new();
    let pieces = badges.iter().map(|badge| {
        let tint = Tint::of(theme::color_or(&badge.look.color, palette().reference.ink));
        let label = badge.amount.map_or_else(|| badge.name.clone(), |amount| format!("{} {amount}", badge.name));
        let galley = paint::line(ui.painter(), &label, theme::regular(13.0), tint.ink, area.width() - 34.0);
        let width = galley.size().x + if has_emblem(&badge.look) { 31.0 } else { 14.0 };
        (badge, label, galley, tint, width)
    });
    let mut lines: Vec<(f32, Vec<_>)> = Vec::new();
    for piece in pieces {
        match lines.last_mut().filter(|(width, _)| width + piece.4 <= area.width()) {
            Some((width, line)) => {
                *width += piece.4 + 4.0;
                line.push(piece);
            }
            None => lines.push((piece.4 + 4.0, vec![piece])),
        }
    }
    for (row, (line_width, line)) in lines.into_iter().enumerate() {
        let mut corner = pos2(area.center().x - line_width / 2.0 + 2.0, area.top() + 25.0 * row as f32);
        for (column, (badge, label, galley, tint, width)) in line.into_iter().enumerate() {
            let rect = Rect::from_min_size(corner, vec2(width, 21.0));
            focus::mark_entry(ui, rect, &badge.entry);
            ui.painter().rect_filled(rect, 5, tint.fill);
            if has_emblem(&badge.look) {
                let sprite = Sprite::new(&badge.look, "flame", tint.ink);
                emblem(ui.painter(), rect.left_center() + vec2(13.0, 0.0), 13.0, sprite, tint.ink);
            }
            paint::place(ui.painter(), rect.right_center() - vec2(7.0, 0.0), Align2::RIGHT_CENTER, galley);
            finish(ui, ui.interact(rect, id.with((row, column)), Sense::hover()), Role::Label, &label)
                .on_hover_ui(|ui| tooltip(ui, &label, &badge.text, &badge.look.flavor));
            corner.x += width + 4.0;
            rects.push(rect);
        }
    }
    rects
}

/// A relic, an item or a run modifier as a small square, with its counter.
pub fn token(ui: &Ui, rect: Rect, badge: &Badge, id: egui::Id, sense: Sense) -> egui::Response {
    let status = Sprite::new(&badge.look, "flame", palette().reference.ink);
    let sprite = Sprite::of_thing(&badge.look, &badge.entry).unwrap_or(status);
    let tint = Tint::of(sprite.ink());
    focus::mark_entry(ui, rect, &badge.entry);
    if sprite.is_game_icon() {
        sprite.paint(ui.painter(), rect);
    } else {
        ui.painter().rect_filled(rect, 8, tint.fill);
        emblem(ui.painter(), rect.center(), 18.0, Sprite { color: tint.ink, ..sprite }, tint.ink);
    }
    if let Some(count) = badge.amount {
        ui.painter().text(rect.max + vec2(1.0, 4.0), Align2::RIGHT_BOTTOM, count, theme::bold(12.0), palette().bright);
    }
    finish(ui, ui.interact(rect, id, sense), if sense.senses_click() { Role::Button } else { Role::Label }, &badge.name)
        .on_hover_ui(|ui| tooltip(ui, &badge.name, &badge.text, &badge.look.flavor))
}

/// Icons with numbers, side by side around `center`.
pub fn figures(painter: &Painter, center: Pos2, parts: &[(&str, Color32, String)]) -> Rect {
    let galleys: Vec<_> = parts
        .iter()
        .map(|(.., label)| painter.layout_no_wrap(label.clone(), theme::bold(16.0), palette().text))
        .collect();
    let width_of = |galley: &egui::Galley| if galley.is_empty() { 26.0 } else { 34.0 + galley.size().x };
    let rect = Rect::from_center_size(center, vec2(galleys.iter().map(|galley| width_of(galley)).sum(), 26.0));
    let mut x = rect.left() + 4.0;
    for ((icon, color, _), galley) in parts.iter().zip(galleys) {
        paint::icon(painter, pos2(x + 9.0, center.y), icon, 19.0, *color);
        let width = width_of(&galley);
        paint::place(painter, pos2(x + 25.0, center.y), Align2::LEFT_CENTER, galley);
        x += width;
    }
    rect
}

/// Shows an enemy's next move. `victim` names its target, where there is more than one to choose from.
pub fn intent(ui: &Ui, center: Pos2, intent: &IntentView, victim: Option<&str>, id: egui::Id) {
    let colors = palette();
    let parts = intent.parts.iter().map(|part| {
        let color = match part.kind {
            IntentKind::Attack => colors.error.ink,
            IntentKind::Defend => colors.target.ink,
            IntentKind::Help => colors.value.ink,
            _ => colors.reference.ink,
        };
        let times = if part.times > 1 { format!(" × {}", part.times) } else { String::new() };
        (part.icon.as_str(), color, part.amount.map_or_else(String::new, |amount| format!("{amount}{times}")))
    });
    let waiting = intent.parts.is_empty().then(|| ("hourglass", colors.muted, String::new()));
    let rect = figures(ui.painter(), center, &parts.chain(waiting).collect::<Vec<_>>());
    let aim = victim.map(|victim| format!("at {victim}"));
    if let Some(aim) = &aim {
        let label = paint::line(ui.painter(), aim, theme::regular(12.0), colors.muted, 150.0);
        paint::place(ui.painter(), rect.center_top(), Align2::CENTER_BOTTOM, label);
    }
    let name = aim.map_or_else(|| intent.name.clone(), |aim| format!("{}, {aim}", intent.name));
    finish(ui, ui.interact(rect, id, Sense::hover()), Role::Label, &format!("Intends {name}: {}", intent.text))
        .on_hover_ui(|ui| tooltip(ui, &format!("Next move: {name}"), &intent.text, ""));
}
