//! How dialogs close, and what they say before work is done.

use std::fs;

use egui::{Event, Key, Modifiers, PointerButton, pos2};
use roguewright_files::TEMPLATES;
use tempfile::TempDir;

use crate::window::Window;

fn opened(text: &str) -> (Window, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.rogue.json");
    fs::write(&file, text).unwrap();
    let mut window = Window::new();
    window.open(&file);
    (window, folder)
}

fn click_backdrop(window: &mut Window) -> &mut Window {
    let corner = pos2(4.0, 300.0);
    window.pointer(corner, None);
    // Both come at once, since a long press is no click.
    for pressed in [true, false] {
        let button = PointerButton::Primary;
        window.0.event(Event::PointerButton { pos: corner, button, pressed, modifiers: Modifiers::NONE });
    }
    window.settle()
}

/// Exports the cards, and imports them again as `change` has left them.
fn import_cards(change: impl FnOnce(String) -> Vec<u8>) -> (Window, TempDir) {
    let (mut window, folder) = opened(TEMPLATES[0].text);
    let file = folder.path().join("cards.csv");
    window.click("File").menu_item("Export section as CSV…").choose_file(&file);
    fs::write(&file, change(fs::read_to_string(&file).unwrap())).unwrap();
    window.click("File").menu_item("Import spreadsheet…").choose_file(&file);
    (window, folder)
}

#[test]
fn a_click_beside_a_dialog_closes_it_only_if_it_holds_no_work() {
    let (mut window, _folder) = opened(TEMPLATES[0].text);
    assert!(window.click("File").menu_item("Make it a separate game…").shows("Give it its own id"));
    assert!(!click_backdrop(&mut window).shows("Give it its own id"));
    window.key(Key::F2).write("half_typed");
    assert!(click_backdrop(&mut window).shows("Change the id"));
}

#[test]
fn the_import_review_outlasts_a_click_beside_it_but_not_escape() {
    let (mut window, _folder) = import_cards(|sheet| (sheet + "poke,Poke").into());
    assert!(click_backdrop(&mut window).shows("Import 1 new row"));
    assert!(!window.key(Key::Escape).shows("Import 1 new row"));
}

#[test]
fn the_encoding_question_outlasts_a_click_beside_it_but_not_escape() {
    let (mut window, _folder) = import_cards(|_| b"id,name\npoke,Pok\xe9\n".to_vec());
    assert!(click_backdrop(&mut window).shows("Which encoding is the file in?"));
    assert!(!window.key(Key::Escape).shows("Which encoding is the file in?"));
}

#[test]
fn a_review_with_nothing_to_take_over_only_offers_to_close() {
    let (mut window, _folder) = import_cards(String::into_bytes);
    assert!(window.shows("There is nothing to take over") && !window.shows("Cancel"));
    assert!(!window.click("Close").shows("There is nothing to take over"));
}

#[test]
fn the_export_dialog_counts_the_warnings_and_leads_to_them() {
    let (mut window, _folder) = opened(TEMPLATES[0].text);
    assert!(!window.click("Export").shows("Show the warnings"));

    let mut game: serde_json::Value = serde_json::from_str(TEMPLATES[0].text).unwrap();
    game["cards"]["strike"]["look"]["color"] = "no colour".into();
    let (mut window, _folder) = opened(&game.to_string());
    assert!(window.click("Export").shows("The game has 1 warning,"));
    window.click("Show the warnings");
    assert!(!window.shows("Export the game") && window.shows("Close the problems"));
}
