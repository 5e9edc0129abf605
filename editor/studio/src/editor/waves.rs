//! The timeline of a room's waves: a bar for each, which is dragged to change its times.

use egui::{Align2, CursorIcon, Id, Margin, Panel, Rangef, Rect, Role, ScrollArea, Sense, Ui, Vec2, pos2, vec2};
use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::document::{Json, Section};
use roguewright_engine::view::Look;
use roguewright_ui::controls::{self, Button, muted};
use roguewright_ui::paint;
use roguewright_ui::theme::{self, palette};

use super::context::EditContext;
use super::panel_frame;
use crate::project::{Change, Edit};
use crate::requests::Request;

// In points.
const ROW: f32 = 19.0;
const NAMES: f32 = 190.0;
const GRIP: f32 = 7.0;
const MOST_ROWS: f32 = 11.0;
/// A wave that comes more often than this is drawn as a plain bar.
const MOST_MARKS: f32 = 120.0;

#[derive(Default)]
pub struct WaveTimeline {
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    /// The bar's times, and those of the whole timeline, as the drag began.
    times: Times,
    span: f32,
    /// Whether the start and the end move.
    moves: [bool; 2],
    gesture: Id,
}

/// In seconds.
#[derive(Clone, Copy)]
struct Times {
    start: f32,
    until: Option<f32>,
    every: Option<f32>,
}

fn seconds(row: &Json, field: &str) -> Option<f32> {
    Some((row.get(field)?.as_number()? * 100.into()).round() as f32 / 100.0)
}

impl Times {
    fn of(wave: &Json) -> Self {
        let [start, until, every] = ["at_seconds", "until_seconds", "every_seconds"].map(|field| seconds(wave, field));
        Self { start: start.unwrap_or_default(), until, every }
    }
}

fn clock(seconds: f32) -> String {
    format!("{}:{:02}", seconds as i64 / 60, seconds as i64 % 60)
}

/// Whether an entry is a room that has waves, or in which enemies spawn.
pub fn suits(entry: &Site<'_>) -> bool {
    let has_waves = entry.json().get("waves").is_some_and(|waves| !waves.items().is_empty());
    entry.path.section() == Some(Section::Rooms)
        && entry.path.keys().len() == 2
        && (has_waves || entry.json().flag("spawns"))
}

