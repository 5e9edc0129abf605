//! Which part of which picture shows a look at some time.

use egui::{Context, Rect, TextureId, Vec2, pos2, vec2};
use roguewright_engine::internal::skin::{AnimationEntry, Clip};
use roguewright_engine::view::{Compass, Look, Pose};

use crate::art::{self, Fit};

/// One frame of a sheet.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub texture: TextureId,
    pub uv: Rect,
    /// In the file's pixels.
    pub size: Vec2,
    /// Where the figure's feet are, from 0 to 1.
    pub feet: Vec2,
    /// How much larger than its room it is drawn.
    pub scale: f32,
}

impl Frame {
    /// The frame in a column and a row of a grid.
    pub fn of_sheet(ctx: &Context, path: &str, grid: [u32; 2], [column, row]: [u32; 2], fit: Fit) -> Option<Self> {
        let loaded = art::texture(ctx, path, grid, fit)?;
        let share = vec2(1.0 / grid[0] as f32, 1.0 / grid[1] as f32);
        let uv = Rect::from_min_size(pos2(column as f32 * share.x, row as f32 * share.y), share);
        // Without the inset, the edge of the next frame can show.
        let uv = uv.shrink2(Vec2::splat(0.02) / loaded.texture.resolution_vec2());
        Some(Self { texture: loaded.texture.id(), uv, size: loaded.frame, feet: vec2(0.5, 1.0), scale: 1.0 })
    }

    /// The frame of a look's own picture.
    pub fn of_image(ctx: &Context, look: &Look, pose: Pose, facing: Compass, seconds: f32, fit: Fit) -> Option<Self> {
        let frames = look.frames.max(1);
        let cell = [(seconds * look.frame_rate as f32) as u32 % frames, look.row(pose, facing)];
        Self::of_sheet(ctx, &look.image, [frames, look.rows()], cell, fit)
    }

    /// The frame of a clip, so long after it began. One that does not loop stays at its last frame.
    pub fn of_clip(
        ctx: &Context,
        sheet: &AnimationEntry,
        clip: Option<&Clip>,
        seconds: f32,
        loops: bool,
        fit: Fit,
    ) -> Option<Self> {
        let index = clip.map_or(0, |clip| {
            let step = (seconds * clip.rate as f32) as u32;
            clip.first - 1 + if loops { step % clip.frames } else { step.min(clip.frames - 1) }
        });
        let cell = [index % sheet.columns, index / sheet.columns % sheet.rows];
        let scale = sheet.scale as f32 / 100.0;
        let frame = Self::of_sheet(ctx, &sheet.image, [sheet.columns, sheet.rows], cell, fit.times(scale))?;
        Some(Self { feet: vec2(sheet.anchor_x as f32, sheet.anchor_y as f32) / 100.0, scale, ..frame })
    }

    /// Where the whole frame is drawn within `room`: in its middle or, if it `stands`, with its feet on the lower edge.
    pub fn place(&self, room: Rect, stands: bool) -> Rect {
        let size = self.size * (room.size() / self.size).min_elem() * self.scale;
        if stands {
            Rect::from_min_size(room.center_bottom() - self.feet * size, size)
        } else {
            Rect::from_center_size(room.center(), size)
        }
    }

    #[must_use]
    pub fn mirrored(mut self, is_mirrored: bool) -> Self {
        if is_mirrored {
            std::mem::swap(&mut self.uv.min.x, &mut self.uv.max.x);
            self.feet.x = 1.0 - self.feet.x;
        }
        self
    }
}
