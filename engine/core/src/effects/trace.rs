//! What the interpreter tells an observer, as plain data. Words are put to it later.

use super::Event;
use crate::Number;
use crate::content::Change;
use crate::declare::fields::RuleId;
use crate::world::EntityId;

#[derive(Clone, Debug)]
pub struct Trace {
    /// How many programs deep it happened.
    pub depth: u16,
    /// The step that caused it, as an index that is out of range for the turn's own events.
    pub step: u32,
    /// The card, status or fighter whose step that is.
    pub this: EntityId,
    pub what: Traced,
}

#[derive(Clone, Debug)]
pub enum Traced {
    Happened(Event),
    Cancelled(Event),
    /// The name of the move or ability that the next event is about.
    Label(String),
    /// How the amount of a landing event was reached.
    Worked {
        event: Event,
        base: Number,
        working: Vec<Working>,
    },
    Warning(&'static str),
    Cue(String),
    Hint(String),
}

/// One modifier's part in a number.
#[derive(Clone, Copy, Debug)]
pub struct Working {
    pub rule: RuleId,
    pub change: Change,
    pub amount: Number,
    pub result: Number,
}
