//! Files in a browser: what has been uploaded can be read, and what is written is downloaded.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};

use super::{Gate, Step};
use crate::{EXTENSION, archive};

pub const LASTS: bool = false;
const MOST_UNZIPPED_BYTES: u64 = 512 << 20;

#[derive(Default)]
struct Disk {
    files: BTreeMap<PathBuf, Vec<u8>>,
    /// What has been written since the last download, in order.
    written: Vec<PathBuf>,
    uploads: usize,
}

thread_local! {
    static DISK: RefCell<Disk> = RefCell::default();
}

fn plain(path: &Path) -> PathBuf {
    path.components().filter(|part| matches!(part, Component::Normal(_))).collect()
}

/// Takes a file in, and returns its path. Of a zip, that is the path of the game in it.
pub fn upload(name: &str, bytes: Vec<u8>) -> io::Result<PathBuf> {
    let is_zip = name.to_lowercase().ends_with(".zip");
    let files = if is_zip { archive::unzip(&bytes, MOST_UNZIPPED_BYTES)? } else { vec![(plain(name.as_ref()), bytes)] };
    let names = || files.iter().map(|(path, _)| path).filter(|path| !path.starts_with("__MACOSX"));
    let ending_in = |ending: &str| names().find(|path| path.to_string_lossy().ends_with(ending));
    let main = if is_zip { ending_in(EXTENSION).or_else(|| ending_in("game.json")) } else { names().next() };
    let main = main.cloned().ok_or_else(|| io::Error::other("there is no game in it"))?;
    DISK.with_borrow_mut(|disk| {
        disk.uploads += 1;
        // One game's art must not pass for another's.
        let folder = PathBuf::from(format!("upload {}", disk.uploads));
        disk.files.extend(files.into_iter().map(|(path, bytes)| (folder.join(path), bytes)));
        Ok(folder.join(main))
    })
}

/// The name and the content of what has been written since this was last called. Several files make one zip, which
/// is named after the last.
pub fn take_download() -> Option<(String, Vec<u8>)> {
    DISK.with_borrow_mut(|disk| {
        let written = std::mem::take(&mut disk.written);
        let (main, folder) = written.last().and_then(|main| Some((main, main.parent()?)))?;
        let name = main.file_name()?.to_string_lossy();
        if written.len() == 1 {
            return Some((name.into(), disk.files.get(main)?.clone()));
        }
        let files = written
            .iter()
            .filter_map(|path| Some((path.strip_prefix(folder).ok()?.to_str()?, &**disk.files.get(path)?)));
        Some((format!("{}.zip", name.trim_end_matches(".json").trim_end_matches(".rogue")), archive::zip(files).ok()?))
    })
}

pub(crate) fn read(path: &Path, most_bytes: usize) -> io::Result<Vec<u8>> {
    DISK.with_borrow(|disk| {
        let bytes = disk.files.get(&plain(path)).ok_or(io::ErrorKind::NotFound)?;
        Ok(bytes[..most_bytes.min(bytes.len())].to_vec())
    })
}

pub(crate) fn is_ordinary(path: &Path) -> bool {
    DISK.with_borrow(|disk| disk.files.contains_key(&plain(path)))
}

/// A download takes the place of nothing, and each has to be whole by itself.
pub(crate) fn is_taken(_: &Path) -> bool {
    false
}

pub(crate) fn resolve(path: &Path) -> io::Result<PathBuf> {
    let is_there = |path: &PathBuf| DISK.with_borrow(|disk| disk.files.keys().any(|file| file.starts_with(path)));
    Some(plain(path)).filter(is_there).ok_or(io::ErrorKind::NotFound.into())
}

pub(crate) fn make_folder(_: &Path) -> io::Result<()> {
    Ok(())
}

pub(crate) fn write(path: &Path, bytes: &[u8], gate: Gate<'_>) -> io::Result<()> {
    gate(Step::Write)?;
    DISK.with_borrow_mut(|disk| {
        disk.written.retain(|other| *other != plain(path));
        disk.written.push(plain(path));
        disk.files.insert(plain(path), bytes.to_vec());
    });
    Ok(())
}
