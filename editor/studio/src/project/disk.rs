//! A game and its file. What takes time works on a copy, so that it can be done in the background.

use std::path::{Path as FilePath, PathBuf};
use std::sync::Arc;

use roguewright_engine::internal::{Patch, Path, Survey};
use roguewright_engine::{Document, Packages};
use roguewright_files::{Art, Draft, FileError, Opened};

use super::Project;
use super::history::Step;
use crate::saving::IfChanged;

/// A game as it was at one moment.
pub struct Snapshot {
    draft: Draft,
    packages: Packages,
}

/// What has been written.
pub struct Saved {
    file: PathBuf,
    document: Document,
    text: Arc<str>,
}

impl Snapshot {
    /// What this file held when it was last read or written, if it is the game's own.
    fn known_text(&self, file: &FilePath) -> Option<&str> {
        self.draft.origin.as_ref().filter(|(own, _)| own == file).map(|(_, text)| &**text)
    }

    /// Whether saving to this file would overwrite what someone else has put in it.
    pub fn would_overwrite_changes(&self, file: &FilePath) -> bool {
        self.known_text(file).is_some_and(|known| roguewright_files::has_changed(file, known))
    }

    /// `None` if `goes_on` has stopped it, which leaves the file as it was.
    pub fn save(
        self,
        file: PathBuf,
        if_changed: IfChanged,
        goes_on: impl Fn() -> bool,
    ) -> Result<Option<Saved>, FileError> {
        let Draft { document, art, .. } = &self.draft;
        art.check_room_beside(document, &self.packages, &file)?;
        art.copy(document, &self.packages, &file)?;
        let text = document.to_text().into();
        if !goes_on() {
            return Ok(None);
        }
        match self.known_text(&file).filter(|_| if_changed == IfChanged::Ask) {
            Some(known) => roguewright_files::save_over(&file, document, known)?,
            None => roguewright_files::save(&file, document)?,
        }
        Ok(Some(Saved { file, document: self.draft.document, text }))
    }
}

impl Project {
    /// `goes_on` is told how many entries have been checked, and of how many. `None` if it has stopped that.
    pub fn open(
        file: PathBuf,
        packages: Packages,
        goes_on: impl FnMut(usize, usize) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let Opened { document, text } = roguewright_files::open(&file)?;
        let Some(survey) = Survey::of(&document, &packages, goes_on) else { return Ok(None) };
        let project = Self::surveyed(document, Art::beside(&file), packages, survey);
        Ok(Some(Self { file: Some(file), disk_text: text.into(), ..project }))
    }

    /// Work that was never saved. It counts as modified, and knows whether its file has changed since.
    pub fn recovered(Draft { document, art, origin }: Draft, packages: Packages) -> Self {
        let (file, disk_text) = origin.map_or((None, Arc::default()), |(file, text)| (Some(file), text));
        let saved = Document::parse(&disk_text).ok();
        Self { file, disk_text, saved, is_modified: true, ..Self::untitled(document, art, packages) }
    }

    pub fn draft(&self) -> Draft {
        let origin = self.file.clone().map(|file| (file, self.disk_text.clone()));
        Draft { document: self.document.clone(), art: self.art.clone(), origin }
    }

    /// What is typed after it is another step of the history.
    pub fn snapshot(&mut self) -> Snapshot {
        self.history.end_gesture();
        self.copy()
    }

    pub fn copy(&self) -> Snapshot {
        Snapshot { draft: self.draft(), packages: self.packages.clone() }
    }

    /// Edits that were made since the snapshot are still unsaved.
    pub fn note_saved(&mut self, Saved { file, document, text }: Saved) {
        self.art.move_beside(&file);
        self.is_modified = !self.document.root().is_identical(document.root());
        (self.file, self.saved, self.disk_text) = (Some(file), Some(document), text);
        self.revise();
    }

    /// Takes what is in its file now, as a step that can be undone. `here` is what is on show.
    pub fn reload(&mut self, opened: Self, here: &Path) {
        let patch = Patch::Replace { path: Path::default(), value: opened.document.root().clone() };
        let (patches, places) = (self.document.apply([patch]).unwrap_or_default(), [here.clone(), here.clone()]);
        self.history.record(Step { name: "reload the file".into(), patches, places }, None);
        (self.saved, self.disk_text, self.survey) = (opened.saved, opened.disk_text, opened.survey);
        self.check_again();
    }
}
