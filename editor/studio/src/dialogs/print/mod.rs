//! Choosing which cards to put on paper, and how, beside a preview of the first sheet.

mod preview;
mod sets;

use egui::{DragValue, Grid, RadioButton, ScrollArea, Ui, vec2};
use preview::Preview;
use roguewright_engine::internal::document::Section;
use roguewright_files::disk;
use roguewright_files::export::print::{CardSize, Form, Order, Paper, Sheet};
use roguewright_lab::counted;
use roguewright_ui::controls::muted;
use roguewright_ui::theme::palette;
use sets::{Set, Sets};

use super::{Answer, Dialog, DialogResult, buttons, title};
use crate::widgets::chip::Chip;
use crate::widgets::dropdown::{Item, search_menu};
use crate::workspace::Workspace;

const MOST_COPIES: usize = 99;
const HERO_MENU_HEIGHT: f32 = 28.0;
const CHOICES_WIDTH: f32 = 400.0;
/// That of the choices and their summary with no gaps. What the dialog has beyond it is shared among the gaps.
const LEAST_CHOICES_HEIGHT: f32 = 275.0;

pub struct PrintChoices {
    sets: Sets,
    set: Set,
    with_upgrades: bool,
    copies: usize,
    sheet: Sheet,
    form: Form,
    preview: Preview,
}

impl Dialog {
    /// It starts with the cards that the designer is looking at, and with the sizes and the form of the `last` order.
    pub fn print(workspace: &Workspace, last: &Order) -> Self {
        let sets = Sets::of(workspace);
        let set = match workspace.section() {
            Some(Section::Heroes) if sets.size(Set::Deck) > 0 => Set::Deck,
            _ if sets.size(Set::Selected) > 0 && !workspace.editor.listing.picked.is_empty() => Set::Selected,
            _ if sets.size(Set::Listed) > 0 => Set::Listed,
            _ => Set::All,
        };
        let (sheet, form, preview) = (last.sheet, last.form, Preview::default());
        Self::Print(Box::new(PrintChoices { sets, set, with_upgrades: false, copies: 1, sheet, form, preview }))
    }
}

