//! Everything that is derived from a document and its declarations without playing it.

mod authoring;
mod check;
mod check_game;
mod check_rooms;
mod check_runs;
mod export;
pub mod formula;
mod references;
mod schema;
mod scope;
mod site;
pub mod text;
mod variants;

pub use authoring::{id_from_name, is_identifier};
pub use check::is_art_path;
pub use references::{needs, rename_entry, rename_name, usages};
pub use schema::json_schema;
pub use scope::{Hook, Named, Nouns, Origin, Scope, Voice};
pub use site::{Site, entry_name};
