//! The entry types of a document and the four kinds of rule, each declared once.

mod actors;
mod cards;
mod common;
mod loot;
mod maps;
mod progression;
mod rules;
mod scenarios;
mod scenes;
mod settings;
mod vocabulary;

pub use actors::*;
pub use cards::*;
pub use common::*;
pub use loot::*;
pub use maps::*;
pub use progression::*;
pub use rules::*;
pub use scenarios::*;
pub use scenes::*;
pub use settings::*;
pub use vocabulary::*;
