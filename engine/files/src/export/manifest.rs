//! The list that exports keep, in their folder, of what they have written there.
//!
//! Windows and macOS take paths that differ only by case for the same file, and other systems do not. So that an export
//! does the same on all of them, a path that has changed only its case is still the same entry of the list.

use std::collections::{BTreeMap, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use crate::disk;
use crate::error::FileError;
use crate::names::{GAME_FILE, without_case};
use crate::read::read_text;
use crate::write::save_bytes;

const NAME: &str = ".roguewright-export";
const HEADER: &str = "# What Roguewright has exported here. It asks before it replaces anything else.\n";

pub struct Manifest {
    folder: PathBuf,
    /// The files by their paths, [`without_case`]. Only a game that Windows cannot play has several spellings of one.
    written: BTreeMap<String, Vec<Written>>,
}

struct Written {
    name: String,
    hash: u128,
}

impl Manifest {
    /// What cannot be read counts as not having been written by an export.
    pub fn read(folder: &Path) -> Self {
        let file = Some(folder.join(NAME)).filter(|file| disk::is_ordinary(file));
        let text = file.and_then(|file| read_text(&file).ok()).unwrap_or_default();
        let lines = text.lines().filter_map(|line| line.split_once(' '));
        let mut manifest = Self { folder: folder.into(), written: BTreeMap::new() };
        for (name, hash) in lines.filter_map(|(hash, name)| Some((name, u128::from_str_radix(hash, 16).ok()?))) {
            manifest.insert(name, hash);
        }
        manifest
    }

    fn insert(&mut self, name: &str, hash: u128) {
        let spellings = self.written.entry(without_case(name)).or_default();
        spellings.retain(|written| written.name != name);
        spellings.push(Written { name: name.into(), hash });
        spellings.sort_by(|a, b| a.name.cmp(&b.name));
    }

    fn spellings(&self, name: &str) -> impl Iterator<Item = &Written> {
        self.written.get(&without_case(name)).into_iter().flatten()
    }

    pub fn has(&self, name: &str, content: &[u8]) -> bool {
        let hash = xxh3_128(content);
        self.spellings(name).any(|written| written.hash == hash)
    }

    pub fn note(&mut self, name: &str, content: &[u8]) {
        self.insert(name, xxh3_128(content));
    }

    /// The content of a file, if it is inside the folder and still as it was written.
    fn intact(&self, written: &Written) -> Option<Vec<u8>> {
        let folder = disk::resolve(&self.folder).ok()?;
        let path = folder.join(&written.name);
        let real = disk::resolve(&path).ok()?;
        let spelled = |path: &Path| without_case(&path.to_string_lossy().replace('\\', "/"));
        let is_inside = real.starts_with(&folder) && spelled(&real) == spelled(&path);
        is_inside.then(|| super::content(&path))?.filter(|content| xxh3_128(content) == written.hash)
    }

    /// What an earlier export has written by this name, if it is still there as it was.
    pub fn earlier_copy(&self, name: &str) -> Option<Vec<u8>> {
        let mut spellings: Vec<_> = self.spellings(name).collect();
        spellings.sort_by_key(|written| written.name != name);
        spellings.into_iter().find_map(|written| self.intact(written))
    }

    /// Where the game and its art have been put, up to its last slash. That is empty for all but an application for macOS.
    pub fn game_folder(&self) -> &str {
        let mut names = self.written.values().flatten().map(|written| &written.name);
        names.find_map(|name| name.strip_suffix(GAME_FILE).filter(|it| it.ends_with("/Resources/"))).unwrap_or_default()
    }

    /// Renames the files that are now wanted in another case, and deletes those that are no longer wanted at all.
    /// Call it once the `wanted` ones have been written.
    pub fn clear_out<'a>(&mut self, wanted: impl Iterator<Item = &'a str>) {
        let mut spellings: HashMap<String, Vec<&str>> = HashMap::new();
        for name in wanted {
            spellings.entry(without_case(name)).or_default().push(name);
        }
        let mut stale = Vec::new();
        for (key, written) in &mut self.written {
            let wanted = spellings.get(key).map_or(&[][..], Vec::as_slice);
            let unwanted = written.extract_if(.., |written| !wanted.contains(&written.name.as_str()));
            stale.extend(unwanted.map(|written| (written, wanted.first().copied())));
        }
        for (written, new_name) in stale {
            match new_name {
                Some(new_name) => self.respell(&written, new_name),
                None if self.intact(&written).is_some() => self.delete(&written.name),
                None => {}
            }
        }
    }

    /// The two names may lead to one file or to two, and both are there.
    fn respell(&mut self, old: &Written, new_name: &str) {
        let (old_path, new_path) = (self.folder.join(&old.name), self.folder.join(new_name));
        let is_intact = self.intact(old).is_some();
        if super::content(&old_path) != super::content(&new_path) {
            if is_intact {
                self.delete(&old.name);
            }
        } else if is_intact || self.earlier_copy(new_name).is_some() {
            // Renaming is right either way, where deleting would take the only copy of one file with two names.
            fs::rename(&old_path, &new_path).ok();
            let folders = self.folders_of(&old_path).zip(self.folders_of(&new_path));
            for (old_folder, new_folder) in folders.filter(|(old, new)| old != new) {
                // If these are two folders, the old one goes once it is empty. If one, it takes the new spelling.
                fs::remove_dir(old_folder).or_else(|_| fs::rename(old_folder, new_folder)).ok();
            }
            if is_intact {
                self.insert(new_name, old.hash);
            }
        }
    }

    /// The folders between a file and the export's folder, from the inside out.
    fn folders_of<'a>(&'a self, file: &'a Path) -> impl Iterator<Item = &'a Path> {
        file.ancestors().skip(1).take_while(|folder| *folder != self.folder)
    }

    fn delete(&self, name: &str) {
        let path = self.folder.join(name);
        fs::remove_file(&path).ok();
        // This fails, as it should, at the first folder that is not empty.
        self.folders_of(&path).try_for_each(fs::remove_dir).ok();
    }

    pub fn write(&self) -> Result<(), FileError> {
        let file = self.folder.join(NAME);
        if file.is_symlink() {
            return Err(FileError::Write { path: file, cause: std::io::Error::other("it is a link") });
        }
        let lines = self.written.values().flatten().map(|Written { name, hash }| format!("{hash:032x} {name}\n"));
        if disk::LASTS { save_bytes(&file, HEADER.to_owned() + &lines.collect::<String>()) } else { Ok(()) }
    }
}
