//! The list of what a study has found.

use egui::{Align, Color32, CursorIcon, Label, Layout, RichText, ScrollArea, Sense, Ui};
use roguewright_lab::{Advice, FindingKind, Phrase, Verdict, counted};
use roguewright_ui::controls::{self, Button, muted, strong};
use roguewright_ui::theme::palette;

use super::applying::Application;
use super::{Balance, Studied};
use crate::project::Project;
use crate::requests::Request;

pub fn sign(kind: FindingKind) -> (&'static str, Color32) {
    let colors = palette();
    match kind {
        FindingKind::EndlessCombo => ("infinity", colors.error.ink),
        FindingKind::Stall => ("hourglass", colors.error.ink),
        FindingKind::BrokenTarget => ("target", colors.error.ink),
        FindingKind::UnequalHeroes => ("scale", colors.warning.ink),
        FindingKind::StrongPair => ("link", colors.warning.ink),
        FindingKind::UnevenChange => ("users", colors.reference.ink),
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

impl Balance {
    pub(super) fn findings(&mut self, ui: &mut Ui, project: &Project, requests: &mut Vec<Request>) {
        let Some(studied) = &self.studied else { return };
        let (report, is_idle) = (&studied.report, !self.is_working());
        ui.horizontal(|ui| {
            ui.label(strong("Findings"));
            let met = report.targets.iter().filter(|judgement| judgement.verdict == Verdict::Met).count();
            if !report.targets.is_empty() && report.runs > 0 {
                ui.label(muted(format!("{met} of {} met", counted(report.targets.len() as u64, "target"))).small());
            }
        });
        let mut followed = None;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            if let Some(phrases) = self.sweep.as_ref().and_then(|sweep| sweep.finding()) {
                let sliders = ("sliders-horizontal", palette().target.ink);
                self.shows_tuning |= row(ui, sliders, Some("Show the tuning"), |ui| sentence(ui, &phrases, requests));
            }
            for finding in report.findings.iter().filter(|_| report.runs > 0) {
                let action = finding.replay_point.map(|replay_point| format!("Show {}", report.run_name(replay_point)));
                let is_clicked = row(ui, sign(finding.kind), action.as_deref(), |ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    sentence(ui, &finding.phrases, requests);
                    if let Some(own) =
                        finding.advice.as_ref().filter(|it| advice(ui, it, studied, is_idle, project, requests))
                    {
                        followed = Some(own.clone());
                    }
                });
                requests.extend(finding.replay_point.filter(|_| is_clicked).map(Request::Watch));
            }
            if report.runs == 0 {
                ui.label(muted("No run has been played yet."));
            } else if report.findings.is_empty() {
                ui.label(muted("Nothing was found amiss."));
            }
        });
        if let Some(advice) = followed {
            self.follow(advice, ui.ctx());
        }
    }
}

/// Shows what a finding advises, and what trying that has shown. Returns whether it is to be tried.
fn advice(
    ui: &mut Ui,
    advice: &Advice,
    studied: &Studied,
    is_idle: bool,
    project: &Project,
    requests: &mut Vec<Request>,
) -> bool {
    let (words, proposal) = (advice.sentence(), advice.proposal());
    let row = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = egui::vec2(6.0, 2.0);
        ui.set_row_height(24.0);
        ui.label(muted(&words));
        let is_clicked = ui.add_enabled(is_idle, Button::new("flask-conical", "Try").named(&words).small()).clicked();
        if let Some(proposal) = proposal {
            let (name, changes) = (format!("balance {}", proposal.name), proposal.changes().collect());
            let application = Application { name, changes, studied: studied.study.version(), project };
            requests.extend(application.button(ui, |button| button.small()));
        }
        is_clicked
    });
    if let Some((_, outcome)) = studied.trials.iter().find(|(tried, _)| Some(tried) == proposal) {
        ui.add(Label::new(RichText::new(outcome).color(palette().target.ink)).wrap());
    }
    row.inner
}

/// Shows one finding. Returns whether its button, which has the name `action`, was clicked.
fn row(ui: &mut Ui, (icon, color): (&str, Color32), action: Option<&str>, contents: impl FnOnce(&mut Ui)) -> bool {
    let shown =
        ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
            ui.add_space(8.0);
            let button = |name| ui.add(Button::new("", "Show").named(name)).on_hover_text(name).clicked();
            let is_clicked = action.is_some_and(button);
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                controls::icon(ui, icon, color);
                ui.vertical(contents);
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
