//! The engine's tests, gathered in one binary.

#![expect(clippy::unwrap_used, clippy::panic, reason = "a fixture that fails should fail its test")]

mod action;
mod advice;
mod arenas;
mod authoring;
mod caves;
mod cookbook;
mod documents;
mod dungeons;
mod effects;
mod explaining;
mod fixture;
mod formulas;
mod happenings;
mod interludes;
mod languages;
mod lifecycle;
mod losses;
mod maps;
mod mechanics;
mod migration;
mod nodes;
mod pairs;
mod piles;
mod reasons;
mod renewal;
mod runaways;
mod runs;
mod saves;
mod secrets;
mod sentences;
mod shown;
mod skin;
mod stories;
mod survival;
mod timeline;
mod timers;
mod truth;
mod variants;
mod wording;
