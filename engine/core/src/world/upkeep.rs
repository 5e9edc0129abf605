//! Keeping the tables consistent: between actions, between fights, and after loading.

use super::*;
use crate::declare::fields::Computed;

/// How many things may have left play before their ids are taken back.
const SWEEP_THRESHOLD: usize = 1024;

impl World {
    /// Drops the rules of what has left play. They stay until the action ends, to answer their own removal.
    #[inline]
    pub fn drop_stale_listeners(&mut self) {
        if std::mem::take(&mut self.has_stale_listeners) {
            let entities = &self.entities;
            self.listeners.retain(|listener| entities[listener.holder.index()].presence == Presence::Here);
        }
    }

    /// Keeps a long fight from growing without bound. No program may be running.
    #[inline]
    pub fn sweep_if_crowded(&mut self) {
        // History may hold on to all that is gone, and a sweep at each tick would then be for nothing.
        let is_due = || self.history.is_empty() || self.progress.ticks.is_multiple_of(crate::time::TICKS_PER_SECOND);
        if self.gone >= SWEEP_THRESHOLD && (self.arena.is_none() || is_due()) {
            self.sweep();
        }
    }

    /// Frees the ids of what has left play and is not referred to.
    fn sweep(&mut self) {
        self.drop_stale_listeners();
        let here: Vec<bool> = self.entities.iter().map(|entity| entity.presence == Presence::Here).collect();
        self.keep_grants(|grant| here[grant.holder.index()]);
        self.variables.retain(|set| here[set.holder.index()]);

        self.card_parts.retain(|made| here[made.card.index()]);
        self.placings.retain(|placing| self.entities[placing.card.index()].pile.is_some_and(Pile::is_own));
        self.drop_gone_fighters(&here);
        let mut kept = here.clone();
        let captures =
            self.grants.iter().map(|grant| &grant.capture).chain(self.delays.iter().map(|delay| &delay.capture));
        let history =
            self.history.iter().flat_map(|past| [past.subject, past.source, past.thing, past.origin]).flatten();
        let fighters =
            self.fighters.iter().flat_map(|fighter| [Some(fighter.entity), fighter.move_state.aim]).flatten();
        let holders = self.placings.iter().map(|placing| placing.holder);
        let scenes = self.journey.all_scenes().flat_map(Scene::entities).chain(holders);
        for id in captures.flat_map(Capture::entities).chain(history).chain(fighters).chain(scenes) {
            kept[id.index()] = true;
        }
        for (entity, kept_itself) in self.entities.iter_mut().zip(&kept) {
            if !kept_itself {
                *entity = Entity { presence: Presence::Free, ..Entity::default() };
            }
            for link in [&mut entity.owner, &mut entity.source, &mut entity.origin] {
                *link = link.filter(|id| kept[id.index()]);
            }
        }
        self.recount();
    }

    /// Real time brings in fighters without end, so those who are gone give up their rows. Whoever has left a
    /// projectile or a delayed step behind keeps theirs, which says whose side that is on.
    fn drop_gone_fighters(&mut self, here: &[bool]) {
        let Some(arena) = &mut self.arena else { return };
        let mut stays = here.to_vec();
        let owners = arena.shots.iter().filter_map(|shot| self.entities[shot.entity.index()].owner);
        for id in owners.chain(self.delays.iter().filter_map(|delay| delay.capture.me)) {
            stays[id.index()] = true;
        }
        let rows = || self.fighters.iter().map(|fighter| stays[fighter.entity.index()]);
        retain_rows(&mut arena.space.bodies, rows());
        retain_rows(&mut arena.timers, rows());
        self.fighters.retain(|fighter| stays[fighter.entity.index()]);
        arena.touches.retain(|touch| here[touch.friend.index()] && here[touch.enemy.index()]);
        arena.expiries.retain(|expiry| here[expiry.status.index()]);
        // The ids of those who are gone will be given to others.
        for shot in &mut arena.shots {
            shot.target.take_if(|target| !here[target.index()]);
            for hit in shot.hits.iter_mut().filter(|hit| !here[hit.index()]) {
                *hit = EntityId::GAME;
            }
        }
    }

