//! One try at a generated map: filling it by weight, and mending its flaws one stop at a time.

use super::layout::Fork;
use super::routes::{Flaw, FlawKind};
use crate::content::{Bound, MapGenerator};
use crate::declare::fields::EntryId;
use crate::genres::{Impossible, impossible};
use crate::tables::Blueprint;
use crate::world::{Generator, Map};

/// A try is given up after this many mends for each stop of the map.
const MENDS_PER_STOP: usize = 4;

struct Draft<'a> {
    blueprint: &'a Blueprint,
    dice: &'a mut Generator,
    map: Map,
    /// The stops that a fixed floor or a flavour's budget has settled.
    pinned: Vec<bool>,
    /// Each floor is one place throughout.
    by_floor: bool,
}

impl Blueprint {
    pub(super) fn attempt(&self, dice: &mut Generator, by_floor: bool) -> Result<Map, Impossible> {
        let is_strategic = self.rules.generator == MapGenerator::Strategic;
        let (map, forks) = if is_strategic { self.strands(dice) } else { (self.layers(dice), Vec::new()) };
        let mut draft = Draft { blueprint: self, dice, pinned: vec![false; map.stops.len()], map, by_floor };
        for stop in 0..draft.map.stops.len() {
            let fixed = self.fixed_place(draft.map.stops[stop].floor);
            draft.pinned[stop] = fixed.is_some();
            if let Some(place) = fixed.or_else(|| draft.draw(stop, |_| true)) {
                draft.set(stop, place);
            }
        }
        forks.iter().try_for_each(|fork| draft.flavor(fork))?;
        let mut mends_left = MENDS_PER_STOP * draft.map.stops.len();
        while let Some(flaw) = self.flaw(&draft.map, &forks) {
            if mends_left == 0 || !draft.mend(&flaw) {
                return Err(self.explain(&draft.map, &flaw));
            }
            mends_left -= 1;
        }
        Ok(draft.map)
    }
}

impl Draft<'_> {
    /// A place for this stop by weight, among those that are wanted.
    fn draw(&mut self, stop: usize, is_wanted: impl Fn(EntryId) -> bool) -> Option<EntryId> {
        let odds = self.blueprint.odds_on(self.map.stops[stop].floor).filter(|(place, _)| is_wanted(*place));
        let (places, weights): (Vec<_>, Vec<_>) = odds.unzip();
        self.dice.weighted(&weights).map(|index| places[index])
    }

    fn set(&mut self, stop: usize, place: EntryId) {
        let floor = self.map.stops[stop].floor;
        self.map.stops[stop].place = place;
        if self.by_floor {
            for other in self.map.stops.iter_mut().filter(|other| other.floor == floor) {
                other.place = place;
            }
        }
    }

    /// Gives each strand of a fork a different flavour, and the places of its budget.
    fn flavor(&mut self, fork: &Fork) -> Result<(), Impossible> {
        let mut flavors: Vec<_> = (0..self.blueprint.rules.flavors.len()).collect();
        self.dice.shuffle(&mut flavors);
        for strand in fork {
            let Some((flavor, places)) =
                std::iter::from_fn(|| flavors.pop()).find_map(|flavor| Some((flavor, self.spend(flavor, strand)?)))
            else {
                let floor = strand.first().map_or(1, |stop| self.map.stops[*stop].floor);
                return impossible(
                    "flavors",
                    None,
                    format!("Too few flavours fit the strands that start on floor {floor}."),
                );
            };
            for stop in strand {
                self.map.stops[*stop].flavor = Some(flavor as u32);
            }
            for (stop, place) in places {
                self.map.stops[stop].place = place;
                self.pinned[stop] = true;
            }
        }
        Ok(())
    }

    /// Finds a stop of the strand for each place of a flavour's budget.
    fn spend(&mut self, flavor: usize, strand: &[usize]) -> Option<Vec<(usize, EntryId)>> {
        let mut open = strand.to_vec();
        self.dice.shuffle(&mut open);
        let budget = self.blueprint.rules.flavors[flavor].budget.0.iter();
        let places = budget.flat_map(|(place, copies)| std::iter::repeat_n(place.id(), copies.0 as usize));
        let fits = |stop: usize, place| {
            let present = &self.map.stops[stop];
            if self.pinned[stop] { present.place == place } else { self.blueprint.allows(place, present.floor) }
        };
        places.map(|place| Some((open.swap_remove(open.iter().position(|stop| fits(*stop, place))?), place))).collect()
    }

    /// Changes one of the stops of a flaw in the way that lessens it. `false` if none can be.
    fn mend(&mut self, flaw: &Flaw) -> bool {
        let blueprint = self.blueprint;
        let mut stops: Vec<_> = flaw.stops.iter().copied().filter(|stop| !self.pinned[*stop]).collect();
        self.dice.shuffle(&mut stops);
        let change = stops.into_iter().find_map(|stop| {
            let present = self.map.stops[stop].place;
            let floor = self.map.stops[stop].floor;
            let place = match flaw.kind {
                FlawKind::Promise(row) => match &blueprint.promises()[row] {
                    promise if promise.rule == Bound::AtLeast => {
                        Some(promise.place.id()).filter(|place| *place != present && blueprint.allows(*place, floor))
                    }
                    promise if promise.place.id() == present => self.draw(stop, |place| place != present),
                    _ => None,
                },
                FlawKind::TooEasy(_) => {
                    self.draw(stop, |place| blueprint.difficulty(place) > blueprint.difficulty(present))
                }
                FlawKind::NoChoice => self.draw(stop, |place| place != present),
            };
            Some((stop, place?))
        });
        change.inspect(|(stop, place)| self.set(*stop, *place)).is_some()
    }
}
