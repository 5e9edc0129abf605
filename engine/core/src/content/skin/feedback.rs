//! Feedback: what is seen and heard when something happens.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Beat, SkinCondition};

/// A short timeline of motion, particles, numbers and sound that plays when something happens.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[schemars(title = "Feedback", extend("section" = "feedback", "plural" = "Feedback", "icon" = "zap"))]
#[schemars(extend("category" = "Look and feel"))]
pub struct FeedbackEntry {
    /// When it plays. Of several for one moment, the one that asks most and fits plays, and yours before the default.
    #[schemars(extend("label" = "When"))]
    pub on: Moment,
    /// The name that “Send a cue” steps give.
    #[schemars(extend("only_with" = ["on", ["cue"]]))]
    #[schemars(extend("verbatim" = true))]
    pub cue: String,
    /// Whom it has to happen to.
    #[schemars(extend("label" = "To"))]
    pub who: Whom,
    /// The card, status or enemy behind it has this type or tag.
    #[schemars(extend("shape" = "reference", "section" = "tags", "label" = "With the tag", "unset" = "any"))]
    pub tag: Option<String>,
    /// It plays only if this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if", "unset" = "always"))]
    pub condition: Option<SkinCondition>,
    /// It plays only for the entries that name it in their look.
    #[schemars(extend("label" = "Only where named"))]
    pub only_named: bool,
    /// It plays beside any other feedback for the moment, and takes the place of none.
    #[schemars(extend("label" = "Plays beside others"))]
    pub adds: bool,
    /// How long a battle waits before it shows what happens next.
    #[schemars(range(max = 5000), extend("default" = 0, "label" = "Holds play for", "unit" = "ms"))]
    pub holds: u32,
    /// What is seen and heard, each at its own time.
    #[schemars(extend("label" = "Timeline"))]
    pub beats: Vec<Beat>,
}

/// Whom something has to happen to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    /// Whoever it is.
    Anyone,
    /// A hero or an ally.
    #[schemars(title = "the heroes' side")]
    Heroes,
    /// Someone who fights against them.
    #[schemars(title = "an enemy")]
    Enemies,
}

/// Something that happens in play. Its target is whom it happens to, and its source is who did it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Moment {
    /// The target loses health. The amount is how much.
    #[schemars(title = "damage lands")]
    Hurt,
    /// The source is about to hit the target.
    #[schemars(title = "an attack begins")]
    Attack,
    /// Something such as block takes damage. The amount is how much.
    #[schemars(title = "damage is absorbed")]
    Blocked,
    /// Damage has used up all of something that absorbs it.
    #[schemars(title = "a shield breaks")]
    ShieldBroken,
    /// The target gains something that absorbs damage.
    #[schemars(title = "a shield is gained")]
    Shielded,
    /// The target gains health.
    #[schemars(title = "someone heals")]
    Healed,
    /// The target gains energy, gold or the like.
    #[schemars(title = "a resource is gained")]
    Gained,
    /// The target spends or loses some of a resource.
    #[schemars(title = "a resource is lost")]
    Lost,
    /// The target gains stacks of a status.
    #[schemars(title = "a status is gained")]
    StatusGained,
    /// One of its rules does something.
    #[schemars(title = "a relic or a status fires")]
    Fired,
    /// A rule cancels what would have happened to the target.
    #[schemars(title = "something is prevented")]
    Prevented,
    /// The target begins a move or an ability, whose name the moment has.
    #[schemars(title = "an enemy makes a move")]
    Move,
    /// The target says a line in a battle, which is the moment's text.
    #[schemars(title = "someone speaks")]
    Spoke,
    /// The target enters another phase, whose number is the amount.
    #[schemars(title = "a phase begins")]
    PhaseBegan,
    /// A fighter joins the fight.
    #[schemars(title = "someone comes")]
    Came,
    /// The target has fallen.
    #[schemars(title = "someone falls")]
    Fell,
    /// The target leaves the fight without falling.
    #[schemars(title = "someone leaves")]
    Left,
    /// It comes from the draw pile into the hand.
    #[schemars(title = "a card is drawn")]
    CardDrawn,
    /// It is made there, or comes from another pile.
    #[schemars(title = "a card comes to hand")]
    CardGained,
    /// The target is whom it is aimed at, or else the hero.
    #[schemars(title = "a card is played")]
    CardPlayed,
    /// It goes to the discard pile.
    #[schemars(title = "a card is discarded")]
    CardDiscarded,
    /// It goes to the exhaust pile, or leaves the fight or the deck.
    #[schemars(title = "a card is exhausted")]
    CardExhausted,
    /// It goes there from the hand, or is made there.
    #[schemars(title = "a card goes to the draw pile")]
    CardReturned,
    /// It goes to one of the game's own piles, which the target holds.
    #[schemars(title = "a card is set aside")]
    CardSetAside,
    /// It is added to the deck or the satchel.
    #[schemars(title = "a card joins the deck")]
    CardAdded,
    /// It is upgraded or transformed.
    #[schemars(title = "a card becomes another")]
    CardChanged,
    /// The discard pile becomes the draw pile.
    #[schemars(title = "the draw pile is shuffled")]
    Shuffled,
    /// The target uses an item.
    #[schemars(title = "an item is used")]
    ItemUsed,
    /// The target gains it.
    #[schemars(title = "a relic or an item is gained")]
    Acquired,
    /// A hero fires a weapon in a room.
    #[schemars(title = "a hero shoots")]
    Shot,
    /// It hits something, or has flown its way.
    #[schemars(title = "a projectile ends")]
    Vanished,
    /// The amount is the number of the turn.
    #[schemars(title = "the heroes' turn begins")]
    HeroesTurn,
    /// The first of them is about to act.
    #[schemars(title = "the enemies' turn begins")]
    EnemiesTurn,
    /// The moment has the name of the encounter.
    #[schemars(title = "a battle begins")]
    FightBegan,
    /// A battle is won, or a room is cleared.
    #[schemars(title = "a fight is won")]
    FightWon,
    /// The moment has the act's name, and its number as the amount.
    #[schemars(title = "an act begins")]
    ActBegan,
    /// The ending follows.
    #[schemars(title = "the run is won")]
    Victory,
    /// The ending follows.
    #[schemars(title = "the run is lost")]
    Defeat,
    /// The player presses a button, or picks something.
    #[schemars(title = "a control is pressed")]
    Pressed,
    /// A “Send a cue” step runs.
    #[schemars(title = "a cue is sent")]
    Cue,
}
