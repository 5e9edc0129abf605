//! Deckbuilders: battles of cards in turns, on branching maps.

pub mod battle;
pub mod maps;
