//! Changing an entry's id, finding its uses, and deleting entries.

use egui::{Key, ScrollArea, Ui};
use roguewright_engine::internal::analysis::{Site, Usage, entry_name, is_identifier};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_ui::controls::{ListItem, muted};
use roguewright_ui::theme::palette;

use super::{Dialog, DialogResult, buttons, title};
use crate::editor::selection::counted;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::widgets::dropdown::{Query, entry_item};
use crate::widgets::problems::place;
use crate::workspace::Workspace;

const MOST_REPLACEMENTS: usize = 6;

impl Dialog {
    pub fn rename(entry: &Path) -> Self {
        Self::Rename { entry: entry.clone(), id: Query::new(entry.field().unwrap_or_default()) }
    }

    pub fn usages(workspace: &Workspace) -> Self {
        let places =
            workspace.project.usages(std::slice::from_ref(&workspace.page)).into_iter().map(|(usage, _)| usage.path);
        Self::Usages(place(&workspace.root(), &workspace.page), places.collect())
    }

    pub fn delete(workspace: &Workspace) -> Self {
        Self::Delete(Deletion::new(workspace, workspace.selection()))
    }
}

pub fn rename(ui: &mut Ui, workspace: &Workspace, entry: &Path, id: &mut Query) -> DialogResult {
    title(ui, "Change the id");
    ui.label(muted("Formulas and frontends know the entry by its id. Every use of it in this game will follow."));
    id.text_box(ui, "Id", "", ui.available_width());
    let to = id.text.trim();
    let renamed = entry.parent().join(to);
    let fault = match workspace.root().root.at(&renamed) {
        _ if !is_identifier(to) => Some("An id starts with a letter, and holds only letters, digits and underscores."),
        Some(_) if renamed != *entry => Some("Another entry has this id."),
        _ => None,
    };
    if let Some(fault) = fault {
        ui.colored_label(palette().error.ink, fault);
    }
    let entered = fault.is_none() && ui.input(|input| input.key_pressed(Key::Enter));
    match buttons(ui, &["Change", "Cancel"], fault.is_none()).or(entered.then_some("Change")) {
        None => DialogResult::Open,
        Some("Change") if renamed != *entry => {
            let change = Change::RenameEntry {
                entry: entry.clone(),
                to: to.into(),
                remember: workspace.project.is_published(entry),
            };
            Request::Edit(Edit::new("change an id", [change]).showing(renamed)).into()
        }
        Some(_) => DialogResult::Cancelled,
    }
}

/// Lists places in the game. Returns the one that was clicked.
fn places(ui: &mut Ui, root: &Site<'_>, paths: &[Path], height: f32) -> Option<Path> {
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().id_salt("places").max_height(height).show_rows(
            ui,
            ListItem::HEIGHT,
            paths.len(),
            |ui, visible| {
                let is_clicked = |path: &&Path| {
                    let section = path.section().and_then(|section| root.packages.section(section));
                    ui.add(ListItem::new(section.map_or("settings", |section| &section.icon), &place(root, path)))
                        .clicked()
                };
                paths[visible].iter().filter(is_clicked).last().cloned()
            },
        )
    });
    shown.inner.inner
}

pub fn usages(ui: &mut Ui, root: &Site<'_>, name: &str, paths: &[Path]) -> DialogResult {
    title(ui, &format!("Uses of {name}: {}", paths.len()));
    let clicked = places(ui, root, paths, ui.ctx().content_rect().height() * 0.5);
    match (clicked, buttons(ui, &["Close"], true)) {
        (Some(path), _) => Request::Show(path).into(),
        (None, Some(_)) => DialogResult::Dismissed,
        (None, None) => DialogResult::Open,
    }
}

/// What becomes of the uses of what is deleted.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Remedy {
    Leave,
    TakeOut,
    Replace,
}

pub struct Deletion {
    entries: Vec<Path>,
    name: String,
    /// The uses in the entries that stay, each with the id that it names.
    uses: Vec<(Usage, String)>,
    places: Vec<Path>,
    remedy: Remedy,
    search: Query,
    replacement: Option<String>,
}

