//! Showing a file of art as it is: a picture over a chequered ground, and a sound as its peaks.

use crate::theme::palette;
use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2, vec2};

/// All of a texture.
pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
const SQUARE: f32 = 10.0;

/// The largest place in the middle of `room` that has the proportions of `size`.
pub fn fitted(size: Vec2, room: Rect) -> Rect {
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem())
}

/// The ground that shows where a picture is clear.
pub fn chequer(painter: &Painter, rect: Rect) {
    let shown = rect.intersect(painter.clip_rect());
    if !shown.is_positive() {
        return;
    }
    painter.rect_filled(shown, 0, palette().hover);
    let [first, last] = [shown.min, shown.max].map(|corner| (corner - rect.min) / SQUARE);
    for row in first.y as u32..=last.y as u32 {
        for column in (first.x as u32..=last.x as u32).filter(|column| (column + row) % 2 == 0) {
            let square = Rect::from_min_size(rect.min + vec2(column as f32, row as f32) * SQUARE, Vec2::splat(SQUARE));
            painter.rect_filled(square.intersect(shown), 0, palette().button);
        }
    }
}

/// `peaks` are from 0 to 1.
pub fn waveform(painter: &Painter, rect: Rect, peaks: &[f32], color: Color32) {
    let step = rect.width() / peaks.len() as f32;
    for (place, peak) in peaks.iter().enumerate() {
        let center = pos2(rect.left() + step * (place as f32 + 0.5), rect.center().y);
        let size = vec2((step * 0.66).max(1.0), (peak * rect.height()).max(1.5));
        painter.rect_filled(Rect::from_center_size(center, size), 1, color);
    }
}