impl PrintChoices {
    pub(super) fn show(&mut self, ui: &mut Ui, workspace: &Workspace) -> DialogResult {
        title(ui, "Print cards");
        let height = (ui.ctx().content_rect().height() - 150.0).clamp(120.0, 440.0);
        let shown = ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CHOICES_WIDTH);
                let scroll = ScrollArea::vertical().auto_shrink(false).min_scrolled_height(height).max_height(height);
                scroll.show(ui, |ui| {
                    let gap = ((height - LEAST_CHOICES_HEIGHT) / 9.0).max(4.0);
                    self.choices(ui, gap);
                    ui.add_space(gap);
                    summary(ui, &self.order());
                });
            });
            let order = self.order();
            self.preview.show(ui, vec2(ui.available_width(), height), &order, &workspace.project);
            order
        });
        match buttons(ui, &["Export…", "Close"], shown.inner.check().is_ok()) {
            Some("Export…") => Answer::Print(shown.inner).into(),
            Some(_) => DialogResult::Cancelled,
            None => DialogResult::Open,
        }
    }

    fn order(&self) -> Order {
        Order { faces: self.sets.faces(self.set, self.with_upgrades, self.copies), sheet: self.sheet, form: self.form }
    }

    /// `gap` is the room between the rows.
    fn choices(&mut self, ui: &mut Ui, gap: f32) {
        ui.visuals_mut().widgets.inactive.bg_stroke.color = palette().faint;
        ui.spacing_mut().item_spacing = vec2(12.0, gap / 2.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().icon_spacing = 6.0;
        Grid::new("choices").spacing([18.0, gap]).show(ui, |ui| {
            row(ui, "Cards", true, |ui| drop(ui.vertical(|ui| self.which_cards(ui))));
            row(ui, "Upgrades", true, |ui| drop(ui.checkbox(&mut self.with_upgrades, "Each card's upgrade too")));
            row(ui, "Export as", true, |ui| {
                ui.radio_value(&mut self.form, Form::Pdf, "One PDF");
                ui.radio_value(&mut self.form, Form::Png, "PNG files");
            });
            row(ui, "Card size", true, |ui| {
                for (size, name) in [(CardSize::Poker, "Poker"), (CardSize::Mini, "Mini"), (CardSize::Large, "Large")] {
                    ui.radio_value(&mut self.sheet.card, size, name).on_hover_text(millimetres(size));
                }
                ui.label(muted(millimetres(self.sheet.card)).small());
            });
            let is_pdf = self.form == Form::Pdf;
            row(ui, "Paper", is_pdf, |ui| {
                ui.radio_value(&mut self.sheet.paper, Paper::A4, "A4");
                ui.radio_value(&mut self.sheet.paper, Paper::Letter, "US Letter");
            });
            row(ui, "Copies", is_pdf, |ui| {
                ui.add(DragValue::new(&mut self.copies).range(1..=MOST_COPIES).speed(0.05)).accessible_name("Copies");
                ui.label(muted(if self.set == Set::Deck { "of the whole deck" } else { "of each card" }));
            });
        });
    }

    fn which_cards(&mut self, ui: &mut Ui) {
        for (set, name, lack) in [
            (Set::Selected, "The selected cards", "Select cards in their list first."),
            (Set::Listed, "Those that the filter shows", "Filter the list of cards first."),
            (Set::All, "All cards in play", "Every card is a draft."),
            (Set::Deck, "A starting deck", "No hero has a starting deck."),
        ] {
            let size = self.sets.size(set);
            if set == Set::Deck {
                ui.spacing_mut().interact_size.y = HERO_MENU_HEIGHT;
            }
            ui.horizontal(|ui| {
                if ui
                    .add_enabled(size > 0, RadioButton::new(self.set == set, name))
                    .on_disabled_hover_text(lack)
                    .clicked()
                {
                    self.set = set;
                }
                if size > 0 {
                    ui.label(muted(size.to_string()).small());
                }
                if set == Set::Deck {
                    self.which_hero(ui);
                }
            });
        }
    }

    fn which_hero(&mut self, ui: &mut Ui) {
        const MOST_LETTERS: usize = 14;
        let Some((hero, _)) = self.sets.decks.get(self.sets.hero) else { return };
        let short: String =
            hero.chars().take(MOST_LETTERS).chain(hero.chars().nth(MOST_LETTERS).map(|_| '…')).collect();
        let chip = ui.add(Chip::boxed(&short, &format!("Hero: {hero}")).with_arrow());
        let heroes = || self.sets.decks.iter().enumerate().map(|(at, (name, _))| Item::new("user", name, at)).collect();
        if let Some(hero) = search_menu(&chip, 240.0, heroes) {
            (self.set, self.sets.hero) = (Set::Deck, hero);
        }
    }
}

fn row(ui: &mut Ui, label: &str, applies: bool, controls: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| ui.horizontal(|ui| ui.label(muted(label))));
    ui.add_enabled_ui(applies, |ui| ui.horizontal(controls));
    ui.end_row();
}

fn millimetres(size: CardSize) -> String {
    let [width, height] = size.millimetres();
    format!("{width} × {height} mm")
}

/// Says what the order comes to, or why it cannot be printed.
fn summary(ui: &mut Ui, order: &Order) {
    let count = |count: usize, noun| counted(count as u64, noun);
    let [width, height] = order.sheet.card.pixels();
    match (order.check(), order.form) {
        (Err(refusal), _) => ui.colored_label(palette().error.ink, refusal.to_string()),
        (Ok(()), Form::Pdf) => ui.label(format!(
            "{} on {}. Print at actual size.",
            count(order.cards(), "card"),
            count(order.sheets(), "sheet")
        )),
        (Ok(()), Form::Png) => ui.label(format!(
            "{} of {width} × {height} pixels, in a {}.",
            count(order.faces.len(), "file"),
            if disk::LASTS { "folder" } else { "zip" }
        )),
    };
}
