//! Saving games, so that a failure never leaves half a file and no one's changes are written over.
//!
//! Whoever has read a game and changed it saves with [`save_over`], which compares and replaces under a lock that all
//! Roguewright processes take. Other programs take no lock, so it looks once more just before the rename.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use roguewright_engine::Document;
use roguewright_engine::internal::document::{Json, parse};
use roguewright_engine::internal::limits::DOCUMENT_BYTES;

use crate::disk::{self, FailPoint, WriteStage};
use crate::encoding::Encoding;
use crate::error::FileError;
use crate::lock::FolderLock;
use crate::read::{holds, read_bytes};

/// Replaces whatever is there, so the user must have asked for that. A game of an older version is backed up first.
pub fn save(path: &Path, document: &Document) -> Result<(), FileError> {
    save_stepwise(path, document, None, &|_| Ok(()))
}

/// Like [`save`], unless the file has changed since it held the text `known`.
pub fn save_over(path: &Path, document: &Document, known: &str) -> Result<(), FileError> {
    save_stepwise(path, document, Some(known), &|_| Ok(()))
}

/// Whether saving would destroy something other than the text `known`. A file that is gone holds nothing to lose.
pub fn has_changed(path: &Path, known: &str) -> bool {
    disk::is_taken(path) && disk::is_ordinary(path) && !holds(path, known)
}

/// Writes a file whose name only Roguewright uses. For one that a user names, there is `Output`.
pub fn save_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    disk::write(path, bytes.as_ref(), &|_| Ok(())).map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Refuses JSON that is meant for `path`, if it passes a limit of our own reader.
pub fn check_readable(path: &Path, text: &str) -> Result<(), FileError> {
    parse(text).map(drop).map_err(|error| FileError::TooLarge { path: path.into(), limit: error.message })
}

pub(crate) fn check_size(path: &Path, bytes: usize) -> Result<(), FileError> {
    if bytes > DOCUMENT_BYTES {
        let limit = format!("The file is larger than the limit of {} MiB.", DOCUMENT_BYTES >> 20);
        return Err(FileError::TooLarge { path: path.into(), limit });
    }
    Ok(())
}

fn save_stepwise(
    path: &Path,
    document: &Document,
    known: Option<&str>,
    fail_point: FailPoint<'_>,
) -> Result<(), FileError> {
    let text = document.to_text();
    check_readable(path, &text)?;
    let is_changed = || known.is_some_and(|known| has_changed(path, known));
    let failure = |cause| {
        if is_changed() {
            FileError::Changed { path: path.into() }
        } else {
            FileError::Write { path: path.into(), cause }
        }
    };
    let while_unchanged = |stage| {
        fail_point(stage)?;
        if matches!(stage, WriteStage::Open | WriteStage::Rename) && is_changed() {
            return Err(io::Error::new(io::ErrorKind::ResourceBusy, "another program is writing to it"));
        }
        Ok(())
    };
    let _turn = FolderLock::beside(path).map_err(failure)?;
    back_up_if_older(path, document, &while_unchanged).map_err(failure)?;
    disk::write(path, text.as_bytes(), &while_unchanged).map_err(failure)
}

/// An older Roguewright cannot open what is about to be written, so `game.rogue.json` is kept as
/// `game.rogue.json.v1.bak`. If that name is taken by something else, it is `game.rogue.json.v1.2.bak`, and so on.
fn back_up_if_older(path: &Path, document: &Document, fail_point: FailPoint<'_>) -> io::Result<()> {
    let version = |root: &Json| root.get("version")?.as_number();
    let bytes = if path.is_file() { read_bytes(path).unwrap_or_default() } else { Vec::new() };
    // The file may have been opened in an encoding that the user named. Its version reads alike in any that fits.
    let old = Encoding::ALL.iter().find_map(|(encoding, _)| parse(&encoding.decode(&bytes).ok()?).ok());
    let old = old.filter(|old| old.get("format") == document.root().get("format")).and_then(|old| version(&old));
    let Some(old) = old.filter(|old| Some(*old) < version(document.root())) else { return Ok(()) };
    let mut backup = path.with_added_extension(format!("v{old}.bak"));
    let mut number = 1;
    while disk::is_taken(&backup) {
        if disk::is_ordinary(&backup) && disk::read(&backup, bytes.len() + 1).is_ok_and(|kept| kept == bytes) {
            return Ok(());
        }
        number += 1;
        backup = path.with_added_extension(format!("v{old}.{number}.bak"));
    }
    disk::write(&backup, &bytes, fail_point)
}

