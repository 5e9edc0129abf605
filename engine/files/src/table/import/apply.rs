//! Writing the cells that are taken, and seeing what they come to.

use std::collections::{HashMap, HashSet};

use roguewright_engine::internal::analysis::{Site, lineage};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Problem};

use super::entries::Standing;
use super::judge::{Claim, Plan};
use super::{CellChange, Importer};
use crate::error::ImportError;
use crate::table::cells::{self, agrees};
use crate::table::headers::{Group, next_missing_row};
use crate::table::places::UPGRADE;
use crate::table::{Row, cell_text};

const EXTENDS: &str = "extends";
/// To make room for a cell, a new entry may need a move, and then a step in that. Moves may be missing before it too.
const MOST_ROWS_MADE: usize = 16;

/// Each value that has been set, with the cell that it is from.
type Written = HashMap<Path, String>;

/// `original` is the game before the import, and `before` is that with the new entries.
pub fn all(
    importer: &mut Importer<'_>,
    original: &Document,
    before: &Document,
    mut plans: Vec<Plan<'_>>,
    step: impl Fn(usize) -> Result<(), ImportError>,
) -> Result<(), ImportError> {
    let mut written = Written::new();
    for plan in &plans {
        write(importer, plan, |claim| *claim.header == *EXTENDS, &mut written);
    }
    // A variant stores how it differs from its base, so the base has to be finished first.
    plans.sort_by_cached_key(|plan| {
        let (root, entry) = (importer.document.root(), &plan.row.entry);
        root.at(&entry.parent()).zip(root.at(entry)).map(|(section, entry)| lineage(section, entry).count())
    });
    for (done, plan) in plans.iter().enumerate() {
        step(done)?;
        write(importer, plan, |claim| *claim.header != *EXTENDS, &mut written);
    }
    if importer.import.patches.is_empty() {
        return Ok(());
    }
    if importer.faults.is_empty() {
        let faults: Vec<_> = plans.iter().flat_map(|plan| contradictions(importer, before, plan, &written)).collect();
        importer.faults.extend(faults);
    }
    check(importer, original, &written);
    Ok(())
}

fn places_of(importer: &Importer<'_>, entry: &Path) -> Option<Row> {
    Some(Row::of(&importer.root().at(entry)?, &entry.field()?.into()))
}

fn path_of(importer: &Importer<'_>, places: &Row, entry: &Path, header: &str) -> Option<Path> {
    Some(places.cell(&importer.root().at(entry)?, header)?.path)
}

