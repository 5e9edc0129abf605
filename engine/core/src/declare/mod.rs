//! How entries and nodes describe themselves: a Rust type's schemars attributes, read once into a
//! [`Record`], from which forms, checks, text and the published schema are all derived.

mod art;
pub mod fields;
mod kinds;
mod reflect;
mod shape;
mod template;

pub use art::ArtKind;
pub use kinds::{ActsOn, Among, Kinds, Role, RunParts, Sway};
pub use reflect::{DeclarationError, reflect};
pub use shape::*;
pub use template::{Piece, Template, Wording};
