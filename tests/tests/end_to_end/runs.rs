//! Runs in the studio: playing their screens, keeping their files, and editing their maps.

use std::fs;

use egui::Role;
use egui_kittest::kittest::{By, Queryable};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::window::Window;

fn step(kind: &str, field: &str, id: &str) -> Value {
    json!({ "kind": kind, field: id })
}

/// The blank game, with one road that leads through every kind of scene.
fn road() -> (Window, TempDir) {
    let mut game: Value = include_str!("../../../samples/templates/blank.rogue.json").parse().unwrap();
    let places = ["battle", "stall", "shrine", "bench"];
    let stops = (1..).zip(places).map(|(floor, place)|
        json!({ "place": place, "floor": floor, "column": 1, "to": if floor < 4 { json!([1]) } else { json!([]) } }));
    let part =
        |amount| json!({ "part": true, "cost": { "energy": 1 }, "program": [{ "kind": "damage", "amount": amount }] });
    let more = json!({
        "acts": { "road": { "maps": ["road"], "ordinary": ["first_fight"] } },
        "map_rules": { "road": { "generator": "drawn", "stops": stops.collect::<Vec<_>>() } },
        "places": {
            "battle": { "program": [{ "kind": "fight" }, step("offer_reward", "reward", "loot")] },
            "stall": { "program": [step("open_shop", "shop", "stall")] },
            "shrine": { "program": [step("start_event", "event", "shrine")] },
            "bench": { "program": [step("open_workbench", "workbench", "bench")] },
        },
        "rewards": { "loot": { "program": [{ "kind": "offer_resource", "amount": 30, "resource": "gold" },
            step("offer_card", "card", "edge")] } },
        "shops": { "stall": { "currency": "gold", "stock": [{ "kind": "offer_card", "card": "spike", "price": 20 },
            { "kind": "offer_item", "item": "tonic", "price": 5 }] } },
        "items": { "tonic": { "usable": "at_any_time",
            "program": [{ "kind": "raise_max", "amount": 2, "resource": "health" }] } },
        "events": { "shrine": { "options": [
            { "label": "Bribe", "cost": { "gold": 50 } },
            { "label": "Pray",
                "program": [{ "kind": "page", "story": "It listens.", "options": [{ "label": "Rise" }] }] },
        ] } },
        "workbenches": { "bench": { "makes": "gadget" } },
        "progression": { "medal": { "when": true } },
    });
    game.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    (game["cards"]["edge"], game["cards"]["spike"]) = (part(4), part(3));
    game["cards"]["gadget"] =
        json!({ "cost": { "energy": step("parts_cost", "resource", "energy") }, "program": [{ "kind": "run_parts" }] });
    game["resources"]["gold"] = json!({ "lasting": true });
    (game["heroes"]["hero"]["deck"], game["enemies"]["rat"]["health"]) = (json!({ "strike": 5 }), json!(6));
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("road.rogue.json"), game.to_string()).unwrap();
    window.open(&folder.path().join("road.rogue.json"));
    (window, folder)
}

impl Window {
    /// Takes the offer, or picks the card, whose name starts like this.
    fn take(&mut self, start: &str) -> &mut Self {
        self.0
            .get(
                By::new()
                    .role(Role::ListBoxOption)
                    .predicate(|node| node.label().is_some_and(|label| label.starts_with(start))),
            )
            .click();
        self.settle()
    }

    fn win_the_first_fight(&mut self) -> &mut Self {
        self.click("Play")
            .click("Start the run")
            .click("Go to Battle, floor 1")
            .click_like("Strike: ")
            .click_like("Rat, ")
            .click("Continue")
    }
}

#[test]
fn a_run_is_played_through_a_fight_a_reward_a_shop_an_event_and_a_workbench() {
    let (mut window, _folder) = road();
    window.win_the_first_fight().take("30 Gold").take("Edge: ");
    assert!(window.click("Go to Stall, floor 2").take("Spike: ").take("Tonic: ").shows("5 Gold"));
    assert!(window.click("Tonic").click("Use").shows("40/42 health"));
    window.click("Leave").click("Go to Shrine, floor 3");
    assert!(window.shows("Bribe: Not enough Gold.") && window.click_like("Pray:").shows("It listens."));
    window.click_like("Rise:").click("Go to Bench, floor 4").take("Spike: ").take("Edge: ");
    assert!(window.shows("Makes Spike + Edge: Deal 3 damage. Deal 4 damage."));
    assert!(window.click("Craft").click("Look through the deck").shows("Spike + Edge: "));
    window.click("Close").click("Leave");
    assert!(window.shows("The run is won.") && window.shows("Unlocked: Medal"));
}

