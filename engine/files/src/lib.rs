//! Reading, saving and exporting games. Internal to Roguewright: its API may change in any release.
//!
//! Everything that touches a disk, or a browser's stand-in for one, is here, so that the engine touches none. Three
//! rules hold throughout: a failure never leaves half a file, nothing of a user's is replaced unasked, and whatever is
//! written can be read again. The crate knows no GUI.

mod archive;
mod art;
pub mod aseprite;
mod bundled;
pub mod disk;
mod drafts;
mod encoding;
mod error;
pub mod export;
pub mod fonts;
pub mod icons;
mod import;
mod lock;
pub mod model;
mod names;
mod output;
pub mod pack;
pub mod picture;
mod platform;
mod random;
mod read;
pub mod sound_effect;
mod store;
pub mod table;
pub mod translation;
pub mod versions;
#[cfg(not(target_arch = "wasm32"))]
mod watch;
mod write;

pub use archive::{Files, unzip_all};
pub use art::{Added, Art, Asset, Catalog, NewArt, Thumbnail};
pub use bundled::{Bundled, COOKBOOK, SAMPLES, TEMPLATES, THEMES, new_game_id};
pub use drafts::{Draft, DraftKeeper, LastSave, LeftDraft};
pub use encoding::{Encoding, NotText};
pub use error::{FileError, ImportError};
pub use import::{Import, Imported};
pub use lock::FolderLock;
pub use names::EXTENSION;
pub use output::{Output, OutputKind, Recogniser};
pub use random::fresh_number;
pub use read::{Opened, open, open_as, open_with, read_bytes, read_text};
pub use store::KeyValueStore;
#[cfg(not(target_arch = "wasm32"))]
pub use watch::Watch;
pub use write::{check_readable, create, has_changed, save, save_bytes, save_over};
