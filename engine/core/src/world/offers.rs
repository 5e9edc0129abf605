//! What rewards and shops have laid out.
//!
//! An [`Offer`] is a row of its scene. In a game that [tracks](Tracked::OFFERS) offers it also has an entity, by which
//! lists, names and events can hold it like any other thing. That entity is in play for as long as the row is there.

use super::{Class, Entity, EntityId, Presence, Scene, SceneKind, SceneStage, World, stored_struct};
use crate::declare::Tracked;
use crate::declare::fields::EntryId;
use crate::space::Square;
use crate::tables::Tables;

/// A card, relic, item or amount of a resource that a hero may take.
#[derive(Clone, Copy, Debug, Default)]
pub struct Offer {
    pub hero: EntityId,
    pub entry: EntryId,
    /// How much, if the entry is a resource.
    pub amount: i64,
    /// The price before modifiers. It counts only in a shop.
    pub price: i64,
    /// Taking an offer takes away the others of its group.
    pub group: u32,
    /// The offer, or another of its group, has been taken.
    pub is_gone: bool,
    /// Its entity. This and the fields below are set only in a game that tracks offers.
    pub thing: Option<EntityId>,
    /// The pool that it was drawn from.
    pub pool: Option<EntryId>,
    /// Its step has named its price, which whatever takes its place then has too.
    pub has_set_price: bool,
}
stored_struct!(Offer {
    "hero": hero, "entry": entry, "amount": amount, "price": price, "group": group, "is_gone": is_gone,
    "thing": thing, "pool": pool, "has_set_price": has_set_price,
});

/// What a shop was left with.
#[derive(Clone, Debug, Default)]
pub struct Stock {
    pub shop: EntryId,
    /// The chamber that it is in or, outside a room, the floor as the x of a place that no chamber has.
    pub place: Square,
    /// They have no entities while they wait.
    pub offers: Vec<Offer>,
    /// The services that have been chosen.
    pub chosen: Vec<u32>,
}

stored_struct!(Stock { "shop": shop, "place": place, "offers": offers, "chosen": chosen });

impl Scene {
    /// Whether it is a reward of its own for offers that were made outside any reward or shop.
    pub fn is_loose_reward(&self) -> bool {
        self.kind == SceneKind::Reward && self.stage == SceneStage::Open
    }
}

impl World {
    /// The offer as a scene keeps it.
    pub fn new_offer(&mut self, game: &Tables, offer: Offer) -> Offer {
        if !self.tracks(game, Tracked::OFFERS) {
            return Offer { thing: None, pool: None, has_set_price: false, ..offer };
        }
        let entity = Entity { entry: offer.entry, class: Class::Offer, owner: Some(offer.hero), ..Entity::default() };
        Offer { thing: Some(self.spawn(game, entity)), ..offer }
    }

    /// Takes the entities of some offers out of play. Call it as their rows are dropped.
    pub fn drop_offers(&mut self, offers: &[Offer]) {
        offers.iter().filter_map(|offer| offer.thing).for_each(|thing| self.remove(thing));
    }

    fn place_of_shop(&self) -> Square {
        self.chamber().map_or(Square::at(self.journey.floor, i64::MIN), |chamber| chamber.at)
    }

    /// Keeps the stock of a shop that is being left.
    pub fn keep_stock(&mut self, scene: &Scene) {
        let offers = scene.offers.iter().map(|offer| Offer { thing: None, ..*offer }).collect();
        let stock = Stock { shop: scene.entry, place: self.place_of_shop(), offers, chosen: scene.chosen.clone() };
        self.journey.stocks.push(stock);
    }

    /// Lays the stock that a shop was left with out in the scene on top. `false` if it has not been here before.
    pub fn restore_stock(&mut self, game: &Tables, shop: EntryId) -> bool {
        let key = (shop, self.place_of_shop());
        let Some(place) = self.journey.stocks.iter().position(|it| (it.shop, it.place) == key) else { return false };
        let Stock { offers, chosen, .. } = self.journey.stocks.remove(place);
        let offers = offers.into_iter().map(|offer| self.new_offer(game, offer)).collect();
        if let Some(scene) = self.journey.scenes.last_mut() {
            (scene.offers, scene.chosen) = (offers, chosen);
        }
        true
    }

    /// The reward or shop that is being laid out, or else the newest that has been.
    pub fn counter(&self) -> Option<&Scene> {
        let journey = &self.journey;
        let is_laid_out = |scene: &&Scene| {
            matches!(scene.kind, SceneKind::Shop | SceneKind::Reward) && scene.stage != SceneStage::Waiting
        };
        let stocking = journey.scenes.iter().rfind(|scene| scene.stage == SceneStage::Stocking);
        stocking.or_else(|| journey.all_scenes().filter(is_laid_out).last())
    }

    /// The offer that an entity stands for, and its scene.
    pub fn offer(&self, thing: EntityId) -> Option<(&Scene, &Offer)> {
        let mut all = self.journey.all_scenes().flat_map(|scene| scene.offers.iter().map(move |offer| (scene, offer)));
        all.find(|(_, offer)| offer.thing == Some(thing))
    }

    /// The scene of the offer that an entity stands for, and the offer's place in it.
    pub fn offer_mut(&mut self, thing: EntityId) -> Option<(&mut Scene, usize)> {
        self.journey.scenes.iter_mut().chain(&mut self.journey.called).find_map(|scene| {
            let place = scene.offers.iter().position(|offer| offer.thing == Some(thing))?;
            Some((scene, place))
        })
    }

    /// Gives each offer of a loaded world an entity if the game now tracks offers, and drops those that have no row.
    pub(super) fn repair_offers(&mut self, game: &Tables) {
        for id in (0..self.entities.len()).map(EntityId::at) {
            if (self[id].class, self[id].presence) == (Class::Offer, Presence::Here) && self.offer(id).is_none() {
                self.remove(id);
            }
        }
        let mut journey = std::mem::take(&mut self.journey);
        for offer in journey.scenes.iter_mut().chain(&mut journey.called).flat_map(|scene| &mut scene.offers) {
            offer.pool = offer.pool.filter(|pool| pool.0 != super::MISSING);
            if offer.thing.is_none() {
                *offer = self.new_offer(game, *offer);
            }
        }
        self.journey = journey;
    }
}
