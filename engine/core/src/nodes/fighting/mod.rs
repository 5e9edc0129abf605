//! Nodes about fighters, in battles and rooms alike: health, resources, statuses, moves and turns.

pub mod board;
pub mod fighters;
pub mod health;
pub mod moves;
pub mod mutations;
pub mod resources;
pub mod statuses;
pub mod turns;
