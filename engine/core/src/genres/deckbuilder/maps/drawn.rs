//! Maps that are drawn by hand.

use crate::content::{DrawnStop, MapGenerator};
use crate::genres::{Impossible, impossible};
use crate::tables::Blueprint;
use crate::world::{Map, Stop};

/// A map counts its columns in halves, from 0, so that a floor of any width can be centred.
fn column_on_map(stop: &DrawnStop) -> u32 {
    2 * (stop.column - 1)
}

impl Blueprint {
    /// The map as it is drawn, unchecked. A path to where there is no stop is left out.
    pub(crate) fn drawn(&self) -> Map {
        let mut drawn: Vec<_> = self.rules.stops.iter().collect();
        drawn.sort_by_key(|stop| (stop.floor, stop.column));
        drawn.dedup_by_key(|stop| (stop.floor, stop.column));
        let stops = drawn.iter().map(|stop| Stop {
            place: stop.place.id(),
            floor: stop.floor,
            column: column_on_map(stop),
            next: (0..)
                .zip(&drawn)
                .filter(|(_, next)| next.floor == stop.floor + 1 && stop.to.contains(&next.column))
                .map(|(index, _)| index)
                .collect(),
            flavor: None,
            encounter: stop.encounter.map(|encounter| encounter.id()),
            event: stop.event.map(|event| event.id()),
        });
        Map { stops: stops.collect(), ..Map::default() }
    }

    pub(super) fn checked_drawing(&self) -> Result<Map, Impossible> {
        let stops = &self.rules.stops;
        let Some(last_floor) = stops.iter().map(|stop| stop.floor).max() else {
            return impossible("stops", None, "The map has no stops yet.".into());
        };
        for (row, stop) in stops.iter().enumerate() {
            let on = |floor| stops.iter().filter(move |other| other.floor == floor);
            let crosses = |other: &DrawnStop| {
                other.column > stop.column && other.to.iter().min() < stop.to.iter().max() && !other.to.is_empty()
            };
            let fault = if stops[..row].iter().any(|other| (other.floor, other.column) == (stop.floor, stop.column)) {
                "is where another stop is"
            } else if stop.to.iter().any(|column| on(stop.floor + 1).all(|next| next.column != *column)) {
                "leads to a column that has no stop"
            } else if stop.to.is_empty() && stop.floor < last_floor {
                "leads nowhere"
            } else if stop.floor > 1 && !on(stop.floor - 1).any(|before| before.to.contains(&stop.column)) {
                "cannot be reached"
            } else if on(stop.floor).any(crosses) {
                "has a path that crosses another"
            } else {
                continue;
            };
            return impossible(
                "stops",
                Some(row),
                format!("{} on floor {} {fault}.", self.name(stop.place.id()), stop.floor),
            );
        }
        let map = self.drawn();
        match self.flaw(&map, &[]) {
            Some(flaw) => Err(self.explain(&map, &flaw)),
            None => Ok(map),
        }
    }

    pub(crate) fn stop_name(&self, stop: &Stop) -> &str {
        let drawn = self.rules.stops.iter().filter(|_| self.rules.generator == MapGenerator::Drawn);
        let mut named = drawn
            .filter(|drawn| !drawn.name.is_empty() && (drawn.floor, column_on_map(drawn)) == (stop.floor, stop.column));
        named.next().map_or_else(|| self.name(stop.place), |drawn| &drawn.name)
    }
}
