//! How a run starts.

use super::Profile;

/// How a run starts. Everything is named by id.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    pub seed: u64,
    /// The heroes, from left to right. If empty, the first hero that is not locked.
    pub party: Vec<String>,
    pub run_modifiers: Vec<String>,
    /// The one encounter to play, in place of the whole run.
    pub encounter: Option<String>,
    /// The one room to play, in place of the whole run.
    pub room: Option<String>,
    /// The one map to play, in place of the whole run. Its fights are those of the first act that uses it.
    pub map_rule: Option<String>,
    /// A tutorial, which has a hero, a map and a seed of its own.
    pub tutorial: Option<String>,
    /// What the player's earlier runs have left. With none, nothing is locked.
    pub profile: Option<Profile>,
}

impl Setup {
    pub fn new(seed: u64) -> Self {
        Self { seed, ..Self::default() }
    }

    /// Adds a hero to the party.
    #[must_use]
    pub fn with_hero(mut self, id: impl Into<String>) -> Self {
        self.party.push(id.into());
        self
    }

    #[must_use]
    pub fn with_run_modifier(mut self, id: impl Into<String>) -> Self {
        self.run_modifiers.push(id.into());
        self
    }

    #[must_use]
    pub fn with_encounter(self, id: impl Into<String>) -> Self {
        Self { encounter: Some(id.into()), ..self }
    }

    #[must_use]
    pub fn with_room(self, id: impl Into<String>) -> Self {
        Self { room: Some(id.into()), ..self }
    }

    #[must_use]
    pub fn with_map_rule(self, id: impl Into<String>) -> Self {
        Self { map_rule: Some(id.into()), ..self }
    }

    #[must_use]
    pub fn with_tutorial(self, id: impl Into<String>) -> Self {
        Self { tutorial: Some(id.into()), ..self }
    }

    #[must_use]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }
}

/// Why a run cannot start.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    #[error("The game has no {noun} yet.")]
    NothingToPlay { noun: &'static str },
    #[error("The game has no {noun} “{id}”. It has: {}.", if known.is_empty() { "none".into() } else { known.join(", ") })]
    Unknown { noun: &'static str, id: String, known: Vec<String> },
    #[error("{name} has not been unlocked yet.")]
    Locked { name: String },
    #[error("A party in this game has at most {limit}. The game's settings can allow up to 4.")]
    PartyTooLarge { limit: u32 },
    #[error("The map cannot be made. {reason}")]
    ImpossibleMap { reason: String },
    #[error("The heroes' decks hold more cards than the limit of {limit} things in play allows.")]
    DeckTooLarge { limit: u32 },
}
