//! Reading openings and endings, and seeing what is said in a battle.

use egui::Key;
use roguewright_engine::Game;
use roguewright_files::TEMPLATES;
use serde_json::json;

use super::{Playing, game, inputs};

/// One act of one fight, which the first card wins.
fn tale() -> Game {
    game(TEMPLATES[0], |game| {
        let page = |text: &str| json!({ "story": text });
        game["opening"] = json!([page("Long ago.\n\nFar away."), page("And then.")]);
        game["victory"] = json!([page("Ever after.")]);
        game["acts"] = json!({ "road": {
            "maps": ["road"], "ordinary": ["first_fight"],
            "opening": [page("The road begins.")], "ending": [page("The road ends.")],
        } });
        let stops = json!([{ "place": "battle", "floor": 1, "column": 1 }]);
        game["map_rules"] = json!({ "road": { "generator": "drawn", "stops": stops } });
        game["places"] = json!({ "battle": { "program": [{ "kind": "fight" }] } });
        game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
        game["enemies"]["rat"]["health"] = 1.into();
    })
}

#[test]
fn pages_are_turned_by_pointer_and_by_keys_and_are_no_inputs() {
    let (game, folder) = (tale(), tempfile::tempdir().unwrap());
    let mut playing = Playing::start(&game, folder.path());
    assert!(playing.click("New run").shows("Long ago.\n\nFar away.") && !playing.shows("Go to Battle"));
    assert!(playing.click("Continue").shows("And then.") && playing.key(Key::Backspace).shows("Long ago."));
    assert!(playing.key(Key::Space).key(Key::Enter).shows("The road begins."));
    playing.key(Key::Enter).click("Go to Battle, floor 1");
    assert_eq!(inputs(&game, folder.path()), 1);

    assert!(playing.key(Key::Num1).key(Key::Num1).wait().wait().click("Continue").shows("The road ends."));
    assert!(playing.click("Continue").shows("Ever after.") && !playing.shows("Play again"));
    assert!(playing.click("Continue").shows("Play again"));
}

#[test]
fn a_story_can_be_skipped_and_does_not_come_again_after_loading() {
    let (game, folder) = (tale(), tempfile::tempdir().unwrap());
    assert!(Playing::start(&game, folder.path()).click("New run").key(Key::Escape).shows("Go to Battle"));
    let mut again = Playing::start(&game, folder.path());
    assert!(again.click("Continue").shows("Go to Battle") && !again.shows("Long ago."));
}

#[test]
fn a_line_is_a_bubble_for_a_while_and_stays_in_the_log() {
    let game = game(TEMPLATES[0], |game| game["enemies"]["rat"]["entry_line"] = "Mine!".into());
    let folder = tempfile::tempdir().unwrap();
    let mut playing = Playing::start(&game, folder.path());
    assert!(playing.click("New run").shows("Mine!"));
    assert!(!playing.wait().wait().wait().shows("Mine!"));
    assert!(playing.key(Key::L).shows("Rat says “Mine!”"));
}
