//! Opening a game's file.

use std::io;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use roguewright_engine::internal::limits::DOCUMENT_BYTES;
use roguewright_engine::{Document, LoadError};

use crate::FileError;

#[derive(Debug)]
pub struct Opened {
    pub document: Document,
    /// The file's text, to find problems in and to notice changes by others.
    pub text: String,
}

pub fn open(path: &Path) -> Result<Opened, FileError> {
    let text = read_text(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    match Document::parse(&text) {
        Ok(document) => Ok(Opened { document, text }),
        Err(cause) => Err(FileError::Unreadable { path: path.into(), text, cause: cause.into() }),
    }
}

/// Opens a save, a profile or a recording.
pub fn open_with<T>(path: &Path, load: impl FnOnce(&str) -> Result<T, LoadError>) -> Result<T, FileError> {
    let text = read_text(path).map_err(|cause| FileError::Read { path: path.into(), cause })?;
    load(&text).map_err(|cause| FileError::Unloadable { path: path.into(), cause: cause.into() })
}

/// A file in any of the encodings that people save in.
pub fn read_text(path: &Path) -> io::Result<String> {
    let bytes = crate::disk::read(path, DOCUMENT_BYTES + 1)?;
    if bytes.len() > DOCUMENT_BYTES {
        return Err(io::Error::other("it is larger than the limit of 64 MiB"));
    }
    Ok(encoding_of(&bytes).decode(&bytes).0.into_owned())
}

/// We write UTF-8, but text editors on Windows may save a file again as something else.
fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, _)), _) => encoding,
        (None, [0, 1..=255, ..]) => UTF_16BE,
        (None, [1..=255, 0, ..]) => UTF_16LE,
        // A file that is cut short may end in half a letter, and is UTF-8 all the same.
        _ if std::str::from_utf8(bytes).is_err_and(|error| error.error_len().is_some()) => WINDOWS_1252,
        _ => UTF_8,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_saved_in_another_encoding_reads_the_same() {
        let text = "{\r\n\"format\": \"roguewright\", \"version\": 1, \"title\": \"Café\"\r\n}";
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let folder = tempfile::tempdir().unwrap();
        for bytes in [
            format!("\u{feff}{text}").into_bytes(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
            WINDOWS_1252.encode(text).0.into_owned(),
        ] {
            let path = folder.path().join("a game é.rogue.json");
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(open(&path).unwrap().document.title(), "Café");
        }
    }
}
