//! The canvas of the layout editor: selecting, moving and resizing layers with the pointer or the keys, and looking
//! around.

use egui::{
    CursorIcon, EventFilter, Id, Key, Modifiers, Pos2, Rangef, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui,
    UiBuilder, Vec2, WidgetInfo, vec2,
};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_player::preview::{Device, Picture, Showing, Traced, smallest_at};
use roguewright_ui::theme::palette;

use super::placing::{Placer, along, snapped};
use crate::commands;
use crate::editor::context::EditContext;
use crate::project::{Edit, path_of};
use crate::requests::Request;

const MARGIN: f32 = 14.0;
const ZOOMS: Rangef = Rangef { min: 0.5, max: 12.0 };
/// A part is first shown at up to this share of the canvas, and at up to so many points for each of its units.
const PART_SHARE: f32 = 0.6;
const MOST_PART_SCALE: f32 = 3.0;
/// In points.
const HANDLE: f32 = 8.0;
const SNAP_REACH: f32 = 5.0;
const GRID: f32 = 24.0;

/// For each axis, whether a drag moves the layer's start, and whether it moves its end.
type Grip = [[bool; 2]; 2];
const WHOLE: Grip = [[true; 2]; 2];

/// What of the picture is in view.
#[derive(Clone, Copy)]
struct Camera {
    /// At 1, all of it fits.
    zoom: f32,
    /// The point of it that is in the middle, from 0 to 1.
    focus: Vec2,
}

struct Drag {
    placer: Placer,
    grip: Grip,
    from: Pos2,
    /// For each axis, the edges and middles of its box and of its neighbours.
    lines: [Vec<f32>; 2],
    gesture: Id,
}

#[derive(Default)]
pub struct Canvas {
    picture: Picture,
    /// `None` until it has been pointed at what is being edited.
    camera: Option<Camera>,
    /// Which of the layout's drawings has the handles, where a list draws it several times.
    drawing: usize,
    drag: Option<Drag>,
    /// The selected layer, where it was last drawn.
    pub selected: Option<Traced>,
}

impl Canvas {
    /// Has the next frame find the layout anew.
    pub fn look_again(&mut self) {
        (self.camera, self.drag, self.selected) = (None, None, None);
    }

    pub fn zoom_by(&mut self, factor: f32) {
        if let Some(camera) = &mut self.camera {
            camera.zoom = ZOOMS.clamp(camera.zoom * factor);
        }
    }

