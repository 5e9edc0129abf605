//! An open game, and what of it is on show: the project, the page, the tab, and the state of each tab.
//!
//! `page` is always the game's settings, its theme, a section or an entry. Edits go through [`Workspace::edit`],
//! which moves the page to where they lead. A workspace knows nothing of dialogs, saving or the window around it.

mod allows;
mod art;
mod entries;

pub use allows::allows;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::skin::default_theme;

use crate::balance::Balance;
use crate::editor::{self, Editor};
use crate::library::{self, Library};
use crate::playtest::Playtest;
use crate::project::{Change, Edit, Project};
use crate::requests::Request;
use crate::tour::Tour;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Editor,
    Playtest,
    Balance,
    /// The page "Art and sound".
    Library,
}

pub struct Workspace {
    pub project: Project,
    /// A section, an entry, or the empty path for the game's settings.
    pub page: Path,
    pub tab: Tab,
    pub shows_problems: bool,
    pub editor: Editor,
    pub playtest: Playtest,
    pub balance: Balance,
    pub library: Library,
    pub tour: Option<Tour>,
    /// The groups of sections whose empty ones are listed.
    pub unfolded: Vec<String>,
    /// The entry last shown in each section.
    visited: Vec<Path>,
}

struct EditorHost<'a> {
    project: &'a Project,
    balance: &'a Balance,
}

impl editor::Host for EditorHost<'_> {
    fn show_balance(&self, ui: &mut egui::Ui, entry: &Path, requests: &mut Vec<Request>) {
        self.balance.entry_figures(ui, entry, self.project, requests);
    }
}

impl Workspace {
    pub fn new(project: Project) -> Self {
        let playtest = Playtest::new(project.document());
        let mut workspace = Self {
            project,
            page: Path::default(),
            tab: Tab::Editor,
            shows_problems: false,
            editor: Editor::default(),
            playtest,
            balance: Balance::default(),
            library: Library::default(),
            tour: None,
            unfolded: Vec::new(),
            visited: Vec::new(),
        };
        let has = |section| workspace.project.document().root().section(section).is_some();
        let first = if has(Section::Rooms) && !has(Section::Cards) { Section::Rooms } else { Section::Cards };
        workspace.show(&Path::default().join(first));
        workspace
    }

