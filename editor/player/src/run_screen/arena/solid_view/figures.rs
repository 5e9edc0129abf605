//! A look as something that stands in a scene: its model, or else its shape as a solid, or else a billboard.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{Color32, Context, Pos2, Rect, TextureId, Vec2};
use glam::Vec3;
use roguewright_engine::view::{Look, Outline, Pose};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use super::capture;
use crate::art::{self, Fit, LoadedModel};
use crate::solid::{Geometry, Instance, Pass, Scene, Solid};
use crate::sprite::Sprite;

/// The size in points at which pictures and icons are made into textures.
const PICTURE_SIZE: f32 = 96.0;
/// A solid is as wide as the body, and so narrower than a picture.
const SOLID_PER_PICTURE: f32 = 0.86;

#[derive(Clone, Copy)]
pub struct Figure {
    pub feet: Vec3,
    /// How many cells wide it is.
    pub size: f32,
    /// In radians with the clock from east.
    pub turn: f32,
    pub glow: f32,
    pub flash: Color32,
    /// How much wider and lower it is, as a share.
    pub squash: f32,
    /// Its solid has eyes, and hops as it walks.
    pub is_fighter: bool,
    pub is_hero: bool,
    /// Its picture is turned the way that it goes.
    pub is_shot: bool,
}

impl Figure {
    pub fn at(feet: Vec3, size: f32) -> Self {
        let flash = Color32::TRANSPARENT;
        Self { feet, size, turn: 0.0, glow: 0.0, flash, squash: 0.0, is_fighter: false, is_hero: false, is_shot: false }
    }
}

/// A part of a texture, and where it lies in a square from 0 to 1.
#[derive(Clone, Copy)]
struct Quad {
    texture: TextureId,
    uv: Rect,
    rect: Rect,
    tint: Color32,
}

/// What has been found out about the looks of this frame, by their addresses.
pub struct Figures<'a> {
    ctx: &'a Context,
    models: HashMap<*const Look, Option<Arc<LoadedModel>>>,
    icons: HashMap<(*const Look, Color32), Option<Quad>>,
}

impl<'a> Figures<'a> {
    pub fn new(ctx: &'a Context) -> Self {
        Self { ctx, models: HashMap::new(), icons: HashMap::new() }
    }

    pub fn add(&mut self, scene: &mut Scene, sprite: Sprite<'_>, figure: Figure) {
        let (look, ctx) = (sprite.look, self.ctx);
        let stretch = Vec3::new(1.0 + figure.squash, 1.0 - figure.squash, 1.0 + figure.squash);
        let instance = |size: Vec3, color| Instance {
            turn: figure.turn,
            glow: figure.glow,
            flash: figure.flash.to_array(),
            ..Instance::new(figure.feet, size * stretch, color)
        };
        let pass = if figure.is_hero { Pass::Hero } else { Pass::Solid };
        if !look.model.is_empty()
            && let Some(loaded) = self.models.entry(look).or_insert_with(|| art::model(ctx, &look.model))
        {
            let clip = &loaded.model.clips
                [[Pose::Walking, Pose::Casting].iter().position(|it| *it == sprite.pose).map_or(0, |it| it + 1)];
            let tint = sprite.tint();
            let instance =
                Instance { frame: clip.frame_at(sprite.seconds) as f32, ..instance(Vec3::splat(figure.size), tint) };
            for (part, texture) in loaded.textures.iter().enumerate() {
                scene.add(pass, Geometry::Part(loaded.clone(), part), texture.as_ref().map(|it| it.id()), instance);
            }
        } else if look.shape != Outline::None && !sprite.is_pictured() {
            let solid = if figure.is_fighter { Solid::Creature(look.shape) } else { Solid::Shape(look.shape) };
            let mut instance = instance(Vec3::splat(figure.size * SOLID_PER_PICTURE), sprite.ink());
            if figure.is_fighter && sprite.pose == Pose::Walking {
                instance.place[1] += (sprite.seconds * 8.0).sin().abs() * 0.14;
            }
            scene.add(pass, Geometry::Solid(solid), None, instance);
        } else if let Some(quad) = self.quad(sprite) {
            let from_feet = (quad.rect.center() - Pos2::new(0.5, 1.0)) * figure.size;
            let size = Vec3::new(quad.rect.width(), 1.0, quad.rect.height()) * figure.size;
            let instance = Instance {
                place: (figure.feet + Vec3::X * from_feet.x - scene.camera.up * from_feet.y + Vec3::Y * 0.08).into(),
                turn: if figure.is_shot && !look.facings { figure.turn } else { 0.0 },
                ..instance(size, quad.tint).showing(quad.uv)
            };
            let pass = if figure.is_hero { Pass::HeroBillboard } else { Pass::Billboard };
            scene.add(pass, Geometry::Solid(Solid::Sheet), Some(quad.texture), instance);
        }
    }

    /// The present frame of a look's picture, or else its icon.
    fn quad(&mut self, sprite: Sprite<'_>) -> Option<Quad> {
        let whole = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        if let Some(frame) = sprite.frame(self.ctx, Fit::Inside(Vec2::splat(PICTURE_SIZE))) {
            return Some(Quad {
                texture: frame.texture,
                uv: frame.uv,
                rect: frame.place(whole, true),
                tint: sprite.tint(),
            });
        }
        let ctx = self.ctx;
        *self.icons.entry((sprite.look, sprite.ink())).or_insert_with(|| {
            let icon =
                if sprite.is_pictured() { "image-off" } else { paint::known_icon(&sprite.look.icon, sprite.icon) };
            let (middle, ink) =
                (Pos2::ZERO + Vec2::splat(PICTURE_SIZE / 2.0), sprite.ink().lerp_to_gamma(palette().bright, 0.2));
            let mesh = capture(ctx, |painter| paint::icon(painter, middle, icon, PICTURE_SIZE / 1.2, ink)).pop()?;
            let corners = mesh.vertices.last_chunk::<4>()?;
            let rect = Rect::from_points(&corners.map(|it| it.pos / PICTURE_SIZE));
            Some(Quad { texture: mesh.texture_id, uv: Rect::from_points(&corners.map(|it| it.uv)), rect, tint: ink })
        })
    }
}
