//! Recovery drafts: copies of work that is in no file yet, which outlive a crash or a closed page.
//!
//! A draft is a set of named [parts](parts): the game, its art, and what is known of its last save. Each game that is
//! opened gets a draft of its own in a `Store`, which is a folder on a desktop and IndexedDB in a browser.
//!
//! A studio holds a `Claim` on the draft that it writes, and the system ends that claim however the studio ends. So a
//! draft that can be claimed has been left behind, and no studio can read, take or discard the draft of another that
//! is still running. Recovering a draft takes its claim over, and copies nothing.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod keeper;
mod parts;
#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(target_arch = "wasm32")]
use browser as platform;
#[cfg(not(target_arch = "wasm32"))]
use desktop as platform;
pub use keeper::{DraftKeeper, LeftDraft};
use roguewright_engine::Document;

use crate::art::Art;

/// Work that may be in no file.
#[derive(Clone, Debug)]
pub struct Draft {
    pub document: Document,
    pub art: Art,
    /// The file that the game was opened from, or last saved to.
    pub file: Option<PathBuf>,
    pub last_save: LastSave,
}

/// How a game was last saved, with the text that it had then.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum LastSave {
    #[default]
    Never,
    /// The text has been read from the game's file, or written to it.
    InFile(Arc<str>),
    /// The text has been handed to a browser, which tells no page whether a download has arrived.
    Downloaded(Arc<str>),
    /// The game comes from a draft that did not record its file. Any entry of this text may be in one.
    Unknown(Arc<str>),
}

impl LastSave {
    pub fn text(&self) -> Option<&Arc<str>> {
        match self {
            Self::Never => None,
            Self::InFile(text) | Self::Downloaded(text) | Self::Unknown(text) => Some(text),
        }
    }
}
