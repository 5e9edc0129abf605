//! Rooms, and the dungeons that are made of them.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{Amount, CaveStepId, Condition, Ref, section};
use crate::number::Number;

/// The letters of a room's grid. Each stands for the tile at its place in the room's legend.
pub const GRID_LETTERS: &str = ".#~abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789";

/// The width and the height of a room that has not been painted.
pub const PLAIN_ROOM: [usize; 2] = [15, 11];

/// One screen of tiles that is played in real time, with what is in it and what opens its doors.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Room", extend("section" = "rooms", "plural" = "Rooms", "icon" = "door-open", "category" = "Rooms"))]
pub struct RoomEntry {
    /// Its closed doors open once this holds. With “always”, a visit is enough.
    #[schemars(extend("default" = { "kind": "no_enemies" }, "label" = "Cleared when"))]
    pub challenge: Condition,
    /// Clearing it wins the dungeon.
    #[serde(rename = "final")]
    #[schemars(extend("label" = "Wins the level"))]
    pub is_final: bool,
    /// It cannot be cleared without these, so a dungeon never lets a hero in before they can be had.
    #[schemars(extend("label" = "Needs", "unset" = "no weapon"))]
    pub needs: Vec<Ref<section::Weapons>>,
    /// Enemies keep coming until it is cleared, each kind at its own interval.
    #[schemars(extend("label" = "Enemies spawn"))]
    pub spawns: bool,
    /// Only enemies with one of these tags spawn.
    #[schemars(extend("label" = "With tags", "unset" = "any", "only_with" = ["spawns", []]))]
    pub spawn_tags: Vec<Ref<section::Tags>>,
    /// The most enemies at once. None spawns, and no wave comes again, while there are this many.
    #[schemars(range(min = 1, max = 20_000), extend("default" = 300, "label" = "Up to", "unit" = "enemies at once"))]
    pub most_enemies: u32,
    /// After this long a room with spawns or waves counts as cleared, whatever its challenge.
    #[schemars(extend("label" = "Survived after", "unit" = "seconds", "unset" = "no set time"))]
    pub duration_seconds: Option<Number>,
    /// How many cells wide the cave is.
    #[schemars(range(min = 3, max = 1024), extend("default" = 48, "label" = "Cave of", "only_with" = ["cave", []]))]
    pub cave_width: u32,
    /// How many cells high it is.
    #[schemars(range(min = 3, max = 1024), extend("default" = 32, "label" = "by", "unit" = "cells"))]
    #[schemars(extend("only_with" = ["cave", []]))]
    pub cave_height: u32,
    /// What the cave's floor looks like.
    #[schemars(extend("label" = "Floor", "unset" = "plain", "only_with" = ["cave", []]))]
    pub cave_floor: Option<Ref<section::Tiles>>,
    /// What its walls look like.
    #[schemars(extend("label" = "Walls", "unset" = "plain", "only_with" = ["cave", []]))]
    pub cave_wall: Option<Ref<section::Tiles>>,
    /// Steps that make its tiles afresh for each run, in place of the painted ones. They start from bare floor.
    #[schemars(extend("label" = "Cave steps", "show" = "rare"))]
    pub cave: Vec<CaveStepId>,
    /// Where the hero stands if they come in by no door.
    #[schemars(range(max = 1023), extend("show" = "rare", "label" = "Start at x", "unset" = "the middle"))]
    pub start_x: Option<u32>,
    /// Counted from 0 at the top.
    #[schemars(range(max = 1023), extend("show" = "rare", "label" = "Start at y", "unset" = "the middle"))]
    pub start_y: Option<u32>,
    /// The tiles that the grid's letters stand for: first “.”, then “#”, “~”, “a”, “b” and so on.
    #[schemars(extend("show" = "managed"))]
    pub legend: Vec<Ref<section::Tiles>>,
    /// A line of letters for each row of tiles, from the top. With none, it is plain ground with a wall around it.
    #[schemars(extend("show" = "managed"))]
    pub grid: Vec<String>,
    /// Who is in it.
    #[schemars(extend("label" = "Enemies and friends"))]
    pub enemies: Vec<PlacedEnemy>,
    /// The items that lie in it.
    pub items: Vec<PlacedItem>,
    /// The weapons that lie in it.
    pub weapons: Vec<PlacedWeapon>,
    /// The relics that lie in it.
    #[schemars(extend("show" = "rare"))]
    pub relics: Vec<PlacedRelic>,
    /// The things that lie in it, and that are drawn from a pool as the heroes first come in.
    #[schemars(extend("label" = "From pools", "show" = "rare"))]
    pub wares: Vec<PlacedWare>,
    /// Who comes as time passes.
    pub waves: Vec<super::Wave>,
    /// Where its doors are, and what they are when it is played alone. A dungeon puts any others in the middle of their
    /// walls.
    pub doors: Vec<PlacedDoor>,
}

