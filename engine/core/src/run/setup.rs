//! How a run starts.

use super::Profile;
use crate::document::{Json, Renames, Section};
use crate::effects::Compiled;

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
    #[non_exhaustive]
    NothingToPlay { noun: &'static str },
    #[error("The game has no {noun} “{id}”. It has: {}.", if known.is_empty() { "none".into() } else { known.join(", \
        ") })]
    #[non_exhaustive]
    Unknown { noun: &'static str, id: String, known: Vec<String> },
    #[error("A run can be of one encounter, room, map rule or tutorial, and not of several.")]
    SeveralPlaces,
    #[error("{name} has not been unlocked yet.")]
    #[non_exhaustive]
    Locked { name: String },
    #[error("A party in this game has at most {limit}. The game's settings can allow up to 4.")]
    #[non_exhaustive]
    PartyTooLarge { limit: u32 },
    #[error("The map cannot be made. {reason}")]
    #[non_exhaustive]
    ImpossibleMap { reason: String },
    #[error("The heroes' decks hold more cards than the limit of {limit} things in play allows.")]
    #[non_exhaustive]
    DeckTooLarge { limit: u32 },
}

pub(super) fn text(value: impl ToString) -> Json {
    (*value.to_string()).into()
}

impl Setup {
    pub(super) fn to_json(&self, game: &Compiled) -> Json {
        let list = |ids: &[String]| (!ids.is_empty()).then(|| Json::array(ids.iter().map(text)));
        let fields = [
            ("seed", Some(text(self.seed))),
            ("party", list(&self.party)),
            ("run_modifiers", list(&self.run_modifiers)),
            ("encounter", self.encounter.as_ref().map(text)),
            ("room", self.room.as_ref().map(text)),
            ("map_rule", self.map_rule.as_ref().map(text)),
            ("tutorial", self.tutorial.as_ref().map(text)),
            ("profile", self.profile.as_ref().map(|profile| profile.to_json(game))),
        ];
        Json::object(fields.into_iter().filter_map(|(name, value)| Some((name, value?))))
    }

    pub(super) fn from_json(game: &Compiled, json: &Json) -> Option<Self> {
        let id = |field| json.text(field).map(str::to_owned);
        let list = |field| {
            json.get(field)
                .map_or(&[][..], Json::items)
                .iter()
                .map(|id| id.as_str().map(str::to_owned))
                .collect::<Option<_>>()
        };
        Some(Self {
            seed: json.text("seed")?.parse().ok()?,
            party: list("party")?,
            run_modifiers: list("run_modifiers")?,
            encounter: id("encounter"),
            room: id("room"),
            map_rule: id("map_rule"),
            tutorial: id("tutorial"),
            profile: json.get("profile").map_or(Some(None), |profile| Profile::from_json(game, profile).map(Some))?,
        })
    }

    /// Changes the setup's ids to those that its entries have now.
    #[doc(hidden)]
    pub fn follow(&mut self, renames: &Renames) {
        let Self { party, run_modifiers, encounter, room, map_rule, tutorial, .. } = self;
        let named = [
            (Section::Heroes, party.as_mut_slice()),
            (Section::RunModifiers, run_modifiers.as_mut_slice()),
            (Section::Encounters, encounter.as_mut_slice()),
            (Section::Rooms, room.as_mut_slice()),
            (Section::MapRules, map_rule.as_mut_slice()),
            (Section::Tutorials, tutorial.as_mut_slice()),
        ];
        for (section, ids) in named {
            for id in ids {
                renames.follow_id(section, id);
            }
        }
    }
}
