//! Compressing a card's pixels, which arrive as red, green, blue and alpha, with the colours multiplied by the alpha.

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use super::sheet::{DOTS_PER_INCH, MILLIMETRES_PER_INCH};
use crate::output::with_png_chunk;

const JPEG_QUALITY: u8 = 92;
/// PNG's number for a row that is stored as its difference from the row above.
const ROW_FROM_ABOVE: u8 = 2;

/// A PNG file that says how large it is on paper.
pub fn png(rgba: &[u8], [width, height]: [usize; 2]) -> io::Result<Vec<u8>> {
    let mut straight = rgba.to_vec();
    for [colors @ .., alpha] in straight.as_chunks_mut::<4>().0 {
        if let alpha @ 1..255 = u32::from(*alpha) {
            *colors = colors.map(|color| ((u32::from(color) * 255 + alpha / 2) / alpha).min(255) as u8);
        }
    }
    let mut png = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut png, CompressionType::Default, FilterType::Up);
    encoder.write_image(&straight, width as u32, height as u32, ExtendedColorType::Rgba8).map_err(io::Error::other)?;
    let per_metre = ((DOTS_PER_INCH / MILLIMETRES_PER_INCH * 1000.0).round() as u32).to_be_bytes();
    Ok(with_png_chunk(&png, &[&b"pHYs"[..], &per_metre, &per_metre, &[1]].concat()))
}

/// Red, green and blue, as the card looks on white paper.
pub fn on_white(rgba: &[u8]) -> Vec<u8> {
    let mut rgb = Vec::with_capacity(rgba.len() / 4 * 3);
    for &[red, green, blue, alpha] in rgba.as_chunks::<4>().0 {
        let paper = u8::MAX - alpha;
        rgb.extend_from_slice(&[red.saturating_add(paper), green.saturating_add(paper), blue.saturating_add(paper)]);
    }
    rgb
}

/// Compresses without loss, in the way that PDF calls Flate with the predictor PNG Up.
pub fn deflated(rgb: &[u8], width: usize) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    let mut line = vec![ROW_FROM_ABOVE; 1 + width * 3];
    let blank = vec![0; width * 3];
    let mut above = blank.as_slice();
    for row in rgb.chunks_exact(width * 3) {
        for (stored, (own, above)) in line[1..].iter_mut().zip(row.iter().zip(above)) {
            *stored = own.wrapping_sub(*above);
        }
        encoder.write_all(&line)?;
        above = row;
    }
    encoder.finish()
}

pub fn jpeg(rgb: &[u8], [width, height]: [usize; 2]) -> io::Result<Vec<u8>> {
    let mut jpeg = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    encoder.write_image(rgb, width as u32, height as u32, ExtendedColorType::Rgb8).map_err(io::Error::other)?;
    Ok(jpeg)
}
