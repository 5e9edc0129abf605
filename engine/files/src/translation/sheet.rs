//! A translator's workbook: one sheet, named by the language's code, with a row for each unit.

use rust_xlsxwriter::{Color, DataValidation, Format, FormatAlign, Workbook, XlsxError};

use super::import::Returned;
use super::{Status, Unit};
use crate::table::Spreadsheet;
use crate::table::sheet::{Cell, ID, Line, Sheet};

/// Each column's header and width.
const COLUMNS: [(&str, f64); 8] = [
    (ID, 24.0),
    ("context", 34.0),
    ("source", 52.0),
    ("translation", 52.0),
    ("plural", 18.0),
    ("gender", 12.0),
    ("onset", 11.0),
    ("status", 12.0),
];
const OUTDATED: &str = "out of date";

pub fn write(code: &str, units: &[Unit]) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    let sheet = workbook.add_worksheet().set_name(code)?.set_freeze_panes(1, 0)?;
    // The format “@” keeps what is typed from becoming a number, a date or a formula.
    let open = Format::new().set_num_format("@").set_text_wrap().set_align(FormatAlign::Top);
    let given = open.clone().set_background_color(Color::RGB(0xEE_EE_EE));
    for (column, (header, width)) in (0..).zip(COLUMNS) {
        sheet.set_column_width(column, width)?.write_string_with_format(
            0,
            column,
            header,
            &given.clone().set_bold(),
        )?;
    }
    for (row, unit) in (1..).zip(units) {
        let status = match unit.status {
            Status::Missing => "missing",
            Status::Outdated => OUTDATED,
            Status::Translated | Status::BuiltIn => "",
        };
        let [plural, gender, onset] = &unit.wording.grammar;
        for (column, text) in
            (0..).zip([&*unit.key, &unit.context, &unit.source, &unit.wording.text, plural, gender, onset, status])
        {
            let is_open = column == 3 || unit.is_noun && (4..7).contains(&column);
            sheet.write_string_with_format(row, column, text, if is_open { &open } else { &given })?;
        }
    }
    let genders = DataValidation::new().allow_list_strings(&["masculine", "feminine", "neuter", "common"])?;
    let last = units.len().max(1) as u32;
    sheet.add_data_validation(1, 5, last, 5, &genders)?.autofilter(0, 0, last, 7)?;
    workbook.save_to_buffer()
}

/// The name of the sheet that has translations, and its rows. `is_renewed` says whether one that is marked as out of
/// date has been worked on.
pub fn read(
    file: &Spreadsheet,
    is_renewed: impl Fn(&Returned) -> bool,
) -> Result<(Option<String>, Vec<Returned>), String> {
    let has_columns = |sheet: &&Sheet| ["source", "translation"].iter().all(|header| sheet.column(header).is_some());
    let sheet =
        file.sheets.iter().find(has_columns).ok_or("No sheet has the headers “id”, “source” and “translation”.")?;
    let columns = COLUMNS.map(|(header, _)| sheet.column(header));
    let row = |line: &Line| {
        for column in columns.into_iter().flatten() {
            if let Some(Cell::Unusable(cause)) = line.cell(column) {
                return Err(format!("{}: {cause}", sheet.place(line.number, column)));
            }
        }
        let [key, _, source, text, plural, gender, onset, status] =
            columns.map(|column| column.map_or("", |it| line.text(it)).replace("\r\n", "\n"));
        let place = sheet.place(line.number, columns[3].unwrap_or_default());
        let grammar = Some([plural, gender.to_lowercase(), onset.to_lowercase()]);
        Ok(Some(Returned { place, key, source, text, grammar }).filter(|row| status != OUTDATED || is_renewed(row)))
    };
    Ok((sheet.name.clone(), sheet.lines.iter().map(row).filter_map(Result::transpose).collect::<Result<_, _>>()?))
}
