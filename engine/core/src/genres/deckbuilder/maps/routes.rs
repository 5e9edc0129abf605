//! What the routes of a map contain, and the promises that they break.

use super::layout::Fork;
use crate::content::{Bound, MapGenerator};
use crate::declare::fields::EntryId;
use crate::genres::Impossible;
use crate::tables::Blueprint;
use crate::world::{Map, Stop};

/// Something that a map must not have, and the stops that make it so.
pub struct Flaw {
    pub kind: FlawKind,
    pub stops: Vec<usize>,
}

#[derive(Clone, Copy)]
pub enum FlawKind {
    /// The promise in this row is broken.
    Promise(usize),
    /// The route has only this much difficulty.
    TooEasy(i64),
    /// A strand holds the same places as another of its fork.
    NoChoice,
}

/// The route from the first floor to the last over which `value` adds up to least, and that sum.
/// `stops` gives each stop's floor and where it leads, by floor.
pub fn least_route<N: Iterator<Item = usize>>(
    count: usize,
    stops: impl Fn(usize) -> (u32, N),
    value: impl Fn(usize) -> i64,
) -> (i64, Vec<usize>) {
    let mut best: Vec<(i64, Option<usize>)> = vec![(0, None); count];
    for index in (0..count).rev() {
        let next = stops(index).1.min_by_key(|next| best[*next].0);
        best[index] = (value(index) + next.map_or(0, |next| best[next].0), next);
    }
    let start = (0..count).take_while(|index| stops(*index).0 == 1).min_by_key(|index| best[*index].0);
    (start.map_or(0, |start| best[start].0), std::iter::successors(start, |stop| best[*stop].1).collect())
}

impl Map {
    fn least(&self, value: impl Fn(&Stop) -> i64) -> (i64, Vec<usize>) {
        let paths = |index: usize| (self.stops[index].floor, self.stops[index].next.iter().map(|next| *next as usize));
        least_route(self.stops.len(), paths, |index| value(&self.stops[index]))
    }

    /// The most stops of this place that follow each other.
    fn longest_run(&self, place: EntryId) -> Vec<usize> {
        let mut runs: Vec<(usize, Option<usize>)> = vec![(0, None); self.stops.len()];
        for (index, stop) in self.stops.iter().enumerate().rev().filter(|(_, stop)| stop.place == place) {
            let next = stop
                .next
                .iter()
                .map(|next| *next as usize)
                .filter(|next| runs[*next].0 > 0)
                .max_by_key(|next| runs[*next].0);
            runs[index] = (1 + next.map_or(0, |next| runs[next].0), next);
        }
        let start = (0..runs.len()).filter(|index| runs[*index].0 > 0).max_by_key(|index| runs[*index].0);
        std::iter::successors(start, |stop| runs[*stop].1).collect()
    }
}

impl Blueprint {
    /// The first thing that is wrong with a map.
    pub(super) fn flaw(&self, map: &Map, forks: &[Fork]) -> Option<Flaw> {
        let broken = self.promises().iter().enumerate().find_map(|(row, promise)| {
            let (place, count) = (promise.place.id(), i64::from(promise.count));
            let stops = match promise.rule {
                Bound::AtLeast => {
                    Some(map.least(|stop| (stop.place == place).into())).filter(|(least, _)| *least < count)?.1
                }
                Bound::AtMost => {
                    Some(map.least(|stop| -i64::from(stop.place == place))).filter(|(least, _)| -*least > count)?.1
                }
                Bound::InARow => Some(map.longest_run(place)).filter(|run| run.len() as i64 > count)?,
            };
            Some(Flaw { kind: FlawKind::Promise(row), stops })
        });
        let too_easy = || {
            let wanted = self.rules.least_difficulty.filter(|_| self.rules.generator == MapGenerator::Strategic)?;
            let (difficulty, stops) = map.least(|stop| self.difficulty(stop.place));
            (difficulty < wanted.into()).then_some(Flaw { kind: FlawKind::TooEasy(difficulty), stops })
        };
        let contents = |strand: &[usize]| {
            let mut places: Vec<_> = strand.iter().map(|stop| map.stops[*stop].place.0).collect();
            places.sort_unstable();
            places
        };
        let no_choice = || {
            let mut pairs = forks
                .iter()
                .flat_map(|fork| (1..fork.len()).flat_map(move |b| (0..b).map(move |a| (&fork[a], &fork[b]))));
            let (a, b) = pairs.find(|(a, b)| contents(a) == contents(b))?;
            Some(Flaw { kind: FlawKind::NoChoice, stops: [a.as_slice(), b].concat() })
        };
        broken.or_else(too_easy).or_else(no_choice)
    }

    pub(super) fn explain(&self, map: &Map, flaw: &Flaw) -> Impossible {
        let route = flaw.stops.iter().map(|stop| self.stop_name(&map.stops[*stop])).collect::<Vec<_>>().join(" → ");
        let (field, row, reason) = match flaw.kind {
            FlawKind::Promise(row) => {
                let promise = &self.promises()[row];
                let (name, count) = (self.name(promise.place.id()), promise.count);
                let has = flaw.stops.iter().filter(|stop| map.stops[**stop].place == promise.place.id()).count();
                let reason = match promise.rule {
                    Bound::AtLeast => {
                        format!("The route {route} has {has} of {name}, but at least {count} are promised.")
                    }
                    Bound::AtMost => {
                        format!("The route {route} has {has} of {name}, but at most {count} are promised.")
                    }
                    Bound::InARow => format!("{route} follow each other, but at most {count} in a row are promised."),
                };
                (
                    "promises",
                    Some(row),
                    reason.replace(" 1 are ", " 1 is ").replace(" 1 in a row are ", " 1 in a row is "),
                )
            }
            FlawKind::TooEasy(difficulty) => {
                ("least_difficulty", None, format!("The route {route} has a difficulty of only {difficulty}."))
            }
            FlawKind::NoChoice => {
                ("flavors", None, "Two strands of a fork hold the same places, which is no choice.".into())
            }
        };
        Impossible { reason, field, row }
    }
}
