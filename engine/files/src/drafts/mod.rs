//! Recovery drafts: copies of unsaved work that outlive a crash.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;

use std::path::PathBuf;
use std::sync::Arc;

#[cfg(target_arch = "wasm32")]
pub use browser::{DraftKeeper, LeftDraft};
#[cfg(not(target_arch = "wasm32"))]
pub use desktop::{DraftKeeper, LeftDraft};
use roguewright_engine::Document;

use crate::Art;

/// Unsaved work.
#[derive(Clone, Debug)]
pub struct Draft {
    pub document: Document,
    pub art: Art,
    /// Its file, and the text that this had when it was opened or last saved.
    pub origin: Option<(PathBuf, Arc<str>)>,
}
