//! Layouts, and what each screen offers one and needs of it.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Collection, Command, Layer, SkinCondition};
use crate::document::{Json, Section};

/// How a screen, a card, a fighter or a part of one is drawn: layers, each over the one before.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Layout", extend("section" = "layouts", "plural" = "Layouts", "icon" = "layout-template"))]
#[schemars(extend("category" = "Look and feel"))]
pub struct LayoutEntry {
    /// What it draws. Of several for one thing, the one that asks most and fits is used, and yours before the default.
    #[serde(rename = "for")]
    #[schemars(extend("label" = "Draws"))]
    pub purpose: Purpose,
    /// It is only for what has this type, rarity or tag.
    #[schemars(extend("shape" = "reference", "section" = "tags", "label" = "Only with tag", "unset" = "any"))]
    pub tag: Option<String>,
    /// It is only for this hero's cards and screens.
    #[schemars(extend("shape" = "reference", "section" = "heroes", "label" = "Only for hero", "unset" = "any"))]
    pub hero: Option<String>,
    /// It is used only while this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if", "unset" = "always"))]
    pub condition: Option<SkinCondition>,
    /// It is used only for the entries that name it in their look.
    #[schemars(extend("label" = "Only where named"))]
    pub only_named: bool,
    /// Its width in its own units. With a width and a height it is scaled as a whole. A screen needs neither.
    #[schemars(range(min = 1, max = 4000), extend("unset" = "as needed"))]
    pub width: Option<u32>,
    /// Its height in its own units.
    #[schemars(range(min = 1, max = 4000), extend("unset" = "as needed"))]
    pub height: Option<u32>,
    /// What is drawn, from the back to the front.
    pub layers: Vec<Layer>,
}

/// What a layout draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    /// Something that other layouts or feedback name, such as a button or a status.
    #[schemars(title = "a part")]
    Part,
    /// The face of a card, wherever it is.
    #[schemars(title = "cards")]
    Card,
    /// A hero, an ally or an enemy in a battle.
    #[schemars(title = "fighters")]
    Fighter,
    /// What lies behind every screen.
    #[schemars(title = "the backdrop")]
    Backdrop,
    /// The first screen.
    #[schemars(title = "the title screen")]
    Title,
    /// Where heroes and run modifiers are chosen.
    #[schemars(title = "the lobby")]
    Lobby,
    /// The cards, relics and enemies that the player has met.
    #[schemars(title = "the compendium")]
    Compendium,
    /// The player's counters and unlocks.
    #[schemars(title = "the profile")]
    Profile,
    /// The player's earlier runs.
    #[schemars(title = "the recordings")]
    Recordings,
    /// The player's settings and keys.
    #[schemars(title = "the settings")]
    Settings,
    /// Who made the game.
    #[schemars(title = "the credits")]
    Credits,
    /// Where the next stop is chosen.
    #[schemars(title = "the map")]
    Map,
    /// A fight in turns.
    #[schemars(title = "battles")]
    Battle,
    /// A page of story with its options.
    #[schemars(title = "events")]
    Event,
    /// A page of an opening or an ending, of the game or of an act.
    #[schemars(title = "openings and endings")]
    Story,
    /// What can be taken after a fight.
    #[schemars(title = "rewards")]
    Reward,
    /// Stock and services.
    #[schemars(title = "shops")]
    Shop,
    /// Where parts are joined.
    #[schemars(title = "workbenches")]
    Workbench,
    /// A room in real time, with all that is shown around it.
    #[schemars(title = "rooms")]
    Room,
    /// What lies over a room while time stands still.
    #[schemars(title = "the pause screen")]
    Pause,
    /// A hero's weapons, relics and equipment, in a room.
    #[schemars(title = "the bag")]
    Bag,
    /// What someone says in a room.
    #[schemars(title = "speech")]
    Speech,
    /// A choice that a card or a rule asks for.
    #[schemars(title = "prompts")]
    Prompt,
    /// What is shown once a battle is won.
    #[schemars(title = "a won fight")]
    FightWon,
    /// The end of a run.
    #[schemars(title = "the ending")]
    Ending,
    /// The deck or a pile, being looked through.
    #[schemars(title = "piles")]
    Pile,
    /// What has happened.
    #[schemars(title = "the log")]
    Log,
    /// What can be done with an item.
    #[schemars(title = "an item's menu")]
    Item,
    /// What a tutorial tells the player.
    #[schemars(title = "hints")]
    Hint,
    /// What is asked before the player loses something.
    #[schemars(title = "questions")]
    Question,
    /// A message about saving.
    #[schemars(title = "notices")]
    Notice,
    /// What explains the thing under the pointer.
    #[schemars(title = "tooltips")]
    Tooltip,
    /// What marks the control that has the keyboard.
    #[schemars(title = "the focus ring")]
    Focus,
}

impl Purpose {
    /// What a layout can be for, if an entry of this section names it in its look.
    pub fn open_to(section: Section) -> &'static [Self] {
        match section {
            Section::Cards => &[Self::Card],
            Section::Heroes | Section::Enemies => &[Self::Fighter],
            Section::Acts => &[Self::Backdrop, Self::Map, Self::Story],
            Section::Encounters => &[Self::Backdrop, Self::Battle],
            Section::Events => &[Self::Backdrop, Self::Event],
            Section::Rewards => &[Self::Backdrop, Self::Reward],
            Section::Shops => &[Self::Backdrop, Self::Shop],
            Section::Workbenches => &[Self::Backdrop, Self::Workbench],
            _ => &[],
        }
    }

    /// That of a layout as it is written.
    pub fn of(layout: &Json) -> Self {
        layout.text("for").and_then(|word| serde_json::from_value(word.into()).ok()).unwrap_or(Self::Part)
    }

    /// The lists and the buttons without which a player could not get past this screen.
    pub fn needs(self) -> (&'static [Collection], &'static [Command]) {
        use Collection::{Cards, Enemies, Goods, Groups, Hand, Heroes, Options, Slots, Stops};
        use Command::{Close, Confirm, Continue, Craft, EndTurn, NewRun, NextHero, Skip, Start, Use};
        match self {
            Self::Title => (&[], &[Continue, NewRun]),
            Self::Lobby => (&[Heroes], &[Start]),
            Self::Map => (&[Stops], &[Close]),
            Self::Battle => (&[Heroes, Enemies, Hand], &[EndTurn, NextHero]),
            Self::Event => (&[Options], &[Continue]),
            Self::Reward => (&[Groups], &[Continue]),
            Self::Shop => (&[Groups, Options], &[Continue]),
            Self::Workbench => (&[Slots, Cards], &[Craft, Continue]),
            Self::Prompt => (&[Cards, Goods, Options], &[Confirm, Skip]),
            Self::Story | Self::Pause | Self::Speech | Self::FightWon => (&[], &[Continue]),
            Self::Ending => (&[], &[NewRun]),
            Self::Bag => (&[Goods], &[Close]),
            Self::Item => (&[Options], &[Use, Close]),
            Self::Question => (&[], &[Confirm, Close]),
            Self::Compendium
            | Self::Profile
            | Self::Recordings
            | Self::Settings
            | Self::Credits
            | Self::Pile
            | Self::Log
            | Self::Hint
            | Self::Notice => (&[], &[Close]),
            Self::Part | Self::Card | Self::Fighter | Self::Backdrop | Self::Room | Self::Tooltip | Self::Focus => {
                (&[], &[])
            }
        }
    }
}
