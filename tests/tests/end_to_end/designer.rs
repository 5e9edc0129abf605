//! The main job, from a sample to an exported game.

use egui::{Key, Modifiers};
use pollster::FutureExt;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_lab::{BotKind, Series, Version, WorkerPool, simulate};
use serde_json::{Value, json};

use crate::window::Window;

#[test]
fn a_designer_makes_a_status_and_a_card_fights_with_it_saves_and_exports() {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    window.click("Reference fights");

    window.tab("Statuses").click("New status").enter("Venom");
    window.click("Add a rule").enter("when you start a turn").click("Add a step inside").enter("lose health");
    window.click("Amount: 3").enter("stacks").click("Wears off: Never").option("At turn start");
    assert!(window.shows("At the start of the bearer's turn, the bearer loses 1 health for each stack."));

    window.tab("Cards").click("New card").enter("Fang");
    window.click("Add a step").enter("apply 3 venom");
    window.click("Add a step").enter("deal").click("Amount: 6").enter("4 + 2 * target.venom");
    let text = "Apply 3 Venom. Deal 4 damage, plus 2 for each Venom on the target.";
    assert!(window.shows(&format!("Preview of Fang: {text}")));

    // With twenty copies in a deck of thirty, the first hand has one.
    window.tab("Heroes").click("Add to Starting deck").enter("fang").click("Starting deck, Fang: 1").enter("20");
    window.click("Play");
    let before = window.health("Chanter");
    window.click_like("Fang: ").click_like("Chanter, ");
    assert_eq!(window.health("Chanter"), before - 10);
    assert!(window.shows("Venom 3") && window.shows("You play Fang on Chanter"));
    window.click("End turn");
    assert_eq!(window.health("Chanter"), before - 13);

    let [saved, exported] = ["fangs.rogue.json", "game.json"].map(|name| folder.path().join(name));
    window
        .click("File")
        .menu_item("Save")
        .choose_file(&saved)
        .click("Export")
        .choose("game.json")
        .click("Export…")
        .click("Export here");
    assert_eq!(std::fs::read_to_string(saved).unwrap(), window.text());
    let exported = std::fs::read_to_string(exported).unwrap();
    let game: Value = exported.parse().unwrap();
    let spans =
        game["cards"]["fang"]["rules_text"].as_array().unwrap().iter().map(|span| span["text"].as_str().unwrap());
    assert_eq!(spans.collect::<String>(), text);
    assert_eq!(game["heroes"]["basic"]["deck"]["fang"], 20);
    assert_eq!(
        game["cards"]["fang"]["program"][0],
        json!({ "kind": "apply_status", "amount": 3, "status": "venom", "target": { "kind": "chosen" } })
    );
    assert!(jsonschema::is_valid(&Packages::standard().json_schema().parse().unwrap(), &game));

    let game = Game::compile(&Document::parse(&exported).unwrap(), &Packages::standard()).unwrap();
    let series = Series { setup: Setup::new(1).with_encounter("chanter"), runs: 20, bot: BotKind::Random };
    assert_eq!(
        simulate(&Version::new(game), &series, &WorkerPool::new(None, &()).unwrap()).block_on().unwrap().wins,
        20
    );
}

#[test]
fn a_game_from_a_sample_has_its_own_id_and_a_copy_can_be_given_one() {
    let mut window = Window::new();
    let first = window.click("Reference fights").at("/id");
    let second = window.click("File").menu_item("New game or sample…").click("Reference fights").at("/id");
    assert_ne!(first, second);
    assert_eq!(window.click("File").menu_item("Make it a separate game…").click("Cancel").at("/id"), second);
    window.click("File").menu_item("Make it a separate game…").click("Give it its own id");
    assert!(window.at("/id").is_string() && window.at("/id") != second);
    assert_eq!(window.undo().at("/id"), second);
}

#[test]
fn changing_an_id_updates_every_use_in_one_step() {
    let mut window = Window::new();
    let before = window.click("Reference fights").text();
    window.tab("Statuses").click("Exposed").key(Key::F2).enter("open");
    assert_eq!(window.at("/cards/crack/program/1/status"), "open");
    assert!(!window.text().contains("exposed") && window.shows("No problems"));
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).text(), before);
    assert!(window.shows("Undone: change an id"));
    assert_eq!(window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z).at("/statuses/open/name"), "Exposed");
}

#[test]
fn deleting_shows_the_uses_first_and_errors_stop_play_and_export() {
    let mut window = Window::new();
    window.click("Blank").click("Entry menu").menu_item("Delete entry…");
    assert!(window.shows("Hero › Starting deck"));
    window.click("Delete").click("Export");
    assert!(window.shows("There is no card “strike”.") && !window.shows("Export…"));
    assert!(window.click("Play").shows("The game cannot be played yet"));
}

#[test]
fn a_scenario_is_written_fails_with_its_figures_and_follows_the_game() {
    let mut window = Window::new();
    window.click("Blank").tab("Scenarios").click("Add a scenario").enter("One strike");
    window.click("Add to Hand").enter("strike").click("Add an enemy").enter("rat");
    window.click("Add a line").enter("play").click("Add a line").enter("expect a number").click("Is: 1").enter("23");
    assert!(
        window.shows("It fails")
            && window.shows("Expected:\u{a0}23. Actual:\u{a0}24.")
            && window.shows("Rat takes 6 damage")
    );
    assert!(window.tab("Cards").click("Amount: 6").enter("7").shows("1 of 1 scenarios pass"));
}

#[test]
fn an_example_from_the_cookbook_arrives_as_one_step() {
    let mut window = Window::new();
    let before = window.click("Blank").text();
    window.click("Edit").menu_item("Insert from cookbook…").enter("venom");
    assert!(window.shows("It passes") && window.at("/statuses").is_object());
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).text(), before);
}

#[test]
fn fighters_are_picked_on_the_field_and_a_pick_can_be_taken_back() {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    let mut game: Value = include_str!("../../../samples/templates/blank.rogue.json").parse().unwrap();
    game["heroes"]["hero"]["deck"] = json!({ "strike": 1 });
    game["encounters"]["first_fight"]["enemies"] = json!([{ "enemy": "rat" }, { "enemy": "rat" }, { "enemy": "rat" }]);
    game["cards"]["strike"]["program"] = json!([
        { "kind": "choose", "from": { "kind": "enemies" }, "count": 2, "as": "picked" },
        { "kind": "damage", "amount": 6, "target": { "kind": "named_things", "name": "picked" } },
    ]);
    std::fs::write(folder.path().join("a.json"), game.to_string()).unwrap();
    window.open(&folder.path().join("a.json")).click("Play").click_like("Strike: ");
    for rat in [1, 2, 1, 3] {
        window.click_like(&format!("Rat {rat}, "));
    }
    window.click("Confirm");
    assert_eq!(["Rat 1", "Rat 2", "Rat 3"].map(|name| window.health(name)), [30, 24, 24]);
}
