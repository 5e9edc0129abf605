//! The window's frame: bars, the list of sections, and what goes between them.

mod sidebar;
mod start;
mod top_bar;

use egui::{Align, Align2, Area, CentralPanel, Frame, Id, Layout, Margin, Order, Panel, RichText, Ui, vec2};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use crate::commands::Command;
use crate::job::Job;
use crate::playtest::{EditPanel, Playtest};
use crate::requests::Request;
use crate::saving::Saving;
use crate::widgets::problems;
use crate::workspace::{Tab, Workspace};
use crate::{Studio, editor};

pub fn show(studio: &mut Studio, ui: &mut Ui) {
    let bar = |margin| Frame::new().fill(palette().panel).inner_margin(margin);
    Panel::top("top bar")
        .frame(bar(Margin::symmetric(14, 6)))
        .resizable(false)
        .show(ui, |ui| top_bar::show(studio, ui));
    studio.toast.show(ui);
    let has_keyboard = studio.is_free();
    roguewright_ui::controls::spotlight("");
    let Studio { workspace: Some(workspace), requests, saving, safekeeping, .. } = studio else {
        CentralPanel::default_margins().show(ui, |ui| start::show(studio, ui));
        return;
    };
    Panel::bottom("status bar")
        .frame(bar(Margin::symmetric(9, 2)))
        .resizable(false)
        .show(ui, |ui| status_bar(ui, workspace, saving, safekeeping.is_failing(), requests));
    crate::tour::show(ui, workspace, requests);
    let is_narrow = ui.available_width() < 1100.0;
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
        Tab::Balance => workspace.balance.show(ui, &workspace.project, requests),
    }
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

fn status_bar(
    ui: &mut Ui,
    workspace: &mut Workspace,
    saving: &mut Saving,
    lacks_draft: bool,
    requests: &mut Vec<Request>,
) {
    let (project, colors) = (&mut workspace.project, palette());
    let errors = project.problems().iter().filter(|problem| problem.is_error()).count();
    let counts =
        [(errors, "error"), (project.problems().len() - errors, "warning")].into_iter().filter(|(count, _)| *count > 0);
    let counts: Vec<_> = counts.map(|(count, noun)| roguewright_lab::counted(count as u64, noun)).collect();
    let summary = counts.join(", ");
    let button = match errors {
        _ if counts.is_empty() => Button::new("circle-check", "No problems"),
        0 => Button::new("info", &summary).color(colors.warning.ink),
        _ => Button::new("triangle-alert", &summary).color(colors.error.ink),
    };
    ui.horizontal(|ui| {
        if ui.add(button.quiet().small()).clicked() {
            requests.push(Request::Run(Command::Problems));
        }
        let reports = &project.scenarios.reports;
        let (total, passed) = (reports.len(), reports.iter().filter(|(_, report)| report.passed()).count());
        let tally = format!("{passed} of {total} scenarios pass");
        if let Some(share) = project.scenarios.job.as_ref().filter(|job| job.is_slow()).map(Job::share_done) {
            ui.label(muted(format!("Running scenarios: {:.0}%", share.unwrap_or_default() * 100.0)).small());
            if ui.add(Button::new("square", "Stop").quiet().small()).clicked() {
                project.scenarios.stop();
            }
        } else if total > 0
            && ui
                .add(Button::new(if passed == total { "circle-check" } else { "circle-x" }, &tally).quiet().small())
                .clicked()
        {
            requests.push(Request::Show(roguewright_engine::internal::document::Path::default().join("scenarios")));
        }
        if let Some(status) = workspace.balance.status() {
            let button = Button::new("chart-column", &status).quiet().small();
            requests.extend(ui.add(button).clicked().then_some(Request::Run(Command::Balance)));
        }
        let name = project.file.as_deref().map(roguewright_files::disk::name_of);
        let state = match (name, project.is_modified()) {
            _ if saving.is_slow() => "Saving…".into(),
            (Some(name), true) => format!("Unsaved changes · {name}"),
            (Some(name), false) if project.is_only_downloaded() => format!("Sent to your downloads · {name}"),
            (Some(name), false) => format!("Saved · {name}"),
            (None, _) => "Not saved to a file yet".into(),
        };
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add_space(5.0);
            if saving.is_slow() && ui.add(Button::new("square", "Stop").named("Stop saving").quiet().small()).clicked()
            {
                saving.stop();
            }
            ui.label(muted(state).small());
            if lacks_draft && project.needs_draft() {
                ui.label(RichText::new("No recovery draft").small().color(colors.warning.ink));
            }
        });
    });
}

/// A short message that goes away by itself.
#[derive(Debug, Default)]
pub struct Toast {
    message: Option<String>,
    until_seconds: Option<f64>,
}

impl Toast {
    const SECONDS: f64 = 3.5;

    pub fn say(&mut self, message: impl Into<String>) {
        *self = Self { message: Some(message.into()), until_seconds: None };
    }

    fn show(&mut self, ui: &Ui) {
        let Some(message) = &self.message else { return };
        let now = ui.input(|input| input.time);
        let left = *self.until_seconds.get_or_insert(now + Self::SECONDS) - now;
        if left <= 0.0 {
            return *self = Self::default();
        }
        ui.ctx().request_repaint_after_secs(left as f32);
        let area = Area::new(Id::unique("toast"))
            .order(Order::Tooltip)
            .interactable(false)
            .anchor(Align2::CENTER_BOTTOM, vec2(0.0, -44.0));
        area.show(ui.ctx(), |ui| {
            Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 9)).show(ui, |ui| {
                ui.set_max_width(ui.ctx().content_rect().width() * 0.7);
                ui.add(egui::Label::new(message).wrap())
            })
        });
    }
}
