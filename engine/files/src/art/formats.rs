//! Telling whether a file is what its name says: quickly from its header, or surely by decoding it.

use std::io::{self, Cursor};
use std::panic::catch_unwind;
use std::sync::Arc;

use rodio::Decoder;
use roguewright_engine::internal::declare::ArtKind;

use crate::model;
use crate::picture::{self, Size};

/// Where an Ogg file names its codec.
const OGG_CODEC: std::ops::Range<usize> = 28..32;

pub fn check_header(kind: ArtKind, bytes: &[u8]) -> io::Result<()> {
    match kind {
        ArtKind::Image => picture::check_header(bytes),
        ArtKind::Sound => check_sound(bytes),
        ArtKind::Font => check_font(bytes),
        ArtKind::Model => model::check_header(bytes),
    }
}

/// Decodes a file as the player would, and returns its size if it is a picture.
pub fn verify(kind: ArtKind, bytes: &Arc<[u8]>) -> io::Result<Option<Size>> {
    match kind {
        ArtKind::Image => picture::verify(bytes).map(Some),
        ArtKind::Sound => check_sound(bytes).and_then(|()| verify_sound(bytes)).map(|()| None),
        ArtKind::Font => check_font(bytes).and_then(|()| verify_font(bytes)).map(|()| None),
        ArtKind::Model => model::read(bytes).map(|_| None),
    }
}

fn starts_with_any(bytes: &[u8], signatures: &[&[u8]]) -> bool {
    signatures.iter().any(|signature| bytes.starts_with(signature))
}

fn check_sound(start: &[u8]) -> io::Result<()> {
    if !starts_with_any(start, &[b"RIFF", b"OggS", b"fLaC", b"ID3", b"\xff"]) {
        Err(io::Error::other("it is not WAV, FLAC, Ogg Vorbis or MP3"))
    } else if start.get(OGG_CODEC) == Some(b"Opus") {
        Err(io::Error::other("it is Opus, and not Ogg Vorbis"))
    } else {
        Ok(())
    }
}

/// The decoder passes over damage once it has begun, so a sound that begins can be played.
fn verify_sound(bytes: &Arc<[u8]>) -> io::Result<()> {
    let begins = || Decoder::new(Cursor::new(bytes.clone())).is_ok_and(|mut sound| sound.next().is_some());
    if catch_unwind(begins).unwrap_or(false) {
        Ok(())
    } else {
        Err(io::Error::other("it is damaged or empty, or is compressed in a way that cannot be played"))
    }
}

fn check_font(start: &[u8]) -> io::Result<()> {
    if starts_with_any(start, &[b"\0\x01\0\0", b"OTTO", b"true"]) {
        Ok(())
    } else {
        Err(io::Error::other("it is not a TrueType or OpenType font"))
    }
}

fn verify_font(bytes: &[u8]) -> io::Result<()> {
    let is_whole = |font: skrifa::FontRef<'_>| {
        font.table_directory().table_records().iter().all(|table| font.table_data(table.tag()).is_some())
    };
    if skrifa::FontRef::from_index(bytes, 0).is_ok_and(is_whole) {
        Ok(())
    } else {
        Err(io::Error::other("it is damaged, or cut short"))
    }
}
