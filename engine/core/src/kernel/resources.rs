//! Gaining, losing and spending resources.

use super::damage::{HEALED, LOSING_HEALTH};
use super::renewal::{Shift, note_shift};
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::document::Section;
use crate::effects::{Event, EventKind, Exec, Landing, Reader, ValueKind};
use crate::number::Number;
use crate::world::{EntityId, Pool};

pub const fn change(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_amount().with_source("whoever caused it").with_topic_in(Section::Resources)
}

pub static GAINED: EventKind = change("resource_gained", "gain {what}", "A resource other than health goes up.")
    .with_origins(Kinds::BELONGINGS)
    .lands(give);

#[inline(always)]
fn give(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let amount = cx.modify_for(event.amount.into(), &[&GAIN], || *event);
    let declared = event.topic.and_then(|resource| cx.game.resource(resource));
    let Some((pool, declared)) = pool(cx, event).zip(declared) else { return Landing::Nothing };
    event.amount = amount.min(declared.ceiling(pool.max).saturating_sub(pool.now)).max(0);
    event.left_over = amount - event.amount;
    pool.now += event.amount;
    shifted(cx, event, event.amount)
}

/// The landing of an event that has changed its subject's resource by this much.
#[inline(always)]
fn shifted(cx: &mut Exec<'_>, event: &Event, change: i64) -> Landing {
    let Some((fighter, resource)) = event.subject.zip(event.topic).filter(|_| change != 0) else {
        return Landing::Nothing;
    };
    note_shift(cx, fighter, resource, Shift::By(change));
    Landing::Happened
}

pub static LOST: EventKind =
    change("resource_lost", "lose {what}", "A step takes away some of a resource other than health.")
        .with_origins(Kinds::BELONGINGS)
        .lands(take);

pub static SPENT: EventKind =
    change("resource_spent", "spend {what}", "A card, an ability, an option or a purchase is paid for.")
        .only_to(Kinds::HERO)
        .with_origins(Kinds::BELONGINGS)
        .lands(take);

pub static RENEWED: EventKind = change(
    "resource_renewed",
    "have {what} reset",
    "A resource is cleared or refilled as a turn starts. The amount is its new value.",
)
.during(RunParts::BATTLE.union(RunParts::ROOM))
.lands(|cx, event| {
    let Some(pool) = pool(cx, event) else { return Landing::Nothing };
    if std::mem::replace(&mut pool.now, event.amount) == event.amount { Landing::Nothing } else { Landing::Happened }
});

pub static GAIN: ValueKind =
    ValueKind::standard("resource_gain", "resource gained", "Block, energy or any other resource, as it is gained.")
        .read_for(&GAINED);

pub static CREDIT: ValueKind = ValueKind::standard(
    "credit",
    "what may be lacking in a payment",
    "0 as a rule. A card, an option or a purchase is allowed if no more than this is lacking. Answer “fall short” to take the rest in another way.",
)
.with_topic_in(Section::Resources)
.of_heroes();

pub static FELL_SHORT: EventKind = EventKind::new(
    "payment_short",
    "fall short of {what}",
    "A rule has allowed a payment that a hero could not make in full. The amount is what they lacked.",
)
.with_amount()
.with_topic_in(Section::Resources)
.only_to(Kinds::HERO)
.only_triggers();

/// Whether a hero may pay a price, if need be with what rules let them lack.
pub fn can_pay(cx: &mut Reader<'_>, hero: EntityId, resource: EntryId, price: i64) -> bool {
    let lacking = price.saturating_sub(cx.resource(hero, resource));
    lacking <= 0
        || lacking <= cx.modified(Number::ZERO, &[&CREDIT], &Event::new(&FELL_SHORT, hero).with_topic(resource)).floor()
}

pub static REFILL: ValueKind =
    ValueKind::standard("resource_refill", "resource refill", "What a resource refills to, or builds up by.")
        .read_for(&RENEWED);

#[inline(always)]
fn take(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let Some(pool) = pool(cx, event) else { return Landing::Nothing };
    event.lost = event.amount.min(pool.now).max(0);
    event.left_over = event.amount.saturating_sub(event.lost);
    event.amount = event.lost;
    pool.now -= event.lost;
    shifted(cx, event, -event.lost)
}

#[inline(always)]
pub fn pool<'a>(cx: &'a mut Exec<'_>, event: &Event) -> Option<&'a mut Pool> {
    cx.world.pool_mut(cx.game, event.subject?, event.topic?)
}

/// Raises a resource by `amount`, or lowers it if that is negative. Health goes its own ways.
pub fn adjust(cx: &mut Exec<'_>, fighter: EntityId, resource: EntryId, amount: i64) {
    let event = |cx: &Exec<'_>, kind| {
        cx.caused(Event::new(kind, fighter)).with_topic(resource).with_amount(amount.saturating_abs())
    };
    let kind = match (cx.game.health == Some(resource), amount >= 0) {
        // The commonest is raised by name, so that it compiles to straight code.
        (false, true) => return cx.raise(event(cx, &GAINED)),
        (false, false) => &LOST,
        (true, true) => &HEALED,
        (true, false) => &LOSING_HEALTH,
    };
    cx.raise(event(cx, kind));
}
