//! What a card costs, and the course of playing one.

use std::hint::cold_path;

use super::cards::{EXHAUSTED, arrive, in_fight};
use super::prelude::*;
use super::resources::SPENT;
use crate::content::{AfterPlay, Aim, Pile};
use crate::game::{Compiled, Usable};
use crate::world::{Presence, Side, World};

pub fn register(package: Package) -> Package {
    let package = package.event(&PLAYED).event(&RESOLVED).value(&COST).value(&PLAYABLE);
    package.step::<PlayCards>().step::<Rerun>().number::<Cost>().number::<X>()
}

pub static PLAYED: EventKind =
    EventKind::new("card_played", "play {what}", "A card has been paid for, and its steps are about to run.")
        .with_card()
        .with_amount()
        .with_source("its target")
        .only_to(Kinds::HERO)
        .only_triggers()
        .heads("{subject} {subject|plays|play} {what}[ on {source}]");

static RESOLVED: EventKind =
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
    if is_adrift(cx, event) {
        if event.pile == Pile::Exhaust {
            return Landing::Then(&EXHAUSTED);
        }
        arrive(cx, &mut { *event });
    }
    Landing::Happened
}

/// Whether the event's card is in play, but in no pile.
#[inline(always)]
fn is_adrift(cx: &Exec<'_>, event: &Event) -> bool {
    event.thing.is_some_and(|card| cx.world[card].pile.is_none() && cx.world[card].presence == Presence::Here)
}

/// A played card that a rule has kept from being exhausted goes where any other does.
fn discard_if_adrift(cx: &mut Exec<'_>, played: Event) {
    if is_adrift(cx, &played) {
        arrive(cx, &mut Event { pile: Pile::Discard, ..played });
    }
}

pub static COST: ValueKind = ValueKind::new(
    "cost",
    "card cost",
    "the cost of {what}[ for {who}]",
    "What a card costs, which is never below 0. A cost of X is not changed.",
)
.of_card();
pub static PLAYABLE: ValueKind = ValueKind::new(
    "playable",
    "whether a card can be played",
    "whether {what} can be played",
    "1 if a card can be played and 0 if not. Set it to 0 to forbid cards, or to 1 to allow unplayable ones.",
)
.of_card()
.during(RunParts::BATTLE);

impl Compiled {
    pub(crate) fn is_x(&self, amount: Amount) -> bool {
        matches!(amount.0, Computed::Node(node) if self.numbers[node as usize].is_x())
    }
}

fn pricing(cx: &Reader<'_>, resource: EntryId) -> Event {
    Event::new(&PLAYED, cx.me()).with_thing(cx.this()).with_topic(resource)
}

/// What one part of a cost comes to for what `cx` reads as. `by` is the value through which rules reprice it.
#[inline]
pub fn price(
    cx: &mut Reader<'_>,
    (resource, amount): (Ref<section::Resources>, Amount),
    by: Option<&ValueKind>,
) -> i64 {
    if cx.game.is_x(amount) {
        return cx.me().map_or(0, |me| cx.resource(me, resource.id()));
    }
    let mut price = cx.number(amount);
    if let Some(value) = by.filter(|value| cx.is_modified(&[value])) {
        price = cx.modified(price, &[value], &pricing(cx, resource.id()));
    }
    price.floor().max(0)
}

/// The part of a cost that X stands for: the one that is X, or else the first.
pub fn place_of_x(game: &Compiled, usable: &Usable) -> usize {
    usable.costs.0.iter().position(|(_, amount)| game.is_x(*amount)).unwrap_or_default()
}

