//! Sections on their way to a spreadsheet.
//!
//! A section becomes a [`Grid`] of typed values, with a [record](super::record) in each row, and the grid is written in
//! one of two formats. A workbook is for people: it has only the columns in use, and those of moves and rules are named
//! after them. CSV is also read by programs, so its headers do not depend on what is in use.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};

use super::numbers::is_digits;
use super::record::{self, Recorder};
use super::sheet::{self, ID, MOST_COLUMNS};
use super::{Column, Row, Table, cell_text, delimited, headers, places, workbook};

/// A spreadsheet rounds a number with more digits.
const MOST_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Workbook,
    Csv,
}

impl Format {
    /// The one that a file's name asks for.
    pub fn of(file: &Path) -> Self {
        if file.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xlsx")) {
            Self::Workbook
        } else {
            Self::Csv
        }
    }
}

pub struct Grid {
    pub name: String,
    pub columns: Vec<GridColumn>,
    /// Each starts with its id.
    pub rows: Vec<Vec<Value>>,
}

pub struct GridColumn {
    pub header: Arc<str>,
    pub label: String,
    pub content: Content,
    /// What a dropdown offers.
    pub options: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Text,
    /// Or a formula that gives one.
    Number,
    /// Several options, with commas between them.
    List,
    Record,
}

#[derive(Clone, Debug)]
pub enum Value {
    /// The entry has no such step, or no upgrade.
    NoPlace,
    Text(String),
    Number(String),
}

impl Value {
    fn of(site: &Site<'_>) -> Self {
        let text = cell_text(site);
        if places::is_number(&site.shape) && is_exact_number(&text) { Self::Number(text) } else { Self::Text(text) }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::NoPlace => "",
            Self::Text(text) | Self::Number(text) => text,
        }
    }
}

/// Whether it is a plain number, which a spreadsheet can hold without changing it.
pub fn is_exact_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let count = digits.bytes().filter(u8::is_ascii_digit).count();
    is_digits(whole) && is_digits(fraction) && (whole.len() == 1 || !whole.starts_with('0')) && count <= MOST_DIGITS
}

/// One section as CSV.
pub fn to_csv((game, packages): (&Document, &Packages), section: Section) -> Result<Vec<u8>, String> {
    let grid = Grid::of(game, packages, section, Format::Csv)?;
    let header = grid.columns.iter().map(|column| Value::Text(column.header.to_string())).collect();
    delimited::write([header].into_iter().chain(grid.rows)).map_err(|error| error.to_string())
}

/// A workbook with a sheet for each of these sections. It opens on `first`, if that is among them.
pub fn to_workbook(
    (game, packages): (&Document, &Packages),
    sections: &[Section],
    first: Option<Section>,
) -> Result<Vec<u8>, String> {
    let mut grids = Vec::new();
    for section in sections {
        grids.push(Grid::of(game, packages, *section, Format::Workbook)?);
    }
    if grids.is_empty() {
        return Err("The game has no entries yet.".into());
    }
    sheet::check_size(0, grids.iter().map(|grid| (grid.rows.len() + 1) * grid.columns.len()).sum())?;
    workbook::write(&grids, sections.iter().position(|section| Some(*section) == first).unwrap_or(0))
}

/// The sections that have entries, and `also`.
pub fn sections_in_use(game: &Document, also: Option<Section>) -> Vec<Section> {
    let has_entries = |section| game.root().section(section).is_some_and(|entries| entries.fields().next().is_some());
    Section::ALL.into_iter().filter(|section| has_entries(*section) || Some(*section) == also).collect()
}

pub(super) fn section_site<'a>(
    game: &'a Document,
    packages: &'a Packages,
    section: Section,
) -> Result<Site<'a>, String> {
    let site = Site::root(game, packages).field(section.id()).filter(|site| matches!(site.shape, Shape::Section(_)));
    site.ok_or_else(|| format!("There is no section “{section}”."))
}

