//! Laying out what a reward or a shop offers, pricing it and handing it over.

use super::{items, piles, relics, resources};
use crate::content::{Pile, PileName};
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::document::Section;
use crate::effects::{Event, EventKind, Exec, Reader, ValueKind};
use crate::tables::Data;
use crate::world::{EntityId, Offer, Scene};

pub static REWARDED: EventKind = EventKind::new(
    "reward_offered",
    "be offered {what}",
    "A reward has been laid out for a hero. “Offer” steps add to it.",
)
.with_topic_in(Section::Rewards)
.only_to(Kinds::HERO)
.during(RunParts::SCENE)
.only_triggers();

pub static STOCKED: EventKind = EventKind::new(
    "shop_stocked",
    "be shown the stock of {what}",
    "A shop has been stocked for a hero. “Offer” steps add to it.",
)
.with_topic_in(Section::Shops)
.only_to(Kinds::HERO)
.during(RunParts::SCENE)
.only_triggers();

pub static BOUGHT: EventKind =
    EventKind::new("bought", "buy something", "A hero has paid for some of a shop's stock. The amount is its price.")
        .with_amount()
        .with_offer()
        .only_to(Kinds::HERO)
        .during(RunParts::SCENE)
        .only_triggers();

const fn of_offer(id: &'static str, phrase: &'static str, help: &'static str) -> EventKind {
    EventKind::new(id, phrase, help).with_offer_from_pool().only_to(Kinds::HERO).during(RunParts::SCENE).only_triggers()
}

pub static OFFERED: EventKind =
    of_offer("offered", "be offered something", "One thing has been laid out in a reward or a shop.");

pub static TAKEN: EventKind =
    of_offer("offer_taken", "take an offer", "A hero takes something from a reward or a shop, and is about to get it.");

pub static SKIPPED: EventKind = of_offer(
    "offer_skipped",
    "skip a reward",
    "A hero leaves a reward without taking one of its offers. A choice of several counts once.",
);

pub static CHOICE_SIZE: ValueKind = ValueKind::standard(
    "choice_size",
    "things to choose one from",
    "How many things are offered from a pool where just one may be taken, as in a card reward.",
)
.with_topic_in(Section::Pools)
.of_heroes()
.during(RunParts::SCENE);

pub static STOCK_SIZE: ValueKind = ValueKind::standard(
    "stock_size",
    "things laid out to take",
    "How many things are offered from a pool where any may be taken, as on a shop's shelf.",
)
.with_topic_in(Section::Pools)
.of_heroes()
.during(RunParts::SCENE);

pub static PRICE: ValueKind = ValueKind::standard(
    "price",
    "prices in shops",
    "What a shop asks for its stock and its services, and a room for what lies in it. It is never below 0.",
)
.of_heroes()
.during(RunParts::SCENE.union(RunParts::ROOM))
.tagged("ware or the service");

/// What a price is read for.
pub fn pricing(offer: &Offer) -> Event {
    Event { thing: offer.thing, ..Event::new(&BOUGHT, offer.hero).with_topic(offer.entry) }
}

/// What a shop asks for an offer now.
pub fn price(cx: &mut Reader<'_>, offer: &Offer) -> i64 {
    cx.modified(offer.price.into(), &[&PRICE], &pricing(offer)).floor().max(0)
}

/// Raises an event about an offer. A game that does not track offers has no rule that could answer.
pub fn tell(cx: &mut Exec<'_>, kind: &'static EventKind, offer: &Offer) {
    if offer.thing.is_some() {
        cx.raise(Event { thing: offer.thing, topic: offer.pool, ..Event::new(kind, offer.hero) });
    }
}

/// The thing's own price, or else that of its rarity in the pool.
pub fn usual_price(cx: &mut Exec<'_>, entry: EntryId, pool: Option<EntryId>) -> i64 {
    let ware = cx.game[entry].ware;
    let by_rarity = || {
        let (prices, rarity) = (&cx.game.pool(pool?)?.prices.0, ware?.rarity?);
        prices.iter().find(|(listed, _)| *listed == rarity).map(|(_, price)| *price)
    };
    ware.and_then(|ware| ware.price).or_else(by_rarity).map_or(0, |price| cx.number(price).floor().max(0))
}

/// Marks the offer at this place as taken, with the others of its group, and returns it.
pub fn claim(scene: &mut Scene, place: usize) -> Option<Offer> {
    let offer = *scene.offers.get(place).filter(|offer| !offer.is_gone)?;
    for other in scene.offers.iter_mut().filter(|other| other.group == offer.group) {
        other.is_gone = true;
    }
    Some(offer)
}

/// Gives a hero an offer that they have claimed.
pub fn deliver(cx: &mut Exec<'_>, offer: &Offer) {
    tell(cx, &TAKEN, offer);
    hand_over(cx, offer.hero, offer.entry, offer.amount, PileName::BuiltIn(Pile::Deck));
}

/// Gives a hero a card, relic, item or weapon, or an amount of a resource. A card goes to `pile`.
pub fn hand_over(cx: &mut Exec<'_>, hero: EntityId, entry: EntryId, amount: i64, pile: PileName) {
    let event = |kind| Event::new(kind, hero).with_topic(entry);
    match cx.game[entry].data {
        Data::Card(_) => piles::create(cx, event(&piles::CREATED), pile, 1),
        Data::Relic(_) => cx.raise(event(&relics::GAINED)),
        Data::Item(_) => cx.raise(event(&items::GAINED)),
        Data::Weapon(_) => cx.raise(event(&super::weapons::GAINED)),
        _ if cx.game.resource(entry).is_some() => resources::adjust(cx, hero, entry, amount),
        _ => {}
    }
}
