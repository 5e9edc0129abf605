//! Gamepads, and keyboards of other layouts.

use egui::{Event, Modifiers, Vec2, vec2};
use roguewright_player::gamepad::{self, Button, Family, Reading};

use super::*;

impl Playing {
    fn hold(&mut self, down: &[Button], sticks: [Vec2; 2]) -> &mut Self {
        gamepad::feed(&self.0.ctx, Some(Reading { family: Family::Xbox, down: down.into(), sticks }));
        self
    }

    /// So short that no frame sees the button down.
    fn push(&mut self, button: Button) -> &mut Self {
        self.hold(&[button], Default::default()).hold(&[], Default::default()).0.step();
        self.wait()
    }

    /// Moves the focus on until it is on a control of this name, and presses that.
    fn pad_to(&mut self, start: &str) -> &mut Self {
        for _ in 0..60 {
            if self.focused().starts_with(start) {
                return self.push(Button::South);
            }
            self.push(Button::RightBumper);
        }
        unreachable!("the pad does not reach {start} among {:?}", self.buttons())
    }

    fn hero_place(&self) -> String {
        self.0.get_by_label_contains("with the hero at").accesskit_node().label().unwrap()
    }
}

#[test]
fn a_gamepad_plays_a_run_from_the_title_screen_to_its_reward() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(
        &with_a_reward(json!([{ "kind": "offer_resource", "resource": "gold", "amount": 9 }])),
        folder.path(),
    );
    playing.pad_to("New run").push(Button::South);
    assert!(playing.push(Button::North).buttons().contains(&"Close".into()), "{:?}", playing.buttons());
    assert!(playing.push(Button::East).push(Button::West).wait().shows("32/40"));
    assert!(playing.pad_to("Strike").push(Button::South).wait().shows("Gold"));
    assert!(playing.push(Button::Start).shows("Compendium"));
}

#[test]
fn right_goes_through_a_whole_hand_whatever_stands_above_it() {
    let game = game(TEMPLATES[0], |game| {
        game["statuses"] = json!({ "rot": {} });
        game["enemies"]["rat"]["statuses"] = json!({ "rot": 1 });
        game["encounters"]["first_fight"]["enemies"] =
            json!([{ "enemy": "rat" }, { "enemy": "rat" }, { "enemy": "rat" }]);
    });
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(&game, folder.path());
    playing.pad_to("New run").wait();
    let names = [(); 5].map(|()| {
        let name = playing.focused();
        playing.push(Button::Right);
        name
    });
    assert!(names.iter().all(|name| name.starts_with("Strike") || name.starts_with("Defend")), "{names:?}");
    assert_eq!(playing.focused(), "End turn");
}

#[test]
fn a_stick_walks_outside_its_dead_zone_and_a_button_can_be_bound_anew() {
    let hurt = json!([{ "kind": "damage", "amount": 1, "target": { "kind": "me" } }]);
    let game = game(TEMPLATES[2], |game| {
        game["heroes"]["scout"]["rules"] =
            json!([{ "kind": "ability", "name": "Hop", "key": "space", "program": hurt }]);
        game["heroes"]["scout"]["health"] = 9.into();
    });
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(&game, folder.path());
    playing.pad_to("Settings").pad_to("Button for Ability 1").push(Button::North);
    let stored = kept(folder.path(), "player.json").parse::<Value>().unwrap();
    assert_eq!(stored["gamepad"]["buttons"], json!({ "switch": "east", "slot1": "north" }));

    let start = playing.push(Button::East).pad_to("New run").push(Button::South).hero_place();
    assert_eq!(playing.hold(&[], [vec2(0.15, 0.0), Vec2::ZERO]).wait().hero_place(), start);
    assert_ne!(playing.hold(&[], [vec2(0.9, 0.2), Vec2::ZERO]).wait().hero_place(), start);
    assert!(playing.push(Button::East).shows("9/9") && playing.push(Button::North).shows("8/9"));
    assert!(playing.push(Button::Start).shows("Left stick") && !playing.push(Button::Start).shows("Paused"));
}

#[test]
fn keys_go_by_their_place_and_are_named_by_what_is_printed_on_them() {
    let (game, folder) =
        (game(TEMPLATES[2], |game| game["keys"] = json!({ "left": "a" })), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    let start = playing.click("New run").click("Begin").hero_place();
    // A French keyboard has A and Q in each other's places.
    let mut press = |key, place| {
        for pressed in [true, false] {
            playing.0.event(Event::Key {
                key,
                physical_key: Some(place),
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            });
            playing.wait();
        }
        playing.hero_place()
    };
    assert_eq!(press(Key::A, Key::Q), start);
    assert_ne!(press(Key::Q, Key::A), start);
    assert!(playing.click("Pause").shows("Up, Q, Down, Right"));
}
