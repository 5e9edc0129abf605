//! Painting a room's layers with tiles straight from a sheet.

use egui::{Color32, Popup, PopupCloseBehavior, Role, Sense, Stroke, StrokeKind, Ui, Vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::view::{LayerLevel, Look, SheetTile, Square};
use roguewright_player::room::Sheet;
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::theme::palette;

use crate::editor::context::EditContext;
use crate::project::{Change, Edit, playable};
use crate::widgets::dropdown::brush_menu;
use crate::widgets::sheet;

pub struct LayerBrush {
    /// Its place among the room's layers.
    layer: usize,
    /// With 0, the brush rubs out.
    tile: u32,
}

impl Default for LayerBrush {
    fn default() -> Self {
        Self { layer: 0, tile: 1 }
    }
}

impl LayerBrush {
    pub fn controls(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, room: &Site<'_>) {
        let Some(first_sheet) = playable(room, Section::TileSheets).next() else {
            return drop(ui.label(muted("The game has no tile sheets yet.")));
        };
        let layers = Look::of(room.json()).layers;
        self.layer = self.layer.min(layers.len().saturating_sub(1));
        // What is used most comes first, where no new layer moves it.
        if let Some(layer) = layers.get(self.layer) {
            self.brush(ui, &layer.sheet);
            if playable(room, Section::TileSheets).nth(1).is_some() {
                let mut sheet = Some(layer.sheet.clone());
                brush_menu(ui, room, Section::TileSheets, "From", &mut sheet);
                // The menu falls back on the first sheet if the layer's is gone, which is no choice of the designer's.
                let is_known = playable(room, Section::TileSheets).any(|id| id == layer.sheet);
                if let Some(other) = sheet.filter(|sheet| is_known && *sheet != layer.sheet) {
                    let path = room.path.join("look").join("layers").join(self.layer).join("sheet");
                    cx.edit("change a layer's sheet", Change::Set(path, Some((*other).into())));
                }
            }
        }
        for (label, name, level) in [("Layer below", "Details", "below"), ("Layer above", "Overhead", "above")] {
            if ui.add(Button::new("plus", label).quiet().small()).clicked() {
                let numbered = (2..).map(|number| format!("{name} {number}"));
                let mut names = [name.to_owned()].into_iter().chain(numbered);
                let name = names.find(|name| layers.iter().all(|layer| layer.name != *name)).unwrap_or_default();
                let sheet = layers.get(self.layer).map_or(&first_sheet, |layer| &layer.sheet);
                let layer =
                    Json::object([("name", (*name).into()), ("sheet", (**sheet).into()), ("level", level.into())]);
                cx.edit("add a layer", Change::Insert(room.path.join("look").join("layers").join(layers.len()), layer));
                (self.layer, self.tile) = (layers.len(), self.tile.max(1));
            }
        }
        for (place, layer) in layers.iter().enumerate() {
            let icon = if layer.level == LayerLevel::Above { "arrow-up-to-line" } else { "arrow-down-to-line" };
            let button = Button::new(icon, &layer.name).small();
            if ui.add(if place == self.layer { button.primary() } else { button }).clicked() {
                self.layer = place;
            }
        }
    }

    /// The brush's tile, which opens the sheet, and the eraser.
    fn brush(&mut self, ui: &mut Ui, sheet: &str) {
        let Some(sheet) = Sheet::of(ui.ctx(), sheet) else { return };
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(32.0), Sense::click());
        sheet
            .still(SheetTile::plain(self.tile))
            .into_iter()
            .for_each(|it| it.paint(ui.painter(), rect, Color32::WHITE));
        ui.painter().rect_stroke(rect, 2, Stroke::new(2.0, palette().accent), StrokeKind::Outside);
        let response = finish(ui, response, Role::Button, "Pick from the sheet").on_hover_text("Pick from the sheet");
        Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClick).show(|ui| {
            ui.set_max_size(Vec2::new(520.0, 360.0));
            self.tile = sheet::show(ui, &sheet, &[self.tile]).first().copied().unwrap_or(self.tile);
        });
        let rubber = Button::icon("eraser", "Rub details out");
        if ui.add(if self.tile == 0 { rubber.primary() } else { rubber }).clicked() {
            self.tile = 0;
        }
    }

    /// A room's look with these cells painted.
    pub fn painted(&self, mut look: Look, stroke: &[Square]) -> Look {
        let Some(layer) = look.layers.get_mut(self.layer) else { return look };
        for (x, y) in stroke.iter().map(|at| (at.x as usize, at.y as usize)) {
            layer.rows.resize(layer.rows.len().max(y + 1), String::new());
            let mut tiles: Vec<_> = SheetTile::all_in(&layer.rows[y]).collect();
            tiles.resize(tiles.len().max(x + 1), SheetTile::default());
            tiles[x] = SheetTile::plain(self.tile);
            layer.rows[y] = SheetTile::line(&tiles);
        }
        look
    }

    pub fn edit(&self, room: &Site<'_>, stroke: &[Square]) -> Option<Edit> {
        let look = self.painted(Look::of(room.json()), stroke);
        let rows = Json::array(look.layers.get(self.layer)?.rows.iter().map(|row| row.as_str().into()));
        Some(Edit::new(
            "paint a layer",
            [Change::Set(room.path.join("look").join("layers").join(self.layer).join("rows"), Some(rows))],
        ))
    }
}
