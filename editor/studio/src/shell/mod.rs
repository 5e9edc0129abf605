//! The window's frame: the bars, the list of sections, the start screen, and the tab that goes between them.
//!
//! The shell is drawn afresh in each frame from a [`Shell`], and reports back by `Request` and return value. It knows
//! nothing of dialogs.

mod sidebar;
mod start;
mod status_bar;
mod toast;
mod top_bar;

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};
use roguewright_ui::theme::palette;
pub use start::provide_start_art;
pub use toast::Toast;

use crate::editor;
use crate::files::{PendingClose, Saving};
use crate::playtest::{EditPanel, Playtest};
use crate::requests::Request;
use crate::tour::Whereabouts;
use crate::widgets::problems;
use crate::workspace::{Tab, Workspace};

/// In a window that is narrower, in points, the list of sections shows icons alone.
const NARROW_WIDTH: f32 = 1100.0;

/// What the shell needs of the application for one frame.
pub struct Shell<'a> {
    /// `None` shows the start screen.
    pub workspace: Option<&'a mut Workspace>,
    pub recent: &'a [PathBuf],
    pub saving: &'a mut Saving,
    /// The recovery draft cannot be written.
    pub lacks_draft: bool,
    /// No dialog stands in front of the window.
    pub has_keyboard: bool,
}

/// Returns the game that the designer has picked to open, if any.
pub fn show(ui: &mut Ui, shell: Shell<'_>, requests: &mut Vec<Request>) -> Option<PendingClose> {
    let Shell { workspace, recent, saving, lacks_draft, has_keyboard } = shell;
    let bar = |margin| Frame::new().fill(palette().panel).inner_margin(margin);
    let top = Panel::top("top bar").frame(bar(Margin::symmetric(14, 6))).resizable(false);
    let reopened = top.show(ui, |ui| top_bar::show(ui, workspace.as_deref(), recent, requests)).inner;
    roguewright_ui::controls::spotlight("");
    let Some(workspace) = workspace else {
        return CentralPanel::default_margins().show(ui, |ui| start::show(ui, recent, requests)).inner.or(reopened);
    };
    Panel::bottom("status bar")
        .frame(bar(Margin::symmetric(9, 2)))
        .resizable(false)
        .show(ui, |ui| status_bar::show(ui, workspace, saving, lacks_draft, requests));
    show_tour(ui, workspace, requests);
    let is_narrow = ui.available_width() < NARROW_WIDTH;
    let sections = Panel::left(("sections", is_narrow)).frame(bar(Margin::symmetric(8, 6)));
    let sections = if is_narrow {
        sections.exact_size(48.0).resizable(false)
    } else {
        sections.default_size(176.0).size_range(140.0..=260.0)
    };
    sections.show(ui, |ui| sidebar::show(ui, workspace, is_narrow, requests));
    if workspace.shows_problems {
        let panel = Panel::bottom("problems")
            .frame(bar(Margin::symmetric(12, 8)))
            .resizable(true)
            .default_size(170.0)
            .size_range(90.0..=420.0);
        panel.show(ui, |ui| problems::panel(ui, &workspace.project, requests));
    }
    match workspace.tab {
        Tab::Editor => workspace.show_editor(ui, has_keyboard, requests),
        Tab::Playtest => playtest_tab(ui, workspace, has_keyboard, requests),
        Tab::Library => workspace.library.show(ui, &workspace.project, requests),
        Tab::Balance => workspace.balance.show(ui, &workspace.project, requests),
    }
    reopened
}

/// Shows the Playtest tab, and lends it the editor for its Edit panel.
fn playtest_tab(ui: &mut Ui, workspace: &mut Workspace, has_keyboard: bool, requests: &mut Vec<Request>) {
    let Workspace { project, page, editor: state, playtest, .. } = workspace;
    let place = state.focus().unwrap_or(page).clone();
    let mut show = |ui: &mut Ui, playtest: &Playtest, requests: &mut Vec<Request>| {
        let breakpoints = playtest.breakpoints.paths();
        let has_keyboard = has_keyboard && playtest.is_editor_in_use();
        let inputs = editor::Inputs { project, page, breakpoints, session: playtest.session(), has_keyboard };
        state.show_beside_game(ui, inputs, requests);
    };
    playtest.show(ui, project, EditPanel { place, show: &mut show }, requests);
}

fn show_tour(ui: &mut Ui, workspace: &mut Workspace, requests: &mut Vec<Request>) {
    let Some(tour) = &mut workspace.tour else { return };
    let whereabouts = Whereabouts {
        page: (workspace.tab == Tab::Editor).then_some(&workspace.page),
        is_playing: workspace.tab == Tab::Playtest,
        has_played: workspace.playtest.has_tried(),
    };
    if tour.show(ui, workspace.project.document(), &whereabouts, requests) {
        workspace.tour = None;
    }
}
