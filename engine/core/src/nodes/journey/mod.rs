//! Nodes about a run around its fights: scenes, offers, relics, items and the score.

pub mod items;
pub mod laid_out;
pub mod odds;
pub mod offers;
pub mod relics;
pub mod runs;
pub mod scenes;
pub mod score;
