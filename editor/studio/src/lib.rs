//! The Roguewright studio. Internal to Roguewright: its API may change in any release.
//!
//! Each frame draws a snapshot of the document and collects requests, which are carried out once
//! the frame is drawn. Nothing here knows a node kind or an entry's fields, apart from the previews
//! and the shortcuts that make a node.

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
mod safekeeping;
mod saving;
mod search;
mod sheets;
mod shell;
mod studio;
mod task;
mod tour;
mod workspace;

pub use commands::is_kept_from_browser;
pub use dialogs::FileDialogs;
pub use studio::Studio;
