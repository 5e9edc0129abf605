//! Sprite sheets, cut into named clips.

use schemars::JsonSchema;
use serde::Deserialize;

/// A sheet of frames, cut into clips such as idle, attack, hurt and die. Name it in the look of a hero or an enemy.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Animation", extend("section" = "animations", "plural" = "Animations", "icon" = "film"))]
#[schemars(extend("category" = "Look and feel"))]
pub struct AnimationEntry {
    /// The picture that holds the frames, in a grid.
    #[schemars(extend("style" = "image", "label" = "Sheet"))]
    pub image: String,
    /// How many frames stand side by side.
    #[schemars(range(min = 1, max = 256), extend("default" = 1))]
    pub columns: u32,
    /// How many frames stand one above the other.
    #[schemars(range(min = 1, max = 256), extend("default" = 1))]
    pub rows: u32,
    /// How large a frame is drawn, against the room that its layout gives it.
    #[schemars(range(min = 10, max = 1000), extend("default" = 100, "unit" = "%"))]
    pub scale: u32,
    /// Where the figure's feet are in a frame, from its left edge.
    #[schemars(range(max = 100), extend("default" = 50, "label" = "Feet from the left", "unit" = "%"))]
    pub anchor_x: u32,
    /// Where the figure's feet are in a frame, from its top edge.
    #[schemars(range(max = 100), extend("default" = 100, "label" = "Feet from the top", "unit" = "%"))]
    pub anchor_y: u32,
    /// The first is shown while no feedback asks for another.
    #[schemars(extend("start" = [{ "name": "idle" }]))]
    pub clips: Vec<Clip>,
}

/// Some frames that follow each other in the sheet, row by row.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Clip", extend("icon" = "clapperboard"))]
#[schemars(extend("sentence" = "{name}: {frames} {frames|frame|frames} from frame {first}, at {rate} a second"))]
pub struct Clip {
    /// What feedback asks for it by. The default theme asks for attack, hurt and die.
    #[schemars(extend("style" = "identifier", "start" = "attack"))]
    pub name: String,
    /// Its first frame, counted from 1.
    #[schemars(range(min = 1, max = 65_536), extend("default" = 1))]
    pub first: u32,
    /// How many frames it has.
    #[schemars(range(min = 1, max = 1024), extend("default" = 1))]
    pub frames: u32,
    /// How many frames are shown in a second.
    #[schemars(range(min = 1, max = 60), extend("default" = 10))]
    pub rate: u32,
}

impl AnimationEntry {
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }
}