impl WaveTimeline {
    pub fn show(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, room: &Site<'_>) {
        let Some(list) = room.field("waves") else { return };
        let waves = list.children();
        let ends = waves.iter().map(|wave| Times::of(wave.json())).map(|times| times.until.unwrap_or(times.start));
        let (last, duration) = (ends.fold(0.0, f32::max), seconds(room.json(), "duration_seconds"));
        let span = self.drag.map_or((last.max(duration.unwrap_or_default()) * 1.08).max(60.0), |drag| drag.span);
        // A new wave follows the last, and comes while the room lasts.
        let next = duration.map_or(last + 15.0, |end| (last + 15.0).min((last.min(end * 0.8) + end) / 2.0));
        let height = 50.0 + ROW * (waves.len() as f32).min(MOST_ROWS);
        Panel::top("waves").frame(panel_frame(Margin::symmetric(14, 6))).exact_size(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let track = Rangef::new(ui.max_rect().left() + NAMES, ui.max_rect().right() - 16.0);
            ui.horizontal(|ui| {
                let add = Button::new("plus", "New wave").quiet().small();
                if let Some(slot) = list.new_item(waves.len()).filter(|_| ui.add(add).clicked()) {
                    let wave = slot.completed(Json::object([("at_seconds", (next as i64).into())]));
                    let edit = Edit::new("add a wave", [Change::Insert(slot.path.clone(), wave)]);
                    cx.requests.push(Request::Edit(edit.showing(slot.path)));
                }
                if waves.is_empty() {
                    ui.label(muted("Waves bring enemies, elites and bosses at set times.").small());
                } else {
                    ruler(ui, track, span);
                }
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                waves.iter().for_each(|wave| self.row(ui, cx, wave, track, span));
                if let Some(end) = duration.filter(|_| !waves.is_empty()) {
                    // What comes after the room has ended is shaded.
                    let over = ui.min_rect().with_min_x(egui::lerp(track, (end / span).min(1.0)));
                    ui.painter().rect_filled(over, 0, palette().shadow);
                    ui.painter().vline(over.left(), over.y_range(), (1.0, palette().text));
                }
            });
        });
        if !ui.input(|input| input.pointer.any_down()) {
            self.drag = None;
        }
    }

    fn row(&mut self, ui: &mut Ui, cx: &mut EditContext<'_>, wave: &Site<'_>, track: Rangef, span: f32) {
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::hover());
        let (colors, painter, times) = (palette(), ui.painter().clone(), Times::of(wave.json()));
        let entry = |field, section| wave.json().text(field).and_then(|id| wave.entry(section, id));
        let enemy = entry("enemy", Section::Enemies);
        let said = |field| wave.field(field).filter(|it| it.value.is_some()).map(|it| text::phrase(&it));
        let words = [said("count").map(|count| format!("{count} ×")), said("mutation"), said("enemy")];
        let name =
            if enemy.is_some() { words.into_iter().flatten().collect::<Vec<_>>().join(" ") } else { "Break".into() };
        let colored = entry("mutation", Section::Mutations).or(enemy).map(Look::of);
        let ink = colored.map_or(colors.plain.ink, |look| theme::color_or(&look.color, colors.enemy));
        let label = paint::line(&painter, &name, egui::FontId::proportional(12.5), colors.text, NAMES - 10.0);
        paint::place(&painter, line.left_center(), Align2::LEFT_CENTER, label);
        painter.hline(track, line.center().y, (1.0, colors.text.gamma_multiply(0.08)));

        let x = |seconds: f32| egui::lerp(track, (seconds / span).clamp(0.0, 1.0));
        let lasts = times.every.is_some() || enemy.is_none();
        let end = if lasts { x(times.until.unwrap_or(span)) } else { x(times.start) };
        let bar =
            Rect::from_x_y_ranges(x(times.start)..=end.max(x(times.start)), line.y_range()).shrink2(Vec2::Y * 3.0);
        if lasts {
            painter.rect(bar, 3, ink.gamma_multiply(0.3), (1.0, ink), egui::StrokeKind::Inside);
        }
        let length = times.until.unwrap_or(span).min(span) - times.start;
        let comings = times.every.map(|every| (length / every).ceil()).filter(|count| *count <= MOST_MARKS);
        for coming in 0..comings.unwrap_or_default() as usize {
            painter.vline(x(times.start + coming as f32 * times.every.unwrap_or_default()), bar.y_range(), (1.5, ink));
        }
        if !lasts {
            let icon = if wave.json().flag("holds_back") { "crown" } else { "diamond" };
            paint::icon(&painter, pos2(end, line.center().y), icon, 15.0, ink);
        }

        let response =
            ui.interact(bar.expand2(vec2(GRIP, 3.0)), ui.scope_id().with(&wave.path), Sense::click_and_drag());
        let response =
            controls::finish(ui, response, Role::Button, &format!("Wave of {name} at {}", clock(times.start)));
        let moves_at = |at: f32| match () {
            () if lasts && at > bar.right() - GRIP => [false, true],
            () if lasts && at < bar.left() + GRIP => [true, false],
            () => [true, times.until.is_some()],
        };
        let window =
            times.until.map_or(clock(times.start), |until| format!("{} to {}", clock(times.start), clock(until)));
        let response = response.on_hover_cursor(CursorIcon::ResizeHorizontal).on_hover_text(window);
        if response.clicked() {
            cx.requests.push(Request::Show(wave.path.clone()));
        }
        let origin = ui.input(|input| input.pointer.press_origin());
        if let Some(origin) = origin.filter(|_| response.drag_started()) {
            let gesture = response.id.with(ui.ctx().cumulative_pass_nr());
            self.drag = Some(Drag { times, span, moves: moves_at(origin.x), gesture });
        }
        let moved =
            response.interact_pointer_pos().zip(origin).map(|(now, then)| (now.x - then.x) / track.span() * span);
        if let Some((drag, by)) = self.drag.zip(moved).filter(|_| response.dragged()) {
            drag.apply(cx, wave, by.round());
        }
    }
}

impl Drag {
    fn apply(self, cx: &mut EditContext<'_>, wave: &Site<'_>, by: f32) {
        let Times { start, until, .. } = self.times;
        let end = until.unwrap_or(self.span);
        let by = match self.moves {
            [false, true] => by.max(start + 1.0 - end),
            [true, false] if until.is_some() => by.min(end - 1.0 - start).max(-start),
            _ => by.max(-start),
        };
        let moved =
            [("at_seconds", start), ("until_seconds", end)].into_iter().zip(self.moves).filter(|(_, moves)| *moves);
        let times = moved.map(|((field, time), _)| (field, (time + by).round()));
        let changed = times.filter(|(field, time)| seconds(wave.json(), field).unwrap_or_default() != *time);
        let changes: Vec<_> =
            changed.map(|(field, time)| Change::Set(wave.path.join(field), Some((time as i64).into()))).collect();
        if !changes.is_empty() {
            cx.requests.push(Request::Edit(Edit::new("change a wave's time", changes).during(self.gesture)));
        }
    }
}

fn ruler(ui: &Ui, track: Rangef, span: f32) {
    let is_roomy = |step: &f32| step / span * track.span() > 56.0;
    let step = [10.0, 30.0, 60.0, 120.0, 300.0, 600.0].into_iter().find(is_roomy).unwrap_or(span / 4.0);
    for mark in 0..=(span / step) as usize {
        let at = pos2(egui::lerp(track, mark as f32 * step / span), ui.min_rect().center().y);
        let ink = palette().text.gamma_multiply(0.6);
        ui.painter().text(at, Align2::CENTER_CENTER, clock(mark as f32 * step), egui::FontId::proportional(11.0), ink);
    }
}
