//! A tile sheet, from which tiles are picked by a click or a drag, and the picture of one tile of the game.

use egui::{Color32, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use roguewright_engine::view::{SheetTile, Square};
use roguewright_player::room::tiles::{Floor, Tile};
use roguewright_player::room::{Projection, Sheet};
use roguewright_ui::controls::finish;
use roguewright_ui::theme::palette;

const CELLS: std::ops::RangeInclusive<f32> = 18.0..=56.0;

/// Shows a sheet in the room that is left, with the tiles in `marked` outlined. Returns the numbers that have just been
/// picked, row by row. A drag picks every tile from one number to the other, or with Shift a block.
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
        let from = from.unwrap_or(here);
        let (block, is_block) = (view.rect(here).union(view.rect(from)), ui.input(|input| input.modifiers.shift));
        let run = number(from).min(number(here))..=number(from).max(number(here));
        let is_covered =
            |at: &Square| if is_block { block.contains(view.rect(*at).center()) } else { run.contains(&number(*at)) };
        let rows = Rect::from_x_y_ranges(rect.x_range(), block.y_range()).shrink(1.0);
        let covered: Vec<_> = view.visible(rows, size).filter(is_covered).collect();
        for at in &covered {
            painter.rect_stroke(view.rect(*at), 0, Stroke::new(1.5, palette().bright), StrokeKind::Inside);
        }
        let is_picked = response.clicked() || response.drag_stopped();
        response.on_hover_text_at_pointer(match covered.len() {
            0 | 1 => format!("Tile {}", number(here)),
            count => format!("{count} tiles. Hold Shift to pick a block."),
        });
        covered.into_iter().filter(|_| is_picked && !sheet.grid.contains(&0)).map(number).collect()
    });
    shown.inner
}

/// Paints a tile with no neighbours of its own kind, so that its edges can be seen.
pub fn paint_alone(ui: &Ui, rect: Rect, tile: Tile<'_>) {
    let alone = |at| Some(usize::from(at != Square::default()));
    Floor::new(ui.ctx(), [1, 1], vec![tile, Tile { id: "", ..tile }], alone, 0.0)
        .paint(&ui.painter_at(rect), Projection { origin: rect.min, cell: rect.width() });
}