    pub fn root(&self) -> Site<'_> {
        Site::root(self.project.document(), &self.project.packages)
    }

    /// Draws the Editor tab.
    pub fn show_editor(&mut self, ui: &mut egui::Ui, has_keyboard: bool, requests: &mut Vec<Request>) {
        let Self { project, page, editor, playtest, balance, .. } = self;
        let breakpoints = playtest.breakpoints.paths();
        let inputs = editor::Inputs { project, page, breakpoints, session: None, has_keyboard };
        editor.show(ui, inputs, &EditorHost { project, balance }, requests);
    }

    pub fn is_playing(&self) -> bool {
        self.tab == Tab::Playtest
    }

    /// The section that is being edited, in the Editor tab or beside the game.
    pub fn section(&self) -> Option<Section> {
        let is_editing = self.tab == Tab::Editor || self.is_playing() && self.playtest.is_editing();
        if is_editing { self.page.section() } else { None }
    }

    /// Whether the page of an entry or of the game is in sight.
    pub fn shows_page(&self) -> bool {
        match self.tab {
            Tab::Editor => !self.editor.shows_table || self.page.section().is_none(),
            Tab::Playtest => self.playtest.is_editing(),
            Tab::Balance | Tab::Library => false,
        }
    }

    pub fn entry(&self) -> Option<&Path> {
        let is_own = self.project.document().root().at(&self.page).is_some();
        Some(&self.page).filter(|page| page.keys().len() == 2 && self.section().is_some() && is_own)
    }

    pub fn has_selection(&self) -> bool {
        self.section().is_some()
            && (!self.editor.listing.picked.is_empty() || self.entry().is_some() && !self.editor.shows_table)
    }

    /// The entries that are picked in the list or the table, or else the one on show.
    pub fn selection(&self) -> Vec<Path> {
        let section = self.page.first(1);
        let picked = &self.editor.listing.picked;
        if picked.is_empty() {
            return self.entry().filter(|_| self.has_selection()).cloned().into_iter().collect();
        }
        let entries = self.project.document().root().at(&section).into_iter().flat_map(Json::fields);
        entries.filter(|(id, _)| picked.contains(*id)).map(|(id, _)| section.join(id)).collect()
    }

    /// Makes drafts of the selection or, if they all are, puts them in play.
    pub fn switch_drafts(&self) -> Edit {
        let root = self.project.document().root();
        let entries = self.selection();
        let to_draft = entries.iter().any(|entry| root.at(entry).is_some_and(|entry| !entry.flag("draft")));
        let changes = entries.iter().map(|entry| Change::Set(entry.join("draft"), Some(to_draft.into())));
        Edit::new(if to_draft { "make a draft" } else { "put in play" }, changes)
    }

    /// Goes to the page that `path` is on, and to its row there.
    pub fn show(&mut self, path: &Path) {
        if path.starts_with(&library::page()) {
            self.editor.close();
            self.library.arrive(path);
            self.tab = Tab::Library;
            return;
        }
        let root = self.project.document().root();
        let page = match path.section() {
            None => Some(editor::theme_page()).filter(|theme| path.starts_with(theme)).unwrap_or_default(),
            Some(section) => {
                let defaults = editor::shows_defaults(section).then(default_theme).unwrap_or(root);
                let first = (root.section(section).or(defaults.section(section)))
                    .and_then(|entries| entries.fields().next())
                    .map(|(id, _)| Path::entry(section, id));
                let visited = self.visited.iter().rev().filter(|entry| entry.section() == Some(section)).cloned();
                let is_entry =
                    |entry: &Path| entry.keys().len() == 2 && root.at(entry).or(defaults.at(entry)).is_some();
                [path.first(2)].into_iter().chain(visited).chain(first).find(is_entry).unwrap_or_else(|| path.first(1))
            }
        };
        if page.first(1) != self.page.first(1) {
            self.editor.listing = Default::default();
        }
        self.editor.arrive(path, page != self.page || self.tab != Tab::Editor);
        self.visited.retain(|entry| *entry != page);
        self.visited.push(page.clone());
        self.page = page;
        self.tab = Tab::Editor;
    }

    pub fn show_beside_game(&mut self, path: &Path) {
        self.tab = Tab::Editor;
        self.show(path);
        self.tab = Tab::Playtest;
        self.playtest.open_editor();
    }

    /// Shows a place without leaving the game, if that is being played.
    pub fn reveal(&mut self, path: &Path) {
        if self.is_playing() { self.show_beside_game(path) } else { self.show(path) }
    }

    pub fn edit(&mut self, edit: &Edit) -> Result<(), String> {
        let here = if self.tab == Tab::Library { library::page() } else { self.page.clone() };
        self.project.apply(edit, &here)?;
        let renamed = edit
            .changes
            .iter()
            .any(|change| matches!(change, Change::RenameEntry { entry, .. } if *entry == self.page));
        match &edit.show {
            // The page on show has only changed its id, and typing on it goes on.
            Some(path) if renamed => {
                self.visited.push(path.clone());
                self.page = path.clone();
            }
            Some(path) => {
                let is_new_entry = path.keys().len() == 2
                    && edit.changes.iter().any(|change| matches!(change, Change::Set(made, Some(_)) if made == path));
                if is_new_entry && path.section() == Some(Section::Procedures) {
                    self.editor.focus_name();
                }
                self.reveal(path);
                self.editor.select_through(edit.through.clone());
            }
            None => {}
        }
        Ok(())
    }
}
