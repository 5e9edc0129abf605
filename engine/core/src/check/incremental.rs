//! A document's problems and references, kept up to date without looking again at what has not changed.

use std::collections::HashSet;
use std::sync::Arc;

use foldhash::fast::RandomState;
use indexmap::IndexMap;

use super::facts::{EntryKey, Facts};
use super::{advice, rooms};
use crate::analysis::{Site, Usage, size, whole_entry};
use crate::declare::Shape;
use crate::document::{Document, Json, Path, Section};
use crate::effects::Packages;
use crate::problem::Problem;

/// All that the facts of one entry depend on in the entries that it names.
const INTERFACE_FIELDS: [&str; 5] = ["role", "draft", "parameters", "value", "lasting"];
/// Any dungeon may depend on these sections, although it does not name them.
const LAYOUT_SECTIONS: [Section; 4] = [Section::Heroes, Section::Weapons, Section::Tiles, Section::Resources];

type Entries = IndexMap<Arc<str>, Facts, RandomState>;

/// Checks one document again and again as it is edited.
#[derive(Debug, Default)]
pub struct IncrementalChecker {
    pub(super) sections: IndexMap<Section, Entries, RandomState>,
    /// The facts of each of the game's own fields.
    pub(super) settings: Vec<Facts>,
    /// The pools and the acts, as they were last seen.
    pools_and_acts: [Json; 2],
    /// The caves and dungeons that were last checked.
    layouts: Option<CheckedLayouts>,
}

#[derive(Debug)]
struct CheckedLayouts {
    paths: Vec<Path>,
    /// The part of the game that the layouts depend on.
    part: Document,
    errors: Vec<Problem>,
}

/// What has happened to entries since the last look, as far as it matters to others.
#[derive(Default)]
struct Changes {
    /// The entries that were added or removed, or changed in one of the `INTERFACE_FIELDS`.
    reshaped: HashSet<EntryKey, RandomState>,
    /// Some entry has another name, which any message or suggestion may use.
    names_differ: bool,
}

impl Changes {
    fn outdates(&self, facts: &Facts) -> bool {
        let is_named = || facts.mentions.iter().any(|it| self.reshaped.contains(&it.key));
        self.names_differ && !facts.faults.is_empty() || !self.reshaped.is_empty() && is_named()
    }
}

impl IncrementalChecker {
    /// Does most of the work of the first update. `should_continue` is told how many entries have been looked at, and
    /// of how many. `None` if it has answered no.
    pub fn of(
        document: &Document,
        packages: &Packages,
        mut should_continue: impl FnMut(usize, usize) -> bool,
    ) -> Option<Self> {
        let root = Site::root(document, packages);
        let mut checker = Self::default();
        let mut done = 0;
        let mut sections = if size::refusal(&root).is_none() { root.children() } else { Vec::new() };
        sections.retain(|field| matches!(field.shape, Shape::Section(_)));
        let total = sections.iter().map(|section| section.json().fields().count()).sum();
        for section in sections {
            let entries = checker.sections.entry(section.path.section()?).or_default();
            for (id, _) in section.json().fields() {
                if !should_continue(done, total) {
                    return None;
                }
                done += 1;
                entries.insert(id.clone(), section.child(&id.into()).as_ref().map(Facts::of).unwrap_or_default());
            }
        }
        Some(checker)
    }

    /// Every problem of the document.
    pub fn update(&mut self, document: &Document, packages: &Packages) -> Vec<Problem> {
        let root = Site::root(document, packages);
        if let Some(refusal) = size::refusal(&root) {
            *self = Self::default();
            return vec![refusal];
        }
        let changes = self.changes(root.root);
        let mut problems = root.own_problems();
        self.settings.clear();
        for field in root.children() {
            if let Some(section) = field.path.section() {
                let entries = self.sections.entry(section).or_default();
                refresh(entries, &field, &changes);
                problems.extend(field.own_problems());
                problems.extend(entries.values().flat_map(|facts| &facts.faults).cloned());
            } else {
                let facts = Facts::of(&field);
                problems.extend_from_slice(&facts.faults);
                self.settings.push(facts);
            }
        }
        let pools_and_acts =
            [Section::Pools, Section::Acts].map(|section| root.root.section(section).cloned().unwrap_or_default());
        if !pools_and_acts.iter().zip(&self.pools_and_acts).all(|(now, before)| now.is_identical(before)) {
            for facts in self.sections.values_mut().flat_map(Entries::values_mut) {
                facts.is_used_by_itself.take();
            }
            self.pools_and_acts = pools_and_acts;
        }
        super::check_whole(&root, &mut problems);
        if !problems.iter().any(Problem::is_error) {
            problems.extend(self.check_layouts(&root));
        }
        advice::give(self, &root, &mut problems);
        super::keywords::check(self, &root, &mut problems);
        problems
    }

