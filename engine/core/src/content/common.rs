//! Fields that entries of many types share.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::declare::fields::{Free, NamedNumbers, Per, Ref, RuleId, section};
use crate::number::Number;

/// What every entry has before its own fields.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Identity {
    /// What players see it called.
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub name: String,
}

/// What every entry has after its own fields.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
pub struct Presentation {
    /// How it is drawn. The rules never read this.
    pub look: Look,
    /// Its plural and its gender, where rules text would guess them wrong.
    #[schemars(extend("show" = "rare"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub grammar: super::Grammar,
    /// For you alone: notes are left out of exports.
    #[schemars(extend("style" = "paragraph", "show" = "rare", "private" = true))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub notes: String,
    /// A draft may be unfinished. It is left out of play and of exports.
    #[schemars(extend("show" = "rare", "private" = true))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub draft: bool,
    /// The ids that it had before, by which players' saves still find it.
    #[schemars(extend("show" = "managed"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub was: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Look {
    /// An icon of game-icons.net, such as game:rock-golem, or a line icon of Lucide, such as sword.
    #[schemars(extend("style" = "icon"))]
    pub icon: String,
    /// Its colour, as #rrggbb.
    #[schemars(extend("style" = "color", "label" = "Colour"))]
    pub color: String,
    /// A plain shape to draw it as in a room, in place of its icon.
    #[schemars(extend("show" = "arena"))]
    pub shape: Outline,
    /// A picture or sprite sheet, in place of its icon: PNG, JPEG, WebP, GIF or SVG.
    #[schemars(extend("style" = "image"))]
    pub image: String,
    /// How many frames stand side by side in each row of the image.
    #[schemars(range(min = 1, max = 64), extend("default" = 1, "only_with" = ["image", []]))]
    pub frames: u32,
    /// How fast the frames follow each other.
    #[schemars(range(min = 1, max = 60), extend("default" = 8, "label" = "At", "unit" = "a second"))]
    #[schemars(extend("only_with" = ["image", []]))]
    pub frame_rate: u32,
    /// Each pose has four rows: facing south, west, east and north. Otherwise it has one.
    #[schemars(extend("label" = "Four facings", "only_with" = ["image", []]))]
    pub facings: bool,
    /// The poses that the image has, from the top. With none, it has just one.
    #[schemars(extend("only_with" = ["image", []]))]
    pub poses: Vec<Pose>,
    /// Which part of the picture is shown. Of a sprite sheet, it is that part of each frame.
    #[schemars(extend("label" = "Crop and focus", "show" = "rare", "only_with" = ["image", []]))]
    pub framing: Framing,
    /// A sheet of clips, in place of its picture.
    #[schemars(extend("shape" = "reference", "section" = "animations", "unset" = "none", "show" = "rare"))]
    pub animation: Option<String>,
    /// A glTF model as a .glb file, for the 3D view. Its clips for idling, walking and attacking are found by name.
    #[schemars(extend("style" = "model", "show" = "rare", "label" = "3D model"))]
    #[schemars(extend("only_in" = ["heroes", "enemies", "items", "relics", "weapons", "projectiles", "tiles"]))]
    pub model: String,
    /// How far it lights up a dark room.
    #[schemars(range(max = 12), extend("default" = 0, "label" = "Glows", "unit" = "cells", "show" = "arena"))]
    #[schemars(extend("only_in" = ["enemies", "mutations", "items", "projectiles", "tiles"]))]
    pub glow: u32,
    /// How it is drawn from a tile sheet.
    #[schemars(extend("label" = "From a sheet", "only_in" = ["tiles"]))]
    pub tiling: super::Tiling,
    /// The camera and the light that it is shown with.
    #[schemars(extend("shape" = "reference", "section" = "views", "unset" = "the game's", "only_in" = ["rooms"]))]
    pub view: Option<String>,
    /// Details that are painted over its tiles.
    #[schemars(extend("show" = "rare", "only_in" = ["rooms"]))]
    pub layers: Vec<super::TileLayer>,
    /// How large it stands in a battle, against the others.
    #[schemars(range(min = 20, max = 300), extend("unit" = "%", "unset" = "as usual"))]
    #[schemars(extend("only_in" = ["heroes", "enemies"]))]
    pub size: Option<u32>,
    /// Its picture or icon is turned to face the other way.
    #[schemars(extend("only_in" = ["heroes", "enemies"]))]
    pub mirrored: bool,
    /// A layout of its own: a card's face, a fighter's figure, a scene's screen, or the backdrop of a place.
    #[schemars(extend("shape" = "reference", "section" = "layouts", "unset" = "the usual", "show" = "rare"))]
    #[schemars(extend("only_in" = [
        "cards", "heroes", "enemies", "acts", "encounters", "events", "rewards", "shops", "workbenches",
    ]))]
    pub layout: Option<String>,
    /// Feedback of its own, such as fire or frost. It plays when this is behind the moment that the feedback is for.
    #[schemars(extend("shape" = "reference", "section" = "feedback", "unset" = "the usual", "label" = "Effect"))]
    #[schemars(extend("only_in" = ["cards", "heroes", "enemies", "statuses", "relics", "items", "projectiles"]))]
    pub feedback: Option<String>,
    /// Played when it acts, or is played, used, fired or gained, in place of the theme's sound for that.
    #[schemars(extend("style" = "sound"))]
    #[schemars(extend("only_in" = ["heroes", "cards", "statuses", "enemies", "relics", "items", "weapons"]))]
    pub sound: String,
    /// Played over and over while the heroes are here.
    #[schemars(extend("style" = "sound"))]
    #[schemars(extend("only_in" = ["acts", "encounters", "rooms", "events", "rewards", "shops", "workbenches"]))]
    pub music: String,
    /// A picture behind everything while the heroes are here.
    #[schemars(extend("style" = "image"))]
    #[schemars(extend("only_in" = ["acts", "encounters", "events", "rewards", "shops", "workbenches"]))]
    pub background: String,
    /// Anything that a frontend of your own should know, such as the name of a model or an animation.
    #[schemars(extend("show" = "rare", "label" = "Frontend hint"))]
    #[schemars(extend("verbatim" = true))]
    pub hint: String,
    /// A line of story, shown under the rules.
    #[schemars(extend("style" = "paragraph", "label" = "Flavour text"))]
    pub flavor: String,
}

