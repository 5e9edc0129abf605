//! The rules kernel: what it means to take damage, to draw a card, to gain a status or to start a turn.
//!
//! Each file declares some events, each with a landing that changes the world once the interceptors have let it
//! through, and the functions that raise them. Nodes, battles, rooms and the journey all go through these, so that a
//! rule answers the same event whoever has caused it. The kernel knows no node, and not the course of any genre.
//!
//! An interceptor may have changed anything between the raising of an event and its landing, so a landing checks its
//! subject again, and returns `Landing::Nothing` if there is nothing left to do.

pub mod bodies;
pub mod damage;
pub mod draws;
pub mod fighters;
pub mod hit;
pub mod intents;
pub mod items;
pub mod levels;
pub mod lifecycle;
pub mod loot;
pub mod moves;
pub mod mutations;
pub mod offers;
pub mod parts;
pub mod phases;
pub mod piles;
pub mod play;
pub mod relics;
pub mod renewal;
pub mod resources;
pub mod rooms;
pub mod runs;
pub mod scenes;
pub mod shots;
pub mod speech;
pub mod statuses;
pub mod turns;
pub mod variables;
pub mod weapons;
