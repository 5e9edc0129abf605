//! Which entries the game's filters would recognise as the origin of an event.
//!
//! History, and a projectile, remember an origin only if a filter may ask for it. What they remember is part of the
//! state's hash, so a game that asks nothing of the kind hashes as if there were no origins.

use super::Tables;
use crate::declare::fields::EntryId;

#[derive(Default)]
pub struct Sought {
    tags: Vec<EntryId>,
    entries: Vec<EntryId>,
}

impl Sought {
    pub fn add_tag(&mut self, tag: EntryId) {
        if !self.tags.contains(&tag) {
            self.tags.push(tag);
        }
    }

    pub fn add_entry(&mut self, entry: EntryId) {
        if !self.entries.contains(&entry) {
            self.entries.push(entry);
        }
    }

    pub fn includes(&self, game: &Tables, entry: EntryId) -> bool {
        self.entries.iter().any(|sought| game.is_form_of(entry, *sought))
            || game[entry].tags.iter().any(|tag| self.tags.contains(tag))
    }
}
