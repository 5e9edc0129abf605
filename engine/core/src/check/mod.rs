//! Checking a whole game, and the gates that only a sound one passes: compiling and exporting.
//!
//! `analysis` finds the problems of single values. This module adds three kinds:
//!
//! - those that take several entries to see (`game`, `runs`, `rooms`, `skin`, `targets`);
//! - those that take a compiled game, such as a map that cannot be made;
//! - advice about a game that plays (`advice`, `keywords`, `prices`, `upgrades`), which is never an error.
//!
//! The [`IncrementalChecker`] keeps the `facts` of each entry between edits, and must report exactly what a fresh check
//! would. [`Game::compile`] looks only for errors. No check plays the game.

mod advice;
mod export;
mod facts;
mod game;
mod incremental;
mod keywords;
mod prices;
mod reach;
mod rooms;
mod runs;
mod skin;
mod targets;
mod tiling;
mod upgrades;

use std::collections::HashSet;
use std::sync::Arc;

pub use advice::{how_to_use, is_used_by_itself, pool_holds, pool_sections};
pub use incremental::IncrementalChecker;

use crate::analysis::{Site, size};
use crate::compile::{Game, compile_unchecked};
use crate::document::{Document, Json, Path};
use crate::effects::Packages;
use crate::problem::{Invalid, Problem};

impl Game {
    /// Checks a document and compiles it. Drafts and switched-off rows are left out.
    pub fn compile(document: &Document, packages: &Packages) -> Result<Self, Invalid> {
        document.require_no_errors(packages)?;
        compile_unchecked(document, packages).map(|compiled| Self(Arc::new(compiled)))
    }
}

impl Document {
    /// Every problem of the document: faults in the order of their declarations, and then advice.
    ///
    /// ```
    /// use roguewright_engine::{Document, Game, Packages, Severity};
    ///
    /// # let text = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/doc/duel.rogue.json"));
    /// let packages = Packages::standard();
    /// let misspelt = Document::parse(&text.replace(r#""enemy": "rat""#, r#""enemy": "bat""#))?;
    /// let problems = misspelt.check(&packages);
    /// assert_eq!((problems[0].severity, problems[0].code), (Severity::Error, "missing_reference"));
    /// assert!(Game::compile(&misspelt, &packages).is_err());
    ///
    /// // Only text that is no document at all fails to parse.
    /// assert!(Document::parse("{").is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check(&self, packages: &Packages) -> Vec<Problem> {
        IncrementalChecker::default().update(self, packages)
    }

    fn require_no_errors(&self, packages: &Packages) -> Result<(), Invalid> {
        let root = Site::root(self, packages);
        if let Some(refusal) = size::refusal(&root) {
            return Err(refusal.into());
        }
        let mut errors = root.problems();
        check_whole(&root, &mut errors);
        errors.retain(Problem::is_error);
        if errors.is_empty() {
            errors = rooms::layout_errors(self, packages, &rooms::layouts(&root));
        }
        if errors.is_empty() { Ok(()) } else { Err(Invalid { errors }) }
    }
}

/// Goes on from the problems of single values to those that take several entries to see.
fn check_whole(root: &Site<'_>, problems: &mut Vec<Problem>) {
    // A variant would repeat the problems of what it inherits, which are mended where they are written.
    let is_inherited = |problem: &Problem| {
        let field = root.variant_at(&problem.path).map(|variant| problem.path.first(variant.path.keys().len() + 1));
        field.is_some_and(|field| {
            root.root.at(&field).is_none() && root.at(&field).is_some_and(|site| site.value.is_some())
        })
    };
    let said = |problem: &Problem| (problem.is_error(), problem.message.clone());
    let written: HashSet<_> = problems.iter().filter(|problem| !is_inherited(problem)).map(said).collect();
    problems.retain(|problem| !is_inherited(problem) || !written.contains(&said(problem)));
    for conflict in root.json().get("conflicts").map_or(&[][..], Json::items) {
        let message =
            "Both of the merged versions have changed this. Pick one with Settle conflicts, in the File menu.";
        problems.push(Problem::error(
            "merge_conflict",
            &Path::parse(conflict.text("path").unwrap_or_default()),
            message,
        ));
    }
    game::check(root, problems);
    runs::check(root, problems);
    rooms::check(root, problems);
    skin::check(root, problems);
    tiling::check(root, problems);
    targets::check(root, problems);
}
