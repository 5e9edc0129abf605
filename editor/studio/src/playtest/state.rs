//! The State panel: all that the fighters have, to see and to change.

use egui::{DragValue, Frame, Margin, Popup, Response, Role, ScrollArea, Sides, Ui};
use roguewright_engine::Number;
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::timeline::{Figure, Holder, Holding, Timeline, Tweak};
use roguewright_engine::view::Pile;
use roguewright_ui::controls::{self, Button, ListItem, muted, strong};
use roguewright_ui::theme::palette;

use super::live::{LiveRun, Notice};
use super::playable;
use crate::requests::Request;
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, entry_item, item_at, search_menu};

/// One frame of the panel.
struct StatePanel<'a> {
    root: &'a Site<'a>,
    timeline: &'a Timeline,
    requests: &'a mut Vec<Request>,
    tweak: Option<Tweak>,
}

impl LiveRun {
    pub fn state(&mut self, ui: &mut Ui, root: &Site<'_>, requests: &mut Vec<Request>) {
        let mut sheet = StatePanel { root, timeline: self.session.timeline(), requests, tweak: None };
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let frame = Frame::new().fill(palette().panel).stroke((1.0, palette().line)).corner_radius(8);
            let frame = frame.inner_margin(Margin::symmetric(10, 6)).outer_margin(Margin::symmetric(4, 0));
            for holder in Timeline::sheet(self.session.run()) {
                ui.push_id(holder.thing.id, |ui| frame.show(ui, |ui| sheet.holder(ui, &holder)));
            }
            let delays = Timeline::delays(self.session.run());
            if !delays.is_empty() {
                frame.show(ui, |ui| sheet.delays(ui, delays));
            }
        });
        if let Some(tweak) = sheet.tweak {
            self.notice = self.session.tweak(tweak).err().map(Notice::warning);
            ui.ctx().request_repaint();
        }
    }
}

