//! Drawing pictures, animations and icons.

use std::f64::consts::TAU;

use egui::emath::GuiRounding;
use egui::{Color32, Pos2, Rect, Vec2, lerp, pos2, vec2};
use roguewright_engine::internal::skin::{Figure, PictureFit, PictureLayer, PictureSource, Sight, State};
use roguewright_engine::view::{Compass, Look, Outline, Pose};
use roguewright_ui::game_icons::{self, Style};
use roguewright_ui::{fonts, paint};

use super::Renderer;
use super::placing::Dressed;
use crate::art::Fit;
use crate::canvas::outline::Form;
use crate::canvas::{Pen, noise};
use crate::feedback::Posture;
use crate::sprite::Frame;
use crate::subject::Scope;

/// How long a figure takes to breathe in and out, and how much higher that makes it.
const BREATH_SECONDS: f64 = 3.1;
const BREATH: f32 = 0.014;
/// How far a figure sways, in radians.
const SWAY: f32 = 0.009;
/// A figure whose layer takes its height from it is at most this many times as high as wide.
const TALLEST: f32 = 1.3;
/// The smallest icon has so many pixels along its side, if it is drawn as pixel art.
const LEAST_PIXELS: f32 = 16.0;

/// Draws an icon of either set in the middle of `rect`.
pub fn icon(pen: &Pen, rect: Rect, name: &str, color: Color32, style: Style) {
    placed_icon(
        pen,
        Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem())),
        name,
        color,
        style,
        false,
    );
}

fn placed_icon(pen: &Pen, square: Rect, name: &str, color: Color32, style: Style, is_mirrored: bool) {
    let pixels = square.height() / pen.pixel();
    let (side, drawn_as) = match pen.is_pixelated && style == Style::Shaded {
        // The count follows the size in units, so that the pixels do not crawl while the icon grows.
        true => ((square.height() / 16.0).round().clamp(0.0, 16.0) * 2.0 + LEAST_PIXELS, Style::PixelArt),
        false => (pen.stand_in_size(pixels).unwrap_or(pixels), style),
    };
    let Some(rendered) = game_icons::render(pen.painter.ctx(), name, side, color, drawn_as) else {
        let (letter, size) = (paint::line_icon(name), square.height() * 0.8);
        if style == Style::Shaded {
            pen.letter(
                square.center() + Vec2::splat(size * 0.03),
                letter,
                fonts::line_icons(),
                size,
                Color32::from_black_alpha(150),
            );
        }
        let ink = if style == Style::Shaded { color.lerp_to_gamma(Color32::WHITE, 0.45) } else { color };
        return pen.letter(square.center(), letter, fonts::line_icons(), size, ink);
    };
    let mut rect = square.scale_from_center(rendered.extent);
    // A small icon has a texture of its very size, which is sharp only on whole pixels.
    if pen.angle() == 0.0 && pixels <= 64.0 {
        let corner = pen.to_screen(rect.min).round_to_pixels(pen.painter.pixels_per_point());
        rect = Rect::from_min_size(pen.to_units(corner), rect.size() * pixels.round() / pixels);
    }
    let [left, right] = if is_mirrored { [1.0, 0.0] } else { [0.0, 1.0] };
    pen.image(rendered.texture, rect, Rect::from_min_max(pos2(left, 0.0), pos2(right, 1.0)), rendered.corners);
}

fn has_icon(look: &Look) -> bool {
    !paint::known_icon(&look.icon, "").is_empty()
}

/// The look that a layer shows, if it shows one.
fn own_look<'a>(picture: &PictureLayer, scope: &Scope<'a>) -> Option<&'a Look> {
    scope.subject.look.filter(|_| picture.shows == PictureSource::Own)
}

fn icon_name<'a>(picture: &'a PictureLayer, scope: &Scope<'a>) -> &'a str {
    let of_subject = if picture.shows == PictureSource::Own { scope.subject.icon } else { "" };
    let own = own_look(picture, scope).filter(|look| has_icon(look)).map(|look| &*look.icon);
    own.unwrap_or(if of_subject.is_empty() { &picture.icon } else { of_subject })
}

