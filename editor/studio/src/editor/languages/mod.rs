//! The page of a language: each source beside its translation, with what is missing, out of date or too long.
//!
//! The list of rows is made when a filter is picked, and then stands still, so that a row does not vanish from
//! “Missing” while it is being typed in.

mod fitting;
mod rows;

use std::sync::Arc;

use egui::{Align, CentralPanel, Layout, Margin, ProgressBar, ScrollArea, TextEdit, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::language::{BUILT_IN, Language};
use roguewright_files::translation::{self, COMMON, Format, Status, Unit};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use super::context::EditContext;
use super::look::Parts;
use super::panel_frame;
use crate::derived::Derived;
use crate::project::{Change, Edit, Same};
use crate::requests::Request;
use crate::widgets::dropdown::{Item, search_menu};
use crate::widgets::problems;

const ROWS_ON_A_PAGE: usize = 40;
/// The code of a language that has not been named yet.
const UNDETERMINED: &str = "und";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Filter {
    #[default]
    Texts,
    Messages,
    Missing,
    Outdated,
    TooLong,
}

const FILTERS: [(Filter, &str, &str); 5] = [
    (Filter::Texts, "Game texts", "The names, stories and wording that you have written."),
    (Filter::Messages, "Menus and rules", "The words of the player, and the sentences that rules text is made of."),
    (Filter::Missing, "Missing", "Players get the source for these."),
    (Filter::Outdated, "Out of date", "Their source has changed, so players get the source until you renew them."),
    (Filter::TooLong, "Too long", "These are cut off on a card or a screen in this language."),
];

#[derive(Default)]
pub struct LanguagePage {
    units: Derived<(Same, String), Arc<[Unit]>>,
    fitting: fitting::Fitting,
    filter: Filter,
    query: String,
    /// The keys of the rows on show, with the language that they were picked for.
    shown: Option<(String, Vec<String>)>,
    page: usize,
}

fn adding(code: &str) -> Edit {
    let path = Path::entry(Section::Languages, code);
    Edit::new("add a language", [Change::Set(path.clone(), Some(translation::new_language(code)))]).showing(path)
}

fn has(game: &Json, code: &str) -> bool {
    game.at(&Path::entry(Section::Languages, code)).is_some()
}

/// Adds the first of the common languages that a game lacks.
pub fn next_language(game: &Json) -> Edit {
    let mut codes = COMMON.iter().map(|(code, ..)| *code);
    adding(codes.find(|code| !has(game, code) && *code != Language::of(game).code()).unwrap_or(UNDETERMINED))
}

fn add_menu(ui: &mut Ui, cx: &mut EditContext<'_>, button: Button<'_>) {
    let game = cx.root.root;
    let item = |(code, english, own): &(&'static str, &str, &str)| {
        let detail = match () {
            () if *code == Language::of(game).code() => "to replace its words",
            () if BUILT_IN.iter().any(|(known, _)| known == code) => "menus and rules included",
            () => code,
        };
        Item { detail: detail.into(), synonyms: format!("{code} {own}"), ..Item::new("languages", english, *code) }
    };
    let other = Item { detail: "then click its code".into(), ..Item::new("plus", "Another language", UNDETERMINED) };
    let items = || COMMON.iter().map(item).chain([other]).filter(|item| !has(game, item.value)).collect();
    cx.requests.extend(search_menu(&ui.add(button), 340.0, items).map(|code| Request::Edit(adding(code))));
}

impl LanguagePage {
    pub fn is_working(&self) -> bool {
        self.fitting.is_working()
    }

    /// Shows the row that `path` leads to, if it leads to one.
    pub fn arrive(&mut self, path: &Path) {
        if let Some(key) = path.field_at(3).filter(|_| path.section() == Some(Section::Languages)) {
            self.filter = if key.starts_with('/') { Filter::Texts } else { Filter::Messages };
            (self.query, self.shown) = (key.into(), None);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, parts: Parts<'_>, site: &Site<'_>) {
        CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(22, 14))).show(ui, |ui| {
            let Some(code) = site.path.field_at(1) else { return introduction(ui, cx) };
            parts.page.top(ui, cx, parts.values, parts.tree, site);
            for problem in cx.problems.iter().filter(|it| it.path.starts_with(&site.path) && it.path.keys().len() < 4) {
                ui.horizontal_wrapped(|ui| problems::message(ui, problem, cx.requests));
            }
            if self.shown.as_ref().is_some_and(|(of, _)| of != code) {
                (self.filter, self.query, self.shown) = Default::default();
            }
            let (document, packages) = (cx.project.document(), &cx.project.packages);
            let is_current = self
                .units
                .get(ui.ctx(), (Same(document.clone()), code.into()), || {
                    let (document, packages, code) = (document.clone(), packages.clone(), code.to_owned());
                    move || translation::units(&document, &packages, &code).into()
                })
                .is_some();
            let latest = self.units.latest().filter(|((_, of), _)| of == code).map(|(_, units)| units.clone());
            let Some(units) = latest.filter(|_| is_current || self.shown.is_some()) else { return drop(ui.spinner()) };
            ui.add_space(6.0);
            actions(ui, cx, code, &units);
            ui.add_space(6.0);
            self.filters(ui, &units);
            if self.filter == Filter::TooLong && self.fitting.show(ui, cx.project, code) {
                self.shown = None;
            }
            if self.filter != Filter::TooLong || !self.fitting.is_working() {
                self.rows(ui, cx, code, &units);
            }
        });
    }

    fn admits(&self, filter: Filter, unit: &Unit) -> bool {
        match filter {
            Filter::Texts => !unit.is_message(),
            Filter::Messages => unit.is_message(),
            Filter::Missing => unit.status == Status::Missing,
            Filter::Outdated => unit.status == Status::Outdated,
            Filter::TooLong => self.fitting.is_cut(unit),
        }
    }

    fn filters(&mut self, ui: &mut Ui, units: &[Unit]) {
        // The language that the game is written in has no texts to translate.
        let has_texts = units.first().is_some_and(|unit| !unit.is_message());
        if !has_texts && self.filter == Filter::Texts {
            self.filter = Filter::Messages;
        }
        ui.horizontal_wrapped(|ui| {
            for (filter, name, help) in FILTERS.into_iter().filter(|(filter, ..)| has_texts || *filter != Filter::Texts)
            {
                let count = units.iter().filter(|unit| self.admits(filter, unit)).count();
                let label = if filter == Filter::TooLong { name.into() } else { format!("{name}  {count}") };
                let button = Button::new("", &label).named(name);
                if ui.add(if filter == self.filter { button } else { button.quiet() }).on_hover_text(help).clicked() {
                    (self.filter, self.shown) = (filter, None);
                }
            }
            let search = TextEdit::singleline(&mut self.query).hint_text("Search").desired_width(170.0);
            if ui.add(search).accessible_name("Search the texts").changed() {
                self.shown = None;
            }
        });
    }

    fn rows(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, code: &str, units: &[Unit]) {
        if self.shown.as_ref().is_none_or(|(of, _)| of != code) {
            let query = self.query.trim().to_lowercase();
            let is_found = |unit: &&Unit| {
                // “End turn” finds `End { term-turn }`.
                let plain = unit.source.replace("{ term-", "").replace(" }", "");
                [&unit.key, &unit.context, &unit.source, &plain, &unit.wording.text]
                    .iter()
                    .any(|it| it.to_lowercase().contains(&query))
            };
            let mut found: Vec<_> =
                units.iter().filter(|unit| self.admits(self.filter, unit)).filter(is_found).collect();
            // Most designers have come for a caption or a term, and not for the grammar.
            found.sort_by_key(|unit| {
                !["term-", "caption-"].iter().any(|start| unit.key.starts_with(start)) && unit.is_message()
            });
            (self.shown, self.page) =
                (Some((code.into(), found.into_iter().map(|unit| unit.key.clone()).collect())), 0);
        }
        let Some((_, keys)) = &self.shown else { return };
        let pages = keys.len().div_ceil(ROWS_ON_A_PAGE);
        ui.horizontal(|ui| {
            let first = self.page * ROWS_ON_A_PAGE;
            ui.label(muted(if pages == 0 {
                "There is nothing here.".into()
            } else {
                format!("{} to {} of {}", first + 1, keys.len().min(first + ROWS_ON_A_PAGE), keys.len())
            }));
            if pages > 1 {
                self.page -= usize::from(
                    ui.add_enabled(self.page > 0, Button::icon("chevron-left", "Previous page").quiet()).clicked(),
                );
                self.page += usize::from(
                    ui.add_enabled(self.page + 1 < pages, Button::icon("chevron-right", "Next page").quiet()).clicked(),
                );
            }
        });
        ScrollArea::vertical().id_salt((code, self.page, self.filter as u8, &self.query)).auto_shrink(false).show(
            ui,
            |ui| {
                let on_page = keys.iter().skip(self.page * ROWS_ON_A_PAGE).take(ROWS_ON_A_PAGE);
                on_page
                    .filter_map(|key| units.iter().find(|unit| unit.key == *key))
                    .for_each(|unit| rows::show(ui, cx, code, unit));
            },
        );
    }
}