impl StatePanel<'_> {
    fn holder(&mut self, ui: &mut Ui, holder: &Holder) {
        let thing = &holder.thing;
        let is_hero = holder.thing.entry.section() == Some(Section::Heroes);
        ui.spacing_mut().item_spacing.y = 3.0;
        let name = format!("Add to {}", thing.name);
        let title = |ui: &mut Ui| {
            self.icon(ui, &thing.entry);
            ui.add(egui::Label::new(strong(&thing.name)).truncate());
        };
        let (_, add) = Sides::new().shrink_left().show(ui, title, |ui| ui.add(Button::icon("plus", &name).quiet()));
        let sections: &[Section] = match (is_hero, holder.is_fighter) {
            (true, _) => &[
                Section::Statuses,
                Section::Relics,
                Section::Items,
                Section::Weapons,
                Section::Mutations,
                Section::Variables,
            ],
            (_, true) => &[Section::Statuses, Section::Mutations, Section::Variables],
            _ => &[Section::Variables],
        };
        if let Some(tweak) = self.pick(&add, sections).and_then(|entry| self.giving(thing, &entry, Pile::Deck)) {
            self.tweak = Some(tweak);
        }
        for figure in &holder.figures {
            self.figure(ui, figure, &thing.name);
        }
        if !holder.belongings.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for held in &holder.belongings {
                    self.chip(ui, held, None);
                }
            });
        }
        for (pile, cards) in &holder.own_piles {
            ui.label(muted(format!("{} · {}", pile.to_uppercase(), cards.len())).size(11.0));
            ui.horizontal_wrapped(|ui| cards.iter().for_each(|card| self.chip(ui, card, None)));
        }
        for (pile, cards) in &holder.piles {
            let title = format!("{} · {}", pile.label().to_uppercase(), cards.len());
            let name = format!("Add a card to the {}", pile.label());
            let header = egui::CollapsingHeader::new(muted(title).size(11.0)).id_salt(pile.label());
            header.default_open(*pile == Pile::Hand).show_unindented(ui, |ui| {
                ui.horizontal_wrapped(|ui| {
                    for card in cards {
                        self.chip(ui, card, Some(*pile));
                    }
                    let add = ui.add(Button::icon("plus", &name).quiet().small());
                    if let Some(tweak) =
                        self.pick(&add, &[Section::Cards]).and_then(|card| self.giving(thing, &card, *pile))
                    {
                        self.tweak = Some(tweak);
                    }
                });
            });
        }
    }

    /// Lists the steps that wait for later. A click on one goes to its row.
    fn delays(&mut self, ui: &mut Ui, delays: Vec<(Path, String)>) {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.label(strong("Waiting"));
        for (row, words) in delays {
            if ui.add(ListItem::new("timer", &words)).clicked() {
                self.requests.push(Request::ShowBeside(row));
            }
        }
    }

    fn icon(&self, ui: &mut Ui, entry: &Path) {
        let item = item_at(self.root, entry, ());
        controls::icon(ui, if item.icon.is_empty() { "settings" } else { &item.icon }, item.color);
    }

    /// The tweak that gives an entry. A status or a variable starts at 1, and can then be changed like the others.
    fn giving(&self, to: &Holding, entry: &Path, pile: Pile) -> Option<Tweak> {
        let (section, id) = entry.section().zip(entry.field_at(1))?;
        let what = self.timeline.entry(section, id)?;
        Some(if matches!(section, Section::Statuses | Section::Variables) {
            Tweak::Set { of: to.id, what, to: Number::ONE }
        } else {
            Tweak::Give { to: to.id, what, pile }
        })
    }

    fn figure(&mut self, ui: &mut Ui, figure: &Figure, holder: &str) {
        let id = ui.scope_id().with((figure.of, &figure.entry));
        let actual: f64 = figure.value.to_string().parse().unwrap_or_default();
        // A drag is one change, made when it ends.
        let mut value = ui.data(|data| data.get_temp(id)).unwrap_or(actual);
        let decimals = if figure.entry.section() == Some(Section::Variables) { 3 } else { 0 };
        let field = DragValue::new(&mut value).speed(0.2).max_decimals(decimals).update_while_editing(false);
        let field = field.custom_formatter(|value, _| egui::emath::round_to_decimals(value, decimals).to_string());
        let label = |ui: &mut Ui| {
            self.icon(ui, &figure.entry);
            ui.add(egui::Label::new(&figure.name).truncate());
        };
        let (_, response) = ui.push_id(id, |ui| Sides::new().shrink_left().show(ui, label, |ui| ui.add(field))).inner;
        let response = response.accessible_name(format!("{} of {holder}", figure.name));
        if response.dragged() {
            ui.data_mut(|data| data.insert_temp(id, value));
            return;
        }
        ui.data_mut(|data| data.remove::<f64>(id));
        if (response.changed() || response.drag_stopped()) && value != actual {
            let to = format!("{:.decimals$}", value.clamp(-1e12, 1e12)).parse().ok();
            self.tweak = to.map(|to| Tweak::Set { of: figure.of, what: figure.what, to });
        }
    }

    /// Shows a card or a belonging, with a menu to move or remove it. `pile` is where a card is.
    fn chip(&mut self, ui: &mut Ui, thing: &Holding, pile: Option<Pile>) {
        let tint = if pile.is_some() { palette().plain } else { palette().reference };
        let name = pile.map_or("Held".into(), |pile| format!("In the {}", pile.label()));
        let response = ui.add(Chip::tinted(&thing.name, &name, tint));
        Popup::menu(&response).width(220.0).show(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut item =
                |icon, label: &str| ui.add(ListItem { role: Role::MenuItem, ..ListItem::new(icon, label) }).clicked();
            let piles = [Pile::Hand, Pile::Draw, Pile::Discard, Pile::Exhaust];
            let can_move = pile.is_some_and(|pile| piles.contains(&pile));
            let destinations: &[Pile] = if can_move { &piles } else { &[] };
            for &other in destinations {
                let label = if other == Pile::Draw {
                    "On top of the draw pile".into()
                } else {
                    format!("To the {}", other.label())
                };
                if (Some(other) != pile || other == Pile::Draw) && item("arrow-right", &label) {
                    self.tweak = Some(Tweak::Move { card: thing.id, pile: other });
                }
            }
            if item("trash-2", "Take away") {
                self.tweak = Some(Tweak::Remove { thing: thing.id });
            }
            if item("pencil", "Edit") {
                self.requests.push(Request::ShowBeside(thing.entry.clone()));
            }
        });
    }

    /// A menu under a button, of the entries of these sections, which narrows as one types.
    fn pick(&self, button: &Response, sections: &[Section]) -> Option<Path> {
        let items = |section: &Section| {
            let noun = self.root.packages.section(*section).map(|it| it.label.to_lowercase()).unwrap_or_default();
            let item = |id: String| Item {
                detail: noun.clone(),
                ..entry_item(self.root, *section, &id, Path::entry(*section, &id))
            };
            playable(self.root, *section).map(item).collect::<Vec<_>>()
        };
        search_menu(button, 260.0, || sections.iter().flat_map(items).collect())
    }
}
