//! From where a layer has been dragged to the pins that put it there. All lengths are in the layout's units.

use egui::{Rangef, Rect};
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::internal::skin::{Fits, Flow};
use roguewright_player::preview::{Device, Traced};

use crate::project::{Change, path_of};

/// The fields of each axis: the pin before the layer, the pin after it, and its size.
const FIELDS: [[&str; 3]; 2] = [["left", "right", "width"], ["top", "bottom", "height"]];

/// What a layer's pins say of one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Axis {
    pub before: Option<i32>,
    pub after: Option<i32>,
    pub size: Option<i32>,
    /// It is as large as what it holds.
    pub hugs: bool,
}

/// A layer's place on one axis, and the edges that its pins count from.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub layer: Rangef,
    pub edges: Rangef,
    /// A row or a column sets its place along this axis, so its pins are only margins.
    pub is_in_flow: bool,
}

fn whole(length: f32) -> i32 {
    length.round().clamp(-4000.0, 4000.0) as i32
}

pub fn along(rect: Rect, axis: usize) -> Rangef {
    Rangef::new(rect.min[axis], rect.max[axis])
}

pub fn axes(layer: &Traced) -> [(Axis, Span); 2] {
    let pins = layer.pins;
    let across = (pins.left, pins.right, pins.width, [pins.x_from, pins.x_to], Fits::Width, Flow::Row);
    let down = (pins.top, pins.bottom, pins.height, [pins.y_from, pins.y_to], Fits::Height, Flow::Column);
    [0, 1].map(|index| {
        let (before, after, size, [from, to], fits, flow) = [across, down][index];
        let hugs = pins.fits.is_some_and(|own| own == fits || own == Fits::Both);
        let edge = |percent: i32| layer.room[index] * percent as f32 / 100.0;
        let edges = Rangef::new(edge(from.unwrap_or(0)), edge(to.unwrap_or(100)));
        let span = Span { layer: along(layer.rect, index), edges, is_in_flow: layer.flow == flow };
        (Axis { before, after, size: size.map(|size| size as i32), hugs }, span)
    })
}

impl Axis {
    /// The pins that put the layer at `to`. It stays pinned as it was, as far as it can.
    pub fn placed(self, span: Span, to: Rangef) -> Self {
        let (from, edges) = (span.layer, span.edges);
        let is_resized = (to.span() - from.span()).abs() >= 0.5;
        let fills = self.size.is_none() && !self.hugs && !span.is_in_flow;
        let size = if is_resized && !fills { Some(whole(to.span()).max(1)) } else { self.size };
        let sized = Self { size, hugs: self.hugs && !is_resized, ..self };
        let shifted = |pin: Option<i32>, by: f32| pin.map(|pin| whole(pin as f32 + by));
        let [before, after] = [to.min - edges.min, edges.max - to.max].map(|distance| Some(whole(distance)));
        match (self.before, self.after) {
            _ if span.is_in_flow && is_resized => sized,
            _ if span.is_in_flow => Self { before: shifted(self.before.or(Some(0)), to.min - from.min), ..self },
            _ if fills => Self { before, after, ..self },
            (None, None) if (to.center() - edges.center()).abs() < 0.5 => sized,
            (None, None) if to.center() < edges.center() => Self { before, ..sized },
            (None, None) => Self { after, ..sized },
            _ => Self {
                before: shifted(self.before, to.min - from.min),
                after: shifted(self.after, from.max - to.max),
                ..sized
            },
        }
    }

    /// The pins that keep the layer's size, and hold it at these sides with these distances.
    pub fn pinned(self, span: Span, [before, after]: [Option<f32>; 2]) -> Self {
        let stretches = before.is_some() && after.is_some() && !span.is_in_flow;
        let size = if stretches || self.hugs { None } else { Some(whole(span.layer.span()).max(1)) };
        Self { before: before.map(whole), after: after.map(whole), size, hugs: self.hugs && !stretches }
    }
}

/// Moves one or both ends of a span to the nearest line within `reach`. Returns it with the line that it has snapped
/// to.
pub fn snapped(span: Rangef, moves: [bool; 2], lines: &[f32], reach: f32) -> (Rangef, Option<f32>) {
    let points = [(span.min, moves[0]), (span.center(), moves == [true; 2]), (span.max, moves[1])];
    let offers = points
        .into_iter()
        .filter(|(_, moves)| *moves)
        .flat_map(|(point, _)| lines.iter().map(move |line| (line - point, *line)));
    let Some((by, line)) = offers.filter(|(by, _)| by.abs() <= reach).min_by(|a, b| a.0.abs().total_cmp(&b.0.abs()))
    else {
        return (span, None);
    };
    (Rangef::new(span.min + by * f32::from(moves[0]), span.max + by * f32::from(moves[1])), Some(line))
}

/// What a change of place is written to: the layer, or the state that holds on this device.
#[derive(Clone, Debug)]
pub struct Placer {
    pub layer: Traced,
    target: Path,
    /// The state to add first, if the layer has none for this device.
    new_state: Option<Json>,
}

