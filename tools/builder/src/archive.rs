//! The release archive for this platform: a zip that works wherever it is unpacked.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Checkout, notices, web};

const PACKAGES: &str = "-p roguewright-studio -p roguewright-player -p roguewright-cli -p roguewright-ffi";
const PROGRAMS: [&str; 3] = ["roguewright-studio", "roguewright-player", "roguewright"];
/// They keep their paths, so that the manual's links hold and the player finds the icons and the fonts.
const PAPERS: [&str; 11] = [
    "README.md",
    "LICENSE",
    "docs",
    "samples",
    "schemas",
    "engine/ffi/csharp",
    "engine/ffi/include",
    "engine/ffi/js",
    "engine/files/fonts",
    "engine/files/icons",
    "editor/ui/fonts/LICENSE.txt",
];

/// What it takes from the target folder, beside the programs.
const BUILT_FOLDERS: [&str; 3] = ["players", "web-studio", "web-engine"];

struct Archive {
    zip: ZipWriter<File>,
    top: String,
}

impl Archive {
    fn write(&mut self, name: &str, bytes: &[u8], mode: u32) -> Result<()> {
        self.zip.start_file(format!("{}/{name}", self.top), SimpleFileOptions::default().unix_permissions(mode))?;
        Ok(self.zip.write_all(bytes)?)
    }

    /// A file, or a folder with all that is in it.
    fn add(&mut self, name: &str, path: &Path, mode: u32) -> Result<()> {
        if !path.is_dir() {
            return self.write(name, &fs::read(path).with_context(|| format!("cannot read {}", path.display()))?, mode);
        }
        let mut inside = path.read_dir()?.map(|file| Ok(file?.file_name())).collect::<Result<Vec<_>>>()?;
        inside.sort();
        inside.iter().try_for_each(|file| self.add(&format!("{name}/{}", file.display()), &path.join(file), mode))
    }
}

pub fn build(checkout: &Checkout) -> Result<()> {
    web::build(checkout)?;
    checkout.build(&format!("--release {PACKAGES}"))?;
    let file = pack(checkout, &notices::of(checkout, PACKAGES)?)?;
    for system in ["windows", "macos", "linux"] {
        if system != OS && !checkout.target.join("players").join(system).is_dir() {
            eprintln!("It cannot export for {system}, since players/{system} is not in the target folder.");
        }
    }
    eprintln!("The archive: {}", file.display());
    Ok(())
}

/// Zips what has been built, with the players that other platforms have built if they are in the target folder.
fn pack(checkout: &Checkout, notices: &str) -> Result<PathBuf> {
    let top = format!("roguewright-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let file = checkout.target.join(format!("{top}.zip"));
    let mut archive = Archive { zip: ZipWriter::new(File::create(&file)?), top };
    let library = format!("{DLL_PREFIX}roguewright_ffi{DLL_SUFFIX}");
    for name in PROGRAMS.map(|program| format!("{program}{EXE_SUFFIX}")).into_iter().chain([library]) {
        archive.add(&name, &checkout.target.join("release").join(&name), 0o755)?;
    }
    for name in PAPERS {
        archive.add(name, &checkout.root.join(name), 0o644)?;
    }
    for name in BUILT_FOLDERS {
        archive.add(name, &checkout.target.join(name), 0o644)?;
    }
    archive.write(notices::FILE, notices.as_bytes(), 0o644)?;
    archive.zip.finish()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use roguewright_files::export::{Platform, Players};

    use super::*;

    /// Files that hold their own paths stand in for what is built.
    #[test]
    fn an_unpacked_archive_finds_a_player_for_every_platform_and_for_the_web() {
        let folder = tempfile::tempdir().unwrap();
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap();
        let checkout = Checkout { root, target: folder.path().join("target") };
        let programs = PROGRAMS.map(|name| format!("release/{name}{EXE_SUFFIX}"));
        let library = format!("release/{DLL_PREFIX}roguewright_ffi{DLL_SUFFIX}");
        let others = "players/windows/roguewright-player.exe players/macos/roguewright-player \
            players/linux/roguewright-player players/web/player.js players/web/player_bg.wasm \
            web-studio/index.html web-engine/roguewright_ffi.wasm";
        for name in programs.iter().chain([&library]).map(String::as_str).chain(others.split(' ')) {
            fs::create_dir_all(checkout.target.join(name).parent().unwrap()).unwrap();
            fs::write(checkout.target.join(name), name).unwrap();
        }
        let file = pack(&checkout, "Licences").unwrap();
        zip::ZipArchive::new(File::open(&file).unwrap()).unwrap().extract(folder.path()).unwrap();

        let top = folder.path().join(file.file_stem().unwrap());
        let players = Players::around(&top.join("roguewright-studio"));
        assert_eq!(players.web().unwrap(), top.join("players/web"));
        for platform in Platform::ALL {
            let found = fs::read_to_string(players.desktop(platform).unwrap()).unwrap();
            let place = if platform.folder() == OS { "release".into() } else { format!("players/{}", platform.folder()) };
            assert!(found.starts_with(&format!("{place}/roguewright-player")), "{found}");
        }
    }
}
