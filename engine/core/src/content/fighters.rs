//! Heroes, enemies, and the encounters that set them against each other.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{Actor, Amount, Condition, Copies, Per, Ref, Steps, section};
use crate::number::Number;

/// What every hero and enemy starts a fight with.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Body {
    /// Its starting and maximum health.
    #[schemars(extend("start" = 30, "opens" = ["dice"]))]
    pub health: Amount,
    /// What it starts with of other resources. A resource that refills, refills to this.
    #[schemars(extend("opens" = ["dice"]))]
    pub resources: Per<section::Resources, Amount>,
    /// The statuses that it starts each fight with.
    #[schemars(extend("label" = "Starts with", "opens" = ["dice"], "said" = true))]
    pub statuses: Per<section::Statuses, Amount>,
    /// How it moves and collides in real time.
    #[schemars(extend("label" = "In rooms", "show" = "arena"))]
    pub build: super::Build,
}

/// Someone to play as, with a deck that lasts the run.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Hero", extend("section" = "heroes", "plural" = "Heroes", "icon" = "user", "category" = "Content"))]
pub struct HeroEntry {
    /// The cards that the run starts with.
    #[schemars(extend("label" = "Starting deck", "show" = "battle"))]
    pub deck: Per<section::Cards, Copies>,
    /// The relics that the run starts with, from left to right.
    pub relics: Vec<Ref<section::Relics>>,
    /// The items that the run starts with.
    pub items: Vec<Ref<section::Items>>,
    /// The weapons that the run starts with. The first is wielded.
    #[schemars(extend("show" = "arena"))]
    pub weapons: Vec<Ref<section::Weapons>>,
}

/// Someone who fights by themselves, showing each move before they make it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Enemy", extend("section" = "enemies", "plural" = "Enemies", "icon" = "skull"))]
#[schemars(extend("category" = "Content"))]
pub struct EnemyEntry {
    /// How it picks among the moves that it may make.
    #[schemars(extend("label" = "Picks moves"))]
    pub pattern: Pattern,
    /// A line that it says as a battle starts, or as it is summoned into one.
    #[schemars(extend("label" = "Says on entering", "show" = "battle"))]
    pub entry_line: String,
    /// The points that its fall is worth.
    #[schemars(extend("default" = 0, "show" = "arena", "label" = "Worth", "unit" = "points"))]
    pub score: Amount,
    /// What it may leave behind.
    #[schemars(extend("show" = "arena", "unset" = "as the game says"))]
    pub drops: Option<Ref<section::DropTables>>,
    /// How it comes into rooms where enemies spawn.
    #[schemars(extend("label" = "Spawns", "show" = "arena"))]
    pub spawning: super::Spawning,
    /// How it gets about in real time.
    #[serde(rename = "wits")]
    #[schemars(extend("label" = "Getting about", "show" = "arena"))]
    pub movement_ai: super::MovementAi,
    /// What it can do on its turn or, in real time, one after the other.
    #[schemars(extend("start" = [{ "name": "Attack", "program": [{ "kind": "damage", "amount": 6 }] }]))]
    pub moves: Vec<Move>,
    /// What it turns into as the fight goes on. It starts in phase 1, and the first row here is phase 2.
    #[schemars(extend("show" = "rare", "said" = true))]
    pub phases: Vec<EnemyPhase>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Pattern {
    /// From top to bottom, and round again.
    #[schemars(title = "in order")]
    Cycle,
    /// At random; a move with twice the weight comes twice as often.
    #[schemars(title = "by weight")]
    Weighted,
}

/// One thing that an enemy can do on its turn.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Move", extend("icon" = "swords"))]
#[schemars(extend("sentence" = "{name}[? {timing}][? weight {weight}][? if {if}][? aimed at {aim}][? \
    then wait {wait} {wait|second|seconds}]"))]
