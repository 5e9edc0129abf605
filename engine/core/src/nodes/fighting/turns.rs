//! The number of the round. This file also registers the kernel's events that mark the course of a fight.

use crate::kernel::turns::{ACTED, ACTION_END, FIGHT_START, FIGHT_WON, ROUND_END, ROUND_START, TURN_END, TURN_START};
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package
        .event(&TURN_START)
        .event(&TURN_END)
        .event(&ROUND_START)
        .event(&ROUND_END)
        .event(&FIGHT_START)
        .event(&FIGHT_WON)
        .event(&ACTED)
        .event(&ACTION_END)
        .number::<Round>()
}

/// Which round of the fight it is, counted from 1.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "The turn number", extend("kind" = "turn", "category" = "Fight", "icon" = "clock"))]
#[schemars(extend("sentence" = "the turn number", "synonyms" = "round"))]
struct Round {}

impl NumberNode for Round {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        i64::from(cx.world.progress.round).into()
    }
}
