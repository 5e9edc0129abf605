//! Everything that is derived from a document and its declarations without playing it.

mod authoring;
pub mod formula;
mod migration;
mod pairs;
mod references;
mod schema;
mod scope;
mod site;
pub mod size;
pub mod text;
mod validate;
pub mod variants;

pub use authoring::{id_from_name, is_identifier};
pub(crate) use migration::switch_off_dead_rows;
pub use pairs::DeadPair;
pub use references::{Usage, named_at, needs, redirect, rename_entry, rename_name, usages};
pub use scope::{Hook, Named, Nouns, Origin, Scope, Voice};
pub use site::{Site, entry_name};
pub use validate::closest;
pub use variants::{lineage, whole_entry};
