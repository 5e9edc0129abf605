//! Real files.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use atomic_write_file::AtomicWriteFile;

use super::{FailPoint, Files, WriteStage};

/// Whether what is written can be read back later. In a browser it cannot.
pub const LASTS: bool = true;
const CHUNK_BYTES: usize = 1 << 16;
/// Listing ends after so many files and folders, since a whole disk may have been given by mistake.
const MOST_LISTED: usize = 50_000;

/// The art that came in one zip with a game. Only a browser takes zips.
pub(crate) fn packed_with(_: &Path) -> Option<Files> {
    None
}

/// Where a file that has just been written ends up. In a browser, that may be inside a zip.
pub fn landing_of(written: &Path) -> PathBuf {
    written.into()
}

/// The short name by which the designer knows a file.
pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}

/// A file's length, and when it was last written.
pub(crate) fn stamp(path: &Path) -> io::Result<(u64, Option<SystemTime>)> {
    fs::metadata(path).map(|file| (file.len(), file.modified().ok()))
}

/// A file's first bytes, up to `most_bytes`.
pub(crate) fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(most_bytes as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether this is a plain file. Reading anything else, such as a pipe, might never end.
pub(crate) fn is_ordinary(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// The files in a folder and in all below it, in order, without hidden ones. A link to a folder is not followed, and is
/// listed as if it were a file. So is a folder below that cannot be read.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let (mut files, mut folders, mut seen) = (Vec::new(), vec![folder.to_owned()], 0);
    while let Some(next) = folders.pop() {
        let entries = match next.read_dir() {
            Ok(entries) => entries,
            Err(cause) if next == folder => return Err(cause),
            Err(_) => {
                files.push(next);
                continue;
            }
        };
        for entry in entries.flatten().filter(|entry| !entry.file_name().to_string_lossy().starts_with('.')) {
            seen += 1;
            if seen > MOST_LISTED {
                return Err(io::Error::other(format!("it holds more than {MOST_LISTED} files and folders")));
            }
            let list = if entry.file_type().is_ok_and(|kind| kind.is_dir()) { &mut folders } else { &mut files };
            list.push(entry.path());
        }
    }
    files.sort();
    Ok(files)
}

/// Whether writing here would take the place of something, a broken link included.
pub(crate) fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Where a file really is, beyond any links.
pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

pub(crate) fn make_folder(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path)
}

/// Writes a sibling file, flushes it, and renames it over `path`.
pub(crate) fn write(path: &Path, bytes: &[u8], fail_point: FailPoint<'_>) -> io::Result<()> {
    // Through a link, it is the file at the far end that is meant.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => {
            return Err(io::Error::new(io::ErrorKind::AlreadyExists, "it is not an ordinary file"));
        }
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    let mut file = fail_point(WriteStage::Open).and_then(|()| AtomicWriteFile::open(path))?;
    bytes
        .chunks(CHUNK_BYTES)
        .try_for_each(|chunk| fail_point(WriteStage::Write).and_then(|()| file.write_all(chunk)))?;
    fail_point(WriteStage::Flush).and_then(|()| file.sync_all())?;
    fail_point(WriteStage::Rename).and_then(|()| file.commit())
}
