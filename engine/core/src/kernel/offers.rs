//! Handing over what a reward or a shop offers.

use super::{items, piles, relics, resources};
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::declare::{Kinds, RunParts};
use crate::document::Section;
use crate::effects::{Event, EventKind, Exec, ValueKind};
use crate::tables::Data;
use crate::world::{EntityId, Offer};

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
        .tagged()
        .only_to(Kinds::HERO)
        .during(RunParts::SCENE)
        .only_triggers()
        .logs("{subject} {subject|pays|pay} {amount} for {what}");

pub static PRICE: ValueKind = ValueKind::new(
    "price",
    "prices in shops",
    "the prices {who} {who|pays|pay} in shops",
    "What a shop asks for its stock and its services. It is never below 0.",
)
.of_heroes()
.during(RunParts::SCENE)
.tagged();

/// What a price is read for.
pub fn pricing(offer: &Offer) -> Event {
    Event::new(&BOUGHT, offer.hero).with_topic(offer.entry)
}

/// Gives a hero a card, relic, item or weapon, or an amount of a resource. A card goes to `pile`.
pub fn hand_over(cx: &mut Exec<'_>, hero: EntityId, entry: EntryId, amount: i64, pile: Pile) {
    let event = |kind| Event::new(kind, hero).with_topic(entry);
    match cx.game[entry].data {
        Data::Card(_) => piles::create(cx, event(&piles::CREATED), pile, 1),
        Data::Relic => cx.raise(event(&relics::GAINED)),
        Data::Item(_) => cx.raise(event(&items::GAINED)),
        Data::Weapon(_) => cx.raise(event(&super::weapons::GAINED)),
        _ if cx.game.resource(entry).is_some() => resources::adjust(cx, hero, entry, amount),
        _ => {}
    }
}
