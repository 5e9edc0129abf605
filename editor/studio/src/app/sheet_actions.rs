//! Exporting sections to a spreadsheet, and importing them again.
//!
//! An import is worked out twice: once to be shown, and again when the designer has chosen among the conflicts.

use std::path::PathBuf;

use roguewright_files::table::{Choices, SheetError, Spreadsheet, TableImport};
use roguewright_files::{Encoding, FileError};

use super::Studio;
use crate::dialogs::{Dialog, EncodingQuestion, Reading, TablePreview};
use crate::files::sheets::{self, Source};
use crate::job::Progress;
use crate::project::{Change, Edit};
use crate::requests::Request;
use crate::workspace::Workspace;

const IMPORT_TITLES: [&str; 2] = ["Reading the spreadsheet", "The spreadsheet cannot be imported"];

impl Studio {
    pub(super) fn export_table(&mut self, file: PathBuf) {
        let Some(document) = self.document().cloned() else { return };
        let packages = self.packages.clone();
        let section = self.workspace.as_ref().and_then(Workspace::section);
        let work = async move |progress: &Progress| {
            Some(sheets::export((&document, &packages), section, &file, progress)?.map(|()| file))
        };
        self.wait_for(["Exporting the spreadsheet", "The spreadsheet has not been exported"], work, |studio, file| {
            studio.toast.say(format!("Exported to {}", file.display()))
        });
    }

    /// If the file is not in this encoding, the designer is asked which it is in.
    pub(super) fn import_table(&mut self, file: PathBuf, encoding: Encoding) {
        let likely_section = self.workspace.as_ref().and_then(Workspace::section);
        let work = async move |_: &Progress| {
            let bytes = match roguewright_files::read_bytes(&file) {
                Ok(bytes) => bytes,
                Err(cause) => return Some(Err(FileError::Read { path: file, cause }.to_string())),
            };
            Some(match Spreadsheet::read(&bytes, encoding) {
                Ok(sheets) => Ok(Ok(Source::new(sheets, likely_section))),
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

    /// Makes the import that has been previewed, as one step of the undo history.
    pub(super) fn finish_import(&mut self, source: Source, choices: Choices) {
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
            Some(source.compare((&document, &packages), &choices, progress).map(|import| (source, import)))
        };
        self.wait_for(IMPORT_TITLES, work, move |studio, (source, import)| then(studio, source, import));
    }
}
