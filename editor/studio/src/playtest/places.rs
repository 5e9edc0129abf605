//! The Map panel: where the heroes are, and the places that they have been to.

use crate::widgets::map::{self, Grid, Mode};
use egui::{Role, ScrollArea, Sense, Ui, vec2};
use roguewright_engine::internal::timeline::{Chapter, ChapterKind};
use roguewright_engine::view::{DungeonView, MapView};
use roguewright_player::room::Projection;
use roguewright_ui::controls::{ListItem, caption, finish};
use roguewright_ui::theme::{as_game, palette};

use super::live::LiveRun;

const MAP_HEIGHT: f32 = 230.0;

pub fn title(chapter: &Chapter) -> String {
    if chapter.floor == 0 { chapter.name.clone() } else { format!("Floor {}: {}", chapter.floor, chapter.name) }
}

impl LiveRun {
    pub fn places(&mut self, ui: &mut Ui) {
        let dungeon = self.session.arena().map(|arena| &arena.dungeon).filter(|dungeon| dungeon.chambers.len() > 1);
        match (dungeon, &self.session.view().map) {
            (Some(dungeon), _) => as_game(ui, |ui| rooms(ui, dungeon)),
            (_, Some(map)) => as_game(ui, |ui| stops(ui, map)),
            _ => {}
        }
        caption(ui, "Rewind to");
        let timeline = self.session.timeline();
        let mut wanted = None;
        ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for chapter in timeline.chapters() {
                let icon = match chapter.kind {
                    ChapterKind::Battle => "swords",
                    ChapterKind::Room => "door-open",
                    ChapterKind::Scene => "scroll-text",
                    ChapterKind::Map => "route",
                };
                let title = title(chapter);
                let is_muted = chapter.position > timeline.position();
                if ui
                    .add(ListItem { selected: chapter == timeline.chapter(), is_muted, ..ListItem::new(icon, &title) })
                    .clicked()
                {
                    wanted = Some(chapter.position);
                }
            }
        });
        if let Some(position) = wanted {
            self.session.seek(position);
        }
    }
}

fn stops(ui: &mut Ui, map: &MapView) {
    egui::Frame::new().fill(palette().sunken).corner_radius(8).show(ui, |ui| {
        ui.set_height(MAP_HEIGHT);
        ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
            let grid = Grid::fitting(ui, map);
            map::follow(ui, grid, map);
            map::show(ui, grid, map, Mode::Played)
        });
    });
}

fn rooms(ui: &mut Ui, dungeon: &DungeonView) {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), MAP_HEIGHT), Sense::hover());
    let here = dungeon.chambers.get(dungeon.here).map(|chamber| chamber.at).unwrap_or_default();
    let view = Projection::centered(rect, here, 44.0);
    ui.painter().rect_filled(rect, 8, palette().hole);
    crate::widgets::dungeon::paint(&ui.painter_at(rect), view, dungeon, Some(dungeon.here));
    finish(ui, response, Role::Image, "The rooms that have been seen");
}
