//! The actions of the Playtest tab that need the whole application.

use super::Studio;
use crate::job::Progress;
use crate::requests::Request;
use crate::workspace::{Tab, Workspace};

impl Studio {
    pub(super) fn save_as_scenario(&mut self) {
        let Some(Workspace { playtest, project, tab, .. }) = &mut self.workspace else { return };
        let Some(capture) = playtest.capture(project) else { return };
        *tab = Tab::Playtest;
        let work = async move |_: &Progress| Some(Ok(capture()));
        self.wait_for(["Trying the scenario", "No scenario has been saved"], work, |studio, captured| {
            let Some(workspace) = &mut studio.workspace else { return };
            studio.requests.extend(workspace.playtest.finish_capture(captured).map(Request::Edit));
        });
    }
}
