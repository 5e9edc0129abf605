//! Bringing entities into play and taking them out, with their rows in the other tables and their rules in the index.

use super::*;

/// A new world reserves room for this many entities, which is enough for most battles.
const USUAL_ENTITIES: usize = 96;

impl World {
    /// Brings the game itself into an empty world.
    pub fn begin(&mut self, game: &Tables) {
        self.entities.reserve(USUAL_ENTITIES);
        self.listeners.hear_recorded(game);
        self.spawn(game, Entity { class: Class::Setting, ..Entity::default() });
    }

    /// The [`Entity::acquired`] of the newest thing or grant.
    pub fn last_acquired(&self) -> u32 {
        self.acquired
    }

    pub(super) fn next_acquired(&mut self) -> u32 {
        self.acquired = self.acquired.wrapping_add(1);
        self.acquired
    }

    /// Brings an entity into play with its rules. A card still has to be put in a pile.
    #[inline(always)]
    pub fn spawn(&mut self, game: &Tables, entity: Entity) -> EntityId {
        let row = entity.owner.map_or(NO_ROW, |owner| self[owner].row);
        let entity = Entity { acquired: self.next_acquired(), row, ..entity };
        let id = self.allocate(entity);
        if !(game[entity.entry].rules.is_empty() && self.grants.is_empty() && self.card_parts.is_empty()) {
            self.index_entity_rules(game, id);
        }
        id
    }

    /// Replaces each of a hero's cards with a new copy of it, which counts as being in the draw pile.
    #[inline(never)]
    pub fn copy_for_fight(&mut self, game: &Tables, hero: EntityId, cards: &mut [EntityId]) {
        let blank = Entity { owner: Some(hero), pile: Some(Pile::Draw), row: self[hero].row, ..Entity::default() };
        let is_bare = self.grants.is_empty() && self.card_parts.is_empty();
        for card in cards {
            let Entity { entry, stacks, .. } = self[*card];
            let acquired = self.next_acquired();
            *card = self.allocate(Entity { entry, stacks, origin: Some(*card), acquired, ..blank });
            if !(is_bare && game[entry].rules.is_empty()) {
                self.index_entity_rules(game, *card);
            }
        }
    }

    /// Stores an entity under the lowest free id, or under a new one.
    #[inline(always)]
    fn allocate(&mut self, entity: Entity) -> EntityId {
        match self.free.pop() {
            Some(id) => {
                self[id] = entity;
                id
            }
            None => {
                self.entities.push(entity);
                EntityId::at(self.entities.len() - 1)
            }
        }
    }

    /// Indexes the rules of an entity's entry and parts, and those granted to its card in the deck.
    #[inline(never)]
    pub(super) fn index_entity_rules(&mut self, game: &Tables, id: EntityId) {
        let origin = self[id].origin;
        self.index_own_rules(game, id);
        for grant in self.grants.iter().filter(|grant| Some(grant.holder) == origin) {
            self.listeners.add_grant(game, grant, id);
        }
    }

    fn index_own_rules(&mut self, game: &Tables, id: EntityId) {
        let Entity { entry, acquired, class, is_stowed, .. } = self[id];
        if class == Class::Offer || is_stowed {
            return;
        }
        self.listeners.add(game, &game[entry].rules, id, acquired, false);
        if !self.card_parts.is_empty() {
            for part in self.parts(id).collect::<SmallVec<[_; 4]>>() {
                self.listeners.add(game, &game[part].rules, id, acquired, false);
            }
        }
    }

    /// Notes the parts that a new card is made of, and indexes their rules as the card's.
    pub fn add_parts(&mut self, game: &Tables, card: EntityId, parts: &[EntryId]) {
        for &part in parts {
            self.card_parts.push(CardPart { card, part });
            self.listeners.add(game, &game[part].rules, card, self[card].acquired, false);
        }
    }

    /// Brings in something that has rules and no owner: an act, an encounter, a tutorial or a run modifier.
    pub fn spawn_setting(&mut self, game: &Tables, entry: EntryId) {
        self.spawn(game, Entity { entry, class: Class::Setting, ..Entity::default() });
    }

    /// The acts, encounters, tutorials and run modifiers that are in play.
    pub fn settings(&self) -> impl Iterator<Item = EntityId> {
        let all = (1..self.entities.len()).map(EntityId::at);
        all.filter(|id| self[*id].class == Class::Setting && self[*id].presence == Presence::Here)
    }

    /// Adds a fighter with empty pools at the right end of the line.
    pub fn spawn_fighter(&mut self, game: &Tables, entry: EntryId, side: Side, source: Option<EntityId>) -> EntityId {
        let id = self.spawn(game, Entity { entry, class: Class::Fighter, source, ..Entity::default() });
        self[id].owner = Some(id);
        self[id].row = self.fighters.len() as u32;
        let pools = game.resource_ids().map(Pool::empty).collect();
        self.fighters.push(Fighter { entity: id, side, pools, ..Fighter::default() });
        self.line.push(id);
        id
    }

