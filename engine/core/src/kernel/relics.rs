//! Gaining relics, raising their ranks, and wearing those that are equipment.

use crate::declare::fields::EntryId;
use crate::effects::{Beforehand, Compiled, Event, EventKind, Exec, Landing};
use crate::world::{Class, Entity, EntityId, Presence, World};

pub static GAINED: EventKind =
    EventKind::new("relic_gained", "gain {what}", "A hero gets a relic in their last slot, or the next rank of one.")
        .with_relic()
        .known_beforehand(Beforehand::Entry)
        .lands(|cx, event| {
            let Some((hero, relic)) = event.subject.zip(event.topic).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
            event.thing = Some(give(cx.world, cx.game, hero, relic));
            Landing::Then(&CHANGED)
        });

pub static CHANGED: EventKind =
    EventKind::new("relics_changed", "gain, lose or move a relic", "Someone's row of relics has changed in any way.")
        .with_relic()
        .only_triggers();

/// Gives a relic or a weapon its next rank. `false` if it has none.
pub fn raise_rank(world: &mut World, game: &Compiled, thing: EntityId) -> bool {
    let has_next = world.rank(thing) < game.ranks(world[thing].entry);
    world[thing].stacks += i64::from(has_next);
    has_next
}

/// Adds a relic with no event, or a rank to one that has several. Equipment is put on.
pub fn give(world: &mut World, game: &Compiled, owner: EntityId, entry: EntryId) -> EntityId {
    if let Some(owned) = world.owned(owner, entry).filter(|_| game.ranks(entry) > 1) {
        raise_rank(world, game, owned);
        return owned;
    }
    let relic = world.spawn(game, Entity { entry, class: Class::Relic, owner: Some(owner), ..Entity::default() });
    if let Some(fighter) = world.fighter_mut(owner) {
        fighter.relics.push(relic);
    }
    world.wear(game, relic);
    relic
}

/// Puts a piece of equipment on, if it lies in the bag.
pub fn wear(cx: &mut Exec<'_>, relic: EntityId) {
    if cx.world[relic].is_stowed && cx.world[relic].presence == Presence::Here {
        cx.world.wear(cx.game, relic);
        cx.announce(Event::new(&CHANGED, cx.world[relic].owner).with_thing(relic));
    }
}
