//! The editor: a section's list or table, an entry's page, and its preview.
//!
//! [`Editor`] owns the parts and lays them out. Each part keeps its own state, and is lent an [`EditContext`] for the
//! frame, along with the few other parts that it draws through:
//!
//! - `list` and `table` show the entries that the `listing` lets through.
//! - `page` shows a `form`, a form shows `tree`s, and forms, trees and the table show their values through `value`.
//! - `canvas` holds the painters: `room`, `cave`, `map`, `dungeon`, `slicer` and `framing`.
//! - `look` has pages of its own for the theme, for layouts and for feedback.
//! - `languages` has the page of a language.
//! - `preview` shows the entry as players will see it, and `story` its pages.
//!
//! No part changes the game. Each asks with a [`Request`], which is carried out after the frame. None of the editor's
//! state is saved with the game. The editor knows nothing of tabs, dialogs, playtests or balance studies beyond what
//! [`Inputs`] hands in.

mod canvas;
mod cave;
mod context;
mod drops;
mod dungeon;
mod firing_range;
mod form;
mod framing;
mod generated;
mod languages;
mod list;
mod listing;
mod look;
mod map;
mod matrix;
mod page;
mod preview;
mod room;
mod row_selection;
pub mod selection;
mod slicer;
mod sprite_sheet;
mod story;
mod table;
mod tile_picker;
mod tree;
mod value;
mod view_preview;
mod waves;

pub use languages::next_language;
pub use look::{shows_defaults, theme_page};

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Ui};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::skin::default_root;
use roguewright_engine::{Document, Problem};
use roguewright_player::Session;
use roguewright_ui::theme::palette;

use crate::commands::Command;
use crate::project::{Edit, Project};
use crate::requests::Request;
use canvas::Canvas;
use context::EditContext;
use list::EntryList;
use listing::Listing;
use look::{LookEditor, Parts};
use page::Page;
use preview::Preview;
use row_selection::RowSelection;
use table::TableView;
use tree::{Tree, row_commands};
use value::{Subject, ValueEditor};

/// What the preview shows on behalf of the rest of the studio.
pub trait Host {
    /// Draws what the last balance study found about an entry.
    fn show_balance(&self, ui: &mut Ui, entry: &Path, requests: &mut Vec<Request>);
}

/// What the editor is handed for one frame.
#[derive(Clone, Copy)]
pub struct Inputs<'a> {
    pub project: &'a Project,
    /// A section, an entry, or the empty path for the game's settings.
    pub page: &'a Path,
    /// The rows that have a breakpoint.
    pub breakpoints: &'a [Path],
    /// The playtest that the page is shown beside, whose values go on the rows.
    pub session: Option<&'a Session>,
    /// `false` while something else, such as a dialog, takes the keys.
    pub has_keyboard: bool,
}

impl<'a> Inputs<'a> {
    fn context(self, selection: &'a mut RowSelection, requests: &'a mut Vec<Request>) -> EditContext<'a> {
        let Self { project, page, breakpoints, session, .. } = self;
        let is_of_page = |problem: &&Problem| match page.keys() {
            [] => problem.path.section().is_none() && !problem.path.starts_with(&theme_page()),
            _ => problem.path.starts_with(page),
        };
        let problems = project.problems().iter().filter(is_of_page).collect();
        EditContext { root: self.root(), project, problems, breakpoints, session, selection, requests }
    }

    fn root(self) -> Site<'a> {
        Site::root(self.project.document(), &self.project.packages)
    }
}

#[derive(Default)]
pub struct Editor {
    pub listing: Listing,
    /// The table stands in for the list, the page and the preview.
    pub shows_table: bool,
    pub table: TableView,
    list: EntryList,
    page: Page,
    canvas: Canvas,
    preview: Preview,
    pages: story::Pages,
    look: LookEditor,
    languages: languages::LanguagePage,
    tree: Tree,
    values: ValueEditor,
    selection: RowSelection,
}

