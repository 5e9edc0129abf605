//! Projectiles and areas: all that is put into a room to hit someone.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Aim;
use crate::declare::fields::Steps;
use crate::number::Number;

/// Something that hits whom it meets: a shot, a swing, a beam, an aura, a pool or a mark on the ground.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Projectile", extend("section" = "projectiles", "plural" = "Projectiles", "icon" = "move-up-right"))]
#[schemars(extend("category" = "Rooms"))]
pub struct ProjectileEntry {
    /// What kind of projectile it is. A shot is used up by hitting. The others are areas, which hit all who are in them.
    #[schemars(extend("label" = "Is"))]
    pub form: ShotForm,
    /// How wide it is: a shot from 0.1 to 4, and an area up to 40. A circle and an arc reach half as far.
    #[schemars(extend("default" = 0.4, "unit" = "cells"))]
    pub size: Number,
    /// How wide the arc opens.
    #[schemars(range(min = 1, max = 360), extend("default" = 120, "label" = "Opens", "unit" = "degrees"))]
    #[schemars(extend("only_with" = ["form", ["arc"]]))]
    pub arc: u32,
    /// How it gets about.
    #[schemars(extend("label" = "It"))]
    pub motion: ShotMotion,
    /// How fast it flies, up to 30. An orbit quickens with whatever rules multiply this by.
    #[schemars(extend("default" = 8, "unit" = "cells a second", "only_with" = ["motion", FLYING]))]
    pub speed: Number,
    /// How far it flies, or how long a beam is.
    #[schemars(extend("default" = 20, "unit" = "cells"))]
    pub range: Number,
    /// How far ahead of whoever shoots it it starts. It keeps that distance if it orbits or is attached.
    #[schemars(extend("default" = 0, "label" = "Starts", "unit" = "cells ahead"))]
    pub offset: Number,
    /// How long it takes to go round once. With a negative time it goes against the clock.
    #[schemars(extend("default" = 2, "label" = "Goes round in", "unit" = "seconds"))]
    #[schemars(extend("only_with" = ["motion", ["orbits"]]))]
    pub orbit_seconds: Number,
    /// How long it lasts. With 0 it strikes once, and is gone.
    #[schemars(extend("label" = "Lasts", "unit" = "seconds", "unset" = "no set time"))]
    pub seconds: Option<Number>,
    /// For so long it is only a mark that shows where it will strike.
    #[schemars(extend("default" = 0, "label" = "Warns for", "unit" = "seconds"))]
    pub warning_seconds: Number,
    /// How quickly it turns toward the nearest opponent within 10 cells.
    #[schemars(extend("default" = 0, "label" = "Seeks", "unit" = "degrees a second", "only_with" = ["motion", FLYING]))]
    pub homing: Number,
    /// How quickly it turns with the clock by itself, which curves a shot and sweeps a beam.
    #[schemars(extend("default" = 0, "label" = "Spins", "unit" = "degrees a second", "show" = "rare"))]
    pub spin: Number,
    /// How many it passes through before it stops.
    #[schemars(range(max = 1000), extend("default" = 0, "label" = "Pierces", "unit" = "opponents"))]
    #[schemars(extend("only_with" = ["form", ["shot"]]))]
    pub pierce: u32,
    /// How often it comes back off a wall.
    #[schemars(range(max = 1000), extend("default" = 0, "unit" = "times", "only_with" = ["motion", FLYING]))]
    pub bounces: u32,
    /// How often it goes on from a hit to the nearest opponent whom it has not hit.
    #[schemars(range(max = 1000), extend("default" = 0, "unit" = "times", "only_with" = ["form", ["shot"]]))]
    pub jumps: u32,
    /// How far a jump can go, up to 20.
    #[schemars(extend("default" = 3, "label" = "Jumps up to", "unit" = "cells", "show" = "rare"))]
    pub jump_range: Number,
    /// Whether it hits someone more than once.
    #[schemars(extend("label" = "Hits each"))]
    pub repeats: Repeats,
    /// How long it is from one pulse to the next, and until the first.
    #[schemars(extend("default" = 0.5, "label" = "Pulses every", "unit" = "seconds"))]
    #[schemars(extend("only_with" = ["repeats", ["pulsing"]]))]
    pub pulse_seconds: Number,
    /// Whom it can hit, as seen by whoever shot it.
    #[schemars(extend("label" = "Can hit", "show" = "rare"))]
    pub victims: Aim,
    /// Walls neither stop it nor cut a beam short.
    #[schemars(extend("show" = "rare"))]
    pub passes_walls: bool,
    /// What happens. “You” are whoever shot it, and “the target” is whom it hits.
    #[schemars(extend("label" = "When it hits", "opens" = ["target"], "said" = true))]
    #[schemars(extend("start" = [{ "kind": "damage", "amount": 1 }]))]
    pub program: Steps,
    /// What happens each time that it runs into a wall.
    #[schemars(extend("label" = "When it meets a wall", "show" = "rare"))]
    pub at_wall: Steps,
    /// What happens as it is used up, stopped or over. Shoot from “this” to leave something where it is.
    #[schemars(extend("label" = "When it ends"))]
    pub at_end: Steps,
    /// How often the steps “On its way” run.
    #[schemars(extend("default" = 0.25, "label" = "On its way, every", "unit" = "seconds", "show" = "rare"))]
    pub every_seconds: Number,
    /// What happens again and again while it lasts, such as leaving a trail.
    #[schemars(extend("label" = "On its way", "show" = "rare"))]
    pub meanwhile: Steps,
}

const FLYING: [&str; 2] = ["flies", "returns"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ShotForm {
    /// A small round thing that hits one at a time.
    #[default]
    #[schemars(title = "a shot")]
    Shot,
    /// A blast, an aura, a pool or a blade.
    #[schemars(title = "a circle")]
    Circle,
    /// A slice of a circle, such as a swing or a breath.
    #[schemars(title = "an arc")]
    Arc,
    /// A straight strip, as far as its range or the first wall.
    #[schemars(title = "a beam")]
    Beam,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ShotMotion {
    /// It goes on until its range is used up, or a wall stops it.
    #[default]
    Flies,
    /// It flies out, and then back to whoever shot it. It can hit each on both ways.
    #[schemars(title = "flies and returns")]
    Returns,
    /// It does not move.
    #[schemars(title = "stays where it is put")]
    Stays,
    /// It goes along with the fighter from whom it was shot.
    #[schemars(title = "is attached")]
    Attached,
    /// It goes along with that fighter, and points the way that they face.
    #[schemars(title = "is held out ahead")]
    Held,
    /// It circles that fighter.
    Orbits,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Repeats {
    /// No one is hit twice, unless it has bounced or turned back since.
    #[default]
    Once,
    /// Someone can be hit again once they have been out of it.
    #[schemars(title = "once a pass")]
    EachPass,
    /// At each pulse it hits whoever is in it.
    #[schemars(title = "at every pulse")]
    Pulsing,
}
