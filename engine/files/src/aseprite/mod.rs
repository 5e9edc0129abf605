//! Reading a file of Aseprite as a sprite sheet with clips.
//!
//! The visible layers of each frame are drawn into one cell of a PNG, and each tag becomes a clip. The crate
//! `aseprite-loader` parses and blends, but it trusts a file's sizes and indices, and panics where they are wrong. So
//! `chunks` first keeps from it all that is not needed, and each cel is checked here before it is drawn.

mod chunks;

use std::io::{self, Cursor};
use std::panic::catch_unwind;
use std::path::Path;

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::LayerType;
use aseprite_loader::binary::chunks::tags::AnimationDirection;
use aseprite_loader::loader::{AsepriteFile, LayerSelection};
use image::{ImageFormat, RgbaImage, imageops};
use roguewright_engine::internal::analysis::id_from_name;
use roguewright_engine::internal::limits::IMAGE_SIDE;
use roguewright_engine::internal::skin::{Clip, FrameOrder};

use crate::art::{NewArt, read_file};
use crate::error::FileError;
use crate::picture::Size;

pub const EXTENSIONS: [&str; 2] = ["aseprite", "ase"];
/// The most pixels in the cels of all frames together, which bounds the time that drawing takes.
const MOST_CEL_PIXELS: u64 = 1 << 27;
/// The most columns and rows that an animation can have.
const MOST_IN_A_LINE: u32 = 256;
const MOST_TAGS: usize = 256;
/// So many frames stand side by side before a second row begins.
const USUAL_COLUMNS: u32 = 8;
/// The clip that is shown while nothing asks for another, and so has to be the first.
const RESTING_CLIP: &str = "idle";
/// Bits of a layer's flags. The crate's own constant for a reference layer is wrong.
const VISIBLE: u16 = 1;
const REFERENCE: u16 = 64;
/// The bit of the header's flags which says that layers have an opacity.
const HAS_LAYER_OPACITY: u32 = 1;

/// How a sheet is cut.
#[derive(Clone, Debug)]
pub struct Slicing {
    /// Columns and rows.
    pub grid: Size,
    pub clips: Vec<Clip>,
}

