//! The course of a run: from its start, over its maps and through its scenes and fights, to its end.
//!
//! `course` moves a run from stage to stage until the player is needed, and hands fights to their genre. `travel`,
//! `trade` and `bench` carry out the player's choices between fights: each has an `obstacle` that says why a choice is
//! not allowed, and an action that takes for granted that there is none. `stories` marks the moments for openings and
//! endings.
//!
//! All state is in the `World`. This module knows nothing of inputs, views, saves or particular nodes.

pub mod bench;
mod course;
mod stories;
pub mod trade;
pub mod travel;

pub use course::{advance, leave, outfit, resume, start};
