//! The events of rooms, their doors, and what lies on their floors.

use super::offers::hand_over;
use super::turns::moment;
use crate::content::{Compass, DoorState, Pile, PileName};
use crate::declare::fields::EntryId;
use crate::document::Section;
use crate::effects::{Event, EventKind, Exec};
use crate::space::Square;
use crate::world::{EntityId, Pickup};

pub static ENTERED: EventKind =
    moment("room_entered", "a room is entered", "The heroes come into a room, or come back to it.")
        .impersonal()
        .with_topic_in(Section::Rooms)
        .heading()
        .in_rooms();

pub static FOUND: EventKind =
    moment("room_found", "a room is first entered", "The heroes come into a room for the first time.")
        .impersonal()
        .with_topic_in(Section::Rooms)
        .in_rooms();

pub static CLEARED: EventKind =
    moment("room_cleared", "a room is cleared", "A room's challenge is met. Its closed doors open after this.")
        .impersonal()
        .with_topic_in(Section::Rooms)
        .in_rooms();

pub static OPENED: EventKind =
    moment("door_unlocked", "a door is unlocked", "A locked door opens. Answer this to use its key up.")
        .impersonal()
        .with_topic_in(Section::Items)
        .in_rooms();

/// Sets the state of a door of this chamber. Seen from the chamber behind it, a door that is no longer locked or hidden
/// is closed.
pub fn set_door(cx: &mut Exec<'_>, side: Compass, state: DoorState) {
    let Some(dungeon) = cx.world.arena.as_mut().map(|arena| &mut arena.dungeon) else { return };
    let behind = dungeon.chamber().and_then(|chamber| dungeon.index_at(chamber.at.beside(side)));
    let Some(door) = dungeon.chamber_mut().and_then(|chamber| chamber.doors.iter_mut().find(|door| door.side == side))
    else {
        return;
    };
    let before = std::mem::replace(&mut door.state, state);
    let key = door.key;
    let twin =
        behind.and_then(|behind| dungeon.chambers[behind].doors.iter_mut().find(|door| door.side == side.opposite()));
    if let Some(twin) =
        twin.filter(|twin| twin.state != DoorState::Open && matches!(state, DoorState::Open | DoorState::Closed))
    {
        twin.state = DoorState::Closed;
    }
    if let Some(key) = key.filter(|_| (before, state) == (DoorState::Locked, DoorState::Open)) {
        cx.raise(Event::new(&OPENED, None).with_topic(key));
    }
}

/// Lays something on the floor, at `wanted` or as near to it as there is ground. Outside a room, the first hero gets
/// it.
pub fn lay_down(cx: &mut Exec<'_>, entry: EntryId, mutation: Option<EntryId>, wanted: Option<Square>) {
    let Some(terrain) = cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()) else {
        if let Some(hero) = cx.world.first_standing_hero() {
            pick_up(cx, hero, entry, mutation);
        }
        return;
    };
    let at = terrain.nearest(wanted.unwrap_or(terrain.start), |at| terrain.is_mainland(at));
    let most = cx.game.settings.limits.entities as usize;
    if let Some((at, chamber)) = at.zip(cx.world.chamber_mut()) {
        // What has lain longest makes way, so that a long fight cannot fill the floor without end.
        chamber.pickups.drain(..(chamber.pickups.len() + 1).saturating_sub(most));
        chamber.pickups.push(Pickup { mutation, ..Pickup::new(entry, at) });
    }
}

/// Gives a hero something from the floor. `mutation` is that of whoever dropped it.
pub fn pick_up(cx: &mut Exec<'_>, hero: EntityId, entry: EntryId, mutation: Option<EntryId>) {
    if let Some((mutation, seconds)) = mutation.zip(cx.game.item(entry).and_then(|item| item.mutation_seconds)) {
        super::mutations::lend(cx, hero, mutation, seconds);
    }
    hand_over(cx, hero, entry, 1, PileName::BuiltIn(Pile::Deck));
}
