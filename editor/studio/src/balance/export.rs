//! What the Balance tab reads and writes, and taking one of its runs to the Playtest tab.

use std::path::Path;

use roguewright_engine::Game;
use roguewright_engine::internal::timeline::Timeline;
use roguewright_files::{self as files, Output, OutputKind};
use roguewright_lab::{ReplayPoint, is_figures, is_page};

use super::{Balance, Baseline};
use crate::commands::ReportForm;
use crate::job::Progress;
use crate::playtest::Opened;
use crate::project::Project;

impl Balance {
    pub fn has_figures(&self) -> bool {
        if self.shows_tuning { self.sweep.is_some() } else { self.studied.is_some() }
    }

    pub fn file_stem(&self, form: ReportForm) -> String {
        let table = self.studied.as_ref().and_then(|studied| self.table.shown(&studied.report));
        match table {
            _ if self.shows_tuning => "sweep".into(),
            Some(table) if form == ReportForm::Table => format!("balance-{}", table.id),
            _ => "balance".into(),
        }
    }

    fn figures(&self, form: ReportForm) -> Option<Result<Vec<u8>, String>> {
        let sweep = self.sweep.as_ref();
        let report = self.studied.as_ref().map(|studied| &studied.report);
        let lines = match (form, self.shows_tuning) {
            (ReportForm::Page, true) => return sweep.map(|it| Ok(it.tuner.to_html(&it.readings).into())),
            (ReportForm::Page, false) => return report.map(|report| Ok(report.to_html().into())),
            (ReportForm::Table, true) => sweep.map(|it| it.tuner.chart(&it.readings).lines_of_text())?,
            (ReportForm::Table, false) => self.table.shown(report?)?.lines(),
        };
        Some(files::table::csv(lines.into_iter()).map_err(|error| error.to_string()))
    }

    /// Writes the figures on show. `None` if there are none.
    pub fn export(&self, form: ReportForm, file: &Path) -> Option<Result<(), String>> {
        let kind = OutputKind::Other(if form == ReportForm::Page { &is_page } else { &is_figures });
        // The file dialog has asked about whatever is there.
        let write = |bytes| Output::new(file, kind, true)?.write(bytes);
        Some(self.figures(form)?.and_then(|bytes| write(bytes).map_err(|error| error.to_string())))
    }

    /// Compiles a game that has been opened to be compared with, or lists its errors.
    pub fn compile_baseline(project: &Project) -> Result<Game, String> {
        let errors = project.problems().iter().filter(|problem| problem.is_error());
        let errors: Vec<_> = errors.map(ToString::to_string).collect();
        project.compiler(None)().ok_or_else(|| format!("That game has errors.\n{}", errors.join("\n")))
    }

    /// From now on, studies are compared with this game, which was read from `file`.
    pub fn set_baseline(&mut self, file: &Path, game: Game) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(files::EXTENSION).to_owned();
        self.settings.baseline = Baseline::File(name, game);
    }

    /// The work of playing a run of the last study again, for the Playtest tab. `None` if there is no study.
    pub fn replay(
        &self,
        replay_point: ReplayPoint,
        project: &Project,
    ) -> Option<impl AsyncFnOnce(&Progress) -> Option<Result<Opened, String>> + use<>> {
        let studied = self.studied.as_ref()?;
        let study = studied.study.clone();
        let report = &studied.report;
        let version = if studied.is_stale(project) { ", in the game as it was studied" } else { "" };
        let words = format!(
            "{}, by the {}{version}. F8 plays on, and any move takes over.",
            report.run_name(replay_point),
            report.bot.title()
        );
        Some(async move |progress: &Progress| {
            let recording = async { study.record(replay_point, &crate::job::worker_pool(progress)?).await }.await;
            let timeline = recording.map_err(|error| error.to_string()).and_then(|recording| {
                Timeline::of_recording(study.version().game(), &recording, progress.goes_on())
                    .map_err(|error| error.to_string())
            });
            Some(timeline.map(|(timeline, _)| Opened::StudyRun(timeline, replay_point.position as usize, words)))
        })
    }
}
