//! Everything that is derived from a document and its declarations without playing it.
//!
//! The one tool is the [`Site`]: a cursor that pairs a value of the document with its declared shape and its [`Scope`].
//! The rest are ways of walking sites:
//!
//! | Module | What it derives |
//! |---|---|
//! | `validate`, `pairs`, [`size`] | The problems of single values, and of a game that is too large |
//! | `authoring`, `references`, [`variants`] | Patches that set, insert and rename |
//! | [`text`], [`formula`] | Rules text, the editor's rows, and formulas as they are typed |
//! | [`translation`] | The texts that a translator is given, and the game in another language |
//! | `schema`, `migration` | The published JSON Schema, and a game of an older version brought up to date |
//!
//! Any document can be walked, however faulty: a value of the wrong type gives `None` or a problem, never a panic.
//! Nothing here changes a document in place, compiles one, or knows of a world in play.

mod authoring;
pub mod formula;
mod inference;
mod migration;
mod pairs;
mod references;
mod schema;
mod scope;
mod site;
pub mod size;
pub mod text;
pub mod translation;
mod validate;
pub mod variants;

pub use authoring::{id_from_name, is_identifier};
pub(crate) use migration::{switch_off_dead_rows, to_version_2};
pub use pairs::DeadPair;
pub use references::{Usage, follow_name, named_at, needs, redirect, rename_entry, rename_name, usages};
pub use scope::{Hook, Named, Origin, Scope, Voice};
pub use site::{Site, entry_name};
pub use validate::closest;
pub use variants::{lineage, whole_entry};
