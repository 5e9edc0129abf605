//! A hero's hand, resources, piles and abilities.

use egui::{Align, Align2, Event, Id, Key, Layout, Modifiers, Rect, Role, Sense, Ui, UiBuilder, pos2, vec2};
use roguewright_engine::Input;
use roguewright_engine::view::{CardView, CardsView, FighterView, Pile, ResourceRole, View};
use roguewright_ui::controls::{Button, finish};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::RunScreen;
use crate::card::{self, CardStyle};
use crate::{fighter, focus};

/// The room at each side of the hand.
const CORNER_WIDTH: f32 = 104.0;
/// Cards shrink to this scale to fit side by side, and only then overlap.
const LEAST_SCALE: f32 = 0.76;
const CARD_KEYS: [Key; 10] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9, Key::Num0];

impl RunScreen {
    /// Whether a key has just gone down for the hand, and not for a text box, a dialog or a pile that lies open.
    fn pressed(&self, ui: &Ui, key: Key) -> bool {
        let is_fresh =
            |event: &Event| matches!(event, Event::Key { key: down, pressed: true, repeat: false, .. } if *down == key);
        self.browsing.is_none()
            && !focus::is_keyboard_taken(ui)
            && ui.input_mut(|input| input.events.iter().any(is_fresh) && input.consume_key(Modifiers::NONE, key))
    }

