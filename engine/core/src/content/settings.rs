//! What a document says of the game as a whole.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::section::DropTables;
use crate::declare::fields::{Amount, Free, Ref, RuleId, Steps, section};

/// A game made with Roguewright.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Game", extend("icon" = "settings"))]
pub struct Settings {
    /// What the game is called.
    pub title: String,
    /// What tells this game's saves from another's. It stays the same from one release to the next.
    #[schemars(extend("show" = "managed"))]
    pub id: String,
    /// Your own count of the game's releases.
    #[schemars(extend("default" = 1))]
    pub release: u32,
    /// What the game is about, in a line or two.
    #[schemars(extend("style" = "paragraph"))]
    pub description: String,
    /// The code of the language that you write the game in, such as en, de or ja. Rules text follows it.
    #[schemars(extend("default" = "en", "verbatim" = true, "show" = "rare", "label" = "Written in"))]
    pub language: String,
    /// How a turn goes.
    #[schemars(extend("label" = "Battles", "show" = "battle"))]
    pub battle: BattleSettings,
    /// What a run allows.
    #[schemars(extend("label" = "Runs"))]
    pub run: RunSettings,
    /// How real time goes.
    #[schemars(extend("label" = "Rooms", "show" = "arena"))]
    pub arena: super::ArenaSettings,
    /// How heroes grow with experience.
    #[schemars(extend("show" = "arena"))]
    pub levels: LevelSettings,
    /// What the player presses in real time.
    #[schemars(extend("show" = "arena"))]
    pub keys: super::Keys,
    /// Rules that hold throughout the game.
    #[schemars(extend("label" = "Rules of the game"))]
    pub rules: Vec<RuleId>,
    /// The pages that are shown as a run starts. A tutorial has none.
    pub opening: Vec<super::StoryPage>,
    /// The pages that are shown once a run is won.
    #[schemars(extend("label" = "Ending in victory"))]
    pub victory: Vec<super::StoryPage>,
    /// The pages that are shown once a run is lost.
    #[schemars(extend("label" = "Ending in defeat"))]
    pub defeat: Vec<super::StoryPage>,
    /// How the game looks and sounds as a whole, in the Playtest tab and in its player.
    pub theme: super::Theme,
    /// Passing one of these ends a run as stalled, naming the rules that did it.
    #[schemars(extend("show" = "rare", "label" = "Runaway limits"))]
    pub limits: Limits,
    /// The names of the content packs that have been applied to this game. Its saves name them too.
    #[schemars(extend("show" = "managed", "verbatim" = true))]
    pub packs: Vec<String>,
    /// In a content pack that is being made, its name and the game beneath it.
    #[schemars(extend("show" = "managed", "private" = true))]
    #[expect(dead_code, reason = "only the tools read it, from the document")]
    pack: Option<Free>,
    /// The other version's values at the places where a merge has met a conflict, until those are settled.
    #[schemars(extend("show" = "managed", "private" = true))]
    #[expect(dead_code, reason = "only the tools read it, from the document")]
    conflicts: Option<Free>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct BattleSettings {
    /// How many cards a hero draws when their turn starts.
    #[schemars(range(max = 1000), extend("default" = 5, "label" = "Draw", "unit" = "cards a turn"))]
    pub cards_per_turn: u32,
    /// No card is drawn into a hand that holds this many.
    #[schemars(range(min = 1, max = 1000), extend("default" = 10, "label" = "A hand holds", "unit" = "cards"))]
    pub hand_limit: u32,
    /// Cards stay in hand when the turn ends, unless they are fleeting.
    #[schemars(extend("label" = "Keep the hand"))]
    pub keep_hand: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct RunSettings {
    /// How many heroes the player may take on one run.
    #[schemars(range(min = 1, max = 4), extend("default" = 1, "label" = "A party has up to", "unit" = "heroes"))]
    pub party_size: u32,
    /// How many items each hero can hold.
    #[schemars(range(max = 12), extend("default" = 3, "label" = "Each holds", "unit" = "items"))]
    pub item_slots: u32,
    /// Pools offer no new weapon to a hero who has this many.
    #[schemars(range(min = 1, max = 24), extend("label" = "Weapons at most", "unset" = "no limit"))]
    #[schemars(extend("show" = "arena"))]
    pub weapon_slots: Option<u32>,
    /// What fallen enemies leave behind, unless they have a table of their own.
    #[schemars(extend("label" = "Enemies drop", "unset" = "nothing", "show" = "arena"))]
    pub drops: Option<Ref<DropTables>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct LevelSettings {
    /// The resource that levels are paid for with, as soon as there is enough. In a battle, that waits until it is over.
    #[schemars(extend("unset" = "no levels"))]
    pub experience: Option<Ref<section::Resources>>,
    /// What the next level takes. Heroes start at level 1, so `5 * level` asks for 5, and then for 10.
    #[schemars(extend("default" = { "kind": "multiply", "left": 5, "right": { "kind": "level" } }))]
    #[schemars(extend("label" = "The next level costs", "only_with" = ["experience", []]))]
    pub cost: Amount,
    /// What happens at each new level, such as a choice from a pool.
    #[schemars(extend("label" = "At each level", "only_with" = ["experience", []]))]
    pub program: Steps,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct Limits {
    /// The steps, events and readings that one action may take.
    #[schemars(range(min = 100, max = 100_000), extend("default" = 100_000))]
    pub steps_per_action: u32,
    /// How many rules may set each other off, one inside the other.
    #[schemars(range(min = 4, max = 256), extend("default" = 64))]
    pub chain_depth: u32,
    /// The fighters, cards, statuses and temporary rules that one fight may hold.
    #[schemars(range(min = 100, max = 40_000), extend("default" = 2000, "label" = "Things in play"))]
    pub entities: u32,
    /// How much a player may do in one turn.
    #[schemars(range(min = 10, max = 100_000), extend("default" = 1000))]
    pub inputs_per_turn: u32,
    /// How long one fight may last.
    #[schemars(range(min = 1, max = 100_000), extend("default" = 500, "label" = "Turns per fight"))]
    pub turns_per_encounter: u32,
    /// How long one dungeon, or one room that is played alone, may last.
    #[schemars(range(min = 1, max = 1_000_000), extend("default" = 3600))]
    pub seconds_per_level: u32,
}
