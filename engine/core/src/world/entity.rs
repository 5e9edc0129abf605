//! The things that exist during a run.

use std::num::NonZeroU32;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Stored, mix, reusing_clone, stored_enum, stored_struct};
use crate::content::Pile;
use crate::declare::Kinds;
use crate::declare::fields::EntryId;
use crate::hash::key_of;
use crate::tables::Tables;

/// One particular fighter, card, status or other thing. Each copy of a card has its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, JsonSchema)]
pub struct EntityId(NonZeroU32);

/// A list of things that seldom needs an allocation.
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

/// What all things in play have in common. A fighter also has a row in [`World::fighters`](super::World::fighters).
#[derive(Clone, Copy, Debug, Default)]
pub struct Entity {
    /// The entry that defines it.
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
    /// How many stacks a status has, how often a card has been upgraded past its last form, or how many ranks
    /// above the first a relic or a weapon has. A projectile has the ranks of what shot it.
    pub stacks: i64,
    /// How much a mutation has raised its bearer's maximum health.
    pub added_health: i64,
    /// For a status: it skips its next wearing off.
    pub has_grace: bool,
    /// For a mutation: it ends with its timer, or with the fight.
    pub is_lent: bool,
    /// For a relic that is equipment: it lies in the bag, and its rules are not in play.
    pub is_stowed: bool,
    /// The place of its owner in the table of fighters.
    pub row: u32,
}
stored_struct!(Entity {
    "entry": entry, "class": class, "presence": presence, "pile": pile, "owner": owner, "source": source,
    "origin": origin, "acquired": acquired, "stacks": [stored_amount, load_amount], "spared": [stored_flag, load_flag],
} fingerprint |entity, game| entity.packed(game));

// A save has one amount and one flag for each entity, whose meaning depends on its class.
impl Entity {
    fn stored_amount(&self) -> i64 {
        if self.class == Class::Mutation { self.added_health } else { self.stacks }
    }

    fn load_amount(&mut self, amount: i64) {
        *if self.class == Class::Mutation { &mut self.added_health } else { &mut self.stacks } = amount;
    }

    fn stored_flag(&self) -> bool {
        self.has_grace | self.is_lent | self.is_stowed
    }

    fn load_flag(&mut self, flag: bool) {
        *match self.class {
            Class::Mutation => &mut self.is_lent,
            Class::Relic => &mut self.is_stowed,
            _ => &mut self.has_grace,
        } = flag;
    }

    /// The entity's fingerprint, with several fields to a word.
    #[inline(always)]
    fn packed(&self, game: &Tables) -> u64 {
        const KEY: u64 = key_of("entity");
        let number = |id: Option<EntityId>| u64::from(id.map_or(0, EntityId::number));
        let state = self.class.fingerprint(game)
            | self.presence.fingerprint(game) << 8
            | self.pile.map_or(0, |pile| pile.fingerprint(game) + 1) << 16
            | u64::from(self.stored_flag()) << 24
            | u64::from(self.acquired) << 32;
        let links = number(self.owner) | number(self.origin) << 32;
        let fingerprint = mix(mix(game[self.entry].saved_name.key, KEY, state), KEY, links);
        match (self.stored_amount(), self.source) {
            (0, None) => fingerprint,
            (amount, source) => mix(mix(fingerprint, KEY, amount as u64), KEY, number(source)),
        }
    }
}

/// The kind of thing that an entity is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Class {
    #[default]
    Card,
    Status,
    Fighter,
    /// The game, or its act, encounter, tutorial or run modifier: it has rules, and no owner.
    Setting,
    Relic,
    Item,
    Mutation,
    Weapon,
    Projectile,
    /// Something that a reward or a shop has laid out. The rules of its entry are not in play.
    Offer,
}

/// Whether an entity is in play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

/// The stage of a fighter's turn that runs next. `kernel::lifecycle` says what happens in each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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
            Self::Fighter => Kinds::FIGHTERS,
            Self::Setting => Kinds::SETTING,
            Self::Relic => Kinds::RELIC,
            Self::Item => Kinds::ITEM,
            Self::Mutation => Kinds::MUTATION,
            Self::Weapon => Kinds::WEAPON,
            Self::Projectile => Kinds::PROJECTILE,
            Self::Offer => Kinds::OFFER,
        })
    }
}

