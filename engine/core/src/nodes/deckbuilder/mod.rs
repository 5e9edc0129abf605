//! Nodes about cards and their piles.

pub mod cards;
pub mod deck;
pub mod parts;
pub mod play;
