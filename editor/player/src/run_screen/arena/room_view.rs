//! The room itself, with all that is in it.

use egui::{Painter, Pos2, Rect, Role, Sense, Shape, Ui, Vec2, vec2};
use roguewright_engine::view::{
    AreaView, ArenaView, BodyView, CELL, Movement, Outline, PriceView, ShotForm, Side, TICKS_PER_SECOND,
};
use roguewright_ui::theme::{self, palette};
use roguewright_ui::{controls, paint};

use super::effects::Effects;
use crate::feedback::{Anchor, Feedbacks, Posture};
use crate::room::{self, Projection};
use crate::sprite::Sprite;
use crate::subject::{Key, Setting};
use crate::{focus, skin};

/// A room whose cells would be smaller than this does not fit, and the view follows the hero.
const SMALLEST_CELL: f32 = 26.0;
const FOLLOWING_CELL: f32 = 36.0;
const LARGEST_CELL: f32 = 80.0;
/// A view that follows the hero shows no more cells than this across, so that what comes from half as far is out of sight.
const WIDEST_VIEW: f32 = 34.0;
/// A body is narrower than its picture, so that near misses are misses.
const PICTURE_PER_RADIUS: f32 = 2.5;

fn project(area: Rect, arena: &ArenaView, effects: &Effects, between: f32) -> Projection {
    let whole = Projection::fitting(area.shrink(6.0), [arena.width, arena.height], LARGEST_CELL);
    if whole.cell >= SMALLEST_CELL {
        return whole;
    }
    let Some(hero) = arena.bodies.first() else { return whole };
    let near =
        Projection { origin: Pos2::ZERO, cell: FOLLOWING_CELL.max((area.size().max_elem() / WIDEST_VIEW).ceil()) };
    let hero = effects.place(near, hero.id, hero.at, between);
    let size = vec2(arena.width as f32, arena.height as f32) * near.cell;
    // The view stops at the room's edges, and centres a side that is shorter than the screen.
    let along = |axis: usize| match area.size()[axis] - size[axis] {
        spare if spare >= 0.0 => area.min[axis] + spare / 2.0,
        spare => (area.center()[axis] - hero[axis]).clamp(area.min[axis] + spare, area.min[axis]),
    };
    Projection { origin: Pos2::new(along(0), along(1)).round(), ..near }
}

/// Paints the room. `between` is how far time has gone from the tick before to the last, from 0 to 1.
pub fn paint(
    ui: &Ui,
    area: Rect,
    arena: &ArenaView,
    (effects, between): (&Effects, f32),
    feedback: &mut Feedbacks,
    setting: &Setting,
) -> (egui::Response, Projection) {
    let painter = ui.painter_at(area);
    let colors = palette();
    let skin = skin::current(ui.ctx());
    let seconds = (arena.tick as f32 + between) / TICKS_PER_SECOND as f32;
    let view = project(area, arena, effects, between);

    focus::mark_entry(ui, area, &arena.room.entry);
    room::tiles(&painter, view, [arena.width, arena.height], seconds, |at| {
        arena.tile(at).map(|tile| (&tile.appearance.look, tile.passage))
    });
    for door in &arena.doors {
        room::door(&painter, view.rect(door.at), door.side, door.state, door.key.as_ref().map(|key| &key.look));
    }
    // Marks and pools lie on the ground. What moves with someone is drawn over them, further down.
    let paint_area = |it: &AreaView| {
        super::areas::paint(&painter, it, effects.place(view, it.id, it.at, between), view.cell, between)
    };
    let is_on_ground = |it: &&AreaView| it.age < it.warning || it.form == ShotForm::Circle && it.radius > CELL * 3 / 5;
    arena.areas.iter().filter(is_on_ground).for_each(paint_area);
    for pickup in arena.pickups.iter().filter(|pickup| area.expand(view.cell).contains(view.place(pickup.at))) {
        let mut sprite = Sprite::of(&pickup.appearance).at(seconds);
        let center = view.place(pickup.at);
        focus::mark_entry(ui, Rect::from_center_size(center, Vec2::splat(view.cell)), &pickup.appearance.entry);
        sprite.tint_override =
            pickup.mutation.as_ref().map(|mutation| theme::color_or(&mutation.look.color, sprite.ink()));
        // A plain shape is a trifle, such as a gem, of which many lie about.
        let size = if pickup.appearance.look.shape == Outline::None { 0.8 } else { 0.36 };
        paint::glow(
            &painter,
            center,
            Vec2::splat(view.cell * 0.8 * size),
            sprite.ink().gamma_multiply(0.25 + 0.08 * (seconds * 4.0).sin()),
        );
        sprite.paint(
            &painter,
            Rect::from_center_size(center, Vec2::splat(view.cell * if sprite.is_pictured() { 1.0 } else { size })),
        );
        pickup.price.iter().for_each(|price| price_tag(&painter, center + Vec2::Y * view.cell * 0.7, price));
    }
    let bodies = arena
        .bodies
        .iter()
        .enumerate()
        .map(|(index, body)| (effects.place(view, body.id, body.at, between), body, index == 0));
    let mut bodies: Vec<_> = bodies.filter(|(center, ..)| area.expand(3.0 * view.cell).contains(*center)).collect();
    // The hero comes last, so that no crowd hides them.
    bodies.sort_by(|a, b| a.2.cmp(&b.2).then(a.0.y.total_cmp(&b.0.y)));
    for (center, body, is_hero) in bodies {
        let rect = Rect::from_center_size(
            center,
            Vec2::splat(view.cell * PICTURE_PER_RADIUS * body.radius as f32 / CELL as f32),
        );
        focus::mark_entry(ui, rect, &body.appearance.entry);
        let (key, anchor) = (Key::Thing(body.id), Anchor::at(rect));
        if feedback.is_involved(key) {
            feedback.place(key, anchor);
        }
        figure(&painter, rect, body, arena.movement, seconds, &feedback.posture(key, anchor, &skin, setting));
        gauges(&painter, rect, body, is_hero);
    }
    arena.areas.iter().filter(|it| !is_on_ground(it)).for_each(paint_area);
    for shot in arena.shots.iter().filter(|shot| area.expand(3.0 * view.cell).contains(view.place(shot.at))) {
        let mut sprite = Sprite::of(&shot.appearance).at(seconds);
        if shot.side != Side::Heroes {
            sprite.color = colors.error.ink;
        }
        sprite.angle = Some(vec2(shot.velocity.x as f32, shot.velocity.y as f32).angle());
        sprite.facing = shot.velocity.compass().unwrap_or_default();
        let center = effects.place(view, shot.id, shot.at, between);
        let radius = view.cell * shot.radius as f32 / CELL as f32;
        focus::mark_entry(ui, Rect::from_center_size(center, Vec2::splat(radius * 4.0)), &shot.appearance.entry);
        painter.circle_filled(center, radius * 1.5, sprite.ink().gamma_multiply(0.14));
        sprite.paint(
            &painter,
            Rect::from_center_size(center, Vec2::splat(radius * if sprite.is_pictured() { 4.0 } else { 2.2 })),
        );
    }

    let hero = arena.bodies.first().map(|hero| hero.at.square()).unwrap_or_default();
    let name = format!("{}, with the hero at {} {}", arena.room.name, hero.x, hero.y);
    (
        controls::finish(
            ui,
            ui.interact(area, ui.scope_id().with("room"), Sense::CLICK | Sense::DRAG),
            Role::Image,
            &name,
        )
        .on_hover_cursor(egui::CursorIcon::Crosshair),
        view,
    )
}

