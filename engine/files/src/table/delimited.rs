//! CSV as spreadsheet programs really read and save it.

use super::export::{Value, is_exact_number};
use super::guard::{guarded, is_error_value, unguarded};
use super::numbers::{DecimalMark, is_digits, is_saved_date, unmistakable};
use super::sheet::{self, Cell, Line, MOST_COLUMNS, MOST_ROWS_ABOVE, Sheet};

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// A marker that is put after the text, where a quotation mark that was never closed would swallow it.
const END: &str = "\u{1}end";

/// A table of figures as CSV. Whatever in it is not a plain number is guarded as text.
pub fn figures(lines: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, csv::Error> {
    let value = |text: String| if is_exact_number(&text) { Value::Number(text) } else { Value::Text(text) };
    write(lines.map(|line| line.into_iter().map(value).collect()))
}

pub fn write(lines: impl Iterator<Item = Vec<Value>>) -> Result<Vec<u8>, csv::Error> {
    // The crate quotes only for its own separator, but the program that opens the file may split at any of them.
    let mut writer = csv::WriterBuilder::new().quote_style(csv::QuoteStyle::Never).from_writer(Vec::new());
    for line in lines {
        writer.write_record(line.iter().map(field))?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    // Without the mark, Excel takes UTF-8 for the system's old code page.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

fn field(value: &Value) -> String {
    match value {
        Value::NoPlace => String::new(),
        Value::Number(digits) => unmistakable(digits),
        Value::Text(text) if text.contains(SEPARATORS) || text.contains(['"', '\n', '\r']) => {
            format!("\"{}\"", guarded(text).replace('"', "\"\""))
        }
        Value::Text(text) => guarded(text),
    }
}

/// The separator is the one that makes the best header.
pub fn read(text: &str) -> Result<Sheet, String> {
    sheet::check_size(0, SEPARATORS.map(|separator| text.matches(separator).count()).into_iter().max().unwrap_or(0))?;
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let mut best: Option<(usize, char, Line)> = None;
    for separator in SEPARATORS {
        for line in lines(&text, separator).take(MOST_ROWS_ABOVE) {
            if let Some(rating) = line.header_rating()
                && best.as_ref().is_none_or(|(most, ..)| rating > *most)
            {
                best = Some((rating, separator, line));
            }
        }
    }
    let (_, separator, header) = best.ok_or_else(sheet::no_header)?;
    if header.width > MOST_COLUMNS {
        return Err(format!("There are more columns than the limit of {MOST_COLUMNS}."));
    }
    let below = header.number;
    let mut sheet = Sheet { name: None, header, lines: Vec::new(), mark: DecimalMark::Point };
    for line in lines(&text, separator).filter(|line| line.number > below) {
        sheet::check_size(sheet.lines.len(), sheet.cell_count())?;
        sheet.lines.push(line);
    }
    match sheet.lines.pop() {
        Some(last) if last.width == 1 && last.text(0) == END => {}
        last => {
            let last = last.as_ref().unwrap_or(&sheet.header);
            return Err(format!("{}: a quotation mark is never closed.", sheet.place(last.number, last.width - 1)));
        }
    }
    let has_comma = |line: &Line| line.cells.iter().any(|(column, _)| has_decimal_comma(line.text(*column)));
    if separator != ',' || sheet.lines.iter().any(has_comma) {
        sheet.mark = DecimalMark::Unknown;
    }
    Ok(sheet)
}

fn has_decimal_comma(text: &str) -> bool {
    text.split_once(',').is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest) && rest.len() != 3)
}

/// The lines that have something in them.
fn lines(text: &str, separator: char) -> impl Iterator<Item = Line> {
    let mut builder = csv::ReaderBuilder::new();
    let reader = builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).filter_map(move |record| {
        // The reader passes over empty lines, which are rows all the same.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        let filled = record.iter().enumerate().filter(|(_, text)| !text.trim().is_empty());
        // One cell past the limit is enough for the line to be refused.
        let cells: Vec<_> = filled.take(MOST_COLUMNS + 1).map(|(column, text)| (column, cell(text))).collect();
        (!cells.is_empty()).then_some(Line { number, cells, width: record.len() })
    })
}

/// An export guards text that reads like a date or an error, so what has no guard is the spreadsheet's doing.
fn cell(text: &str) -> Cell {
    match text.trim() {
        error if is_error_value(error) => sheet::failed_formula(error),
        date if is_saved_date(date) => Cell::Unusable(format!(
            "“{date}” looks like a date or a time. Write a range as “3 to 5”, and put an apostrophe before text."
        )),
        _ => Cell::Text(unguarded(text.trim_start())),
    }
}
