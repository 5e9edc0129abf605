//! Which entry each row is. Those that the game lacks are made here, as copies or as blanks.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::sync::Arc;

use roguewright_engine::internal::analysis::{Site, entry_name, id_from_name, is_identifier, rename_entry};
use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use roguewright_engine::internal::limits::ENTRIES;

use super::layout::{Layout, WAS};
use super::likeness::Likenesses;
use super::totals::Totals;
use super::{Added, CellChange, Importer};
use crate::table::cells::former_ids;
use crate::table::headers::Group;
use crate::table::record::{self, ExportRecord};
use crate::table::sheet::{Cell, ID, Line, Sheet};

/// A row of a sheet, with the entry that it is.
pub struct SheetRow<'a> {
    pub layout: &'a Layout<'a>,
    pub line: &'a Line,
    pub entry: Path,
    pub standing: Standing,
    pub basis: Basis<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    Existing,
    /// This import has made the entry as a copy of another.
    Copy,
    /// This import has made the entry, with nothing in it yet.
    Blank,
    /// The entry was exported, and the game no longer has it.
    Deleted,
}

/// What a row's cells are measured against.
#[derive(Clone, Copy, Debug)]
pub enum Basis<'a> {
    Export(ExportRecord<'a>),
    /// The sheet has no records, so each cell that differs from the game is meant.
    Game,
    /// The row was typed among exported ones, or has no id, and yet its entry is there. Either side may be the newer.
    Unknown,
}

/// Gives entries the new ids that a `was` column asks for.
pub fn rename(importer: &mut Importer<'_>, sheet: &Sheet, section: Section) {
    let Some((id, was)) = sheet.column(ID).zip(sheet.column(WAS)) else { return };
    for line in sheet.lines.iter().filter(|line| !line.text(was).is_empty()) {
        let (root, new, old) = (importer.root(), line.text(id), line.text(was));
        let place = sheet.place(line.number, was);

        match (root.entry(section, old), root.entry(section, new)) {
            // Either it has been done, or an id that cannot be one is reported with the row.
            _ if old == new || !is_identifier(new) => {}
            (None, Some(_)) => {}
            (None, None) => importer.faults.push(format!("{place}: no entry has the id “{old}”.")),
            (Some(_), Some(_)) => {
                importer.faults.push(format!("{place}: “{old}” cannot become “{new}”, which is taken."))
            }
            (Some(entry), None) => {
                let change = CellChange {
                    name: entry_name(entry, old),
                    column: "Id".into(),
                    before: old.into(),
                    after: new.into(),
                };
                let patches = rename_entry(&root, section, old, new, true);
                importer.import.changes.push(change);
                importer.apply(patches);
            }
        }
    }
}

pub fn find<'a>(importer: &mut Importer<'_>, layout: &'a Layout<'a>) -> Vec<SheetRow<'a>> {
    let document = importer.document.clone();
    let Some(section) = Site::root(&document, importer.packages).at(&layout.section) else { return Vec::new() };
    let mut finder = Finder::new(layout, &section);
    let mut rows = Vec::new();
    for line in &layout.sheet.lines {
        match finder.row(importer, line) {
            Ok(row) => rows.extend(row),
            Err((column, fault)) => {
                importer.faults.push(format!("{}: {fault}", layout.sheet.place(line.number, column)))
            }
        }
    }
    let sections = importer.packages.sections().filter_map(|section| importer.document.root().get(&section.id));
    if !importer.import.added.is_empty() && sections.map(|entries| entries.fields().count()).sum::<usize>() > ENTRIES {
        importer.faults.push(format!("With the new rows, the game would pass the limit of {ENTRIES} entries."));
    }
    rows
}

/// A column, and what is wrong there.
type Fault = (usize, String);

struct Finder<'a, 's> {
    layout: &'a Layout<'a>,
    /// As it was before any row was added.
    section: &'s Site<'s>,
    /// Each id, by its lower case and by that of the ids that it had before.
    by_spelling: HashMap<String, Arc<str>>,
    /// Each id, by the hash that a record has for it or for one that it had before.
    by_hash: HashMap<String, Arc<str>>,
    /// A record of each entry, from whichever row has one.
    records: HashMap<Arc<str>, ExportRecord<'a>>,
    /// The row that has each id, by its lower case if it is new.
    seen: HashMap<String, usize>,
    totals: Totals<'a>,
    likenesses: OnceCell<Likenesses>,
    has_said_foreign: bool,
}

