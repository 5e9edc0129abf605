//! Writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use roguewright_engine::Document;
use roguewright_engine::internal::{Json, parse};

use crate::FileError;
use crate::disk::{self, Gate};
use crate::read::read_text;

/// A game of an older version there is backed up first.
pub fn save(path: &Path, document: &Document) -> Result<(), FileError> {
    save_stepwise(path, document, &|_| Ok(()))
}

/// Writes any file in the same safe way.
pub fn save_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    disk::write(path, bytes.as_ref(), &|_| Ok(())).map_err(|cause| FileError::Write { path: path.into(), cause })
}

fn save_stepwise(path: &Path, document: &Document, gate: Gate<'_>) -> Result<(), FileError> {
    back_up_if_older(path, document, gate)
        .and_then(|()| disk::write(path, document.to_text().as_bytes(), gate))
        .map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// An older Roguewright cannot open what is about to be written, so `game.rogue.json` is kept as `game.rogue.json.v1.bak`.
fn back_up_if_older(path: &Path, document: &Document, gate: Gate<'_>) -> io::Result<()> {
    let version = |root: &Json| root.get("version")?.as_number();
    let old = path.is_file().then(|| read_text(path).ok()).flatten().and_then(|text| parse(&text).ok());
    let old = old.filter(|old| old.get("format") == document.root().get("format")).and_then(|old| version(&old));
    let Some(old) = old.filter(|old| Some(*old) < version(document.root())) else { return Ok(()) };
    disk::write(&path.with_added_extension(format!("v{old}.bak")), &fs::read(path)?, gate)
}

/// Writes a save, a recording, a profile or a table. It never takes the place of a game.
pub fn save_beside(path: &Path, text: impl AsRef<[u8]>) -> Result<(), FileError> {
    if disk::is_taken(path) && crate::open(path).is_ok() {
        Err(FileError::OverGame { path: path.into() })
    } else {
        save_bytes(path, text)
    }
}

/// Also makes the folders that lead to it.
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
        let (old, new) = (r#"{ "format": "roguewright", "version": 0 }"#, crate::SAMPLES[0].document().unwrap());
        for failing in 0.. {
            let (folder, steps) = (tempfile::tempdir().unwrap(), std::cell::RefCell::new(Vec::new()));
            let (path, backup) = (folder.path().join("a.rogue.json"), folder.path().join("a.rogue.json.v0.bak"));
            fs::write(&path, old).unwrap();
            let result = save_stepwise(&path, &new, &|step| {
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
    fn a_save_never_replaces_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let (path, document) = (folder.path().join("game.rogue.json"), TEMPLATES[0].start("New").unwrap());
        create(&path, &document).unwrap();
        assert!(matches!(save_beside(&path, "{}"), Err(FileError::OverGame { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), document.to_text());
    }
}
