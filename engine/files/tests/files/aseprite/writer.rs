//! Writes files of Aseprite, with frames of 2 by 2 pixels.

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn with_length(rest: &[u8]) -> Vec<u8> {
    [&(rest.len() as u32 + 4).to_le_bytes(), rest].concat()
}

pub fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    with_length(&[words(&[kind]), parts.concat()].concat())
}

fn text(text: &str) -> Vec<u8> {
    [&words(&[text.len() as u16]), text.as_bytes()].concat()
}

/// A `kind` of 0 is a plain layer, and 1 a group. `level` is how many groups it is in.
pub fn layer(flags: u16, kind: u16, level: u16) -> Vec<u8> {
    chunk(0x2004, &[&words(&[flags, kind, level, 0, 0, 0]), &[255, 0, 0, 0], &text("Layer"), &[0; 4]])
}

/// A cel of one colour, which fills its frame.
pub fn cel(layer: u16, opacity: u8, [red, green, blue]: [u8; 3]) -> Vec<u8> {
    let pixels = [red, green, blue, 255].repeat(4);
    chunk(0x2005, &[&words(&[layer, 0, 0]), &[opacity], &[0; 9], &words(&[2, 2]), &pixels])
}

/// Each with its name, its first and last frame, and its direction.
pub fn tags(tags: &[(&str, [u16; 2], u8)]) -> Vec<u8> {
    let tag = |(name, ends, way): &(&str, [u16; 2], u8)| [words(ends), vec![*way], vec![0; 12], text(name)].concat();
    chunk(0x2018, &[&words(&[tags.len() as u16]), &[0; 8], &tags.iter().flat_map(tag).collect::<Vec<_>>()])
}

/// Each frame has its milliseconds and its chunks.
pub fn file(frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut header = words(&[0xa5e0, frames.len() as u16, 2, 2, 32, 1]);
    header.resize(124, 0);
    let frame = |(millis, chunks): &(u16, Vec<Vec<u8>>)| {
        with_length(&[words(&[0xf1fa, chunks.len() as u16, *millis, 0, 0, 0]), chunks.concat()].concat())
    };
    with_length(&[header, frames.iter().flat_map(frame).collect()].concat())
}

/// Four frames, each redder than the last. The first two attack there and back, and the others idle unevenly.
pub fn fighter() -> Vec<u8> {
    let frame = |(millis, red)| (millis, vec![cel(0, 255, [red, 0, 0])]);
    let mut frames: Vec<_> = [125, 125, 100, 400].into_iter().zip(1..).map(frame).collect();
    frames[0].1.splice(0..0, [layer(1, 0, 0), tags(&[("Attack", [0, 1], 2), ("Idle", [2, 3], 0)])]);
    file(&frames)
}
