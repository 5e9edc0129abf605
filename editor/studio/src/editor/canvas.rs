//! The panel above the page of a room or a map rule, and the choice of which painter fills it.

use egui::{Margin, Panel, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Section;

use super::cave::{self, CavePainter};
use super::context::EditContext;
use super::dungeon::{self, DungeonPainter};
use super::generated::Seed;
use super::map::MapPainter;
use super::panel_frame;
use super::room::RoomPainter;

const LEAST_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub struct Canvas {
    seed: Seed,
    room: RoomPainter,
    cave: CavePainter,
    map: MapPainter,
    dungeon: DungeonPainter,
}

impl Canvas {
    /// Shows the panel, if `entry` is a room or a map rule.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        let Some(section @ (Section::MapRules | Section::Rooms)) = entry.path.section() else { return };
        if entry.path.keys().len() != 2 {
            return;
        }
        let is_dungeon = dungeon::is_dungeon(entry);
        let cave = cave::shown_by(entry);
        let tallest = (ui.available_height() * 0.8).max(LEAST_HEIGHT);
        let share = if section == Section::Rooms && cave.is_none() || is_dungeon {
            0.8
        } else if cave.is_some() {
            0.65
        } else {
            0.5
        };
        let panel = Panel::top(("canvas", section.id(), cx.session.is_some(), is_dungeon, cave.is_some()))
            .frame(panel_frame(Margin::symmetric(14, 8)))
            .resizable(true)
            .default_size(tallest * share)
            .size_range(LEAST_HEIGHT..=tallest);
        panel.show(ui, |ui| match &cave {
            Some(room) => self.cave.show(ui, cx, &mut self.seed, room),
            None if section == Section::Rooms => self.room.show(ui, cx, entry),
            None if is_dungeon => self.dungeon.show(ui, cx, &mut self.seed, entry),
            None => self.map.show(ui, cx, &mut self.seed, entry),
        });
    }

    /// For the preview: what lies on the routes through the map or the dungeon on show.
    pub fn show_routes(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, rule: &Site<'_>) {
        self.map.routes(ui, cx, self.seed, rule);
        self.dungeon.solution(ui, cx, self.seed, rule);
    }
}
