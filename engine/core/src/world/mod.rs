//! The state of a run between actions, as flat tables.

mod arena;
mod aside;
mod board;

mod dice;
mod entity;
mod journey;
mod listeners;
mod memory;
mod piles;
mod progress;
mod reuse;
mod soundness;
mod stored;
mod task;
mod upkeep;

use smallvec::SmallVec;

pub use arena::*;
pub use aside::Aside;
pub use board::Cell;
pub use dice::{Dice, DicePosition, Generator, Stream, Weight, millionths};
pub use entity::*;
pub use journey::*;
pub use listeners::{BUCKETS, Listener, Listeners};
pub use memory::*;
pub use piles::*;
pub use progress::*;
pub(crate) use reuse::reusing_clone;
pub use stored::{Damaged, Loader, MISSING, Stored, UNMIXED, expected, mix};
pub(crate) use stored::{stored_enum, stored_struct};
pub use task::Task;

use crate::content::{Period, Pile};
use crate::declare::fields::EntryId;
use crate::tables::Tables;

#[derive(Debug, Default)]
pub struct World {
    pub entities: Vec<Entity>,
    /// The heroes come first.
    pub fighters: Vec<Fighter>,
    /// How many of the fighters are heroes: those whom the player controls, and who go on from fight to fight.
    hero_count: usize,
    /// The card piles of each hero, in the same order.
    pub piles: Vec<Piles>,
    /// The fighters in the fight, each side from left to right.
    pub line: SmallVec<[EntityId; 8]>,
    pub variables: Vec<Variable>,
    pub uses: Vec<Uses>,
    pub grants: Vec<Grant>,
    pub delays: Vec<Delay>,
    pub history: Vec<Past>,
    pub fittings: Vec<Fitting>,
    pub journey: Journey,
    pub arena: Option<Box<Arena>>,
    pub progress: Progress,
    acquired: u32,
    pub listeners: Listeners,
    /// Highest first, so that the lowest id is given out next.
    free: Vec<EntityId>,
    gone: usize,
    /// No variable, count of uses or grant lasts less long than this.
    briefest: Period,
    /// Something has left play, and its rules are still in the index.
    pub untidy: bool,
    /// Something has happened that may end the fight.
    pub may_be_decided: bool,
    /// Unless this is set, no fighter has fallen.
    has_fallen: bool,
}
reusing_clone!(World { fighters, hero_count, piles, journey, arena, progress, acquired, listeners, gone, briefest, untidy, may_be_decided, has_fallen
} lists {
    entities, line, variables, uses, grants, delays, history, fittings, free
});
stored_struct!(World {
    "entities": entities, "actors": fighters, "piles": [stored_party, load_party], "line": line, "variables": variables, "uses": uses,
    "grants": grants, "delays": delays, "history": history, "fittings": fittings, "journey": journey, "arena": arena,
    "progress": progress, "acquired": acquired,
});

impl std::ops::Index<EntityId> for World {
    type Output = Entity;

    #[inline]
    fn index(&self, id: EntityId) -> &Entity {
        &self.entities[id.index()]
    }
}

impl std::ops::IndexMut<EntityId> for World {
    #[inline]
    fn index_mut(&mut self, id: EntityId) -> &mut Entity {
        &mut self.entities[id.index()]
    }
}

const NO_ROW: u32 = u32::MAX;

impl World {
    /// Brings the game itself into an empty world.
    pub fn begin(&mut self, game: &Tables) {
        self.entities.reserve(96);
        self.listeners.hear_recorded(game);
        self.spawn(game, Entity { class: Class::Setting, ..Entity::default() });
    }

    /// That of the newest thing or grant.
    pub fn last_acquired(&self) -> u32 {
        self.acquired
    }

    fn next_acquired(&mut self) -> u32 {
        self.acquired = self.acquired.wrapping_add(1);
        self.acquired
    }

    /// Brings an entity into play with its rules. A card still has to be put in a pile.
    #[inline(always)]
    pub fn spawn(&mut self, game: &Tables, entity: Entity) -> EntityId {
        let row = entity.owner.map_or(NO_ROW, |owner| self[owner].row);
        let entity = Entity { acquired: self.next_acquired(), row, ..entity };
        let id = self.admit(entity);
        if !(game[entity.entry].rules.is_empty() && self.grants.is_empty() && self.fittings.is_empty()) {
            self.enlist(game, id);
        }
        id
    }

    /// Replaces each of a hero's cards with a new copy of it, which counts as being in the draw pile.
    #[inline(never)]
    pub fn copy_for_fight(&mut self, game: &Tables, hero: EntityId, cards: &mut [EntityId]) {
        let blank = Entity { owner: Some(hero), pile: Some(Pile::Draw), row: self[hero].row, ..Entity::default() };
        let is_bare = self.grants.is_empty() && self.fittings.is_empty();
        for card in cards {
            let (entry, acquired) = (self[*card].entry, self.next_acquired());
            *card = self.admit(Entity { entry, origin: Some(*card), acquired, ..blank });
            if !(is_bare && game[entry].rules.is_empty()) {
                self.enlist(game, *card);
            }
        }
    }

