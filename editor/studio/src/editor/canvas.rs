//! The panel above the page of a room, a map rule, an animation, a tile, a view or a picture, and the choice of which painter fills it.

use egui::{Margin, Panel, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_ui::controls::Button;

use super::cave::{self, CavePainter};
use super::context::EditContext;
use super::dungeon::{self, DungeonPainter};
use super::firing_range::{self, RangePanel};
use super::framing::{self, FramingPainter};
use super::generated::Seed;
use super::map::MapPainter;
use super::panel_frame;
use super::room::RoomPainter;
use super::slicer::Slicer;
use super::tile_picker::{self, TilePicker};
use super::view_preview::ViewPreview;
use super::waves::{self, WaveTimeline};

const LEAST_HEIGHT: f32 = 200.0;

#[derive(Default)]
pub struct Canvas {
    seed: Seed,
    room: RoomPainter,
    cave: CavePainter,
    map: MapPainter,
    dungeon: DungeonPainter,
    slicer: Slicer,
    framing: FramingPainter,
    range: RangePanel,
    waves: WaveTimeline,
    tiles: TilePicker,
    view: ViewPreview,
}

impl Canvas {
    /// Prepares to show a place.
    pub fn arrive(&mut self, place: &Path) {
        self.framing.arrive(place);
    }

    /// Shows the panel, if `entry` has a painter. `variant` is the entry, or its upgrade while that is on show.
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>, variant: &Site<'_>) {
        let is_animation = entry.path.section() == Some(Section::Animations) && entry.path.keys().len() == 2;
        let is_view = entry.path.section() == Some(Section::Views) && entry.path.keys().len() == 2;
        let is_framed = self.framing.is_open && framing::has_picture(variant);
        if is_animation || is_framed || is_view || tile_picker::suits(entry) {
            let tallest = (ui.available_height() * 0.85).max(LEAST_HEIGHT);
            let zoom = (ui.ctx().zoom_factor() * 10.0).round() as u32;
            let panel = Panel::top(("picture canvas", zoom, is_animation, is_view, cx.session.is_some()))
                .frame(panel_frame(Margin::symmetric(14, 8)))
                .resizable(true)
                .default_size(tallest * 0.62)
                .size_range(LEAST_HEIGHT..=tallest);
            panel.show(ui, |ui| {
                // Otherwise the panel would shrink to an entry that has no picture yet, and stay so small.
                ui.set_min_height(ui.available_height());
                match () {
                    () if is_animation => self.slicer.show(ui, cx, entry),
                    () if is_framed => self.framing.show(ui, cx, variant),
                    () if is_view => self.view.show(ui, cx, entry),
                    () => self.tiles.show(ui, cx, entry),
                }
            });
        } else if firing_range::suits(entry) {
            self.range.show(ui, cx, entry);
        } else {
            if waves::suits(entry) {
                self.waves.show(ui, cx, entry);
            }
            self.show_place(ui, cx, entry);
        }
    }

    /// For the preview: an animation in motion.
    pub fn show_animation(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
        self.slicer.preview(ui, cx, entry);
    }

    /// For the preview: the way to the painter of an entry's picture, if it has one.
    pub fn show_framing_button(&mut self, ui: &mut Ui, variant: &Site<'_>) {
        if framing::has_picture(variant) && ui.add(Button::new("crop", "Crop and focus").quiet()).clicked() {
            self.framing.is_open ^= true;
        }
    }

    /// Shows the panel, if `entry` is a room or a map rule.
    fn show_place(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, entry: &Site<'_>) {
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
