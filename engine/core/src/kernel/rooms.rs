//! The events of rooms, their doors, and what lies on their floors.

use super::offers::hand_over;
use super::turns::moment;
use super::{items, offers, resources};
use crate::content::{Compass, DoorState, Pile, PileName, PriceTag};
use crate::declare::fields::EntryId;
use crate::document::Section;
use crate::effects::{Env, Event, EventKind, Exec, Reader};
use crate::space::Square;
use crate::world::{EntityId, Offer, Pickup};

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
/// it, if they can pay.
pub fn lay_down(cx: &mut Exec<'_>, pickup: Pickup, wanted: Option<Square>) {
    let Some(terrain) = cx.world.arena.as_ref().map(|arena| arena.space.terrain.clone()) else {
        if let Some(hero) = cx.world.first_standing_hero() {
            take(cx, hero, pickup);
        }
        return;
    };
    let at = terrain.nearest(wanted.unwrap_or(terrain.start), |at| terrain.is_mainland(at));
    let most = cx.game.settings.limits.entities as usize;
    if let Some((at, chamber)) = at.zip(cx.world.chamber_mut()) {
        // What has lain longest makes way, so that a long fight cannot fill the floor without end.
        chamber.pickups.drain(..(chamber.pickups.len() + 1).saturating_sub(most));
        chamber.pickups.push(Pickup { at: at.center(), ..pickup });
    }
}

/// A pickup of an entry with this price on it. Where it lies is left to the caller.
pub fn priced(cx: &mut Exec<'_>, entry: EntryId, pool: Option<EntryId>, tag: PriceTag) -> Pickup {
    let Some(currency) = tag.currency else { return Pickup { entry, ..Pickup::default() } };
    let price = match tag.price {
        Some(price) => cx.number(price).floor().max(0),
        None => offers::usual_price(cx, entry, pool),
    };
    Pickup { entry, currency: Some(currency.id()), price, ..Pickup::default() }
}

fn as_offer(hero: EntityId, pickup: &Pickup) -> Offer {
    Offer { hero, entry: pickup.entry, price: pickup.price, ..Offer::default() }
}

/// What a hero has to pay for a pickup, and in what. `None` if it is free.
pub fn price(cx: &mut Reader<'_>, hero: EntityId, pickup: &Pickup) -> Option<(EntryId, i64)> {
    Some((pickup.currency?, offers::price(cx, &as_offer(hero, pickup))))
}

/// Whether a hero has room for a pickup, and can pay for it.
pub fn can_take(cx: &mut Reader<'_>, hero: EntityId, pickup: &Pickup) -> bool {
    items::has_room_for(cx, hero, pickup.entry)
        && price(cx, hero, pickup).is_none_or(|(currency, price)| resources::can_pay(cx, hero, currency, price))
}

/// Gives a hero something from the floor, for its price. If they cannot pay that, nothing happens.
pub fn take(cx: &mut Exec<'_>, hero: EntityId, pickup: Pickup) {
    if let Some((currency, price)) = price(&mut cx.read(), hero, &pickup) {
        if !can_take(&mut cx.read(), hero, &pickup) {
            return;
        }
        cx.count_uses(&offers::PRICE, &offers::pricing(&as_offer(hero, &pickup)));
        super::play::spend_on_credit(cx, Env::of(EntityId::GAME, Some(hero)), currency, price);
    }
    let seconds = cx.game.item(pickup.entry).and_then(|item| item.mutation_seconds);
    if let Some((mutation, seconds)) = pickup.mutation.zip(seconds) {
        super::mutations::lend(cx, hero, mutation, seconds);
    }
    hand_over(cx, hero, pickup.entry, 1, PileName::BuiltIn(Pile::Deck));
}
