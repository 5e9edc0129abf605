//! The entry types of a document and the four kinds of rule, each declared once as a Rust type.
//!
//! One declaration serves twice: `declare` reflects it into the description that drives the checker, the editor and the
//! JSON schema, and serde reads a checked entry into it for play. So the serialised names of fields and variants are
//! the file format, and their doc comments are the help that designers read.
//!
//! These types are plain data. They know nothing of the state of a run, nor of how the rules are carried out.

mod arena;
mod cards;
mod common;
mod dungeons;
mod fighters;
mod languages;
mod loot;
mod maps;
mod piles;
mod progression;
mod projectiles;
mod rules;
mod scenarios;
mod scenes;
mod settings;
pub mod skin;
mod story;
mod targets;
mod theme;
mod tiling;
mod vocabulary;
mod waves;

pub use arena::*;
pub use cards::*;
pub use common::*;
pub use dungeons::*;
pub use fighters::*;
pub use languages::*;
pub use loot::*;
pub use maps::*;
pub use piles::*;
pub use progression::*;
pub use projectiles::*;
pub use rules::*;
pub use scenarios::*;
pub use scenes::*;
pub use settings::*;
pub use story::*;
pub use targets::*;
pub use theme::*;
pub use tiling::*;
pub use vocabulary::*;
pub use waves::*;
