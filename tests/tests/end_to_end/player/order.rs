//! A battle is shown in order, at the player's pace.

use egui::{Key, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use roguewright_engine::Game;
use roguewright_files::TEMPLATES;
use serde_json::json;

use super::{Playing, game, inputs};

/// Two rats bite for 8 each.
fn two_rats(health: i64) -> Game {
    game(TEMPLATES[0], |game| {
        game["heroes"]["hero"]["health"] = health.into();
        game["encounters"]["first_fight"]["enemies"] = json!([{ "enemy": "rat" }, { "enemy": "rat" }]);
    })
}

impl Playing {
    /// Ends the turn, and returns the hero's name in each frame for as long as that plays out, and just after.
    fn watch_the_enemies(&mut self, hurries: bool) -> Vec<String> {
        self.0.key_press(Key::E);
        self.0.step();
        let mut names = Vec::new();
        while names.is_empty() || self.is_playing_out() {
            assert!(names.len() < 100 && !self.shows("Defeat"));
            if hurries && names.len() == 1 {
                self.0.key_press(Key::Space);
            }
            self.0.step();
            names.extend(self.0.get_by_label_contains("Hero, ").accesskit_node().label());
        }
        names
    }
}

#[test]
fn each_blow_is_seen_before_the_ending_and_then_the_window_is_idle() {
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::with_frames_of(0.1, &two_rats(16), folder.path());
    let mut names = playing.click("New run").watch_the_enemies(false);
    names.dedup();
    assert_eq!(names, ["Hero, 16 / 16 health", "Hero, 8 / 16 health", "Hero, 0 / 16 health"]);
    assert!(playing.shows("Defeat"));
    playing.wait().wait().0.run();
}

#[test]
fn a_key_hurries_the_enemies_and_so_does_the_setting_which_lasts() {
    let (game, folder) = (two_rats(99), tempfile::tempdir().unwrap());
    let mut playing = Playing::with_frames_of(0.1, &game, folder.path());
    let usual = playing.click("New run").watch_the_enemies(false).len();
    let hurried = playing.wait().watch_the_enemies(true).len();
    assert_eq!(inputs(&game, folder.path()), 2);
    playing.wait().click("Menu").click("Settings").0.get_by_role_and_label(Role::Button, "Fastest").click();
    playing.wait();
    let fast = Playing::with_frames_of(0.1, &game, folder.path()).click("Continue").watch_the_enemies(false).len();
    assert!(2 * hurried < usual && 2 * fast < usual, "{usual}, {hurried} and {fast} frames");
}

#[test]
fn the_next_card_is_played_while_the_last_one_is_still_being_shown() {
    let game = game(TEMPLATES[0], |game| {
        let jab = json!({ "kind": "damage", "amount": 1 });
        game["cards"]["strike"]["program"] = json!([jab, jab, jab, jab, jab]);
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
    });
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::with_frames_of(0.05, &game, folder.path());
    playing.click("New run");
    // The first press picks a card, and the second plays it.
    for key in [Key::Num1, Key::Num1, Key::Num2] {
        playing.0.key_press(key);
        playing.0.step();
    }
    assert!(!playing.shows("Rat, 25 / 30"));
    playing.0.key_press(Key::Num2);
    playing.0.step();
    assert_eq!(inputs(&game, folder.path()), 2);
    assert!(playing.wait().wait().wait().shows("Rat, 20 / 30"));
}
