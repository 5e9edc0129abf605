//! Draws a map as a PNG image: each stop as its place's icon, in its colour.

use lucide_icons::{Icon, LUCIDE_FONT_BYTES};
use roguewright_engine::view::{MapView, StopView};
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

const COLUMN: f32 = 44.0;
const FLOOR: f32 = 76.0;
const MARGIN: f32 = 48.0;
const RADIUS: f32 = 22.0;

fn paint(rgb: u32) -> Paint<'static> {
    let ([_, red, green, blue], mut paint) = (rgb.to_be_bytes(), Paint::default());
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

pub fn png(map: &MapView) -> Option<Vec<u8>> {
    let (floors, columns) = (map.stops.last()?.floor, map.stops.iter().map(|stop| stop.column).max()?);
    let center =
        |stop: &StopView| (MARGIN + stop.column as f32 * COLUMN, MARGIN + (floors - stop.floor) as f32 * FLOOR);
    let (width, height) = (2.0 * MARGIN + columns as f32 * COLUMN, 2.0 * MARGIN + (floors - 1) as f32 * FLOOR);
    let (mut image, font) = (Pixmap::new(width as u32, height as u32)?, Face::parse(LUCIDE_FONT_BYTES, 0).ok()?);
    image.fill(Color::from_rgba8(0x15, 0x17, 0x1c, u8::MAX));
    let (mut paths, pen, in_place) =
        (PathBuilder::new(), Stroke { width: 2.0, ..Stroke::default() }, Transform::identity());
    for (stop, next) in map.stops.iter().flat_map(|stop| stop.next.iter().map(move |next| (stop, &map.stops[*next]))) {
        paths.move_to(center(stop).0, center(stop).1);
        paths.line_to(center(next).0, center(next).1);
    }
    paths.finish().iter().for_each(|paths| image.stroke_path(paths, &paint(0x4a_505e), &pen, in_place, None));
    for stop in &map.stops {
        let color = paint(
            stop.look.color.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok()).unwrap_or(0x92_9bab),
        );
        let ((x, y), mut outline) = (center(stop), Outline(PathBuilder::new()));
        let disc = PathBuilder::from_circle(x, y, RADIUS)?;
        image.fill_path(&disc, &paint(0x1a_1d23), FillRule::Winding, in_place, None);
        image.stroke_path(&disc, &color, &pen, in_place, None);
        let icon = Icon::try_from(stop.look.icon.as_str()).unwrap_or(Icon::MapPin);
        font.outline_glyph(font.glyph_index(icon.unicode())?, &mut outline);
        // Glyphs have their y upward.
        let (glyph, scale) = (outline.0.finish()?, 1.1 * RADIUS / f32::from(font.units_per_em()));
        let bounds = glyph.bounds();
        let middle = (bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0);
        let placed = Transform::from_translate(-middle.0, -middle.1).post_scale(scale, -scale).post_translate(x, y);
        image.fill_path(&glyph, &color, FillRule::Winding, placed, None);
    }
    image.encode_png().ok()
}

struct Outline(PathBuilder);

impl OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
