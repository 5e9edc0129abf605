//! How a fight stands, as a list of amounts that a bot can put weights to.

use super::visible_state::{capped, is_fuel};
use super::{EntryNumber, VisibleState};
use crate::content::{Pile, PileSight, ResourceRole};
use crate::declare::fields::EntryId;
use crate::kernel::intents;
use crate::world::{EntityId, Placing, Side};

/// What sort of fighter a feature belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Holder {
    Hero,
    Ally,
    Enemy,
}

/// What a feature measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    /// Being in the fight. It is the first of each fighter's features.
    Presence,
    Health,
    MaxHealth,
    /// Stacks of a status that the heroes' side gave.
    StatusFromHeroes,
    StatusFromEnemies,
    /// A granted rule or a delayed step, by the entry in which it is written. The phases that an enemy has gone through
    /// count by its own entry, and extra turns by the game's.
    Pending,
    /// A resource that lasts the fight, a variable that players see, or the cards in one of the game's own piles.
    Stock,
    /// A resource that is for spending in this turn.
    Fuel,
    /// A resource that absorbs damage.
    Shield,
    Hand,
    /// The move that an enemy shows. The amount is its place among their moves, from 1.
    Intent,
    /// Copies of a card that was made in this fight, and can yet be drawn or played.
    MadeCard,
    /// Copies of a card of the deck that have been exhausted.
    SpentCard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature {
    /// The fighter's place in the fight.
    pub fighter: u32,
    pub holder: Holder,
    pub aspect: Aspect,
    pub entry: EntryNumber,
    pub amount: i64,
}

impl VisibleState<'_> {
    /// Visits the features of each fighter who is standing, in turn.
    #[inline(always)]
    pub fn features(self, mut visit: impl FnMut(Feature)) {
        let (game, world) = (self.compiled(), &self.state.world);
        for (row, fighter) in world.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.fallen) {
            let (own, piles) = (world[fighter.entity].entry, world.piles.get(row));
            let holder = match fighter.side {
                _ if piles.is_some() => Holder::Hero,
                Side::Heroes => Holder::Ally,
                Side::Enemies => Holder::Enemy,
            };
            // A macro, so that each use is compiled for its own aspect.
            macro_rules! tell {
                ($aspect:expr, $entry:expr, $amount:expr) => {{
                    let (entry, amount) = (EntryNumber::of($entry), capped($amount));
                    if amount != 0 {
                        visit(Feature { fighter: row as u32, holder, aspect: $aspect, entry, amount });
                    }
                }};
            }
            tell!(Aspect::Presence, own, 1);
            for (pool, declared) in fighter.pools.iter().zip(&game.resources) {
                match declared.role {
                    ResourceRole::Health => {
                        tell!(Aspect::MaxHealth, own, pool.max);
                        tell!(Aspect::Health, own, pool.now);
                    }
                    _ if declared.lasting => {}
                    ResourceRole::Pool => tell!(Aspect::Shield, pool.resource, pool.now),
                    _ if is_fuel(declared) => tell!(Aspect::Fuel, pool.resource, pool.now),
                    _ => tell!(Aspect::Stock, pool.resource, pool.now),
                }
            }
            for status in fighter.statuses.iter().map(|status| &world[*status]) {
                let is_ours = world.side(status.source) == Side::Heroes;
                let aspect = if is_ours { Aspect::StatusFromHeroes } else { Aspect::StatusFromEnemies };
                tell!(aspect, status.entry, status.stacks);
            }
            // What belongs to no one counts as the first hero's.
            let is_theirs = |thing: Option<EntityId>| {
                thing.and_then(|thing| world[thing].owner).map_or(row == 0, |owner| owner == fighter.entity)
            };
            for grant in world.grants.iter().filter(|grant| is_theirs(grant.capture.me)) {
                if let Some(rule) = grant.rules.first() {
                    tell!(Aspect::Pending, game[*rule].entry, 1);
                }
            }
            for delay in world.delays.iter().filter(|delay| is_theirs(delay.capture.me)) {
                if let Some(first) = game.steps.get(game[delay.program].steps.start as usize) {
                    tell!(Aspect::Pending, first.entry, 1);
                }
            }
            let is_shown = |variable| game.variable(variable).is_some_and(|variable| variable.visible);
            for set in world.variables.iter().filter(|set| is_shown(set.variable) && is_theirs(Some(set.holder))) {
                tell!(Aspect::Stock, set.variable, set.value.floor());
            }
            if !world.placings.is_empty() {
                let is_seen = |placing: &Placing| {
                    placing.holder == fighter.entity
                        && game.pile(placing.pile).is_some_and(|it| it.shows != PileSight::Nothing)
                };
                for placing in world.placed().filter(is_seen) {
                    tell!(Aspect::Stock, placing.pile, 1);
                }
            }
            tell!(Aspect::Pending, EntryId::default(), i64::from(fighter.extra_turns));
            let Some(piles) = piles else {
                let shown = intents::picked(game, world, fighter.entity)
                    .filter(|(_, it)| intents::is_shown(game, world, fighter.entity, it));
                tell!(Aspect::Intent, own, shown.map_or(0, |(index, _)| i64::from(index) + 1));
                tell!(Aspect::Pending, own, i64::from(fighter.move_state.phase));
                continue;
            };
            tell!(Aspect::Hand, own, piles[Pile::Hand].len() as i64);
            let live = [Pile::Hand, Pile::Draw, Pile::Discard];
            let in_fight = live.into_iter().chain([Pile::Exhaust, Pile::Banish]).map(|pile| piles[pile].len());
            // In most fights no card is made, and then the fight has just the cards of the deck.
            let has_made = in_fight.sum::<usize>() != piles[Pile::Deck].len();
            for pile in live.into_iter().filter(|_| has_made) {
                for card in piles[pile].iter().map(|card| &world[*card]).filter(|card| card.origin.is_none()) {
                    tell!(Aspect::MadeCard, card.entry, 1);
                }
            }
            for card in piles[Pile::Exhaust].iter().map(|card| &world[*card]).filter(|card| card.origin.is_some()) {
                tell!(Aspect::SpentCard, card.entry, 1);
            }
        }
    }
}
