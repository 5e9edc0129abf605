//! The formulas of a skin.
//!
//! They are written with the language's own nodes. But what is on show trails the run, and must not give away what is
//! hidden, so they are not read from a world. They ask a [`Sight`], which knows only what a view has.

use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::{Collection, Fact, State};
use crate::content::{Comparison, Rounding};
use crate::declare::fields::schema;
use crate::number::Number;

/// The kinds of value node that a skin can use.
pub const SKIN_VALUES: [&str; 31] = [
    "in_state",
    "has",
    "has_any",
    "shown",
    "length",
    "add",
    "subtract",
    "multiply",
    "divide",
    "remainder",
    "min",
    "max",
    "round",
    "either",
    "compare",
    "and",
    "or",
    "not",
    "constant",
    "resource",
    "resource_max",
    "status_stacks",
    "has_status",
    "variable",
    "has_tag",
    "turn",
    "floor",
    "act",
    "score",
    "me",
    "this",
];

/// What a formula can ask of whatever is being drawn.
pub trait Sight {
    fn is(&self, state: State) -> bool;
    fn has(&self, fact: Fact) -> bool;
    /// `None` for a fact that the subject lacks, or that is no number.
    fn number(&self, fact: Fact) -> Option<Number>;
    fn length(&self, collection: Collection) -> usize;
    /// The amount and the maximum of a resource, a status or a visible variable, by a JSON Pointer to its entry.
    fn held(&self, holder: Holder, entry: &str) -> Option<[Number; 2]>;
    fn has_tag(&self, holder: Holder, tag: &str) -> bool;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    /// The subject itself.
    This,
    /// The fighter who is the subject or has it, or else the hero on show.
    Me,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct SkinAmount(Formula);
schema!(SkinAmount, |_| { "node": "number" });

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Value")]
pub struct SkinCondition(Formula);
schema!(SkinCondition, |_| { "node": "condition" });

impl SkinAmount {
    pub fn read(&self, sight: &dyn Sight) -> Number {
        self.0.read(sight)
    }
}

impl SkinCondition {
    pub fn holds(&self, sight: &dyn Sight) -> bool {
        self.0.holds(sight)
    }
}

impl TryFrom<Value> for SkinAmount {
    type Error = &'static str;

    fn try_from(node: Value) -> Result<Self, Self::Error> {
        Formula::of(&node).map(Self).ok_or("it is no formula of a skin")
    }
}

impl TryFrom<Value> for SkinCondition {
    type Error = &'static str;

    fn try_from(node: Value) -> Result<Self, Self::Error> {
        SkinAmount::try_from(node).map(|amount| Self(amount.0))
    }
}

/// A number, or a condition as 0 or 1.
#[derive(Clone, Debug)]
enum Formula {
    Fixed(Number),
    State(State),
    Has(Fact),
    Fact(Fact),
    Length(Collection),
    /// The amount (0) or the maximum (1) of the entry at this pointer.
    Held(Holder, String, usize),
    Tagged(Holder, String),
    Binary(fn(Number, Number) -> Number, Box<[Formula; 2]>),
    Compare(Comparison, Box<[Formula; 2]>),
    Round(Rounding, Box<Formula>),
    /// A condition, the number if it holds, and the number if not.
    Either(Box<[Formula; 3]>),
}

impl Formula {
    /// `node` has its defaults filled in, and the value of a constant in the constant's place.
    fn of(node: &Value) -> Option<Self> {
        let Some(kind) = node["kind"].as_str() else {
            let truth = node.as_bool().map(|holds| i64::from(holds).into());
            return truth.or_else(|| Number::deserialize(node).ok()).map(Self::Fixed);
        };
        let part = |name: &str| Self::of(&node[name]);
        let sides = || Some(Box::new([part("left")?, part("right")?]));
        let binary = |operation| Some(Self::Binary(operation, sides()?));
        let either = |parts| Some(Self::Either(Box::new(parts)));
        let [no, yes] = [0, 1].map(|truth| Self::Fixed(truth.into()));
        let holder = if node["of"]["kind"] == "this" { Holder::This } else { Holder::Me };
        let held = |section: &str, field: &str, which| {
            Some(Self::Held(holder, format!("/{section}/{}", node[field].as_str()?), which))
        };
        match kind {
            "in_state" => State::deserialize(&node["state"]).ok().map(Self::State),
            "has" => Fact::deserialize(&node["fact"]).ok().map(Self::Has),
            "shown" => Fact::deserialize(&node["fact"]).ok().map(Self::Fact),
            "length" | "has_any" => Collection::deserialize(&node["list"]).ok().map(Self::Length),
            "add" => binary(|left, right| left + right),
            "subtract" => binary(|left, right| left - right),
            "multiply" => binary(|left, right| left * right),
            "divide" => binary(|left, right| left.checked_div(right).unwrap_or_default()),
            "remainder" => binary(|left, right| {
                left.checked_div(right).map_or(Number::ZERO, |times| left - right * times.floor().into())
            }),
            "min" => binary(Number::min),
            "max" => binary(Number::max),
            "round" => Some(Self::Round(Rounding::deserialize(&node["way"]).ok()?, part("value")?.into())),
            "compare" => Some(Self::Compare(Comparison::deserialize(&node["is"]).ok()?, sides()?)),
            "either" => either([part("condition")?, part("then")?, part("else")?]),
            "and" => either([part("left")?, part("right")?, no]),
            "or" => either([part("left")?, yes, part("right")?]),
            "not" => either([part("condition")?, no, yes]),
            "resource" => held("resources", "resource", 0),
            "resource_max" => held("resources", "resource", 1),
            "status_stacks" | "has_status" => held("statuses", "status", 0),
            "variable" => held("variables", "variable", 0),
            "has_tag" => Some(Self::Tagged(holder, node["tag"].as_str()?.into())),
            "turn" => Some(Self::Fact(Fact::Turn)),
            "floor" => Some(Self::Fact(Fact::Floor)),
            "act" => Some(Self::Fact(Fact::ActNumber)),
            "score" => Some(Self::Fact(Fact::Score)),
            _ => None,
        }
    }

