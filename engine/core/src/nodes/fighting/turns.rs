//! The events that mark the course of a fight.

use crate::kernel::turns::{ACTED, ACTION_END, FIGHT_START, FIGHT_WON, ROUND_END, ROUND_START, TURN_END, TURN_START};
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    let events = [&TURN_START, &TURN_END, &ROUND_START, &ROUND_END, &FIGHT_START, &FIGHT_WON, &ACTED, &ACTION_END];
    events.into_iter().fold(package, Package::event).number::<Round>()
}

/// Which round of the fight it is, counted from 1.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The turn number", extend("kind" = "turn", "category" = "Fight", "icon" = "clock", "sentence" = "the turn number", "synonyms" = "round"))]
struct Round {}

impl NumberNode for Round {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        i64::from(cx.world.progress.round).into()
    }
}