    /// Fills `room`. `selected` is the path of the selected layer. Returns that of one which has been clicked, or the
    /// layout's own for a click beside them all.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        room: Rect,
        showing: Showing<'_>,
        device: Device,
        selected: Option<&Path>,
    ) -> Option<Path> {
        let layout = showing.layout?;
        let response = ui.interact(room, ui.scope_id().with("canvas"), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Layout canvas"));
        let mut view = ui.new_child(UiBuilder::new().max_rect(room));
        view.shrink_clip_rect(room);
        dots(&view, room);
        let fitted = showing.fitted_in(room.shrink(MARGIN));
        let camera = match self.camera {
            Some(camera) => camera,
            None => self.find_layout(&mut view, room, fitted, showing),
        };
        let size = fitted.size() * camera.zoom;
        let trace = self
            .picture
            .show(&mut view, Rect::from_min_size(room.center() - size * camera.focus, size), showing)
            .to_vec();
        let own = || trace.iter().filter(|traced| traced.layout.id == layout.id);
        let drawings: Vec<_> = own().filter(|traced| traced.path.is_empty()).map(|traced| traced.drawing).collect();
        let copies = || own().filter(|traced| !traced.path.is_empty() && Some(&path_of(traced)) == selected);
        self.selected =
            copies().find(|it| Some(&it.drawing) == drawings.get(self.drawing)).or(copies().next()).cloned();

        let pressed = response.drag_started().then(|| ui.input(|input| input.pointer.press_origin())).flatten();
        let pointer =
            pressed.or(response.interact_pointer_pos().filter(|_| response.clicked())).or(response.hover_pos());
        let hit = pointer.and_then(|at| smallest_at(own(), at));
        let held = self
            .selected
            .clone()
            .filter(|_| !cx.is_read_only())
            .zip(pointer)
            .and_then(|(layer, at)| Some((grip_at(layer.area, at)?, layer)));
        let mut picked = None;
        if response.clicked() || pressed.is_some() && held.is_none() && hit.is_some() {
            picked = Some(hit.map_or_else(|| Path::entry(Section::Layouts, &layout.id), path_of));
            self.drawing =
                hit.and_then(|hit| drawings.iter().position(|drawing| *drawing == hit.drawing)).unwrap_or(self.drawing);
        }
        if response.clicked() || pressed.is_some() {
            response.request_focus();
        }
        if let Some((from, (grip, layer))) =
            pressed.zip(held.clone().or(hit.filter(|_| !cx.is_read_only()).map(|hit| (WHOLE, hit.clone()))))
        {
            let gesture = response.id.with(ui.ctx().cumulative_pass_nr());
            self.drag = placer(cx, &layer, device).map(|placer| Drag {
                lines: lines(&trace, &layer),
                placer,
                grip,
                from,
                gesture,
            });
        }

        let line = Stroke::new(1.5, palette().target.ink);
        if let Some(whole) = drawings.get(self.drawing).filter(|_| !cx.is_read_only()) {
            view.painter().rect_stroke(trace[*whole].area, 0, (1.0, palette().muted), StrokeKind::Outside);
        }
        if let Some(hit) = hit.filter(|_| self.drag.is_none()) {
            view.painter().rect_stroke(hit.area, 0, (1.0, line.color.gamma_multiply(0.6)), StrokeKind::Middle);
        }
        // With a layer selected, its handles show where the keys go.
        if response.has_focus() && self.selected.is_none() {
            view.painter().rect_stroke(room, 0, line, StrokeKind::Inside);
        }
        if let Some(layer) = &self.selected {
            view.painter().rect_stroke(layer.area, 0, line, StrokeKind::Middle);
            for (_, at) in handles(layer.area).filter(|_| !cx.is_read_only()) {
                view.painter().rect(
                    Rect::from_center_size(at, Vec2::splat(HANDLE)),
                    1,
                    palette().bright,
                    line,
                    StrokeKind::Middle,
                );
            }
        }
        if let Some(grip) = self.drag.as_ref().map(|drag| drag.grip).or(held.map(|(grip, _)| grip)) {
            ui.ctx().set_cursor_icon(cursor(grip));
        }
        self.look_around(ui, &response, camera, size);
        self.go_on_dragging(&view, cx, &response);
        self.keys(ui, cx, &response, device);
        picked
    }

    /// A camera on the whole of a screen or a card, and close to anything smaller.
    fn find_layout(&mut self, ui: &mut Ui, room: Rect, fitted: Rect, showing: Showing<'_>) -> Camera {
        let trace = self.picture.measure(ui, fitted, showing);
        let is_it =
            |traced: &&Traced| traced.path.is_empty() && showing.layout.is_some_and(|it| it.id == traced.layout.id);
        let drawings: Vec<_> = trace.iter().filter(is_it).collect();
        self.drawing = drawings.iter().position(|drawing| drawing.entry == showing.example.entry).unwrap_or_default();
        let part = drawings.get(self.drawing).filter(|drawing| drawing.area.area() < fitted.area() * 0.4);
        part.map_or(Camera { zoom: 1.0, focus: Vec2::splat(0.5) }, |part| Camera {
            zoom: (room.size() * PART_SHARE / part.area.size())
                .min_elem()
                .min(MOST_PART_SCALE / part.scale)
                .clamp(1.0, ZOOMS.max),
            focus: (part.area.center() - fitted.min) / fitted.size(),
        })
    }

    /// The wheel and a drag beside the layers move the picture, and a pinch or the wheel with Ctrl zooms it.
    fn look_around(&mut self, ui: &Ui, response: &Response, mut camera: Camera, size: Vec2) {
        let (wheel, pinch) = ui.input(|input| (input.smooth_scroll_delta, input.zoom_delta()));
        let mut shift = if self.drag.is_none() { response.drag_delta() } else { Vec2::ZERO };
        if let Some(at) = response.hover_pos().filter(|_| self.drag.is_none()) {
            let zoom = ZOOMS.clamp(camera.zoom * pinch);
            shift += wheel - (at - response.rect.center()) * (1.0 - camera.zoom / zoom);
            camera.zoom = zoom;
        }
        camera.focus = (camera.focus - shift / size).clamp(Vec2::ZERO, Vec2::splat(1.0));
        self.camera = Some(camera);
    }

    fn go_on_dragging(&mut self, ui: &Ui, cx: &mut EditContext<'_>, response: &Response) {
        let Some(drag) = self.drag.take() else { return };
        if ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape)) {
            return cx.requests.push(Request::Abandon(drag.gesture));
        }
        let Some(at) = response.interact_pointer_pos() else { return };
        let layer = &drag.placer.layer;
        let mut shift = (at - drag.from) / layer.scale;
        let modifiers = ui.input(|input| input.modifiers);
        if modifiers.shift && drag.grip == WHOLE {
            shift = if shift.x.abs() > shift.y.abs() { vec2(shift.x, 0.0) } else { vec2(0.0, shift.y) };
        }
        let [across, down] = [0, 1].map(|axis| {
            let (from, moves) = (along(layer.rect, axis), drag.grip[axis]);
            let [min, max] = [(from.min, moves[0]), (from.max, moves[1])]
                .map(|(end, moves)| end + shift[axis].round() * f32::from(moves));
            let to = if moves[0] { Rangef::new(min.min(max - 1.0), max) } else { Rangef::new(min, max.max(min + 1.0)) };
            let reach = if modifiers.alt || shift[axis] == 0.0 { -1.0 } else { SNAP_REACH / layer.scale };
            let (to, line) = snapped(to, moves, &drag.lines[axis], reach);
            if let Some(line) = line {
                let (mut guide, on_screen) = (response.rect, layer.area.min[axis] + (line - from.min) * layer.scale);
                (guide.min[axis], guide.max[axis]) = (on_screen, on_screen);
                ui.painter().line_segment([guide.min, guide.max], (1.0, palette().accent));
            }
            to
        });
        if response.drag_delta() != Vec2::ZERO || response.drag_started() {
            let name = if drag.grip == WHOLE { "move a layer" } else { "resize a layer" };
            let edit = Edit::new(name, drag.placer.moving(Rect::from_x_y_ranges(across, down)));
            cx.requests.push(Request::Edit(Edit { is_retyped: true, ..edit.during(drag.gesture) }));
        }
        self.drag = response.dragged().then_some(drag);
    }

    /// While the canvas has the focus, the arrows move the layer by 1, or with Shift by 10. With Ctrl they resize it.
    fn keys(&mut self, ui: &Ui, cx: &mut EditContext<'_>, response: &Response, device: Device) {
        let Some(placer) =
            self.selected.as_ref().filter(|_| response.has_focus()).and_then(|layer| placer(cx, layer, device))
        else {
            return;
        };
        let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        cx.requests.extend(commands::pressed_in_tree(ui.ctx()).map(Request::Run));
        let (mut step, mut resizes) = (Vec2::ZERO, false);
        for event in ui.input(|input| input.events.clone()) {
            let egui::Event::Key { key, pressed: true, modifiers, .. } = event else { continue };
            let ways = [
                (Key::ArrowLeft, Vec2::LEFT),
                (Key::ArrowRight, Vec2::RIGHT),
                (Key::ArrowUp, Vec2::UP),
                (Key::ArrowDown, Vec2::DOWN),
            ];
            step += ways
                .into_iter()
                .find(|(own, _)| *own == key)
                .map_or(Vec2::ZERO, |(_, way)| way * if modifiers.shift { 10.0 } else { 1.0 });
            resizes |= modifiers.command;
        }
        if step != Vec2::ZERO {
            let rect = placer.layer.rect;
            let to = if resizes {
                Rect::from_min_size(rect.min, (rect.size() + step).max(Vec2::splat(1.0)))
            } else {
                rect.translate(step)
            };
            let edit = Edit::new(if resizes { "resize a layer" } else { "move a layer" }, placer.moving(to));
            cx.requests.push(Request::Edit(edit.during(response.id.with(path_of(&placer.layer)))));
        }
    }
}

