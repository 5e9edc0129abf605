//! Gamepads on Windows and macOS, through gilrs.

use std::thread;

use egui::{Context, vec2};
use gilrs::{Axis, Gamepad, GilrsBuilder};

use super::{Button, Family, Reading, feed};

/// The buttons of gilrs in the order of [`Button::ALL`].
#[rustfmt::skip]
const BUTTONS: [gilrs::Button; 16] = {
    use gilrs::Button::*;
    [
        South, East, West, North,
        LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2,
        Select, Start, LeftThumb, RightThumb,
        DPadUp, DPadDown, DPadLeft, DPadRight,
    ]
};

/// Starts to listen to all pads, and to those that are plugged in later.
pub fn switch_on(ctx: &Context) {
    let ctx = ctx.clone();
    let listen = move || {
        let Ok(mut pads) = GilrsBuilder::new().build() else { return };
        feed(&ctx, pads.gamepads().next().map(|(_, pad)| reading(&pad)));
        loop {
            if let Some(event) = pads.next_event_blocking(None) {
                feed(&ctx, pads.connected_gamepad(event.id).map(|pad| reading(&pad)));
            }
        }
    };
    // Without a thread, the game is played by keys.
    drop(thread::Builder::new().name("gamepads".into()).spawn(listen));
}

fn reading(pad: &Gamepad<'_>) -> Reading {
    let sticks = [[Axis::LeftStickX, Axis::LeftStickY], [Axis::RightStickX, Axis::RightStickY]];
    Reading {
        family: Family::of_vendor(pad.vendor_id().unwrap_or_default()),
        down: Button::ALL.into_iter().filter(|button| pad.is_pressed(BUTTONS[*button as usize])).collect(),
        sticks: sticks.map(|[x, y]| vec2(pad.value(x), -pad.value(y))),
    }
}
