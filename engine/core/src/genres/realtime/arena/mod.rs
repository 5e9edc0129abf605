//! Fights in real time, on the same fighters, damage, statuses and rules as battles.
//!
//! A tick first moves everything, with no rule running, and notes what came of that as tasks. Each
//! task is then one action, which settles before the next, so a prompt can freeze the arena anywhere.

pub mod abilities;
mod clearing;
mod collisions;
mod controls;
mod flight;
mod hero;
mod movement;
pub mod pausing;
pub mod placing;
mod populating;
pub mod rooms;
mod roster;
pub mod spawners;
mod tasks;
mod tick;
mod waves;

pub use controls::Controls;
pub use placing::derive;
pub use tasks::run_next_task;
pub use tick::tick;
