//! The designer's own tests.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::{Ref, ScriptRow, section};

/// A test of your own: a situation, what the player does in it, and what must come of that.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Scenario", extend("section" = "scenarios", "plural" = "Scenarios", "icon" = "circle-check"))]
#[schemars(extend("category" = "Try"))]
pub struct ScenarioEntry {
    /// The heroes, from left to right. They have only the cards given here, and draw none on the first turn.
    #[schemars(extend("start" = [{}]))]
    pub party: Vec<Seat>,
    /// From the second turn on, the heroes draw cards as they would in a run.
    #[schemars(extend("label" = "Draw cards each turn"))]
    pub draws: bool,
    /// It starts outside any fight. Its enemies are met when “next fight” is pressed.
    #[schemars(extend("label" = "Start between fights"))]
    pub between_fights: bool,
    /// It is played in real time in this room, against whoever is there.
    #[schemars(extend("show" = "arena", "unset" = "none: a battle"))]
    pub room: Option<Ref<section::Rooms>>,
    /// Run modifiers that are switched on.
    #[schemars(extend("show" = "rare"))]
    pub run_modifiers: Vec<Ref<section::RunModifiers>>,
    /// The unlocks that the player has earned. All others start locked.
    #[schemars(extend("show" = "rare"))]
    pub unlocked: Vec<Ref<section::Unlocks>>,
    /// A map to travel on.
    #[schemars(extend("show" = "rare"))]
    pub map: Option<Ref<section::MapRules>>,
    /// The acts that follow once that map has been left behind.
    #[schemars(extend("show" = "rare", "label" = "Acts that follow", "only_with" = ["map", []]))]
    pub later_acts: Vec<Ref<section::Acts>>,
    /// The rules for the start of a run have had their turn, and do not fire.
    #[schemars(extend("show" = "rare", "label" = "The run is under way"))]
    pub under_way: bool,
    /// The act whose rules and mutants are in force.
    #[schemars(extend("show" = "rare"))]
    pub act: Option<Ref<section::Acts>>,
    /// How many floors have been entered.
    #[schemars(extend("show" = "rare", "default" = 0))]
    pub floor: u32,
}

/// What follows the situation of a scenario.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Script {
    /// What is done and what is expected, from top to bottom. “You” are the first hero, and “the target” is the first
    /// enemy.
    #[schemars(extend("label" = "What happens", "opens" = ["target"]))]
    pub script: Vec<ScriptRow>,
}

/// One hero in a scenario.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Hero", extend("icon" = "user", "sentence" = "{hero}[? with {health} health] holds {hand}"))]
pub struct Seat {
    /// Who it is.
    #[schemars(extend("unset" = "the first hero"))]
    pub hero: Option<Ref<section::Heroes>>,
    /// Their starting and maximum health, in place of the usual.
    #[schemars(range(min = 1))]
    pub health: Option<u32>,
    /// The cards in hand.
    #[schemars(extend("unset" = "nothing"))]
    pub hand: Vec<Ref<section::Cards>>,
    /// The draw pile, from its top.
    #[schemars(extend("label" = "Draw pile"))]
    pub draw: Vec<Ref<section::Cards>>,
    /// The discard pile, oldest first.
    #[schemars(extend("label" = "Discard pile"))]
    pub discard: Vec<Ref<section::Cards>>,
    /// More cards in the deck, which are not dealt in this fight. Parts go in the satchel.
    pub deck: Vec<Ref<section::Cards>>,
    /// They have none of their own relics and items.
    #[schemars(extend("label" = "Without their usual gear"))]
    pub bare: bool,
    /// The level that they have reached, in a game that has levels.
    #[schemars(range(min = 1, max = 1_000_000), extend("default" = 1, "show" = "rare"))]
    pub level: u32,
    /// Items besides their own.
    pub items: Vec<Ref<section::Items>>,
    /// Weapons besides their own. Naming one again gives its next rank, as with relics.
    pub weapons: Vec<Ref<section::Weapons>>,
    /// Relics besides their own, from left to right.
    pub relics: Vec<Ref<section::Relics>>,
}
