//! What every layer has: where it is, when it is there, and how its states change it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Arrangement, Flow, Paint, SkinCondition};

/// Where a layer is in the one around it. Pinned to both sides it stretches, up to any width that it has. Pinned to
/// neither it is centred. In a row or a column, its pins are the margins around it.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
pub struct Pins {
    /// Its distance from the left edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub left: Option<i32>,
    /// Its distance from the right edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub right: Option<i32>,
    /// Its distance from the top edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub top: Option<i32>,
    /// Its distance from the bottom edge.
    #[schemars(range(min = -4000, max = 4000))]
    pub bottom: Option<i32>,
    /// With none, it takes all the width that there is.
    #[schemars(range(max = 4000))]
    pub width: Option<u32>,
    /// With none, it takes all the height that there is.
    #[schemars(range(max = 4000))]
    pub height: Option<u32>,
    /// The left edge that it is pinned to lies this far across the layer around it.
    #[schemars(range(min = -200, max = 300), extend("label" = "Left edge at", "unit" = "%"))]
    pub x_from: Option<i32>,
    /// The right edge that it is pinned to lies this far across.
    #[schemars(range(min = -200, max = 300), extend("label" = "Right edge at", "unit" = "%"))]
    pub x_to: Option<i32>,
    /// The top edge that it is pinned to lies this far down.
    #[schemars(range(min = -200, max = 300), extend("label" = "Top edge at", "unit" = "%"))]
    pub y_from: Option<i32>,
    /// The bottom edge that it is pinned to lies this far down.
    #[schemars(range(min = -200, max = 300), extend("label" = "Bottom edge at", "unit" = "%"))]
    pub y_to: Option<i32>,
    /// It is no larger than what it holds.
    #[schemars(extend("label" = "Fits its contents in"))]
    pub fits: Option<Fits>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Fits {
    Height,
    Width,
    #[schemars(title = "width and height")]
    Both,
    Neither,
}

impl Pins {
    /// These pins under a state's. A state that pins a side places the layer anew along that axis.
    #[must_use]
    pub fn under(self, state: &Self) -> Self {
        let [across, down] = [state.left.or(state.right), state.top.or(state.bottom)]
            .map(|pin| if pin.is_some() { state } else { &self });
        Self {
            left: across.left,
            right: across.right,
            width: state.width.or(across.width),
            top: down.top,
            bottom: down.bottom,
            height: state.height.or(down.height),
            x_from: state.x_from.or(self.x_from),
            x_to: state.x_to.or(self.x_to),
            y_from: state.y_from.or(self.y_from),
            y_to: state.y_to.or(self.y_to),
            fits: state.fits.or(self.fits),
        }
    }
}

/// How something is drawn apart from its place, with all that is inside it.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
pub struct Stance {
    /// How far to the right it is drawn.
    #[schemars(range(min = -4000, max = 4000), extend("default" = 0, "label" = "Shifted right"))]
    pub x: i32,
    /// How far down it is drawn.
    #[schemars(range(min = -4000, max = 4000), extend("default" = 0, "label" = "Shifted down"))]
    pub y: i32,
    /// How large it is drawn.
    #[schemars(range(max = 1000), extend("default" = 100, "unit" = "%"))]
    pub scale: u32,
    /// How far it is turned, clockwise.
    #[schemars(range(min = -720, max = 720), extend("default" = 0, "label" = "Turned", "unit" = "degrees"))]
    pub turn: i32,
    /// How much it hides of what is behind it.
    #[schemars(range(max = 100), extend("default" = 100, "unit" = "%"))]
    pub opacity: u32,
}

/// The fields that every kind of layer has, besides its pins and its stance.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct LayerBasics {
    /// What you call it. Players never see this.
    pub name: String,
    /// It is there only while this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if", "unset" = "always"))]
    pub condition: Option<SkinCondition>,
    /// How it moves while nothing happens.
    pub idle: Idle,
    /// How it differs while it is hovered, playable, on a phone and so on. A later state goes before an earlier one.
    #[schemars(extend("show" = "rare"))]
    pub states: Vec<LayerState>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Idle {
    Still,
    /// It grows and shrinks a little.
    Pulse,
    /// It floats up and down.
    Bob,
    /// It swings from its top edge.
    Swing,
    /// It dims and brightens, as a flame does.
    Flicker,
    /// It turns slowly.
    Spin,
}

/// How a layer differs while a condition holds.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "State", extend("icon" = "toggle-right", "sentence" = "While {when}:"))]
pub struct LayerState {
    /// Its index in its list in the document, where some may have errors.
    #[schemars(skip)]
    pub index: usize,
    /// When it holds.
    #[schemars(extend("start" = { "kind": "in_state", "state": "hovered" }))]
    pub when: SkinCondition,
    #[serde(flatten)]
    pub pins: Pins,
    #[serde(flatten)]
    pub stance: Stance,
    /// How long its shift, scale, turn and opacity take to come and to go.
    #[schemars(range(max = 5000), extend("default" = 120, "unit" = "ms"))]
    pub takes: u32,
    /// The layer's colour meanwhile.
    #[schemars(extend("label" = "Colour"))]
    pub color: Option<Paint>,
    /// The colour that it fades to meanwhile.
    #[schemars(extend("label" = "Fades to"))]
    pub fade: Option<Paint>,
    /// Its border meanwhile.
    pub border: Option<Paint>,
    /// Its glow meanwhile.
    pub glow: Option<Paint>,
    /// The size of a text, or of a list's items, meanwhile.
    #[schemars(range(min = 1, max = 400))]
    pub size: Option<u32>,
    /// How a box places its layers meanwhile.
    pub flow: Option<Flow>,
    /// How a list places its items meanwhile.
    pub arrange: Option<Arrangement>,
}
