//! Paints swings, beams, auras, pools, and the marks of what is yet to strike.

use std::f32::consts::TAU;

use egui::{Color32, Mesh, Painter, Pos2, Rect, Shape, Stroke, Vec2, vec2};
use roguewright_engine::view::{AreaView, CELL, Outline, ShotForm, TICKS_PER_SECOND};
use roguewright_ui::theme::palette;

use crate::sprite::Sprite;

/// An area fades over this many of its last ticks, or over its whole life if that is shorter.
const FADING_TICKS: f32 = 14.0;
/// A circle up to this radius, in cells, is a thing such as a blade, and is drawn as its picture alone.
const LARGEST_THING: f32 = 0.6;

/// An area on the screen.
struct Figure<'a> {
    area: &'a AreaView,
    at: Pos2,
    way: Vec2,
    radius: f32,
    length: f32,
}

impl Figure<'_> {
    /// Its corners, when it has grown to this share of its size. A fan of triangles from `at` covers them.
    fn outline(&self, share: f32) -> Vec<Pos2> {
        let rim = |from: f32, span: f32| {
            let steps = ((span / TAU * 48.0).ceil() as usize).max(2);
            (0..=steps)
                .map(move |step| self.at + Vec2::angled(from + span * step as f32 / steps as f32) * self.radius * share)
        };
        match self.area.form {
            ShotForm::Arc if self.area.arc < 360 => {
                let span = (self.area.arc as f32).to_radians();
                [self.at].into_iter().chain(rim(self.way.angle() - span / 2.0, span)).collect()
            }
            ShotForm::Circle | ShotForm::Arc => rim(0.0, TAU).collect(),
            _ => {
                let (aside, along) = (self.way.rot90() * self.radius * share, self.way * self.length);
                vec![self.at + aside, self.at + along + aside, self.at + along - aside, self.at - aside]
            }
        }
    }

    /// Fills it, from one colour at `at` to another at its rim.
    fn fill(&self, painter: &Painter, share: f32, [inner, outer]: [Color32; 2]) {
        let mut mesh = Mesh::default();
        mesh.colored_vertex(self.at, inner);
        for (corner, at) in (1..).zip(self.outline(share)) {
            mesh.colored_vertex(at, outer);
            if corner > 1 {
                mesh.add_triangle(0, corner - 1, corner);
            }
        }
        painter.add(mesh);
    }

    /// A mark has a dashed edge, and fills up as its time runs out, so that it is told from an area by more than colour.
    fn paint_mark(&self, painter: &Painter, ink: Color32, share: f32) {
        self.fill(painter, 1.0, [ink.gamma_multiply(0.12); 2]);
        self.fill(painter, share, [ink.gamma_multiply(0.28); 2]);
        let mut edge = self.outline(1.0);
        edge.extend(edge.first().copied());
        painter.extend(Shape::dashed_line(&edge, Stroke::new(2.0, ink), 9.0, 6.0));
    }

    fn paint_active(&self, painter: &Painter, ink: Color32, edge: Color32) {
        let bright = palette().bright;
        match self.area.form {
            ShotForm::Beam => {
                self.fill(painter, 1.5, [ink.gamma_multiply(0.18); 2]);
                self.fill(painter, 1.0, [ink.gamma_multiply(0.6); 2]);
                self.fill(painter, 0.35, [ink.lerp_to_gamma(bright, 0.75); 2]);
            }
            ShotForm::Arc => {
                self.fill(painter, 1.0, [Color32::TRANSPARENT, ink.gamma_multiply(0.65)]);
                let rim = self.outline(1.0).split_off(1);
                painter.add(Shape::line(rim, Stroke::new(3.0, edge.lerp_to_gamma(bright, 0.5))));
            }
            _ => {
                self.fill(painter, 1.0, [ink.gamma_multiply(0.1), ink.gamma_multiply(0.34)]);
                painter.circle_stroke(self.at, self.radius, Stroke::new(2.0, edge.gamma_multiply(0.8)));
            }
        }
    }
}

/// Whether an area is drawn as its look alone.
pub fn is_thing(area: &AreaView) -> bool {
    let look = &area.appearance.look;
    let has_figure = Sprite::of(&area.appearance).is_pictured() || !look.icon.is_empty() || look.shape != Outline::None;
    let is_small = area.form == ShotForm::Circle && area.radius as f32 <= LARGEST_THING * CELL as f32;
    has_figure && is_small && area.age >= area.warning
}

/// Paints an area whose `at` is at this place of the screen. `between` is the part of the next tick that has passed.
pub fn paint(painter: &Painter, area: &AreaView, at: Pos2, cell: f32, between: f32) {
    let [radius, length] = [area.radius, area.length].map(|size| cell * size as f32 / CELL as f32);
    let way = vec2(area.direction.x as f32, area.direction.y as f32).normalized();
    let (figure, age) = (Figure { area, at, way, radius, length }, area.age as f32 + between);
    let mut sprite = Sprite::of(&area.appearance).at(age / TICKS_PER_SECOND as f32);
    let edge = if area.is_hostile { palette().error.ink } else { sprite.ink() };
    if area.age < area.warning {
        return figure.paint_mark(painter, edge, age / area.warning as f32);
    }
    let mut painter = painter.clone();
    if let Some(end) = area.ends_at {
        let fading = FADING_TICKS.min((end - area.warning) as f32).max(1.0);
        painter.multiply_opacity(((end as f32 - age) / fading).clamp(0.25, 1.0));
    }
    let is_thing = is_thing(area);
    if !is_thing {
        figure.paint_active(&painter, sprite.ink(), edge);
    }
    if is_thing || area.form == ShotForm::Circle && sprite.is_pictured() {
        sprite.angle = is_thing.then(|| way.angle());
        sprite.paint(&painter, Rect::from_center_size(at, Vec2::splat(radius * if is_thing { 2.6 } else { 2.0 })));
    }
}
