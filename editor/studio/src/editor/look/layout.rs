//! The middle of the layout editor: what the layout is shown with, the canvas, and the cases that are hardest to fit.

use egui::{Align, Frame, Layout, Margin, Panel, Rect, Role, Sense, Ui, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::{Shape, capitalize};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::skin::{Purpose, State};
use roguewright_player::preview::{Device, Example, Examples, Picture, Showing, Traced};
use roguewright_player::skin;
use roguewright_ui::controls::{Button, finish, muted};
use roguewright_ui::theme::palette;
use serde::Deserialize;
use serde::de::value::{Error, StrDeserializer};

use super::canvas::{self, Canvas};
use super::{pins, selected_node};
use crate::editor::context::EditContext;
use crate::editor::tree::Tree;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, search_menu};

/// A narrower canvas has no room for other cases beside it.
const LEAST_WIDTH_FOR_OTHERS: f32 = 480.0;
const ZOOM_STEP: f32 = 1.4;

#[derive(Default)]
pub struct LayoutPage {
    /// The layout that `choices` are for, what it draws, and the edition of the examples.
    shown: Option<(Path, Purpose, u64)>,
    choices: Vec<Example>,
    chosen: usize,
    device: Device,
    /// The id of the state that the layout is shown in.
    state: Option<String>,
    canvas: Canvas,
    others: [Picture; 2],
}

/// A chip that opens a list. Returns what has been picked from it.
pub fn chooser<T>(ui: &mut Ui, name: &str, now: &str, items: impl FnOnce() -> Vec<Item<T>>) -> Option<T> {
    search_menu(&ui.add(Chip::tinted(now, name, palette().plain).with_arrow()), 260.0, items)
}

/// Adds the id of each state that these layers ask about.
fn asked_states<'a>(json: &'a Json, found: &mut Vec<&'a str>) {
    found.extend(json.text("state"));
    json.fields().map(|(_, inner)| inner).chain(json.items()).for_each(|inner| asked_states(inner, found));
}

