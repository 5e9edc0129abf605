//! Turns a checked document into a [`Game`].
//!
//! [`lower`] turns what a designer wrote into what each node's struct reads, and [`entries`] fills the tables with the
//! result. The document has to have passed the checker, so an error here is never a designer's.

mod entries;
mod keys;
mod lower;
mod rules;

use std::fmt;
use std::sync::Arc;

pub use entries::{blueprint, compile_unchecked, rough_game};

use crate::document::{Document, Section};
use crate::effects::Compiled;

/// A game that is ready to play. Clones share one copy, and can be sent to other threads.
#[derive(Clone)]
pub struct Game(pub(crate) Arc<Compiled>);

impl Game {
    /// The document that it was compiled from.
    pub fn document(&self) -> &Document {
        &self.0.document
    }

    /// What tells its saves from another game's. It stays the same from one release to the next.
    pub fn id(&self) -> &str {
        &self.0.settings.id
    }

    /// Its designer's own count of its releases.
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
