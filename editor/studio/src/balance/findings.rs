//! The list of what a study has found.

use egui::{Align, Color32, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui};
use roguewright_lab::{FindingKind, Phrase, Report};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::theme::palette;

use crate::requests::Request;

pub fn sign(kind: FindingKind) -> (&'static str, Color32) {
    let colors = palette();
    match kind {
        FindingKind::EndlessCombo => ("infinity", colors.error.ink),
        FindingKind::Stall => ("hourglass", colors.error.ink),
        FindingKind::Spike => ("trending-up", colors.warning.ink),
        FindingKind::Walkover => ("feather", colors.warning.ink),
        FindingKind::Overlooked => ("eye-off", colors.muted),
        FindingKind::Dominant => ("crown", colors.warning.ink),
        FindingKind::Harmful => ("trending-down", colors.reference.ink),
        FindingKind::Useless => ("equal", colors.reference.ink),
        FindingKind::Unreachable | FindingKind::NeverMet => ("ghost", colors.muted),
        FindingKind::OnlyInScenarios => ("circle-check", colors.faint),
        FindingKind::NotEnoughRuns => ("circle-dashed", colors.faint),
    }
}

/// Returns whether the tuning, if there is one, is to be shown.
pub fn show(ui: &mut Ui, report: &Report, tuned: Option<&[Phrase]>, requests: &mut Vec<Request>) -> bool {
    ui.horizontal(|ui| ui.label(strong("Findings")));
    let shown = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let sliders = ("sliders-horizontal", palette().target.ink);
        let wants_tuning = tuned.is_some_and(|it| row(ui, sliders, it, Some("Show the tuning"), requests));
        for finding in report.findings.iter().filter(|_| report.runs > 0) {
            let action = finding.replay_point.map(|replay_point| format!("Show {}", report.run_name(replay_point)));
            if row(ui, sign(finding.kind), &finding.phrases, action.as_deref(), requests) {
                requests.extend(finding.replay_point.map(Request::Watch));
            }
        }
        if report.runs == 0 {
            ui.label(muted("No run has been played yet."));
        } else if report.findings.is_empty() {
            ui.label(muted("Nothing was found amiss."));
        }
        wants_tuning
    });
    shown.inner
}

/// Shows one finding. Returns whether its button, which has the name `action`, was clicked.
fn row(
    ui: &mut Ui,
    (icon, color): (&str, Color32),
    phrases: &[Phrase],
    action: Option<&str>,
    requests: &mut Vec<Request>,
) -> bool {
    let shown =
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
            ui.add_space(8.0);
            let button = |name| ui.add(Button::new("", "Show").named(name)).on_hover_text(name).clicked();
            let is_clicked = action.is_some_and(button);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                controls::icon(ui, icon, color);
                ui.vertical(|ui| sentence(ui, phrases, requests));
            });
            is_clicked
        });
    shown.inner
}

/// Shows a sentence in which the names of entries are links.
pub fn sentence(ui: &mut Ui, phrases: &[Phrase], requests: &mut Vec<Request>) {
    ui.spacing_mut().interact_size.y = 20.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        for Phrase { text, entry } in phrases {
            let Some(entry) = entry else {
                ui.label(text);
                continue;
            };
            let link = ui.add(Label::new(RichText::new(text).underline()).sense(Sense::click()));
            if link.on_hover_cursor(CursorIcon::PointingHand).clicked() {
                requests.push(Request::Show(entry.clone()));
            }
        }
    });
}
