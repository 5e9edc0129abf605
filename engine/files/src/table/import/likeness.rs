//! Finding the original of a copied row that has no record, as in a sheet from release 1.
//!
//! A row is a copy if it has every column of an export and reads as some entry's row does, apart from its id, its name
//! and the values of its numbers. A row that was typed never does: it does not spell out each default.

use std::collections::HashMap;
use std::sync::Arc;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Json;
use xxhash_rust::xxh3::Xxh3;

use super::layout::{Layout, SheetColumn};
use crate::table::cell_text;
use crate::table::numbers::respelled;
use crate::table::sheet::Line;

/// The entries whose rows read in one way.
struct Alike {
    first: Arc<str>,
    /// One that differs from the first in something that the sheet does not show.
    rival: Option<Arc<str>>,
}

/// The entries by the hashes of their rows: with the values of the numbers, and without.
pub struct Likenesses([HashMap<u64, Alike>; 2]);

fn hashes<T: AsRef<str>>(layout: &Layout<'_>, text: impl Fn(&SheetColumn) -> T) -> [u64; 2] {
    let (mut exact, mut loose) = (Xxh3::new(), Xxh3::new());
    for column in layout.columns.iter().filter(|it| !["name", "upgrade.name"].contains(&&*it.column.header)) {
        let text = text(column);
        let text = text.as_ref().trim();
        let number = respelled(text);
        exact.update(format!("{}\0", number.as_deref().unwrap_or(text)).as_bytes());
        loose.update(format!("{}\0", if number.is_some() { "0" } else { text }).as_bytes());
    }
    [exact.digest(), loose.digest()]
}

impl Likenesses {
    pub fn of(layout: &Layout<'_>, section: &Site<'_>) -> Self {
        let mut likenesses = Self(Default::default());
        let substance =
            |id: &str| section.json().get(id).map(|entry| Json::without(entry.clone(), "name").without("was"));
        for row in layout.table.rows.iter().filter(|_| layout.is_complete) {
            let Some(entry) = section.child(&(&row.id).into()) else { continue };
            let text =
                |it: &SheetColumn| row.cell(&entry, &it.column.header).as_ref().map(cell_text).unwrap_or_default();
            for (known, hash) in likenesses.0.iter_mut().zip(hashes(layout, text)) {
                let alike = known.entry(hash).or_insert_with(|| Alike { first: row.id.clone(), rival: None });
                if alike.rival.is_none() && substance(&alike.first) != substance(&row.id) {
                    alike.rival = Some(row.id.clone());
                }
            }
        }
        likenesses
    }

    /// The id of the entry that a line is a copy of, if it is a copy. It fails if that could be either of two.
    pub fn original(&self, layout: &Layout<'_>, line: &Line) -> Result<Option<Arc<str>>, String> {
        let hashes = hashes(layout, |column| line.text(column.at));
        match self.0.iter().zip(hashes).find_map(|(known, hash)| known.get(&hash)) {
            Some(Alike { first, rival: Some(rival) }) => Err(format!(
                "the row may be a copy of “{first}” or of “{rival}”. Export afresh, and copy the whole row there."
            )),
            found => Ok(found.map(|alike| alike.first.clone())),
        }
    }
}
