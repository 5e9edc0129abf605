//! What real-time play is made of: bodies, tiles, weapons and keys.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{Amount, Per, Ref, Steps, section};
use crate::number::Number;

/// How a hero or an enemy takes up room.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Build {
    /// How fast it moves, up to 30.
    #[schemars(extend("default" = 3, "unit" = "cells a second"))]
    pub speed: Amount,
    /// How wide it is, from 0.1 to 4. Walls treat it as at most one cell.
    #[schemars(extend("default" = 0.8, "unit" = "cells"))]
    pub size: Number,
    /// The damage that it deals to an opponent on touching them, and again for each second of touch.
    #[schemars(extend("default" = 0, "label" = "Contact damage", "opens" = ["target", "dice"]))]
    pub contact: Amount,
    /// Items that are used at once fly to the hero from this far.
    #[schemars(extend("default" = 0, "label" = "Draws pickups from", "unit" = "cells", "only_in" = ["heroes"]))]
    pub magnet: Number,
    /// It passes over holes, and tiles do nothing to it.
    pub flies: bool,
    /// No one can walk through it.
    pub solid: bool,
    /// Its health is shown across the screen.
    #[schemars(extend("label" = "Is a boss", "only_in" = ["enemies"]))]
    pub boss: bool,
}

/// How an enemy gets about. What it does besides is in its moves.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct MovementAi {
    /// How it moves until a step steers it otherwise.
    #[schemars(extend("label" = "It"))]
    pub gait: Gait,
    /// A chaser comes no nearer than this, and backs off to keep it so.
    #[schemars(extend("default" = 0, "label" = "Keeping", "unit" = "cells away"))]
    pub distance: Number,
    /// What it sees. It chases and flees only what it sees.
    #[schemars(extend("label" = "Sees"))]
    pub sight: Sight,
    /// How far it sees.
    #[schemars(extend("label" = "Up to", "unit" = "cells", "unset" = "any distance"))]
    pub range: Option<Number>,
    /// How often a chaser takes the right way. Twice a second it may stray instead.
    #[schemars(range(max = 100), extend("default" = 100, "label" = "Finds its way", "unit" = "% of the time"))]
    pub accuracy: u32,
}

/// How an enemy comes into rooms where enemies spawn.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spawning {
    /// How long it is between one and the next.
    #[schemars(extend("label" = "Interval", "unit" = "seconds", "unset" = "it never spawns"))]
    pub every_seconds: Option<Number>,
    /// None comes before the score has reached this.
    #[schemars(extend("default" = 0, "label" = "From a score of", "only_with" = ["every_seconds", []]))]
    pub from_score: Number,
    /// How many come at once. A formula such as `1 + seconds / 60` makes it harder as time goes on.
    #[schemars(extend("default" = 1, "label" = "In groups of", "opens" = ["dice"]))]
    #[schemars(extend("only_with" = ["every_seconds", []]))]
    pub group: Amount,
}

