//! Drafts in a browser's storage. Each page has one of its own, and takes all others to have been left behind.

use std::cell::{Cell, RefCell};
use std::io;
use std::path::Path;

use roguewright_engine::{Document, Packages};

use super::Draft;
use crate::{Art, FileError, Locker};

/// A draft's names are its page's, followed by this or by a path of its art.
const GAME: &str = "draft.rogue.json";

#[derive(Debug)]
pub struct LeftDraft {
    pub draft: Draft,
    locker: Locker,
}

pub struct DraftKeeper {
    locker: Locker,
    packages: Packages,
    failure: RefCell<Option<FileError>>,
    is_failing: Cell<bool>,
}

fn clear(locker: &Locker) {
    locker.names().iter().for_each(|name| locker.remove(name));
}

impl LeftDraft {
    /// The latest comes last.
    pub fn all_in(home: &Path, _: &Packages) -> Vec<Self> {
        let names = Locker::at(home).names();
        names.iter().filter_map(|name| Self::read(Locker::at(&home.join(name.strip_suffix(GAME)?)))).collect()
    }

    fn read(locker: Locker) -> Option<Self> {
        let document = Document::parse(&locker.read(GAME).ok()??).ok()?;
        let file = |name: String| Some((name.clone(), locker.read(&name).ok()??.chars().map(|it| it as u8).collect()));
        let art = Art::holding(locker.names().into_iter().filter(|name| name != GAME).filter_map(file));
        Some(Self { draft: Draft { document, art, origin: None }, locker })
    }
}

impl DraftKeeper {
    pub fn new(home: &Path, packages: Packages) -> io::Result<Self> {
        let started = web_time::SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let locker = Locker::at(&home.join(started.to_string()));
        Ok(Self { locker, packages, failure: RefCell::default(), is_failing: Cell::default() })
    }

    /// `None` means that nothing is unsaved any more.
    pub fn keep(&self, draft: Option<Draft>) {
        let Some(draft) = draft else { return clear(&self.locker) };
        let failure = self.write(&draft).err();
        if !self.is_failing.replace(failure.is_some()) {
            self.failure.replace(failure);
        }
    }

    fn write(&self, Draft { document, art, .. }: &Draft) -> Result<(), FileError> {
        self.locker.write(GAME, &document.to_text())?;
        let kept = self.locker.names();
        for path in Art::named_by(document, &self.packages).into_iter().filter(|path| !kept.iter().any(|it| it == path))
        {
            // The storage takes only text, so each byte is a letter.
            let letters = art.read(path).ok().map(|bytes| bytes.iter().copied().map(char::from).collect::<String>());
            letters.map_or(Ok(()), |letters| self.locker.write(path, &letters))?;
        }
        Ok(())
    }

    /// What has been recovered goes only if its new copy is safe.
    pub fn discard(&self, left: LeftDraft) {
        if !self.is_failing.get() {
            clear(&left.locker);
        }
    }

    /// Why a draft could not be written. It is told once, and again only after one has been.
    pub fn failure(&self) -> Option<FileError> {
        self.failure.take()
    }
}
