//! Files in a browser: what has been uploaded can be read, and what is written is downloaded.

use std::cell::RefCell;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::tray::Trays;
pub use super::tray::name_of;
use super::{FailPoint, Files, WriteStage};

pub const LASTS: bool = false;

thread_local! {
    static TRAYS: RefCell<Trays> = RefCell::default();
}

/// Takes a file in, and returns its path. Of a zip, that is the path of the game in it.
pub fn upload(name: &str, bytes: Vec<u8>) -> io::Result<PathBuf> {
    TRAYS.with_borrow_mut(|trays| trays.upload(name, bytes))
}

/// Takes in the files of a folder, by paths that start with its name, and returns the folder's path.
pub fn upload_folder(files: Vec<(String, Vec<u8>)>) -> PathBuf {
    TRAYS.with_borrow_mut(|trays| trays.upload_folder(files))
}

/// The name and the content of what has been written since this was last called.
pub fn take_download() -> Option<(String, io::Result<Vec<u8>>)> {
    TRAYS.with_borrow_mut(Trays::take_download)
}

pub(crate) fn packed_with(game: &Path) -> Option<Files> {
    Some(TRAYS.with_borrow(|trays| trays.packed_with(game)))
}

pub(crate) fn stamp(_: &Path) -> io::Result<(u64, Option<SystemTime>)> {
    Err(io::ErrorKind::NotFound.into())
}

pub fn landing_of(written: &Path) -> PathBuf {
    TRAYS.with_borrow(Trays::download_path).unwrap_or_else(|| written.into())
}

pub(crate) fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    TRAYS.with_borrow(|trays| {
        let bytes = trays.read(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..most_bytes.min(bytes.len())].to_vec())
    })
}

pub(crate) fn is_ordinary(path: &Path) -> bool {
    TRAYS.with_borrow(|trays| trays.read(path).is_some())
}

pub fn is_folder(path: &Path) -> bool {
    TRAYS.with_borrow(|trays| trays.files_under(path).next().is_some())
}

pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    Ok(TRAYS.with_borrow(|trays| trays.files_under(folder).cloned().collect()))
}

/// A download takes the place of nothing, and each has to be whole by itself.
pub(crate) fn is_taken(_: &Path) -> bool {
    false
}

/// Nothing is found beside a game, which has only the art that came in its zip.
pub(crate) fn resolve(_: &Path) -> io::Result<PathBuf> {
    Err(io::ErrorKind::NotFound.into())
}

pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn write(path: &Path, bytes: &[u8], fail_point: FailPoint<'_>) -> io::Result<()> {
    fail_point(WriteStage::Write)?;
    TRAYS.with_borrow_mut(|trays| trays.write(path, bytes));
    Ok(())
}
