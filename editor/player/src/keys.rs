//! Keys by their place on the keyboard, so that W, A, S and D make a cross on any layout.
//!
//! A place is named after the key that an American keyboard has there. No platform tells us its layout, so what is
//! printed on a key is learned when it is first pressed.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};

use egui::{Context, Event, Key, RawInput};

thread_local! {
    static LEGENDS: RefCell<HashMap<Key, Key>> = RefCell::default();
}

/// The place of the key that an event is about. A key that types nothing goes by its meaning, since someone who has
/// made Caps Lock their Escape wants that here too.
pub fn place(event: &Event) -> Option<Key> {
    use Key::{ArrowDown, ArrowLeft, ArrowRight, ArrowUp, Backspace, Enter, Escape, Space, Tab};
    match *event {
        Event::Key {
            key: key @ (ArrowDown | ArrowLeft | ArrowRight | ArrowUp | Backspace | Enter | Escape | Space | Tab),
            ..
        } => Some(key),
        Event::Key { key, physical_key, .. } => Some(physical_key.unwrap_or(key)),
        _ => None,
    }
}

/// The place of a key that has just gone down, and is no part of a shortcut.
pub fn fresh_press(event: &Event) -> Option<Key> {
    place(event)
        .filter(|_| matches!(event, Event::Key { pressed: true, repeat: false, modifiers, .. } if !modifiers.command))
}

/// The letter that is printed on the key at a place, if that is known to be another than the place's name.
pub fn legend(place: Key) -> Option<&'static str> {
    LEGENDS.with_borrow(|legends| legends.get(&place).map(|key| key.symbol_or_name()))
}

/// The places of the keys that are held down.
#[derive(Default)]
struct Held(HashSet<Key>);

impl egui::Plugin for Held {
    fn debug_name(&self) -> &'static str {
        "keys by place"
    }

    fn input_hook(&mut self, _: &Context, input: &mut RawInput) {
        for event in &input.events {
            match (event, place(event)) {
                (Event::Key { key, pressed: true, .. }, Some(place)) => {
                    self.0.insert(place);
                    // The row of digits has them printed on it in every layout, if only for use with Shift.
                    let is_other = *key != place && !(Key::Num0..=Key::Num9).contains(&place);
                    LEGENDS.with_borrow_mut(|legends| {
                        if is_other { legends.insert(place, *key) } else { legends.remove(&place) }
                    });
                }
                (_, Some(place)) => drop(self.0.remove(&place)),
                // The window does not hear of a key that comes up while another has the focus.
                (Event::WindowFocused(false), _) => self.0.clear(),
                _ => {}
            }
        }
    }
}

/// The places of the keys that have gone down since this was first called, and are still held.
pub fn held(ctx: &Context) -> HashSet<Key> {
    ctx.plugin_or_default::<Held>().lock().0.clone()
}
