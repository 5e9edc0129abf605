//! An entry's figures, beside its page.

use egui::{Frame, Margin, RichText, Sides, Ui};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_lab::{Cell, counted};
use roguewright_ui::controls::{self, Button, caption, muted};
use roguewright_ui::theme::palette;

use super::{Balance, findings, table};
use crate::commands::Command;
use crate::project::Project;
use crate::requests::Request;

impl Balance {
    pub fn entry_figures(&self, ui: &mut Ui, entry: &Path, project: &Project, requests: &mut Vec<Request>) {
        let Some(studied) = self.studied.as_ref().filter(|studied| studied.report.runs > 0) else { return };
        let report = &studied.report;
        let is_stale = studied.is_stale(project);
        let colors = palette();
        let standings = report.standings.iter().filter(|standing| standing.hero.as_ref() == Some(entry));
        let own = standings.map(|it| (report.measure.label(), "", report.measure.figure(it.figure), colors.text));
        let mut figures: Vec<_> = own.collect();
        for (table, row) in report.rows_of(entry) {
            for (column, cell) in table.columns.iter().zip(&row.cells).skip(1).filter(|(_, it)| **it != Cell::Blank) {
                // A card is in several tables, each with a worth of its own.
                let label = match (table.id, column.id) {
                    ("starting_cards", "effect") => "Worth at the start",
                    ("upgrades", "effect") => "Worth of its upgrade",
                    ("starting_cards" | "upgrades", _) => continue,
                    _ => column.label,
                };
                figures.push((label, column.help, cell.to_string(), table::ink(cell)));
            }
        }
        let found: Vec<_> = report.findings.iter().filter(|it| it.entries().any(|named| named == entry)).collect();
        if figures.is_empty() && found.is_empty() {
            return;
        }
        caption(ui, &format!("In {} by the {}", counted(report.runs, "run"), report.bot.title()));
        Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            if is_stale {
                let button = Button::new("history", "Out of date: run again").quiet().small().color(colors.warning.ink);
                if ui.add_enabled(!self.is_working(), button).clicked() {
                    requests.push(Request::Run(Command::Study));
                }
                ui.multiply_opacity(0.55);
            }
            for (label, help, figure, ink) in figures {
                let (label, _) = Sides::new().shrink_left().truncate().height(20.0).show(
                    ui,
                    |ui| ui.label(muted(label)),
                    |ui| ui.label(RichText::new(figure).color(ink)),
                );
                if !help.is_empty() {
                    label.on_hover_text(help);
                }
            }
            for finding in found {
                ui.add_space(4.0);
                ui.horizontal_top(|ui| {
                    let (icon, color) = findings::sign(finding.kind);
                    controls::icon(ui, icon, color);
                    ui.vertical(|ui| findings::sentence(ui, &finding.phrases, requests));
                });
            }
            let label =
                if entry.section() == Some(Section::Targets) { "Tune toward the targets" } else { "Sweep or tune" };
            if ui.add(Button::new("sliders-horizontal", label).quiet()).clicked() {
                requests.push(Request::Run(Command::Sweep));
            }
        });
    }
}
