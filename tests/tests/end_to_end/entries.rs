//! Finding, picking and deleting entries.

mod story;

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;
use serde_json::{Value, json};

use crate::window::Window;

#[test]
fn what_is_deleted_is_replaced_or_taken_out_everywhere_in_one_step() {
    let mut window = Window::new();
    let before = window.click("Reference fights").text();
    let deck = window.at("/heroes/basic/deck");
    window.click("Cut").click("Entry menu").menu_item("Delete entry…").choose("Use another in its place");
    window.write("crack").click("Delete");
    assert_eq!(window.at("/heroes/basic/deck/crack"), deck["cut"].as_i64().unwrap() + deck["crack"].as_i64().unwrap());
    assert!(window.shows("No problems") && window.at("/cards/cut").is_null());
    assert_eq!(window.undo().text(), before);
    window.tab("Statuses").click("Exposed").click("Entry menu").menu_item("Delete entry…");
    window.choose("Take them out, with the steps that need them").click("Delete");
    assert!(!window.text().contains("exposed") && window.shows("No problems"));
    assert_eq!(window.at("/cards/crack/program").as_array().unwrap().len(), 1);
}

#[test]
fn several_entries_are_tagged_drafted_duplicated_and_deleted() {
    let mut window = Window::new();
    window.click("Reference fights").tab("Tags").click("New tag").enter("Old").tab("Cards");
    let of_both = |window: &Window, field: &str| ["cut", "crack"].map(|id| window.at(&format!("/cards/{id}/{field}")));
    assert!(window.click("Cut").click_with(Modifiers::COMMAND, "Crack").shows("2 cards selected"));
    assert_eq!(of_both(window.click("Tags…").enter("old"), "tags"), [json!(["old"]), json!(["old"])]);
    assert_eq!(of_both(window.click("Make drafts"), "draft"), [true, true]);
    assert_eq!(of_both(window.click("Put in play"), "draft"), [Value::Null, Value::Null]);
    let before = window.text();
    window.click("Duplicate").click("More filters").menu_item("Never used").key(Key::Escape);
    assert!(window.shows("Crack copy") && !window.shows("Anyone"));
    window.click("Cut copy").click_with(Modifiers::SHIFT, "Crack copy").click("Delete…");
    assert_eq!(window.text(), before);
}

#[test]
fn a_problem_is_mended_from_the_list() {
    let mut window = Window::new();
    window.click("Blank").click_like("Cost, Energy: ").enter("9").click("1 warning");
    window.0.get_all_by_label("Make it 3.").last().unwrap().click();
    assert_eq!(window.settle().at("/cards/strike/cost/energy"), 3);
}

#[test]
fn the_palette_finds_a_phrase_of_the_rules_and_a_setting() {
    let mut window = Window::new();
    window.click("Reference fights").tab("Heroes").chord(Modifiers::COMMAND, Key::K).enter("deal 8 damage");
    assert!(window.shows("Preview of Crack"));
    assert!(window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::F).shows("Starting deck"));
    assert!(window.click("Close").chord(Modifiers::COMMAND, Key::K).enter("cards a turn").shows("Draw: 5"));
}

#[test]
fn an_empty_section_offers_an_example() {
    let mut window = Window::new();
    assert!(window.click("Blank").tab("Shops").click("Add an example").at("/shops").is_object());
}

#[test]
fn new_entries_come_from_the_palette_and_suit_the_game() {
    let mut window = Window::new();
    window.click("Blank");
    for (noun, name) in [("room", "Hall"), ("enemy", "Ghoul"), ("map rule", "Tomb"), ("act", "Descent")] {
        window.chord(Modifiers::COMMAND, Key::K).enter(&format!("new {noun}")).enter(name);
    }
    assert_eq!(window.at("/enemies/ghoul"), json!({ "name": "Ghoul", "health": 3, "build": { "contact": 1 } }));
    assert_eq!(window.at("/acts/descent/maps"), json!(["tomb"]));
}

#[test]
fn a_deleted_entry_is_taken_out_of_formulas_too() {
    let mut window = Window::new();
    window.click("Blank").click("Amount: 6").enter("5 + 2 * you.block");
    window.tab("Resources").click("Block").click("Entry menu").menu_item("Delete entry…");
    window.choose("Take them out, with the steps that need them").click("Delete");
    assert_eq!(window.at("/cards/strike/program"), json!([{ "kind": "damage", "amount": 5 }]));
}

#[test]
fn a_new_card_is_like_most_and_meets_the_filter() {
    let mut window = Window::new();
    window.click("Blank").click("New card").enter("Jab");
    assert_eq!(window.at("/cards/jab"), json!({ "name": "Jab", "cost": { "energy": 1 }, "type": "attack" }));
    window.click("For: Any hero").option("Hero").click("New card").enter("Hook");
    assert_eq!(window.at("/cards/hook/hero"), "hero");
    window.click("Strike").click("More filters").menu_item("Skill").menu_item("Drafts").key(Key::Escape);
    window.chord(Modifiers::COMMAND, Key::N).enter("Duck");
    let duck = json!({ "name": "Duck", "cost": { "energy": 1 }, "type": "skill", "draft": true });
    assert!(window.at("/cards/duck") == duck && window.shows("Take off: Skill"));
}

#[test]
fn a_new_hero_can_fight_and_a_new_event_or_encounter_is_in_an_act() {
    let mut window = Window::new();
    window.click("Deckbuilder").tab("Heroes").click("New hero").enter("Monk");
    for field in ["resources", "deck"] {
        assert_eq!(window.at("/heroes/monk")[field], window.at("/heroes/wanderer")[field]);
    }
    let before = window.text();
    window.tab("Events").click("New event").enter("Well");
    assert_eq!(window.at("/acts/wildwood/events"), json!(["old_shrine", "broken_cart", "well"]));
    assert_eq!(window.undo().undo().text(), before);
    window.tab("Encounters").click_like("Troll").click("New encounter").enter("Ambush");
    assert_eq!(window.at("/acts/wildwood/elite"), json!(["troll_bridge", "ambush"]));
    assert!(window.shows("No problems"));
}

#[test]
fn a_new_variant_starts_as_its_base_with_its_upgrade_and_a_lost_upgrade_is_copied_in_a_click() {
    let mut window = Window::new();
    window.click("Blank").click("Defend").click("Add upgrade").click("Amount: 5").enter("8");
    window.click("New card").enter("Wall").click_like("More options");
    window.node("Based on: None").scroll_to_me();
    window.settle().click("Based on: None").enter("defend");
    let upgrade = window.at("/cards/defend/upgrade");
    assert_eq!(window.at("/cards/wall"), json!({ "name": "Wall", "extends": "defend", "upgrade": upgrade }));
    window.node("Entry menu").scroll_to_me();
    window.settle().click("Upgraded").click("Remove the upgrade");
    assert!(window.shows("Its base has an upgrade, and it has none."));
    assert!(window.click("Copy the base's upgrade").shows("Preview of Wall+: Gain 8 Block."));
}
