//! Choosing what to export.

use egui::{Align2, Frame, Role, Sense, Stroke, StrokeKind, Ui, vec2};
use roguewright_engine::Problem;
use roguewright_files::export::{Form, Platform};
use roguewright_files::{FileError, disk, pack};
use roguewright_ui::controls::{self, Button, finish_toggle, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::{Answer, DialogResult, buttons, title};
use crate::files::{ExportKind, ExportPlan, Exporting, Purpose};
use crate::project::Project;

/// Each kind of export, with its icon, name and help.
const KINDS: [(ExportKind, [&str; 3]); 5] = [
    (ExportKind::Pack, ["package", "Content pack", "One file that players add to the game that they have."]),
    (
        ExportKind::Page,
        ["send", "One file for a friend", "A web page that plays when it is double-clicked, on any computer."],
    ),
    (
        ExportKind::Desktop,
        ["monitor", "Desktop game", "A program with the game's name and icon, and a zip of it to send."],
    ),
    (ExportKind::Web, ["globe", "Web game", "For itch.io or your own site. It installs on phones, and plays offline."]),
    (ExportKind::Json, ["braces", "game.json", "The game and its art, for a frontend of your own."]),
];

pub(super) fn show(ui: &mut Ui, exporting: &mut Exporting, project: &Project) -> DialogResult {
    let is_pack = pack::name_of(project.document()).is_some();
    title(ui, if is_pack { "Export the pack, or the game with it" } else { "Export the game" });
    let plan = exporting.plan_mut();
    for (kind, words) in KINDS.into_iter().filter(|(kind, _)| is_pack || *kind != ExportKind::Pack) {
        if choice(ui, words, kind == plan.kind) && kind != plan.kind {
            (plan.kind, plan.out) = (kind, None);
        }
    }
    let mut answer = None;
    if plan.kind == ExportKind::Desktop && disk::LASTS {
        answer = platforms(ui, plan);
    }
    let form = exporting.form();
    answer = answer.or(about_player(ui, exporting, &form));
    let can_be_tried = exporting.trial_form().is_some();
    let plan = exporting.plan_mut();
    if disk::LASTS {
        ui.visuals_mut().widgets.inactive.bg_stroke.color = palette().faint;
        let help = "For a frontend or a browser that reloads the game while you work on it.";
        ui.checkbox(&mut plan.on_save, "Export again on every save").on_hover_text(help);
    }
    answer = answer.or(warnings(ui, project.problems()).then_some(Answer::ShowProblems));
    let answers: &[_] =
        if can_be_tried { &["Export…", "Try it", "Close", "Help"] } else { &["Export…", "Close", "Help"] };
    match (answer, buttons(ui, answers, form.is_ok())) {
        (Some(answer), _) => answer.into(),
        (_, Some("Export…")) => Answer::AskForFile(Purpose::Export(plan.kind)).into(),
        (_, Some("Try it")) => Answer::TryExport.into(),
        (_, Some("Help")) => Answer::ReadManual(if is_pack { "packs.md" } else { "exporting.md" }).into(),
        (_, Some(_)) => DialogResult::Cancelled,
        (_, None) => DialogResult::Open,
    }
}

/// The choice of the system that a desktop game is for.
fn platforms(ui: &mut Ui, plan: &mut ExportPlan) -> Option<Answer> {
    let shown = ui.horizontal(|ui| {
        ui.label(muted("For"));
        for platform in Platform::ALL {
            if ui.selectable_label(plan.player.is_none() && plan.platform == platform, platform.name()).clicked() {
                (plan.platform, plan.player, plan.out) = (platform, None, None);
            }
        }
        if let Some(chosen) = plan.player.as_ref().and_then(|player| player.file_name()) {
            drop(ui.selectable_label(true, chosen.to_string_lossy()));
        }
        ui.add(Button::new("", "Use a player from elsewhere…").quiet().small()).clicked()
    });
    shown.inner.then_some(Answer::AskForFile(Purpose::Player))
}

/// Says what is amiss with the player that the export needs, and offers to build it where that can be done.
#[cfg(not(target_arch = "wasm32"))]
fn about_player(ui: &mut Ui, exporting: &Exporting, form: &Result<Form, FileError>) -> Option<Answer> {
    use roguewright_files::export::{PlayerKind, Players};
    let has_source = exporting.checkout.is_some();
    match form {
        Err(FileError::NoPlayer(kind)) if has_source && kind.command().is_some() => note(ui, |ui| {
            ui.label(format!("The player for {kind} has to be built first. That takes some minutes, once."));
            ui.add(Button::new("hammer", "Build the player").small()).clicked().then_some(Answer::BuildPlayer(*kind))
        }),
        Err(FileError::NoPlayer(kind)) => note(ui, |ui| {
            ui.label(format!("This copy of Roguewright has no player for {kind}, and cannot build one."));
            ui.label("Roguewright's release archive comes with all the players. Export this game from there.");
            None
        }),
        Ok(Form::Desktop(player)) if has_source && Players::is_studio(player) => {
            let shown = ui.horizontal(|ui| {
                ui.label(muted("The game plays in a copy of the studio. A player of its own is smaller."));
                ui.add(Button::new("hammer", "Build the player").small()).clicked()
            });
            shown.inner.then_some(Answer::BuildPlayer(PlayerKind::Desktop(Platform::default())))
        }
        _ => None,
    }
}

#[cfg(target_arch = "wasm32")]
fn about_player(ui: &mut Ui, _: &Exporting, form: &Result<Form, FileError>) -> Option<Answer> {
    if form.is_err() {
        note(ui, |ui| ui.label("Only the desktop studio and the command line make this."));
    }
    None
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

fn note<T>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let tint = palette().warning;
    let shown = Frame::new().fill(tint.fill).corner_radius(8).inner_margin(10).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.visuals_mut().override_text_color = Some(tint.ink);
        contents(ui)
    });
    shown.inner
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
