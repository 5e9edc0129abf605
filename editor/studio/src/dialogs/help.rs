//! Help on what is selected, and a card of keys and formulas.

use egui::{Grid, ScrollArea, Ui};
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Field, Prominence, Record, Shape, capitalize};
use roguewright_ui::controls::{Button, caption, muted};
use roguewright_ui::theme::palette;

use super::{Answer, Dialog, DialogResult, buttons, title};
use crate::commands::{self, MENUS, ROW_MENU, TABLE};
use crate::manual;
use crate::workspace::{Tab, Workspace};

pub struct Topic {
    title: String,
    text: String,
    /// The topic's fields or choices, each with its help.
    parts: Vec<(String, String)>,
}

impl Dialog {
    pub fn help(workspace: Option<&Workspace>) -> Self {
        Self::Help(workspace.map(topics).unwrap_or_default())
    }
}

/// The page of the manual that is about what is on show.
pub fn manual_page(workspace: Option<&Workspace>) -> &'static str {
    let Some(workspace) = workspace else { return "studio.md" };
    match (workspace.tab, workspace.page.section()) {
        (Tab::Balance, _) => "balance.md",
        (Tab::Library, _) => "art.md",
        _ if workspace.is_playing() && !workspace.playtest.is_editing() => "playtest.md",
        (_, Some(section)) => manual::about(section),
        _ if workspace.page.field_at(0) == Some("theme") => "look.md",
        _ => "studio.md",
    }
}

fn topics(workspace: &Workspace) -> Vec<Topic> {
    if workspace.tab == Tab::Balance {
        let parts = crate::balance::GLOSSARY.map(|(term, meaning)| (term.into(), meaning.into())).into();
        let text =
            "A bot plays the game many times. Each ± holds the truth 95 times in 100, and narrows with more runs.";
        return vec![Topic { title: "Balance".into(), text: text.into(), parts }];
    }
    if workspace.tab == Tab::Library {
        let text = "Drop files or a folder on the window, and each goes to the entry that it is named after. Select a \
                    file or an icon to see its uses, or to give it to an entry or to the theme. The arrow keys move \
                    through the grid, and Enter plays a sound.";
        return vec![Topic { title: crate::library::TITLE.into(), text: text.into(), parts: Vec::new() }];
    }
    if workspace.is_playing() && !workspace.playtest.is_editing() {
        let text = "Right-click anything in the game to edit it beside it: a change applies at once. The bar below \
                    rewinds. Click a line of the log for its working, and again to go to its row, where the dot \
                    sets a breakpoint. The State panel changes health, cards and statuses by hand.";
        return vec![Topic { title: "Playtest".into(), text: text.into(), parts: Vec::new() }];
    }
    let root = workspace.root();
    let place = workspace.editor.focus().unwrap_or(&workspace.page);
    let mut topics = Vec::new();
    // Outwards from the selection, up to the row or the entry that it is a part of.
    for site in (0..=place.keys().len()).rev().filter_map(|depth| root.at(&place.first(depth))) {
        if let Some(field) = site.field.as_ref().filter(|_| topics.is_empty() && site.path.keys().len() != 1) {
            topics.push(of_field(&site, field));
        }
        let record = if let Shape::Section(record) = &site.shape { Some(record.clone()) } else { site.record() };
        let Some(record) = record else { continue };
        let help = site.scope_hook().map_or("", |hook| hook.help());
        topics.push(of_record(&record, help, site.path.keys().is_empty()));
        if site.path.index().is_some() || site.path.keys().len() <= 2 {
            break;
        }
    }
    topics
}

fn of_field(site: &Site<'_>, field: &Field) -> Topic {
    let default = field.default.clone().map(|default| text::phrase(&site.with_value(default))).or(field.unset.clone());
    let default =
        default.filter(|default| !default.is_empty()).map(|default| format!(" Left alone, it is: {default}."));
    let parts = match &site.shape {
        Shape::Choice(choices) => {
            choices.iter().map(|choice| (capitalize(&choice.label), choice.help.clone())).collect()
        }
        _ => Vec::new(),
    };
    Topic { title: field.label.clone(), text: field.help.clone() + &default.unwrap_or_default(), parts }
}

