//! Laying out what a hero may take from a reward, or buy in a shop.

use crate::kernel::draws::draw_from_pool;
use crate::kernel::offers::{BOUGHT, PRICE, REWARDED, STOCKED};
use crate::kernel::scenes;
use crate::nodes::prelude::*;
use crate::world::{Offer, Runaway, Scene, SceneKind, SceneStage};

pub fn register(package: Package) -> Package {
    package
        .event(&REWARDED)
        .event(&STOCKED)
        .event(&BOUGHT)
        .value(&PRICE)
        .step::<OfferFrom>()
        .step::<OfferResource>()
        .step::<OfferCard>()
        .step::<OfferRelic>()
        .step::<OfferItem>()
        .step::<Restock>()
}

/// The offers of the shop or reward that is being laid out. Anywhere else, they make a reward of their own.
fn shelf<'a>(cx: &'a mut Exec<'_>) -> Option<&'a mut Vec<Offer>> {
    if let Some(place) = cx.world.journey.scenes.iter().rposition(|scene| scene.stage == SceneStage::Stocking) {
        return Some(&mut cx.world.journey.scenes[place].offers);
    }
    let is_loose = |scene: &Scene| scene.kind == SceneKind::Reward && scene.stage == SceneStage::Open;
    if !cx.world.journey.called.last().is_some_and(is_loose) {
        scenes::call_for(cx, Scene { stage: SceneStage::Open, ..Scene::new(SceneKind::Reward, cx.entry()) });
    }
    cx.world.journey.called.last_mut().filter(|scene| is_loose(scene)).map(|scene| &mut scene.offers)
}

/// A scene with more offers than this counts as a runaway, since no screen could show them.
const MOST_OFFERS: usize = 256;

/// Lays things out for the hero whose program this is. With `is_choice`, only one of them can be taken.
fn lay_out(cx: &mut Exec<'_>, things: &[(EntryId, i64, i64)], is_choice: bool) {
    let Some(hero) = cx.me().filter(|me| cx.world.is_hero(*me)).or(cx.world.first_standing_hero()) else { return };
    let Some(offers) = shelf(cx) else { return };
    let first = offers.last().map_or(0, |last| last.group.saturating_add(1));
    for (index, &(entry, amount, price)) in (0..).zip(things) {
        let group = if is_choice { first } else { first.saturating_add(index) };
        offers.push(Offer { hero, entry, amount, price, group, is_gone: false });
    }
    if offers.len() > MOST_OFFERS {
        cx.stall(Runaway::Entities);
    }
}

/// The first of these prices that is there: the step's, the thing's own, or that of its rarity in the pool.
fn price(cx: &mut Exec<'_>, given: Option<Amount>, entry: EntryId, pool: Option<EntryId>) -> i64 {
    let ware = cx.game[entry].ware;
    let by_rarity = || {
        let (prices, rarity) = (&cx.game.pool(pool?)?.prices.0, ware?.rarity?);
        prices.iter().find(|(listed, _)| *listed == rarity).map(|(_, price)| *price)
    };
    let price = given.or(ware.and_then(|ware| ware.price)).or_else(by_rarity);
    price.map_or(0, |price| cx.number(price).floor().max(0))
}

/// Offers different cards, relics or items that are drawn from a pool.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer from a pool", extend("kind" = "offer_from", "category" = "Offers", "icon" = "boxes"))]
#[schemars(extend("sentence" = "Offer {amount} from {pool} to take {take}"))]
#[schemars(extend("synonyms" = "reward stock random card relic item"))]
#[schemars(extend("text" = [
    "amount=1 => Find a random {noun_pool}",
    "take=one => Find one of {amount} random {nouns_pool}",
    "Find {amount} random {nouns_pool}",
]))]
struct OfferFrom {
    /// How many are laid out.
    #[schemars(extend("default" = 1, "start" = 3))]
    amount: Amount,
    /// Where they are drawn from.
    pool: Ref<section::Pools>,
    /// How many of them may be taken.
    take: Take,
    /// What a shop asks for each, in place of the usual.
    price: Option<Amount>,
}

#[derive(Clone, Copy, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Take {
    /// Taking one leaves the others on offer.
    #[schemars(title = "any of them")]
    Any,
    /// Taking one takes the others away.
    #[schemars(title = "just one")]
    One,
}

