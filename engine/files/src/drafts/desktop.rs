//! Drafts in folders.
//!
//! Each studio writes to a folder of its own, and holds a lock on a file in it. The system lets go
//! of that lock however the process ends, so a draft that can be locked has been left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use roguewright_engine::Packages;

use super::Draft;
use crate::read::read_text;
use crate::{Art, FileError, save_bytes};

const GAME: &str = "draft.rogue.json";
/// The path of the game's own file on the first line, and below that its text as the studio last knew it.
const ORIGIN: &str = "origin.txt";
const LOCK: &str = "lock";
/// Edits that come this soon after a write go into the next one together.
const REST: Duration = Duration::from_millis(400);

/// A draft that no running studio has. It stays on disk until it is discarded.
#[derive(Debug)]
pub struct LeftDraft {
    pub draft: Draft,
    folder: PathBuf,
    lock: File,
}

enum Job {
    Keep(Option<Draft>),
    Discard(Box<LeftDraft>),
}

/// Keeps one studio's draft, on a thread of its own. Dropping it waits for the last write.
pub struct DraftKeeper {
    jobs: Option<Sender<Job>>,
    failures: Receiver<FileError>,
    writer: Option<JoinHandle<()>>,
}

fn lock(folder: &Path) -> io::Result<File> {
    let file = File::options().create(true).append(true).read(true).open(folder.join(LOCK))?;
    file.try_lock()?;
    Ok(file)
}

/// Some systems do not remove a file that is open.
fn remove(folder: &Path, lock: File) {
    fs::remove_file(folder.join(GAME)).ok();
    drop(lock);
    fs::remove_dir_all(folder).ok();
}

impl LeftDraft {
    /// The latest comes last. One that cannot be read is left where it is.
    pub fn all_in(home: &Path, packages: &Packages) -> Vec<Self> {
        let folders = home.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        let mut drafts: Vec<_> = folders.filter_map(|folder| Self::read(folder, packages)).collect();
        drafts.sort_by_key(|left| fs::metadata(left.folder.join(GAME)).and_then(|file| file.modified()).ok());
        drafts
    }

    fn read(folder: PathBuf, packages: &Packages) -> Option<Self> {
        let game = Some(folder.join(GAME)).filter(|game| game.is_file())?;
        let (lock, document) = (lock(&folder).ok()?, crate::open(&game).ok()?.document);
        let origin = read_text(&folder.join(ORIGIN)).unwrap_or_default();
        let origin = origin.split_once('\n').map(|(file, text)| (PathBuf::from(file), text.into()));
        let mut art = origin.as_ref().map(|(file, _)| Art::beside(file)).unwrap_or_default();
        art.adopt(&Art::beside(&game), &document, packages);
        Some(Self { draft: Draft { document, art, origin }, folder, lock })
    }
}

struct Writer {
    folder: PathBuf,
    packages: Packages,
    lock: Option<File>,
}

impl Writer {
    fn keep(&mut self, draft: Option<Draft>) -> Result<(), FileError> {
        let Some(Draft { document, art, origin }) = draft else {
            self.lock.take().into_iter().for_each(|lock| remove(&self.folder, lock));
            return Ok(());
        };
        if self.lock.is_none() {
            let claimed = fs::create_dir_all(&self.folder).and_then(|()| lock(&self.folder));
            self.lock = Some(claimed.map_err(|cause| FileError::Write { path: self.folder.clone(), cause })?);
        }
        let origin = origin.map(|(file, text)| format!("{}\n{text}", file.display()));
        save_bytes(&self.folder.join(ORIGIN), origin.unwrap_or_default())?;
        save_bytes(&self.folder.join(GAME), document.to_text())?;
        art.unsaved().copy(&document, &self.packages, &self.folder.join(GAME))
    }

    fn work(mut self, jobs: &Receiver<Job>, failures: &Sender<FileError>) {
        let mut is_failing = false;
        while let Ok(first) = jobs.recv() {
            let (mut latest, mut discarded) = (None, Vec::new());
            for job in [first].into_iter().chain(jobs.try_iter()) {
                match job {
                    Job::Keep(draft) => latest = Some(draft),
                    Job::Discard(left) => discarded.push(left),
                }
            }
            if let Some(result) = latest.map(|draft| self.keep(draft)) {
                let was_failing = std::mem::replace(&mut is_failing, result.is_err());
                result.err().filter(|_| !was_failing).into_iter().for_each(|error| drop(failures.send(error)));
            }
            // What has been recovered goes only once its new copy is safe.
            discarded.into_iter().filter(|_| !is_failing).for_each(|left| remove(&left.folder, left.lock));
            thread::sleep(REST);
        }
    }
}

impl DraftKeeper {
    pub fn new(home: &Path, packages: Packages) -> io::Result<Self> {
        let started = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let writer = Writer { folder: home.join(format!("{started}-{}", std::process::id())), packages, lock: None };
        let ((jobs, queue), (report, failures)) = (mpsc::channel(), mpsc::channel());
        let writer = thread::Builder::new().name("drafts".into()).spawn(move || writer.work(&queue, &report))?;
        Ok(Self { jobs: Some(jobs), failures, writer: Some(writer) })
    }

    /// `None` means that nothing is unsaved any more.
    pub fn keep(&self, draft: Option<Draft>) {
        self.send(Job::Keep(draft));
    }

    pub fn discard(&self, left: LeftDraft) {
        self.send(Job::Discard(left.into()));
    }

    /// Why a draft could not be written. It is told once, and again only after one has been.
    pub fn failure(&self) -> Option<FileError> {
        self.failures.try_recv().ok()
    }

    fn send(&self, job: Job) {
        self.jobs.as_ref().map(|jobs| jobs.send(job));
    }
}

impl Drop for DraftKeeper {
    fn drop(&mut self) {
        self.jobs = None;
        self.writer.take().map(JoinHandle::join);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SAMPLES;

    fn with_art() -> Draft {
        let sample = SAMPLES.iter().find(|sample| sample.art().read("art/crawler/hero.png").is_ok()).unwrap();
        Draft { document: sample.document().unwrap(), art: sample.art(), origin: None }
    }

    #[test]
    fn a_draft_is_left_only_once_its_studio_is_gone_and_has_its_pictures() {
        let (home, packages) = (tempfile::tempdir().unwrap(), Packages::standard());
        let mut writer = Writer { folder: home.path().join("one"), packages: packages.clone(), lock: None };
        writer.keep(Some(with_art())).unwrap();
        assert!(LeftDraft::all_in(home.path(), &packages).is_empty());
        drop(writer);
        let left = LeftDraft::all_in(home.path(), &packages).pop().unwrap();
        let Draft { document, art, origin } = left.draft.clone();
        DraftKeeper::new(home.path(), packages.clone()).unwrap().discard(left);
        assert_eq!((document.to_text(), origin), (with_art().document.to_text(), None));
        assert_eq!((art.problems(&document, &packages), home.path().read_dir().unwrap().count()), (vec![], 0));
    }

    #[test]
    fn a_folder_that_cannot_be_written_is_reported() {
        let file = tempfile::NamedTempFile::new().unwrap();
        let keeper = DraftKeeper::new(file.path(), Packages::standard()).unwrap();
        keeper.keep(Some(with_art()));
        assert!(matches!(keeper.failures.recv(), Ok(FileError::Write { .. })));
    }
}
