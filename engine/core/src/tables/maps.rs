//! A map rule as the generator of branching maps takes it.

use std::sync::Arc;

use crate::content::{Look, MapRuleEntry};
use crate::declare::fields::EntryId;

/// A map rule, with what it needs to know of the game's places.
#[derive(Clone, Debug)]
pub struct Blueprint {
    pub(crate) rules: MapRuleEntry,

    pub(crate) places: Atlas,
}

/// What maps need to know of a game's places, in the order of their ids.
#[derive(Clone, Debug)]
pub struct Atlas(pub Arc<[PlaceFacts]>);

impl Atlas {
    pub(crate) fn facts(&self, place: EntryId) -> Option<&PlaceFacts> {
        self.0.get(place.0.checked_sub(self.0.first()?.id.0)? as usize)
    }
}

#[derive(Clone, Debug)]
pub struct PlaceFacts {
    pub id: EntryId,
    pub pointer: String,
    pub name: String,
    pub look: Look,
    pub difficulty: i64,
}
