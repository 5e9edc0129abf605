//! The four kinds of rule.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Period, PileName};
use crate::declare::fields::{
    Amount, Condition, InterceptorHook, Per, Ref, Steps, Topic, TriggerHook, ValueHook, section,
};
use crate::number::Number;

/// When a rule of any kind is in force.
#[derive(Debug, Deserialize, JsonSchema)]
pub struct Terms {
    /// The rule works only while this holds.
    #[serde(rename = "if")]
    #[schemars(extend("label" = "Only if", "opens" = ["event"]))]
    pub condition: Option<Condition>,
    /// The rule works only this many times in each stretch of play.
    #[schemars(range(min = 1), extend("label" = "Limit per turn or fight"))]
    pub limit: Option<u32>,
    /// What the limit counts within. It starts afresh with each run at the latest.
    #[schemars(extend("default" = "turn", "show" = "managed"))]
    pub per: Period,
    /// Of rules that answer the same moment, those with a higher priority go first.
    #[schemars(extend("default" = 0))]
    pub priority: i32,
    /// On a card: where the card must be.
    #[schemars(extend("default" = ["hand"], "label" = "While in"))]
    pub piles: Vec<PileName>,
    /// It goes on working after its owner has fallen.
    #[schemars(extend("label" = "Even while fallen"))]
    pub while_fallen: bool,
    /// It may fire again within a chain that it started itself.
    #[schemars(extend("label" = "May set itself off"))]
    pub reentrant: bool,
}

/// Which events or readings a rule answers.
#[derive(Debug, Default, Deserialize, JsonSchema)]
pub struct Filter {
    /// Whom it must be about, as seen by whoever has the rule.
    pub who: Relation,
    /// It must be about this one entry.
    #[schemars(extend("label" = "Only of"))]
    pub of: Option<Topic>,
    /// What it is about, or the card or other belonging that causes it, must carry this tag.
    #[schemars(extend("label" = "With tag"))]
    pub tag: Option<Ref<section::Tags>>,
    /// It must be about the very card, status or other belonging that has this rule, or be caused by it.
    #[schemars(extend("label" = "Only this one"))]
    pub only_this: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Relation {
    /// Whoever has the rule. For a rule of the game or of an encounter, any hero.
    #[default]
    #[schemars(title = "you")]
    Me,
    /// Someone else on the same side.
    #[schemars(title = "an ally")]
    Ally,
    /// Whoever has the rule, or someone on their side.
    #[schemars(title = "anyone on your side")]
    Side,
    /// Someone on the other side.
    #[schemars(title = "an enemy")]
    Enemy,
    /// Anyone at all.
    Anyone,
}

/// Whom the player may choose as “the target”.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    /// Someone on the other side.
    #[default]
    #[schemars(title = "one enemy")]
    Enemy,
    /// Someone else on the same side.
    #[schemars(title = "one ally")]
    Ally,
    /// Whoever plays it, or an ally.
    #[schemars(title = "you or an ally")]
    Side,
    /// Anyone who is standing.
    Anyone,
}

/// Runs steps after something has happened.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "When something happens", extend("kind" = "trigger", "icon" = "zap", "category" = "Trigger"))]
#[schemars(extend("sentence" = "When {who} {event}[? if {if}][? {limit} {limit|time|times} per {per}]"))]
#[schemars(extend("synonyms" = "after on react trigger"))]
pub struct Trigger {
    /// What must happen.
    #[schemars(extend("start" = "turn_start"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub event: TriggerHook,
    /// What then happens, from top to bottom.
    #[schemars(extend("opens" = ["event"]))]
    pub program: Steps,
}

/// Steps in just before something happens, to change, redirect or cancel it.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Before something happens", extend("kind" = "interceptor", "icon" = "shield-alert"))]
#[schemars(extend("category" = "Interceptor"))]
#[schemars(extend("sentence" = "Before {who} {event}[? if {if}][? {limit} {limit|time|times} per {per}]"))]
#[schemars(extend("synonyms" = "prevent instead intercept cancel would"))]
pub struct Interceptor {
    /// What must be about to happen.
    #[schemars(extend("start" = "damaged"))]
    #[expect(dead_code, reason = "it declares the field, whose value is read from the document")]
    pub event: InterceptorHook,
    /// What happens first, from top to bottom.
    #[schemars(extend("opens" = ["event"]))]
    pub program: Steps,
}

