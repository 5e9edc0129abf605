//! Text that wraps, and then shrinks until it fits.
//!
//! Lines are broken once, at a reference size, so that they stay the same however the text is scaled. It is then set
//! at the size that it has on the screen, which keeps it sharp, unless that is changing. Each line is placed by the
//! middle of its capitals, so that any font stands where it should, whatever metrics it declares.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::epaint::TextShape;
use egui::text::LayoutJob;
use egui::{Align, Align2, Color32, FontFamily, FontId, Id, Painter, Rect, TextFormat, Vec2, pos2};
use roguewright_ui::bidi;
use unicode_linebreak::BreakOpportunity;

use super::Pen;

const REFERENCE_SIZE: f32 = 24.0;
/// From one line to the next, against the size of the letters.
const LINE: f32 = 1.18;
/// Each try at fitting is so much smaller than the last.
const SHRINK: f32 = 0.95;
/// Larger letters would fill the font's texture.
const MOST_PIXELS: f32 = 320.0;
/// No layer has room for more, and the time to fit a text must not grow without bound.
const MOST_BYTES: usize = 20_000;
const MOST_REMEMBERED: usize = 4000;

/// Words in runs, each of one colour and weight.
#[derive(Clone, Debug)]
pub struct Words {
    pub text: String,
    /// Where each run ends, its colour, and whether it is bold.
    runs: Vec<(usize, Color32, bool)>,
    /// The plain font and the bold one.
    families: [FontFamily; 2],
    is_italic: bool,
}

/// The room that words have, and the sizes that they may take.
#[derive(Clone, Copy, Debug)]
pub struct Limits {
    pub room: Vec2,
    pub size: f32,
    pub least: f32,
    pub wraps: bool,
}

#[derive(Clone, Debug)]
pub struct Fitted {
    pub size: f32,
    pub extent: Vec2,
    /// Not all of the words have found room.
    pub is_cut: bool,
    /// Each line, and whether it runs from right to left.
    lines: Vec<(bool, Range<usize>)>,
    /// The height of a capital letter, against the size.
    capital: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Decoration {
    pub outline: Option<Color32>,
    pub shadow: Option<Color32>,
}

/// Remembers how words have been fitted. It holds for as long as the fonts stay the same.
#[derive(Debug, Default)]
pub struct Fitter(HashMap<Id, Arc<Fitted>>);

impl Words {
    pub fn new(families: [FontFamily; 2], is_italic: bool) -> Self {
        Self { text: String::new(), runs: Vec::new(), families, is_italic }
    }

    pub fn push(&mut self, text: &str, color: Color32, is_bold: bool) {
        self.text.push_str(&text[..text.floor_char_boundary(MOST_BYTES - self.text.len())]);
        self.runs.push((self.text.len(), color, is_bold));
    }

    pub fn colors(&self) -> impl Iterator<Item = Color32> {
        self.runs.iter().map(|(_, color, _)| *color)
    }

    fn append_to(&self, job: &mut LayoutJob, range: Range<usize>, ending: &str, size: f32) {
        let mut start = 0;
        for &(end, color, is_bold) in &self.runs {
            let part = start.max(range.start)..end.min(range.end);
            if part.start < part.end || range.is_empty() && (start..=end).contains(&range.start) {
                let font = FontId::new(size, self.families[usize::from(is_bold)].clone());
                let format = TextFormat { italics: self.is_italic, ..TextFormat::simple(font, color) };
                append_by_direction(job, &self.text[part], &format);
                if end >= range.end {
                    return job.append(ending, 0.0, format);
                }
            }
            start = end;
        }
    }

    /// How wide a part of the text is, against the size of its letters.
    fn width(&self, painter: &Painter, range: Range<usize>) -> f32 {
        let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
        self.append_to(&mut job, range, "", REFERENCE_SIZE);
        painter.layout_job(job).size().x / REFERENCE_SIZE
    }

    /// The text, cut wherever Unicode's rules let a line end.
    fn segments(&self, painter: &Painter) -> Vec<Segment> {
        let mut start = 0;
        let segment = |(end, opportunity)| {
            let start = std::mem::replace(&mut start, end);
            let (ink, line) =
                (self.text[start..end].trim_end().len(), self.text[start..end].trim_end_matches(['\n', '\r']).len());
            let width = self.width(painter, start..start + ink);
            let advance = if line > ink { self.width(painter, start..start + line) } else { width };
            Segment {
                range: start..start + ink,
                width,
                advance,
                ends_paragraph: opportunity == BreakOpportunity::Mandatory,
            }
        };
        unicode_linebreak::linebreaks(&self.text).map(segment).collect()
    }

