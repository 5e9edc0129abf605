//! Finding the text that is cut off or hard to read, and the buttons that are off the screen, by drawing every example
//! with no window.

use std::sync::Arc;

use egui::{Context, Pos2, RawInput, Rect};
use roguewright_engine::internal::declare::ArtKind;
use roguewright_engine::internal::skin::Purpose;
use roguewright_engine::{Document, Packages};
use roguewright_files::Art;

use super::examples::{Example, Examples};
use super::screen::{Device, Picture, Showing, draws};
use crate::skin::Layout;
use crate::stage::trace::{Traced, Tracing};
use crate::{art, skin};

/// It stands in for every picture, since only where a picture lies matters, and decoding photos is slow.
const ANY_PICTURE: &[u8] =
    br#"<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><rect width="8" height="8"/></svg>"#;
/// So many examples of each screen are drawn. Every card is.
const MOST_SCREENS: usize = 3;

/// A layer with a flaw, and where that shows.
#[derive(Clone, Debug)]
pub struct Finding {
    pub layer: Traced,
    pub example: Example,
    pub device: Device,
}

/// A context of its own to draw a game in.
pub struct Audit(Context, Document);

impl Audit {
    pub fn new(document: &Document, packages: &Packages, art: Art) -> Self {
        let ctx = Context::default();
        art::install_all_fonts(&ctx);
        let source = move |path: &str| match ArtKind::of_path(path)? {
            ArtKind::Image => Some(ANY_PICTURE.into()),
            _ => art.read(path).ok(),
        };
        art::provide_files(&ctx, Arc::new(source));
        // The game's fonts arrive in the frame after this one.
        let set_skin = || ctx.run_ui(RawInput::default(), |ui| drop(skin::set(ui.ctx(), document, packages)));
        crate::words::speaking(document, set_skin).textures_delta.clear();
        Self(ctx, document.clone())
    }

    /// Every card, and the first few examples of every screen on every device.
    pub fn cases(&self, examples: &Examples) -> Vec<(Example, Device)> {
        let skin = skin::current(&self.0);
        let mut purposes: Vec<_> = skin.entries.layouts.iter().map(|layout| layout.entry.purpose).collect();
        purposes.sort_by_key(|purpose| *purpose as u8);
        purposes.dedup();
        let cases = purposes
            .into_iter()
            .filter(|purpose| !matches!(purpose, Purpose::Fighter | Purpose::Backdrop))
            .flat_map(|purpose| {
                let (most, devices) = if purpose == Purpose::Card {
                    (usize::MAX, &Device::ALL[..1])
                } else {
                    (MOST_SCREENS, &Device::ALL[..])
                };
                let real = examples.for_purpose(purpose).into_iter().filter(|example| !example.is_made_up()).take(most);
                real.flat_map(move |example| devices.iter().map(move |device| (example.clone(), *device)))
            });
        cases.collect()
    }

    /// What the game's own layouts draw, or are a part of.
    pub fn own_purposes(&self) -> Vec<Purpose> {
        let skin = skin::current(&self.0);
        let layouts = &skin.entries.layouts;
        let own: Vec<_> = layouts.iter().filter(|layout| !layout.is_default).collect();
        let is_changed =
            |host: &&Layout| !host.is_default || own.iter().any(|part| draws(&skin, &host.entry.layers, &part.id, 0));
        layouts.iter().filter(is_changed).map(|layout| layout.entry.purpose).collect()
    }

    pub fn findings(&self, examples: &Examples, example: &Example, device: Device) -> Vec<Finding> {
        let showing = Showing::plain(examples, example, device);
        let rect = Rect::from_min_size(Pos2::ZERO, showing.size());
        let mut picture = Picture::default();
        picture.stage.tracing = Tracing::Flaws;
        let input = RawInput { screen_rect: Some(rect), ..RawInput::default() };
        crate::words::speaking(&self.1, || {
            self.0.run_ui(input, |ui| _ = picture.show(ui, rect, showing)).textures_delta.clear()
        });
        let flawed = picture.stage.trace.into_iter().filter(|layer| layer.flaw.is_some());
        flawed.map(|layer| Finding { layer, example: example.clone(), device }).collect()
    }
}
