//! Reading, saving and exporting games. Internal to Roguewright: its API may change in any release.

mod art;
mod bundled;
mod drafts;
mod import;
mod read;
pub mod table;
mod watch;
mod write;

use std::io;
use std::path::PathBuf;

pub use art::Art;
pub use bundled::{Bundled, COOKBOOK, SAMPLES, TEMPLATES};
pub use drafts::{Draft, DraftKeeper, LeftDraft};
pub use import::{Import, ImportError, Imported};
pub use read::{Opened, open, open_with, read_text};
use roguewright_engine::{Invalid, LoadError, ReadError};
pub use watch::Watch;
pub use write::{create, export, save, save_beside, save_bytes, write_export};

/// The ending of a game's file name.
pub const EXTENSION: &str = ".rogue.json";

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {}: {cause}.", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot open {}: {cause}", path.display())]
    Unreadable { path: PathBuf, text: String, cause: Box<ReadError> },
    #[error("Cannot open {}: {cause} It has been left as it is.", path.display())]
    Unloadable { path: PathBuf, cause: Box<LoadError> },
    #[error("Cannot write {}: {cause}. Nothing has been changed.", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is there already, and has been left as it is.", path.display())]
    Exists { path: PathBuf },
    #[error("{} is a game, and has been left as it is. Choose another file.", path.display())]
    OverGame { path: PathBuf },
    #[error("The game has errors, so nothing was exported.")]
    Invalid(#[from] Invalid),
}
