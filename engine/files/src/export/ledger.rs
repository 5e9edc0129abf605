//! The list that exports keep, in their folder, of what they have written there.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::{FileError, disk, read_text, save_bytes};

const NAME: &str = ".roguewright-export";
const HEADER: &str = "# What Roguewright has exported here. It asks before it replaces anything else.\n";

pub struct Ledger {
    folder: PathBuf,
    /// By path.
    hashes: BTreeMap<String, u128>,
}

impl Ledger {
    /// What cannot be read counts as not having been written by an export.
    pub fn read(folder: &Path) -> Self {
        let file = Some(folder.join(NAME)).filter(|file| disk::is_ordinary(file));
        let text = file.and_then(|file| read_text(&file).ok()).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let hashes = lines.filter_map(|(hash, name)| Some((name.into(), u128::from_str_radix(hash, 16).ok()?)));
        Self { folder: folder.into(), hashes: hashes.collect() }
    }

    pub fn has(&self, name: &str, content: &[u8]) -> bool {
        self.hashes.get(name) == Some(&xxh3_128(content))
    }

    pub fn note(&mut self, name: &str, content: &[u8]) {
        self.hashes.insert(name.into(), xxh3_128(content));
    }

    /// Deletes what is no longer wanted, if it is inside the folder and still as it was written.
    pub fn clear_out(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let Ok(folder) = disk::resolve(&self.folder) else { return };
        for (name, hash) in self.hashes.extract_if(.., |name, _| !is_wanted(name)) {
            let path = folder.join(name);
            let is_inside = disk::resolve(&path).is_ok_and(|real| real == path && real.starts_with(&folder));
            if is_inside && super::content(&path).is_some_and(|content| xxh3_128(&content) == hash) {
                std::fs::remove_file(&path).ok();
                // This fails, as it should, at the first folder that is not empty.
                path.ancestors().skip(1).take_while(|it| *it != folder).try_for_each(std::fs::remove_dir).ok();
            }
        }
    }

    pub fn write(&self) -> Result<(), FileError> {
        let (file, lines) =
            (self.folder.join(NAME), self.hashes.iter().map(|(name, hash)| format!("{hash:032x} {name}\n")));
        if file.is_symlink() {
            return Err(FileError::Write { path: file, cause: std::io::Error::other("it is a link") });
        }
        if disk::LASTS { save_bytes(&file, HEADER.to_owned() + &lines.collect::<String>()) } else { Ok(()) }
    }
}
