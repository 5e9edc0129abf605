//! A spreadsheet's cells as they are read, whether from CSV or from a workbook.
//!
//! A file has sheets, and a sheet has a header and the lines below it. Lines hold only their filled cells, so a sparse
//! sheet costs no more than what is in it. Nothing here knows a game.

use roguewright_engine::internal::limits::ENTRIES;

use super::numbers::DecimalMark;
use super::{delimited, workbook};
use crate::encoding::{Encoding, NotText};

/// Rows times columns, in all the sheets of a file together.
pub const MOST_CELLS: usize = 10_000_000;
/// As many as a spreadsheet program has.
pub const MOST_COLUMNS: usize = 16_384;
/// The header is looked for among so many filled rows.
pub const MOST_ROWS_ABOVE: usize = 50;
/// The header of the column that says which entry a row is.
pub const ID: &str = "id";

/// A CSV file or a workbook.
#[derive(Clone, Debug)]
pub struct Spreadsheet {
    pub(crate) sheets: Vec<Sheet>,
    /// The names of a workbook's other sheets, which have no column of ids.
    pub(super) others: Vec<String>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum SheetError {
    #[error(transparent)]
    NotText(#[from] NotText),
    #[error("{0}")]
    Unreadable(String),
}

#[derive(Clone, Debug)]
pub struct Sheet {
    /// The name on the sheet's tab. A CSV file has none.
    pub name: Option<String>,
    pub header: Line,
    /// The lines below the header, without the empty ones.
    pub lines: Vec<Line>,
    pub mark: DecimalMark,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// The row's number, as a spreadsheet counts.
    pub number: usize,
    /// The filled cells with their columns, from the left.
    pub cells: Vec<(usize, Cell)>,
    /// A line of CSV may end early. What lies beyond is missing, which is not the same as empty.
    pub width: usize,
}

#[derive(Clone, Debug)]
pub enum Cell {
    /// A number too, as it would be typed.
    Text(String),
    /// Why nothing can be made of it, as with a date or a failed formula.
    Unusable(String),
}

impl Spreadsheet {
    /// What kind of file it is shows in its first bytes. `encoding` matters only to CSV.
    pub fn read(bytes: &[u8], encoding: Encoding) -> Result<Self, SheetError> {
        if workbook::is_workbook(bytes) {
            return workbook::read(bytes).map_err(SheetError::Unreadable);
        }
        let sheet = delimited::read(&encoding.decode(bytes)?).map_err(SheetError::Unreadable)?;
        Ok(Self { sheets: vec![sheet], others: Vec::new() })
    }
}

impl Sheet {
    /// "Row 4, column AB", after the sheet's name if it has one.
    pub fn place(&self, row: usize, column: usize) -> String {
        match &self.name {
            Some(name) => format!("{name}, row {row}, column {}", column_letters(column)),
            None => format!("Row {row}, column {}", column_letters(column)),
        }
    }

    /// The first column with this header.
    pub fn column(&self, header: &str) -> Option<usize> {
        self.header.headers().find(|(_, typed)| plain(typed) == header).map(|(column, _)| column)
    }

    pub fn cell_count(&self) -> usize {
        self.lines.len().saturating_mul(self.header.cells.len())
    }
}

impl Line {
    pub fn cell(&self, column: usize) -> Option<&Cell> {
        let found = self.cells.binary_search_by_key(&column, |(column, _)| *column).ok()?;
        Some(&self.cells[found].1)
    }

    /// Without the spaces around it. It is empty unless the cell is usable.
    pub fn text(&self, column: usize) -> &str {
        match self.cell(column) {
            Some(Cell::Text(text)) => text.trim(),
            _ => "",
        }
    }

    /// The cells, read as headers. A workbook's header has a label above it in the same cell, which is left off.
    pub fn headers(&self) -> impl Iterator<Item = (usize, &str)> {
        self.cells.iter().map(|(column, _)| (*column, self.text(*column).lines().last().unwrap_or_default().trim()))
    }

    /// How much it looks like the header. Of the lines that have the cell `id`, the fullest is taken.
    pub fn header_rating(&self) -> Option<usize> {
        self.headers().any(|(_, typed)| typed.eq_ignore_ascii_case(ID)).then_some(self.cells.len())
    }
}

/// Case, spaces and underscores make no difference to a header.
pub fn plain(header: &str) -> String {
    let lower = header.to_lowercase();
    let words = lower.split(|letter: char| letter.is_whitespace() || letter == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_")
}

/// `A` for 0, and `AA` for 26.
pub fn column_letters(column: usize) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    letters.into_iter().rev().collect()
}

/// Whether a sheet with so many filled rows, and a file with so many cells, may be read.
pub fn check_size(rows: usize, cells: usize) -> Result<(), String> {
    if rows > ENTRIES + MOST_ROWS_ABOVE {
        Err(format!("There are more rows than the limit of {ENTRIES} entries."))
    } else if cells > MOST_CELLS {
        Err(format!("There are more cells than the limit of {} million.", MOST_CELLS / 1_000_000))
    } else {
        Ok(())
    }
}

pub fn no_header() -> String {
    format!("No row has the header “{ID}”. Export the table to see how it should look.")
}

pub fn failed_formula(shown: &str) -> Cell {
    Cell::Unusable(format!("The cell's formula has failed with {shown}. Mend it, or type the value."))
}
