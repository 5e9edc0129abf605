//! An exported sheet, to be changed as a designer would.

use std::io::Cursor;

use calamine::{Reader, Xlsx};
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{Format, to_csv, to_workbook};

pub const FORMATS: [Format; 2] = [Format::Csv, Format::Workbook];

#[derive(Clone)]
pub struct Grid {
    format: Format,
    /// The header is the first.
    pub rows: Vec<Vec<String>>,
}

impl Grid {
    pub fn export(game: &Document, section: Section, format: Format) -> Self {
        let game = (game, &Packages::standard());
        let rows = match format {
            Format::Csv => {
                let bytes = to_csv(game, section).unwrap();
                let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(&*bytes);
                reader.into_records().map(|row| row.unwrap().iter().map(str::to_owned).collect()).collect()
            }
            Format::Workbook => {
                let mut workbook = Xlsx::new(Cursor::new(to_workbook(game, &[section], None).unwrap())).unwrap();
                let cells = workbook.worksheet_range_at(0).unwrap().unwrap();
                cells.rows().map(|row| row.iter().map(ToString::to_string).collect()).collect()
            }
        };
        Self { format, rows }
    }

    pub fn column(&self, header: &str) -> usize {
        self.rows[0].iter().position(|cell| cell.lines().last() == Some(header)).unwrap()
    }

    fn row(&self, id: &str) -> usize {
        self.rows.iter().position(|row| row[self.column("id")] == id).unwrap()
    }

    pub fn get(&self, id: &str, header: &str) -> &str {
        &self.rows[self.row(id)][self.column(header)]
    }

    pub fn set(&mut self, id: &str, header: &str, text: &str) -> &mut Self {
        let (row, column) = (self.row(id), self.column(header));
        self.rows[row][column] = text.into();
        self
    }

    pub fn copy_row(&mut self, id: &str, new_id: &str) -> &mut Self {
        let mut copy = self.rows[self.row(id)].clone();
        copy[self.column("id")] = new_id.into();
        self.rows.push(copy);
        self
    }

    /// A row with nothing but these cells, each given with its header.
    pub fn type_row(&mut self, cells: &[(&str, &str)]) -> &mut Self {
        let mut row = vec![String::new(); self.rows[0].len()];
        for (header, text) in cells {
            row[self.column(header)] = (*text).into();
        }
        self.rows.push(row);
        self
    }

    pub fn add_column(&mut self, header: &str, text: &str) -> &mut Self {
        for (index, row) in self.rows.iter_mut().enumerate() {
            row.insert(1, if index == 0 { header } else { text }.into());
        }
        self
    }

    pub fn remove_column(&mut self, header: &str) -> &mut Self {
        let column = self.column(header);
        for row in &mut self.rows {
            row.remove(column);
        }
        self
    }

    pub fn worksheet(&self) -> rust_xlsxwriter::Worksheet {
        let mut sheet = rust_xlsxwriter::Worksheet::new();
        for (row, cells) in (0..).zip(&self.rows) {
            for (column, text) in (0..).zip(cells) {
                match text.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, text).unwrap(),
                };
            }
        }
        sheet
    }

    pub fn bytes(&self) -> Vec<u8> {
        match self.format {
            Format::Csv => self.to_csv(b','),
            Format::Workbook => workbook_of([self.worksheet()]),
        }
    }

    pub fn to_csv(&self, separator: u8) -> Vec<u8> {
        let mut writer = csv::WriterBuilder::new().delimiter(separator).from_writer(Vec::new());
        for row in &self.rows {
            writer.write_record(row).unwrap();
        }
        writer.into_inner().unwrap()
    }
}

pub fn workbook_of(sheets: impl IntoIterator<Item = rust_xlsxwriter::Worksheet>) -> Vec<u8> {
    let mut workbook = rust_xlsxwriter::Workbook::new();
    for sheet in sheets {
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer().unwrap()
}
