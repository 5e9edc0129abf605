//! How much a bot thinks in a fight that keeps growing.
//!
//! Trying an input takes time in step with the things in play, and more things bring more inputs to try. So in a
//! fight that grows without end, thinking would never let the run reach the limit at which it stalls and names the
//! cause. Once a fight has grown far beyond its start, the bot tries fewer inputs, and at last none. Work is counted
//! in things and never in time, so that a run goes the same way on every machine.

use roguewright_engine::internal::sim::VisibleState;

/// A fight may gain so many fighters, cards, statuses and rules without being called overgrown.
const ROOM_TO_GROW: usize = 100;
/// In things, times the inputs that are tried on them: what one choice may cost, and what the rest of a fight may.
const WORK_OF_A_CHOICE: usize = 2_000;
const WORK_OF_A_FIGHT: usize = 100_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thought {
    Full,
    /// About so many inputs, one move deep.
    Brief(usize),
    None,
}

/// Of one fight.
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

    /// For the next choice.
    pub fn allow(&mut self, now: VisibleState<'_>) -> Thought {
        if !self.is_overgrown(now) {
            return Thought::Full;
        }
        self.spent = self.spent.saturating_add(WORK_OF_A_CHOICE);
        match WORK_OF_A_CHOICE / now.population() {
            tries if tries > 1 && self.spent <= WORK_OF_A_FIGHT => Thought::Brief(tries),
            _ => Thought::None,
        }
    }
}
