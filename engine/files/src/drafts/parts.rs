//! The named parts that a draft is stored as. They are the same in every store.
//!
//! Besides the four that are named here, each file of art that would otherwise be lost is a part, under its path in
//! the game.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::{Document, Packages};

use super::platform::Store;
use super::{Draft, LastSave};
use crate::art::Art;

pub type Parts = BTreeMap<String, Arc<[u8]>>;

pub const GAME: &str = "draft.rogue.json";
/// The path of the game's own file on the first line, and below that the text of its last save. It is empty if the
/// game has never been saved, and release 1 wrote none in a browser.
const ORIGIN: &str = "origin.txt";
/// One of the two words below. If it is empty or missing, the last save is in the file.
const DOUBT: &str = "doubt.txt";
/// The paths of the art that is saved with the game even if nothing names it, one on each line.
const ADDED: &str = "added.txt";
const DOWNLOADED: &str = "downloaded";
const UNKNOWN: &str = "unknown";

pub fn of(draft: &Draft, packages: &Packages) -> Parts {
    let file = draft.file.clone().unwrap_or_default();
    let origin = draft.last_save.text().map(|text| format!("{}\n{text}", file.display()));
    let doubt = match draft.last_save {
        LastSave::Never | LastSave::InFile(_) => "",
        LastSave::Downloaded(_) => DOWNLOADED,
        LastSave::Unknown(_) => UNKNOWN,
    };
    let mut parts = draft.art.only_held(&draft.document, packages);
    parts.insert(ADDED.into(), draft.art.added().collect::<Vec<_>>().join("\n").into_bytes().into());
    parts.insert(GAME.into(), draft.document.to_text().into_bytes().into());
    parts.insert(ORIGIN.into(), origin.unwrap_or_default().into_bytes().into());
    parts.insert(DOUBT.into(), doubt.as_bytes().into());
    parts
}

/// The draft that has this name, and the parts that it was made from. `None` if it has no game that can be read.
pub async fn read(store: &Store, name: &str, packages: &Packages) -> Option<(Draft, Parts)> {
    let mut parts = Parts::new();
    for part in [GAME, ORIGIN, DOUBT, ADDED] {
        if let Some(bytes) = store.read(name, part).await {
            parts.insert(part.into(), bytes);
        }
    }
    let text = |part: &str| str::from_utf8(parts.get(part)?).ok();
    let document = Document::parse(text(GAME)?).ok()?;
    let (file, last_save) = match text(ORIGIN).map(|origin| origin.split_once('\n')) {
        None => (None, LastSave::Unknown(text(GAME)?.into())),
        Some(None) => (None, LastSave::Never),
        Some(Some((file, saved))) => match text(DOUBT) {
            Some(UNKNOWN) => (None, LastSave::Unknown(saved.into())),
            Some(DOWNLOADED) => (Some(PathBuf::from(file)), LastSave::Downloaded(saved.into())),
            _ => (Some(PathBuf::from(file)), LastSave::InFile(saved.into())),
        },
    };

    let mut art_parts = Parts::new();
    let added = || text(ADDED).unwrap_or_default().lines();
    for path in Art::named_by(&document, packages).into_iter().chain(added()) {
        // Any other path could lead out of the draft.
        if ArtKind::of_path(path).is_some()
            && let Some(bytes) = store.read(name, path).await
        {
            art_parts.insert(path.into(), bytes);
        }
    }
    let mut art = Art::holding(art_parts.clone());
    if let Some(file) = &file {
        art.move_beside(file);
    }
    for path in added().filter(|path| art_parts.contains_key(*path)) {
        art.set_added(path, true);
    }
    parts.extend(art_parts);
    Some((Draft { document, art, file, last_save }, parts))
}
