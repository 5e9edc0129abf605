//! What is always in sight: the heroes' health and belongings, and how far the run has come.

use egui::{Align, Id, Layout, Popup, Rect, Sense, Ui, UiBuilder, Vec2, pos2, vec2};
use roguewright_engine::Input;
use roguewright_engine::view::{FighterView, ItemView, Pile, View};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Browsing, RunScreen};
use crate::{fighter, shelf};

pub const HEIGHT: f32 = 44.0;
const TOKEN: f32 = 30.0;

impl RunScreen {
    pub(super) fn hud(&mut self, ui: &mut Ui, rect: Rect, view: &View) -> Option<Input> {
        let colors = palette();
        let hero = self.shown_hero(view)?;
        ui.painter().rect_filled(rect, 0, colors.sunken.gamma_multiply(0.7));
        let mut bar = ui.new_child(
            UiBuilder::new().max_rect(rect.shrink2(vec2(10.0, 0.0))).layout(Layout::left_to_right(Align::Center)),
        );
        bar.spacing_mut().item_spacing.x = 5.0;
        let heroes: Vec<_> = view.fighters.iter().filter(|fighter| fighter.cards.is_some()).collect();
        for each in &heroes {
            let icon = paint::known_icon(&each.look.icon, "user");
            let health = format!("{}/{}", each.health, each.max_health);
            if heroes.len() == 1 {
                figure(&mut bar, "heart", colors.health.ink, &health, "health");
                continue;
            }
            let name = format!("Show {}", each.name);
            let button = Button::new(icon, &health).named(&name);
            let button = if each.id == hero.id { button.color(colors.accent) } else { button.quiet() };
            if bar.add_enabled(!each.fallen, button).on_hover_text(&each.name).clicked() {
                self.hero = Some(each.id);
            }
        }
        for resource in hero.resources.iter().filter(|resource| resource.lasting) {
            let color = theme::color_or(&resource.look.color, colors.accent);
            figure(
                &mut bar,
                paint::known_icon(&resource.look.icon, "coins"),
                color,
                &resource.amount.to_string(),
                &resource.name,
            );
        }
        if let Some(score) = view.score {
            figure(&mut bar, "star", colors.accent, &score.to_string(), "points");
        }
        let input = self.items(&mut bar, view, hero);
        bar.with_layout(Layout::right_to_left(Align::Center), |ui| self.whereabouts(ui, view, hero));
        input
    }

    fn items(&mut self, ui: &mut Ui, view: &View, hero: &FighterView) -> Option<Input> {
        let mut input = None;
        for slot in 0..hero.items.len().max(if self.has_items { hero.item_slots } else { 0 }) {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(TOKEN), Sense::hover());
            let Some(item) = hero.items.get(slot) else {
                shelf::empty_place(ui, rect, "flask-conical");
                continue;
            };
            let response = fighter::token(ui, rect, &item.face, Id::unique(("item", item.id)), Sense::click());
            let chosen = Popup::menu(&response).width(250.0).show(|ui| self.item_menu(ui, view, item, rect));
            input = input.or(chosen.and_then(|shown| shown.inner));
        }
        input
    }

    fn item_menu(&mut self, ui: &mut Ui, view: &View, item: &ItemView, token: Rect) -> Option<Input> {
        ui.set_width(240.0);
        ui.spacing_mut().item_spacing.y = 6.0;
        fighter::tooltip(ui, &item.face.name, &item.face.text, item.why_not.as_deref().unwrap_or_default());
        let shown = ui.horizontal_wrapped(|ui| {
            let mut input = None;
            if let [only] = &item.ways[..] {
                input = ui.add(Button::new("", "Use").primary()).clicked().then_some(only.input);
            } else if view.encounter.is_some() {
                if ui.add_enabled(!item.ways.is_empty(), Button::new("crosshair", "Use").primary()).clicked() {
                    input = self.pick(&item.ways, token.center_bottom(), false);
                }
            } else {
                for (way, target) in item
                    .ways
                    .iter()
                    .filter_map(|way| Some((way, view.fighters.iter().find(|each| Some(each.id) == way.target)?)))
                {
                    input = input
                        .or(ui.add(Button::new("", &format!("Use on {}", target.name))).clicked().then_some(way.input));
                }
            }
            input.or((item.can_drop && ui.add(Button::new("trash-2", "Drop")).clicked())
                .then_some(Input::Drop { item: item.id }))
        });
        shown.inner
    }

    fn whereabouts(&mut self, ui: &mut Ui, view: &View, hero: &FighterView) {
        let Some(cards) = &hero.cards else { return };
        let deck = cards.deck.len().to_string();
        let parts = cards.satchel.len().to_string();
        let buttons = [
            (Browsing::Map, "map", "", "Look at the map", view.map.is_some()),
            (Browsing::Pile(Pile::Deck), "library", &deck, "Look through the deck", !cards.deck.is_empty()),
            (Browsing::Pile(Pile::Satchel), "backpack", &parts, "Look through the satchel", !cards.satchel.is_empty()),
        ];
        for (what, icon, count, name, _) in buttons.into_iter().filter(|(.., is_shown)| *is_shown) {
            let response = ui.add(Button::new(icon, count).named(name));
            let response = if count.is_empty() { response } else { response.on_hover_text(name) };
            if response.clicked() {
                self.browsing = if self.browsing == Some(what) { None } else { Some(what) };
            }
        }
        let act = view.act.as_ref().and_then(|act| act.amount).map(|number| format!("Act {number}"));
        let place = [act, (view.floor > 0).then(|| format!("Floor {}", view.floor)), view.encounter.clone()];
        ui.add_space(4.0);
        ui.add(egui::Label::new(muted(place.into_iter().flatten().collect::<Vec<_>>().join(" · "))).truncate());
    }

    /// Shows the hero's relics from the left, then the rules of the run and the fight. Returns their height.
    pub(super) fn relics(&self, ui: &Ui, area: Rect, view: &View) -> f32 {
        let Some(hero) = self.shown_hero(view) else { return 0.0 };
        // Outside a fight the hero is not on the field to show these.
        let own = if view.encounter.is_none() { &hero.badges[..] } else { &[] };
        let badges: Vec<_> = view.badges.iter().chain(own).cloned().collect();
        let stride = TOKEN + 4.0;
        let (left, right) =
            area.shrink2(vec2(10.0, 6.0)).split_left_right_at_fraction(if badges.is_empty() { 1.0 } else { 0.6 });
        let columns = ((left.width() / stride) as usize).max(1);
        for (slot, relic) in hero.relics.iter().enumerate() {
            let corner =
                pos2(left.left() + stride * (slot % columns) as f32, left.top() + stride * (slot / columns) as f32);
            let rect = Rect::from_min_size(corner, Vec2::splat(TOKEN));
            fighter::token(ui, rect, relic, Id::unique(("relic", slot)), Sense::hover());
            self.impacts.pulse(ui, hero.id, &relic.entry, rect);
        }
        fighter::badges(ui, right.translate(vec2(0.0, 4.0)), &badges, Id::unique("game badges"));
        6.0 + stride * hero.relics.len().div_ceil(columns).max(usize::from(!badges.is_empty())) as f32
    }
}

pub fn figure(ui: &mut Ui, icon: &str, color: egui::Color32, amount: &str, name: &str) {
    controls::icon(ui, icon, color);

    let response = ui.label(strong(amount));
    controls::finish(ui, response, egui::Role::Label, &format!("{amount} {name}")).on_hover_text(name);
    ui.add_space(10.0);
}