fn write(importer: &mut Importer<'_>, plan: &Plan<'_>, is_due: impl Fn(&Claim<'_>) -> bool, written: &mut Written) {
    let Plan { row, name, .. } = plan;
    let mut claims: Vec<_> = plan.claims.iter().filter(|claim| claim.before.is_some() && is_due(claim)).collect();
    let Some(entry) = importer.root().at(&row.entry).filter(|_| !claims.is_empty()) else { return };
    // Whatever the order of the columns, each comes after those that it builds on.
    claims.sort_by_cached_key(|Claim { header, .. }| {
        let group = Group::of(&entry, header).map(|group| group.order());
        (
            header.starts_with(UPGRADE),
            !header.contains("numbers."),
            group,
            header.contains('#'),
            header.matches('.').count(),
            header.clone(),
        )
    });
    drop(entry);
    let Some(mut places) = places_of(importer, &row.entry) else { return };
    for claim in claims {
        let (place, typed) = (row.layout.place(row.line, claim.column), row.line.text(claim.column.at));
        let mut path = path_of(importer, &places, &row.entry, &claim.header);
        if path.is_none()
            && row.standing != Standing::Existing
            && let Some(made) = make_room(importer, &row.entry, &claim.header)
        {
            places = made;
            path = path_of(importer, &places, &row.entry, &claim.header);
        }
        let root = importer.root();
        let Some(site) = path.and_then(|path| root.at(&path)) else {
            let lack = if claim.header.starts_with(UPGRADE) { "no such upgrade" } else { "no such step" };
            importer.faults.push(format!("{place}: {name} has {lack}. Add it in the studio, or leave the cell empty."));
            continue;
        };
        // If another cell has set the same named number otherwise, that is reported at the end.
        if written.contains_key(&site.path) {
            continue;
        }
        let mark = row.layout.sheet.mark;
        let (after, patches) = match cells::read(&site, typed, mark) {
            _ if agrees(&site, typed, mark) => (cell_text(&site), Vec::new()),
            Ok(value) => (cell_text(&Site { value: value.clone(), ..site.clone() }), root.assign(&site.path, value)),
            Err(cause) => {
                importer.faults.push(format!("{place}: {cause}"));
                continue;
            }
        };
        written.insert(site.path, place);
        // While a site holds the document, changing it would copy it.
        drop(root);
        importer.apply(patches);

        let before = claim.before.clone().unwrap_or_default();
        let is_news = row.standing == Standing::Existing || row.standing == Standing::Copy && *claim.header != *"name";
        if is_news && before != after {
            let column = claim.column.column.label.clone();
            importer.import.changes.push(CellChange { name: name.clone(), column, before, after });
        }
    }
}

/// Gives a new entry the upgrade, the move or the step that a cell needs, and returns its places then.
fn make_room(importer: &mut Importer<'_>, entry: &Path, header: &str) -> Option<Row> {
    let own = header.strip_prefix(UPGRADE);
    let holder = if own.is_some() { entry.join("upgrade") } else { entry.clone() };
    for _ in 0..MOST_ROWS_MADE {
        let root = importer.root();
        let patches = match root.at(&holder).filter(|site| site.value.is_some()) {
            Some(site) => next_missing_row(&site, own.unwrap_or(header)).map(|(path, row)| root.insert(&path, row))?,
            None => root.assign(&holder, Some(Json::empty_object())),
        };
        drop(root);
        // If this comes to nothing, the import is refused, so the rows need not be taken out again.
        importer.apply(patches);
        let places = places_of(importer, entry)?;
        if path_of(importer, &places, entry, header).is_some() {
            return Some(places);
        }
    }
    None
}

/// The cells of a row that the game does not agree with, now that all are written.
fn contradictions(importer: &Importer<'_>, before: &Document, plan: &Plan<'_>, written: &Written) -> Vec<String> {
    let row = plan.row;
    let whole = |game| Site::root(game, importer.packages).at(&row.entry);
    let has_changed = |entry: &Site<'_>| whole(before).is_none_or(|was| was.json() != entry.json());
    let is_written = plan.claims.iter().any(|claim| claim.before.is_some());
    let Some(entry) = whole(&importer.document).filter(|entry| is_written || has_changed(entry)) else {
        return Vec::new();
    };
    let places = Row::of(&entry, &"".into());
    let contradiction = |claim: &Claim<'_>| {
        let typed = Some(row.line.text(claim.column.at)).filter(|typed| !typed.is_empty())?;
        let site = places.cell(&entry, &claim.header).filter(|site| !agrees(site, typed, row.layout.sheet.mark))?;
        let (place, result) = (row.layout.place(row.line, claim.column), cell_text(&site));
        Some(match written.get(&site.path) {
            Some(other) if *other == place => return None,
            Some(other) => format!(
                "{place}: this is the same number as in {other}, but is {typed} and not {result}. Make them alike."
            ),
            None => {
                let source = if claim.header.starts_with(UPGRADE) { "the card" } else { "the base" };
                format!(
                    "{place}: this follows {source}, which the sheet changes to {result}, but it is still {typed}. \
                     Write {result} here too, or work in a fresh export."
                )
            }
        })
    };
    plan.claims.iter().filter_map(contradiction).collect()
}

/// A cell may rest on others, so what they come to is checked at the end. An error in a value that has been written is
/// a fault. One elsewhere is only noted: a new entry may have more to it than fits in a sheet.
fn check(importer: &mut Importer<'_>, original: &Document, written: &Written) {
    let errors = |game: &Document| game.check(importer.packages).into_iter().filter(Problem::is_error);
    let mut elsewhere = Vec::new();
    for error in errors(&importer.document) {
        match (0..=error.path.keys().len()).find_map(|depth| written.get(&error.path.first(depth))) {
            Some(place) => importer.faults.push(format!("{place}: {}", error.message)),
            None => elsewhere.push(error),
        }
    }
    if elsewhere.is_empty() || !importer.faults.is_empty() {
        return;
    }
    let known: HashSet<_> = errors(original).map(|error| (error.path, error.code)).collect();
    for error in elsewhere.into_iter().filter(|error| !known.contains(&(error.path.clone(), error.code))) {
        importer.import.notes.push(format!("The game will have an error to mend, at {error}"));
    }
}