impl Renderer<'_> {
    /// The frame that a layer shows, if it shows a picture. `size` is that of the layer, in points.
    fn frame_of(&mut self, picture: &PictureLayer, size: Vec2, posture: &Posture, scope: Scope<'_>) -> Option<Frame> {
        let ctx = self.ui.ctx();
        let fit = if picture.fit == PictureFit::Inside { Fit::Inside(size) } else { Fit::Covering(size) };
        let kept = Frame::kept([picture.crop_left, picture.crop_top, picture.crop_right, picture.crop_bottom]);
        let fit = fit.for_part(kept);
        let whole = |path: &str| Frame::of_sheet(ctx, path, [1, 1], [0, 0], fit);
        let look = own_look(picture, &scope);
        let sheet = look.and_then(|look| self.skin.entries.animations.get(look.animation.as_ref()?));
        let frame = match (picture.shows, look, sheet) {
            (PictureSource::Background, ..) => whole(&self.setting.background),
            (PictureSource::CardFrame, ..) => whole(&self.skin.theme.card_frame),
            (PictureSource::Logo, ..) => whole(&self.skin.theme.logo),
            (_, _, Some(sheet)) => {
                let sheet = &sheet.entry;
                let asked = posture.clip.as_ref().and_then(|(name, seconds)| Some((sheet.clip(name)?, *seconds)));
                match asked {
                    Some((clip, seconds)) => Frame::of_clip(ctx, sheet, Some(clip), seconds, false, fit),
                    None => {
                        Frame::of_clip(ctx, sheet, sheet.clips.first(), self.stage.memory.clock() as f32, true, fit)
                    }
                }
            }
            (_, Some(look), _) if !look.image.is_empty() => {
                let seconds = if look.frames > 1 { self.stage.memory.clock() as f32 } else { 0.0 };
                let facing = match (picture.figure, scope.is(State::Friendly)) {
                    (false, _) => Compass::South,
                    (true, true) => Compass::East,
                    (true, false) => Compass::West,
                };
                let is_attacking = posture.clip.as_ref().is_some_and(|(name, _)| name == "attack");
                Frame::of_image(
                    ctx,
                    look,
                    if is_attacking { Pose::Casting } else { Pose::Standing },
                    facing,
                    seconds,
                    fit,
                )
            }
            (_, Some(look), _) if has_icon(look) || look.shape != Outline::None => None,
            _ => whole(&picture.image),
        }?;
        Some(frame.cropped(kept).mirrored(look.is_some_and(|look| look.mirrored)))
    }

    pub(super) fn picture_size(&mut self, picture: &PictureLayer, room: Vec2, scope: Scope<'_>) -> Vec2 {
        let size = Vec2::splat(room.x * self.pen.scale);
        let aspect = match self.frame_of(picture, size, &Posture::default(), scope) {
            Some(frame) => (frame.size.y / frame.size.x).min(TALLEST),
            None => game_icons::bounds(icon_name(picture, &scope)).map_or(0.9, |bounds| bounds.height()),
        };
        vec2(room.x, room.x * aspect)
    }

    pub(super) fn picture(
        &mut self,
        pen: &Pen,
        picture: &PictureLayer,
        dressed: &Dressed<'_>,
        rect: Rect,
        scope: Scope<'_>,
    ) {
        let (mut pen, mut posture) = (pen.clone(), Posture::default());
        let mut stretch = Vec2::splat(1.0);
        if picture.figure {
            if let Some(key) = self.figure.take() {
                (pen, posture) = self.posed(&pen, key, rect, scope);
            }
            let is_still =
                scope.is(State::Fallen) || scope.subject.look.is_some_and(|it| it.animation.is_some() || it.frames > 1);
            let phase = self.stage.memory.clock() / BREATH_SECONDS + f64::from(noise(scope.id.value() as u32, 0));
            let wave = |speed: f64| if is_still { 0.0 } else { (phase * speed * TAU).sin() as f32 };
            let squash = posture.squash - BREATH * wave(1.0);
            stretch = vec2(1.0 + squash * 0.7, 1.0 - squash).max(Vec2::splat(0.1));
            pen = pen.placing(rect.center_bottom(), pen.to_screen(rect.center_bottom()), 1.0, SWAY * wave(0.43));
        }
        if !pen.shows(rect) || !rect.is_positive() {
            return;
        }
        let squashed = |part: Rect| {
            let feet = rect.center_bottom();
            Rect::from_min_max(feet + (part.min - feet) * stretch, feet + (part.max - feet) * stretch)
        };
        if let Some(frame) = self.frame_of(picture, rect.size() * pen.scale, &posture, scope) {
            let (place, uv) = match picture.fit {
                PictureFit::Inside => (frame.place(rect, picture.figure), frame.uv),
                PictureFit::Stretch => (rect, frame.uv),
                PictureFit::Cover => (rect, frame.covering(rect.size()).uv),
                PictureFit::NineSlice => return nine_slices(&pen, frame, rect, picture.slice as f32),
            };
            return pen.image(frame.texture, squashed(place), uv, [Color32::WHITE; 4]);
        }

        let look = own_look(picture, &scope);
        let color = dressed.color.or(picture.color.as_ref()).map(|paint| scope.color(paint));
        let color = color.or_else(|| scope.own_color()).unwrap_or(Color32::LIGHT_GRAY);
        let lacks_picture = look.is_some_and(|look| !look.image.is_empty() || look.animation.is_some());
        let name = if lacks_picture { "image-off" } else { icon_name(picture, &scope) };
        if let Some(look) = look.filter(|look| look.shape != Outline::None && !lacks_picture) {
            return plain_shape(&pen, squashed(rect), look, color);
        }
        if name.is_empty() {
            return;
        }
        let is_mirrored = look.is_some_and(|look| look.mirrored);
        let square = match game_icons::bounds(name).filter(|_| picture.figure) {
            Some(bounds) => {
                let side = rect.width().min(rect.height() / bounds.height());
                let middle = if is_mirrored { 1.0 - bounds.center().x } else { bounds.center().x };
                Rect::from_min_size(rect.center_bottom() - vec2(middle, bounds.bottom()) * side, Vec2::splat(side))
            }
            None => Rect::from_center_size(rect.center(), Vec2::splat(rect.size().min_elem())),
        };
        placed_icon(
            &pen,
            squashed(square),
            name,
            color,
            if picture.flat { Style::Flat } else { Style::Shaded },
            is_mirrored,
        );
    }
}

