//! Laying sections out as a workbook: a sheet for each, with typed cells, dropdowns and a frozen header.

use rust_xlsxwriter::{
    Color, DataValidation, DataValidationErrorStyle, DocProperties, Format, FormatAlign, FormatBorder, Formula,
    IgnoreError, Workbook, Worksheet, XlsxError,
};

use super::{AUTHOR, LISTS, check_unzipped_size};
use crate::table::export::{Content, Grid, GridColumn, Value};
use crate::table::sheet::column_letters;

/// Dropdowns reach so far below the last entry, for rows that are added.
const SPARE_ROWS: u32 = 500;
/// The id and the name stay in view.
const FROZEN_COLUMNS: u16 = 2;
/// The least and the greatest width of a column, in letters.
const COLUMN_WIDTHS: (usize, usize) = (9, 40);
/// The height of the first row in points: two lines of a label, and two of a header.
const HEADER_HEIGHT: u32 = 52;
/// The most that a spreadsheet program takes in one cell.
const MOST_LETTERS: usize = 32_767;

const HEADER_FILL: Color = Color::RGB(0x2a2e37);
const HEADER_KEY_INK: Color = Color::RGB(0xb4bcc9);
const FAINT_INK: Color = Color::RGB(0xb8bcc4);
const NO_PLACE_LINE: Color = Color::RGB(0xdadce0);
const NO_PLACE_FILL: Color = Color::RGB(0xf0f1f3);

/// `first` is the place of the sheet that it opens on.
pub fn write(grids: &[Grid], first: usize) -> Result<Vec<u8>, String> {
    let mut workbook = Workbook::new();
    workbook.set_properties(&DocProperties::new().set_author(AUTHOR));
    let mut lists = Vec::new();
    for (index, grid) in grids.iter().enumerate() {
        check_lengths(grid)?;
        let sheet = workbook.add_worksheet().set_active(index == first);
        write_grid(sheet, grid, &mut lists).map_err(|cause| format!("{}: {cause}", grid.name))?;
    }
    if !lists.is_empty() {
        write_lists(workbook.add_worksheet(), &lists).map_err(|cause| cause.to_string())?;
    }
    let bytes = workbook.save_to_buffer().map_err(|cause| cause.to_string())?;
    check_unzipped_size(&bytes).map_err(|cause| format!("{cause} Export one section at a time."))?;
    Ok(bytes)
}

fn check_lengths(grid: &Grid) -> Result<(), String> {
    for row in &grid.rows {
        if let Some(column) = row.iter().position(|value| value.text().chars().count() > MOST_LETTERS) {
            let place = format!("{}, {}, {}", grid.name, row[0].text(), grid.columns[column].label);
            return Err(format!(
                "{place}: a workbook's cell holds at most {MOST_LETTERS} letters. Export this as CSV."
            ));
        }
    }
    Ok(())
}

fn write_grid<'a>(sheet: &mut Worksheet, grid: &'a Grid, lists: &mut Vec<&'a [String]>) -> Result<(), XlsxError> {
    let last_row = grid.rows.len() as u32;
    let last_column = grid.columns.len() as u16 - 1;
    sheet.set_name(&grid.name)?.set_freeze_panes(1, FROZEN_COLUMNS)?.set_row_height(0, HEADER_HEIGHT)?;
    sheet.autofilter(0, 0, last_row, last_column)?;
    // A name such as "007" is meant to be text.
    sheet.ignore_error_range(0, 0, last_row, last_column, IgnoreError::NumberStoredAsText)?;
    for (index, column) in grid.columns.iter().enumerate() {
        let values = || grid.rows.iter().map(|row| &row[index]);
        write_header(sheet, index as u16, column)?;
        write_values(sheet, index as u16, column.content, values())?;
        sheet.set_column_width(index as u16, width(column, values()) as f64)?;
        if !column.options.is_empty() {
            let dropdown = dropdown(column, lists)?;
            sheet.add_data_validation(1, index as u16, last_row + SPARE_ROWS, index as u16, &dropdown)?;
        }
    }
    Ok(())
}

