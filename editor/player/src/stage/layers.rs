//! Drawing layers that have their places.

use std::f64::consts::TAU;
use std::sync::Arc;

use egui::emath::easing;
use egui::{Color32, Pos2, Rect, UiBuilder, Vec2, lerp, pos2, vec2};
use roguewright_engine::Number;
use roguewright_engine::internal::skin::{
    ArrowLayer, BoxLayer, Fact, Figure, GaugeLayer, Gradient, Idle, Layer, LayerKind, Paint, Sight, Stance,
};
use roguewright_ui::game_icons::Style;

use super::placing::{Dressed, Stacking};
use super::trace::{Flaw, Tracing};
use super::{MOST_DEPTH, Renderer, pictures, words};
use crate::canvas::outline::Form;
use crate::canvas::{Fill, Pen, noise};
use crate::skin::Layout;
use crate::subject::Scope;

/// How long what a gauge has lost takes to drain away, if that is all of it.
const DRAIN_SECONDS: f32 = 2.2;

/// A pen that draws `rect` in a stance, or in a share of it.
pub fn in_stance(pen: &Pen, rect: Rect, stance: Stance, weight: f32) -> Pen {
    let shift = vec2(stance.x as f32, stance.y as f32) * weight;
    let (scale, turn) = (lerp(1.0..=stance.scale as f32 / 100.0, weight), (stance.turn as f32).to_radians() * weight);
    let pen = pen.placing(rect.center(), pen.to_screen(rect.center() + shift), scale, turn);
    let mut pen = pen.resizing_if(scale != 1.0 && weight < 1.0);
    pen.opacity *= lerp(1.0..=stance.opacity as f32 / 100.0, weight);
    pen
}

fn is_plain(Stance { x, y, scale, turn, opacity }: Stance) -> bool {
    (x, y, scale, turn, opacity) == (0, 0, 100, 0, 100)
}

fn to_f32(number: Number) -> f32 {
    let (top, bottom): (i64, i64) = number.into();
    top as f32 / bottom as f32
}

