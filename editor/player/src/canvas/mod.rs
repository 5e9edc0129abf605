//! Drawing shapes, pictures and text that can be moved, scaled, turned, faded, lit up and cut off as a whole.
//!
//! egui can do that only for meshes, so everything but text is made into one here. A [`Pen`] maps the units of
//! whatever it draws to the screen. Nothing here knows of layouts or of a game.

pub mod contrast;
mod mask;
pub mod outline;
mod shapes;
pub mod text;

use egui::emath::Rot2;
use egui::epaint::Vertex;
use egui::{Color32, Mesh, Painter, Pos2, Rect, TextureId, Vec2};
use mask::Mask;
pub use shapes::{Fill, set_glows};

/// In pixels. Whatever is smaller and on its way is not read.
const LEAST_STAND_IN: f32 = 8.0;

#[derive(Clone)]
pub struct Pen {
    pub painter: Painter,
    /// Where the point 0, 0 is on the screen.
    origin: Pos2,
    /// How many points one unit is.
    pub scale: f32,
    /// Clockwise, in radians.
    angle: f32,
    /// The same, as its sine and cosine.
    turn: Rot2,
    /// What it draws is growing or shrinking.
    is_resizing: bool,
    pub opacity: f32,
    /// Light that is added to all shapes and pictures.
    pub flash: Color32,
    /// It draws icons as pixel art.
    pub is_pixelated: bool,
    mask: Option<Mask>,
}

impl Pen {
    pub fn new(painter: Painter, origin: Pos2, scale: f32) -> Self {
        Self {
            painter,
            origin,
            scale,
            angle: 0.0,
            turn: Rot2::IDENTITY,
            is_resizing: false,
            opacity: 1.0,
            flash: Color32::TRANSPARENT,
            is_pixelated: false,
            mask: None,
        }
    }

    pub fn angle(&self) -> f32 {
        self.angle
    }

    pub fn to_screen(&self, at: Pos2) -> Pos2 {
        self.origin + self.turn * at.to_vec2() * self.scale
    }

    pub fn to_units(&self, on_screen: Pos2) -> Pos2 {
        (self.turn.inverse() * (on_screen - self.origin) / self.scale.max(f32::EPSILON)).to_pos2()
    }

    /// The upright rectangle on the screen that holds this one.
    pub fn bounds(&self, rect: Rect) -> Rect {
        (rect * self.scale).rotate_bb(self.turn).translate(self.origin.to_vec2())
    }

    /// How many units a pixel is.
    pub fn pixel(&self) -> f32 {
        1.0 / (self.scale * self.painter.pixels_per_point()).max(0.01)
    }

    /// A pen that draws the point `pivot` at a place on the screen, and scales and turns further about it.
    #[must_use]
    pub fn placing(&self, pivot: Pos2, on_screen: Pos2, scale: f32, turn: f32) -> Self {
        let mut pen = Self { scale: self.scale * scale, angle: self.angle + turn, ..self.clone() };
        if turn != 0.0 {
            pen.turn = Rot2::from_angle(pen.angle);
        }
        pen.origin += on_screen - pen.to_screen(pivot);
        pen
    }

    /// Says that what this pen draws has another size in each frame, if `is_resizing`.
    #[must_use]
    pub fn resizing_if(self, is_resizing: bool) -> Self {
        Self { is_resizing: self.is_resizing || is_resizing, ..self }
    }

    /// The size at which to render a letter or an icon that shows at so many pixels, or `None` for that very size.
    /// What is changing its size is shrunk from one of two sizes for each doubling, so that it is rendered seldom.
    pub fn stand_in_size(&self, pixels: f32) -> Option<f32> {
        self.is_resizing.then(|| ((pixels.max(LEAST_STAND_IN).log2() * 2.0).ceil() / 2.0).exp2().floor())
    }

    /// A pen that draws everything so many units further along.
    #[must_use]
    pub fn shifted(&self, by: Vec2) -> Self {
        Self { origin: self.to_screen(by.to_pos2()), ..self.clone() }
    }

    /// A pen whose shapes and pictures end at a convex outline.
    #[must_use]
    pub fn masked(&self, outline: &[Pos2]) -> Self {
        Self { mask: Some(Mask::new(outline.iter().map(|point| self.to_screen(*point)))), ..self.clone() }
    }

    /// A pen that draws nothing outside the upright rectangle around this one.
    #[must_use]
    pub fn clipped(&self, rect: Rect) -> Self {
        Self { painter: self.painter.with_clip_rect(self.bounds(rect)), ..self.clone() }
    }

    /// Whether anything drawn in this rectangle, or a little way around it, could be seen.
    pub fn shows(&self, rect: Rect) -> bool {
        self.opacity > 0.004 && self.painter.clip_rect().intersects(self.bounds(rect).expand(40.0 * self.scale))
    }

    /// Draws a part of a texture, with the colours of the top left, top right, bottom left and bottom right corners.
    pub fn image(&self, texture: TextureId, rect: Rect, uv: Rect, colors: [Color32; 4]) {
        let corners = |rect: Rect| [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()];
        let mut mesh = Mesh::with_texture(texture);
        let places = corners(rect).into_iter().zip(corners(uv));
        mesh.vertices.extend(places.zip(colors).map(|((pos, uv), color)| Vertex { pos, uv, color }));
        mesh.indices.extend([0, 1, 2, 1, 2, 3]);
        self.mesh(mesh);
    }

    /// Draws a mesh whose vertices are in this pen's units.
    pub fn mesh(&self, mut mesh: Mesh) {
        let turn = self.turn * self.scale;
        for vertex in &mut mesh.vertices {
            vertex.pos = self.origin + turn * vertex.pos.to_vec2();
        }
        if self.opacity < 1.0 {
            for vertex in &mut mesh.vertices {
                vertex.color = mix(Color32::TRANSPARENT, vertex.color, self.opacity);
            }
        }
        if let Some(mask) = &self.mask {
            mask.cut(&mut mesh);
        }
        let lit = (self.flash != Color32::TRANSPARENT).then(|| {
            let mut lit = mesh.clone();
            for vertex in &mut lit.vertices {
                vertex.color = self.flash.gamma_multiply_u8(vertex.color.a()).additive();
            }
            lit
        });
        self.painter.extend([mesh].into_iter().chain(lit).map(Into::into));
    }
}

/// The colour that is a share of the way from one to another. It is for each vertex of a frame, for which egui's
/// `lerp_to_gamma` is too slow.
#[inline]
fn mix(from: Color32, to: Color32, share: f32) -> Color32 {
    let (weight, from, to) = (((share * 256.0) as u16).min(256), from.to_array(), to.to_array());
    let [r, g, b, a] = std::array::from_fn(|channel| {
        ((u16::from(from[channel]) * (256 - weight) + u16::from(to[channel]) * weight + 128) >> 8) as u8
    });
    Color32::from_rgba_premultiplied(r, g, b, a)
}

/// A number from 0 to 1 that looks random, and is always the same for the same two.
pub fn noise(seed: u32, index: u32) -> f32 {
    let mut bits = seed.wrapping_mul(0x9e37_79b9) ^ index.wrapping_add(1).wrapping_mul(0x85eb_ca6b);
    for factor in [0x7feb_352d_u32, 0x846c_a68b] {
        bits = (bits ^ (bits >> 15)).wrapping_mul(factor);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}
