//! Which rows and columns the table view shows, and in what order.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;

use roguewright_engine::Number;
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::document::{Json, Section};
use roguewright_files::table::{Column, Table};

use crate::editor::listing::{Filter, Listing};

/// How many columns are shown until the designer chooses.
const USUAL_COLUMNS: usize = 11;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sorting {
    pub header: Arc<str>,
    pub is_descending: bool,
}

#[derive(Default)]
pub struct TableModel {
    pub table: Table,
    /// The revision of the game that `table` is of.
    revision: Option<u64>,
    /// Places in `table.rows`, from the top.
    pub order: Vec<usize>,
    pub sorting: Option<Sorting>,
    /// The order has to be made again.
    pub is_stale: bool,
    /// The columns that suit the rows that this filter lets through. They stay put while those are edited.
    usual: Option<(Filter, Vec<Column>)>,
    /// The columns that the designer has chosen, by section.
    chosen: HashMap<Option<Section>, Vec<Column>>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SortKey {
    Number(Number),
    Words(String),
}

impl TableModel {
    pub fn update(&mut self, section: &Site<'_>, revision: u64) {
        if section.path.section() != self.table.section {
            self.sorting = None;
            self.usual = None;
            self.revision = None;
        }
        if self.revision.replace(revision) != Some(revision) {
            self.table.update(section);
            self.is_stale = true;
        }
    }

    /// While a cell is being typed in, its row stays where it is.
    pub fn arrange(&mut self, section: &Site<'_>, listing: &Listing, is_typing: bool) {
        if is_typing && self.order.iter().all(|row| *row < self.table.rows.len()) || !std::mem::take(&mut self.is_stale)
        {
            return;
        }
        let places = listing.ids.iter().filter_map(|id| section.json().as_object()?.get_index_of(id));
        self.order = places.filter(|row| *row < self.table.rows.len()).collect();
        if let Some(Sorting { header, is_descending }) = &self.sorting {
            let key = |row: &usize| {
                let row = &self.table.rows[*row];
                let cell =
                    row.cell(&section.child(&(&row.id).into())?, header).filter(|cell| *cell.json() != Json::Null)?;
                Some(
                    cell.json()
                        .as_number()
                        .map_or_else(|| SortKey::Words(text::phrase(&cell).to_lowercase()), SortKey::Number),
                )
            };
            // Either way, numbers come before formulas, and empty cells last.
            let class =
                |key: &Option<SortKey>| key.as_ref().map_or(2, |key| u8::from(matches!(key, SortKey::Words(_))));
            let mut keyed: Vec<_> = self.order.iter().map(|row| (key(row), *row)).collect();
            keyed.sort_by(|(a, _), (b, _)| {
                class(a).cmp(&class(b)).then_with(|| if *is_descending { b.cmp(a) } else { a.cmp(b) })
            });
            self.order = keyed.into_iter().map(|(_, row)| row).collect();
        }
        if self.usual.as_ref().is_none_or(|(filter, columns)| *filter != listing.filter || columns.is_empty()) {
            self.usual = Some((listing.filter.clone(), self.fullest_columns()));
        }
    }

    fn fullest_columns(&self) -> Vec<Column> {
        let mut counts = HashMap::<_, usize>::new();
        for header in self.order.iter().flat_map(|row| self.table.rows[*row].filled()) {
            *counts.entry(header).or_default() += 1;
        }
        let filled = self.table.columns.iter().enumerate().filter(|(_, column)| *column.header != *"name");
        let mut filled: Vec<_> = filled.filter(|(_, it)| !it.is_rare || counts.contains_key(&it.header)).collect();
        filled.sort_by_key(|(_, column)| {
            (
                column.is_rare || !counts.contains_key(&column.header),
                column.is_rare,
                Reverse(counts.get(&column.header)),
            )
        });
        filled.truncate(USUAL_COLUMNS);
        filled.sort_by_key(|(place, _)| *place);
        filled.into_iter().map(|(_, column)| column.clone()).collect()
    }

    /// The columns on show, after that of the name.
    pub fn columns(&self) -> &[Column] {
        self.chosen
            .get(&self.table.section)
            .or(self.usual.as_ref().map(|(_, columns)| columns))
            .map_or(&[], |columns| columns)
    }

    pub fn switch_column(&mut self, column: &Column) {
        let mut columns = self.columns().to_vec();
        match columns.iter().position(|shown| shown.header == column.header) {
            Some(place) => drop(columns.remove(place)),
            None => columns.push(column.clone()),
        }
        self.chosen.insert(self.table.section, columns);
    }

    /// Steps a column's sorting on: ascending, descending, and then back to the game's own order.
    pub fn sort_by(&mut self, header: &Arc<str>) {
        self.sorting = match self.sorting.take().filter(|sorting| sorting.header == *header) {
            None => Some(Sorting { header: header.clone(), is_descending: false }),
            Some(sorting) => (!sorting.is_descending).then_some(Sorting { is_descending: true, ..sorting }),
        };
        self.is_stale = true;
    }
}
