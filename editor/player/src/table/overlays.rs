//! What covers the table: a prompt, a pile being looked through, or the end of a fight.

use egui::{
    Align, Align2, Frame, Id, Key, Layout, Rect, RichText, Role, ScrollArea, Sense, Stroke, Ui, UiBuilder, vec2,
};
use roguewright_engine::view::{CardFace, CardView, CardsView, Pile, PromptView, View};
use roguewright_engine::{Input, Outcome};

use super::Table;
use crate::card::{self, CardStyle};
use crate::controls::{Button, finish, muted};
use crate::paint;
use crate::theme::{self, palette};

pub fn pile(cards: &CardsView, pile: Pile) -> &[CardView] {
    match pile {
        Pile::Draw => &cards.draw,
        Pile::Discard => &cards.discard,
        Pile::Exhaust => &cards.exhaust,
        _ => &cards.deck,
    }
}

impl Table {
    /// Returns the player's input, and whether they want another run.
    pub(super) fn overlays(&mut self, ui: &mut Ui, rect: Rect, view: &View) -> (Option<Input>, bool) {
        let colors = palette();
        if let Some((shown, cards)) = self.browsing.zip(self.shown_hero(view).and_then(|hero| hero.cards.as_ref())) {
            let cards = pile(cards, shown);
            let close = sheet(ui, rect, cards.len(), |ui| {
                ui.heading(format!("Your {}", shown.label()));
                ui.label(muted(if cards.is_empty() {
                    "It is empty."
                } else if shown == Pile::Draw {
                    "Sorted by name, not in the order of drawing."
                } else {
                    "Oldest first."
                }));
                card_grid(ui, rect.height() - 190.0, cards.iter().map(|card| (&card.face, None)));
                ui.add(Button::new("", "Close")).clicked() || ui.input(|input| input.key_pressed(Key::Escape))
            });
            self.browsing = self.browsing.filter(|_| !close);
            return (None, false);
        }
        if let Some(prompt) = &view.prompt {
            let cards = prompt.options.iter().filter(|option| option.card.is_some()).count();
            return (sheet(ui, rect, cards, |ui| ask(ui, prompt, rect.height() - 200.0)), false);
        }
        let (title, color, detail) = match &view.outcome {
            Some(Outcome::Victory) => {
                ("Victory", colors.accent, if view.fights > 1 { "The run is won." } else { "The fight is won." }.into())
            }
            Some(Outcome::Stalled(stall)) => ("The run has stalled", colors.warning.ink, stall.to_string()),
            Some(_) => {
                ("Defeat", colors.error.ink, format!("The run ends on turn {} of {}.", view.turn, view.encounter))
            }
            None if view.between_fights => {
                ("Fight won", colors.accent, format!("{} of {} fights are behind you.", view.fight, view.fights))
            }
            None => return (None, false),
        };
        // The last blow is seen before anything covers it.
        if view.fighters.iter().any(|fighter| fighter.fallen && self.impacts.is_showing(fighter.id)) {
            return (None, false);
        }
        let go_on = sheet(ui, rect, 0, |ui| {
            ui.label(RichText::new(title).font(theme::bold(28.0)).color(color));
            ui.label(muted(detail));
            ui.add(
                if view.between_fights {
                    Button::new("arrow-right", "Next fight")
                } else {
                    Button::new("rotate-ccw", "Play again")
                }
                .primary(),
            )
            .clicked()
        });
        ((go_on && view.between_fights).then_some(Input::Continue), go_on && !view.between_fights)
    }
}

const CELL_MARGIN: f32 = 10.0;

