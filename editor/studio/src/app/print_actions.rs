//! Writing the cards that have been chosen in the print dialog.

use std::path::PathBuf;

use roguewright_files::FileError;
use roguewright_files::export::print::PrintError;

use super::Studio;
use crate::dialogs::Dialog;
use crate::files::CardSource;
use crate::job::Progress;

const FAILED: &str = "The cards have not been exported";

impl Studio {
    /// `out` is the PDF, or the folder of the PNG files. With `overwrites`, others' files there are replaced.
    pub(super) fn print_to(&mut self, out: PathBuf, overwrites: bool) {
        let Some(source) = self.project().map(CardSource::of) else { return };
        let order = self.print_order.clone();
        let work = async move |progress: &Progress| {
            let result = source.print(&order, &out, overwrites, progress).await?;
            Some(Ok((out, result)))
        };
        self.wait_for(["Drawing the cards", FAILED], work, |studio, (out, result)| match result {
            Ok(()) => studio.toast.say(format!("Exported to {}", out.display())),
            Err(PrintError::File(error @ FileError::Foreign { .. })) => {
                studio.dialog = Some(Dialog::PrintOver(out, error.to_string()))
            }
            Err(error) => studio.dialog = Some(Dialog::Failure(FAILED, error.to_string())),
        });
    }
}
