//! How much a bot thinks in a fight that keeps growing.
//!
//! Trying an input takes time in step with the things in play, and more things bring more inputs to try. So in a
//! fight that grows without end, thinking would never let the run reach the limit at which it stalls and names the
//! cause. Once a fight has grown far beyond its start, the bot tries fewer inputs, and at last none. Work is counted
//! in things and never in time, so that a run goes the same way on every machine.

use roguewright_engine::internal::sim::VisibleState;

/// A fight may gain so many fighters, cards, statuses and rules without being called overgrown.
const ROOM_TO_GROW: usize = 100;
/// What one choice may cost, in things in play times the inputs that are tried on them.
const WORK_OF_A_CHOICE: usize = 2_000;
/// What the rest of an overgrown fight may cost, in the same unit.
const WORK_OF_A_FIGHT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    Full,
    /// About this many inputs are tried, one move deep.
    Limited(usize),
    None,
}

/// The work that has gone into one fight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Effort {
    first_population: usize,
    spent: usize,
}

impl Effort {
    pub fn new(start: VisibleState<'_>) -> Self {
        Self { first_population: start.population(), spent: 0 }
    }

    pub fn is_overgrown(&self, now: VisibleState<'_>) -> bool {
        now.population() > self.first_population + ROOM_TO_GROW
    }

    /// Grants the budget for the next choice, and counts it as spent.
    pub fn allow(&mut self, now: VisibleState<'_>) -> Budget {
        if !self.is_overgrown(now) {
            return Budget::Full;
        }
        self.spent = self.spent.saturating_add(WORK_OF_A_CHOICE);
        match WORK_OF_A_CHOICE / now.population() {
            tries if tries > 1 && self.spent <= WORK_OF_A_FIGHT => Budget::Limited(tries),
            _ => Budget::None,
        }
    }
}
