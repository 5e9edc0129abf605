//! Counting what weapons and upgrades do in the rooms of one run, and how level and danger go with time.

use std::collections::BTreeMap;

use roguewright_engine::Run;
use roguewright_engine::internal::sim::{EntryNumber, Note};
use roguewright_engine::view::TICKS_PER_SECOND;

use super::counts::{Counts, TimeCounts};

/// The stretches beyond this many are not counted.
const MOST_STRETCHES: u32 = 240;

#[derive(Default)]
pub(super) struct RealTimeObserver {
    /// The tick at which the heroes got each weapon and relic.
    held_since: BTreeMap<EntryNumber, u32>,
    /// By serial, the tick of the first wound of each enemy that still stands.
    wounded_since: BTreeMap<u32, u32>,
    /// The stretch that is under way, with the level and the maximum health that it began with.
    stretch: Option<(u32, u32, i64)>,
    lost: i64,
}

impl RealTimeObserver {
    pub fn gain(&mut self, run: &Run, entry: EntryNumber) {
        self.held_since.entry(entry).or_insert(run.tally().ticks);
    }

    /// `enemy` gives the entry of the enemy with a serial.
    pub fn count(&mut self, run: &Run, note: Note, enemy: impl Fn(u32) -> Option<EntryNumber>, counts: &mut Counts) {
        match note {
            Note::Hurt { amount, .. } => self.lost = self.lost.saturating_add(amount),
            Note::Wounded { serial, by, amount, has_fallen } => {
                let now = run.tally().ticks;
                let since = *self.wounded_since.entry(serial).or_insert(now);
                by.into_iter().for_each(|by| counts.uses.at(by).damage += i128::from(amount));
                // All the wounds of its last tick say that it has fallen. The first of them counts.
                if has_fallen && since != u32::MAX {
                    self.wounded_since.insert(serial, u32::MAX);
                    by.into_iter().for_each(|by| counts.uses.at(by).kill_ticks.add((now - since).into()));
                    enemy(serial).into_iter().for_each(|it| counts.enemies.at(it).kill_ticks.add((now - since).into()));
                }
            }
            _ => {}
        }
    }

    /// Call it after each input.
    pub fn pass_time(&mut self, run: &Run, party: usize, counts: &mut Counts) {
        let number = run.tally().ticks / TICKS_PER_SECOND / TimeCounts::SECONDS;
        if run.is_in_real_time() && self.stretch.is_none_or(|(current, ..)| current != number) {
            self.end_stretch(party, counts);
            let level = run.visible().leader().map_or(1, |(_, level)| level);
            self.stretch = Some((number, level, run.visible().summary().max_health.max(1)));
        }
    }

    fn end_stretch(&mut self, party: usize, counts: &mut Counts) {
        let lost = std::mem::take(&mut self.lost);
        if let Some((number, level, max_health)) = self.stretch.take().filter(|(number, ..)| *number < MOST_STRETCHES) {
            let stretch = counts.times.at((party, number));
            stretch.level.add(level.into());
            stretch.lost.add(lost.saturating_mul(1000) / max_health);
        }
    }

    pub fn finish(mut self, run: &Run, party: usize, counts: &mut Counts) {
        self.end_stretch(party, counts);
        let now = run.tally().ticks;
        for (entry, since) in self.held_since.into_iter().filter(|(_, since)| *since < now) {
            counts.uses.at(entry).ticks += u64::from(now - since);
        }
    }
}
