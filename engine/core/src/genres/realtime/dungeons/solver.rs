//! Proving that a dungeon can be finished: each key is found before its door, and each weapon before the room that
//! needs it.
//!
//! The proof counts only on what certainly lies in a room, and takes any room that has what it needs to be clearable.

use std::collections::VecDeque;

use super::is_final;
use crate::content::{DoorState, Spot};
use crate::declare::fields::{Computed, EntryId, ids};
use crate::document::Section;
use crate::effects::Compiled;
use crate::space::{Door, Square};
use crate::world::{Chamber, Dungeon};

pub(super) struct Solver<'a> {
    pub game: &'a Compiled,
    pub chambers: &'a [Chamber],
    /// For each room, its doors and the rooms behind them.
    pub exits: Vec<Vec<(Door, usize)>>,
}

/// A locked door that uses its key up. It is the same lock from both sides.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Lock {
    /// The rooms that it joins, the lower index first.
    pub rooms: [usize; 2],
    pub key: EntryId,
}

/// How far the heroes can get.
pub(super) struct Reach {
    /// The rooms that can be entered, in the order that they can.
    pub entered: Vec<usize>,
    /// The items and weapons that can be had on the way.
    held: Vec<EntryId>,
}

fn placed<'a>(game: &'a Compiled, chamber: &Chamber) -> impl Iterator<Item = (EntryId, &'a Spot)> + use<'a> {
    let room = game.room(chamber.room).into_iter().map(|room| &room.entry);
    room.flat_map(|room| {
        room.items
            .iter()
            .map(|each| (each.item.id(), &each.spot))
            .chain(room.weapons.iter().map(|each| (each.weapon.id(), &each.spot)))
    })
}

/// What is certain to lie in a room, with how many there are of each.
pub(super) fn certain_things<'a>(game: &'a Compiled, chamber: &'a Chamber) -> impl Iterator<Item = (EntryId, i64)> {
    let counted = placed(game, chamber).filter_map(|(entry, spot)| match spot.count.0 {
        Computed::Fixed(count) if count.floor() > 0 => Some((entry, count.floor())),
        _ => None,
    });
    counted.chain(chamber.gifts.iter().map(|gift| (*gift, 1)))
}

/// The items and weapons that are certain to lie in a chamber.
pub fn treasures(game: &Compiled, chamber: &Chamber) -> Vec<EntryId> {
    certain_things(game, chamber).map(|(entry, _)| entry).collect()
}

/// The rooms to walk through, in order, or why there is no way.
pub fn solve(game: &Compiled, dungeon: &Dungeon) -> Result<Vec<usize>, String> {
    let exits = |chamber: &Chamber| {
        chamber.doors.iter().filter_map(|door| Some((*door, dungeon.index_at(chamber.at.beside(door.side))?))).collect()
    };
    let solver = Solver { game, chambers: &dungeon.chambers, exits: dungeon.chambers.iter().map(exits).collect() };
    dungeon.chambers.iter().try_for_each(|chamber| solver.check_floor(chamber))?;
    // As far as the heroes could get if no key were ever used up.
    let all_locks = solver.all_locks();
    let reach = solver.explore(None, &all_locks);
    let doors = reach.entered.iter().flat_map(|room| &solver.exits[*room]);
    if let Some((key, behind)) =
        doors.filter_map(|(door, behind)| Some((door.key?, *behind))).find(|(key, _)| !reach.held.contains(key))
    {
        return Err(format!(
            "{} cannot be reached before the door to {} that it unlocks.",
            game[key].name,
            solver.name(behind)
        ));
    }
    for &room in &reach.entered {
        if let Some(weapon) = solver.needs(room).find(|weapon| {
            !solver.starts_with(*weapon) && solver.explore(Some(*weapon), &all_locks).entered.contains(&room)
        }) {
            return Err(format!("{} can be entered without {}, which it needs.", solver.name(room), game[weapon].name));
        }
    }

    let opened = solver.order_of_locks()?;
    let reach = solver.explore(None, &opened);
    let goal = reach.entered.iter().copied().find(|room| is_final(game, dungeon.chambers[*room].room));
    Ok(solver.route(&reach, goal.ok_or("No room that wins the level can be reached.")?, &opened))
}

