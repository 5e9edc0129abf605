//! The kinds of layer. A layer that shows something which its subject does not have is left out.

use schemars::JsonSchema;
use serde::de::Error;
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::{Caption, Collection, Command, LayerBasics, Paint, Particles, Pins, SkinAmount, Stance};
use crate::declare::fields::schema;

/// One node of a layout.
#[derive(Clone, Debug)]
pub struct Layer {
    pub basics: LayerBasics,
    pub pins: Pins,
    pub stance: Stance,
    pub kind: LayerKind,
    /// Its index in its list in the document, where some may be switched off.
    pub index: usize,
}
schema!(Layer, |_| { "node": "layer" });

#[derive(Clone, Debug)]
pub enum LayerKind {
    Box(BoxLayer),
    Picture(PictureLayer),
    Text(TextLayer),
    Gauge(GaugeLayer),
    Button(ButtonLayer),
    List(ListLayer),
    Part(PartLayer),
    Particles(ParticlesLayer),
    Arrow(ArrowLayer),
    Room,
}

impl<'de> Deserialize<'de> for Layer {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &Value::deserialize(deserializer)?;
        let read = || {
            let kind = match fields["kind"].as_str().unwrap_or_default() {
                "box" => LayerKind::Box(Deserialize::deserialize(fields)?),
                "picture" => LayerKind::Picture(Deserialize::deserialize(fields)?),
                "text" => LayerKind::Text(Deserialize::deserialize(fields)?),
                "gauge" => LayerKind::Gauge(Deserialize::deserialize(fields)?),
                "button" => LayerKind::Button(Deserialize::deserialize(fields)?),
                "list" => LayerKind::List(Deserialize::deserialize(fields)?),
                "part" => LayerKind::Part(Deserialize::deserialize(fields)?),
                "particles" => LayerKind::Particles(Deserialize::deserialize(fields)?),
                "arrow" => LayerKind::Arrow(Deserialize::deserialize(fields)?),
                "room_view" => LayerKind::Room,
                other => return Err(serde_json::Error::custom(other)),
            };
            Ok(Self {
                basics: Deserialize::deserialize(fields)?,
                pins: Deserialize::deserialize(fields)?,
                stance: Deserialize::deserialize(fields)?,
                kind,
                index: Deserialize::deserialize(&fields["index"])?,
            })
        };
        read().map_err(D::Error::custom)
    }
}

/// A shape with a fill, a border and a glow, or just a group of the layers inside it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Box", extend("kind" = "box", "category" = "Layers", "icon" = "square"))]
#[schemars(extend("sentence" = "Box[? {name}]"))]
#[schemars(extend("synonyms" = "rectangle circle panel frame group shape"))]
pub struct BoxLayer {
    /// Its outline.
    pub shape: Figure,
    /// How round the corners of a rectangle are.
    #[schemars(range(max = 2000), extend("default" = 0))]
    pub corners: u32,
    /// How round its two lower corners are, if they differ.
    #[schemars(range(max = 2000), extend("label" = "Lower corners"))]
    pub corners_below: Option<u32>,
    /// How many points a star has, or how many rays or peaks there are.
    #[schemars(range(min = 2, max = 64), extend("default" = 12))]
    pub points: u32,
    /// Another number gives other peaks.
    #[schemars(range(max = 9999), extend("default" = 0))]
    pub seed: u32,
    /// What it is filled with.
    #[schemars(extend("label" = "Fill", "start" = { "style": "accent" }))]
    pub color: Option<Paint>,
    /// The colour that its fill fades to.
    #[schemars(extend("label" = "Fades to"))]
    pub fade: Option<Paint>,
    /// Which way its fill fades.
    pub gradient: Gradient,
    /// The line along its edge.
    pub border: Option<Paint>,
    /// How thick that line is.
    #[schemars(range(min = 1, max = 200), extend("default" = 2))]
    pub border_width: u32,
    /// A soft light around it or, in black, its shadow.
    pub glow: Option<Paint>,
    /// How far the glow reaches.
    #[schemars(range(min = 1, max = 1000), extend("default" = 16))]
    pub glow_size: u32,
    /// How far below the box the glow lies.
    #[schemars(range(min = -200, max = 200), extend("default" = 0))]
    pub glow_drop: i32,
    /// Shapes and pictures inside it are cut off at its edge, and its border lies over them.
    pub clips: bool,
    /// How the layers inside it are placed.
    pub flow: Flow,
    /// The room between the layers of a row or a column.
    #[schemars(range(min = -200, max = 1000), extend("default" = 0))]
    pub gap: i32,
    /// The room between its edge and the layers inside it.
    #[schemars(range(max = 1000), extend("default" = 0))]
    pub padding: u32,
    /// Where the layers of a row or a column stand if they do not fill it.
    pub align: Alignment,
    /// What is too large for it can be scrolled.
    pub scrolls: bool,
    /// What is inside it.
    pub layers: Vec<Layer>,
}