impl Editor {
    /// Shows the whole editor.
    pub fn show(&mut self, ui: &mut Ui, inputs: Inputs<'_>, host: &dyn Host, requests: &mut Vec<Request>) {
        let tree_has_keyboard = self.begin_frame(ui, inputs);
        let root = inputs.root();
        let Some(site) = root.at(inputs.page) else { return };
        let has_table = self.shows_table
            && root
                .at(&inputs.page.first(1))
                .is_some_and(|it| matches!(it.shape, Shape::Section(_)) && it.value.is_some());
        if LookEditor::has(inputs.page) && !has_table {
            return self.look_page(ui, inputs, tree_has_keyboard, requests, LookEditor::show);
        }
        let width = ui.available_width();
        // The zoom is part of each panel's id, so that a panel that one zoom has squeezed gets its width back.
        let zoom = (ui.ctx().zoom_factor() * 10.0).round() as u32;
        if let Some(section @ Site { shape: Shape::Section(record), .. }) = &root.at(&inputs.page.first(1)) {
            // A new entry is named on its page.
            if self.shows_table && self.page.wants_name() {
                self.switch_view();
            }
            let cx = &mut inputs.context(&mut self.selection, requests);
            if self.shows_table && section.value.is_some() {
                let panel = CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(16, 12)));
                panel.show(ui, |ui| self.table.show(ui, cx, &mut self.values, &mut self.listing, section, record));
                self.end_frame(ui);
                return;
            }
            let panel = Panel::left(("entries", zoom))
                .frame(panel_frame(Margin::same(12)))
                .default_size(237.0)
                .size_range(150.0..=(width * 0.25).max(150.0));
            panel.show(ui, |ui| self.list.show(ui, cx, &mut self.listing, section, inputs.page));
            if !self.listing.picked.is_empty() {
                let panel = CentralPanel::no_frame().frame(panel_frame(Margin::symmetric(22, 16)));
                panel.show(ui, |ui| selection::page(ui, cx, &mut self.listing, section, record));
                return;
            }
        }
        let cx = &mut inputs.context(&mut self.selection, requests);
        let (variant, is_entry) = (self.page.variant(&site), inputs.page.keys().len() == 2);
        let has_pages = (is_entry || inputs.page.keys().is_empty()) && self.pages.follow(cx, &variant);
        if is_entry && inputs.page.section() != Some(Section::Languages) || has_pages {
            // A whole screen needs more room than a card.
            let (usual, share) = if has_pages { (400.0, 0.31) } else { (286.0, 0.26) };
            let panel = Panel::right(("preview", zoom, has_pages))
                .frame(panel_frame(Margin::symmetric(10, 12)))
                .default_size(usual)
                .size_range(180.0..=(width * share).max(180.0));
            panel.show(ui, |ui| {
                ScrollArea::both().auto_shrink(false).show(ui, |ui| {
                    if has_pages {
                        self.pages.show(ui, cx);
                    }
                    self.preview.show(ui, cx, &mut self.canvas, host, &variant);
                })
            });
        }
        self.canvas_and_page(ui, inputs, tree_has_keyboard, requests);
    }

    /// Shows only the page, for the side of a playtest.
    pub fn show_beside_game(&mut self, ui: &mut Ui, inputs: Inputs<'_>, requests: &mut Vec<Request>) {
        let tree_has_keyboard = self.begin_frame(ui, inputs);
        if LookEditor::has(inputs.page) {
            return self.look_page(ui, inputs, tree_has_keyboard, requests, LookEditor::show_beside_game);
        }
        self.canvas_and_page(ui, inputs, tree_has_keyboard, requests);
    }

    fn look_page(
        &mut self,
        ui: &mut Ui,
        inputs: Inputs<'_>,
        tree_has_keyboard: bool,
        requests: &mut Vec<Request>,
        show: fn(&mut LookEditor, &mut Ui, &mut EditContext<'_>, Parts<'_>, &Site<'_>),
    ) {
        let cx = &mut inputs.context(&mut self.selection, requests);
        if inputs.page.section().is_some() && cx.root.root.at(inputs.page).is_none() {
            cx.root = default_root(&inputs.project.packages);
        }
        let Some(site) = cx.root.at(inputs.page) else { return };
        show(
            &mut self.look,
            ui,
            cx,
            Parts { values: &mut self.values, tree: &mut self.tree, page: &mut self.page },
            &site,
        );
        if tree_has_keyboard {
            self.tree.handle_keys(ui, cx, &mut self.values);
        }
        self.end_frame(ui);
    }

    /// Returns whether this frame's keys are for the tree. That is settled before anything is drawn, so that a key
    /// which closes a text box or a menu does not reach the tree too.
    fn begin_frame(&mut self, ui: &Ui, inputs: Inputs<'_>) -> bool {
        if !inputs.has_keyboard {
            self.close();
        }
        self.values.begin_frame();
        self.tree.begin_frame();
        inputs.has_keyboard
            && self.values.subject().is_none()
            && !egui::Popup::is_any_open(ui.ctx())
            && ui.memory(|memory| memory.focused().is_none())
    }

    fn canvas_and_page(
        &mut self,
        ui: &mut Ui,
        inputs: Inputs<'_>,
        tree_has_keyboard: bool,
        requests: &mut Vec<Request>,
    ) {
        let Some(site) = inputs.root().at(inputs.page) else { return };
        let variant = self.page.variant(&site);
        let cx = &mut inputs.context(&mut self.selection, requests);
        if inputs.page.section() == Some(Section::Languages) {
            self.languages.show(
                ui,
                cx,
                Parts { values: &mut self.values, tree: &mut self.tree, page: &mut self.page },
                &site,
            );
        } else {
            self.canvas.show(ui, cx, &site, &variant);
            self.page.show(ui, cx, &mut self.values, &mut self.tree, &site, &variant);
        }
        if tree_has_keyboard {
            self.tree.handle_keys(ui, cx, &mut self.values);
        }
        self.end_frame(ui);
    }

    /// Selects the row of a value that has just been opened.
    fn end_frame(&mut self, ui: &Ui) {
        if let Some(opened) = self.values.end_frame(ui) {
            self.selection.set(self.tree.row_holding(opened));
        }
    }

    /// Whether a language is being drawn, to see what does not fit.
    pub fn is_working(&self) -> bool {
        self.languages.is_working()
    }

    /// Closes the value that is being typed or picked.
    pub fn close(&mut self) {
        self.values.close();
    }

    /// Closes the box of a map's key, and returns the rename that was typed there.
    pub fn take_typed_name(&mut self, root: &Site<'_>) -> Option<Edit> {
        self.values.take_typed_name(root)
    }

    /// Gives the keyboard to the entry's name, once its page is drawn.
    pub fn focus_name(&mut self) {
        self.page.focus_name();
    }

    /// Keeps folds with their rows through an edit.
    pub fn follow(&mut self, before: &Document, after: &Document) {
        self.tree.follow(before, after);
    }

    /// Switches between the table and the pages.
    pub fn switch_view(&mut self) {
        self.shows_table = !self.shows_table;
        self.values.close();
        self.listing.invalidate();
    }

    /// The value that is being typed, or else the row that is selected.
    pub fn focus(&self) -> Option<&Path> {
        self.values.subject().map(Subject::path).or(self.selection.row())
    }

    /// Selects the row that `path` is in, and brings it into view.
    pub fn arrive(&mut self, path: &Path, is_new_page: bool) {
        if is_new_page {
            self.values.close();
            self.tree.cancel_drag();
        }
        if !self.shows_table {
            self.listing.picked.clear();
        }
        let row = (0..=path.keys().len()).rev().map(|depth| path.first(depth)).find(|row| row.index().is_some());
        self.page.arrive(path, is_new_page, row.is_some());
        self.canvas.arrive(path);
        self.languages.arrive(path);
        self.tree.reveal(path);
        self.selection.jump_to(row);
    }

    /// Selects the rows from the selected one to `last`, or with `None` the selected one alone.
    pub fn select_through(&mut self, last: Option<Path>) {
        self.selection.set_anchor(last);
    }

    /// The selected row, if it can have a breakpoint.
    pub fn stoppable_row(&self, root: &Site<'_>) -> Option<Path> {
        row_commands::stoppable_row(&self.selection, root)
    }

    /// Whether a command can be done to the selected rows.
    pub fn allows(&self, command: Command, root: &Site<'_>) -> bool {
        row_commands::allows(command, &self.selection, root)
    }

    /// Does a command to the selected rows. Returns its edit, if it makes one.
    pub fn run(&mut self, command: Command, root: &Site<'_>, ctx: &egui::Context) -> Option<Edit> {
        row_commands::run(command, &self.selection, &mut self.values, root, ctx)
    }
}

fn panel_frame(margin: Margin) -> Frame {
    Frame::new().fill(palette().background).inner_margin(margin)
}