impl<'a, 's> Finder<'a, 's> {
    fn new(layout: &'a Layout<'a>, section: &'s Site<'s>) -> Self {
        let entries = || section.json().fields();
        let former = entries().flat_map(|(id, entry)| former_ids(entry).map(move |former| (former, id)));
        // An id that is in use comes last, and so wins over the same one in some entry's past.
        let ids: Vec<_> = former.chain(entries().map(|(id, _)| (&**id, id))).collect();
        let by_spelling = ids.iter().map(|(spelling, id)| (spelling.to_lowercase(), (*id).clone())).collect();
        let by_hash: HashMap<_, _> =
            ids.iter().map(|(spelling, id)| (record::entry_hash(spelling), (*id).clone())).collect();
        let intact = layout.sheet.lines.iter().filter_map(|line| ExportRecord::parse(line.text(layout.record?)));
        let records = intact.filter_map(|record| Some((by_hash.get(record.entry)?.clone(), record))).collect();
        Self {
            layout,
            section,
            by_spelling,
            by_hash,
            records,
            seen: HashMap::new(),
            totals: Totals::new(layout),
            likenesses: OnceCell::new(),
            has_said_foreign: false,
        }
    }

    fn existing(&self, typed: &str) -> Option<Arc<str>> {
        self.section
            .json()
            .get(typed)
            .map(|_| typed.into())
            .or_else(|| self.by_spelling.get(&typed.to_lowercase()).cloned())
    }