    /// The segments, with each that is wider than a line cut into its letters.
    fn broken_up(&self, painter: &Painter, segments: &[Segment], room: f32) -> Vec<Segment> {
        let letters = |whole: &Segment| -> Vec<_> {
            let letter = |(at, letter): (usize, char)| {
                let range = whole.range.start + at..whole.range.start + at + letter.len_utf8();
                let (width, is_last) = (self.width(painter, range.clone()), range.end == whole.range.end);
                Segment {
                    range,
                    width,
                    advance: width + if is_last { whole.advance - whole.width } else { 0.0 },
                    ends_paragraph: is_last && whole.ends_paragraph,
                }
            };
            self.text[whole.range.clone()].char_indices().map(letter).collect()
        };
        segments
            .iter()
            .flat_map(|segment| if segment.width > room { letters(segment) } else { vec![segment.clone()] })
            .collect()
    }

    fn is_right_to_left_at(&self, place: usize) -> bool {
        let start = self.text[..place].rfind('\n').map_or(0, |end| end + 1);
        bidi::is_right_to_left(self.text[start..].lines().next().unwrap_or_default())
    }

    fn fit(&self, painter: &Painter, limits: Limits) -> Fitted {
        let font = FontId::new(REFERENCE_SIZE, self.families[0].clone());
        let capital = painter.layout_no_wrap("H".into(), font, Color32::WHITE).mesh_bounds.height() / REFERENCE_SIZE;
        let (mut size, segments) = (limits.size, self.segments(painter));
        loop {
            let room = (limits.room.x + 1.0) / size;
            let (mut lines, mut width) = fill_lines(&segments, if limits.wraps { room } else { f32::INFINITY });
            // One line may stand a little proud of its room, since capitals do not fill it.
            let most_lines = (limits.room.y / (size * LINE) + 0.2) as usize;
            if size <= limits.least || width <= room && lines.len() <= most_lines {
                let is_too_wide = width > room;
                if is_too_wide {
                    (lines, width) = fill_lines(&self.broken_up(painter, &segments, room), room);
                }
                let most_lines = if is_too_wide && !limits.wraps { 1 } else { most_lines.max(1) };
                let is_cut = lines.len() > most_lines;
                lines.truncate(most_lines);
                let extent = Vec2::new((width * size).min(limits.room.x), lines.len() as f32 * size * LINE).ceil();
                let lines = lines.into_iter().map(|line| (self.is_right_to_left_at(line.start), line)).collect();
                return Fitted { size, extent, is_cut, lines, capital: capital.clamp(0.4, 1.0) };
            }
            size = (size * SHRINK).max(limits.least);
        }
    }
}

/// A word, or as much of a text with no spaces as has to stay on one line. Widths are against the size of the letters.
#[derive(Clone, Debug)]
struct Segment {
    /// Without the spaces that follow it.
    range: Range<usize>,
    width: f32,
    /// With those spaces.
    advance: f32,
    ends_paragraph: bool,
}

/// Puts as many segments on each line as have room. Returns the lines, and their greatest width.
fn fill_lines(segments: &[Segment], room: f32) -> (Vec<Range<usize>>, f32) {
    let (mut lines, mut widest, mut used) = (Vec::<Range<usize>>::new(), 0.0_f32, None);
    for segment in segments {
        let before = used.filter(|used| used + segment.width <= room);
        match lines.last_mut().filter(|_| before.is_some()) {
            Some(line) => line.end = segment.range.end,
            None => lines.push(segment.range.clone()),
        }
        widest = widest.max(before.unwrap_or(0.0) + segment.width);
        used = (!segment.ends_paragraph).then(|| before.unwrap_or(0.0) + segment.advance);
    }
    if lines.is_empty() {
        lines.push(0..0);
    }
    (lines, widest)
}

/// A font that has both Hebrew and digits would have them all shaped backwards, unless each has a section of its own.
fn append_by_direction(job: &mut LayoutJob, mut text: &str, format: &TextFormat) {
    loop {
        let is_backwards = text.starts_with(bidi::is_shaped_backwards);
        let (part, rest) =
            text.split_at(text.find(|letter| bidi::is_shaped_backwards(letter) != is_backwards).unwrap_or(text.len()));
        // Sections with the same format are joined, so these differ by a size that no one can see.
        let extra_letter_spacing = if is_backwards { f32::MIN_POSITIVE } else { 0.0 };
        job.append(part, 0.0, TextFormat { extra_letter_spacing, ..format.clone() });
        text = rest;
        if text.is_empty() {
            return;
        }
    }
}

impl Fitter {
    pub fn fit(&mut self, painter: &Painter, words: &Words, limits: Limits) -> Arc<Fitted> {
        let limits = Limits { room: limits.room.round().max(Vec2::ZERO), ..limits };
        let sizes = [limits.room.x, limits.room.y, limits.size, limits.least].map(f32::to_bits);
        let bold = words.runs.iter().filter(|run| run.2).fold(0_usize, |sum, run| sum.wrapping_mul(31) ^ run.0);
        if self.0.len() > MOST_REMEMBERED {
            self.0.clear();
        }
        let key = Id::unique((&words.text, &words.families, bold, sizes, limits.wraps));
        self.0.entry(key).or_insert_with(|| Arc::new(words.fit(painter, limits))).clone()
    }
}

impl Pen {
    /// The size in points at which to set letters of so many units, and the factor by which they are then scaled.
    /// There are few sizes, so that each is rendered seldom.
    fn font_size(&self, units: f32) -> (f32, f32) {
        let pixels = (units / self.pixel()).clamp(1.0, MOST_PIXELS);
        let step = if pixels < 20.0 { 0.5 } else { (pixels / 24.0).round().max(1.0) };
        let stand_in = self.stand_in_size(pixels);
        let set = stand_in.unwrap_or((pixels / step + 0.25).floor() * step);
        (set / self.painter.pixels_per_point(), stand_in.map_or(1.0, |set| pixels / set))
    }

