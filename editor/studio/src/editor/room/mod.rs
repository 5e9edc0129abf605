//! The room painter. A stroke is shown as it is made, and goes into the document as one step when it ends.
//!
//! [`RoomPainter`] holds the tool and the stroke under way. `floor` reads and writes the tiles, and `things` the rows
//! that are placed on them. Both are read afresh from the document in each frame, so undo needs no help from here.

mod floor;
mod layers;
mod things;
mod toolbar;

use egui::{Key, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::view::{LayerLevel, Look, Square};
use roguewright_player::room::{Projection, tiles};

use super::context::EditContext;
use crate::project::{Change, Edit};
use crate::requests::Request;
use floor::{Floor, Paint};
use roguewright_ui::controls::finish;
use roguewright_ui::paint;
use roguewright_ui::theme::palette;
use things::{Area, Kind, Thing};
pub use things::{side_name, side_of, square_fields, square_of};

/// A room whose cells would be smaller than this scrolls.
const SMALLEST_CELL: f32 = 12.0;
const LARGEST_CELL: f32 = 56.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Tool {
    #[default]
    Brush,
    Rectangle,
    Fill,
    Pick,
    Details,
    Place(Kind),
    Door,
    Start,
    Move,
    Erase,
}

#[derive(Default)]
pub struct RoomPainter {
    tool: Tool,
    tile: Option<String>,
    /// What is placed, for each kind of thing.
    entries: [Option<String>; 4],
    details: layers::LayerBrush,
    /// The cells that the pointer has passed since it was pressed.
    stroke: Vec<Square>,
    /// Escape has ended the stroke, and the button is still down.
    is_cancelled: bool,
    /// The floor as it was when this gesture began to resize it.
    unresized: Option<(egui::Id, Floor)>,
}

/// The cells of a straight line, without the first, so that a quick stroke has no gaps.
fn line(from: Square, to: Square) -> impl Iterator<Item = Square> {
    let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) as i32;
    let along =
        move |from: i32, to: i32, step: i32| from + ((to - from) as f32 * step as f32 / steps as f32).round() as i32;
    (1..=steps).map(move |step| Square { x: along(from.x, to.x, step), y: along(from.y, to.y, step) })
}