#[test]
fn a_run_is_saved_and_resumed_and_a_damaged_save_is_left_as_it_is() {
    let (mut window, folder) = road();
    let [save, recording] = ["run.save.json", "run.recording.json"].map(|name| folder.path().join(name));
    window.win_the_first_fight().take("30 Gold").click("Run").menu_item("Save the run…").choose_file(&save);
    window.click("Run").menu_item("Save the recording…").choose_file(&recording);
    for (command, file) in [("Resume a saved run…", &save), ("Watch a recording…", &recording)] {
        assert!(!window.click("Restart").shows("30 Gold"));
        // A recording takes its time to play.
        window.click("Run").menu_item(command).choose_file(file).0.run_steps(200);
        assert!(window.settle().shows("30 Gold") && window.shows("Edge: "));
    }
    let damaged = fs::read_to_string(&save).unwrap().replace("\"now\": 30", "\"now\": 300");
    fs::write(&save, &damaged).unwrap();
    assert!(window.click("Run").menu_item("Resume a saved run…").choose_file(&save).shows("The save is damaged"));
    assert!(window.click("Close").shows("Edge: ") && fs::read_to_string(&save).unwrap() == damaged);
}

#[test]
fn a_run_on_a_map_goes_on_after_an_edit() {
    let (mut window, _folder) = road();
    window.win_the_first_fight().take("30 Gold").tab("Cards").click("Edge").click("Amount: 4").enter("9").click("Play");
    assert!(window.shows("Edge: Deal 9 damage.") && window.shows("30 Gold"));
}

#[test]
fn a_map_is_drawn_by_hand_and_says_what_is_wrong_with_it() {
    let (mut window, _folder) = road();
    window.tab("Map rules").click("Battle, floor 1").click("Add a stop on floor 2, column 2");
    assert!(window.shows("Battle on floor 2 leads nowhere."));
    assert!(window.click("Shrine, floor 3").shows("EACH OF 2 ROUTES HAS"));
    assert_eq!(window.at("/map_rules/road/stops/4"), json!({ "place": "battle", "floor": 2, "column": 2, "to": [1] }));
    window.click("Battle, floor 2").click("Remove the stop");
    assert!(window.at("/map_rules/road/stops/0/to") == json!([1]) && !window.shows("error"));
}

#[test]
fn a_generated_map_follows_its_rules_and_its_seed() {
    let stops = |window: &Window| {
        use egui_kittest::kittest::NodeT;
        window
            .0
            .query_all_by_label_contains(", floor ")
            .filter_map(|stop| stop.accesskit_node().label())
            .collect::<Vec<_>>()
    };
    let mut window = Window::new();
    let first = stops(window.click("Deckbuilder").tab("Map rules"));
    assert_ne!(stops(window.click("Next seed")), first);
    assert_eq!(stops(window.click("Previous seed")), first);
    assert!(window.click("Floors: 7").enter("9").shows(", floor 9"));
    assert!(window.click("Width from: 2").enter("8").shows("The width cannot be from 8 to"));
}

#[test]
fn the_matrix_shows_each_variant() {
    let mut window = Window::new();
    window.click("Blank").tab("Mutations").click("Add a mutation").enter("Dire").click("Extra health: 0").enter("5");
    assert!(window.shows("2 variants") && window.shows("Rat: Health 30") && window.shows("Dire Rat: Health 35"));
    assert!(window.click("Try it").shows("Dire Rat, 35 / 35 health"));
}

#[test]
fn each_hand_of_a_party_is_shown_before_the_turn_ends() {
    let mut game: Value = include_str!("../../../samples/templates/blank.rogue.json").parse().unwrap();
    game["run"] = json!({ "party_size": 2 });
    game["heroes"]["hero"]["deck"] = json!({ "strike": 5 });
    game["heroes"]["squire"] =
        json!({ "name": "Squire", "health": 30, "resources": { "energy": 3 }, "deck": { "defend": 5 } });
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("pair.rogue.json"), game.to_string()).unwrap();
    window.open(&folder.path().join("pair.rogue.json")).click("Play").click("New run…");
    window.click("Take a party of up to 2").click("Choose Squire").click("Start the run");
    assert!(window.shows("Strike: ") && !window.shows("End turn"));
    assert!(window.click("Next hero").shows("Defend: "));
    assert!(window.click("End turn").shows("Strike: ") && window.shows("Next hero"));
}
