//! Opening and saving in the studio.

use std::fs;

use egui::{Key, Modifiers};
use tempfile::TempDir;

use crate::window::Window;

const BLANK: &str = include_str!("../../../samples/templates/blank.rogue.json");

fn open(text: &str) -> (Window, std::path::PathBuf, TempDir) {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("a game é.rogue.json");
    fs::write(&file, text).unwrap();
    window.open(&file);
    (window, file, folder)
}

#[test]
fn a_file_that_cannot_be_opened_is_named_with_its_place_and_cause() {
    let cases = [
        (BLANK[..200].to_owned(), "It may have been cut short."),
        (BLANK.replace("\"version\": 2", "\"version\": 99"), "line 3, column 3: This game has format version 99"),
        (BLANK.replace("\"defend\": {", "\"strike\": {"), "line 23, column 5: “strike” appears twice"),
    ];
    for (text, message) in cases {
        assert!(open(&text).0.shows(message), "{message}");
    }
}

#[test]
fn mistakes_open_show_on_their_rows_and_survive_a_save() {
    let text =
        BLANK.replace("\"resource\": \"block\"", "\"resource\": \"blok\"").replace("\"amount\": 6", "\"amount\": [6]");
    let (mut window, file, _folder) = open(&text);
    window.click("Close the problems");
    assert!(
        window.shows("2 errors")
            && window.shows("Amount should be a number, but is a list.")
            && !window.shows("no resource")
    );
    assert!(window.click("Defend").shows("There is no resource “blok”."));
    window.click("Amount: 5").enter("9").chord(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), text.replace("\"amount\": 5", "\"amount\": 9"));

    window.node("Did you mean Block?").click();
    assert_eq!(window.settle().at("/cards/defend/program/0/resource"), "block");
}

#[test]
fn a_saved_entry_keeps_its_id_and_remembers_an_old_one() {
    let (mut window, ..) = open(BLANK);
    window.node("Name").click();
    assert!(window.settle().enter("!").at("/cards/strike/name").as_str().unwrap().contains('!'));
    assert_eq!(window.key(Key::F2).enter("blow").at("/cards/blow/was"), serde_json::json!(["strike"]));
}

#[test]
fn saving_never_silently_overwrites_what_someone_else_wrote() {
    let (mut window, file, _folder) = open(BLANK);
    let theirs = BLANK.replace("Blank", "Theirs");
    // The edit comes first, or the studio might notice their change in time to reload it.
    window.click("Amount: 6").write("7");
    fs::write(&file, &theirs).unwrap();
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&file).unwrap(), theirs);
    window.click("Overwrite it");
    assert!(fs::read_to_string(&file).unwrap().contains("\"amount\": 7"));
}

#[test]
fn trying_a_save_again_asks_first_too() {
    let (mut window, file, folder) = open(BLANK);
    drop(folder);
    window.click("Amount: 6").enter("7").chord(Modifiers::COMMAND, Key::S);
    fs::create_dir(file.parent().unwrap()).unwrap();
    fs::write(&file, BLANK.replace("Blank", "Theirs")).unwrap();
    assert!(window.click("Retry").shows("The file has changed"));
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
}

#[test]
fn a_failed_save_keeps_the_work_and_leaving_asks_first() {
    let (mut window, file, folder) = open(BLANK);
    window.click("Amount: 6").enter("7");
    drop(folder);
    window.click("File").menu_item("New game or sample…").click("Save");
    assert!(window.shows("The game has not been saved") && window.shows("Unsaved changes"));

    fs::create_dir(file.parent().unwrap()).unwrap();
    window.click("Retry");
    assert!(window.0.state().document().is_none() && fs::read_to_string(&file).unwrap().contains("\"amount\": 7"));
    fs::remove_dir_all(file.parent().unwrap()).unwrap();
}

#[test]
fn a_typed_name_is_kept_by_saving_and_by_clicking_away() {
    let (mut window, file, _folder) =
        open(&BLANK.replace("\"name\": \"Strike\",", "\"name\": \"Strike\", \"numbers\": { \"power\": 2 },"));
    window.click_like("Named numbers: power").write("might").chord(Modifiers::COMMAND, Key::S);
    assert!(fs::read_to_string(&file).unwrap().contains("\"might\": 2"));
    window.click_like("Named numbers: might").write("force").tab("Heroes");
    assert_eq!(window.at("/cards/strike/numbers"), serde_json::json!({ "force": 2 }));
}
