//! Gaining and firing weapons, and the hits of projectiles.

use super::bodies::ACTING_TICKS;
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Beforehand, Env, Event, EventKind, Exec, Landing, ValueKind};
use crate::world::{Class, EntityId, Stream, World};

pub static GAINED: EventKind =
    EventKind::new("weapon_gained", "gain {what}", "A hero gets a weapon that they did not have, and wields it.")
        .with_weapon()
        .known_beforehand(Beforehand::Entry)
        .lands(|cx, event| {
            let is_new = |(hero, weapon): &(EntityId, EntryId)| {
                cx.world.belongings(*hero, Class::Weapon).all(|held| cx.world[held].entry != *weapon)
            };
            let Some((hero, weapon)) = event.subject.zip(event.topic).filter(is_new).filter(|_| cx.has_room()) else {
                return Landing::Nothing;
            };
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

pub static HIT: EventKind =
    EventKind::new("hit_by_shot", "be hit by {what}", "A projectile hits someone. Its steps run as this lands.")
        .seen_by_source("land_shot", "hit someone with {what}")
        .with_source("whoever shot it")
        .hostile()
        .with_projectile()
        .with_origins(Kinds::WEAPON)
        .during(RunParts::ROOM)
        .lands(|cx, event| {
            let Some((shot, declared)) =
                event.thing.and_then(|shot| Some((shot, cx.game.projectile(cx.world[shot].entry)?)))
            else {
                return Landing::Nothing;
            };
            // An action stops when its owner falls, but an arrow flies on.
            let own_action = event.source.is_some_and(|shooter| !cx.world.is_fallen(shooter));
            cx.call(declared.program, Env { own_action, ..Env::action(shot, event.source, event.subject) }, Vec::new());
            Landing::Happened
        });

pub static COOLDOWN: ValueKind =
    ValueKind::standard("cooldown", "weapon cooldown", "The seconds that pass before a hero can fire again.")
        .read_for(&FIRED);

pub fn wielded(world: &World, hero: EntityId) -> Option<EntityId> {
    world.belongings(hero, Class::Weapon).next()
}

/// The wielded weapon goes to the back of the line.
pub fn switch(world: &mut World, hero: EntityId) {
    if let Some((weapon, hero)) = wielded(world, hero).zip(world.fighter_mut(hero)) {
        hero.belongings.retain(|thing| *thing != weapon);
        hero.belongings.push(weapon);
    }
}

pub fn fire(cx: &mut Exec<'_>, hero: EntityId) {
    let Some((weapon, declared)) =
        wielded(cx.world, hero).and_then(|weapon| Some((weapon, cx.game.weapon(cx.world[weapon].entry)?)))
    else {
        return;
    };
    let event = Event::new(&FIRED, hero).with_thing(weapon).with_topic(cx.world[weapon].entry);
    let mut reader = cx.read_as(Env::of(weapon, Some(hero)), Stream::Effects);
    let usual = reader.number(declared.cooldown_seconds);
    let seconds = reader.modified(usual, &[&COOLDOWN], &event);
    let now = cx.world.arena.as_ref().map_or(0, |arena| arena.tick);
    if let Some(timers) = cx.world.timers_mut(hero) {
        timers.ready_at = now.saturating_add(timers.remainder.wait(seconds));
        timers.acting_until = now.saturating_add(ACTING_TICKS);
    }
    cx.count_uses(&COOLDOWN, &event);
    cx.raise(event);
}

pub fn hit(cx: &mut Exec<'_>, shot: EntityId, target: EntityId) {
    cx.raise(
        Event::new(&HIT, target)
            .by(cx.world[shot].owner)
            .with_thing(shot)
            .with_origin(shot)
            .with_topic(cx.world[shot].entry),
    );
}
