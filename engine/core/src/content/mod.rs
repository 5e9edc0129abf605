//! The entry types of a document and the four kinds of rule, each declared once.

mod arena;
mod cards;
mod common;
mod dungeons;
mod fighters;
mod loot;
mod maps;
mod progression;
mod rules;
mod scenarios;
mod scenes;
mod settings;
mod theme;
mod vocabulary;

pub use arena::*;
pub use cards::*;
pub use common::*;
pub use dungeons::*;
pub use fighters::*;
pub use loot::*;
pub use maps::*;
pub use progression::*;
pub use rules::*;
pub use scenarios::*;
pub use scenes::*;
pub use settings::*;
pub use theme::*;
pub use vocabulary::*;
