//! The screen on which the next stop is chosen.

use egui::{Align, Layout, Rect, RichText, ScrollArea, Ui, UiBuilder};
use roguewright_engine::Input;
use roguewright_engine::view::{MapView, View};
use roguewright_ui::controls::muted;
use roguewright_ui::theme::{self, palette};

use crate::map::{self, Grid, Mode};

pub fn show(ui: &mut Ui, rect: Rect, view: &View, map: &MapView) -> Option<Input> {
    let (body, foot) = rect.shrink(8.0).split_top_bottom_at_y(rect.bottom() - 84.0);
    let mut ui = ui.new_child(UiBuilder::new().max_rect(body).layout(Layout::top_down(Align::Center)));
    if let Some(act) = &view.act {
        ui.label(RichText::new(&act.name).font(theme::bold(24.0)).color(palette().bright));
        ui.label(muted(&act.look.flavor).italics());
    }
    if map.stops.iter().any(|stop| stop.input.is_some()) {
        ui.colored_label(palette().accent, "Choose where to go.");
    }
    map::legend(&ui, foot, map);
    let shown = ScrollArea::horizontal().auto_shrink(false).show(&mut ui, |ui| {
        let grid = Grid::fitting(ui, map);
        map::follow(ui, grid, map);
        map::show(ui, grid, map, Mode::Played)
    });
    map.stops[shown.inner?].input
}
