//! What reaches beyond one run: run modifiers, unlocks and tutorials.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::{Condition, Copies, Per, Ref, RuleId, section};

/// Rules that the player may switch on for a whole run: a tier of difficulty, or a challenge.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Run modifier", extend("section" = "run_modifiers", "plural" = "Run modifiers", "icon" = "gauge"))]
#[schemars(extend("category" = "Run"))]
pub struct RunModifierEntry {
    /// Others that come with it, as the tier below does with a tier of difficulty.
    #[schemars(extend("unset" = "nothing", "said" = true))]
    pub includes: Vec<Ref<section::RunModifiers>>,
}

/// Something that a player earns for good. What it names is locked until then.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Unlock", extend("section" = "progression", "plural" = "Progression", "icon" = "trophy"))]
#[schemars(extend("category" = "Run"))]
pub struct UnlockEntry {
    /// It is earned at the end of a run if this holds. Count things in variables that reset after each profile.
    #[schemars(extend("label" = "Earned when", "said" = true))]
    pub when: Condition,
    /// The heroes that can then be played.
    #[schemars(extend("show" = "wide", "said" = true))]
    pub heroes: Vec<Ref<section::Heroes>>,
    /// The cards that pools then offer.
    #[schemars(extend("show" = "wide", "said" = true))]
    pub cards: Vec<Ref<section::Cards>>,
    /// The relics that pools then offer.
    #[schemars(extend("show" = "wide", "said" = true))]
    pub relics: Vec<Ref<section::Relics>>,
    /// The items that pools then offer.
    #[schemars(extend("show" = "wide", "said" = true))]
    pub items: Vec<Ref<section::Items>>,
    /// The run modifiers that can then be switched on.
    #[schemars(extend("show" = "wide", "said" = true))]
    pub run_modifiers: Vec<Ref<section::RunModifiers>>,
}

/// A short run with a fixed map and loadout, and hints that wait for things to happen.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Tutorial", extend("section" = "tutorials", "plural" = "Tutorials", "icon" = "graduation-cap"))]
#[schemars(extend("category" = "Run"))]
pub struct TutorialEntry {
    /// Who is played.
    pub hero: Ref<section::Heroes>,
    /// Its map, which is usually drawn by hand.
    pub map: Ref<section::MapRules>,
    /// It always has this seed, so the same cards are dealt.
    #[schemars(extend("default" = 1))]
    pub seed: u32,
    /// Relics besides the hero's own.
    pub relics: Vec<Ref<section::Relics>>,
    /// Items besides the hero's own.
    pub items: Vec<Ref<section::Items>>,
    /// The deck, in place of the hero's.
    #[schemars(extend("unset" = "The hero's own"))]
    pub deck: Per<section::Cards, Copies>,
    /// Rules that hold in the tutorial. Give each the step “Show a hint”, and a limit of once per run.
    #[schemars(extend("start" = [
        {
            "kind": "trigger",
            "event": "fight_start",
            "limit": 1,
            "per": "run",
            "program": [{ "kind": "hint", "text": "Click a card to play it." }],
        },
    ]))]
    pub hints: Vec<RuleId>,
}
