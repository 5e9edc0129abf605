//! The Balance tab: what is to be studied, the work that is under way, and what it has found.
//!
//! [`Balance`] holds all of the tab's state. At most one study, trial, sweep or tuning is under way: it waits for the game to
//! be compiled, and then runs in the background. Its results keep the version of the game that they were measured on,
//! so after an edit they are marked as out of date, and their runs can still be watched.
//!
//! The tab reads the project and changes it only by requests. It knows nothing of the dialogs or the window;
//! `app::balance_actions` does what needs the whole application.

mod applying;
mod chart;
mod entry_figures;
mod export;
mod findings;
mod screen;
mod settings;
mod table;
mod tiles;
mod tuning;
mod tuning_form;
mod work;

use std::sync::Arc;
use std::task::Poll;

use egui::Context;
use tuning::{Goal, Sweep};

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Game};
use roguewright_lab::{Advice, LabError, Plan, Proposal, RangedNumber, Report, Results, Study, Version};
use settings::{Baseline, Settings};
use table::TableView;
use tuning_form::TuningForm;
use work::{Update, Work};

use crate::derived::Derived;
use crate::project::Project;

pub const GLOSSARY: [(&str, &str); 11] = [
    (
        "Players",
        "Bots that first learn the game. The novice often slips, and the expert plans ahead. The regular player's runs fill the tables.",
    ),
    ("±", "A 95% interval. The runs are spread over several ratings, so it covers their luck too."),
    ("Compare", "The same seeds are played in the other version. A change is named only if chance cannot explain it."),
    (
        "Worth",
        "The points that something adds to the win rate. Further runs give and withhold offers by lot, to see that.",
    ),
    ("Findings", "They allow for how many things were looked at. Show opens a run in which it happens."),
    (
        "Try",
        "Studies the game with a finding's proposal, and changes nothing. Apply makes the edit, as one step of undo.",
    ),
    ("Targets", "Ranges that you want figures to stay in. Add them in the section Targets. Each study checks them."),
    ("Out of date", "The game has been edited since the figures were measured."),
    ("Sweep", "Plays the same seeds at several values of one number, and plots the result."),
    ("Tune", "Seeks values of some numbers that give each hero a win rate, or that meet your targets."),
    ("Fresh seeds", "Tuned values are checked on seeds and ratings that had no part in choosing them."),
];

#[derive(Default)]
pub struct Balance {
    settings: Settings,
    /// The game as it was last played, and what it was last compared with. They hold their ratings.
    original: Option<Version>,
    variant: Option<Version>,
    /// The last version that the bots learnt afresh, if they are to go on from it after an edit.
    teacher: Option<Version>,
    /// The game and, if the key says so, its last save, as of a revision.
    compiled: Derived<(u64, bool), Games>,
    /// The work that starts once those games are compiled.
    queued: Option<QueuedWork>,
    work: Option<Work>,
    /// Why the last work came to nothing.
    refusal: Option<String>,
    studied: Option<Studied>,
    table: TableView,
    /// Which of the report's charts is on show.
    chart: usize,
    shows_tuning: bool,
    form: TuningForm,
    sweep: Option<Sweep>,
}

/// The game as it is now, and as it was last saved. Either is `None` if it has errors.
#[derive(Clone, Default)]
struct Games {
    now: Option<Game>,
    saved: Option<Game>,
}

enum QueuedWork {
    Study,
    /// A tuning toward the goal, or without one a sweep.
    Sweep(Vec<RangedNumber>, Option<Goal>),
}

struct Studied {
    study: Arc<Study>,
    report: Report,
    /// What the game was compared with, as in “last save”.
    baseline: Option<String>,
    /// The proposals that have been tried, each with what came of it.
    trials: Vec<(Proposal, String)>,
}

fn are_same(one: &Document, other: &Document) -> bool {
    one.root().is_identical(other.root())
}

impl Studied {
    fn is_stale(&self, project: &Project) -> bool {
        !are_same(self.study.version().game().document(), project.document())
    }
}

impl Balance {
    pub fn is_working(&self) -> bool {
        self.work.is_some() || self.queued.is_some()
    }

    /// How far the work has come, for the status bar.
    pub fn status(&self) -> Option<String> {
        self.work.as_ref().map(Work::status).or(self.queued.as_ref().map(|_| "Getting the game ready".into()))
    }

    /// Takes in what the work has found, whichever tab is on show.
    pub fn poll(&mut self, project: &Project, ctx: &Context) {
        if self.queued.is_some()
            && let Some(games) = self.games(project, ctx)
        {
            self.refusal = match self.queued.take() {
                Some(QueuedWork::Sweep(numbers, goal)) => self.start_sweep(numbers, goal, (games, project), ctx).err(),
                _ => self.study((games, project), ctx).err(),
            };
        }
        let Some(work) = &self.work else {
            if let Some(studied) = &mut self.studied
                && studied.report.margin != self.settings.margin
            {
                studied.report = Report::of(&studied.study.results(), self.settings.margin);
            }
            return;
        };
        // Polling comes before reading, so that the last update is not missed.
        let end = work.poll(ctx);
        for update in work.updates() {
            match (update, &mut self.studied, &mut self.sweep) {
                (Update::Report(report), Some(studied), _) => studied.report = *report,
                (Update::Trial(proposal, outcome), Some(studied), _) => {
                    studied.trials.retain(|(tried, _)| *tried != *proposal);
                    studied.trials.push((*proposal, outcome));
                }
                (Update::Reading(reading), _, Some(sweep)) => sweep.readings.push(reading),
                (Update::Tuning(tuning), _, Some(sweep)) => sweep.tuning = Some(tuning),
                _ => {}
            }
        }
        if let Poll::Ready(end) = end {
            self.work = None;
            self.refusal = match end {
                Some(Ok(()) | Err(LabError::Stopped)) => None,
                Some(Err(error)) => Some(error.to_string()),
                None => Some("The work could not be finished.".into()),
            };
        }
    }

