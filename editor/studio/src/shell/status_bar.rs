//! The bar at the bottom: problems, scenarios, the study's progress, and whether the game is saved.

use egui::{Align, Layout, RichText, Ui};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_ui::controls::{Button, muted};
use roguewright_ui::theme::palette;

use crate::commands::Command;
use crate::files::Saving;
use crate::job::Job;
use crate::requests::Request;
use crate::workspace::Workspace;

pub fn show(
    ui: &mut Ui,
    workspace: &mut Workspace,
    saving: &mut Saving,
    lacks_draft: bool,
    requests: &mut Vec<Request>,
) {
    let project = &mut workspace.project;
    let colors = palette();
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
        let total = reports.len();
        let passed = reports.iter().filter(|(_, report)| report.passed()).count();
        let tally = format!("{passed} of {total} scenarios pass");
        if let Some(share) = project.scenarios.check.job.as_ref().filter(|job| job.is_slow()).map(Job::share_done) {
            ui.label(muted(format!("Running scenarios: {:.0}%", share.unwrap_or_default() * 100.0)).small());
            if ui.add(Button::new("square", "Stop").quiet().small()).clicked() {
                project.scenarios.stop();
            }
        } else if total > 0
            && ui
                .add(Button::new(if passed == total { "circle-check" } else { "circle-x" }, &tally).quiet().small())
                .clicked()
        {
            requests.push(Request::Show(Path::default().join(Section::Scenarios)));
        }
        let game = project.document();
        if let Some(name) = roguewright_files::pack::name_of(game) {
            let words = format!("The pack {name}, over {}", game.title());
            let button = Button::new("package", &words).color(colors.accent).quiet().small();
            requests.extend(ui.add(button).clicked().then_some(Request::Run(Command::PackChanges)));
        }
        if game.root().get("conflicts").is_some() {
            let button = Button::new("git-merge", "Settle conflicts").color(colors.error.ink).quiet().small();
            requests.extend(ui.add(button).clicked().then_some(Request::Run(Command::Conflicts)));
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
