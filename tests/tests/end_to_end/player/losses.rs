//! Nothing that a player has is lost unasked, or said to be safe when it is not.

use std::fs;

use egui::{Key, ViewportCommand, ViewportEvent, ViewportId};
use roguewright_files::TEMPLATES;
use serde_json::json;

use super::{Playing, game, inputs, kept, with_a_reward};

#[test]
fn starting_again_in_a_room_asks_first() {
    let (game, folder) = (game(TEMPLATES[2], |_| {}), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    playing.click("New run");
    let saved = kept(folder.path(), "save.json");
    assert!(playing.key(Key::O).shows("Give up this run?"));
    for key in [Key::Enter, Key::Escape] {
        assert!(!playing.key(Key::O).key(key).shows("Give up this run?"));
        assert!(kept(folder.path(), "save.json") == saved && playing.shows("Ready?"));
    }
    assert!(playing.click("Begin").key(Key::Escape).click("Start again").shows("Give up this run?"));
    assert!(playing.click("Keep it").shows("Paused") && inputs(&game, folder.path()) > 0);
    playing.key(Key::O).click("Give it up");
    assert!(
        playing.shows("Ready?") && kept(folder.path(), "recordings/run-2.recording.json").contains("\"steps\": []")
    );
}

#[test]
fn a_new_run_or_a_tutorial_from_the_lobby_asks_first() {
    let (game, folder) = (game(roguewright_files::SAMPLES[0], |_| {}), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    playing.click("New run").click("Start the run").click("Menu").click("New run");
    let saved = kept(folder.path(), "save.json");
    let tutorial = playing.buttons().into_iter().find(|name| name.starts_with("Tutorial: ")).unwrap();
    for start in ["Start the run", &tutorial] {
        playing.click(start).click("Keep it");
        assert_eq!(kept(folder.path(), "save.json"), saved);
    }
    playing.click("Start the run").click("Give it up");
    assert_ne!(kept(folder.path(), "save.json"), saved);
}

#[test]
fn leaving_free_gold_asks_and_passing_up_a_card_does_not() {
    let game = with_a_reward(json!([
        { "kind": "offer_resource", "amount": 30, "resource": "gold" },
        { "kind": "offer_card", "card": "defend" },
    ]));
    let at_the_reward = |folder: &tempfile::TempDir| {
        let mut playing = Playing::start(&game, folder.path());
        assert!(playing.win_the_fight().click("Continue").click("Leave the rest").shows("•  30 Gold"));
        playing
    };
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert!(at_the_reward(&folders[0]).click("Leave it").shows("Victory"));
    assert!(at_the_reward(&folders[1]).click("Go back").click_like("30 Gold").click("Leave the rest").shows("Victory"));
}

#[test]
fn while_the_storage_fails_nothing_says_that_the_run_is_saved_and_quitting_asks() {
    let (game, folder) = (game(TEMPLATES[0], |_| {}), tempfile::tempdir().unwrap());
    let obstacle = folder.path().join("game_test");
    fs::write(&obstacle, "A file is where the folder should be.").unwrap();
    let mut playing = Playing::start(&game, folder.path());
    assert!(playing.click("New run").key(Key::E).shows("Your progress is not saved.") && !playing.shows("is saved"));

    playing.0.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    playing.0.step();
    assert!(playing.0.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose));
    playing.wait().click("Stay");

    // It is tried again with no further move.
    fs::remove_file(&obstacle).unwrap();
    playing.0.run_steps(24);
    assert!(!playing.shows("Your progress is not saved.") && !playing.shows("cannot be saved"));
    assert_eq!(inputs(&game, folder.path()), 1);
}

#[test]
fn a_save_of_an_earlier_release_is_left_whole_until_it_is_played() {
    let folder = tempfile::tempdir().unwrap();
    Playing::start(&game(TEMPLATES[0], |_| {}), folder.path()).click("New run");
    let saved = kept(folder.path(), "save.json");
    let smaller = game(TEMPLATES[0], |game| {
        game["cards"].as_object_mut().unwrap().remove("defend");
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
    });
    Playing::start(&smaller, folder.path()).click("Continue").click("Menu").close();
    assert_eq!(kept(folder.path(), "save.json"), saved);
}
