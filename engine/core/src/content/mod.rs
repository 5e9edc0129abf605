//! The entry types of a document and the four kinds of rule, each declared once.

mod actors;
mod cards;
mod common;
mod rules;
mod scenarios;
mod settings;
mod vocabulary;

pub use actors::*;
pub use cards::*;
pub use common::*;
pub use rules::*;
pub use scenarios::*;
pub use settings::*;
pub use vocabulary::*;