/// The outline of a box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Figure {
    /// With square or round corners.
    Rectangle,
    /// Round.
    Ellipse,
    /// A bar with a point at each end.
    Pointed,
    /// A bar with a notch at each end.
    Ribbon,
    /// Flat above and pointed below.
    Shield,
    /// A square that stands on a corner.
    Diamond,
    /// With its point up.
    Triangle,
    /// With as many points as you set.
    Star,
    /// Thin, and sharp at both ends, like a slash.
    Blade,
    /// Beams from its middle.
    Rays,
    /// A jagged skyline that rises from its lower edge.
    Hills,
    /// Thin peaks that hang from its upper edge.
    Spikes,
}

/// Which way a fill fades.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Gradient {
    /// From the top to the bottom.
    #[schemars(title = "downward")]
    Down,
    /// From the left to the right.
    #[schemars(title = "to the right")]
    Across,
    /// From the middle to the edge.
    Outward,
    /// From a point above the middle, as on a ball.
    #[schemars(title = "from a highlight")]
    Highlight,
}

/// How a box places the layers inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Flow {
    /// Each by its own pins.
    #[schemars(title = "by their pins")]
    Free,
    /// Side by side. Those with no width share what is left.
    #[schemars(title = "in a row")]
    Row,
    /// One below the other. Those with no height share what is left.
    #[schemars(title = "in a column")]
    Column,
}

/// Where something stands in the room that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Alignment {
    /// Centred.
    #[schemars(title = "in the middle")]
    Middle,
    /// At the left or the top.
    #[schemars(title = "at the start")]
    Start,
    /// At the right or the bottom.
    #[schemars(title = "at the end")]
    End,
}

/// A picture, an animation or an icon.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Picture", extend("kind" = "picture", "category" = "Layers", "icon" = "image"))]
#[schemars(extend("sentence" = "Picture[? {name}] of {shows}"))]
#[schemars(extend("synonyms" = "image icon art sprite portrait"))]
pub struct PictureLayer {
    /// Where the picture comes from.
    pub shows: PictureSource,
    /// A picture of the game, also for whatever has none of its own.
    #[schemars(extend("style" = "image"))]
    pub image: String,
    /// An icon, for where there is no picture.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// The colour of an icon. With none, it has that of its look.
    #[schemars(extend("label" = "Colour"))]
    pub color: Option<Paint>,
    /// An icon has one colour, with no light and no outline.
    pub flat: bool,
    /// How a picture is fitted to the layer.
    pub fit: PictureFit,
    /// How many pixels along each edge of a nine-slice picture keep their size.
    #[schemars(range(min = 1, max = 1000), extend("default" = 16, "unit" = "pixels"))]
    pub slice: u32,
    /// How much is cut off the picture at the left.
    #[schemars(range(max = 95), extend("default" = 0, "unit" = "%"))]
    pub crop_left: u32,
    /// How much is cut off at the right.
    #[schemars(range(max = 95), extend("default" = 0, "unit" = "%"))]
    pub crop_right: u32,
    /// How much is cut off at the top.
    #[schemars(range(max = 95), extend("default" = 0, "unit" = "%"))]
    pub crop_top: u32,
    /// How much is cut off at the bottom.
    #[schemars(range(max = 95), extend("default" = 0, "unit" = "%"))]
    pub crop_bottom: u32,
    /// It is the fighter themselves: it stands on its lower edge, breathes, and is what feedback moves.
    #[schemars(extend("label" = "Is the figure"))]
    pub figure: bool,
}

/// Where a layer's picture comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PictureSource {
    /// The animation, picture, shape or icon of whatever is being drawn.
    #[schemars(title = "its own look")]
    Own,
    /// The layer's picture or icon.
    #[schemars(title = "a set picture")]
    Fixed,
    /// The picture that the scene, the fight, the act or the theme has for behind everything.
    #[schemars(title = "the background")]
    Background,
    /// The theme's picture for the body of cards.
    #[schemars(title = "the card frame")]
    CardFrame,
    /// The theme's picture of the game's name.
    #[schemars(title = "the logo")]
    Logo,
}

