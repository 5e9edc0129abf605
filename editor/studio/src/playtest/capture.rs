//! Saving what was just played as a scenario.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Json;
use roguewright_engine::{Document, Game, Packages};

use super::live::Notice;
use crate::Studio;
use crate::job::Progress;
use crate::project::new_entry;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::workspace::{Tab, Workspace};

/// The edit that adds a scenario to the game, once it has been run as one.
fn tried(scenario: Json, mut document: Document, packages: &Packages) -> Result<(Edit, Notice), String> {
    let wanted = format!("{} as played", scenario.text("name").unwrap_or_default());
    let entry = new_entry(&Site::root(&document, packages), "scenarios", &wanted, None);
    let (path, blank) = entry.ok_or("The game has no place for it.")?;
    let name = blank.text("name").unwrap_or_default();
    let change = Change::Set(path.clone(), Some(scenario.with("name", name.into())));
    let report = change
        .apply(&mut document, packages)
        .and_then(|_| Game::compile(&document, packages).ok()?.run_scenario(path.field()?))
        .ok_or("The game has errors, or something that was played is a draft or is gone.")?;
    let notice = match report.rows.iter().find_map(|row| Some((&row.text, row.mismatch.as_ref()?))) {
        None if report.passed() => Notice::news(format!("Saved as the scenario “{name}”, which passes.")),
        failure => Notice::warning(format!(
            "Saved as the scenario “{name}”, but it does not go as the playtest did. {}",
            failure.map_or(report.fault.clone().unwrap_or_default(), |(row, mismatch)| format!("{row} {mismatch}"))
        )),
    };
    Ok((Edit::new("save a scenario", [change]), Notice { action: Some(("Open it", Request::Show(path))), ..notice }))
}

impl Studio {
    pub(crate) fn save_as_scenario(&mut self) {
        let Some(Workspace { playtest, project, tab, .. }) = &mut self.workspace else { return };
        let Some(scenario) = playtest.session().map(|it| it.timeline().scenario(project.document())) else { return };
        *tab = Tab::Playtest;
        let (document, packages) = (project.document().clone(), project.packages.clone());
        let work = async move |_: &Progress| Some(Ok(scenario.and_then(|it| tried(it, document, &packages))));
        self.wait_for(["Trying the scenario", "No scenario has been saved"], work, |studio, saved| {
            let Some(live) = studio.workspace.as_mut().and_then(|workspace| workspace.playtest.live()) else { return };
            live.notice = Some(match saved {
                Ok((edit, notice)) => {
                    studio.requests.push(Request::Edit(edit));
                    notice
                }
                Err(cause) => Notice::warning(format!("No scenario has been saved. {cause}")),
            });
        });
    }
}
