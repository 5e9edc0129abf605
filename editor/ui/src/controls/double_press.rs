//! Keeps a click or a key from acting on a control that the player has not seen yet.
//!
//! A click on *End turn* or *Continue* puts something else under the pointer at once, and the second half of a double
//! click would land on that. So whoever changes the screen says so here, and for a moment some presses are taken out
//! of the input before any control hears of them:
//!
//! - After [`note_change`], the same key again, or a click in the same place. Any other press is a new decision, so
//!   a quick player is not held up.
//! - After [`note_interruption`], when play in real time has given way to something else, every key and every click
//!   on it.
//! - In both cases, the repeats of such a key for as long as it is held.

use egui::{Context, Event, Key, Plugin, RawInput, Rect, Vec2};

/// The time that Windows and macOS allow for a double click by default.
const DOUBLE_PRESS_SECONDS: f64 = 0.5;
/// How far a finger may stray between two taps, in points.
const STRAY: f32 = 24.0;
/// The change is drawn in the next frame, and the frame after that has what was pressed while it was being drawn.
/// These are covered however long they take.
const BLIND_FRAMES: u64 = 2;

/// The presses that are passed over.
#[derive(Clone, Debug)]
struct IgnoredPresses {
    clicks_in: Rect,
    /// `None` stands for every key.
    keys: Option<Vec<Key>>,
    until_time: f64,
    until_frame: u64,
}

#[derive(Debug, Default)]
struct Filter {
    ignored: Option<IgnoredPresses>,
    /// Keys that are down, and do nothing more until they have come up.
    spent_keys: Vec<Key>,
}

impl Plugin for Filter {
    fn debug_name(&self) -> &'static str {
        "double presses"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let now = input.time.unwrap_or_else(|| ctx.input(|last| last.time) + f64::from(input.predicted_dt));
        let frame = ctx.cumulative_frame_nr();
        self.ignored.take_if(|ignored| frame > ignored.until_frame && now >= ignored.until_time);
        input.events.retain(|event| self.admits(event));
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        // An idle window draws no frames, and the blind ones must not wait for the player's next press.
        if self.ignored.as_ref().is_some_and(|ignored| ui.ctx().cumulative_frame_nr() < ignored.until_frame) {
            ui.ctx().request_repaint();
        }
    }
}

impl Filter {
    /// Releases always pass: without its press, a release clicks nothing.
    fn admits(&mut self, event: &Event) -> bool {
        let ignored = self.ignored.as_ref();
        match event {
            Event::PointerButton { pos, pressed: true, .. } => !ignored.is_some_and(|it| it.clicks_in.contains(*pos)),
            Event::Key { key, pressed: true, .. } => {
                let is_ignored = ignored.is_some_and(|it| it.keys.as_ref().is_none_or(|keys| keys.contains(key)));
                if is_ignored && !self.spent_keys.contains(key) {
                    self.spent_keys.push(*key);
                }
                !self.spent_keys.contains(key)
            }
            Event::Key { key, pressed: false, .. } => {
                self.spent_keys.retain(|spent| spent != key);
                true
            }
            // No release arrives for a key that comes up in another window.
            Event::WindowFocused(false) => {
                self.spent_keys.clear();
                true
            }
            _ => true,
        }
    }
}

/// Says that this frame's click or key has changed which controls are on the screen, or what they do.
pub fn note_change(ctx: &Context) {
    let mut clicks_in = Rect::NOTHING;
    let mut keys = Vec::new();
    // The raw events still have the keys that controls have consumed.
    for event in ctx.input(|input| input.raw.events.clone()) {
        match event {
            Event::PointerButton { pos, .. } => clicks_in = Rect::from_center_size(pos, Vec2::splat(2.0 * STRAY)),
            Event::Key { key, pressed: true, .. } => keys.push(key),
            _ => {}
        }
    }
    if clicks_in.is_positive() || !keys.is_empty() {
        ignore(ctx, clicks_in, Some(keys));
    }
}

/// Says that controls have appeared in `area` by themselves, while the player was busy with keys and clicks.
pub fn note_interruption(ctx: &Context, area: Rect) {
    ignore(ctx, area, None);
}

fn ignore(ctx: &Context, clicks_in: Rect, keys: Option<Vec<Key>>) {
    let (now, held) = ctx.input_mut(|input| {
        // After a slow frame, the second press may have come in with the first click. Its release must not count.
        if input.pointer.any_down() {
            input.pointer = Default::default();
        }
        let held = keys.iter().flatten().copied().filter(|key| input.key_down(*key));
        (input.time, held.collect::<Vec<_>>())
    });
    let until_frame = ctx.cumulative_frame_nr() + BLIND_FRAMES;
    let filter = ctx.plugin_or_default::<Filter>();
    let mut filter = filter.lock();
    filter.spent_keys.extend(held);
    filter.ignored = Some(IgnoredPresses { clicks_in, keys, until_time: now + DOUBLE_PRESS_SECONDS, until_frame });
    ctx.request_repaint();
}
