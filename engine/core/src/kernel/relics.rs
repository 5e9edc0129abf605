//! Gaining relics.

use crate::declare::fields::EntryId;
use crate::effects::{Beforehand, Compiled, EventKind, Landing};
use crate::world::{Class, Entity, EntityId, World};

pub static GAINED: EventKind =
    EventKind::new("relic_gained", "gain {what}", "A hero gets a relic, in their last slot.")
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

/// Adds a relic with no event.
pub fn give(world: &mut World, game: &Compiled, owner: EntityId, entry: EntryId) -> EntityId {
    let relic = world.spawn(game, Entity { entry, class: Class::Relic, owner: Some(owner), ..Entity::default() });
    if let Some(fighter) = world.fighter_mut(owner) {
        fighter.relics.push(relic);
    }
    relic
}
