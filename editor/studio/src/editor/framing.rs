//! The painter for a look's crop and focus point, which are dragged on the picture or moved by the arrow keys.
//!
//! Both are in whole percent of the picture, or of one frame of a sprite sheet. The file is never changed.

use egui::{Align, Color32, CursorIcon, Key, Layout, Pos2, Rect, Response, Role, Sense, StrokeKind, Ui, Vec2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::view::{Framing, Look};
use roguewright_player::art;
use roguewright_ui::controls::picture::{chequer, fitted};
use roguewright_ui::controls::{Button, finish, handle, muted, strong};
use roguewright_ui::theme::palette;

use super::context::EditContext;
use crate::project::art::whole;
use crate::project::{Change, Edit};
use crate::requests::Request;

/// A crop keeps at least so many percent of each side.
const LEAST_KEPT: i32 = 5;
/// With Shift, an arrow key moves by so many percent.
const LONG_STEP: i32 = 10;
const GRIP: f32 = 18.0;

/// The crop's low and high edge along each axis, and the focus point.
#[derive(Clone, Copy, PartialEq)]
struct Percents {
    edges: [[i32; 2]; 2],
    focus: [i32; 2],
}

/// For each axis, which edge a grip moves: the low one, the high one, or neither.
type Grip = [Option<usize>; 2];

const GRIPS: [(Grip, &str, CursorIcon); 8] = [
    ([Some(0), None], "Left edge", CursorIcon::ResizeHorizontal),
    ([Some(1), None], "Right edge", CursorIcon::ResizeHorizontal),
    ([None, Some(0)], "Top edge", CursorIcon::ResizeVertical),
    ([None, Some(1)], "Bottom edge", CursorIcon::ResizeVertical),
    ([Some(0), Some(0)], "Top left corner", CursorIcon::ResizeNwSe),
    ([Some(1), Some(0)], "Top right corner", CursorIcon::ResizeNeSw),
    ([Some(0), Some(1)], "Bottom left corner", CursorIcon::ResizeNeSw),
    ([Some(1), Some(1)], "Bottom right corner", CursorIcon::ResizeNwSe),
];

impl Percents {
    fn of(framing: Framing) -> Self {
        let [left, right, top, bottom, x, y] =
            [framing.left, framing.right, framing.top, framing.bottom, framing.focus_x, framing.focus_y]
                .map(|it| it as i32);
        Self { edges: [[left, 100 - right], [top, 100 - bottom]], focus: [x, y] }
    }

    /// `None` for the whole picture with the focus in its middle.
    fn written(self) -> Option<Json> {
        let ([[left, right], [top, bottom]], [x, y]) = (self.edges, self.focus);
        let cuts = [("left", left), ("top", top), ("right", 100 - right), ("bottom", 100 - bottom)];
        let focus = [("focus_x", x), ("focus_y", y)].into_iter().filter(|(_, share)| *share != 50);
        let fields = cuts.into_iter().filter(|(_, cut)| *cut != 0).chain(focus);
        let fields: Vec<_> = fields.map(|(name, share)| (name, whole(share as u32))).collect();
        (!fields.is_empty()).then(|| Json::object(fields))
    }

    fn point_of(self, grip: Grip) -> [i32; 2] {
        [0, 1].map(|axis| grip[axis].map_or(self.edges[axis].iter().sum::<i32>() / 2, |edge| self.edges[axis][edge]))
    }

    fn move_grip(&mut self, grip: Grip, to: [i32; 2]) {
        for (axis, [low, high]) in self.edges.iter_mut().enumerate() {
            match grip[axis] {
                Some(0) => *low = to[axis].min(*high - LEAST_KEPT).max(0),
                Some(_) => *high = to[axis].max(*low + LEAST_KEPT).min(100),
                None => {}
            }
        }
        self.move_focus(self.focus);
    }

    fn move_focus(&mut self, to: [i32; 2]) {
        self.focus = [0, 1].map(|axis| to[axis].max(self.edges[axis][0]).min(self.edges[axis][1]));
    }
}

/// Whether an entry shows a picture that can be cropped.
pub fn has_picture(entry: &Site<'_>) -> bool {
    let look = Look::of(entry.json());
    !look.image.is_empty() && look.animation.is_none()
}

#[derive(Default)]
pub struct FramingPainter {
    pub is_open: bool,
    /// The drag that Escape has cancelled, and that moves nothing any more.
    cancelled: Option<egui::Id>,
}

impl FramingPainter {
    /// Opens the painter for a place that is in a look's crop and focus.
    pub fn arrive(&mut self, place: &Path) {
        self.is_open |= [place.field(), place.parent().field()].contains(&Some("framing"));
    }

    /// Fills `ui`. `entry` may be an upgrade.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        let (look, field) = (Look::of(entry.json()), entry.path.join("look").join("framing"));
        ui.horizontal(|ui| {
            ui.label(strong("Crop and focus"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                self.is_open &= !ui.add(Button::new("check", "Done")).clicked();
                let reset = Button::new("undo-2", "Reset").quiet();
                if ui.add_enabled(look.framing != Framing::default(), reset).clicked() {
                    cx.edit("reset a crop", Change::Set(field.clone(), None));
                }
                let help = "Drag the edges to crop, and the ring to what must stay in sight.";
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(egui::Label::new(muted(help).small()).truncate());
                });
            });
        });
        let (room, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        ui.painter().rect_filled(room, 9, palette().sunken);
        let (room, grid) = (room.shrink(GRIP * 0.75), [look.frames, look.rows()]);
        let Some((texture, size)) = art::sheet(ui.ctx(), &look.image, grid, room.size()) else {
            ui.place(room, egui::Label::new(muted("The picture is missing, or cannot be read.")));
            return;
        };
        let rect = fitted(size, room);
        chequer(ui.painter(), rect);
        let first_frame = Rect::from_min_size(Pos2::ZERO, vec2(1.0 / grid[0] as f32, 1.0 / grid[1] as f32));
        ui.painter().image(texture, rect, first_frame, Color32::WHITE);
        self.handles(ui, cx, rect, &field, Percents::of(look.framing));
    }

    fn handles(&mut self, ui: &Ui, cx: &mut EditContext<'_>, rect: Rect, field: &Path, now: Percents) {
        let place = |[x, y]: [i32; 2]| rect.lerp_inside(vec2(x as f32, y as f32) / 100.0);
        let crop = Rect::from_min_max(place(now.edges.map(|it| it[0])), place(now.edges.map(|it| it[1])));
        paint(ui, rect, crop, place(now.focus));
        let mut set = |cx: &mut EditContext<'_>, response: &Response, name, from, change: &dyn Fn(&mut Percents, _)| {
            let gesture = handle::gesture(ui, response);
            if response.is_pointer_button_down_on() && ui.input(|input| input.key_pressed(Key::Escape)) {
                self.cancelled = Some(gesture);
                cx.requests.push(Request::Abandon(gesture));
            }
            let mut new = now;
            if let Some(to) = moved_to(ui, response, rect, from).filter(|_| self.cancelled != Some(gesture)) {
                change(&mut new, to);
            }
            if new != now {
                let edit = Edit::new(name, [Change::Set(field.clone(), new.written())]);
                cx.requests.push(Request::Edit(edit.during(gesture)));
            }
        };
        let picture = ui.interact(rect, egui::Id::unique("focus point"), Sense::drag());
        set(cx, &picture, "move a focus point", now.focus, &Percents::move_focus);
        finish(ui, picture, Role::Slider, "Focus point").on_hover_cursor(CursorIcon::Crosshair);
        for (grip, name, cursor) in GRIPS {
            let center = place(now.point_of(grip));
            let reach = [0, 1].map(|axis| if grip[axis].is_some() { GRIP } else { crop.size()[axis] - GRIP });
            let area = Rect::from_center_size(center, reach.into());
            let response = ui.interact(area, egui::Id::unique(name), Sense::drag());
            set(cx, &response, "crop a picture", now.point_of(grip), &|new, to| new.move_grip(grip, to));
            let square = Rect::from_center_size(center, Vec2::splat(9.0));
            ui.painter().rect(square, 1, Color32::WHITE, (1.5, palette().focus), StrokeKind::Outside);
            finish(ui, response, Role::Slider, &format!("{name} of the crop")).on_hover_cursor(cursor);
        }
    }
}

