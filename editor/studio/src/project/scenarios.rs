//! Running a game's scenarios in the background.

use egui::Context;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Document, Game, Packages, Problem, ScenarioReport};

use super::recheck::Recheck;
use crate::job::{Job, Progress};

type Reports = Vec<(String, ScenarioReport)>;

#[derive(Default)]
pub struct Scenarios {
    /// Each scenario's id and report, from the last time that they all ran. Empty while the game has errors.
    pub reports: Reports,
    pub check: Recheck<Reports>,
}

impl Scenarios {
    /// Stops the scenarios until the next change.
    pub fn stop(&mut self) {
        *self = Self::default();
    }

    /// `document` is `None` for a game that has errors.
    pub(super) fn start(&mut self, document: Option<&Document>, packages: &Packages, ctx: &Context) {
        let Some(document) = document.filter(|document| document.root().section(Section::Scenarios).is_some()).cloned()
        else {
            if !self.reports.is_empty() {
                ctx.request_repaint();
            }
            return self.stop();
        };
        let packages = packages.clone();
        let job = Job::start(ctx, async move |progress: &Progress| {
            let game = Game::compile(&document, &packages).ok()?;
            let mut reports = Vec::new();
            let ids: Vec<_> = game.entries(Section::Scenarios.id()).map(|(id, _)| id).collect();
            for id in &ids {
                progress.pass(reports.len(), ids.len()).await?;
                reports.push((id.to_string(), game.run_scenario(id)?));
            }
            Some(reports)
        });
        self.check.start(job);
    }

    /// A warning for each row that fails, in the frame in which they have all run.
    pub(super) fn new_failures(&mut self, ctx: &Context) -> Vec<Problem> {
        let Some(reports) = self.check.take_result(ctx) else { return Vec::new() };
        self.reports = reports;
        let failures = self.reports.iter().flat_map(|(id, report)| {
            let rows = report
                .rows
                .iter()
                .filter_map(|row| Some((Path::parse(&row.pointer), row.mismatch.as_ref()?.to_string())));
            rows.chain(report.fault.clone().map(|fault| (Path::entry(Section::Scenarios, id), fault)))
        });
        failures.map(|(path, message)| Problem::warning("scenario_failed", &path, message)).collect()
    }
}
