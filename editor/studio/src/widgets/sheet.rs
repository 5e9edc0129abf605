//! A tile sheet, from which tiles are picked by a click or a drag.

use egui::{Color32, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use roguewright_engine::view::{SheetTile, Square};
use roguewright_player::room::{Projection, Sheet};
use roguewright_ui::controls::finish;
use roguewright_ui::theme::palette;

const CELLS: std::ops::RangeInclusive<f32> = 18.0..=56.0;

/// Shows a sheet in the room that is left, with the tiles in `marked` outlined. Returns the numbers that have just been
/// picked, row by row.
pub fn show(ui: &mut Ui, sheet: &Sheet, marked: &[u32]) -> Vec<u32> {
    let size = sheet.grid.map(|side| side as i32);
    let cells = vec2(size[0].max(1) as f32, size[1].max(1) as f32);
    let cell =
        ((ui.available_size() - Vec2::splat(12.0)) / cells).min_elem().clamp(*CELLS.start(), *CELLS.end()).floor();
    let shown = ScrollArea::both().id_salt("sheet").show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(cells * cell, Sense::click_and_drag());
        let (view, response) =
            (Projection { origin: rect.min, cell }, finish(ui, response, Role::Canvas, "The tile sheet"));
        let number = |at: Square| (at.y * size[0] + at.x + 1) as u32;
        let painter = ui.painter();
        painter.rect_filled(rect, 0, palette().sunken);
        for at in view.visible(ui.clip_rect(), size) {
            let tile = sheet.still(SheetTile::plain(number(at)));
            tile.into_iter().for_each(|piece| piece.paint(painter, view.rect(at).shrink(0.5), Color32::WHITE));
            if marked.contains(&number(at)) {
                painter.rect_stroke(view.rect(at), 0, Stroke::new(1.0, palette().accent), StrokeKind::Inside);
            }
        }
        let cell_at = |place| view.square_at(rect.shrink(0.5).clamp(place));
        let Some(here) = response.interact_pointer_pos().or(response.hover_pos()).map(cell_at) else {
            return Vec::new();
        };
        if response.drag_started() {
            let origin = ui.input(|input| input.pointer.press_origin()).map_or(here, cell_at);
            ui.data_mut(|data| data.insert_temp(response.id, origin));
        }
        let from = ui.data(|data| data.get_temp(response.id)).filter(|_| response.dragged() || response.drag_stopped());
        let covered = view.rect(here).union(view.rect(from.unwrap_or(here)));
        painter.rect_stroke(covered, 0, Stroke::new(1.5, palette().bright), StrokeKind::Inside);
        let is_picked = response.clicked() || response.drag_stopped();
        response.on_hover_text_at_pointer(format!("Tile {}", number(here)));
        let inside: Rect = covered.shrink(1.0);
        view.visible(inside, size).filter(|_| is_picked && !sheet.grid.contains(&0)).map(number).collect()
    });
    shown.inner
}
