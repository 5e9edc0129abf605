//! Draws a map, a dungeon or a cave as a PNG image.

use lucide_icons::{Icon, LUCIDE_FONT_BYTES};
use roguewright_engine::view::{CavePicture, DungeonView, Look, MapView, Passage};
use roguewright_files::icons::{self, IconSet};
use roguewright_files::picture;
use tiny_skia::{Color, FillRule, Paint, PathBuilder, Pixmap, Stroke, Transform};
use ttf_parser::{Face, OutlineBuilder};

// Lengths, in pixels.
const COLUMN: f32 = 44.0;
const FLOOR: f32 = 76.0;
const MARGIN: f32 = 48.0;
const RADIUS: f32 = 22.0;

fn paint(rgb: u32) -> Paint<'static> {
    let [_, red, green, blue] = rgb.to_be_bytes();
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, u8::MAX);
    paint
}

/// Discs with icons, and lines between them. Places are in pixels, from anywhere.
#[derive(Default)]
struct Diagram<'a> {
    discs: Vec<((f32, f32), &'a Look)>,
    lines: Vec<(usize, usize, u32)>,
}

// Colours, as 0xRRGGBB.
const LINE: u32 = 0x4a_505e;
const GREY: u32 = 0x92_9bab;
const BACKGROUND: u32 = 0x15_171c;
const DISC: u32 = 0x1a_1d23;

fn color_of(look: &Look) -> u32 {
    look.color.strip_prefix('#').and_then(|hex| u32::from_str_radix(hex, 16).ok()).unwrap_or(GREY)
}

/// The look's icon in its colour, at the size for a disc, if it is one of game-icons.net.
fn game_icon(look: &Look) -> Option<Pixmap> {
    let svg = IconSet::built_in().read(&icons::path_of(&look.icon)?)?;
    let white = picture::decode(&svg, [1, 1], (1.3 * RADIUS) as u32, |_| 1.0).ok()?;
    let mut icon = Pixmap::from_vec(white.pixels, tiny_skia::IntSize::from_wh(white.size[0], white.size[1])?)?;
    let tint = Paint { blend_mode: tiny_skia::BlendMode::SourceIn, ..paint(color_of(look)) };
    let all = tiny_skia::Rect::from_xywh(0.0, 0.0, icon.width() as f32, icon.height() as f32)?;
    icon.fill_rect(all, &tint, Transform::identity(), None);
    Some(icon)
}

pub fn of_map(map: &MapView) -> Option<Vec<u8>> {
    let discs = map.stops.iter().map(|stop| ((stop.column as f32 * COLUMN, stop.floor as f32 * -FLOOR), &stop.look));
    let lines = map.stops.iter().enumerate().flat_map(|(from, stop)| stop.next.iter().map(move |to| (from, *to, LINE)));
    png(&Diagram { discs: discs.collect(), lines: lines.collect() })
}

/// A locked door has the colour of its key.
pub fn of_dungeon(dungeon: &DungeonView) -> Option<Vec<u8>> {
    let mut diagram = Diagram::default();
    for (from, chamber) in dungeon.chambers.iter().enumerate() {
        diagram.discs.push(((chamber.at.x as f32 * FLOOR, chamber.at.y as f32 * FLOOR), &chamber.room.as_ref()?.look));
        diagram.lines.extend(chamber.doors.iter().filter_map(|door| {
            Some((
                from,
                dungeon.index_at(chamber.at.beside(door.side))?,
                door.key.as_ref().map_or(LINE, |key| color_of(&key.look)),
            ))
        }));
    }
    png(&diagram)
}

pub fn of_cave(cave: &CavePicture) -> Option<Vec<u8>> {
    let height = cave.tiles.len() / cave.width;
    let cell = (1024 / cave.width).clamp(1, 16);
    let mut image = Pixmap::new((cave.width * cell) as u32, (height * cell) as u32)?;
    for (index, tile) in cave.tiles.iter().enumerate() {
        let color = if cave.legend.get(usize::from(*tile))?.passage == Passage::Ground { GREY } else { BACKGROUND };
        let rect = tiny_skia::Rect::from_xywh(
            (index % cave.width * cell) as f32,
            (index / cave.width * cell) as f32,
            cell as f32,
            cell as f32,
        )?;
        image.fill_rect(rect, &paint(color), Transform::identity(), None);
    }
    image.encode_png().ok()
}

fn png(diagram: &Diagram<'_>) -> Option<Vec<u8>> {
    let corner = |pick: fn(f32, f32) -> f32| {
        diagram.discs.iter().map(|(at, _)| *at).reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)))
    };
    let low = corner(f32::min)?;
    let high = corner(f32::max)?;
    let center = |disc: usize| (MARGIN + diagram.discs[disc].0.0 - low.0, MARGIN + diagram.discs[disc].0.1 - low.1);
    let mut image = Pixmap::new((2.0 * MARGIN + high.0 - low.0) as u32, (2.0 * MARGIN + high.1 - low.1) as u32)?;
    image.fill(Color::from_rgba8(0x15, 0x17, 0x1c, u8::MAX));
    let font = Face::parse(LUCIDE_FONT_BYTES, 0).ok()?;
    let pen = Stroke { width: 2.0, ..Stroke::default() };
    let in_place = Transform::identity();
    for &(from, to, color) in &diagram.lines {
        let mut line = PathBuilder::new();
        line.move_to(center(from).0, center(from).1);
        line.line_to(center(to).0, center(to).1);
        image.stroke_path(
            &line.finish()?,
            &paint(color),
            &Stroke { width: if color == LINE { 2.0 } else { 6.0 }, ..Stroke::default() },
            in_place,
            None,
        );
    }
    for (disc, (_, look)) in diagram.discs.iter().enumerate() {
        let color = paint(color_of(look));
        let (x, y) = center(disc);
        let mut outline = Outline(PathBuilder::new());
        let disc = PathBuilder::from_circle(x, y, RADIUS)?;
        image.fill_path(&disc, &paint(DISC), FillRule::Winding, in_place, None);
        image.stroke_path(&disc, &color, &pen, in_place, None);
        if let Some(icon) = game_icon(look) {
            let [left, top] = [x, y].map(|middle| middle as i32 - icon.width() as i32 / 2);
            image.draw_pixmap(left, top, icon.as_ref(), &tiny_skia::PixmapPaint::default(), in_place, None);
            continue;
        }
        let icon = Icon::try_from(look.icon.as_str()).unwrap_or(Icon::MapPin);
        font.outline_glyph(font.glyph_index(icon.unicode())?, &mut outline);
        // Glyphs have their y upward.
        let glyph = outline.0.finish()?;
        let scale = 1.1 * RADIUS / f32::from(font.units_per_em());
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
