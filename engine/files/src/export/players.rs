//! Finding the players that have been built, and the files that each adds to an export.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::disk;
use crate::disk::Files;
use crate::error::FileError;

pub(super) const MOST_BYTES: usize = 1 << 30;
const PROGRAM: &str = "roguewright-player";
/// The licences of the crates in a player.
const NOTICES: &str = "third-party-licences.txt";
/// The licences in this release's player, on all platforms together. `cargo licences` writes the file. The studio in a
/// browser exports no player, and is spared their size.
const BUILT_IN_NOTICES: &str = if disk::LASTS { include_str!("third-party-licences.txt") } else { "" };
const WEB_FILES: [&str; 2] = ["player.js", "player_bg.wasm"];

/// The folders in which players are looked for.
#[derive(Clone, Debug, Default)]
pub struct Players(pub Vec<PathBuf>);

impl Players {
    /// The folder that `ROGUEWRIGHT_PLAYERS` names. Without it: beside the running program, in `players` there,
    /// and in `players` one folder up, which in a checkout is `target/players`.
    pub fn installed() -> Self {
        if let Some(folder) = std::env::var_os("ROGUEWRIGHT_PLAYERS") {
            return Self(vec![folder.into()]);
        }
        let program = std::env::current_exe().unwrap_or_default();
        let above = program.ancestors().skip(1).take(2).map(|folder| folder.join("players"));
        Self(program.parent().map(Path::to_owned).into_iter().chain(above).collect())
    }

    /// The player for this platform.
    pub fn desktop(&self) -> Result<PathBuf, FileError> {
        let name = format!("{PROGRAM}{}", std::env::consts::EXE_SUFFIX);
        let found = self.0.iter().map(|folder| folder.join(&name)).find(|program| program.is_file());
        found.ok_or(FileError::NoPlayer { kind: "desktop", command: "cargo build --release -p roguewright-player" })
    }

    pub fn web(&self) -> Result<PathBuf, FileError> {
        let is_whole = |folder: &PathBuf| WEB_FILES.iter().all(|name| folder.join(name).is_file());
        let found = self.0.iter().map(|folder| folder.join("web")).find(is_whole);
        found.ok_or(FileError::NoPlayer { kind: "web", command: "cargo web" })
    }
}

fn read(path: &Path) -> Result<Arc<[u8]>, FileError> {
    disk::read(path, MOST_BYTES).map(Arc::from).map_err(|cause| FileError::Read { path: path.into(), cause })
}

/// The file of licences for the player in `folder`. A player from a release archive has its own beside it, since it
/// may be of another release.
/// One that Cargo has built has none.
pub(super) fn notices(folder: &Path) -> (String, Arc<[u8]>) {
    let own = read(&folder.join(NOTICES)).ok().filter(|text| !text.is_empty());
    (NOTICES.into(), own.unwrap_or_else(|| BUILT_IN_NOTICES.as_bytes().into()))
}

/// The ending that a program's platform wants for its name, and the program's bytes.
pub(super) fn desktop_program(path: &Path) -> Result<(&'static str, Arc<[u8]>), FileError> {
    let bytes = read(path)?;
    match *bytes {
        [b'M', b'Z', ..] => Ok((".exe", bytes)),
        [0x7f, b'E', b'L', b'F', ..] | [0xcf, 0xfa, 0xed, 0xfe, ..] | [0xca, 0xfe, 0xba, 0xbe, ..] => Ok(("", bytes)),
        _ => Err(FileError::Read {
            path: path.into(),
            cause: io::Error::other("it is not a program for Windows, Linux or macOS"),
        }),
    }
}

pub(super) fn web_files(folder: &Path, title: &str) -> Result<Files, FileError> {
    let title = title.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let page = include_str!("page.html").replace("{module}", "player").replace("{title}", &title);
    let built = WEB_FILES.into_iter().map(|name| Ok((name.into(), read(&folder.join(name))?)));
    built.chain([Ok(("index.html".into(), page.as_bytes().into()))]).collect()
}

#[cfg(unix)]
pub(super) fn make_runnable(program: &Path) -> Result<(), FileError> {
    use std::os::unix::fs::PermissionsExt;
    let made = std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755));
    made.map_err(|cause| FileError::Write { path: program.into(), cause })
}

#[cfg(not(unix))]
pub(super) fn make_runnable(_: &Path) -> Result<(), FileError> {
    Ok(())
}
