//! Named colours and fonts.

use schemars::JsonSchema;
use serde::Deserialize;

/// A colour or a font with a name. Layouts and feedback use it by that name, so one change reaches them all.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Style", extend("section" = "styles", "plural" = "Styles", "icon" = "palette"))]
#[schemars(extend("category" = "Look and feel"))]
pub struct StyleEntry {
    /// Whether it is a colour or a font.
    #[schemars(extend("label" = "Is"))]
    pub role: StyleRole,
    /// The colour, as #rrggbb.
    #[schemars(extend("style" = "color", "label" = "Colour", "default" = "#ffffff"))]
    #[schemars(extend("only_with" = ["role", ["color"]]))]
    pub color: String,
    /// One of the fonts that come with the player.
    #[schemars(extend("only_with" = ["role", ["font"]]))]
    pub typeface: Typeface,
    /// A TrueType or OpenType font of your own. The typeface supplies any letters that it lacks.
    #[schemars(extend("style" = "font", "label" = "Font file", "only_with" = ["role", ["font"]]))]
    pub font: String,
    /// Where it takes its colour or its font from. If there is none there, it keeps its own.
    pub follows: Follows,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum StyleRole {
    #[schemars(title = "a colour")]
    Color,
    #[schemars(title = "a font")]
    Font,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Typeface {
    #[schemars(title = "Alegreya Sans")]
    AlegreyaSans,
    #[schemars(title = "Alegreya Sans Bold")]
    AlegreyaSansBold,
    #[schemars(title = "Cinzel")]
    Cinzel,
    #[schemars(title = "Inter")]
    Inter,
    #[schemars(title = "Inter Bold")]
    InterBold,
    /// Like neat handwriting.
    #[schemars(title = "Patrick Hand")]
    PatrickHand,
    /// Made of large pixels.
    #[schemars(title = "Jersey 15")]
    Jersey,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Follows {
    Nothing,
    /// The colour in the look of whatever is being drawn.
    #[schemars(title = "its own colour")]
    Own,
    /// That of a card's type, or else the card's own.
    #[schemars(title = "its type's colour")]
    Type,
    /// That of its rarity.
    #[schemars(title = "its rarity's colour")]
    Rarity,
    /// That of the present act.
    #[schemars(title = "the act's colour")]
    Act,
    #[schemars(title = "the theme's accent")]
    Accent,
    /// Black or white, whichever can be read on the theme's accent.
    #[schemars(title = "text on the theme's accent")]
    OnAccent,
    #[schemars(title = "the theme's text")]
    Text,
    #[schemars(title = "the theme's panels")]
    Panel,
    #[schemars(title = "the theme's backdrop")]
    Backdrop,
    /// A green that can be read on the theme's panels.
    #[schemars(title = "good news on the theme's panels")]
    Good,
    /// A red that can be read on them.
    #[schemars(title = "bad news on the theme's panels")]
    Bad,
    #[schemars(title = "the theme's font")]
    Font,
    #[schemars(title = "the theme's heading font")]
    HeadingFont,
}

/// A named colour, which may be lightened, darkened or made clear.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Colour", extend("sentence" = "{style}[?, shaded by {shade}%][? at {opacity}%]"))]
pub struct Paint {
    /// The style whose colour it is.
    #[schemars(extend("shape" = "reference", "section" = "styles", "label" = "Colour"))]
    pub style: String,
    /// How far it is mixed with white or, below 0, with black.
    #[schemars(range(min = -100, max = 100), extend("default" = 0, "unit" = "%"))]
    pub shade: i32,
    /// How much it hides of what is behind it.
    #[schemars(range(max = 100), extend("default" = 100, "unit" = "%"))]
    pub opacity: u32,
}
