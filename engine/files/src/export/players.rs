//! Finding the players that go into exports.
//!
//! A release archive has one for each platform and one for the web. Elsewhere there may be none, and then the studio
//! itself stands in for this platform's: [under another name and beside a game](exported_game), it only plays.

use std::env;
use std::env::consts::EXE_SUFFIX;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;
use crate::error::FileError;
use crate::names::GAME_FILE;
use crate::platform::{Platform, PlayerKind};

pub(super) const MOST_BYTES: usize = 1 << 30;
const PLAYER: &str = "roguewright-player";
const STUDIO: &str = "roguewright-studio";
/// The licences of the crates in a player.
pub(super) const NOTICES: &str = "third-party-licences.txt";
/// The licences in this release's player and studio, on all platforms together. `cargo licences` writes the file. The
/// studio in a browser fetches its player's own, and is spared their size.
const BUILT_IN_NOTICES: &str = if disk::LASTS { include_str!("third-party-licences.txt") } else { "" };
/// The web player's script and its module.
pub(super) const WEB_FILES: [&str; 2] = ["player.js", "player_bg.wasm"];

/// The folders in which players are looked for.
#[derive(Clone, Debug, Default)]
pub struct Players(pub Vec<PathBuf>);

impl Players {
    /// The folder that `ROGUEWRIGHT_PLAYERS` names. Without it: beside the running program, in `players` there,
    /// and in `players` one folder up, which in a checkout is `target/players`. For a page it is `players` beside it.
    pub fn installed() -> Self {
        if !disk::LASTS {
            return Self(vec!["players".into()]);
        }
        match env::var_os("ROGUEWRIGHT_PLAYERS") {
            Some(folder) => Self(vec![folder.into()]),
            None => Self::around(&env::current_exe().unwrap_or_default()),
        }
    }

    /// The players that have come with a program.
    pub fn around(program: &Path) -> Self {
        let above = program.ancestors().skip(1).take(2).map(|folder| folder.join("players"));
        Self(program.parent().map(Path::to_owned).into_iter().chain(above).collect())
    }

    pub fn desktop(&self, platform: Platform) -> Result<PathBuf, FileError> {
        let player = format!("{PLAYER}{}", if platform == Platform::Windows { ".exe" } else { "" });
        let mut names = vec![Path::new(platform.folder()).join(&player)];
        if platform == Platform::default() {
            names.insert(0, player.into());
            names.push(format!("{STUDIO}{EXE_SUFFIX}").into());
        }
        let mut places = names.iter().flat_map(|name| self.0.iter().map(move |folder| folder.join(name)));
        places.find(|program| program.is_file()).ok_or(FileError::NoPlayer(PlayerKind::Desktop(platform)))
    }

    /// The web player's folder. A page cannot look into folders, and finds out when it fetches the [files](Self::web_paths).
    pub fn web(&self) -> Result<PathBuf, FileError> {
        let is_whole = |folder: &PathBuf| !disk::LASTS || WEB_FILES.iter().all(|name| folder.join(name).is_file());
        self.0.iter().map(|folder| folder.join("web")).find(is_whole).ok_or(FileError::NoPlayer(PlayerKind::Web))
    }

    /// The files that an export reads from the web player's folder.
    pub fn web_paths(folder: &Path) -> impl Iterator<Item = PathBuf> {
        WEB_FILES.into_iter().chain([NOTICES]).map(|name| folder.join(name))
    }

    /// Whether a program is the studio, and not a player that is nothing else.
    pub fn is_studio(program: &Path) -> bool {
        program.file_stem().is_some_and(|name| name == STUDIO)
    }
}

/// Where an export has put the game that a program is to play.
pub fn exported_game(program: &Path) -> PathBuf {
    match program.parent() {
        Some(folder) if folder.ends_with("Contents/MacOS") => folder.with_file_name("Resources").join(GAME_FILE),
        _ => program.with_file_name(GAME_FILE),
    }
}

pub(super) fn read(path: &Path) -> Result<Arc<[u8]>, FileError> {
    disk::read(path, MOST_BYTES).map(Arc::from).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// The file of licences for the player in `folder`. A player from a release archive has its own beside it, since it
/// may be of another release. One that `cargo build` or `cargo install` has made has none.
pub(super) fn notices(folder: &Path) -> Arc<[u8]> {
    let own = read(&folder.join(NOTICES)).ok().filter(|text| !text.is_empty());
    own.unwrap_or_else(|| BUILT_IN_NOTICES.as_bytes().into())
}
