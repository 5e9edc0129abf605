//! The changes by hand that an experiment makes to a run. The run can still be recorded and replayed.

use super::EntryNumber;
use crate::compile::Game;
use crate::content::Pile;
use crate::run::tweak::Tweak;
use crate::world::EntityId;

impl Tweak {
    /// Gives a hero a card for their deck, or a relic.
    pub fn gift(hero: EntityId, entry: EntryNumber) -> Self {
        Self::Give { to: hero, what: crate::declare::fields::EntryId(entry.0), pile: Pile::Deck }
    }

    /// Sets someone's health. In a game that has none, it is refused.
    pub fn health(game: &Game, of: EntityId, to: i64) -> Self {
        Self::Set { of, what: game.0.health.unwrap_or_default(), to: to.into() }
    }
}
