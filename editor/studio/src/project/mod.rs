//! An open game: its document, problems, undo history and file.
//!
//! Every edit passes through [`Project::apply`], which makes all of it or none, records how to take it back, and checks
//! the game again. So the problems always belong to the document, and the revision changes whenever either does. A
//! project knows nothing of what is on show, beyond the paths that it is told to remember with an edit.

pub mod art;
mod change;
mod disk;
mod entries;
mod history;
mod legibility;
mod recheck;
pub mod rows;
mod scenarios;

use std::path::PathBuf;

pub use change::{Change, landing};
pub use disk::{IfChanged, Saved};
pub use entries::{free_name, new_entry, playable};
pub use history::Way;
use history::{History, UndoStep};
pub use legibility::path_of;
use recheck::Recheck;
use roguewright_engine::internal::analysis::Usage;
use roguewright_engine::internal::check::{IncrementalChecker, rough_game};
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Game, Packages, Problem};
use roguewright_files::{Art, LastSave, NewArt};
use scenarios::Scenarios;

use crate::job::{Job, Progress};

/// Changes that are made together, and undone as one step.
#[derive(Clone, Debug)]
pub struct Edit {
    /// Follows "Undo", as in "delete a step".
    pub name: String,
    pub changes: Vec<Change>,
    /// Files that the game gets. The changes name them by the paths that [`Art::add`] gives them, in this order.
    pub art: Vec<NewArt>,
    /// The drag or the typing that the edit is part of. Edits of one gesture are undone together.
    pub gesture: Option<egui::Id>,
    /// The edit takes the place of what its gesture has done so far.
    pub is_retyped: bool,
    /// What to show afterwards, if not what is shown now.
    pub show: Option<Path>,
    /// With `show`, the other end of the rows to select.
    pub through: Option<Path>,
}

impl Edit {
    pub fn new(name: impl Into<String>, changes: impl IntoIterator<Item = Change>) -> Self {
        Self {
            name: name.into(),
            changes: changes.into_iter().collect(),
            art: Vec::new(),
            gesture: None,
            is_retyped: false,
            show: None,
            through: None,
        }
    }

    pub fn showing(self, path: Path) -> Self {
        Self { show: Some(path), ..self }
    }

    pub fn during(self, gesture: egui::Id) -> Self {
        Self { gesture: Some(gesture), ..self }
    }
}

/// A version of a game, which is equal to another with the same contents in the same order.
pub struct Same(pub Document);

impl PartialEq for Same {
    fn eq(&self, other: &Self) -> bool {
        self.0.root().is_identical(other.0.root())
    }
}

pub struct Project {
    pub packages: Packages,
    document: Document,
    /// What the checker has found, the problems of the art, and a warning on each row of a scenario that fails.
    problems: Vec<Problem>,
    checker: IncrementalChecker,
    pub scenarios: Scenarios,
    pub history: History,
    pub file: Option<PathBuf>,
    pub art: Art,
    /// The document as it was opened or last saved. A recovered game that was never saved has none.
    saved: Option<Document>,
    /// How the game was last saved, with the file's text at that time, to notice when someone else has changed it.
    last_save: LastSave,
    is_modified: bool,
    /// Goes up with each change.
    revision: u64,
    /// The last revision that may have changed how entries are listed or drawn.
    outline_revision: u64,
    /// Goes up whenever the game's files of art may have changed.
    art_revision: u64,
    /// The paths of the files in the game's art folder, when that was last looked at.
    pub stored_art: Vec<String>,
    art_problems: Vec<Problem>,
    pub legibility: Recheck<Vec<Problem>>,
    /// What that check last found. It stands until the next one ends, so that a warning does not blink.
    legibility_problems: Vec<Problem>,
}

impl Project {
    pub fn untitled(document: Document, art: Art, packages: Packages) -> Self {
        Self::with_checker(document, art, packages, IncrementalChecker::default())
    }

    fn with_checker(document: Document, art: Art, packages: Packages, checker: IncrementalChecker) -> Self {
        let saved = Some(document.clone());
        let mut project = Self {
            packages,
            document,
            problems: Vec::new(),
            checker,
            scenarios: Scenarios::default(),
            history: History::default(),
            file: None,
            art,
            saved,
            last_save: LastSave::Never,
            is_modified: false,
            revision: 0,
            outline_revision: 0,
            art_revision: 0,
            stored_art: Vec::new(),
            art_problems: Vec::new(),
            legibility: Recheck::default(),
            legibility_problems: Vec::new(),
        };
        project.check_again();
        project
    }

