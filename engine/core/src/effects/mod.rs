//! The interpreter of the effect language. It knows no node, status or card by name: `kernel` declares the events,
//! `nodes` the steps, and the genres decide what runs when.
//!
//! # Steps
//!
//! A program is a range of [`Compiled::steps`]. Each [`Step`] is given an [`Exec`], through which it changes the run.
//! A formula is given a [`Reader`], which cannot. Both carry an [`Env`], which says what "me", "this" and "the target"
//! stand for. Nodes keep no state. A step that has to wait returns [`Flow::Again`], and finds its place again from
//! [`Exec::progress`].
//!
//! # Events
//!
//! A step changes the world by raising an [`Event`], so that rules can answer. The whole route of an event is:
//!
//! 1. **Interceptors** run one at a time, and may change or cancel it.
//! 2. It **lands**: the function of its [`EventKind`] changes the world, reading amounts through **modifiers**.
//! 3. The **triggers** that answer it are collected.
//! 4. If the [`Landing`] names another kind, the event goes on as that kind from 1. These are its *stages*: one hit is
//!    targeted, attacked, damaged and so on.
//! 5. After the last stage, the collected triggers fire.
//!
//! [`Exec::raise`] takes the whole route, [`Exec::propose`] only the interceptors, and [`Exec::announce`] only the
//! triggers. Rules are found by *hook*, the key of an event or a value, in `world::Listeners`.
//!
//! # Immediate work, the queue and frames
//!
//! While nothing waits, work is done at once, on the native stack. Work that cannot be, such as an event with rules to
//! run, becomes a *frame* in the [`Machine`]'s queue, and all later work joins the queue behind it. So a step may raise
//! events and run programs in plain order, but must not assume that they are over when the call returns.
//!
//! When a step returns and the queue is not empty, the rest of its program joins the queue too. `Exec::settle` then
//! moves the queue onto the stack of frames, first on top, and runs the top frame, until both are empty. Hence all that
//! a step sets off has *settled* before the next step starts. Frames are plain data, so a run can be cloned anywhere.
//!
//! # Prompts
//!
//! [`Exec::ask`] stores a [`Prompt`], and `settle` stops with the frames in place. Once the player's [`Answer`] is in
//! the machine, the same step runs again and takes it.
//!
//! # The meter
//!
//! Each action has a budget of work, its [`Meter`]. Steps, stages of events, rules and items of lists all spend from
//! it. If it runs out, or rules nest too deeply, the run *stalls*: it stops, and records which entries were running.
//!
//! # The fast path and the slow path
//!
//! Most events concern no rule. The fast path (`raising`) lands those on the spot, with no frame and no record of their
//! cause. The slow path (`dispatch`) does everything above. An event takes it if a rule may hear the event, or if
//! `Exec::takes_slow_path` is set. Some steps skip unheard events altogether, as `kernel::hit` does. Every shortcut
//! must leave the world, the dice and the meter as the slow path would.
//!
//! # Tracing
//!
//! With a [`Tracer`], every event takes the slow path and is noted as a [`Trace`], in as much [`Detail`] as was asked
//! for. Logs and the debugger are made from traces. Tracing never changes play.

mod compiled;
mod declarations;
mod dispatch;
mod events;
mod exec;
mod firing;
mod machine;
mod matching;
mod modifiers;
mod packages;
mod plain_chain;
mod prompt;
mod raising;
mod reader;
mod running;
mod trace;

pub use compiled::{Compiled, CompiledStep, ValuePaths};
pub use declarations::{Beforehand, EventKind, Has, Perspective, ValueKind};
pub use events::{Event, Landing};
pub use exec::{CARD_AMOUNTS, Exec};
pub use machine::{Env, Machine, Meter, Pronoun, Supposition};
pub use matching::SkipReason;
pub(crate) use packages::{Builder, OutsideNode, SAVED_PLACE};
pub use packages::{Package, Packages};
pub(crate) use plain_chain::PlainChain;
pub use prompt::{Answer, Pick, Prompt, Question};
pub use reader::Reader;
pub use trace::{Detail, Probe, ProgramRow, Reading, Snapshot, Trace, Traced, Tracer, Watcher, Working};

use crate::declare::fields::EntryId;
use crate::document::Section;
use crate::number::Number;
use crate::space::Point;
use crate::world::{Entities, EntityId};

/// Whether a step has finished.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
#[non_exhaustive]
pub enum Flow {
    /// Go on to the next step, once all that this one started has settled.
    Done,
    /// Run this step again, once all that it started has settled or the player has answered.
    Again,
}

/// A row of a program. It keeps no state of its own, so a run can pause inside it.
pub trait Step: Send + Sync + 'static {
    fn run(&self, cx: &mut Exec<'_>) -> Flow;

    /// Whether it has nothing to act on now. The player is not let pay for such a step.
    #[doc(hidden)]
    fn is_futile(&self, _: &mut Reader<'_>) -> bool {
        false
    }
}

/// A node that gives a number.
pub trait NumberNode: Send + Sync + 'static {
    fn read(&self, cx: &mut Reader<'_>) -> Number;

    /// Whether, as a cost, it takes all that there is.
    #[doc(hidden)]
    fn is_x(&self) -> bool {
        false
    }

    /// Whether it is just the stacks of the status that it is written in.
    #[doc(hidden)]
    fn is_own_stacks(&self) -> bool {
        false
    }
}

/// A node that answers yes or no.
pub trait ConditionNode: Send + Sync + 'static {
    fn read(&self, cx: &mut Reader<'_>) -> bool;
}

/// A node that picks out fighters, cards or statuses.
pub trait ThingsNode: Send + Sync + 'static {
    /// Adds what it picks to `out`, which is empty.
    fn read(&self, cx: &mut Reader<'_>, out: &mut Selection);

    /// The word of the program that it merely stands for, which can be looked up with no reader.
    #[doc(hidden)]
    fn pronoun(&self) -> Option<Pronoun> {
        None
    }
}

/// A node that says which status, resource, card or other entry is meant.
pub(crate) trait EntryNode: Send + Sync + 'static {
    /// `section` is where the entry is sought.
    fn read(&self, cx: &mut Reader<'_>, section: Section) -> Option<EntryId>;
}

/// A node that gives a place in a room.
pub(crate) trait LocationNode: Send + Sync + 'static {
    /// `None` outside a room, and for the place of something that is not there.
    fn read(&self, cx: &mut Reader<'_>) -> Option<Located>;
}

/// A point of a room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Located {
    pub at: Point,
    /// The fighter or the projectile whose place it is, if it was asked for as that.
    pub thing: Option<EntityId>,
}

impl From<Point> for Located {
    fn from(at: Point) -> Self {
        Self { at, thing: None }
    }
}

/// Things in order.
#[derive(Clone, Debug, Default)]
pub struct Selection(pub(crate) Entities);

impl Selection {
    #[inline(always)]
    fn of(thing: Option<EntityId>) -> Self {
        Self(Entities::from_buf_and_len([thing.unwrap_or_default(); _], thing.is_some().into()))
    }
}

impl Extend<EntityId> for Selection {
    #[inline]
    fn extend<I: IntoIterator<Item = EntityId>>(&mut self, things: I) {
        for thing in things {
            self.0.push(thing);
        }
    }
}

impl std::ops::Deref for Selection {
    type Target = [EntityId];

    #[inline]
    fn deref(&self) -> &[EntityId] {
        &self.0
    }
}
