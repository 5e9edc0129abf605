//! Text that runs from right to left.
//!
//! egui shapes each Hebrew or Arabic word correctly, and breaks lines in the order of reading, but it sets the words of
//! a line from left to right. [`RightToLeft`] moves them to their places at the end of each frame, by the Unicode
//! Bidirectional Algorithm, so that every label, text box and card of a window is covered.

use std::ops::Range;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Galley, Shape};
use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class};

/// At the start of a line, it makes that run from right to left. It is not drawn.
pub const MARK: &str = "\u{200f}";
/// These are drawn the other way round within right-to-left text.
const MIRRORED: &str = "()[]{}<>«»‹›";

/// Whether a letter is of a script that egui shapes from right to left.
pub fn is_shaped_backwards(letter: char) -> bool {
    matches!(letter, '\u{590}'..='\u{8ff}' | '\u{fb1d}'..='\u{fdff}' | '\u{fe70}'..='\u{fefc}')
}

/// Whether a paragraph runs from right to left, which its first letter decides.
pub fn is_right_to_left(paragraph: &str) -> bool {
    !paragraph.is_ascii() && unicode_bidi::get_base_direction(paragraph) == Direction::Rtl
}

pub struct RightToLeft;

impl egui::Plugin for RightToLeft {
    fn debug_name(&self) -> &'static str {
        "right to left"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        output.shapes.iter_mut().for_each(|clipped| reorder_shape(&mut clipped.shape));
    }
}

fn reorder_shape(shape: &mut Shape) {
    match shape {
        Shape::Vec(shapes) => shapes.iter_mut().for_each(reorder_shape),
        Shape::Text(text)
            if !text.galley.job.text.is_ascii()
                && text.galley.job.text.contains(|it| is_shaped_backwards(it) || MARK.contains(it)) =>
        {
            reorder(Arc::make_mut(&mut text.galley));
        }
        _ => {}
    }
}

fn reorder(galley: &mut Galley) {
    let mut paragraphs = galley.job.text.split('\n').map(is_right_to_left);
    let mut is_backwards = paragraphs.next();
    for placed in &mut galley.rows {
        let level = if is_backwards == Some(true) { Level::rtl() } else { Level::ltr() };
        reorder_row(Arc::make_mut(&mut placed.row), level, galley.pixels_per_point);
        // The lines of a wrapped paragraph start at its right edge.
        if level.is_rtl() && galley.job.halign == egui::Align::LEFT {
            placed.pos.x = placed.pos.x.max(galley.rect.right() - placed.row.size.x);
        }
        if placed.ends_with_newline {
            is_backwards = paragraphs.next();
        }
    }
}

/// The pieces that move as a whole, in the order of reading: each word that is shaped backwards, and each other glyph.
fn pieces(glyphs: &[Glyph]) -> Vec<Range<usize>> {
    let is_digit = |glyph: &Glyph| matches!(bidi_class(glyph.chr), BidiClass::AN | BidiClass::EN);
    let (mut pieces, mut start) = (Vec::new(), 0);
    for word in glyphs.chunk_by(|a, b| is_shaped_backwards(a.chr) && is_shaped_backwards(b.chr)) {
        // Arabic digits are shaped backwards too, but are read from the left.
        let (first, mut at) = (pieces.len(), start);
        for part in word.chunk_by(|a, b| !is_digit(a) && !is_digit(b)) {
            pieces.push(at..at + part.len());
            at += part.len();
        }
        pieces[first..].reverse();
        start = at;
    }
    pieces
}

fn reorder_row(row: &mut Row, base: Level, pixels_per_point: f32) {
    let Row { glyphs, visuals, .. } = row;
    let pieces = pieces(glyphs);
    let is_letter = |letter: &char| matches!(bidi_class(*letter), BidiClass::R | BidiClass::AL);
    let stand_in = |piece: &Range<usize>| {
        glyphs[piece.clone()].iter().map(|glyph| glyph.chr).find(is_letter).unwrap_or(glyphs[piece.start].chr)
    };
    let text: String = pieces.iter().map(stand_in).collect();
    let levels = ParagraphBidiInfo::new(&text, Some(base)).reordered_levels_per_char(0..text.len());
    // A glyph's vertices lie between its first and the next one's.
    let ends: Vec<_> =
        glyphs.iter().skip(1).map(|next| next.first_vertex as usize).chain([visuals.glyph_vertex_range.end]).collect();
    let left_of = |piece: &Range<usize>| {
        glyphs[piece.clone()].iter().filter(|it| it.advance_width > 0.0).map(|it| it.pos.x).reduce(f32::min)
    };
    let places: Vec<_> = pieces.iter().map(|piece| left_of(piece).unwrap_or(glyphs[piece.start].pos.x)).collect();
    let mut cursor = places.iter().copied().reduce(f32::min).unwrap_or_default();
    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        // Letters stay sharp only if they move by whole pixels.
        let shift = (cursor - places[index]).round_to_pixels(pixels_per_point);
        for place in pieces[index].clone() {
            let glyph = &mut glyphs[place];
            cursor += glyph.advance_width;
            glyph.pos.x += shift;
            let vertices = visuals.mesh.vertices.get_mut(glyph.first_vertex as usize..ends[place]).unwrap_or_default();
            let is_mirrored = levels[index].is_rtl() && MIRRORED.contains(glyph.chr);
            let edges = vertices.iter().map(|vertex| vertex.pos.x).sum::<f32>() * 2.0 / vertices.len() as f32;
            for vertex in vertices {
                vertex.pos.x = shift + if is_mirrored { edges - vertex.pos.x } else { vertex.pos.x };
            }
        }
    }
    visuals.mesh_bounds = visuals.mesh.calc_bounds();
}
