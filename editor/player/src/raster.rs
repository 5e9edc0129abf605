//! Turning a frame of any egui context into pixels, with no window and no graphics card.
//!
//! A [`Rasteriser`] does what egui's own painters ask of a GPU: it keeps the context's textures, fills triangles at the
//! centres of pixels, and blends premultiplied colours in gamma space. egui smooths edges by itself, with thin
//! triangles that fade out. Corners are snapped to a fine grid and compared as integers, so that a pixel on the edge
//! between two triangles belongs to exactly one. Only paint callbacks, which need a GPU, are left out.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use egui::epaint::{ClippedPrimitive, ImageDelta, Primitive, Vertex};
use egui::{
    Color32, ColorImage, Context, FullOutput, ImageData, Pos2, Rect, TextureFilter, TextureId, TextureOptions,
    TextureWrapMode,
};

/// The steps of the grid within one pixel.
const GRID: i64 = 256;
/// A triangle with a corner further away than so many pixels is left out, so that no product overflows.
const FURTHEST: f32 = 2e6;

/// Red, green, blue and alpha, from 0 to 255.
type Rgba = [f32; 4];

/// It must be given every frame of its context, from the first on, since each may change a texture.
#[derive(Default)]
pub struct Rasteriser {
    textures: HashMap<TextureId, Texture>,
}

struct Texture {
    image: Arc<ColorImage>,
    options: TextureOptions,
}

/// The columns and the rows of pixels that may be painted.
type Area = [Range<i64>; 2];

impl Rasteriser {
    /// Paints a frame over `image`, whose top left corner is that of the screen.
    pub fn paint(&mut self, ctx: &Context, mut frame: FullOutput, image: &mut ColorImage) {
        let density = frame.pixels_per_point;
        let primitives = ctx.tessellate(std::mem::take(&mut frame.shapes), density);
        self.with_textures_of(frame, |textures| {
            for ClippedPrimitive { clip_rect, primitive } in &primitives {
                match primitive {
                    Primitive::Mesh(mesh) => {
                        let Some(texture) = textures.get(&mesh.texture_id) else { continue };
                        let area = area_of(*clip_rect * density, image);
                        for indices in mesh.indices.as_chunks::<3>().0 {
                            if let [Some(a), Some(b), Some(c)] = indices.map(|it| mesh.vertices.get(it as usize)) {
                                let corners = [a, b, c].map(|corner| Vertex { pos: corner.pos * density, ..*corner });
                                fill(image, &area, corners, texture);
                            }
                        }
                    }
                    Primitive::Clear(rect) => {
                        let [columns, rows] = area_of(rect.intersect(*clip_rect) * density, image);
                        rows.for_each(|row| span(image, row, &columns).fill(Color32::TRANSPARENT));
                    }
                    Primitive::Callback(_) => {}
                }
            }
        });
    }

    /// Takes note of a frame that is not to be painted.
    pub fn skip(&mut self, frame: FullOutput) {
        self.with_textures_of(frame, |_| {});
    }

    fn with_textures_of(&mut self, mut frame: FullOutput, paint: impl FnOnce(&HashMap<TextureId, Texture>)) {
        for (id, changes) in frame.textures_delta.set.drain() {
            changes.into_iter().for_each(|change| self.change_texture(id, change));
        }
        paint(&self.textures);
        for id in frame.textures_delta.free.drain() {
            self.textures.remove(&id);
        }
    }

    fn change_texture(&mut self, id: TextureId, ImageDelta { image, options, pos }: ImageDelta) {
        let ImageData::Color(image) = image;
        match (pos, self.textures.get_mut(&id)) {
            _ if image.pixels().is_empty() => {}
            (None, _) => drop(self.textures.insert(id, Texture { image, options })),
            (Some([left, top]), Some(texture)) => {
                let whole = Arc::make_mut(&mut texture.image);
                let width = whole.width();
                let rows = whole.pixels_mut().chunks_exact_mut(width).skip(top);
                for (row, patch) in rows.zip(image.pixels().chunks_exact(image.width())) {
                    row.iter_mut().skip(left).zip(patch).for_each(|(pixel, new)| *pixel = *new);
                }
            }
            (Some(_), None) => {}
        }
    }
}

fn area_of(pixels: Rect, image: &ColorImage) -> Area {
    [0, 1].map(|axis| {
        let within = |at: f32| (at.round() as i64).clamp(0, image.resolution()[axis] as i64);
        within(pixels.min[axis])..within(pixels.max[axis])
    })
}

/// Some pixels of a row. They must be within the image, unless there are none.
fn span<'a>(image: &'a mut ColorImage, row: i64, columns: &Range<i64>) -> &'a mut [Color32] {
    if columns.is_empty() {
        return &mut [];
    }
    let start = row as usize * image.width();
    &mut image.pixels_mut()[start + columns.start as usize..start + columns.end as usize]
}

/// The side of a triangle. At the centre of a pixel, its value is twice the area between the two.
#[derive(Clone, Copy)]
struct Edge {
    at_first_pixel: i64,
    per_column: i64,
    per_row: i64,
}

impl Edge {
    fn new([from_x, from_y]: [i64; 2], [to_x, to_y]: [i64; 2]) -> Self {
        let (across, down) = (from_y - to_y, to_x - from_x);
        let at_first_pixel = across * (GRID / 2 - from_x) + down * (GRID / 2 - from_y);
        Self { at_first_pixel, per_column: across * GRID, per_row: down * GRID }
    }

    fn at(self, column: i64, row: i64) -> i64 {
        self.at_first_pixel + self.per_column * column + self.per_row * row
    }

