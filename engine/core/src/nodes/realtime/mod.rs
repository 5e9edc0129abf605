//! Nodes about rooms in real time: bodies, places, senses, weapons, projectiles, builds and doors.

pub mod bodies;
pub mod builds;
pub mod places;
pub mod rooms;
pub mod senses;
pub mod shots;
pub mod weapons;
pub mod zones;
