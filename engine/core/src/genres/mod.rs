//! What is particular to each genre: how its fights go, and how its levels are made.
//!
//! Both kinds of fight run on the same kernel, and neither knows of the other, nor of the `journey` that joins them
//! into one run. A generator of levels depends only on the compiled game and its dice, so one seed always gives one
//! level.

pub mod deckbuilder;
mod proof;
pub mod realtime;

pub use proof::{Impossible, PROOF_SEED, impossible};