    /// Draws text that has been set, scaled about its corner.
    fn galley(&self, shape: TextShape, scaling: f32) {
        let about = shape.pos.to_vec2();
        let index = self.painter.add(shape.with_angle(self.angle));
        if scaling != 1.0 {
            let transform = TSTransform::new(about * (1.0 - scaling), scaling);
            self.painter.ctx().graphics_mut(|graphics| {
                let shapes = graphics.entry(self.painter.layer_id());
                shapes.mutate_shape(index, |added| added.transform_after_tessellation = transform);
            });
        }
    }

    pub fn text(&self, rect: Rect, align: Align2, words: &Words, fitted: &Fitted, decoration: Decoration) {
        let block = align.align_size_within_rect(fitted.extent, rect);
        let (size, scaling) = self.font_size(fitted.size);
        for (index, (is_right_to_left, line)) in fitted.lines.iter().enumerate() {
            // Such a line starts at the right.
            let halign = if *is_right_to_left && align.x() == Align::Min { Align::Max } else { align.x() };
            let x = egui::lerp(rect.x_range(), halign.to_factor());
            let baseline = block.top() + fitted.size * ((index as f32 + 0.5) * LINE + fitted.capital / 2.0);
            if !self.shows(Rect::from_x_y_ranges(rect.x_range(), baseline - fitted.size..=baseline)) {
                continue;
            }
            let mut job = LayoutJob { halign, ..LayoutJob::default() };
            if *is_right_to_left {
                words.append_to(&mut job, line.start..line.start, bidi::MARK, size);
            }
            let ending = if fitted.is_cut && index + 1 == fitted.lines.len() { "…" } else { "" };
            words.append_to(&mut job, line.clone(), ending, size);
            let galley = self.painter.layout_job(job);
            let Some(rise) = galley.rows.first().and_then(|row| Some(row.pos.y + row.glyphs.first()?.pos.y)) else {
                continue;
            };
            let corner = pos2(x, baseline - rise * scaling / self.scale);
            let draw = |shift: Vec2, color: Option<Color32>| {
                // The copies that make an outline lie over each other, and so have to fade faster.
                let opacity = self.opacity.powi(if color.is_some() { 4 } else { 1 });
                let shape = TextShape::new(self.to_screen(corner + shift), galley.clone(), Color32::WHITE);
                self.galley(TextShape { override_text_color: color, ..shape.with_opacity_factor(opacity) }, scaling);
            };
            let thickness = (fitted.size * 0.055).max(self.pixel());
            if decoration.shadow.is_some() {
                let depth = if decoration.outline.is_some() { 2.2 } else { 1.1 };
                draw(Vec2::new(0.3, 1.0) * thickness * depth, decoration.shadow);
            }
            if decoration.outline.is_some() {
                // A thick outline takes more copies, or each would show by itself at the tips of the letters.
                let pixels = thickness / self.pixel();
                let copies = if pixels < 3.0 { 8 } else { (pixels * 6.0).min(40.0) as u32 };
                for copy in 0..copies {
                    let angle = copy as f32 / copies as f32 * std::f32::consts::TAU;
                    draw(Vec2::angled(angle) * thickness, decoration.outline);
                }
            }
            draw(Vec2::ZERO, None);
        }
    }

    /// Draws one letter with the middle of its ink at a point.
    pub fn letter(&self, center: egui::Pos2, letter: char, family: FontFamily, size: f32, color: Color32) {
        let (size, scaling) = self.font_size(size);
        let galley = self.painter.layout_no_wrap(letter.into(), FontId::new(size, family), color);
        if galley.mesh_bounds.is_finite() {
            let corner = self.to_screen(center - galley.mesh_bounds.center().to_vec2() * scaling / self.scale);
            self.galley(TextShape::new(corner, galley, color).with_opacity_factor(self.opacity), scaling);
        }
    }
}
