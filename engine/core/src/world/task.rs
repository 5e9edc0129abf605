//! What a tick has noted for the rules to answer.

use super::{EntityId, Pickup};
use crate::content::{Compass, Decay};
use crate::declare::fields::{EntryId, Steps};

#[derive(Clone, Copy, Debug)]
pub enum Task {
    Blocked(EntityId),
    /// Someone has walked onto a tile with these steps.
    Tread(EntityId, Steps),
    Collect(EntityId, Pickup),
    /// The first is addressed by the second.
    Address(EntityId, EntityId),
    Switch(EntityId),
    Ability(EntityId),
    Fire(EntityId),
    /// The projectile hits the actor.
    Hit(EntityId, EntityId),
    /// The first is touched by the second.
    Touch(EntityId, EntityId),
    Think(EntityId),
    Spawn(EntryId),
    Expire(EntityId),
    EndTurn(EntityId),
    EndRound,
    StartRound,
    StartTurn(EntityId),
    /// Statuses wear off, once the triggers and delayed steps of that moment have settled. With no one named, everyone's do.
    Decay(Decay, Option<EntityId>),
    /// The hero is in an open doorway. They go through once all else has settled.
    Exit(Compass),
    /// Clears the dead away, and looks at the challenge.
    Review,
    /// Opens doors, and ends the room if that is due.
    Conclude,
    /// Leaves a dungeon that is won.
    Finish,
}
