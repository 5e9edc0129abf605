//! Gives each entry its index, and finds it again by id.

use std::collections::HashMap;
use std::ops::Range;

use crate::analysis::Site;
use crate::declare::fields::EntryId;
use crate::document::{Json, Path};

#[derive(Default)]
pub struct Directory {
    sections: Vec<(String, Range<u32>)>,
    /// Present ids, and former ones that no entry has now.
    pub ids: HashMap<Path, EntryId>,
    /// The path of each entry, from index 1: the game itself comes first.
    pub paths: Vec<Path>,
}

impl Directory {
    /// Drafts are left out.
    pub fn of(root: &Site<'_>) -> Self {
        Self::of_sections(root, |_| true)
    }

    pub fn of_sections(root: &Site<'_>, is_wanted: impl Fn(&str) -> bool) -> Self {
        let mut directory = Self::default();
        for section in root.packages.sections().filter(|section| is_wanted(&section.id)) {
            let first = directory.paths.len() as u32 + 1;
            let entries = root.root.get(&section.id).into_iter().flat_map(Json::fields);
            for (id, entry) in entries.filter(|(_, entry)| !entry.flag("draft")) {
                let (path, index) = (Path::entry(&section.id, id), EntryId(directory.paths.len() as u32 + 1));
                for former in entry.get("was").iter().flat_map(|was| was.items()).filter_map(Json::as_str) {
                    directory.ids.entry(Path::entry(&section.id, former)).or_insert(index);
                }
                directory.ids.insert(path.clone(), index);
                directory.paths.push(path);
            }
            directory.sections.push((section.id.clone(), first..directory.paths.len() as u32 + 1));
        }
        directory
    }

    pub fn section(&self, id: &str) -> Range<u32> {
        self.sections.iter().find(|(section, _)| section == id).map(|(_, range)| range.clone()).unwrap_or_default()
    }

    pub fn path(&self, id: EntryId) -> Option<&Path> {
        self.paths.get((id.0 as usize).checked_sub(1)?)
    }
}
