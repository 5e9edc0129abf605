//! A section as a table with a row for each entry, for the studio's table view and for spreadsheets.
//!
//! `places` says which value stands in which column, and `cells` how a value reads as text. On that rest `export`
//! and `import`, which meet the two file formats in `sheet`, and each other in the `record` that each row carries.

mod cells;
mod delimited;
mod export;
mod guard;
mod headers;
mod import;
mod numbers;
mod places;
mod record;
pub(crate) mod sheet;
mod workbook;

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

pub use cells::{adjusted, cell_text};
pub use delimited::figures as csv;
pub use export::{Format, sections_in_use, to_csv, to_workbook};
use foldhash::fast::RandomState;
pub use import::{Added, CellChange, CellKey, Choices, Difference, Side, TableImport, holds_no_work};
use places::Place;
use roguewright_engine::internal::analysis::{Site, whole_entry};
use roguewright_engine::internal::document::{Json, Section};
pub use sheet::{SheetError, Spreadsheet};

#[derive(Clone, Debug, Default)]
pub struct Table {
    /// `None` until the table has been made from a section.
    pub section: Option<Section>,
    /// What matters most comes first. The id is not among them.
    pub columns: Vec<Column>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug)]
pub struct Column {
    /// What a spreadsheet calls it, such as `cost.energy` or `program.damage`.
    pub header: Arc<str>,
    pub label: String,
    /// Whether this is one of the fields that a form folds away.
    pub is_rare: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub id: Arc<str>,
    whole: Json,
    /// Where the entry has values, in the order of their declarations.
    places: Vec<Place>,
}

impl Row {
    fn unread(id: &Arc<str>) -> Self {
        Self { id: id.clone(), whole: Json::Null, places: Vec::new() }
    }

    fn of(entry: &Site<'_>, id: &Arc<str>) -> Self {
        Self { id: id.clone(), whole: entry.json().clone(), places: places::of(entry) }
    }

    /// The value in a column, or the empty place for one. `None` if the entry has no such step, or no upgrade.
    pub fn cell<'a>(&self, entry: &Site<'a>, header: &str) -> Option<Site<'a>> {
        match self.place(header) {
            Some(place) => entry.at(&place.path),
            None => places::field(entry, header),
        }
    }

    /// The place that has this header, or this flat header.
    fn place(&self, header: &str) -> Option<&Place> {
        self.places.iter().find(|place| *place.header == *header || place.flat_header.as_deref() == Some(header))
    }

    /// What tells a place in a program from all others, also after moves have changed their order. It changes when a
    /// step like it is added or taken out, since there is then no telling which is which. `None` for a plain field.
    fn step(&self, place: &Place) -> Option<String> {
        if !place.is_in_a_step() {
            return None;
        }
        let alike =
            self.places.iter().filter(|other| places::stem(&other.header) == places::stem(&place.header)).count();
        let unnumbered: Vec<_> = place.header.split('.').filter(|part| part.parse::<usize>().is_err()).collect();
        Some(format!("{} of {alike} in {}", unnumbered.join("."), place.row_name.as_deref().unwrap_or_default()))
    }

    /// The headers of the columns in which it has something of its own.
    pub fn filled(&self) -> impl Iterator<Item = &Arc<str>> {
        self.places.iter().filter(|place| place.is_own).map(|place| &place.header)
    }
}

impl Table {
    /// `section` is the site of a whole section.
    pub fn of(section: &Site<'_>) -> Self {
        let mut table = Self::default();
        table.update(section);
        table
    }

    /// Looks only at the entries that have changed.
    pub fn update(&mut self, section: &Site<'_>) {
        let is_same = self.section == section.path.section();
        self.section = section.path.section();
        let ids = || section.json().fields().map(|(id, _)| id);
        let is_in_step = |(row, id): (&Row, &Arc<str>)| Arc::ptr_eq(&row.id, id) || row.id == *id;
        let has_same_rows = is_same && self.rows.len() == ids().count() && self.rows.iter().zip(ids()).all(is_in_step);
        if !has_same_rows {
            let mut known: HashMap<_, _, RandomState> =
                self.rows.drain(..).filter(|_| is_same).map(|row| (row.id.clone(), row)).collect();
            self.rows.extend(ids().map(|id| known.remove(id).unwrap_or_else(|| Row::unread(id))));
        }
        let mut has_same_columns = has_same_rows;
        for (row, (id, entry)) in self.rows.iter_mut().zip(section.json().fields()) {
            let is_current = row.whole.is_identical(&whole_entry(section.json(), entry));
            if let Some(entry) = (!is_current).then(|| section.child(&id.into())).flatten() {
                let former = std::mem::replace(row, Row::of(&entry, id));
                has_same_columns &= former.filled().eq(row.filled());
            }
        }
        if !has_same_columns {
            self.columns = self.columns_for(section, self.rows.iter().flat_map(Row::filled));
        }
    }

    /// Whether a column that so many rows have deserves a place near the front.
    fn is_common(&self, rows: usize) -> bool {
        const ONE_IN: usize = 8;
        rows * ONE_IN >= self.rows.len()
    }

    /// The columns, with the numbers of moves and rules counted through their whole list.
    fn flat_columns(&self, section: &Site<'_>) -> Vec<Column> {
        let own = self.rows.iter().flat_map(|row| &row.places).filter(|place| place.is_own);
        // The name of a move has no flat header.
        let flat = own.filter_map(|it| it.flat_header.as_ref().or(it.row_name.is_none().then_some(&it.header)));
        self.columns_for(section, flat)
    }

    /// The declared columns, and those that are `filled`. That has a header once for each row that has it.
    fn columns_for<'a>(&self, section: &Site<'_>, filled: impl Iterator<Item = &'a Arc<str>>) -> Vec<Column> {
        let Some(blank) = places::blank(section) else { return Vec::new() };

        // Each header, with how many rows have it.
        let mut headers: Vec<_> = places::declared(&blank).into_iter().map(|header| (header, 0_usize)).collect();
        let mut index: HashMap<_, _, RandomState> =
            headers.iter().enumerate().map(|(at, (header, _))| (header.clone(), at)).collect();
        for header in filled {
            let at = index.get(header).copied().unwrap_or_else(|| {
                index.insert(header.clone(), headers.len());
                headers.push((header.clone(), 0));
                headers.len() - 1
            });
            headers[at].1 += 1;
        }
        let mut columns: Vec<_> =
            headers.into_iter().map(|(header, count)| (headers::describe(&blank, header), count)).collect();
        // A number that many rows have, such as damage, follows the name and the field after that.
        let place_of_number = |count| if self.is_common(count) { 1 } else { usize::MAX };
        columns.sort_by_cached_key(|((column, position), count)| {
            let rank = match (headers::Group::of(&blank, &column.header), position) {
                // A group's columns stay together, after the fields.
                (Some(group), _) => (usize::MAX - 1, Some(group.order()), Some(Reverse(*count))),
                (None, Some(position)) => (*position, None, None),
                (None, None) => (place_of_number(*count), None, Some(Reverse(*count))),
            };
            (column.is_rare, rank)
        });
        columns.into_iter().map(|((column, _), _)| column).collect()
    }
}
