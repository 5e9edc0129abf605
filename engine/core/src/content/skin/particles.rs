//! Particles, which a layer gives off all the time and feedback in one burst.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Paint;

/// Many small things that fly and fade. Each differs a little from what is set here.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Particles {
    /// How many there are at once.
    #[schemars(range(min = 1, max = 300), extend("default" = 16))]
    pub count: u32,
    /// What each looks like.
    #[schemars(extend("label" = "Shape"))]
    pub grain: Grain,
    /// An icon in place of the shape.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// Their colour at first.
    #[schemars(extend("label" = "Colour", "default" = { "style": "accent" }))]
    pub color: Paint,
    /// Their colour at the end.
    #[schemars(extend("label" = "Fades to"))]
    pub fade: Option<Paint>,
    /// How large each is.
    #[schemars(range(min = 1, max = 400), extend("default" = 8))]
    pub size: u32,
    /// How large each is at its end, against its start.
    #[schemars(range(max = 1000), extend("default" = 40, "label" = "Ends at", "unit" = "%"))]
    pub end_size: u32,
    /// How far each would fly in a second.
    #[schemars(range(min = -4000, max = 4000), extend("default" = 200))]
    pub speed: i32,
    /// Where they fly: 0 is up, and 90 is to the right.
    #[schemars(range(min = -360, max = 360), extend("default" = 0, "unit" = "degrees"))]
    pub direction: i32,
    /// How wide a fan they fly in.
    #[schemars(range(max = 360), extend("default" = 360, "unit" = "degrees"))]
    pub spread: u32,
    /// How much speed they gain downward in a second.
    #[schemars(range(min = -8000, max = 8000), extend("default" = 0))]
    pub gravity: i32,
    /// How much of their layer, or of whatever they burst from, they start in.
    #[schemars(range(max = 400), extend("default" = 30, "unit" = "%"))]
    pub area: u32,
    /// They add their light to what is behind them.
    pub shines: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Grain {
    /// Round, with a sharp edge.
    Dots,
    /// Round and soft, like smoke or light.
    Puffs,
    /// Thin lines along their way.
    Sparks,
    /// Tumbling splinters.
    Shards,
    /// Upright squares, for pixel art.
    Squares,
}
