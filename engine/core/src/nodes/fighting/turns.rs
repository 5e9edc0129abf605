//! The number of the round, and steps that end, add or reorder turns. This file also registers the kernel's events
//! that mark the course of a fight.

use crate::kernel::fighters::move_in_line;
use crate::kernel::turns::{ACTED, ACTION_END, FIGHT_START, FIGHT_WON, ROUND_END, ROUND_START, TURN_END, TURN_START};
use crate::nodes::prelude::*;
use crate::world::Phase;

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
        .step::<FinishTurn>()
        .step::<ExtraTurn>()
        .step::<MoveInOrder>()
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

/// Ends the heroes' turn once the present action has settled, as if the player had. At any other time it does nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "End the heroes' turn", extend("kind" = "finish_turn", "category" = "Fight", "icon" = "skip-forward"))]
#[schemars(extend("sentence" = "End the heroes' turn", "synonyms" = "pass stop conclude stun"))]
struct FinishTurn {}

impl Step for FinishTurn {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if matches!(cx.world.progress.phase, Phase::HeroesStart | Phase::HeroesAct) {
            cx.world.progress.is_turn_ended = true;
            cx.world.may_be_decided = true;
        }
        Flow::Done
    }
}

/// Gives another turn in this round of a battle. The heroes take theirs together, before any enemy acts. Anyone else
/// takes theirs once the others have had their usual ones.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Take an extra turn", extend("kind" = "extra_turn", "category" = "Fight", "icon" = "fast-forward"))]
#[schemars(extend("sentence" = "{target} {target|takes|take} an extra turn", "synonyms" = "again haste time warp"))]
#[schemars(extend("variants" = ["target=me => self"]))]
#[schemars(extend("typed" = ["target=me => Take an extra turn"]))]
struct ExtraTurn {
    /// Who takes it.
    #[schemars(extend("default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for ExtraTurn {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let mut fighters = cx.things(self.target).0;
        // The heroes share one turn, however many of them are named.
        let first_hero = fighters.iter().copied().find(|id| cx.world.is_hero(*id));
        fighters.retain(|id| !cx.world.is_hero(*id) || Some(*id) == first_hero);
        for id in fighters {
            if cx.world.arena.is_none()
                && let Some(fighter) = cx.world.fighter_mut(id)
            {
                fighter.extra_turns = fighter.extra_turns.saturating_add(1);
            }
        }
        Flow::Done
    }
}

/// Moves enemies or summoned allies to another place in their side's line, which is the order of their turns.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Move in the turn order", extend("kind" = "move_in_order", "category" = "Fight", "icon" = "list-ordered"))]
#[schemars(extend("sentence" = "Move {target} to place {place} in the turn order", "synonyms" = "initiative first last"))]
struct MoveInOrder {
    /// Who is moved.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "chosen" }))]
    target: Actors,
    /// Counted from 1 among those who are standing. One past the end is the last.
    place: Amount,
}

impl Step for MoveInOrder {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let place = cx.number(self.place).floor();
        for &fighter in cx.things(self.target).iter().rev() {
            move_in_line(cx, fighter, place);
        }
        Flow::Done
    }
}
