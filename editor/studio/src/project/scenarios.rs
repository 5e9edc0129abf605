//! Running a game's scenarios in the background.

use std::task::Poll;

use egui::Context;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Document, Game, Packages, Problem, ScenarioReport};

use crate::job::{Job, Progress};

type Reports = Vec<(String, ScenarioReport)>;

#[derive(Default)]
pub struct Scenarios {
    /// Each scenario's id and report, from the last time that they all ran. Empty while the game has errors.
    pub reports: Reports,
    pub job: Option<Job<Reports>>,
    /// The scenarios have not been started since the last change.
    is_stale: bool,
    /// A job that is no longer wanted. Compiling cannot be cut short, so it is waited for, or quick edits would pile
    /// jobs up.
    ending: Option<Job<Reports>>,
}

impl Scenarios {
    pub(super) fn outdate(&mut self) {
        self.is_stale = true;
        self.ending = self.job.take().inspect(Job::stop).or(self.ending.take());
    }

    pub(super) fn are_due(&mut self, ctx: &Context) -> bool {
        self.ending.take_if(|job| job.poll(ctx).is_ready());
        self.is_stale && self.ending.is_none()
    }

    pub fn are_running(&self) -> bool {
        self.job.is_some() || self.ending.is_some()
    }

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
        self.is_stale = false;
        self.job = Some(job);
    }

    /// A warning for each row that fails, in the frame in which they have all run.
    pub(super) fn new_failures(&mut self, ctx: &Context) -> Vec<Problem> {
        let Some(Poll::Ready(reports)) = self.job.as_ref().map(|job| job.poll(ctx)) else { return Vec::new() };
        self.reports = reports.unwrap_or_default();
        self.job = None;
        ctx.request_repaint();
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
