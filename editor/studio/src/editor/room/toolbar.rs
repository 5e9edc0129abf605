//! The painter's tools, what they paint or place, and the room's size.

use egui::{Align, DragValue, Id, Layout, Role, Sense, Stroke, StrokeKind, Ui, Vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::limits::ROOM_SIDE;
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::theme::palette;

use super::floor::{Floor, Paint, SHORTEST_SIDE};
use super::things::KINDS;
use super::{RoomPainter, Tool};
use crate::editor::context::EditContext;
use crate::project::Edit;
use crate::requests::Request;
use crate::widgets::dropdown::brush_menu;
use crate::widgets::sheet;

const PLACING: &str = "Click for one, or drag an area for a random group.";

/// Each tool with its icon, its name and how it is used.
const TOOLS: [(Tool, &str, &str, &str); 13] = [
    (Tool::Brush, "paintbrush", "Brush", "Drag to paint."),
    (Tool::Rectangle, "square", "Rectangle", "Drag from corner to corner."),
    (Tool::Fill, "paint-bucket", "Fill", "Click a stretch of like tiles."),
    (Tool::Pick, "pipette", "Pick a tile", "Click a cell to paint with its tile."),
    (Tool::Details, "layers", "Paint details", "Details change no rule."),
    (Tool::Place(KINDS[0]), KINDS[0].icon, "Place enemies", PLACING),
    (Tool::Place(KINDS[1]), KINDS[1].icon, "Place items", PLACING),
    (Tool::Place(KINDS[2]), KINDS[2].icon, "Place weapons", PLACING),
    (Tool::Place(KINDS[3]), KINDS[3].icon, "Place relics", PLACING),
    (Tool::Door, "door-closed", "Place a door", "Click a wall. Each has one door; its row below says what kind."),
    (Tool::Start, "flag", "Place the start", "Click where the hero stands if they come in by no door."),
    (Tool::Move, "move", "Select and move", "Click something to find its row, or drag it."),
    (Tool::Erase, "eraser", "Remove things", "Click something to remove it. A right click does so with any tool."),
];

impl RoomPainter {
    pub(super) fn painter_tools(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        room: &Site<'_>,
        floor: &Floor,
        paints: &[Paint],
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (tool, icon, name, _) in TOOLS {
                ui.add_space(if tool == Tool::Place(KINDS[0]) || tool == Tool::Move { 9.0 } else { 0.0 });
                let button = Button::icon(icon, name);
                if ui.add(if tool == self.tool { button.primary() } else { button }).clicked() {
                    self.tool = tool;
                }
            }
            ui.add_space(12.0);
            self.room_size(ui, cx, room, floor, paints);
            if ui.add(Button::icon("mountain", "Make it a cave")).clicked() {
                cx.requests.push(Request::Edit(crate::editor::cave::first_steps(room)));
            }
            if ui.add(Button::icon("layout-dashboard", "Make it rooms and corridors")).clicked() {
                cx.requests.push(Request::Edit(crate::editor::cave::first_building_steps(room)));
            }
        });
        ui.horizontal_wrapped(|ui| {
            ui.set_min_height(32.0);

            match self.tool {
                Tool::Brush | Tool::Rectangle | Tool::Fill => swatches(ui, paints, &mut self.tile),
                Tool::Details => self.details.controls(ui, cx, room),
                Tool::Place(kind) => {
                    let picked = KINDS.iter().zip(&mut self.entries).find(|(other, _)| **other == kind);
                    if let Some((_, picked)) = picked {
                        brush_menu(ui, room, kind.section, "Place", picked);
                    }
                }
                _ => {}
            }
            let help = TOOLS.iter().find(|(tool, ..)| *tool == self.tool).map_or("", |(.., help)| help);
            ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
                ui.add(egui::Label::new(muted(help).small()).truncate())
            });
        });
    }

    fn room_size(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, room: &Site<'_>, floor: &Floor, paints: &[Paint]) {
        let mut size = floor.size();
        for ((name, sign), length) in [("Width", None), ("Height", Some("×"))].into_iter().zip(&mut size) {
            if let Some(sign) = sign {
                ui.label(muted(sign));
            }
            let value = DragValue::new(length).range(SHORTEST_SIDE..=ROOM_SIDE).speed(0.05).update_while_editing(false);
            ui.add(value).accessible_name(name).on_hover_text(name);
        }
        if size != floor.size() {
            // One drag is one step of the history.
            let gesture = Id::unique((
                "resize",
                ui.input(|input| input.pointer.press_start_time().unwrap_or(input.time).to_bits()),
            ));
            // What a drag has cut off comes back if it turns round.
            let known = self.unresized.take().filter(|(of, _)| *of == gesture);
            let mut resized = self.unresized.insert(known.unwrap_or((gesture, floor.clone()))).1.clone();
            resized.resize(size);
            cx.requests
                .push(Request::Edit(Edit::new("resize a room", resized.changes(&room.path, paints)).during(gesture)));
        }
    }
}

fn swatches(ui: &mut Ui, paints: &[Paint], picked: &mut Option<String>) {
    if paints.iter().all(|paint| Some(&paint.id) != picked.as_ref()) {
        *picked = paints
            .iter()
            .find(|paint| paint.passage == roguewright_engine::view::Passage::Wall)
            .map(|paint| paint.id.clone());
    }
    ui.spacing_mut().item_spacing.x = 5.0;
    for paint in paints {
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::click());
        sheet::paint_alone(ui, rect, paint.tile());
        let edge = if picked.as_ref() == Some(&paint.id) {
            Stroke::new(2.0, palette().accent)
        } else {
            Stroke::new(1.0, palette().strong_line)
        };
        ui.painter().rect_stroke(rect, 2, edge, StrokeKind::Outside);
        if finish(ui, response, Role::Button, &format!("Paint with {}", paint.name))
            .on_hover_text(&paint.name)
            .clicked()
        {
            *picked = Some(paint.id.clone());
        }
    }
    if let Some(paint) = paints.iter().find(|paint| picked.as_ref() == Some(&paint.id)) {
        ui.label(&paint.name);
    }
}
