//! What an experiment does to a run. It is a change by hand, so the run can still be recorded and replayed.

use super::EntryNumber;
use crate::content::Pile;
use crate::run::recording::Act;
use crate::run::tweak::Tweak;
use crate::world::Stored;
use crate::{EntityId, Recording, Run};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meddling {
    /// A card for the deck, or a relic.
    Give {
        hero: EntityId,
        entry: EntryNumber,
    },
    SetHealth {
        of: EntityId,
        to: i64,
    },
}

#[doc(hidden)]
impl Run {
    /// `false` if it cannot be done now.
    pub fn meddle(&mut self, meddling: Meddling, recording: Option<&mut Recording>) -> bool {
        let tweak = match meddling {
            Meddling::Give { hero, entry } => {
                entry.id_in(&self.game).map(|what| Tweak::Give { to: hero, what, pile: Pile::Deck })
            }
            Meddling::SetHealth { of, to } => self.game.0.health.map(|what| Tweak::Set { of, what, to: to.into() }),
        };
        let Some(tweak) = tweak.filter(|tweak| self.tweak(*tweak, None).is_ok()) else { return false };
        if let Some(recording) = recording {
            recording.note(Act::Tweak(tweak.save(&self.game.0)), self.hash());
        }
        true
    }
}
