//! The things that exist during a run.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{key_of, mix, reusing_clone, stored_enum, stored_struct};
use crate::content::Pile;
use crate::declare::Kinds;
use crate::declare::fields::EntryId;
use crate::game::Compiled;

/// One particular fighter, card, status or other thing. Each copy of a card has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct EntityId(NonZeroU32);

pub type Entities = SmallVec<[EntityId; 12]>;

impl EntityId {
    /// Holds the game's own rules and shared variables.
    pub(crate) const GAME: Self = Self(NonZeroU32::MIN);

    pub(crate) fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    pub(crate) fn index(self) -> usize {
        self.0.get() as usize - 1
    }

    /// A number that no other thing in play has.
    pub fn number(self) -> u32 {
        self.0.get()
    }
}

impl Default for EntityId {
    fn default() -> Self {
        Self::GAME
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Entity {
    pub entry: EntryId,
    pub class: Class,
    pub presence: Presence,
    /// Where a card is. It is in no pile while it is being played.
    pub pile: Option<Pile>,
    /// The fighter whose card or status it is. A fighter is their own owner.
    pub owner: Option<EntityId>,
    /// Who applied, made or summoned it. For a projectile, it may be the weapon that shot it.
    pub source: Option<EntityId>,
    /// For a card in a fight, its card in the deck.
    pub origin: Option<EntityId>,
    /// Orders things by when they arrived, and tells apart those that used the same id in turn.
    pub acquired: u32,
    /// For a mutation, the health that it has added.
    pub stacks: i64,
    /// A status that skips its next wearing off, or a mutation that is only lent.
    pub spared: bool,
    /// The place of its owner in the table of actors.
    pub row: u32,
}
stored_struct!(Entity { entry, class, presence, pile, owner, source, origin, acquired, stacks, spared }
    fingerprint |entity, game| entity.packed(game));

impl Entity {
    /// Its fields, several to a word.
    #[inline(always)]
    fn packed(&self, game: &Compiled) -> u64 {
        const KEY: u64 = key_of("entity");
        let Self { entry, class, presence, pile, owner, source, origin, acquired, stacks, spared, row: _ } = *self;
        let number = |id: Option<EntityId>| u64::from(id.map_or(0, EntityId::number));
        let bytes = [class as u8, presence as u8, pile.map_or(0, |pile| pile as u8 + 1), spared.into()];
        let state = u64::from(u32::from_le_bytes(bytes)) | u64::from(acquired) << 32;
        let fingerprint = mix(mix(game[entry].saved_name.key, KEY, state), KEY, number(owner) | number(origin) << 32);
        if stacks == 0 && source.is_none() {
            return fingerprint;
        }
        mix(mix(fingerprint, KEY, stacks as u64), KEY, number(source))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    #[default]
    Card,
    Status,
    Actor,
    /// The game, or its act, encounter, tutorial or run modifier: it has rules, and no owner.
    Setting,
    Relic,
    Item,
    Mutation,
    Weapon,
    Projectile,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    #[default]
    Here,
    /// Out of play, but still readable.
    Gone,
    /// Nothing refers to it, so its id can be given out again.
    Free,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Side {
    #[default]
    Heroes,
    Enemies,
}

/// How far an actor has come in this round.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnStage {
    #[default]
    Done,
    Renew,
    Start,
    StartDecay,
    Draw,
    Act,
    End,
    EndDecay,
    ClearHand,
}

impl Class {
    /// Whether it is one of these kinds.
    pub fn is_among(self, kinds: Kinds) -> bool {
        kinds.intersects(match self {
            Self::Card => Kinds::CARD,
            Self::Status => Kinds::STATUS,
            Self::Actor => Kinds::FIGHTERS,
            Self::Setting => Kinds::SETTING,
            Self::Relic => Kinds::RELIC,
            Self::Item => Kinds::ITEM,
            Self::Mutation => Kinds::MUTATION,
            Self::Weapon => Kinds::WEAPON,
            Self::Projectile => Kinds::PROJECTILE,
        })
    }
}

stored_enum!(Class, Presence, Side, TurnStage, Pile);

/// What a hero or an enemy has besides being an entity.
#[derive(Debug, Default)]
pub struct Actor {
    pub entity: EntityId,
    pub side: Side,
    pub fallen: bool,
    pub stage: TurnStage,
    /// One for each of the game's resources, in their order.
    pub pools: Vec<Pool>,
    pub statuses: SmallVec<[EntityId; 6]>,
    pub mind: Mind,
    /// From left to right.
    pub relics: Vec<EntityId>,
    /// Its items, mutations and weapons. The first weapon is wielded, and the rest are oldest first.
    pub belongings: Vec<EntityId>,
    pub cell: super::Cell,
}
reusing_clone!(Actor { entity, side, fallen, stage, mind, cell } lists { pools, statuses, relics, belongings });
stored_struct!(Actor { entity, side, fallen, stage, pools, statuses, mind, relics, belongings, cell });

impl Actor {
    /// Whether they have this much of the resource at `index`.
    #[inline]
    pub fn affords(&self, index: usize, price: i64) -> bool {
        self.pools.get(index).is_some_and(|pool| pool.now >= price)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Pool {
    pub resource: EntryId,
    pub now: i64,
    pub max: i64,
    /// What its owner got too early to use it, which their next turn's clearing or refilling leaves in place.
    pub early: i32,
}
stored_struct!(Pool { resource, now, max, early });

impl Pool {
    pub fn empty(resource: EntryId) -> Self {
        Self { resource, ..Self::default() }
    }
}

/// What an enemy remembers of its moves, each known by its place in the list.
#[derive(Debug, Default)]
pub struct Mind {
    pub intent: Option<u32>,
    pub aim: Option<EntityId>,
    /// The move of this turn. It becomes the last one only when the turn ends, so that it can ask for that.
    pub making: Option<u32>,
    pub last: Option<u32>,
    /// How many times running the last move was made.
    pub streak: u32,
    /// Where a cycle goes on.
    pub cursor: u32,
    pub turns: u32,
    /// For each move, the turn on which it was last made, or 0.
    pub used_on: SmallVec<[u32; 4]>,
}
reusing_clone!(Mind { intent, aim, making, last, streak, cursor, turns } lists { used_on });
stored_struct!(Mind { intent, aim, last, streak, cursor, turns, used_on, making });
