//! SVG pictures. They are drawn from their own shapes alone, and never lead to another file or to a font.

use std::io;

use quick_xml::Reader;
use quick_xml::events::Event;
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::{Size, damaged};

const MOST_BYTES: usize = 8 << 20;
/// The parser recurses into each element.
const MOST_DEPTH: usize = 64;

/// Why an element of this name cannot be drawn.
fn refusal(element: &[u8]) -> Option<&'static str> {
    match element {
        b"text" => Some("it has text in it. Convert the text to paths"),
        b"image" | b"feImage" => Some("it has another picture in it. Save it as PNG"),
        // Their cost grows with a number in the file, without bound.
        b"feTurbulence" | b"feMorphology" | b"feConvolveMatrix" => {
            Some("it has a filter that is too slow to draw. Save it as PNG")
        }
        _ => None,
    }
}

/// Refuses what would be drawn with parts missing, or would take the parser too deep.
fn screen(bytes: &[u8]) -> io::Result<()> {
    let mut reader = Reader::from_reader(bytes);
    let (mut depth, mut is_svg) = (0, false);
    loop {
        match reader.read_event() {
            Ok(ref event @ (Event::Start(ref element) | Event::Empty(ref element))) => {
                let name = element.local_name();
                let name: &[u8] = name.as_ref().as_ref();
                is_svg |= name == b"svg";
                depth += usize::from(matches!(event, Event::Start(_)));
                refusal(name).map_or(Ok(()), |why| Err(io::Error::other(why)))?;
            }
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            // An entity can stand for elements.
            Ok(Event::DocType(_)) => {
                let declared = bytes.iter().take(reader.buffer_position() as usize);
                depth += declared.filter(|byte| **byte == b'<').count();
            }
            Ok(Event::Eof) | Err(_) if !is_svg => {
                return Err(io::Error::other("it is not a PNG, JPEG, WebP, GIF or SVG picture"));
            }
            Ok(Event::Eof) => return Ok(()),
            Err(cause) => return Err(damaged(cause)),
            Ok(_) => {}
        }
        if depth > MOST_DEPTH {
            return Err(io::Error::other(format!("its groups are nested deeper than the limit of {MOST_DEPTH}")));
        }
    }
}

pub fn parse(bytes: &[u8]) -> io::Result<Tree> {
    screen(bytes)?;
    if bytes.len() > MOST_BYTES {
        return Err(io::Error::other(format!("it is larger than the limit of {} MiB for an SVG", MOST_BYTES >> 20)));
    }
    // Unlike `from_data`, this follows no link to a file.
    Tree::from_data_nested(bytes, &Options::default(), &Resolvers::default()).map_err(damaged)
}

pub fn size(drawing: &Tree) -> [f32; 2] {
    [drawing.size().width(), drawing.size().height()]
}

/// The drawing's premultiplied pixels, when it is stretched to this size.
pub fn render(drawing: &Tree, [width, height]: Size) -> io::Result<Vec<u8>> {
    let mut pixmap = Pixmap::new(width, height).ok_or(()).map_err(damaged)?;
    let own = size(drawing);
    let stretch = Transform::from_scale(width as f32 / own[0], height as f32 / own[1]);
    resvg::render(drawing, stretch, &mut pixmap.as_mut());
    Ok(pixmap.take())
}
