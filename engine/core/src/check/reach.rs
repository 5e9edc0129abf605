//! Which entries no way of playing a game can ever bring up.

use std::collections::HashSet;

use foldhash::fast::RandomState;

use super::facts::{EntryKey, Facts, MentionKind};
use super::{IncrementalChecker, is_used_by_itself, pool_holds};
use crate::document::{Document, Path, Section};

/// The sections whose entries a player meets.
const CONTENT: [Section; 10] = [
    Section::Cards,
    Section::Relics,
    Section::Items,
    Section::Statuses,
    Section::Enemies,
    Section::Encounters,
    Section::Events,
    Section::Shops,
    Section::Rooms,
    Section::Weapons,
];
/// The sections that pools draw from.
const WARES: [Section; 4] = [Section::Cards, Section::Relics, Section::Items, Section::Weapons];

impl IncrementalChecker {
    /// The content that nothing brings into play, or only what is itself never in play.
    pub fn unreachable(&self, document: &Document) -> Vec<Path> {
        let in_play = |section: Section| {
            self.sections.get(&section).into_iter().flatten().filter(|(_, facts)| !facts.is_draft).collect::<Vec<_>>()
        };
        // Scenarios, targets and unlocks name content without giving it, and wares wait for a pool that is reached.
        let starts = Section::ALL.into_iter().filter(|section| {
            !matches!(section, Section::Scenarios | Section::Targets | Section::Languages | Section::Progression)
                && !WARES.contains(section)
        });
        let mut open: Vec<(Option<Section>, &Facts)> = self.settings.iter().map(|facts| (None, facts)).collect();
        for section in starts {
            let entries = in_play(section).into_iter().map(|(_, facts)| (Some(section), facts));
            open.extend(entries.filter(|(_, facts)| is_used_by_itself(document.root(), section, &facts.whole)));
        }
        let mut reached = HashSet::<EntryKey, RandomState>::default();
        while let Some((section, facts)) = open.pop() {
            if !reached.insert(facts.key) {
                continue;
            }
            for mention in facts.mentions.iter().filter(|it| !it.is_left_out && it.kind == MentionKind::Gives) {
                let given = self.sections.get(&mention.section).and_then(|entries| entries.get(&mention.id));
                open.extend(given.map(|given| (Some(mention.section), given)));
            }
            if section != Some(Section::Pools) {
                continue;
            }
            for wares in WARES {
                let held = in_play(wares).into_iter().filter(|(_, ware)| pool_holds(&facts.whole, wares, &ware.whole));
                open.extend(held.map(|(_, ware)| (Some(wares), ware)));
            }
        }
        let missed = |section| {
            let missed = in_play(section).into_iter().filter(|(_, facts)| !reached.contains(&facts.key));
            missed.map(move |(id, _)| Path::entry(section, id))
        };
        CONTENT.into_iter().flat_map(missed).collect()
    }
}
