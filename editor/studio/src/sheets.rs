//! Exporting a section to a spreadsheet, and importing it again.

use std::path::PathBuf;

use roguewright_engine::internal::Site;
use roguewright_files::table::{Table, TableImport};

use crate::Studio;
use crate::dialogs::{Dialog, Purpose};
use crate::job::Progress;

/// A file with one of these endings is imported as a table when it is dropped on the window.
pub const EXTENSIONS: [&str; 2] = ["csv", "tsv"];

impl Studio {
    fn section(&self) -> Option<String> {
        self.workspace.as_ref()?.section().map(str::to_owned)
    }

    /// The name that is offered for an exported table.
    pub(crate) fn table_file_name(&self) -> String {
        format!("{}.csv", self.section().unwrap_or_default())
    }

    pub(crate) fn exchange_table(&mut self, purpose: Purpose, file: PathBuf) {
        let Some((section, document)) = self.section().zip(self.document().cloned()) else {
            return self.toast.say("Go to the section that the table is of, and then drop it again.");
        };
        let packages = self.packages.clone();
        if purpose == Purpose::ImportTable {
            let work = async move |progress: &Progress| {
                let import = TableImport::read(&file, (&document, &packages), &section, progress.goes_on());
                Some(import.map_err(|error| error.to_string()))
            };
            return self.wait_for(["Reading the table", "The table cannot be imported"], work, |studio, import| {
                studio.dialog = Some(Dialog::ImportTable(import))
            });
        }
        let work = async move |progress: &Progress| {
            let section = Site::root(&document, &packages).field(&section)?;
            let bytes = Table::of(&section).to_csv(&section);
            progress.reach(3, 4)?;
            Some(roguewright_files::save_beside(&file, bytes).map(|()| file).map_err(|error| error.to_string()))
        };
        self.wait_for(["Exporting the table", "The table has not been exported"], work, |studio, file| {
            studio.toast.say(format!("Exported to {}", file.display()))
        });
    }
}