/// How a picture is fitted to its layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum PictureFit {
    /// All of it shows.
    #[schemars(title = "whole")]
    Inside,
    /// It fills the layer, and what is over is cut off.
    #[schemars(title = "covering")]
    Cover,
    /// It takes the layer's shape.
    #[schemars(title = "stretched")]
    Stretch,
    /// Its corners keep their size, and its edges and middle stretch.
    #[schemars(title = "as nine slices")]
    NineSlice,
}

/// Words and numbers, which wrap and then shrink until they fit.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Text", extend("kind" = "text", "category" = "Layers", "icon" = "type"))]
#[schemars(extend("sentence" = "Text[? {name}]: {text}"))]
#[schemars(extend("synonyms" = "label words name rules"))]
pub struct TextLayer {
    /// What it says. {name}, {text}, {amount} and other facts are filled in, and *stars* mark a keyword.
    #[schemars(extend("style" = "caption", "start" = "{name}"))]
    pub text: Caption,
    /// A formula, for where the text says {number}.
    pub number: Option<SkinAmount>,
    /// The style whose font it has.
    #[schemars(extend("shape" = "reference", "section" = "styles", "default" = "body"))]
    pub font: String,
    /// The size of its letters.
    #[schemars(range(min = 1, max = 400), extend("default" = 18))]
    pub size: u32,
    /// The smallest size to which it shrinks.
    #[schemars(range(min = 1, max = 400), extend("default" = 10, "label" = "Shrinks to"))]
    pub least: u32,
    /// It never wraps.
    pub one_line: bool,
    /// The colour of its plain words.
    #[schemars(extend("label" = "Colour", "default" = { "style": "text" }))]
    pub color: Paint,
    /// The colour of its keywords.
    #[schemars(extend("label" = "Keywords", "default" = { "style": "keyword" }))]
    pub keyword: Paint,
    /// The colour of a number that is higher than printed.
    #[schemars(extend("default" = { "style": "good" }))]
    pub raised: Paint,
    /// The colour of a number that is lower than printed.
    #[schemars(extend("default" = { "style": "bad" }))]
    pub lowered: Paint,
    /// The style whose font keywords and changed numbers have.
    #[schemars(extend("shape" = "reference", "section" = "styles", "label" = "Bold font", "default" = "bold"))]
    pub bold: String,
    /// A line around each letter.
    #[schemars(extend("label" = "Outline"))]
    pub border: Option<Paint>,
    /// A shadow under each letter.
    #[schemars(extend("label" = "Shadow"))]
    pub glow: Option<Paint>,
    /// Where its lines stand from left to right.
    pub align: Alignment,
    /// Where it stands from top to bottom.
    #[schemars(extend("label" = "Align vertically"))]
    pub align_down: Alignment,
    /// It is set in capital letters.
    pub capitals: bool,
    /// It leans.
    pub italic: bool,
}

/// A bar that is partly full. It shows what has just been lost, and what an aimed card would take.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Gauge", extend("kind" = "gauge", "category" = "Layers", "icon" = "battery-medium"))]
#[schemars(extend("sentence" = "Gauge[? {name}] of {value} out of {max}"))]
#[schemars(extend("synonyms" = "bar health meter progress"))]
pub struct GaugeLayer {
    /// How full it is.
    #[schemars(extend("default" = { "kind": "shown", "fact": "amount" }))]
    pub value: SkinAmount,
    /// The value at which it is full.
    #[schemars(extend("default" = { "kind": "shown", "fact": "max" }))]
    pub max: SkinAmount,
    /// An icon that fills up, in place of the bar.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// The colour of what is full.
    #[schemars(extend("label" = "Fill", "default" = { "style": "health" }))]
    pub color: Paint,
    /// The colour that this fades to, downward.
    #[schemars(extend("label" = "Fades to"))]
    pub fade: Option<Paint>,
    /// The colour of what is empty.
    #[schemars(extend("label" = "Behind", "default" = { "style": "black" }))]
    pub back: Paint,
    /// The colour of what has just been lost, or is about to be.
    #[schemars(extend("label" = "Loss"))]
    pub glow: Option<Paint>,
    /// The line along its edge.
    pub border: Option<Paint>,
    /// How round its corners are.
    #[schemars(range(max = 2000), extend("default" = 0))]
    pub corners: u32,
}

/// Something to press. It is drawn by another layout, for which its words are the name.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Button", extend("kind" = "button", "category" = "Layers", "icon" = "mouse-pointer-click"))]
#[schemars(extend("sentence" = "Button[? {name}] to {does}: {text}"))]
pub struct ButtonLayer {
    /// What pressing it does.
    pub does: Command,
    /// What it says.
    #[schemars(extend("style" = "caption", "start" = "Continue"))]
    pub text: Caption,
    /// The icon that its layout shows.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// The layout that draws it.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "label" = "Drawn by", "default" = "button"))]
    pub layout: String,
}

