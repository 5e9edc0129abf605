//! Exporting sections to a spreadsheet, and importing them again.
//!
//! An import is worked out twice: once to be shown, and again when the designer has chosen among the conflicts.

use std::path::PathBuf;
use std::sync::Arc;

use roguewright_engine::internal::analysis::id_from_name;
use roguewright_files::table::{self, Choices, Format, SheetError, Spreadsheet, TableImport};
use roguewright_files::{Encoding, FileError, Output, OutputKind};

use crate::Studio;
use crate::dialogs::{Dialog, EncodingQuestion, Reading, TablePreview};
use crate::job::Progress;
use crate::project::{Change, Edit};
use crate::requests::Request;

/// A file with one of these endings is imported as a table when it is dropped on the window. The last two are refused
/// there with the way on.
pub const EXTENSIONS: [&str; 5] = ["xlsx", "csv", "tsv", "xls", "ods"];

const IMPORT_TITLES: [&str; 2] = ["Reading the spreadsheet", "The spreadsheet cannot be imported"];

/// A spreadsheet that has been read.
#[derive(Clone)]
pub struct Source {
    sheets: Arc<Spreadsheet>,
    /// The section that was on show, for a sheet that does not say which it is of.
    likely_section: Option<String>,
}

impl Studio {
    fn section(&self) -> Option<String> {
        self.workspace.as_ref()?.section().map(str::to_owned)
    }

    /// The name that is offered for an export.
    pub(crate) fn table_file_name(&self, format: Format) -> String {
        match format {
            Format::Workbook => id_from_name(self.document().map_or("", |game| game.title()), |_| false) + ".xlsx",
            Format::Csv => self.section().unwrap_or_default() + ".csv",
        }
    }

    pub(crate) fn export_table(&mut self, file: PathBuf) {
        let Some(document) = self.document().cloned() else { return };
        let (packages, section) = (self.packages.clone(), self.section());
        let work = async move |progress: &Progress| {
            let (game, section) = ((&document, &packages), section.as_deref());
            let bytes = match (Format::of(&file), section) {
                (Format::Workbook, _) => table::to_workbook(game, &table::sections_in_use(game, section), section),
                (Format::Csv, Some(section)) => table::to_csv(game, section),
                (Format::Csv, None) => Err("A CSV file holds one section. Go to that section first.".into()),
            };
            progress.reach(3, 4)?;
            // The file dialog has asked about whatever is there.
            let write = |bytes| Output::new(&file, OutputKind::Other(&|_| false), true)?.write(bytes);
            Some(bytes.and_then(|bytes| write(bytes).map_err(|error| error.to_string())).map(|()| file.clone()))
        };
        self.wait_for(["Exporting the spreadsheet", "The spreadsheet has not been exported"], work, |studio, file| {
            studio.toast.say(format!("Exported to {}", file.display()))
        });
    }

    pub(crate) fn import_table(&mut self, file: PathBuf, encoding: Encoding) {
        let likely_section = self.section();
        let work = async move |_: &Progress| {
            let bytes = match roguewright_files::read_bytes(&file) {
                Ok(bytes) => bytes,
                Err(cause) => return Some(Err(FileError::Read { path: file, cause }.to_string())),
            };
            Some(match Spreadsheet::read(&bytes, encoding) {
                Ok(sheets) => Ok(Ok(Source { sheets: sheets.into(), likely_section })),
                Err(SheetError::NotText(_)) => Ok(Err(EncodingQuestion::new(file, bytes, Reading::Table))),
                Err(SheetError::Unreadable(cause)) => Err(cause),
            })
        };
        self.wait_for(IMPORT_TITLES, work, |studio, read| match read {
            Ok(source) => studio.work_out_import(source, Choices::default(), Self::preview_import),
            Err(question) => studio.dialog = Some(Dialog::Encoding(question.into())),
        });
    }

    fn preview_import(&mut self, source: Source, import: TableImport) {
        self.dialog = Some(Dialog::ImportTable(TablePreview::new(source, import).into()));
    }

    /// Makes the import that has been previewed, as one step of the history.
    pub(crate) fn finish_import(&mut self, source: Source, choices: Choices) {
        self.work_out_import(source, choices, |studio, source, import| match import.patches() {
            Some([]) => studio.toast.say("The game stays as it is."),
            Some(patches) => {
                let edit = Edit::new("import a spreadsheet", patches.iter().cloned().map(Change::Patch));
                studio.requests.push(Request::Edit(edit));
                studio.ctx.request_repaint();
            }
            None => studio.preview_import(source, import),
        });
    }

    fn work_out_import(&mut self, source: Source, choices: Choices, then: fn(&mut Self, Source, TableImport)) {
        let Some(document) = self.document().cloned() else { return };
        let packages = self.packages.clone();
        let work = async move |progress: &Progress| {
            let sections = (None, source.likely_section.as_deref());
            let import =
                TableImport::of(&source.sheets, (&document, &packages), sections, &choices, progress.goes_on());
            Some(import.map(|import| (source, import)).map_err(|error| error.to_string()))
        };
        self.wait_for(IMPORT_TITLES, work, move |studio, (source, import)| then(studio, source, import));
    }
}
