//! Branching maps: making them, and saying what is wrong with one.
//!
//! A map is laid out, filled by weight, and then mended where a route breaks a promise. That may not
//! succeed, so tries are bounded. The checker has seen [`PROOF_SEED`] succeed for every rule that a
//! game plays, and a run falls back on that map: it never fails to get one.

mod drawn;
mod fill;
mod layout;
pub mod routes;

use crate::content::{Bound, MapGenerator, Promise};
use crate::declare::fields::EntryId;
use crate::genres::{Impossible, PROOF_SEED, impossible};
use crate::tables::Blueprint;
use crate::world::{Generator, Map};

/// How many maps are laid out before a rule counts as impossible.
const TRIES: u32 = 48;

impl Blueprint {
    /// Why the rule cannot be played, if it cannot.
    pub fn objection(&self) -> Option<Impossible> {
        self.generate(&mut Generator::new(PROOF_SEED, 0, "map")).err()
    }

    pub(crate) fn generate_for_play(&self, dice: &mut Generator) -> Option<Map> {
        self.generate(dice).or_else(|_| self.generate(&mut Generator::new(PROOF_SEED, 0, "map"))).ok()
    }

    pub(crate) fn generate(&self, dice: &mut Generator) -> Result<Map, Impossible> {
        if self.rules.generator == MapGenerator::Drawn {
            return self.checked_drawing();
        }
        self.check_rules()?;
        let mut result = self.attempt(dice, false);
        for attempt in 1..TRIES {
            if result.is_ok() {
                break;
            }
            // Floors of one place each are duller, but can keep promises that are too tight for anything else.
            result = self.attempt(dice, attempt > TRIES / 2 && self.rules.generator == MapGenerator::RuleBased);
        }
        result.map_err(|cause| Impossible { reason: format!("No map was found in {TRIES} tries. {cause}"), ..cause })
    }

    /// Refuses what no seed could do, with a plainer reason than a failed try would give.
    fn check_rules(&self) -> Result<(), Impossible> {
        let rules = &self.rules;
        if rules.narrowest > rules.widest {
            return impossible(
                "narrowest",
                None,
                format!("The width cannot be from {} to {}.", rules.narrowest, rules.widest),
            );
        }
        for (row, fixed) in rules.fixed.iter().enumerate() {
            if fixed.floor > rules.floors {
                return impossible("fixed", Some(row), format!("The map has only {} floors.", rules.floors));
            }
            if self.fixed_place(fixed.floor) != Some(fixed.place.id()) {
                return impossible(
                    "fixed",
                    Some(row),
                    format!("Floor {} is fixed as another place already.", fixed.floor),
                );
            }
        }
        let floors = || 1..=rules.floors;
        if let Some(floor) =
            floors().find(|floor| self.fixed_place(*floor).is_none() && self.odds_on(*floor).next().is_none())
        {
            return impossible(
                "places",
                None,
                format!("Floor {floor} has nothing to hold. Add a place that may be on it, with a weight above 0."),
            );
        }
        for (row, promise) in self.promises().iter().enumerate() {
            let place = promise.place.id();
            let count = promise.count as usize;
            let name = self.name(promise.place.id());
            let room = floors()
                .filter(|floor| self.fixed_place(*floor).map_or(self.allows(place, *floor), |fixed| fixed == place))
                .count();
            let is_stricter = |other: &&Promise| {
                other.place == promise.place && other.rule == Bound::AtMost && other.count < promise.count
            };
            if promise.rule != Bound::AtLeast {
                continue;
            }
            if room < count {
                let reason =
                    format!("A route cannot have {name} {count} times: it may be on only {room} of the floors.");
                return impossible("promises", Some(row), reason);
            }
            if let Some(other) = self.promises().iter().find(is_stricter) {
                let reason = format!("A route cannot have {name} at least {count} and at most {} times.", other.count);
                return impossible("promises", Some(row), reason);
            }
        }
        if rules.generator == MapGenerator::Strategic { self.check_strands() } else { Ok(()) }
    }

    fn promises(&self) -> &[Promise] {
        if self.rules.generator == MapGenerator::Layered { &[] } else { &self.rules.promises }
    }

    fn name(&self, place: EntryId) -> &str {
        self.places.facts(place).map_or("Nothing", |facts| &facts.name)
    }

    fn difficulty(&self, place: EntryId) -> i64 {
        self.places.facts(place).map_or(0, |facts| facts.difficulty)
    }

    fn fixed_place(&self, floor: u32) -> Option<EntryId> {
        let fixed = || self.rules.fixed.iter().find(|fixed| fixed.floor == floor).map(|fixed| fixed.place);
        self.rules.goal.filter(|_| floor == self.rules.floors).or_else(fixed).map(|place| place.id())
    }

    /// The places that may fill a floor, with their weights.
    fn odds_on(&self, floor: u32) -> impl Iterator<Item = (EntryId, i64)> {
        let open = self
            .rules
            .places
            .iter()
            .filter(move |odds| odds.weight > 0 && (odds.from..=odds.until.unwrap_or(floor)).contains(&floor));
        open.map(|odds| (odds.place.id(), odds.weight.into()))
    }

    /// Whether a place may be on a floor. One that the rule does not list may be on any, where a promise or a flavour
    /// asks for it.
    fn allows(&self, place: EntryId, floor: u32) -> bool {
        let mut rows = self.rules.places.iter().filter(|odds| odds.place.id() == place).peekable();
        rows.peek().is_none() || rows.any(|odds| (odds.from..=odds.until.unwrap_or(floor)).contains(&floor))
    }
}
