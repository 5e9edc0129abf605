//! Gaining, switching and firing weapons.

use super::bodies::ACTING_TICKS;
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Beforehand, Compiled, Env, Event, EventKind, Exec, Landing, ValueKind};
use crate::tables::Tables;
use crate::world::{Class, Entity, EntityId, Presence, Stream, World};

pub static GAINED: EventKind =
    EventKind::new("weapon_gained", "gain {what}", "A hero gets a weapon and wields it, or gets the next rank of one.")
        .with_weapon()
        .known_beforehand(Beforehand::Entry)
        .lands(|cx, event| {
            let Some((hero, weapon)) = event.subject.zip(event.topic).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
            if let Some(owned) = cx.world.owned(hero, weapon) {
                event.thing = Some(owned);
                return if super::relics::raise_rank(cx.world, cx.game, owned) {
                    Landing::Happened
                } else {
                    Landing::Nothing
                };
            }
            event.thing = Some(cx.world.equip(cx.game, hero, weapon, Class::Weapon));
            if let Some(hero) = cx.world.fighter_mut(hero) {
                hero.belongings.rotate_right(1);
            }
            Landing::Happened
        });

pub static FIRED: EventKind = EventKind::new(
    "fired",
    "fire {what}",
    "A hero fires their weapon. Cancel this and shoot something else to change their ammunition.",
)
.with_weapon()
.only_to(Kinds::HERO)
.during(RunParts::ROOM)
.lands(|cx, event| {
    let Some((weapon, declared)) =
        event.thing.and_then(|weapon| Some((weapon, cx.game.weapon(cx.world[weapon].entry)?)))
    else {
        return Landing::Nothing;
    };
    cx.call(declared.program, Env::action(weapon, event.subject, None), Vec::new());
    Landing::Happened
});

pub static COOLDOWN: ValueKind =
    ValueKind::standard("cooldown", "weapon cooldown", "The seconds that pass before a hero can fire again.")
        .read_for(&FIRED);

/// Adds a weapon with no event, or a rank to one that has several.
pub fn give(world: &mut World, game: &Compiled, owner: EntityId, entry: EntryId) {
    match world.owned(owner, entry).filter(|_| game.ranks(entry) > 1) {
        Some(owned) => _ = super::relics::raise_rank(world, game, owned),
        None => _ = world.equip(game, owner, entry, Class::Weapon),
    }
}

/// Whether a weapon fires on a timer of its own, and so is never wielded.
pub fn has_own_timer(game: &Tables, world: &World, weapon: EntityId) -> bool {
    game.weapon(world[weapon].entry).is_some_and(|weapon| weapon.own_timer)
}

pub fn wielded(game: &Tables, world: &World, hero: EntityId) -> Option<EntityId> {
    world.belongings(hero, Class::Weapon).find(|weapon| !has_own_timer(game, world, *weapon))
}

/// The wielded weapon goes to the back of the line.
pub fn switch(game: &Tables, world: &mut World, hero: EntityId) {
    if let Some((weapon, hero)) = wielded(game, world, hero).zip(world.fighter_mut(hero)) {
        hero.belongings.retain(|thing| *thing != weapon);
        hero.belongings.push(weapon);
    }
}

pub fn fire(cx: &mut Exec<'_>, hero: EntityId, weapon: EntityId) {
    let Entity { entry, acquired, presence, .. } = cx.world[weapon];
    let Some(declared) = cx.game.weapon(entry).filter(|_| presence == Presence::Here) else { return };
    let event = Event::new(&FIRED, hero).with_thing(weapon).with_topic(cx.world[weapon].entry);
    let mut reader = cx.read_as(Env::of(weapon, Some(hero)), Stream::Effects);
    let usual = reader.number(declared.cooldown_seconds);
    let seconds = reader.modified(usual, &[&COOLDOWN], &event);
    let now = cx.world.arena.as_ref().map_or(0, |arena| arena.tick);
    if let Some(arena) = cx.world.arena.as_mut().filter(|_| declared.own_timer) {
        arena.cool_down(acquired, None, seconds);
    } else if let Some(timers) = cx.world.timers_mut(hero) {
        timers.ready_at = now.saturating_add(timers.remainder.wait(seconds));
        timers.acting_until = now.saturating_add(ACTING_TICKS);
    }
    cx.count_uses(&COOLDOWN, &event);
    cx.raise(event);
}

pub static ABILITY_COOLDOWN: ValueKind =
    ValueKind::standard("ability_cooldown", "ability cooldown", "The seconds before an ability can be used again.")
        .of_heroes()
        .during(RunParts::ROOM);
