//! The guided first five minutes: a banner that leads a newcomer through making a card and playing it.
//!
//! The tour only watches. A step is over when the game shows that it has been done, so undoing it brings the step back.

use egui::{Align, Frame, Layout, Margin, Panel, RichText, Ui};
use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::controls::{Button, muted, spotlight, strong};
use roguewright_ui::theme::palette;

use crate::requests::Request;

pub struct Tour {
    /// The cards that the game came with.
    given: Json,
    /// What a card costs when it is made.
    first_cost: Option<Json>,
    /// No step before this one is shown again.
    skipped: usize,
    /// The step on show. Typing holds this one open, and brings back none before it.
    current: usize,
}

/// Where in the studio the designer is.
pub struct Whereabouts<'a> {
    /// The page on show, while the Editor tab is.
    pub page: Option<&'a Path>,
    pub is_playing: bool,
    /// Something has come of the entry that is being tried.
    pub has_played: bool,
}

/// What the designer has done so far.
struct Seen<'a> {
    card: &'a Json,
    /// What a card costs when it is made.
    first_cost: Option<&'a Json>,
    is_typing: bool,
    is_playing: bool,
    has_played: bool,
}

impl Seen<'_> {
    fn steps(&self) -> &[Json] {
        self.card.get("program").map_or(&[], Json::items)
    }
}

struct TourStep {
    title: &'static str,
    text: &'static str,
    /// How the name of the control to use starts.
    control: &'static str,
    is_done: fn(&Seen<'_>) -> bool,
}

const STEPS: [TourStep; 9] = [
    TourStep {
        title: "Make a card",
        text: "This small game plays already. To add a card of your own, click the + above the list.",
        control: "New card",
        is_done: |seen| *seen.card != Json::Null,
    },
    TourStep {
        title: "Name it",
        text: "Type any name in place of “New card”, and press Enter.",
        control: "",
        is_done: |seen| seen.card.text("name") != Some("New card") && !seen.is_typing,
    },
    TourStep {
        title: "Set its cost",
        text: "It costs what most cards do. Click the 1 after Cost, type 2, and press Enter.",
        control: "Cost, ",
        is_done: |seen| seen.card.get("cost") != seen.first_cost && !seen.is_typing,
    },
    TourStep {
        title: "Say what it does",
        text: "A card is a list of sentences. Click “Add a step”, type deal, and press Enter.",
        control: "Add a step",
        is_done: |seen| !seen.steps().is_empty(),
    },
    TourStep {
        title: "Change a number",
        text: "Anything in colour can be changed. Click the green 6, type 9, and press Enter. \
               The card on the right follows.",
        control: "Amount: ",
        is_done: |seen| match seen.steps() {
            [only] => only.get("amount") != Some(&6.into()) && !seen.is_typing,
            _ => true,
        },
    },
    TourStep {
        title: "Add a second step",
        text: "Click “Add a step” again, type draw 2, and press Enter. Steps run from top to bottom.",
        control: "Add a step",
        is_done: |seen| seen.steps().len() > 1,
    },
    TourStep {
        title: "Try it",
        text: "Click “Try this card”, under its picture. A fight starts with it in your hand.",
        control: "Try this card",
        is_done: |seen| seen.is_playing,
    },
    TourStep {
        title: "Play it",
        text: "Click your card, and then the rat.",
        control: "",
        is_done: |seen| seen.has_played,
    },
    TourStep {
        title: "That was your own card",
        text: "The log tells what it did. To keep it, add it to the starting deck under Heroes. \
               F1 explains whatever is selected, and the File menu saves.",
        control: "",
        is_done: |_| false,
    },
];

impl Tour {
    pub fn new(document: &Document) -> Self {
        let given = document.root().section(Section::Cards).cloned().unwrap_or_default();
        Self { given, first_cost: None, skipped: 0, current: 0 }
    }

    /// Draws the banner. Returns whether the designer has ended the tour.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        at: &Whereabouts<'_>,
        requests: &mut Vec<Request>,
    ) -> bool {
        let cards = document.root().section(Section::Cards).into_iter().flat_map(Json::fields);
        let own = cards.filter(|(id, _)| self.given.get(id).is_none()).last();
        let card = own.map_or(&Json::Null, |(_, card)| card);
        if self.current == 0 {
            self.first_cost = card.get("cost").cloned();
        }
        let is_typing = ui.ctx().text_edit_focused();
        let seen = Seen {
            card,
            first_cost: self.first_cost.as_ref(),
            is_typing,
            is_playing: at.is_playing,
            has_played: at.has_played,
        };
        // A value that is being typed passes through states that the designer does not mean.
        let first = if is_typing { self.current } else { 0 }.max(self.skipped);
        let Some((place, step)) = STEPS.iter().enumerate().skip(first).find(|(_, step)| !(step.is_done)(&seen)) else {
            return false;
        };
        self.current = place;
        let is_last = place + 1 == STEPS.len();
        let page = own.map_or(Path::default().join(Section::Cards), |(id, _)| Path::entry(Section::Cards, id));
        let is_in_play = place + 2 >= STEPS.len();
        let has_strayed = !is_in_play && at.page.is_none_or(|shown| !shown.starts_with(&page));
        match card.text("name") {
            Some(name) if is_in_play && !is_last => spotlight(&format!("{name}: ")),
            _ if has_strayed || is_typing => {}
            _ => spotlight(step.control),
        }
        let mut is_over = false;
        let frame = Frame::new().fill(palette().warning.fill).inner_margin(Margin::symmetric(16, 8));
        Panel::top("tour").frame(frame).resizable(false).show(ui, |ui| {
            ui.horizontal(|ui| {
                ui.label(RichText::new(format!("{} of {}", place + 1, STEPS.len())).color(palette().warning.ink));
                ui.label(strong(step.title));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    let end = if is_last {
                        Button::new("check", "Finish").primary()
                    } else {
                        Button::new("x", "End the tour").quiet()
                    };
                    is_over = ui.add(end).clicked();
                    // What follows the first step needs a card.
                    if is_last || place > 0 && ui.add(Button::new("", "Skip this step").quiet()).clicked() {
                        self.skipped = (place + 1).min(STEPS.len() - 1);
                    }
                    if has_strayed && ui.add(Button::new("", "Take me back")).clicked() {
                        requests.push(Request::Show(page));
                    }
                });
            });
            ui.label(muted(step.text).color(palette().text));
        });
        is_over
    }
}
