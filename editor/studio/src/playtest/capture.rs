//! Saving what was just played as a scenario.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::{Document, Game, Packages};

use super::Playtest;
use super::live::Notice;
use crate::project::{Change, Edit, Project, new_entry};
use crate::requests::Request;

/// The edit that adds a scenario to the game, and a notice of how the scenario went when it was run.
fn tried(scenario: Json, mut document: Document, packages: &Packages) -> Result<(Edit, Notice), String> {
    let wanted = format!("{} as played", scenario.text("name").unwrap_or_default());
    let entry = new_entry(&Site::root(&document, packages), Section::Scenarios, &wanted, None);
    let (path, blank) = entry.ok_or("The game has no place for it.")?;
    let name = blank.text("name").unwrap_or_default();
    let change = Change::Set(path.clone(), Some(scenario.with("name", name.into())));
    let report = change
        .apply(&mut document, packages)
        .and_then(|_| Game::compile(&document, packages).ok()?.run_scenario(path.field()?))
        .ok_or("The game has errors, or something that was played is a draft or is gone.")?;
    let notice = match report.rows.iter().find_map(|row| Some((&row.text, row.mismatch.as_ref()?))) {
        None if report.passed() => Notice::info(format!("Saved as the scenario “{name}”, which passes.")),
        failure => Notice::warning(format!(
            "Saved as the scenario “{name}”, but it does not go as the playtest did. {}",
            failure.map_or(report.fault.clone().unwrap_or_default(), |(row, mismatch)| format!("{row} {mismatch}"))
        )),
    };
    Ok((Edit::new("save a scenario", [change]), Notice { action: Some(("Open it", Request::Show(path))), ..notice }))
}

impl Playtest {
    /// The work of turning the run into a scenario and trying that. `None` if no run is being played.
    pub fn capture(&self, project: &Project) -> Option<impl FnOnce() -> Result<(Edit, Notice), String> + use<>> {
        let scenario = self.session()?.timeline().scenario(project.document());
        let document = project.document().clone();
        let packages = project.packages.clone();
        Some(move || tried(scenario?, document, &packages))
    }

    /// Says how a capture has ended, and returns the edit that adds its scenario to the game.
    pub fn finish_capture(&mut self, captured: Result<(Edit, Notice), String>) -> Option<Edit> {
        let live = self.live()?;
        let (edit, notice) = match captured {
            Ok((edit, notice)) => (Some(edit), notice),
            Err(cause) => (None, Notice::warning(format!("No scenario has been saved. {cause}"))),
        };
        live.notice = Some(notice);
        edit
    }
}