impl RoomPainter {
    /// The floor with the present stroke on it.
    fn painted(&self, mut floor: Floor) -> Floor {
        match (self.tool, self.stroke.first().zip(self.stroke.last()), self.tile.as_deref()) {
            (Tool::Brush, Some(_), Some(tile)) => floor.paint(self.stroke.iter().copied(), tile),
            (Tool::Rectangle, Some((from, to)), Some(tile)) => floor.paint(Area::between(*from, *to).cells(), tile),
            (Tool::Fill, Some((_, at)), Some(tile)) => floor.fill(*at, tile),
            _ => {}
        }
        floor
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, room: &Site<'_>) {
        let paints = floor::paints(room);
        let floor = Floor::of(room, &paints);
        self.painter_tools(ui, cx, room, &floor, &paints);
        let size = floor.size();
        let available = ui.available_size();
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let (area, _) = ui.allocate_exact_size(
                available.max(vec2(size[0] as f32, size[1] as f32) * SMALLEST_CELL),
                Sense::hover(),
            );
            self.canvas(ui, cx, Projection::fitting(area, size, LARGEST_CELL), room, &floor, &paints);
        });
    }

    fn canvas(
        &mut self,
        ui: &Ui,
        cx: &mut EditContext<'_>,
        view: Projection,
        room: &Site<'_>,
        floor: &Floor,
        paints: &[Paint],
    ) {
        let _colors = roguewright_ui::theme::GameColors::hold();
        let size = floor.size();
        let painter = ui.painter();
        let rect = Rect::from_min_size(view.origin, vec2(size[0] as f32, size[1] as f32) * view.cell);
        let response = finish(
            ui,
            ui.interact(rect, ui.scope_id().with("canvas"), Sense::CLICK | Sense::DRAG),
            Role::Canvas,
            "The room",
        );
        let cell = |place| {
            let at = view.square_at(place);
            Square::at(at.x.clamp(0, size[0] - 1), at.y.clamp(0, size[1] - 1))
        };
        let things = things::all(room, size);
        let is_down = response.is_pointer_button_down_on() && ui.input(|input| input.pointer.primary_down());
        self.is_cancelled |= is_down && ui.input(|input| input.key_pressed(Key::Escape));
        let is_painting = is_down || response.clicked() || !self.stroke.is_empty();
        if is_painting && let Some(at) = response.interact_pointer_pos().map(cell) {
            let from =
                self.stroke.last().copied().or(ui.input(|input| input.pointer.press_origin()).map(cell)).unwrap_or(at);
            if self.stroke.is_empty() {
                self.stroke.push(from);
            }
            self.stroke.extend(line(from, at));
        }
        if self.is_cancelled {
            self.stroke.clear();
            self.is_cancelled = is_down;
        }

        let shown = self.painted(floor.clone());
        let place = |at| paints.iter().position(|paint| shown.tile(at) == Some(&paint.id));
        tiles::Floor::new(ui.ctx(), size, paints.iter().map(Paint::tile).collect(), place, 0.0).paint(painter, view);
        let stroke = if self.tool == Tool::Details { &self.stroke[..] } else { &[] };
        let look = self.details.painted(Look::of(room.json()), stroke);
        for level in [LayerLevel::Below, LayerLevel::Above] {
            tiles::paint_layers(&painter.with_clip_rect(rect), view, &look, level, None, 0.0);
        }
        let skin = roguewright_player::skin::current(ui.ctx());
        paint::icon(
            painter,
            view.rect(things::start(room, size)).center(),
            "flag",
            (view.cell * 0.5).round(),
            palette().value.ink,
        );
        for thing in &things {
            thing.paint(painter, view, skin.view_of(&look));
        }
        for thing in things.iter().filter(|thing| cx.selection.row() == Some(&thing.row.path)) {
            painter.rect_stroke(
                view.rect(thing.area.low).union(view.rect(thing.area.high)),
                3,
                Stroke::new(2.0, palette().accent),
                StrokeKind::Inside,
            );
        }

        if matches!(self.tool, Tool::Place(_))
            && let Some((from, to)) = self.stroke.first().zip(self.stroke.last())
        {
            Area::between(*from, *to).outline(painter, view, palette().bright);
        }
        if let Some(at) = response.hover_pos().map(cell) {
            painter.rect_stroke(view.rect(at), 2, Stroke::new(1.5, palette().bright), StrokeKind::Inside);
            let words = paint::line(
                painter,
                &format!("x {}  y {}", at.x, at.y),
                roguewright_ui::theme::regular(12.0),
                palette().bright,
                100.0,
            );
            let plate = egui::Align2::LEFT_BOTTOM
                .anchor_size(rect.intersect(ui.clip_rect()).left_bottom() + vec2(8.0, -5.0), words.size());
            painter.rect_filled(plate.expand2(vec2(5.0, 2.0)), 4, palette().hole);
            painter.galley(plate.min, words, palette().bright);
            if response.secondary_clicked()
                && let Some(thing) = things::on_top(&things, at)
            {
                cx.edit("remove something from a room", Change::Set(thing.row.path.clone(), None));
            }
        }
        if !is_down && !self.stroke.is_empty() {
            let edit = self.end_stroke(room, floor, &things, paints);
            cx.requests.extend(edit.map(Request::Edit));
            self.stroke.clear();
            ui.ctx().request_repaint();
        }
    }

    fn end_stroke(&mut self, room: &Site<'_>, floor: &Floor, things: &[Thing<'_>], paints: &[Paint]) -> Option<Edit> {
        let size = floor.size();
        let (&from, &to) = self.stroke.first().zip(self.stroke.last())?;
        Some(match self.tool {
            Tool::Brush | Tool::Rectangle | Tool::Fill => {
                Edit::new("paint a room", self.painted(floor.clone()).changes(&room.path, paints))
            }
            Tool::Details => self.details.edit(room, &self.stroke)?,
            Tool::Pick => {
                self.tile = floor.tile(to).map(str::to_owned);
                self.tool = Tool::Brush;
                return None;
            }
            Tool::Place(kind) => {
                let id = self.entries[things::KINDS.iter().position(|other| *other == kind)?].as_deref()?;
                let (row, change) = things::place(room, kind, id, Area::between(from, to));
                Edit::new(format!("place {}", crate::widgets::with_article(kind.field)), [change]).showing(row)
            }
            Tool::Door => {
                let (row, change) = things::place_door(room, to, size);
                Edit::new("place a door", [change]).showing(row)
            }
            Tool::Start => Edit::new(
                "move the start",
                [("start_x", to.x), ("start_y", to.y)]
                    .map(|(field, value)| Change::Set(room.path.join(field), Some(i64::from(value).into()))),
            ),
            Tool::Move => {
                let thing = things::on_top(things, from)?;
                Edit::new("move something in a room", if from == to { Vec::new() } else { thing.moved(from, to, size) })
                    .showing(thing.row.path.clone())
            }
            Tool::Erase => Edit::new(
                "remove something from a room",
                [Change::Set(things::on_top(things, to)?.row.path.clone(), None)],
            ),
        })
    }
}
