//! Thinning a file of Aseprite down to what a sheet is drawn from.
//!
//! A file is a header and some frames, and a frame is a header and some chunks. Frames and chunks begin with their own
//! length. What is left out is never parsed, such as user data, which can nest deeply enough to overflow the stack.

use std::io;

use super::damaged;

const MOST_FRAMES: usize = 1024;
const MOST_LAYERS: usize = 256;

const HEADER_BYTES: usize = 128;
const FRAME_HEADER_BYTES: usize = 16;
const CHUNK_HEADER_BYTES: usize = 6;
/// Where the file's header has its signature, its number of frames and its bits for each pixel.
const SIGNATURE_AT: usize = 4;
const FRAMES_AT: usize = 6;
const DEPTH_AT: usize = 12;
const SIGNATURE: u16 = 0xa5e0;
const INDEXED_DEPTH: u16 = 8;

const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
const TILEMAP_LAYER: u16 = 2;

fn word(bytes: &[u8], at: usize) -> io::Result<u16> {
    bytes.get(at..).and_then(<[u8]>::first_chunk).map(|word| u16::from_le_bytes(*word)).ok_or_else(|| damaged(()))
}

/// Takes the next frame or chunk off `rest`. It has to be as long as its header, at least.
fn next_block<'a>(rest: &mut &'a [u8], header_bytes: usize) -> io::Result<&'a [u8]> {
    let length = rest.first_chunk().map(|length| u32::from_le_bytes(*length) as usize);
    let length = length.filter(|length| *length >= header_bytes);
    length.and_then(|length| rest.split_off(..length)).ok_or_else(|| damaged(()))
}

/// The same file with only its layers, cels and tags, and its palette if its pixels refer to that.
pub fn only_needed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    if word(bytes, SIGNATURE_AT).ok() != Some(SIGNATURE) {
        return Err(io::Error::other("it is not a file of Aseprite"));
    }
    let (header, mut rest) = bytes.split_at_checked(HEADER_BYTES).ok_or_else(|| damaged(()))?;
    let (frames, is_indexed) = (usize::from(word(header, FRAMES_AT)?), word(header, DEPTH_AT)? == INDEXED_DEPTH);
    if frames > MOST_FRAMES {
        return Err(io::Error::other(format!("it has {frames} frames, and the limit is {MOST_FRAMES}")));
    }
    let (mut file, mut layers) = (header.to_vec(), 0);
    for _ in 0..frames {
        let (header, mut chunks) = next_block(&mut rest, FRAME_HEADER_BYTES)?.split_at(FRAME_HEADER_BYTES);
        let mut kept = Vec::new();
        while !chunks.is_empty() {
            let chunk = next_block(&mut chunks, CHUNK_HEADER_BYTES)?;
            // A layer's second word is its type, and a cel's first is its layer.
            let data = &chunk[CHUNK_HEADER_BYTES..];
            match word(chunk, 4)? {
                LAYER if word(data, 2)? == TILEMAP_LAYER => {
                    return Err(io::Error::other("it has a tilemap layer, which has to be converted to a plain one"));
                }
                LAYER if layers == MOST_LAYERS => {
                    return Err(io::Error::other(format!("it has more than {MOST_LAYERS} layers")));
                }
                LAYER => layers += 1,
                CEL if usize::from(word(data, 0)?) >= layers => return Err(damaged(())),
                CEL | TAGS => {}
                kind if is_indexed && PALETTES.contains(&kind) => {}
                _ => continue,
            }
            kept.push(chunk);
        }
        let length = FRAME_HEADER_BYTES + kept.iter().map(|chunk| chunk.len()).sum::<usize>();
        // The header has its length, a signature, an old count of chunks, the duration, a gap and the new count.
        let (length, count) = ((length as u32).to_le_bytes(), (kept.len() as u32).to_le_bytes());
        file.extend([&length[..], &header[4..6], &[0; 2], &header[8..12], &count].concat());
        file.extend(kept.concat());
    }
    Ok(file)
}
