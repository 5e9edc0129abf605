//! How entries and nodes describe themselves.
//!
//! A declaration is a Rust struct with schemars attributes. [`reflect()`] reads it once into a [`Record`] of
//! [`Field`]s, each with a [`Shape`] that says what may stand there. Forms, checks, rules text, the compiler and the
//! published schema are all derived from records, so none of them needs code for each kind of node.
//!
//! The same struct is the compiled form: the types in [`fields`] describe what a designer writes, and deserialise from
//! what the compiler makes of it. A faulty declaration is a [`DeclarationError`], never a problem in a game.
//!
//! This module knows the names of the sections, but no particular entry type, node or event, and nothing of play.

mod art;
pub mod fields;
mod kinds;
mod record;
mod reflect;
mod shape;
mod template;

pub use art::{ArtKind, GAME_ICON_PREFIX};
pub use kinds::{ActsOn, Among, Kinds, Role, RunParts, Sway, Tracked};
pub use record::{Field, Gives, Need, Opens, Prominence, Record};
pub use reflect::{DeclarationError, reflect};
pub use shape::*;
pub use template::{Conditions, Piece, Template, Variant, Wording};
