//! Writing what is made from a game: reports, pictures, sheets, shards, saves and recordings.
//!
//! Unasked, an output takes the place only of an empty file or of an earlier output of its own kind, which is known by
//! its content. Asked, it replaces anything but a game. It is never larger than what Roguewright would read back.

use std::path::{Path, PathBuf};

use roguewright_engine::internal::document::parse;
use roguewright_engine::internal::limits::DOCUMENT_BYTES;

use crate::disk;
use crate::error::FileError;
use crate::names::EXTENSION;
use crate::read::read_text;
use crate::write::{check_readable, check_size, save_bytes};

/// A PNG file's signature and its first chunk, which has to be the header.
const PNG_HEADER_BYTES: usize = 33;
/// The type and the data of the chunk that follows those in our pictures.
const PNG_CREDIT: &[u8] = b"tEXtSoftware\0Roguewright";

/// Whether these bytes are an earlier output that holds no work of anyone's.
pub type Recogniser<'a> = &'a (dyn Fn(&[u8]) -> bool + Sync);

#[derive(Clone, Copy)]
pub enum OutputKind<'a> {
    Save,
    Profile,
    Recording,
    Shard,
    /// A PNG file. It is marked as ours as it is written.
    Picture,
    /// An output that only its maker can recognise, such as a sheet or a report.
    Other(Recogniser<'a>),
}

/// A file that is to be written.
#[derive(Clone)]
pub struct Output<'a> {
    path: PathBuf,
    kind: OutputKind<'a>,
    overwrites: bool,
}

impl<'a> Output<'a> {
    /// `overwrites` if the user has asked for whatever is there to be replaced, by a flag or in a dialog.
    /// This fails at once if another file is in the way, so call it before any long work.
    pub fn new(path: &Path, kind: OutputKind<'a>, overwrites: bool) -> Result<Self, FileError> {
        let output = Self { path: path.into(), kind, overwrites };
        output.check_place().map(|()| output)
    }

    pub fn write(&self, bytes: impl AsRef<[u8]>) -> Result<(), FileError> {
        let (path, bytes) = (&self.path, bytes.as_ref());
        self.check_place()?;
        match self.kind {
            OutputKind::Save | OutputKind::Profile | OutputKind::Recording => {
                check_readable(path, &String::from_utf8_lossy(bytes))?
            }
            OutputKind::Shard | OutputKind::Other(_) => check_size(path, bytes.len())?,
            OutputKind::Picture => return save_bytes(path, with_png_chunk(bytes, PNG_CREDIT)),
        }
        save_bytes(path, bytes)
    }

    fn check_place(&self) -> Result<(), FileError> {
        let path = &self.path;
        // Writing itself refuses a folder, a pipe or a device, and says why.
        if !disk::is_taken(path) || disk::resolve(path).is_ok() && !disk::is_ordinary(path) {
            return Ok(());
        }
        let is_replaceable = |there: Vec<u8>| there.is_empty() || self.kind.made(&there);
        if disk::read(path, DOCUMENT_BYTES + 1).is_ok_and(is_replaceable) {
            Ok(())
        } else if is_game(path) {
            Err(FileError::OverGame { path: path.clone() })
        } else if self.overwrites {
            Ok(())
        } else {
            Err(FileError::NotOurs { path: path.clone() })
        }
    }
}

impl OutputKind<'_> {
    fn made(self, bytes: &[u8]) -> bool {
        let has_format = |format| str::from_utf8(bytes).is_ok_and(|text| has_format(text, format));
        match self {
            Self::Save => has_format("roguewright-save"),
            Self::Profile => has_format("roguewright-profile"),
            Self::Recording => has_format("roguewright-recording"),
            // A shard may hold more values than `parse` takes.
            Self::Shard => bytes.starts_with(br#"{"format":"roguewright-shard","#),
            Self::Picture => bytes.get(PNG_HEADER_BYTES..).is_some_and(|rest| rest.starts_with(&png_chunk(PNG_CREDIT))),
            Self::Other(recognise) => recognise(bytes),
        }
    }
}

fn has_format(text: &str, format: &str) -> bool {
    parse(text).is_ok_and(|root| root.text("format") == Some(format))
}

/// A game of a newer version, or with a syntax error, is a game all the same.
fn is_game(path: &Path) -> bool {
    let says_so = |text: String| text.split_whitespace().collect::<String>().contains(r#""format":"roguewright""#);
    path.to_string_lossy().to_lowercase().ends_with(EXTENSION) || read_text(path).is_ok_and(says_so)
}

/// A whole PNG chunk from its type and data: the length of the data, both of those, and their checksum.
fn png_chunk(content: &[u8]) -> Vec<u8> {
    let length = (content.len() - "tEXt".len()) as u32;
    let mut checksum = flate2::Crc::new();
    checksum.update(content);
    [&length.to_be_bytes(), content, &checksum.sum().to_be_bytes()].concat()
}

/// A PNG file with one more chunk, of this type and data, straight after its header.
pub(crate) fn with_png_chunk(png: &[u8], content: &[u8]) -> Vec<u8> {
    let (header, rest) = png.split_at(PNG_HEADER_BYTES.min(png.len()));
    [header, &png_chunk(content), rest].concat()
}

#[cfg(test)]
mod tests {
    use std::fs;

    use roguewright_engine::internal::limits::{JSON_DEPTH, VALUES};

    use super::*;

    const SAVE: &str = r#"{ "format": "roguewright-save", "version": 1 }"#;

    #[test]
    fn a_file_that_appears_during_the_work_is_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.save.json");
        let output = Output::new(&path, OutputKind::Save, false).unwrap();
        fs::write(&path, "my notes").unwrap();
        assert!(matches!(output.write(SAVE), Err(FileError::NotOurs { .. })));
        assert_eq!(fs::read_to_string(&path).unwrap(), "my notes");
    }

    #[test]
    fn nothing_is_written_that_could_not_be_read_back() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("run.save.json");
        fs::write(&path, SAVE).unwrap();
        for (kind, text, limit) in [
            (OutputKind::Save, "[".repeat(JSON_DEPTH + 2) + &"]".repeat(JSON_DEPTH + 2), "deeper"),
            (OutputKind::Recording, format!("[{}null]", "null,".repeat(VALUES)), "values"),
            (OutputKind::Shard, " ".repeat(DOCUMENT_BYTES + 1), "64 MiB"),
        ] {
            let refusal = Output::new(&path, kind, true).unwrap().write(text).unwrap_err().to_string();
            assert!(refusal.contains(limit), "{refusal}");
            assert_eq!(fs::read_to_string(&path).unwrap(), SAVE);
        }
    }
}
