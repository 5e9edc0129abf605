//! Nodes about rooms in real time: bodies, senses, weapons and doors.

pub mod bodies;
pub mod rooms;
pub mod senses;
pub mod weapons;
