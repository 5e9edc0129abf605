//! Drawing a look in a room: a frame of its animation or its image, or else its shape, or else its icon.

mod frame;

use std::f32::consts::TAU;

use egui::emath::Rot2;
use egui::{Color32, Mesh, Painter, Rect, Shape, Stroke, StrokeKind, Vec2};
use roguewright_engine::internal::document::Section;
use roguewright_engine::view::{Appearance, Compass, Look, Outline, Pose};
use roguewright_ui::game_icons::{self, Style};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use crate::{art, skin};
pub(crate) use frame::Frame;

#[derive(Clone, Copy)]
#[must_use]
pub struct Sprite<'a> {
    pub look: &'a Look,
    /// The icon to draw if the look gives none. `color` is likewise a fallback.
    pub icon: &'a str,
    pub color: Color32,
    /// A colour that overrides the look's own, as a mutation's does.
    pub tint_override: Option<Color32>,
    pub pose: Pose,
    pub facing: Compass,
    /// How long the animation has been running.
    pub seconds: f32,
    /// The clockwise turn from facing east, in radians, of something that turns as a whole.
    pub angle: Option<f32>,
}

impl<'a> Sprite<'a> {
    pub fn new(look: &'a Look, icon: &'a str, color: Color32) -> Self {
        Self {
            look,
            icon,
            color,
            tint_override: None,
            pose: Pose::Standing,
            facing: Compass::South,
            seconds: 0.0,
            angle: None,
        }
    }

    /// The sprite of something that is carried or shot. `entry` is a JSON Pointer to its entry or section.
    pub fn of_thing(look: &'a Look, entry: &str) -> Option<Self> {
        let (icon, color) = match Section::from_id(entry.split('/').nth(1)?)? {
            Section::Items => ("flask-conical", palette().reference.ink),
            Section::Relics => ("gem", palette().reference.ink),
            Section::Weapons => ("wand", palette().accent),
            Section::Projectiles => ("circle", palette().keyword),
            _ => return None,
        };
        Some(Self::new(look, icon, color))
    }

    pub fn of(thing: &'a Appearance) -> Self {
        Self::of_thing(&thing.look, &thing.entry).unwrap_or(Self::new(&thing.look, "sparkles", palette().accent))
    }

    pub fn at(self, seconds: f32) -> Self {
        Self { seconds, ..self }
    }

    pub fn ink(&self) -> Color32 {
        self.tint_override.unwrap_or_else(|| theme::color_or(&self.look.color, self.color))
    }

    /// What its picture or its model is multiplied by.
    pub(crate) fn tint(&self) -> Color32 {
        self.tint_override.map_or(Color32::WHITE, |tint| tint.lerp_to_gamma(Color32::WHITE, 0.25))
    }

    pub fn is_pictured(&self) -> bool {
        !self.look.image.is_empty() || self.look.animation.is_some()
    }

    /// Whether the look is drawn as a game icon, which needs nothing behind it to stand out.
    pub fn is_game_icon(&self) -> bool {
        !self.is_pictured() && self.look.shape == Outline::None && game_icons::has(&self.look.icon)
    }

    pub fn paint(self, painter: &Painter, rect: Rect) {
        if self.is_game_icon() {
            let size = rect.size().min_elem();
            game_icons::paint(painter, rect.center(), &self.look.icon, size, self.ink(), Style::Shaded);
        } else if !self.paint_image(painter, rect) {
            self.paint_plain(painter, rect);
        }
    }

    /// Paints the look's image, or a placeholder if its file is missing. Returns `false` if the look names no image.
    pub fn paint_image(self, painter: &Painter, rect: Rect) -> bool {
        let look = self.look;
        if !self.is_pictured() {
            return false;
        }
        let Some(frame) = self.frame(painter.ctx(), art::Fit::Inside(rect.size())) else {
            let tint = palette().warning;
            painter.rect(
                rect.shrink(rect.width() * 0.08),
                4,
                tint.fill,
                Stroke::new(1.0, tint.ink),
                StrokeKind::Inside,
            );
            paint::icon(painter, rect.center(), "image-off", (rect.width().min(rect.height()) * 0.5).round(), tint.ink);
            return true;
        };

        let mut mesh = Mesh::with_texture(frame.texture);
        mesh.add_rect_with_uv(frame.place(rect, look.animation.is_some()), frame.uv, self.tint());
        if let Some(angle) = self.angle
            && !look.facings
        {
            mesh.rotate(Rot2::from_angle(angle), rect.center());
        }
        painter.add(mesh);
        true
    }

    /// An animation faces east, and has the clips `walk` and `attack` for the poses, if it has them.
    pub(crate) fn frame(self, ctx: &egui::Context, fit: art::Fit) -> Option<Frame> {
        let Some(animation) = &self.look.animation else {
            return Frame::of_image(ctx, self.look, self.pose, self.facing, self.seconds, fit);
        };
        let skin = skin::current(ctx);
        let sheet = &skin.entries.animations.get(animation)?.entry;
        let clip = match self.pose {
            Pose::Walking => sheet.clip("walk"),
            Pose::Casting => sheet.clip("attack"),
            _ => None,
        };
        let frame = Frame::of_clip(ctx, sheet, clip.or(sheet.clips.first()), self.seconds, true, fit)?;
        Some(frame.mirrored(self.look.mirrored != (self.facing == Compass::West)))
    }

    fn paint_plain(self, painter: &Painter, rect: Rect) {
        let ink = self.ink();
        let center = rect.center();
        let radius = rect.size().min_elem() * 0.42;
        let (corners, turn, reach) = match self.look.shape {
            Outline::Circle => (20, 0.0, 0.95),
            Outline::Square => (4, 0.125, 1.2),
            Outline::Triangle => (3, 0.0, 1.2),
            Outline::Diamond => (4, 0.0, 1.15),
            Outline::Hexagon => (6, 0.0, 1.05),
            _ => {
                paint::glow(painter, center, Vec2::splat(radius * 1.5), ink.gamma_multiply(0.8));
                return paint::icon(
                    painter,
                    center,
                    paint::known_icon(&self.look.icon, self.icon),
                    (radius * 1.6).round(),
                    ink.lerp_to_gamma(palette().bright, 0.75),
                );
            }
        };
        let angle = self.angle.unwrap_or(-TAU / 4.0) + turn * TAU;
        let points = (0..corners)
            .map(|corner| center + Vec2::angled(angle + corner as f32 / corners as f32 * TAU) * radius * reach);
        painter.add(Shape::convex_polygon(
            points.collect(),
            ink,
            Stroke::new((radius * 0.1).max(1.0), ink.lerp_to_gamma(palette().bright, 0.55)),
        ));
        if !self.look.icon.is_empty() && radius > 8.0 {
            paint::icon(
                painter,
                center,
                &self.look.icon,
                (radius * if corners == 3 { 0.8 } else { 1.1 }).round(),
                palette().hole,
            );
        }
    }
}
