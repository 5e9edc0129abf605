//! A game and its file. What takes time works on a copy, so that it can be done in the background.

use std::path::{Path as FilePath, PathBuf};

use roguewright_engine::internal::check::IncrementalChecker;
use roguewright_engine::internal::document::{Patch, Path};
use roguewright_engine::{Document, Packages};
use roguewright_files::{Art, Draft, Encoding, FileError, LastSave, Opened, disk};

use super::Project;
use super::history::UndoStep;

/// What a save does if another program has changed the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IfChanged {
    Ask,
    Overwrite,
}

/// A game as it was at one moment.
pub struct Snapshot {
    draft: Draft,
    packages: Packages,
}

/// What has been written.
pub struct Saved {
    file: PathBuf,
    document: Document,
    art: Art,
    how: LastSave,
}

impl Snapshot {
    /// What this file held when it was last read or written, if it is the game's own.
    fn known_text(&self, file: &FilePath) -> Option<&str> {
        self.draft.last_save.text().filter(|_| self.draft.file.as_deref() == Some(file)).map(|text| &**text)
    }

    /// Whether saving to this file would overwrite what someone else has put in it.
    #[cfg(not(target_arch = "wasm32"))]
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
        let how = if disk::LASTS { LastSave::InFile(text) } else { LastSave::Downloaded(text) };
        Ok(Some(Saved { file: disk::landing_of(&file), document: self.draft.document, art: self.draft.art, how }))
    }
}

impl Project {
    /// `goes_on` is told how many entries have been checked, and of how many. `None` if it has stopped that.
    pub fn open(
        file: PathBuf,
        encoding: Encoding,
        packages: Packages,
        goes_on: impl FnMut(usize, usize) -> bool,
    ) -> Result<Option<Self>, FileError> {
        let Opened { document, text } = roguewright_files::open_as(&file, encoding)?;
        let Some(checker) = IncrementalChecker::of(&document, &packages, goes_on) else { return Ok(None) };
        let project = Self::with_checker(document, Art::of_file(&file), packages, checker);
        // Until it is saved as UTF-8, nothing else can open it.
        let is_modified = encoding != Encoding::UTF_8;
        Ok(Some(Self { file: Some(file), last_save: LastSave::InFile(text.into()), is_modified, ..project }))
    }

    /// A game from its recovery draft, which tells its file, what has been saved there, and the text to expect in it.
    pub fn recovered(Draft { document, art, file, last_save }: Draft, packages: Packages) -> Self {
        let saved = last_save.text().and_then(|text| Document::parse(text).ok());
        let mut project = Self { file, last_save, saved, ..Self::untitled(document, art, packages) };
        project.is_modified = project.differs_from_saved();
        project
    }

    pub(super) fn differs_from_saved(&self) -> bool {
        matches!(self.last_save, LastSave::Unknown(_))
            || self.art.has_unsaved()
            || self.saved.as_ref().is_none_or(|saved| !self.document.root().is_identical(saved.root()))
    }

    /// Whether the game's last save was a download, of which no one knows that it has arrived.
    pub fn is_only_downloaded(&self) -> bool {
        matches!(self.last_save, LastSave::Downloaded(_))
    }

    /// Whether the game holds work that is not known to be in a file.
    pub fn needs_draft(&self) -> bool {
        self.is_modified || self.is_only_downloaded()
    }

    pub fn draft(&self) -> Draft {
        Draft {
            document: self.document.clone(),
            art: self.art.clone(),
            file: self.file.clone(),
            last_save: self.last_save.clone(),
        }
    }

    /// The game as it was downloaded, if that was its last save.
    pub fn downloaded(&self) -> Option<Draft> {
        let document = self.saved.clone().filter(|_| self.is_only_downloaded())?;
        Some(Draft { document, ..self.draft() })
    }

    /// A copy to save. What is typed afterwards is another step of the undo history.
    pub fn snapshot(&mut self) -> Snapshot {
        self.history.end_gesture();
        self.copy()
    }

    pub fn copy(&self) -> Snapshot {
        Snapshot { draft: self.draft(), packages: self.packages.clone() }
    }

    /// Edits that were made since the snapshot are still unsaved.
    pub fn note_saved(&mut self, Saved { file, document, art, how }: Saved) {
        self.art.move_beside(&file);
        self.art.note_saved(&art);
        // Another folder has other files.
        self.art_revision += u64::from(self.file.as_ref() != Some(&file));
        self.is_modified = self.art.has_unsaved() || !self.document.root().is_identical(document.root());
        self.file = Some(file);
        self.saved = Some(document);
        self.last_save = how;
        self.revise();
    }

    /// Takes what is in its file now, as a step that can be undone. `here` is what is on show.
    pub fn reload(&mut self, opened: Self, here: &Path) {
        let patch = Patch::Replace { path: Path::default(), value: opened.document.root().clone() };
        let patches = self.document.apply([patch]).unwrap_or_default();
        let places = [here.clone(), here.clone()];
        self.history.record(UndoStep { name: "reload the file".into(), patches, art: Vec::new(), places }, None);
        self.saved = opened.saved;
        self.last_save = opened.last_save;
        self.checker = opened.checker;
        self.check_again();
    }
}
