//! The theme and the basic controls that the studio and the player share.
//!
//! All colours, fonts and icons are in [`theme`]. Nothing here knows a document, a run or a file. The crate is internal
//! to Roguewright, and its API may change in any release.

pub mod bidi;
pub mod controls;
pub mod fonts;
pub mod game_icons;
pub mod paint;
pub mod theme;