/// Repeats another layout for each of some things, such as the cards in hand or a fighter's statuses.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "List", extend("kind" = "list", "category" = "Layers", "icon" = "layout-grid"))]
#[schemars(extend("sentence" = "List[? {name}] of {of}, {arrange}"))]
#[schemars(extend("synonyms" = "repeat row grid fan hand"))]
pub struct ListLayer {
    /// What it shows.
    pub of: Collection,
    /// The layout that draws each. With none, cards and fighters have their usual one.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "label" = "Each drawn by"))]
    #[schemars(extend("unset" = "its usual layout"))]
    pub layout: Option<String>,
    /// How the items are placed.
    pub arrange: Arrangement,
    /// The room between items. Below 0, they overlap.
    #[schemars(range(min = -1000, max = 1000), extend("default" = 8))]
    pub gap: i32,
    /// How large the items are, against their layout.
    #[schemars(range(min = 1, max = 400), extend("default" = 100, "unit" = "%"))]
    pub size: u32,
    /// How small they may get in order to fit.
    #[schemars(range(min = 1, max = 400), extend("default" = 50, "label" = "Shrinks to", "unit" = "%"))]
    pub least: u32,
    /// Where the items stand if they do not fill it.
    pub align: Alignment,
    /// How far each card of a fan is turned from its neighbour.
    #[schemars(range(max = 30), extend("default" = 4, "unit" = "degrees"))]
    pub bend: u32,
    /// How large a card of a fan is while it is hovered, against its layout.
    #[schemars(range(min = 1, max = 400), extend("default" = 110, "unit" = "%"))]
    pub lifted: u32,
    /// The colour of the paths between the items of a map.
    #[schemars(extend("label" = "Paths"))]
    pub color: Option<Paint>,
    /// The colour of the paths that have been walked.
    #[schemars(extend("label" = "Walked paths"))]
    pub fade: Option<Paint>,
}

/// How a list places its items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Arrangement {
    /// Side by side. They shrink, and then overlap, to stay on one line.
    #[schemars(title = "in a row")]
    Row,
    /// One below the other.
    #[schemars(title = "in a column")]
    Column,
    /// In as many lines as they need.
    #[schemars(title = "in a grid")]
    Grid,
    /// As a hand of cards, which lifts the one that is hovered.
    #[schemars(title = "in a fan")]
    Fan,
    /// Each at its own place, with the floors from left to right.
    #[schemars(title = "as a map")]
    Map,
    /// Each at its own place, with the floors from the bottom to the top.
    #[schemars(title = "as an upright map")]
    MapUp,
}

/// Draws the same subject with another layout, so that several can share it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Another layout", extend("kind" = "part", "category" = "Layers", "icon" = "component"))]
#[schemars(extend("sentence" = "Draw[? {name}] with {layout}"))]
#[schemars(extend("synonyms" = "include reuse"))]
pub struct PartLayer {
    /// With none, a card or a fighter is drawn by its usual layout.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "unset" = "its usual layout"))]
    pub layout: Option<String>,
}

/// Gives off particles all the time, such as embers, dust or rain.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Particles", extend("kind" = "particles", "category" = "Layers", "icon" = "sparkles"))]
#[schemars(extend("sentence" = "Particles[? {name}]: {count} {grain}"))]
#[schemars(extend("synonyms" = "embers dust snow rain"))]
pub struct ParticlesLayer {
    #[serde(flatten)]
    pub particles: Particles,
    /// How long each lasts.
    #[schemars(range(min = 50, max = 60_000), extend("default" = 3000, "unit" = "ms"))]
    pub life: u32,
}

/// A dotted arrow from the card that is being aimed to the pointer.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Aiming arrow", extend("kind" = "arrow", "category" = "Layers", "icon" = "move-up-right"))]
#[schemars(extend("sentence" = "Aiming arrow[? {name}]"))]
pub struct ArrowLayer {
    /// Its colour.
    #[schemars(extend("label" = "Colour", "default" = { "style": "accent" }))]
    pub color: Paint,
    /// How large its dots are.
    #[schemars(range(min = 1, max = 100), extend("default" = 10))]
    pub size: u32,
}

/// The room that the heroes are in, with all that moves in it.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "The room", extend("kind" = "room_view", "category" = "Layers", "icon" = "door-open"))]
#[schemars(extend("sentence" = "The room[? {name}]"))]
pub struct RoomLayer {}
