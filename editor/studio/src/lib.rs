//! The Roguewright studio. Internal to Roguewright: its API may change in any release.
//!
//! Each frame draws a snapshot of the document and collects requests, which are carried out once
//! the frame is drawn. Nothing here knows a node kind or an entry's fields, apart from the previews
//! and the shortcuts that make a node.

mod app;
mod balance;
#[cfg(target_arch = "wasm32")]
mod browser;
mod commands;
mod derived;
mod dialogs;
mod editor;
mod exporting;
mod filing;
mod job;
mod playtest;
mod project;
mod requests;
mod safekeeping;
mod saving;
mod search;
mod sheets;
mod shell;
mod task;
mod tour;
mod widgets;
mod workspace;

pub use app::Studio;
pub use commands::is_kept_from_browser;
pub use dialogs::FileDialogs;
