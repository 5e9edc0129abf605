//! Filling an outline, drawing a line along it, and a glow around it. Each fades over a pixel at its edge.

use egui::epaint::Vertex;
use egui::{Color32, Context, Id, Mesh, Pos2, Rect, Vec2, emath};
use roguewright_engine::internal::skin::{Figure, Gradient};

use super::outline::{Form, normals};
use super::{Pen, mix};

/// How far out each ring of a glow is, and how much of the colour is left there.
const GLOW: [(f32, f32); 5] = [(0.0, 0.8), (0.18, 0.52), (0.42, 0.24), (0.7, 0.07), (1.0, 0.0)];
/// How many times as far as another an edge that cannot be seen may stray from its curve.
const UNSEEN_EDGE: f32 = 5.0;

#[derive(Clone, Copy, Debug)]
pub struct Fill {
    pub from: Color32,
    pub to: Color32,
    pub gradient: Gradient,
}

impl Fill {
    pub fn plain(color: Color32) -> Self {
        Self { from: color, to: color, gradient: Gradient::Down }
    }
}

/// Rings of as many points each, with triangles between each ring and the next. The first may be a single point.
struct Rings {
    mesh: Mesh,
    points: u32,
}

impl Rings {
    fn new(points: usize, rings: usize) -> Self {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(points * rings);
        mesh.reserve_triangles(2 * points * (rings - 1));
        Self { mesh, points: points as u32 }
    }

    fn start_at(&mut self, center: Pos2, color: Color32) {
        self.mesh.colored_vertex(center, color);
    }

    fn add(&mut self, ring: impl Iterator<Item = (Pos2, Color32)>) {
        let first = self.mesh.vertices.len() as u32;
        self.mesh.vertices.extend(ring.map(|(at, color)| Vertex::untextured(at, color)));
        let points = self.points;
        let sides = (0..points).map(|point| (point, if point + 1 == points { 0 } else { point + 1 }));
        match first {
            0 => {}
            1 => sides.for_each(|(point, next)| self.mesh.indices.extend([0, 1 + point, 1 + next])),
            _ => {
                let before = first - points;
                for (point, next) in sides {
                    let [a, b, c, d] = [first + point, first + next, before + point, before + next];
                    self.mesh.indices.extend([a, b, c, b, d, c]);
                }
            }
        }
    }
}

fn offset<'a>(outline: &'a [Pos2], normals: &'a [Vec2], by: f32) -> impl Iterator<Item = Pos2> + 'a {
    outline.iter().zip(normals).map(move |(point, normal)| *point + *normal * by)
}

fn glows_id() -> Id {
    Id::unique("glows")
}

/// Says whether glows and shadows are drawn in this context from now on. At first they are.
pub fn set_glows(ctx: &Context, are_drawn: bool) {
    ctx.data_mut(|data| data.insert_temp(glows_id(), are_drawn));
}