#[schemars(extend("kind" = "move"))]
pub struct Move {
    /// What the log and the intent call it.
    #[schemars(extend("start" = "New move"))]
    pub name: String,
    /// When in the fight it is used.
    pub timing: Timing,
    /// A word by which rules can ask about this move, or call for it.
    #[schemars(extend("label" = "Tagged"))]
    pub tag: Option<Ref<section::Tags>>,
    /// How likely it is beside the other moves, if the enemy picks by weight.
    #[schemars(extend("default" = 1))]
    pub weight: Amount,
    /// It is picked only while this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if"))]
    pub condition: Option<Condition>,
    /// Who “the target” is. It is the first enemy standing unless you say otherwise.
    #[schemars(extend("label" = "Aimed at", "opens" = ["dice"]))]
    pub aim: Option<Actor>,
    /// It is not picked again after being used this many times running.
    #[schemars(range(min = 1), extend("label" = "Most in a row"))]
    pub max_in_a_row: Option<u32>,
    /// How many of its turns must pass before it is picked again.
    #[schemars(extend("default" = 0, "unit" = "turns"))]
    pub cooldown: u32,
    /// In real time, how long it is before the next move.
    #[schemars(extend("default" = 1, "label" = "Seconds until the next", "opens" = ["dice"]))]
    pub wait: Amount,
    /// It is used at most once in a fight.
    #[schemars(extend("label" = "Only once"))]
    pub once: bool,
    /// The player is shown only a question mark for it.
    #[schemars(extend("label" = "Kept secret"))]
    pub secret: bool,
    /// A line that it says the first time that it makes this move in a battle.
    #[schemars(extend("label" = "Says"))]
    pub line: String,
    /// Your own words for what it does, in place of the generated ones. Placeholders keep their numbers true.
    #[schemars(extend("style" = "wording", "label" = "Custom wording"))]
    pub text: String,

