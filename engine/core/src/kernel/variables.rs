//! The event of a variable changing, and reading one through its modifiers.

use crate::declare::fields::EntryId;
use crate::effects::{Event, EventKind, Reader, ValueKind};
use crate::number::Number;
use crate::world::EntityId;

pub static CHANGED: EventKind = EventKind::new(
    "variable_changed",
    "have {what} change",
    "A step has changed a variable. The amount is its new value, rounded down.",
)
.with_amount()
.with_variable()
.only_triggers();

pub static VARIABLE: ValueKind =
    ValueKind::standard("variable", "a variable", "A stat or counter, whenever a formula reads it.")
        .of_variable()
        .without_uses();

/// A variable's value after modifiers.
pub fn read(cx: &mut Reader<'_>, holder: EntityId, variable: EntryId) -> Number {
    let about = Event::new(&super::turns::TURN_START, cx.world[holder].owner.or(cx.me()))
        .with_thing(holder)
        .with_topic(variable);
    cx.modified(cx.world.variable(cx.game, holder, variable), &[&VARIABLE], &about)
}
