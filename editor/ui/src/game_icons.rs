//! Drawing the icons of game-icons.net, which are filled shapes, sharply at any size.
//!
//! Whoever opens a game [provides](provide) their SVG files, for the thread that draws. An icon is rasterised for the
//! size at which it is shown, white with a nearly black outline, and gets its colours from the corners of its mesh. So
//! one texture serves every colour. Textures that are no longer shown are dropped once there are too many.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::epaint::Vertex;
use egui::mutex::Mutex;
use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2, pos2,
};
use resvg::tiny_skia::{FillRule, LineJoin, Paint, Path, Pixmap, Stroke, Transform};
use resvg::usvg::{Node, Options, Resolvers, Tree};
use roguewright_engine::internal::declare::GAME_ICON_PREFIX;

/// The side of the square that every icon is drawn in.
const SQUARE: f32 = 512.0;
/// Up to this many pixels, each size has a texture of its own. Above it, there are four for each doubling.
const MOST_EXACT_SIDE: f32 = 64.0;
const MOST_SIDE: f32 = 1536.0;
/// The outline's width as a share of the side. It is never thinner than a pixel.
const OUTLINE: f32 = 0.021;
const OUTLINE_GREY: u8 = 22;
/// Beyond this many bytes of textures, only those on show are kept.
const MOST_BYTES: usize = 32 << 20;
/// A darker colour is brightened until one of its channels reaches this, so that it stands out from the outline.
const LEAST_BRIGHTNESS: f32 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Style {
    /// In one colour, like a letter.
    Flat,
    /// Lit from above, with a dark outline.
    Shaded,
    /// Shaded too, and with hard pixels that stay square when it is enlarged.
    PixelArt,
}

type Source = dyn Fn(&str) -> Option<Arc<[u8]>>;

struct Shape {
    path: Path,
    /// The part of its square that it fills, from 0 to 1.
    bounds: Rect,
}

#[derive(Default)]
struct Shapes {
    source: Option<Box<Source>>,
    /// `None` marks an icon that the source does not have.
    known: HashMap<String, Option<Rc<Shape>>>,
}

thread_local! {
    static SHAPES: RefCell<Shapes> = RefCell::default();
}

#[derive(Default)]
struct Textures {
    /// By icon, side and style, with the pass in which each was last drawn.
    all: HashMap<(Id, u32, Style), (TextureHandle, u64)>,
    bytes: usize,
}

/// From now on, icons are read through `source`, which is given a name such as `game:bat`.
pub fn provide(source: impl Fn(&str) -> Option<Arc<[u8]>> + 'static) {
    SHAPES.set(Shapes { source: Some(Box::new(source)), known: HashMap::new() });
}

/// Whether this is the name of a game icon that can be drawn.
pub fn has(icon: &str) -> bool {
    shape(icon).is_some()
}

fn shape(icon: &str) -> Option<Rc<Shape>> {
    if !icon.starts_with(GAME_ICON_PREFIX) {
        return None;
    }
    SHAPES.with_borrow_mut(|shapes| {
        if let Some(known) = shapes.known.get(icon) {
            return known.clone();
        }
        let shape = shapes.source.as_ref()?(icon).and_then(|svg| parse(&svg)).map(Rc::new);
        shapes.known.insert(icon.into(), shape.clone());
        shape
    })
}

fn parse(svg: &[u8]) -> Option<Shape> {
    // Unlike `from_data`, this follows no link to a file.
    let tree = Tree::from_data_nested(svg, &Options::default(), &Resolvers::default()).ok()?;
    let [Node::Path(path)] = tree.root().children() else { return None };
    let bounds = path.data().compute_tight_bounds()?;
    let bounds = Rect::from_min_max(pos2(bounds.left(), bounds.top()), pos2(bounds.right(), bounds.bottom()));
    Some(Shape { path: path.data().clone(), bounds: bounds / SQUARE })
}

/// The part of its square that an icon fills, from 0 to 1.
pub fn bounds(icon: &str) -> Option<Rect> {
    shape(icon).map(|shape| shape.bounds)
}

/// An icon as a texture, with the colours of its top left, top right, bottom left and bottom right corners.
pub struct Rendered {
    pub texture: TextureId,
    pub corners: [Color32; 4],
    /// How many times as wide as the icon's square the texture is, which leaves room for the outline.
    pub extent: f32,
}