fn nine_slices(pen: &Pen, frame: Frame, rect: Rect, slice: f32) {
    let cuts = |axis: usize| {
        let slice = slice.min(frame.size[axis] / 2.0);
        let (edge, share) = (slice.min(rect.size()[axis] / 2.0), slice / frame.size[axis]);
        let places = [rect.min[axis], rect.min[axis] + edge, rect.max[axis] - edge, rect.max[axis]];
        (places, [0.0, share, 1.0 - share, 1.0].map(|share| lerp(frame.uv.min[axis]..=frame.uv.max[axis], share)))
    };
    let ((xs, us), (ys, vs)) = (cuts(0), cuts(1));
    for (column, row) in (0..3).flat_map(|column| (0..3).map(move |row| (column, row))) {
        let part = |xs: [f32; 4], ys: [f32; 4]| {
            Rect::from_min_max(Pos2::new(xs[column], ys[row]), Pos2::new(xs[column + 1], ys[row + 1]))
        };
        pen.image(frame.texture, part(xs, ys), part(us, vs), [Color32::WHITE; 4]);
    }
}

/// Draws a look that is a plain shape, with any icon of its own inside.
fn plain_shape(pen: &Pen, room: Rect, look: &Look, color: Color32) {
    let figure = match look.shape {
        Outline::Square => Figure::Rectangle,
        Outline::Triangle => Figure::Triangle,
        Outline::Diamond => Figure::Diamond,
        Outline::Hexagon => Figure::Pointed,
        _ => Figure::Ellipse,
    };
    let rect = Rect::from_center_size(room.center(), Vec2::splat(room.size().min_elem() * 0.86));
    let form = Form::plain(figure, rect.width() * 0.1);
    pen.solid(form, rect, color);
    pen.border(&form.outline(rect, pen.pixel()), rect.width() * 0.05, color.lerp_to_gamma(Color32::WHITE, 0.55));
    if has_icon(look) {
        icon(pen, rect.scale_from_center(0.6), &look.icon, Color32::from_black_alpha(200), Style::Flat);
    }
}