    pub fn study_or_stop(&mut self) {
        match (&self.work, self.queued.take()) {
            (Some(work), _) => work.stop(),
            (None, Some(_)) => {}
            (None, None) => {
                self.shows_tuning = false;
                self.queued = Some(QueuedWork::Study);
            }
        }
    }

    /// The last save, if that is to be compared with.
    fn last_save<'a>(&self, project: &'a Project) -> Option<&'a Document> {
        let is_compared = matches!(self.settings.baseline, Baseline::LastSave) && project.is_modified();
        if is_compared { project.saved() } else { None }
    }

    /// The games to play, or `None` until they are compiled.
    fn games(&mut self, project: &Project, ctx: &Context) -> Option<Games> {
        let saved = self.last_save(project);
        let prepare = || {
            let now = project.compiler(None);
            let saved = saved.map(|saved| project.compiler(Some(saved)));
            move || Games { now: now(), saved: saved.and_then(|compile| compile()) }
        };
        self.compiled.get(ctx, (project.revision(), saved.is_some()), prepare).cloned()
    }

    /// Turns to the page for sweeping and tuning. `place` is an entry, or somewhere in one.
    pub fn open_tuning(&mut self, place: Option<Path>, root: &Site<'_>) {
        self.shows_tuning = true;
        if let Some(place) = place {
            self.form.aim_near(&place, root);
        }
    }

    fn study(&mut self, (games, project): (Games, &Project), ctx: &Context) -> Result<(), String> {
        let (version, earlier) = self.versions(games, project)?;
        let plan = self.settings.plan(&version, Plan::usual_runs(version.game().document()));
        let study = Study::new(&version, plan).map_err(|error| error.to_string())?;
        let study = if self.settings.has_experiments { study.with_experiments() } else { study };
        let baseline = earlier.as_ref().map(|_| match &self.settings.baseline {
            Baseline::LastSave if project.file.is_none() => "the start".to_owned(),
            baseline => baseline.name().to_owned(),
        });
        let study = Arc::new(earlier.into_iter().fold(study, Study::with_baseline));
        let margin = self.settings.margin;
        let report = Report::of(&study.results(), margin);
        self.studied = Some(Studied { report, study: study.clone(), baseline, trials: Vec::new() });
        let tell = move |results: &Results| Update::Report(Box::new(Report::of(results, margin)));
        self.work = Some(Work::start(ctx, None, async move |reporter| reporter.conduct(study, tell).await));
        Ok(())
    }

    /// Does what a finding advises.
    fn follow(&mut self, advice: Advice, ctx: &Context) {
        match (advice, &self.studied) {
            (Advice::MoreRuns(runs), _) => {
                self.settings.set_runs(runs);
                self.study_or_stop();
            }
            (Advice::Edit(proposal), Some(studied)) => {
                let study = studied.study.clone();
                self.refusal = None;
                self.work = Some(Work::start(ctx, None, async move |reporter| {
                    let (trial, before) = (Arc::new(proposal.trial(&study)?), study.results());
                    let tell =
                        move |now: &Results| Update::Trial(proposal.clone().into(), proposal.outcome(&before, now));
                    reporter.send(tell(&trial.results()));
                    reporter.conduct(trial, tell).await
                }));
            }
            (Advice::Edit(_), None) => {}
        }
        ctx.request_repaint();
    }

    /// The game as it is now and, if that is another, the one that it is compared with.
    /// Ratings are kept where they can be.
    fn versions(&mut self, games: Games, project: &Project) -> Result<(Version, Option<Version>), String> {
        let game = games.now.ok_or("The game has errors. Mend them, or mark their entries as drafts.")?;
        let earlier = match &self.settings.baseline {
            Baseline::Nothing => None,
            Baseline::LastSave => self.last_save(project).map(|_| {
                games.saved.ok_or(
                    "The last save has errors, so it cannot be compared with. Save the game, or compare with nothing.",
                )
            }),
            Baseline::File(_, game) => Some(Ok(game.clone())),
        };
        let is_of = |version: &Version, game: &Game| are_same(version.game().document(), game.document());
        let earlier = earlier.transpose()?;
        let is_taught = |known: &Version| self.teacher.as_ref().is_some_and(|it| !is_of(it, known.game()));
        if self
            .original
            .take_if(|known| !is_of(known, &game) || !self.settings.keeps_ratings && is_taught(known))
            .is_some()
        {
            self.variant = None;
        }
        let learn = || match self.teacher.as_ref().filter(|_| self.settings.keeps_ratings) {
            Some(teacher) => teacher.variant(game),
            None => self.teacher.insert(Version::new(game)).clone(),
        };
        let version = self.original.get_or_insert_with(learn).clone();
        let Some(earlier) = earlier else { return Ok((version, None)) };
        self.variant.take_if(|known| !is_of(known, &earlier));
        let earlier = self.variant.get_or_insert_with(|| version.variant(earlier)).clone();
        Ok((version, Some(earlier)))
    }
}
