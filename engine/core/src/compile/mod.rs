//! Turns a checked document into a [`Game`].
//!
//! [`lower`] turns what a designer wrote into what each node's struct reads, and [`entries`] fills the tables with the
//! result. [`rules`], [`keys`] and [`secrets`] work out ahead of play what the interpreter, the dungeon solver and
//! imagined runs would otherwise have to.
//!
//! The document must have passed the checker, so an error here means that a declaration and its type disagree, and is
//! never a designer's. Drafts and switched-off rows are left out. A compiled game never changes.
//!
//! The compiler does not call the checker, and knows nothing of runs.

mod entries;
mod keys;
mod lower;
mod rules;
mod secrets;

use std::fmt;
use std::sync::Arc;

pub use entries::{blueprint, compile_unchecked, rough_game};

use crate::document::{Document, Section};
use crate::effects::Compiled;

/// A game that is ready to play. Clones share one copy, and can be sent to other threads.
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Compiled>);

impl Game {
    /// The document that the game was compiled from.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// The same game in one of its [languages](Document::languages). It plays alike, and loads the same saves.
    #[must_use]
    pub fn in_language(&self, code: &str) -> Self {
        let written = self.written();
        // Only words differ from what has compiled before, so this does not fail.
        let compiled = compile_unchecked(&written.translated(&self.0.packages, code), &self.0.packages);
        compiled.map_or_else(
            |_| self.clone(),
            |compiled| Self(Arc::new(Compiled { untranslated: Some(written.clone()), ..compiled })),
        )
    }

    /// The code of the language that its texts are in.
    pub fn language(&self) -> &str {
        &self.0.settings.language
    }

    /// The game's document as it is written, whichever language it is played in.
    pub fn written(&self) -> &Document {
        self.0.untranslated.as_ref().unwrap_or(&self.0.document)
    }

    /// The id that tells this game's saves from another's. It stays the same from one release to the next.
    pub fn id(&self) -> &str {
        &self.0.settings.id
    }

    /// The designer's own count of the game's releases.
    pub fn release(&self) -> u32 {
        self.0.settings.release
    }

    /// The id and the name of each entry of a section, such as `heroes`, in order.
    pub fn entries(&self, section: &str) -> impl Iterator<Item = (&str, &str)> {
        let entries = Section::from_id(section).into_iter().flat_map(|section| self.0.section(section));
        entries.map(|id| (self.0[id].id(), self.0[id].name.as_str()))
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Game").field(&self.0.settings.title).finish()
    }
}