impl Grid {
    fn of(game: &Document, packages: &Packages, wanted: Section, format: Format) -> Result<Self, String> {
        let section = &section_site(game, packages, wanted)?;
        let table = Table::of(section);
        let name = packages.section(wanted).map(|record| record.plural.clone()).unwrap_or_default();
        let columns = match format {
            Format::Workbook => columns_in_use(&table, section),
            Format::Csv => table.flat_columns(section),
        };
        // Two more columns hold the id and the record.
        let width = columns.len() + 2;
        if width > MOST_COLUMNS {
            return Err(format!("{name}: there are more columns than the limit of {MOST_COLUMNS}."));
        }
        sheet::check_size(table.rows.len(), (table.rows.len() + 1) * width)?;

        let id = GridColumn { header: ID.into(), label: "Id".into(), content: Content::Text, options: Vec::new() };
        let described = columns.iter().map(|column| GridColumn::of(column, &table, section));
        let mut grid = Self { name, columns: [id].into_iter().chain(described).collect(), rows: Vec::new() };
        // In a workbook the record follows the name, where whatever is copied or sorted of a row takes it along.
        let record_at = if format == Format::Workbook { grid.columns.len().min(2) } else { grid.columns.len() };
        let (header, label) = (record::HEADER.into(), record::LABEL.into());
        grid.columns.insert(record_at, GridColumn { header, label, content: Content::Record, options: Vec::new() });
        for row in &table.rows {
            let Some(entry) = section.child(&(&row.id).into()) else { continue };
            let mut recorder = Recorder::new(section.root, wanted, &row.id);
            let mut values = vec![Value::Text(row.id.to_string())];
            for Column { header, .. } in &columns {
                let value = row.cell(&entry, header).map_or(Value::NoPlace, |site| Value::of(&site));
                if !value.text().trim().is_empty() {
                    recorder.add(header, value.text(), row.place(header).and_then(|place| row.step(place)).as_deref());
                }
                values.push(value);
            }
            values.insert(record_at, Value::Text(recorder.finish()));
            grid.rows.push(values);
        }
        Ok(grid)
    }
}

/// Columns that many rows have come first. A section with no entries gets the columns that its form shows.
fn columns_in_use(table: &Table, section: &Site<'_>) -> Vec<Column> {
    let filled = || table.rows.iter().flat_map(headers_in_use);
    let mut counts = HashMap::<_, usize>::new();
    for header in filled() {
        *counts.entry(header).or_default() += 1;
    }
    let mut columns = table.columns_for(section, filled());
    let is_name = |column: &Column| *column.header == *"name";
    columns.retain(|it| is_name(it) || counts.contains_key(&it.header) || table.rows.is_empty() && !it.is_rare);
    let is_common = |column: &Column| table.is_common(counts.get(&column.header).copied().unwrap_or(0));
    columns.sort_by_key(|column| (!is_name(column), column.is_rare, !is_common(column)));
    columns
}

/// A named number goes under the step that it stands in, if it does. Then one column has the damage of all cards,
/// whatever each calls it.
fn headers_in_use(row: &Row) -> impl Iterator<Item = &Arc<str>> {
    row.places.iter().filter(|place| place.is_own).map(|own| {
        let step = row.places.iter().find(|place| place.is_in_a_step() && place.path == own.path);
        &step.unwrap_or(own).header
    })
}

impl GridColumn {
    fn of(column: &Column, table: &Table, section: &Site<'_>) -> Self {
        let blank = places::blank(section);
        let own = column.header.trim_start_matches(places::UPGRADE);
        let in_a_row =
            || table.rows.iter().find_map(|row| row.cell(&section.child(&(&row.id).into())?, &column.header));
        let site = blank.as_ref().and_then(|blank| places::field(blank, own)).or_else(in_a_row);
        let content = match site.as_ref().map(|site| &site.shape) {
            Some(shape) if places::is_number(shape) => Content::Number,
            Some(Shape::List(_)) => Content::List,
            _ => Content::Text,
        };
        let options = site.map(|site| options(&site, &site.shape)).unwrap_or_default();

        // Where the first move of all that have one is Bite, the label says so. Otherwise a column has each one's name.
        let mut names = table.rows.iter().filter_map(|row| row.place(&column.header)?.row_name.as_deref());
        let shared = names.next().filter(|first| !first.is_empty() && names.all(|name| name == *first));
        let label = match shared.filter(|_| content == Content::Number) {
            Some(name) => headers::with_row_name(&column.label, name),
            None => column.label.clone(),
        };
        Self { header: column.header.clone(), label, content, options }
    }
}

fn options(site: &Site<'_>, shape: &Shape) -> Vec<String> {
    match shape {
        Shape::Flag => vec!["yes".into(), "no".into()],
        Shape::Choice(choices) => choices.iter().map(|choice| choice.id.clone()).collect(),
        Shape::Reference(target) => site.candidates(target).map(|(id, _)| id.to_string()).collect(),
        Shape::List(item) => options(site, item),
        _ => Vec::new(),
    }
}
