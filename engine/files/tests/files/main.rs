//! Art, tables and exports, on whole games.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod archive;
mod art;
mod aseprite;
mod exports;
mod levels;
mod licences;
mod models;
mod tables;
mod versions;
