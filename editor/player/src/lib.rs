//! Draws a run and sends its input. Internal to Roguewright: its API may change in any release.
//!
//! A [`Session`] holds a run and its timeline, and draws nothing. A [`RunScreen`] draws a session and plays what the
//! player does. [`Player`] is a whole game around the two: a title screen, settings and saves. The other modules paint
//! one thing each, and the studio uses them for its previews.
//!
//! Everything is drawn from the engine's views. Nothing here reads a document or knows of an editor.

mod app;
pub mod art;
#[cfg(target_arch = "wasm32")]
pub mod browser;
pub mod card;
pub mod dungeon;
#[cfg(not(target_arch = "wasm32"))]
pub mod failure;
pub mod fighter;
pub mod focus;
mod lobby;
pub mod log;
pub mod map;
mod playback;
pub mod quitting;
pub mod room;
mod run_screen;
mod session;
mod sheet;
mod shelf;
pub mod skin;
pub mod sound;
pub mod sprite;

pub use app::{Player, Storage};
pub use lobby::LobbyScreen;
pub use playback::Pace;
pub use run_screen::RunScreen;
pub use session::{DebugStep, Driver, Session};
