//! What a card costs, and the course of playing one.

use std::hint::cold_path;

use super::piles::EXHAUSTED;
use super::resources::{CREDIT, FELL_SHORT, SPENT};
use crate::content::{AfterPlay, Aim, Pile};
use crate::declare::fields::{Amount, Computed, EntryId, Ref, Steps, section};
use crate::declare::{Kinds, RunParts};
use crate::effects::{Compiled, Env, Event, EventKind, Exec, Landing, Reader, ValueKind};
use crate::tables::Usable;
use crate::world::{Class, Entity, EntityId, Fighter, Presence, Side, Stream, World};

pub static PLAYED: EventKind =
    EventKind::new("card_played", "play {what}", "A card has been paid for, and its steps are about to run.")
        .with_card()
        .with_amount()
        .with_source("its target")
        .only_to(Kinds::HERO)
        .only_triggers()
        .heading();

pub static RESOLVED: EventKind =
    EventKind::new("card_resolved", "finish playing {what}", "A card's steps have run, and it is put away.")
        .with_card()
        .with_amount()
        .with_source("its target")
        .only_to(Kinds::HERO)
        .only_triggers()
        .lands(put_away);

#[inline(always)]
fn put_away(cx: &mut Exec<'_>, event: &mut Event) -> Landing {
    // Its own steps may have put it somewhere already, or destroyed it.
    if let Some(card) = card_in_no_pile(cx, event) {
        if event.pile == Pile::Exhaust {
            return Landing::Then(&EXHAUSTED);
        }
        cx.world.put(card, event.pile);
    }
    Landing::Happened
}

/// The event's card, if it is in play but in no pile.
#[inline(always)]
fn card_in_no_pile(cx: &Exec<'_>, event: &Event) -> Option<EntityId> {
    let is_loose = |it: &Entity| it.pile.is_none() && it.presence == Presence::Here && it.class == Class::Card;
    event.thing.filter(|card| is_loose(&cx.world[*card]))
}

/// A played card that a rule has kept from being exhausted goes where any other does.
fn discard_if_in_no_pile(cx: &mut Exec<'_>, played: Event) {
    if let Some(card) = card_in_no_pile(cx, &played) {
        cx.world.put(card, Pile::Discard);
    }
}

pub static COST: ValueKind =
    ValueKind::standard("cost", "card cost", "What a card costs, which is never below 0. A cost of X is not changed.")
        .of_card();

pub static PLAYABLE: ValueKind = ValueKind::standard(
    "playable",
    "whether a card can be played",
    "1 if a card can be played and 0 if not. Set it to 0 to forbid cards, or to 1 to allow unplayable ones.",
)
.of_card()
.during(RunParts::BATTLE);

impl Compiled {
    pub(crate) fn is_x(&self, amount: Amount) -> bool {
        matches!(amount.0, Computed::Node(node) if self.numbers[node as usize].is_x())
    }
}

/// The value through which rules change a cost, and the tag of the option whose cost it is.
#[derive(Clone, Copy)]
pub struct Repricing {
    pub value: &'static ValueKind,
    pub tag: Option<EntryId>,
}

impl Repricing {
    pub const OF_CARD: Option<Self> = Some(Self { value: &COST, tag: None });

    fn about(self, cx: &Reader<'_>, resource: EntryId) -> Event {
        Event { tag: self.tag, ..Event::new(&PLAYED, cx.me()).with_thing(cx.this()).with_topic(resource) }
    }
}

/// What one part of a cost comes to for what `cx` reads as.
#[inline]
pub fn price(cx: &mut Reader<'_>, (resource, amount): (Ref<section::Resources>, Amount), by: Option<Repricing>) -> i64 {
    if cx.game.is_x(amount) {
        return cx.me().map_or(0, |me| cx.resource(me, resource.id()));
    }
    let mut price = cx.number(amount);
    if let Some(by) = by.filter(|by| cx.is_modified(&[by.value])) {
        price = cx.modified(price, &[by.value], &by.about(cx, resource.id()));
    }
    price.floor().max(0)
}

/// The part of a cost that X stands for: the one that is X, or else the first.
pub fn place_of_x(game: &Compiled, usable: &Usable) -> usize {
    usable.costs.0.iter().position(|(_, amount)| game.is_x(*amount)).unwrap_or_default()
}

/// Pays a cost, and returns what X then stands for.
#[inline(always)]
pub fn pay(cx: &mut Exec<'_>, usable: &Usable, env: Env, by: Option<Repricing>) -> i64 {
    let by = by.filter(|by| cx.world.listeners.may_hear(by.value.key));
    match usable.plain_cost {
        Some((resource, price)) if by.is_none() && !cx.world.listeners.may_hear(CREDIT.key) => {
            spend(cx, env, resource, price);
            price
        }
        _ => {
            cold_path();
            pay_by_rules(cx, usable, &{ env }, by)
        }
    }
}

#[inline(never)]
fn pay_by_rules(cx: &mut Exec<'_>, usable: &Usable, &env: &Env, by: Option<Repricing>) -> i64 {
    let mut x = 0;
    for (place, &(resource, amount)) in usable.costs.0.iter().enumerate() {
        let mut reader = cx.read_as(env, Stream::Effects);
        let mut paid = price(&mut reader, (resource, amount), None);
        if let Some(by) = by.filter(|_| !reader.game.is_x(amount)) {
            let base = reader.number(amount);
            let about = by.about(&reader, resource.id());
            paid = cx.modify(base, &[by.value], &about);
            cx.use_modifiers();
        }
        if place == place_of_x(cx.game, usable) {
            x = paid;
        }
        spend_on_credit(cx, env, resource.id(), paid);
    }
    x
}