impl Renderer<'_> {
    /// Draws a layout in `rect`. One with a width and a height of its own is scaled to fit, and any other is stretched.
    pub(super) fn fitted(&mut self, pen: &Pen, layout: &Layout, rect: Rect, scope: Scope<'_>) {
        match layout.entry.width.zip(layout.entry.height).map(|(width, height)| vec2(width as f32, height as f32)) {
            Some(size) => {
                let pen = pen.placing(
                    size.to_pos2() / 2.0,
                    pen.to_screen(rect.center()),
                    (rect.size() / size).min_elem(),
                    0.0,
                );
                self.layout(&pen, layout, size, scope);
            }
            None => self.layout(&pen.shifted(rect.min.to_vec2()), layout, rect.size(), scope),
        }
    }

    /// Draws a layout from the pen's origin.
    pub(super) fn layout(&mut self, pen: &Pen, layout: &Layout, size: Vec2, scope: Scope<'_>) {
        if scope.depth < MOST_DEPTH {
            let mut scope = Scope { depth: scope.depth + 1, ..scope };
            if let Some((_, states)) = self.setting.edited.as_ref().filter(|(edited, _)| Arc::ptr_eq(edited, layout)) {
                scope.passing = scope.passing.and(*states);
            }
            self.tracer.enter_layout(pen, layout, size, &scope);
            self.layers(pen, &layout.entry.layers, Stacking::FREE, Rect::from_min_size(Pos2::ZERO, size), scope);
            self.tracer.leave();
        }
    }

    pub(super) fn layers(&mut self, pen: &Pen, layers: &[Layer], stacking: Stacking, room: Rect, scope: Scope<'_>) {
        for (dressed, rect) in self.place(layers, stacking, room.size(), scope).layers {
            let scope = Scope { id: scope.id.with(dressed.layer.index), ..scope };
            let rect = rect.translate(room.min.to_vec2());
            let pen = &self.moved(pen, dressed.layer, rect, scope);
            self.tracer.enter_layer(pen, &dressed, [rect, room], stacking.flow, &scope);
            // What is in a box that scrolls can be brought into sight, and the words of a list's item go with that.
            let is_needed = match dressed.layer.kind {
                LayerKind::Button(_) => true,
                LayerKind::Text(_) => scope.depth == 1,
                _ => false,
            };
            self.tracer.note(|| {
                let scrolls = pen.painter.clip_rect() != self.pen.painter.clip_rect();
                let is_on_screen = self.pen.bounds(self.canvas).contains(pen.bounds(rect).center());
                (is_needed && !scrolls && !is_on_screen).then_some(Flaw::OutOfReach)
            });
            self.layer(pen, &dressed, rect, scope);
            self.tracer.leave();
        }
    }

    fn layer(&mut self, pen: &Pen, dressed: &Dressed<'_>, rect: Rect, scope: Scope<'_>) {
        match &dressed.layer.kind {
            LayerKind::Box(frame) => self.frame(pen, frame, dressed, rect, scope),
            LayerKind::Picture(picture) => self.picture(pen, picture, dressed, rect, scope),
            LayerKind::Text(text) => self.text(pen, text, dressed, rect, scope),
            LayerKind::Gauge(gauge) => self.gauge(pen, gauge, dressed, rect, scope),
            LayerKind::Button(button) => {
                if let (Some(subject), Some(layout)) =
                    (words::button(button, &scope), scope.layout(Some(&button.layout)))
                {
                    self.single(pen, layout, rect, scope.item(&subject, 0));
                }
            }
            LayerKind::List(list) => self.list(pen, list, dressed, rect, scope),
            LayerKind::Part(part) => {
                if let Some(layout) = scope.layout(part.layout.as_deref()) {
                    self.fitted(pen, layout, rect, scope);
                }
            }
            // A grain passes in a moment, so it is not what a text has to stand out from.
            LayerKind::Particles(_) if self.tracer.tracing == Tracing::Flaws => {}
            LayerKind::Particles(emitter) => self.emit(pen, emitter, dressed, rect, scope),
            LayerKind::Arrow(arrow) => self.arrow(pen, arrow, dressed, scope),
            LayerKind::Room => {
                if let Some(paint) = &mut self.room {
                    self.ui.set_clip_rect(pen.painter.clip_rect());
                    let mut ui = self.ui.new_child(UiBuilder::new());
                    if self.is_mute {
                        // A picture of a room takes no clicks, and is no fainter for that.
                        ui.disable();
                        ui.set_opacity(self.ui.opacity());
                    }
                    paint(&ui, pen.bounds(rect), &mut self.stage.feedback, self.setting);
                }
            }
        }
    }

    /// The pen for a layer in its own stance, those of its states, and its idle motion.
    fn moved(&mut self, pen: &Pen, layer: &Layer, rect: Rect, scope: Scope<'_>) -> Pen {
        let mut pen = if is_plain(layer.stance) { pen.clone() } else { in_stance(pen, rect, layer.stance, 1.0) };
        for (index, state) in layer.basics.states.iter().enumerate().filter(|(_, state)| !is_plain(state.stance)) {
            let goal = f32::from(state.when.holds(&scope));
            let weight = self.stage.memory.approach(scope.id.with(("state", index)), goal, state.takes as f32 / 1000.0);
            pen = in_stance(&pen, rect, state.stance, easing::quadratic_in_out(weight));
        }
        if layer.basics.idle == Idle::Still {
            return pen;
        }
        // Each layer has a phase of its own, so that no two move in step.
        let time = self.stage.memory.clock() + f64::from(noise(scope.id.value() as u32, 0)) * 100.0;
        let wave = |seconds: f64| (time / seconds * TAU).sin() as f32;
        let about = |pivot: Pos2, scale, turn| pen.placing(pivot, pen.to_screen(pivot), scale, turn);
        match layer.basics.idle {
            Idle::Pulse => about(rect.center(), 1.0 + 0.045 * wave(1.5), 0.0).resizing_if(true),
            Idle::Bob => pen.shifted(vec2(0.0, 3.5 * wave(2.4))),
            Idle::Swing => about(rect.center_top(), 1.0, 0.045 * wave(3.6)),
            Idle::Spin => about(rect.center(), 1.0, (time / 80.0 * TAU % TAU) as f32),
            Idle::Flicker | Idle::Still => {
                pen.opacity *= 0.86 + 0.09 * wave(1.7) + 0.05 * wave(0.43);
                pen
            }
        }
    }

    fn frame(&mut self, pen: &Pen, frame: &BoxLayer, dressed: &Dressed<'_>, rect: Rect, scope: Scope<'_>) {
        let color = |state: Option<&Paint>, own: &Option<Paint>| state.or(own.as_ref()).map(|paint| scope.color(paint));
        let [fill, fade] = [color(dressed.color, &frame.color), color(dressed.fade, &frame.fade)];
        let [border, glow] = [color(dressed.border, &frame.border), color(dressed.glow, &frame.glow)];
        let corners = [frame.corners, frame.corners_below.unwrap_or(frame.corners)].map(|radius| radius as f32);
        let form = Form { figure: frame.shape, corners, points: frame.points, seed: frame.seed };
        let is_drawn = rect.is_positive() && fill.or(border).or(glow).is_some() && pen.shows(rect);
        let outline = if is_drawn || frame.clips { form.outline(rect, pen.pixel()) } else { Vec::new() };

        if is_drawn && let Some(glow) = glow {
            let core = (frame.glow_drop != 0).then(|| rect.center());
            pen.shifted(vec2(0.0, frame.glow_drop as f32)).glow(&outline, core, frame.glow_size as f32, glow);
        }
        if is_drawn && let Some(from) = fill {
            pen.fill(form, rect, &outline, Fill { from, to: fade.unwrap_or(from), gradient: frame.gradient });
        }
        let draw_border =
            || border.filter(|_| is_drawn).map(|color| pen.border(&outline, frame.border_width as f32, color));
        let inner = match frame.clips {
            true if form.is_convex() => pen.masked(&outline),
            true => pen.masked(&Form::plain(Figure::Rectangle, 0.0).outline(rect, 1.0)),
            false => {
                draw_border();
                pen.clone()
            }
        };
        let stacking = Stacking::of(frame, dressed);
        if frame.scrolls {
            self.scrolled(&inner, frame, stacking, rect, scope);
        } else {
            self.layers(&inner, &frame.layers, stacking, rect.shrink(frame.padding as f32), scope);
        }
        if frame.clips {
            draw_border();
        }
    }

    fn gauge(&mut self, pen: &Pen, gauge: &GaugeLayer, dressed: &Dressed<'_>, rect: Rect, scope: Scope<'_>) {
        let (value, max) = (to_f32(gauge.value.read(&scope)), to_f32(gauge.max.read(&scope)));
        let share = |amount: f32| if max > 0.0 { (amount / max).clamp(0.0, 1.0) } else { 0.0 };
        let kept = share(value - scope.number(Fact::Loss).map_or(0.0, to_f32));
        let trail = self.stage.memory.approach(scope.id, share(value), DRAIN_SECONDS).max(share(value));
        let from = scope.color(dressed.color.unwrap_or(&gauge.color));
        let to = dressed.fade.or(gauge.fade.as_ref()).map_or(from, |fade| scope.color(fade));
        let loss = dressed.glow.or(gauge.glow.as_ref()).map(|loss| (trail, Fill::plain(scope.color(loss))));
        let parts = [(1.0, Fill::plain(scope.color(&gauge.back)))].into_iter().chain(loss.filter(|_| trail > kept));
        let form = Form::plain(Figure::Rectangle, gauge.corners as f32);
        let outline = form.outline(rect, pen.pixel());
        for (share, fill) in
            parts.chain([(kept, Fill { from, to, gradient: Gradient::Down })]).filter(|part| part.0 > 0.0)
        {
            let part = rect.expand(4.0).with_max_x(lerp(rect.x_range(), share));
            let pen =
                if share < 1.0 { &pen.masked(&Form::plain(Figure::Rectangle, 0.0).outline(part, 1.0)) } else { pen };
            if gauge.icon.is_empty() {
                pen.fill(form, rect, &outline, fill);
            } else {
                pictures::icon(
                    pen,
                    rect,
                    &gauge.icon,
                    fill.from,
                    if share == kept { Style::Shaded } else { Style::Flat },
                );
            }
        }
        if let Some(border) = dressed.border.or(gauge.border.as_ref()).filter(|_| gauge.icon.is_empty()) {
            pen.border(&outline, 2.0, scope.color(border));
        }
    }

    fn arrow(&mut self, pen: &Pen, arrow: &ArrowLayer, dressed: &Dressed<'_>, scope: Scope<'_>) {
        let Some((from, to)) = self.aimed.and_then(|key| self.stage.feedback.anchor(key)).zip(self.aim_point()) else {
            return;
        };
        if Rect::from_center_size(from.center, from.size).contains(to) {
            return;
        }
        let edge = if to.y < from.center.y { -0.5 } else { 0.5 };
        let [from, to] = [from.center + Vec2::Y * from.size.y * edge, to].map(|point| pen.to_units(point));
        let bend = pos2(from.x + (to.x - from.x) * 0.1, to.y.min(from.y) - 0.25 * (to.x - from.x).abs());
        let along = |share: f32| from.lerp(bend, share).lerp(bend.lerp(to, share), share);
        let (size, color) =
            (dressed.size.unwrap_or(arrow.size) as f32, scope.color(dressed.color.unwrap_or(&arrow.color)));
        let mut last = from;
        for point in (1..100).map(|step| along(step as f32 / 100.0)).filter(|point| point.distance(to) > 3.2 * size) {
            if point.distance(last) >= 2.0 * size {
                pen.dot(point, size + 3.0, Color32::from_black_alpha(90));
                pen.dot(point, size, color);
                last = point;
            }
        }
        let head =
            pen.placing(Pos2::ZERO, pen.to_screen(to), 1.0, (to - along(0.93)).angle() + std::f32::consts::FRAC_PI_2);
        head.solid(
            Form::plain(Figure::Triangle, 0.0),
            Rect::from_min_size(pos2(-1.5 * size, 0.0), Vec2::splat(3.0 * size)),
            color,
        );
    }
}
