//! The hero's abilities in a room: their slots, their keys and their cooldowns.

use super::Controls;
use super::tick::Tick;
use crate::choices::{Choice, Source, abilities};
use crate::content::KeyAction;
use crate::effects::{Compiled, Event, Exec};
use crate::kernel::bodies::BUMPED;
use crate::kernel::weapons::ABILITY_COOLDOWN;
use crate::number::Number;
use crate::tables::{AbilitySlot, RuleKind};
use crate::world::{Class, EntityId, Listener, Stream, Task, World};

pub fn slot_of(game: &Compiled, listener: Listener) -> Option<&AbilitySlot> {
    if let RuleKind::Ability { slot, .. } = &game[listener.rule].kind { Some(slot) } else { None }
}

/// A hero's abilities that have keys of their own, in the order of the bits of [`Controls::slots`].
pub fn keyed<'a>(game: &'a Compiled, world: &'a World, hero: EntityId) -> impl Iterator<Item = Listener> + 'a {
    let has_key = move |listener: &Listener| slot_of(game, *listener).is_some_and(|slot| slot.key.is_some());
    of_hero(game, world, hero).filter(has_key).take(Controls::SLOTS as usize)
}

/// A hero's abilities that the key for abilities uses, in the order in which it tries them.
pub fn unkeyed<'a>(game: &'a Compiled, world: &'a World, hero: EntityId) -> impl Iterator<Item = Listener> + 'a {
    of_hero(game, world, hero).filter(move |listener| slot_of(game, *listener).is_some_and(|slot| slot.key.is_none()))
}

fn of_hero<'a>(game: &'a Compiled, world: &'a World, hero: EntityId) -> impl Iterator<Item = Listener> + 'a {
    let all = abilities(game, world).map(|(_, listener)| listener);
    all.filter(move |listener| game[listener.rule].env(world, *listener, None).me == Some(hero))
}

impl Tick<'_> {
    /// Counts how long each slot's key has been down, and notes the abilities that this calls for.
    pub(super) fn note_slots(&mut self, hero: EntityId, held: u32) {
        if held == 0 && self.arena.holds.is_empty() {
            return;
        }
        let mut holds = Vec::new();
        for (slot, listener) in keyed(self.game, self.world, hero).enumerate() {
            let before = self.arena.holds.get(slot).copied().unwrap_or_default();
            let is_down = held >> slot & 1 == 1;
            holds.push(if is_down { before.saturating_add(1) } else { 0 });
            let is_called_for = slot_of(self.game, listener).is_some_and(|declared| match declared.used {
                KeyAction::Press => is_down && before == 0,
                KeyAction::Hold => is_down,
                KeyAction::Release => !is_down && before > 0,
            });
            if is_called_for && self.arena.wait_of(listener.acquired, Some(listener.rule)) == 0 {
                self.arena.agenda.push_back(Task::UseSlot(hero, listener, before));
            }
        }
        while holds.pop_if(|ticks| *ticks == 0).is_some() {}
        self.arena.holds = holds;
    }
}

/// An ability or an item as it can be used now, with the first target that it accepts.
pub fn ready<'a>(
    game: &'a Compiled,
    world: &World,
    hero: EntityId,
    source: Source,
) -> Option<(Choice<'a>, Option<EntityId>)> {
    if let (Source::Ability(listener), Some(arena)) = (source, &world.arena)
        && arena.wait_of(listener.acquired, Some(listener.rule)) > 0
    {
        return None;
    }
    let choice = Choice::of(game, world, source).filter(|choice| choice.me == hero)?;
    let aimed = choice.aim.map(|_| [world.nearest_opponent(hero), Some(hero)]).into_iter().flatten();
    let target = [None].into_iter().chain(aimed).find(|target| choice.obstacle_at(world, *target).is_none())?;
    Some((choice, target))
}

/// Uses the hero's first ability without a key that can be used, or else their first such item.
pub(super) fn use_first(cx: &mut Exec<'_>, hero: EntityId) {
    let (game, world) = (cx.game, &*cx.world);
    let items = world.belongings(hero, Class::Item).map(Source::Item);
    let first =
        unkeyed(game, world, hero).map(Source::Ability).chain(items).find_map(|it| ready(game, world, hero, it));
    first.into_iter().for_each(|(choice, target)| carry_out(cx, choice, target));
}

/// Uses an ability whose key has been down so many ticks, if it can be.
pub(super) fn use_slot(cx: &mut Exec<'_>, hero: EntityId, ability: Listener, charge: u32) {
    let Some((choice, target)) = ready(cx.game, cx.world, hero, Source::Ability(ability)) else { return };
    if let Some(arena) = &mut cx.world.arena {
        arena.charge = charge;
    }
    carry_out(cx, choice, target);
}

fn carry_out(cx: &mut Exec<'_>, choice: Choice<'_>, target: Option<EntityId>) {
    if let Source::Ability(listener) = choice.source
        && let Some(slot) = slot_of(cx.game, listener)
    {
        let (about, env) = (Event::new(&BUMPED, choice.me), cx.game[listener.rule].env(cx.world, listener, None));
        let mut reader = cx.read_as(env, Stream::Effects);
        let usual = reader.as_rule(listener, env).number(slot.cooldown_seconds);
        let seconds = reader.modified(usual, &[&ABILITY_COOLDOWN], &about);
        if let Some(arena) = cx.world.arena.as_mut().filter(|_| seconds > Number::ZERO) {
            arena.cool_down(listener.acquired, Some(listener.rule), seconds);
        }
        choice.ask_first(cx, target);
        choice.commit(cx, target);
        return cx.count_uses(&ABILITY_COOLDOWN, &about);
    }
    choice.ask_first(cx, target);
    choice.commit(cx, target);
}
