//! What is kept of one fight, to learn from.

use roguewright_engine::internal::sim::{EntryNumber, StateSummary, VisibleState};

use super::regression::Rows;
use crate::bots::Bargain;
use crate::ratings::fight::{FightFrame, FightValue};
use crate::ratings::{Belongings, Ratings};

/// What each turn adds to the cost of a fight, in multiples of `Ratings::unit`.
const TURN_COST: f64 = 0.15;

#[derive(Clone, Debug)]
pub struct FightRecord {
    pub encounter: EntryNumber,
    pub held: Belongings,
    pub max_health: f64,
    /// The columns of the fight's value at the start of each turn.
    pub turns: Rows,
    /// What each turn cost, with the enemies' answer to it.
    pub costs: Vec<f64>,
    /// The cards that were played, if that was noted.
    pub plays: Vec<(EntryNumber, Bargain)>,
    frame: FightFrame,
    /// The heroes' health as the last turn began, without what has been lent to them.
    health: i64,
    turn_cost: f64,
}

impl FightRecord {
    /// `health` is what the heroes had before the fight.
    pub fn new(ratings: &Ratings, visible: VisibleState<'_>, health: i64) -> Self {
        let held = ratings.deck.belongings(visible);
        Self {
            encounter: visible.battleground().unwrap_or_default(),
            frame: ratings.fight.frame(&held),
            held,
            max_health: visible.summary().max_health.max(1) as f64,
            turns: Rows::default(),
            costs: Vec::new(),
            plays: Vec::new(),
            health,
            turn_cost: TURN_COST * ratings.unit,
        }
    }

    /// Notes the start of a turn. `lent` is all the health that the heroes have been lent in this fight.
    pub fn begin_turn(&mut self, visible: VisibleState<'_>, now: &StateSummary, lent: i64) {
        if !self.costs.is_empty() {
            self.charge(now.health - lent);
        }
        self.frame.move_to(now, 0);
        self.turns.push(|fill| FightValue::columns(visible, &self.frame, fill));
        self.costs.push(self.turn_cost);
    }

    fn charge(&mut self, health: i64) {
        let lost = std::mem::replace(&mut self.health, health) - health;
        self.costs.last_mut().into_iter().for_each(|cost| *cost += lost as f64);
    }

    /// Notes the end. A fight that is not won by then costs half of the maximum health more.
    pub fn end(&mut self, now: &StateSummary, lent: i64) {
        let is_failed = now.is_fighting || now.is_lost || now.is_stalled;
        self.charge(now.health - lent - if is_failed { self.max_health as i64 / 2 } else { 0 });
    }

    /// What the whole fight cost, as a share of the maximum health.
    pub fn share_lost(&self) -> f64 {
        self.costs.iter().sum::<f64>() / self.max_health
    }
}
