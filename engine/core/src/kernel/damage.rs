//! Damage, healing and death.
//!
//! A hit is one event that goes through several stages, each of which rules can intercept: targeted, attacked, damaged,
//! unblocked, losing health, lethal, health lost and death.
//!
//! `hit` has a shortcut past these stages. Whatever is added to one must be done there too, or make it give way.

use crate::declare::Kinds;
use crate::declare::fields::Actors;
use crate::document::Section;
use crate::effects::{Compiled, Event, EventKind, Exec, Flow, Landing, Traced, ValueKind};
use crate::world::{EntityId, Fighter, Pool};

/// Declares one stage of a hit.
pub const fn hit(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help)
        .with_amount()
        .with_source("the attacker")
        .with_card()
        .with_origins(Kinds::BELONGINGS)
        .of_damage()
}

pub static TARGETED: EventKind = hit(
    "targeted",
    "be the target of damage",
    "Damage is aimed at someone, before any modifier. This is the moment to redirect it.",
)
.only_interceptors()
.lands(|cx, event| {
    if health(cx, event).is_none() {
        return Landing::Nothing;
    }
    let base = event.amount.into();
    if event.attack {
        event.amount = cx.modify(base, &[&ATTACK_DEALT, &ATTACK_TAKEN, &DAMAGE_DEALT, &DAMAGE_TAKEN], event);
        cx.continue_inline(event, [&TARGETED, &ATTACKED], event.amount, land_attack)
    } else {
        event.amount = cx.modify(base, &[&DAMAGE_DEALT, &DAMAGE_TAKEN], event);
        Landing::Then(&DAMAGED)
    }
});

pub static ATTACKED: EventKind =
    hit("attacked", "be attacked", "One hit of an attack lands, even if it is fully blocked.")
        .seen_by_source("attack", "attack")
        .lands(land_attack);

#[inline(always)]
fn land_attack(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    cx.continue_inline(event, [&ATTACKED, &DAMAGED], event.amount, land_damage)
}

pub static DAMAGED: EventKind =
    hit("damaged", "take damage", "Damage of any kind lands, after modifiers and before block absorbs it.")
        .seen_by_source("deal_damage", "deal damage")
        .lands(land_damage);

#[inline(always)]
fn land_damage(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let game = cx.game;
    let is_breaking_heard = cx.world.listeners.may_hear(SHIELD_BROKEN.key);
    let Some(fighter) = standing_subject(cx, event).filter(|_| game.health.is_some()) else {
        return Landing::Nothing;
    };
    if event.amount <= 0 {
        // No trigger answers it, but the log and previews still show the 0.
        cx.note(|| Traced::Happened(*event));
        return Landing::Nothing;
    }
    let left = if is_breaking_heard {
        absorb_and_announce(cx, event)
    } else {
        absorb_damage(game, &mut fighter.pools, event.amount)
    };
    event.absorbed = event.amount - left;
    if left > 0 { cx.continue_inline(event, [&DAMAGED, &UNBLOCKED], left, land_unblocked) } else { Landing::Happened }
}

/// Takes damage out of the resources that absorb it, and returns what is left.
#[inline(always)]
pub(super) fn absorb_damage(game: &Compiled, pools: &mut [Pool], mut damage: i64) -> i64 {
    for &index in &game.absorbing {
        let pool = &mut pools[index];
        let absorbed = pool.now.min(damage).max(0);
        pool.now -= absorbed;
        damage -= absorbed;
    }
    damage
}

pub static SHIELD_BROKEN: EventKind = EventKind::new(
    "shield_broken",
    "have {what} broken",
    "Damage has taken the last of someone's block, or of another resource that absorbs it. The amount is how much that was.",
)
.seen_by_source("break_shield", "break {what}")
.with_amount()
.with_source("the attacker")
.with_topic_in(Section::Resources).with_topic_role("pool").hostile()
.only_triggers();

/// Like [`absorb_damage`], and announces each resource that the hit uses up.
#[inline(never)]
fn absorb_and_announce(cx: &mut Exec<'_>, hit: &Event) -> i64 {
    let game = cx.game;
    let Some(pools) = standing_subject(cx, hit).map(|fighter| &mut fighter.pools) else { return hit.amount };
    let before = pools.clone();
    let left = absorb_damage(game, pools, hit.amount);
    let broken: Vec<_> = before
        .into_iter()
        .zip(&*pools)
        .filter(|(before, after)| before.now > 0 && after.now == 0)
        .map(|(pool, _)| pool)
        .collect();
    for pool in broken {
        cx.announce(
            Event::new(&SHIELD_BROKEN, hit.subject).by(hit.source).with_topic(pool.resource).with_amount(pool.now),
        );
    }
    left
}

pub static UNBLOCKED: EventKind =
    hit("unblocked", "take unblocked damage", "Some damage is left after block has absorbed what it can.")
        .seen_by_source("deal_unblocked", "deal unblocked damage")
        .lands(land_unblocked);

#[inline(always)]
fn land_unblocked(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    if event.amount > 0 {
        cx.continue_inline(event, [&UNBLOCKED, &LOSING_HEALTH], event.amount, check_lethal)
    } else {
        Landing::Nothing
    }
}