impl Deletion {
    fn new(workspace: &Workspace, entries: Vec<Path>) -> Self {
        let root = workspace.root();
        let name = match (&entries[..], workspace.section().and_then(|section| root.packages.section(section))) {
            ([only], _) => root.root.at(only).map(|entry| entry_name(entry, only.field().unwrap_or_default())),
            (_, section) => section.map(|section| counted(entries.len(), section)),
        };
        let uses = workspace.project.usages(&entries);
        let places = uses.iter().map(|(usage, _)| usage.path.clone()).collect();
        let search = Query::default().chosen_by_click();
        Self { entries, name: name.unwrap_or_default(), uses, places, remedy: Remedy::Leave, search, replacement: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, root: &Site<'_>) -> DialogResult {
        if !self.uses.is_empty() {
            title(ui, &format!("Delete {}?", self.name));
            let count = if self.uses.len() == 1 { "one place".into() } else { format!("{} places", self.uses.len()) };
            ui.label(muted(format!("Still used in {count}:")));
            let room = (ui.ctx().content_rect().height() - 420.0).clamp(56.0, 200.0);
            if self.remedy != Remedy::Replace
                && let Some(path) = places(ui, root, &self.places, room)
            {
                return Request::Show(path).into();
            }
            self.remedies(ui, root);
            match buttons(ui, &["Delete", "Cancel"], self.remedy != Remedy::Replace || self.replacement.is_some()) {
                Some("Delete") => {}
                Some(_) => return DialogResult::Cancelled,
                None => return DialogResult::Open,
            }
        }
        self.edit().map_or(DialogResult::Dismissed, |edit| Request::Edit(edit).into())
    }

    fn remedies(&mut self, ui: &mut Ui, root: &Site<'_>) {
        ui.spacing_mut().item_spacing.y = 2.0;
        let choices = [
            (Remedy::Leave, "Leave the uses, as errors to mend"),
            (Remedy::TakeOut, "Take them out, with the steps that need them"),
            (Remedy::Replace, "Use another in its place"),
        ];
        for (remedy, label) in choices {
            let item = ListItem::new(if self.remedy == remedy { "circle-dot" } else { "circle" }, label);
            if ui.add(ListItem { role: egui::Role::RadioButton, selected: self.remedy == remedy, ..item }).clicked() {
                self.remedy = remedy;
            }
        }
        let Some((first, section)) = self.entries.first().and_then(|first| Some((first, first.section()?))) else {
            return;
        };
        if self.remedy == Remedy::Replace {
            // A tag can only stand in for one with the same role.
            let role = root.root.at(first).and_then(|entry| entry.text("role"));
            let fits = |id: &str, entry: &Json| {
                (section != Section::Tags || entry.text("role") == role)
                    && self.entries.iter().all(|gone| gone.field() != Some(id))
            };
            let others =
                root.root.section(section).into_iter().flat_map(Json::fields).filter(|(id, entry)| fits(id, entry));
            let others = others.map(|(id, entry)| (id, entry_name(entry, id))).collect();
            let others = crate::search::rank(&self.search.text, others, |(id, name)| (name, id));
            let items: Vec<_> = others
                .into_iter()
                .take(MOST_REPLACEMENTS)
                .map(|(id, _)| entry_item(root, section, id, id.to_string()))
                .collect();
            ui.add_space(6.0);
            let keys = self.search.keys(ui);
            self.search.text_box(ui, "Replacement", "Type to find it", ui.available_width());
            self.search.highlighted = self.search.list(ui, &items, keys).unwrap_or(self.search.highlighted);
            self.replacement = items.get(self.search.highlighted).map(|item| item.value.clone());
        }
    }

    fn edit(&self) -> Option<Edit> {
        let mut uses = if self.remedy == Remedy::Leave { Vec::new() } else { self.uses.clone() };
        // From the last, since taking a row out moves those below it. A variant is made whole only once it is mended.
        uses.sort_by(|(a, _), (b, _)| b.path.cmp(&a.path));
        uses.sort_by_key(|(usage, _)| usage.path.field() == Some("extends"));
        let to = self.replacement.clone().filter(|_| self.remedy == Remedy::Replace);
        let section = self.entries.first()?.parent();
        let shown = to.as_ref().map_or(section.clone(), |id| section.join(&**id));
        let redirects = uses.into_iter().map(|(usage, from)| Change::Redirect { usage, from, to: to.clone() });
        let removals = self.entries.iter().map(|entry| Change::Set(entry.clone(), None));
        Some(Edit::new(format!("delete {}", self.name), redirects.chain(removals)).showing(shown))
    }
}
