//! CSV as spreadsheets really read and save it.

use super::cells::DecimalMark;

/// It is put after the text, where a quotation mark that was never closed would swallow it.
const END: &str = "\u{1}end";

/// A file's cells, from its header down.
pub struct Sheet {
    pub header: Line,
    /// Without the empty ones.
    pub lines: Vec<Line>,
    pub mark: DecimalMark,
}

pub struct Line {
    /// As a spreadsheet counts rows.
    pub number: usize,
    pub cells: Vec<String>,
}

/// Whether a spreadsheet would take this text for a formula, a date or another number.
fn needs_guard(text: &str) -> bool {
    let text = text.trim_start_matches('\'');
    let digits = text.strip_prefix('-').unwrap_or(text);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, "0"));
    let is_plain_number =
        [whole, fraction].iter().all(|part| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit()))
            && (whole.len() == 1 || !whole.starts_with('0'));
    let looks_like_a_date = text.starts_with(|letter: char| letter.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_digit() || "/-:. ".contains(letter));
    !is_plain_number && (looks_like_a_date || text.trim_start().starts_with(['=', '+', '-', '@']))
}

/// The bytes of a file. Text that a spreadsheet would not leave alone gets an apostrophe before it.
pub fn write(lines: impl Iterator<Item = Vec<String>>) -> Result<Vec<u8>, csv::Error> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for line in lines {
        writer.write_record(line.into_iter().map(|text| if needs_guard(&text) { format!("'{text}") } else { text }))?;
    }
    let bytes = writer.into_inner().map_err(|error| error.into_error())?;
    // Without the mark, Excel takes UTF-8 for the system's old code page.
    Ok(if bytes.is_ascii() { bytes } else { ["\u{feff}".as_bytes(), &bytes].concat() })
}

/// Any line with the cell `id` may be the header. `rate` says how many of its cells are known, and the best one is it.
pub fn read(text: &str, rate: impl Fn(&[String]) -> usize) -> Result<Sheet, String> {
    let text = format!("{}\n{END}", text.replace("\r\n", "\n").replace('\r', "\n"));
    let is_id = |cell: &String| cell.trim().eq_ignore_ascii_case("id");
    let mut best: Option<(usize, u8, Line)> = None;
    for separator in *b",;\t|" {
        let headers = lines(&text, separator).take(MOST_ROWS_ABOVE).filter(|line| line.cells.iter().any(is_id));
        for (rating, line) in headers.map(|line| (rate(&line.cells), line)) {
            if best.as_ref().is_none_or(|(most, ..)| rating > *most) {
                best = Some((rating, separator, line));
            }
        }
    }
    let (_, separator, header) =
        best.ok_or("No row has the header “id”. Export the table to see how it should look.")?;
    let mut lines: Vec<_> = lines(&text, separator).filter(|line| line.number > header.number).collect();
    if let Some(last) = lines.pop().filter(|last| last.cells != [END]) {
        return Err(format!("{}: a quotation mark is never closed.", place(last.number, last.cells.len() - 1)));
    }
    lines.retain(|line| line.cells.iter().any(|cell| !cell.trim().is_empty()));
    let has_decimal_comma = |cell: &String| {
        let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|digit| digit.is_ascii_digit());
        cell.trim().split_once(',').is_some_and(|(whole, rest)| is_digits(whole) && is_digits(rest) && rest.len() != 3)
    };
    let is_continental = separator == b';' || lines.iter().flat_map(|line| &line.cells).any(has_decimal_comma);
    Ok(Sheet { header, lines, mark: if is_continental { DecimalMark::Comma } else { DecimalMark::Point } })
}

const MOST_ROWS_ABOVE: usize = 50;

fn lines(text: &str, separator: u8) -> impl Iterator<Item = Line> {
    let reader =
        csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text.as_bytes());
    let mut number = 0;
    reader.into_records().map_while(Result::ok).map(move |record| {
        // The reader passes over empty lines, which are rows all the same.
        let start = record.position().map_or(0, |position| position.byte() as usize);
        number += 1 + text.bytes().skip(start).take_while(|byte| *byte == b'\n').count();
        let unguarded =
            |cell: &str| cell.strip_prefix('\'').filter(|rest| needs_guard(rest)).unwrap_or(cell).to_owned();
        Line { number, cells: record.iter().map(unguarded).collect() }
    })
}

/// "Row 4, column AB".
pub fn place(row: usize, column: usize) -> String {
    let places = std::iter::successors(Some(column), |rest| (rest / 26).checked_sub(1));
    let letters: Vec<_> = places.map(|rest| char::from(b'A' + (rest % 26) as u8)).collect();
    format!("Row {row}, column {}", letters.into_iter().rev().collect::<String>())
}
