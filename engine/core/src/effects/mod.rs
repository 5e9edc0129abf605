//! The interpreter of the effect language. It knows no node, status or card by name.

mod compiled;
mod dispatch;
mod event;
mod exec;
mod machine;
mod matching;
mod modifiers;
mod packages;
mod prompt;
mod reader;
mod running;
mod trace;

pub use compiled::{Compiled, CompiledStep, ValuePaths};
pub use event::{Beforehand, Event, EventKind, Has, Landing, Perspective, ValueKind};
pub use exec::Exec;
pub use machine::{Env, Machine, Meter, Pronoun};
pub use matching::SkipReason;
pub(crate) use modifiers::PlainChain;
pub(crate) use packages::{Builder, OutsideNode, SAVED_PLACE};
pub use packages::{Package, Packages};
pub use prompt::{Answer, Pick, Prompt, Question};
pub use reader::Reader;
pub use trace::{Detail, Probe, ProgramRow, Reading, Snapshot, Trace, Traced, Tracer, Working};

use crate::number::Number;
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
        things.into_iter().for_each(|thing| self.0.push(thing));
    }
}

impl std::ops::Deref for Selection {
    type Target = [EntityId];

    #[inline]
    fn deref(&self) -> &[EntityId] {
        &self.0
    }
}
