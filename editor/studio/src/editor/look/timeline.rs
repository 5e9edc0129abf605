//! The beats of one feedback as rows, each with a bar that shows when it plays and can be dragged.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Align2, Color32, CursorIcon, Id, Key, Rangef, Rect, Role, Sense, Ui, lerp, pos2, remap_clamp, vec2};
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::{Family, Shape};
use roguewright_engine::internal::document::Json;
use roguewright_ui::controls::finish;
use roguewright_ui::paint;
use roguewright_ui::theme::{self, SWATCHES, Tint, color_or, palette};

use super::paints;
use crate::editor::context::EditContext;
use crate::editor::tree::{BUTTONS_WIDTH, Lines};
use crate::editor::value::ValueEditor;
use crate::project::{Change, Edit};
use crate::requests::Request;

/// Times are in milliseconds, and a drag or a key moves them by so many.
const STEP: i64 = 10;
const LATEST: i64 = 10_000;
/// A drag that starts within so many points of a bar's end moves that end alone.
const END_REACH: f32 = 7.0;

/// When a beat starts, and when it ends.
pub fn times(beat: &Site<'_>) -> [i64; 2] {
    let number = |field| {
        beat.field(field).and_then(|field| field.json().as_number()).map_or(0, |it| it.floor().clamp(0, LATEST))
    };
    [number("at"), number("at") + number("lasts")]
}

/// The stretch of the screen that the bars lie in, and the time that it stands for.
#[derive(Clone, Copy)]
pub struct Ruler {
    pub x: Rangef,
    pub length: f32,
}

/// A bar's times as its drag began, and which of them the drag moves.
#[derive(Clone, Copy)]
struct BarDrag {
    times: [i64; 2],
    moves: [bool; 2],
    gesture: Id,
}

impl Ruler {
    pub fn x_of(self, time: f32) -> f32 {
        lerp(self.x, time / self.length)
    }

    /// Draws the times in `rect`. Returns the time that is being pointed at with the button down.
    pub fn show(self, ui: &Ui, rect: Rect) -> Option<f32> {
        let fits = |stride: &u32| self.x_of(*stride as f32) - self.x.min > 56.0;
        let stride = [100, 200, 500, 1000, 2000].into_iter().find(fits).unwrap_or(5000);
        for time in (0..self.length as u32).step_by(stride as usize) {
            let at = pos2(self.x_of(time as f32), rect.center().y);
            ui.painter().text(
                at,
                Align2::CENTER_CENTER,
                format!("{:.1} s", time as f32 / 1000.0),
                theme::regular(11.0),
                palette().faint,
            );
        }
        let response = ui.interact(
            Rect::from_x_y_ranges(self.x, rect.y_range()),
            ui.scope_id().with("ruler"),
            Sense::CLICK | Sense::DRAG,
        );
        let response = finish(ui, response, Role::Slider, "Time of the preview");
        response.interact_pointer_pos().map(|at| remap_clamp(at.x, self.x, 0.0..=self.length))
    }

    fn bar(self, ui: &Ui, cx: &mut EditContext<'_>, beat: &Site<'_>, line: Rect) {
        let [start, end] = times(beat);
        let [left, right] = [start, end].map(|time| self.x_of(time as f32).min(self.x.max));
        let rect = Rect::from_x_y_ranges(left..=right.max(left + 4.0), line.y_range().shrink(4.0));
        let kind = beat
            .packages
            .nodes(Family::Beat)
            .position(|kind| Some(&*kind.id) == beat.json().kind())
            .unwrap_or_default();
        let color =
            color_or(SWATCHES[kind % SWATCHES.len()].1, palette().muted).lerp_to_gamma(palette().background, 0.3);
        let sense = if cx.is_read_only() { Sense::hover() } else { Sense::click_and_drag() };
        let response = ui.interact(rect.expand2(vec2(3.0, 2.0)), ui.scope_id().with("bar"), sense);
        ui.painter().rect_filled(
            rect,
            4,
            color.lerp_to_gamma(palette().bright, if response.hovered() { 0.2 } else { 0.0 }),
        );
        let response = finish(ui, response, Role::Slider, &format!("From {start} to {end} ms"));

        let reach = END_REACH.min(rect.width() / 3.0);
        let moves_at = |x: f32| [x < rect.right() - reach, x > rect.left() + reach];
        let origin = ui.input(|input| input.pointer.press_origin());
        if let Some(at) = response.hover_pos().filter(|_| !cx.is_read_only()) {
            ui.ctx().set_cursor_icon(if moves_at(at.x) == [true; 2] {
                CursorIcon::Grab
            } else {
                CursorIcon::ResizeHorizontal
            });
        }
        if response.clicked() || response.drag_started() {
            cx.selection.select(beat.path.clone(), false);
            let gesture = response.id.with(ui.ctx().cumulative_pass_nr());
            let drag = BarDrag { times: [start, end], moves: origin.map_or([true; 2], |at| moves_at(at.x)), gesture };
            ui.data_mut(|data| data.insert_temp(response.id, drag));
            ui.ctx().request_repaint();
        }
        let key = |key| i64::from(response.has_focus() && ui.input(|input| input.key_pressed(key)));
        let (drag, by) = match (
            origin.zip(response.interact_pointer_pos()),
            ui.data(|data| data.get_temp::<BarDrag>(response.id)),
        ) {
            (Some((from, to)), Some(drag)) if response.dragged() => {
                (drag, ((to.x - from.x) / self.x.span() * self.length) as i64 / STEP * STEP)
            }
            _ => {
                let moves = [!ui.input(|input| input.modifiers.shift), true];
                (
                    BarDrag { times: [start, end], moves, gesture: response.id },
                    STEP * (key(Key::ArrowRight) - key(Key::ArrowLeft)),
                )
            }
        };
        if response.has_focus() {
            let filter = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
            ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, filter));
        }
        let [at, until] = moved(drag.times, drag.moves, by);
        if (by != 0 || response.dragged()) && [at, until] != [start, end] {
            let changes = [("at", at), ("lasts", until - at)]
                .map(|(field, time)| Change::Set(beat.path.join(field), Some(Json::from(time))));
            cx.requests.push(Request::Edit(Edit::new("change a beat's time", changes).during(drag.gesture)));
        }
    }
}

