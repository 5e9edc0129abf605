//! Gamepads on Linux, read from the kernel's event devices. That needs no library, to build or to run.

use std::collections::HashMap;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;
use std::time::Duration;
use std::{fs, io, thread};

use egui::{Context, vec2};
use evdev::{AbsoluteAxisCode as Axis, Device, KeyCode};

use super::{Button, FIRM, Family, Reading, feed};

/// How often it looks for a pad that has been plugged in.
const SEARCH_INTERVAL: Duration = Duration::from_secs(2);

/// The kernel's codes in the order of [`Button::ALL`].
#[rustfmt::skip]
const CODES: [KeyCode; 16] = [
    KeyCode::BTN_SOUTH, KeyCode::BTN_EAST, KeyCode::BTN_WEST, KeyCode::BTN_NORTH,
    KeyCode::BTN_TL, KeyCode::BTN_TR, KeyCode::BTN_TL2, KeyCode::BTN_TR2,
    KeyCode::BTN_SELECT, KeyCode::BTN_START, KeyCode::BTN_THUMBL, KeyCode::BTN_THUMBR,
    KeyCode::BTN_DPAD_UP, KeyCode::BTN_DPAD_DOWN, KeyCode::BTN_DPAD_LEFT, KeyCode::BTN_DPAD_RIGHT,
];

/// Starts to listen to all pads, and to those that are plugged in later.
pub fn switch_on(ctx: &Context) {
    let ctx = ctx.clone();
    let search = move || {
        // Opening a device is slow, so each is tried again only once its file, or who may read that, has changed.
        let mut tried: HashMap<PathBuf, i64> = HashMap::new();
        let mut listeners: HashMap<PathBuf, thread::JoinHandle<()>> = HashMap::new();
        loop {
            listeners.retain(|_, listener| !listener.is_finished());
            for file in fs::read_dir("/dev/input").into_iter().flatten().flatten() {
                let (path, changed_at) = (file.path(), file.metadata().map_or(0, |it| it.ctime() ^ it.ctime_nsec()));
                let is_new =
                    !listeners.contains_key(&path) && tried.insert(path.clone(), changed_at) != Some(changed_at);
                let device =
                    (is_new && file.file_name().as_encoded_bytes().starts_with(b"event")).then(|| Device::open(&path));
                let is_pad =
                    |device: &Device| device.supported_keys().is_some_and(|keys| keys.contains(KeyCode::BTN_SOUTH));
                if let Some(pad) = device.and_then(Result::ok).filter(is_pad) {
                    let ctx = ctx.clone();
                    let listener =
                        thread::Builder::new().spawn(move || listen(pad, &ctx).unwrap_or_else(|_| feed(&ctx, None)));
                    listeners.extend(listener.ok().map(|listener| (path, listener)));
                }
            }
            thread::sleep(SEARCH_INTERVAL);
        }
    };
    // Without a thread, the game is played by keys.
    drop(thread::Builder::new().name("gamepads".into()).spawn(search));
}

/// Ends with an error when the pad is unplugged.
fn listen(mut pad: Device, ctx: &Context) -> io::Result<()> {
    let family = Family::of_vendor(pad.input_id().vendor());
    loop {
        let keys = pad.get_key_state()?;
        let share = |info: evdev::AbsInfo| {
            (info.value() as f32 - info.minimum() as f32) / (info.maximum() as f32 - info.minimum() as f32).max(1.0)
        };
        let axes: Vec<_> = pad.get_absinfo()?.map(|(axis, info)| (axis, share(info))).collect();
        feed(ctx, Some(reading(family, |code| keys.contains(code), &axes)));
        pad.fetch_events()?.for_each(drop);
    }
}

/// Each of the `axes` that the pad has is given from 0 to 1.
fn reading(family: Family, is_down: impl Fn(KeyCode) -> bool, axes: &[(Axis, f32)]) -> Reading {
    let share = |wanted| axes.iter().find(|(axis, _)| *axis == wanted).map(|(_, share)| *share);
    let centred = |axis| share(axis).map_or(0.0, |share| share * 2.0 - 1.0);
    // Most pads have their triggers on the Z axes. One without RX has its right stick there, and its triggers as pedals.
    let [right_x, right_y, left_trigger, right_trigger] = match share(Axis::ABS_RX) {
        Some(_) => [Axis::ABS_RX, Axis::ABS_RY, Axis::ABS_Z, Axis::ABS_RZ],
        None => [Axis::ABS_Z, Axis::ABS_RZ, Axis::ABS_BRAKE, Axis::ABS_GAS],
    };
    let mut codes = CODES;
    if family == Family::Xbox {
        // Their driver goes by the letters X and Y, which the kernel takes for the other two places.
        codes.swap(Button::West as usize, Button::North as usize);
    }
    let by_axis = [
        (Button::LeftTrigger, share(left_trigger).unwrap_or_default()),
        (Button::RightTrigger, share(right_trigger).unwrap_or_default()),
        (Button::Up, -centred(Axis::ABS_HAT0Y)),
        (Button::Down, centred(Axis::ABS_HAT0Y)),
        (Button::Left, -centred(Axis::ABS_HAT0X)),
        (Button::Right, centred(Axis::ABS_HAT0X)),
    ];
    let is_pushed = |button: Button| by_axis.iter().any(|(own, push)| *own == button && *push > FIRM);
    let down = Button::ALL.into_iter().filter(|button| is_down(codes[*button as usize]) || is_pushed(*button));
    let sticks = [[Axis::ABS_X, Axis::ABS_Y], [right_x, right_y]].map(|[x, y]| vec2(centred(x), centred(y)));
    Reading { family, down: down.collect(), sticks }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pads_of_both_layouts_give_their_buttons_by_place() {
        let wired = [(Axis::ABS_X, 1.0), (Axis::ABS_RX, 0.0), (Axis::ABS_RZ, 0.9), (Axis::ABS_HAT0Y, 0.0)];
        let xbox = reading(Family::Xbox, |code| code == KeyCode::BTN_NORTH, &wired);
        assert_eq!(xbox.down, [Button::West, Button::RightTrigger, Button::Up]);
        assert_eq!(xbox.sticks, [vec2(1.0, 0.0), vec2(-1.0, 0.0)]);

        let with_pedals = [(Axis::ABS_Z, 0.5), (Axis::ABS_RZ, 1.0), (Axis::ABS_BRAKE, 1.0), (Axis::ABS_GAS, 0.0)];
        let other = reading(Family::PlayStation, |code| code == KeyCode::BTN_NORTH, &with_pedals);
        assert_eq!((&other.down[..], other.sticks[1]), (&[Button::North, Button::LeftTrigger][..], vec2(0.0, 1.0)));
    }
}
