//! Proving that a dungeon can be finished although its doors use their keys up.
//!
//! Such a key opens whichever lock the hero brings it to first, so it can be wasted. The proof therefore goes through
//! every set of locks that a player could open, and each has to leave a way to the end.

use std::collections::BTreeSet;

use super::is_final;
use super::solver::{Lock, Reach, Solver, certain_things};
use crate::declare::fields::{EntryId, ids};
use crate::document::Section;

/// The sets grow as a power of the locks, so the proof gives up after this many.
const MOST_SETS: usize = 1024;

/// A lock that the heroes have reached.
struct ReachedLock {
    lock: Lock,
    key: EntryId,
    /// The room behind it.
    behind: usize,
}

impl Solver<'_> {
    /// One order of opening locks that reaches the end, or why some order does not.
    pub(super) fn order_of_locks(&self) -> Result<Vec<Lock>, String> {
        let mut orders = vec![Vec::new()];
        let mut seen = BTreeSet::new();
        let mut winning = None;
        while let Some(opened) = orders.pop() {
            let reach = self.explore(None, &opened);
            if reach.entered.iter().any(|room| is_final(self.game, self.chambers[*room].room)) {
                winning.get_or_insert(opened);
                continue;
            }
            let reached_locks = self.reached_locks(&reach, &opened);
            let in_hand = |key| self.found(&reach, key) - opened.iter().filter(|lock| lock.key == key).count() as i64;
            // Where there is a key for every lock of its kind, none can be wasted, and the order makes no difference.
            let is_plentiful = |key| self.found(&reach, key) >= self.locks_for(key);
            let ways: Vec<_> = match reached_locks.iter().find(|it| is_plentiful(it.key)) {
                Some(safe) => vec![safe],
                None => reached_locks.iter().filter(|it| in_hand(it.key) > 0).collect(),
            };
            if let Some(ReachedLock { key, behind, .. }) = reached_locks.first().filter(|_| ways.is_empty()) {
                let (key, room) = (&self.game[*key].name, self.name(*behind));
                return Err(format!(
                    "{key} is used up by the doors that it unlocks, so none may be left for the door to {room}."
                ));
            }
            if ways.is_empty() {
                // Something other than a spent key is in the way, which the caller names.
                return Ok(opened);
            }
            for way in ways {
                let order: Vec<_> = opened.iter().copied().chain([way.lock]).collect();
                if seen.insert(order.iter().map(|lock| lock.rooms).collect::<BTreeSet<_>>()) {
                    orders.push(order);
                }
            }
            if seen.len() > MOST_SETS {
                return Err(format!(
                    "Keys can be spent in more than {MOST_SETS} ways, which is too many to prove that none is a \
                     dead end. Put the keys nearer the start, or use fewer locks."
                ));
            }
        }
        Ok(winning.unwrap_or_default())
    }

    /// The locks that use a key up, have been reached, and are still shut.
    fn reached_locks(&self, reach: &Reach, opened: &[Lock]) -> Vec<ReachedLock> {
        let exits = reach.entered.iter().flat_map(|room| self.exits[*room].iter().map(move |exit| (*room, exit)));
        let locks = exits.filter_map(|(room, (door, behind))| {
            self.lock(room, door, *behind).map(|lock| ReachedLock { lock, key: lock.key, behind: *behind })
        });
        locks.filter(|it| !opened.contains(&it.lock)).collect()
    }

    fn locks_for(&self, key: EntryId) -> i64 {
        self.all_locks().iter().filter(|lock| lock.key == key).count() as i64
    }

    /// How many of a key every hero is sure to have come by.
    fn found(&self, reach: &Reach, key: EntryId) -> i64 {
        let heroes = self.game.section(Section::Heroes).filter_map(|hero| self.game.hero(hero));
        let at_start = heroes.map(|hero| ids(&hero.items).filter(|item| *item == key).count() as i64).min();
        let lying = reach.entered.iter().flat_map(|room| certain_things(self.game, &self.chambers[*room]));
        lying
            .filter(|(thing, _)| *thing == key)
            .fold(at_start.unwrap_or_default(), |sum, (_, count)| sum.saturating_add(count))
    }
}
