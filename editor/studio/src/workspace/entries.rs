//! The edits that add an entry to the section on show.

use std::collections::HashSet;

use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Patch, Path, Section};

use super::Workspace;
use crate::project::{Change, Edit, free_name, new_entry, playable};

impl Workspace {
    /// A new entry in the section on show. It belongs where the designer is: it meets the list's filter, and is for
    /// the same hero or in the same acts as the entry on show.
    pub fn new_entry(&mut self) -> Option<Edit> {
        let root = Site::root(self.project.document(), &self.project.packages);
        let section = self.section()?;
        if section == Section::Languages {
            return Some(crate::editor::next_language(root.root));
        }
        let label = &self.project.packages.section(section)?.label;
        let (path, mut entry) = new_entry(&root, section, &format!("New {}", label.to_lowercase()), None)?;
        let shown = self.entry().filter(|_| !self.editor.shows_table).and_then(|entry| root.at(entry));
        if let Some(hero) = shown.as_ref().filter(|_| section == Section::Cards).and_then(|it| it.json().get("hero")) {
            entry = entry.with("hero", hero.clone());
        }
        let entry = self.editor.listing.filter.admit(&root.at(&path)?.with_value(entry));
        let id = Json::from(path.field()?);
        let lists = if entry.flag("draft") { Vec::new() } else { act_lists(&root, section, shown.as_ref()) };
        let joins = lists.iter().map(|list| Change::Insert(list.path.join(list.json().items().len()), id.clone()));
        let changes = [Change::Set(path.clone(), Some(entry))].into_iter().chain(joins);
        Some(Edit::new(format!("add {}", crate::widgets::with_article(label)), changes).showing(path))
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

/// The lists of the acts that a new event or encounter joins: those that have the one on show, or else the first act's.
fn act_lists<'a>(root: &Site<'a>, section: Section, shown: Option<&Site<'_>>) -> Vec<Site<'a>> {
    let names: &[&str] = match section {
        Section::Events => &["events"],
        Section::Encounters => &["ordinary", "elite", "boss"],
        _ => &[],
    };
    let acts = playable(root, Section::Acts).filter_map(|id| root.at(&Path::entry(Section::Acts, &id)));
    let lists: Vec<_> = acts.flat_map(|act| names.iter().filter_map(move |name| act.field(name))).collect();
    let shown = shown.and_then(|entry| entry.path.field()).map(Json::from);
    let has_shown = |list: &Site<'_>| shown.as_ref().is_some_and(|id| list.json().items().contains(id));
    if !lists.iter().any(has_shown) {
        return lists.into_iter().take(1).collect();
    }
    // A list that an act inherits follows that of its base.
    lists.into_iter().filter(|list| has_shown(list) && root.root.at(&list.path).is_some()).collect()
}