impl Solver<'_> {
    pub(super) fn name(&self, room: usize) -> &str {
        &self.game[self.chambers[room].room].name
    }

    fn needs(&self, room: usize) -> impl Iterator<Item = EntryId> {
        self.game.room(self.chambers[room].room).into_iter().flat_map(|room| ids(&room.entry.needs))
    }

    /// Whether every hero starts with this item or weapon.
    fn starts_with(&self, thing: EntryId) -> bool {
        let mut heroes = self.game.section(Section::Heroes).filter_map(|hero| self.game.hero(hero)).peekable();
        heroes.peek().is_some() && heroes.all(|hero| ids(&hero.items).chain(ids(&hero.weapons)).any(|own| own == thing))
    }

    pub(super) fn lock(&self, room: usize, door: &Door, behind: usize) -> Option<Lock> {
        let key = door.key.filter(|key| door.state == DoorState::Locked && self.game.spent_keys.contains(key))?;
        Some(Lock { rooms: [room.min(behind), room.max(behind)], key })
    }

    pub(super) fn all_locks(&self) -> Vec<Lock> {
        let exits = self.exits.iter().enumerate().flat_map(|(room, exits)| exits.iter().map(move |exit| (room, exit)));
        let mut locks: Vec<_> = exits.filter_map(|(room, (door, behind))| self.lock(room, door, *behind)).collect();
        locks.sort_by_key(|lock| lock.rooms);
        locks.dedup();
        locks
    }

    /// Whether a door can be passed. Of the locks that use a key up, only those in `opened` can.
    fn lets_through(&self, room: usize, (door, behind): &(Door, usize), held: &[EntryId], opened: &[Lock]) -> bool {
        door.state != DoorState::Hidden
            && door.key.is_none_or(|key| held.contains(&key) || self.starts_with(key))
            && self.lock(room, door, *behind).is_none_or(|lock| opened.contains(&lock))
    }

    /// One stretch of ground must join a room's doors and what lies in it.
    fn check_floor(&self, chamber: &Chamber) -> Result<(), String> {
        let (name, Some(room)) = (&self.game[chamber.room].name, self.game.room(chamber.room)) else { return Ok(()) };
        if let Some(door) =
            chamber.doors.iter().find(|door| !room.terrain.is_mainland(room.terrain.threshold(door.side)))
        {
            return Err(format!(
                "In {name}, no ground leads to the {} door.",
                format!("{:?}", door.side).to_lowercase()
            ));
        }
        let is_cut_off = |spot: &Spot| {
            spot.width * spot.height == 1
                && room
                    .terrain
                    .nearest(Square::at(spot.x, spot.y), |at| room.terrain.bears(at, false))
                    .is_none_or(|at| !room.terrain.is_mainland(at))
        };
        placed(self.game, chamber)
            .find(|(_, spot)| is_cut_off(spot))
            .map_or(Ok(()), |(thing, _)| Err(format!("In {name}, no ground leads to {}.", self.game[thing].name)))
    }

    /// Enters every room that can be reached. With `shunned`, no room in which that thing lies is entered.
    pub(super) fn explore(&self, shunned: Option<EntryId>, opened: &[Lock]) -> Reach {
        let mut reach = Reach { entered: vec![0], held: Vec::new() };
        let is_shunned =
            |room: usize| shunned.is_some_and(|thing| treasures(self.game, &self.chambers[room]).contains(&thing));
        reach.entered.retain(|room| !is_shunned(*room));
        let mut searched = 0;
        while searched < reach.entered.len() {
            reach
                .held
                .extend(reach.entered[searched..].iter().flat_map(|room| treasures(self.game, &self.chambers[*room])));
            searched = reach.entered.len();
            // Nothing lies beyond a final room, since clearing it ends the level.
            let onward =
                reach.entered.clone().into_iter().filter(|room| !is_final(self.game, self.chambers[*room].room));
            for (room, exit @ (_, behind)) in
                onward.flat_map(|room| self.exits[room].iter().map(move |exit| (room, exit)))
            {
                if self.lets_through(room, exit, &reach.held, opened)
                    && !reach.entered.contains(behind)
                    && !is_shunned(*behind)
                {
                    reach.entered.push(*behind);
                }
            }
        }
        let keys = self.exits.iter().flatten().filter_map(|(door, _)| door.key);
        reach.held.extend(keys.filter(|key| self.starts_with(*key)));
        reach
    }

    /// Fetches each key and needed weapon in the order that they can be had, and then goes to the goal.
    fn route(&self, reach: &Reach, goal: usize, opened: &[Lock]) -> Vec<usize> {
        let keys = self.exits.iter().flatten().filter_map(|(door, _)| door.key);
        let mut wanted: Vec<_> = keys.chain(reach.entered.iter().flat_map(|room| self.needs(*room))).collect();
        let mut route = vec![0];
        let mut held = Vec::new();
        for &room in reach.entered.iter().take_while(|room| **room != goal).chain([&goal]) {
            let found = treasures(self.game, &self.chambers[room]);
            if room == goal || found.iter().any(|thing| wanted.contains(thing)) {
                route.extend(self.path(route[route.len() - 1], room, &held, opened));
                // One of anything else is enough, but each key that is used up is worth fetching.
                wanted.retain(|thing| !found.contains(thing) || self.game.spent_keys.contains(thing));
                held.extend(found);
            }
        }
        route
    }

    /// The shortest way between two rooms, without the first.
    fn path(&self, from: usize, to: usize, held: &[EntryId], opened: &[Lock]) -> Vec<usize> {
        let (mut onward, mut open) = (vec![None; self.chambers.len()], VecDeque::from([to]));
        while let Some(room) = open.pop_front() {
            for exit @ (_, before) in &self.exits[room] {
                if *before != to
                    && onward[*before].is_none()
                    && self.lets_through(room, exit, held, opened)
                    && !is_final(self.game, self.chambers[*before].room)
                {
                    onward[*before] = Some(room);
                    open.push_back(*before);
                }
            }
        }
        std::iter::successors(onward[from], |room| onward[*room]).collect()
    }
}
