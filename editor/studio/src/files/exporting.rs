//! Exporting the open game, when asked and on every save.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::task::Poll;

use egui::Context;
use roguewright_engine::Document;
use roguewright_files::export::{Export, Form, GAME_FILE, Platform, Players, file_stem};
use roguewright_files::{FileError, pack};
use serde::{Deserialize, Serialize};

use crate::job::{Job, Progress};
use crate::project::Project;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportKind {
    /// One HTML file.
    Page,
    #[default]
    Desktop,
    Web,
    Json,
    /// What a content pack changes.
    Pack,
}

impl ExportKind {
    #[cfg(not(target_arch = "wasm32"))]
    pub fn is_folder(self) -> bool {
        matches!(self, Self::Desktop | Self::Web)
    }

    /// The name of the exported file or folder, until the designer has chosen another.
    pub fn name(self, title: &str, platform: Platform) -> String {
        match self {
            Self::Json => GAME_FILE.into(),
            Self::Pack => file_stem(title, |_| false) + pack::EXTENSION,
            Self::Page => file_stem(title, |_| false) + ".html",
            Self::Desktop => format!("{}-{}", file_stem(title, |_| false), platform.folder()),
            Self::Web => file_stem(title, |_| false) + "-web",
        }
    }
}

/// How a game was last exported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportPlan {
    pub kind: ExportKind,
    /// The system that a desktop game is for.
    #[serde(default)]
    pub platform: Platform,
    /// A desktop player that the designer has chosen, in place of the one for `platform`.
    pub player: Option<PathBuf>,
    pub out: Option<PathBuf>,
    pub on_save: bool,
}

/// Each game's plan, by the game's file. A plan is the designer's own habit, and so no part of the game.
pub type ExportPlans = BTreeMap<PathBuf, ExportPlan>;

/// Where an export was to go, and whether it got there.
type Outcome = (PathBuf, Result<(), FileError>);
type Work = Box<dyn FnOnce(&Progress) -> Option<Outcome> + Send>;

pub struct Exporting {
    plans: ExportPlans,
    players: Players,
    /// Where a missing player can be built.
    #[cfg(not(target_arch = "wasm32"))]
    pub checkout: Option<roguewright_files::export::Checkout>,
    /// The plan that the open game would have if it had never been exported.
    first_plan: ExportPlan,
    /// The open game's plan.
    plan: ExportPlan,
    /// The export that follows a save. One runs at a time, since two at once could end in the wrong order.
    job: Option<Job<Outcome>>,
    queued: Option<Work>,
}

impl Default for Exporting {
    fn default() -> Self {
        Self {
            plans: BTreeMap::new(),
            players: Players::installed(),
            #[cfg(not(target_arch = "wasm32"))]
            checkout: roguewright_files::export::Checkout::of_program(),
            plan: ExportPlan::default(),
            first_plan: ExportPlan::default(),
            job: None,
            queued: None,
        }
    }
}

impl Exporting {
    pub fn plans(&self) -> &ExportPlans {
        &self.plans
    }

    pub fn set_plans(&mut self, plans: ExportPlans) {
        self.plans = plans;
    }

    pub fn set_players(&mut self, players: Players) {
        self.players = players;
    }

    /// The form that **Try it** makes: the plan's, if this computer can start that with no server.
    pub fn trial_form(&self) -> Option<Form> {
        match self.form().ok()? {
            Form::Web(player) | Form::Page(player) => Some(Form::Page(player)),
            Form::Desktop(_) => self.players.desktop(Platform::default()).ok().map(Form::Desktop),
            Form::Json | Form::Pack => None,
        }
    }

    pub fn plan(&self) -> &ExportPlan {
        &self.plan
    }

    pub fn plan_mut(&mut self) -> &mut ExportPlan {
        &mut self.plan
    }

    /// Takes up the plan of a game that has just been opened.
    pub fn switch_to(&mut self, project: &Project) {
        // The easiest thing to send to a friend that can be made at once.
        let kind = match self.players.web() {
            _ if pack::name_of(project.document()).is_some() => ExportKind::Pack,
            Ok(_) => ExportKind::Page,
            Err(_) => ExportKind::Desktop,
        };
        self.first_plan = ExportPlan { kind, ..Default::default() };
        self.plan = project.file.as_ref().and_then(|file| self.plans.get(file)).unwrap_or(&self.first_plan).clone();
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some() || self.queued.is_some()
    }

    /// What the plan exports. Fails if the player that it needs is missing.
    pub fn form(&self) -> Result<Form, FileError> {
        match self.plan.kind {
            ExportKind::Json => Ok(Form::Json),
            ExportKind::Pack => Ok(Form::Pack),
            ExportKind::Desktop => {
                self.plan.player.clone().map_or_else(|| self.players.desktop(self.plan.platform), Ok).map(Form::Desktop)
            }
            ExportKind::Web => self.players.web().map(Form::Web),
            ExportKind::Page => self.players.web().map(Form::Page),
        }
    }

    /// The work of exporting one version of the project's document. With `overwrites`, it replaces others' files.
    pub fn work(&self, project: &Project, document: &Document, out: PathBuf, overwrites: bool) -> Work {
        let form = self.form();
        let document = document.clone();
        let packages = project.packages.clone();
        let art = project.art.clone();
        let source = project.file.clone();
        Box::new(move |progress| {
            let export = form.and_then(|form| Export::new(&document, &packages, &art, &form, &out));
            // The last chance to stop before anything is written.
            progress.reach(3, 4)?;
            Some((out, export.and_then(|export| export.write(source.as_deref(), overwrites))))
        })
    }

    /// Queues an export of the game as it has just been saved, if the plan asks for one.
    pub fn follow_save(&mut self, project: &Project) {
        if let ExportPlan { out: Some(out), on_save: true, .. } = &self.plan {
            self.queued = project.saved().map(|saved| self.work(project, saved, out.clone(), false));
        }
    }

    /// Remembers the plan under the open game's `file`, and moves the exports that follow saves along. Those never
    /// interrupt the designer, so the end of one is only a message.
    pub fn poll(&mut self, file: Option<&Path>, ctx: &Context) -> Option<String> {
        if let Some(file) = file
            && *self.plans.get(file).unwrap_or(&self.first_plan) != self.plan
        {
            self.plans.insert(file.into(), self.plan.clone());
        }
        let mut message = None;
        if let Some(Poll::Ready(outcome)) = self.job.as_ref().map(|job| job.poll(ctx)) {
            self.job = None;
            message = Some(match outcome {
                Some((out, Ok(()))) => format!("Saved, and exported to {}", out.display()),
                Some((_, Err(FileError::Foreign { .. }))) => {
                    "Saved, but not exported: other files are in the way. Export by hand to replace them.".into()
                }
                Some((_, Err(error))) => format!("Saved. {error}"),
                None => "Saved, but not exported.".into(),
            });
        }
        if self.job.is_none()
            && let Some(work) = self.queued.take()
        {
            self.job = Some(Job::start(ctx, async move |progress: &Progress| work(progress)));
        }
        message
    }
}