impl Step for OfferFrom {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let Some(hero) = cx.me().filter(|me| cx.world.is_hero(*me)).or(cx.world.first_standing_hero()) else {
            return Flow::Done;
        };
        let laid_out = shelf(cx).into_iter().flatten().filter(|offer| offer.hero == hero);
        let laid_out: Vec<_> = laid_out.map(|offer| offer.entry).collect();
        let (count, pool) = (cx.number(self.amount).floor(), self.pool.id());
        let drawn = draw_from_pool(cx, pool, hero, count, &laid_out);
        let things: Vec<_> =
            drawn.into_iter().map(|entry| (entry, 1, price(cx, self.price, entry, Some(pool)))).collect();
        lay_out(cx, &things, self.take == Take::One);
        Flow::Done
    }
}

/// Offers an amount of gold, or of any other resource.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer a resource", extend("kind" = "offer_resource", "category" = "Offers", "icon" = "coins"))]
#[schemars(extend("sentence" = "Offer {amount} {resource}", "text" = ["Find {amount} {resource}"]))]
#[schemars(extend("synonyms" = "reward gold money"))]
struct OfferResource {
    /// How much.
    #[schemars(extend("start" = 20))]
    amount: Amount,
    /// What is offered.
    #[schemars(extend("start" = "lasting"))]
    resource: Ref<section::Resources>,
    /// What a shop asks for it.
    price: Option<Amount>,
}

impl Step for OfferResource {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let (amount, entry) = (cx.amount(self.amount), self.resource.id());
        if amount > 0 {
            let price = price(cx, self.price, entry, None);
            lay_out(cx, &[(entry, amount, price)], false);
        }
        Flow::Done
    }
}

/// Declares a step that offers one certain entry.
macro_rules! offer {
    ($(#[$meta:meta])* $name:ident { $field:ident: $section:ident }) => {
        #[derive(Deserialize, JsonSchema)]
        $(#[$meta])*
        #[schemars(extend("category" = "Offers", "synonyms" = "reward stock sell"))]
        struct $name {
            /// What is offered.
            $field: Ref<section::$section>,
            /// What a shop asks for it, in place of its own price.
            price: Option<Amount>,
        }

        impl Step for $name {
            fn run(&self, cx: &mut Exec<'_>) -> Flow {
                let price = price(cx, self.price, self.$field.id(), None);
                lay_out(cx, &[(self.$field.id(), 1, price)], false);
                Flow::Done
            }
        }
    };
}

offer! {
    /// Offers a certain card for the deck, or a part for the satchel.
    #[schemars(title = "Offer a card", extend("kind" = "offer_card", "icon" = "layers", "sentence" = "Offer {card}"))]
    #[schemars(extend("text" = ["Find {card}"]))]
    OfferCard { card: Cards }
}

offer! {
    /// Offers a certain relic.
    #[schemars(title = "Offer a relic", extend("kind" = "offer_relic", "icon" = "gem", "sentence" = "Offer {relic}"))]
    #[schemars(extend("text" = ["Find {relic}"]))]
    OfferRelic { relic: Relics }
}

offer! {
    /// Offers a certain item, which can be taken only into a free slot.
    #[schemars(title = "Offer an item", extend("kind" = "offer_item", "icon" = "flask-conical"))]
    #[schemars(extend("sentence" = "Offer {item}", "text" = ["Find {item}"]))]
    OfferItem { item: Items }
}

/// Clears the shelves of the shop that is open, and fills them again.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Restock", extend("kind" = "restock", "category" = "Offers", "icon" = "refresh-cw"))]
#[schemars(extend("sentence" = "Restock the shop", "synonyms" = "reroll"))]
struct Restock {}

impl Step for Restock {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let is_open_shop = |scene: &&mut Scene| scene.kind == SceneKind::Shop && scene.stage == SceneStage::Open;
        match cx.world.journey.scenes.iter_mut().rfind(is_open_shop) {
            Some(shop) => {
                shop.offers = Vec::new();
                shop.stage = SceneStage::Waiting;
            }
            None => cx.warn("No shop is open, so there is nothing to restock."),
        }
        Flow::Done
    }
}
