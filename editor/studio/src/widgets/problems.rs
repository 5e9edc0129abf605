//! Problems: in their list, and beside what has them.

use std::collections::HashMap;

use egui::{Align, Color32, Layout, RichText, ScrollArea, Ui};
use foldhash::fast::RandomState;
use roguewright_engine::Problem;
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Key, Path};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::theme::palette;

use crate::commands::Command;
use crate::project::{Change, Edit, Project};
use crate::requests::Request;

const MOST_LISTED: usize = 200;

/// The icon and colour of the worst of these problems.
pub fn mark<'a>(problems: impl IntoIterator<Item = &'a Problem>) -> Option<(&'static str, Color32)> {
    let worst = problems.into_iter().min_by_key(|problem| problem.severity)?;
    Some(if worst.is_error() { ("triangle-alert", palette().error.ink) } else { ("info", palette().warning.ink) })
}

/// The worst problem under each child of `parent`, by its key.
pub fn worst_under<'a>(problems: &'a [Problem], parent: &Path) -> HashMap<&'a str, &'a Problem, RandomState> {
    let mut worst = HashMap::<_, &Problem, _>::default();
    for problem in problems.iter().filter(|problem| problem.path.starts_with(parent)) {
        let known = worst.entry(problem.path.field_at(parent.keys().len()).unwrap_or_default()).or_insert(problem);
        *known = std::cmp::min_by_key(*known, problem, |problem| problem.severity);
    }
    worst
}

/// A problem's message and its fix, in a line that wraps.
pub fn message(ui: &mut Ui, problem: &Problem, requests: &mut Vec<Request>) {
    let Some((icon, color)) = mark([problem]) else { return };
    controls::icon(ui, icon, color);
    ui.label(RichText::new(&problem.message).small().color(color));
    if let Some(fix) = &problem.fix {
        let link =
            egui::Label::new(RichText::new(&fix.label).small().underline().color(color)).sense(egui::Sense::click());
        if ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            requests.push(Request::Edit(Edit::new("mend a problem", [Change::Patch(fix.patch.clone())])));
        }
    }
}

/// Where a path leads, in a designer's words: "Cinder Lash › When played › row 2".
pub fn place(root: &Site<'_>, path: &Path) -> String {
    let Some(section) = path.section().and_then(|field| root.packages.section(field)) else {
        return if path.field_at(0) == Some("theme") { "Theme" } else { "Game" }.into();
    };
    let Some((entry, id)) = root.root.at(&path.first(2)).zip(path.field_at(1)) else { return section.plural.clone() };
    let field = path.field_at(2).and_then(|_| root.at(&path.first(3))).map(|field| field.name());
    let row = if let Some(Key::Index(index)) = path.keys().get(3) { Some(format!("row {}", index + 1)) } else { None };
    [entry_name(entry, id)].into_iter().chain(field).chain(row).collect::<Vec<_>>().join(" › ")
}

pub fn list<'a>(
    ui: &mut Ui,
    project: &Project,
    problems: impl Iterator<Item = &'a Problem>,
    requests: &mut Vec<Request>,
) {
    let root = Site::root(project.document(), &project.packages);
    let mut problems: Vec<_> = problems.collect();
    problems.sort_by_key(|problem| problem.severity);
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for problem in problems.iter().take(MOST_LISTED) {
            let section = problem.path.section().and_then(|field| project.packages.section(field));
            ui.horizontal_wrapped(|ui| {
                let place = place(&root, &problem.path);
                if ui
                    .add(
                        Button::new(section.map_or("settings", |section| &section.icon), &place)
                            .quiet()
                            .color(palette().text),
                    )
                    .clicked()
                {
                    requests.push(Request::Show(problem.path.clone()));
                }
                message(ui, problem, requests);
            });
        }
        if problems.len() > MOST_LISTED {
            ui.label(muted(format!("…and {} more.", problems.len() - MOST_LISTED)));
        }
    });
}

pub fn panel(ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
    ui.horizontal(|ui| {
        ui.add_space(5.0);
        ui.label(strong("Problems"));
        if project.problems().is_empty() {
            ui.label(muted("None. The game is ready to play and export."));
        }
        if ui
            .with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Button::icon("x", "Close the problems").quiet())
            })
            .inner
            .clicked()
        {
            requests.push(Request::Run(Command::Problems));
        }
    });
    list(ui, project, project.problems().iter(), requests);
}
