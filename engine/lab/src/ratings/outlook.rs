//! The value of a moment between fights: the chance that the run will be won.
//!
//! It depends on three things: the floor, the share of their health that the heroes have, and their strength, which is
//! the power of their belongings plus the logarithm of their maximum health. Each floor has a table of the chance,
//! which `learning` works out backward from the end of the run.

use roguewright_engine::internal::sim::EntryNumber;
use serde::{Deserialize, Serialize};

/// The rows of a table are for 0, 10, … 100% of the maximum health.
pub const HEALTHS: usize = 11;
/// Its columns are for strengths around the usual one of its floor, this far apart.
pub const STRENGTHS: usize = 9;
const STRENGTH_STEP: f64 = 0.3;
/// No chance is taken to be nearer than this to 0 or to 1.
const LEAST_CHANCE: f64 = 1e-4;

/// Where a run stands, after one floor and before the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    pub floor: u32,
    /// From 0 to 1.
    pub health: f64,
    pub strength: f64,
}

/// What happened on one floor of a run. Health is in shares of the maximum.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// The strength that the heroes came with.
    pub strength: f64,
    /// What fights cost, which may be more than the heroes had.
    pub cost: f64,
    /// What else changed the health.
    pub healed: f64,
    /// Healing left them at their maximum, and so would have however hurt they were.
    pub is_restored: bool,
    pub strength_gained: f64,
    /// The run ended here: whether it was won.
    pub verdict: Option<bool>,
}

/// A fight's cost is measured from this far below 0, so that one which costs nothing could still cost less.
pub const COST_OFFSET: f64 = 0.1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FloorTable {
    pub usual_strength: f64,
    /// The log-odds of winning, by health and strength.
    pub odds: [[f32; STRENGTHS]; HEALTHS],
}

/// What going to one kind of stop does, by the health that the heroes have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlaceValue {
    pub act: u32,
    pub place: EntryNumber,
    /// By what share it raises the chance to win, against the usual stop.
    pub advantage: [f32; HEALTHS],
    /// The health that they usually leave with.
    pub health_after: [f32; HEALTHS],
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Outlook {
    /// From floor 0, before the first stop. Empty until it is learnt, and in a game without floors.
    pub floors: Vec<FloorTable>,
    pub places: Vec<PlaceValue>,
    /// Some passages through each encounter, from the cheapest to the dearest. In the order of the encounters.
    pub encounters: Vec<(EntryNumber, Vec<Passage>)>,
}

pub fn chance_of(odds: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-odds))
}

pub fn odds_of(chance: f64) -> f64 {
    let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
    libm::log(chance / (1.0 - chance))
}

/// The lower of the two points of a grid that `at` lies between, and how far along it is. Beyond the grid that is
/// below 0 or above 1.
fn locate(at: f64, points: usize) -> (usize, f64) {
    let lower = (at as usize).min(points - 2);
    (lower, at - lower as f64)
}

fn between(row: &[f32], (lower, along): (usize, f64)) -> f64 {
    f64::from(row[lower]) * (1.0 - along) + f64::from(row[lower + 1]) * along
}

fn locate_health(health: f64) -> (usize, f64) {
    locate(health.clamp(0.0, 1.0) * (HEALTHS - 1) as f64, HEALTHS)
}

impl FloorTable {
    /// The standing that one cell is for.
    pub fn cell(floor: u32, usual_strength: f64, [row, column]: [usize; 2]) -> Standing {
        let strength = usual_strength + STRENGTH_STEP * (column as f64 - (STRENGTHS / 2) as f64);
        Standing { floor, health: row as f64 / (HEALTHS - 1) as f64, strength }
    }

    fn odds(&self, Standing { health, strength, .. }: Standing) -> f64 {
        let column = locate((strength - self.usual_strength) / STRENGTH_STEP + (STRENGTHS / 2) as f64, STRENGTHS);
        let (row, along) = locate_health(health);
        between(&self.odds[row], column) * (1.0 - along) + between(&self.odds[row + 1], column) * along
    }
}

impl PlaceValue {
    /// The advantage and the health afterwards.
    pub fn at(&self, health: f64) -> (f64, f64) {
        let row = locate_health(health);
        (between(&self.advantage, row), between(&self.health_after, row))
    }
}

impl Outlook {
    /// The log-odds of winning. `None` if they are not known.
    pub fn odds(&self, standing: Standing) -> Option<f64> {
        Some(self.floors.get(standing.floor as usize).or(self.floors.last())?.odds(standing))
    }

    /// How many floors usually follow this one.
    pub fn floors_after(&self, floor: u32) -> f64 {
        /// What is assumed before anything is learnt.
        const GUESS: usize = 20;
        (if self.floors.is_empty() { GUESS } else { self.floors.len().saturating_sub(floor as usize) }) as f64
    }

    pub fn is_past_halfway(&self, floor: u32) -> bool {
        !self.floors.is_empty() && 2 * floor as usize + 2 >= self.floors.len()
    }

    /// The chance to win, if the heroes fare as those of the passage did, but for their strength. `before` has the floor
    /// of that passage.
    pub fn chance_through(&self, before: Standing, passage: &Passage) -> f64 {
        let cost = match passage.cost {
            0.0 => 0.0,
            cost => (cost + COST_OFFSET) * libm::exp((passage.strength - before.strength).min(9.0)) - COST_OFFSET,
        };
        let left = before.health - cost;
        // A passage stands for others that are a little cheaper or dearer.
        let survival = if cost > 0.0 { chance_of(left / (0.01 + 0.1 * cost)) } else { 1.0 };
        let health = if passage.is_restored { 1.0 } else { left.max(0.02) + passage.healed };
        let after = Standing { health, strength: before.strength + passage.strength_gained, ..before };
        survival * passage.verdict.map_or_else(|| self.odds(after).map_or(1.0, chance_of), f64::from)
    }

    /// The chance to win as an encounter begins. `None` if that has never been met.
    pub fn chance_in(&self, encounter: EntryNumber, standing: Standing) -> Option<f64> {
        let place = self.encounters.binary_search_by_key(&encounter, |(known, _)| *known).ok()?;
        let passages = &self.encounters[place].1;
        Some(passages.iter().map(|passage| self.chance_through(standing, passage)).sum::<f64>() / passages.len() as f64)
    }

    pub fn place(&self, act: u32, place: EntryNumber) -> Option<&PlaceValue> {
        self.places.iter().find(|known| (known.act, known.place) == (act, place))
    }

    /// The same outlook in another game, in which `here` finds the entries.
    pub fn renumbered(&self, here: impl Fn(EntryNumber) -> Option<EntryNumber>) -> Self {
        let places = self.places.iter().filter_map(|it| Some(PlaceValue { place: here(it.place)?, ..it.clone() }));
        let mut encounters: Vec<_> =
            self.encounters.iter().filter_map(|(entry, passages)| Some((here(*entry)?, passages.clone()))).collect();
        encounters.sort_by_key(|(entry, _)| *entry);
        Self { floors: self.floors.clone(), places: places.collect(), encounters }
    }
}
