//! Cards and statuses.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Aim;
use crate::declare::fields::{Amount, Condition, Per, Ref, Steps, section};
use crate::number::Number;

/// What heroes hold in their hands and play in a fight.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Card", extend("section" = "cards", "plural" = "Cards", "icon" = "layers", "category" = "Content"))]
pub struct CardEntry {
    /// What playing it takes. A cost of X takes all there is.
    #[schemars(extend("unset" = "Free"))]
    pub cost: Per<section::Resources, Amount>,
    /// Such as attack or skill. Rules can ask about it as they would about a tag.
    #[serde(rename = "type")]
    pub card_type: Option<Ref<section::CardTypes>>,
    /// Whom the player may choose. They are asked only if a step uses “the target”.
    pub target: Aim,
    /// It cannot be played at all.
    #[schemars(extend("show" = "rare", "said" = true))]
    pub unplayable: bool,
    /// It is a part for a workbench: it is collected in the satchel, and not in the deck.
    #[schemars(extend("show" = "rare", "label" = "Is a part"))]
    pub part: bool,
    /// It starts each fight on top of the draw pile.
    #[schemars(extend("show" = "rare", "said" = true))]
    pub innate: bool,
    /// It can be played only while this holds.
    #[schemars(extend("show" = "rare", "label" = "Playable only if", "unset" = "always", "opens" = ["target"]))]
    #[schemars(extend("said" = true))]
    pub requires: Option<Condition>,
    /// What happens when it is played, from top to bottom.
    #[schemars(extend("label" = "When played", "opens" = ["target"], "said" = true))]
    pub program: Steps,
    /// Where it goes once it has been played.
    #[schemars(extend("show" = "rare", "label" = "Exhaust or discard"))]
    #[schemars(extend("said" = true))]
    pub after_play: AfterPlay,
    /// What happens if it is still in hand when the turn ends.
    #[schemars(extend("show" = "rare", "label" = "Retain or discard"))]
    #[schemars(extend("said" = true))]
    pub at_turn_end: AtTurnEnd,
    /// Once it has no upgraded form left, it can still be upgraded. Its formulas can read how often that has been.
    #[schemars(extend("show" = "rare", "label" = "Upgrades without end"))]
    #[schemars(extend("said" = true))]
    pub endless_upgrades: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AfterPlay {
    /// It goes to the discard pile.
    Discard,
    /// It goes to the exhaust pile, for the rest of the fight.
    Exhaust,
    /// It leaves the fight without counting as exhausted.
    Banish,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum AtTurnEnd {
    /// It goes to the discard pile.
    Discard,
    /// It stays in hand.
    Retain,
    /// It is exhausted.
    Exhaust,
}

/// Something that sticks to a hero or an enemy, in stacks, and gives them rules.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Status", extend("section" = "statuses", "plural" = "Statuses", "icon" = "flame"))]
#[schemars(extend("category" = "Content"))]
pub struct StatusEntry {
    /// When it wears off by itself.
    #[schemars(extend("label" = "Wears off"))]
    #[schemars(extend("said" = true))]
    pub decay: Decay,
    /// In real time, it ends this long after it was last applied.
    #[schemars(extend("show" = "arena", "label" = "Ends after", "unit" = "seconds", "unset" = "no set time"))]
    #[schemars(extend("said" = true))]
    pub seconds: Option<Number>,
    /// All stacks wear off at once, and not one at a time.
    #[schemars(extend("show" = "rare", "label" = "All at once"))]
    pub decay_all: bool,
    /// If it is new during the enemies' turn, or an enemy gives it in a room, it skips its first wearing off.
    #[schemars(extend("show" = "rare", "label" = "Spared on arrival"))]
    pub grace: bool,
    /// What happens when someone who has it gets it again.
    #[schemars(extend("show" = "rare"))]
    pub stacking: Stacking,
    /// The most stacks that it can have.
    #[schemars(range(min = 1), extend("show" = "rare", "label" = "Most stacks", "unset" = "no limit"))]
    pub max_stacks: Option<u32>,
    /// Its stacks may fall below zero, as a strength that can be sapped.
    #[schemars(extend("show" = "rare", "label" = "May be negative"))]
    pub negative: bool,
    /// A hero keeps it from fight to fight.
    #[schemars(extend("show" = "rare", "label" = "Outlasts the fight", "said" = true))]
    pub lasting: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Decay {
    /// It stays until a rule removes it.
    Never,
    /// After the start-of-turn triggers of whoever has it.
    #[schemars(title = "at turn start")]
    TurnStart,
    /// After the end-of-turn triggers of whoever has it.
    #[schemars(title = "at turn end")]
    TurnEnd,
    /// After everyone has had a turn.
    #[schemars(title = "at round end")]
    RoundEnd,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Stacking {
    /// The stacks add up.
    #[schemars(title = "adds up")]
    Merge,
    /// The larger number of stacks is kept.
    #[schemars(title = "keeps the larger")]
    Refresh,
    /// Each application is a status of its own.
    #[schemars(title = "stays separate")]
    Separate,
    /// Stacks add up only if they come from the same giver.
    #[schemars(title = "adds up per giver")]
    PerSource,
}