impl Pen {
    /// Fills `outline`, which is that of `form` within `rect`.
    pub fn fill(&self, form: Form, rect: Rect, outline: &[Pos2], fill: Fill) {
        if form.figure == Figure::Rays {
            return self.rays(rect.center(), outline, fill);
        }
        let is_round = matches!(fill.gradient, Gradient::Outward | Gradient::Highlight) && fill.from != fill.to;
        // An edge that has faded away needs no fringe, and fewer points.
        let fades_away = is_round && fill.to == Color32::TRANSPARENT;
        let coarse = fades_away.then(|| form.outline(rect, self.pixel() * UNSEEN_EDGE));
        let outline = coarse.as_deref().unwrap_or(outline);
        let color = |at: Pos2, step: f32| {
            let share = match fill.gradient {
                Gradient::Outward => emath::ease_in_ease_out(step),
                Gradient::Highlight => step,
                Gradient::Across => (at.x - rect.left()) / rect.width(),
                _ => (at.y - rect.top()) / rect.height(),
            };
            (at, mix(fill.from, fill.to, share))
        };
        let root = |edge: Pos2| match fill.gradient {
            Gradient::Highlight => form.root(rect, edge) - rect.size() * Vec2::new(0.12, 0.2),
            _ => form.root(rect, edge),
        };
        let steps: &[f32] = if is_round { &[0.0, 0.2, 0.4, 0.6, 0.8, 1.0] } else { &[0.0, 1.0] };
        let (normals, half) = (normals(outline), self.pixel() / 2.0);
        let mut rings = Rings::new(outline.len(), steps.len() + 1);
        for &step in steps {
            let ring = offset(outline, &normals, -half).map(|edge| root(edge) + (edge - root(edge)) * step);
            let (middle, even) = color(root(rect.center()), step);
            if step == 0.0 && form.has_one_root() {
                rings.start_at(middle, even);
            } else if is_round || fill.from == fill.to {
                rings.add(ring.map(|at| (at, even)));
            } else {
                rings.add(ring.map(|at| color(at, step)));
            }
        }
        if !fades_away {
            rings.add(offset(outline, &normals, half).map(|at| (at, Color32::TRANSPARENT)));
        }
        self.mesh(rings.mesh);
    }

    fn rays(&self, center: Pos2, ends: &[Pos2], fill: Fill) {
        let mut mesh = Mesh::default();
        mesh.reserve_vertices(ends.len() + 1);
        mesh.reserve_triangles(ends.len() / 2);
        mesh.colored_vertex(center, fill.from);
        for (ray, pair) in (0..).zip(ends.chunks_exact(2)) {
            mesh.colored_vertex(pair[0], fill.to);
            mesh.colored_vertex(pair[1], fill.to);
            mesh.add_triangle(0, 2 * ray + 1, 2 * ray + 2);
        }
        self.mesh(mesh);
    }

    /// A figure of one colour.
    pub fn solid(&self, form: Form, rect: Rect, color: Color32) {
        self.fill(form, rect, &form.outline(rect, self.pixel()), Fill::plain(color));
    }

    /// Draws a line along the inside of an outline.
    pub fn border(&self, outline: &[Pos2], width: f32, color: Color32) {
        let (normals, half) = (normals(outline), self.pixel() / 2.0);
        let width = width.max(2.0 * half);
        let mut rings = Rings::new(outline.len(), 4);
        let clear = Color32::TRANSPARENT;
        for (by, color) in [(-width - half, clear), (half - width, color), (-half, color), (half, clear)] {
            rings.add(offset(outline, &normals, by).map(|at| (at, color)));
        }
        self.mesh(rings.mesh);
    }

    /// Draws a light that fades away from an outline. With a `core`, the inside is filled too, as a shadow's is.
    pub fn glow(&self, outline: &[Pos2], core: Option<Pos2>, reach: f32, color: Color32) {
        if self.painter.ctx().data(|data| data.get_temp(glows_id())) == Some(false) {
            return;
        }
        let normals = normals(outline);
        let mut rings = Rings::new(outline.len(), GLOW.len() + 1);
        if let Some(core) = core {
            rings.start_at(core, color);
        }
        for (share, strength) in GLOW {
            let color = color.gamma_multiply(strength);
            rings.add(offset(outline, &normals, share * reach - self.pixel()).map(|at| (at, color)));
        }
        self.mesh(rings.mesh);
    }

    /// Draws a straight line with soft sides.
    pub fn line(&self, [from, to]: [Pos2; 2], width: f32, color: Color32) {
        let side = (to - from).normalized().rot90() * width / 2.0;
        let outline = [from + side, to + side, to - side, from - side];
        self.fill(Form::plain(Figure::Rectangle, 0.0), Rect::from_points(&outline), &outline, Fill::plain(color));
    }

    pub fn dot(&self, center: Pos2, size: f32, color: Color32) {
        self.solid(Form::plain(Figure::Ellipse, 0.0), Rect::from_center_size(center, Vec2::splat(size)), color);
    }
}
