//! Turn-based fights: setting one up, and the course of its rounds.
//!
//! A battle is a state machine over `world::Phase` and each fighter's `world::TurnStage`. All of its state is in the
//! world, so [`advance`] can stop at any prompt and go on later. This module decides only the order: what happens in
//! each stage is in `kernel::lifecycle`, which rooms share. It knows nothing of the player's inputs or of the map.

mod flow;
mod setup;

pub use flow::{advance, finish_action};