stored_enum!(Class {
    Card: ("card", 0),
    Status: ("status", 1),
    Fighter: ("actor", 2),
    Setting: ("setting", 3),
    Relic: ("relic", 4),
    Item: ("item", 5),
    Mutation: ("mutation", 6),
    Weapon: ("weapon", 7),
    Projectile: ("projectile", 8),
    Offer: ("offer", 9),
});
stored_enum!(Presence { Here: ("here", 0), Gone: ("gone", 1), Free: ("free", 2) });
stored_enum!(Side { Heroes: ("heroes", 0), Enemies: ("enemies", 1) });
stored_enum!(TurnStage {
    Done: ("done", 0),
    Renew: ("renew", 1),
    Start: ("start", 2),
    StartDecay: ("start_decay", 3),
    Draw: ("draw", 4),
    Act: ("act", 5),
    End: ("end", 6),
    EndDecay: ("end_decay", 7),
    ClearHand: ("clear_hand", 8),
});
stored_enum!(Pile {
    Hand: ("hand", 0),
    Draw: ("draw", 1),
    Discard: ("discard", 2),
    Exhaust: ("exhaust", 3),
    Banish: ("banish", 4),
    Deck: ("deck", 5),
    Satchel: ("satchel", 6),
    Aside: ("aside", 7),
    Stored: ("stored", 8),
});

/// What a hero or an enemy has besides being an entity.
#[derive(Debug, Default)]
pub struct Fighter {
    pub entity: EntityId,
    pub side: Side,
    /// The fighter has died, or has left the fight.
    pub fallen: bool,
    pub stage: TurnStage,
    /// One for each of the game's resources, in their order.
    pub pools: Vec<Pool>,
    /// Oldest first.
    pub statuses: SmallVec<[EntityId; 6]>,
    pub move_state: MoveState,
    /// From left to right.
    pub relics: Vec<EntityId>,
    /// Its items, mutations and weapons. The first weapon is wielded, and the rest are oldest first.
    pub belongings: Vec<EntityId>,
    /// Where it stands, if the encounter has a board.
    pub cell: super::Cell,
    /// How many more turns they have in this round.
    pub extra_turns: u32,
    /// How many levels they have risen from the first.
    pub levels: u32,
}
reusing_clone!(Fighter { entity, side, fallen, stage, move_state, cell, extra_turns, levels } lists { pools, statuses, relics, belongings });
stored_struct!(Fighter {
    "entity": entity, "side": side, "fallen": fallen, "stage": stage, "pools": pools, "statuses": statuses,
    "mind": move_state, "relics": relics, "belongings": belongings, "cell": cell, "extra_turns": extra_turns,
    "levels": levels,
});

impl Fighter {
    /// Whether they have this much of the resource at `index`.
    #[inline]
    pub fn affords(&self, index: usize, price: i64) -> bool {
        self.pools.get(index).is_some_and(|pool| pool.now >= price)
    }
}

/// A fighter's amount of one resource, such as health, block or gold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Pool {
    pub resource: EntryId,
    /// The present amount.
    pub now: i64,
    /// The cap, what has been added to the cap, or the share that each turn brings, depending on the resource.
    pub max: i64,
    /// What its owner got too early to use it, which their next turn's clearing or refilling leaves in place.
    pub early: i32,
}
stored_struct!(Pool { "resource": resource, "now": now, "max": max, "early": early });

impl Pool {
    pub fn empty(resource: EntryId) -> Self {
        Self { resource, ..Self::default() }
    }
}

/// What an enemy remembers of its moves, each known by its place in the list.
#[derive(Debug, Default)]
pub struct MoveState {
    /// The move that it shows, and will make next.
    pub intent: Option<u32>,
    /// The target of that move.
    pub aim: Option<EntityId>,
    /// The move of this turn. It becomes the last one only when the turn ends, so that it can ask for that.
    pub making: Option<u32>,
    /// The move that it made most recently, before this turn.
    pub last: Option<u32>,
    /// How many times running the last move was made.
    pub streak: u32,
    /// In a cycle of moves, the first one to try next.
    pub cursor: u32,
    /// How many turns it has had for making a move.
    pub turns: u32,
    /// For each move, the turn on which it was last made, or 0.
    pub used_on: SmallVec<[u32; 4]>,
    /// The moves that steps have called for, which come before any that it would pick.
    pub queued: Vec<u32>,
    /// Its last moves, oldest first, if the game [tracks](crate::declare::Tracked) them.
    pub recent: Vec<u32>,
    /// The phase that it is in, counted from 0.
    pub phase: u32,
    /// The latest phase that it has ever been in. Only later ones can still begin by themselves.
    pub latest_phase: u32,
}
reusing_clone!(MoveState { intent, aim, making, last, streak, cursor, turns, phase, latest_phase } lists { used_on, queued, recent });
stored_struct!(MoveState {
    "intent": intent, "aim": aim, "last": last, "streak": streak, "cursor": cursor, "turns": turns, "used_on": used_on,
    "making": making, "queued": queued, "recent": recent, "phase": phase,
    "latest_phase": latest_phase,
});