    #[inline(always)]
    fn admit(&mut self, entity: Entity) -> EntityId {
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
    fn enlist(&mut self, game: &Tables, id: EntityId) {
        let origin = self[id].origin;
        self.enlist_own(game, id);
        for grant in self.grants.iter().filter(|grant| Some(grant.holder) == origin) {
            self.listeners.add_grant(game, grant, id);
        }
    }

    fn enlist_own(&mut self, game: &Tables, id: EntityId) {
        let Entity { entry, acquired, .. } = self[id];
        self.listeners.add(game, &game[entry].rules, id, acquired, false);
        if !self.fittings.is_empty() {
            for part in self.parts(id).collect::<SmallVec<[_; 4]>>() {
                self.listeners.add(game, &game[part].rules, id, acquired, false);
            }
        }
    }

    /// Makes a new card one that is made of these parts.
    pub fn fit(&mut self, game: &Tables, card: EntityId, parts: &[EntryId]) {
        for &part in parts {
            self.fittings.push(Fitting { card, part });
            self.listeners.add(game, &game[part].rules, card, self[card].acquired, false);
        }
    }

    /// Brings in something that has rules and no owner: an act, an encounter, a tutorial or a run modifier.
    pub fn spawn_setting(&mut self, game: &Tables, entry: EntryId) {
        self.spawn(game, Entity { entry, class: Class::Setting, ..Entity::default() });
    }

    pub fn settings(&self) -> impl Iterator<Item = EntityId> {
        let all = (1..self.entities.len()).map(EntityId::at);
        all.filter(|id| self[*id].class == Class::Setting && self[*id].presence == Presence::Here)
    }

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

    /// The heroes are the rows of the table of fighters below this one.
    #[inline]
    pub fn hero_count(&self) -> usize {
        self.hero_count
    }

    /// A save has no count of the heroes. It lists the piles of each, even if they are all empty.
    fn stored_party(&self) -> &Vec<Piles> {
        &self.piles
    }

    fn load_party(&mut self, piles: Vec<Piles>) {
        self.hero_count = piles.len();
        self.piles = piles;
    }

    /// Makes a thing one of another entry, with that entry's rules. It keeps its variables and granted rules.
    pub fn transform(&mut self, game: &Tables, id: EntityId, entry: EntryId) {
        if self[id].presence == Presence::Here {
            self[id].entry = entry;
            self.listeners.retain(|listener| listener.holder != id || listener.granted);
            self.enlist_own(game, id);
        }
    }

    /// Takes something out of play. It stays readable.
    pub fn remove(&mut self, id: EntityId) {
        if self[id].presence != Presence::Here {
            return;
        }
        self[id].presence = Presence::Gone;
        self.gone += 1;
        self.untidy = true;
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
            (self.may_be_decided, self.has_fallen) = (true, true);
        }
    }

    pub fn set_fallen(&mut self, id: EntityId, fallen: bool) {
        (self.may_be_decided, self.has_fallen) = (true, true);
        if let Some(fighter) = self.fighter_mut(id) {
            fighter.fallen = fallen;
        }
    }

    /// How many things count against the limit on entities.
    pub fn population(&self) -> usize {
        (self.entities.len()
            + self.grants.len()
            + self.delays.len()
            + self.journey.scenes.len()
            + self.journey.called.len())
        .saturating_sub(self.free.len() + self.gone)
    }

    /// The fighter that `id` is or belongs to.
    #[inline]
    pub fn fighter(&self, id: EntityId) -> Option<&Fighter> {
        self.fighters.get(self[id].row as usize)
    }

    #[inline(always)]
    pub fn fighter_mut(&mut self, id: EntityId) -> Option<&mut Fighter> {
        let row = self[id].row as usize;
        self.fighters.get_mut(row)
    }

    pub fn heroes(&self) -> impl Iterator<Item = &Fighter> {
        self.fighters.iter().take(self.hero_count())
    }