impl LayoutPage {
    pub fn selected_layer(&self) -> Option<&Traced> {
        self.canvas.selected.as_ref()
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &mut EditContext<'_>,
        tree: &mut Tree,
        site: &Site<'_>,
        examples: &Examples,
    ) {
        let skin = skin::current(ui.ctx());
        let layout = site
            .path
            .field()
            .and_then(|id| skin.entries.layouts.get(id))
            .filter(|it| it.is_default == cx.is_read_only());
        let Some(layout) = layout else {
            ui.centered_and_justified(|ui| ui.label(muted("It is a draft or has an error, and so is not drawn.")));
            return;
        };
        let key = (site.path.clone(), layout.entry.purpose, examples.edition());
        if self.shown.as_ref() != Some(&key) {
            let was = self.choices.get(self.chosen).map(|example| example.entry.clone());
            self.choices = examples.for_layout(layout, ui);
            let is_meant = |example: &Example| {
                let traits = skin.traits(&example.entry);
                let (tag, hero) = (layout.entry.tag.as_ref(), layout.entry.hero.as_ref());
                tag.is_none_or(|tag| traits.tags.contains(tag))
                    && hero.is_none_or(|hero| traits.heroes.contains(hero))
                    && (!layout.entry.only_named || traits.look.layout.as_deref() == Some(&layout.id))
            };
            let same =
                self.choices.iter().position(|example| Some(&example.entry) == was.as_ref() && is_meant(example));
            self.chosen = same.or_else(|| self.choices.iter().position(is_meant)).unwrap_or_default();
            self.state.take_if(|_| self.shown.as_ref().is_none_or(|(path, ..)| *path != site.path));
            self.shown = Some(key);
            self.canvas.look_again();
        }

        // A card is scaled as a whole, and so is the same on every device.
        let is_card = self.choices[self.chosen].purpose == Purpose::Card;
        let device = if is_card { Device::Desktop } else { self.device };
        let bar =
            Panel::top("layout bar").frame(Frame::new().fill(palette().sunken).inner_margin(Margin::symmetric(12, 8)));
        bar.resizable(false).show_separator_line(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| self.toolbar(ui, cx, site, device, is_card));
        });
        let state = self.state.as_deref().and_then(|id| State::deserialize(StrDeserializer::<Error>::new(id)).ok());
        let example = self.choices[self.chosen].clone();
        let showing = Showing { examples, example: &example, device, layout: Some(layout), states: state.as_slice() };

        let mut room = ui.available_rect_before_wrap();
        let is_part =
            layout.entry.purpose != example.purpose || example.purpose == Purpose::Fighter || example.is_made_up();
        if room.width() >= LEAST_WIDTH_FOR_OTHERS && !is_part {
            let (canvas, others) = if is_card || device == Device::Phone {
                room.split_left_right_at_fraction(0.68)
            } else {
                room.split_top_bottom_at_fraction(0.66)
            };
            room = canvas;
            self.other_cases(ui, others, showing);
        }
        let selected = selected_node(cx, site).map(|layer| layer.path);
        if let Some(path) = self.canvas.show(ui, cx, room, showing, device, selected.as_ref()) {
            tree.reveal(&path);
            cx.selection.jump_to(Some(path).filter(|path| *path != site.path));
            ui.ctx().request_repaint();
        }
    }

    fn toolbar(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, site: &Site<'_>, device: Device, is_card: bool) {
        let before = (self.chosen, self.device);
        ui.label(muted("Showing"));
        let examples =
            || self.choices.iter().enumerate().map(|(index, example)| Item::new("", &example.name, index)).collect();
        self.chosen = chooser(ui, "Showing", &self.choices[self.chosen].name, examples).unwrap_or(self.chosen);

        let mut asked = Vec::new();
        asked_states(site.json(), &mut asked);
        let declared = site.packages.node("in_state").and_then(|node| node.field("state"));
        if let Some(Shape::Choice(states)) = declared.map(|field| &field.shape) {
            let is_of_device = |id: &str| Device::ALL.iter().any(|device| device.state() == Some(id));
            let states = || states.iter().filter(|state| asked.contains(&&*state.id) && !is_of_device(&state.id));
            let now =
                states().find(|state| Some(&state.id) == self.state.as_ref()).map(|state| capitalize(&state.label));
            let items = || {
                let others =
                    states().map(|it| Item::new("", &capitalize(&it.label), Some(it.id.clone())).with_help(&it.help));
                [Item::new("", "As it is", None)].into_iter().chain(others).collect()
            };
            if let Some(state) = chooser(ui, "State", now.as_deref().unwrap_or("As it is"), items) {
                self.state = state;
            }
        }
        if !is_card {
            let devices = || Device::ALL.map(|device| Item::new("", device.label(), device)).into();
            self.device = chooser(ui, "Device", self.device.label(), devices).unwrap_or(self.device);
        }
        if before != (self.chosen, self.device) {
            self.canvas.look_again();
        }

        let placer = self.canvas.selected.as_ref().and_then(|layer| canvas::placer(cx, layer, device));
        ui.allocate_ui_with_layout(vec2(236.0, 24.0), Layout::left_to_right(Align::Center), |ui| {
            pins::alignment(ui, cx, placer.as_ref());
            ui.add_space(8.0);
            for (icon, name, factor) in [("zoom-out", "Zoom out", 1.0 / ZOOM_STEP), ("zoom-in", "Zoom in", ZOOM_STEP)] {
                if ui.add(Button::icon(icon, name).quiet()).clicked() {
                    self.canvas.zoom_by(factor);
                }
            }
            if ui.add(Button::icon("scan", "Fit to the canvas").quiet()).clicked() {
                self.canvas.look_again();
            }
        });
    }

    /// The cards that are hardest to fit, or the same screen on the other devices. A click puts one on the canvas.
    fn other_cases(&mut self, ui: &mut Ui, room: Rect, showing: Showing<'_>) {
        canvas::dots(ui, room);
        let is_card = showing.example.purpose == Purpose::Card;
        let cases: Vec<_> = match is_card {
            true => showing.examples.hardest_cards().into_iter().map(|card| (card, showing.device)).collect(),
            false => Device::ALL
                .into_iter()
                .filter(|device| *device != showing.device)
                .map(|device| (showing.example.clone(), device))
                .collect(),
        };
        let (title, room) = room.shrink2(vec2(8.0, 4.0)).split_top_bottom_at_y(room.top() + 24.0);
        ui.place(title, egui::Label::new(muted(if is_card { "Hardest to fit" } else { "On other devices" }).small()));
        let is_beside = room.height() > room.width();
        let share =
            if is_beside || cases.first().is_some_and(|(_, device)| *device != Device::Phone) { 0.5 } else { 0.25 };
        let cells =
            if is_beside { room.split_top_bottom_at_fraction(share) } else { room.split_left_right_at_fraction(share) };
        for (index, ((example, device), cell)) in cases.iter().zip([cells.0, cells.1]).enumerate() {
            let case = Showing { example, device: *device, ..showing };
            let rect = case.fitted_in(cell.shrink(4.0));
            self.others[index].show(ui, rect, case);
            let name = format!("Show {}", if is_card { &example.name } else { device.label() });
            let response = ui.interact(rect, ui.scope_id().with(("other case", index)), Sense::click());
            if finish(ui, response, Role::Button, &name).clicked() {
                self.chosen = self.choices.iter().position(|choice| choice == example).unwrap_or(self.chosen);
                self.device = if is_card { self.device } else { *device };
                self.canvas.look_again();
                ui.ctx().request_repaint();
            }
        }
    }
}
