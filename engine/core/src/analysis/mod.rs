//! Everything that is derived from a document and its declarations without playing it.

mod advice;
mod authoring;
mod check;
mod check_game;
mod check_rooms;
mod check_runs;
mod export;
mod facts;
pub mod formula;
mod migration;
mod pairs;
mod prices;
mod reach;
mod references;
mod schema;
mod scope;
mod site;
mod size;
mod survey;
pub mod text;
mod upgrades;
mod variants;

pub use advice::{how_to_use, is_used_by_itself, pool_holds};
pub use authoring::{id_from_name, is_identifier};
pub use check::closest;
pub(crate) use migration::switch_off_dead_rows;
pub use pairs::{DeadPair, Remedy};
pub use references::{Usage, named_at, needs, redirect, rename_entry, rename_name, usages};
pub use schema::json_schema;
pub use scope::{Hook, Named, Nouns, Origin, Scope, Voice};
pub use site::{Site, entry_name};
pub use survey::Survey;
pub use variants::{lineage, whole_entry};
