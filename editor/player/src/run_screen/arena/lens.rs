//! The way between the room and the screen, in either view.

use egui::{Pos2, Rect, Vec2};
use glam::Vec3;

use crate::room::Projection;
use crate::solid::Camera;

#[derive(Clone, Copy, Debug)]
pub enum Lens {
    Flat(Projection),
    Tilted(Camera),
}

/// A point of the ground, or so high above it.
pub fn raised(at: Vec2, height: f32) -> Vec3 {
    Vec3::new(at.x, height, at.y)
}

impl Lens {
    /// The square of the screen that something covers which is so many cells wide, and stands at `at`.
    pub fn bounds(&self, at: Vec2, size: f32) -> Rect {
        let (center, cell) = match self {
            Self::Flat(cells) => (cells.origin + at * cells.cell, cells.cell),
            Self::Tilted(camera) => camera.project(raised(at, size / 2.0)),
        };
        Rect::from_center_size(center, Vec2::splat(size * cell))
    }

    /// The point of the ground that shows at a place of the screen, in cells.
    pub fn ground(&self, place: Pos2) -> Vec2 {
        match self {
            Self::Flat(cells) => (place - cells.origin) / cells.cell,
            Self::Tilted(camera) => camera.ground(place),
        }
    }
}
