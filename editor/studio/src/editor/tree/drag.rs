//! Dragging a row to another place.

use egui::{CursorIcon, Key, Pos2, Rangef, Stroke, Ui, pos2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_ui::theme::palette;

use super::actions::{move_rows, takes};
use crate::editor::Editor;
use crate::requests::Request;

/// A pointer this far from every gap drops nothing.
const REACH: f32 = 60.0;
/// Gaps this close are the same gap at different depths.
const SAME_GAP: f32 = 4.0;
const EDGE: f32 = 48.0;

/// A gap between rows, at one depth.
#[derive(Clone, Debug)]
pub struct Spot {
    place: Path,
    x: Rangef,
    y: f32,
}

/// The nearest gap. Where several depths share it, the one whose rows start nearest to the pointer.
fn nearest(spots: &[Spot], pointer: Pos2) -> Option<&Spot> {
    let distance = |spot: &Spot| (spot.y - pointer.y).abs();
    let gap = spots.iter().filter(|spot| distance(spot) <= REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let offset = |spot: &Spot| (spot.x.min + 14.0 - pointer.x).abs();
    spots.iter().filter(|spot| (spot.y - gap.y).abs() <= SAME_GAP).min_by(|a, b| offset(a).total_cmp(&offset(b)))
}

impl Editor<'_> {
    /// Notes the gap at the cursor, if the dragged row could go there.
    pub(super) fn note_spot(&mut self, ui: &Ui, list: &Site<'_>, place: &Path) {
        if self.state.dragged.as_ref().and_then(|row| self.root.at(row)).is_some_and(|row| takes(list, &row)) {
            self.spots.push(Spot { place: place.clone(), x: ui.max_rect().x_range(), y: ui.cursor().top() });
        }
    }

    pub(in crate::editor) fn drag(&mut self, ui: &Ui) {
        let Some(row) = self.state.dragged.as_ref().and_then(|row| self.root.at(row)) else { return };
        let (pointer, is_held, wheel, seconds) = ui.input(|input| {
            (input.pointer.latest_pos(), input.pointer.primary_down(), input.smooth_scroll_delta.y, input.stable_dt)
        });
        let is_cancelled = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
        let spot = pointer.and_then(|pointer| nearest(&self.spots, pointer));
        let drop = spot.and_then(|spot| Some((spot, move_rows(&self.state.rows_with(&row), spot.place.clone())?)));
        ui.ctx().request_repaint();
        if is_cancelled || !is_held {
            self.state.dragged = None;
            self.requests.extend(drop.filter(|_| !is_cancelled).map(|(_, edit)| Request::Edit(edit)));
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if let Some((spot, _)) = drop {
            let stroke = Stroke::new(2.0, palette().accent);
            ui.painter().hline(spot.x.min + 12.0..=spot.x.max, spot.y, stroke);
            ui.painter().circle_stroke(pos2(spot.x.min + 8.0, spot.y), 4.0, stroke);
        }
        // egui ignores the wheel during a drag, so it is passed on with the pull of the edges.
        let inner = ui.clip_rect().y_range().shrink(EDGE);
        let pull = pointer.map_or(0.0, |pointer| (inner.min - pointer.y).max(0.0) - (pointer.y - inner.max).max(0.0));
        ui.scroll_with_delta_animation(
            vec2(0.0, wheel + pull * 12.0 * seconds.min(0.05)),
            egui::style::ScrollAnimation::none(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An If with one step inside, so that the last gap is both inside it and after it.
    fn check(pointer: (f32, f32), expected: Option<&str>) {
        let spots = [("/p/0", 0.0, 0.0), ("/p/0/then/0", 30.0, 33.0), ("/p/0/then/1", 30.0, 66.0), ("/p/1", 0.0, 67.0)];
        let spots = spots.map(|(place, left, y)| Spot { place: Path::parse(place), x: (left..=500.0).into(), y });
        assert_eq!(nearest(&spots, pointer.into()).map(|spot| spot.place.to_string()).as_deref(), expected);
    }

    #[test]
    fn height_picks_the_gap_and_sideways_picks_the_depth() {
        check((200.0, 5.0), Some("/p/0"));
        check((0.0, 30.0), Some("/p/0/then/0"));
        check((45.0, 70.0), Some("/p/0/then/1"));
        check((12.0, 60.0), Some("/p/1"));
        check((12.0, 300.0), None);
    }
}
