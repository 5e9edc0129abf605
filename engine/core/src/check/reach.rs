//! Which entries no way of playing a game can ever bring up.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::facts::{EntryKey, Facts, Manner};
use super::{IncrementalChecker, is_used_by_itself, pool_holds};
use crate::document::{Document, Path};

/// What a player meets.
const CONTENT: [&str; 10] =
    ["cards", "relics", "items", "statuses", "enemies", "encounters", "events", "shops", "rooms", "weapons"];
const WARES: [&str; 3] = ["cards", "relics", "items"];

impl IncrementalChecker {
    /// The content that nothing brings into play, or only what is itself never in play.
    pub fn unreachable(&self, document: &Document) -> Vec<Path> {
        let in_play = |section: &str| {
            self.sections.get(section).into_iter().flatten().filter(|(_, facts)| !facts.is_draft).collect::<Vec<_>>()
        };
        // Scenarios and unlocks name content without giving it, and wares wait for a pool that is reached.
        let starts = self
            .sections
            .keys()
            .filter(|it| !["scenarios", "progression"].iter().chain(&WARES).any(|no| *no == &***it));
        let mut open: Vec<(&str, &Facts)> = self.settings.iter().map(|facts| ("", facts)).collect();
        for section in starts {
            let entries = in_play(section).into_iter().map(|(_, facts)| (&**section, facts));
            open.extend(entries.filter(|(_, facts)| is_used_by_itself(document.root(), section, &facts.whole)));
        }
        let mut reached = HashSet::<EntryKey, RandomState>::default();
        while let Some((section, facts)) = open.pop() {
            if !reached.insert(facts.key) {
                continue;
            }
            for mention in facts.mentions.iter().filter(|it| !it.is_left_out && it.manner == Manner::Gives) {
                let given = self.sections.get(&mention.section).and_then(|entries| entries.get(&mention.id));
                open.extend(given.map(|given| (&*mention.section, given)));
            }
            for wares in WARES.into_iter().filter(|_| section == "pools") {
                let held = in_play(wares).into_iter().filter(|(_, ware)| pool_holds(&facts.whole, wares, &ware.whole));
                open.extend(held.map(|(_, ware)| (wares, ware)));
            }
        }
        let missed = |section| {
            let missed = in_play(section).into_iter().filter(|(_, facts)| !reached.contains(&facts.key));
            missed.map(move |(id, _)| Path::entry(section, id))
        };
        CONTENT.into_iter().flat_map(missed).collect()
    }
}
