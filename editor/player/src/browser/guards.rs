//! Keeping the browser from acting on an app's keys, and from leaving a page unasked.

use std::cell::Cell;

use egui::{Key, Modifiers};
use wasm_bindgen::convert::FromWasmAbi;
use wasm_bindgen::prelude::*;
use web_sys::{BeforeUnloadEvent, KeyboardEvent};

/// Says whether the app acts on a key, so that the browser must not.
pub type OwnKeys = fn(Modifiers, Key) -> bool;

thread_local! {
    static ASKS_BEFORE_LEAVING: Cell<bool> = const { Cell::new(false) };
    static HAS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

/// While this is on, the browser asks before it closes, reloads or leaves the page.
pub fn ask_before_leaving(is_on: bool) {
    ASKS_BEFORE_LEAVING.set(is_on);
}

/// An app that has stopped needs its keys no more, and the way on is to reload its page.
pub(super) fn stand_down() {
    HAS_STOPPED.set(true);
}

pub(super) fn install(is_own: OwnKeys) -> Result<(), JsValue> {
    // eframe prevents the default of a few fixed keys, and asks `should_prevent_default` about no other.
    listen("keydown", move |event: KeyboardEvent| {
        if !HAS_STOPPED.get() && key_of(&event).is_some_and(|key| is_own(modifiers_of(&event), key)) {
            event.prevent_default();
        }
    })?;
    listen("beforeunload", |event: BeforeUnloadEvent| {
        if !HAS_STOPPED.get() && ASKS_BEFORE_LEAVING.get() {
            event.prevent_default();
        }
    })
}

/// Listens to events on their way down from the window, since eframe lets none bubble up again.
fn listen<E: FromWasmAbi + 'static>(kind: &str, hear: impl Fn(E) + 'static) -> Result<(), JsValue> {
    let listener = Closure::<dyn Fn(E)>::new(hear).into_js_value();
    let window = web_sys::window().ok_or("there is no page")?;
    window.add_event_listener_with_callback_and_bool(kind, listener.unchecked_ref(), true)
}

/// An event's key as eframe reads it: by its letter or, in a layout of another script, by its place.
fn key_of(event: &KeyboardEvent) -> Option<Key> {
    Key::from_name(&event.key()).or_else(|| Key::from_name(&event.code()))
}

fn modifiers_of(event: &KeyboardEvent) -> Modifiers {
    Modifiers {
        alt: event.alt_key(),
        ctrl: event.ctrl_key(),
        shift: event.shift_key(),
        mac_cmd: event.meta_key(),
        command: event.ctrl_key() || event.meta_key(),
    }
}
