//! Where a run has come to, and how it may have stalled.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Side, stored_enum, stored_struct};
use crate::declare::fields::EntryId;

/// The phase of a run, and its counters.
#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The encounter that is being fought.
    pub encounter: Option<EntryId>,
    /// How many fights have begun.
    pub fights: u32,
    pub phase: Phase,
    /// Whose turn it is.
    pub active_side: Side,
    /// The present round of this fight, counted from 1. It is 0 before the first.
    pub round: u32,
    /// How many turns have begun in this fight. The heroes share one.
    pub turn: u32,
    /// How many actions have begun in this fight.
    pub action: u32,
    /// Counts against the limit on a turn's inputs.
    pub inputs_this_turn: u32,
    /// Set by a rule that ends the fight: whether the heroes won.
    pub verdict: Option<bool>,
    /// Set once the run has passed a limit, and cannot go on.
    pub stall: Option<Stalled>,
    /// How many turns the heroes have had in the whole run.
    pub hero_turns: u32,
    /// How many cards have been played in the whole run.
    pub cards_played: u32,
    /// How many ticks of real time have passed in the whole run.
    pub ticks: u32,
    /// In a scenario, turns may start without cards being drawn.
    pub skips_draws: bool,
    /// A step has ended the heroes' turn, which takes effect once the present action has settled.
    pub is_turn_ended: bool,
    /// How many extra turns have been taken in this fight, which counts against its limit on turns.
    pub extra_turns: u32,
}
stored_struct!(Progress {
    "encounter": encounter, "fights": fights, "phase": phase, "active_side": active_side, "round": round, "turn": turn,
    "action": action, "inputs_this_turn": inputs_this_turn, "verdict": verdict, "stall": stall,
    "hero_turns": hero_turns, "cards_played": cards_played, "ticks": ticks, "skips_draws": skips_draws,
    "is_turn_ended": is_turn_ended, "extra_turns": extra_turns,
});

/// What the run does next. The phases from `RoundStart` to `RoundOver` are one round of a battle, in order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    /// The run begins.
    #[default]
    Start,
    /// The fighters are brought into a fight.
    Arrive,
    FightStart,
    RoundStart,
    /// Enemies and allies pick their moves.
    Plan,
    HeroesStart,
    /// The player plays cards.
    HeroesAct,
    HeroesEnd,
    /// Allies, and then enemies, take their turns.
    OthersAct,
    RoundEnd,
    /// Statuses wear off.
    RoundDecay,
    /// All that lasts a round is reset.
    RoundOver,
    /// The fight is won, and what answers that is settling.
    Victory,
    /// The won fight is on show, until the player goes on.
    Between,
    /// The heroes are on the map, or in a scene.
    OutOfFight,
    /// The run is over, and rules answer that.
    Ending,
    /// Unlocks are earned.
    AwardUnlocks,
    Won,
    Lost,
    Stalled,
    /// The heroes are in a room, in real time.
    Arena,
}

impl Phase {
    /// Whether the course of a fight decides what comes next.
    #[inline]
    pub fn is_fighting(self) -> bool {
        !matches!(
            self,
            Self::Start
                | Self::Between
                | Self::OutOfFight
                | Self::Ending
                | Self::AwardUnlocks
                | Self::Won
                | Self::Lost
                | Self::Stalled
                | Self::Arena
        )
    }
}

/// A bound that a run can pass.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Runaway {
    #[default]
    Steps,
    ChainDepth,
    Entities,
    Inputs,
    Turns,
    Seconds,
    History,
}
stored_enum!(Phase {
    Start: ("start", 0),
    Arrive: ("arrive", 1),
    FightStart: ("fight_start", 2),
    RoundStart: ("round_start", 3),
    Plan: ("plan", 4),
    HeroesStart: ("heroes_start", 5),
    HeroesAct: ("heroes_act", 6),
    HeroesEnd: ("heroes_end", 7),
    OthersAct: ("others_act", 8),
    RoundEnd: ("round_end", 9),
    RoundDecay: ("round_decay", 10),
    RoundOver: ("round_over", 11),
    Victory: ("victory", 12),
    Between: ("between", 13),
    OutOfFight: ("abroad", 14),
    Ending: ("ending", 15),
    AwardUnlocks: ("reckoning", 16),
    Won: ("won", 17),
    Lost: ("lost", 18),
    Stalled: ("stalled", 19),
    Arena: ("arena", 20),
});
stored_enum!(Runaway {
    Steps: ("steps", 0),
    ChainDepth: ("chain_depth", 1),
    Entities: ("entities", 2),
    Inputs: ("inputs", 3),
    Turns: ("turns", 4),
    Seconds: ("seconds", 5),
    History: ("history", 6),
});

/// Why a run has stopped.
#[derive(Clone, Debug, Default)]
pub struct Stalled {
    pub limit: Runaway,
    /// The entries whose rules were running, outermost first.
    pub chain: Vec<EntryId>,
}
stored_struct!(Stalled { "limit": limit, "chain": chain });
