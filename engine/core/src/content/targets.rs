//! What a designer means the balance of a game to be. No rule reads it: the lab does, from the document.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{Ref, section};
use crate::number::Number;

/// A range that a figure of the game's balance should stay in. Each study checks it, and tuning aims at it.
#[derive(Debug, JsonSchema)]
#[schemars(title = "Target", extend("section" = "targets", "plural" = "Targets", "icon" = "target"))]
#[schemars(extend("category" = "Try"))]
#[expect(dead_code, reason = "it only declares the section, which is not compiled")]
pub struct TargetEntry {
    /// Which figure it is about.
    figure: TargetFigure,
    /// Whose runs count.
    #[schemars(extend("unset" = "each hero"))]
    #[schemars(extend("only_with" = ["figure", ["win_rate", "score", "alive", "ends_the_run", "share_of_deaths"]]))]
    hero: Option<Ref<section::Heroes>>,
    /// How good the player is.
    #[schemars(extend("only_with" = ["figure", ["win_rate", "score", "gap"]]))]
    player: Skill,
    /// The fight that it is about.
    #[schemars(extend("unset" = "each boss", "only_with" = ["figure", ["ends_the_run", "share_of_deaths"]]))]
    encounter: Option<Ref<section::Encounters>>,
    /// The card that it is about.
    #[schemars(extend("unset" = "each card on offer", "only_with" = ["figure", ["worth"]]))]
    card: Option<Ref<section::Cards>>,
    /// The floor after which the runs are counted.
    #[schemars(range(min = 1), extend("default" = 10, "only_with" = ["figure", ["alive"]]))]
    floor: u32,
    /// The lowest that the figure may be. Shares are in percent.
    #[schemars(extend("label" = "At least", "unset" = "no limit", "start" = 30))]
    #[schemars(extend("only_with" = [
        "figure",
        ["win_rate", "score", "alive", "ends_the_run", "share_of_deaths", "worth", "stalls"]
    ]))]
    least: Option<Number>,
    /// The highest that the figure may be. Shares are in percent.
    #[schemars(extend("label" = "At most", "unset" = "no limit", "start" = 60))]
    most: Option<Number>,
}

/// A figure that a study measures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TargetFigure {
    /// The share of a hero's runs that are won.
    #[default]
    #[schemars(title = "win rate")]
    WinRate,
    /// The mean score of a hero's runs.
    #[schemars(title = "score")]
    Score,
    /// By how many points the win rates of any two heroes differ.
    #[schemars(title = "gap between heroes")]
    Gap,
    /// The share of a hero's runs that get past a floor.
    #[schemars(title = "runs alive after a floor")]
    Alive,
    /// Of the runs that reach a fight, the share that end there.
    #[schemars(title = "runs that a fight ends")]
    EndsTheRun,
    /// Of all the runs that are lost, the share that end in a fight.
    #[schemars(title = "a fight's share of deaths")]
    ShareOfDeaths,
    /// The points that a card adds to the win rate.
    #[schemars(title = "a card's worth")]
    Worth,
    /// The share of the runs that stall, or in which a turn could go on for ever.
    #[schemars(title = "runs without end")]
    Stalls,
}

/// How well a bot plays.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Skill {
    /// Knows the game, and plays what gains most in this turn.
    #[default]
    Regular,
    /// Often plays a card or makes a choice without thinking.
    Novice,
    /// Knows the game, plans each turn, and looks further in a dangerous fight.
    Expert,
}