/// Changes a value whenever it is read: damage, block gained, a cost, a stat.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "Change a value", extend("kind" = "modifier", "icon" = "sliders-horizontal"))]
#[schemars(extend("category" = "Modifier"))]
#[schemars(extend(
    "sentence" = "Change {value} for {who}: {change} {amount}[? if {if}][? {limit} {limit|time|times} per {per}]"
))]
#[schemars(extend("synonyms" = "modifier bonus strength multiply passive"))]
#[schemars(extend("typed" = [
    "change=add => Increase {clause} by {amount}[ if {if}]",
    "change=subtract => Reduce {clause} by {amount}[ if {if}]",
    "change=multiply => Multiply {clause} by {amount}[ if {if}]",
    "change=set => {clause} is {amount}[ if {if}]",
    "{clause} is {change} {amount}[ if {if}]",
]))]
pub struct Modifier {
    /// The value to change.
    #[schemars(extend("start" = "attack_dealt"))]
    pub value: ValueHook,
    /// How it changes. Additions come first, then multipliers, one rounding, limits, and last “set to”.
    pub change: Change,
    /// By how much.
    #[schemars(extend("start" = 1, "opens" = ["event"]))]
    pub amount: Amount,
    /// Apply it after the usual rounding, in order with others like it, and round again this way.
    #[schemars(extend("label" = "In order, rounded"))]
    pub in_order: Option<Rounding>,
    /// What happens once the changed value has been used, such as spending a stack.
    #[schemars(extend("label" = "After each use", "show" = "rare"))]
    pub then: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// Raises it.
    Add,
    /// Lowers it.
    Subtract,
    /// 1.5 is half as much again; 0.75 is a quarter less.
    #[schemars(title = "multiply by")]
    Multiply,
    /// Raises it to this if it is lower.
    AtLeast,
    /// Lowers it to this if it is higher.
    AtMost,
    /// Replaces it.
    #[schemars(title = "set to")]
    Set,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rounding {
    /// 2.9 becomes 2.
    Down,
    /// 2.1 becomes 3.
    Up,
    /// 2.4 becomes 2, and 2.5 becomes 3.
    #[schemars(title = "to the nearest")]
    Nearest,
}

/// Something that the player can choose to do on their turn, besides playing cards.
#[derive(Debug, Deserialize, JsonSchema)]
#[schemars(title = "An ability to use", extend("kind" = "ability", "icon" = "mouse-pointer-click"))]
#[schemars(extend("category" = "Ability"))]
#[schemars(extend(
    "sentence" = "Ability {name} costs {cost}[? aimed at {target}][? if {if}][? {limit} {limit|time|times} per {per}]"
))]
#[schemars(extend("synonyms" = "active button power skill key cooldown charge"))]
pub struct Ability {
    /// What its button says.
    #[schemars(extend("start" = "New ability"))]
    pub name: String,
    /// What using it takes.
    #[schemars(extend("unset" = "nothing"))]
    pub cost: Per<section::Resources, Amount>,
    /// Whom the player may choose. They are asked only if a step uses “the target”.
    #[schemars(extend("label" = "Aimed at"))]
    pub target: Aim,
    /// In a room, the key or button that uses it.
    #[schemars(extend("label" = "On its own key", "unset" = "the ability key"))]
    pub key: Option<super::KeyName>,
    /// What has to be done with its own key.
    #[schemars(extend("label" = "Used"))]
    pub used: KeyAction,
    /// In a room, how long it is before it can be used again.
    #[schemars(extend("default" = 0, "label" = "Cooldown", "unit" = "seconds"))]
    pub cooldown_seconds: Amount,
    /// The icon of its slot in a room, in place of this entry's.
    #[schemars(extend("style" = "icon", "label" = "With an icon"))]
    pub icon: Option<String>,
    /// What happens, from top to bottom.
    #[schemars(extend("opens" = ["target"]))]
    pub program: Steps,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum KeyAction {
    /// Once, as the key goes down.
    #[schemars(title = "on a press")]
    Press,
    /// Whenever it is ready, for as long as the key is down.
    #[schemars(title = "while held")]
    Hold,
    /// As the key comes up. “Seconds held” says how long it was charged.
    #[schemars(title = "on release")]
    Release,
}

impl Change {
    /// The value after this change alone.
    pub(crate) fn apply(self, value: Number, by: Number) -> Number {
        match self {
            Self::Add => value + by,
            Self::Subtract => value - by,
            Self::Multiply => value * by,
            Self::AtLeast => value.max(by),
            Self::AtMost => value.min(by),
            Self::Set => by,
        }
    }
}

impl Rounding {
    pub(crate) fn apply(self, value: Number) -> i64 {
        match self {
            Self::Down => value.floor(),
            Self::Up => value.ceil(),
            Self::Nearest => value.round(),
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Comparison {
    AtLeast,
    AtMost,
    Exactly,
    Not,
    MoreThan,
    LessThan,
}

impl Comparison {
    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        match self {
            Self::AtLeast => order.is_ge(),
            Self::AtMost => order.is_le(),
            Self::Exactly => order.is_eq(),
            Self::Not => order.is_ne(),
            Self::MoreThan => order.is_gt(),
            Self::LessThan => order.is_lt(),
        }
    }
}