/// What fallen enemies leave behind.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Drop table", extend("section" = "drop_tables", "plural" = "Drop tables", "icon" = "package-open"))]
#[schemars(extend("category" = "Rooms"))]
pub struct DropTableEntry {
    /// How often an enemy with no mutation drops something.
    #[schemars(extend("default" = 35, "label" = "A plain enemy drops", "unit" = "% of the time"))]
    pub chance: Number,
    /// How often a mutant does.
    #[schemars(extend("label" = "A mutant", "unit" = "%", "unset" = "the same"))]
    pub mutant_chance: Option<Number>,
    /// An item that only mutants drop, and that can lend the hero their mutation.
    #[schemars(extend("unset" = "none"))]
    pub mutation_item: Option<Ref<section::Items>>,
    /// How many of a mutant's drops are that item.
    #[schemars(extend("default" = 50, "label" = "Which is", "unit" = "% of a mutant's drops"))]
    #[schemars(extend("only_with" = ["mutation_item", []]))]
    pub mutation_share: Number,
    /// All other drops are one of these, by weight.
    #[schemars(extend("show" = "wide", "unset" = "nothing"))]
    pub items: Per<section::Items, Number>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gait {
    /// It finds its way to the nearest opponent.
    #[default]
    #[schemars(title = "chases")]
    Chase,
    /// It stays where it is.
    #[schemars(title = "stands still")]
    Still,
    /// It moves away from the nearest opponent.
    #[schemars(title = "flees")]
    Flee,
    /// It turns at random.
    #[schemars(title = "wanders")]
    Wander,
    /// It goes the way that it faces. Rules can answer its running into a wall.
    #[schemars(title = "goes straight ahead")]
    Ahead,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Sight {
    /// Walls hide nothing from it.
    #[schemars(title = "the whole room")]
    Room,
    /// In every direction, as far as the first wall.
    #[schemars(title = "all around")]
    Radius,
    /// Along its row and its column, as far as the first wall.
    #[schemars(title = "its row and column")]
    Line,
}

/// What rooms are painted with: a kind of ground, wall or hole.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Tile", extend("section" = "tiles", "plural" = "Tiles", "icon" = "grid-2x2", "category" = "Rooms"))]
pub struct TileEntry {
    /// What can cross it.
    #[schemars(extend("label" = "Is"))]
    pub passage: Passage,
    /// What happens to whoever walks onto it. They are “you”.
    #[schemars(extend("label" = "When stepped on", "opens" = ["victim"], "said" = true))]
    pub program: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Passage {
    /// Anything can.
    Ground,
    /// Nothing can, and it blocks sight.
    #[schemars(title = "a wall")]
    Wall,
    /// Only projectiles and whatever flies can.
    #[schemars(title = "a hole")]
    Hole,
}

/// What a hero fires in real time. They hold any number, and wield one. Its rules work while it is held.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Weapon", extend("section" = "weapons", "plural" = "Weapons", "icon" = "wand"))]
#[schemars(extend("category" = "Rooms"))]
pub struct WeaponEntry {
    /// How long it is before the hero can fire again.
    #[schemars(extend("default" = 0.5, "label" = "Cooldown", "unit" = "seconds"))]
    pub cooldown_seconds: Amount,
    /// It is never wielded. It fires on a timer of its own, beside all other weapons.
    #[schemars(extend("label" = "Fires on its own timer"))]
    pub own_timer: bool,
    /// Gaining it again raises its rank, up to this. Formulas read that as `rank`.
    #[schemars(range(min = 1, max = 99), extend("default" = 1))]
    pub ranks: u32,
    /// What happens, from top to bottom.
    #[schemars(extend("label" = "When fired", "said" = true, "start" = [{ "kind": "shoot" }]))]
    pub program: Steps,
}

#[derive(Debug, Deserialize, JsonSchema)]
pub struct ArenaSettings {
    /// How heroes and enemies move.
    pub movement: Movement,
    /// The hero fires all the time, with no key held.
    #[schemars(extend("label" = "Fires by itself"))]
    pub auto_fire: bool,
    /// How often a turn and a round pass, for statuses and rules that count them.
    #[schemars(extend("default" = 1, "label" = "A turn lasts", "unit" = "seconds"))]
    pub turn_seconds: Number,
    /// What sprinting multiplies the hero's speed by.
    #[schemars(extend("default" = 2, "label" = "Sprinting is", "unit" = "times as fast"))]
    pub sprint: Number,
    /// How much health one heart stands for. With 0, health is a bar.
    #[schemars(range(max = 1000), extend("default" = 2, "label" = "A heart is", "unit" = "health"))]
    pub heart: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Movement {
    /// In four directions, from the middle of one cell to the next.
    #[schemars(title = "cell by cell")]
    Cells,
    /// In any direction, sliding along walls.
    Free,
}

/// Declares the keys that a game can bind, each with its default.
macro_rules! keys {
    ($($(#[$doc:meta])* $name:ident = $default:literal,)*) => {
        #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
        #[non_exhaustive]
        pub struct Keys {$(
            $(#[$doc])*
            #[schemars(extend("default" = $default))]
            pub $name: KeyName,
        )*}
    };
}

keys! {
    /// Moves north.
    up = "up",
    /// Moves south.
    down = "down",
    /// Moves west.
    left = "left",
    /// Moves east.
    right = "right",
    /// Moves faster while it is held.
    sprint = "w",
    /// Fires while it is held.
    fire = "q",
    /// Addresses whoever is ahead, or dismisses what they say.
    interact = "e",
    /// Wields the next weapon.
    switch = "s",
    /// Uses the hero's first ability that can be used, or else their first such item.
    ability = "r",
    /// Pauses, and goes on.
    pause = "escape",
    /// Starts the run again.
    restart = "o",
    /// Faces north, and fires.
    aim_up = "i",
    /// Faces south, and fires.
    aim_down = "k",
    /// Faces west, and fires.
    aim_left = "j",
    /// Faces east, and fires.
    aim_right = "l",
    /// Opens the bag, and closes it.
    bag = "b",
}

/// A key, named by what is printed on it. It displays as that name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[rustfmt::skip]
pub enum KeyName {
    Up, Down, Left, Right, Space, Enter, Escape, Tab, Backspace, Shift, Comma, Period,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    #[serde(rename = "1")] One, #[serde(rename = "2")] Two, #[serde(rename = "3")] Three,
    #[serde(rename = "4")] Four, #[serde(rename = "5")] Five, #[serde(rename = "6")] Six,
    #[serde(rename = "7")] Seven, #[serde(rename = "8")] Eight, #[serde(rename = "9")] Nine,
    RightClick, MiddleClick,
}

impl std::fmt::Display for KeyName {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match (*self as u8).checked_sub(Self::One as u8) {
            Some(place @ 0..9) => write!(f, "{}", place + 1),
            _ => std::fmt::Debug::fmt(self, f),
        }
    }
}
