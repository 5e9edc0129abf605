//! Turn-based fights: the course of a round, and what the player may do in it.

pub mod choices;
mod flow;
mod setup;

pub use flow::{advance, arrive};
