//! Telling from its header whether a file is what its name says.

use std::io::{self, BufRead, Read, Seek};

use image::{ImageFormat, ImageReader};
use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::limits::IMAGE_SIDE;

/// Width and height, in pixels.
pub type PictureSize = [u32; 2];

/// Where an Ogg file names its codec.
const OGG_CODEC: std::ops::Range<usize> = 28..32;

/// Reads no more than the header, and returns the size of a picture.
pub fn inspect(kind: ArtKind, file: impl BufRead + Seek) -> io::Result<Option<PictureSize>> {
    match kind {
        ArtKind::Image => picture_size(file).map(Some),
        ArtKind::Sound => check_sound(&first_bytes(file)?).map(|()| None),
        ArtKind::Font => check_font(&first_bytes(file)?).map(|()| None),
    }
}

fn first_bytes(file: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.take(OGG_CODEC.end as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn picture_size(file: impl BufRead + Seek) -> io::Result<PictureSize> {
    let size = ImageReader::with_format(file, ImageFormat::Png).into_dimensions();
    let (width, height) = size.map_err(|_| io::Error::other("it is not a PNG picture"))?;
    if width.max(height) > IMAGE_SIDE {
        let limit = format!("it is {width} by {height} pixels, and the limit is {IMAGE_SIDE} by {IMAGE_SIDE}");
        return Err(io::Error::other(limit));
    }
    Ok([width, height])
}

fn starts_with_any(bytes: &[u8], signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| bytes.starts_with(signature))
}

fn check_sound(start: &[u8]) -> io::Result<()> {
    if !starts_with_any(start, &[b"RIFF", b"OggS", b"ID3", b"\xff"]) {
        Err(io::Error::other("it is not WAV, Ogg Vorbis or MP3"))
    } else if start.get(OGG_CODEC) == Some(b"Opus") {
        Err(io::Error::other("it is Opus, and not Ogg Vorbis"))
    } else {
        Ok(())
    }
}

fn check_font(start: &[u8]) -> io::Result<()> {
    if starts_with_any(start, &[b"\0\x01\0\0", b"OTTO", b"true"]) {
        Ok(())
    } else {
        Err(io::Error::other("it is not a TrueType or OpenType font"))
    }
}