/// Paints what something costs. A price that the hero cannot pay is struck through.
fn price_tag(painter: &Painter, center: Pos2, price: &PriceView) {
    let colors = palette();
    let ink = if price.is_affordable { colors.bright } else { colors.error.ink };
    let amount = paint::line(painter, &price.amount.to_string(), theme::bold(15.0), ink, f32::INFINITY);
    let tag = Rect::from_center_size(center, vec2(amount.size().x + 30.0, 21.0));
    painter.rect_filled(tag, 10, colors.hole.gamma_multiply(0.85));
    Sprite::of(&price.currency)
        .paint(painter, Rect::from_center_size(tag.left_center() + Vec2::X * 12.0, Vec2::splat(15.0)));
    let words = paint::place(painter, tag.right_center() - Vec2::X * 7.0, egui::Align2::RIGHT_CENTER, amount);
    if !price.is_affordable {
        painter.hline(words.x_range(), words.center().y, (1.5, ink));
    }
}

fn figure(painter: &Painter, rect: Rect, body: &BodyView, movement: Movement, seconds: f32, posture: &Posture) {
    let colors = palette();
    let is_friend = body.side == Side::Heroes;
    let facing = vec2(body.facing.x as f32, body.facing.y as f32);
    let mut sprite = room::fighter(&body.appearance.look, &body.appearance.entry, is_friend);
    // The offset in time keeps enemies of one kind from moving in step.
    sprite.pose = body.pose;
    sprite.facing = body.facing.compass().unwrap_or_default();
    sprite.seconds = seconds + body.id.number() as f32 * 0.37;
    sprite.tint_override = body.mutation.as_ref().map(|mutation| theme::color_or(&mutation.look.color, sprite.ink()));
    let is_plain = !sprite.is_pictured();
    sprite.angle = (is_plain && movement == Movement::Free).then(|| facing.angle());
    if posture.flash.a() > 0 {
        sprite.tint_override = Some(if is_plain { colors.bright } else { colors.health.ink });
    }
    let mut painter = painter.clone();
    painter.multiply_opacity(
        posture.opacity
            * if body.health <= 0 {
                0.35
            } else if body.is_untouchable && !body.is_airborne {
                0.55
            } else {
                1.0
            },
    );
    painter.add(Shape::ellipse_filled(rect.lerp_inside(vec2(0.5, 0.9)), rect.size() * vec2(0.32, 0.11), colors.shadow));
    let lift = if body.is_airborne {
        rect.height() * 0.7
    } else if body.flies {
        rect.height() * (0.14 + 0.04 * (sprite.seconds * 5.0).sin())
    } else {
        0.0
    };
    sprite.paint(&painter, rect.scale_from_center(posture.scale).translate(posture.shift - vec2(0.0, lift)));
    if is_plain && is_friend {
        painter.circle_filled(
            rect.center() + facing.normalized() * rect.width() * 0.58,
            rect.width() * 0.07,
            colors.bright,
        );
    }
}

/// Paints a fighter's statuses, and the health of one who is hurt and has no other bar.
fn gauges(painter: &Painter, rect: Rect, body: &BodyView, is_hero: bool) {
    let colors = palette();
    if !is_hero && !body.is_boss && body.health < body.max_health {
        let bar = Rect::from_center_size(rect.center_top() - Vec2::Y * 4.0, vec2(rect.width() * 0.7, 4.0));
        painter.rect_filled(bar, 2, colors.hole);
        painter.rect_filled(
            bar.with_max_x(egui::lerp(bar.x_range(), body.health as f32 / body.max_health.max(1) as f32)),
            2,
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
