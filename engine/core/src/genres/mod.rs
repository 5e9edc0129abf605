//! What is particular to each genre: how its fights go, and how its levels are made.
//!
//! Both kinds of fight run on the same kernel, and neither knows of the other. The `journey` joins them into one run.

pub mod deckbuilder;
mod proof;
pub mod realtime;

pub use proof::{Impossible, PROOF_SEED, impossible};
