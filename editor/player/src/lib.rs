//! Draws a run and sends its input. Internal to Roguewright: its API may change in any release.
//!
//! A [`Session`] holds a run and its timeline, and draws nothing. A [`RunScreen`] draws a session and plays what the
//! player does. [`Player`] is a whole game around the two: a title screen, settings and saves.
//!
//! No screen draws anything itself. Each makes subjects from the engine's views, and the one renderer, `stage`, draws
//! those by the layouts of the game's [`skin`]. Nothing here knows of an editor.

mod app;
pub mod art;
#[cfg(target_arch = "wasm32")]
pub mod browser;
mod canvas;
#[cfg(not(target_arch = "wasm32"))]
pub mod failure;
mod feedback;
pub mod focus;
pub mod gamepad;
mod keys;
mod lobby;
mod playback;
mod presenting;
pub mod preview;
pub mod printer;
pub mod program;
mod question;
pub mod quitting;
pub mod raster;
pub mod room;
mod run_screen;
mod session;
pub mod skin;
pub mod solid;
pub mod sound;
pub mod sprite;
mod stage;
mod subject;
pub mod words;

pub use app::{Player, Storage};
pub use lobby::{LobbyChoice, LobbyScreen};
pub use playback::Pace;
pub use run_screen::{Exit, RunScreen};
pub use session::{DebugStep, Driver, Outline, Session};