    /// Adds a hero with these piles to the party. The heroes have to come before anyone else.
    pub fn spawn_hero(&mut self, game: &Tables, entry: EntryId, piles: Piles) -> EntityId {
        self.hero_count += 1;
        self.piles.push(piles);
        self.spawn_fighter(game, entry, Side::Heroes, None)
    }

    /// Moves someone who acts by themselves to a place, counted from 0, among those standing on their side who do. That
    /// is also the order of their turns. It does nothing in a room, whose bodies are in the order of the fighters.
    pub fn move_in_line(&mut self, id: EntityId, place: usize) {
        if self.arena.is_some() || self.is_hero(id) || self.is_fallen(id) {
            return;
        }
        let (from, side) = (self[id].row as usize, self.side(Some(id)));
        let others = self.fighters.iter().enumerate().skip(self.hero_count);
        let fellows = others.filter(|(_, other)| other.side == side && !other.fallen);
        let Some((to, _)) = fellows.take(place.saturating_add(1)).last().filter(|_| from < self.fighters.len()) else {
            return;
        };
        let fighter = self.fighters.remove(from);
        self.fighters.insert(to, fighter);
        self.recount();
        self.line.sort_by_key(|id| self.entities[id.index()].row);
    }

    /// The heroes are the rows of the table of fighters below this one.
    #[inline]
    pub fn hero_count(&self) -> usize {
        self.hero_count
    }

    /// Makes a thing one of another entry, with that entry's rules. It keeps its variables and granted rules.
    pub fn transform(&mut self, game: &Tables, id: EntityId, entry: EntryId) {
        if self[id].presence == Presence::Here {
            self[id].entry = entry;
            self.listeners.retain(|listener| listener.holder != id || listener.granted);
            self.index_own_rules(game, id);
        }
    }

    /// Puts a piece of equipment on, and whatever was worn in its slot into the bag.
    pub fn wear(&mut self, game: &Tables, relic: EntityId) {
        let slot_of = |entry| game.relic(entry).and_then(|relic| relic.slot);
        let Some((slot, owner)) = slot_of(self[relic].entry).zip(self.fighter(relic)) else { return };
        for other in owner.relics.clone() {
            if slot_of(self[other].entry) == Some(slot) {
                self[other].is_stowed = other != relic;
                self.transform(game, other, self[other].entry);
            }
        }
    }

    /// Upgrades a card once, if it can be. Returns whether it could.
    pub fn upgrade(&mut self, game: &Tables, card: EntityId) -> bool {
        let can_upgrade = self.can_upgrade(game, card);
        match game[self[card].entry].upgrade {
            Some(upgraded) => self.transform(game, card, upgraded),
            None => self[card].stacks = self[card].stacks.saturating_add(can_upgrade.into()),
        }
        can_upgrade
    }

    /// Takes something out of play. It stays readable.
    pub fn remove(&mut self, id: EntityId) {
        if self[id].presence != Presence::Here {
            return;
        }
        self[id].presence = Presence::Gone;
        self.gone += 1;
        self.has_stale_listeners = true;
        self.lift(id);
        let class = self[id].class;
        let Some(fighter) = self.fighter_mut(id) else { return };
        fighter.statuses.retain(|status| *status != id);
        for held in [&mut fighter.relics, &mut fighter.belongings] {
            held.retain(|thing| *thing != id);
        }
        if class == Class::Fighter {
            fighter.fallen = true;
            self.line.retain(|fighter| *fighter != id);
            self.may_be_decided = true;
            self.has_fallen = true;
        }
    }

    pub fn set_fallen(&mut self, id: EntityId, fallen: bool) {
        self.may_be_decided = true;
        self.has_fallen = true;
        if let Some(fighter) = self.fighter_mut(id) {
            fighter.fallen = fallen;
        }
    }

    /// How many things count against the limit on entities.
    pub fn population(&self) -> usize {
        let scenes = self.journey.scenes.len() + self.journey.called.len();
        let all = self.entities.len() + self.grants.len() + self.delays.len() + scenes;
        all.saturating_sub(self.free.len() + self.gone)
    }

    /// Gives someone an item or a mutation, with no event.
    pub fn equip(&mut self, game: &Tables, owner: EntityId, entry: EntryId, class: Class) -> EntityId {
        let thing = self.spawn(game, Entity { entry, class, owner: Some(owner), ..Entity::default() });
        if let Some(fighter) = self.fighter_mut(owner) {
            fighter.belongings.push(thing);
        }
        thing
    }
}
