//! Listing and changing what a reward or a shop has laid out.

use crate::content::Change;
use crate::document::Section;
use crate::kernel::draws::draw_from_pool;
use crate::kernel::offers::{self, OFFERED};
use crate::nodes::prelude::*;
use crate::world::{Offer, Scene, SceneKind, SceneStage};

pub fn register(package: Package) -> Package {
    package
        .step::<ChangeOffers>()
        .step::<UpgradeOffers>()
        .step::<Withdraw>()
        .step::<TakeOffers>()
        .step::<Restock>()
        .things::<OffersOf>()
        .number::<OfferNumber>()
}

/// What is still to be had in the reward or the shop that is being laid out or is on show, in order.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "What is on offer", extend("kind" = "offers", "category" = "Offers", "icon" = "store"))]
#[schemars(extend("gives" = "offers", "tracks" = "offers", "synonyms" = "stock shelf reward wares"))]
#[schemars(extend("sentence" = "the[? {tag}] {only} on offer[? to {of}]"))]
struct OffersOf {
    /// Which sort of thing.
    only: Sort,
    /// Only those with this tag, type or rarity.
    #[schemars(extend("label" = "With tag"))]
    tag: Option<Ref<section::Tags>>,
    /// The hero whose offers they are.
    #[schemars(extend("default" = { "kind": "me" }, "label" = "To another hero"))]
    of: Actor,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Sort {
    /// All that is on offer.
    Things,
    /// Cards and parts.
    Cards,
    /// Relics.
    Relics,
    /// Consumables.
    Items,
    /// Gold and other resources.
    Resources,
}

impl ThingsNode for OffersOf {
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection) {
        let section = match self.only {
            Sort::Things => None,
            Sort::Cards => Some(Section::Cards),
            Sort::Relics => Some(Section::Relics),
            Sort::Items => Some(Section::Items),
            Sort::Resources => Some(Section::Resources),
        };
        let hero = cx.first(self.of);
        let fits = |offer: &&Offer| {
            let entry = &cx.game[offer.entry];
            !offer.is_gone
                && Some(offer.hero) == hero
                && (section.is_none() || entry.path.section() == section)
                && self.tag.is_none_or(|tag| entry.tags.contains(&tag.id()))
        };
        out.extend(
            cx.world.counter().into_iter().flat_map(|scene| &scene.offers).filter(fits).filter_map(|offer| offer.thing),
        );
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum OfferPart {
    /// What a shop asks for it.
    Price,
    /// How much there is of a resource.
    Amount,
}

/// What a shop asks for an offer now, or how much of a resource it is.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "An offer's price or amount", extend("kind" = "offer_number", "category" = "Offers", "icon" = "coins"))]
#[schemars(extend("sentence" = "{of's} {part}", "synonyms" = "cost"))]
struct OfferNumber {
    /// The offer.
    #[schemars(extend("start" = { "kind": "first", "from": { "kind": "offers" } }))]
    of: OneOffer,
    /// Which number.
    part: OfferPart,
}

impl NumberNode for OfferNumber {
    fn read(&self, cx: &mut Reader<'_>) -> Number {
        let Some((_, offer)) = cx.first(self.of).and_then(|thing| cx.world.offer(thing)) else { return Number::ZERO };
        match self.part {
            OfferPart::Price => offers::price(cx, offer),
            OfferPart::Amount => offer.amount,
        }
        .into()
    }
}

/// Calls `act` with the scene and the place of each of some offers.
fn for_offers(cx: &mut Exec<'_>, offers: Offers, mut act: impl FnMut(&mut Scene, usize)) {
    for &thing in cx.things(offers).iter() {
        if let Some((scene, place)) = cx.world.offer_mut(thing) {
            act(scene, place);
        }
    }
}

/// Changes the price of some offers, before modifiers, or how much of a resource they are. It is never below 0.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Change offers", extend("kind" = "change_offers", "category" = "Offers", "icon" = "sliders-horizontal"))]
#[schemars(extend("synonyms" = "reprice discount sale price gold"))]
#[schemars(extend("sentence" = "Change the {part} of {offers}: {change} {by}"))]
#[schemars(extend("typed" = [
    "change=add => Increase the {part} of {offers} by {by}",
    "change=subtract => Reduce the {part} of {offers} by {by}",
    "change=multiply => Multiply the {part} of {offers} by {by}",
    "change=set => Set the {part} of {offers} to {by}",
    "Make the {part} of {offers} {change} {by}",
]))]
struct ChangeOffers {
    /// Which offers.
    offers: Offers,
    /// Which number.
    part: OfferPart,
    /// How it changes.
    change: Change,
    /// By how much.
    by: Amount,
}

impl Step for ChangeOffers {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.offers).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (game, by) = (cx.game, cx.number(self.by));
        for_offers(cx, self.offers, |scene, place| {
            let offer = &mut scene.offers[place];
            let number = match self.part {
                OfferPart::Price => &mut offer.price,
                OfferPart::Amount if game.resource(offer.entry).is_some() => &mut offer.amount,
                OfferPart::Amount => return,
            };
            *number = self.change.apply((*number).into(), by).floor().max(0);
        });
        Flow::Done
    }
}

