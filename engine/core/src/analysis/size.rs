//! The limits on a game's size. They are checked before anything that takes time or memory in step with it.

use std::collections::HashMap;

use super::Site;
use super::variants::lineage;
use crate::document::{Json, Path, Section};
use crate::limits;
use crate::problem::Problem;

/// How many bytes of text count as one more value.
const BYTES_PER_VALUE: usize = 64;

/// The error for the first limit that the game is over.
pub fn refusal(root: &Site<'_>) -> Option<Problem> {
    let over = |count: usize, limit: usize, what: &str| {
        let message = || format!("The game has {count} {what}, which is over the limit of {limit}.");
        (count > limit).then(|| Problem::error("too_large", &Path::default(), message()))
    };
    let sections = || Section::ALL.into_iter().filter_map(|section| root.json().section(section));
    over(sections().filter_map(Json::as_object).map(|entries| entries.len()).sum(), limits::ENTRIES, "entries")
        .or_else(|| over(sum(sections().map(inherited_values)), limits::VALUES, "values that variants inherit"))
        .or_else(|| {
            over(root.field(Section::Rooms.id()).as_ref().map_or(0, cells), limits::CELLS, "cells in its rooms")
        })
}

fn sum(counts: impl Iterator<Item = usize>) -> usize {
    counts.fold(0, usize::saturating_add)
}

/// How many values a tree holds. A long text counts as several.
fn values(json: &Json) -> usize {
    match json {
        Json::String(text) => 1 + text.len() / BYTES_PER_VALUE,
        Json::Array(items) => 1 + sum(items.iter().map(values)),
        Json::Object(fields) => 1 + sum(fields.values().map(values)),
        _ => 1,
    }
}

/// How many values the variants of a section inherit. A variant is checked and compiled whole, so a few lines can stand
/// for a great deal of work.
fn inherited_values(section: &Json) -> usize {
    let mut known = HashMap::new();
    sum(section.fields().map(|(_, entry)| {
        let bases =
            lineage(section, entry).map(|base| *known.entry(base as *const Json).or_insert_with(|| values(base)));
        let inherited = sum(bases);
        let upgrades = std::iter::successors(entry.get("upgrade"), |it| it.get("upgrade")).count();
        // A single upgrade only doubles what is written.
        let repeated = if upgrades > 1 { values(entry).saturating_mul(upgrades - 1) } else { 0 };
        inherited.saturating_mul(1 + upgrades).saturating_add(repeated)
    }))
}

/// How many cells all rooms have. A room that is too large by itself has a problem of its own.
fn cells(rooms: &Site<'_>) -> usize {
    sum(rooms.children().iter().map(|room| {
        let read = |name| room.field(name).and_then(|side| side.json().as_number()).map_or(0, |side| side.floor());
        let grid = room.json().get("grid").map_or(&[][..], Json::items);
        let is_cave = room.json().get("cave").is_some_and(|steps| !steps.items().is_empty());
        let sides = if is_cave {
            ["cave_width", "cave_height"].map(|name| usize::try_from(read(name)).unwrap_or_default())
        } else {
            [grid.first().and_then(Json::as_str).map_or(0, str::len), grid.len()]
        };
        sides.into_iter().map(|side| side.min(limits::ROOM_SIDE)).product()
    }))
}
