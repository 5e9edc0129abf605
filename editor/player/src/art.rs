//! The game's art, and its pictures as textures.
//!
//! Whoever opens a game [provides](provide) the source of its files. The textures are cached in the egui context until
//! a source is next provided. A picture is kept at little more than the largest size at which it has been shown.
//! This module does not know where files are kept.

use std::collections::HashMap;
use std::sync::Arc;

use egui::mutex::Mutex;
use egui::{ColorImage, Context, Id, Rect, TextureHandle, TextureId, TextureOptions, Vec2};
use roguewright_files::model::{self, Model};
use roguewright_files::{icons, picture};
use roguewright_ui::game_icons;

/// Frames up to this many pixels wide are pixel art, which is never shrunk, and is enlarged without blurring.
pub(crate) const PIXEL_ART: f32 = 96.0;
/// No frame is shrunk to fewer pixels than this on its longer side, which would save little.
const LEAST_SIDE: f32 = 256.0;
/// A picture is kept so much larger than it is shown, so that one that grows is seldom decoded again.
const HEADROOM: f32 = 1.3;

type Source = dyn Fn(&str) -> Option<Arc<[u8]>> + Send + Sync;

/// How large one frame of a picture is shown, in points.
#[derive(Clone, Copy)]
pub(crate) enum Fit {
    Inside(Vec2),
    Covering(Vec2),
}

impl Fit {
    #[must_use]
    pub fn times(self, factor: f32) -> Self {
        match self {
            Self::Inside(size) => Self::Inside(size * factor),
            Self::Covering(size) => Self::Covering(size * factor),
        }
    }

    /// The fit of a whole frame, of which the part `kept`, from 0 to 1, is shown like this.
    #[must_use]
    pub fn for_part(self, kept: Rect) -> Self {
        match self {
            Self::Inside(size) => Self::Inside(size / kept.size()),
            Self::Covering(size) => Self::Covering(size / kept.size()),
        }
    }

    fn scale(self, frame: Vec2) -> f32 {
        match self {
            Self::Inside(size) => (size / frame).min_elem(),
            Self::Covering(size) => (size / frame).max_elem(),
        }
    }
}

#[derive(Clone)]
pub(crate) struct Loaded {
    pub texture: TextureHandle,
    /// The size of one frame in the file.
    pub frame: Vec2,
    /// Up to this scale, decoding the file again would show no more.
    sharp_until: f32,
}

/// By path. `None` marks a picture that cannot be shown.
type Pictures = HashMap<String, Option<Loaded>>;

struct ArtCache {
    source: Arc<Source>,
    /// By their columns and rows of frames, which decide how they are scaled.
    pictures: Mutex<HashMap<[u32; 2], Pictures>>,
    /// By path. `None` marks a font that cannot be used.
    fonts: Mutex<HashMap<String, Option<Arc<[u8]>>>>,
    /// By path, and by whether their tiles are pixel art.
    tile_sheets: Mutex<HashMap<(String, bool), Option<Loaded>>>,
    models: Mutex<HashMap<String, Option<Arc<LoadedModel>>>>,
}

fn id() -> Id {
    Id::unique("gallery")
}

/// From now on, art is read afresh through `source`, which is given a file's path in the game.
pub fn provide(ctx: &Context, source: impl Fn(&str) -> Option<Arc<[u8]>> + Send + Sync + 'static) {
    let source: Arc<Source> = Arc::new(source);
    provide_files(ctx, source.clone());
    game_icons::provide(move |icon| source(&icons::path_of(icon)?));
}

/// Like [`provide`], and leaves the icons alone, which all contexts of a thread share.
pub(crate) fn provide_files(ctx: &Context, source: Arc<Source>) {
    let cache = Arc::new(ArtCache {
        source,
        pictures: Mutex::default(),
        fonts: Mutex::default(),
        tile_sheets: Mutex::default(),
        models: Mutex::default(),
    });
    ctx.data_mut(|data| data.insert_temp(id(), cache));
}

pub(crate) fn read(ctx: &Context, path: &str) -> Option<Arc<[u8]>> {
    if path.is_empty() {
        return None;
    }
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id()))?;
    (cache.source)(path)
}

/// The bytes of a font, if they parse.
pub(crate) fn read_font(ctx: &Context, path: &str) -> Option<Arc<[u8]>> {
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id())).filter(|_| !path.is_empty())?;
    let read = || (cache.source)(path).filter(|bytes| skrifa::FontRef::from_index(bytes, 0).is_ok());
    cache.fonts.lock().entry(path.into()).or_insert_with(read).clone()
}

/// The texture of a sheet that has `grid` columns and rows of frames.
pub(crate) fn texture(ctx: &Context, path: &str, grid: [u32; 2], fit: Fit) -> Option<Loaded> {
    if path.is_empty() {
        return None;
    }
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id()))?;
    let density = ctx.pixels_per_point();
    let needed = |frame| fit.scale(frame) * density;
    if let Some(known) = cache.pictures.lock().get(&grid).and_then(|pictures| pictures.get(path)) {
        let known = known.as_ref()?;
        let is_too_small = needed(known.frame) > known.sharp_until;
        if !is_too_small {
            return Some(known.clone());
        }
    }
    let loaded = (cache.source)(path).and_then(|bytes| load(ctx, path, &bytes, grid, needed));
    cache.pictures.lock().entry(grid).or_default().insert(path.into(), loaded.clone());
    loaded
}

