//! Taking what a reward offers, and buying what a shop does.

use crate::choices::{Obstacle, reading};
use crate::declare::fields::EntryId;
use crate::effects::{Compiled, Env, Exec};
use crate::kernel::offers::{PRICE, pricing};
use crate::kernel::resources::can_pay;
use crate::kernel::{items, offers, play};
use crate::world::{EntityId, Offer, Scene, SceneKind, World};

/// The currency of a shop, and what it now asks for an offer. `None` in a reward.
pub fn price(game: &Compiled, world: &World, scene: &Scene, offer: &Offer) -> Option<(EntryId, i64)> {
    let currency = game.shop(scene.entry).filter(|_| scene.menu.is_some())?.currency.id();
    Some((currency, reading(game, world, offer.hero, |cx| offers::price(cx, offer))))
}

/// Why an offer cannot be taken, if it cannot.
pub fn obstacle(game: &Compiled, world: &World, scene: &Scene, offer: &Offer) -> Option<Obstacle> {
    let has_slot = || reading(game, world, offer.hero, |cx| items::has_room_for(cx, offer.hero, offer.entry));
    match price(game, world, scene, offer) {
        _ if offer.is_gone => Some(Obstacle::Gone),
        _ if world.is_fallen(offer.hero) => Some(Obstacle::Fallen),
        Some((currency, price)) if !reading(game, world, offer.hero, |cx| can_pay(cx, offer.hero, currency, price)) => {
            Some(Obstacle::TooCostly(currency))
        }
        _ => (!has_slot()).then_some(Obstacle::NoSlot),
    }
}

/// Hands over the scene's offer at `index`, for its price in a shop, and withdraws the others of its group.
pub fn take(cx: &mut Exec<'_>, index: usize) {
    let Some(scene) = cx.world.scene_mut() else { return };
    let Some(offer) = offers::claim(scene, index) else { return };
    if let Some(shop) = cx.game.shop(scene.entry).filter(|_| scene.menu.is_some()) {
        let price = cx.modify(offer.price.into(), &[&PRICE], &pricing(&offer));
        cx.use_modifiers();
        play::spend_on_credit(cx, Env::of(EntityId::GAME, Some(offer.hero)), shop.currency.id(), price);
        cx.raise(pricing(&offer).with_amount(price));
    }
    offers::deliver(cx, &offer);
}

/// Tells rules of each set of offers that is left behind in the reward on show.
pub(super) fn pass_over(cx: &mut Exec<'_>) {
    let reward = cx.world.scene().filter(|scene| scene.kind == SceneKind::Reward);
    let left =
        reward.into_iter().flat_map(|scene| &scene.offers).filter(|offer| !offer.is_gone && offer.thing.is_some());
    let mut left: Vec<_> = left.copied().collect();
    left.dedup_by_key(|offer| offer.group);
    for offer in left {
        offers::tell(cx, &offers::SKIPPED, &offer);
    }
}
