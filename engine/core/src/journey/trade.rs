//! Taking what a reward offers, and buying what a shop does.

use crate::choices::{Obstacle, reading};
use crate::content::Pile;
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Env, Exec};
use crate::kernel::offers::{PRICE, hand_over, pricing};
use crate::kernel::{items, play};
use crate::world::{EntityId, Offer, Scene, World};

/// The currency of a shop, and what it now asks for an offer. `None` in a reward.
pub fn price(game: &Compiled, world: &World, scene: &Scene, offer: &Offer) -> Option<(EntryId, i64)> {
    let currency = game.shop(scene.entry).filter(|_| scene.menu.is_some())?.currency.id();
    let price = reading(game, world, offer.hero, |cx| cx.modified(offer.price.into(), &[&PRICE], &pricing(offer)));
    Some((currency, price.floor().max(0)))
}

/// Why an offer cannot be taken, if it cannot.
pub fn obstacle(game: &Compiled, world: &World, scene: &Scene, offer: &Offer) -> Option<Obstacle> {
    let has_slot = || reading(game, world, offer.hero, |cx| items::has_room_for(cx, offer.hero, offer.entry));
    match price(game, world, scene, offer) {
        _ if offer.is_gone => Some(Obstacle::Gone),
        _ if world.is_fallen(offer.hero) => Some(Obstacle::Fallen),
        Some((currency, price)) if price > world.pool(game, offer.hero, currency).now => {
            Some(Obstacle::TooCostly(currency))
        }
        _ => (!has_slot()).then_some(Obstacle::NoSlot),
    }
}

/// Hands over the scene's offer at `index`, for its price in a shop, and withdraws the others of its group.
pub fn take(cx: &mut Exec<'_>, index: usize) {
    let Some((scene, offer)) =
        cx.world.scene_mut().and_then(|scene| scene.offers.get(index).copied().map(|offer| (scene, offer)))
    else {
        return;
    };
    for other in scene.offers.iter_mut().filter(|other| other.group == offer.group) {
        other.is_gone = true;
    }
    if let Some(shop) = cx.game.shop(scene.entry).filter(|_| scene.menu.is_some()) {
        let price = cx.modify(offer.price.into(), &[&PRICE], &pricing(&offer));
        cx.use_modifiers();
        play::spend(cx, Env::of(EntityId::GAME, Some(offer.hero)), shop.currency.id(), price);
        cx.raise(pricing(&offer).with_amount(price));
    }
    hand_over(cx, offer.hero, offer.entry, offer.amount, Pile::Deck);
}