/// Turns the cards that are on offer into their upgraded forms.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Upgrade offers", extend("kind" = "upgrade_offers", "category" = "Offers", "icon" = "arrow-big-up-dash"))]
#[schemars(extend("sentence" = "Upgrade {offers} on the spot", "synonyms" = "reward egg"))]
#[schemars(extend("typed" = ["Upgrade {offers}"]))]
struct UpgradeOffers {
    /// Which offers.
    offers: Offers,
}

impl Step for UpgradeOffers {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.offers).iter().all(|offer| cx.game[cx.world[*offer].entry].upgrade.is_none())
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        for &thing in cx.things(self.offers).iter() {
            if let Some((upgraded, (scene, place))) =
                cx.game[cx.world[thing].entry].upgrade.zip(cx.world.offer_mut(thing))
            {
                scene.offers[place].entry = upgraded;
                cx.world[thing].entry = upgraded;
            }
        }
        Flow::Done
    }
}

/// Takes offers away. Those that the player has not seen yet leave no gap.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Withdraw offers", extend("kind" = "withdraw_offers", "category" = "Offers", "icon" = "circle-minus"))]
#[schemars(extend("sentence" = "Withdraw {offers}", "synonyms" = "remove reward stock"))]
struct Withdraw {
    /// Which offers.
    offers: Offers,
}

impl Step for Withdraw {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.offers).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let mut unseen = Vec::new();
        for_offers(cx, self.offers, |scene, place| match scene.stage {
            SceneStage::Stocking => unseen.push(scene.offers.remove(place)),
            _ => scene.offers[place].is_gone = true,
        });
        cx.world.drop_offers(&unseen);
        Flow::Done
    }
}

/// Gives a hero offers for nothing. The others of a choice stay on offer.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Take offers for free", extend("kind" = "take_offers", "category" = "Offers", "icon" = "hand"))]
#[schemars(extend("sentence" = "Take {offers} for free", "synonyms" = "steal shoplift gain"))]
struct TakeOffers {
    /// Which offers.
    #[schemars(extend("start" = { "kind": "random_of", "from": { "kind": "offers" } }))]
    offers: Offers,
}

impl Step for TakeOffers {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        cx.things(self.offers).is_empty()
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let mut taken = Vec::new();
        for_offers(cx, self.offers, |scene, place| {
            if !std::mem::replace(&mut scene.offers[place].is_gone, true) {
                taken.push(scene.offers[place]);
            }
        });
        taken.iter().for_each(|offer| offers::deliver(cx, offer));
        Flow::Done
    }
}

/// Clears the shelves of the shop that is open and fills them again, or puts something new in the place of some offers
/// of a shop or a reward.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Restock", extend("kind" = "restock", "category" = "Offers", "icon" = "refresh-cw"))]
#[schemars(extend("sentence" = "Restock {offers}", "synonyms" = "reroll replace"))]
struct Restock {
    /// The offers to replace, taken or not. Each is drawn afresh from its pool, or else is laid out again.
    #[schemars(extend("unset" = "the shop"))]
    offers: Option<Offers>,
}

impl Step for Restock {
    fn is_futile(&self, cx: &mut Reader<'_>) -> bool {
        self.offers.is_some_and(|offers| cx.things(offers).is_empty())
    }

    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        if let Some(offers) = self.offers {
            for &thing in cx.things(offers).iter() {
                replace(cx, thing);
            }
            return Flow::Done;
        }
        let is_open_shop = |scene: &&mut Scene| scene.kind == SceneKind::Shop && scene.stage == SceneStage::Open;
        match cx.world.journey.scenes.iter_mut().rfind(is_open_shop) {
            Some(shop) => {
                shop.stage = SceneStage::Waiting;
                let cleared = std::mem::take(&mut shop.offers);
                cx.world.drop_offers(&cleared);
            }
            None => cx.warn("No shop is open, so there is nothing to restock."),
        }
        Flow::Done
    }
}

/// Puts a new offer in the place of an old one, unless its pool has nothing else.
fn replace(cx: &mut Exec<'_>, thing: EntityId) -> Option<()> {
    let (scene, &old) = cx.world.offer(thing)?;
    let laid_out = scene.offers.iter().filter(|offer| offer.hero == old.hero);
    let laid_out: Vec<_> = laid_out.map(|offer| cx.game.base_of(offer.entry)).collect();
    let entry = match old.pool {
        Some(pool) => draw_from_pool(cx, pool, old.hero, 1, &laid_out).pop()?,
        None => old.entry,
    };
    let price = if old.has_set_price { old.price } else { offers::usual_price(cx, entry, old.pool) };
    let new = cx.world.new_offer(cx.game, Offer { entry, price, is_gone: false, ..old });
    let (scene, place) = cx.world.offer_mut(thing)?;
    scene.offers[place] = new;
    cx.world.drop_offers(&[old]);
    offers::tell(cx, &OFFERED, &new);
    Some(())
}
