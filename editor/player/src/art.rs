//! The game's art, and its pictures as textures. Whoever opens a game says where it comes from.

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

struct Gallery {
    source: Box<Source>,
    /// By the number of frames, which decides how one is enlarged, and then by path. `None` if it cannot be shown.
    textures: Mutex<HashMap<u32, HashMap<String, Option<TextureHandle>>>>,
}

fn id() -> Id {
    Id::unique("gallery")
}

/// From now on, art is read afresh through `source`, by their paths in the game.
pub fn provide(ctx: &Context, source: impl Fn(&str) -> Option<Arc<[u8]>> + Send + Sync + 'static) {
    let gallery = Arc::new(Gallery { source: Box::new(source), textures: Mutex::default() });
    ctx.data_mut(|data| data.insert_temp(id(), gallery));
}

pub(crate) fn read(ctx: &Context, path: &str) -> Option<Arc<[u8]>> {
    let gallery = ctx.data(|data| data.get_temp::<Arc<Gallery>>(id())).filter(|_| !path.is_empty())?;
    (gallery.source)(path)
}

pub(crate) fn texture(ctx: &Context, path: &str, frames: u32) -> Option<TextureHandle> {
    let gallery = ctx.data(|data| data.get_temp::<Arc<Gallery>>(id())).filter(|_| !path.is_empty())?;
    if let Some(known) = gallery.textures.lock().get(&frames).and_then(|textures| textures.get(path)) {
        return known.clone();
    }
    let texture = (gallery.source)(path).and_then(|bytes| load(ctx, path, &bytes, frames));
    gallery.textures.lock().entry(frames).or_default().insert(path.into(), texture.clone());
    texture
}

fn load(ctx: &Context, path: &str, bytes: &[u8], frames: u32) -> Option<TextureHandle> {
    let (mut reader, mut limits) = (ImageReader::with_format(Cursor::new(bytes), ImageFormat::Png), Limits::default());
    (limits.max_image_width, limits.max_image_height) = (Some(IMAGE_SIDE), Some(IMAGE_SIDE));
    reader.limits(limits);
    let (image, most) = (reader.decode().ok()?, ctx.input(|input| input.max_texture_side) as u32);
    let image = if image.width().max(image.height()) > most { image.thumbnail(most, most) } else { image }.into_rgba8();
    let options =
        if image.width() / frames.max(1) <= PIXEL_ART { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    Some(ctx.load_texture(
        path,
        ColorImage::from_rgba_unmultiplied([image.width() as usize, image.height() as usize], &image),
        options,
    ))
}
