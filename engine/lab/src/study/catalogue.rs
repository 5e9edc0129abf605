//! What a report has to know of a game's entries.

use std::collections::{HashMap, HashSet};
use std::ops::Index;

use roguewright_engine::Game;
use roguewright_engine::internal::analysis::whole_entry;
use roguewright_engine::internal::check::{IncrementalChecker, is_used_by_itself};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::sim::{self, EntryNumber};
use serde::{Deserialize, Serialize};

const TIERS: [&str; 3] = ["ordinary", "elite", "boss"];

/// How an entry comes into a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Access {
    /// Some rule names it.
    #[default]
    Named,
    /// A pool or an act draws it by chance.
    Drawn,
    Never,
    /// No run has it, but scenarios are set in it or against it.
    Prop,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub section: String,
    pub id: String,
    pub name: String,
    /// What it is an upgrade of, or else itself.
    pub base: EntryNumber,
    pub access: Access,
    pub is_part: bool,
    /// The hero to whom alone it is offered.
    pub hero: Option<String>,
    pub color: Option<String>,
    /// For an encounter, the act that lists it, and as what.
    pub listed: Option<(String, String)>,
}

impl Entry {
    pub fn path(&self) -> Path {
        Path::entry(&self.section, &self.id)
    }

    /// Whether an experiment can give it.
    pub fn is_giftable(&self) -> bool {
        !self.is_part && ["cards", "relics"].contains(&&*self.section)
    }
}

/// By entry number.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalogue {
    entries: Vec<Entry>,
    /// It stands for a number that is out of range, which only a forged shard can have.
    #[serde(skip)]
    unknown: Entry,
}

impl Catalogue {
    pub fn of(game: &Game) -> Self {
        let (document, mut survey) = (game.document(), IncrementalChecker::default());
        let root = document.root();
        survey.update(document, sim::packages(game));
        let unreachable: HashSet<_> = survey.unreachable(document).into_iter().collect();
        let is_prop = |path: &Path| {
            let uses = || survey.usages(document, std::slice::from_ref(path));
            matches!(path.field_at(0), Some("enemies" | "encounters" | "rooms"))
                && uses().iter().any(|(usage, _)| usage.path.field_at(0) == Some("scenarios"))
        };
        let numbers: HashMap<_, _> = sim::listings(game).map(|entry| (entry.path, entry.number)).collect();
        let mut listed = HashMap::new();
        for (act, entry) in root.get("acts").into_iter().flat_map(Json::fields).filter(|(_, it)| !it.flag("draft")) {
            for (section, list) in TIERS.map(|tier| ("encounters", tier)).into_iter().chain([("events", "events")]) {
                for id in entry.get(list).map_or(&[][..], Json::items).iter().filter_map(Json::as_str) {
                    listed.entry(Path::entry(section, id)).or_insert_with(|| (act.to_string(), list.to_owned()));
                }
            }
        }
        let entry = |listing: sim::Listing<'_>| {
            let [section, id] = [0, 1].map(|depth| listing.path.field_at(depth).unwrap_or_default());
            let path = listing.path.first(2);
            let whole = root.get(section).and_then(|all| Some(whole_entry(all, all.get(id)?))).unwrap_or_default();
            let is_pooled = ["cards", "relics", "items"].contains(&section) && is_used_by_itself(root, section, &whole);
            Entry {
                section: section.into(),
                id: id.into(),
                name: listing.name.into(),
                base: numbers.get(&path).copied().unwrap_or(listing.number),
                access: match () {
                    () if unreachable.contains(&path) => {
                        if is_prop(&path) {
                            Access::Prop
                        } else {
                            Access::Never
                        }
                    }
                    () if is_pooled || listed.contains_key(&path) || section == "mutations" => Access::Drawn,
                    () => Access::Named,
                },
                is_part: listing.is_part,
                hero: listing.hero.map(Into::into),
                color: whole.get("look").and_then(|look| look.text("color")).map(Into::into),
                listed: listed.get(&path).cloned(),
            }
        };
        Self { entries: sim::listings(game).map(entry).collect(), unknown: Entry::default() }
    }

    /// Without upgrades.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        (0..).zip(&self.entries).filter(|(number, entry)| entry.base == EntryNumber(*number)).map(|(_, entry)| entry)
    }

    pub fn section<'a>(&'a self, section: &'a str) -> impl Iterator<Item = &'a Entry> {
        self.entries().filter(move |entry| entry.section == section)
    }
}

impl Index<EntryNumber> for Catalogue {
    type Output = Entry;

    fn index(&self, number: EntryNumber) -> &Entry {
        self.entries.get(number.index()).unwrap_or(&self.unknown)
    }
}
