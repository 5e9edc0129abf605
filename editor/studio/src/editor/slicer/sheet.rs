//! The sheet under its grid. A drag across it, or the arrow keys with Shift, pick the frames of the selected clip.

use egui::{Align2, Color32, Pos2, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, vec2};
use roguewright_engine::internal::document::Path;
use roguewright_engine::internal::skin::{AnimationEntry, Clip};
use roguewright_player::art;
use roguewright_ui::controls::picture::{WHOLE, chequer};
use roguewright_ui::controls::{finish, handle, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Slicer, note};
use crate::editor::context::EditContext;
use crate::project::art::whole;
use crate::project::{Change, Edit};
use crate::requests::Request;

/// The longer side of a frame on the screen, at least and at most. A sheet that is then too large scrolls.
const FRAME_SIDES: [f32; 2] = [40.0, 180.0];
/// On a smaller frame, its number would hide the figure.
const NUMBERED_SIDE: f32 = 56.0;
const MOST_FRAMES: u32 = 1024;

/// A clip's frames, counted from 0.
fn frames_of(clip: &Clip) -> std::ops::Range<u32> {
    clip.first - 1..clip.first - 1 + clip.frames
}

impl Slicer {
    pub(super) fn sheet(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Path, animation: &AnimationEntry) {
        let grid = vec2(animation.columns as f32, animation.rows as f32);
        let sheet =
            art::sheet(ui.ctx(), &animation.image, [animation.columns, animation.rows], Vec2::splat(FRAME_SIDES[1]));
        let Some((texture, frame)) = sheet else { return note(ui, "The sheet is missing, or cannot be read.") };
        summary(ui, animation, frame, animation.clips.get(self.clip));
        let room = ui.available_rect_before_wrap();
        ui.painter().rect_filled(room, 9, palette().sunken);
        let margin = Vec2::splat(10.0);
        let [least, most] = FRAME_SIDES.map(|side| side / frame.max_elem());
        let cell = frame * ((room.size() - 2.0 * margin - Vec2::ONE) / (frame * grid)).min_elem().clamp(least, most);
        ui.spacing_mut().scroll.dormant_handle_opacity = 0.35;
        ScrollArea::both().id_salt("sheet").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
            let (all, _) = ui.allocate_exact_size((cell * grid + 2.0 * margin).max(room.size()), Sense::hover());
            let rect = Rect::from_center_size(all.center(), cell * grid);
            chequer(ui.painter(), rect);
            ui.painter().image(texture, rect, WHOLE, Color32::WHITE);
            self.paint_cells(ui, rect, cell, animation);
            let response = ui.interact(rect, egui::Id::unique("frames of a sheet"), Sense::drag());
            let gesture = handle::gesture(ui, &response);
            if let Some(clip) = animation.clips.get(self.clip)
                && let Some([first, last]) = self.picked(ui, &response, cell, animation, clip)
            {
                let (path, frames) = (entry.join("clips").join(self.clip), (last - first + 1).min(MOST_FRAMES));
                let fields = [("first", Some(whole(first + 1))), ("frames", Some(whole(frames))), ("durations", None)];
                if frames_of(clip) != (first..first + frames) {
                    let changes = fields.map(|(field, value)| Change::Set(path.join(field), value));
                    cx.requests.push(Request::Edit(Edit::new("pick a clip's frames", changes).during(gesture)));
                }
                if response.interact_pointer_pos().is_none() {
                    ui.scroll_to_rect(cell_rect(rect.min, cell, animation, last), None);
                }
            }
            finish(ui, response, Role::Grid, "Frames of the sheet");
        });
    }

    /// The first and the last frame that the pointer or the keys ask for, counted from 0.
    fn picked(
        &mut self,
        ui: &Ui,
        sheet: &Response,
        cell: Vec2,
        &AnimationEntry { columns, rows, .. }: &AnimationEntry,
        clip: &Clip,
    ) -> Option<[u32; 2]> {
        let (extends, now, count) = (ui.input(|input| input.modifiers.shift), frames_of(clip), columns * rows);
        let [right, down] = handle::arrows(ui, sheet);
        if let Some(pointer) = sheet.interact_pointer_pos() {
            let at = (pointer - sheet.rect.min) / cell;
            let frame = (at.y as u32).min(rows - 1) * columns + (at.x as u32).min(columns - 1);
            let anchor = *self.anchor.get_or_insert(if extends { now.start } else { frame });
            return Some([anchor.min(frame), anchor.max(frame)]);
        }
        self.anchor = None;
        let step = Some(right + down * columns as i32).filter(|step| *step != 0)?;
        if extends {
            return Some([now.start, (now.end - 1).saturating_add_signed(step).min(count - 1).max(now.start)]);
        }
        let first = now.start.saturating_add_signed(step).min(count.saturating_sub(clip.frames));
        Some([first, first + clip.frames - 1])
    }

    /// Draws the lines, marks the selected clip's frames, and names each clip on its first.
    fn paint_cells(&self, ui: &Ui, rect: Rect, cell: Vec2, animation: &AnimationEntry) {
        let (colors, painter) = (palette(), ui.painter());
        let shown = rect.intersect(ui.clip_rect());
        let [first, last] = [shown.min, shown.max].map(|corner| (corner - rect.min) / cell);
        let columns = first.x as u32..=(last.x as u32).min(animation.columns - 1);
        let rows = first.y as u32..=(last.y as u32).min(animation.rows - 1);
        let picked = animation.clips.get(self.clip).map_or(0..0, frames_of);
        for frame in rows.flat_map(|row| columns.clone().map(move |column| row * animation.columns + column)) {
            let rect = cell_rect(rect.min, cell, animation, frame);
            if picked.contains(&frame) {
                painter.rect_stroke(rect, 0, (2.0, colors.primary), StrokeKind::Inside);
            } else {
                painter.rect(
                    rect,
                    0,
                    colors.sunken.gamma_multiply(0.35),
                    (1.0, colors.strong_line),
                    StrokeKind::Middle,
                );
            }
            if cell.min_elem() >= NUMBERED_SIDE {
                let (corner, font) = (rect.right_bottom() - vec2(4.0, 3.0), theme::regular(10.5));
                painter.text(corner, Align2::RIGHT_BOTTOM, frame + 1, font, colors.muted);
            }
        }
        let in_order = (0..animation.clips.len()).filter(|place| *place != self.clip).chain([self.clip]);
        for (place, clip) in in_order.filter_map(|place| Some((place, animation.clips.get(place)?))) {
            let (fill, ink) =
                if place == self.clip { (colors.primary, colors.on_accent) } else { (colors.button, colors.text) };
            let corner = cell_rect(rect.min, cell, animation, clip.first - 1).min;
            let name =
                paint::line(painter, &clip.name, theme::bold(10.5), ink, cell.x * clip.frames.min(2) as f32 - 8.0);
            if corner.y < rect.bottom() - 1.0 {
                painter.rect_filled(Rect::from_min_size(corner, name.size() + vec2(8.0, 2.0)), 2, fill);
                paint::place(painter, corner + vec2(4.0, 1.0), Align2::LEFT_TOP, name);
            }
        }
    }
}

fn cell_rect(corner: Pos2, cell: Vec2, animation: &AnimationEntry, frame: u32) -> Rect {
    let place = vec2((frame % animation.columns) as f32, (frame / animation.columns) as f32);
    Rect::from_min_size(corner + place * cell, cell)
}

/// One line on what to do, or on what is wrong. `frame` is the size of one in the file.
fn summary(ui: &mut Ui, animation: &AnimationEntry, frame: Vec2, clip: Option<&Clip>) {
    let is_beyond = |clip: &&Clip| frames_of(clip).end > animation.columns * animation.rows;
    let warning = |text: String| muted(text).color(palette().warning.ink);
    let size = format!("{:.0} × {:.0} pixels", frame.x, frame.y);
    let text = match (clip, animation.clips.iter().find(is_beyond)) {
        _ if frame != frame.round() => warning("The sheet does not divide into whole pixels by this grid.".into()),
        (_, Some(clip)) => warning(format!("“{}” goes beyond the last frame.", clip.name)),
        (Some(clip), None) => muted(format!("Drag across the frames of “{}”. Each is {size}.", clip.name)),
        (None, None) => muted(format!("Add a clip, and drag across its frames. Each is {size}.")),
    };
    ui.add(egui::Label::new(text.small()).truncate());
}
