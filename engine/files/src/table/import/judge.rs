//! Deciding which of a row's cells are taken.
//!
//! | Since the export, the cell is | and the game's value is | Then |
//! |---|---|---|
//! | the same | the same | nothing happens |
//! | the same | changed | the cell is outdated, and the game keeps its value |
//! | changed | the same, or changed alike | the cell is taken |
//! | changed | changed otherwise | it is a conflict |

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use roguewright_engine::Document;
use roguewright_engine::internal::analysis::{Site, entry_name};
use roguewright_engine::internal::document::{Json, Path};

use super::entries::{Basis, SheetRow, Standing};
use super::layout::SheetColumn;
use super::{Difference, Importer, Side};
use crate::table::cells::{agrees, reading};
use crate::table::numbers::respelled;
use crate::table::record::{ExportRecord, ExportedCell};
use crate::table::sheet::Cell;
use crate::table::{Row, cell_text};

/// What is to be done with a row.
pub struct Plan<'a> {
    pub row: &'a SheetRow<'a>,
    pub name: String,
    pub claims: Vec<Claim<'a>>,
}

/// A cell that the game is to agree with in the end.
pub struct Claim<'a> {
    pub column: &'a SheetColumn,
    /// The header of the cell's place in the entry. It is not the column's if the move has another number by now.
    pub header: Arc<str>,
    /// What the game has before the import. `None` if the cell says the same, and is not to be written.
    pub before: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Leave,
    /// Nothing is written, but other cells must not change it.
    Confirm,
    Take,
    Outdated,
    Conflict,
}

/// A cell of the sheet beside its place in the game.
struct Pair<'a, 's> {
    column: &'a SheetColumn,
    typed: &'a str,
    header: Arc<str>,
    site: Option<Site<'s>>,
    is_in_a_step: bool,
    /// `None` if it was empty then, or the column has been added since.
    exported: Option<ExportedCell<'a>>,
    /// The step that it was exported from cannot be told from the others any more.
    is_astray: bool,
}

pub fn plan<'a>(importer: &mut Importer<'_>, before: &Document, row: &'a SheetRow<'a>) -> Option<Plan<'a>> {
    let SheetRow { layout, line, .. } = row;
    let id: Arc<str> = row.entry.field()?.into();
    let exported: HashMap<_, _> = match row.basis {
        Basis::Export(record) => record.cells().collect(),
        Basis::Game | Basis::Unknown => HashMap::new(),
    };
    if row.standing == Standing::Deleted {
        report_deleted(importer, row, &exported);
        return None;
    }
    let entry = Site::root(before, importer.packages).at(&row.entry)?;
    let places = Row::of(&entry, &id);
    let typed_name = layout.text(line, "name").filter(|_| row.standing != Standing::Existing);
    let name = typed_name.map_or_else(|| entry_name(entry.json(), &id), str::to_owned);

    let mut judged = Vec::new();
    for column in layout.columns.iter().filter(|column| column.at < line.width) {
        if let Some(Cell::Unusable(cause)) = line.cell(column.at) {
            importer.faults.push(format!("{}: {cause}", layout.place(line, column)));
            continue;
        }
        let pair = Pair::of(column, line.text(column.at), exported.get(&*column.hash).copied(), &places, &entry);
        let verdict = match row.basis {
            Basis::Export(record) => pair.against_export(row, record),
            Basis::Game => pair.against_game(importer, row),
            Basis::Unknown => pair.against_nothing(row),
        };
        judged.push((verdict, pair));
    }

    // A named number may stand in several columns. It is asked about once, and not at all if another cell sets it.
    judged.sort_by_key(|(verdict, _)| (*verdict == Verdict::Outdated, *verdict == Verdict::Conflict));
    let mut spoken_for = HashSet::<Path>::new();
    let mut asked = HashSet::new();
    let mut claims = Vec::new();
    for (verdict, pair) in judged.into_iter().filter(|(verdict, _)| *verdict != Verdict::Leave) {
        let path = pair.site.as_ref().map(|site| site.path.clone());
        let is_first = path.clone().is_none_or(|path| spoken_for.insert(path));
        let is_claimed = match verdict {
            Verdict::Outdated if !is_first => false,
            // A new copy has no later edits to protect, so it becomes what its row says.
            Verdict::Outdated if row.standing == Standing::Copy => true,
            Verdict::Conflict if path.is_some_and(|path| !asked.insert((path, pair.typed))) => false,
            Verdict::Outdated | Verdict::Conflict => pair.ask(importer, row, &name, verdict) == Some(Side::Sheet),
            _ => true,
        };
        if is_claimed {
            let before = (verdict != Verdict::Confirm).then(|| pair.site.as_ref().map(cell_text).unwrap_or_default());
            claims.push(Claim { column: pair.column, header: pair.header, before });
        }
    }
    Some(Plan { row, name, claims })
}

fn is_as_exported(typed: &str, exported: Option<ExportedCell<'_>>) -> bool {
    exported
        .map_or(typed.is_empty(), |cell| cell.was(typed) || respelled(typed).is_some_and(|number| cell.was(&number)))
}

