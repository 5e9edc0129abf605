//! The timeline of a room: who comes when, and in what formation.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::declare::fields::{Amount, Ref, Steps, section};
use crate::number::Number;

/// Enemies that come at a set time, once or again and again. With no enemy it is a break, in which nothing spawns.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Wave", extend("icon" = "waves", "synonyms" = "spawn horde elite boss break timeline"))]
#[schemars(extend("sentence" = "At {at_seconds} s {count} × {enemy}[? as {mutation}] {formation}[? every \
                                {every_seconds} s][? until {until_seconds} s]"))]
pub struct Wave {
    /// When it first comes, counted from the heroes' coming into the room.
    #[schemars(extend("default" = 0, "label" = "At", "unit" = "seconds"))]
    pub at_seconds: Number,
    /// Who comes.
    #[schemars(extend("unset" = "no one (a break)", "start" = "any"))]
    pub enemy: Option<Ref<section::Enemies>>,
    /// How many come each time.
    #[schemars(extend("default" = 1, "start" = 6, "opens" = ["dice"]))]
    pub count: Amount,
    /// How they stand as they come.
    pub formation: Formation,
    /// How long it is until they come again.
    #[schemars(extend("label" = "Again every", "unit" = "seconds", "unset" = "only once"))]
    pub every_seconds: Option<Number>,
    /// From then on they no longer come, or the break is over.
    #[schemars(extend("label" = "Until", "unit" = "seconds", "unset" = "the end"))]
    pub until_seconds: Option<Number>,
    /// They appear at least this far from the hero, if the room allows. At 18 cells they are out of sight.
    #[schemars(extend("default" = 18, "label" = "At a distance of", "unit" = "cells"))]
    pub distance: Number,
    /// A mutation that all of them have, as an elite does.
    pub mutation: Option<Ref<section::Mutations>>,
    /// While one of this kind stands, nothing spawns and no wave comes again. That suits a boss.
    #[schemars(extend("label" = "Holds the others back"))]
    pub holds_back: bool,
    /// What happens as it first comes, such as a hint or a cue.
    #[schemars(extend("label" = "As it starts", "show" = "rare"))]
    pub program: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Formation {
    /// Each from a side of its own, at random.
    #[schemars(title = "from all sides")]
    Scattered,
    /// Evenly around the hero.
    #[schemars(title = "in a ring")]
    Ring,
    /// Side by side, from one side.
    #[schemars(title = "in a line")]
    Line,
    /// Close together, from one side.
    #[schemars(title = "in a pack")]
    Pack,
}
