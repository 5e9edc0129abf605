//! How a fight stands, as a list of amounts that a bot can put weights to.

use super::visible_state::capped;
use super::{EntryNumber, VisibleState};
use crate::content::{Pile, ResourceRole};
use crate::declare::fields::EntryId;
use crate::world::{EntityId, Side};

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
    /// Stacks of a status that the heroes' side gave.
    StatusFromHeroes,
    StatusFromEnemies,
    /// A granted rule or a delayed step, by the entry in which it is written.
    Pending,
    /// A resource that lasts the fight, or a variable.
    Stock,
    Hand,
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
    #[inline]
    pub fn features(self, mut visit: impl FnMut(Feature)) {
        let (game, world) = (self.compiled(), &self.state.world);
        for (row, fighter) in world.fighters.iter().enumerate().filter(|(_, fighter)| !fighter.fallen) {
            let (own, piles) = (world[fighter.entity].entry, world.piles.get(row));
            let holder = match fighter.side {
                _ if piles.is_some() => Holder::Hero,
                Side::Heroes => Holder::Ally,
                Side::Enemies => Holder::Enemy,
            };
            let mut tell = |aspect, entry: EntryId, amount: i64| {
                if amount != 0 {
                    let (entry, amount) = (EntryNumber::of(entry), capped(amount));
                    visit(Feature { fighter: row as u32, holder, aspect, entry, amount });
                }
            };
            tell(Aspect::Presence, own, 1);
            for (pool, declared) in fighter.pools.iter().zip(&game.resources) {
                match declared.role {
                    ResourceRole::Health => tell(Aspect::Health, own, pool.now),
                    _ if declared.lasting => {}
                    _ => tell(Aspect::Stock, pool.resource, pool.now),
                }
            }
            for status in fighter.statuses.iter().map(|status| &world[*status]) {
                let is_ours = world.side(status.source) == Side::Heroes;
                let aspect = if is_ours { Aspect::StatusFromHeroes } else { Aspect::StatusFromEnemies };
                tell(aspect, status.entry, status.stacks);
            }
            // What belongs to no one counts as the first hero's.
            let is_theirs = |thing: Option<EntityId>| {
                thing.and_then(|thing| world[thing].owner).map_or(row == 0, |owner| owner == fighter.entity)
            };
            for grant in world.grants.iter().filter(|grant| is_theirs(grant.capture.me)) {
                if let Some(rule) = grant.rules.first() {
                    tell(Aspect::Pending, game[*rule].entry, 1);
                }
            }
            for delay in world.delays.iter().filter(|delay| is_theirs(delay.capture.me)) {
                if let Some(first) = game.steps.get(game[delay.program].steps.start as usize) {
                    tell(Aspect::Pending, first.entry, 1);
                }
            }
            for set in world.variables.iter().filter(|set| is_theirs(Some(set.holder))) {
                tell(Aspect::Stock, set.variable, set.value.floor());
            }
            if let Some(piles) = piles {
                tell(Aspect::Hand, own, piles[Pile::Hand].len() as i64);
            }
        }
    }
}