    /// Derives the free ids, the count of what is gone, and each entity's row.
    pub(super) fn recount(&mut self) {
        let free = (0..self.entities.len()).rev().filter(|index| self.entities[*index].presence == Presence::Free);
        self.free = free.map(EntityId::at).collect();
        self.gone = self.entities.iter().filter(|entity| entity.presence == Presence::Gone).count();
        self.has_fallen = self.fighters.iter().any(|fighter| fighter.fallen);
        for entity in &mut self.entities {
            entity.row = NO_ROW;
        }
        for (row, fighter) in self.fighters.iter().enumerate() {
            self.entities[fighter.entity.index()].row = row as u32;
        }
        for index in 0..self.entities.len() {
            if let Some(owner) = self.entities[index].owner.filter(|owner| self[*owner].class == Class::Fighter) {
                self.entities[index].row = self[owner].row;
            }
        }
    }

    /// Takes a mutation away, with the health and the statuses that it gave.
    pub fn remove_mutation(&mut self, game: &Tables, mutation: EntityId) {
        let Entity { entry, added_health, presence: Presence::Here, .. } = self[mutation] else { return };
        if let Some(health) = game.health.and_then(|health| self.pool_mut(game, mutation, health)) {
            health.max = health.max.saturating_sub(added_health).max(1);
            health.now = health.now.min(health.max);
        }
        for (status, given) in game.mutation(entry).into_iter().flat_map(|declared| &declared.statuses.0) {
            // What a formula came to is no longer known, so all of its status goes.
            let mut given = if let Computed::Fixed(stacks) = given.0 { stacks.floor() } else { i64::MAX };
            for status in self.statuses(mutation, status.id()).collect::<Vec<_>>() {
                let stacks = self[status].stacks;
                match stacks.saturating_sub(given) {
                    left @ 1.. => self[status].stacks = left,
                    _ => self.remove(status),
                }
                given = given.saturating_sub(stacks).max(0);
            }
        }
        self.remove(mutation);
        if let Some(bearer) = self[mutation].owner {
            self.fit_body(game, bearer);
        }
    }

    /// Whether a thing stays in play when the present fight ends.
    pub(super) fn outlasts_fight(&self, game: &Tables, id: EntityId) -> bool {
        let entity = self[id];
        match entity.class {
            Class::Setting => id == EntityId::GAME || Some(entity.entry) != self.progress.encounter,
            _ if !self.is_hero(id) => false,
            Class::Fighter | Class::Relic | Class::Item | Class::Weapon | Class::Offer => true,
            Class::Mutation => !entity.is_lent,
            Class::Projectile => false,
            Class::Card => entity.pile.is_some_and(Pile::is_kept),
            Class::Status => game.status(entity.entry).is_some_and(|status| status.lasting),
        }
    }

    /// Leaves only the heroes, their decks and what else outlasts a fight.
    pub fn clear_fight(&mut self, game: &Tables) {
        self.clear_fight_up_to(game, u32::MAX);
    }

    /// Like [`World::clear_fight`], but spares the heroes' things and the granted rules that were acquired after
    /// `last`.
    pub(super) fn clear_fight_up_to(&mut self, game: &Tables, last: u32) {
        for id in (1..self.entities.len()).map(EntityId::at) {
            let is_spared = self[id].acquired > last && self.is_hero(id) && self[id].class != Class::Projectile;
            if self.outlasts_fight(game, id) || is_spared {
                continue;
            }
            if self[id].is_lent {
                self.remove_mutation(game, id);
            }
            self.remove(id);
        }
        self.fighters.truncate(self.hero_count());
        let mut later_grants: Vec<_> = self.grants.extract_if(.., |grant| grant.acquired > last).collect();
        self.end_period(game, Period::Encounter);
        if !later_grants.is_empty() {
            self.grants.append(&mut later_grants);
            self.shortest_period = Period::Action;
        }
        self.delays.retain(|delay| delay.moment == Moment::FightStart);
        self.history.clear();
        self.progress.encounter = None;
        self.arena = None;
        self.progress.is_turn_ended = false;
        self.progress.extra_turns = 0;
        for hero in &mut self.fighters {
            hero.stage = TurnStage::default();
            hero.cell = Cell::default();
            hero.extra_turns = 0;
            for (pool, declared) in hero.pools.iter_mut().zip(&game.resources) {
                pool.early = 0;
                if !declared.is_kept() {
                    pool.now = 0;
                }
            }
        }
        self.sweep();
    }

