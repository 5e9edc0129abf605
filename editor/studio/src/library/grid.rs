//! The tiles of the listed files or icons. The whole grid is one stop for Tab, and the arrow keys select within it.

use egui::{Align2, Key, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use roguewright_engine::internal::declare::ArtKind;
use roguewright_files::Catalog;
use roguewright_ui::controls::finish_toggle;
use roguewright_ui::controls::handle;
use roguewright_ui::game_icons::{self, Style};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::counted;
use super::shelf::{Listed, Thing};
use super::thumbnails::{self, Thumbnails};
use crate::requests::Request;

const GAP: f32 = 8.0;
/// The least width of a tile, for a file and for an icon.
const FILE_WIDTH: f32 = 116.0;
const ICON_WIDTH: f32 = 92.0;
/// The room under a thumbnail, for its name and its uses.
const CAPTION: f32 = 40.0;

#[derive(Default)]
pub struct Grid {
    /// The [key](Thing::key) of the selected thing.
    selected: String,
    /// Its place among those that are listed.
    place: usize,
    /// It is to be scrolled into view, once it is listed.
    is_sought: bool,
}

fn id() -> egui::Id {
    egui::Id::unique("art grid")
}

impl Grid {
    pub fn jump_to(&mut self, key: &str) {
        *self = Self { selected: key.into(), place: 0, is_sought: true };
    }

    /// If the selected thing is not listed, the first stands in for it.
    pub fn keep_selection_among(&mut self, things: &[Listed], catalog: &Catalog) {
        let is_it = |listed: &Listed| listed.of(catalog).key() == self.selected;
        if !things.get(self.place).is_some_and(is_it) {
            let place = things.iter().position(is_it);
            self.is_sought |= place.unwrap_or(0) != self.place;
            self.place = place.unwrap_or(0);
        }
    }

    pub fn selected<'a>(&self, things: &[Listed], catalog: &'a Catalog) -> Option<Thing<'a>> {
        things.get(self.place).map(|listed| listed.of(catalog))
    }

    fn select(&mut self, ui: &Ui, place: usize, thing: Thing<'_>) {
        (self.selected, self.place) = (thing.key().into(), place);
        ui.ctx().request_repaint();
    }

    /// `things` is not empty.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        things: &[Listed],
        catalog: &Catalog,
        thumbnails: &mut Thumbnails,
        requests: &mut Vec<Request>,
    ) {
        let room = ui.available_rect_before_wrap();
        let has_icons = matches!(things[0], Listed::Icon(_));
        let least = if has_icons { ICON_WIDTH } else { FILE_WIDTH };
        let columns = (((room.width() + GAP) / (least + GAP)) as usize).max(1);
        let width = (room.width() + GAP) / columns as f32 - GAP;
        let step = vec2(width, (least * 0.8).round() + CAPTION) + Vec2::splat(GAP);

        let whole = ui.interact(room, id(), Sense::focusable_noninteractive());
        let [right, down] = handle::arrows(ui, &whole);
        if [right, down] != [0; 2] {
            let moved = self.place.saturating_add_signed(right as isize + down as isize * columns as isize);
            let place = moved.min(things.len() - 1);
            self.select(ui, place, things[place].of(catalog));
            self.is_sought = true;
        }
        let mut is_played =
            whole.has_focus() && ui.input(|it| it.key_pressed(Key::Enter) || it.key_pressed(Key::Space));
        ScrollArea::vertical().id_salt(has_icons).auto_shrink(false).show_viewport(ui, |ui, shown| {
            ui.set_height(step.y * things.len().div_ceil(columns) as f32);
            let corner = ui.max_rect().min;
            let rect_of = |place: usize| {
                let cell = vec2((place % columns) as f32, (place / columns) as f32);
                Rect::from_min_size(corner + cell * step, step - Vec2::splat(GAP))
            };
            if std::mem::take(&mut self.is_sought) {
                ui.scroll_to_rect_animation(rect_of(self.place), None, egui::style::ScrollAnimation::none());
            }
            let [first, end] = [shown.top() / step.y, shown.bottom() / step.y + 1.0].map(|row| row as usize * columns);
            for (place, listed) in things.iter().enumerate().take(end).skip(first) {
                let thing = listed.of(catalog);
                if tile(ui, rect_of(place), thing, place == self.place, thumbnails) {
                    self.select(ui, place, thing);
                    whole.request_focus();
                    is_played = true;
                }
            }
        });
        if let Some(Thing::File(file)) = self.selected(things, catalog).filter(|_| is_played)
            && file.kind == ArtKind::Sound
        {
            requests.push(Request::Listen(file.path.clone()));
        }
        // The selected tile shows where the keyboard is, so the grid has no ring of its own.
        whole.widget_info(|| WidgetInfo::labeled(Role::ListBox, true, "Files and icons"));
    }
}

/// Returns whether it has been clicked.
fn tile(ui: &Ui, rect: Rect, thing: Thing<'_>, is_selected: bool, thumbnails: &mut Thumbnails) -> bool {
    let (colors, painter) = (palette(), ui.painter());
    let response = ui.interact(rect, egui::Id::unique(("tile", thing.key())), Sense::CLICK);
    let (fill, line) = match (is_selected, response.hovered()) {
        (true, _) if ui.memory(|memory| memory.has_focus(id())) => (colors.selected, colors.target.ink),
        (true, _) => (colors.selected, colors.focus),
        (false, true) => (colors.hover, colors.strong_line),
        (false, false) => (colors.panel, colors.line),
    };
    painter.rect(rect, 9, fill, (if is_selected { 1.5 } else { 1.0 }, line), StrokeKind::Inside);
    let window = rect.with_max_y(rect.bottom() - CAPTION + 4.0).shrink(4.0);
    let used = (counted(thing.uses().len(), "use"), colors.muted);
    let (status, ink) = match thing {
        Thing::Icon { name, uses } => {
            let ink = if uses.is_empty() { colors.text } else { colors.accent };
            game_icons::paint(
                painter,
                window.center() + vec2(0.0, 3.0),
                name,
                window.height() - 10.0,
                ink,
                Style::Flat,
            );
            if uses.is_empty() { (String::new(), colors.muted) } else { used }
        }
        Thing::File(file) => {
            thumbnails::paint(painter, window, thumbnails.get(&file.path));
            match file.fault {
                Some(_) => ("Missing".into(), colors.warning.ink),
                None if file.uses.is_empty() => ("Unused".into(), colors.faint),
                None => used,
            }
        }
    };
    let label = thing.label();
    let name = paint::line(painter, &label, theme::regular(theme::SMALL), colors.text, rect.width() - 12.0);
    let is_cut = name.elided;
    let name = paint::place(painter, window.center_bottom() + vec2(0.0, 4.0), Align2::CENTER_TOP, name);
    painter.text(name.center_bottom() + vec2(0.0, 1.0), Align2::CENTER_TOP, status, theme::regular(11.0), ink);
    let response = finish_toggle(ui, response, Role::ListBoxOption, &label, is_selected);
    if is_cut { response.on_hover_text(label) } else { response }.clicked()
}
