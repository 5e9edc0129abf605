//! A map, ready to draw.

use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use crate::content::{Look, MapGenerator};
use crate::genres::Impossible;
use crate::genres::deckbuilder::maps::routes::least_route;
use crate::run::Input;
use crate::tables::{Appearance, Atlas, Blueprint};
use crate::world::{Generator, Map};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MapView {
    /// By floor, and within a floor from left to right.
    pub stops: Vec<StopView>,
    /// The stops that have been visited, in order, by their places in `stops`.
    pub trail: Vec<usize>,
    /// The encounter that ends the act, if the act shows its boss ahead.
    pub boss: Option<Arc<Appearance>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StopView {
    /// A JSON Pointer to its place.
    pub place: String,
    pub name: String,
    pub look: Look,
    pub difficulty: i64,
    /// Counted from 1.
    pub floor: u32,
    /// From 0 at the left. Neighbours are 2 apart.
    pub column: u32,
    /// The stops that it leads to, by their places in the map's `stops`.
    pub next: Vec<usize>,
    /// The flavour of its strand, on a strategic map.
    pub flavor: Option<String>,
    /// What goes there, if that can be done now.
    pub input: Option<Input>,
}

/// The least and the most of something that any route has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RouteFigures {
    /// A stop of the place that is counted, or `None` for the sum of difficulties.
    pub like: Option<usize>,
    pub least: i64,
    pub most: i64,
}

impl Blueprint {
    /// The map that a run with this seed has as its first.
    pub fn sample(&self, seed: u64) -> Result<MapView, Impossible> {
        self.generate(&mut Generator::new(seed, 0, "map")).map(|map| self.view(&map))
    }

    /// The stops of a map that is drawn by hand, finished or not.
    pub fn drawing(&self) -> Option<MapView> {
        (self.rules.generator == MapGenerator::Drawn).then(|| self.view(&self.drawn()))
    }

    pub(super) fn view(&self, map: &Map) -> MapView {
        self.places.view(map, Some(self))
    }
}

impl Atlas {
    /// A saved map can outlive its `rule`.
    pub(crate) fn view(&self, map: &Map, rule: Option<&Blueprint>) -> MapView {
        let stops = map.stops.iter().enumerate().map(|(index, stop)| {
            let facts = self.facts(stop.place);
            let flavor = stop.flavor.and_then(|row| rule?.rules.flavors.get(row as usize));
            let name = rule.map(|rule| rule.stop_name(stop)).or(facts.map(|facts| &*facts.name));
            let next = stop.next.iter().map(|next| *next as usize);
            StopView {
                place: facts.map(|facts| facts.pointer.clone()).unwrap_or_default(),
                name: name.unwrap_or("Nothing").into(),
                look: facts.map(|facts| facts.look.clone()).unwrap_or_default(),
                difficulty: facts.map_or(0, |facts| facts.difficulty),
                floor: stop.floor,
                column: stop.column,
                next: next.filter(|next| (index + 1..map.stops.len()).contains(next)).collect(),
                flavor: flavor.map(|flavor| flavor.name.clone()),
                input: None,
            }
        });
        MapView { stops: stops.collect(), trail: Vec::new(), boss: None }
    }
}

#[doc(hidden)]
impl MapView {
    pub fn route_count(&self) -> u128 {
        let mut routes = vec![0_u128; self.stops.len()];
        for (index, stop) in self.stops.iter().enumerate().rev() {
            routes[index] = stop.next.iter().fold(0_u128, |sum, next| sum.saturating_add(routes[*next])).max(1);
        }
        self.stops
            .iter()
            .zip(routes)
            .filter(|(stop, _)| stop.floor == 1)
            .fold(0, |sum, (_, routes)| sum.saturating_add(routes))
    }

    /// The figures for each place on the map, and last for difficulty.
    pub fn route_figures(&self) -> Vec<RouteFigures> {
        let paths = |index: usize| (self.stops[index].floor, self.stops[index].next.iter().copied());
        let firsts = (0..self.stops.len())
            .filter(|index| self.stops[..*index].iter().all(|other| other.place != self.stops[*index].place));
        let figures = firsts.map(Some).chain([None]).map(|like| {
            let value =
                |stop: &StopView| like.map_or(stop.difficulty, |like| (self.stops[like].place == stop.place).into());
            let least =
                |sign: i64| sign * least_route(self.stops.len(), paths, |index| sign * value(&self.stops[index])).0;
            RouteFigures { like, least: least(1), most: least(-1) }
        });
        figures.collect()
    }
}