    pub(super) fn hand(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        view: &View,
        hero: &FighterView,
        scale: f32,
        is_free: bool,
    ) -> Option<Input> {
        let cards = hero.cards.as_ref()?;
        let corner = |ui: &mut Ui, left: f32| {
            let area = Rect::from_min_max(pos2(left, rect.top()), pos2(left + CORNER_WIDTH, rect.bottom() - 20.0));
            ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::bottom_up(Align::Center)))
        };
        let mut left = corner(ui, rect.left());
        self.pile_button(&mut left, "layers", Pile::Draw, cards);
        let resources = hero.resources.iter().filter(|each| {
            each.role == ResourceRole::Plain
                && !each.lasting
                && (each.amount != 0 || each.max.is_some_and(|max| max > 0))
        });
        for each in resources {
            let (orb, response) = left.allocate_exact_size(vec2(58.0, 58.0), Sense::hover());
            let label = each.max.map_or_else(|| each.amount.to_string(), |max| format!("{}/{max}", each.amount));
            let color = theme::color_or(&each.look.color, palette().accent);
            left.painter().circle_filled(
                orb.center(),
                29.0,
                color.lerp_to_gamma(palette().background, if each.amount == 0 { 0.45 } else { 0.0 }),
            );
            paint::place(
                left.painter(),
                orb.center(),
                Align2::CENTER_CENTER,
                paint::line(left.painter(), &label, theme::bold(19.0), palette().on_accent, 56.0),
            );
            finish(&left, response, Role::Label, &format!("{label} {}", each.name)).on_hover_text(&each.name);
        }

        let mut right = corner(ui, rect.right() - CORNER_WIDTH);
        self.pile_button(&mut right, "archive", Pile::Discard, cards);
        // A party shares its turn, so each hand that can be played is shown before that ends.
        let later = view.fighters.iter().skip_while(|each| each.id != hero.id).skip(1);
        let can_play = |cards: &CardsView| cards.hand.iter().any(|card| !card.ways.is_empty());
        let next = later.filter(|each| each.cards.as_ref().is_some_and(can_play)).map(|each| each.id).next();
        let label = if next.is_some() { "Next hero" } else { "End turn" };
        let go_on = right.add_enabled(is_free, Button::new("", label).primary()).on_hover_text("Or press E");
        if !cards.exhaust.is_empty() {
            self.pile_button(&mut right, "flame-kindling", Pile::Exhaust, cards);
        }

        let mut input = None;
        if go_on.clicked() || is_free && self.pressed(ui, Key::E) {
            self.hero = next;
            self.aiming = None;
            input = next.is_none().then_some(Input::EndTurn);
        }
        let mut bar = ui.new_child(
            UiBuilder::new()
                .max_rect(rect.shrink2(vec2(20.0, 0.0)).translate(vec2(0.0, -32.0)))
                .layout(Layout::left_to_right(Align::Min)),
        );
        for ability in &view.abilities {
            let costs: String = ability.costs.iter().map(|cost| format!(" · {} {}", cost.label, cost.name)).collect();
            let label = format!("{}{costs}", ability.name);
            let button = Button::new(paint::known_icon(&ability.look.icon, "sparkles"), &label);
            let tooltip = |ui: &mut Ui| {
                fighter::tooltip(ui, &ability.name, &ability.text, ability.why_not.as_deref().unwrap_or_default())
            };
            let response =
                bar.add_enabled(!ability.ways.is_empty(), button).on_hover_ui(tooltip).on_disabled_hover_ui(tooltip);
            if response.clicked() {
                input = self.pick(&ability.ways, response.rect.center_top(), false);
            }
        }
        input.or(self.cards(ui, rect.shrink2(vec2(CORNER_WIDTH + 2.0, 0.0)), hero, &cards.hand, scale))
    }

    fn pile_button(&mut self, ui: &mut Ui, icon: &str, pile: Pile, cards: &CardsView) {
        let count = super::overlays::pile(cards, pile).len().to_string();
        let name = format!("Your {}: {count}", pile.label());
        if ui
            .add(Button::new(icon, &count).named(&name))
            .on_hover_text(format!("Look through the {}", pile.label()))
            .clicked()
        {
            self.browsing = Some(super::Browsing::Pile(pile));
        }
    }

    fn cards(&mut self, ui: &Ui, area: Rect, hero: &FighterView, hand: &[CardView], scale: f32) -> Option<Input> {
        let scale = scale.min((area.width() / hand.len().max(1) as f32 / (card::SIZE.x + 8.0)).max(LEAST_SCALE));
        let size = card::SIZE * scale;
        let gaps = hand.len().saturating_sub(1) as f32;
        let stride = ((area.width() - size.x) / gaps.max(1.0)).min(size.x + 14.0);
        let first = area.center().x - (stride * gaps + size.x) / 2.0;
        let mut input = None;
        let mut drawn = Vec::new();
        for (index, each) in hand.iter().enumerate() {
            let id = Id::unique((self.id, "card", each.id));
            let x =
                ui.ctx().animate_value_with_time(id.with("x"), first + stride * index as f32, self.slide_seconds(0.15));
            let rect = Rect::from_min_size(pos2(x, area.bottom() - size.y - 22.0), size);
            let response =
                finish(ui, ui.interact(rect, id, Sense::click_and_drag()), Role::Button, &card::describe(&each.face));
            focus::mark_entry(ui, rect, &each.face.entry);
            if response.clicked()
                || response.drag_started_by(egui::PointerButton::Primary)
                || CARD_KEYS.get(index).is_some_and(|key| self.pressed(ui, *key))
            {
                input = self.pick(&each.ways, rect.center_top() - vec2(0.0, 24.0), response.drag_started());
            }
            let selected = self.aiming.as_ref().is_some_and(|aiming| aiming.ways == each.ways);
            let lift = ui.ctx().animate_bool_with_time(
                id.with("lift"),
                selected || response.hovered() || response.has_focus(),
                0.1,
            );
            let statuses = hero
                .badges
                .iter()
                .filter(|badge| each.face.text.spans().iter().any(|span| span.entry.as_ref() == Some(&badge.entry)));
            let notes: Vec<_> = statuses.collect();
            if self.aiming.is_none()
                && (each.why_not.is_some() || !notes.is_empty() || !each.face.look.flavor.is_empty())
            {
                response.on_hover_ui_at_pointer(|ui| {
                    if let Some(reason) = &each.why_not {
                        ui.colored_label(palette().warning.ink, reason);
                    }
                    for badge in &notes {
                        fighter::tooltip(ui, &badge.name, &badge.text, "");
                    }
                    if !each.face.look.flavor.is_empty() {
                        ui.label(roguewright_ui::controls::muted(&each.face.look.flavor).italics().small());
                    }
                });
            }
            drawn.push((lift, rect, each, selected));
        }
        drawn.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (lift, rect, each, selected) in drawn {
            // With one target only, or one under the pointer, the card shows what it would do to them.
            let way = each.ways.iter().find(|way| each.ways.len() == 1 || selected && way.target == self.hovered);
            let style = CardStyle {
                dimmed: each.ways.is_empty(),
                selected,
                with_rarity: false,
                text: way.map(|way| &way.text),
            };
            let grown = size * egui::lerp(1.0..=(1.1 / scale).max(1.06), lift);
            let rect = Align2::CENTER_BOTTOM.anchor_size(rect.center_bottom() - vec2(0.0, 14.0 * lift), grown);
            card::paint(ui.painter(), rect, &each.face, style);
        }
        input
    }
}