    /// Drops what the game no longer has from a loaded world, and derives what is not saved.
    pub fn repair(&mut self, game: &Tables) {
        self.recount();
        for id in (0..self.entities.len()).map(EntityId::at) {
            if self[id].entry.0 == MISSING {
                self[id].entry = EntryId::default();
                self.remove(id);
            }
        }
        // An older save may hold a played card that is in no pile. A stalled run has stopped in the middle of playing
        // one.
        for id in (0..self.entities.len()).map(EntityId::at) {
            let is_in_no_pile =
                matches!(self[id], Entity { class: Class::Card, presence: Presence::Here, pile: None, .. });
            if is_in_no_pile && self.progress.stall.is_none() {
                self.put(id, Pile::Discard);
            }
        }
        for fighter in &mut self.fighters {
            let saved = |resource| fighter.pools.iter().find(|pool| pool.resource == resource).copied();
            let pools = game.resource_ids().map(|resource| saved(resource).unwrap_or(Pool::empty(resource)));
            fighter.pools = pools.collect();
            let last_phase = game[self.entities[fighter.entity.index()].entry].forms.len().saturating_sub(1) as u32;
            fighter.move_state.phase = fighter.move_state.phase.min(last_phase);
            fighter.move_state.latest_phase = fighter.move_state.latest_phase.max(fighter.move_state.phase);
        }
        let known = |id: Option<EntryId>| id.is_none_or(|id| id.0 != MISSING);
        self.variables.retain(|set| known(Some(set.variable)));
        self.uses.retain(|uses| uses.rule.0 != MISSING);
        for grant in &mut self.grants {
            grant.rules.retain(|rule| rule.0 != MISSING);
            grant.capture.repair();
        }
        self.delays.retain(|delay| delay.program.0 != MISSING);
        self.delays.iter_mut().for_each(|delay| delay.capture.repair());
        self.history.retain(|past| known(past.topic) && known(past.tag));
        if let Some(stall) = &mut self.progress.stall {
            stall.chain.retain(|entry| known(Some(*entry)));
        }
        // A fight whose encounter is gone goes on with whoever is in it.
        if self.progress.encounter == Some(EntryId(MISSING)) {
            self.progress.encounter = Some(EntryId::default());
        }
        self.card_parts.retain(|made| known(Some(made.part)));
        for thing in &mut self.entities {
            thing.is_stowed &= game.relic(thing.entry).is_some_and(|relic| relic.slot.is_some());
        }
        self.journey.repair();
        self.repair_offers(game);
        self.repair_own_piles(game);
        if let Some(arena) = &mut self.arena {
            arena.dungeon.repair();
            arena.cooldowns.retain(|cooldown| cooldown.rule.is_none_or(|rule| rule.0 != MISSING));
        }
        for scene in &mut self.journey.scenes {
            scene.bench.retain(|part| self.entities[part.index()].presence == Presence::Here);
        }

        for aside in self.journey.scenes.iter_mut().flat_map(|scene| &mut scene.aside) {
            aside.repair(game);
        }
        self.index_rules(game);
    }

    /// Makes the index of rules afresh, from what is in play.
    pub(super) fn index_rules(&mut self, game: &Tables) {
        self.may_be_decided = true;
        self.shortest_period = Period::Action;
        let is_in_scenario = self.listeners.is_in_scenario;
        self.listeners = Listeners::default();
        self.listeners.is_in_scenario = is_in_scenario;
        self.listeners.hear_recorded(game);
        for id in (0..self.entities.len()).map(EntityId::at) {
            if self[id].presence == Presence::Here {
                self.index_entity_rules(game, id);
            }
        }
        for grant in self.grants.iter().filter(|grant| self.entities[grant.holder.index()].presence == Presence::Here) {
            self.listeners.add_grant(game, grant, grant.holder);
        }
    }
}

/// Keeps the rows of a table for which `stays` gives `true`.
fn retain_rows<T>(table: &mut Vec<T>, mut stays: impl Iterator<Item = bool>) {
    table.retain(|_| stays.next().unwrap_or_default());
}
