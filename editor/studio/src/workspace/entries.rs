//! The edits that add an entry to the section on show.

use std::collections::HashSet;

use roguewright_engine::internal::analysis::entry_name;
use roguewright_engine::internal::document::{Patch, Path};

use super::Workspace;
use crate::project::{Change, Edit, free_name, new_entry};

impl Workspace {
    /// A new entry in the section on show.
    pub fn new_entry(&self) -> Option<Edit> {
        let root = self.root();
        let section = self.project.packages.section(self.section()?)?;
        let (path, entry) = new_entry(&root, section.section?, &format!("New {}", section.label.to_lowercase()), None)?;
        Some(
            Edit::new(
                format!("add {}", crate::widgets::with_article(&section.label)),
                [Change::Set(path.clone(), Some(entry))],
            )
            .showing(path),
        )
    }

    /// The edit that puts a copy of each selected entry below its original.
    pub fn duplicate_selection(&self) -> Option<Edit> {
        let section = self.page.first(1);
        let entries = self.project.document().root().at(&section)?.as_object()?;
        let mut made = HashSet::new();
        let copy = |original: &Path| {
            let (position, id, entry) = entries.get_full(original.field()?)?;
            let wanted = format!("{} copy", entry_name(entry, id));
            let (id, name) = free_name(&wanted, |id| entries.contains_key(id) || made.contains(id));
            let path = section.join(&*id);
            let value = entry.clone().with("name", (*name).into()).without("was");
            made.insert(id);
            Some(Patch::Insert { path, value, position: Some(position + 1) })
        };
        // From the last, so that no copy moves the place of the next.
        let patches: Vec<_> = self.selection().iter().rev().filter_map(copy).collect();
        let first = patches.last()?.path().clone();
        Some(Edit::new("duplicate", patches.into_iter().map(Change::Patch)).showing(first))
    }
}
