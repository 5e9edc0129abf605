//! The editor: a section's list, an entry's page, and its preview.

mod cave;

mod drops;
mod dungeon;
mod form;
mod list;
mod listing;
mod map;
mod matrix;
mod page;
mod preview;
mod room;
pub mod selection;
mod sheet;
mod sketch;
mod table;
mod tree;
mod value;

use std::collections::HashSet;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Problem};
use roguewright_player::Session;
use roguewright_ui::theme::palette;

use value::{Open, Subject};

use crate::balance::Balance;
use crate::project::{Change, Edit, Project, rows};
use crate::requests::Request;
use crate::widgets::{chip, dropdown, with_article};
use crate::workspace::Workspace;

/// What the editor remembers between frames. None of it is saved with the game.
#[derive(Default)]
pub struct EditorState {
    /// The value being typed or picked.
    open: Option<Open>,
    selected: Option<Path>,
    /// The selected row should be scrolled into view.
    wants_scroll: bool,
    /// The panel of a form that should be scrolled into view.
    sought_panel: Option<Path>,
    /// The entry's name should take the keyboard.
    pub wants_name: bool,
    folded: HashSet<Path>,
    dragged: Option<Path>,
    shows_more: bool,
    pub listing: listing::Listing,
    lines: Vec<list::Line>,
    pub shows_table: bool,
    pub table: table::TableState,
    column_search: String,
    uses: preview::Uses,
    story: roguewright_player::log::LogView,
    /// The other end of a selection of several rows, which are in one list.
    pub anchor: Option<Path>,
    shows_upgrade: bool,
    map: map::MapState,
    dungeon: dungeon::DungeonState,
    room: room::PainterState,
    cave: sketch::Sketch<cave::Pictures>,
}

impl EditorState {
    pub fn close(&mut self) {
        self.open = None;
    }

    /// Folds stay with their rows through an edit.
    pub fn follow(&mut self, before: &Document, after: &Document) {
        let moved = |row: Path| rows::moved(&row, before.root(), after.root(), &Default::default());
        self.folded = self.folded.drain().filter_map(moved).collect();
    }

    /// Between the table and the pages.
    pub fn switch_view(&mut self) {
        (self.shows_table, self.open, self.listing.stamp) = (!self.shows_table, None, None);
    }

    /// The value that is being typed, or else the row that is selected.
    pub fn focus(&self) -> Option<&Path> {
        self.open.as_ref().map(|open| open.subject.path()).or(self.selected.as_ref())
    }

    /// Points at the row that `path` is in.
    pub fn arrive(&mut self, path: &Path, is_new_page: bool) {
        if is_new_page {
            (self.open, self.dragged, self.shows_upgrade) = (None, None, false);
        }
        if !self.shows_table {
            self.listing.picked.clear();
        }
        self.shows_upgrade |= path.field_at(2) == Some("upgrade");
        self.anchor = None;
        self.selected = (0..=path.keys().len()).rev().map(|depth| path.first(depth)).find(|row| row.index().is_some());
        self.folded.retain(|row| row == path || !path.starts_with(row));
        self.wants_scroll = true;
        self.sought_panel = Some(path.clone()).filter(|_| self.selected.is_none());
    }
}

/// One frame of editing.
struct Editor<'a> {
    root: Site<'a>,
    project: &'a Project,
    /// Those of the page.
    problems: Vec<&'a Problem>,
    state: &'a mut EditorState,
    requests: &'a mut Vec<Request>,
    breakpoints: &'a [Path],
    /// The run beside which it is shown.
    session: Option<&'a Session>,
    balance: &'a Balance,
    /// Keys that a text box or a menu takes in this frame are not for the tree.
    tree_has_keyboard: bool,
    /// What has been drawn so far, in order.
    trees: Vec<Path>,
    rows: Vec<Path>,
    slots: Vec<Path>,
    spots: Vec<tree::Spot>,
    /// Tab was pressed in this slot; `true` for backwards.
    tabbed: Option<(Path, bool)>,
    in_dropdown: bool,
}

fn frame(margin: Margin) -> Frame {
    Frame::new().fill(palette().background).inner_margin(margin)
}

/// What the editor reads of the open game and of the other tabs.
pub struct Inputs<'a> {
    pub project: &'a Project,
    pub page: &'a Path,
    pub breakpoints: &'a [Path],
    /// The run beside which the editor is shown.
    pub session: Option<&'a Session>,
    pub balance: &'a Balance,
}

pub fn show(ui: &mut Ui, workspace: &mut Workspace, has_keyboard: bool, requests: &mut Vec<Request>) {
    let Workspace { project, page, editor: state, playtest, balance, .. } = workspace;
    let inputs = Inputs { project, page, breakpoints: playtest.breakpoints.paths(), session: None, balance };
    let Some((mut editor, site, variant)) = Editor::of(ui, state, inputs, has_keyboard, requests) else { return };
    let (root, page, width) = (editor.root.clone(), &site.path, ui.available_width());
    // Panels that a zoom has squeezed get their widths back with the zoom before.
    let zoom = (ui.ctx().zoom_factor() * 10.0).round() as u32;
    if let Some(section @ Site { shape: Shape::Section(record), .. }) = &root.at(&page.first(1)) {
        // A new entry is named on its page.
        if editor.state.shows_table && editor.state.wants_name {
            editor.state.switch_view();
        }
        if editor.state.shows_table && section.value.is_some() {
            CentralPanel::no_frame()
                .frame(frame(Margin::symmetric(16, 12)))
                .show(ui, |ui| editor.table(ui, section, record));
            return editor.finish_values(ui);
        }
        let panel = Panel::left(("entries", zoom))
            .frame(frame(Margin::same(12)))
            .default_size(237.0)
            .size_range(150.0..=(width * 0.25).max(150.0));
        panel.show(ui, |ui| editor.list(ui, section, page));
        if !editor.state.listing.picked.is_empty() {
            let panel = CentralPanel::no_frame().frame(frame(Margin::symmetric(22, 16)));
            return panel.show(ui, |ui| editor.selection_page(ui, section, record)).inner;
        }
    }
    if page.keys().len() == 2 {
        let panel = Panel::right(("preview", zoom))
            .frame(frame(Margin::symmetric(10, 12)))
            .default_size(286.0)
            .size_range(180.0..=(width * 0.26).max(180.0));
        panel.show(ui, |ui| ScrollArea::both().auto_shrink(false).show(ui, |ui| editor.preview(ui, &variant)));
    }
    editor.canvas_and_page(ui, &site, &variant);
}

