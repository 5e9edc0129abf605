//! Reading, saving and exporting games. Internal to Roguewright: its API may change in any release.

mod archive;
mod art;
mod bundled;
pub mod disk;
mod drafts;
mod encoding;
pub mod export;
mod import;
mod lock;
mod locker;
mod output;
mod read;
pub mod table;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
mod write;

use std::io;
use std::path::PathBuf;

pub use art::Art;
pub use bundled::{Bundled, COOKBOOK, SAMPLES, TEMPLATES, new_game_id};
pub use drafts::{Draft, DraftKeeper, LastSave, LeftDraft};
pub use encoding::{Encoding, NotText};
pub use import::{Import, ImportError, Imported};
pub use lock::FolderLock;
pub use locker::KeyValueStore;
pub use output::{Output, OutputKind, Recogniser};
pub use read::{Opened, open, open_as, open_with, read_bytes, read_text};
use roguewright_engine::{Invalid, LoadError, ReadError};
#[cfg(not(target_arch = "wasm32"))]
pub use watch::Watch;
pub use write::{check_readable, create, has_changed, save, save_bytes, save_over};

/// The ending of a game's file name.
pub const EXTENSION: &str = ".rogue.json";

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("Cannot read {}: {cause}.", path.display())]
    Read { path: PathBuf, cause: io::Error },
    #[error("Cannot open {}: {cause}. Correct that line, or save the file as UTF-8.", path.display())]
    NotText { path: PathBuf, cause: NotText },
    #[error("Cannot open {}: {cause}", path.display())]
    Unreadable { path: PathBuf, text: String, cause: Box<ReadError> },
    #[error("Cannot open {}: {cause} It has been left as it is.", path.display())]
    Unloadable { path: PathBuf, cause: Box<LoadError> },
    #[error("Cannot write {}: {cause}. It has been left as it was.", path.display())]
    Write { path: PathBuf, cause: io::Error },
    #[error("{} is there already, and has been left as it is.", path.display())]
    Exists { path: PathBuf },
    #[error("{} is a game, and has been left as it is. Choose another file.", path.display())]
    OverGame { path: PathBuf },
    #[error("{} is there already, and is not what an earlier such command wrote. It has been left as it is.", path.display())]
    NotOurs { path: PathBuf },
    #[error("{} has changed since it was read, and has been left as it is now.", path.display())]
    Changed { path: PathBuf },
    #[error("{} has not been written, because Roguewright could not read it again. {limit}", path.display())]
    TooLarge { path: PathBuf, limit: String },
    #[error("{} is there already, and is not the one that the game uses. Save the game in another folder.", path.display())]
    OtherArt { path: PathBuf },
    #[error("The game has errors, so nothing was exported.")]
    Invalid(#[from] Invalid),
    #[error("These are in {} already, and are not as an export has left them:\n{}", folder.display(), listed(files))]
    Foreign { folder: PathBuf, files: Vec<String> },
    #[error("The {kind} player has not been built. In Roguewright's folder, this builds it: {command}")]
    NoPlayer { kind: &'static str, command: &'static str },
}

fn listed(files: &[String]) -> String {
    const MOST: usize = 12;
    let more = (files.len() > MOST).then(|| format!("and {} more", files.len() - MOST));
    files.iter().take(MOST).chain(&more).map(|file| format!("  {file}")).collect::<Vec<_>>().join("\n")
}

/// A number that differs from call to call, and from machine to machine.
pub fn fresh_number() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    // The standard library seeds each `RandomState` from the operating system, but in a browser it has none.
    RandomState::new().hash_one(web_time::SystemTime::now())
}
