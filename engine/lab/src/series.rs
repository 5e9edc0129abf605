//! The description of a series of runs.

use roguewright_engine::Setup;

use crate::bots::BotKind;

/// Runs that differ only in their seeds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// The setup of the first run. Each of the others has the next seed.
    pub setup: Setup,
    pub runs: u64,
    pub bot: BotKind,
}
