//! The drafts that release 1 left in a browser's local storage.
//!
//! A part's key is `HOME/DRAFT/PART`, and a draft's name is the time at which its page was opened. The storage takes
//! only text, so each byte of art is a letter. Below, `draft` is `HOME/DRAFT`.

use std::collections::BTreeMap;
use std::sync::Arc;

use web_sys::Storage;

use crate::drafts::parts::{GAME, Parts};

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// What follows `folder` and a slash, in each key that starts so.
fn keys_in(folder: &str) -> Vec<String> {
    let Some(storage) = storage() else { return Vec::new() };
    let keys = (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?);
    keys.filter_map(|key| Some(key.strip_prefix(folder)?.strip_prefix('/')?.to_owned())).collect()
}

/// Each draft's name, and its time in milliseconds since 1970.
pub fn times(home: &str) -> BTreeMap<String, f64> {
    let dated = |key: String| {
        let (name, _) = key.split_once('/').filter(|(_, part)| *part == GAME)?;
        Some((name.to_owned(), name.parse().unwrap_or_default()))
    };
    keys_in(home).into_iter().filter_map(dated).collect()
}

pub fn read(draft: &str, part: &str) -> Option<Arc<[u8]>> {
    let text = storage()?.get_item(&format!("{draft}/{part}")).ok()??;
    Some(if part == GAME { text.into_bytes().into() } else { text.chars().map(|letter| letter as u8).collect() })
}

pub fn parts(draft: &str) -> Parts {
    keys_in(draft).into_iter().filter_map(|part| read(draft, &part).map(|bytes| (part, bytes))).collect()
}

pub fn remove(draft: &str) {
    let Some(storage) = storage() else { return };
    for part in keys_in(draft) {
        storage.remove_item(&format!("{draft}/{part}")).ok();
    }
}
