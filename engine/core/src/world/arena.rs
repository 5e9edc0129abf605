//! The state of real-time play: a dungeon, and the room of it that the heroes are in.

use std::collections::VecDeque;
use std::sync::Arc;

use smallvec::SmallVec;

use super::{
    Crowd, EntityId, Fields, MISSING, Point, Remainder, Side, Square, Task, Terrain, World, stored_enum, stored_struct,
};
use crate::content::{Compass, DoorState, Gait};
use crate::declare::fields::EntryId;

stored_enum!(Compass, DoorState, Gait);

/// A room that is played alone is a dungeon of one.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Dungeon {
    /// The heroes start in the first.
    pub chambers: Vec<Chamber>,
    pub here: u32,
    pub ticks: u32,
    /// Where the hero comes into the room. `None` for its own start.
    pub entrance: Option<Point>,
    pub heading: Compass,
}
stored_struct!(Dungeon { chambers, here, ticks, entrance, heading });

/// One room of a dungeon, with all that it remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Chamber {
    pub room: EntryId,
    pub at: Square,
    pub doors: SmallVec<[Door; 4]>,
    pub is_visited: bool,
    pub is_cleared: bool,
    /// It had enemies, so that clearing it is a fight won.
    pub is_fought: bool,
    /// What its cave is made from, if it is one.
    pub seed: u64,
    /// The items that the dungeon has hidden in it.
    pub gifts: Vec<EntryId>,
    pub pickups: Vec<Pickup>,
    /// Who was in it when the heroes left.
    pub sleepers: Vec<Sleeper>,
}
stored_struct!(Chamber { room, at, doors, is_visited, is_cleared, is_fought, seed, gifts, pickups, sleepers });

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Door {
    pub side: Compass,
    pub state: DoorState,
    pub key: Option<EntryId>,
}
stored_struct!(Door { side, state, key });

/// An item, a weapon or a relic that lies on the floor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pickup {
    pub entry: EntryId,
    pub at: Point,
    /// That of the mutant who dropped it, if it lends that.
    pub mutation: Option<EntryId>,
}
stored_struct!(Pickup { entry, at, mutation });

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sleeper {
    pub entry: EntryId,
    pub side: Side,
    pub at: Point,
    pub facing: Point,
    pub health: i64,
    pub max_health: i64,
    pub mutations: Vec<EntryId>,
}
stored_struct!(Sleeper { entry, side, at, facing, health, max_health, mutations });

#[derive(Clone, Debug, Default)]
pub struct Arena {
    pub dungeon: Dungeon,
    /// Since the heroes came into this room.
    pub tick: u32,
    /// One for each actor, in the same order.
    pub bodies: Vec<Body>,
    pub shots: Vec<Shot>,
    pub touches: Vec<Touch>,
    pub expiries: Vec<Expiry>,
    pub pilot: Pilot,
    /// The door that last stopped the hero, and when.
    pub barred: Option<Compass>,
    pub barred_at: u32,
    pub terrain: Arc<Terrain>,
    /// What is left to do in this tick. It is empty whenever the run is at rest.
    pub agenda: VecDeque<Task>,
    /// That of the delayed steps that are running. A delay that they start goes on from it.
    pub running_remainder: Remainder,
    pub crowd: Crowd,
    pub fields: Fields,
}
stored_struct!(Arena { dungeon, tick, bodies, shots, touches, expiries, pilot, barred, barred_at });

#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// Not so for the dead once their tick is over, or for heroes who wait their turn.
    pub is_present: bool,
    pub at: Point,
    /// One cell long.
    pub facing: Point,
    /// Where the step or the shove that is under way ends.
    pub goal: Option<Point>,
    pub is_shoved: bool,
    pub is_moving: bool,
    pub gait: Gait,
    /// How far a chaser keeps away.
    pub distance: i32,
    /// The tick of its next move, or from which it can fire.
    pub ready_at: u32,
    /// What rounding has left over of its waits between moves, or between shots.
    pub remainder: Remainder,
    /// Until this tick it looks as if it were casting.
    pub acting_until: u32,
    /// A chaser that has lost its way goes straight ahead until the next roll.
    pub is_straying: bool,
    /// A turn passes in this tick, and its own next one has yet to start. It is never so between ticks.
    pub awaits_turn: bool,
    /// These come from its entry.
    pub radius: i32,
    pub flies: bool,
    pub is_solid: bool,
}
stored_struct!(Body {
    is_present,
    at,
    facing,
    goal,
    is_shoved,
    is_moving,
    gait,
    distance,
    ready_at,
    acting_until,
    is_straying,
    remainder
});

#[derive(Clone, Debug, Default)]
pub struct Shot {
    pub entity: EntityId,
    pub side: Side,
    pub at: Point,
    /// One cell long.
    pub heading: Point,
    /// How far it has yet to fly. At 0 it is spent.
    pub range: i32,
    pub hits: SmallVec<[EntityId; 2]>,
}
stored_struct!(Shot { entity, side, at, heading, range, hits });

