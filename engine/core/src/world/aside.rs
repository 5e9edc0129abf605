//! A room that waits while another fight is played.
//!
//! The world has one table of fighters, so a battle or another room that is called for in the middle of a room needs
//! the first out of the way. A copy of the whole world is set aside, and the room's things are taken out of play. Their
//! ids are not given out again while the copy exists, so that each can come back under its own. All that outlasts a
//! fight, such as health, gold and the deck, goes on in the live world, and is never read from the copy.

use std::sync::Arc;

use super::*;
use crate::document::Json;

/// The world as it was when a room was set aside, without its journey.
#[derive(Clone, Debug)]
pub struct Aside(Arc<World>);

impl Stored for Aside {
    fn save(&self, game: &Tables) -> Json {
        self.0.save(game)
    }

    fn load(json: &Json, loader: &mut Loader<'_>) -> Result<Self, Damaged> {
        // Its ids are places in its own table, which may be the shorter one.
        let own_entities = json.get("entities").map_or(0, |entities| entities.items().len());
        let outer_entities = std::mem::replace(&mut loader.entities, own_entities);
        let world = Stored::load(json, loader);
        loader.entities = outer_entities;
        world.map(Self)
    }

    fn fingerprint(&self, game: &Tables) -> u64 {
        self.0.fingerprint(game)
    }

    fn is_blank(&self) -> bool {
        false
    }
}

impl Aside {
    /// The ids that the copy may refer to.
    pub(super) fn ids(&self) -> impl Iterator<Item = EntityId> {
        let all = (0..self.0.entities.len()).map(EntityId::at);
        all.filter(|id| self.0[*id].presence != Presence::Free)
    }

    pub(super) fn repair(&mut self, game: &Tables) {
        Arc::make_mut(&mut self.0).repair(game);
    }

    /// Whether the room can come back into this world.
    pub(super) fn fits(&self, world: &World) -> bool {
        let room = &*self.0;
        let is_reserved = |id: EntityId| {
            let then = &room[id];
            let now = &world[id];
            now.presence != Presence::Free && (now.class, now.acquired) == (then.class, then.acquired)
        };
        room.journey.all_scenes().next().is_none()
            && room.check_soundness().is_ok()
            && room.arena.is_some()
            && room.entities.len() <= world.entities.len()
            && self.ids().all(is_reserved)
            && room.heroes().map(|hero| hero.entity).eq(world.heroes().map(|hero| hero.entity))
            && room.fighters[room.hero_count()..].iter().all(|other| world[other.entity].presence == Presence::Gone)
    }
}

impl World {
    /// The scene that stands for the room which is waiting.
    fn waiting_room(&mut self) -> Option<&mut Scene> {
        self.journey.scenes.iter_mut().rfind(|scene| scene.kind == SceneKind::Room)
    }

    /// Takes the paused room out of play, if there is one. What the heroes have been given since it was paused is meant
    /// for the fight that comes, and stays with them.
    pub fn set_room_aside(&mut self, game: &Tables) {
        let Some(room) = self.chamber().map(|chamber| chamber.room) else { return };
        self.progress.encounter = Some(room);
        let journey = std::mem::take(&mut self.journey);
        let copy = Aside(Arc::new(self.clone()));
        self.journey = journey;
        let paused_after = self.waiting_room().map_or(u32::MAX, |scene| {
            scene.aside = Some(copy);
            scene.paused_after
        });
        self.clear_fight_up_to(game, paused_after);
    }

    /// Brings back the room that was set aside last, still paused. `false` if none was, or another room is in play.
    pub fn bring_room_back(&mut self, game: &Tables) -> bool {
        if self.arena.is_some() {
            return false;
        }
        let newest = self.acquired;
        let Some(scene) = self.waiting_room() else { return false };
        let Some(Aside(room)) = scene.aside.take() else { return false };
        let paused_after = std::mem::replace(&mut scene.paused_after, newest);
        let mut room = Arc::unwrap_or_clone(room);

        for id in (0..room.entities.len()).map(EntityId::at) {
            let is_left_to_heroes =
                room.is_hero(id) && (room[id].class == Class::Card || room[id].acquired > paused_after);
            let was_set_aside =
                room[id].presence == Presence::Here && !room.outlasts_fight(game, id) && !is_left_to_heroes;
            if was_set_aside && self[id].presence == Presence::Gone {
                self[id] = room[id];
                self.give_back(game, &room, id);
            }
        }
        for (hero, then) in self.fighters.iter_mut().zip(&room.fighters) {
            hero.statuses.sort_by_key(|status| self.entities[status.index()].acquired);
            let pools = hero.pools.iter_mut().zip(&then.pools).zip(&game.resources);
            for ((pool, then), _) in pools.filter(|(_, declared)| !declared.is_kept()) {
                *pool = *then;
            }
        }
        self.fighters.extend(room.fighters.drain(self.hero_count()..));
        self.line = room.line;
        self.history = room.history;
        self.arena = room.arena;

        let is_brief = |lasts: Period| lasts <= Period::Encounter;
        room.variables.retain(|set| game.variable(set.variable).is_some_and(|declared| is_brief(declared.lasts)));
        room.uses.retain(|uses| is_brief(game[uses.rule].terms.per));
        room.grants.retain(|grant| is_brief(grant.lasts) && grant.acquired <= paused_after);
        room.delays.retain(|delay| delay.moment != Moment::FightStart);
        self.variables.append(&mut room.variables);
        self.uses.append(&mut room.uses);
        self.grants.append(&mut room.grants);
        self.delays.append(&mut room.delays);

        let Progress { round, turn, action, verdict, .. } = room.progress;
        self.progress = Progress { round, turn, action, verdict, ..self.progress.clone() };
        self.recount();
        self.index_rules(game);
        true
    }

    /// Lists a status or a lent mutation with its hero again, as it was in `room`.
    fn give_back(&mut self, game: &Tables, room: &World, id: EntityId) {
        let Entity { class, added_health, .. } = self[id];
        let Some(hero) = self.fighter_mut(id).filter(|_| room.is_hero(id)) else { return };
        if class == Class::Status {
            hero.statuses.push(id);
        } else if class == Class::Mutation {
            hero.belongings.push(id);
            let Some(health) = game.health else { return };
            let then = room.pool(game, id, health);
            if let Some(pool) = self.pool_mut(game, id, health) {
                // Removing the mutation took away what health was above the usual maximum.
                let clipped = then.now.saturating_sub(then.max.saturating_sub(added_health)).max(0);
                pool.max = pool.max.saturating_add(added_health).max(1);
                pool.now = if pool.now > 0 { pool.now.saturating_add(clipped).min(pool.max) } else { 0 };
            }
        }
    }
}