impl Look {
    /// This look with another picture, icon or colour, where those are not empty. A new picture or icon stands still.
    pub(crate) fn illustrated(mut self, picture: &str, icon: &str, color: &str) -> Self {
        if !picture.is_empty() || !icon.is_empty() {
            self = Self { image: picture.into(), shape: Outline::None, animation: None, ..self };
            (self.frames, self.facings, self.poses) = (1, false, Vec::new());
        }
        for (field, own) in [(&mut self.icon, icon), (&mut self.color, color)] {
            if !own.is_empty() {
                *field = own.into();
            }
        }
        self
    }
}

/// A crop, and the point that stays in sight where a window shows less than that, in percent of the whole picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Framing {
    /// How much is cut off at the left.
    #[schemars(range(max = 99), extend("default" = 0, "label" = "Cut left", "unit" = "%"))]
    pub left: u32,
    /// How much is cut off at the top.
    #[schemars(range(max = 99), extend("default" = 0, "unit" = "%"))]
    pub top: u32,
    /// How much is cut off at the right.
    #[schemars(range(max = 99), extend("default" = 0, "unit" = "%"))]
    pub right: u32,
    /// How much is cut off at the bottom.
    #[schemars(range(max = 99), extend("default" = 0, "unit" = "%"))]
    pub bottom: u32,
    /// How far the focus point is from the left edge.
    #[schemars(range(max = 100), extend("default" = 50, "label" = "Focus from the left", "unit" = "%"))]
    pub focus_x: u32,
    /// How far the focus point is from the top edge.
    #[schemars(range(max = 100), extend("default" = 50, "label" = "From the top", "unit" = "%"))]
    pub focus_y: u32,
}

impl Default for Framing {
    fn default() -> Self {
        Self { left: 0, top: 0, right: 0, bottom: 0, focus_x: 50, focus_y: 50 }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outline {
    #[default]
    None,
    Circle,
    Square,
    Triangle,
    Diamond,
    Hexagon,
}

/// What someone is doing, as far as their picture shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pose {
    /// Also whatever it has no other pose for.
    #[default]
    Standing,
    /// On the move.
    Walking,
    /// Just after firing, or making a move.
    Casting,
}

/// What entries that take part in play have.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct Behavior {
    /// Words that rules can ask about, such as “fire” or “harmful”.
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub tags: Vec<Ref<section::Tags>>,
    /// Triggers, modifiers, interceptors and abilities that work while this is in play.
    #[schemars(extend("said" = true))]
    pub rules: Vec<RuleId>,
    /// Numbers with names, for use in this entry's formulas and wording.
    #[schemars(extend("show" = "rare", "label" = "Named numbers"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub numbers: NamedNumbers,
    /// The values that its variables start with, such as an attack or a rank. A mutation's are added to its bearer's.
    #[schemars(extend("show" = "rare"))]
    pub stats: Per<section::Variables, Number>,
    /// Your own rules text, in place of the generated one. Placeholders keep its numbers true.
    #[schemars(extend("style" = "wording", "show" = "rare", "label" = "Custom wording"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub text: String,
    /// The rules text as a list of spans. Exports write it, for frontends.
    #[schemars(extend("show" = "managed"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub rules_text: Option<Free>,
}

/// A stretch of play, at whose end something is reset or wears off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Period {
    /// One card, move or ability, with all that it sets off.
    Action,
    /// The heroes' turn, or one enemy's.
    Turn,
    /// Everyone's turn once.
    Round,
    /// One encounter.
    #[default]
    #[schemars(title = "fight")]
    Encounter,
    /// One act of the run.
    Act,
    /// The whole run.
    Run,
    /// Every run of one player.
    Profile,
}
