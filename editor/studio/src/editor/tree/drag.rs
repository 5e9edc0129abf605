//! Dragging a row to another place.

use egui::{CursorIcon, Key, Pos2, Rangef, Stroke, Ui, pos2, vec2};
use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::document::Path;
use roguewright_ui::theme::palette;

use super::Tree;
use super::actions::{move_rows, takes};
use crate::editor::context::EditContext;
use crate::requests::Request;

/// A pointer this far from every gap drops nothing.
const REACH: f32 = 60.0;
/// Gaps this close are the same gap at different depths.
const SAME_GAP: f32 = 4.0;
/// Within this distance of the top or the bottom, a drag scrolls the page.
const EDGE: f32 = 48.0;
/// Points scrolled each second, for each point that the pointer is inside that edge.
const SCROLL_RATE: f32 = 12.0;

/// A gap between rows, at one depth.
#[derive(Clone, Debug)]
pub struct DropGap {
    place: Path,
    x: Rangef,
    y: f32,
}

/// The nearest gap. Where several depths share it, the one whose rows start nearest to the pointer.
fn nearest(gaps: &[DropGap], pointer: Pos2) -> Option<&DropGap> {
    let distance = |gap: &DropGap| (gap.y - pointer.y).abs();
    let closest =
        gaps.iter().filter(|gap| distance(gap) <= REACH).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
    let offset = |gap: &DropGap| (gap.x.min + 14.0 - pointer.x).abs();
    gaps.iter().filter(|gap| (gap.y - closest.y).abs() <= SAME_GAP).min_by(|a, b| offset(a).total_cmp(&offset(b)))
}

impl Tree {
    /// Notes the gap at the cursor, if the dragged row could go there.
    pub(super) fn note_gap(&mut self, ui: &Ui, cx: &EditContext<'_>, list: &Site<'_>, place: &Path) {
        if self.dragged.as_ref().and_then(|row| cx.root.at(row)).is_some_and(|row| takes(list, &row)) {
            self.gaps.push(DropGap { place: place.clone(), x: ui.max_rect().x_range(), y: ui.cursor().top() });
        }
    }

    pub fn drag(&mut self, ui: &Ui, cx: &mut EditContext<'_>) {
        let Some(row) = self.dragged.as_ref().and_then(|row| cx.root.at(row)) else { return };
        let pointer = ui.input(|input| input.pointer.latest_pos());
        let is_held = ui.input(|input| input.pointer.primary_down());
        let wheel = ui.input(|input| input.smooth_scroll_delta.y);
        let seconds = ui.input(|input| input.stable_dt);
        let is_cancelled = ui.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape));
        let gap = pointer.and_then(|pointer| nearest(&self.gaps, pointer));
        let drop = gap.and_then(|gap| Some((gap, move_rows(&cx.selection.rows_with(&row), gap.place.clone())?)));
        ui.ctx().request_repaint();
        if is_cancelled || !is_held {
            self.dragged = None;
            if !is_cancelled && let Some((_, edit)) = drop {
                cx.requests.push(Request::Edit(edit));
            }
            return;
        }
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        if let Some((gap, _)) = drop {
            let stroke = Stroke::new(2.0, palette().accent);
            ui.painter().hline(gap.x.min + 12.0..=gap.x.max, gap.y, stroke);
            ui.painter().circle_stroke(pos2(gap.x.min + 8.0, gap.y), 4.0, stroke);
        }
        // egui ignores the wheel during a drag, so it is passed on with the pull of the edges.
        let inner = ui.clip_rect().y_range().shrink(EDGE);
        let pull = pointer.map_or(0.0, |pointer| (inner.min - pointer.y).max(0.0) - (pointer.y - inner.max).max(0.0));
        ui.scroll_with_delta_animation(
            vec2(0.0, wheel + pull * SCROLL_RATE * seconds.min(0.05)),
            egui::style::ScrollAnimation::none(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// An If with one step inside, so that the last gap is both inside it and after it.
    fn check(pointer: (f32, f32), expected: Option<&str>) {
        let gaps = [("/p/0", 0.0, 0.0), ("/p/0/then/0", 30.0, 33.0), ("/p/0/then/1", 30.0, 66.0), ("/p/1", 0.0, 67.0)];
        let gaps = gaps.map(|(place, left, y)| DropGap { place: Path::parse(place), x: (left..=500.0).into(), y });
        assert_eq!(nearest(&gaps, pointer.into()).map(|gap| gap.place.to_string()).as_deref(), expected);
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