    /// Where any of these entries is named outside them all, each with the id that is named.
    pub fn usages(&self, document: &Document, entries: &[Path]) -> Vec<(Usage, String)> {
        let wanted: HashSet<_, RandomState> = entries.iter().map(EntryKey::at).collect();
        let users = self.all_facts().filter(|facts| !wanted.contains(&facts.key));
        let outside = users.flat_map(|facts| &facts.mentions).filter(|it| wanted.contains(&it.key));
        // What a variant inherits is a use in its base.
        let written = outside.filter(|it| document.root().at(&it.usage.path).is_some());
        written.map(|it| (it.usage.clone(), it.id.to_string())).collect()
    }

    pub(super) fn all_facts(&self) -> impl Iterator<Item = &Facts> {
        self.settings.iter().chain(self.sections.values().flat_map(Entries::values))
    }

    fn changes(&self, root: &Json) -> Changes {
        let mut changes = Changes::default();
        for (&section, known) in &self.sections {
            let entries = root.section(section).unwrap_or(&Json::Null);
            let is_in_step = has_same_ids(known, entries);
            let gone = known.keys().filter(|id| !is_in_step && entries.get(id).is_none());
            changes.reshaped.extend(gone.map(|id| EntryKey::new(section, id)));
            for (place, (id, entry)) in entries.fields().enumerate() {
                let known = if is_in_step { Some(&known[place]) } else { known.get(id) };
                if known.is_some_and(|facts| facts.describe(entries, entry)) {
                    continue;
                }
                let before = known.map(|facts| &facts.whole);
                let now = whole_entry(entries, entry);
                let differs = |field: &str| before.is_none_or(|before| before.get(field) != now.get(field));
                changes.names_differ |= differs("name");
                if INTERFACE_FIELDS.into_iter().any(differs) {
                    changes.reshaped.insert(EntryKey::new(section, id));
                }
            }
        }
        changes.names_differ |= !changes.reshaped.is_empty();
        changes
    }

    /// Making dungeons and caves takes a compiled game, so only what they depend on is compiled, and only when that
    /// changes.
    fn check_layouts(&mut self, root: &Site<'_>) -> Vec<Problem> {
        let layouts = rooms::layouts(root);
        if layouts.is_empty() {
            return Vec::new();
        }
        let part = self.part_for(root.root, &layouts);
        if let Some(known) = &self.layouts
            && known.paths == layouts
            && known.part.root().is_identical(part.root())
        {
            return known.errors.clone();
        }
        let errors = rooms::layout_errors(&part, root.packages, &layouts);
        self.layouts = Some(CheckedLayouts { paths: layouts, part, errors: errors.clone() });
        errors
    }

    /// The game with only the entries that these layouts need.
    fn part_for(&self, root: &Json, layouts: &[Path]) -> Document {
        fn named(facts: &Facts) -> impl Iterator<Item = (Section, &str)> {
            facts.mentions.iter().map(|mention| (mention.section, &*mention.id))
        }
        let ground = LAYOUT_SECTIONS.into_iter().flat_map(|section| {
            self.sections.get(&section).into_iter().flat_map(Entries::keys).map(move |id| (section, &**id))
        });
        let mut open: Vec<_> = layouts.iter().filter_map(|path| path.section().zip(path.field())).collect();
        open.extend(ground.chain(self.settings.iter().flat_map(named)));
        for (section, entries) in &self.sections {
            open.extend(entries.iter().filter(|(_, facts)| facts.answers_doors).map(|(id, _)| (*section, &**id)));
        }
        let mut needed = HashSet::new();
        while let Some((section, id)) = open.pop() {
            let facts = self.sections.get(&section).and_then(|entries| entries.get(id));
            if let Some(facts) = facts
                && needed.insert((section, id))
            {
                open.extend(named(facts));
            }
        }
        Document::from_root(Json::object(root.fields().map(|(name, value)| {
            let Some(section) = Section::from_id(name) else { return (name.clone(), value.clone()) };
            let kept = value.fields().filter(|(id, _)| needed.contains(&(section, &***id)));
            (name.clone(), Json::object(kept.map(|(id, entry)| (id.clone(), entry.clone()))))
        })))
    }
}

fn has_same_ids(known: &Entries, entries: &Json) -> bool {
    known.len() == entries.as_object().map_or(0, |entries| entries.len())
        && known.keys().zip(entries.fields()).all(|(known, (id, _))| Arc::ptr_eq(known, id) || known == id)
}

fn refresh(entries: &mut Entries, section: &Site<'_>, changes: &Changes) {
    if !has_same_ids(entries, section.json()) {
        let mut known = std::mem::take(entries);
        entries.extend(section.json().fields().map(|(id, _)| (id.clone(), known.swap_remove(id).unwrap_or_default())));
    }
    for ((id, entry), facts) in section.json().fields().zip(entries.values_mut()) {
        if !facts.describe(section.json(), entry) || changes.outdates(facts) {
            *facts = section.child(&id.into()).as_ref().map(Facts::of).unwrap_or_default();
        }
    }
}
