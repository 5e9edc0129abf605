//! The game's art, and its pictures as textures.
//!
//! Whoever opens a game [provides](provide) the source of its files. The textures are cached in the egui context until
//! a source is next provided. This module does not know where files are kept.

use std::collections::HashMap;
use std::io::Cursor;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{ColorImage, Context, Id, TextureHandle, TextureOptions};
use image::{ImageFormat, ImageReader, Limits};
use roguewright_engine::internal::limits::IMAGE_SIDE;

/// Frames up to this many pixels wide are pixel art, and are enlarged without blurring.
const PIXEL_ART: u32 = 96;

type Source = dyn Fn(&str) -> Option<Arc<[u8]>> + Send + Sync;

struct ArtCache {
    source: Box<Source>,
    /// Textures by their number of frames, which decides how they are enlarged, and then by path.
    /// `None` marks a picture that cannot be shown.
    textures: Mutex<HashMap<u32, HashMap<String, Option<TextureHandle>>>>,
}

fn id() -> Id {
    Id::unique("gallery")
}

/// From now on, art is read afresh through `source`, which is given a file's path in the game.
pub fn provide(ctx: &Context, source: impl Fn(&str) -> Option<Arc<[u8]>> + Send + Sync + 'static) {
    let cache = Arc::new(ArtCache { source: Box::new(source), textures: Mutex::default() });
    ctx.data_mut(|data| data.insert_temp(id(), cache));
}

pub(crate) fn read(ctx: &Context, path: &str) -> Option<Arc<[u8]>> {
    if path.is_empty() {
        return None;
    }
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id()))?;
    (cache.source)(path)
}

pub(crate) fn texture(ctx: &Context, path: &str, frames: u32) -> Option<TextureHandle> {
    if path.is_empty() {
        return None;
    }
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id()))?;
    if let Some(known) = cache.textures.lock().get(&frames).and_then(|textures| textures.get(path)) {
        return known.clone();
    }
    let texture = (cache.source)(path).and_then(|bytes| load(ctx, path, &bytes, frames));
    cache.textures.lock().entry(frames).or_default().insert(path.into(), texture.clone());
    texture
}

fn load(ctx: &Context, path: &str, bytes: &[u8], frames: u32) -> Option<TextureHandle> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png);
    let mut limits = Limits::default();
    limits.max_image_width = Some(IMAGE_SIDE);
    limits.max_image_height = Some(IMAGE_SIDE);
    reader.limits(limits);
    let image = reader.decode().ok()?;
    let most = ctx.input(|input| input.max_texture_side) as u32;
    let image = if image.width().max(image.height()) > most { image.thumbnail(most, most) } else { image }.into_rgba8();
    let options =
        if image.width() / frames.max(1) <= PIXEL_ART { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    Some(ctx.load_texture(
        path,
        ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image),
        options,
    ))
}
