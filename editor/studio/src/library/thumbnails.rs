//! Thumbnails as textures. Those that a frame has asked for are made in the background, a few at a time.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{ColorImage, Context, Painter, Rect, TextureFilter, TextureHandle, TextureOptions, Vec2, vec2};
use roguewright_files::{Art, Thumbnail};
use roguewright_ui::controls::picture::{WHOLE, chequer, fitted, waveform};
use roguewright_ui::paint;
use roguewright_ui::theme::palette;

use crate::derived::Derived;

/// So many are made in one job. With more, the first would show later.
const BATCH: usize = 12;
/// A picture whose shorter side has no more pixels is pixel art, which is enlarged without blurring.
const PIXEL_ART: f32 = 128.0;

pub enum Ready {
    Picture {
        texture: TextureHandle,
        size: Vec2,
    },
    Font(TextureHandle),
    Sound {
        peaks: Vec<f32>,
        seconds: Option<f32>,
    },
    /// Why there is none, as a clause.
    Failed(String),
}

struct Kept {
    ready: Ready,
    /// Of the art that it was made from.
    revision: u64,
    /// The frame in which it was last asked for.
    asked: u64,
}

/// The revision of the art, and the paths in it.
type Batch = (u64, Vec<String>);

pub struct Thumbnails {
    /// The longest side of a picture, in pixels.
    side: u32,
    /// Beyond so many, only those that are in sight are kept.
    most: usize,
    kept: HashMap<String, Kept>,
    /// What this frame has asked for.
    asked: Vec<String>,
    frame: u64,
    making: Derived<Batch, Arc<[Result<Thumbnail, String>]>>,
    /// The last batch that has been taken up.
    taken: Option<Batch>,
}

impl Thumbnails {
    fn new(side: u32, most: usize) -> Self {
        Self { side, most, kept: HashMap::new(), asked: Vec::new(), frame: 0, making: Derived::default(), taken: None }
    }

    pub fn small() -> Self {
        Self::new(192, 400)
    }

    pub fn large() -> Self {
        Self::new(640, 8)
    }

    /// `None` until it has been made.
    pub fn get(&mut self, path: &str) -> Option<&Ready> {
        self.asked.push(path.into());
        let kept = self.kept.get_mut(path)?;
        kept.asked = self.frame;
        Some(&kept.ready)
    }

    /// Goes on making what has been asked for. One of an earlier `revision` is shown until it has been made again.
    pub fn end_frame(&mut self, ctx: &Context, art: &Art, revision: u64) {
        let mut wanted = std::mem::take(&mut self.asked);
        wanted.retain(|path| self.kept.get(path).is_none_or(|kept| kept.revision != revision));
        wanted.truncate(BATCH);
        if self.kept.len() > self.most {
            self.kept.retain(|_, kept| kept.asked == self.frame);
            self.taken = None;
        }
        self.frame += 1;
        if wanted.is_empty() {
            return;
        }
        self.making.get(ctx, (revision, wanted.clone()), || {
            let (art, side) = (art.clone(), self.side);
            move || wanted.iter().map(|path| art.thumbnail(path, side).map_err(|cause| cause.to_string())).collect()
        });
        // A batch that has scrolled out of sight meanwhile is taken up too.
        let Some((batch, made)) = self.making.latest().filter(|(batch, _)| Some(batch) != self.taken.as_ref()) else {
            return;
        };
        for (path, made) in batch.1.iter().zip(made.iter()) {
            let ready = made.as_ref().map_or_else(|cause| Ready::Failed(cause.clone()), |it| Ready::of(ctx, path, it));
            self.kept.insert(path.clone(), Kept { ready, revision: batch.0, asked: self.frame });
        }
        self.taken = Some(batch.clone());
        ctx.request_repaint();
    }
}

impl Ready {
    fn of(ctx: &Context, path: &str, thumbnail: &Thumbnail) -> Self {
        let texture = |picture: &roguewright_files::picture::Picture| {
            let image = ColorImage::from_rgba_premultiplied(picture.size.map(|side| side as usize), &picture.pixels);
            let is_pixel_art = !picture.is_drawing && Vec2::from(picture.frame).min_elem() <= PIXEL_ART;
            let magnification = if is_pixel_art { TextureFilter::Nearest } else { TextureFilter::Linear };
            let options = TextureOptions { magnification, ..TextureOptions::LINEAR };
            ctx.load_texture(format!("thumbnail of {path}"), image, options)
        };
        match thumbnail {
            Thumbnail::Picture(picture) => Self::Picture { texture: texture(picture), size: picture.frame.into() },
            Thumbnail::Font(picture) => Self::Font(texture(picture)),
            Thumbnail::Sound { peaks, seconds } => Self::Sound { peaks: peaks.clone(), seconds: *seconds },
        }
    }

    /// A picture's size or a sound's length.
    pub fn measure(&self) -> Option<String> {
        match self {
            Self::Picture { size, .. } => Some(format!("{:.0} × {:.0} pixels", size.x, size.y)),
            Self::Sound { seconds, .. } => seconds.map(|seconds| format!("{seconds:.2} seconds")),
            Self::Font(_) | Self::Failed(_) => None,
        }
    }
}

/// Fills `room` with a thumbnail, or with a blank while there is none.
pub fn paint(painter: &Painter, room: Rect, ready: Option<&Ready>) {
    let colors = palette();
    painter.rect_filled(room, 6, colors.sunken);
    let inner = room.shrink((room.height() * 0.06).min(6.0));
    match ready {
        None => {}
        Some(Ready::Picture { texture, size }) => {
            let place = fitted(*size, inner);
            chequer(painter, place);
            painter.image(texture.id(), place, WHOLE, egui::Color32::WHITE);
        }
        Some(Ready::Font(texture)) => drop(painter.image(texture.id(), fitted(Vec2::ONE, inner), WHOLE, colors.text)),
        Some(Ready::Sound { peaks, .. }) => {
            waveform(painter, inner.scale_from_center2(vec2(0.92, 0.6)), peaks, colors.value.ink);
        }
        Some(Ready::Failed(_)) => {
            paint::icon(painter, room.center(), "file-x", (room.height() * 0.36).min(48.0).round(), colors.warning.ink);
        }
    }
}
