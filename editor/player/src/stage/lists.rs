//! Drawing the items of a list at their seats, and a button at its place.

use egui::{Pos2, Rect, Vec2, pos2};
use roguewright_engine::internal::skin::{Alignment, Arrangement, Layer, LayerKind, ListLayer, Sight, State};

use super::Renderer;
use super::arranging::Seat;
use super::placing::{Dressed, share_before};
use crate::canvas::Pen;
use crate::feedback::{Anchor, Posture};
use crate::skin::Layout;
use crate::subject::{Key, Scope, Subject};

/// How far the neighbours of a lifted card make way for it, against its width.
const MAKING_WAY: f32 = 0.16;
/// The distance between the dots of a path, and their size, in units.
const DOT_STRIDE: f32 = 11.0;
const DOT: f32 = 4.5;

fn has_figure(layers: &[Layer]) -> bool {
    layers.iter().any(|layer| match &layer.kind {
        LayerKind::Picture(picture) => picture.figure,
        LayerKind::Box(frame) => has_figure(&frame.layers),
        _ => false,
    })
}

impl Seat {
    fn area(self) -> Rect {
        Rect::from_center_size(self.center, self.size * self.scale)
    }

    /// The pen that draws its layout from the corner.
    fn pen(self, list: &Pen) -> Pen {
        list.placing(self.size.to_pos2() / 2.0, list.to_screen(self.center), self.scale, self.angle)
    }
}

