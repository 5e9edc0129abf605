//! A file that has been read or made, and is not yet in a game.

use std::io;
use std::path::Path;
use std::sync::Arc;

use roguewright_engine::internal::declare::ArtKind;

use super::{formats, read_file};
use crate::picture::Size;

/// It is known to decode.
#[derive(Clone, Debug)]
pub struct NewArt {
    /// What its file is to be named after.
    pub name: String,
    /// In lower case.
    pub extension: String,
    pub kind: ArtKind,
    pub bytes: Arc<[u8]>,
    /// That of a picture.
    pub size: Option<Size>,
    /// Its path in the game, if it lies in the game's folder already.
    pub(super) inside: Option<String>,
}

fn kind_of(extension: &str) -> io::Result<ArtKind> {
    ArtKind::of_extension(extension).ok_or_else(|| io::Error::other("it is no picture, sound, font or .glb model"))
}

impl NewArt {
    pub fn of_bytes(name: &str, extension: &str, bytes: Arc<[u8]>) -> io::Result<Self> {
        let kind = kind_of(extension)?;
        let size = formats::verify(kind, &bytes)?;
        Ok(Self { name: name.into(), extension: extension.to_lowercase(), kind, bytes, size, inside: None })
    }

    pub(super) fn read(file: &Path) -> io::Result<Self> {
        let [name, extension] = [file.file_stem(), file.extension()].map(|it| it.unwrap_or_default().to_string_lossy());
        kind_of(&extension)?;
        Self::of_bytes(&name, &extension, read_file(file)?.into())
    }
}
