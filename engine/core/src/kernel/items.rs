//! Gaining and using items, and the slots that hold them.

use crate::content::{Aim, Occasion};
use crate::declare::Kinds;
use crate::declare::fields::EntryId;
use crate::effects::{Beforehand, Compiled, Env, Event, EventKind, Landing, Reader, Traced, ValueKind};
use crate::world::{Class, EntityId};

pub static GAINED: EventKind =
    EventKind::new("item_gained", "gain {what}", "A hero gets an item, if they have a free slot.")
        .with_item()
        .known_beforehand(Beforehand::Entry)
        .lands(|cx, event| {
            let Some((hero, item)) = event.subject.zip(event.topic).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
            if !has_room_for(&mut cx.read(), hero, item) {
                cx.note(|| Traced::Cancelled(*event));
                return Landing::Nothing;
            }
            let thing = *event.thing.insert(cx.world.equip(cx.game, hero, item, Class::Item));
            if let Some(declared) = cx.game.item(item).filter(|item| item.usable == Occasion::AtOnce) {
                cx.note(|| Traced::Landing(&GAINED));
                cx.world.remove(thing);
                let target = if declared.target == Aim::Enemy {
                    super::play::likeliest_target(cx.world, hero)
                } else {
                    Some(hero)
                };
                cx.call(declared.program, Env { target, ..Env::of(thing, Some(hero)) }, Vec::new());
            }
            Landing::Happened
        });

pub static USED: EventKind =
    EventKind::new("item_used", "use {what}", "A hero uses an item up. Its steps are about to run.")
        .with_item()
        .with_source("its target")
        .only_to(Kinds::HERO)
        .only_triggers()
        .heading();

pub static SLOTS: ValueKind =
    ValueKind::standard("item_slots", "item slots", "How many items a hero can hold.").without_uses();

pub fn slots(cx: &mut Reader<'_>, hero: EntityId) -> i64 {
    cx.modified(i64::from(cx.game.settings.run.item_slots).into(), &[&SLOTS], &Event::new(&GAINED, hero)).floor()
}

pub fn takes_slot(game: &Compiled, entry: EntryId) -> bool {
    game.item(entry).is_some_and(|item| !matches!(item.usable, Occasion::AtOnce | Occasion::Key))
}

/// Whether a hero can take this entry. Only an item that takes a slot can lack room.
pub fn has_room_for(cx: &mut Reader<'_>, hero: EntityId, entry: EntryId) -> bool {
    let held = cx.world.belongings(hero, Class::Item).filter(|item| takes_slot(cx.game, cx.world[*item].entry));
    !takes_slot(cx.game, entry) || (held.count() as i64) < slots(cx, hero)
}
