//! The stops and paths of a generated map, before it is known what is at each.

use std::ops::Range;

use crate::genres::{Impossible, impossible};
use crate::tables::Blueprint;
use crate::world::{Generator, Map, Stop};

/// The weight of a path that shares a stop with the path before it.
const FORK_WEIGHT: i64 = 256;
/// The weight of a path that shares no stop with the path before it.
const PARALLEL_WEIGHT: i64 = 96;
/// A path's weight is halved for each column that it crosses, but no more often than this, so that it stays above 0.
const MOST_HALVINGS: u32 = 6;

/// The strands between one fork and the next, each as its stops in order.
pub type Fork = Vec<Vec<usize>>;

impl Map {
    /// Adds a floor of this many stops, centred.
    fn add_floor(&mut self, width: u32, widest: u32) -> Range<usize> {
        let first = self.stops.len();
        let floor = self.stops.last().map_or(1, |stop| stop.floor + 1);
        self.stops.extend((0..width).map(|index| Stop {
            floor,
            column: 2 * index + widest - width,
            ..Stop::default()
        }));
        first..self.stops.len()
    }

    /// Joins two floors by walking along both from left to right, so that no paths cross and no stop is left out.
    fn weave(&mut self, lower: &Range<usize>, upper: &Range<usize>, dice: &mut Generator) {
        let mut from = lower.start;
        let mut to = upper.start;
        while lower.contains(&from) {
            self.stops[from].next.push(to as u32);
            let moves = [(from + 1, to), (from, to + 1), (from + 1, to + 1)];
            // Short paths are likelier, and forks likelier than two paths side by side.
            let weights = moves.map(|(a, b)| {
                if !lower.contains(&a) || !upper.contains(&b) {
                    return 0;
                }
                let weight = if a > from && b > to { PARALLEL_WEIGHT } else { FORK_WEIGHT };
                weight >> self.stops[a].column.abs_diff(self.stops[b].column).min(MOST_HALVINGS)
            });
            let Some(picked) = dice.weighted(&weights) else { return };
            (from, to) = moves[picked];
        }
    }
}

impl Blueprint {
    fn width(&self, least: u32, most: u32, dice: &mut Generator) -> u32 {
        least + dice.below(u64::from(most.saturating_sub(least)) + 1) as u32
    }

    pub(super) fn layers(&self, dice: &mut Generator) -> Map {
        let rules = &self.rules;
        let mut map = Map::default();
        let mut lower = 0..0;
        for floor in 1..=rules.floors {
            let width = if floor == rules.floors { 1 } else { self.width(rules.narrowest, rules.widest, dice) };
            let upper = map.add_floor(width, rules.widest);
            map.weave(&lower, &upper, dice);
            lower = upper;
        }
        map
    }

    /// The lengths of strand that can come next with this many floors left. Each is followed by one stop at which they
    /// merge.
    fn strand_lengths(&self, floors: u32) -> Vec<u32> {
        let shortest = self.rules.shortest_strand + 1;
        let longest = self.rules.longest_strand + 1;
        let can_be_filled =
            |floors: u32| (0..=floors).any(|forks| (forks * shortest..=forks * longest).contains(&floors));
        (shortest..=longest.min(floors)).filter(|span| can_be_filled(floors - span)).map(|span| span - 1).collect()
    }

    pub(super) fn check_strands(&self) -> Result<(), Impossible> {
        let rules = &self.rules;
        if self.strand_lengths(rules.floors).is_empty() {
            let floors = rules.floors;
            let shortest = rules.shortest_strand;
            let longest = rules.longest_strand;
            let reason = format!(
                "{floors} floors cannot be made of strands of {shortest} to {longest} stops, \
                 with one more stop after each fork."
            );
            return impossible("shortest_strand", None, reason);
        }
        if rules.flavors.len() < rules.narrowest as usize {
            return impossible(
                "flavors",
                None,
                format!("A fork has at least {0} strands, so {0} flavours are needed.", rules.narrowest),
            );
        }
        let size = |row: &usize| rules.flavors[*row].budget.0.iter().map(|(_, copies)| copies.0).sum::<u32>();
        match (0..rules.flavors.len()).find(|row| size(row) > rules.longest_strand) {
            Some(row) => impossible(
                "flavors",
                Some(row),
                format!("These {} places do not fit in a strand of {}.", size(&row), rules.longest_strand),
            ),
            None => Ok(()),
        }
    }

    pub(super) fn strands(&self, dice: &mut Generator) -> (Map, Vec<Fork>) {
        let rules = &self.rules;
        let mut map = Map::default();
        let mut forks = Vec::new();
        let mut floors = rules.floors;
        let mut junction = 0..0;
        loop {
            let lengths = self.strand_lengths(floors);
            let Some(&length) = lengths.get(dice.index(lengths.len())) else { return (map, forks) };
            let width = self.width(rules.narrowest, rules.widest.min(rules.flavors.len() as u32), dice);
            let rows: Vec<_> = (0..length).map(|_| map.add_floor(width, rules.widest)).collect();
            let merge = map.add_floor(1, rules.widest);
            let fork: Fork =
                (0..width as usize).map(|strand| rows.iter().map(|row| row.start + strand).collect()).collect();
            for strand in &fork {
                let stops: Vec<_> = junction.clone().chain(strand.iter().copied()).chain(merge.clone()).collect();
                for path in stops.windows(2) {
                    map.stops[path[0]].next.push(path[1] as u32);
                }
            }
            forks.push(fork);
            floors = floors - length - 1;
            junction = merge;
        }
    }
}