/// Pays a cost, and returns what X then stands for.
#[inline(always)]
pub fn pay(cx: &mut Exec<'_>, usable: &Usable, env: Env, by: Option<&ValueKind>) -> i64 {
    let by = by.filter(|value| cx.world.listeners.may_hear(value.key));
    match usable.plain_cost {
        Some((resource, price)) if by.is_none() => {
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
fn pay_by_rules(cx: &mut Exec<'_>, usable: &Usable, &env: &Env, by: Option<&ValueKind>) -> i64 {
    let mut x = 0;
    for (place, &(resource, amount)) in usable.costs.0.iter().enumerate() {
        let mut reader = cx.read_as(env, crate::world::Stream::Effects);
        let mut paid = price(&mut reader, (resource, amount), None);
        if let Some(value) = by.filter(|_| !reader.game.is_x(amount)) {
            let (base, about) = (reader.number(amount), pricing(&reader, resource.id()));
            paid = cx.modify(base, &[value], &about);
            cx.use_modifiers();
        }
        if place == place_of_x(cx.game, usable) {
            x = paid;
        }
        spend(cx, env, resource.id(), paid);
    }
    x
}

/// Whom a card may be aimed at, and where it goes afterwards. Its parts have a say in both.
#[inline(always)]
pub fn manner(game: &Compiled, world: &World, card: EntityId, usable: &Usable) -> (Option<Aim>, AfterPlay) {
    let own = (usable.aim, usable.after_play);
    if world.fittings.is_empty() {
        return own;
    }
    cold_path();
    world.parts(card).filter_map(|part| game[part].usable.as_ref()).fold(own, |(aim, after), part| {
        (aim.or(part.aim), if after == AfterPlay::Discard { part.after_play } else { after })
    })
}

/// `env.me` pays for `env.this`.
#[inline(always)]
pub fn spend(cx: &mut Exec<'_>, env: Env, resource: EntryId, price: i64) {
    let payment =
        |kind| Event::new(kind, env.me).by(env.me).with_origin(env.this).with_topic(resource).with_amount(price);
    match price {
        ..=0 => {}
        _ if cx.game.health == Some(resource) => {
            cold_path();
            cx.raise(payment(&super::health::LOSING_HEALTH));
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
    if world.arena.is_some() { world.nearest_opponent(me) } else { targets(world, Some(me), Aim::Enemy).next() }
}

/// Whom `me`, who is on `side`, may aim at.
#[inline(always)]
pub fn targets_from(world: &World, side: Side, me: Option<EntityId>, aim: Aim) -> impl Iterator<Item = EntityId> {
    world.standing().filter(move |actor| fits(actor, side, me, aim)).map(|actor| actor.entity)
}

/// Whether `target`, which may be any id at all, is one of those that `me` may aim at.
#[inline(always)]
pub fn is_target(world: &World, me: EntityId, aim: Aim, target: EntityId) -> bool {
    let actor = world.entities.get(target.index()).and_then(|entity| world.actors.get(entity.row as usize));
    let Some(actor) = actor else { return false };
    actor.entity == target && !actor.fallen && fits(actor, world.side(Some(me)), Some(me), aim)
}

#[inline(always)]
fn fits(actor: &crate::world::Actor, side: Side, me: Option<EntityId>, aim: Aim) -> bool {
    if actor.side == side {
        aim != Aim::Enemy && (aim != Aim::Ally || Some(actor.entity) != me)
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
    cx.once_settled(Event { pile, ..event }, finish);
}

#[inline(always)]
fn finish(cx: &mut Exec<'_>, played: Event) {
    cx.raise_regardless(Event { kind: &RESOLVED, ..played });
    if played.pile == Pile::Exhaust {
        cx.once_settled(played, discard_if_adrift);
    }
    cx.raise_regardless(Event::new(&super::turns::ACTION_END, played.subject));
}

/// The target given, or else a random one that the card could be aimed at.
fn aim(cx: &mut Exec<'_>, card: EntityId, given: Option<Actor>) -> Option<EntityId> {
    let aim = manner(cx.game, cx.world, card, cx.game[cx.world[card].entry].usable.as_ref()?).0?;
    given.and_then(|given| cx.read().first(given)).or_else(|| {
        let options: crate::world::Entities = targets(cx.world, cx.me(), aim).collect();
        options.get(cx.read().roll(options.len() as u64) as usize).copied()
    })
}

/// Plays cards for free, wherever they are and whatever they require. They count as played.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Play a card for free", extend("kind" = "play_cards", "category" = "Cards", "icon" = "play"))]
#[schemars(extend("sentence" = "Play {cards} for free[? on {target}]", "text" = ["then=default => Play {cards} for free[ on {target}]", "Play {cards} for free[ on {target}], then {then} {cards|it|them}"]))]
struct PlayCards {
    /// Which cards.
    #[schemars(extend("start" = { "kind": "first", "from": { "kind": "pile", "pile": "draw" } }))]
    cards: Cards,
    /// Their target, if they need one. It is picked at random unless you say otherwise.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// Where they go afterwards, in place of where they usually do.
    then: Option<AfterPlay>,
}

impl Step for PlayCards {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.cards).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        cx.for_each(self.cards, |cx, card| {
            // A card that is in no pile is being played already.
            let Some(card) = in_fight(cx, card).filter(|card| cx.world[*card].pile.is_some()) else { return };
            let entity = cx.world[card];
            let Some(declared) = cx.game[entity.entry].usable.as_ref() else { return };
            let after = self.then.unwrap_or(manner(cx.game, cx.world, card, declared).1);
            let env = Env::action(card, entity.owner, aim(cx, card, self.target));
            cx.world.lift(card);
            resolve(cx, env, after, |cx| cx.call(declared.program, env, Vec::new()));
        })
    }
}

/// Runs a card's steps, or a fighter's last move, once more as your own. Nothing is paid, and nothing counts as played.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Repeat a card or move", extend("kind" = "rerun", "category" = "Cards", "icon" = "repeat-2", "synonyms" = "echo again copy mimic double"))]
#[schemars(extend("sentence" = "Repeat the effect of {of}[? on {target}][? with X as {x}][? with amounts times {scale}]"))]
#[schemars(extend("text" = ["target=event_source, x=event_amount, scale=1 => Repeat the effect of {of}, with the same target and X"]))]
struct Rerun {
    /// A card, or a fighter whose last move is repeated.
    #[schemars(extend("acts_on" = "cards_and_self_acting"))]
    of: Thing,
    /// Its target, if it needs one. It is picked at random unless you say otherwise.
    #[schemars(extend("label" = "On a target"))]
    target: Option<Actor>,
    /// What X stands for.
    #[schemars(extend("default" = 0, "label" = "With X as"))]
    x: Amount,
    /// Multiplies each amount of damage, block, stacks and cards, which is then rounded down.
    #[schemars(extend("default" = 1, "label" = "With amounts scaled"))]
    scale: Amount,
}

impl Step for Rerun {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(thing) = cx.read().first(self.of) else { return Flow::Done };
        let (game, entry) = (cx.game, cx.world[thing].entry);
        let (program, target) = if let Some(card) = game.card(entry) {
            (card.program, aim(cx, thing, self.target))
        } else if let Some(last) =
            cx.world.actor(thing).and_then(|actor| game.enemy(entry)?.moves.get(actor.mind.last? as usize))
        {
            let given = self.target.and_then(|target| cx.read().first(target)).or(cx.env().target);
            (last.program, given.or_else(|| targets(cx.world, cx.me(), Aim::Enemy).next()))
        } else {
            return Flow::Done;
        };
        let mut env = Env::action(thing, cx.me(), target);
        (env.x, env.scale) = (cx.number(self.x).floor(), cx.number(self.scale) * cx.env().scale);
        cx.call(program, env, Vec::new());
        Flow::Done
    }
}

/// What a card would cost now, all resources together. Type it as `it.cost`.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "A card's cost", extend("kind" = "cost", "category" = "Cards", "icon" = "coins", "sentence" = "{of's} cost"))]
struct Cost {
    /// The card.
    of: Card,
}

impl NumberNode for Cost {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some((card, declared)) =
            cx.first(self.of).and_then(|card| Some((card, cx.game.card(cx.world[card].entry)?)))
        else {
            return Number::ZERO;
        };
        let total = |cx: &mut Reader<'_>| {
            declared.cost.0.iter().fold(Number::ZERO, |sum, cost| sum + price(cx, *cost, Some(&COST)).into())
        };
        cx.nested(Env::of(card, cx.world[card].owner), total).unwrap_or_default()
    }
}

/// As a cost, all that there is of the resource. In the card's steps, how much was paid.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "X", extend("kind" = "x", "category" = "Cards", "icon" = "x", "sentence" = "X", "synonyms" = "paid spent all energy"))]
struct X {}

impl NumberNode for X {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        cx.env.x.into()
    }

    fn is_x(&self) -> bool {
        true
    }
}
