//! The state of a run between actions, as flat tables.
//!
//! A [`World`] is plain data: cheap to clone for bots, and saved and hashed from one description (see `stored`). It
//! refers to content by index into [`Tables`]. It knows nothing of the interpreter, so no method here raises an event
//! or runs a rule; `kernel` does that. The [`Dice`] are kept beside the world, so that a formula can roll while it
//! only borrows the world.
//!
//! # Tables
//!
//! | Table | Has a row for | Found by |
//! |---|---|---|
//! | `entities` | Each fighter, card, status or other thing | [`EntityId`] |
//! | `fighters` | Each hero, ally and enemy | [`Entity::row`] |
//! | `piles` | Each hero | [`Entity::row`] |
//! | The [`Arena`]'s bodies and timers | Each fighter, in a room | [`Entity::row`] |
//! | `variables`, `uses`, `grants`, `delays`, `history` | Each thing that rules have left behind | Search |
//! | `listeners` | Each instance of a rule in play | The hook that it answers |
//!
//! [`Progress`] says where the run is within a fight, and [`Journey`] where it is between fights.
//!
//! # Invariants
//!
//! - The first entity is the game itself, [`EntityId::GAME`].
//! - The heroes are the first rows of `fighters`. `line` lists the fighters who are in play, in the same order.
//! - A thing has the `row` of its owner, so most lookups take a card or a status in place of its fighter.
//! - Each card, status, relic and belonging in play is listed once, by its owner, and a card's `pile` names that list.
//!   Only a card that is being played is in no pile.
//! - What leaves play is [`Presence::Gone`], and stays readable. Its id is freed by a sweep, once nothing refers to it,
//!   and never while a program runs.
//! - `listeners`, the rows and the other fields that are not saved are derived, and [`World::repair`] rebuilds them.
//!
//! [`World::check_soundness`] refuses a save whose tables do not fit together.

mod arena;
mod aside;
mod board;

mod dice;
mod entity;
mod fighters;
mod journey;
mod listeners;
mod memory;
mod offers;
mod own_piles;
mod piles;
mod progress;
mod reuse;
mod shots;
mod soundness;
mod spawning;
mod stored;
mod task;
mod upkeep;

use smallvec::SmallVec;

pub use arena::*;
pub use aside::Aside;
pub use board::Cell;
pub use dice::{Dice, DicePosition, Generator, Stream, Weight, millionths};
pub use entity::*;
pub use fighters::NameParts;
pub use journey::*;
pub use listeners::{BUCKETS, Listener, Listeners};
pub use memory::*;
pub use offers::{Offer, Stock};
pub use own_piles::Placing;
pub use piles::*;
pub use progress::*;
pub(crate) use reuse::{out_of_line, reusing_clone};
pub use shots::{Flight, Flights, Shot, ShotStat, StatChange};
pub use stored::{Damaged, Loader, MISSING, Stored, UNMIXED, expected, mix};
pub(crate) use stored::{stored_enum, stored_struct};
pub use task::Task;

use crate::content::{Period, Pile};
use crate::declare::Tracked;
use crate::declare::fields::EntryId;
use crate::tables::Tables;

/// The state of a run. The module's page describes how its tables fit together.
#[derive(Debug, Default)]
pub struct World {
    /// Everything that is or was in play, indexed by [`EntityId`].
    pub entities: Vec<Entity>,
    /// The heroes, then all others in the order of their arrival.
    pub fighters: Vec<Fighter>,
    /// How many of the fighters are heroes: those whom the player controls, and who go on from fight to fight.
    hero_count: usize,
    /// The card piles of each hero, in the same order.
    pub piles: Vec<Piles>,
    /// The fighters in the fight, each side from left to right.
    pub line: SmallVec<[EntityId; 8]>,
    /// The variables that have been set. All others have their starting values.
    pub variables: Vec<Variable>,
    /// How often each rule with a limit has worked in its present period.
    pub uses: Vec<Uses>,
    /// The rules that were given during play.
    pub grants: Vec<Grant>,
    /// The steps that wait for a later moment, oldest first.
    pub delays: Vec<Delay>,
    /// The events of this fight that some formula may count, oldest first.
    pub history: Vec<PastEvent>,
    /// The parts of all crafted cards, each card's in order.
    pub card_parts: Vec<CardPart>,
    /// Which of the game's own piles each card in one is in, by card. A row means nothing once its card has left them.
    pub placings: Vec<Placing>,
    pub journey: Journey,
    /// The room that is being played in real time, or is paused.
    pub arena: Option<Box<Arena>>,
    pub progress: Progress,
    /// The last [`Entity::acquired`] or [`Grant::acquired`] that was given out.
    acquired: u32,
    /// The index of the rules in play.
    pub listeners: Listeners,
    /// The ids that can be used again. Highest first, so that the lowest is given out next.
    free: Vec<EntityId>,
    /// How many entities are [`Presence::Gone`].
    gone: usize,
    /// No variable, count of uses or grant has a shorter period, so the end of a shorter one needs no search.
    pub shortest_period: Period,
    /// Something has left play, and its rules are still in the index.
    pub has_stale_listeners: bool,
    /// Something has happened that may end the fight.
    pub may_be_decided: bool,
    /// Unless this is set, no fighter has fallen.
    has_fallen: bool,
}
reusing_clone!(World {
    fighters, hero_count, piles, journey, arena, progress, acquired, listeners, gone, shortest_period,
    has_stale_listeners, may_be_decided, has_fallen
} lists { entities, line, variables, uses, grants, delays, history, card_parts, placings, free });
stored_struct!(World {
    "entities": entities, "actors": fighters, "piles": [stored_party, load_party], "line": line,
    "variables": variables, "uses": uses, "grants": grants, "delays": delays, "history": history,
    "fittings": card_parts, "journey": journey, "arena": arena, "progress": progress, "acquired": acquired,
    "placings": placings,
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

/// The [`Entity::row`] of what belongs to no fighter.
const NO_ROW: u32 = u32::MAX;

impl World {
    /// Whether the run keeps track of this. A scenario keeps track of all, since its own lines may ask about anything.
    #[inline]
    pub fn tracks(&self, game: &Tables, what: Tracked) -> bool {
        game.tracked.contains(what) || self.listeners.is_in_scenario
    }

    /// A save has no count of the heroes. It lists the piles of each, even if they are all empty.
    fn stored_party(&self) -> &Vec<Piles> {
        &self.piles
    }

    fn load_party(&mut self, piles: Vec<Piles>) {
        self.hero_count = piles.len();
        self.piles = piles;
    }
}
