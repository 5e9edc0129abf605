//! A room in 3D: the scene of one frame, and what is drawn flat over it.

mod figures;
mod terrain;

use egui::epaint::Primitive;
use egui::{Color32, Context, Id, LayerId, Mesh, Order, Painter, Rect, Vec2, vec2};
use glam::Vec3;
use roguewright_engine::internal::skin::ViewEntry;
use roguewright_engine::view::{CELL, DoorState, Outline, Side};
use roguewright_ui::theme::{self, palette};

use super::flat_view::TRAIL_TICKS;
use super::lens::{Lens, raised};
use super::room_view::{Frame, glow_of, lift_of, mutated, picture_size};
use super::{areas, markers};
use crate::feedback::Feedbacks;
use crate::room::{self, in_cells};
use crate::solid::{self, Camera, Geometry, Instance, Lighting, Pass, Scene};
use crate::sprite::Sprite;
use figures::{Figure, Figures};

/// How high the hero's light hangs. From there, the shadows of those who are near are a few cells long.
const LIGHT_HEIGHT: f32 = 2.7;
/// How high projectiles fly.
const SHOT_HEIGHT: f32 = 0.5;
/// How many points a cell has in what is painted flat, and then laid on the ground.
const FLAT_CELL: f32 = 48.0;
/// How bright a fighter is in the dark, so that none is lost in it.
const FIGHTER_GLOW: f32 = 0.4;

/// The triangles of whatever `paint` paints, which are not shown.
fn capture(ctx: &Context, paint: impl FnOnce(&Painter)) -> Vec<Mesh> {
    let layer = LayerId::new(Order::Background, Id::unique("captured"));
    paint(&Painter::new(ctx.clone(), layer, Rect::EVERYTHING));
    let shapes = ctx.graphics_mut(|layers| std::mem::take(layers.entry(layer)));
    let primitives = ctx.tessellate(shapes.all_entries().cloned().collect(), ctx.pixels_per_point());
    let meshes =
        primitives.into_iter().map(|it| if let Primitive::Mesh(mesh) = it.primitive { Some(mesh) } else { None });
    meshes.flatten().collect()
}

/// The camera follows the hero, as far as the room leaves it anything more to show.
fn camera(frame: &Frame<'_>, view: &ViewEntry) -> Camera {
    let size = vec2(frame.arena.width as f32, frame.arena.height as f32);
    let whole = Camera::distance_to_fit(frame.area, size);
    let distance = whole.min(view.distance as f32);
    let wanted = frame.hero().unwrap_or_default() + frame.effects.heading(frame.between) * view.lead as f32;
    let play = size / 2.0 * ((whole / distance - 1.0) * 1.5).min(1.0);
    Camera::new(frame.area, wanted.clamp(size / 2.0 - play, size / 2.0 + play), view.tilt as f32, distance)
}

pub fn paint(frame: &Frame<'_>, view: &ViewEntry, feedback: &mut Feedbacks) -> Lens {
    let (camera, painter) = (camera(frame, view), frame.ui.painter_at(frame.area));
    let lighting = Lighting {
        from: raised(frame.hero().unwrap_or_default(), LIGHT_HEIGHT),
        reach: view.light as f32,
        color: theme::color_or(&view.light_color, Color32::WHITE),
        ambient: 1.0 - view.darkness as f32 / 100.0,
        dark: theme::color_or(&view.dark_color, Color32::BLACK),
        fog: view.fog as f32,
    };
    // The scene goes beneath what is painted flat while it is put together.
    let beneath = painter.add(egui::Shape::Noop);
    let (scene, figures) = (Scene::new(camera, lighting), Figures::new(frame.ui.ctx()));
    let mut builder = Builder { frame, painter: &painter, scene, figures, ground: camera.footprint().expand(2.5) };
    terrain::add(&mut builder, view);
    builder.add_areas();
    builder.add_pickups();
    builder.add_bodies(feedback);
    builder.add_shots();
    for door in frame.arena.doors.iter().filter(|door| door.state == DoorState::Locked) {
        let (place, cell) = camera.project(raised(in_cells(door.at.center()), 0.9));
        room::lock(&painter, place, cell, door.key.as_ref().map(|key| &key.look));
    }
    painter.set(beneath, solid::shape(frame.ui.ctx(), frame.area, builder.scene));
    Lens::Tilted(camera)
}