/// Renders an icon for a square with a side of so many pixels.
pub fn render(ctx: &Context, icon: &str, pixels: f32, color: Color32, style: Style) -> Option<Rendered> {
    let (shape, pixels) = (shape(icon)?, pixels.round().max(1.0));
    let most = MOST_SIDE.min(ctx.input(|input| input.max_texture_side) as f32 * 0.9);
    let side = if pixels <= MOST_EXACT_SIDE { pixels } else { ((pixels.log2() * 4.0).ceil() / 4.0).exp2().min(most) };
    let side = side.round();
    Some(Rendered {
        texture: texture(ctx, icon, &shape.path, side, style)?.id(),
        corners: if style == Style::Flat { [color; 4] } else { shades(color) },
        extent: (side + 2.0 * margin(side)) / side,
    })
}

/// Paints an icon in a square of this size. Returns `false`, and paints nothing, if there is no such icon.
pub fn paint(painter: &Painter, center: Pos2, icon: &str, size: f32, color: Color32, style: Style) -> bool {
    let density = painter.pixels_per_point();
    let is_in_sight = painter.is_visible() && painter.clip_rect().expand(size).contains(center);
    if is_in_sight
        && let Some(Rendered { texture, corners, extent }) = render(painter.ctx(), icon, size * density, color, style)
    {
        let extent = Vec2::splat(extent * (size * density).round() / density);
        let corner = (center - extent / 2.0).round_to_pixels(density);
        let mut mesh = Mesh::with_texture(texture);
        for (uv, color) in [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(0.0, 1.0), pos2(1.0, 1.0)].into_iter().zip(corners) {
            mesh.vertices.push(Vertex { pos: corner + uv.to_vec2() * extent, uv, color });
        }
        mesh.add_triangle(0, 1, 2);
        mesh.add_triangle(1, 2, 3);
        painter.add(mesh);
    }
    has(icon)
}

/// The colours of the top left, top right, bottom left and bottom right corners.
fn shades(color: Color32) -> [Color32; 4] {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied().map(|channel| f32::from(channel.max(1)));
    let gain = (LEAST_BRIGHTNESS / red.max(green).max(blue)).max(1.0);
    let [red, green, blue] = [red, green, blue].map(|channel| (channel * gain) as u8);
    let base = Color32::from_rgb(red, green, blue);
    let light = base.lerp_to_gamma(Color32::from_rgb(255, 248, 225), 0.8);
    // A colour that is multiplied by itself gets deeper, where black would only dull it.
    let deep = base.lerp_to_gamma(base * base, 0.62).lerp_to_gamma(Color32::BLACK, 0.14);
    [0.0, 0.1, 0.85, 1.0].map(|share| light.lerp_to_gamma(deep, share).gamma_multiply(alpha / 255.0))
}

fn outline_width(side: f32) -> f32 {
    (side * OUTLINE).max(1.0)
}

/// The pixels around an icon's square, which leave room for its outline.
fn margin(side: f32) -> f32 {
    outline_width(side).ceil() + 1.0
}

fn texture(ctx: &Context, icon: &str, shape: &Path, side: f32, style: Style) -> Option<TextureHandle> {
    let cache = ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Textures>>>(Id::unique("icons")).clone());
    let (key, pass) = ((Id::unique(icon), side as u32, style), ctx.cumulative_pass_nr());
    let mut textures = cache.lock();
    if let Some((texture, drawn)) = textures.all.get_mut(&key) {
        *drawn = pass;
        return Some(texture.clone());
    }
    if textures.bytes > MOST_BYTES {
        textures.all.retain(|_, (_, drawn)| *drawn + 1 >= pass);
        textures.bytes = textures.all.values().map(|(texture, _)| texture.byte_size()).sum();
    }
    let options = if style == Style::PixelArt { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    let texture = ctx.load_texture(icon, rasterise(shape, side, style)?, options);
    textures.bytes += texture.byte_size();
    textures.all.insert(key, (texture.clone(), pass));
    Some(texture)
}

fn rasterise(shape: &Path, side: f32, style: Style) -> Option<ColorImage> {
    let (margin, scale) = (margin(side), side / SQUARE);
    let whole = (side + 2.0 * margin) as u32;
    let mut pixmap = Pixmap::new(whole, whole)?;
    let place = Transform::from_scale(scale, scale).post_translate(margin, margin);
    let grey = |level| {
        let mut paint = Paint { anti_alias: style != Style::PixelArt, ..Paint::default() };
        paint.set_color_rgba8(level, level, level, u8::MAX);
        paint
    };
    if style != Style::Flat {
        // The fill covers the inner half of the stroke.
        let pen = Stroke { width: 2.0 * outline_width(side) / scale, line_join: LineJoin::Round, ..Stroke::default() };
        pixmap.stroke_path(shape, &grey(OUTLINE_GREY), &pen, place, None);
    }
    pixmap.fill_path(shape, &grey(u8::MAX), FillRule::Winding, place, None);
    Some(ColorImage::from_rgba_premultiplied([whole as usize; 2], pixmap.data()))
}
