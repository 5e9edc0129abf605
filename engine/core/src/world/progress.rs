//! Where a run has come to, and how it may have stalled.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Side, stored_enum, stored_struct};
use crate::declare::fields::EntryId;

#[derive(Clone, Debug, Default)]
pub struct Progress {
    /// The encounter that is being fought.
    pub encounter: Option<EntryId>,
    /// How many fights have begun.
    pub fights: u32,
    pub phase: Phase,
    /// Whose turn it is.
    pub active_side: Side,
    /// These three count from the start of the encounter.
    pub round: u32,
    pub turn: u32,
    pub action: u32,
    pub inputs_this_turn: u32,
    /// Set by a rule that ends the fight: whether the heroes won.
    pub verdict: Option<bool>,
    pub stall: Option<Stalled>,
    /// These three count over the whole run.
    pub hero_turns: u32,
    pub cards_played: u32,
    pub ticks: u32,
    /// In a scenario, turns may start without cards being drawn.
    pub skips_draws: bool,
}
stored_struct!(Progress {
    encounter,
    fights,
    phase,
    active_side,
    round,
    turn,
    action,
    inputs_this_turn,
    verdict,
    stall,
    hero_turns,
    cards_played,
    ticks,
    skips_draws
});

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// The run begins.
    #[default]
    Start,
    Arrive,
    FightStart,
    RoundStart,
    Plan,
    HeroesStart,
    HeroesAct,
    HeroesEnd,
    OthersAct,
    RoundEnd,
    RoundDecay,
    RoundOver,
    /// The fight is won, and what answers that is settling.
    Victory,
    /// The won fight is on show, until the player goes on.
    Between,
    /// The heroes are on the map, or in a scene.
    Abroad,
    /// The run is over, and rules answer that.
    Ending,
    /// Unlocks are earned.
    Reckoning,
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
        (Self::Arrive as u8..=Self::Victory as u8).contains(&(self as u8))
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
stored_enum!(Phase, Runaway);

#[derive(Clone, Debug, Default)]
pub struct Stalled {
    pub limit: Runaway,
    /// The entries whose rules were running, outermost first.
    pub chain: Vec<EntryId>,
}
stored_struct!(Stalled { limit, chain });
