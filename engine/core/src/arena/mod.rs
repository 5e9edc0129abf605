//! Fights in real time, on the same actors, damage, statuses and rules as battles.
//!
//! A tick first moves everything, with no rule running, and notes what came of that as tasks. Each
//! task is then one action, which settles before the next, so a prompt can freeze the arena anywhere.

mod controls;
mod crowd;
mod fields;
mod motion;
mod regions;
pub mod rooms;
pub mod senses;
pub mod spawners;
mod tasks;
mod terrain;
mod tick;

pub use controls::Controls;
pub use crowd::Crowd;
pub use fields::Fields;
pub use motion::shove;
pub use regions::{NO_REGION, Regions, neighbours};
pub use rooms::derive;
pub use tasks::{Task, run_next_task};
pub use terrain::Terrain;
pub use tick::tick;
