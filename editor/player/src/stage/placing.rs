//! Where layers go: which are there, what their states make of them, how large they are, and their places in a box.

use egui::{Rangef, Rect, Vec2, vec2};
use roguewright_engine::internal::skin::{
    Alignment, Arrangement, BoxLayer, Fits, Flow, Layer, LayerKind, Paint, Pins, Sight,
};

use super::{MOST_DEPTH, Renderer, words};
use crate::skin::Layout;
use crate::subject::Scope;

/// A layer as its states have it now. Whatever they leave alone is `None`.
#[derive(Clone, Copy)]
pub struct Dressed<'a> {
    pub layer: &'a Layer,
    pub pins: Pins,
    pub color: Option<&'a Paint>,
    pub fade: Option<&'a Paint>,
    pub border: Option<&'a Paint>,
    pub glow: Option<&'a Paint>,
    pub size: Option<u32>,
    pub flow: Option<Flow>,
    pub arrange: Option<Arrangement>,
}

/// How a box places its layers.
#[derive(Clone, Copy)]
pub struct Stacking {
    pub flow: Flow,
    pub gap: f32,
    pub align: Alignment,
}

/// The layers of a box with their places, counted from its corner.
pub struct Placed<'a> {
    pub layers: Vec<(Dressed<'a>, Rect)>,
    /// The room that those need which have a size of their own.
    pub extent: Vec2,
}

/// What a layer's pins say of one axis.
#[derive(Clone, Copy)]
struct Axis {
    /// The part of the room between whose edges it is pinned.
    edges: Rangef,
    before: Option<f32>,
    after: Option<f32>,
    size: Option<f32>,
    fits: bool,
}

impl Stacking {
    pub const FREE: Self = Self { flow: Flow::Free, gap: 0.0, align: Alignment::Middle };

    pub fn of(frame: &BoxLayer, dressed: &Dressed<'_>) -> Self {
        Self { flow: dressed.flow.unwrap_or(frame.flow), gap: frame.gap as f32, align: frame.align }
    }
}

/// How much of the spare room lies before something that is aligned so.
pub fn share_before(align: Alignment) -> f32 {
    match align {
        Alignment::Start => 0.0,
        Alignment::Middle => 0.5,
        Alignment::End => 1.0,
    }
}

impl Axis {
    fn margins(self) -> f32 {
        self.before.unwrap_or_default() + self.after.unwrap_or_default()
    }

    fn is_stretched(self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    /// The most that the layer can have, unless it has a size and is not pinned to both sides.
    fn room(self) -> f32 {
        let free = (self.edges.span() - self.margins()).max(0.0);
        self.size.map_or(free, |size| if self.is_stretched() { size.min(free) } else { size })
    }

    fn start(self, size: f32) -> f32 {
        match (self.before, self.after) {
            (Some(before), None) => self.edges.min + before,
            (None, Some(after)) => self.edges.max - after - size,
            (before, _) => {
                self.edges.min + before.unwrap_or_default() + (self.edges.span() - self.margins() - size) / 2.0
            }
        }
    }
}

impl<'a> Dressed<'a> {
    fn of(layer: &'a Layer, scope: &Scope<'_>) -> Self {
        let bare = Self {
            layer,
            pins: layer.pins,
            color: None,
            fade: None,
            border: None,
            glow: None,
            size: None,
            flow: None,
            arrange: None,
        };
        let holding = layer.basics.states.iter().filter(|state| state.when.holds(scope));
        let mut dressed = holding.fold(bare, |under, state| Self {
            layer,
            pins: under.pins.under(&state.pins),
            color: state.color.as_ref().or(under.color),
            fade: state.fade.as_ref().or(under.fade),
            border: state.border.as_ref().or(under.border),
            glow: state.glow.as_ref().or(under.glow),
            size: state.size.or(under.size),
            flow: state.flow.or(under.flow),
            arrange: state.arrange.or(under.arrange),
        });
        if matches!(&layer.kind, LayerKind::Picture(picture) if picture.figure)
            && let Some(percent) = scope.subject.look.and_then(|look| look.size)
        {
            for side in [&mut dressed.pins.width, &mut dressed.pins.height].into_iter().flatten() {
                *side = *side * percent / 100;
            }
        }
        dressed
    }

    pub fn fits_height(&self) -> bool {
        matches!(self.pins.fits, Some(Fits::Height | Fits::Both))
    }

    fn axes(&self, room: Vec2) -> [Axis; 2] {
        let Pins { left, right, top, bottom, width, height, x_from, x_to, y_from, y_to, fits } = self.pins;
        let axis = |room: f32,
                    [from, to]: [Option<i32>; 2],
                    [before, after]: [Option<i32>; 2],
                    size: Option<u32>,
                    fits| Axis {
            edges: Rangef::new(room * from.unwrap_or(0) as f32 / 100.0, room * to.unwrap_or(100) as f32 / 100.0),
            before: before.map(|pin| pin as f32),
            after: after.map(|pin| pin as f32),
            size: size.map(|size| size as f32),
            fits,
        };
        [
            axis(room.x, [x_from, x_to], [left, right], width, matches!(fits, Some(Fits::Width | Fits::Both))),
            axis(room.y, [y_from, y_to], [top, bottom], height, self.fits_height()),
        ]
    }