impl Renderer<'_> {
    pub(super) fn list(&mut self, pen: &Pen, list: &ListLayer, dressed: &Dressed<'_>, rect: Rect, scope: Scope<'_>) {
        let pen = &pen.shifted(rect.min.to_vec2());
        let items = scope.subject.items(list.of);
        let mut seats = self.arrange(list, dressed, rect.size(), scope).seats;
        let is_fan = dressed.arrange.unwrap_or(list.arrange) == Arrangement::Fan;
        let canvas = Rect::from_two_pos(
            pen.to_units(self.pen.to_screen(self.canvas.min)),
            pen.to_units(self.pen.to_screen(self.canvas.max)),
        );
        let lifted = |seat: Seat, item: &Subject<'_>| {
            let scale = (list.lifted as f32 / 100.0).min(canvas.height() * 0.66 / seat.size.y).max(seat.scale);
            let half = seat.size * scale / 2.0;
            // A card that waits for its target makes way toward the end that the fan is aligned to.
            let makes_way = item.states.has(State::Aiming) && list.align != Alignment::Middle;
            let x = if makes_way { rect.width() * share_before(list.align) } else { seat.center.x };
            let x = x.min(canvas.right() - half.x - 8.0).max(canvas.left() + half.x + 16.0);
            Seat { center: pos2(x, (rect.height() - half.y).min(seat.center.y - 24.0)), scale, angle: 0.0, ..seat }
        };
        self.paths(pen, list, dressed, items, &seats, scope);

        // All items are sensed in their order before any is drawn, since the one that is hovered lies on top.
        let near = pen.painter.clip_rect().expand2(pen.painter.clip_rect().size());
        let mut shown = Vec::new();
        let mut order: Vec<_> = items.iter().zip(&seats).enumerate().collect();
        order.sort_by_key(|(_, (item, _))| is_fan && item.states.has(State::Selected));
        for (index, (item, (layout, seat))) in order {
            let mut scope = scope.item(item, index);
            let mut area = seat.area();
            if is_fan && item.states.has(State::Selected) {
                area = lifted(*seat, item).area();
            } else if is_fan && self.stage.habits.was_on(scope.id) {
                area.min.y = area.min.y.min(lifted(*seat, item).area().top());
            }
            let area = pen.bounds(area);
            if item.states.has(State::Current) {
                self.found.current = Some((scope.id, area));
            }
            if let Some(layout) = layout.filter(|_| near.intersects(area)) {
                scope.passing = self.sense(pen, area, scope);
                scope.passing = scope.passing.with(State::Arriving, self.stage.memory.is_arriving(scope.id, index));
                shown.push((index, layout, scope));
            }
        }
        let is_up =
            |scope: &Scope<'_>| scope.is(State::Selected) || scope.is(State::Hovered) && !scope.is(State::Aiming);
        if is_fan && let Some(&(up, ..)) = shown.iter().find(|(.., scope)| is_up(scope)) {
            for (index, (_, seat)) in seats.iter_mut().enumerate() {
                let away = index as f32 - up as f32;
                if index == up {
                    *seat = lifted(*seat, &items[up]);
                } else {
                    seat.center.x += seat.size.x * seat.scale * MAKING_WAY / away;
                }
            }
        }
        shown.sort_by_key(|(.., scope)| if is_fan { is_up(scope) } else { scope.is(State::Hovered) });

        for (index, layout, scope) in shown {
            let mut seat = seats[index].1;
            let resting_scale = seat.scale;
            seat.center = scope.subject.held_at.map_or(seat.center, |at| pen.to_units(at));
            if let Some(Key::Thing(_)) = scope.subject.key {
                // Its feet are what eases, so that it does not bob when its height changes.
                let drop = seat.size.y / 2.0;
                let goals = [seat.center.x, seat.center.y + drop * seat.scale, seat.scale, seat.angle];
                let [x, y, scale, angle] = self.stage.memory.follow(scope.id.with("seat"), goals);
                seat = Seat { center: pos2(x, y - drop * scale), scale, angle, ..seat };
            }
            self.item(&seat.pen(pen).resizing_if(seat.scale != resting_scale), layout, seat.size, scope);
        }
    }

    /// Draws a subject that can be pressed and is in no list.
    pub(super) fn single(&mut self, pen: &Pen, layout: &Layout, rect: Rect, mut scope: Scope<'_>) {
        scope.passing = self.sense(pen, pen.bounds(rect), scope);
        let own =
            layout.entry.width.zip(layout.entry.height).map(|(width, height)| Vec2::new(width as f32, height as f32));
        let size = own.unwrap_or(rect.size());
        let seat = Seat {
            size,
            center: rect.center(),
            scale: own.map_or(1.0, |own| (rect.size() / own).min_elem()),
            angle: 0.0,
        };
        self.item(&seat.pen(pen), layout, size, scope);
    }

    /// Draws an item from the pen's origin, as feedback has it.
    pub(super) fn item(&mut self, pen: &Pen, layout: &Layout, size: Vec2, scope: Scope<'_>) {
        let rect = Rect::from_min_size(Pos2::ZERO, size);
        let (key, has_figure) = (scope.subject.key, has_figure(&layout.entry.layers));
        let posed = key.filter(|_| !has_figure).map(|key| self.posed(pen, key, rect, scope).0);
        let pen = posed.as_ref().unwrap_or(pen);
        self.found.note_drawn(scope.id, pen.bounds(rect));
        if pen.painter.clip_rect().expand(200.0 * pen.scale).intersects(pen.bounds(rect)) {
            let outer = std::mem::replace(&mut self.figure, key.filter(|_| has_figure));
            self.layout(pen, layout, size, scope);
            self.figure = outer;
        }
    }

    /// Notes where something is, and gives the pen that draws it as feedback has it.
    pub(super) fn posed(&mut self, pen: &Pen, key: Key, rect: Rect, scope: Scope<'_>) -> (Pen, Posture) {
        let faces_left = scope.subject.fighter.is_some() && !scope.is(State::Friendly);
        let anchor = Anchor {
            center: pen.to_screen(rect.center()),
            size: rect.size() * pen.scale,
            angle: pen.angle(),
            faces_left,
        };
        self.stage.feedback.place(key, anchor);
        let posture = self.stage.feedback.posture(key, anchor, self.skin, self.setting);
        let pen = pen.placing(rect.center(), anchor.center + posture.shift, posture.scale, posture.turn);
        let mut pen = pen.resizing_if(posture.scale != 1.0);
        pen.opacity *= posture.opacity;
        pen.flash = posture.flash;
        (pen, posture)
    }

    fn paths(
        &self,
        pen: &Pen,
        list: &ListLayer,
        dressed: &Dressed<'_>,
        items: &[Subject<'_>],
        seats: &[(Option<&Layout>, Seat)],
        scope: Scope<'_>,
    ) {
        let Some(open) = dressed.color.or(list.color.as_ref()).map(|paint| scope.color(paint)) else { return };
        let walked = dressed.fade.or(list.fade.as_ref()).map_or(open, |paint| scope.color(paint));
        for (item, (_, from)) in items.iter().zip(seats) {
            for (link, (_, to)) in item.links.iter().filter_map(|link| Some((link, seats.get(link.to)?))) {
                let clearance = (to.center - from.center).normalized() * from.size.min_elem() * from.scale * 0.45;
                let ends = [from.center + clearance, to.center - clearance];
                if !pen.shows(Rect::from_points(&ends)) {
                    continue;
                }
                if link.is_walked {
                    pen.line(ends, DOT, walked);
                    continue;
                }
                let dots = (ends[0].distance(ends[1]) / DOT_STRIDE).clamp(1.0, 100.0) as u32;
                for dot in 0..dots {
                    let color = open.gamma_multiply(if link.is_open { 1.0 } else { 0.25 });
                    pen.dot(ends[0].lerp(ends[1], (dot as f32 + 0.5) / dots as f32), DOT, color);
                }
            }
        }
    }
}