/// The label and the header share a cell, so that they stay together however the columns are moved or saved.
fn write_header(sheet: &mut Worksheet, index: u16, column: &GridColumn) -> Result<(), XlsxError> {
    let cell = Format::new()
        .set_background_color(HEADER_FILL)
        .set_font_color(Color::White)
        .set_border_right(FormatBorder::Thin)
        .set_border_right_color(HEADER_KEY_INK)
        .set_align(FormatAlign::Top)
        .set_text_wrap();
    let label = Format::new().set_bold().set_font_color(Color::White);
    let key = Format::new().set_font_size(8).set_font_color(HEADER_KEY_INK);
    let parts = [(&label, &*format!("{}\n", column.label)), (&key, &*column.header)];
    sheet.write_rich_string_with_format(0, index, &parts, &cell).map(drop)
}

fn write_values<'a>(
    sheet: &mut Worksheet,
    index: u16,
    content: Content,
    values: impl Iterator<Item = &'a Value>,
) -> Result<(), XlsxError> {
    let format = match content {
        // What is typed into such a column later stays text too.
        Content::Text | Content::List => Format::new().set_num_format("@"),
        Content::Number => Format::new().set_align(FormatAlign::Right),
        // Filling cuts it off at the cell's edge.
        Content::Record => Format::new().set_font_color(FAINT_INK).set_font_size(8).set_align(FormatAlign::Fill),
    };
    let shaded = format.clone().set_background_color(NO_PLACE_FILL).set_border(FormatBorder::Thin);
    let shaded = shaded.set_border_color(NO_PLACE_LINE);
    sheet.set_column_format(index, &format)?;
    for (row, value) in (1..).zip(values) {
        match value {
            Value::NoPlace => sheet.write_blank(row, index, &shaded)?,
            Value::Number(digits) if let Ok(number) = digits.parse::<f64>() => {
                sheet.write_number_with_format(row, index, number, &format)?
            }
            Value::Number(text) | Value::Text(text) => sheet.write_string_with_format(row, index, text, &format)?,
        };
    }
    Ok(())
}

fn width<'a>(column: &GridColumn, values: impl Iterator<Item = &'a Value>) -> usize {
    /// For the margins, and the filter's button.
    const PADDING: usize = 3;
    let longest_word = column.label.split(' ').map(|word| word.chars().count()).max().unwrap_or(0);
    let header = longest_word.max(column.label.chars().count() * 2 / 3).max(column.header.len() / 2);
    let most = match column.content {
        Content::Text | Content::List => COLUMN_WIDTHS.1,
        // One long formula should not widen a column of digits.
        Content::Number => "100 to 120".len(),
        Content::Record => 0,
    };
    let values = values.map(|value| value.text().chars().count().min(most));
    (values.fold(header, usize::max) + PADDING).clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1)
}

/// A dropdown lets other values through: a name will do for an id, and a row may name an entry that another adds.
fn dropdown<'a>(column: &'a GridColumn, lists: &mut Vec<&'a [String]>) -> Result<DataValidation, XlsxError> {
    let list = lists.iter().position(|list| *list == column.options).unwrap_or_else(|| {
        lists.push(&column.options);
        lists.len() - 1
    });
    let letters = column_letters(list);
    let items = Formula::new(format!("='{LISTS}'!${letters}$1:${letters}${}", column.options.len()));
    DataValidation::new()
        .allow_list_formula(items)
        .set_error_style(DataValidationErrorStyle::Warning)
        .show_error_message(column.content != Content::List)
        .set_error_message("This is not in the list. Keep it if it is a name, or the id of a row that you have added.")
}

fn write_lists(sheet: &mut Worksheet, lists: &[&[String]]) -> Result<(), XlsxError> {
    sheet.set_name(LISTS)?.set_hidden(true);
    for (column, list) in (0..).zip(lists) {
        for (row, item) in (0..).zip(*list) {
            sheet.write_string(row, column, item)?;
        }
    }
    Ok(())
}