/// One cell, or an area in which several stand at random.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Spot {
    /// Counted from 0 at the left.
    #[schemars(range(max = 1023))]
    pub x: u32,
    /// Counted from 0 at the top.
    #[schemars(range(max = 1023))]
    pub y: u32,
    /// How many there are.
    #[schemars(extend("default" = 1, "opens" = ["dice"]))]
    pub count: Amount,
    /// How many cells wide the area is in which they stand at random.
    #[schemars(range(min = 1, max = 1024), extend("default" = 1))]
    pub width: u32,
    /// How many cells high that area is.
    #[schemars(range(min = 1, max = 1024), extend("default" = 1))]
    pub height: u32,
}

/// An enemy or a friend in a room.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Enemy", extend("icon" = "skull"))]
#[schemars(extend("sentence" = "[?{count} × ]{enemy} at {x} {y}[? within {width} by {height}]"))]
pub struct PlacedEnemy {
    /// Who it is.
    pub enemy: Ref<section::Enemies>,
    #[serde(flatten)]
    pub spot: Spot,
    /// The way that it faces at first.
    #[schemars(extend("default" = "south"))]
    pub facing: Compass,
    /// It is on the heroes' side.
    #[schemars(extend("label" = "As a friend"))]
    pub ally: bool,
    /// A mutation that it always has.
    pub mutation: Option<Ref<section::Mutations>>,
}

/// An item in a room.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Item", extend("icon" = "flask-conical"))]
#[schemars(extend("sentence" = "[?{count} × ]{item} at {x} {y}[? within {width} by {height}]"))]
pub struct PlacedItem {
    /// Which item.
    pub item: Ref<section::Items>,
    #[serde(flatten)]
    pub spot: Spot,
    #[serde(flatten)]
    pub tag: PriceTag,
}

/// A weapon in a room.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Weapon", extend("icon" = "wand"))]
#[schemars(extend("sentence" = "[?{count} × ]{weapon} at {x} {y}[? within {width} by {height}]"))]
pub struct PlacedWeapon {
    /// Which weapon.
    pub weapon: Ref<section::Weapons>,
    #[serde(flatten)]
    pub spot: Spot,
    #[serde(flatten)]
    pub tag: PriceTag,
}

/// A relic in a room.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Relic", extend("icon" = "gem"))]
#[schemars(extend("sentence" = "[?{count} × ]{relic} at {x} {y}[? within {width} by {height}]"))]
pub struct PlacedRelic {
    /// Which relic.
    pub relic: Ref<section::Relics>,
    #[serde(flatten)]
    pub spot: Spot,
    #[serde(flatten)]
    pub tag: PriceTag,
}

/// Something in a room that is drawn from a pool.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "From a pool", extend("icon" = "boxes"))]
#[schemars(extend("sentence" = "{count} from {pool} at {x} {y}[? within {width} by {height}]"))]
pub struct PlacedWare {
    /// Where it is drawn from.
    pub pool: Ref<section::Pools>,
    #[serde(flatten)]
    pub spot: Spot,
    #[serde(flatten)]
    pub tag: PriceTag,
}

/// What it takes to pick something up off the floor.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct PriceTag {
    /// It is bought with this, by walking onto it. Whoever cannot pay leaves it lying.
    #[schemars(extend("label" = "Paid in", "unset" = "free"))]
    pub currency: Option<Ref<section::Resources>>,
    /// How much of that it takes.
    #[schemars(extend("unset" = "its usual price", "opens" = ["dice"]))]
    pub price: Option<Amount>,
}

/// A door in one wall of a room.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Door", extend("icon" = "door-closed"))]
#[schemars(extend("sentence" = "The {side} door is {state}[? with {key}][? at {at}]"))]
pub struct PlacedDoor {
    /// Which wall.
    pub side: Compass,
    /// What it is when the room is played alone.
    pub state: DoorState,
    /// The item that a locked door needs.
    pub key: Option<Ref<section::Items>>,
    /// Where along its wall it is, counted from 0.
    #[schemars(range(max = 1023), extend("unset" = "the middle"))]
    pub at: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Compass {
    #[default]
    North,
    East,
    South,
    West,
}

#[doc(hidden)]
impl Compass {
    pub const ALL: [Self; 4] = [Self::North, Self::East, Self::South, Self::West];

