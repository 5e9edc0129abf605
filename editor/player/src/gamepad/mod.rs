//! Gamepads, on a desktop and in a browser.
//!
//! A device [feeds](feed) its readings in, from any thread, and each frame starts by taking them up. On most screens the
//! pad then acts as the arrow keys, Enter and Escape, so whatever can be played by keys can be played with it. A room, or
//! a page that waits for a button, [takes it over](set_use) and reads the [`Frame`] itself. Of several pads, the one
//! that was touched last counts.

#[cfg(target_arch = "wasm32")]
mod browser;
mod buttons;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
mod other_desktops;
pub(crate) mod pictures;

use std::sync::Arc;

#[cfg(target_arch = "wasm32")]
pub use browser::switch_on;
pub use buttons::{Button, Family, PadAction, PadSettings};
use egui::mutex::Mutex;
use egui::{Context, Event, Id, Key, Modifiers, RawInput, Vec2};
#[cfg(target_os = "linux")]
pub use linux::switch_on;
#[cfg(not(any(target_os = "linux", target_arch = "wasm32")))]
pub use other_desktops::switch_on;

/// A direction that is held repeats after the first of these, and then at the second, in seconds.
const REPEAT: [f64; 2] = [0.4, 0.12];
/// A stick counts as an arrow key from so far out, and a trigger as pressed from so far in.
const FIRM: f32 = 0.55;

/// A pad's state at one moment.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reading {
    pub family: Family,
    pub down: Vec<Button>,
    /// The left stick and the right one, each up to 1 to the right and downward.
    pub sticks: [Vec2; 2],
}

/// Who reads the pad.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Use {
    /// No game is on show.
    #[default]
    None,
    /// It stands in for the keys that move the focus and press a control.
    Screens,
    /// The screen reads the frame, and no keys are made up.
    Direct,
}

/// What the pad has done since the last frame.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frame {
    /// `None` while no pad is connected.
    pub family: Option<Family>,
    /// It has been touched since a key or the pointer was last pressed.
    pub is_in_use: bool,
    pub settings: PadSettings,
    pub pressed: Vec<Button>,
    /// The buttons that went down while the pad had its present use, and are still held.
    pub held: Vec<Button>,
    /// Zero within the dead zone.
    pub sticks: [Vec2; 2],
    used_for: Use,
}

impl Frame {
    pub fn has_pressed(&self, action: PadAction) -> bool {
        // What opens the bag also closes it, and what pauses goes on again.
        let is_heard = match self.used_for {
            Use::Screens => !action.is_for_rooms() || matches!(action, PadAction::Pause | PadAction::Bag),
            other => other == Use::Direct && action.is_for_rooms(),
        };
        is_heard && self.pressed.contains(&self.settings.button(action))
    }

    pub fn is_direct(&self) -> bool {
        self.used_for == Use::Direct
    }

    /// What to call the button of an action, if the pad is what the player holds.
    pub fn name(&self, action: PadAction) -> Option<&'static str> {
        self.family.filter(|_| self.is_in_use).map(|family| self.settings.button(action).name(family))
    }
}

#[derive(Default)]
struct State {
    reading: Option<Reading>,
    /// The buttons that have gone down since the last frame, so that no tap is lost however short it is.
    taps: Vec<Button>,
    /// The use that the last frame has asked for.
    wanted: Use,
    frame: Frame,
    /// The key that a held direction stands for, and when it is to repeat.
    repeating: Option<(Key, f64)>,
}

/// The lock is never held while egui is called.
#[derive(Clone, Default)]
struct Shared(Arc<Mutex<State>>);

fn shared(ctx: &Context) -> Shared {
    let id = Id::unique("gamepad");
    ctx.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let shared = ctx.data_mut(|data| data.get_temp_mut_or_default::<Shared>(id).clone());
        ctx.add_plugin(shared.clone());
        shared
    })
}

/// Passes on a pad's new state, or with `None` that it is gone.
pub fn feed(ctx: &Context, reading: Option<Reading>) {
    if shared(ctx).0.lock().take_in(reading) {
        ctx.request_repaint();
    }
}

pub(crate) fn frame(ctx: &Context) -> Frame {
    shared(ctx).0.lock().frame.clone()
}

/// Says what the pad is for in the next frame. Of several calls in a frame, the last counts.
pub(crate) fn set_use(ctx: &Context, wanted: Use) {
    shared(ctx).0.lock().wanted = wanted;
}

pub(crate) fn configure(ctx: &Context, settings: &PadSettings) {
    shared(ctx).0.lock().frame.settings.clone_from(settings);
}

fn arrow(stick: Vec2) -> Option<Key> {
    let key = match stick {
        Vec2 { x, y } if x.abs() > y.abs() => [Key::ArrowLeft, Key::ArrowRight][usize::from(x > 0.0)],
        Vec2 { y, .. } => [Key::ArrowUp, Key::ArrowDown][usize::from(y > 0.0)],
    };
    (stick.length() > FIRM).then_some(key)
}

