//! Noting where each layer of a frame is drawn, for an editor to select it by, and what is wrong with it.
//!
//! Tracing moves nothing. It is off in play, except for the frame of a right click.

use egui::{Pos2, Rect, Vec2};
use roguewright_engine::internal::skin::{Flow, LayerKind, Pins};

use super::placing::Dressed;
use crate::canvas::Pen;
use crate::canvas::contrast::Eyedropper;
use crate::skin::Layout;
use crate::subject::Scope;

/// A layer that is fainter than this is not what a click on it means.
const LEAST_OPACITY: f32 = 0.05;

/// One layer, or a layout as a whole, as a frame has drawn it.
#[derive(Clone, Debug)]
pub struct Traced {
    pub layout: Layout,
    /// Its index in the layout's layers, then in that layer's own, and so on. The layout itself has none.
    pub path: Vec<usize>,
    /// The place in the trace of what it is drawn in.
    pub parent: Option<usize>,
    /// The place in the trace of this drawing of its layout, since a list draws one layout many times.
    pub drawing: usize,
    /// A JSON Pointer to the entry of its subject, or nothing.
    pub entry: String,
    /// On the screen.
    pub area: Rect,
    /// In units, from the corner of its room.
    pub rect: Rect,
    /// The size of the inside of the box that it is in, in units.
    pub room: Vec2,
    /// How many points a unit is.
    pub scale: f32,
    /// How the box that it is in places it.
    pub flow: Flow,
    /// Its pins under those of the states that hold.
    pub pins: Pins,
    /// The indices of those states.
    pub states: Vec<usize>,
    /// The part of the screen in which a click is on it. It has none if it only groups other layers, or has faded away.
    pub ink: Rect,
    pub flaw: Option<Flaw>,
}

/// What a player would trip on.
#[derive(Clone, Debug, PartialEq)]
pub enum Flaw {
    /// These words do not fit, even at their smallest.
    Cut(String),
    /// These words have this ratio of contrast with what is behind them.
    Faint(String, f32),
    /// It is a button or a text, and lies outside the screen.
    OutOfReach,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tracing {
    #[default]
    Off,
    Places,
    /// It measures the contrast of each text too, which is slow, and paints no text.
    Flaws,
}

#[derive(Debug, Default)]
pub struct Tracer {
    pub tracing: Tracing,
    pub all: Vec<Traced>,
    pub eyedropper: Eyedropper,
    /// The place in `all` of what is being drawn.
    open: Option<usize>,
}

impl Tracer {
    pub fn new(tracing: Tracing) -> Self {
        Self { tracing, ..Self::default() }
    }

    pub(super) fn enter_layout(&mut self, pen: &Pen, layout: &Layout, size: Vec2, scope: &Scope<'_>) {
        if self.tracing == Tracing::Off {
            return;
        }
        let rect = Rect::from_min_size(Pos2::ZERO, size);
        if let Some(outer) = self.open.filter(|_| pen.opacity > LEAST_OPACITY) {
            let seen = pen.bounds(rect).intersect(pen.painter.clip_rect());
            self.all[outer].ink |= if seen.is_positive() { seen } else { Rect::NOTHING };
        }
        self.all.push(Traced {
            layout: layout.clone(),
            path: Vec::new(),
            parent: self.open.replace(self.all.len()),
            drawing: self.all.len(),
            entry: scope.subject.entry.into(),
            area: pen.bounds(rect),
            rect,
            room: size,
            scale: pen.scale,
            flow: Flow::Free,
            pins: Pins::default(),
            states: Vec::new(),
            ink: Rect::NOTHING,
            flaw: None,
        });
    }

    /// `rect` and `room` are in the pen's units.
    pub(super) fn enter_layer(
        &mut self,
        pen: &Pen,
        dressed: &Dressed<'_>,
        [rect, room]: [Rect; 2],
        flow: Flow,
        scope: &Scope<'_>,
    ) {
        let Some(outer) = self.open.map(|open| &self.all[open]) else { return };
        let (layer, area) = (dressed.layer, pen.bounds(rect));
        let draws = match &layer.kind {
            LayerKind::Box(frame) => dressed.color.or(frame.color.as_ref()).or(frame.border.as_ref()).is_some(),
            // A list is where its items are, which each of them says as it is drawn.
            kind => !matches!(kind, LayerKind::Arrow(_) | LayerKind::List(_)),
        };
        let traced = Traced {
            layout: outer.layout.clone(),
            path: [&outer.path[..], &[layer.index]].concat(),
            parent: self.open,
            drawing: outer.drawing,
            entry: outer.entry.clone(),
            area,
            rect: rect.translate(-room.min.to_vec2()),
            room: room.size(),
            scale: pen.scale,
            flow,
            pins: dressed.pins,
            states: layer
                .basics
                .states
                .iter()
                .filter(|state| state.when.holds(scope))
                .map(|state| state.index)
                .collect(),
            ink: if draws && pen.opacity > LEAST_OPACITY {
                area.intersect(pen.painter.clip_rect())
            } else {
                Rect::NOTHING
            },
            flaw: None,
        };
        self.open = Some(self.all.len());
        self.all.push(traced);
    }

    pub(super) fn leave(&mut self) {
        self.open = self.open.and_then(|open| self.all[open].parent);
    }

    /// Says what is wrong with the layer that is being drawn.
    pub(super) fn note(&mut self, flaw: impl FnOnce() -> Option<Flaw>) {
        if let Some(open) = self.open {
            self.all[open].flaw = self.all[open].flaw.take().or_else(flaw);
        }
    }
}

/// Of these layers, the one that a click at this point is likeliest to mean: the smallest, and of equal ones the
/// topmost.
pub fn smallest_at<'a>(layers: impl DoubleEndedIterator<Item = &'a Traced>, at: Pos2) -> Option<&'a Traced> {
    layers.rev().filter(|layer| layer.ink.contains(at)).min_by_key(|layer| layer.ink.area().round() as u32)
}

/// What lies under a right click.
#[derive(Clone, Debug)]
pub struct AskedAbout {
    /// A JSON Pointer to the entry that is drawn there, if one is.
    pub entry: Option<String>,
    /// The layer of the topmost screen, and then the layer of each layout around it.
    pub layers: Vec<Traced>,
}

impl AskedAbout {
    pub(crate) fn at(at: Pos2, entry: Option<String>, trace: &[Traced]) -> Self {
        let mut screens = trace.chunk_by(|_, next| next.parent.is_some()).rev();
        // A backdrop's layers are traced as a screen of their own, behind the others.
        let innermost = screens.find_map(|screen| smallest_at(screen.iter(), at));
        let layers = std::iter::successors(innermost, |layer| trace.get(trace[layer.drawing].parent?));
        Self { entry, layers: layers.cloned().collect() }
    }
}
