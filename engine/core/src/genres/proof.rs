//! How a generator of levels says that it cannot make one.
//!
//! Making a level may fail, so tries are bounded. The checker has seen [`PROOF_SEED`] succeed for every map, dungeon
//! and cave that a game plays, and a run whose own seed fails falls back on that one.

/// The seed with which the checker proves that a level can be made.
pub const PROOF_SEED: u64 = 0;

/// Why a map rule gives no map, in a designer's words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{reason}")]
pub struct Impossible {
    pub reason: String,
    /// The field of the rule that is at fault.
    pub field: &'static str,
    /// The row of that field, if it is a list and one row is at fault.
    pub row: Option<usize>,
}

pub fn impossible<T>(field: &'static str, row: Option<usize>, reason: String) -> Result<T, Impossible> {
    Err(Impossible { reason, field, row })
}
