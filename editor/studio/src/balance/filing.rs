//! What the Balance tab reads and writes, and taking one of its runs to the Playtest tab.

use std::path::PathBuf;

use roguewright_engine::internal::timeline::Timeline;
use roguewright_files::{self as files, Output, OutputKind};
use roguewright_lab::{ReplayPoint, is_figures, is_page};

use super::{Balance, Baseline};
use crate::Studio;
use crate::commands::{Command, ReportForm};
use crate::dialogs::Dialog;
use crate::job::Progress;
use crate::playtest::Fetched;
use crate::requests::Request;
use crate::workspace::{Tab, Workspace};

impl Balance {
    pub fn has_figures(&self) -> bool {
        if self.shows_bench { self.trials.is_some() } else { self.studied.is_some() }
    }

    pub fn file_stem(&self, form: ReportForm) -> String {
        let table = self.studied.as_ref().and_then(|studied| self.table.shown(&studied.report));
        match table.filter(|_| form == ReportForm::Table) {
            _ if self.shows_bench => "sweep".into(),
            Some(table) => format!("balance-{}", table.id),
            None => "balance".into(),
        }
    }

    fn figures(&self, form: ReportForm) -> Option<Result<Vec<u8>, String>> {
        let (trials, report) = (self.trials.as_ref(), self.studied.as_ref().map(|studied| &studied.report));
        let lines = match (form, self.shows_bench) {
            (ReportForm::Page, true) => return trials.map(|it| Ok(it.bench.to_html(&it.readings).into())),
            (ReportForm::Page, false) => return report.map(|report| Ok(report.to_html().into())),
            (ReportForm::Table, true) => trials.map(|it| it.bench.chart(&it.readings).lines_of_text())?,
            (ReportForm::Table, false) => self.table.shown(report?)?.lines(),
        };
        Some(files::table::csv(lines.into_iter()).map_err(|error| error.to_string()))
    }
}

impl Studio {
    pub(crate) fn export_figures(&mut self, form: ReportForm, file: PathBuf) {
        let Some(bytes) = self.workspace.as_ref().and_then(|open| open.balance.figures(form)) else { return };
        let kind = OutputKind::Other(if form == ReportForm::Page { &is_page } else { &is_figures });
        // The file dialog has asked about whatever is there.
        let write = |bytes| Output::new(&file, kind, true)?.write(bytes);
        match bytes.and_then(|bytes| write(bytes).map_err(|error| error.to_string())) {
            Ok(()) => self.toast.say(format!("Exported to {}", file.display())),
            Err(cause) => self.dialog = Some(Dialog::Failure("The figures have not been exported", cause)),
        }
    }

    pub(crate) fn compare_with(&mut self, file: PathBuf) {
        let name = file.file_name().unwrap_or_default().to_string_lossy().trim_end_matches(files::EXTENSION).to_owned();
        let open = self.opener(file);
        let work = async move |progress: &Progress| {
            Some(open(progress)?.and_then(|project| {
                let errors = project.problems().iter().filter(|problem| problem.is_error());
                let errors: Vec<_> = errors.map(ToString::to_string).collect();
                project.compiler(None)().ok_or_else(|| format!("That game has errors.\n{}", errors.join("\n")))
            }))
        };
        self.wait_for(["Reading the game", "It cannot be compared with"], work, |studio, game| {
            let Some(Workspace { balance, .. }) = &mut studio.workspace else { return };
            balance.settings.baseline = Baseline::File(name, game);
            studio.requests.push(Request::Run(if balance.is_working() { Command::Balance } else { Command::Study }));
        });
    }

    pub(crate) fn watch_run(&mut self, witness: ReplayPoint) {
        let Some(Workspace { balance, project, .. }) = &self.workspace else { return };
        let Some(studied) = &balance.studied else { return };
        let (study, report) = (studied.study.clone(), &studied.report);
        let version = if studied.is_stale(project) { ", in the game as it was studied" } else { "" };
        let words = format!(
            "{}, by the {} bot{version}. F8 plays on, and any move takes over.",
            report.run_name(witness),
            report.bot.id()
        );
        let work = async move |progress: &Progress| {
            let recording = async { study.record(witness, &crate::job::crew(progress)?).await }.await;
            let timeline = recording.map_err(|error| error.to_string()).and_then(|recording| {
                Timeline::of_recording(study.version().game(), &recording, progress.goes_on())
                    .map_err(|error| error.to_string())
            });
            Some(timeline.map(|(timeline, _)| Fetched::Evidence(timeline, witness.position as usize, words)))
        };
        self.wait_for(["Playing the run again", "The run cannot be shown"], work, |studio, run| {
            let Some(workspace) = &mut studio.workspace else { return };
            workspace.playtest.take_up(run);
            workspace.tab = Tab::Playtest;
        });
    }
}

impl roguewright_lab::ProgressSink for Progress {
    fn wants_stop(&self) -> bool {
        self.is_stopped()
    }
}
