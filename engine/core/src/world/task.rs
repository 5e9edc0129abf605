//! The work that one tick of a room has queued for the rules.

use super::{EntityId, Listener, Pickup, TurnStage};
use crate::content::Compass;
use crate::declare::fields::{EntryId, Steps};

/// One piece of a tick's work, which settles before the next starts.
#[derive(Clone, Copy, Debug)]
pub enum Task {
    /// The fighter has run into something.
    Blocked(EntityId),
    /// Someone has walked onto a tile with these steps.
    Tread(EntityId, Steps),
    /// The fighter picks this up.
    Collect(EntityId, Pickup),
    /// The first is addressed by the second.
    Address(EntityId, EntityId),
    /// The hero changes weapons.
    Switch(EntityId),
    Ability(EntityId),
    Fire(EntityId),
    /// The key of one of the hero's abilities has done what that waits for, and has been down so many ticks.
    UseSlot(EntityId, Listener, u32),
    /// The hero's weapon is due, on a timer of its own.
    FireOwn(EntityId, EntityId),
    /// The projectile runs these steps of its own.
    RunShot(EntityId, Steps),
    /// The projectile is spent.
    EndShot(EntityId),
    /// The room's wave at this place in its list is due.
    Wave(usize),
    /// The projectile hits the fighter.
    Hit(EntityId, EntityId),
    /// The first is touched by the second.
    Touch(EntityId, EntityId),
    /// A fighter who acts by themselves may pick or make a move.
    Think(EntityId),
    Spawn(EntryId),
    /// The timer of a status or a lent mutation has run out.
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