/// A panel in the middle of the dimmed table, wide enough for so many cards.
fn sheet<T>(ui: &mut Ui, table: Rect, cards: usize, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let (colors, id) = (palette(), Id::unique("table sheet"));
    ui.painter().rect_filled(table, 0, colors.background.gamma_multiply(0.6));
    ui.interact(table, id, Sense::CLICK | Sense::DRAG);
    let width = (cards as f32 * (card::SIZE.x + 2.0 * CELL_MARGIN) + 44.0).max(380.0).min(table.width() - 24.0);
    // Its height is known only once it has been drawn.
    let height = ui.data(|data| data.get_temp::<f32>(id)).unwrap_or(200.0);
    let top = (table.center().y - height / 2.0).max(table.top() + 8.0);
    let area = Rect::from_x_y_ranges(
        table.center().x - width / 2.0..=table.center().x + width / 2.0,
        top..=top + table.height(),
    );
    let mut ui = ui.new_child(UiBuilder::new().max_rect(area).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = 10.0;
    let shown = Frame::new()
        .fill(colors.panel)
        .stroke(Stroke::new(1.0, colors.strong_line))
        .corner_radius(12)
        .inner_margin(18)
        .show(&mut ui, contents);
    if (shown.response.rect.height() - height).abs() > 1.0 {
        ui.data_mut(|data| data.insert_temp(id, shown.response.rect.height()));
        ui.ctx().request_discard("the sheet's height has changed");
    }
    shown.inner
}

/// Cards in centred lines, each with its place among the picks. Returns the one that was clicked.
fn card_grid<'a>(
    ui: &mut Ui,
    height: f32,
    cards: impl Iterator<Item = (&'a CardFace, Option<usize>)>,
) -> Option<usize> {
    let (cards, cell, mut clicked) =
        (cards.enumerate().collect::<Vec<_>>(), card::SIZE + egui::Vec2::splat(2.0 * CELL_MARGIN), None);
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        for line in cards.chunks(((ui.available_width() / cell.x) as usize).max(1)) {
            let (area, _) = ui.allocate_exact_size(vec2(cell.x * line.len() as f32, cell.y), Sense::hover());
            for (column, (index, (face, picked))) in line.iter().enumerate().filter(|_| ui.is_rect_visible(area)) {
                let rect = Rect::from_min_size(area.min + vec2(cell.x * column as f32, 0.0), cell).shrink(CELL_MARGIN);
                let response = finish(
                    ui,
                    ui.interact(rect, Id::unique(("offered", index)), Sense::click()),
                    Role::ListBoxOption,
                    &card::describe(face),
                );
                card::paint(
                    ui.painter(),
                    rect,
                    face,
                    CardStyle { selected: picked.is_some() || response.hovered(), ..CardStyle::default() },
                );
                if let Some(order) = picked {
                    ui.painter().circle_filled(rect.center_bottom(), 11.0, palette().value.ink);
                    ui.painter().text(
                        rect.center_bottom(),
                        Align2::CENTER_CENTER,
                        order + 1,
                        theme::bold(13.0),
                        palette().on_accent,
                    );
                }
                clicked = clicked.or(response.clicked().then_some(*index));
            }
        }
    });
    clicked
}

fn ask(ui: &mut Ui, prompt: &PromptView, height: f32) -> Option<Input> {
    ui.heading(&prompt.asker);
    ui.label(paint::rules_text(&prompt.question, 15.0));
    let (cards, others): (Vec<_>, Vec<_>) = (0..).zip(&prompt.options).partition(|(_, option)| option.card.is_some());
    let faces = cards.iter().filter_map(|(_, option)| Some((option.card.as_ref()?, option.picked)));
    let mut input = card_grid(ui, height, faces).map(|index| Input::Pick { option: cards[index].0 });
    for (option, view) in others {
        let label = view.picked.map_or_else(|| view.label.clone(), |order| format!("{}. {}", order + 1, view.label));
        if ui
            .add_enabled(view.picked.is_none(), Button::new(if view.picked.is_some() { "check" } else { "" }, &label))
            .clicked()
        {
            input = Some(Input::Pick { option });
        }
    }
    if prompt.most > 1 || prompt.least == 0 {
        let label = if prompt.least == 0 && prompt.options.iter().all(|option| option.picked.is_none()) {
            "Skip"
        } else {
            "Confirm"
        };
        input = input.or(ui
            .add_enabled(prompt.can_confirm, Button::new("", label).primary())
            .clicked()
            .then_some(Input::Confirm));
    }
    let cancelled = prompt.can_cancel
        && (ui.add(Button::new("", "Cancel").quiet()).clicked() || ui.input(|input| input.key_pressed(Key::Escape)));
    input.or(cancelled.then_some(Input::Cancel))
}
