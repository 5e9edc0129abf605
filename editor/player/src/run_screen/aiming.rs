//! Choosing the target of a card, an ability or an item, by clicking or by dragging.

use egui::{Key, Rect, Ui};
use roguewright_engine::view::Way;
use roguewright_engine::{EntityId, Input};
use roguewright_ui::theme::palette;

use super::RunScreen;

/// What has been picked, and waits for its target.
#[derive(Clone, Debug)]
pub(super) struct Aiming {
    pub ways: Vec<Way>,
    /// Where the arrow starts.
    from: egui::Pos2,
    /// The card is being dragged, and letting go plays it or puts it back.
    dragged: bool,
}

impl Aiming {
    pub fn input_for(&self, target: Option<EntityId>) -> Option<Input> {
        self.ways.iter().find(|way| way.target == target).map(|way| way.input)
    }
}

impl RunScreen {
    /// Picks a card or an ability: it is played at once if it needs no target.
    pub(super) fn pick(&mut self, ways: &[Way], from: egui::Pos2, dragged: bool) -> Option<Input> {
        let was_picked = self.aiming.take().is_some_and(|aiming| aiming.ways == ways);
        match ways {
            [] => None,
            [only] if !dragged && (only.target.is_none() || was_picked) => Some(only.input),
            _ => {
                self.aiming = (dragged || !was_picked).then(|| Aiming { ways: ways.to_vec(), from, dragged });
                None
            }
        }
    }

    /// Draws the arrow from a picked card, and lets go of it.
    pub(super) fn aim(&mut self, ui: &Ui, field: Rect) -> Option<Input> {
        let aiming = self.aiming.as_ref()?;
        let (pointer, released, cancelled) = ui.input(|input| {
            (
                input.pointer.latest_pos(),
                input.pointer.primary_released(),
                input.key_pressed(Key::Escape) || input.pointer.secondary_clicked(),
            )
        });
        let pointer = pointer.filter(|pointer| field.contains(*pointer));
        if let Some(pointer) = pointer {
            let color = if self.hovered.is_some_and(|target| aiming.input_for(Some(target)).is_some()) {
                palette().accent
            } else {
                palette().muted
            };
            let points = [aiming.from, egui::pos2(aiming.from.x, pointer.y.min(aiming.from.y) - 40.0), pointer];
            let curve = egui::epaint::QuadraticBezierShape::from_points_stroke(
                points,
                false,
                egui::Color32::TRANSPARENT,
                egui::Stroke::NONE,
            );
            for dot in 1..=14 {
                ui.painter().circle_filled(curve.sample(dot as f32 / 14.0), 2.0 + dot as f32 * 0.2, color);
            }
        }
        let dropped = aiming.dragged && released;
        let input =
            if dropped && pointer.is_some() { aiming.input_for(self.hovered).or(aiming.input_for(None)) } else { None };
        if dropped || cancelled {
            self.aiming = None;
        }
        input
    }
}
