//! The release archive for this platform: a zip that works wherever it is unpacked.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Checkout, notices, web};

const PACKAGES: &str = "-p roguewright-studio -p roguewright-player -p roguewright-cli -p roguewright-ffi";
const PROGRAMS: [&str; 3] = ["roguewright-studio", "roguewright-player", "roguewright"];
/// They keep their paths, so that the manual's links hold and the player finds the icons and the fonts.
const PAPERS: [&str; 10] = [
    "README.md",
    "LICENSE",
    "docs",
    "samples",
    "schemas",
    "engine/ffi/include",
    "engine/ffi/js",
    "engine/files/fonts",
    "engine/files/icons",
    "editor/ui/fonts/LICENSE.txt",
];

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
    let for_browsers = web::build(checkout)?;
    ensure!(checkout.cargo(&format!("build --release {PACKAGES}")).status()?.success(), "The build has failed.");

    let top = format!("roguewright-{}-{OS}-{ARCH}", env!("CARGO_PKG_VERSION"));
    let file = checkout.target.join(format!("{top}.zip"));
    let mut archive = Archive { zip: ZipWriter::new(File::create(&file)?), top };
    let library = format!("{DLL_PREFIX}roguewright_ffi{DLL_SUFFIX}");
    for name in PROGRAMS.map(|program| format!("{program}{EXE_SUFFIX}")).into_iter().chain([library]) {
        archive.add(&name, &checkout.target.join("release").join(&name), 0o755)?;
    }
    for (name, path) in PAPERS.map(|name| (name, checkout.root.join(name))).into_iter().chain(for_browsers) {
        archive.add(name, &path, 0o644)?;
    }
    archive.write(notices::FILE, notices::of(checkout, PACKAGES)?.as_bytes(), 0o644)?;
    archive.zip.finish()?;
    eprintln!("The archive: {}", file.display());
    Ok(())
}