    #[must_use]
    pub fn opposite(self) -> Self {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// One cell that way. South is down, where y grows.
    pub fn step(self) -> [i32; 2] {
        [[0, -1], [1, 0], [0, 1], [-1, 0]][self as usize]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoorState {
    /// It opens once the room is cleared.
    #[default]
    Closed,
    /// It opens once the room is cleared and a hero holds its key.
    Locked,
    /// It can be walked through at any time.
    Open,
    /// It looks like wall until a step changes that.
    Hidden,
}

/// The part of a map rule that makes a dungeon.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct DungeonRules {
    /// The room at the centre, where the hero starts.
    #[schemars(extend("label" = "Starts in", "only_with" = ["generator", ["grown", "one_room"]]))]
    pub start: Option<Ref<section::Rooms>>,
    /// How many rooms it has, those of the chains included.
    #[schemars(range(min = 1, max = 400), extend("default" = 10, "label" = "Grows to", "unit" = "rooms"))]
    #[schemars(extend("only_with" = ["generator", ["grown"]]))]
    pub room_count: u32,
    /// How many layouts are tried before the rule counts as impossible.
    #[schemars(range(min = 1, max = 1000), extend("default" = 48, "label" = "Gives up after", "unit" = "tries"))]
    #[schemars(extend("only_with" = ["generator", DUNGEONS]))]
    pub tries: u32,
    /// The rooms that it grows with, by weight.
    #[schemars(extend("label" = "Other rooms", "only_with" = ["generator", ["grown"]]))]
    pub fillers: Vec<Filler>,
    /// Rooms that must come in order, each opening only off the one before.
    #[schemars(extend("only_with" = ["generator", ["grown"]]))]
    pub chains: Vec<Chain>,
    /// Items, such as keys, that are each put in a random room other than the first and the final.
    #[schemars(extend("label" = "Hides", "unset" = "nothing", "only_with" = ["generator", DUNGEONS]))]
    pub scattered: Vec<Ref<section::Items>>,
    /// The rooms of the dungeon. The hero starts in the first.
    #[schemars(extend("label" = "Rooms", "only_with" = ["generator", ["drawn_dungeon"]]))]
    pub chambers: Vec<DrawnChamber>,
    /// The doors between them.
    #[schemars(extend("only_with" = ["generator", ["drawn_dungeon"]]))]
    pub doors: Vec<DrawnDoor>,
}

const DUNGEONS: [&str; 2] = ["grown", "drawn_dungeon"];

/// A room that a dungeon grows with.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Room", extend("icon" = "door-open", "sentence" = "{room} with weight {weight}"))]
pub struct Filler {
    /// Which room.
    pub room: Ref<section::Rooms>,
    /// With twice the weight it comes twice as often.
    #[schemars(range(min = 1, max = 1_000_000), extend("default" = 1))]
    pub weight: u32,
}

/// Rooms that each open off the one before. The first opens off any room that is in no chain.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Chain", extend("icon" = "link", "sentence" = "One after the other"))]
pub struct Chain {
    /// The rooms, in order.
    pub rooms: Vec<Link>,
}

/// One room of a chain.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Room", extend("icon" = "door-open", "sentence" = "{room}[? behind a door locked with {key}]"))]
pub struct Link {
    /// Which room.
    pub room: Ref<section::Rooms>,
    /// The item that the door into it is locked with.
    #[schemars(extend("label" = "Locked with"))]
    pub key: Option<Ref<section::Items>>,
}

/// One room of a dungeon that is drawn by hand.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Room", extend("icon" = "door-open", "sentence" = "{room} at {x} {y}"))]
pub struct DrawnChamber {
    /// Which room.
    pub room: Ref<section::Rooms>,
    /// Counted from 0 at the left.
    #[schemars(range(max = 31))]
    pub x: u32,
    /// Counted from 0 at the top.
    #[schemars(range(max = 31))]
    pub y: u32,
}

/// A door between two rooms of a dungeon that is drawn by hand.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Door", extend("icon" = "door-closed"))]
#[schemars(extend("sentence" = "The {side} door of {x} {y} is {state}[? with {key}]"))]
pub struct DrawnDoor {
    /// Of the room that it is in.
    #[schemars(range(max = 31))]
    pub x: u32,
    /// Of that room.
    #[schemars(range(max = 31))]
    pub y: u32,
    /// Which wall of that room.
    pub side: Compass,
    /// What it is at first, from both sides.
    pub state: DoorState,
    /// The item that a locked door needs.
    pub key: Option<Ref<section::Items>>,
}