impl Placer {
    /// `written` is the layer as the document has it. On a phone, a change leaves the desktop's place alone.
    pub fn new(layer: &Traced, written: &Json, device: Device) -> Self {
        let (path, states) = (path_of(layer), written.get("states").map_or(&[][..], Json::items));
        let for_device = device.state().map(|state| Json::node("in_state", [("state", state.into())]));
        let places = |state: &Json| {
            FIELDS.as_flattened().iter().any(|field| state.get(field).is_some())
                || state.get("when") == for_device.as_ref()
        };
        let holding = layer.states.iter().rfind(|index| states.get(**index).is_some_and(places));
        let (target, new_state) = match (holding, for_device.clone()) {
            (Some(index), _) => (path.join("states").join(*index), None),
            (None, Some(when)) => (path.join("states").join(states.len()), Some(Json::object([("when", when)]))),
            (None, None) => (path, None),
        };
        Self { layer: layer.clone(), target, new_state }
    }

    /// The changes that give the layer these pins.
    pub fn changes(&self, mut wanted: [Axis; 2]) -> Vec<Change> {
        let (now, is_state) = (axes(&self.layer), self.target.parent().field() == Some("states"));
        let mut changes = Vec::new();
        for index in (0..2).filter(|index| wanted[*index] != now[*index].0).collect::<Vec<_>>() {
            let (axis, span) = (&mut wanted[index], now[index].1);
            // A state that pins no side keeps the layer's pins, and cannot take them away. Pinned to both, it is
            // centred too.
            if is_state && axis.before.or(axis.after).is_none() && !span.is_in_flow {
                (axis.before, axis.after) = (Some(0), Some(0));
            }
            let values = [axis.before, axis.after, axis.size].map(|value| value.map(|value| i64::from(value).into()));
            changes.extend(
                FIELDS[index].into_iter().zip(values).map(|(field, value)| Change::Set(self.target.join(field), value)),
            );
        }
        if wanted.map(|axis| axis.hugs) != now.map(|(axis, _)| axis.hugs) {
            let fits = match wanted.map(|axis| axis.hugs) {
                [true, true] => Some("both"),
                [true, false] => Some("width"),
                [false, true] => Some("height"),
                [false, false] => is_state.then_some("neither"),
            };
            changes.push(Change::Set(self.target.join("fits"), fits.map(Into::into)));
        }
        let added = self
            .new_state
            .clone()
            .filter(|_| !changes.is_empty())
            .map(|state| Change::Insert(self.target.clone(), state));
        added.into_iter().chain(changes).collect()
    }

    /// The changes that put the layer at `to`.
    pub fn moving(&self, to: Rect) -> Vec<Change> {
        let now = axes(&self.layer);
        self.changes([0, 1].map(|index| {
            let ((axis, span), to) = (now[index], along(to, index));
            if (to.min - span.layer.min).abs() + (to.max - span.layer.max).abs() < 0.5 {
                axis
            } else {
                axis.placed(span, to)
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A layer from 40 to 60, in a room of 100.
    const SPAN: Span =
        Span { layer: Rangef { min: 40.0, max: 60.0 }, edges: Rangef { min: 0.0, max: 100.0 }, is_in_flow: false };

    fn axis([before, after, size]: [Option<i32>; 3]) -> Axis {
        Axis { before, after, size, hugs: false }
    }

    #[track_caller]
    fn check(from: [Option<i32>; 3], [min, max]: [f32; 2], expected: [Option<i32>; 3]) {
        assert_eq!(axis(from).placed(SPAN, Rangef::new(min, max)), axis(expected));
    }

    #[test]
    fn a_layer_stays_pinned_as_it_was() {
        check([None, Some(40), Some(20)], [10.0, 30.0], [None, Some(70), Some(20)]);
        check([Some(40), None, Some(20)], [30.0, 60.0], [Some(30), None, Some(30)]);
        check([Some(40), Some(40), None], [40.0, 90.0], [Some(40), Some(10), None]);
    }

    #[test]
    fn a_centred_layer_is_pinned_to_the_nearer_side_once_it_leaves_the_middle() {
        check([None, None, Some(20)], [30.0, 70.0], [None, None, Some(40)]);
        check([None, None, Some(20)], [5.0, 25.0], [Some(5), None, Some(20)]);
        check([None, None, Some(20)], [75.0, 95.0], [None, Some(5), Some(20)]);
    }

    #[test]
    fn in_a_row_a_drag_changes_the_margin_or_the_size() {
        let placed = |min, max| Axis::default().placed(Span { is_in_flow: true, ..SPAN }, Rangef::new(min, max));
        assert_eq!([placed(45.0, 65.0), placed(40.0, 70.0)], [[Some(5), None, None], [None, None, Some(30)]].map(axis));
    }

    #[test]
    fn only_the_ends_that_move_snap() {
        let snap = |moves| snapped(Rangef::new(8.0, 47.0), moves, &[10.0, 50.0], 4.0);
        assert_eq!(snap([true, true]), (Rangef::new(10.0, 49.0), Some(10.0)));
        assert_eq!(snap([false, true]), (Rangef::new(8.0, 50.0), Some(50.0)));
        assert_eq!(snapped(Rangef::new(20.0, 40.0), [true; 2], &[10.0], 4.0).1, None);
    }
}
