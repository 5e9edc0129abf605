//! Applying statuses, and their wearing off.

use crate::content::{Decay, Stacking, StatusEntry};
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::effects::{Beforehand, Event, EventKind, Exec, Landing, Traced, ValueKind};
use crate::world::{Class, Entities, Entity, EntityId, Presence, Side};

const fn change(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_amount().with_source("the giver").with_status()
}

pub static APPLIED: EventKind = change("status_applied", "receive {what}", "Someone gets stacks of a status.")
    .seen_by_source("apply_status", "apply {what}")
    .with_origins(Kinds::BELONGINGS.difference(Kinds::STATUS))
    .known_beforehand(Beforehand::Entry)
    .lands(apply);

#[inline(always)]
fn apply(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    if event.amount > 0 {
        event.amount = cx.modify_for(event.amount.into(), &[&STACKS_APPLIED], || *event);
    }
    let bearer = event.subject.filter(|bearer| event.amount != 0 && !cx.world.is_fallen(*bearer));
    let Some((bearer, status)) = bearer.zip(event.topic) else { return Landing::Nothing };
    let Some((instance, outcome)) = add_stacks(cx, bearer, status, event.amount, event.source) else {
        return Landing::Nothing;
    };
    event.thing = Some(instance);
    match outcome {
        Added::NewInstance if cx.world.arena.is_some() => {
            spare_if_from_enemy(cx, instance);
            Landing::Happened
        }
        Added::NewInstance | Added::ToInstance => Landing::Happened,
        Added::Cancelling => Landing::Then(&ENDED),
        // An intent shows what a move tries to do.
        Added::Nothing if cx.forecast => {
            cx.note(|| Traced::Happened(*event));
            Landing::Nothing
        }
        Added::Nothing => Landing::Nothing,
    }
}

/// Gives a new status its grace if an enemy applied it. Rooms use this, since they have no enemies' turn.
#[inline(never)]
fn spare_if_from_enemy(cx: &mut Exec<'_>, instance: EntityId) {
    let Entity { entry, source, .. } = cx.world[instance];
    cx.world[instance].has_grace =
        cx.game.status(entry).is_some_and(|declared| declared.grace) && cx.world.side(source) == Side::Enemies;
}

pub static STACKS_LOST: EventKind =
    change("stacks_lost", "lose stacks of {what}", "A status loses stacks, to a step or by wearing off.")
        .bound_to_owner()
        .lands(|cx, event| {
            let Some(instance) = event.thing.filter(|id| cx.world[*id].presence == Presence::Here && event.amount > 0)
            else {
                return Landing::Nothing;
            };
            let stacks = &mut cx.world[instance].stacks;
            event.lost = event.amount.min(stacks.saturating_abs());
            event.amount = event.lost;
            *stacks -= event.lost * stacks.signum();
            if *stacks == 0 { Landing::Then(&ENDED) } else { Landing::Happened }
        });

pub static ENDED: EventKind = change("status_ended", "lose all of {what}", "A status has lost its last stack.")
    .only_triggers()
    .lands(|cx, event| {
        if let Some(instance) = event.thing {
            cx.world.remove(instance);
        }
        Landing::Happened
    });

pub static WEARING_OFF: EventKind =
    change("status_wearing_off", "have {what} wear off", "A status is about to wear off by itself.")
        .bound_to_owner()
        .during(RunParts::BATTLE.union(RunParts::ROOM))
        .only_interceptors()
        .lands(|_, _| Landing::Then(&STACKS_LOST));

pub static STACKS_APPLIED: ValueKind =
    ValueKind::standard("stacks_applied", "stacks applied", "The stacks of a status, as they are given.")
        .read_for(&APPLIED)
        .of_source();

/// What came of adding stacks.
#[derive(Clone, Copy)]
pub enum Added {
    NewInstance,
    /// An instance that was there has other stacks, or has started its time afresh.
    ToInstance,
    /// They brought an instance's stacks to 0, and it has ended.
    Cancelling,
    /// The instance had all that it can have.
    Nothing,
}

