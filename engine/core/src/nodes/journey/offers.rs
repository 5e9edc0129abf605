//! Laying out what a hero may take from a reward, or buy in a shop.

use crate::kernel::draws::draw_from_pool;
use crate::kernel::offers::{
    BOUGHT, CHOICE_SIZE, OFFERED, PRICE, REWARDED, SKIPPED, STOCK_SIZE, STOCKED, TAKEN, tell, usual_price,
};
use crate::kernel::scenes;
use crate::nodes::prelude::*;
use crate::world::{Offer, Runaway, Scene, SceneKind, SceneStage};

pub fn register(package: Package) -> Package {
    package
        .event(&REWARDED)
        .event(&STOCKED)
        .event(&BOUGHT)
        .event(&OFFERED)
        .event(&TAKEN)
        .event(&SKIPPED)
        .value(&PRICE)
        .value(&CHOICE_SIZE)
        .value(&STOCK_SIZE)
        .step::<OfferFrom>()
        .step::<OfferResource>()
        .step::<OfferCard>()
        .step::<OfferRelic>()
        .step::<OfferItem>()
        .step::<OfferWeapon>()
}

/// The offers of the shop or reward that is being laid out. Anywhere else, they make a reward of their own.
fn shelf<'a>(cx: &'a mut Exec<'_>) -> Option<&'a mut Vec<Offer>> {
    if let Some(place) = cx.world.journey.scenes.iter().rposition(|scene| scene.stage == SceneStage::Stocking) {
        return Some(&mut cx.world.journey.scenes[place].offers);
    }

    if !cx.world.journey.called.last().is_some_and(Scene::is_loose_reward) {
        scenes::call_for(cx, Scene { stage: SceneStage::Open, ..Scene::new(SceneKind::Reward, cx.entry()) });
    }
    cx.world.journey.called.last_mut().filter(|scene| scene.is_loose_reward()).map(|scene| &mut scene.offers)
}

/// A scene with more offers than this counts as a runaway, since no screen could show them.
const MOST_OFFERS: usize = 256;

/// The hero whose program this is.
fn customer(cx: &Exec<'_>) -> Option<EntityId> {
    cx.me().filter(|me| cx.world.is_hero(*me)).or(cx.world.first_standing_hero())
}

/// Lays things out for the hero whose program this is. With `is_choice`, only one of them can be taken.
fn lay_out(cx: &mut Exec<'_>, things: &[Offer], is_choice: bool) {
    let Some((hero, offers)) = customer(cx).zip(shelf(cx)) else { return };
    let first = offers.last().map_or(0, |last| last.group.saturating_add(1));
    if offers.len() + things.len() > MOST_OFFERS {
        return cx.stall(Runaway::Entities);
    }
    for (index, &thing) in (0..).zip(things) {
        let group = if is_choice { first } else { first.saturating_add(index) };
        let offer = cx.world.new_offer(cx.game, Offer { hero, group, ..thing });
        shelf(cx).into_iter().for_each(|offers| offers.push(offer));
        tell(cx, &OFFERED, &offer);
    }
}

/// One of an entry, at the step's price or else at the usual one.
fn priced(cx: &mut Exec<'_>, given: Option<Amount>, entry: EntryId, pool: Option<EntryId>) -> Offer {
    let price = match given {
        Some(price) => cx.number(price).floor().max(0),
        None => usual_price(cx, entry, pool),
    };
    Offer { entry, amount: 1, price, pool, has_set_price: given.is_some(), ..Offer::default() }
}

/// Offers different cards, relics, items or weapons that are drawn from a pool.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer from a pool", extend("kind" = "offer_from", "category" = "Offers", "icon" = "boxes"))]
#[schemars(extend("sentence" = "Offer {amount} from {pool} to take {take}"))]
#[schemars(extend("synonyms" = "reward stock random card relic item"))]
#[schemars(extend("variants" = ["amount=1 => one", "take=one => choice"]))]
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
        let Some(hero) = customer(cx) else { return Flow::Done };
        let game = cx.game;
        let laid_out = shelf(cx).into_iter().flatten().filter(|offer| offer.hero == hero);
        let laid_out: Vec<_> = laid_out.map(|offer| game.base_of(offer.entry)).collect();
        let (usual, pool) = (cx.number(self.amount), self.pool.id());
        let size = if self.take == Take::One { &CHOICE_SIZE } else { &STOCK_SIZE };
        let count = cx.modify_for(usual, &[size], || Event::new(&OFFERED, hero).with_topic(pool));
        cx.use_modifiers();
        let drawn = draw_from_pool(cx, pool, hero, count, &laid_out);
        let things: Vec<_> = drawn.into_iter().map(|entry| priced(cx, self.price, entry, Some(pool))).collect();
        lay_out(cx, &things, self.take == Take::One);
        Flow::Done
    }
}

/// Offers an amount of gold, or of any other resource.
#[derive(Deserialize, JsonSchema)]
#[schemars(title = "Offer a resource", extend("kind" = "offer_resource", "category" = "Offers", "icon" = "coins"))]
#[schemars(extend("sentence" = "Offer {amount} {resource}"))]
#[schemars(extend("synonyms" = "reward gold money"))]
#[schemars(extend("typed" = ["Find {amount} {resource}"]))]
struct OfferResource {
    /// How much.
    #[schemars(extend("start" = 20))]
    amount: Amount,
    /// What is offered.
    #[schemars(extend("start" = "lasting"))]
    resource: Which<section::Resources>,
    /// What a shop asks for it.
    price: Option<Amount>,
}

impl Step for OfferResource {
    fn run(&self, cx: &mut Exec<'_>) -> Flow {
        let amount = cx.amount(self.amount);
        if let Some(entry) = cx.which(self.resource).filter(|_| amount > 0) {
            let offer = Offer { amount, ..priced(cx, self.price, entry, None) };
            lay_out(cx, &[offer], false);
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
            $field: Which<section::$section>,
            /// What a shop asks for it, in place of its own price.
            price: Option<Amount>,
        }

        impl Step for $name {
            fn run(&self, cx: &mut Exec<'_>) -> Flow {
                if let Some(entry) = cx.which(self.$field) {
                    let offer = priced(cx, self.price, entry, None);
                    lay_out(cx, &[offer], false);
                }
                Flow::Done
            }
        }
    };
}

offer! {
    /// Offers a certain card for the deck, or a part for the satchel.
    #[schemars(title = "Offer a card", extend("kind" = "offer_card", "icon" = "layers", "sentence" = "Offer {card}"))]
    #[schemars(extend("typed" = ["Find {card}"]))]
    OfferCard { card: Cards }
}

offer! {
    /// Offers a certain relic.
    #[schemars(title = "Offer a relic", extend("kind" = "offer_relic", "icon" = "gem", "sentence" = "Offer {relic}"))]
    #[schemars(extend("typed" = ["Find {relic}"]))]
    OfferRelic { relic: Relics }
}

offer! {
    /// Offers a certain item, which can be taken only into a free slot.
    #[schemars(title = "Offer an item", extend("kind" = "offer_item", "icon" = "flask-conical"))]
    #[schemars(extend("sentence" = "Offer {item}"))]
    OfferItem { item: Items }
}

offer! {
    /// Offers a certain weapon, or its next rank.
    #[schemars(title = "Offer a weapon", extend("kind" = "offer_weapon", "icon" = "wand"))]
    #[schemars(extend("sentence" = "Offer {weapon}"))]
    OfferWeapon { weapon: Weapons }
}
