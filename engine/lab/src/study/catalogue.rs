//! What a report has to know of a game's entries.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Index;

use roguewright_engine::Game;
use roguewright_engine::internal::analysis::{Site, whole_entry};
use roguewright_engine::internal::check::{IncrementalChecker, is_used_by_itself, pool_holds};
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::internal::sim::{self, EntryNumber};
use serde::{Deserialize, Serialize};

use crate::count_map::CountMap;
use crate::levers::Levers;

/// The field of an act that lists its events.
const EVENTS: &str = "events";
/// The fields of an act that list its encounters.
const TIERS: [&str; 3] = ["ordinary", "elite", "boss"];

/// How an entry comes into a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Access {
    /// Some rule names it.
    #[default]
    #[serde(rename = "named")]
    Named,
    /// A pool or an act draws it by chance.
    #[serde(rename = "drawn")]
    Drawn,
    #[serde(rename = "never")]
    Never,
    /// No run has it, but scenarios are set in it or against it.
    #[serde(rename = "prop")]
    ScenarioOnly,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// The first key of its path, as shards store it. [`Entry::section`] reads it.
    #[serde(rename = "section")]
    pub section_id: String,
    #[serde(rename = "id")]
    pub id: String,
    #[serde(rename = "name")]
    pub name: String,
    /// What it is an upgrade of, or else itself.
    #[serde(rename = "base")]
    pub base: EntryNumber,
    #[serde(rename = "access")]
    pub access: Access,
    #[serde(rename = "is_part")]
    pub is_part: bool,
    /// The hero to whom alone it is offered.
    #[serde(rename = "hero")]
    pub hero: Option<String>,
    #[serde(rename = "color")]
    pub color: Option<String>,
    /// For an encounter, the act that lists it, and as what.
    #[serde(rename = "listed")]
    pub listed: Option<(String, String)>,
    /// What a card is upgraded to. Only the experiments need it, so shards leave it out.
    #[serde(skip)]
    pub upgrade: Option<EntryNumber>,
    /// Whether it is offered only while some condition holds. Only the experiments need it.
    #[serde(skip)]
    pub is_conditional: bool,
    /// Whether a pool may lay it on the floor of a room. Only the experiments need it.
    #[serde(skip)]
    pub lies_in_rooms: bool,
    /// Whether decks can be built around it. Only the runs need it.
    #[serde(skip)]
    pub is_theme: bool,
    #[serde(default, skip_serializing_if = "Levers::is_empty")]
    #[serde(rename = "levers")]
    pub levers: Levers,
}

/// One page of an event.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Page {
    #[serde(rename = "event")]
    pub event: EntryNumber,
    #[serde(rename = "labels")]
    pub labels: Vec<String>,
}

impl Entry {
    pub fn path(&self) -> Path {
        Path::entry(&*self.section_id, &self.id)
    }

    /// `None` for what belongs to the game as a whole, and for the unknown entry.
    pub fn section(&self) -> Option<Section> {
        Section::from_id(&self.section_id)
    }

    /// Whether an experiment can give it.
    pub fn is_giftable(&self) -> bool {
        !self.is_part && matches!(self.section(), Some(Section::Cards | Section::Relics | Section::Weapons))
    }
}

/// A game's entries, by their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Catalogue {
    #[serde(rename = "entries")]
    entries: Vec<Entry>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(rename = "pages")]
    pub pages: CountMap<u32, Page>,
    /// The entry for a number that is out of range, which only a forged shard can have.
    #[serde(skip)]
    unknown: Entry,
}

