//! How a game looks and sounds as a whole. The rules read none of it.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// Whatever is left empty stays as the player has it by itself.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Theme {
    /// A picture that fills the title screen.
    #[schemars(extend("style" = "image"))]
    pub title_art: String,
    /// A picture that the title screen shows in place of the game's name.
    #[schemars(extend("style" = "image"))]
    pub logo: String,
    /// A square picture for the game's window, and for its tab in a browser.
    #[schemars(extend("style" = "image"))]
    pub window_icon: String,
    /// A picture behind the game, where an act, a fight or a scene has none of its own.
    #[schemars(extend("style" = "image"))]
    pub background: String,
    /// A picture in place of the plain body of every card, 140 wide to 198 high. Text is drawn over it.
    #[schemars(extend("style" = "image"))]
    pub card_frame: String,
    /// A TrueType or OpenType font for all text.
    #[schemars(extend("style" = "font"))]
    pub font: String,
    /// A font for titles, names and keywords. With none, they have the other.
    #[schemars(extend("style" = "font"))]
    pub heading_font: String,
    /// Icons are drawn with large pixels, as in old games.
    #[schemars(extend("label" = "Icons as pixel art"))]
    pub pixel_icons: bool,
    /// The camera and the light of every room that names none of its own.
    #[schemars(extend("shape" = "reference", "section" = "views", "unset" = "flat and bright", "show" = "arena"))]
    #[schemars(extend("label" = "View of rooms"))]
    pub view: Option<String>,
    /// Played over and over on the title screen.
    #[schemars(extend("style" = "sound"))]
    pub title_music: String,
    /// Played over and over, where an act, a fight or a scene has none of its own.
    #[schemars(extend("style" = "sound"))]
    pub music: String,
    /// Who made the game, and whose art it uses. The title screen leads to it.
    #[schemars(extend("style" = "paragraph"))]
    pub credits: String,
    /// The other colours are mixed from these.
    #[schemars(extend("label" = "Colours"))]
    pub colors: ThemeColors,
    /// What is heard at these moments.
    pub sounds: ThemeSounds,
    /// What each “Send a cue” step does.
    pub cues: Vec<CueEffect>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ThemeColors {
    /// Of the main buttons, keywords and whatever is selected.
    #[schemars(extend("style" = "color"))]
    pub accent: String,
    /// Of ordinary text.
    #[schemars(extend("style" = "color"))]
    pub text: String,
    /// Of cards, buttons and dialogs.
    #[schemars(extend("style" = "color"))]
    pub panel: String,
    /// Behind everything.
    #[schemars(extend("style" = "color"))]
    pub backdrop: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ThemeSounds {
    /// A card is played, or an item is used.
    #[schemars(extend("style" = "sound"))]
    pub play: String,
    /// A hero fires a weapon.
    #[schemars(extend("style" = "sound"))]
    pub shot: String,
    /// An enemy loses health.
    #[schemars(extend("style" = "sound"))]
    pub hit: String,
    /// A hero loses health.
    #[schemars(extend("style" = "sound"))]
    pub hurt: String,
    /// Damage is absorbed.
    #[schemars(extend("style" = "sound"))]
    pub block: String,
    /// Someone heals.
    #[schemars(extend("style" = "sound"))]
    pub heal: String,
    /// An enemy falls.
    #[schemars(extend("style" = "sound"))]
    pub kill: String,
    /// A hero gets an item, a relic or a weapon, or buys something.
    #[schemars(extend("style" = "sound"))]
    pub gain: String,
    /// A fight is won, or a room is cleared.
    #[schemars(extend("style" = "sound"))]
    pub clear: String,
    /// The run is won.
    #[schemars(extend("style" = "sound"))]
    pub victory: String,
    /// The run is lost.
    #[schemars(extend("style" = "sound"))]
    pub defeat: String,
}

/// A sound and a flash for the cues of one name.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[schemars(title = "Cue", extend("icon" = "bell", "sentence" = "The cue {cue} plays {sound} and flashes {flash}"))]
#[non_exhaustive]
pub struct CueEffect {
    /// The name that “Send a cue” steps give.
    #[schemars(extend("start" = "flash"))]
    #[schemars(extend("verbatim" = true))]
    pub cue: String,
    /// What is heard.
    #[schemars(extend("style" = "sound"))]
    pub sound: String,
    /// The colour in which the screen flashes.
    #[schemars(extend("style" = "color"))]
    pub flash: String,
}
