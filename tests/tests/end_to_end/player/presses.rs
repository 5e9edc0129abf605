//! No click or key acts on a control that the player has not seen.

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::Queryable;
use roguewright_files::TEMPLATES;
use serde_json::json;

use super::{Playing, game, inputs, with_a_reward};

/// Ten frames a second.
const QUICK: f32 = 0.1;

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn click(pos: Pos2) -> Vec<Event> {
    vec![Event::PointerMoved(pos), button(pos, true), button(pos, false)]
}

fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

fn tap(tapped: Key) -> Vec<Event> {
    vec![key(tapped, true), key(tapped, false)]
}

impl Playing {
    fn place_of(&self, label: &str) -> Pos2 {
        self.0.query_all_by_label_contains(label).last().unwrap().rect().center()
    }

    /// One frame for each list of events, and then time enough to look.
    fn frames(&mut self, frames: impl IntoIterator<Item = Vec<Event>>) -> &mut Self {
        for events in frames {
            self.0.input_mut().events.extend(events);
            self.0.step();
        }
        self.wait()
    }
}

#[test]
fn a_double_press_ends_one_turn_however_it_falls_into_frames() {
    let game = game(TEMPLATES[0], |game| game["heroes"]["hero"]["health"] = 999.into());
    // In the slow window, each frame takes longer than a double click does.
    for seconds in [QUICK, 0.6] {
        let folder = tempfile::tempdir().unwrap();
        let mut playing = Playing::with_frames_of(seconds, &game, folder.path());
        let at = playing.click("New run").place_of("End turn");
        let presses = [
            vec![click(at), click(at)],
            vec![click(at), vec![], click(at + egui::vec2(3.0, 2.0))],
            vec![[click(at), vec![button(at, true)]].concat(), vec![button(at, false)]],
            vec![tap(Key::E), vec![], tap(Key::E)],
            // The second press is held for a second, and the system repeats it.
            [vec![tap(Key::E)], vec![vec![key(Key::E, true)]; 10], vec![vec![key(Key::E, false)]]].concat(),
        ];
        for (turns, frames) in (1..).zip(presses) {
            playing.frames(frames);
            assert_eq!(inputs(&game, folder.path()), turns, "{seconds} seconds for a frame");
        }
    }
}

#[test]
fn enter_held_on_a_focused_button_ends_one_turn() {
    let (game, folder) = (game(TEMPLATES[0], |_| {}), tempfile::tempdir().unwrap());
    let mut playing = Playing::with_frames_of(QUICK, &game, folder.path());
    playing.click("New run").0.get_by_role_and_label(Role::Button, "End turn").focus();
    playing.wait().frames(vec![vec![key(Key::Enter, true)]; 12]);
    assert_eq!(inputs(&game, folder.path()), 1);
}

#[test]
fn a_quick_player_who_presses_something_else_is_not_held_up() {
    let game = game(TEMPLATES[0], |game| game["heroes"]["hero"]["deck"] = json!({ "defend": 10 }));
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::with_frames_of(QUICK, &game, folder.path());
    let end_turn = playing.click("New run").place_of("End turn");
    playing.frames([tap(Key::Num1), tap(Key::Num2), click(end_turn), tap(Key::Num1)]);
    // The last key has no card to pick yet, and hurries the enemy's turn.
    assert_eq!(inputs(&game, folder.path()), 3);
    playing.wait();
    // But the card that slides into the place of the one that was played has not been seen there.
    playing.frames([tap(Key::Num1), tap(Key::Num1)]);
    assert_eq!(inputs(&game, folder.path()), 4);
}

#[test]
fn a_double_click_on_continue_takes_no_reward() {
    let (game, folder) =
        (with_a_reward(json!([{ "kind": "offer_card", "card": "defend" }])), tempfile::tempdir().unwrap());
    let mut playing = Playing::with_frames_of(QUICK, &game, folder.path());
    let at = playing.win_the_fight().place_of("Continue");
    playing.frames([click(at), vec![], click(at)]);
    assert!(playing.shows("Leave the rest"));
    // The card does lie there, for a click that is meant.
    assert!(!playing.frames([click(at)]).shows("Leave the rest"));
}

#[test]
fn a_double_click_in_the_menu_goes_one_screen_on() {
    let (game, folder) =
        (game(TEMPLATES[0], |game| game["theme"] = json!({ "credits": "By us." })), tempfile::tempdir().unwrap());
    let mut playing = Playing::with_frames_of(QUICK, &game, folder.path());
    let at = playing.click("Credits").place_of("Back");
    assert!(playing.frames([click(at), vec![], click(at)]).shows("Quit"));
    assert!(!playing.frames([click(at)]).shows("Quit"));
}

#[test]
fn what_interrupts_real_time_is_not_dismissed_by_a_key_that_was_being_mashed() {
    let speech =
        json!([{ "kind": "after_seconds", "seconds": 2, "program": [{ "kind": "say", "text": "Read this." }] }]);
    let game = game(TEMPLATES[2], |game| {
        game["rules"] = json!([{ "kind": "trigger", "event": "room_entered", "program": speech }])
    });
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::with_frames_of(QUICK, &game, folder.path());
    playing.click("New run").frames([tap(Key::Enter)]);
    while !playing.shows("Read this.") {
        assert!(playing.0.ctx.cumulative_frame_nr() < 200);
        playing.0.step();
    }
    assert!(playing.frames([tap(Key::E)]).shows("Read this."));
    assert!(!playing.frames([tap(Key::E)]).shows("Read this."));
}
