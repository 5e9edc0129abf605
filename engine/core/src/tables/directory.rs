//! Gives each entry its index, and finds it again by id.

use std::collections::HashMap;
use std::ops::Range;

use crate::declare::fields::EntryId;
use crate::document::{Json, Path, Section};

#[derive(Default)]
pub struct Directory {
    /// The entries of each section, by its number.
    sections: Vec<Range<u32>>,
    /// Present ids, and former ones that no entry has now.
    pub ids: HashMap<Path, EntryId>,
    /// The path of each entry, from index 1: the game itself comes first.
    pub paths: Vec<Path>,
}

impl Directory {
    /// Drafts are left out, and so are the skin and the targets.
    pub fn of(root: &Json) -> Self {
        Self::of_sections(root, |_| true)
    }

    pub fn of_sections(root: &Json, is_wanted: impl Fn(Section) -> bool) -> Self {
        let mut directory = Self { sections: vec![0..0; Section::ALL.len()], ..Self::default() };
        for section in Section::ALL.into_iter().filter(|section| section.is_compiled() && is_wanted(*section)) {
            let first = directory.paths.len() as u32 + 1;
            let entries = root.section(section).into_iter().flat_map(Json::fields);
            for (id, entry) in entries.filter(|(_, entry)| !entry.flag("draft")) {
                let path = Path::entry(section, id);
                let index = EntryId(directory.paths.len() as u32 + 1);
                for former in entry.get("was").iter().flat_map(|was| was.items()).filter_map(Json::as_str) {
                    directory.ids.entry(Path::entry(section, former)).or_insert(index);
                }
                directory.ids.insert(path.clone(), index);
                directory.paths.push(path);
            }
            directory.sections[section as usize] = first..directory.paths.len() as u32 + 1;
        }
        directory
    }

    pub fn section(&self, wanted: Section) -> Range<u32> {
        self.sections.get(wanted as usize).cloned().unwrap_or_default()
    }

    pub fn path(&self, id: EntryId) -> Option<&Path> {
        self.paths.get((id.0 as usize).checked_sub(1)?)
    }
}
