//! Draws a run and sends its input. Internal to Roguewright: its API may change in any release.
//!
//! It also holds the theme and the basic controls, which the studio shares.

pub mod art;
pub mod attention;
pub mod card;
pub mod controls;
pub mod dungeon;
pub mod fighter;
mod goods;
mod lobby;
pub mod log;
pub mod map;
pub mod paint;
pub mod room;
mod session;
pub mod sprite;
mod table;
pub mod theme;

pub use lobby::LobbyScreen;
pub use session::{Driver, Session, Stride};
pub use table::Table;