    /// Those of some columns of a row that are inside. A pixel on the edge itself is, if that is a left or a top one.
    fn narrow(self, columns: Range<i64>, row: i64) -> Range<i64> {
        let value = self.at(0, row);
        match self.per_column {
            1.. => columns.start.max(-value.div_euclid(self.per_column))..columns.end,
            ..0 => columns.start..columns.end.min((value - 1).div_euclid(-self.per_column) + 1),
            0 if value > 0 || value == 0 && self.per_row > 0 => columns,
            0 => 0..0,
        }
    }
}

/// Fills a triangle whose corners are given in pixels.
fn fill(image: &mut ColorImage, [columns, rows]: &Area, mut corners: [Vertex; 3], texture: &Texture) {
    let is_near = |corner: &Vertex| corner.pos.x.abs() < FURTHEST && corner.pos.y.abs() < FURTHEST;
    if !corners.iter().all(is_near) {
        return;
    }
    let mut points = corners.map(|corner| [corner.pos.x, corner.pos.y].map(|at| (at * GRID as f32).round() as i64));
    let [a, b, c] = points;
    let double_area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
    if double_area == 0 {
        return;
    } else if double_area < 0 {
        points.swap(1, 2);
        corners.swap(1, 2);
    }
    // Each is opposite the corner of the same index, so that its value is that corner's weight.
    let edges = [0, 1, 2].map(|corner| Edge::new(points[(corner + 1) % 3], points[(corner + 2) % 3]));
    let to_share = 1.0 / double_area.abs() as f32;
    let uvs = corners.map(|corner| corner.uv);
    // All but text and pictures use a single white spot of a texture.
    let spot = (uvs[0] == uvs[1] && uvs[0] == uvs[2]).then(|| texture.sample(uvs[0], TextureFilter::Nearest));
    let colors = corners.map(|corner| spot.map_or(rgba(corner.color), |spot| tinted(spot, rgba(corner.color))));
    let filter = texture.filter(uvs, double_area.abs() as f32 / (GRID * GRID) as f32);

    let (top, bottom) = (a[1].min(b[1]).min(c[1]) / GRID, a[1].max(b[1]).max(c[1]) / GRID + 1);
    for row in rows.start.max(top)..rows.end.min(bottom) {
        let inside = edges.iter().fold(columns.clone(), |columns, edge| edge.narrow(columns, row));
        for (pixel, column) in span(image, row, &inside).iter_mut().zip(inside.clone()) {
            let (second, third) =
                (edges[1].at(column, row) as f32 * to_share, edges[2].at(column, row) as f32 * to_share);
            let mut color = sum(mixed(colors[0], colors[1], second), sum(colors[2], colors[0], -1.0), third);
            if spot.is_none() {
                let uv = uvs[0] + (uvs[1] - uvs[0]) * second + (uvs[2] - uvs[0]) * third;
                color = tinted(texture.sample(uv, filter), color);
            }
            let [red, green, blue, alpha] = sum(color, rgba(*pixel), 1.0 - color[3] / 255.0);
            let byte = |channel: f32| (channel + 0.5) as u8;
            *pixel = Color32::from_rgba_premultiplied(byte(red), byte(green), byte(blue), byte(alpha));
        }
    }
}

impl Texture {
    /// The filter for a triangle, by whether it has more texels than pixels. `double_area` is twice its pixels.
    fn filter(&self, [a, b, c]: [Pos2; 3], double_area: f32) -> TextureFilter {
        let double_texels = (b - a).rot90().dot(c - a).abs() * self.image.pixels().len() as f32;
        if double_texels > double_area { self.options.minification } else { self.options.magnification }
    }

    fn sample(&self, uv: Pos2, filter: TextureFilter) -> Rgba {
        let (x, y) = (uv.x * self.image.width() as f32, uv.y * self.image.height() as f32);
        if filter == TextureFilter::Nearest {
            return self.texel(x.floor(), y.floor());
        }
        let (left, top) = ((x - 0.5).floor(), (y - 0.5).floor());
        let row = |top| mixed(self.texel(left, top), self.texel(left + 1.0, top), x - 0.5 - left);
        mixed(row(top), row(top + 1.0), y - 0.5 - top)
    }

    fn texel(&self, column: f32, row: f32) -> Rgba {
        let wrapped = |at: f32, length: usize| {
            let (at, length) = (at as i64, length as i64);
            (match self.options.wrap_mode {
                TextureWrapMode::ClampToEdge => at.clamp(0, length - 1),
                TextureWrapMode::Repeat => at.rem_euclid(length),
                TextureWrapMode::MirroredRepeat => {
                    let at = at.rem_euclid(2 * length);
                    at.min(2 * length - 1 - at)
                }
            }) as usize
        };
        let [width, height] = self.image.resolution();
        rgba(self.image.pixels()[wrapped(row, height) * width + wrapped(column, width)])
    }
}

#[inline]
fn rgba(color: Color32) -> Rgba {
    [color.r().into(), color.g().into(), color.b().into(), color.a().into()]
}

/// `base`, and so many times `other`.
#[inline]
fn sum(base: Rgba, other: Rgba, times: f32) -> Rgba {
    [base[0] + other[0] * times, base[1] + other[1] * times, base[2] + other[2] * times, base[3] + other[3] * times]
}

#[inline]
fn mixed(from: Rgba, to: Rgba, share: f32) -> Rgba {
    sum(from, sum(to, from, -1.0), share)
}

#[inline]
fn tinted(color: Rgba, tint: Rgba) -> Rgba {
    let channel = |index: usize| color[index] * tint[index] / 255.0;
    [channel(0), channel(1), channel(2), channel(3)]
}