/// Like [`save_bytes`], but first makes the folders that lead to the file.
pub(crate) fn save_below(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    let made = path.parent().map_or(Ok(()), disk::make_folder);
    made.map_err(|cause| FileError::Write { path: path.into(), cause }).and_then(|()| save_bytes(path, bytes))
}

/// Saves to a file that must not be there yet.
pub fn create(path: &Path, document: &Document) -> Result<(), FileError> {
    // Claiming the name first means that not even a file made a moment ago is overwritten.
    File::create_new(path).map_err(|cause| match cause.kind() {
        io::ErrorKind::AlreadyExists => FileError::Exists { path: path.into() },
        _ => FileError::Write { path: path.into(), cause },
    })?;
    save(path, document).inspect_err(|_| drop(fs::remove_file(path)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::TEMPLATES;

    #[test]
    fn a_failed_save_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.rogue.json");
        fs::write(&path, "old").unwrap();
        let mut permissions = fs::metadata(&path).unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(&path, permissions).unwrap();

        let error = save(&path, &TEMPLATES[0].start("New").unwrap()).unwrap_err();
        assert!(error.to_string().contains("read-only"), "{error}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_failure_at_any_step_leaves_the_whole_old_file_and_an_older_version_is_backed_up() {
        let (old, new) =
            (r#"{ "format": "roguewright", "version": 0 }"#, crate::bundled::SAMPLES[0].document().unwrap());
        for failing in 0.. {
            let (folder, steps) = (tempfile::tempdir().unwrap(), std::cell::RefCell::new(Vec::new()));
            let (path, backup) = (folder.path().join("a.rogue.json"), folder.path().join("a.rogue.json.v0.bak"));
            fs::write(&path, old).unwrap();
            let result = save_stepwise(&path, &new, Some(old), &|step| {
                // Were the process killed here, this is what would be left.
                assert_eq!(fs::read_to_string(&path).unwrap(), old, "before {step:?}");
                steps.borrow_mut().push(step);
                if steps.borrow().len() > failing { Err(io::ErrorKind::StorageFull.into()) } else { Ok(()) }
            });
            assert_eq!(fs::read_to_string(&path).unwrap(), if result.is_ok() { new.to_text() } else { old.into() });
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1 + usize::from(backup.exists()), "{steps:?}");
            if result.is_ok() {
                assert!(failing > 8, "two files, one of them in several writes: {steps:?}");
                return assert_eq!(fs::read_to_string(&backup).unwrap(), old);
            }
        }
    }

    #[test]
    fn a_backup_never_replaces_an_earlier_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rogue.json");
        let old = |title| format!(r#"{{ "format": "roguewright", "version": 0, "title": "{title}" }}"#);
        for title in ["First", "Second", "First"] {
            fs::write(&path, old(title)).unwrap();
            save(&path, &TEMPLATES[0].start("New").unwrap()).unwrap();
        }
        let kept = |ending| fs::read_to_string(path.with_added_extension(ending)).unwrap();
        assert_eq!([kept("v0.bak"), kept("v0.2.bak")], [old("First"), old("Second")]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
    }

    #[test]
    fn what_another_program_writes_during_a_save_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rogue.json");
        fs::write(&path, "as it was read").unwrap();
        let editor = |step| if matches!(step, WriteStage::Flush) { fs::write(&path, "edited") } else { Ok(()) };
        let result = save_stepwise(&path, &TEMPLATES[0].start("New").unwrap(), Some("as it was read"), &editor);
        assert!(matches!(result, Err(FileError::Changed { .. })), "{result:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "edited");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    /// The title counts the saves that were said to have succeeded, so one that is written over leaves it short.
    #[test]
    fn of_saves_at_once_none_is_lost() {
        const WRITERS: usize = 6;
        const SAVES: usize = 10;
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.rogue.json");
        let titled = |count: usize| {
            Document::parse(&format!(r#"{{ "format": "roguewright", "version": 1, "title": "{count}" }}"#)).unwrap()
        };
        let count_up = || loop {
            let opened = crate::open(&path).unwrap();
            match save_over(&path, &titled(opened.document.title().parse::<usize>().unwrap() + 1), &opened.text) {
                Err(FileError::Changed { .. }) => {}
                result => return result.unwrap(),
            }
        };
        create(&path, &titled(0)).unwrap();
        std::thread::scope(|scope| {
            for _ in 0..WRITERS {
                scope.spawn(|| (0..SAVES).for_each(|_| count_up()));
            }
        });
        assert_eq!(crate::open(&path).unwrap().document, titled(WRITERS * SAVES));
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