    fn holds(&self, sight: &dyn Sight) -> bool {
        self.read(sight) != Number::ZERO
    }

    fn read(&self, sight: &dyn Sight) -> Number {
        let truth = |holds: bool| i64::from(holds).into();
        match self {
            Self::Fixed(number) => *number,
            Self::State(state) => truth(sight.is(*state)),
            Self::Has(fact) => truth(sight.has(*fact)),
            Self::Fact(fact) => sight.number(*fact).unwrap_or_default(),
            Self::Length(collection) => (sight.length(*collection) as i64).into(),
            Self::Held(holder, entry, which) => sight.held(*holder, entry).unwrap_or_default()[*which],
            Self::Tagged(holder, tag) => truth(sight.has_tag(*holder, tag)),
            Self::Binary(operation, sides) => operation(sides[0].read(sight), sides[1].read(sight)),
            Self::Compare(is, sides) => truth(is.holds(sides[0].read(sight).cmp(&sides[1].read(sight)))),
            Self::Round(way, value) => way.apply(value.read(sight)).into(),
            Self::Either(parts) => parts[if parts[0].holds(sight) { 1 } else { 2 }].read(sight),
        }
    }
}

/// Whether what is being drawn is hovered, playable, on a phone and so on. Type it as `in_state(hovered)`.
#[derive(JsonSchema)]
#[schemars(title = "Is in a state", extend("kind" = "in_state", "category" = "On show", "icon" = "toggle-right"))]
#[schemars(extend("sentence" = "it is {state}", "needs" = ["skin"], "synonyms" = "hovered playable selected phone"))]
pub struct InState {
    /// What has to hold.
    pub state: State,
}

/// Whether what is being drawn has a text or a number to show. Type it as `has(amount)`.
#[derive(JsonSchema)]
#[schemars(title = "Has a fact", extend("kind" = "has", "category" = "On show", "icon" = "text"))]
#[schemars(extend("sentence" = "{fact} is known", "needs" = ["skin"]))]
pub struct HasFact {
    /// The text or the number.
    pub fact: Fact,
}

/// Whether what is being drawn has any of some things. Type it as `has_any(relics)`.
#[derive(JsonSchema)]
#[schemars(title = "Has any of", extend("kind" = "has_any", "category" = "On show", "icon" = "layout-grid"))]
#[schemars(extend("sentence" = "it has {list}", "needs" = ["skin"]))]
pub struct HasAny {
    /// The things.
    pub list: Collection,
}

/// A number of what is being drawn, or of the moment that feedback plays for. Type it as `shown(amount)`.
#[derive(JsonSchema)]
#[schemars(title = "A number on show", extend("kind" = "shown", "category" = "On show", "icon" = "hash"))]
#[schemars(extend("sentence" = "{fact}", "needs" = ["skin"], "synonyms" = "amount damage"))]
pub struct ShownNumber {
    /// Which number. One that is not there counts as 0.
    #[schemars(extend("default" = "amount"))]
    pub fact: Fact,
}

/// How many of some things the subject of a layout has. Type it as `length(hand)`.
#[derive(JsonSchema)]
#[schemars(title = "How many are on show", extend("kind" = "length", "category" = "On show", "icon" = "tally-5"))]
#[schemars(extend("sentence" = "the number of its {list}", "needs" = ["skin"]))]
pub struct Length {
    /// The things.
    pub list: Collection,
}