/// Two who have touched, and do not count as touching again before this tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Touch {
    pub friend: EntityId,
    pub enemy: EntityId,
    pub until: u32,
}
stored_struct!(Touch { friend, enemy, until });

#[derive(Clone, Copy, Debug, Default)]
pub struct Expiry {
    /// A status, or a mutation that is lent.
    pub status: EntityId,
    pub at: u32,
}
stored_struct!(Expiry { status, at });

/// What the player held in the last tick, and the presses that came too early to be acted on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pilot {
    pub walk: Option<Compass>,
    pub buttons: u32,
    pub next_step: Option<Compass>,
    pub fires_next: bool,
}
stored_struct!(Pilot { walk, buttons, next_step, fires_next });

impl Pickup {
    pub fn new(entry: EntryId, at: Square) -> Self {
        Self { entry, at: at.center(), mutation: None }
    }
}

impl Arena {
    /// Sets the time at which a status or a lent mutation ends.
    pub fn expire(&mut self, status: EntityId, seconds: crate::Number) {
        self.expiries.retain(|expiry| expiry.status != status);
        self.expiries.push(Expiry { status, at: self.tick.saturating_add(super::ticks(seconds)) });
    }
}

impl Chamber {
    pub fn door(&self, side: Compass) -> Option<&Door> {
        self.doors.iter().find(|door| door.side == side)
    }
}

impl Dungeon {
    pub fn chamber(&self) -> Option<&Chamber> {
        self.chambers.get(self.here as usize)
    }

    pub fn chamber_mut(&mut self) -> Option<&mut Chamber> {
        self.chambers.get_mut(self.here as usize)
    }

    pub fn index_at(&self, at: Square) -> Option<usize> {
        self.chambers.iter().position(|chamber| chamber.at == at)
    }

    /// Drops what the game no longer has. A room that is gone stays, empty, and a door whose key is gone is unlocked.
    pub(super) fn repair(&mut self) {
        for chamber in &mut self.chambers {
            chamber.room = Some(chamber.room).filter(|room| room.0 != MISSING).unwrap_or_default();
            chamber.gifts.retain(|gift| gift.0 != MISSING);
            chamber.pickups.retain(|pickup| pickup.entry.0 != MISSING);
            chamber
                .pickups
                .iter_mut()
                .for_each(|pickup| pickup.mutation = pickup.mutation.filter(|mutation| mutation.0 != MISSING));
            chamber.sleepers.retain(|sleeper| sleeper.entry.0 != MISSING);
            chamber.sleepers.iter_mut().for_each(|sleeper| sleeper.mutations.retain(|mutation| mutation.0 != MISSING));
            chamber.doors.iter_mut().for_each(|door| door.key = door.key.filter(|key| key.0 != MISSING));
        }
    }
}

impl World {
    /// The body of an actor who is in the room.
    #[inline]
    pub fn body(&self, actor: EntityId) -> Option<&Body> {
        self.arena.as_ref()?.bodies.get(self[actor].row as usize).filter(|body| body.is_present)
    }

    #[inline]
    pub fn body_mut(&mut self, actor: EntityId) -> Option<&mut Body> {
        let row = self[actor].row as usize;
        self.arena.as_mut()?.bodies.get_mut(row).filter(|body| body.is_present)
    }

    pub fn chamber(&self) -> Option<&Chamber> {
        self.arena.as_ref()?.dungeon.chamber()
    }

    pub fn chamber_mut(&mut self) -> Option<&mut Chamber> {
        self.arena.as_mut()?.dungeon.chamber_mut()
    }

    /// Whether any hero holds this item.
    pub fn is_held(&self, item: EntryId) -> bool {
        self.heroes().flat_map(|hero| &hero.belongings).any(|thing| self[*thing].entry == item)
    }

    /// Those who stand in the room, with their bodies.
    pub fn embodied(&self) -> impl Iterator<Item = (&super::Actor, &Body)> {
        let bodies = self.arena.as_ref().map_or(&[][..], |arena| &arena.bodies);
        self.actors.iter().zip(bodies).filter(|(actor, body)| body.is_present && !actor.fallen)
    }

    /// The nearest of those on the other side.
    pub fn nearest_opponent(&self, actor: EntityId) -> Option<EntityId> {
        let (at, side) = (self.body(actor)?.at, self.side(Some(actor)));
        // Enemies go for the hero, and only the hero has to be looked for.
        let candidates = self.embodied().take(if side == Side::Enemies { 1 } else { usize::MAX });
        let opponents = candidates.filter(|(other, _)| other.side != side);
        opponents.min_by_key(|(_, body)| (body.at - at).length_squared()).map(|(other, _)| other.entity)
    }
}
