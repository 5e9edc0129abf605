//! Draws a run and sends its input. Internal to Roguewright: its API may change in any release.
//!
//! [`Player`] is a whole game around that, with no editor in it.

mod app;
pub mod art;
pub mod attention;
#[cfg(target_arch = "wasm32")]
pub mod browser;
pub mod card;
pub mod dungeon;
#[cfg(not(target_arch = "wasm32"))]
pub mod failure;
pub mod fighter;
mod goods;
mod lobby;
pub mod log;
pub mod map;
pub mod quitting;
pub mod room;
mod session;
pub mod skin;
pub mod sound;
pub mod sprite;
mod table;

pub use app::{Home, Player};
pub use lobby::LobbyScreen;
pub use session::{Driver, Session, Stride};
pub use table::Table;