    /// Where any of these entries is named outside them all, each with the id that is named.
    pub fn usages(&self, entries: &[Path]) -> Vec<(Usage, String)> {
        self.checker.usages(&self.document, entries)
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// The game as it was opened or last saved.
    pub fn saved(&self) -> Option<&Document> {
        self.saved.as_ref()
    }

    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The work of making the game to play, or a copy of it with something added. It gives `None` if that has errors.
    pub fn compiler(&self, copy: Option<&Document>) -> impl FnOnce() -> Option<Game> + Send + use<> {
        let copy = copy.cloned();
        let packages = self.packages.clone();
        let rough = self.rough_compiler();
        let is_sound = !self.has_errors();
        // The game itself has been checked already, which is most of the work.
        move || copy.map_or_else(|| is_sound.then(rough).flatten(), |copy| Game::compile(&copy, &packages).ok())
    }

    /// The work of making the game for a preview, which also shows a map that cannot be made.
    pub fn rough_compiler(&self) -> impl FnOnce() -> Option<Game> + Send + use<> {
        let document = self.document.clone();
        let packages = self.packages.clone();
        let errors = self.errors();
        move || rough_game(&document, &packages, &errors)
    }

    pub fn errors(&self) -> Vec<Problem> {
        self.problems.iter().filter(|problem| problem.is_error()).cloned().collect()
    }

    pub fn has_errors(&self) -> bool {
        self.problems.iter().any(Problem::is_error)
    }

    pub fn is_modified(&self) -> bool {
        self.is_modified
    }

    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn outline_revision(&self) -> u64 {
        self.outline_revision
    }

    pub fn art_revision(&self) -> u64 {
        self.art_revision
    }

    /// Whether an entry is in the game's file, so that players' saves may know its id.
    pub fn is_published(&self, entry: &Path) -> bool {
        self.last_save != LastSave::Never && self.saved.as_ref().is_some_and(|saved| saved.root().at(entry).is_some())
    }

    /// Makes all of an edit or none of it. `here` is what is on show.
    pub fn apply(&mut self, edit: &Edit, here: &Path) -> Result<(), String> {
        let gesture = edit.gesture.filter(|_| edit.is_retyped);
        let has_abandoned = gesture.is_some_and(|gesture| self.history.abandon(gesture, &mut self.document));
        let was_outward = has_abandoned && self.outline_revision == self.revision;
        let revision = self.revision;
        let result = self.make(edit, here);
        // The game between the two is checked only if that is where it stays.
        if has_abandoned && revision == self.revision || was_outward && self.outline_revision != self.revision {
            self.check_again();
        }
        result
    }

    fn make(&mut self, edit: &Edit, here: &Path) -> Result<(), String> {
        let mut document = self.document.clone();
        let mut inverses = Vec::new();
        for change in &edit.changes {
            let inverse =
                change.apply(&mut document, &self.packages).ok_or_else(|| format!("Cannot {} here.", edit.name))?;
            inverses.push(inverse);
        }
        let patches: Vec<_> = inverses.into_iter().rev().flatten().collect();
        if patches.is_empty() && edit.art.is_empty() {
            return Ok(());
        }
        let problems = self.checker.update(&document, &self.packages);
        let is_past_limit = |problem: &&Problem| {
            matches!(problem.code, "too_deep" | "too_large")
                && !self.problems.iter().any(|known| known.code == problem.code)
        };
        if let Some(problem) = problems.iter().find(is_past_limit) {
            self.checker.update(&self.document, &self.packages);
            return Err(problem.message.clone());
        }
        let first = patches.last().map(|patch| patch.path()).filter(|path| path.first(2) == here.first(2));
        let before = first.unwrap_or(here).clone();
        let places = [before.clone(), edit.show.clone().unwrap_or(before)];
        let is_inward = edit.art.is_empty() && patches.iter().all(|patch| is_inward(patch.path()));
        let added = edit.art.iter().map(|new| self.art.add(new));
        let art: Vec<_> = added.filter(|added| added.is_new).map(|added| added.path).collect();
        self.art_revision += u64::from(!edit.art.is_empty());
        if !patches.is_empty() || !art.is_empty() {
            self.history.record(UndoStep { name: edit.name.clone(), patches, art, places }, edit.gesture);
        }
        self.document = document;
        self.changed(problems, is_inward);
        Ok(())
    }

    /// Takes back what has been typed in this gesture.
    pub fn abandon(&mut self, gesture: egui::Id) {
        if self.history.abandon(gesture, &mut self.document) {
            self.check_again();
        }
    }

    /// Undoes or redoes a step. Returns the step's name, and the place to show.
    pub fn travel(&mut self, way: Way) -> Option<(String, Path)> {
        let (step, place) = self.history.travel(way, &mut self.document)?;
        let name = step.name.clone();
        let is_inward = step.art.is_empty() && step.patches.iter().all(|patch| is_inward(patch.path()));
        for path in &step.art {
            self.art.set_added(path, matches!(way, Way::Forth));
        }
        let problems = self.checker.update(&self.document, &self.packages);
        self.changed(problems, is_inward);
        Some((name, place))
    }

    /// Starts a new revision for a change outside the document, so that what is derived from the project follows.
    fn revise(&mut self) {
        self.outline_revision += u64::from(self.outline_revision == self.revision);
        self.revision += 1;
    }

    fn check_again(&mut self) {
        let problems = self.checker.update(&self.document, &self.packages);
        self.changed(problems, false);
    }

    fn changed(&mut self, problems: Vec<Problem>, is_inward: bool) {
        self.revision += 1;
        if !is_inward {
            self.outline_revision = self.revision;
            self.art_problems = self.art.problems(&self.document, &self.packages);
        }
        self.problems = problems;
        self.problems.extend_from_slice(&self.art_problems);
        self.problems.extend_from_slice(&self.legibility_problems);
        self.scenarios.check.outdate();
        self.legibility.outdate();
        self.is_modified = self.differs_from_saved();
    }

    /// Checks the game's art again, since another program may have changed it.
    pub fn look_at_art_again(&mut self) {
        self.art_revision += 1;
        self.stored_art = self.art.stored().unwrap_or_default();
        self.problems.retain(|problem| !Art::PROBLEMS.contains(&problem.code));
        let before = std::mem::replace(&mut self.art_problems, self.art.problems(&self.document, &self.packages));
        self.problems.extend_from_slice(&self.art_problems);
        if before != self.art_problems {
            self.revise();
        }
    }

    /// Keeps the slow checks up to date. They take too long to start again at each key, or all through a drag.
    pub fn tend_checks(&mut self, ctx: &egui::Context) {
        self.tend_scenarios(ctx);
        if self.legibility.is_due(ctx) && !ctx.text_edit_focused() && ctx.dragged_id().is_none() {
            let (document, packages, art, errors) =
                (self.document.clone(), self.packages.clone(), self.art.clone(), self.errors());
            let check =
                async move |progress: &Progress| legibility::problems(document, packages, art, errors, progress).await;
            self.legibility.start(Job::start(ctx, check));
        }
        if let Some(found) = self.legibility.take_result(ctx) {
            self.problems.retain(|problem| !legibility::CODES.contains(&problem.code));
            self.problems.extend_from_slice(&found);
            self.legibility_problems = found;
        }
    }

    pub fn is_being_checked(&self) -> bool {
        self.scenarios.check.is_running() || self.legibility.is_running()
    }

    fn tend_scenarios(&mut self, ctx: &egui::Context) {
        if self.scenarios.check.is_due(ctx) && !ctx.text_edit_focused() {
            let is_sound = !self.has_errors();
            self.scenarios.start(is_sound.then_some(&self.document), &self.packages, ctx);
        }
        self.problems.extend(self.scenarios.new_failures(ctx));
    }
}

/// Whether a change here is inside a field of an entry, and leaves its name, tags, look and art alone.
fn is_inward(path: &Path) -> bool {
    path.keys().len() > 3
        && path.field_at(0) != Some("theme")
        && !matches!(path.field(), Some("image" | "picture" | "sound" | "icon"))
        && !matches!(path.field_at(2), Some("look" | "tags" | "upgrade"))
}

#[cfg(test)]
mod tests;