/// What moves a layer. `None` while its layout can only be looked at.
pub fn placer(cx: &EditContext<'_>, layer: &Traced, device: Device) -> Option<Placer> {
    Some(Placer::new(layer, cx.project.document().root().at(&path_of(layer))?, device))
}

fn lines(trace: &[Traced], layer: &Traced) -> [Vec<f32>; 2] {
    let neighbours =
        trace.iter().filter(|other| other.parent == layer.parent && other.path != layer.path).map(|other| other.rect);
    let rects: Vec<_> = neighbours.chain([Rect::from_min_size(Pos2::ZERO, layer.room)]).collect();
    [0, 1].map(|axis| rects.iter().flat_map(|rect| [rect.min[axis], rect.center()[axis], rect.max[axis]]).collect())
}

/// The corners and the middles of the sides.
fn handles(area: Rect) -> impl Iterator<Item = (Grip, Pos2)> {
    let ends = [([true, false], 0.0), ([false, false], 0.5), ([false, true], 1.0)];
    let all = ends
        .into_iter()
        .flat_map(move |across| ends.map(|down| ([across.0, down.0], area.lerp_inside(vec2(across.1, down.1)))));
    all.filter(|(grip, _)| *grip != [[false; 2]; 2])
}

fn grip_at(area: Rect, at: Pos2) -> Option<Grip> {
    // Inside a small layer, there has to be room to move it by.
    let is_well_inside = area.shrink2((area.size() / 4.0).min(Vec2::splat(HANDLE))).contains(at);
    let handle = handles(area).find(|(_, handle)| !is_well_inside && handle.distance(at) <= HANDLE);
    handle.map(|(grip, _)| grip).or(area.contains(at).then_some(WHOLE))
}

fn cursor(grip: Grip) -> CursorIcon {
    match grip {
        WHOLE => CursorIcon::Move,
        [_, [false, false]] => CursorIcon::ResizeHorizontal,
        [[false, false], _] => CursorIcon::ResizeVertical,
        [across, down] if across == down => CursorIcon::ResizeNwSe,
        _ => CursorIcon::ResizeNeSw,
    }
}

/// The ground of a canvas.
pub fn dots(ui: &Ui, room: Rect) {
    ui.painter().rect_filled(room, 0, palette().sunken);
    let mut mesh = egui::Mesh::default();
    let counts = room.size() / GRID;
    for (column, row) in (0..counts.x as u32).flat_map(|column| (0..counts.y as u32).map(move |row| (column, row))) {
        let at = room.min + vec2(column as f32 + 0.5, row as f32 + 0.5) * GRID;
        mesh.add_colored_rect(Rect::from_min_size(at.round(), Vec2::splat(2.0)), palette().line);
    }
    ui.painter().add(mesh);
}
