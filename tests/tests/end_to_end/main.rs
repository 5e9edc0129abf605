//! The studio and the engine, used from outside.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod action;
mod balance;
mod caves;
mod designer;
mod dialogs;
mod entries;
mod exporting;
mod extension;
mod files;
mod frozen;
mod guidance;
mod languages;
mod layers;
mod library;
mod look;
mod monkey;
mod pictures;
mod player;
mod playtest;
mod printing;
mod recovery;
mod rooms;
mod runs;
mod samples;
mod tables;
mod teams;
mod tree;
mod views;
mod window;
mod zoom;