fn introduction(ui: &mut Ui, cx: &mut EditContext<'_>) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.clip_rect().height() * 0.25);
        ui.heading("One language so far");
        ui.label(muted("Add another, and cards translate themselves once their names are."));
        ui.label(muted("Add the game's own to rename “End turn” or “relic”, or to replace any sentence."));
        ui.add_space(8.0);
        add_menu(ui, cx, Button::new("plus", "Add a language").primary());
    });
}

fn actions(ui: &mut Ui, cx: &mut EditContext<'_>, code: &str, units: &[Unit]) {
    let count = |status| units.iter().filter(|unit| unit.status == status).count();
    let (done, left) = (count(Status::Translated), count(Status::Missing) + count(Status::Outdated));
    ui.with_layout(Layout::left_to_right(Align::Min).with_main_wrap(true), |ui| {
        for (button, request) in [
            (Button::new("play", "Play in this language").primary(), Request::PlayIn(code.into())),
            (Button::new("file-output", "Export PO…"), Request::ExportTranslation(Format::Po)),
            (Button::new("sheet", "Export workbook…"), Request::ExportTranslation(Format::Workbook)),
            (Button::new("file-input", "Import…"), Request::ImportTranslation),
        ] {
            cx.requests.extend(ui.add(button).clicked().then_some(request));
        }
        add_menu(ui, cx, Button::new("plus", "Add a language").quiet());
    });
    ui.horizontal(|ui| {
        let share = if left == 0 { 1.0 } else { done as f32 / (done + left) as f32 };
        ui.add(ProgressBar::new(share).desired_width(160.0).desired_height(6.0).fill(palette().accent));
        ui.label(muted(if left == 0 {
            "Nothing is left to translate.".into()
        } else {
            format!("{done} of {} are translated.", done + left)
        }));
    });
}