impl Catalogue {
    pub fn of(game: &Game) -> Self {
        let document = game.document();
        let mut checker = IncrementalChecker::default();
        let root = document.root();
        checker.update(document, sim::packages(game));
        let unreachable: HashSet<_> = checker.unreachable(document).into_iter().collect();
        let is_scenario_only = |path: &Path| {
            let uses = || checker.usages(document, std::slice::from_ref(path));
            matches!(path.section(), Some(Section::Enemies | Section::Encounters | Section::Rooms))
                && uses().iter().any(|(usage, _)| usage.path.section() == Some(Section::Scenarios))
        };
        let numbers: HashMap<_, _> = sim::listings(game).map(|entry| (entry.path, entry.number)).collect();
        let mut listed = HashMap::new();
        for (act, entry) in
            root.section(Section::Acts).into_iter().flat_map(Json::fields).filter(|(_, it)| !it.flag("draft"))
        {
            for (section, list) in
                TIERS.map(|tier| (Section::Encounters, tier)).into_iter().chain([(Section::Events, EVENTS)])
            {
                for id in entry.get(list).map_or(&[][..], Json::items).iter().filter_map(Json::as_str) {
                    listed.entry(Path::entry(section, id)).or_insert_with(|| (act.to_string(), list.to_owned()));
                }
            }
        }
        let site = Site::root(document, sim::packages(game));
        let rooms = root.section(Section::Rooms).into_iter().flat_map(Json::fields);
        let wares = rooms.flat_map(|(_, room)| room.get("wares").map_or(&[][..], Json::items));
        let floor_pools: Vec<_> = wares.filter_map(|ware| site.entry(Section::Pools, ware.text("pool")?)).collect();
        let entry = |listing: sim::Listing<'_>| {
            let section = listing.path.section();
            let [key, id] = [0, 1].map(|depth| listing.path.field_at(depth).unwrap_or_default());
            let path = listing.path.first(2);
            let whole = root.get(key).and_then(|all| Some(whole_entry(all, all.get(id)?))).unwrap_or_default();
            let is_pooled = section.is_some_and(|section| {
                matches!(section, Section::Cards | Section::Relics | Section::Items | Section::Weapons)
                    && is_used_by_itself(root, section, &whole)
            });
            let access = if unreachable.contains(&path) {
                if is_scenario_only(&path) { Access::ScenarioOnly } else { Access::Never }
            } else if is_pooled || listed.contains_key(&path) || section == Some(Section::Mutations) {
                Access::Drawn
            } else {
                Access::Named
            };
            Entry {
                section_id: key.into(),
                id: id.into(),
                name: listing.name.into(),
                base: numbers.get(&path).copied().unwrap_or(listing.number),
                access,
                is_part: listing.is_part,
                hero: listing.hero.map(Into::into),
                color: whole.get("look").and_then(|look| look.text("color")).map(Into::into),
                listed: listed.get(&path).cloned(),
                upgrade: listing.upgrade,
                is_conditional: whole.get("drawn_if").is_some(),
                lies_in_rooms: section
                    .is_some_and(|section| floor_pools.iter().any(|pool| pool_holds(pool, section, &whole))),
                // Types, rarities and what cards are paid with are named by nearly all of them.
                is_theme: match section {
                    Some(Section::Tags) => whole.text("role").is_none_or(|role| role == "tag"),
                    _ => whole.text("each_turn") != Some("refill") && whole.text("role") != Some("health"),
                },
                levers: site
                    .at(listing.path)
                    .map(|site| Levers::of(&site, access == Access::Never))
                    .unwrap_or_default(),
            }
        };
        let page = |(number, path, labels): (u32, &Path, Vec<&str>)| {
            let event = *numbers.get(&path.first(2)).filter(|_| path.section() == Some(Section::Events))?;
            Some((number, Page { event, labels: labels.into_iter().map(Into::into).collect() }))
        };
        let pages = sim::options(game).filter_map(page).collect::<Vec<_>>().into();
        Self { entries: sim::listings(game).map(entry).collect(), pages, unknown: Entry::default() }
    }

    /// The entries, without upgrades.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        (0..).zip(&self.entries).filter(|(number, entry)| entry.base == EntryNumber(*number)).map(|(_, entry)| entry)
    }

    pub fn find(&self, section: Section, id: &str) -> Option<&Entry> {
        self.section(section).find(|entry| entry.id == id)
    }

    pub fn section(&self, section: Section) -> impl Iterator<Item = &Entry> {
        self.entries().filter(move |entry| entry.section() == Some(section))
    }
}

impl Index<EntryNumber> for Catalogue {
    type Output = Entry;

    fn index(&self, number: EntryNumber) -> &Entry {
        self.entries.get(number.index()).unwrap_or(&self.unknown)
    }
}
