//! The studio and the engine, used from outside.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod caves;
mod designer;
mod extension;
mod files;
mod rooms;
mod runs;
mod tree;
mod window;
