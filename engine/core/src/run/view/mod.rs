//! What the player may see, ready to draw.
//!
//! A view is plain data that is built from a run on demand, and building one never changes the run. Nothing here gives
//! away the order of a draw pile, a future roll or a hidden variable. The types are also the protocol that frontends
//! speak, so their field names are fixed. They know nothing of any screen or toolkit.

mod arena;
mod build;
mod cave;
mod compendium;
mod dungeon;
mod explanation;
mod fighters;
mod gear;
mod lobby;
mod map;
mod marks;
mod piles;
mod scene;
pub(super) mod secrets;
mod shown;

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

pub use crate::analysis::text::{Span, SpanStyle, Text};
pub use crate::content::{
    Board, Compass, CueEffect, DoorState, Framing, JoinedTile, KeyName, Keys, LayerLevel, Look, Movement, Neighbours,
    Outline, Passage, Pile, Pose, ResourceRole, SheetTile, StoryKind, Theme, ThemeColors, ThemeSounds, TileLayer,
    TilePattern, Tiling,
};
pub use crate::content::{KeyAction, ShotForm};
pub use crate::run::pages::{StoryPageView, StoryView};
pub use crate::run::view::map::{MapView, StopView};
use crate::run::{Input, Outcome};
pub use crate::space::{CELL, Point, Square};
pub use crate::tables::Appearance;
pub use crate::time::TICKS_PER_SECOND;
use crate::world::EntityId;
pub use crate::world::{Cell, Side};
pub use arena::{AreaView, ArenaView, BodyView, PickupView, PriceView, ShotView, TileView, TimerView};
pub use compendium::Compendium;
pub use dungeon::{ChamberView, DoorView, DungeonView};
pub use explanation::Explanation;
pub use gear::{ActionView, BagView, EquipmentView, LevelView};
pub use lobby::{Choosable, Lobby, Progress};
pub use piles::PileView;
pub use scene::{BenchView, Goods, OfferView, PartView, RecipeView, SceneKind, SceneView};
pub(crate) use shown::Recorder;
pub use shown::{BadgeList, Cause, PlayEvent, Shown};
#[doc(hidden)]
pub use {
    cave::{CavePicture, CavePlan},
    dungeon::DungeonPlan,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct View {
    /// The name of the present fight or room. `None` on the map and in scenes.
    pub encounter: Option<String>,
    /// The entry, name and look of that fight or room.
    pub place: Option<Arc<Appearance>>,
    /// The present act, with its number as its amount.
    pub act: Option<Badge>,
    /// How many stops have been entered in the whole run.
    pub floor: u32,
    pub map: Option<MapView>,
    /// The event, reward, shop or workbench that is on show.
    pub scene: Option<SceneView>,
    pub turn: u32,
    /// `None` in a game that keeps no score.
    pub score: Option<i64>,
    /// That of the player's earlier runs.
    pub best_score: i64,
    #[doc = " Each side from left to right, the fallen included. In a room it has only the heroes: \
        [`Run::arena`](crate::run::Run::arena) has the rest."]
    pub fighters: Vec<FighterView>,
    /// The game's visible shared variables, the run modifiers, and the act's and the encounter's own rules.
    pub badges: Vec<Badge>,
    /// How many lanes and cells each side has, if the fight has a board.
    pub board: Option<Board>,
    pub abilities: Vec<AbilityView>,
    pub prompt: Option<PromptView>,
    /// The fight is won, and [`Input::Continue`] leaves it.
    pub fight_is_won: bool,
    pub outcome: Option<Outcome>,
    /// What this run has unlocked.
    pub unlocked: Vec<Badge>,
    #[doc = " The path of the picture behind everything: that of the scene or the fight, or else the act's, or else \
        the theme's."]
    pub background: Option<String>,
    /// The path of the music that is playing, found in the same way.
    pub music: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FighterView {
    pub id: EntityId,
    /// A JSON Pointer to its entry.
    pub entry: String,
    pub name: String,
    pub look: Look,
    pub side: Side,
    pub fallen: bool,
    pub health: i64,
    pub max_health: i64,
    /// All but health.
    pub resources: Vec<ResourceView>,
    /// Mutations, statuses, visible variables, granted rules and delayed steps.
    pub badges: Vec<Badge>,
    /// From left to right.
    pub relics: Vec<Badge>,
    /// Oldest first.
    pub items: Vec<ItemView>,
    /// How many items it can hold, with the keys that it does hold.
    pub item_slots: usize,
    /// Where it stands, if it is on the board.
    pub cell: Option<Cell>,
    /// Its own rules.
    pub text: Text,
    pub intent: Option<IntentView>,
    /// Only heroes have cards.
    pub cards: Option<CardsView>,
    /// Those of the game's own piles in which they hold cards, as far as players see them.
    pub piles: Vec<PileView>,
    /// The cards on top of their draw pile that rules let the player see, the next to be drawn first.
    pub next_cards: Vec<CardView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ResourceView {
    /// A JSON Pointer to its entry.
    pub entry: String,
    pub name: String,
    pub look: Look,
    pub role: ResourceRole,
    /// A hero keeps it from fight to fight.
    pub lasting: bool,
    pub amount: i64,
    /// What it refills to or is capped at, if it does either.
    pub max: Option<i64>,
}

/// Something that a fighter has, with a tooltip.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Badge {
    /// A JSON Pointer to the entry that it comes from.
    pub entry: String,
    pub name: String,
    pub look: Look,
    /// Its stacks or value, or the uses or turns that it has left.
    #[serde(serialize_with = "as_text")]
    #[schemars(with = "Option<String>")]
    pub amount: Option<crate::number::Number>,
    pub text: Text,
}

/// The move that an enemy will make.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IntentView {
    pub name: String,
    pub target: Option<EntityId>,
    /// What it would do if it acted now. Empty if nothing.
    pub parts: Vec<IntentPart>,
    pub text: Text,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct IntentPart {
    pub kind: IntentKind,
    pub icon: String,
    /// `None` if it has none, or if that is yet to be rolled.
    pub amount: Option<i64>,
    pub times: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum IntentKind {
    Attack,
    Defend,
    /// Anything else done to its own side.
    Help,
    /// Anything else done to the other side.
    Hinder,
    /// The move is kept secret.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CardsView {
    pub hand: Vec<CardView>,
    /// Sorted by name.
    pub draw: Vec<CardView>,
    /// These and the rest are oldest first.
    pub discard: Vec<CardView>,
    pub exhaust: Vec<CardView>,
    pub banish: Vec<CardView>,
    pub deck: Vec<CardView>,
    pub satchel: Vec<CardView>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CardView {
    pub id: EntityId,
    pub face: CardFace,
    /// The ways to play it now.
    pub ways: Vec<Way>,
    /// Why a card in hand has no way to be played.
    pub why_not: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ItemView {
    pub id: EntityId,
    pub face: Badge,
    /// The ways to use it now.
    pub ways: Vec<Way>,
    pub why_not: Option<String>,
    pub can_drop: bool,
}

/// One way to play a card, use an ability or an item, or choose an option.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Way {
    pub input: Input,
    /// For an option, the hero who chooses it.
    pub target: Option<EntityId>,
    /// Its text, with the numbers that it would have on this target.
    pub text: Text,
    /// What each fighter would lose to it, without what depends on a roll or on something hidden.
    pub losses: Vec<Loss>,
}

/// What one fighter would lose. Healing is not set against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Loss {
    pub fighter: EntityId,
    pub health: i64,
    /// The damage that Block and other such resources would take.
    pub absorbed: i64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CardFace {
    /// A JSON Pointer to its entry.
    pub entry: String,
    pub name: String,
    /// With its type's icon and colour where it has none of its own.
    pub look: Look,
    pub card_type: Option<String>,
    pub rarity: Option<String>,
    /// It is a part for a workbench.
    pub is_part: bool,
    pub costs: Vec<CostView>,
    pub text: Text,
    /// What this one copy has besides its text: its visible variables, and the rules that it has been granted.
    pub marks: Vec<Badge>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CostView {
    /// A JSON Pointer to the entry of its resource.
    pub entry: String,
    pub name: String,
    pub look: Look,
    /// A number, or X.
    pub label: String,
    /// How far it is from the printed cost.
    pub changed_by: i64,
}

/// An ability, an option of an event, or a service of a shop.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct AbilityView {
    pub name: String,
    /// That of the hero, card or status that has it.
    pub look: Look,
    pub costs: Vec<CostView>,
    pub text: Text,
    pub ways: Vec<Way>,
    pub why_not: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PromptView {
    /// The name of the card, status or fighter that asks.
    pub asker: String,
    pub question: Text,
    /// [`Input::Pick`] takes a place in this list.
    pub options: Vec<OptionView>,
    pub least: usize,
    pub most: usize,
    pub can_confirm: bool,
    pub can_cancel: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct OptionView {
    pub label: String,
    /// What a labelled option does. Empty for any other, and for one that is kept secret.
    pub text: Text,
    pub thing: Option<EntityId>,
    pub goods: Option<Goods>,
    /// What a card would become if it were upgraded.
    pub upgraded: Option<CardFace>,
    pub cell: Option<Cell>,
    /// Whose half of the board that cell is in.
    pub side: Option<Side>,
    /// Its place among the picks so far, counted from 0.
    pub picked: Option<usize>,
}

/// Writes an amount as text. It may have decimals, which a frontend's floats could not all hold.
fn as_text<S: serde::Serializer>(amount: &Option<crate::number::Number>, serializer: S) -> Result<S::Ok, S::Error> {
    amount.map(|amount| amount.to_string()).serialize(serializer)
}
