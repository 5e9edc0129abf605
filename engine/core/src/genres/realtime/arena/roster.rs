//! What the first part of a tick needs to know of the fighters, in small tables of its own.
//!
//! The fighters' own tables are many times larger, and in a crowd much of a tick would go into waiting for them to be
//! read from memory. So they are read once, as the tick starts. No rule runs that could change them until it has moved
//! everything.

use std::ops::Index;

use prefetch_index::prefetch_index;

use crate::declare::fields::EntryId;
use crate::effects::{Env, Exec};
use crate::kernel::bodies;
use crate::space::{Body, LOOKAHEAD, Point};
use crate::time::pace;
use crate::world::{EntityId, Fighter, Side, Stream, World};

const NO_ROW: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub(super) struct Member {
    pub entity: EntityId,
    pub side: Side,
    /// They are in the room, and have not fallen.
    pub is_standing: bool,
    /// It is known once they have [moved](Roster::follow).
    pub is_untouchable: bool,
}

/// What decides how a fighter moves, besides their body.
#[derive(Clone, Copy)]
pub(super) struct Mover {
    pub entry: EntryId,
    /// How far they may go in this tick.
    pub pace: i32,
}

/// The fighters by their rows.
pub(super) struct Roster {
    by_row: Vec<Member>,
    pub movers: Vec<Mover>,
    /// Where they have [moved](Roster::follow) to.
    pub places: Vec<Point>,
    /// For each entity that is a fighter, their row.
    rows: Vec<u32>,
}

impl Roster {
    pub fn of(cx: &mut Exec<'_>, sprints: bool) -> Self {
        let count = cx.world.fighters.len();
        let rows = vec![NO_ROW; cx.world.entities.len()];
        let places = vec![Point::ZERO; count];
        let mut roster = Self { by_row: Vec::with_capacity(count), movers: Vec::with_capacity(count), places, rows };
        for row in 0..count {
            prefetch_fighters(cx.world, row);
            let Fighter { entity, side, fallen, .. } = cx.world.fighters[row];
            let is_present = cx.world.body(entity).is_some();
            let pace = if is_present { pace_of(cx, entity, sprints) } else { 0 };
            let is_standing = is_present && !fallen;
            roster.by_row.push(Member { entity, side, is_standing, is_untouchable: false });
            roster.movers.push(Mover { entry: cx.world[entity].entry, pace });
            roster.rows[entity.index()] = row as u32;
        }
        roster
    }

    /// Notes how a fighter's move has left them.
    pub fn follow(&mut self, row: usize, body: &Body) {
        (self.places[row], self.by_row[row].is_untouchable) = (body.at, body.is_untouchable);
    }

    pub fn iter(&self) -> impl Iterator<Item = &Member> {
        self.by_row.iter()
    }

    pub fn row_if_standing(&self, fighter: EntityId) -> Option<usize> {
        let row = *self.rows.get(fighter.index())? as usize;
        self.by_row.get(row)?.is_standing.then_some(row)
    }

    /// Prefetches a fighter's row.
    #[inline]
    pub fn prefetch_row(&self, fighter: EntityId) {
        prefetch_index(&self.rows, fighter.index());
    }

    /// Prefetches what is known of a fighter, whose row should have been prefetched a little earlier.
    #[inline]
    pub fn prefetch(&self, fighter: EntityId) {
        let row = self.rows.get(fighter.index()).map_or(0, |row| *row as usize);
        prefetch_index(&self.by_row, row);
        prefetch_index(&self.places, row);
    }
}

impl Index<usize> for Roster {
    type Output = Member;

    fn index(&self, row: usize) -> &Member {
        &self.by_row[row]
    }
}

/// Prefetches what is read of the fighters some way after a row. Little is done for each, so it looks far ahead.
#[inline]
fn prefetch_fighters(world: &World, row: usize) {
    if let Some(later) = world.fighters.get(row + 8 * LOOKAHEAD) {
        prefetch_index(std::slice::from_ref(&later.entity), 0);
        prefetch_index(std::slice::from_ref(&later.belongings), 0);
        prefetch_index(&world.entities, world.fighters[row + 4 * LOOKAHEAD].entity.index());
    }
}

fn pace_of(cx: &mut Exec<'_>, fighter: EntityId, sprints: bool) -> i32 {
    cx.machine.refill_meter(cx.game);
    let speed = bodies::speed(&mut cx.read_as(Env::of(fighter, Some(fighter)), Stream::Moves), fighter);
    pace(if sprints && cx.world.is_hero(fighter) { speed * cx.game.settings.arena.sprint } else { speed })
}
