//! Draws a run and sends its input. Internal to Roguewright: its API may change in any release.
//!
//! It also holds the theme and the basic controls, which the studio shares.

pub mod card;
pub mod controls;
pub mod fighter;
mod goods;
mod lobby;
pub mod log;
pub mod map;
pub mod paint;
mod session;
mod table;
pub mod theme;

pub use lobby::LobbyScreen;
pub use session::Session;
pub use table::Table;
