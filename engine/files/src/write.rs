//! Writing files so that a failure never leaves half of one.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use roguewright_engine::{Document, Packages};

use crate::{Art, FileError};

/// Writes a sibling file, flushes it, and renames it over `path`.
pub fn save(path: &Path, document: &Document) -> Result<(), FileError> {
    save_bytes(path, document.to_text())
}

/// Writes any file in the same safe way.
pub fn save_bytes(path: &Path, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_whole(path, bytes.as_ref()).map_err(|cause| FileError::Write { path: path.into(), cause })
}

/// Writes a save, a recording or a profile. It never takes the place of a game.
pub fn save_beside(path: &Path, text: &str) -> Result<(), FileError> {
    if crate::open(path).is_ok() { Err(FileError::OverGame { path: path.into() }) } else { save_bytes(path, text) }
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

/// Writes `game.json` to `out` with its art beside it, or nothing if the game has errors. `source` is the game's own file.
pub fn export(
    document: &Document,
    packages: &Packages,
    art: &Art,
    source: Option<&Path>,
    out: &Path,
) -> Result<(), FileError> {
    let exported = document.export(packages)?;
    if source
        .and_then(|source| source.canonicalize().ok())
        .is_some_and(|source| out.canonicalize().is_ok_and(|out| out == source))
    {
        return Err(FileError::OverGame { path: out.into() });
    }
    if let Some(folder) = out.parent() {
        fs::create_dir_all(folder).map_err(|cause| FileError::Write { path: out.into(), cause })?;
    }
    art.copy(&exported, packages, out, true)?;
    save(out, &exported)
}

fn write_whole(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, it is the file at the far end that is meant.
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    match fs::metadata(&path) {
        Ok(existing) if !existing.is_file() => return Err(io::Error::other("it is not an ordinary file")),
        Ok(existing) if existing.permissions().readonly() => return Err(io::Error::other("it is read-only")),
        _ => {}
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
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
    fn neither_an_export_nor_a_save_replaces_the_game() {
        let folder = tempfile::tempdir().unwrap();
        let (path, document) = (folder.path().join("game.rogue.json"), TEMPLATES[0].start("New").unwrap());
        create(&path, &document).unwrap();
        let result = export(
            &document,
            &Packages::standard(),
            &Art::default(),
            Some(&path),
            &folder.path().join("./game.rogue.json"),
        );
        assert!(
            matches!(
                (&result, save_beside(&path, "{}")),
                (Err(FileError::OverGame { .. }), Err(FileError::OverGame { .. }))
            ),
            "{result:?}"
        );
        assert_eq!(fs::read_to_string(&path).unwrap(), document.to_text());
    }
}