    /// Whether it makes do with the room that its neighbours in a row or a column leave.
    fn yields(&self, flow: Flow) -> bool {
        match &self.layer.kind {
            LayerKind::Box(frame) => frame.scrolls,
            LayerKind::Text(_) => flow == Flow::Row,
            LayerKind::List(_) => true,
            _ => false,
        }
    }
}

fn is_there(layer: &Layer, scope: &Scope<'_>) -> bool {
    scope.allows(layer.basics.condition.as_ref())
        && match &layer.kind {
            LayerKind::Text(text) => words::is_complete(&text.text, scope),
            LayerKind::Button(button) => scope.subject.control_for(button.does).is_some(),
            LayerKind::List(list) => scope.length(list.of) > 0,
            _ => true,
        }
}

impl Renderer<'_> {
    /// Places the layers of a box that has this much room inside.
    pub(super) fn place<'l>(
        &mut self,
        layers: &'l [Layer],
        stacking: Stacking,
        room: Vec2,
        scope: Scope<'_>,
    ) -> Placed<'l> {
        let there = layers.iter().filter(|layer| self.works() && is_there(layer, &scope));
        let mut placed: Vec<_> = there.map(|layer| (Dressed::of(layer, &scope), Rect::ZERO)).collect();
        let mut extent = Vec2::ZERO;
        let main = match stacking.flow {
            Flow::Free => None,
            Flow::Row => Some(0),
            Flow::Column => Some(1),
        };
        let gaps = stacking.gap * placed.len().saturating_sub(1) as f32;
        let mut left = main.map_or(0.0, |main| room[main] - gaps);
        let mut sharers = 0;

        // Rigid layers go first, then those that yield, and last those that share what is left.
        let turn_of = |dressed: &Dressed<'_>| match main.map(|main| dressed.axes(room)[main]) {
            Some(axis) if axis.size.is_none() && !axis.fits => 2,
            Some(axis) if axis.is_stretched() && axis.size.is_some() || axis.fits && dressed.yields(stacking.flow) => 1,
            _ => 0,
        };
        for turn in 0..if main.is_some() { 3 } else { 1 } {
            if turn == 2 {
                sharers = placed.iter().filter(|(dressed, _)| turn_of(dressed) == 2).count();
            }
            for (dressed, rect) in placed.iter_mut().filter(|(dressed, _)| turn_of(dressed) == turn) {
                let mut axes = dressed.axes(room);
                if let Some(main) = main {
                    axes[main].edges = Rangef::new(0.0, left.max(0.0) / sharers.max(1) as f32);
                }
                let size = self.size_of(dressed, axes, scope);
                *rect = Rect::from_min_size([axes[0].start(size.x), axes[1].start(size.y)].into(), size);
                for (index, axis) in axes.into_iter().enumerate().filter(|(_, axis)| axis.fits || axis.size.is_some()) {
                    let needed = size[index] + axis.margins();
                    if main == Some(index) {
                        left -= needed;
                    } else {
                        extent[index] = extent[index].max(needed);
                    }
                }
            }
        }

        if let Some(main) = main {
            extent[main] = room[main] - left;
            let mut at = if sharers > 0 { 0.0 } else { left.max(0.0) * share_before(stacking.align) };
            for (dressed, rect) in &mut placed {
                let axis = dressed.axes(room)[main];
                let (start, size) = (at + axis.before.unwrap_or_default(), rect.size()[main]);
                (rect.min[main], rect.max[main]) = (start, start + size);
                at += size + axis.margins() + stacking.gap;
            }
        }
        Placed { layers: placed, extent }
    }

    fn size_of(&mut self, dressed: &Dressed<'_>, axes: [Axis; 2], scope: Scope<'_>) -> Vec2 {
        let mut size = vec2(axes[0].room(), axes[1].room());
        if axes.iter().any(|axis| axis.fits) {
            let needed = self.contents_size(dressed, size, scope);
            for index in (0..2).filter(|index| axes[*index].fits) {
                size[index] = needed[index];
            }
        }
        size
    }

    /// How large what a layer holds is, if it has this much room.
    fn contents_size(&mut self, dressed: &Dressed<'_>, room: Vec2, scope: Scope<'_>) -> Vec2 {
        match &dressed.layer.kind {
            LayerKind::Box(frame) => {
                let padding = Vec2::splat(2.0 * frame.padding as f32);
                let inside = self.place(&frame.layers, Stacking::of(frame, dressed), room - padding, scope);
                (inside.extent + padding).min(if frame.scrolls { room } else { Vec2::INFINITY })
            }
            LayerKind::Text(text) => self.fit_text(text, dressed, room, scope).1.extent,
            LayerKind::Picture(picture) => self.picture_size(picture, room, scope),
            LayerKind::List(list) => self.arrange(list, dressed, room, scope).extent,
            LayerKind::Part(part) => {
                scope.layout(part.layout.as_deref()).map_or(Vec2::ZERO, |layout| self.layout_size(layout, room, scope))
            }
            LayerKind::Button(button) => {
                let (Some(subject), Some(layout)) = (words::button(button, &scope), scope.layout(Some(&button.layout)))
                else {
                    return Vec2::ZERO;
                };
                self.layout_size(layout, room, scope.item(&subject, 0))
            }
            LayerKind::Gauge(_) | LayerKind::Particles(_) | LayerKind::Arrow(_) | LayerKind::Room => room,
        }
    }

    /// The size that a layout says it has, or else that of what it holds.
    pub(super) fn layout_size(&mut self, layout: &Layout, room: Vec2, scope: Scope<'_>) -> Vec2 {
        let [width, height] = [layout.entry.width, layout.entry.height].map(|side| side.map(|side| side as f32));
        if let (Some(width), Some(height)) = (width, height) {
            return vec2(width, height);
        }
        if scope.depth >= MOST_DEPTH {
            return Vec2::ZERO;
        }
        let room = vec2(width.unwrap_or(room.x), height.unwrap_or(room.y));
        let scope = Scope { depth: scope.depth + 1, ..scope };
        let extent = self.place(&layout.entry.layers, Stacking::FREE, room, scope).extent;
        vec2(width.unwrap_or(extent.x), height.unwrap_or(extent.y))
    }
}
