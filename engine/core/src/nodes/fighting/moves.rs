//! The step that makes a fighter pick a new move. `kernel::moves` does the picking.

use crate::content::{Pattern, Timing};
use crate::kernel::moves::{MAKING_MOVE, intent, plan};
use crate::nodes::prelude::*;

pub fn register(package: Package) -> Package {
    package.event(&MAKING_MOVE).step::<Rethink>()
}

/// Makes enemies pick their next move again, so that one whose condition now holds can take over. In a room, they make
/// it at once.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Pick a new move", extend("kind" = "rethink", "category" = "Fighters", "icon" = "brain"))]
#[schemars(extend("synonyms" = "intent phase interrupt"))]
#[schemars(extend("sentence" = "{target} {target|picks|pick} a new move"))]
struct Rethink {
    /// Who picks again.
    #[schemars(extend("acts_on" = "self_acting", "default" = { "kind": "me" }))]
    target: Actors,
}

impl Step for Rethink {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &fighter in cx.things(self.target).iter() {
            rethink(cx, fighter);
        }
        Flow::Done
    }
}

fn rethink(cx: &mut Exec<'_>, fighter: EntityId) {
    let Some(enemy) = cx.game.enemy(cx.world[fighter].entry) else { return };
    let is_own_move = cx.env().own_action && cx.me() == Some(fighter);
    if let Some(now) = cx.world.arena.as_ref().map(|arena| arena.tick) {
        // In a room a move is picked as it is made, so picking again means cutting the wait short.
        if !is_own_move && let Some(timers) = cx.world.timers_mut(fighter) {
            timers.ready_at = timers.ready_at.min(now);
        }
        return;
    }
    let shown = intent(cx, fighter);
    // Whoever has made this turn's move picks afresh for the next in any case.
    let Some(move_state) = cx
        .world
        .fighter_mut(fighter)
        .map(|fighter| &mut fighter.move_state)
        .filter(|move_state| move_state.making.is_none())
    else {
        return;
    };
    // A move of the cycle that was shown but never made is still to come.
    if let Some((index, _)) =
        shown.filter(|(_, shown)| (shown.timing, enemy.pattern) == (Timing::Usual, Pattern::Cycle))
    {
        move_state.cursor = index;
    }
    plan(cx, fighter);
}
