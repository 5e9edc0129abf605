//! Turn-based fights: setting one up, and the course of its rounds.

mod flow;
mod setup;

pub use flow::{advance, finish_action};
