//! The typed events. Their names are also the protocol's, and their doc comments go into its schema.

use schemars::JsonSchema;
use serde::Serialize;

use super::Shown;
use crate::run::Outcome;
use crate::run::view::{
    Badge, CardFace, Cell, FighterView, IntentView, ItemView, Look, Pile, ResourceRole, Side, Text,
};
use crate::run::view::{CardView, PileView, StoryView};
use crate::world::EntityId;

/// One step in showing play: a change to the shown state, or the start of something whose changes follow.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum PlayEvent {
    /// A fight or a room has begun or been left. `shown` replaces all that was on show.
    #[non_exhaustive]
    PlaceChanged {
        shown: Box<Shown>,
        is_battle: bool,
    },
    /// `round` is the shown state's new `turn`.
    #[non_exhaustive]
    RoundBegan {
        round: u32,
    },
    #[non_exhaustive]
    TurnBegan {
        fighter: EntityId,
    },
    FightWon,
    /// A fight that is lost ends this way too.
    #[non_exhaustive]
    RunEnded {
        outcome: Outcome,
    },
    #[non_exhaustive]
    ScoreChanged {
        before: Option<i64>,
        after: Option<i64>,
    },
    /// A card has been paid for, and what it does follows.
    #[non_exhaustive]
    CardPlayed {
        fighter: EntityId,
        card: EntityId,
        name: String,
        target: Option<EntityId>,
    },
    #[non_exhaustive]
    ItemUsed {
        fighter: EntityId,
        name: String,
    },
    /// An enemy or an ally makes its move, or a hero uses an ability.
    #[non_exhaustive]
    MoveBegan {
        fighter: EntityId,
        name: String,
        target: Option<EntityId>,
    },
    /// One hit of an attack is about to land. What it costs its target follows.
    #[non_exhaustive]
    AttackBegan {
        attacker: Option<EntityId>,
        target: EntityId,
        amount: i64,
    },
    /// A relic, a status or a mutation does what follows, or has changed its number. `entry` is that of its badge.
    #[non_exhaustive]
    Fired {
        fighter: EntityId,
        entry: String,
        name: String,
    },
    /// An interceptor has cancelled the rules' event with this id.
    #[non_exhaustive]
    Prevented {
        fighter: EntityId,
        event: &'static str,
    },
    #[non_exhaustive]
    Shuffled {
        fighter: EntityId,
    },
    /// A designer's cue, or a moment that has a sound. `sound` is a path.
    #[non_exhaustive]
    Cue {
        name: String,
        sound: Option<String>,
    },
    /// A fighter says a line in a battle. Play does not wait for it.
    #[non_exhaustive]
    Spoke {
        fighter: EntityId,
        text: String,
    },
    /// It is time for an opening or an ending, of the game or of an act. Play does not wait for it.
    #[non_exhaustive]
    StoryBegan {
        story: Box<StoryView>,
    },
    /// `place` is their index among the fighters.
    #[non_exhaustive]
    FighterCame {
        fighter: Box<FighterView>,
        place: usize,
    },
    /// They stay among the fighters, as fallen.
    #[non_exhaustive]
    FighterFell {
        fighter: EntityId,
    },
    #[non_exhaustive]
    FighterRose {
        fighter: EntityId,
    },
    /// They are no longer among the fighters.
    #[non_exhaustive]
    FighterLeft {
        fighter: EntityId,
    },
    /// They have another index among the fighters, another side or another cell.
    #[non_exhaustive]
    FighterMoved {
        fighter: EntityId,
        place: usize,
        side: Side,
        cell: Option<Cell>,
    },
    /// One of these fields has changed, as a mutation changes a name and a colour.
    #[non_exhaustive]
    FighterChanged {
        fighter: EntityId,
        entry: String,
        name: String,
        look: Box<Look>,
        text: Text,
        item_slots: usize,
    },
    /// An enemy has gone into the phase with this number. Any change of name or look comes just before.
    #[non_exhaustive]
    PhaseChanged {
        fighter: EntityId,
        phase: i64,
    },
    /// Their next move, or one of its numbers, is another.
    #[non_exhaustive]
    IntentChanged {
        fighter: EntityId,
        intent: Option<IntentView>,
    },
    /// Health or another resource, or its maximum, has changed. `entry` is a JSON Pointer to the resource.
    #[non_exhaustive]
    ResourceChanged {
        fighter: EntityId,
        entry: String,
        name: String,
        role: ResourceRole,
        before: i64,
        after: i64,
        max: Option<i64>,
        cause: Option<Cause>,
    },
    /// A status, a relic or another badge has come (no `before`), gone (no `after`) or changed, at this index of its
    /// list. With no `fighter`, it is one of the game's own badges.
    #[non_exhaustive]
    BadgeChanged {
        fighter: Option<EntityId>,
        list: BadgeList,
        place: usize,
        before: Option<Box<Badge>>,
        after: Option<Box<Badge>>,
        cause: Option<Cause>,
    },
    #[non_exhaustive]
    ItemGained {
        fighter: EntityId,
        place: usize,
        item: Box<ItemView>,
    },
    #[non_exhaustive]
    ItemLost {
        fighter: EntityId,
        item: EntityId,
    },
    /// A new card is at index `place` of a pile. In the draw pile that is always 0, and the pile is sorted by name.
    #[non_exhaustive]
    CardMade {
        fighter: EntityId,
        card: EntityId,
        face: Box<CardFace>,
        to: Pile,
        place: usize,
    },
    /// A card goes to index `place` of a pile, as a new one does. It is in none while it is being played, and
    /// while it is in one of the game's own piles.
    #[non_exhaustive]
    CardMoved {
        fighter: EntityId,
        card: EntityId,
        face: Box<CardFace>,
        from: Option<Pile>,
        to: Option<Pile>,
        place: usize,
    },
    /// A card has been upgraded or transformed, or its price or numbers in hand are others.
    #[non_exhaustive]
    CardChanged {
        fighter: EntityId,
        card: EntityId,
        face: Box<CardFace>,
        pile: Pile,
    },
    /// A card that was in no pile has gone to one of the game's own, which `holder` has. A `piles_changed` says what is
    /// seen of that. `pile` is a JSON Pointer to it, unless it is hidden.
    #[non_exhaustive]
    CardSetAside {
        fighter: EntityId,
        card: EntityId,
        pile: Option<String>,
        holder: Option<EntityId>,
    },
    /// These replace the fighter's fields of the same names.
    #[non_exhaustive]
    PilesChanged {
        fighter: EntityId,
        piles: Vec<PileView>,
        next_cards: Vec<CardView>,
    },
    /// A card no longer exists.
    #[non_exhaustive]
    CardRemoved {
        fighter: EntityId,
        card: EntityId,
        from: Option<Pile>,
    },
}

/// Why something has changed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Cause {
    /// The id of the rules' event, such as `damaged`, `resource_spent` or `resource_renewed`.
    pub event: &'static str,
    /// Who did it.
    pub by: Option<EntityId>,
    /// A JSON Pointer to the card, status, enemy or other entry whose step it was. The turn's own course has none.
    pub entry: Option<String>,
    /// The name of that entry.
    pub name: Option<String>,
}

/// One of a fighter's lists of badges, by the name of its field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum BadgeList {
    Badges,
    Relics,
}