impl State {
    /// Returns whether anything has changed.
    fn take_in(&mut self, reading: Option<Reading>) -> bool {
        let before = std::mem::replace(&mut self.reading, reading);
        let was_down = |button: &&Button| before.as_ref().is_some_and(|before| before.down.contains(button));
        let fresh = self.reading.iter().flat_map(|reading| &reading.down).filter(|button| !was_down(button));
        // A window that is hidden draws no frame, and must not pile them up.
        self.taps.extend(fresh.take(Button::ALL.len().saturating_sub(self.taps.len())));
        before != self.reading
    }

    fn begin_frame(&mut self, input: &RawInput) {
        let Self { reading, frame, .. } = self;
        let is_other_device =
            |event: &Event| matches!(event, Event::Key { pressed: true, .. } | Event::PointerButton { .. });
        let taps = std::mem::take(&mut self.taps);
        let heard = reading.as_ref().filter(|_| input.focused);
        let used_for = std::mem::take(&mut self.wanted);
        if std::mem::replace(&mut frame.used_for, used_for) != used_for {
            frame.held.clear();
        }
        frame.family = reading.as_ref().map(|reading| reading.family);
        frame.pressed = if input.focused { taps } else { Vec::new() };
        frame.held.extend(&frame.pressed);
        frame.held.retain(|button| heard.is_some_and(|reading| reading.down.contains(button)));
        let dead_zone = f32::from(frame.settings.dead_zone) / 100.0;
        let live = |stick: Vec2| if stick.length() > dead_zone { stick } else { Vec2::ZERO };
        frame.sticks = heard.map_or_else(Default::default, |reading| reading.sticks.map(live));
        let is_touched = !frame.pressed.is_empty() || frame.sticks != [Vec2::ZERO; 2];
        frame.is_in_use =
            is_touched || frame.is_in_use && reading.is_some() && !input.events.iter().any(is_other_device);
    }

    /// The keys that the pad stands for in this frame. With nothing in focus only Tab finds a first control.
    fn keys(&mut self, now: f64, lacks_focus: bool) -> Vec<(Modifiers, Key)> {
        let frame = &self.frame;
        let arrows = [Key::ArrowUp, Key::ArrowRight, Key::ArrowDown, Key::ArrowLeft];
        let is_down = |button: &Button| frame.held.contains(button) || frame.pressed.contains(button);
        let of_cross = Button::CROSS.iter().zip(arrows).find(|(button, _)| is_down(button)).map(|(_, key)| key);
        let paging = arrow(frame.sticks[1])
            .map(|key| if matches!(key, Key::ArrowUp | Key::ArrowLeft) { Key::PageUp } else { Key::PageDown });
        let direction = of_cross.or(arrow(frame.sticks[0])).or(paging);
        let is_tapped = Button::CROSS.iter().any(|button| frame.pressed.contains(button));
        let wait = match self.repeating.filter(|(key, _)| Some(*key) == direction && !is_tapped) {
            Some((key, due)) => (now >= due).then_some(REPEAT[usize::from(arrows.contains(&key))]),
            None => Some(REPEAT[0]),
        };
        if let Some(wait) = wait.or(direction.is_none().then_some(0.0)) {
            self.repeating = direction.map(|key| (key, now + wait));
        }
        let moved = direction
            .filter(|_| wait.is_some())
            .map(|key| if lacks_focus && arrows.contains(&key) { Key::Tab } else { key });
        let fixed = [
            (PadAction::Confirm, Modifiers::NONE, Key::Enter),
            (PadAction::Back, Modifiers::NONE, Key::Escape),
            (PadAction::Next, Modifiers::NONE, Key::Tab),
            (PadAction::Previous, Modifiers::SHIFT, Key::Tab),
        ];
        let pressed = fixed.into_iter().filter(|(action, ..)| frame.has_pressed(*action));
        pressed.map(|(_, modifiers, key)| (modifiers, key)).chain(moved.map(|key| (Modifiers::NONE, key))).collect()
    }
}

impl egui::Plugin for Shared {
    fn debug_name(&self) -> &'static str {
        "gamepad"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let (has_focus, clock) = (ctx.memory(|memory| memory.focused().is_some()), ctx.input(|input| input.time));
        let mut state = self.0.lock();
        // The first direction only wakes the focus, which then goes to the likeliest control.
        let lacks_focus = !has_focus && state.frame.is_in_use;
        state.begin_frame(input);
        if state.frame.used_for != Use::Screens {
            state.repeating = None;
            return;
        }
        let now = input.time.unwrap_or(clock + f64::from(input.predicted_dt));
        for (modifiers, key) in state.keys(now, lacks_focus) {
            let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
            input.events.extend([true, false].map(event));
        }
    }

    fn on_end_pass(&mut self, ui: &mut egui::Ui) {
        let is_repeating = self.0.lock().repeating.is_some();
        if is_repeating {
            ui.ctx().request_repaint_after_secs(REPEAT[1] as f32 / 2.0);
        }
    }
}