/// An old sheet does not bring a deleted entry back. If its row has been changed, that is a conflict.
fn report_deleted(importer: &mut Importer<'_>, row: &SheetRow<'_>, exported: &HashMap<&str, ExportedCell<'_>>) {
    let SheetRow { layout, line, .. } = row;
    let name = layout.text(line, "name").unwrap_or(line.text(layout.id));
    let place = layout.sheet.place(line.number, layout.id);
    let mut columns = layout.columns.iter().filter(|column| column.at < line.width);
    let Some(changed) = columns.find(|it| !is_as_exported(line.text(it.at), exported.get(&*it.hash).copied())) else {
        importer.import.notes.push(format!("{place}: the game no longer has {name}, so the row is passed over."));
        return;
    };
    let key = layout.key(line, changed.at);
    let chosen = importer.choices.cells.get(&key).copied().or(importer.choices.conflicts);
    if chosen == Some(Side::Sheet) {
        let way_on = "Delete the row, or empty its export record to make the entry anew from its cells.";
        importer.faults.push(format!("{place}: the game no longer has {name}. {way_on}"));
    }
    importer.import.conflicts.push(Difference {
        key,
        place: layout.sheet.place(line.number, changed.at),
        name: name.into(),
        column: changed.column.label.clone(),
        game: None,
        sheet: line.text(changed.at).into(),
        chosen,
    });
}

impl<'a, 's> Pair<'a, 's> {
    fn of(
        column: &'a SheetColumn,
        typed: &'a str,
        exported: Option<ExportedCell<'a>>,
        places: &Row,
        entry: &Site<'s>,
    ) -> Self {
        let mut header = column.column.header.clone();
        let mut is_astray = false;
        if let Some(cell) = exported.filter(|cell| cell.is_in_a_step() && !column.is_renamed) {
            let mut candidates = places.place(&header).into_iter().chain(&places.places);
            match candidates.find(|place| places.step(place).is_some_and(|step| cell.is_in_step(&step))) {
                Some(place) => header = place.header.clone(),
                None => is_astray = true,
            }
        }
        let is_in_a_step = places.place(&header).is_some_and(|place| place.is_in_a_step());
        Self { column, typed, site: places.cell(entry, &header), header, is_in_a_step, exported, is_astray }
    }

    fn agrees(&self, row: &SheetRow<'_>) -> bool {
        self.site.as_ref().map_or(self.typed.is_empty(), |site| agrees(site, self.typed, row.layout.sheet.mark))
    }

    /// The entry has the value from its base, or the upgrade from its card.
    fn is_inherited(&self) -> bool {
        self.site.as_ref().is_some_and(|site| site.value.is_some() && site.root.at(&site.path).is_none())
    }

    fn against_export(&self, row: &SheetRow<'_>, record: ExportRecord<'_>) -> Verdict {
        let read = || reading(self.site.as_ref()?, self.typed, row.layout.sheet.mark).ok();
        let is_unchanged = is_as_exported(self.typed, self.exported)
            || self.exported.is_some_and(|cell| read().is_some_and(|read| cell.was(&read)));
        let Some(site) = &self.site else {
            return match self.exported {
                _ if is_unchanged || self.typed.is_empty() => Verdict::Leave,
                Some(_) => Verdict::Conflict,
                None => Verdict::Take,
            };
        };
        if is_unchanged {
            return if self.exported.is_none() || self.agrees(row) {
                Verdict::Leave
            } else if !record.is_of_game(site.root) {
                Verdict::Conflict
            } else if self.is_inherited() || self.is_astray {
                Verdict::Leave
            } else {
                Verdict::Outdated
            };
        }
        // A named number that is emptied in a variant follows the base again.
        if self.typed.is_empty() && self.is_inherited() && site.path.parent().field() == Some("numbers") {
            return Verdict::Leave;
        }
        let game_is_unchanged = match self.exported {
            Some(cell) => cell.was(&cell_text(site)),
            None => site.root.at(&site.path).is_none_or(|value| *value == Json::Null),
        };
        let is_safe = !self.is_astray && (game_is_unchanged || row.standing == Standing::Copy);
        if is_safe || self.agrees(row) { Verdict::Take } else { Verdict::Conflict }
    }

    fn against_game(&self, importer: &mut Importer<'_>, row: &SheetRow<'_>) -> Verdict {
        if !self.typed.is_empty() {
            let is_settled = row.standing != Standing::Blank && self.agrees(row);
            return if is_settled { Verdict::Confirm } else { Verdict::Take };
        }
        // A sheet that was typed has many empty cells, and they mean no more at a second import than at the first.
        let Some(site) = self.site.as_ref().filter(|_| !self.agrees(row) && !self.is_inherited()) else {
            return Verdict::Leave;
        };
        let is_needed = site.field.as_ref().is_some_and(|field| field.is_required());
        if !is_needed && !self.is_in_a_step && *self.header != *"name" {
            return Verdict::Take;
        }
        if row.standing == Standing::Existing {
            let place = row.layout.place(row.line, self.column);
            importer.import.notes.push(format!("{place}: the cell is empty, so the game keeps {}.", cell_text(site)));
        }
        Verdict::Leave
    }

    fn against_nothing(&self, row: &SheetRow<'_>) -> Verdict {
        if self.typed.is_empty() || self.agrees(row) { Verdict::Leave } else { Verdict::Conflict }
    }

    /// Lists the cell for the designer, and returns the side that they have chosen, if they have.
    fn ask(&self, importer: &mut Importer<'_>, row: &SheetRow<'_>, name: &str, verdict: Verdict) -> Option<Side> {
        let key = row.layout.key(row.line, self.column.at);
        let (list, otherwise) = match verdict {
            Verdict::Conflict => (&mut importer.import.conflicts, importer.choices.conflicts),
            _ => (&mut importer.import.outdated, Some(Side::Game)),
        };
        let chosen = importer.choices.cells.get(&key).copied().or(otherwise);
        let label = &self.column.column.label;
        list.push(Difference {
            key,
            place: row.layout.sheet.place(row.line.number, self.column.at),
            name: name.into(),
            column: if self.is_astray && self.site.is_some() {
                format!("{label} (steps changed)")
            } else {
                label.clone()
            },
            game: self.site.as_ref().map(cell_text),
            sheet: self.typed.into(),
            chosen,
        });
        chosen
    }
}
