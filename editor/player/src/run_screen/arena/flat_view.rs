//! A room from straight above.

use egui::{Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use roguewright_engine::view::{AreaView, BodyView, CELL, LayerLevel, Movement, Outline, ShotForm, Side};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::lens::Lens;
use super::markers;
use super::room_view::{Frame, glow_of, lift_of, mutated, picture_size};
use crate::feedback::{Feedbacks, Posture};
use crate::room::sight::Light;
use crate::room::tiles::{Floor, paint_layers};
use crate::room::{self, Projection, in_cells};
use crate::sprite::Sprite;

/// A room whose cells would be smaller than this does not fit, and the view follows the hero.
const SMALLEST_CELL: f32 = 26.0;
const FOLLOWING_CELL: f32 = 36.0;
const LARGEST_CELL: f32 = 80.0;
/// A view that follows the hero shows no more cells than this across, so that what comes from half as far is out of sight.
const WIDEST_VIEW: f32 = 34.0;
/// Only so many things light up a dark room at once.
const MOST_LIGHTS: usize = 48;
/// A shot's trail is as long as it flies in so many ticks.
pub const TRAIL_TICKS: f32 = 5.0;

fn project(frame: &Frame<'_>) -> Projection {
    let Frame { area, arena, .. } = *frame;
    let whole = Projection::fitting(area.shrink(6.0), [arena.width, arena.height], LARGEST_CELL);
    let Some(hero) = frame.hero().filter(|_| whole.cell < SMALLEST_CELL) else { return whole };
    let cell = FOLLOWING_CELL.max((area.size().max_elem() / WIDEST_VIEW).ceil());
    let size = vec2(arena.width as f32, arena.height as f32) * cell;
    // The view stops at the room's edges, and centres a side that is shorter than the screen.
    let along = |axis: usize| match area.size()[axis] - size[axis] {
        spare if spare >= 0.0 => area.min[axis] + spare / 2.0,
        spare => (area.center()[axis] - hero[axis] * cell).clamp(area.min[axis] + spare, area.min[axis]),
    };
    Projection { origin: Pos2::new(along(0), along(1)).round(), cell }
}

/// The hero's light, and whatever else on the screen glows.
fn lights(frame: &Frame<'_>, cells: Projection, floor: &Floor<'_>) -> Vec<Light> {
    let (arena, near) = (frame.arena, frame.area.expand(4.0 * cells.cell));
    let hero = frame.hero().zip(frame.view).map(|(at, view)| (at, view.light as f32));
    let tiles = cells
        .visible(near, floor.size)
        .filter_map(|at| Some((in_cells(at.center()), floor.tile(at)?.look.glow as f32)));
    let bodies = arena.bodies.iter().map(|body| (in_cells(body.at), glow_of(body)));
    let shots = arena.shots.iter().map(|it| (in_cells(it.at), it.appearance.look.glow as f32));
    let pickups = arena.pickups.iter().map(|it| (in_cells(it.at), it.appearance.look.glow as f32));
    let all = hero.into_iter().chain(tiles).chain(bodies).chain(shots).chain(pickups);
    all.filter(|(at, reach)| *reach > 0.0 && near.contains(cells.origin + *at * cells.cell)).take(MOST_LIGHTS).collect()
}

pub fn paint(frame: &Frame<'_>, feedback: &mut Feedbacks) -> Lens {
    let Frame { ui, area, arena, view, .. } = *frame;
    let (painter, seconds, cells) = (ui.painter_at(area), frame.seconds(), project(frame));
    let (lens, pointer) = (Lens::Flat(cells), ui.input(|input| input.pointer.hover_pos()));
    let is_on_screen = |rect: Rect| area.intersects(rect.expand(cells.cell));

    let floor = Floor::of_arena(ui.ctx(), arena, seconds);
    floor.paint(&painter, cells);
    paint_layers(&painter, cells, &arena.room.look, LayerLevel::Below, None, seconds);
    for door in &arena.doors {
        room::door(&painter, cells.rect(door.at), view, door.side, door.state, door.key.as_ref().map(|key| &key.look));
    }
    view.into_iter()
        .for_each(|view| frame.sight.paint_darkness(&painter, cells, arena, view, &lights(frame, cells, &floor)));
    // Marks and pools lie on the ground. What moves with someone is drawn over them, further down.
    let paint_area = |it: &AreaView| {
        super::areas::paint(
            &painter,
            it,
            lens.bounds(frame.place(it.id, it.at), 0.0).center(),
            cells.cell,
            frame.between,
        )
    };
    let is_on_ground = |it: &&AreaView| it.age < it.warning || it.form == ShotForm::Circle && it.radius > CELL * 3 / 5;
    arena.areas.iter().filter(is_on_ground).for_each(paint_area);

    for pickup in &arena.pickups {
        let mut sprite = Sprite::of(&pickup.appearance).at(seconds);
        // A plain shape is a trifle, such as a gem, of which many lie about.
        let size = if pickup.appearance.look.shape == Outline::None { 0.8 } else { 0.36 };
        let rect = lens.bounds(in_cells(pickup.at), if sprite.is_pictured() { 1.0 } else { size });
        if is_on_screen(rect) && frame.shows(pickup.at) {
            frame.mark(rect, pointer, &pickup.appearance);
            sprite.tint_override = mutated(&sprite, pickup.mutation.as_deref());
            let shine = sprite.ink().gamma_multiply(0.25 + 0.08 * (seconds * 4.0).sin());
            paint::glow(&painter, rect.center(), Vec2::splat(cells.cell * 0.8 * size), shine);
            // Only what can be picked up bobs.
            sprite.paint(&painter, rect.translate(Vec2::Y * cells.cell * 0.05 * (seconds * 3.0).sin()));
            pickup
                .price
                .iter()
                .for_each(|price| markers::price_tag(&painter, rect.center() + Vec2::Y * cells.cell * 0.7, price));
        }
    }
    let bodies = (0..)
        .zip(&arena.bodies)
        .map(|(index, it)| (lens.bounds(frame.place(it.id, it.at), picture_size(it)), it, index == 0));
    let mut bodies: Vec<_> = bodies.filter(|(rect, body, _)| is_on_screen(*rect) && frame.shows(body.at)).collect();
    // The hero comes last, so that no crowd hides them.
    bodies.sort_by(|a, b| a.2.cmp(&b.2).then(a.0.center().y.total_cmp(&b.0.center().y)));
    for (rect, body, is_hero) in bodies {
        frame.mark(rect, pointer, &body.appearance);
        if is_hero {
            let feet = Shape::ellipse_stroke(
                rect.lerp_inside(vec2(0.5, 0.9)),
                rect.size() * vec2(0.44, 0.17),
                (2.0, palette().bright),
            );
            painter.add(feet);
        }
        figure(&painter, rect, body, frame.sprite_of(body), arena.movement, &frame.posture(feedback, body, rect));
        markers::gauges(&painter, rect, body, is_hero);
    }
    paint_layers(&painter, cells, &arena.room.look, LayerLevel::Above, frame.hero(), seconds);
    arena.areas.iter().filter(|it| !is_on_ground(it)).for_each(paint_area);

    for shot in &arena.shots {
        let rect = lens.bounds(frame.place(shot.id, shot.at), 2.0 * shot.radius as f32 / CELL as f32);
        if !is_on_screen(rect) || !frame.shows(shot.at) {
            continue;
        }
        let (mut sprite, way) = (Sprite::of(&shot.appearance).at(seconds), in_cells(shot.velocity) * cells.cell);
        if shot.side != Side::Heroes {
            sprite.color = palette().error.ink;
        }
        (sprite.angle, sprite.facing) = (Some(way.angle()), shot.velocity.compass().unwrap_or_default());
        frame.mark(rect.scale_from_center(2.0), pointer, &shot.appearance);
        let aside = way.normalized().rot90() * rect.width() * 0.4;
        let trail = vec![rect.center() + aside, rect.center() - way * TRAIL_TICKS, rect.center() - aside];
        painter.add(Shape::convex_polygon(trail, sprite.ink().gamma_multiply(0.25), Stroke::NONE));
        if shot.side != Side::Heroes {
            // What can hurt the hero has a dark disc with a ring, whatever its colour.
            painter.circle(
                rect.center(),
                rect.width() * 0.72,
                palette().hole.gamma_multiply(0.7),
                (2.0, palette().error.ink),
            );
        }
        sprite.paint(&painter, rect.scale_from_center(if sprite.is_pictured() { 2.0 } else { 1.1 }));
    }
    lens
}

fn figure(
    painter: &Painter,
    rect: Rect,
    body: &BodyView,
    mut sprite: Sprite<'_>,
    movement: Movement,
    posture: &Posture,
) {
    let (colors, facing, is_plain) = (palette(), in_cells(body.facing), !sprite.is_pictured());
    sprite.angle = (is_plain && movement == Movement::Free).then(|| facing.angle());
    if posture.flash.a() > 0 {
        sprite.tint_override = Some(if is_plain { colors.bright } else { colors.health.ink });
    }
    let mut painter = painter.clone();
    let presence = match body {
        BodyView { health: ..=0, .. } => 0.35,
        BodyView { is_untouchable: true, is_airborne: false, .. } => 0.55,
        _ => 1.0,
    };
    painter.multiply_opacity(posture.opacity * presence);
    painter.add(Shape::ellipse_filled(rect.lerp_inside(vec2(0.5, 0.9)), rect.size() * vec2(0.32, 0.11), colors.shadow));
    let lift = Vec2::Y * rect.height() * lift_of(body, sprite.seconds);
    sprite.paint(&painter, rect.scale_from_center(posture.scale).translate(posture.shift - lift));
    if is_plain && body.side == Side::Heroes {
        let ahead = rect.center() + facing.normalized() * rect.width() * 0.58;
        painter.circle_filled(ahead, rect.width() * 0.07, colors.bright);
    }
}
