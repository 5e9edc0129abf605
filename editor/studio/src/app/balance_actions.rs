//! The actions of the Balance tab that need the whole application.

use std::path::PathBuf;

use roguewright_lab::ReplayPoint;

use super::Studio;
use crate::balance::Balance;
use crate::commands::{Command, ReportForm};
use crate::dialogs::Dialog;
use crate::job::Progress;
use crate::requests::Request;
use crate::workspace::{Tab, Workspace};

impl Studio {
    pub(super) fn export_figures(&mut self, form: ReportForm, file: PathBuf) {
        match self.workspace.as_ref().and_then(|open| open.balance.export(form, &file)) {
            Some(Ok(())) => self.toast.say(format!("Exported to {}", file.display())),
            Some(Err(cause)) => self.dialog = Some(Dialog::Failure("The figures have not been exported", cause)),
            None => {}
        }
    }

    pub(super) fn compare_with(&mut self, file: PathBuf) {
        let open = self.opener(file.clone());
        let work = async move |progress: &Progress| {
            Some(open(progress)?.and_then(|project| Ok((file, Balance::compile_baseline(&project)?))))
        };
        self.wait_for(["Reading the game", "It cannot be compared with"], work, |studio, (file, game)| {
            let Some(Workspace { balance, .. }) = &mut studio.workspace else { return };
            balance.set_baseline(&file, game);
            studio.requests.push(Request::Run(if balance.is_working() { Command::Balance } else { Command::Study }));
        });
    }

    pub(super) fn watch_run(&mut self, point: ReplayPoint) {
        let Some(work) = self.workspace.as_ref().and_then(|open| open.balance.replay(point, &open.project)) else {
            return;
        };
        self.wait_for(["Playing the run again", "The run cannot be shown"], work, |studio, run| {
            let Some(workspace) = &mut studio.workspace else { return };
            workspace.playtest.open(run);
            workspace.tab = Tab::Playtest;
        });
    }
}