/// A whole picture as a texture, which is no larger than the device allows.
fn whole(ctx: &Context, name: &str, bytes: &[u8], options: TextureOptions) -> Option<Loaded> {
    let picture = picture::decode(bytes, [1, 1], ctx.input(|input| input.max_texture_side) as u32, |_| 1.0).ok()?;
    let image = ColorImage::from_rgba_premultiplied(picture.size.map(|side| side as usize), &picture.pixels);
    Some(Loaded { texture: ctx.load_texture(name, image, options), frame: picture.frame.into(), sharp_until: 1.0 })
}

/// The texture of a sheet whose tiles are so many pixels wide. Its `frame` is the whole picture.
pub(crate) fn tile_sheet(ctx: &Context, path: &str, tile_width: u32) -> Option<Loaded> {
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id())).filter(|_| !path.is_empty())?;
    let is_pixel_art = tile_width as f32 <= PIXEL_ART;
    let options = if is_pixel_art { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    let load = || whole(ctx, path, &(cache.source)(path)?, options);
    cache.tile_sheets.lock().entry((path.into(), is_pixel_art)).or_insert_with(load).clone()
}

pub(crate) struct LoadedModel {
    pub model: Model,
    /// For each of its parts.
    pub textures: Vec<Option<TextureHandle>>,
}

pub(crate) fn model(ctx: &Context, path: &str) -> Option<Arc<LoadedModel>> {
    let cache = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id())).filter(|_| !path.is_empty())?;
    let load = || {
        let model = model::read(&(cache.source)(path)?).ok()?;
        let texture = |bytes: &[u8]| Some(whole(ctx, path, bytes, TextureOptions::LINEAR_REPEAT)?.texture);
        let textures = model.parts.iter().map(|part| part.picture.as_deref().and_then(texture)).collect();
        Some(Arc::new(LoadedModel { model, textures }))
    };
    cache.models.lock().entry(path.into()).or_insert_with(load).clone()
}

/// Drops the texture of a sheet for a grid that it no longer has. While it is being sliced, it passes through many.
pub fn forget_grid(ctx: &Context, path: &str, grid: [u32; 2]) {
    if let Some(cache) = ctx.data(|data| data.get_temp::<Arc<ArtCache>>(id()))
        && let Some(pictures) = cache.pictures.lock().get_mut(&grid)
    {
        pictures.remove(path);
    }
}

/// The texture of a whole sheet whose frames are shown within `frame_room`, and the size of one frame in its file.
pub fn sheet(ctx: &Context, path: &str, grid: [u32; 2], frame_room: Vec2) -> Option<(TextureId, Vec2)> {
    texture(ctx, path, grid, Fit::Inside(frame_room)).map(|loaded| (loaded.texture.id(), loaded.frame))
}

/// `needed` gives the scale at which a frame of some size is shown.
fn load(ctx: &Context, path: &str, bytes: &[u8], grid: [u32; 2], needed: impl Fn(Vec2) -> f32) -> Option<Loaded> {
    let scale = |frame: Vec2| {
        let least = LEAST_SIDE / frame.max_elem();
        (needed(frame) * HEADROOM).max(if frame.x <= PIXEL_ART { least.max(1.0) } else { least })
    };
    let most_side = ctx.input(|input| input.max_texture_side) as u32;
    let picture = picture::decode(bytes, grid, most_side, |frame| scale(frame.into())).ok()?;
    let frame = Vec2::from(picture.frame);
    let is_whole = !picture.is_drawing && scale(frame) >= 1.0;
    let is_pixel_art = !picture.is_drawing && frame.x <= PIXEL_ART;
    let image = ColorImage::from_rgba_premultiplied(picture.size.map(|side| side as usize), &picture.pixels);
    let options = if is_pixel_art { TextureOptions::NEAREST } else { TextureOptions::LINEAR };
    let sharp_until = if is_whole { f32::INFINITY } else { scale(frame) };
    Some(Loaded { texture: ctx.load_texture(path, image, options), frame, sharp_until })
}

/// Installs the bundled fonts, and those of every script that is built in. The web player must not call it.
pub fn install_all_fonts(ctx: &Context) {
    let scripts = roguewright_files::fonts::built_in().map(|(path, bytes)| (path, egui::FontData::from_static(bytes)));
    roguewright_ui::fonts::install_with_scripts(ctx, scripts);
}

/// Installs the bundled fonts, and those of the scripts that a game's texts call for.
pub(crate) fn install_fonts_for(ctx: &Context, document: &roguewright_engine::Document) {
    let needed = roguewright_files::fonts::needed_by(document).into_iter();
    let scripts: Vec<_> =
        needed.filter_map(|path| Some((path, egui::FontData::from_owned(read_font(ctx, path)?.to_vec())))).collect();
    if !scripts.is_empty() {
        roguewright_ui::fonts::install_with_scripts(ctx, scripts);
    }
}
