//! An open game, and what of it is on show: the project, the page, the tab, and the state of each tab.
//!
//! `page` is always the game's settings, a section or an entry. Edits go through [`Workspace::edit`], which moves the
//! page to where they lead. A workspace knows nothing of dialogs, of saving, or of the window around it.

mod allows;

use std::collections::HashSet;

pub use allows::allows;

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::declare::{ArtKind, Shape, TextStyle};
use roguewright_engine::internal::document::{Json, Patch, Path, Section};

use crate::balance::Balance;
use crate::editor::{self, Editor};
use crate::playtest::Playtest;
use crate::project::{Change, Edit, Project, free_name, new_entry};
use crate::requests::Request;
use crate::tour::Tour;

/// How many squares in a row make an imported image an animation.
const STRIP_FRAMES: std::ops::RangeInclusive<u32> = 2..=64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Editor,
    Playtest,
    Balance,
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
            Tab::Editor => !self.editor.shows_table || self.page.keys().is_empty(),
            Tab::Playtest => self.playtest.is_editing(),
            Tab::Balance => false,
        }
    }

    pub fn entry(&self) -> Option<&Path> {
        Some(&self.page).filter(|page| page.keys().len() == 2 && self.section().is_some())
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
        let root = self.project.document().root();
        let page = match path.section() {
            None => Path::default(),
            Some(section) => {
                let first = root
                    .section(section)
                    .and_then(|entries| entries.fields().next())
                    .map(|(id, _)| Path::entry(section, id));
                let visited = self.visited.iter().rev().filter(|entry| entry.section() == Some(section)).cloned();
                let is_entry = |entry: &Path| entry.keys().len() == 2 && root.at(entry).is_some();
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
        self.project.apply(edit, &self.page)?;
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

    /// Where art of this kind goes that is dropped on the page on show.
    pub fn field_for(&self, kind: ArtKind) -> Option<Path> {
        let holder = self.entry().map(|entry| entry.join("look"));
        let holder = holder.or_else(|| self.page.keys().is_empty().then(|| self.page.join("theme")))?;
        let takes_it = |field: &Site<'_>| {
            matches!(field.shape, Shape::Text(TextStyle::Art(own)) if own == kind)
                && field.field.as_ref().is_some_and(|declared| declared.belongs_at(&field.path))
        };
        self.root().at(&holder)?.children().into_iter().find(takes_it).map(|field| field.path)
    }

    /// Copies a file into the game's art, and names it in `field`. An entry's first image that is a row of squares is
    /// taken to be so many frames.
    pub fn import_art(&mut self, file: &std::path::Path, field: Option<Path>) -> Result<(), String> {
        let field = field.ok_or("Open the entry that it is for, or the Game page, and then drop it again.")?;
        let (path, size) = self.project.art.import(file).map_err(|error| error.to_string())?;
        let is_first = field.field() == Some("image") && self.project.document().root().at(&field).is_none();
        let frames = size.filter(|_| is_first).and_then(|[width, height]| {
            width.checked_div(height).filter(|frames| width % height == 0 && STRIP_FRAMES.contains(frames))
        });
        let frames = frames.map(|frames| Change::Set(field.parent().join("frames"), Some(i64::from(frames).into())));
        let name = format!("import a {}", ArtKind::of_path(&path).map_or("file", ArtKind::noun));
        self.edit(&Edit::new(name, [Change::Set(field, Some((*path).into()))].into_iter().chain(frames)))
    }

    /// A new entry in the section on show.
    pub fn new_entry(&self) -> Option<Edit> {
        let root = self.root();
        let section = self.project.packages.section(self.section()?)?;
        let (path, entry) = new_entry(&root, section.section?, &format!("New {}", section.label.to_lowercase()), None)?;
        Some(
            Edit::new(
                format!("add {}", crate::widgets::with_article(&section.label)),
                [Change::Set(path.clone(), Some(entry))],
            )
            .showing(path),
        )
    }

    /// The edit that puts a copy of each selected entry below its original.
    pub fn duplicate_selection(&self) -> Option<Edit> {
        let section = self.page.first(1);
        let entries = self.project.document().root().at(&section)?.as_object()?;
        let mut made = HashSet::new();
        let copy = |original: &Path| {
            let (position, id, entry) = entries.get_full(original.field()?)?;
            let wanted = format!("{} copy", entry_name(entry, id));
            let (id, name) = free_name(&wanted, |id| entries.contains_key(id) || made.contains(id));
            let path = section.join(&*id);
            let value = entry.clone().with("name", (*name).into()).without("was");
            made.insert(id);
            Some(Patch::Insert { path, value, position: Some(position + 1) })
        };
        // From the last, so that no copy moves the place of the next.
        let patches: Vec<_> = self.selection().iter().rev().filter_map(copy).collect();
        let first = patches.last()?.path().clone();
        Some(Edit::new("duplicate", patches.into_iter().map(Change::Patch)).showing(first))
    }
}
