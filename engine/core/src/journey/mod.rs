//! The course of a run: from its start, over its maps and through its scenes and fights, to its end.

pub mod bench;
mod course;
pub mod trade;
pub mod travel;

pub use course::{advance, leave, outfit, resume, start};
