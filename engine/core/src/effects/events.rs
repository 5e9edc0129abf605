//! An event in play: what it is about, where it came from, and what came of it.

use super::EventKind;
use super::machine::NO_STEP;
use crate::content::Pile;
use crate::declare::Role;
use crate::declare::fields::EntryId;
use crate::world::{Cell, EntityId, Position};

/// Something that is about to happen, or has happened.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Event {
    pub(crate) kind: &'static EventKind,
    /// Whom it happens to.
    pub subject: Option<EntityId>,
    /// Who did it.
    pub source: Option<EntityId>,
    /// The card or status that it is about.
    pub thing: Option<EntityId>,
    /// The status, resource or other entry that it is about.
    pub topic: Option<EntryId>,
    /// How much: of damage, of a resource, of stacks, or whatever its kind counts.
    pub amount: i64,
    /// The card, status or other belonging whose steps have brought it about.
    pub(crate) origin: Option<EntityId>,
    /// A tag that its step, move or option has given it, such as a type of damage.
    pub(crate) tag: Option<EntryId>,
    /// The pile that a card goes to.
    pub(crate) pile: Pile,
    /// Where in that pile the card goes.
    pub(crate) position: Position,
    /// If `pile` stands for the game's own piles: which of them it is, and who holds the card there.
    pub(crate) own_pile: (EntryId, EntityId),
    /// The cell of a board that it is about.
    pub(crate) cell: Cell,
    /// The damage is an attack.
    pub(crate) attack: bool,
    /// An interceptor has cancelled it.
    pub(crate) cancelled: bool,
    /// Its subject has fallen. This and the next four fields are added to the step's result: see
    /// [`Local`](crate::world::Local).
    pub(crate) killed: bool,
    pub(crate) asked: i64,
    pub(crate) absorbed: i64,
    pub(crate) lost: i64,
    pub(crate) left_over: i64,
    /// Filled in only on the slow path.
    pub(crate) cause: Cause,
}

/// Where an event came from, and where its result goes.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    /// The step that raised it, or `NO_STEP` for the turn's own events.
    pub step: u32,
    /// The thing whose program raised it.
    pub this: EntityId,
    /// The local that its result is added to.
    pub result: Option<u32>,
    /// How many programs deep it was raised.
    pub depth: u16,
    /// The event is part of its source's own card or move, and is dropped if they have fallen.
    pub own_action: bool,
    pub route: Route,
}

/// How much of the way from interceptors to triggers an event goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Route {
    #[default]
    Whole,
    InterceptorsOnly,
    TriggersOnly,
}

impl Event {
    /// An event that happens to `subject`, with no source and no amount.
    #[inline]
    pub fn new(kind: &'static EventKind, subject: impl Into<Option<EntityId>>) -> Self {
        Self {
            kind,
            subject: subject.into(),
            source: None,
            thing: None,
            topic: None,
            amount: 0,
            origin: None,
            tag: None,
            pile: Pile::Hand,
            position: Position::Top,
            own_pile: (EntryId(0), EntityId::GAME),
            cell: Cell::default(),
            attack: false,
            cancelled: false,
            killed: false,
            asked: 0,
            absorbed: 0,
            lost: 0,
            left_over: 0,
            cause: Cause { step: NO_STEP, ..Cause::default() },
        }
    }

    /// Sets who did it.
    #[inline]
    #[must_use]
    pub fn by(self, source: impl Into<Option<EntityId>>) -> Self {
        Self { source: source.into(), ..self }
    }

    #[inline]
    #[must_use]
    pub fn with_amount(self, amount: i64) -> Self {
        Self { amount, asked: amount, ..self }
    }

    #[inline]
    #[must_use]
    pub fn with_thing(self, thing: EntityId) -> Self {
        Self { thing: Some(thing), ..self }
    }

    #[inline]
    #[must_use]
    pub fn with_topic(self, topic: EntryId) -> Self {
        Self { topic: Some(topic), ..self }
    }

    #[inline]
    #[must_use]
    pub(crate) fn with_origin(self, origin: EntityId) -> Self {
        Self { origin: Some(origin), ..self }
    }

    #[inline]
    pub(crate) fn party(&self, role: Role) -> Option<EntityId> {
        if role == Role::Subject { self.subject } else { self.source }
    }
}

/// What came of an event that no interceptor cancelled.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Landing {
    /// The event happened, and its triggers run.
    Happened,
    /// Nothing came of it, and no trigger runs.
    Nothing,
    /// The event happened, and goes on as one of this kind, which can be intercepted in its turn.
    Then(&'static EventKind),
    /// Like `Then`, with only this much of its amount going on.
    Continues(&'static EventKind, i64),
}