pub static LOSING_HEALTH: EventKind =
    hit("losing_health", "lose health", "Health is about to be lost, to damage or to anything else.")
        .only_interceptors()
        .lands(check_lethal);

#[inline(always)]
fn check_lethal(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    match health(cx, event) {
        _ if event.amount <= 0 => Landing::Nothing,
        Some(health) if event.amount >= health.now => Landing::Then(&LETHAL),
        Some(_) => cx.continue_inline(event, [&LOSING_HEALTH, &HEALTH_LOST], event.amount, lose_health),
        None => Landing::Nothing,
    }
}

pub static LETHAL: EventKind =
    hit("lethal", "lose the last health", "A loss of health is about to be fatal. Cancel it to cheat death.")
        .only_interceptors()
        .lands(|_, _| Landing::Then(&HEALTH_LOST));

pub static HEALTH_LOST: EventKind =
    hit("health_lost", "lose health", "Health has been lost, to damage or to anything else.")
        .only_triggers()
        .lands(lose_health);

#[inline(always)]
fn lose_health(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    let is_spared = cx.spares_the_dying();
    let Some(health) = health(cx, event).filter(|_| event.amount > 0) else { return Landing::Nothing };
    event.lost = event.amount.min(health.now).max(0);
    event.left_over = event.amount - event.lost;
    event.amount = event.lost;
    health.now -= event.lost;
    if health.now > 0 || is_spared { Landing::Happened } else { Landing::Then(&DEATH) }
}

pub static DEATH: EventKind = hit("death", "die", "Someone has fallen. Their own rules still answer this.")
    .seen_by_source("kill", "kill someone")
    .heard_by_fallen()
    .only_triggers()
    .lands(|cx, event| {
        let Some(health) = health(cx, event) else { return Landing::Nothing };
        health.now = 0;
        event.killed = true;
        if let Some(fallen) = event.subject {
            cx.world.set_fallen(fallen, true);
            if cx.game.has_loot {
                super::loot::drop_loot(cx, fallen);
            }
        }
        Landing::Happened
    });

pub static HEALED: EventKind = EventKind::new("healed", "heal", "Health is regained, up to its maximum.")
    .with_amount()
    .with_source("the healer")
    .with_origins(Kinds::BELONGINGS)
    .lands(|cx, event| {
        let amount = cx.modify(event.amount.into(), &[&HEALING], event);
        let Some(health) = health(cx, event) else { return Landing::Nothing };
        event.amount = amount.min(health.max.saturating_sub(health.now)).max(0);
        event.left_over = amount - event.amount;
        health.now += event.amount;
        if event.amount > 0 { Landing::Happened } else { Landing::Nothing }
    });

pub static REVIVED: EventKind = EventKind::new("revived", "be revived", "Someone who had fallen stands again.")
    .with_amount()
    .with_source("the reviver")
    .heard_by_fallen()
    .with_origins(Kinds::BELONGINGS)
    .lands(|cx, event| {
        let in_fight = |subject: &EntityId| cx.world.is_fallen(*subject) && cx.world.line.contains(subject);
        let Some(subject) = event.subject.filter(in_fight) else { return Landing::Nothing };
        cx.world.set_fallen(subject, false);
        if let Some(health) = health(cx, event) {
            health.now = event.amount.min(health.max).max(1);
            event.amount = health.now;
        }
        Landing::Happened
    });

pub static ATTACK_DEALT: ValueKind =
    ValueKind::standard("attack_dealt", "attack damage dealt", "Each hit of an attack, as the attacker makes it.")
        .read_for(&TARGETED)
        .of_source();

pub static ATTACK_TAKEN: ValueKind =
    ValueKind::standard("attack_taken", "attack damage taken", "Each hit of an attack, as its target takes it.")
        .read_for(&TARGETED);

pub static DAMAGE_DEALT: ValueKind =
    ValueKind::standard("damage_dealt", "all damage dealt", "Damage of any kind, as its source deals it.")
        .read_for(&TARGETED)
        .of_source();

pub static DAMAGE_TAKEN: ValueKind =
    ValueKind::standard("damage_taken", "all damage taken", "Damage of any kind, as its target takes it.")
        .read_for(&TARGETED);

pub static HEALING: ValueKind =
    ValueKind::standard("healing", "healing received", "Health regained.").read_for(&HEALED);

/// The health of the event's subject, if they are standing.
#[inline(always)]
pub fn health<'a>(cx: &'a mut Exec<'_>, event: &Event) -> Option<&'a mut Pool> {
    let index = cx.game.resource_index(cx.game.health?);
    standing_subject(cx, event)?.pools.get_mut(index)
}

#[inline(always)]
fn standing_subject<'a>(cx: &'a mut Exec<'_>, event: &Event) -> Option<&'a mut Fighter> {
    cx.world.fighter_mut(event.subject?).filter(|fighter| !fighter.fallen)
}

/// Raises an event with the same amount for each of some fighters.
pub fn raise_on(cx: &mut Exec<'_>, kind: &'static EventKind, targets: Actors, amount: i64) -> Flow {
    for &target in cx.things(targets).iter() {
        cx.raise(cx.caused(Event::new(kind, target)).with_amount(amount));
    }
    Flow::Done
}
