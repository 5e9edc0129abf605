//! Dungeon crawlers and survival games: rooms that are played in real time, joined into dungeons or grown as caves.

pub mod arena;
pub mod caves;
pub mod dungeons;
