//! Zips a release archive from what has been built. It uses nothing else of this crate, so that the tests of exports can
//! pack an archive without building the rest.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

pub const PROGRAMS: [&str; 3] = ["roguewright-studio", "roguewright-player", "roguewright"];
/// They keep their paths, so that the manual's links hold.
const PAPERS: [&str; 11] = [
    "README.md",
    "LICENSE",
    "docs",
    "samples",
    "schemas",
    "engine/ffi/csharp",
    "engine/ffi/include",
    "engine/ffi/js",
    "engine/files/fonts/LICENSE.txt",
    "engine/files/icons/CREDITS.txt",
    "editor/ui/fonts/LICENSE.txt",
];

/// What it takes from the target folder, beside the programs.
const BUILT_FOLDERS: [&str; 3] = ["players", "web-studio", "web-engine"];

struct Archive {
    zip: ZipWriter<File>,
    top: String,
}

impl Archive {
    fn write(&mut self, name: &str, bytes: &[u8], mode: u32) -> io::Result<()> {
        self.zip.start_file(format!("{}/{name}", self.top), SimpleFileOptions::default().unix_permissions(mode))?;
        self.zip.write_all(bytes)
    }

    /// A file, or a folder with all that is in it.
    fn add(&mut self, name: &str, path: &Path, mode: u32) -> io::Result<()> {
        if !path.is_dir() {
            return self.write(
                name,
                &fs::read(path)
                    .map_err(|cause| io::Error::other(format!("cannot read {}: {cause}", path.display())))?,
                mode,
            );
        }
        let mut inside = path.read_dir()?.map(|file| Ok(file?.file_name())).collect::<io::Result<Vec<_>>>()?;
        inside.sort();
        inside.iter().try_for_each(|file| self.add(&format!("{name}/{}", file.display()), &path.join(file), mode))
    }
}

/// Zips what has been built, with the players that other platforms have built if they are in the target folder.
pub fn pack(root: &Path, target: &Path, notices: &str) -> io::Result<PathBuf> {
    let top = format!("roguewright-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let file = target.join(format!("{top}.zip"));
    let mut archive = Archive { zip: ZipWriter::new(File::create(&file)?), top };
    let library = format!("{DLL_PREFIX}roguewright_ffi{DLL_SUFFIX}");
    for name in PROGRAMS.map(|program| format!("{program}{EXE_SUFFIX}")).into_iter().chain([library]) {
        archive.add(&name, &target.join("release").join(&name), 0o755)?;
    }
    for name in PAPERS {
        archive.add(name, &root.join(name), 0o644)?;
    }
    for name in BUILT_FOLDERS {
        archive.add(name, &target.join(name), 0o644)?;
    }
    archive.write("third-party-licences.txt", notices.as_bytes(), 0o644)?;
    archive.zip.finish()?;
    Ok(file)
}
