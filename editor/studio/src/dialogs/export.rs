//! Choosing what to export.

use egui::{Align2, Frame, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use roguewright_engine::Problem;
use roguewright_files::{FileError, disk};
use roguewright_ui::controls::{self, Button, finish_toggle, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Answer, DialogResult, buttons, title};
use crate::files::{ExportKind, Exporting, Purpose};

/// Each kind of export, with its icon, name and help.
const KINDS: [(ExportKind, [&str; 3]); 3] = [
    (ExportKind::Json, ["braces", "game.json", "The game and its art, for a frontend of your own."]),
    (
        ExportKind::Desktop,
        ["monitor", "Desktop game", "A folder with a program that plays it. Nothing has to be installed."],
    ),
    (ExportKind::Web, ["globe", "Web game", "A folder that plays in a browser, and a zip of it for itch.io."]),
];

pub(super) fn show(ui: &mut Ui, exporting: &mut Exporting, problems: &[Problem]) -> DialogResult {
    title(ui, "Export the game");
    let plan = exporting.plan_mut();
    for (kind, words) in KINDS {
        if choice(ui, words, kind == plan.kind) && kind != plan.kind {
            plan.kind = kind;
            plan.out = None;
        }
    }
    let form = exporting.form();
    let plan = exporting.plan_mut();
    let mut wants_player = false;
    match &form {
        Err(_) if !disk::LASTS => {
            note(ui, |ui| drop(ui.label("Only the desktop studio and the command line make this.")))
        }
        Err(FileError::NoPlayer { kind, command }) => note(ui, |ui| {
            ui.label(format!("The {kind} player has not been built yet. Run this in Roguewright's folder:"));
            ui.horizontal(|ui| {
                ui.monospace(*command);
                if ui.add(Button::new("copy", "Copy").small()).clicked() {
                    ui.ctx().copy_text((*command).into());
                }
            });
        }),
        _ => {}
    }
    if plan.kind == ExportKind::Desktop && disk::LASTS {
        ui.horizontal(|ui| {
            let chosen = plan.player.as_ref().and_then(|player| player.file_name());
            ui.label(muted(
                chosen.map_or("It is for this platform.".into(), |it| format!("It is played by {}.", it.display())),
            ));
            wants_player = ui.add(Button::new("", "Use a player for another platform…").small()).clicked();
            if plan.player.is_some() && ui.add(Button::new("undo-2", "This platform's").quiet().small()).clicked() {
                plan.player = None;
            }
        });
    }
    if disk::LASTS {
        ui.visuals_mut().widgets.inactive.bg_stroke.color = palette().faint;
        let help = "For a frontend or a browser that reloads the game while you work on it.";
        ui.checkbox(&mut plan.on_save, "Export again on every save").on_hover_text(help);
    }
    let wants_problems = warnings(ui, problems);
    match buttons(ui, &["Export…", "Close"], form.is_ok()) {
        _ if wants_problems => Answer::ShowProblems.into(),
        _ if wants_player => Answer::AskForFile(Purpose::Player).into(),
        Some("Export…") => Answer::AskForFile(Purpose::Export(plan.kind)).into(),
        Some(_) => DialogResult::Cancelled,
        None => DialogResult::Open,
    }
}

/// Says how many warnings the game has, if any. Returns whether the designer wants to see them.
fn warnings(ui: &mut Ui, problems: &[Problem]) -> bool {
    let count = problems.iter().filter(|problem| !problem.is_error()).count();
    if count == 0 {
        return false;
    }
    let shown = ui.horizontal(|ui| {
        controls::icon(ui, "info", palette().warning.ink);
        ui.label(format!("The game has {}, but can be exported.", roguewright_lab::counted(count as u64, "warning")));
        ui.add(Button::new("", "Show the warnings").small()).clicked()
    });
    shown.inner
}

fn note(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let tint = palette().warning;
    Frame::new().fill(tint.fill).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().override_text_color = Some(tint.ink);
        contents(ui);
    });
}

fn choice(ui: &mut Ui, [icon, name, help]: [&str; 3], is_chosen: bool) -> bool {
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 58.0), Sense::click());
    let colors = palette();
    let painter = ui.painter();
    let edge = if is_chosen { Stroke::new(1.5, colors.accent) } else { Stroke::new(1.0, colors.strong_line) };
    painter.rect(rect, 9, if response.hovered() { colors.hover } else { colors.panel }, edge, StrokeKind::Inside);
    paint::icon(
        painter,
        rect.left_center() + vec2(30.0, 0.0),
        icon,
        24.0,
        if is_chosen { colors.accent } else { colors.muted },
    );
    painter.text(rect.min + vec2(58.0, 10.0), Align2::LEFT_TOP, name, theme::bold(15.0), colors.text);
    painter.text(rect.min + vec2(58.0, 31.0), Align2::LEFT_TOP, help, theme::regular(13.0), colors.muted);
    if is_chosen {
        paint::icon(painter, rect.right_center() - vec2(24.0, 0.0), "check", 18.0, colors.accent);
    }
    finish_toggle(ui, response, Role::RadioButton, name, is_chosen).clicked()
}