/// Where the pointer or the keys have taken a control that was at `from`, in percent of `rect`.
fn moved_to(ui: &Ui, control: &Response, rect: Rect, from: [i32; 2]) -> Option<[i32; 2]> {
    let steps = handle::arrows(ui, control);
    if let Some(pointer) = control.interact_pointer_pos() {
        let share = (pointer - rect.min) / rect.size() * 100.0;
        return Some([share.x, share.y].map(|share| share.round() as i32));
    }
    let length = if ui.input(|input| input.modifiers.shift) { LONG_STEP } else { 1 };
    (steps != [0; 2]).then(|| [0, 1].map(|axis| from[axis] + steps[axis] * length))
}

/// These marks lie on a picture, so they are black and white in either theme.
fn paint(ui: &Ui, picture: Rect, crop: Rect, focus: Pos2) {
    let painter = ui.painter();
    let beside = picture.with_min_y(crop.top()).with_max_y(crop.bottom());
    let above_and_below = [picture.with_max_y(crop.top()), picture.with_min_y(crop.bottom())];
    for cut in above_and_below.into_iter().chain([beside.with_max_x(crop.left()), beside.with_min_x(crop.right())]) {
        painter.rect_filled(cut, 0, Color32::from_black_alpha(175));
    }
    painter.rect_stroke(crop, 0, (1.5, palette().target.ink), StrokeKind::Middle);
    painter.circle_stroke(focus, 11.0, (5.0, Color32::from_black_alpha(150)));
    painter.circle_stroke(focus, 12.5, (2.0, Color32::WHITE));
    painter.circle(focus, 3.0, Color32::WHITE, (1.5, Color32::from_black_alpha(150)));
}
