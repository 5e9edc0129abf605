//! One frame in 3D, as plain data.

use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use egui::{Color32, Rect, TextureId};
use glam::Vec3;

use super::camera::Camera;
use super::meshes::{Mesh, Solid};
use crate::art::LoadedModel;

/// How a batch is drawn. They are drawn in this order, and the shaders know them by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    Ground = 0,
    /// The light hardly reaches their tops.
    Wall = 1,
    /// Light that is added to the ground.
    Pool = 2,
    /// Unlit and see-through, on the ground.
    Decal = 3,
    Solid = 4,
    /// A picture that stands up to face the camera.
    Billboard = 5,
    /// Lit and see-through, above everything else.
    Canopy = 6,
    /// These two are drawn over all of the above, so that nothing hides the hero.
    Hero = 7,
    HeroBillboard = 8,
    /// Light that is added in the air.
    Halo = 9,
}

impl Pass {
    pub fn casts_shadows(self) -> bool {
        matches!(self, Self::Wall | Self::Solid | Self::Billboard)
    }
}

#[derive(Clone)]
pub enum Geometry {
    Solid(Solid),
    /// One part of a model.
    Part(Arc<LoadedModel>, usize),
    /// Triangles of this frame alone.
    Loose(Arc<Mesh>),
}

impl Geometry {
    pub fn of_flat(flat: &egui::Mesh, place: impl Fn(egui::Pos2) -> Vec3) -> Self {
        Self::Loose(Arc::new(Mesh::of_flat(flat, place)))
    }

    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Solid(own), Self::Solid(other)) => own == other,
            (Self::Part(own, part), Self::Part(other, same)) => Arc::ptr_eq(own, other) && part == same,
            _ => false,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
pub struct Instance {
    pub place: [f32; 3],
    /// In radians with the clock from east, as seen from above.
    pub turn: f32,
    pub size: [f32; 3],
    /// That of a model.
    pub frame: f32,
    /// The corners of its part of the texture.
    pub uv: [f32; 4],
    /// How bright it is with no light, from 0 to 1.
    pub glow: f32,
    /// 1 if its texture's rows are shown as columns.
    pub transposed: f32,
    pub color: [u8; 4],
    /// A colour that is laid over it, by its alpha.
    pub flash: [u8; 4],
}

impl Instance {
    pub fn new(place: Vec3, size: Vec3, color: Color32) -> Self {
        Self {
            place: place.into(),
            size: size.into(),
            color: color.to_array(),
            uv: [0.0, 0.0, 1.0, 1.0],
            ..Self::zeroed()
        }
    }

    #[must_use]
    pub fn showing(self, uv: Rect) -> Self {
        Self { uv: [uv.min.x, uv.min.y, uv.max.x, uv.max.y], ..self }
    }
}

pub struct Batch {
    pub pass: Pass,
    pub geometry: Geometry,
    pub texture: Option<TextureId>,
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy, Debug)]
pub struct Lighting {
    /// The hero's light, and how far it reaches.
    pub from: Vec3,
    pub reach: f32,
    pub color: Color32,
    /// How bright it is where that does not reach, from 0 to 1.
    pub ambient: f32,
    pub dark: Color32,
    /// The distance from the light at which everything is `dark`.
    pub fog: f32,
}

pub struct Scene {
    pub camera: Camera,
    pub lighting: Lighting,
    /// In the order of their passes.
    pub(super) batches: Vec<Batch>,
}

impl Scene {
    pub fn new(camera: Camera, lighting: Lighting) -> Self {
        Self { camera, lighting, batches: Vec::new() }
    }

    pub fn add(&mut self, pass: Pass, geometry: Geometry, texture: Option<TextureId>, instance: Instance) {
        let is_for_it =
            |batch: &&mut Batch| batch.pass == pass && batch.texture == texture && batch.geometry.is(&geometry);
        match self.batches.iter_mut().find(is_for_it) {
            Some(batch) => batch.instances.push(instance),
            None => {
                let place = self.batches.partition_point(|batch| batch.pass <= pass);
                self.batches.insert(place, Batch { pass, geometry, texture, instances: vec![instance] });
            }
        }
    }

    /// Adds a soft round light in the air, or on the ground.
    pub fn glow(&mut self, pass: Pass, at: Vec3, radius: f32, color: Color32) {
        self.add(pass, Geometry::Solid(Solid::Sheet), None, Instance::new(at, Vec3::splat(2.0 * radius), color));
    }

    /// With the one that copies the finished picture to the screen.
    pub(super) fn draw_calls(&self) -> usize {
        1 + self.batches.iter().map(|batch| 1 + usize::from(batch.pass.casts_shadows())).sum::<usize>()
    }
}
