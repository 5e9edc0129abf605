//! The events that mark the course of a fight.

use crate::declare::RunParts;
use crate::effects::EventKind;

/// Where turns pass.
const TURNS: RunParts = RunParts::BATTLE.union(RunParts::ROOM);

/// An event that marks a moment, and so cannot be prevented. `clause` starts its triggers in rules text.
pub(super) const fn moment(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).only_triggers()
}

pub static TURN_START: EventKind = moment(
    "turn_start",
    "start a turn",
    "A turn starts: after block is cleared and energy refilled, before cards are drawn.",
)
.during(TURNS);

pub static TURN_END: EventKind =
    moment("turn_end", "end a turn", "A turn ends, before the hand is discarded.").during(TURNS).heading();

pub static ROUND_START: EventKind =
    moment("round_start", "a round starts", "A round starts, before enemies pick their moves.")
        .during(TURNS)
        .impersonal()
        .heading()
        .with_amount();

pub static ROUND_END: EventKind =
    moment("round_end", "a round ends", "Everyone has had a turn. Statuses wear off after this.")
        .during(TURNS)
        .impersonal();

pub static FIGHT_START: EventKind =
    moment("fight_start", "a fight starts", "Everyone is in place, and the first round is about to start.")
        .during(RunParts::ARRIVAL)
        .impersonal();

pub static FIGHT_WON: EventKind =
    moment("fight_won", "a fight is won", "The heroes have won the fight.").during(TURNS).impersonal().heading();

pub static ACTED: EventKind = EventKind::new(
    "move_made",
    "use a move or ability",
    "An enemy makes its move, or a hero uses an ability. Its steps are about to run.",
)
.with_source("its target")
.during(TURNS)
.tagged("move")
.only_triggers()
.heading();

pub static ACTION_END: EventKind = EventKind::new(
    "action_end",
    "finish a card or move",
    "A card, move or ability has settled, with all that it set off.",
)
.only_triggers();