    /// What tells a fighter from the others: "Rat 2", "Allied Rat".
    pub fn name_of(&self, game: &Tables, id: EntityId) -> String {
        let (entry, side) = (self[id].entry, self.side(Some(id)));
        let namesakes = || self.fighters.iter().filter(|fighter| self[fighter.entity].entry == entry);
        let alike = || namesakes().filter(|fighter| fighter.side == side);
        let is_ally = side == Side::Heroes && !self.is_hero(id) && namesakes().any(|fighter| fighter.side != side);
        let number =
            alike().position(|fighter| fighter.entity == id).filter(|_| self.arena.is_none() && alike().count() > 1);
        // Whoever has left has taken their mutations along.
        let left = (0..if (self[id].class, self[id].presence) == (Class::Fighter, Presence::Gone) {
            self.entities.len()
        } else {
            0
        })
            .map(EntityId::at);
        let left = left.filter(|it| self[*it].class == Class::Mutation && self[*it].presence == Presence::Gone);
        let mutations = self.belongings(id, Class::Mutation).chain(left.filter(|it| self[*it].owner == Some(id)));
        let mutations = mutations.filter(|_| self[id].class == Class::Fighter);
        format!(
            "{}{}{}{}",
            if is_ally { "Allied " } else { "" },
            mutations.map(|each| game[self[each].entry].name.clone() + " ").collect::<String>(),
            game[entry].name,
            number.map(|place| format!(" {}", place + 1)).unwrap_or_default()
        )
    }

    /// The items or the mutations that someone has, oldest first.
    pub fn belongings(&self, id: EntityId, class: Class) -> impl Iterator<Item = EntityId> {
        let all = self.fighter(id).map_or(&[][..], |fighter| &fighter.belongings);
        all.iter().copied().filter(move |thing| self[*thing].class == class)
    }

    #[inline]
    pub fn mutations<'a>(
        &'a self,
        game: &'a Tables,
        id: EntityId,
    ) -> impl Iterator<Item = &'a crate::content::MutationEntry> {
        self.belongings(id, Class::Mutation).filter_map(|mutation| game.mutation(self[mutation].entry))
    }

    /// What has a program and, if that is a projectile, the weapon that shot it.
    pub fn origins(&self, this: EntityId) -> impl Iterator<Item = EntityId> {
        let shot_by = self[this].source.filter(|_| self[this].class == Class::Projectile);
        [this].into_iter().chain(shot_by.filter(|source| self[*source].class == Class::Weapon))
    }

    /// Gives someone an item or a mutation, with no event.
    pub fn equip(&mut self, game: &Tables, owner: EntityId, entry: EntryId, class: Class) -> EntityId {
        let thing = self.spawn(game, Entity { entry, class, owner: Some(owner), ..Entity::default() });
        self.fighter_mut(owner).into_iter().for_each(|fighter| fighter.belongings.push(thing));
        thing
    }

    pub fn first_standing_hero(&self) -> Option<EntityId> {
        self.heroes().find(|hero| !hero.fallen).map(|hero| hero.entity)
    }

    pub fn standing_heroes(&self) -> Entities {
        self.heroes().filter(|hero| !hero.fallen).map(|hero| hero.entity).collect()
    }

    pub fn is_hero(&self, id: EntityId) -> bool {
        (self[id].row as usize) < self.hero_count()
    }

    /// What has no owner counts as being on the heroes' side.
    #[inline]
    pub fn side(&self, id: Option<EntityId>) -> Side {
        id.and_then(|id| self.fighter(id)).map_or(Side::Heroes, |fighter| fighter.side)
    }

    #[inline]
    pub fn is_fallen(&self, id: EntityId) -> bool {
        self.has_fallen && self.fighter(id).is_some_and(|fighter| fighter.fallen)
    }

    /// The fighters in the fight who have not fallen, from left to right.
    #[inline]
    pub fn standing(&self) -> impl Iterator<Item = &Fighter> {
        // The table is in the order of the line, and whoever has left the line counts as fallen.
        self.fighters.iter().filter(|fighter| !fighter.fallen)
    }

    #[inline]
    pub fn pool(&self, game: &Tables, id: EntityId, resource: EntryId) -> Pool {
        self.fighter(id)
            .and_then(|fighter| fighter.pools.get(game.resource_index(resource)))
            .copied()
            .unwrap_or_default()
    }

    #[inline]
    pub fn pool_mut(&mut self, game: &Tables, id: EntityId, resource: EntryId) -> Option<&mut Pool> {
        self.fighter_mut(id)?.pools.get_mut(game.resource_index(resource))
    }

    /// The instances of one status that a fighter has.
    pub fn statuses(&self, id: EntityId, status: EntryId) -> impl Iterator<Item = EntityId> {
        let statuses = self.fighter(id).map_or(&[][..], |fighter| &fighter.statuses);
        statuses.iter().copied().filter(move |instance| self[*instance].entry == status)
    }

    pub fn stacks(&self, id: EntityId, status: EntryId) -> i64 {
        self.statuses(id, status).fold(0, |sum, instance| sum.saturating_add(self[instance].stacks))
    }

    #[inline]
    pub fn has_tag(&self, game: &Tables, id: EntityId, tag: EntryId) -> bool {
        let carries = |thing: EntityId| game[self[thing].entry].tags.contains(&tag);
        carries(id) || self[id].class == Class::Fighter && self.belongings(id, Class::Mutation).any(carries)
    }
}