/// Adds stacks with no event, and returns the instance that they were added to.
pub fn add_stacks(
    cx: &mut Exec<'_>,
    bearer: EntityId,
    status: EntryId,
    stacks: i64,
    source: Option<EntityId>,
) -> Option<(EntityId, Added)> {
    let declared = cx.game.status(status)?;
    let existing = cx.world.statuses(bearer, status).find(|instance| match declared.stacking {
        Stacking::Merge | Stacking::Refresh => true,
        Stacking::Separate => false,
        Stacking::PerSource => cx.world[*instance].source == source,
    });
    let before = existing.map_or(0, |instance| cx.world[instance].stacks);
    let stacks =
        if declared.stacking == Stacking::Refresh { before.max(stacks) } else { before.saturating_add(stacks) };
    let most = declared.max_stacks.map_or(i64::MAX, i64::from);
    let stacks = stacks.clamp(if declared.negative { -most } else { 0 }, most);
    if let Some(instance) = existing {
        cx.world[instance].stacks = stacks;
        let outcome = if stacks == 0 {
            cx.world.remove(instance);
            Added::Cancelling
        } else if declared.seconds.is_some() && cx.world.arena.is_some() {
            start_timer(cx, instance);
            Added::ToInstance
        } else if stacks == before {
            Added::Nothing
        } else {
            Added::ToInstance
        };
        return Some((instance, outcome));
    }
    if stacks == 0 || !cx.has_room() {
        return None;
    }
    let has_grace = declared.grace && cx.world.progress.active_side == Side::Enemies;
    let entity = Entity {
        entry: status,
        class: Class::Status,
        owner: Some(bearer),
        source,
        stacks,
        has_grace,
        ..Entity::default()
    };
    let instance = cx.world.spawn(cx.game, entity);
    cx.world.fighter_mut(bearer)?.statuses.push(instance);
    if declared.seconds.is_some() {
        start_timer(cx, instance);
    }
    Some((instance, Added::NewInstance))
}

/// In a room, sets the time at which a status that lasts so many seconds ends.
#[inline(never)]
pub fn start_timer(cx: &mut Exec<'_>, status: EntityId) {
    let seconds = cx.game.status(cx.world[status].entry).and_then(|declared| declared.seconds);
    if let Some((seconds, arena)) = seconds.zip(cx.world.arena.as_mut()) {
        arena.expire(status, seconds);
    }
}

/// Wears a status off entirely.
pub fn end(cx: &mut Exec<'_>, status: EntityId) {
    if cx.world[status].presence == Presence::Here {
        cx.raise(losing(cx, &WEARING_OFF, status, None));
    }
}

/// The event of a status losing so many stacks or, with `None`, all of them.
pub fn losing(cx: &Exec<'_>, kind: &'static EventKind, instance: EntityId, stacks: Option<i64>) -> Event {
    let status = cx.world[instance];
    let event = Event::new(kind, status.owner).by(cx.me()).with_thing(instance).with_topic(status.entry);
    event.with_amount(stacks.unwrap_or(status.stacks.saturating_abs()))
}

/// Wears off those of a fighter's statuses that do so at this moment.
#[inline(always)]
pub fn decay(cx: &mut Exec<'_>, fighter: EntityId, moment: Decay) {
    if cx.game.has_decay(moment) && statuses_of(cx, fighter).iter().any(|id| decaying(cx, *id, moment).is_some()) {
        wear_off(cx, fighter, moment);
    }
}

#[inline]
fn statuses_of<'a>(cx: &'a Exec<'_>, fighter: EntityId) -> &'a [EntityId] {
    cx.world.fighter(fighter).map_or(&[], |fighter| &fighter.statuses)
}

/// The entry of a status, if it wears off at this moment.
#[inline]
fn decaying<'a>(cx: &Exec<'a>, instance: EntityId, moment: Decay) -> Option<&'a StatusEntry> {
    cx.game.status(cx.world[instance].entry).filter(|declared| declared.decay == moment)
}

#[inline(never)]
fn wear_off(cx: &mut Exec<'_>, fighter: EntityId, moment: Decay) {
    let mut due = Entities::new();
    for &instance in statuses_of(cx, fighter) {
        if decaying(cx, instance, moment).is_some() {
            due.push(instance);
        }
    }
    for &instance in due.iter() {
        let Some(declared) = decaying(cx, instance, moment) else { continue };
        if !std::mem::take(&mut cx.world[instance].has_grace) {
            cx.raise(losing(cx, &WEARING_OFF, instance, (!declared.decay_all).then_some(1)));
        }
    }
}
