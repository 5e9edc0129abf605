//! A compiled rule: a trigger, an interceptor, a modifier or an ability.

use super::Usable;
use crate::content::{Filter, KeyAction, KeyName, Modifier, Terms};
use crate::declare::Role;
use crate::declare::fields::{Amount, EntryId, Steps};
use crate::document::Path;
use crate::hash::key_of;

/// The hook under which abilities are indexed.
pub const ABILITY_HOOK: u64 = key_of("ability");

pub struct Rule {
    pub path: Path,
    pub saved_name: super::SavedName,
    /// The entry in which it is written.
    pub entry: EntryId,
    /// The key of the event or value that it answers.
    pub hook: u64,
    /// The party of the event that its filter's "who" means.
    pub role: Role,
    pub filter: Filter,
    pub terms: Terms,
    pub kind: RuleKind,
    pub program: Steps,
    /// The rule answers whatever happens to its owner, and nothing else, as often as that does.
    pub is_personal: bool,
    /// The rule is granted by a move or an option that is kept secret.
    pub is_secret: bool,
    pub plain_change: Option<PlainChange>,
}

/// A modifier that only adds a printed number or its own stacks, or multiplies by a printed number. Most do.
#[derive(Clone, Copy, Debug)]
pub struct PlainChange {
    pub added: i32,
    pub per_stack: i32,
    /// A numerator, and a positive denominator.
    pub factor: (i32, i32),
}

pub enum RuleKind {
    /// A trigger or an interceptor: the hook tells them apart.
    Reaction,
    Modifier(Modifier),
    Ability {
        name: String,
        usable: Usable,
        slot: AbilitySlot,
    },
}

/// How an ability is used in a room.
pub struct AbilitySlot {
    pub key: Option<KeyName>,
    pub used: KeyAction,
    pub cooldown_seconds: Amount,
    pub icon: Option<String>,
}
