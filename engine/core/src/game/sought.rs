//! Which entries the game's filters would recognise as the origin of an event.
//!
//! History, and a projectile, remember an origin only if a filter may ask for it. What they remember is part of the
//! state's hash, so a game that asks nothing of the kind hashes as if there were no origins.

use super::Compiled;
use crate::content::Filter;
use crate::declare::fields::EntryId;
use crate::effects::Has;
use crate::world::{EntityId, World};

#[derive(Default)]
pub struct Sought {
    tags: Vec<EntryId>,
    entries: Vec<EntryId>,
}

impl Sought {
    /// Notes a filter that is written in `entry`, on an event that has these parts.
    pub(super) fn note(&mut self, filter: &Filter, entry: EntryId, has: &Has) {
        let add = |list: &mut Vec<EntryId>, id: Option<EntryId>| list.extend(id.filter(|id| !list.contains(id)));
        add(&mut self.tags, filter.tag.map(|tag| tag.id()).filter(|_| has.has_tags_of_origin()));
        add(&mut self.entries, filter.of.as_ref().map(|of| of.0).filter(|_| has.is_damage));
        add(&mut self.entries, Some(entry).filter(|_| filter.only_this && !has.origins.is_empty()));
    }

    fn includes(&self, game: &Compiled, entry: EntryId) -> bool {
        self.entries.iter().any(|sought| game.is_form_of(entry, *sought))
            || game[entry].tags.iter().any(|tag| self.tags.contains(tag))
    }
}

impl Compiled {
    /// Whether some rule or count could tell events that come from this thing from others.
    pub fn is_sought(&self, world: &World, origin: EntityId) -> bool {
        self.sought_by_rules.includes(self, world[origin].entry) || self.is_sought_by_history(world, origin)
    }

    /// The same for counts of past events alone. A scenario's own lines may count anything.
    pub fn is_sought_by_history(&self, world: &World, origin: EntityId) -> bool {
        world.listeners.is_in_scenario
            || world.origins(origin).any(|origin| self.sought_by_history.includes(self, world[origin].entry))
    }
}
