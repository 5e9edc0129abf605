//! What covers the screen: a prompt, a pile or the map being looked at, or the end of a fight or of the run.

use egui::{Align, Id, Key, Layout, Rect, RichText, ScrollArea, Sense, Ui, UiBuilder};
use roguewright_engine::view::{CardView, CardsView, OptionView, Pile, PromptView};
use roguewright_engine::{Input, Outcome};

use super::{Browsing, RunScreen, travel};
use crate::session::Session;
use crate::sheet::sheet;
use crate::shelf::{self, ShelfItem};
use roguewright_engine::view::TICKS_PER_SECOND;
use roguewright_ui::controls::{Button, muted, strong};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

pub fn pile(cards: &CardsView, pile: Pile) -> &[CardView] {
    match pile {
        Pile::Draw => &cards.draw,
        Pile::Discard => &cards.discard,
        Pile::Exhaust => &cards.exhaust,
        Pile::Satchel => &cards.satchel,
        _ => &cards.deck,
    }
}

/// What picks an option, or takes its pick back.
pub fn toggling(option: u32, view: &OptionView) -> Input {
    if view.picked.is_some() { Input::Unpick { option } } else { Input::Pick { option } }
}

impl RunScreen {
    /// Returns the player's input, and whether they want another run.
    /// With `asks_in`, a prompt is shown in that area and leaves the rest clear.
    pub(super) fn overlays(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        asks_in: Option<Rect>,
        session: &Session,
    ) -> (Option<Input>, bool) {
        let view = session.view();
        if let Some(browsing) = self.browsing {
            return (self.browse(ui, rect, browsing, session), false);
        }
        // The last blow is seen before anything covers it.
        if self.playback.is_playing() {
            return (None, false);
        }
        if let Some(prompt) = &view.prompt {
            return (ask(ui, asks_in.unwrap_or(rect), prompt, asks_in.is_some()), false);
        }
        match &view.outcome {
            Some(outcome) => {
                self.shows_ending = true;
                (None, sheet(ui, rect, 0.0, |ui| ending(ui, outcome, session)))
            }
            None if view.fight_is_won => {
                let goes_on = sheet(ui, rect, 0.0, |ui| {
                    ui.label(RichText::new("Fight won").font(theme::bold(28.0)).color(palette().accent));
                    ui.label(muted(format!(
                        "{} took {}.",
                        view.encounter.as_deref().unwrap_or_default(),
                        counted(view.turn, "turn")
                    )));
                    ui.add(Button::new("arrow-right", "Continue").primary()).clicked()
                });
                (goes_on.then_some(Input::Continue), false)
            }
            None => (None, false),
        }
    }

    fn browse(&mut self, ui: &mut Ui, rect: Rect, browsing: Browsing, session: &Session) -> Option<Input> {
        let view = session.view();
        let mut input = None;
        let closes = match (browsing, &view.map, self.shown_hero(view).and_then(|hero| hero.cards.as_ref())) {
            (Browsing::Map, Some(map), _) => {
                ui.interact(rect, Id::unique("map cover"), Sense::CLICK | Sense::DRAG);
                crate::skin::backdrop(ui.painter(), rect, view.background.as_deref());
                input = travel::show(ui, rect, view, map);
                let corner = UiBuilder::new().max_rect(rect.shrink(16.0)).layout(Layout::bottom_up(Align::Max));
                ui.new_child(corner).add(Button::new("", "Close")).clicked()
            }
            (Browsing::Pile(shown), _, Some(cards)) => {
                let items: Vec<_> = pile(cards, shown).iter().map(|card| ShelfItem::card(&card.face)).collect();
                sheet(ui, rect, shelf::width(&items), |ui| {
                    ui.heading(format!("Your {}", shown.label()));
                    ui.label(muted(match shown {
                        _ if items.is_empty() => "It is empty.",
                        Pile::Draw => "Sorted by name, not in the order of drawing.",
                        _ => "Oldest first.",
                    }));
                    ScrollArea::vertical().max_height(rect.height() - 190.0).show(ui, |ui| shelf::show(ui, &items));
                    ui.add(Button::new("", "Close")).clicked()
                })
            }
            _ => true,
        };
        if closes || ui.input(|input| input.key_pressed(Key::Escape)) {
            self.browsing = None;
        }
        input
    }
}

fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Returns whether the player wants another run.
fn ending(ui: &mut Ui, outcome: &Outcome, session: &Session) -> bool {
    let colors = palette();
    let tally = session.run().tally();
    let view = session.view();
    let (title, color, detail) = match outcome {
        Outcome::Victory => (
            "Victory",
            colors.accent,
            if tally.fights > 1 || tally.floors > 0 || tally.ticks > 0 {
                "The run is won."
            } else {
                "The fight is won."
            }
            .into(),
        ),
        Outcome::Stalled(stall) => ("The run has stalled", colors.warning.ink, stall.to_string()),
        _ => (
            if session.arena().is_some() { "Game over" } else { "Defeat" },
            colors.error.ink,
            match session.arena() {
                Some(arena) if arena.dungeon.chambers.len() == 1 => format!("The run ends in {}.", arena.room.name),
                _ => format!("The run ends at {}.", session.run().whereabouts()),
            },
        ),
    };
    ui.label(RichText::new(title).font(theme::bold(28.0)).color(color));
    ui.label(detail);
    if let Some(score) = view.score {
        ui.label(RichText::new(format!("{score} points")).font(theme::bold(22.0)).color(colors.bright));
        ui.label(if score > view.best_score {
            strong("A new best score").color(colors.value.ink)
        } else {
            muted(format!("The best is {}.", view.best_score))
        });
    }
    let seconds = tally.ticks / TICKS_PER_SECOND;
    let figures = match session.arena() {
        Some(_) => {
            let rooms = if tally.floors > 1 { tally.floors } else { 0 };
            [(rooms, "room"), (tally.cards_played, "card"), (seconds / 60, "minute"), (seconds % 60, "second")]
        }
        None => [(tally.floors, "floor"), (tally.fights, "fight"), (tally.turns, "turn"), (tally.cards_played, "card")],
    };
    let figures = figures.into_iter().filter(|(count, _)| *count > 0).map(|(count, noun)| counted(count, noun));
    ui.label(muted(figures.collect::<Vec<_>>().join(" · ")));
    for unlock in &view.unlocked {
        ui.label(strong(format!("Unlocked: {}", unlock.name)).color(colors.value.ink));
        ui.label(paint::rules_text(&unlock.text, 12.5));
    }
    ui.add(Button::new("rotate-ccw", "Play again").primary()).clicked()
}

/// Shows a prompt. With `is_on_field`, the options are not listed, since they are clicked where they stand.
fn ask(ui: &mut Ui, rect: Rect, prompt: &PromptView, is_on_field: bool) -> Option<Input> {
    let options = || (0..).zip(&prompt.options).map(|(option, view)| (toggling(option, view), view));
    let items = options().filter_map(|(input, view)| {
        Some((
            input,
            ShelfItem { picked: view.picked, upgraded: view.upgraded.as_ref(), ..ShelfItem::of(view.goods.as_ref()?)? },
        ))
    });
    let (inputs, items): (Vec<_>, Vec<_>) = items.unzip();
    sheet(ui, rect, shelf::width(&items), |ui| {
        ui.heading(&prompt.asker);
        ui.label(paint::rules_text(&prompt.question, 15.0));
        let listed = ScrollArea::vertical().max_height(rect.height() - 220.0).show(ui, |ui| {
            let mut input = shelf::show(ui, &items).map(|index| inputs[index]);
            for (toggle, view) in options().filter(|(_, view)| view.goods.is_none() && !is_on_field) {
                let label =
                    view.picked.map_or_else(|| view.label.clone(), |order| format!("{}. {}", order + 1, view.label));
                input = input.or(ui
                    .add(Button::new(if view.picked.is_some() { "check" } else { "" }, &label))
                    .clicked()
                    .then_some(toggle));
            }
            input
        });
        let mut input = listed.inner;
        let picks = prompt.options.iter().filter(|option| option.picked.is_some()).count();
        if is_on_field {
            ui.label(muted(if prompt.most > 1 {
                format!("Click on the field: {picks} of {} picked.", prompt.most)
            } else {
                "Click on the field.".into()
            }));
        }
        if prompt.most > 1 || prompt.least == 0 {
            let label = match (prompt.options.len(), prompt.least + picks) {
                (0, _) => "Continue",
                (_, 0) => "Skip",
                _ => "Confirm",
            };
            input = input.or(ui
                .add_enabled(prompt.can_confirm, Button::new("", label).primary())
                .clicked()
                .then_some(Input::Confirm));
        }
        let cancelled = prompt.can_cancel
            && (ui.add(Button::new("", "Cancel").quiet()).clicked()
                || ui.input(|input| input.key_pressed(Key::Escape)));
        input.or(cancelled.then_some(Input::Cancel))
    })
}
