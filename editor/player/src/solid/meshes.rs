//! The solids that need no art. Each is one cell wide, stands on 0, and faces east.

use std::f32::consts::{FRAC_1_SQRT_2, TAU};

use bytemuck::{Pod, Zeroable};
use glam::{Quat, Vec3};
use roguewright_engine::view::Outline;

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Vertex {
    pub place: [f32; 3],
    pub uv: [f32; 2],
    /// 1 for a part that keeps its own colour and needs no light, as an eye does.
    pub shines: f32,
    pub color: [u8; 4],
}

#[derive(Clone, Debug, Default)]
pub struct Mesh {
    pub vertices: Vec<Vertex>,
    pub indices: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Solid {
    /// A square that lies on the ground, or stands up as a billboard.
    Sheet,
    /// A box with a whole picture on each side, and no bottom.
    Block,
    Shape(Outline),
    /// A shape with eyes.
    Creature(Outline),
}

const WHITE: [u8; 4] = [u8::MAX; 4];

/// How many sides a shape has, by how much of a turn it is turned, and its radius at each height from the bottom up.
fn profile(shape: Outline) -> (u32, f32, &'static [[f32; 2]]) {
    match shape {
        Outline::Square => (4, 0.125, &[[0.0, 0.0], [0.6, 0.0], [0.6, 0.85], [0.0, 0.85]]),
        Outline::Triangle => (4, 0.125, &[[0.0, 0.0], [FRAC_1_SQRT_2, 0.0], [0.0, 1.25]]),
        Outline::Diamond => (4, 0.125, &[[0.0, 0.0], [0.62, 0.62], [0.0, 1.3]]),
        Outline::Hexagon => (6, 1.0 / 12.0, &[[0.0, 0.0], [0.5, 0.0], [0.5, 0.95], [0.36, 1.1], [0.0, 1.1]]),
        _ => (7, 1.0 / 14.0, &[[0.0, 0.0], [0.38, 0.14], [0.53, 0.42], [0.47, 0.74], [0.24, 0.96], [0.0, 1.0]]),
    }
}

impl Mesh {
    /// Adds a square from its corner and the two sides that leave it, which are those of its picture too.
    fn square(&mut self, corner: Vec3, [across, down]: [Vec3; 2], shines: f32) {
        let first = self.vertices.len() as u32;
        self.vertices.extend([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0], [1.0, 1.0]].map(|uv: [f32; 2]| Vertex {
            place: (corner + across * uv[0] + down * uv[1]).into(),
            uv,
            shines,
            color: WHITE,
        }));
        self.indices.extend([0, 1, 2, 1, 3, 2].map(|index| first + index));
    }

    fn block(&mut self, feet: Vec3, size: Vec3, shines: f32) {
        let top = feet + Vec3::Y * size.y;
        self.square(top - size.with_y(0.0) / 2.0, [Vec3::X * size.x, Vec3::Z * size.z], shines);
        for turn in (0..4).map(|quarter| Quat::from_rotation_y(quarter as f32 * TAU / 4.0)) {
            let corner = top + turn * Vec3::new(-0.5, 0.0, 0.5) * size;
            self.square(corner, [turn * Vec3::X * size, Vec3::NEG_Y * size.y], shines);
        }
    }

    fn lathe(&mut self, shape: Outline) {
        let (sides, turn, rings) = profile(shape);
        for (ring, &[radius, height]) in (0..).zip(rings) {
            for side in 0..sides {
                let (sin, cos) = ((side as f32 / sides as f32 + turn) * TAU).sin_cos();
                let place = [cos * radius, height, sin * radius];
                self.vertices.push(Vertex { place, uv: [0.0; 2], shines: 0.0, color: WHITE });
                if ring > 0 {
                    let [own, next] = [side, (side + 1) % sides].map(|side| ring * sides + side);
                    self.indices.extend([own, next, own - sides, next, next - sides, own - sides]);
                }
            }
        }
    }

    pub fn of(solid: Solid) -> Self {
        let mut mesh = Self::default();
        match solid {
            Solid::Sheet => mesh.square(Vec3::new(-0.5, 0.0, -0.5), [Vec3::X, Vec3::Z], 0.0),
            Solid::Block => mesh.block(Vec3::ZERO, Vec3::ONE, 0.0),
            Solid::Shape(shape) => mesh.lathe(shape),
            Solid::Creature(shape) => {
                mesh.lathe(shape);
                let [ahead, height] = match shape {
                    Outline::Triangle => [0.28, 0.5],
                    Outline::Diamond => [0.33, 0.72],
                    _ => [0.41, 0.58],
                };
                for aside in [-0.16, 0.16] {
                    mesh.block(Vec3::new(ahead, height, aside), Vec3::new(0.14, 0.2, 0.14), 1.0);
                }
            }
        }
        mesh
    }

    /// Flat triangles of egui, laid on the ground. `place` gives the point for each of their corners.
    pub fn of_flat(flat: &egui::Mesh, place: impl Fn(egui::Pos2) -> Vec3) -> Self {
        let vertex = |it: &egui::epaint::Vertex| Vertex {
            place: place(it.pos).into(),
            uv: it.uv.into(),
            shines: 1.0,
            color: it.color.to_array(),
        };
        Self { vertices: flat.vertices.iter().map(vertex).collect(), indices: flat.indices.clone() }
    }
}
