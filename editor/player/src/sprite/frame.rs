//! Which part of which picture shows a look at some time.

use egui::{Context, Rect, TextureId, Vec2, pos2, vec2};
use roguewright_engine::internal::skin::{AnimationEntry, Clip};
use roguewright_engine::view::{Compass, Framing, Look, Pose};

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
    /// The point that stays in sight where the frame covers a window, from 0 to 1.
    pub focus: Vec2,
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
        let (feet, focus) = (vec2(0.5, 1.0), Vec2::splat(0.5));
        Some(Self { texture: loaded.texture.id(), uv, size: loaded.frame, feet, focus, scale: 1.0 })
    }

    /// The frame of a look's own picture, with its crop and its focus point.
    pub fn of_image(ctx: &Context, look: &Look, pose: Pose, facing: Compass, seconds: f32, fit: Fit) -> Option<Self> {
        let frames = look.frames.max(1);
        let cell = [(seconds * look.frame_rate as f32) as u32 % frames, look.row(pose, facing)];
        let Framing { left, top, right, bottom, focus_x, focus_y, .. } = look.framing;
        let kept = Self::kept([left, top, right, bottom]);
        let whole = Self::of_sheet(ctx, &look.image, [frames, look.rows()], cell, fit.for_part(kept))?;
        Some(Self { focus: vec2(focus_x as f32, focus_y as f32) / 100.0, ..whole }.cropped(kept))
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
        let index = clip.map_or(0, |clip| clip.frame_at((f64::from(seconds) * 1e6) as u64, loops));
        let cell = [index % sheet.columns, index / sheet.columns % sheet.rows];
        let scale = sheet.scale as f32 / 100.0;
        let frame = Self::of_sheet(ctx, &sheet.image, [sheet.columns, sheet.rows], cell, fit.times(scale))?;
        Some(Self { feet: vec2(sheet.anchor_x as f32, sheet.anchor_y as f32) / 100.0, scale, ..frame })
    }

    /// What is left of a frame, from 0 to 1, once so many percent are cut off its left, top, right and bottom.
    pub fn kept(cuts: [u32; 4]) -> Rect {
        let [left, top, right, bottom] = cuts.map(|cut| cut.min(99) as f32 / 100.0);
        Rect::from_min_size(pos2(left, top), vec2(1.0 - left - right, 1.0 - top - bottom).max(Vec2::splat(0.01)))
    }

    /// A part of the frame, from 0 to 1. The focus stays on the same spot of the picture.
    #[must_use]
    pub fn cropped(self, kept: Rect) -> Self {
        let uv = Rect::from_min_max(self.uv.lerp_inside(kept.min.to_vec2()), self.uv.lerp_inside(kept.max.to_vec2()));
        Self { uv, size: self.size * kept.size(), focus: (self.focus - kept.min.to_vec2()) / kept.size(), ..self }
    }

    /// The largest part of the frame that has the proportions of `window`, with the focus as near its middle as can be.
    #[must_use]
    pub fn covering(self, window: Vec2) -> Self {
        let share = window / self.size;
        let share = share / share.max_elem();
        let corner = (self.focus - share / 2.0).min(Vec2::splat(1.0) - share).max(Vec2::ZERO);
        self.cropped(Rect::from_min_size(corner.to_pos2(), share))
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
            self.focus.x = 1.0 - self.focus.x;
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What a square window shows of a picture that is four times as wide, from its left edge to its right.
    fn shown(cuts: [u32; 4], focus_x: f32, is_mirrored: bool) -> [i32; 2] {
        let (uv, size, focus) = (Frame::kept([0; 4]), vec2(400.0, 100.0), vec2(focus_x, 0.5));
        let whole = Frame { texture: TextureId::default(), uv, size, feet: Vec2::ZERO, focus, scale: 1.0 };
        let uv = whole.cropped(Frame::kept(cuts)).mirrored(is_mirrored).covering(Vec2::splat(30.0)).uv;
        [uv.min.x, uv.max.x].map(|share| (share * size.x).round() as i32)
    }

    #[test]
    fn a_window_shows_the_focus_and_nothing_outside_the_crop() {
        assert_eq!(shown([0; 4], 0.5, false), [150, 250]);
        assert_eq!(shown([0; 4], 0.25, false), [50, 150]);
        assert_eq!(shown([0; 4], 0.25, true), [150, 50]);
        assert_eq!(shown([0; 4], 1.0, false), [300, 400]);
        assert_eq!(shown([50, 0, 0, 0], 0.25, false), [200, 300]);
        assert_eq!(shown([0, 50, 0, 0], 0.25, false), [75, 125]);
    }
}