pub fn is_named_so(file: &Path) -> bool {
    file.extension().is_some_and(|own| EXTENSIONS.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// A file of one frame is a plain picture, and has no slicing.
pub fn read(file: &Path) -> Result<(NewArt, Option<Slicing>), FileError> {
    let read = || {
        let bytes = read_file(file)?;
        let (png, slicing) = catch_unwind(|| convert(&bytes)).map_err(damaged)??;
        Ok((NewArt::of_bytes(&file.file_stem().unwrap_or_default().to_string_lossy(), "png", png.into())?, slicing))
    };
    read().map_err(|cause| FileError::Read { path: file.into(), cause })
}

fn damaged<E>(_: E) -> io::Error {
    io::Error::other("it is damaged, or cut short")
}

fn convert(bytes: &[u8]) -> io::Result<(Vec<u8>, Option<Slicing>)> {
    let needed = chunks::only_needed(bytes)?;
    let mut sprite = AsepriteFile::load(&needed).map_err(damaged)?;
    let (frame, count) = (<[u16; 2]>::from(sprite.size()).map(u32::from), sprite.frames.len() as u32);
    let grid = grid_for(frame, count)?;
    let clips = clips(&sprite)?;
    check_cels(&sprite)?;

    let shown = LayerSelection::Mask(shown_layers(&sprite));
    let mut sheet = RgbaImage::new(frame[0] * grid[0], frame[1] * grid[1]);
    for index in 0..count {
        let mut cell = RgbaImage::new(frame[0], frame[1]);
        prepare_frame(&mut sprite, index as usize);
        sprite.render_frame(index as usize, &mut cell, &shown).map_err(damaged)?;
        imageops::replace(&mut sheet, &cell, (index % grid[0] * frame[0]).into(), (index / grid[0] * frame[1]).into());
    }
    let mut png = Vec::new();
    sheet.write_to(&mut Cursor::new(&mut png), ImageFormat::Png).map_err(io::Error::other)?;
    Ok((png, (count > 1).then_some(Slicing { grid, clips })))
}

fn grid_for([width, height]: Size, count: u32) -> io::Result<Size> {
    if width == 0 || height == 0 {
        return Err(damaged(()));
    }
    let [most_columns, most_rows] = [width, height].map(|side| (IMAGE_SIDE / side).min(MOST_IN_A_LINE));
    if count > most_columns * most_rows {
        return Err(io::Error::other(format!(
            "its {count} frames of {width} by {height} pixels do not fit on a sheet of {IMAGE_SIDE} by {IMAGE_SIDE}"
        )));
    }
    let columns = count.isqrt().max(USUAL_COLUMNS).max(count.div_ceil(most_rows)).min(most_columns).min(count);
    Ok([columns, count.div_ceil(columns)])
}

/// Makes sure that drawing ends soon, and meets nothing that the crate would panic at.
fn check_cels(sprite: &AsepriteFile<'_>) -> io::Result<()> {
    for layer in &sprite.file.layers {
        if matches!((layer.layer_type, layer.blend_mode), (LayerType::Unknown(_), _) | (_, BlendMode::Unknown(_))) {
            return Err(io::Error::other(format!("its layer “{}” is of an unknown kind", layer.name)));
        }
    }
    let cels = sprite.frames.iter().flat_map(|frame| &frame.cels);
    if cels.map(|cel| u64::from(cel.size.0) * u64::from(cel.size.1)).sum::<u64>() > MOST_CEL_PIXELS {
        return Err(io::Error::other(format!("its cels have more than {} megapixels in all", MOST_CEL_PIXELS >> 20)));
    }
    let depth = sprite.file.header.color_depth.pixel_size().ok_or_else(|| damaged(()))?;
    for (index, image) in sprite.images.iter().enumerate() {
        let pixels = usize::from(image.width) * usize::from(image.height);
        if !image.compressed && image.data.len() != pixels * depth {
            return Err(damaged(()));
        }
        sprite.load_image(index, &mut vec![0; pixels * 4]).map_err(damaged)?;
    }
    Ok(())
}

/// Whether each layer is drawn. One in a hidden group is not, and nor is one that is only there to be traced.
fn shown_layers(sprite: &AsepriteFile<'_>) -> Vec<bool> {
    let mut hidden_level = None;
    let shown = sprite.file.layers.iter().map(|layer| {
        hidden_level = hidden_level.filter(|level| layer.child_level > *level);
        if layer.flags.bits() & (VISIBLE | REFERENCE) != VISIBLE {
            hidden_level.get_or_insert(layer.child_level);
        }
        hidden_level.is_none()
    });
    shown.collect()
}

/// The crate ignores a cel's own opacity and its place in the stack, so these go into what it does heed.
fn prepare_frame(sprite: &mut AsepriteFile<'_>, index: usize) {
    let AsepriteFile { file, layers, frames, .. } = sprite;
    let cels = &file.frames[index].cels;
    for ((layer, written), cel) in layers.iter_mut().zip(&file.layers).zip(cels) {
        let own = if file.header.flags & HAS_LAYER_OPACITY == 0 { u8::MAX } else { written.opacity };
        layer.opacity = (u16::from(own) * cel.as_ref().map_or(0, |cel| u16::from(cel.opacity)) / 255) as u8;
    }
    frames[index].cels.sort_by_key(|cel| {
        let raised = cels[cel.layer_index].as_ref().map_or(0, |cel| i64::from(cel.z_index));
        (cel.layer_index as i64 + raised, raised)
    });
}

fn clips(sprite: &AsepriteFile<'_>) -> io::Result<Vec<Clip>> {
    if sprite.tags.len() > MOST_TAGS {
        return Err(io::Error::other(format!("it has more than {MOST_TAGS} tags")));
    }
    let durations: Vec<_> = sprite.frames.iter().map(|frame| u32::from(frame.duration).max(1)).collect();
    let mut clips: Vec<Clip> = Vec::new();
    for tag in &sprite.tags {
        let (first, last) = (usize::from(*tag.range.start()), usize::from(*tag.range.end()));
        let beyond = || io::Error::other(format!("its tag “{}” goes beyond its last frame", tag.name));
        let order = match tag.direction {
            AnimationDirection::Reverse => FrameOrder::Backwards,
            AnimationDirection::PingPong => FrameOrder::ThereAndBack,
            AnimationDirection::PingPongReverse => FrameOrder::BackAndThere,
            AnimationDirection::Forward | AnimationDirection::Unknown(_) => FrameOrder::Forwards,
        };
        let name = id_from_name(&tag.name, |name| clips.iter().any(|clip| clip.name == name));
        clips.push(clip(name, first, durations.get(first..=last).ok_or_else(beyond)?, order));
    }
    if clips.is_empty() {
        clips.push(clip(RESTING_CLIP.into(), 0, &durations, FrameOrder::Forwards));
    }
    clips.sort_by_key(|clip| clip.name != RESTING_CLIP);
    Ok(clips)
}

/// The clip lists its frames' milliseconds only if no rate comes to them.
fn clip(name: String, first: usize, millis: &[u32], order: FrameOrder) -> Clip {
    let (frames, total) = (millis.len() as u32, millis.iter().sum::<u32>());
    let rate = ((1000 * frames + total / 2) / total).clamp(1, 60);
    let is_even = millis.iter().all(|own| (own * rate).abs_diff(1000) < rate);
    let durations = if is_even { Vec::new() } else { millis.into() };
    Clip { name, first: first as u32 + 1, frames, rate, order, durations }
}

#[cfg(test)]
#[path = "../../tests/files/aseprite/writer.rs"]
mod writer;

#[cfg(test)]
mod tests {
    use super::*;

    /// A browser cannot catch a panic, so this goes round the guard in `read`.
    #[test]
    fn no_damage_to_a_file_makes_it_panic() {
        let whole = writer::fighter();
        assert!((0..whole.len()).all(|length| convert(&whole[..length]).is_err()));
        let damaged = (0..whole.len()).flat_map(|at| [0, 1, 2, 0xff].map(|byte| (at, byte)));
        let refused =
            damaged.filter(|(at, byte)| convert(&[&whole[..*at], &[*byte], &whole[at + 1..]].concat()).is_err());
        assert!(refused.count() > 100);
    }
}
