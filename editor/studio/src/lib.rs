//! The Roguewright studio. Internal to Roguewright: its API may change in any release.
//!
//! Each frame draws a snapshot of the document and collects requests, which are carried out once
//! the frame is drawn. Nothing here knows a node kind or an entry's fields, apart from the previews
//! and the shortcuts that make a node. Start reading at `app`, the only module that knows all the others.

mod app;
mod balance;
mod commands;
mod derived;
mod dialogs;
mod editor;
mod files;
mod job;
mod library;
mod manual;
mod playtest;
mod project;
mod requests;
mod search;
mod shell;
mod tour;
mod widgets;
mod workspace;

pub use app::Studio;
pub use commands::is_kept_from_browser;
pub use files::FileDialogs;
