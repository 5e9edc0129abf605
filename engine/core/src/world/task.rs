//! What a tick has noted for the rules to answer.

use super::{EntityId, Pickup, TurnStage};
use crate::content::Compass;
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
    /// The projectile hits the fighter.
    Hit(EntityId, EntityId),
    /// The first is touched by the second.
    Touch(EntityId, EntityId),
    Think(EntityId),
    Spawn(EntryId),
    Expire(EntityId),
    /// A stage of someone's turn.
    Turn(EntityId, TurnStage),
    EndRound,
    /// Statuses wear off, once the triggers and delayed steps of the round's end have settled.
    RoundDecay,
    StartRound,
    /// The hero is in an open doorway. They go through once all else has settled.
    Exit(Compass),
    /// Clears the dead away, and looks at the challenge.
    Review,
    /// Opens doors, and ends the room if that is due.
    Conclude,
    /// Leaves a dungeon that is won.
    Finish,
}