    fn row(&mut self, importer: &mut Importer<'_>, line: &'a Line) -> Result<Option<SheetRow<'a>>, Fault> {
        let layout = self.layout;
        let typed = line.text(layout.id);
        if let Some(kind) = self.existing(typed).is_none().then(|| self.totals.kind_of(line)).flatten() {
            let place = layout.sheet.place(line.number, layout.id);
            importer.pass_over(format!(
                "{place}: this looks like {kind}, and is passed over. An entry needs an id such as “my_entry”."
            ));
            return Ok(None);
        }
        let id = self.id(line)?;
        let record = self.record(importer, line)?;
        let has_no_say = layout.record.is_some() || typed.is_empty();
        let (standing, basis) = match record {
            // The ids may have been sorted without the records.
            Some(record) if self.section.json().get(&id).is_some() => {
                let is_own = self.by_hash.get(record.entry) == Some(&id);
                (Standing::Existing, Basis::Export(*self.records.get(&id).filter(|_| !is_own).unwrap_or(&record)))
            }
            None if self.section.json().get(&id).is_some() => {
                (Standing::Existing, if has_no_say { Basis::Unknown } else { Basis::Game })
            }
            Some(record) if let Some(original) = self.by_hash.get(record.entry) => {
                self.add_copy(importer, line, &id, original);
                (Standing::Copy, Basis::Export(record))
            }
            Some(record) if record.is_of_game(self.section.root) => {
                if record.entry != record::entry_hash(&id) {
                    let fault = "the row is a copy of an entry that the game no longer has. Copy another row, or empty \
                                 this cell to make the entry from its cells alone.";
                    return Err((layout.record.unwrap_or_default(), fault.into()));
                }
                (Standing::Deleted, Basis::Export(record))
            }
            _ => {
                let likenesses = self.likenesses.get_or_init(|| Likenesses::of(layout, self.section));
                match likenesses.original(layout, line).map_err(|fault| (layout.id, fault))? {
                    Some(original) => {
                        self.add_copy(importer, line, &id, &original);
                        (Standing::Copy, Basis::Game)
                    }
                    None => {
                        self.add_blank(importer, line, &id);
                        (Standing::Blank, Basis::Game)
                    }
                }
            }
        };
        Ok(Some(SheetRow { layout, line, entry: layout.section.join(&id), standing, basis }))
    }

    /// The id that a line's entry has, or is to have.
    fn id(&mut self, line: &Line) -> Result<Arc<str>, Fault> {
        let layout = self.layout;
        if let Some((stray, _)) = line.cells.iter().find(|(column, _)| *column >= layout.sheet.header.width) {
            return Err((
                *stray,
                "this cell has no header. A comma or a semicolon in a cell needs quotation marks.".into(),
            ));
        }
        let fault = |cause: String| Err((layout.id, cause));
        let typed = match (line.cell(layout.id), layout.text(line, "name")) {
            (Some(Cell::Unusable(cause)), _) => return fault(cause.clone()),
            (Some(Cell::Text(typed)), _) => typed.trim().to_owned(),
            (None, Some(name)) => id_from_name(name, |_| false),
            (None, None) => return fault("the row has neither an id nor a name.".into()),
        };
        let existing = self.existing(&typed);
        if existing.is_none() && !is_identifier(&typed) {
            let rule = "it must start with a letter, and hold only letters, digits and underscores";
            return fault(format!("“{typed}” cannot be an id: {rule}."));
        }
        let key = existing.as_ref().map_or_else(|| typed.to_lowercase(), |id| id.to_string());
        let id = existing.unwrap_or_else(|| (*typed).into());
        match self.seen.insert(key, line.number) {
            Some(row) if line.cell(layout.id).is_none() => {
                fault(format!("the id is empty, and row {row} has “{id}”. Fill it in."))
            }
            Some(row) => fault(format!("row {row} has the id “{id}” too.")),
            None => Ok(id),
        }
    }

    fn record(&mut self, importer: &mut Importer<'_>, line: &'a Line) -> Result<Option<ExportRecord<'a>>, Fault> {
        let Some(column) = self.layout.record.filter(|column| line.cell(*column).is_some()) else { return Ok(None) };
        let fault = |cause: &str| (column, format!("the export record {cause}. Undo that, or empty the cell."));
        let record = ExportRecord::parse(line.text(column)).ok_or_else(|| fault("has been changed"))?;
        if !self.layout.section.section().is_some_and(|section| record.is_of_section(section)) {
            return Err(fault("has been copied from another section"));
        }
        if !record.is_of_game(self.section.root) && !std::mem::replace(&mut self.has_said_foreign, true) {
            importer.pass_over(format!(
                "{}: the row was exported from another game. Each difference from this one is a conflict, and an entry \
                 that it lacks is made from the cells alone.",
                self.layout.sheet.place(line.number, column)
            ));
        }
        Ok(Some(record))
    }

    fn add_copy(&self, importer: &mut Importer<'_>, line: &Line, id: &str, original: &str) {
        let entry = self.section.json().get(original).cloned().unwrap_or_default().without("was");
        let name = self.layout.text(line, "name").map_or_else(|| entry_name(&entry, id), str::to_owned);
        importer.import.added.push(Added { name, original: Some(entry_name(&entry, original)) });
        self.insert(importer, id, entry);
    }

    fn add_blank(&self, importer: &mut Importer<'_>, line: &Line, id: &str) {
        let layout = self.layout;
        let name = layout.text(line, "name").map_or_else(|| entry_name(&Json::Null, id), str::to_owned);
        let mut entry = Json::object([("name", (*name).into())]);
        if let Some(place) = self.section.child(&id.into()).filter(|_| layout.text(line, "extends").is_none()) {
            entry = place.completed(entry);
            // The move that a new enemy starts with gives way to those in its cells.
            let filled = layout.columns.iter().filter(|column| line.cell(column.at).is_some());
            for group in filled.filter_map(|it| Group::of(&place, &it.column.header)) {
                entry = entry.without(group.list());
            }
        }
        importer.import.added.push(Added { name, original: None });
        self.insert(importer, id, entry);
    }

    fn insert(&self, importer: &mut Importer<'_>, id: &str, entry: Json) {
        let path = self.layout.section.join(id);
        // `assign` copies the whole section, which only the first entry of one needs it for.
        let patches = match importer.document.root().at(&self.layout.section).and_then(Json::as_object) {
            Some(_) => vec![Patch::Insert { path, value: entry, position: None }],
            None => importer.root().assign(&path, Some(entry)),
        };
        importer.apply(patches);
    }
}
