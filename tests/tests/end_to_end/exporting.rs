//! Exporting from the studio.

use std::fs;

use egui::{Key, Modifiers};
use roguewright_engine::Packages;
use roguewright_files::export::{Export, Form, Players};
use roguewright_files::{Art, TEMPLATES};
use tempfile::TempDir;

use crate::window::Window;

fn saved_game() -> (Window, TempDir) {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a.rogue.json"), TEMPLATES[0].text).unwrap();
    window.0.state_mut().set_players(Players(vec![folder.path().join("players")]));
    window.open(&folder.path().join("a.rogue.json"));
    (window, folder)
}

#[test]
fn a_missing_web_player_names_its_command_and_then_the_export_is_that_of_the_command_line() {
    let (mut window, folder) = saved_game();
    let at = |name: &str| folder.path().join(name);
    assert!(window.click("Export").choose("Web game").shows("cargo web"));
    fs::create_dir_all(at("players/web")).unwrap();
    ["player.js", "player_bg.wasm"].into_iter().for_each(|name| fs::write(at("players/web").join(name), name).unwrap());
    window.choose("Web game").click("Export…").choose_file(&at("studio"));

    let (document, art) =
        (roguewright_files::open(&at("a.rogue.json")).unwrap().document, Art::beside(&at("a.rogue.json")));
    let export = Export::new(&document, &Packages::standard(), &art, &Form::Web(at("players/web")), &at("command"));
    export.unwrap().write(None, false).unwrap();
    // The zip holds every other file.
    assert!(fs::read(at("studio/blank.zip")).unwrap() == fs::read(at("command/blank.zip")).unwrap());
}

#[test]
fn an_export_follows_each_save_but_asks_before_it_replaces_what_someone_else_wrote() {
    let (mut window, folder) = saved_game();
    let out = folder.path().join("out/game.json");
    let has = |text: &str| fs::read_to_string(&out).unwrap().contains(text);
    window.click("Export").check("Export again on every save").click("Export…").choose_file(&out);
    window.click("Amount: 6").enter("777");
    assert!(!has("777"));
    window.chord(Modifiers::COMMAND, Key::S);
    assert!(has("777"));

    fs::write(&out, "changed by hand").unwrap();
    window.click("Amount: 777").enter("888").chord(Modifiers::COMMAND, Key::S);
    assert!(has("changed by hand") && window.shows("Saved, but not exported"));
    window.click("Export").click("Export…").choose_file(&out);
    assert!(has("changed by hand"));
    window.click_like("Replace");
    assert!(has("888"));
}