/// `event` is the help on the event or value that a rule is about.
fn of_record(record: &Record, event: &str, is_game: bool) -> Topic {
    let fields = record
        .fields
        .iter()
        .filter(|it| it.prominence != Prominence::Managed && !matches!(it.shape, Shape::Section(_)));
    Topic {
        title: if is_game { "Game".into() } else { record.label.clone() },
        text: if event.is_empty() { record.help.clone() } else { format!("{} Here: {event}", record.help) },
        parts: fields.map(|field| (field.label.clone(), field.help.clone())).collect(),
    }
}

/// The keys and formulas that are not in the command table. `{Ctrl}` stands for that key as this platform names it.
const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "In a tree",
        &[
            ("↑ ↓", "Select a row"),
            ("Shift+↑ ↓", "Select several rows"),
            ("← →", "Fold or unfold it"),
            ("Enter, then Tab", "Edit its values, one after the other"),
            ("Start typing", "Add a row below it"),
            ("Shift+Enter", "Open its menu of further options"),
            ("{Ctrl}+X, {Ctrl}+V", "Cut and paste, between games too"),
        ],
    ),
    (
        "Any value takes a formula",
        &[
            ("6 + 2 * target.burn", "Someone's status, resource or variable"),
            ("you.max_health / 4", "Exact, and rounded down at the end"),
            ("random(3, 6)", "A roll"),
            ("count(enemies) > 1", "A condition; join them with and, or, not"),
        ],
    ),
    (
        "In a playtest",
        &[
            ("1 to 0", "Pick a card; again to play it on the only target"),
            ("E", "End the turn"),
            ("Escape", "Put the card back"),
        ],
    ),
    ("In a list", &[("{Ctrl}+click, Shift+click", "Select several entries")]),
];

fn lines<'a>(ui: &mut Ui, id: impl std::hash::Hash + std::fmt::Debug, lines: impl Iterator<Item = (&'a str, &'a str)>) {
    Grid::new(id).num_columns(2).min_col_width(170.0).spacing([12.0, 2.0]).show(ui, |ui| {
        for (name, meaning) in lines {
            ui.colored_label(palette().value.ink, name);
            ui.add(egui::Label::new(muted(meaning)).wrap());
            ui.end_row();
        }
    });
}

pub fn show(ui: &mut Ui, topics: &[Topic], page: &'static str) -> DialogResult {
    if ui.add(Button::new("book-open-text", &format!("Read “{}” in the manual", manual::title_of(page)))).clicked()
    {
        return Answer::ReadManual(page).into();
    }
    let height = ui.ctx().content_rect().height() - 200.0;
    ScrollArea::vertical().auto_shrink([false, true]).min_scrolled_height(height).max_height(height).show(ui, |ui| {
        for (place, topic) in topics.iter().enumerate() {
            title(ui, &topic.title);
            ui.label(&topic.text);
            lines(ui, place, topic.parts.iter().map(|(name, help)| (&**name, &**help)));
        }
        let ctrl = commands::command_key(ui.ctx());
        for (heading, keys) in KEYS {
            caption(ui, heading);
            let keys: Vec<_> = keys.iter().map(|(keys, meaning)| (keys.replace("{Ctrl}", &ctrl), *meaning)).collect();
            lines(ui, heading, keys.iter().map(|(keys, meaning)| (&**keys, *meaning)));
        }
        for menu in [ROW_MENU].into_iter().chain(MENUS) {
            caption(ui, &format!("{menu} menu"));
            let rows = TABLE.iter().filter(|row| row.menu == menu && row.shortcut().is_some());
            let keys: Vec<_> = rows.map(|row| (row.keys(ui.ctx()), row.label.trim_end_matches('…'))).collect();
            lines(ui, menu, keys.iter().map(|(keys, label)| (&**keys, *label)));
        }
    });
    buttons(ui, &["Close"], true).map_or(DialogResult::Open, |_| DialogResult::Dismissed)
}
