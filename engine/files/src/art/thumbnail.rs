//! A small likeness of a file: a picture shrunk, a sound's loudness over time, or some letters in a font.

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use resvg::tiny_skia::{FillRule, Paint, PathBuilder, Pixmap, Transform};
use rodio::{Decoder, Source};
use roguewright_engine::internal::declare::ArtKind;
use skrifa::MetadataProvider;
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};

use super::Art;
use crate::model::{self, Model};
use crate::picture::{self, Picture};

/// How many peaks stand for a sound.
const PEAKS: usize = 48;
/// Of a longer sound, only so many samples are looked at: five seconds in stereo.
const MOST_SAMPLES: usize = 441_000;
const LETTERS: &str = "Ag 12";

#[derive(Debug)]
pub enum Thumbnail {
    /// Its `frame` is the size in the file.
    Picture(Picture),
    /// Letters in white.
    Font(Picture),
    Sound {
        /// From 0 to 1, against the loudest.
        peaks: Vec<f32>,
        /// `None` for a long sound whose file does not say.
        seconds: Option<f32>,
    },
}

fn damaged() -> io::Error {
    io::Error::other("it is damaged, or cut short")
}

impl Art {
    /// No side of its picture is longer than `side`.
    pub fn thumbnail(&self, path: &str, side: u32) -> io::Result<Thumbnail> {
        let bytes = self.read(path)?;
        let guarded = |make: &dyn Fn() -> Option<Thumbnail>| catch_unwind(AssertUnwindSafe(make)).ok().flatten();
        match ArtKind::of_path(path).ok_or(io::ErrorKind::NotFound)? {
            ArtKind::Image => picture::decode(&bytes, [1, 1], side, |_| f32::INFINITY).map(Thumbnail::Picture),
            ArtKind::Sound => guarded(&|| sound(bytes.clone())).ok_or_else(damaged),
            ArtKind::Font => guarded(&|| letters(&bytes, side).map(Thumbnail::Font)).ok_or_else(damaged),
            ArtKind::Model => likeness(&model::read(&bytes)?, side).map(Thumbnail::Picture).ok_or_else(damaged),
        }
    }
}

impl Thumbnail {
    /// The peaks of some samples, from 0 to 1.
    pub fn peaks(samples: &[f32], count: usize) -> Vec<f32> {
        let peak = |samples: &[f32]| samples.iter().fold(0.0, |most, sample| sample.abs().max(most));
        let loudest = peak(samples).max(0.01);
        samples.chunks(samples.len().div_ceil(count).max(1)).map(|chunk| peak(chunk) / loudest).collect()
    }
}

fn sound(bytes: Arc<[u8]>) -> Option<Thumbnail> {
    let sound = Decoder::new(Cursor::new(bytes)).ok()?;
    let stated = sound.total_duration().map(|length| length.as_secs_f32());
    let in_a_second = sound.sample_rate().get() as f32 * f32::from(sound.channels().get());
    let samples: Vec<f32> = sound.take(MOST_SAMPLES).collect();
    let seconds = if samples.len() < MOST_SAMPLES { Some(samples.len() as f32 / in_a_second) } else { stated };
    Some(Thumbnail::Sound { peaks: Thumbnail::peaks(&samples, PEAKS), seconds })
}

/// A model at rest, from the front and a little to the side, in the colours of its materials.
fn likeness(model: &Model, side: u32) -> Option<Picture> {
    let turn = glam::Quat::from_rotation_x(0.35) * glam::Quat::from_rotation_y(-1.1);
    let triangles = model.parts.iter().flat_map(|part| {
        let corner = move |index: u32| turn * (part.places[index as usize] - glam::Vec3::Y * 0.7);
        part.indices.chunks_exact(3).map(move |it| ([it[0], it[1], it[2]].map(corner), part.colors[it[0] as usize]))
    });
    let mut triangles: Vec<_> = triangles.collect();
    let depth = |corners: &[glam::Vec3; 3]| corners.iter().map(|it| it.z).sum::<f32>();
    triangles.sort_by(|a, b| depth(&a.0).total_cmp(&depth(&b.0)));
    let (mut pixels, half) = (Pixmap::new(side, side)?, side as f32 / 2.0);
    for ([a, b, c], color) in triangles {
        let light = 0.55 + 0.45 * (b - a).cross(c - a).normalize_or_zero().z.abs();
        let (mut path, mut paint) = (PathBuilder::new(), Paint { anti_alias: false, ..Paint::default() });
        path.move_to(a.x, a.y);
        [b, c].into_iter().for_each(|corner| path.line_to(corner.x, corner.y));
        let [red, green, blue, _] = color.map(|part| (f32::from(part) * light) as u8);
        paint.set_color_rgba8(red, green, blue, u8::MAX);
        let onto = Transform::from_row(half * 1.1, 0.0, 0.0, -half * 1.1, half, half);
        path.finish().into_iter().for_each(|path| pixels.fill_path(&path, &paint, FillRule::Winding, onto, None));
    }
    Some(Picture { size: [side; 2], pixels: pixels.take(), frame: [side as f32; 2], is_drawing: true })
}

/// Collects outlines side by side.
#[derive(Default)]
struct Pen {
    path: PathBuilder,
    left: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.left + x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.left + x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.left + x1, -y1, self.left + x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.cubic_to(self.left + x1, -y1, self.left + x2, -y2, self.left + x, -y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}

fn letters(bytes: &[u8], side: u32) -> Option<Picture> {
    let font = skrifa::FontRef::from_index(bytes, 0).ok()?;
    let (size, location) = (Size::new(100.0), LocationRef::default());
    let mut glyphs: Vec<_> = LETTERS.chars().filter_map(|letter| font.charmap().map(letter)).collect();
    // A font of another script shows its last letters, which are not the punctuation that all fonts begin with.
    if glyphs.len() < LETTERS.len() {
        let all: Vec<_> = font.charmap().mappings().take(u16::MAX.into()).map(|(_, glyph)| glyph).collect();
        glyphs = all.into_iter().rev().take(3).collect();
    }
    let mut pen = Pen::default();
    for glyph in glyphs {
        if let Some(outline) = font.outline_glyphs().get(glyph) {
            outline.draw(DrawSettings::unhinted(size, location), &mut pen).ok()?;
        }
        pen.left += font.glyph_metrics(size, location).advance_width(glyph).unwrap_or_default();
    }
    let mut pixmap = Pixmap::new(side, side)?;
    if let Some(path) = pen.path.finish() {
        let (bounds, middle) = (path.bounds(), side as f32 / 2.0);
        let scale = side as f32 * 0.9 / bounds.width().max(bounds.height());
        let place = Transform::from_translate(-bounds.x() - bounds.width() / 2.0, -bounds.y() - bounds.height() / 2.0);
        let mut white = Paint::default();
        white.set_color_rgba8(u8::MAX, u8::MAX, u8::MAX, u8::MAX);
        let place = place.post_scale(scale, scale).post_translate(middle, middle);
        pixmap.fill_path(&path, &white, FillRule::Winding, place, None);
    }
    Some(Picture { size: [side; 2], pixels: pixmap.data().into(), frame: [side as f32; 2], is_drawing: true })
}
