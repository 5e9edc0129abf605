//! Cards and whole screens in the game's own layouts, for the studio to show and to check. Nothing here takes input.
//!
//! [`Examples`] are moments of a real run of the game. A [`Picture`] draws one, and says where each layer has gone. A
//! [`Rehearsal`] plays feedback over one, and an [`Audit`] draws them all to find what a player could not read or
//! reach. A [`WrittenPage`] of an event, an opening or an ending needs no run.

mod audit;
mod examples;
mod firing_range;
mod pages;
mod rehearsal;
mod screen;
mod view;

use egui::{Rect, Ui, Vec2, vec2};
use roguewright_engine::view::CardFace;

pub use audit::{Audit, Finding};
pub use examples::{Example, Examples, card_faces};
pub use firing_range::{FiringRange, RangeGame};
pub use pages::WrittenPage;
pub use rehearsal::{Rehearsal, Take};
pub use screen::{Device, Picture, Showing};
pub use view::{ViewExample, ViewPainter};

use crate::playback::Pace;
use crate::presenting;
pub use crate::presenting::describe;
pub use crate::stage::trace::{AskedAbout, Flaw, Traced, smallest_at};
use crate::stage::{Format, Stage};
use crate::subject::States;

/// The proportions that a card's preview is given room in, with a margin for its cost and its glow.
pub const CARD_ROOM: Vec2 = vec2(150.0, 200.0);
/// The share of that room which the margin takes on each side.
const MARGIN: f32 = 0.06;

pub fn card(ui: &mut Ui, rect: Rect, face: &CardFace) {
    let mut stage = Stage::new(("preview", ui.scope_id()));
    stage.feedback.pace = Pace { reduced_motion: true, ..Pace::default() };
    let format = Format { unit: 1.0, states: States::default() };
    let subject = presenting::card(face);
    stage.show_as(ui, rect, format, None, |renderer| renderer.inset(&subject, MARGIN));
}
