//! Writing sections to a spreadsheet, and working out what one would change. All of it is work for a job.

use std::path::Path;
use std::sync::Arc;

use roguewright_engine::internal::analysis::id_from_name;
use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Packages};
use roguewright_files::table::{self, Choices, Format, Spreadsheet, TableImport};
use roguewright_files::{Output, OutputKind};

use crate::job::Progress;

/// A file with one of these endings is imported as a table when it is dropped on the window. The import refuses the
/// last two, and says how to convert them.
pub const EXTENSIONS: [&str; 5] = ["xlsx", "csv", "tsv", "xls", "ods"];

/// The name that is offered for an export, given the section on show.
pub fn file_name(format: Format, document: &Document, section: Option<Section>) -> String {
    match format {
        Format::Workbook => id_from_name(document.title(), |_| false) + ".xlsx",
        Format::Csv => format!("{}.csv", section.map_or("", Section::id)),
    }
}

/// Writes the format that the file's name asks for. `None` if it has been stopped.
pub fn export(
    game: (&Document, &Packages),
    section: Option<Section>,
    file: &Path,
    progress: &Progress,
) -> Option<Result<(), String>> {
    let bytes = match (Format::of(file), section) {
        (Format::Workbook, _) => table::to_workbook(game, &table::sections_in_use(game.0, section), section),
        (Format::Csv, Some(section)) => table::to_csv(game, section),
        (Format::Csv, None) => Err("A CSV file holds one section. Go to that section first.".into()),
    };
    // The last chance to stop before anything is written.
    progress.reach(3, 4)?;
    // The file dialog has asked about whatever is there.
    let write = |bytes| Output::new(file, OutputKind::Other(&|_| false), true)?.write(bytes);
    Some(bytes.and_then(|bytes| write(bytes).map_err(|error| error.to_string())))
}

/// A spreadsheet that has been read.
#[derive(Clone)]
pub struct Source {
    sheets: Arc<Spreadsheet>,
    /// The section that was on show, for a sheet that does not say which it is of.
    likely_section: Option<Section>,
}

impl Source {
    pub fn new(sheets: Spreadsheet, likely_section: Option<Section>) -> Self {
        Self { sheets: sheets.into(), likely_section }
    }

    /// What the spreadsheet would change in the game, with its conflicts settled by `choices`.
    pub fn compare(
        &self,
        game: (&Document, &Packages),
        choices: &Choices,
        progress: &Progress,
    ) -> Result<TableImport, String> {
        let sections = (None, self.likely_section);
        TableImport::of(&self.sheets, game, sections, choices, progress.goes_on()).map_err(|error| error.to_string())
    }
}