    /// What happens, from top to bottom.
    #[schemars(extend("opens" = ["target"]))]
    pub program: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Timing {
    /// It is one of the moves that the enemy picks among.
    #[schemars(title = "at any time")]
    Usual,
    /// It is used once, before the usual moves.
    #[schemars(title = "as an opening")]
    Opening,
    /// It is used whenever it may be, before any other move.
    #[schemars(title = "whenever it can")]
    Urgent,
    /// It is used only when a step sets it as the next move, which finds it by its tag.
    #[schemars(title = "only when called for")]
    Called,
}

/// A later stage of an enemy's fight. It begins by itself once at most, and what it leaves out stays as it was.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Phase", extend("icon" = "sun-moon", "synonyms" = "enrage boss stage form transform"))]
#[schemars(extend("sentence" = "A new phase[? at {at_health} % health][? if {if}][? as {name}]"))]
#[schemars(extend("kind" = "enemy_phase"))]
#[schemars(extend("variants" = ["at_health=default, if=default, for=players => unsaid", "at_health=default => when"]))]
pub struct EnemyPhase {
    /// It begins once health is down to this share of its maximum. With no condition either, only a step begins it.
    #[schemars(range(min = 1, max = 100), extend("label" = "At health", "unit" = "%", "start" = 50))]
    pub at_health: Option<u32>,
    /// It begins once this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if"))]
    pub condition: Option<Condition>,
    /// What the enemy is called from then on.
    #[schemars(extend("label" = "Another name"))]
    pub name: String,
    /// Its icon from then on.
    #[schemars(extend("style" = "icon", "label" = "Another icon"))]
    pub icon: Option<String>,
    /// Its picture from then on.
    #[schemars(extend("style" = "image", "label" = "Another picture"))]
    pub picture: String,
    /// Its sheet of clips from then on.
    #[schemars(extend("shape" = "reference", "section" = "animations", "label" = "Another animation"))]
    pub animation: Option<String>,
    /// Its colour from then on.
    #[schemars(extend("style" = "color", "label" = "Another colour"))]
    pub color: String,
    /// How large it stands in a battle from then on.
    #[schemars(range(min = 20, max = 300), extend("label" = "Another size", "unit" = "%", "start" = 130))]
    pub size: Option<u32>,
    /// The music from then on.
    #[schemars(extend("style" = "sound", "label" = "Other music"))]
    pub music: String,
    /// A line that it says as the phase begins.
    #[schemars(extend("label" = "Says"))]
    pub line: String,
    /// How it picks among its moves from then on.
    #[schemars(extend("label" = "Picks moves"))]
    pub pattern: Option<Pattern>,
    /// What happens as the phase begins, from top to bottom.
    #[schemars(extend("label" = "As it begins"))]
    pub program: Steps,
    /// Its moves from then on, in place of those that it had.
    #[schemars(extend("label" = "New moves"))]
    pub moves: Vec<Move>,
}

/// A twist that any enemy can carry. It adds to their numbers, puts its name before theirs, and gives them its colour
/// and rules.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Mutation", extend("section" = "mutations", "plural" = "Mutations", "icon" = "dna"))]
#[schemars(extend("category" = "Content"))]
pub struct MutationEntry {
    /// What it adds to starting and maximum health. It may be negative.
    #[schemars(extend("default" = 0, "label" = "Extra health", "opens" = ["dice"]))]
    #[schemars(extend("said" = true))]
    pub extra_health: Amount,
    /// What it adds to speed, in real time.
    #[schemars(extend("default" = 0, "show" = "arena", "said" = true))]
    pub extra_speed: Number,
    /// What it adds to contact damage, in real time.
    #[schemars(extend("default" = 0, "show" = "arena", "label" = "Extra contact damage"))]
    #[schemars(extend("said" = true))]
    pub extra_contact: Number,
    /// What it adds to how often a chaser finds its way.
    #[schemars(extend("default" = 0, "show" = "arena", "unit" = "%", "said" = true))]
    pub extra_accuracy: Number,
    /// What it adds to the points that an enemy is worth.
    #[schemars(extend("default" = 0, "show" = "arena", "label" = "Extra points"))]
    #[schemars(extend("said" = true))]
    pub extra_score: Number,
    /// What it multiplies a body's width by, in real time.
    #[schemars(range(min = 10, max = 1000), extend("default" = 100, "show" = "arena", "label" = "Size", "unit" = "%"))]
    #[schemars(extend("said" = true))]
    pub scale: u32,
    /// The statuses that it gives.
    #[schemars(extend("label" = "Starts with", "opens" = ["dice"], "said" = true))]
    pub statuses: Per<section::Statuses, Amount>,
    /// Only enemies with one of these tags can carry it.
    #[schemars(extend("unset" = "any enemy"))]
    pub only_for: Vec<Ref<section::Tags>>,
    /// Enemies with any of these tags cannot carry it.
    pub never_for: Vec<Ref<section::Tags>>,
}

/// One fight: who is in it, and any rules of its own.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Encounter", extend("section" = "encounters", "plural" = "Encounters", "icon" = "swords"))]
#[schemars(extend("category" = "World"))]
pub struct EncounterEntry {
    /// The enemies, from left to right. A row's menu can put one on the heroes' side.
    #[schemars(extend("label" = "Enemies and allies"))]
    pub enemies: Vec<Placement>,
    /// The heroes win as soon as this holds, and no longer by felling every enemy.
    #[schemars(extend("show" = "rare", "unset" = "every enemy has fallen", "said" = true))]
    pub won_when: Option<Condition>,
    /// The heroes lose as soon as this holds, as well as when they have all fallen.
    #[schemars(extend("show" = "rare", "unset" = "every hero has fallen", "said" = true))]
    pub lost_when: Option<Condition>,
    /// Lanes and cells, for fights in which position counts.
    pub board: Board,
}

/// One enemy in an encounter.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Enemy", extend("icon" = "skull"))]
#[schemars(extend("sentence" = "{enemy}[? with {health} health][? in lane {lane}][? starting at move {first_move}]"))]
pub struct Placement {
    /// Who it is.
    pub enemy: Ref<section::Enemies>,
    /// The move that it starts with, counted from 1, if it picks moves in order.
    #[schemars(range(min = 1), extend("default" = 1))]
    pub first_move: u32,
    /// Its starting and maximum health, in place of the usual.
    #[schemars(range(min = 1))]
    pub health: Option<u32>,
    /// A mutation that it always has.
    pub mutation: Option<Ref<section::Mutations>>,
    /// It fights by itself on the heroes' side.
    #[schemars(extend("label" = "As an ally"))]
    pub ally: bool,
    /// Its lane, if there is a board. Without one it takes the first that has room.
    #[schemars(range(min = 1))]
    pub lane: Option<u32>,
    /// Its cell, counted from 1 at the front.
    #[schemars(range(min = 1))]
    pub cell: Option<u32>,
}

/// Lanes and cells for each side to stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Board {
    /// How many rows each side has. With 0 there is no board.
    #[schemars(range(max = 8), extend("default" = 0))]
    pub lanes: u32,
    /// How many cells each lane has on each side. Cell 1 is the front.
    #[schemars(range(min = 1, max = 8), extend("default" = 1, "unit" = "in each lane"))]
    pub cells: u32,
}
