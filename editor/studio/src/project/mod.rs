//! An open game: its document, problems, history and file. Every edit passes through here.

mod change;
mod history;

use std::path::PathBuf;

pub use change::{Change, landing};
use history::{History, Step};
use roguewright_engine::internal::Path;
use roguewright_engine::{Document, Game, Packages, Problem, ScenarioReport};
use roguewright_files::{Art, FileError, Opened};

/// One step of the history.
#[derive(Clone, Debug)]
pub struct Edit {
    /// Follows "Undo", as in "delete a step".
    pub name: String,
    pub changes: Vec<Change>,
    pub gesture: Option<egui::Id>,
    /// What to show afterwards, if not what is shown now.
    pub show: Option<Path>,
    /// With `show`, the other end of the rows to select.
    pub through: Option<Path>,
}

impl Edit {
    pub fn new(name: impl Into<String>, changes: impl IntoIterator<Item = Change>) -> Self {
        Self { name: name.into(), changes: changes.into_iter().collect(), gesture: None, show: None, through: None }
    }

    pub fn showing(self, path: Path) -> Self {
        Self { show: Some(path), ..self }
    }

    pub fn during(self, gesture: egui::Id) -> Self {
        Self { gesture: Some(gesture), ..self }
    }
}

pub struct Project {
    pub packages: Packages,
    document: Document,
    /// With a warning on each row of a scenario that fails.
    problems: Vec<Problem>,
    /// By id. Empty while the game has errors.
    pub scenarios: Vec<(String, ScenarioReport)>,
    pub history: History,
    pub file: Option<PathBuf>,
    pub art: Art,
    /// The document as it was opened or last saved.
    saved: Document,
    /// The file's text at that time, to notice when someone else has changed it.
    disk_text: String,
    is_modified: bool,
    /// The scenarios have not been run since the last change.
    scenarios_are_stale: bool,
    /// Goes up with each change.
    revision: u64,
}

impl Project {
    pub fn untitled(document: Document, art: Art, packages: Packages) -> Self {
        let (problems, saved) = (document.check(&packages), document.clone());
        let (history, scenarios, disk_text) = Default::default();
        let mut project = Self {
            packages,
            document,
            problems: Vec::new(),
            scenarios,
            history,
            file: None,
            art,
            saved,
            disk_text,
            is_modified: false,
            scenarios_are_stale: false,
            revision: 0,
        };
        project.changed(problems);
        project
    }

    pub fn open(file: PathBuf, packages: Packages) -> Result<Self, FileError> {
        let Opened { document, text } = roguewright_files::open(&file)?;
        let project = Self::untitled(document, Art::beside(&file), packages);
        Ok(Self { file: Some(file), disk_text: text, ..project })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    pub fn is_modified(&self) -> bool {
        self.is_modified
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether an entry is in the game's file, so that players' saves may know its id.
    pub fn is_published(&self, entry: &Path) -> bool {
        self.file.is_some() && self.saved.root().at(entry).is_some()
    }

    /// Makes all of an edit or none of it. `here` is what is on show.
    pub fn apply(&mut self, edit: &Edit, here: &Path) -> Result<(), String> {
        let (mut document, mut patches) = (self.document.clone(), Vec::new());
        for change in &edit.changes {
            let inverse =
                change.apply(&mut document, &self.packages).ok_or_else(|| format!("Cannot {} here.", edit.name))?;
            patches.splice(..0, inverse);
        }
        if patches.is_empty() {
            return Ok(());
        }
        let problems = document.check(&self.packages);
        let is_past_limit = |problem: &&Problem| {
            matches!(problem.code, "too_deep" | "too_large")
                && !self.problems.iter().any(|known| known.code == problem.code)
        };
        if let Some(problem) = problems.iter().find(is_past_limit) {
            return Err(problem.message.clone());
        }
        let first = patches.last().map(|patch| patch.path()).filter(|path| path.first(2) == here.first(2));
        let before = first.unwrap_or(here).clone();
        let places = [before.clone(), edit.show.clone().unwrap_or(before)];
        self.history.record(Step { name: edit.name.clone(), patches, places }, edit.gesture);
        self.document = document;
        self.changed(problems);
        Ok(())
    }

    /// Takes back what has been typed in this gesture.
    pub fn abandon(&mut self, gesture: egui::Id) {
        if self.history.abandon(gesture, &mut self.document) {
            self.changed(self.document.check(&self.packages));
        }
    }

    /// Moves through the history.
    pub fn travel<T>(&mut self, step: impl FnOnce(&mut History, &mut Document) -> T) -> T {
        let result = step(&mut self.history, &mut self.document);
        self.changed(self.document.check(&self.packages));
        result
    }

    fn changed(&mut self, problems: Vec<Problem>) {
        self.problems = problems;
        self.problems.extend(self.art.problems(&self.document, &self.packages));
        self.scenarios_are_stale = true;
        self.revision += 1;
        self.is_modified = !self.document.root().is_identical(self.saved.root());
    }

    /// Its pictures may have been changed by another program.
    pub fn look_at_art_again(&mut self) {
        self.problems.retain(|problem| !matches!(problem.code, "missing_image" | "uneven_sheet"));
        self.problems.extend(self.art.problems(&self.document, &self.packages));
    }

    /// Runs the scenarios if the game has changed, and returns whether it did. That takes too long to do at each key.
    pub fn run_scenarios(&mut self) -> bool {
        if !std::mem::take(&mut self.scenarios_are_stale) {
            return false;
        }
        let can_run = self.document.root().get("scenarios").is_some() && !self.problems.iter().any(Problem::is_error);
        let game = can_run.then(|| Game::compile(&self.document, &self.packages).ok()).flatten();
        let reports = game.iter().flat_map(|game| {
            game.entries("scenarios").filter_map(|(id, _)| Some((id.to_owned(), game.run_scenario(id)?)))
        });
        self.scenarios = reports.collect();
        for (id, report) in &self.scenarios {
            let rows = report
                .rows
                .iter()
                .filter_map(|row| Some((Path::parse(&row.pointer), row.mismatch.as_ref()?.to_string())));
            let failures = rows.chain(report.fault.clone().map(|fault| (Path::entry("scenarios", id), fault)));
            self.problems.extend(failures.map(|(path, message)| Problem::warning("scenario_failed", &path, message)));
        }
        true
    }

    /// Whether saving to this file would overwrite what someone else has put in it.
    pub fn would_overwrite_changes(&self, file: &std::path::Path) -> bool {
        let on_disk = match roguewright_files::open(file) {
            Ok(Opened { text, .. }) | Err(FileError::Unreadable { text, .. }) => text,
            Err(_) => return false,
        };
        self.file.as_deref() == Some(file) && on_disk != self.disk_text
    }

    pub fn save(&mut self, file: PathBuf) -> Result<(), FileError> {
        self.art.copy(&self.document, &self.packages, &file, false)?;
        roguewright_files::save(&file, &self.document)?;
        self.art.move_beside(&file);
        (self.file, self.saved, self.disk_text, self.is_modified) =
            (Some(file), self.document.clone(), self.document.to_text(), false);
        self.history.end_gesture();
        Ok(())
    }
}
