//! Gamepads in a browser, which tells of no change and so has to be asked again and again.

use egui::{Context, vec2};
use wasm_bindgen::prelude::*;
use web_sys::{Gamepad, GamepadButton};

use super::{Button, Family, Reading, feed};

const POLL_MILLISECONDS: i32 = 8;

/// Starts to listen to all pads. A browser shows a page a pad only once one of its buttons has been pressed.
pub fn switch_on(ctx: &Context) {
    let (ctx, Some(window)) = (ctx.clone(), web_sys::window()) else { return };
    let navigator = window.navigator();
    let poll = Closure::<dyn Fn()>::new(move || {
        // A page in a frame may be refused the pads.
        let pads = navigator.get_gamepads().unwrap_or_default();
        let pads = pads.iter().filter(JsValue::is_object).map(Gamepad::unchecked_from_js);
        feed(&ctx, pads.max_by(|a, b| a.timestamp().total_cmp(&b.timestamp())).map(|pad| reading(&pad)));
    });
    let poll = poll.into_js_value();
    drop(window.set_interval_with_callback_and_timeout_and_arguments_0(poll.unchecked_ref(), POLL_MILLISECONDS));
}

fn reading(pad: &Gamepad) -> Reading {
    let (id, buttons, axes) = (pad.id().to_lowercase(), pad.buttons(), pad.axes());
    // Chromium writes “Vendor: 054c”, and Firefox starts with “54c-” or “054c-”.
    let vendor = id.split_once("vendor: ").map_or(&*id, |(_, rest)| rest).split([' ', '-']).next().unwrap_or_default();
    let is_down = |button: &Button| {
        let state = buttons.get(*button as u32);
        state.is_object() && state.unchecked_into::<GamepadButton>().pressed()
    };
    let axis = |index| axes.get(index).as_f64().unwrap_or_default() as f32;
    Reading {
        family: Family::of_vendor(u16::from_str_radix(vendor, 16).unwrap_or_default()),
        down: Button::ALL.into_iter().filter(is_down).collect(),
        sticks: [vec2(axis(0), axis(1)), vec2(axis(2), axis(3))],
    }
}
