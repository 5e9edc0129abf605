//! The studio's dealings with files: saving, exporting, recovery drafts, and noticing changes by other programs.
//!
//! Each part owns its state, is handed the `Project` when it needs it, and says what has happened by return value. Slow
//! work runs in a `Job`. Nothing here draws, opens a dialog or replaces the open game: `app` does that.

mod exporting;
mod printing;
mod purpose;
mod recovery;
mod saving;
pub mod sheets;
#[cfg(not(target_arch = "wasm32"))]
mod watcher;

use std::path::PathBuf;

pub use exporting::{ExportKind, ExportPlan, ExportPlans, Exporting};
pub use printing::CardSource;
pub use purpose::{FileDialogs, Purpose};
pub use recovery::Recovery;
use roguewright_engine::Packages;
use roguewright_files::{Bundled, Encoding};
pub use saving::{Destination, FollowUp, NeedsFile, SaveEnd, Saving};
#[cfg(not(target_arch = "wasm32"))]
pub use watcher::{FileChange, FileWatcher};

use crate::job::Progress;
use crate::project::Project;

/// What takes the place of the open game. It waits while that is saved, or while the designer is asked about it.
#[derive(Clone, Debug)]
pub enum PendingClose {
    StartScreen,
    Open(PathBuf),
    Sample(Bundled),
    Template(Bundled),
    Tour,
    /// A content pack of this name, with the open game beneath it.
    Pack(String),
    Quit,
}

/// The work of reading a game and checking it, which gives `None` if it is stopped.
pub fn opener(file: PathBuf, packages: Packages) -> impl FnOnce(&Progress) -> Option<Result<Project, String>> {
    move |progress| {
        let opened = Project::open(file, Encoding::UTF_8, packages, progress.goes_on());
        opened.map_err(|error| error.to_string()).transpose()
    }
}
