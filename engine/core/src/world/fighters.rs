//! Looking up fighters and what they have. Most lookups also take one of a fighter's things in place of the fighter.

use std::sync::Arc;

use super::*;
use crate::language::{Message, Value};
use crate::tables::{Appearance, Form};

/// What a thing is called at one moment, before that is put in words.
#[derive(Clone, Debug)]
pub struct NameParts {
    appearance: Arc<Appearance>,
    pub mutations: Vec<EntryId>,
    /// Its place among the fighters of its kind, if there are several.
    number: Option<usize>,
    /// It is on the heroes' side, and others of its kind are not.
    is_allied: bool,
}

impl NameParts {
    pub fn words(&self, game: &Tables) -> String {
        if self.mutations.is_empty() && self.number.is_none() && !self.is_allied {
            return self.appearance.name.clone();
        }
        let mutations =
            Value::list("joint-mutations", self.mutations.iter().map(|mutation| Value::from(&game[*mutation].name)));
        let name = Message::new("name-fighter").with("name", &self.appearance.name).with("mutations", mutations);
        game.language().words(name.with("number", self.number).with("allied", self.is_allied))
    }
}

impl World {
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

    /// A name that tells a fighter from the others: "Rat 2", "Allied Rat".
    pub fn name_of(&self, game: &Tables, id: EntityId) -> String {
        self.name_parts(game, id).words(game)
    }

    pub fn name_parts(&self, game: &Tables, id: EntityId) -> NameParts {
        let (entry, side) = (self[id].entry, self.side(Some(id)));
        let namesakes = || self.fighters.iter().filter(|fighter| self[fighter.entity].entry == entry);
        let alike = || namesakes().filter(|fighter| fighter.side == side);
        let is_numbered = self.arena.is_none() && alike().count() > 1 && alike().any(|fighter| fighter.entity == id);
        // They keep the numbers of their arrival, wherever they stand.
        let earlier = || alike().filter(|fighter| self[fighter.entity].acquired < self[id].acquired).count();
        NameParts {
            appearance: self.appearance(game, id).clone(),
            mutations: self.naming_mutations(id).into_iter().map(|mutation| self[mutation].entry).collect(),
            number: is_numbered.then(|| earlier() + 1),
            is_allied: side == Side::Heroes && !self.is_hero(id) && namesakes().any(|fighter| fighter.side != side),
        }
    }

    /// What an enemy with phases is like in its present one.
    #[inline]
    pub fn form<'a>(&self, game: &'a Tables, id: EntityId) -> Option<&'a Form> {
        let forms = &game[self[id].entry].forms;
        if forms.is_empty() { None } else { forms.get(self.fighter(id)?.move_state.phase as usize) }
    }

    /// The name and the look of a thing: those of its entry, or of the phase that it is in.
    pub fn appearance<'a>(&self, game: &'a Tables, id: EntityId) -> &'a Arc<Appearance> {
        self.form(game, id).map_or(&game[self[id].entry].appearance, |form| &form.appearance)
    }

    /// A fighter's relic or weapon of this entry.
    pub fn owned(&self, fighter: EntityId, entry: EntryId) -> Option<EntityId> {
        let fighter = self.fighter(fighter)?;
        let weapons = fighter.belongings.iter().filter(|thing| self[**thing].class == Class::Weapon);
        fighter.relics.iter().chain(weapons).copied().find(|thing| self[*thing].entry == entry)
    }

    /// The rank of a relic, a weapon or a projectile, counted from 1.
    pub fn rank(&self, thing: EntityId) -> i64 {
        let has_ranks = matches!(self[thing].class, Class::Relic | Class::Weapon | Class::Projectile);
        if has_ranks { self[thing].stacks.saturating_add(1) } else { 1 }
    }

    /// The rank that a fighter has of a relic or a weapon. It is 0 if they have none.
    pub fn rank_held(&self, fighter: EntityId, entry: EntryId) -> i64 {
        self.owned(fighter, entry).map_or(0, |thing| self.rank(thing))
    }

    /// How many times a card has been upgraded.
    pub fn upgrades(&self, game: &Tables, card: EntityId) -> i64 {
        self[card].stacks.saturating_add(game[self[card].entry].base.map_or(0, |(_, depth)| depth.into()))
    }

    /// Whether two things are of one entry, upgrades aside.
    pub fn are_alike(&self, game: &Tables, one: EntityId, other: EntityId) -> bool {
        game.base_of(self[one].entry) == game.base_of(self[other].entry)
    }

    pub fn can_upgrade(&self, game: &Tables, card: EntityId) -> bool {
        let entry = self[card].entry;
        game[entry].upgrade.is_some() || game.card(entry).is_some_and(|card| card.endless_upgrades)
    }

    /// The mutations that are part of a fighter's name. One who has left play is still named for those that left too.
    fn naming_mutations(&self, id: EntityId) -> Vec<EntityId> {
        if self[id].class != Class::Fighter {
            return Vec::new();
        }
        let mut mutations: Vec<_> = self.belongings(id, Class::Mutation).collect();
        if self[id].presence == Presence::Gone {
            let left_too = |other: &EntityId| {
                let Entity { class, presence, owner, .. } = self[*other];
                class == Class::Mutation && presence == Presence::Gone && owner == Some(id)
            };
            mutations.extend((0..self.entities.len()).map(EntityId::at).filter(left_too));
        }
        mutations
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

    /// The thing `this` and, if it is a projectile, the weapon that shot it.
    pub fn origins(&self, this: EntityId) -> impl Iterator<Item = EntityId> {
        let shot_by = self[this].source.filter(|_| self[this].class == Class::Projectile);
        [this].into_iter().chain(shot_by.filter(|source| self[*source].class == Class::Weapon))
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

    /// The side of a fighter, or of a thing's owner. What has no owner is on the heroes' side.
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

    /// A fighter's amount of a resource. It is empty for what belongs to no fighter.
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