/// A beat's start and end after one or both have been moved by so much. It never starts before 0 or loses its length.
fn moved([start, end]: [i64; 2], moves: [bool; 2], by: i64) -> [i64; 2] {
    match moves {
        [true, true] => [start, end].map(|time| time + by.clamp(-start, LATEST - start)),
        [true, false] => [(start + by).min(end - STEP).max((end - LATEST).max(0)), end],
        _ => [start, (end + by).clamp(start + STEP, start + LATEST)],
    }
}

/// A beat's own sentence, in plain words and tinted values. Its other values are left to the inspector.
fn phrases(beat: &Site<'_>) -> Vec<(String, Option<Tint>)> {
    let Some(record) = beat.record() else { return vec![(text::phrase(beat), Some(palette().error))] };
    let named = record.sentence.fields();
    let said = beat.json().fields().filter(|(field, _)| &***field == "kind" || named.contains(&&***field));
    let short = beat.with_value(Json::object(said.map(|(field, value)| (field.clone(), value.clone()))));
    let phrase = |piece| match piece {
        text::RowPiece::Words(words) => (words.trim().to_owned(), None),
        text::RowPiece::Slot(slot, label) => match slot.shape {
            Shape::Choice(_) => (label, Some(palette().target)),
            Shape::Whole { .. } => (label, Some(palette().value)),
            _ => (paints::described(&slot).unwrap_or(label), Some(palette().reference)),
        },
    };
    text::row(&short).into_iter().map(phrase).filter(|(words, _)| !words.is_empty()).collect()
}

impl Lines for Ruler {
    const INNER: &str = "";
    const SPARE: f32 = BUTTONS_WIDTH;

    fn name(&self, beat: &Site<'_>) -> String {
        format!("Beat: {}", phrases(beat).into_iter().map(|(words, _)| words).collect::<Vec<_>>().join(" "))
    }

    fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, _: &mut ValueEditor, beat: &Site<'_>, _: bool) {
        let line = ui.max_rect();
        let mut sentence = LayoutJob::default();
        for (words, tint) in phrases(beat) {
            let (color, background) = tint.map_or((palette().text, Color32::TRANSPARENT), |tint| (tint.ink, tint.fill));
            let format =
                TextFormat { background, expand_bg: 2.5, ..TextFormat::simple(theme::regular(theme::BODY), color) };
            sentence.append(&words, if sentence.is_empty() { 0.0 } else { 8.0 }, format);
        }
        sentence.wrap = TextWrapping::truncate_at_width((self.x.min - 14.0 - line.left()).max(1.0));
        paint::place(ui.painter(), line.left_center(), Align2::LEFT_CENTER, ui.painter().layout_job(sentence));
        self.bar(ui, cx, beat, line);
    }
}

#[cfg(test)]
mod tests {
    use super::moved;

    #[test]
    fn a_bar_never_starts_before_the_moment_or_loses_its_length() {
        assert_eq!(moved([100, 400], [true, true], -250), [0, 300]);
        assert_eq!(moved([100, 400], [true, false], 900), [390, 400]);
        assert_eq!(moved([100, 400], [false, true], -900), [100, 110]);
        assert_eq!(moved([100, 400], [false, true], 50), [100, 450]);
    }
}
