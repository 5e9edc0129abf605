//! Conflicts, changes and content packs in the studio, and a pack's way to the player.

use std::fs;

use egui::{Key, Modifiers};
use roguewright_engine::Document;
use roguewright_files::pack::Pack;
use roguewright_files::{TEMPLATES, versions};
use serde_json::Value;

use crate::window::Window;

fn with_damage(amount: u32) -> Document {
    Document::parse(&TEMPLATES[0].text.replace("\"amount\": 6", &format!("\"amount\": {amount}"))).unwrap()
}

#[test]
fn a_conflict_opens_side_by_side_and_settling_it_is_one_step() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.rogue.json");
    fs::write(&file, versions::join(&with_damage(6), &with_damage(7), &with_damage(9)).0.to_text()).unwrap();
    let mut window = Window::new();
    assert!(window.open(&file).shows("The merge has left 1 conflict"));
    let theirs = window.label_like("Theirs: Card: Strike");
    window.choose(&theirs).click("Settle them");
    assert_eq!(window.text(), with_damage(9).to_text());
    assert!(window.undo().click("Settle conflicts").shows("The merge has left 1 conflict"));
}

#[test]
fn a_pack_is_made_over_its_game_which_stays_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let at = |name: &str| folder.path().join(name);
    fs::write(at("a.rogue.json"), TEMPLATES[0].text).unwrap();
    let mut window = Window::new();
    window.open(&at("a.rogue.json")).click("File").menu_item("Content pack…").write("Frost").click("Start the pack");
    window.click("Amount: 6").enter("11").click("The pack Frost, over Blank");
    assert!(window.shows("1 change") && window.shows("Card: Strike"));
    window.click("Close").chord(Modifiers::COMMAND, Key::S).choose_file(&at("frost.rogue.json"));
    window.click("Export").click("Export…").choose_file(&at("frost.pack.json"));

    assert_eq!(fs::read_to_string(at("a.rogue.json")).unwrap(), TEMPLATES[0].text);
    let text = fs::read_to_string(at("frost.pack.json")).unwrap();
    let after = text.parse::<Value>().unwrap()["after"].take();
    assert_eq!((&*Pack::parse(&text).unwrap().name, after["cards"].as_object().unwrap().len()), ("Frost", 1));
    assert_eq!(after["cards"]["strike"]["program"][0]["amount"], 11);
}
