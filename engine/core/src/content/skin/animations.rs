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
#[schemars(extend("sentence" = "{name}: {frames} {frames|frame|frames} from frame {first} {order} at {rate} a second"))]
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
    /// The order in which its frames are shown.
    pub order: FrameOrder,
    /// How many milliseconds each frame is shown for, from the first. Any further frames follow the rate.
    #[schemars(inner(range(min = 1, max = 65_535)), extend("show" = "rare", "label" = "Milliseconds for each frame"))]
    pub durations: Vec<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FrameOrder {
    /// From the first frame to the last.
    #[default]
    Forwards,
    /// From the last frame to the first.
    Backwards,
    /// From the first frame to the last, and back.
    ThereAndBack,
    /// From the last frame to the first, and back.
    BackAndThere,
}

const MICROS_IN_A_SECOND: u64 = 1_000_000;

impl Clip {
    /// One round: each frame, counted from 0 in the sheet, with the microseconds that it is shown for. A round that
    /// turns back shows neither end twice.
    fn round(&self) -> impl Iterator<Item = (u32, u64)> {
        let last = self.frames.saturating_sub(1);
        let turns = matches!(self.order, FrameOrder::ThereAndBack | FrameOrder::BackAndThere);
        let starts_at_end = matches!(self.order, FrameOrder::Backwards | FrameOrder::BackAndThere);
        let usual = MICROS_IN_A_SECOND / u64::from(self.rate.max(1));
        (0..=last).chain((1..if turns { last } else { 1 }).rev()).map(move |step| {
            let place = if starts_at_end { last - step } else { step };
            let micros = self.durations.get(place as usize).map_or(usual, |millis| u64::from(*millis).max(1) * 1000);
            (self.first.saturating_sub(1) + place, micros)
        })
    }

    /// How many microseconds one round takes.
    pub fn micros(&self) -> u64 {
        self.round().map(|(_, micros)| micros).sum()
    }

    /// The frame of the sheet, counted from 0, that is shown so long after the clip began. Unless it `loops`, it stays
    /// where its round ends.
    pub fn frame_at(&self, micros: u64, loops: bool) -> u32 {
        let mut left = if loops { micros % self.micros() } else { micros };
        let mut shown = 0;
        for (frame, lasts) in self.round() {
            shown = frame;
            let Some(later) = left.checked_sub(lasts) else { break };
            left = later;
        }
        shown
    }
}

impl AnimationEntry {
    pub fn clip(&self, name: &str) -> Option<&Clip> {
        self.clips.iter().find(|clip| clip.name == name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tenths(order: FrameOrder, durations: &[u32], loops: bool) -> [u32; 7] {
        let clip = Clip { name: String::new(), first: 5, frames: 3, rate: 10, order, durations: durations.into() };
        std::array::from_fn(|tenth| clip.frame_at(tenth as u64 * 100_000, loops))
    }

    #[test]
    fn a_clip_follows_its_order_and_its_durations() {
        assert_eq!(tenths(FrameOrder::Forwards, &[], true), [4, 5, 6, 4, 5, 6, 4]);
        assert_eq!(tenths(FrameOrder::Backwards, &[], false), [6, 5, 4, 4, 4, 4, 4]);
        assert_eq!(tenths(FrameOrder::ThereAndBack, &[], true), [4, 5, 6, 5, 4, 5, 6]);
        assert_eq!(tenths(FrameOrder::BackAndThere, &[300], true), [6, 5, 4, 4, 4, 5, 6]);
    }
}
