//! The piles that every game has, and those that a game declares for itself.

use std::sync::LazyLock;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{EntryId, schema};
use crate::document::Json;

/// Where a card can be during a fight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pile {
    /// The cards that can be played now.
    #[default]
    Hand,
    /// The cards still to be drawn.
    #[schemars(title = "draw pile")]
    Draw,
    /// The cards that are shuffled back when the draw pile is empty.
    #[schemars(title = "discard pile")]
    Discard,
    /// The cards that are spent for this fight.
    #[schemars(title = "exhaust pile")]
    Exhaust,
    /// The cards that have left this fight.
    #[schemars(title = "banish pile")]
    Banish,
    /// The cards that the hero keeps from fight to fight.
    Deck,
    /// The parts that the hero has collected for a workbench.
    Satchel,
    /// All of the game's own piles that last a fight. `World::placings` tells them apart.
    #[doc(hidden)]
    #[serde(skip)]
    Aside,
    /// All of the game's own piles that last the run.
    #[doc(hidden)]
    #[serde(skip)]
    Stored,
}

#[doc(hidden)]
impl Pile {
    /// The piles that every game has.
    pub const BUILT_IN: [Self; 7] =
        [Self::Hand, Self::Draw, Self::Discard, Self::Exhaust, Self::Banish, Self::Deck, Self::Satchel];

    pub fn label(self) -> &'static str {
        let labels = ["hand", "draw pile", "discard pile", "exhaust pile", "banish pile", "deck", "satchel"];
        labels.get(self as usize).unwrap_or(&"pile")
    }

    /// The pile that every game has under this id.
    pub fn built_in(id: &str) -> Option<Self> {
        Self::BUILT_IN.into_iter().find(|pile| pile.id() == id)
    }

    pub(crate) fn id(self) -> &'static str {
        self.label().trim_end_matches(" pile")
    }

    /// Whether its cards outlast a fight, and take no part in one.
    #[inline]
    pub(crate) fn is_kept(self) -> bool {
        matches!(self, Self::Deck | Self::Satchel | Self::Stored)
    }

    /// Whether it stands for piles of the game's own.
    #[inline]
    pub(crate) fn is_own(self) -> bool {
        matches!(self, Self::Aside | Self::Stored)
    }
}

/// The piles that every game has, as if they were entries of its section `piles`.
pub fn built_in_piles() -> &'static Json {
    static ENTRIES: LazyLock<Json> = LazyLock::new(|| {
        Json::object(Pile::BUILT_IN.map(|pile| (pile.id(), Json::object([("name", pile.label().into())]))))
    });
    &ENTRIES
}

/// A pile as a rule names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(untagged)]
pub enum PileName {
    BuiltIn(Pile),
    Own(EntryId),
}
schema!(PileName, |_| { "shape": "reference", "section": "piles", "default": "hand" });

/// A pile of your own, beside the hand, the draw pile and the rest. Steps move cards to it and from it, and any
/// fighter can hold cards in it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Pile", extend("section" = "piles", "plural" = "Piles", "icon" = "library", "category" = "Words"))]
pub struct PileEntry {
    /// Its cards stay in it from fight to fight, and are no part of the deck meanwhile.
    #[schemars(extend("label" = "Outlasts the fight"))]
    pub lasting: bool,
    /// How much of it players see.
    #[schemars(extend("label" = "Players see"))]
    pub shows: PileSight,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PileSight {
    /// They can look through it.
    #[schemars(title = "its cards")]
    Cards,
    /// They see how many cards it has, and not which.
    #[schemars(title = "only their number")]
    Count,
    /// They are not told that it is there.
    Nothing,
}