struct Builder<'a> {
    frame: &'a Frame<'a>,
    painter: &'a Painter,
    scene: Scene,
    figures: Figures<'a>,
    /// The part of the ground on which something could show.
    ground: Rect,
}

impl Builder<'_> {
    fn lens(&self) -> Lens {
        Lens::Tilted(self.scene.camera)
    }

    fn pointer(&self) -> Option<egui::Pos2> {
        self.frame.ui.input(|input| input.pointer.hover_pos())
    }

    /// Adds a glow in the air, and its light on the ground.
    fn add_light(&mut self, at: Vec3, reach: f32, color: Color32) {
        if reach > 0.0 {
            self.scene.glow(Pass::Halo, at, reach * 0.5, color.gamma_multiply(0.45));
            self.scene.glow(Pass::Pool, at.with_y(0.03), reach, color.gamma_multiply(0.4));
        }
    }

    /// Areas are painted as in the flat view, and laid on the ground. One that is a thing, such as a blade, stands up.
    fn add_areas(&mut self) {
        let frame = self.frame;
        let (things, flat): (Vec<_>, Vec<_>) = frame.arena.areas.iter().partition(|area| areas::is_thing(area));
        let meshes = capture(frame.ui.ctx(), |painter| {
            for area in flat {
                areas::paint(
                    painter,
                    area,
                    (frame.place(area.id, area.at) * FLAT_CELL).to_pos2(),
                    FLAT_CELL,
                    frame.between,
                );
            }
            if let Some((hero, at)) = frame.arena.bodies.first().zip(frame.hero()) {
                let ring = (2.5, palette().bright.gamma_multiply(0.7));
                painter.circle_stroke((at * FLAT_CELL).to_pos2(), picture_size(hero) * 0.6 * FLAT_CELL, ring);
            }
        });
        for mesh in meshes {
            let geometry = Geometry::of_flat(&mesh, |at| raised(at.to_vec2() / FLAT_CELL, 0.04));
            self.scene.add(
                Pass::Decal,
                geometry,
                Some(mesh.texture_id),
                Instance::new(Vec3::ZERO, Vec3::ONE, Color32::WHITE),
            );
        }
        for area in things {
            let (sprite, at) = (Sprite::of(&area.appearance).at(frame.seconds()), frame.place(area.id, area.at));
            let (size, turn) = (2.4 * area.radius as f32 / CELL as f32, in_cells(area.direction).angle());
            self.figures.add(&mut self.scene, sprite, Figure { turn, glow: 1.0, ..Figure::at(raised(at, 0.2), size) });
            self.add_light(raised(at, SHOT_HEIGHT), (area.appearance.look.glow as f32).max(size * 1.5), sprite.ink());
        }
    }

    fn add_pickups(&mut self) {
        let (frame, pointer, seconds) = (self.frame, self.pointer(), self.frame.seconds());
        for pickup in frame.arena.pickups.iter().filter(|pickup| frame.shows(pickup.at)) {
            let (at, mut sprite) = (in_cells(pickup.at), Sprite::of(&pickup.appearance).at(seconds));
            if !self.ground.contains(at.to_pos2()) {
                continue;
            }
            sprite.tint_override = mutated(&sprite, pickup.mutation.as_deref());
            // A plain shape is a trifle, such as a gem, of which many lie about. Only what can be picked up bobs.
            let size = if sprite.look.shape == Outline::None { 0.8 } else { 0.28 };
            let place = raised(at, 0.15 + 0.07 * (seconds * 3.0 + at.x).sin());
            self.figures.add(
                &mut self.scene,
                sprite,
                Figure { turn: seconds * 2.0, glow: 0.95, ..Figure::at(place, size) },
            );
            self.add_light(place + Vec3::Y * size / 2.0, (sprite.look.glow as f32).max(size + 0.7), sprite.ink());
            let rect = self.lens().bounds(at, 1.0);
            frame.mark(rect, pointer, &pickup.appearance);
            pickup
                .price
                .iter()
                .for_each(|price| markers::price_tag(self.painter, rect.center_bottom() + Vec2::Y * 10.0, price));
        }
    }

    fn add_bodies(&mut self, feedback: &mut Feedbacks) {
        let (frame, pointer) = (self.frame, self.pointer());
        for (index, body) in frame.arena.bodies.iter().enumerate() {
            if !self.ground.contains(in_cells(body.at).to_pos2()) || !frame.shows(body.at) {
                continue;
            }
            let (at, size, sprite) = (frame.place(body.id, body.at), picture_size(body), frame.sprite_of(body));
            let rect = self.lens().bounds(at, size);
            let posture = frame.posture(feedback, body, rect);
            frame.mark(rect, pointer, &body.appearance);
            let shifted = at + posture.shift * size / rect.width().max(1.0);
            let place = raised(shifted, size * 2.0 * lift_of(body, sprite.seconds));
            let is_dashing = body.is_untouchable && !body.is_airborne;
            let figure = Figure {
                turn: in_cells(body.facing).angle() + posture.turn,
                glow: if index == 0 { 0.55 } else { FIGHTER_GLOW },
                flash: if is_dashing { Color32::WHITE.gamma_multiply(0.5) } else { posture.flash },
                squash: posture.squash,
                is_fighter: true,
                is_hero: index == 0,
                ..Figure::at(place, size * posture.scale)
            };
            self.figures.add(&mut self.scene, sprite, figure);
            self.add_light(place + Vec3::Y * size / 2.0, glow_of(body), sprite.ink());
            if index == 0 {
                let lamp = raised(shifted + in_cells(body.facing).normalized() * size * 0.45, size * 0.6);
                self.scene.glow(Pass::Halo, lamp, 1.1, self.scene.lighting.color.gamma_multiply(0.45));
            }
            markers::gauges(self.painter, rect, body, index == 0);
        }
    }

    fn add_shots(&mut self) {
        let (frame, pointer) = (self.frame, self.pointer());
        for shot in frame.arena.shots.iter().filter(|shot| frame.shows(shot.at)) {
            let (at, way) = (frame.place(shot.id, shot.at), in_cells(shot.velocity));
            if !self.ground.contains(at.to_pos2()) {
                continue;
            }
            let (mut sprite, size) =
                (Sprite::of(&shot.appearance).at(frame.seconds()), 2.0 * shot.radius as f32 / CELL as f32);
            let is_hostile = shot.side != Side::Heroes;
            sprite.color = if is_hostile { palette().error.ink } else { sprite.color };
            sprite.facing = shot.velocity.compass().unwrap_or_default();
            let shown = size
                * if sprite.is_pictured() {
                    2.0
                } else if sprite.look.shape == Outline::None {
                    1.3
                } else {
                    0.75
                };
            let figure = Figure {
                turn: way.angle(),
                glow: 1.1,
                is_shot: true,
                ..Figure::at(raised(at, SHOT_HEIGHT - shown / 2.0), shown)
            };
            self.figures.add(&mut self.scene, sprite, figure);
            for step in 0..4 {
                let (behind, left) = (way * TRAIL_TICKS * step as f32 / 3.0, 1.0 - step as f32 / 4.0);
                let color = sprite.ink().gamma_multiply(0.75 * left);
                self.scene.glow(Pass::Halo, raised(at - behind, SHOT_HEIGHT), size * (0.5 + left), color);
            }
            self.add_light(raised(at, SHOT_HEIGHT), sprite.look.glow as f32, sprite.ink());
            let (place, cell) = self.scene.camera.project(raised(at, SHOT_HEIGHT));
            frame.mark(Rect::from_center_size(place, Vec2::splat(cell)), pointer, &shot.appearance);
            if is_hostile {
                // What can hurt the hero has a ring, whatever its colour.
                self.painter.circle_stroke(place, size * 0.62 * cell, (2.0, palette().error.ink));
            }
        }
    }
}
