//! Handing the texts of the language on show to a translator, and taking them back.

use std::path::PathBuf;

use roguewright_engine::internal::document::{Path, Section};
use roguewright_files::translation::{self, Format, Import, ImportError};
use roguewright_files::{Encoding, FileError, Output, OutputKind};

use super::Studio;
use crate::dialogs::{Dialog, EncodingQuestion, Reading};
use crate::job::Progress;
use crate::project::{Change, Edit};
use crate::requests::Request;

const MOST_NOTES: usize = 12;

impl Studio {
    fn language_on_show(&self) -> Option<String> {
        let page = &self.workspace.as_ref()?.page;
        page.field_at(1).filter(|_| page.section() == Some(Section::Languages)).map(Into::into)
    }

    pub(super) fn export_translation(&mut self, file: PathBuf, format: Format) {
        let Some((document, code)) = self.document().cloned().zip(self.language_on_show()) else { return };
        let packages = self.packages.clone();
        let work = async move |_: &Progress| {
            // The file dialog has asked about whatever is there.
            let write = |bytes| Output::new(&file, OutputKind::Other(&|_| false), true)?.write(bytes);
            let bytes = translation::export(&document, &packages, &code, format, false);
            Some(bytes.and_then(|bytes| write(bytes).map_err(|error| error.to_string())).map(|()| file))
        };
        self.wait_for(["Exporting the texts", "The texts have not been exported"], work, |studio, file| {
            studio.toast.say(format!("Exported to {}", file.display()))
        });
    }

    /// If the file is not in this encoding, the designer is asked which it is in.
    pub(super) fn import_translation(&mut self, file: PathBuf, encoding: Encoding) {
        let Some(document) = self.document().cloned() else { return };
        let (packages, on_show) = (self.packages.clone(), self.language_on_show());
        let work = async move |_: &Progress| {
            let bytes = match roguewright_files::read_bytes(&file) {
                Ok(bytes) => bytes,
                Err(cause) => return Some(Err(FileError::Read { path: file, cause }.to_string())),
            };
            // Only a CSV file cannot name its language.
            let code = on_show.as_deref().filter(|_| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("csv")));
            Some(match Import::read((&file, &bytes), encoding, (&document, &packages), code) {
                Ok(import) => Ok(Ok(import)),
                Err(ImportError::NotText(_)) => Ok(Err(EncodingQuestion::new(file, bytes, Reading::Translation))),
                Err(ImportError::Faulty(cause)) => Err(cause),
            })
        };
        self.wait_for(["Reading the translation", "Nothing has been imported"], work, |studio, read| match read {
            Ok(import) => studio.take_over_translation(import),
            Err(question) => studio.dialog = Some(Dialog::Encoding(question.into())),
        });
    }

    fn take_over_translation(&mut self, Import { code, changed, mut notes, patch }: Import) {
        let edit = patch.map(|patch| Edit::new("import a translation", [Change::Patch(patch)]));
        self.requests.extend(edit.map(|edit| Request::Edit(edit.showing(Path::entry(Section::Languages, &code)))));
        self.toast.say(format!("Translations that are new or changed: {changed}"));
        if !notes.is_empty() {
            let more = notes.split_off(notes.len().min(MOST_NOTES)).len();
            notes.extend((more > 0).then(|| format!("There are {more} more.")));
            self.dialog = Some(Dialog::Failure("Some translations have been passed over", notes.join("\n")));
        }
        self.ctx.request_repaint();
    }
}