/// Whom a card may be aimed at, and where it goes afterwards. Its parts have a say in both.
#[inline(always)]
pub fn aim_and_after_play(game: &Compiled, world: &World, card: EntityId, usable: &Usable) -> (Option<Aim>, AfterPlay) {
    let own = (usable.aim, usable.after_play);
    if world.card_parts.is_empty() {
        return own;
    }
    cold_path();
    world.parts(card).filter_map(|part| game[part].usable.as_ref()).fold(own, |(aim, after), part| {
        (aim.or(part.aim), if after == AfterPlay::Discard { part.after_play } else { after })
    })
}

/// Like [`spend`], for a price that a rule may have let the payer fall short of.
pub fn spend_on_credit(cx: &mut Exec<'_>, env: Env, resource: EntryId, price: i64) {
    let lacking = env.me.map_or(0, |me| price.saturating_sub(cx.world.pool(cx.game, me, resource).now));
    let shortfall = Event::new(&FELL_SHORT, env.me).with_topic(resource).with_amount(lacking);
    let is_short = lacking > 0 && cx.world.listeners.may_hear(CREDIT.key);
    if is_short {
        cx.count_uses(&CREDIT, &shortfall);
    }
    spend(cx, env, resource, price);
    if is_short {
        cx.raise(shortfall);
    }
}

/// Makes `env.me` pay a price for `env.this`. A price in health is a loss of health.
#[inline(always)]
fn spend(cx: &mut Exec<'_>, env: Env, resource: EntryId, price: i64) {
    let payment =
        |kind| Event::new(kind, env.me).by(env.me).with_origin(env.this).with_topic(resource).with_amount(price);
    match price {
        ..=0 => {}
        _ if cx.game.health == Some(resource) => {
            cold_path();
            cx.raise(payment(&super::damage::LOSING_HEALTH));
        }
        _ => cx.raise(payment(&SPENT)),
    }
}

/// Whom `me` may aim at.
#[inline(always)]
pub fn targets(world: &World, me: Option<EntityId>, aim: Aim) -> impl Iterator<Item = EntityId> {
    targets_from(world, world.side(me), me, aim)
}

/// Whom someone aims at unless they are told otherwise: the nearest opponent in a room, and the leftmost in a battle.
#[inline(always)]
pub fn likeliest_target(world: &World, me: EntityId) -> Option<EntityId> {
    if world.arena.is_some() {
        return world.nearest_opponent(me);
    }
    let side = world.side(Some(me));
    world.standing().find(|other| other.side != side).map(|other| other.entity)
}

/// Whom `me`, who is on `side`, may aim at.
#[inline(always)]
pub fn targets_from(world: &World, side: Side, me: Option<EntityId>, aim: Aim) -> impl Iterator<Item = EntityId> {
    world.standing().filter(move |fighter| fits(fighter, side, me, aim)).map(|fighter| fighter.entity)
}

/// Whether `target`, which may be any id at all, is one of those that `me` may aim at.
#[inline(always)]
pub fn is_target(world: &World, me: EntityId, aim: Aim, target: EntityId) -> bool {
    let fighter = world.entities.get(target.index()).and_then(|entity| world.fighters.get(entity.row as usize));
    let Some(fighter) = fighter else { return false };
    fighter.entity == target && !fighter.fallen && fits(fighter, world.side(Some(me)), Some(me), aim)
}

#[inline(always)]
fn fits(fighter: &Fighter, side: Side, me: Option<EntityId>, aim: Aim) -> bool {
    if fighter.side == side {
        aim != Aim::Enemy && (aim != Aim::Ally || Some(fighter.entity) != me)
    } else {
        matches!(aim, Aim::Enemy | Aim::Anyone)
    }
}

/// Announces the card `env.this`, lets `run` start its steps, and then puts it away.
#[inline(always)]
pub fn resolve(cx: &mut Exec<'_>, env: Env, after: AfterPlay, run: impl FnOnce(&mut Exec<'_>)) {
    cx.world.progress.cards_played = cx.world.progress.cards_played.saturating_add(1);
    let event = Event::new(&PLAYED, env.me).by(env.target).with_thing(env.this).with_amount(env.x);
    cx.raise_regardless(event);
    run(cx);
    let pile = match after {
        AfterPlay::Discard => Pile::Discard,
        AfterPlay::Exhaust => Pile::Exhaust,
        AfterPlay::Banish => Pile::Banish,
    };
    // Called by name and not through a pointer, `finish` needs only a few fields of its event.
    if cx.is_busy() {
        cold_path();
        cx.once_settled(Event { pile, ..event }, finish);
    } else {
        finish(cx, Event { pile, ..event });
    }
}

#[inline(always)]
fn finish(cx: &mut Exec<'_>, played: Event) {
    cx.raise_regardless(Event { kind: &RESOLVED, ..played });
    if played.pile == Pile::Exhaust {
        cx.once_settled(played, discard_if_in_no_pile);
    }
    cx.raise_regardless(Event::new(&super::turns::ACTION_END, played.subject));
}

/// Runs the steps of the card `env.this` as a play of its own, and leaves the card where it is.
pub fn replay(cx: &mut Exec<'_>, program: Steps, env: Env) {
    cx.world.progress.cards_played = cx.world.progress.cards_played.saturating_add(1);
    let event = Event::new(&PLAYED, env.me).by(env.target).with_thing(env.this).with_amount(env.x);
    cx.raise_regardless(event);
    cx.call(program, env, Vec::new());
    cx.announce(Event { kind: &RESOLVED, ..event });
}
