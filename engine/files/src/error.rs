//! What can go wrong with a file. Each message names the file and the cause, and says what has become of the file.

use std::io;
use std::path::PathBuf;

use roguewright_engine::{Invalid, LoadError, ReadError};

use crate::encoding::NotText;
use crate::platform::PlayerKind;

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
    #[error(
        "{} is there already, and is not what an earlier such command wrote. It has been left as it is.",
        path.display()
    )]
    NotOurs { path: PathBuf },
    #[error("{} has changed since it was read, and has been left as it is now.", path.display())]
    Changed { path: PathBuf },
    #[error("{} has not been written, because Roguewright could not read it again. {limit}", path.display())]
    TooLarge { path: PathBuf, limit: String },
    #[error(
        "{} is there already, and is not the one that the game uses. Save the game in another folder.",
        path.display()
    )]
    OtherArt { path: PathBuf },
    #[error("The game has errors, so nothing was exported.")]
    Invalid(#[from] Invalid),
    #[error("These are in {} already, and are not as an export has left them:\n{}", folder.display(), listed(files))]
    Foreign { folder: PathBuf, files: Vec<String> },
    #[error("The player for {} is not on this computer. {}", .0, .0.advice())]
    NoPlayer(PlayerKind),
    #[error("This is a game, and not a content pack. In the studio, File › Content pack starts one.")]
    NoPack,
}

fn listed(files: &[String]) -> String {
    const MOST: usize = 12;
    let more = (files.len() > MOST).then(|| format!("and {} more", files.len() - MOST));
    files.iter().take(MOST).chain(&more).map(|file| format!("  {file}")).collect::<Vec<_>>().join("\n")
}

/// A line for each fault, with its file and, where there is one, its line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("Nothing has been imported.\n{}", .0.join("\n"))]
pub struct ImportError(pub Vec<String>);
