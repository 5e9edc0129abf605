//! The game document: one ordered JSON tree, as its designer wrote it.
//!
//! This module reads and prints the tree, addresses its values by [`Path`], and changes it by reversible [`Patch`]es.
//! The tree keeps the order of keys and the spelling of numbers, so printing and parsing give the same document again.
//! Clones share their contents, which makes a snapshot cheap.
//!
//! A document may be unfinished or wrong. This module knows the names of the [`Section`]s, and nothing of what their
//! entries hold or mean.

mod diff;
mod json;
mod parse;
mod patch;
mod path;
mod print;
mod section;
mod version;

pub use diff::{DocumentDiff, Renames};
pub use json::{Json, Object};
pub use parse::{line_and_column, locate, parse};
pub use patch::Patch;
pub use path::{Key, Path};
pub use section::Section;
pub use version::{Format, GAME, Migration};

/// A game as its designer wrote it, finished or not.
#[derive(Clone, Debug, Eq)]
pub struct Document {
    root: Json,
}

/// Two documents are equal if they would be saved alike. The order of entries bears on play.
impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.root.is_identical(&other.root)
    }
}

impl Document {
    /// The text to save. Parsing it gives this document again.
    pub fn to_text(&self) -> String {
        self.root.to_pretty()
    }

    pub fn title(&self) -> &str {
        self.root.text("title").unwrap_or("Untitled")
    }

    #[doc(hidden)]
    pub fn from_root(root: Json) -> Self {
        Self { root }
    }

    #[doc(hidden)]
    pub fn root(&self) -> &Json {
        &self.root
    }

    /// Applies all of the patches or none, and returns those that take them back.
    #[doc(hidden)]
    pub fn apply(&mut self, patches: impl IntoIterator<Item = Patch>) -> Option<Vec<Patch>> {
        // Working on a copy would copy a whole section for each change to one of its entries.
        let mut inverse: Vec<Patch> = Vec::new();
        for patch in patches {
            let Some(back) = patch.apply(&mut self.root) else {
                for back in inverse.into_iter().rev() {
                    back.apply(&mut self.root);
                }
                return None;
            };
            inverse.push(back);
        }
        inverse.reverse();
        Some(inverse)
    }
}

/// Why a file cannot be opened at all.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {message}")]
#[non_exhaustive]
pub struct ReadError {
    /// A stable name for this kind of fault.
    pub code: &'static str,
    pub message: String,
    /// A JSON Pointer to what was being read.
    pub pointer: String,
    /// In bytes from the start of the text.
    pub offset: usize,
    pub line: usize,
    pub column: usize,
}

impl ReadError {
    fn new(code: &'static str, message: impl Into<String>, path: Path, text: &str, offset: usize) -> Self {
        let (line, column) = line_and_column(text, offset);
        Self { code, message: message.into(), pointer: path.to_string(), offset, line, column }
    }
}
