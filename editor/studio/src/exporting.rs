//! Exporting the open game, when asked and on every save.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::task::Poll;

use roguewright_engine::Document;
use roguewright_files::FileError;
use roguewright_files::export::{Export, Form, GAME_FILE, Players, file_stem};
use serde::{Deserialize, Serialize};

use crate::Studio;
use crate::dialogs::Dialog;
use crate::filing::describe;
use crate::job::{Job, Progress};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExportKind {
    #[default]
    Json,
    Desktop,
    Web,
}

impl ExportKind {
    /// Of the file or the folder, until the designer has chosen another.
    pub(crate) fn name(self, title: &str) -> String {
        match self {
            Self::Json => GAME_FILE.into(),
            Self::Desktop => file_stem(title, |_| false) + "-desktop",
            Self::Web => file_stem(title, |_| false) + "-web",
        }
    }
}

/// How a game was last exported.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ExportPlan {
    pub(crate) kind: ExportKind,
    /// A desktop player other than this platform's.
    pub(crate) player: Option<PathBuf>,
    pub(crate) out: Option<PathBuf>,
    pub(crate) on_save: bool,
}

/// Where it has gone, or was to go.
type Ending = (PathBuf, Result<(), FileError>);
type Work = Box<dyn FnOnce(&Progress) -> Option<Ending> + Send>;

pub struct Exporting {
    /// By the game's file. It is the designer's own habit, and so no part of the game.
    pub plans: BTreeMap<PathBuf, ExportPlan>,
    pub players: Players,
    /// That of the open game.
    pub(crate) plan: ExportPlan,
    /// Of a save, and of the one that waits for it, since two at once could end in the wrong order.
    job: Option<Job<Ending>>,
    next: Option<Work>,
}

impl Default for Exporting {
    fn default() -> Self {
        Self {
            plans: BTreeMap::new(),
            players: Players::installed(),
            plan: ExportPlan::default(),
            job: None,
            next: None,
        }
    }
}

impl Exporting {
    pub(crate) fn turn_to(&mut self, file: Option<&Path>) {
        self.plan = file.and_then(|file| self.plans.get(file)).cloned().unwrap_or_default();
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.job.is_some() || self.next.is_some()
    }

    pub(crate) fn form(&self) -> Result<Form, FileError> {
        match self.plan.kind {
            ExportKind::Json => Ok(Form::Json),
            ExportKind::Desktop => {
                self.plan.player.clone().map_or_else(|| self.players.desktop(), Ok).map(Form::Desktop)
            }
            ExportKind::Web => self.players.web().map(Form::Web),
        }
    }
}

impl Studio {
    fn export_work(&self, document: Option<&Document>, out: PathBuf, overwrites: bool) -> Option<Work> {
        let (project, form) = (&self.workspace.as_ref()?.project, self.exporting.form());
        let (document, packages) = (document?.clone(), project.packages.clone());
        let (art, source) = (project.art.clone(), project.file.clone());
        Some(Box::new(move |progress| {
            let export = form.and_then(|form| Export::new(&document, &packages, &art, &form, &out));
            progress.reach(3, 4)?;
            Some((out, export.and_then(|export| export.write(source.as_deref(), overwrites))))
        }))
    }

    pub(crate) fn export_to(&mut self, out: PathBuf, overwrites: bool) {
        let Some(work) = self.export_work(self.document(), out, overwrites) else { return };
        let titles = ["Exporting the game", "The game has not been exported"];
        self.wait_for(
            titles,
            async move |progress: &Progress| work(progress).map(Ok),
            move |studio, (out, end)| match end {
                Ok(()) => studio.toast.say(format!("Exported to {}", studio.exporting.plan.out.insert(out).display())),
                Err(error @ FileError::Foreign { .. }) => {
                    studio.dialog = Some(Dialog::ExportOver(out, error.to_string()))
                }
                Err(error) => studio.dialog = Some(Dialog::Failure(titles[1], describe(&error))),
            },
        );
    }

    pub(crate) fn export_after_save(&mut self) {
        if let ExportPlan { out: Some(out), on_save: true, .. } = &self.exporting.plan {
            let saved = self.workspace.as_ref().and_then(|workspace| workspace.project.saved());
            self.exporting.next = self.export_work(saved, out.clone(), false);
            self.ctx.request_repaint();
        }
    }

    /// Exports on saving go on in the background, and never stand in the designer's way.
    pub(crate) fn tend_export(&mut self) {
        let Exporting { plans, plan, job, next, .. } = &mut self.exporting;
        let file = self.workspace.as_ref().and_then(|open| open.project.file.as_ref());
        if let Some(file) = file.filter(|file| plans.get(*file).unwrap_or(&ExportPlan::default()) != plan) {
            plans.insert(file.clone(), plan.clone());
        }
        if let Some(Poll::Ready(end)) = job.as_ref().map(|job| job.poll(&self.ctx)) {
            *job = None;
            self.toast.say(match end {
                Some((out, Ok(()))) => format!("Saved, and exported to {}", out.display()),
                Some((_, Err(FileError::Foreign { .. }))) => {
                    "Saved, but not exported: other files are in the way. Export by hand to replace them.".into()
                }
                Some((_, Err(error))) => format!("Saved. {error}"),
                None => "Saved, but not exported.".into(),
            });
        }
        if let Some(work) = next.take_if(|_| job.is_none()) {
            *job = Some(Job::start(&self.ctx, async move |progress: &Progress| work(progress)));
        }
    }
}
