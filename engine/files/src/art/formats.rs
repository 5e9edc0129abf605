//! Telling from its first bytes whether a file is what its name says.

use std::io;

use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::limits::IMAGE_SIDE;

/// A PNG file's signature and the start of its header, after which come its width and its height.
pub const PNG_START: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR";
/// Enough for [`check`] and [`picture_size`].
pub const HEADER_BYTES: usize = 32;

pub fn picture_size(bytes: &[u8]) -> Option<[u32; 2]> {
    let side = |at: usize| Some(u32::from_be_bytes(bytes.strip_prefix(PNG_START)?.get(at..at + 4)?.try_into().ok()?));
    Some([side(0)?, side(4)?])
}

pub fn check(kind: ArtKind, bytes: &[u8]) -> io::Result<()> {
    let starts = |starts: &[&[u8]]| starts.iter().any(|start| bytes.starts_with(start));
    let fault = match (kind, picture_size(bytes)) {
        (ArtKind::Image, None) => "it is not a PNG picture".into(),
        (ArtKind::Image, Some([width, height])) if width.max(height) > IMAGE_SIDE => {
            format!("it is {width} by {height} pixels, and the limit is {IMAGE_SIDE} by {IMAGE_SIDE}")
        }
        (ArtKind::Sound, _) if !starts(&[b"RIFF", b"OggS", b"ID3", b"\xff"]) => {
            "it is not WAV, Ogg Vorbis or MP3".into()
        }
        (ArtKind::Sound, _) if bytes.get(28..32) == Some(b"Opus") => "it is Opus, and not Ogg Vorbis".into(),
        (ArtKind::Font, _) if !starts(&[b"\0\x01\0\0", b"OTTO", b"true"]) => {
            "it is not a TrueType or OpenType font".into()
        }
        _ => return Ok(()),
    };
    Err(io::Error::other::<String>(fault))
}
