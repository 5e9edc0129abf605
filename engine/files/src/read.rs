//! Reading files, and opening a game's.

use std::io;
use std::path::Path;

use roguewright_engine::internal::limits::DOCUMENT_BYTES;
use roguewright_engine::{Document, LoadError};

use crate::encoding::Encoding;
use crate::error::FileError;

#[derive(Debug)]
pub struct Opened {
    pub document: Document,
    /// The file's text, to find problems in and to notice changes by others.
    pub text: String,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    open_as(path, Encoding::UTF_8)
}

/// Opens a game whose encoding the user has named. It is saved as UTF-8 all the same.
pub fn open_as(path: &Path, encoding: Encoding) -> Result<Opened, FileError> {
    let bytes = read_bytes(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    let text = encoding.decode(&bytes).map_err(|cause| FileError::NotText { path: path.into(), cause })?;
    if encoding != Encoding::UTF_8 && is_mostly_utf_8(&bytes) {
        let mut cause = format!("its letters are UTF-8 already, and would be garbled as {encoding}");
        if let Err(stray) = Encoding::UTF_8.decode(&bytes) {
            cause += &format!(". Correct line {} instead", stray.line);
        }
        return Err(FileError::Read { path: path.into(), cause: io::Error::other(cause) });
    }
    match Document::parse(&text) {
        Ok(document) => Ok(Opened { document, text }),
        Err(cause) => Err(FileError::Unreadable { path: path.into(), text, cause: cause.into() }),
    }
}

/// Whether a game must not be converted: it has been already, or it has only a stray byte among its accents.
fn is_mostly_utf_8(bytes: &[u8]) -> bool {
    let letters =
        bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|letter| !letter.is_ascii()).count();
    letters > 0 && letters >= bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count()
}

/// Opens a save, a profile or a recording.
pub fn open_with<T>(path: &Path, load: impl FnOnce(&str) -> Result<T, LoadError>) -> Result<T, FileError> {
    let text = read_text(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    load(&text).map_err(|cause| FileError::Unloadable { path: path.into(), cause: cause.into() })
}

/// A file in UTF-8, or with a byte-order mark.
pub fn read_text(path: &Path) -> io::Result<String> {
    let way_on = |cause| format!("{cause}. Correct that line, or save the file as UTF-8");
    let text = Encoding::UTF_8.decode(&read_bytes(path)?);
    text.map_err(|cause| io::Error::new(io::ErrorKind::InvalidData, way_on(cause)))
}

/// A whole file, unless it is larger than any that Roguewright reads.
pub fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let bytes = crate::disk::read(path, DOCUMENT_BYTES + 1)?;
    if bytes.len() > DOCUMENT_BYTES {
        let cause = format!("it is larger than the limit of {} MiB", DOCUMENT_BYTES >> 20);
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
    }
    Ok(bytes)
}

/// Whether the file still holds the text that it was opened with, in whichever encoding that was done.
pub(crate) fn holds(path: &Path, known: &str) -> bool {
    let Ok(bytes) = read_bytes(path) else { return false };
    match Encoding::UTF_8.decode(&bytes) {
        Ok(text) => text == known,
        Err(_) => Encoding::ALL.iter().any(|(encoding, _)| encoding.decode(&bytes).is_ok_and(|text| text == known)),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    const WESTERN: &[u8] = b"{\r\n\"format\": \"roguewright\", \"version\": 1,\r\n\"title\": \"Caf\xe9\"\r\n}";

    #[test]
    fn a_game_in_another_encoding_opens_once_that_is_named_and_is_converted_only_once() {
        let folder = tempfile::tempdir().unwrap();
        let (path, western) = (folder.path().join("a game é.rogue.json"), "windows-1252".parse().unwrap());
        fs::write(&path, WESTERN).unwrap();
        assert!(matches!(open(&path), Err(FileError::NotText { cause, .. }) if cause.line == 3));

        let Opened { document, text } = open_as(&path, western).unwrap();
        assert_eq!(document.title(), "Café");
        crate::save_over(&path, &document, &text).unwrap();
        assert_eq!(open(&path).unwrap().document.title(), "Café");
        assert!(open_as(&path, western).unwrap_err().to_string().contains("UTF-8 already"));
    }

    #[test]
    fn a_stray_byte_is_no_reason_to_garble_the_other_accents() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, [&WESTERN[..WESTERN.len() - 1], ", \"description\": \"Épée\" }".as_bytes()].concat()).unwrap();
        let refusal = open_as(file.path(), "windows-1252".parse().unwrap()).unwrap_err().to_string();
        assert!(refusal.ends_with("Correct line 3 instead."), "{refusal}");
    }

    #[test]
    fn a_change_to_one_accent_is_noticed_in_any_encoding() {
        let file = tempfile::NamedTempFile::new().unwrap();
        fs::write(&file, WESTERN).unwrap();
        let known = open_as(file.path(), "windows-1252".parse().unwrap()).unwrap().text;
        assert!(holds(file.path(), &known));
        fs::write(&file, WESTERN.iter().map(|byte| if *byte == 0xe9 { 0xe8 } else { *byte }).collect::<Vec<_>>())
            .unwrap();
        assert!(!holds(file.path(), &known));
    }
}
