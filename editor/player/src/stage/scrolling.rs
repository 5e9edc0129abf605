//! Boxes that scroll: by the wheel, by a finger, by the page keys, and to wherever the focus or the heroes are.

use egui::{Key, Rect, Sense, Vec2};
use roguewright_engine::internal::skin::{BoxLayer, Figure, Paint};

use super::Renderer;
use super::placing::Stacking;
use crate::canvas::Pen;
use crate::canvas::outline::Form;
use crate::subject::Scope;

/// How thick the bar is that shows how far a box has been scrolled, in units.
const BAR: f32 = 4.0;
/// How much room is kept around the control that has the focus, in units.
const FOCUS_MARGIN: f32 = 16.0;

impl Renderer<'_> {
    pub(super) fn scrolled(&mut self, pen: &Pen, frame: &BoxLayer, stacking: Stacking, rect: Rect, scope: Scope<'_>) {
        let window = rect.shrink(frame.padding as f32);
        let size = self.place(&frame.layers, stacking, window.size(), scope).extent.max(window.size());
        let most = size - window.size();
        if most.max_elem() < 1.0 {
            return self.layers(pen, &frame.layers, stacking, window, scope);
        }

        let [x, y, last_current, _] = self.stage.memory.slot(scope.id, [0.0; 4]).values;
        let offset = (Vec2::new(x, y) - self.scroll_input(pen, rect, most, scope) / pen.scale).clamp(Vec2::ZERO, most);
        let outer = (self.found.current.take(), self.found.newly_focused.take());
        self.layers(&pen.clipped(rect), &frame.layers, stacking, Rect::from_min_size(window.min - offset, size), scope);

        let in_units = |area: Rect| Rect::from_two_pos(pen.to_units(area.min), pen.to_units(area.max));
        // The current item is centred once. A few bits of its id are enough to tell when it is another.
        let current = self.found.current.map(|(id, area)| (f32::from(id.value() as u16) + 1.0, in_units(area)));
        let mut next = offset
            + current
                .filter(|(mark, _)| *mark != last_current)
                .map_or(Vec2::ZERO, |(_, area)| area.center() - rect.center());
        if let Some(area) = self.found.newly_focused.map(|area| in_units(area).expand(FOCUS_MARGIN)) {
            next = offset + (area.max - rect.max).max(Vec2::ZERO) + (area.min - rect.min).min(Vec2::ZERO);
        }
        let next = next.clamp(Vec2::ZERO, most);
        self.stage.memory.slot(scope.id, [0.0; 4]).values =
            [next.x, next.y, current.map_or(0.0, |(mark, _)| mark), 0.0];
        if next != offset {
            self.ui.ctx().request_repaint();
        }
        (self.found.current, self.found.newly_focused) = outer;

        let color = scope.color(&Paint { style: "text".into(), shade: 0, opacity: 45 });
        for axis in (0..2).filter(|axis| most[*axis] >= 1.0) {
            let mut bar = Rect::from_min_max(rect.max - Vec2::splat(BAR), rect.max);
            let length = (rect.size()[axis] * window.size()[axis] / size[axis]).max(6.0 * BAR);
            bar.min[axis] = rect.min[axis] + (rect.size()[axis] - length) * offset[axis] / most[axis];
            bar.max[axis] = bar.min[axis] + length;
            pen.solid(Form::plain(Figure::Rectangle, BAR), bar, color);
        }
    }

    /// How far the player has moved the contents in this frame, in points.
    fn scroll_input(&mut self, pen: &Pen, rect: Rect, most: Vec2, scope: Scope<'_>) -> Vec2 {
        if !self.is_live {
            return Vec2::ZERO;
        }
        let area = pen.bounds(rect);
        self.ui.set_clip_rect(pen.painter.clip_rect());
        let response = self.ui.interact(area, scope.id.with("scroll"), Sense::DRAG);
        let has_keys = !crate::focus::is_keyboard_taken(self.ui);
        let (wheel, pages) = self.ui.input_mut(|input| {
            let pages = f32::from(input.key_pressed(Key::PageUp)) - f32::from(input.key_pressed(Key::PageDown));
            let wheel =
                if response.contains_pointer() { std::mem::take(&mut input.smooth_scroll_delta) } else { Vec2::ZERO };
            (wheel, if has_keys { 0.8 * pages } else { 0.0 })
        });
        // What scrolls only sideways takes the wheel's up and down too.
        let wheel = if most.y < 1.0 { Vec2::X * (wheel.x + wheel.y) } else { wheel };
        response.drag_delta() + wheel + area.size() * pages
    }
}
