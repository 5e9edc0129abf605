//! Two windows of one game, which share their storage as two tabs of a browser do.

use std::fs;
use std::path::Path;

use egui::Key;
use roguewright_engine::{Game, Profile};
use roguewright_files::TEMPLATES;
use serde_json::{Value, json};

use super::{Playing, game, inputs, kept};

/// Each turn that is ended scores 10 and is counted in the profile. The hero falls after the third.
fn scoring() -> Game {
    game(TEMPLATES[0], |game| {
        game["heroes"]["hero"]["health"] = 3.into();
        game["enemies"]["rat"]["moves"] = json!([{ "name": "Bite", "program": [{ "kind": "damage", "amount": 1 }] }]);
        game["variables"] = json!({
            "turns": { "name": "Turns ended", "lasts": "profile", "shared": true, "on_profile_page": true },
            "luck": { "name": "Luck", "lasts": "profile", "shared": true, "starts_at": 7 },
        });
        game["rules"] = json!([{ "kind": "trigger", "event": "turn_end", "program": [
            { "kind": "add_score", "amount": 10 },
            { "kind": "change_variable", "variable": "turns", "by": 1 },
        ] }]);
    })
}

/// The best score, and how many turns have been ended.
fn profile(game: &Game, folder: &Path) -> (i64, i64) {
    let profile = Profile::load(game, &kept(folder, "profile.json")).unwrap();
    (profile.best_score, profile.variables["turns"].floor())
}

#[test]
fn a_window_left_on_the_title_screen_writes_nothing_and_goes_on_from_the_newer_run() {
    let (game, folder) = (scoring(), tempfile::tempdir().unwrap());
    let mut first = Playing::start(&game, folder.path());
    first.click("New run").key(Key::E);
    let [mut closed, mut used] = [(); 2].map(|()| Playing::start(&game, folder.path()));
    first.key(Key::E);
    closed.close();
    assert_eq!((profile(&game, folder.path()), inputs(&game, folder.path())), ((20, 2), 2));
    assert!(used.click("Continue").shows("20 points"));
    used.key(Key::E);
    assert_eq!((profile(&game, folder.path()), inputs(&game, folder.path())), ((30, 3), 3));
}

#[test]
fn a_window_that_is_behind_in_the_same_run_catches_up_and_makes_no_move() {
    let (game, folder) = (scoring(), tempfile::tempdir().unwrap());
    let mut behind = Playing::start(&game, folder.path());
    behind.click("New run");
    Playing::start(&game, folder.path()).click("Continue").key(Key::E).key(Key::E);
    let saved = kept(folder.path(), "save.json");
    assert!(behind.key(Key::E).shows("in another window"));
    assert_eq!(kept(folder.path(), "save.json"), saved);
    assert!(behind.click("Continue").shows("20 points"));
}

#[test]
fn real_time_that_goes_on_in_an_overtaken_window_is_not_saved_over_the_newer_run() {
    let (game, folder) = (game(TEMPLATES[2], |_| {}), tempfile::tempdir().unwrap());
    let mut behind = Playing::start(&game, folder.path());
    behind.click("New run").click("Begin");
    Playing::start(&game, folder.path()).click("New run").click("Give it up");
    let saved = kept(folder.path(), "save.json");
    behind.close();
    assert_eq!(kept(folder.path(), "save.json"), saved);
}

#[test]
fn a_run_in_an_older_window_builds_on_the_newer_profile() {
    let (game, folder) = (scoring(), tempfile::tempdir().unwrap());
    let mut older = Playing::start(&game, folder.path());
    Playing::start(&game, folder.path()).click("New run").key(Key::E).key(Key::E).key(Key::E);
    older.click("New run").key(Key::E);
    assert_eq!(profile(&game, folder.path()), (30, 4));
    assert!(older.click("Menu").click("Recordings").shows("run 1") && older.shows("run 2"));
    assert!(older.click("Back").click("Profile").shows("Turns ended") && !older.shows("Luck"));
}

#[test]
fn an_older_window_asks_before_it_replaces_a_run_that_it_has_never_seen() {
    let (game, folder) = (scoring(), tempfile::tempdir().unwrap());
    let mut older = Playing::start(&game, folder.path());
    Playing::start(&game, folder.path()).click("New run").key(Key::E);
    assert!(older.key(Key::Enter).shows("10 points"));
    assert!(older.click("Menu").click("New run").shows("Give up this run?"));
}

#[test]
fn a_best_score_that_could_not_be_saved_is_joined_with_the_newer_profile() {
    let (game, folder) = (scoring(), tempfile::tempdir().unwrap());
    let obstacle = folder.path().join("game_test");
    fs::write(&obstacle, "A file is where the folder should be.").unwrap();
    let mut unlucky = Playing::start(&game, folder.path());
    unlucky.click("New run").key(Key::E).key(Key::E);
    fs::remove_file(&obstacle).unwrap();
    Playing::start(&game, folder.path()).click("New run").key(Key::E);
    let saved = kept(folder.path(), "save.json");
    unlucky.close();
    assert_eq!((profile(&game, folder.path()), kept(folder.path(), "save.json")), ((20, 1), saved));
}

#[test]
fn each_window_changes_only_the_settings_that_were_changed_in_it() {
    let (game, folder) = (game(TEMPLATES[2], |_| {}), tempfile::tempdir().unwrap());
    let [mut first, mut second, mut third] = [(); 3].map(|()| Playing::start(&game, folder.path()));
    second.click("Settings");
    first.click("Settings").click("Key for Up").key(Key::I);
    second.click_like("75%");
    third.click("New run");
    let notes: Value = kept(folder.path(), "player.json").parse().unwrap();
    assert_eq!(
        [&notes["keys"]["up"], &notes["zoom"], &notes["runs"][0]["number"]],
        [&json!("i"), &json!(75), &json!(1)]
    );
}
