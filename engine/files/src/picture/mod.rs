//! Decoding pictures: PNG, JPEG, WebP, GIF and SVG.
//!
//! A file's format is told from its content. Every picture is taken as a sheet of equal frames, which may be just one,
//! and is decoded at the scale that its user asks for. Pixels are never enlarged, and no frame bleeds into another.

mod grid;
mod svg;

use std::io::{self, Cursor};
use std::panic::{AssertUnwindSafe, catch_unwind};

pub use grid::guess_grid;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, RgbaImage, imageops};
use roguewright_engine::internal::limits::IMAGE_SIDE;

/// Width and height, in pixels.
pub type Size = [u32; 2];

const FORMATS: [ImageFormat; 4] = [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP, ImageFormat::Gif];
const JPEG_END: [u8; 2] = [0xff, 0xd9];

#[derive(Debug)]
pub struct Picture {
    pub size: Size,
    /// Red, green, blue and alpha, row by row. The colours are multiplied by the alpha.
    pub pixels: Vec<u8>,
    /// The size of one frame at scale 1.
    pub frame: [f32; 2],
    /// Whether it is an SVG, which has more detail at any larger scale.
    pub is_drawing: bool,
}

fn damaged<E>(_: E) -> io::Error {
    io::Error::other("it is damaged, or cut short")
}

/// `None` for what is in none of the formats of pixels.
fn pixel_format(bytes: &[u8]) -> Option<ImageFormat> {
    image::guess_format(bytes).ok().filter(|format| FORMATS.contains(format))
}

fn within_limit([width, height]: Size) -> io::Result<Size> {
    if width.max(height) > IMAGE_SIDE {
        let limit = format!("it is {width} by {height} pixels, and the limit is {IMAGE_SIDE} by {IMAGE_SIDE}");
        return Err(io::Error::other(limit));
    }
    Ok([width, height])
}

/// A decoder that has read the header, and how a camera has noted that the picture is to be turned.
fn open(bytes: &[u8], format: ImageFormat) -> io::Result<(impl ImageDecoder, Orientation)> {
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(damaged)?;
    within_limit(decoder.dimensions().into())?;
    let orientation = decoder.orientation().ok().filter(|_| format != ImageFormat::Png);
    Ok((decoder, orientation.unwrap_or(Orientation::NoTransforms)))
}

/// Checks as much as can be checked without decoding any pixels.
pub(crate) fn check_header(bytes: &[u8]) -> io::Result<()> {
    let check = || match pixel_format(bytes) {
        Some(format) => open(bytes, format).map(drop),
        None => svg::parse(bytes).map(drop),
    };
    catch_unwind(check).map_err(damaged)?
}

/// Decodes all of a picture, and returns its size.
pub(crate) fn verify(bytes: &[u8]) -> io::Result<Size> {
    let verify = || match pixel_format(bytes) {
        // The decoder would fill the rest with grey. A camera may put more data after the end.
        Some(ImageFormat::Jpeg) if !bytes[bytes.len() / 2..].windows(2).any(|pair| pair == JPEG_END) => {
            Err(damaged(()))
        }
        Some(format) => read_pixels(bytes, format).map(|image| [image.width(), image.height()]),
        None => svg::parse(bytes).map(|drawing| svg::size(&drawing).map(|side| side.round().max(1.0) as u32)),
    };
    catch_unwind(verify).map_err(damaged)?
}

fn read_pixels(bytes: &[u8], format: ImageFormat) -> io::Result<DynamicImage> {
    let (decoder, orientation) = open(bytes, format)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Decodes a sheet of `grid` columns and rows, with no side longer than `most_side`. Of an animation it takes the first
/// frame. `scale` is given the size of one frame, and says by how much to multiply that.
pub fn decode(bytes: &[u8], grid: Size, most_side: u32, scale: impl Fn([f32; 2]) -> f32) -> io::Result<Picture> {
    let grid = grid.map(|count| count.max(1));
    let frame_of = |size: [f32; 2]| [0, 1].map(|axis| size[axis] / grid[axis] as f32);
    let cell_of = |size: [f32; 2], most_scale: f32| {
        let frame = frame_of(size);
        let scale = scale(frame).min(most_scale).min(most_side as f32 / size[0].max(size[1]));
        [0, 1].map(|axis| ((frame[axis] * scale).round() as u32).min(most_side / grid[axis]).max(1))
    };
    let decode = || {
        let Some(format) = pixel_format(bytes) else {
            let drawing = svg::parse(bytes)?;
            let own = svg::size(&drawing);
            let cell = cell_of(own, f32::INFINITY);
            let size = [cell[0] * grid[0], cell[1] * grid[1]];
            return Ok(Picture { size, pixels: svg::render(&drawing, size)?, frame: frame_of(own), is_drawing: true });
        };
        let mut image = read_pixels(bytes, format)?.into_rgba8();
        premultiply(&mut image);
        let own = [image.width() as f32, image.height() as f32];
        let (frame, cell) = (frame_of(own), cell_of(own, 1.0));
        if (0..2).any(|axis| (cell[axis] as f32) < frame[axis].floor()) {
            image = shrink(&image, grid, cell);
        }
        Ok(Picture { size: image.dimensions().into(), pixels: image.into_raw(), frame, is_drawing: false })
    };
    catch_unwind(AssertUnwindSafe(decode)).map_err(damaged)?
}

/// Without this, the colours of clear pixels would tinge the edges of a shrunken picture.
fn premultiply(pixels: &mut [u8]) {
    for pixel in pixels.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < u8::MAX) {
        let alpha = u16::from(pixel[3]);
        for channel in &mut pixel[..3] {
            *channel = ((u16::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
}

/// Shrinks each frame by itself to the size of `cell`.
fn shrink(image: &RgbaImage, [columns, rows]: Size, cell: Size) -> RgbaImage {
    let mut sheet = RgbaImage::new(cell[0] * columns, cell[1] * rows);
    let [width, height] = [(image.width() / columns).max(1), (image.height() / rows).max(1)];
    for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |column| (column, row))) {
        let [left, top] = [column * image.width() / columns, row * image.height() / rows];
        let small = imageops::thumbnail(&*imageops::crop_imm(image, left, top, width, height), cell[0], cell[1]);
        imageops::replace(&mut sheet, &small, (column * cell[0]).into(), (row * cell[1]).into());
    }
    sheet
}
