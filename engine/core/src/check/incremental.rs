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
const OUTLINE: [&str; 4] = ["role", "draft", "parameters", "value"];
/// Any dungeon may depend on these, although it does not name them.
const GROUND_OF_LAYOUTS: [Section; 4] = [Section::Heroes, Section::Weapons, Section::Tiles, Section::Resources];

type Entries = IndexMap<Arc<str>, Facts, RandomState>;

#[derive(Debug, Default)]
pub struct IncrementalChecker {
    pub(super) sections: IndexMap<Section, Entries, RandomState>,
    /// Of each of the game's own fields.
    pub(super) settings: Vec<Facts>,
    /// The pools and the acts, as they were last seen.
    takers: [Json; 2],
    /// The layouts that were last judged, the part of the game that they depend on, and the verdict.
    layouts: Option<(Vec<Path>, Document, Vec<Problem>)>,
}

/// What has happened to entries since the last look, as far as it matters to others.
#[derive(Default)]
struct News {
    /// Added, removed, or with another outline.
    reshaped: HashSet<EntryKey, RandomState>,
    /// Messages and suggestions may use any name.
    names_differ: bool,
}

impl News {
    fn outdates(&self, facts: &Facts) -> bool {
        let is_named = || facts.mentions.iter().any(|it| self.reshaped.contains(&it.key));
        self.names_differ && !facts.faults.is_empty() || !self.reshaped.is_empty() && is_named()
    }
}

impl IncrementalChecker {
    /// Does most of the work of the first update. `goes_on` is told how many entries have been looked at, and of how
    /// many. `None` if it has stopped that.
    pub fn of(document: &Document, packages: &Packages, mut goes_on: impl FnMut(usize, usize) -> bool) -> Option<Self> {
        let (root, mut checker, mut done) = (Site::root(document, packages), Self::default(), 0);
        let mut sections = if size::refusal(&root).is_none() { root.children() } else { Vec::new() };
        sections.retain(|field| matches!(field.shape, Shape::Section(_)));
        let total = sections.iter().map(|section| section.json().fields().count()).sum();
        for section in sections {
            let entries = checker.sections.entry(section.path.section()?).or_default();
            for (id, _) in section.json().fields() {
                goes_on(done, total).then(|| done += 1)?;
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
        let (news, mut problems) = (self.news(root.root), root.own_problems());
        self.settings.clear();
        for field in root.children() {
            if let Some(section) = field.path.section() {
                let entries = self.sections.entry(section).or_default();
                refresh(entries, &field, &news);
                problems.extend(field.own_problems());
                problems.extend(entries.values().flat_map(|facts| &facts.faults).cloned());
            } else {
                let facts = Facts::of(&field);
                problems.extend_from_slice(&facts.faults);
                self.settings.push(facts);
            }
        }
        let takers =
            [Section::Pools, Section::Acts].map(|section| root.root.section(section).cloned().unwrap_or_default());
        if !takers.iter().zip(&self.takers).all(|(now, before)| now.is_identical(before)) {
            self.sections
                .values_mut()
                .flat_map(Entries::values_mut)
                .for_each(|facts| facts.is_used_by_itself = Default::default());
            self.takers = takers;
        }
        super::check_whole(&root, &mut problems);
        if !problems.iter().any(Problem::is_error) {
            problems.extend(self.judge_layouts(&root));
        }
        advice::give(self, &root, &mut problems);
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

    fn news(&self, root: &Json) -> News {
        let mut news = News::default();
        for (&section, known) in &self.sections {
            let entries = root.section(section).unwrap_or(&Json::Null);
            let is_in_step = has_same_ids(known, entries);
            let gone = known.keys().filter(|id| !is_in_step && entries.get(id).is_none());
            news.reshaped.extend(gone.map(|id| EntryKey::new(section, id)));
            for (place, (id, entry)) in entries.fields().enumerate() {
                let known = if is_in_step { Some(&known[place]) } else { known.get(id) };
                if known.is_some_and(|facts| facts.are_of(entries, entry)) {
                    continue;
                }
                let (before, now) = (known.map(|facts| &facts.whole), whole_entry(entries, entry));
                let differs = |field: &str| before.is_none_or(|before| before.get(field) != now.get(field));
                news.names_differ |= differs("name");
                news.reshaped.extend(OUTLINE.into_iter().any(differs).then(|| EntryKey::new(section, id)));
            }
        }
        news.names_differ |= !news.reshaped.is_empty();
        news
    }

    /// Making dungeons and caves takes a compiled game, so only what they depend on is compiled, and only when that changes.
    fn judge_layouts(&mut self, root: &Site<'_>) -> Vec<Problem> {
        let layouts = rooms::layouts(root);
        if layouts.is_empty() {
            return Vec::new();
        }
        let part = self.part_for(root.root, &layouts);
        match self.layouts.take().filter(|(of, known, _)| *of == layouts && known.root().is_identical(part.root())) {
            Some(same) => self.layouts.insert(same).2.clone(),
            None => {
                let objections = rooms::objections(&part, root.packages, &layouts);
                self.layouts.insert((layouts, part, objections)).2.clone()
            }
        }
    }

    /// The game with only the entries that these layouts need.
    fn part_for(&self, root: &Json, layouts: &[Path]) -> Document {
        fn named(facts: &Facts) -> impl Iterator<Item = (Section, &str)> {
            facts.mentions.iter().map(|mention| (mention.section, &*mention.id))
        }
        let ground = GROUND_OF_LAYOUTS.into_iter().flat_map(|section| {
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
            open.extend(facts.filter(|_| needed.insert((section, id))).into_iter().flat_map(named));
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

fn refresh(entries: &mut Entries, section: &Site<'_>, news: &News) {
    if !has_same_ids(entries, section.json()) {
        let mut known = std::mem::take(entries);
        entries.extend(section.json().fields().map(|(id, _)| (id.clone(), known.swap_remove(id).unwrap_or_default())));
    }
    for ((id, entry), facts) in section.json().fields().zip(entries.values_mut()) {
        if !facts.are_of(section.json(), entry) || news.outdates(facts) {
            *facts = section.child(&id.into()).as_ref().map(Facts::of).unwrap_or_default();
        }
    }
}