/// Only the page, with the values of the run on its rows.
pub fn show_beside_game(
    ui: &mut Ui,
    state: &mut EditorState,
    inputs: Inputs<'_>,
    has_keyboard: bool,
    requests: &mut Vec<Request>,
) {
    if let Some((mut editor, site, variant)) = Editor::of(ui, state, inputs, has_keyboard, requests) {
        editor.canvas_and_page(ui, &site, &variant);
    }
}

impl<'a> Editor<'a> {
    /// With the site of the page, and that of its upgrade if that is on show.
    fn of(
        ui: &Ui,
        state: &'a mut EditorState,
        inputs: Inputs<'a>,
        has_keyboard: bool,
        requests: &'a mut Vec<Request>,
    ) -> Option<(Self, Site<'a>, Site<'a>)> {
        let Inputs { project, page, breakpoints, session, balance } = inputs;
        if !has_keyboard {
            state.close();
        }
        let root = Site::root(project.document(), &project.packages);
        let site = root.at(page)?;
        let upgrade = site.field("upgrade").filter(|upgrade| state.shows_upgrade && upgrade.record().is_some());
        let is_of_page = |problem: &&Problem| match page.keys() {
            [] => problem.path.field_at(0).is_none_or(|field| project.packages.section(field).is_none()),
            _ => problem.path.starts_with(page),
        };
        let (trees, rows, slots, spots) = Default::default();
        let editor = Editor {
            root,
            project,
            problems: project.problems().iter().filter(is_of_page).collect(),
            tree_has_keyboard: has_keyboard
                && state.open.is_none()
                && !egui::Popup::is_any_open(ui.ctx())
                && ui.memory(|memory| memory.focused().is_none()),
            state,
            requests,
            breakpoints,
            session,
            balance,
            trees,
            rows,
            slots,
            spots,
            tabbed: None,
            in_dropdown: false,
        };
        Some((editor, site.clone(), upgrade.unwrap_or(site)))
    }

    fn canvas_and_page(&mut self, ui: &mut Ui, site: &Site<'_>, variant: &Site<'_>) {
        let page = &site.path;
        if let Some(section @ ("map_rules" | "rooms")) = page.field_at(0).filter(|_| page.keys().len() == 2) {
            let (is_dungeon, cave) = (dungeon::is_dungeon(site), cave::shown_by(site));
            let (tallest, share) = (
                (ui.available_height() * 0.8).max(200.0),
                if section == "rooms" && cave.is_none() {
                    0.8
                } else if is_dungeon || cave.is_some() {
                    0.65
                } else {
                    0.5
                },
            );
            let panel = Panel::top(("canvas", section, self.session.is_some(), is_dungeon, cave.is_some()))
                .frame(frame(Margin::symmetric(14, 8)))
                .resizable(true)
                .default_size(tallest * share)
                .size_range(200.0..=tallest);
            panel.show(ui, |ui| match (section, &cave) {
                (_, Some(room)) => self.cave(ui, room),
                ("rooms", _) => self.room(ui, site),
                _ if is_dungeon => self.dungeon(ui, site),
                _ => self.map(ui, site),
            });
        }
        CentralPanel::no_frame().frame(frame(Margin::ZERO)).show(ui, |ui| {
            let area = ScrollArea::vertical().id_salt(page.to_string()).auto_shrink(false);
            if self.state.wants_name { area.vertical_scroll_offset(0.0) } else { area }.show(ui, |ui| {
                Frame::new()
                    .inner_margin(Margin {
                        left: 22,
                        right: if self.session.is_some() { 10 } else { 22 },
                        top: 14,
                        bottom: 120,
                    })
                    .show(ui, |ui| self.page(ui, site, variant));
                self.drag(ui);
            });
        });
        if self.tree_has_keyboard {
            self.tree_keys(ui);
        }
        self.finish_values(ui);
    }

    fn edit(&mut self, name: impl Into<String>, change: Change) {
        self.requests.push(Request::Edit(Edit::new(name, [change])));
    }

    fn open(&mut self, subject: Subject) {
        self.state.open = Some(Open::new(subject));
    }

    fn problems_under(&self, path: &Path) -> Vec<&'a Problem> {
        self.problems
            .iter()
            .copied()
            .filter(|problem| problem.path.starts_with(path) && !self.is_typing_in(&problem.path))
            .collect()
    }

    /// A half-typed formula is no mistake yet.
    fn is_typing_in(&self, path: &Path) -> bool {
        self.state.open.as_ref().is_some_and(|open| open.has_typed && open.subject.path() == path)
    }
}
