//! The tile of each hero: how the players fare with them, and how that has changed.

use egui::{Align, Layout, RichText, Sense, Ui, UiBuilder, vec2};
use roguewright_lab::{Effect, PlayerStanding, Report, Standing, counted, played_by};
use roguewright_ui::controls::{self, muted};
use roguewright_ui::theme::{self, color_or, palette};

use super::Studied;
use super::screen::{GAP, card};
use crate::requests::Request;

/// Another player gets a figure from this many runs on.
const FEWEST_RUNS: u64 = 10;
const TILE: egui::Vec2 = vec2(335.0, 96.0);

/// Shows a tile for each party. `status` tells of the work that is under way.
pub fn show(ui: &mut Ui, studied: &Studied, status: Option<&str>, requests: &mut Vec<Request>) {
    let report = &studied.report;
    let width = ui.available_width();
    let parties = &report.standings;
    let rows = parties.len().div_ceil(((width + GAP) / (TILE.x + GAP)).max(1.0) as usize);
    let in_a_row = parties.len().div_ceil(rows.max(1)).max(1);
    let size = vec2((width + GAP) / in_a_row as f32 - GAP, TILE.y);
    for row in parties.chunks(in_a_row) {
        ui.horizontal(|ui| {
            for standing in row {
                card(ui, size, |ui| {
                    ui.spacing_mut().item_spacing.y = 1.0;
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    others(ui, report, standing);
                    requests.extend(tile_head(ui, studied, standing));
                    ui.label(match (standing.summary.runs, status) {
                        (0, status) => muted(status.unwrap_or("No run has been played")),
                        _ => comparison(studied, standing),
                    });
                });
            }
        });
    }
}

fn tile_head(ui: &mut Ui, studied: &Studied, standing: &Standing) -> Option<Request> {
    let report = &studied.report;
    let name = ui.horizontal(|ui| {
        controls::icon(ui, "user", color_or(&standing.color, palette().accent));
        ui.add(egui::Label::new(&standing.name).sense(Sense::click())).clicked()
    });
    let summary = &standing.summary;
    let figure = if summary.runs == 0 { "–".into() } else { report.measure.figure(standing.figure) };
    let who = played_by(summary.runs, report.bot, [summary]);
    let help = format!("{} in {who}, with its 95% interval.", report.measure.label());
    ui.label(RichText::new(figure).font(theme::bold(26.0))).on_hover_text(help);
    if name.inner { standing.hero.clone().map(Request::Show) } else { None }
}

fn comparison(Studied { report, baseline, .. }: &Studied, standing: &Standing) -> RichText {
    let Some(baseline) = baseline else {
        let measure = report.measure.label();
        let summary = &standing.summary;
        return muted(format!("{measure} in {} · {}", counted(summary.runs, "run"), standing.aside(report.measure)));
    };
    let Some(change) = standing.change else { return muted(format!("Not compared with {baseline}")) };
    let Some((words, color)) = movement(report, change) else { return muted("No clear change") };
    RichText::new(format!("{words} since {baseline}")).color(color)
}

/// As in “▲ 5.2 ± 1.1”. `None` unless the change is clear.
fn movement(report: &Report, change: Effect) -> Option<(String, egui::Color32)> {
    let (arrow, tint) = if change.is_increase()? { ("▲", palette().value) } else { ("▼", palette().error) };
    Some((format!("{arrow} {}", report.measure.change(change.usual).replace(['+', '−'], "")), tint.ink))
}

/// Shows the other players' figures in the tile's upper right corner.
fn others(ui: &mut Ui, report: &Report, standing: &Standing) {
    let mut ui = ui.new_child(UiBuilder::new().max_rect(ui.max_rect()).layout(Layout::top_down(Align::Max)));
    ui.spacing_mut().item_spacing.y = 4.0;
    for PlayerStanding { bot, runs, figure, change } in standing.players.iter().filter(|it| it.bot != report.bot) {
        let moved = change.and_then(|change| movement(report, change));
        let arrow = moved.iter().flat_map(|(words, _)| words.chars().take(2)).collect::<String>();
        let figure = if *runs < FEWEST_RUNS { "needs more runs".into() } else { report.measure.figure(*figure) };
        let text = muted(format!("{arrow}{} {figure}", bot.label())).size(12.5);
        let change = change.map(|it| format!(" It has changed by {}.", report.measure.change(it.usual)));
        let help = format!("{}. This is from {}.{}", bot.help(), counted(*runs, "run"), change.unwrap_or_default());
        ui.label(moved.into_iter().fold(text, |text, (_, color)| text.color(color))).on_hover_text(help);
    }
}
