//! Reading a workbook cell by cell, so that the space between its cells costs nothing.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, Xlsx};
use roguewright_engine::internal::limits::DOCUMENT_BYTES;

use super::{COMPOUND_SIGNATURE, LISTS, check_unzipped_size, unreadable};
use crate::table::guard::unguarded;
use crate::table::numbers::{DecimalMark, unmistakable};
use crate::table::sheet::{self, Cell, ID, Line, MOST_COLUMNS, MOST_ROWS_ABOVE, Sheet, Spreadsheet};

const MOST_SHEETS: usize = 100;

type Workbook<'a> = Xlsx<Cursor<&'a [u8]>>;

/// What has been read so far. One string may stand in any number of cells, so the file's size is no bound on this.
#[derive(Default)]
struct Tally {
    cells: usize,
    text_bytes: usize,
}

pub fn read(bytes: &[u8]) -> Result<Spreadsheet, String> {
    if bytes.starts_with(COMPOUND_SIGNATURE) {
        return Err("It is an .xls workbook, or has a password. Save it as .xlsx, without one.".into());
    }
    check_unzipped_size(bytes)?;
    let mut workbook = Workbook::new(Cursor::new(bytes)).map_err(unreadable)?;
    let tabs = workbook.sheets_metadata().to_vec();
    if tabs.len() > MOST_SHEETS {
        return Err(format!("There are more sheets than the limit of {MOST_SHEETS}."));
    }
    let mut file = Spreadsheet { sheets: Vec::new(), others: Vec::new() };
    let mut tally = Tally::default();
    for tab in tabs.into_iter().filter(|tab| tab.typ == SheetType::WorkSheet && tab.name != LISTS) {
        let mut lines = lines(&mut workbook, &tab.name, &mut tally)?;
        let rated = lines.iter().take(MOST_ROWS_ABOVE).enumerate();
        let rated = rated.filter_map(|(index, line)| Some((index, line.header_rating()?)));
        match rated.min_by_key(|(_, rating)| std::cmp::Reverse(*rating)) {
            Some((index, _)) => {
                let mut below = lines.split_off(index + 1);
                let header = lines.swap_remove(index);
                if !has_labels(&header) {
                    take_guards_off(&mut below);
                }
                // A number that was typed as text may be from any locale.
                file.sheets.push(Sheet { name: Some(tab.name), header, lines: below, mark: DecimalMark::Unknown });
            }
            None if lines.is_empty() => {}
            None => file.others.push(tab.name),
        }
    }
    sheet::check_size(0, file.sheets.iter().map(Sheet::cell_count).fold(0, usize::saturating_add))?;
    if file.sheets.is_empty() { Err(sheet::no_header()) } else { Ok(file) }
}

/// Whether the sheet was exported as a workbook, which has a label above the header of its ids.
fn has_labels(header: &Line) -> bool {
    header.headers().any(|(column, typed)| typed == ID && header.text(column) != typed)
}

/// A sheet that was exported as CSV, and then saved as a workbook, still has its apostrophes.
fn take_guards_off(lines: &mut [Line]) {
    for (_, cell) in lines.iter_mut().flat_map(|line| &mut line.cells) {
        if let Cell::Text(text) = cell {
            *text = unguarded(text);
        }
    }
}

/// The lines that have something in them, hidden or filtered out as they may be.
fn lines(workbook: &mut Workbook<'_>, name: &str, tally: &mut Tally) -> Result<Vec<Line>, String> {
    let mut rows = BTreeMap::<u32, Vec<(usize, Cell)>>::new();
    let mut add = |(row, column): (u32, u32), cell: Option<Cell>| {
        tally.cells += 1;
        if let Some(cell) = cell {
            let (Cell::Text(text) | Cell::Unusable(text)) = &cell;
            tally.text_bytes += text.len();
            if !text.trim().is_empty() {
                rows.entry(row).or_default().push((column as usize, cell));
            }
        }
        if tally.text_bytes > DOCUMENT_BYTES {
            return Err(format!("The cells hold more text than the limit of {} MiB.", DOCUMENT_BYTES >> 20));
        }
        sheet::check_size(rows.len(), tally.cells)
    };

    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    let formats = reader.styles().iter().map(|style| style.number_format.as_ref());
    let percent_styles: Vec<_> = formats.map(|format| format.is_some_and(|it| is_percent(&it.format_code))).collect();
    while let Some((found, style)) = reader.next_cell_with_style_id().map_err(unreadable)? {
        add(found.get_position(), cell(found.get_value(), percent_styles.get(style) == Some(&true)))?;
    }
    drop(reader);

    // A script may write a formula without its result, which must not pass for an empty cell.
    let mut reader = workbook.worksheet_cells_reader(name).map_err(unreadable)?;
    while let Some(found) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
        if found.formula.is_some() && found.value == DataRef::Empty {
            let cause = "The cell's formula has no result yet. Open the workbook in a spreadsheet, and save it.";
            add(found.pos, Some(Cell::Unusable(cause.into())))?;
        }
    }

    let line = |(row, mut cells): (u32, Vec<(usize, Cell)>)| {
        cells.sort_by_key(|(column, _)| *column);
        Line { number: row as usize + 1, cells, width: MOST_COLUMNS }
    };
    Ok(rows.into_iter().map(line).collect())
}

/// Whether a number format shows 0.5 as 50%. A sign that is quoted or escaped is mere text.
fn is_percent(format: &str) -> bool {
    format.replace("\\%", "").split('"').step_by(2).any(|unquoted| unquoted.contains('%'))
}

fn cell(value: &DataRef<'_>, is_percent: bool) -> Option<Cell> {
    let text = match value {
        DataRef::Empty => return None,
        DataRef::String(text) => text.replace("\r\n", "\n"),
        DataRef::SharedString(text) => text.replace("\r\n", "\n"),
        DataRef::Bool(flag) => flag.to_string(),
        DataRef::Int(number) => number.to_string(),
        DataRef::Float(number) if is_percent => format!("{}%", digits(number * 100.0)),
        DataRef::Float(number) => digits(*number),
        DataRef::Error(error) => return Some(sheet::failed_formula(&error.to_string())),
        DataRef::DateTime(_) | DataRef::DateTimeIso(_) | DataRef::DurationIso(_) => {
            let cause = "The spreadsheet has made a date or a time of this. Clear the cell's format and type it again: \
                         a range as “3 to 5”, and text with an apostrophe before it.";
            return Some(Cell::Unusable(cause.into()));
        }
    };
    Some(Cell::Text(text))
}

/// To the six places that a game's numbers have, which also takes off the noise in a formula's result.
fn digits(number: f64) -> String {
    unmistakable(format!("{number:.6}").trim_end_matches('0').trim_end_matches('.'))
}
