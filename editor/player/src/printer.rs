//! Cards as pixels for paper, drawn by the game's own layouts in a context with no window.
//!
//! Two things differ from a screen. Nothing may lie beyond the cut, so a card is measured with all that sticks out of
//! its box, and scaled until that fits. And paper is to stay clean, so glows and shadows are kept only where they fall
//! on the card itself.

use std::sync::Arc;

use egui::epaint::Primitive;
use egui::{Color32, ColorImage, Context, FullOutput, Pos2, RawInput, Rect, Vec2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::view::CardFace;
use roguewright_engine::{Document, Packages};
use roguewright_files::Art;
use roguewright_ui::theme::GameColors;

use crate::playback::Pace;
use crate::preview::card_faces;
use crate::raster::Rasteriser;
use crate::stage::{Format, Stage};
use crate::subject::States;
use crate::{art, canvas, presenting, skin};

/// The width in units of the box that a card is drawn in. It matters only to a layout that has no size of its own.
const BOX_WIDTH: f32 = 190.0;
/// What is left blank on each side, as a share of the width, so that a cut may be a little off.
const SAFE_MARGIN: f32 = 0.016;
const MOST_TEXTURE_SIDE: usize = 4096;
/// Decoded pictures are dropped after so many cards, so that memory does not grow with a large set.
const CARDS_PER_CACHE: usize = 24;
/// So many of the game's cards are looked through for one that has a cost.
const MOST_SEARCHED: usize = 100;

pub struct CardPrinter {
    ctx: Context,
    rasteriser: Rasteriser,
    art: Art,
    /// The width and the height of each picture, in pixels.
    size: [usize; 2],
    /// The room that the game's first card with a cost takes. Every card is given at least that, so that one with no
    /// cost is no larger than the rest, whichever are printed together.
    usual_extent: Rect,
    printed: usize,
}

impl CardPrinter {
    /// From now on, this thread draws the icons and the colours of this game.
    pub fn new(document: &Document, packages: &Packages, art: Art, size: [usize; 2]) -> Self {
        let (ctx, art) = (Context::default(), art.with_built_in());
        art::install_all_fonts(&ctx);
        let source = art.clone();
        art::provide(&ctx, move |path| source.read(path).ok());
        let rasteriser = Rasteriser::default();
        let mut printer = Self { ctx, rasteriser, art, size, usual_extent: Rect::NOTHING, printed: 0 };
        // The game's fonts arrive in the frame after this one.
        let first = printer.ctx.run_ui(input(Vec2::splat(1.0)), |ui| drop(skin::set(ui.ctx(), document, packages)));
        printer.rasteriser.skip(first);
        let root = Site::root(document, packages);
        if let Some(usual) = card_faces(&root).take(MOST_SEARCHED).find(|face| !face.costs.is_empty()) {
            printer.usual_extent = printer.extent(&usual);
        }
        printer
    }

    /// A card's picture, which is transparent around the card.
    pub fn print(&mut self, face: &CardFace) -> ColorImage {
        self.printed += 1;
        if self.printed.is_multiple_of(CARDS_PER_CACHE) {
            let art = self.art.clone();
            art::provide_files(&self.ctx, Arc::new(move |path| art.read(path).ok()));
        }
        let whole = self.whole();
        let extent = self.extent(face).union(self.usual_extent);
        if !extent.is_positive() {
            return ColorImage::filled(self.size, Color32::TRANSPARENT);
        }
        let scale = (whole.shrink(whole.width() * SAFE_MARGIN).size() / extent.size()).min_elem().min(1.0);
        let card_box = (whole * scale).translate(whole.center() - extent.center() * scale);
        let [mut bare, glowing] = [false, true].map(|glows| {
            let mut image = ColorImage::filled(self.size, Color32::TRANSPARENT);
            let frame = self.frame(face, card_box, whole.size(), glows);
            self.rasteriser.paint(&self.ctx, frame, &mut image);
            image
        });
        for (pixel, glowing) in bare.pixels_mut().iter_mut().zip(glowing.pixels()) {
            if pixel.is_opaque() {
                *pixel = *glowing;
            }
        }
        bare
    }

    fn whole(&self) -> Rect {
        Rect::from_min_size(Pos2::ZERO, vec2(self.size[0] as f32, self.size[1] as f32))
    }

    /// What a card would cover, apart from its glows, if its box were the whole picture.
    fn extent(&mut self, face: &CardFace) -> Rect {
        let whole = self.whole();
        let shift = whole.size() / 2.0;
        let mut frame = self.frame(face, whole.translate(shift), whole.size() * 2.0, false);
        let mut extent = Rect::NOTHING;
        for clipped in self.ctx.tessellate(std::mem::take(&mut frame.shapes), 1.0) {
            if let Primitive::Mesh(mesh) = &clipped.primitive {
                let corners = mesh.indices.iter().filter_map(|index| mesh.vertices.get(*index as usize));
                corners.for_each(|corner| extent.extend_with(clipped.clip_rect.clamp(corner.pos)));
            }
        }
        self.rasteriser.skip(frame);
        extent.translate(-shift)
    }

    /// Draws a card in a box, with room on each side for half as much again.
    fn frame(&self, face: &CardFace, card_box: Rect, screen: Vec2, glows: bool) -> FullOutput {
        let _colors = GameColors::hold();
        canvas::set_glows(&self.ctx, glows);
        let format = Format { unit: card_box.width() / BOX_WIDTH, states: States::default() };
        let subject = presenting::card(face);
        self.ctx.run_ui(input(screen), |ui| {
            let mut stage = Stage::new("printer");
            stage.feedback.pace = Pace { reduced_motion: true, ..Pace::default() };
            let room = card_box.scale_from_center(2.0);
            stage.show_as(ui, room, format, None, |renderer| renderer.inset(&subject, 0.25));
        })
    }
}

/// A screen on which a point is a pixel.
fn input(screen: Vec2) -> RawInput {
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, screen));
    RawInput { screen_rect, max_texture_side: Some(MOST_TEXTURE_SIDE), ..RawInput::default() }
}
