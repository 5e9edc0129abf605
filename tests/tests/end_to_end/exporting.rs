//! Exporting from the studio.

use std::fs;

use egui::{Key, Modifiers};
use roguewright_files::TEMPLATES;
use roguewright_files::export::Players;
use tempfile::TempDir;

use crate::window::Window;

fn saved_game() -> (Window, TempDir) {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    fs::write(folder.path().join("a.rogue.json"), TEMPLATES[0].text).unwrap();
    window.0.state_mut().set_players(Players(vec![folder.path().join("players")]));
    window.open(&folder.path().join("a.rogue.json"));
    (window, folder)
}

/// A script stands in for Cargo.
#[cfg(unix)]
#[test]
fn a_missing_web_player_is_built_by_one_click_and_then_the_export_is_that_of_the_command_line() {
    use std::os::unix::fs::PermissionsExt;

    use roguewright_engine::Packages;
    use roguewright_files::Art;
    use roguewright_files::export::{Checkout, Export, Form};

    let (mut window, folder) = saved_game();
    let at = |name: &str| folder.path().join(name);
    window.0.state_mut().set_checkout(None);
    assert!(window.click("Export").choose("Web game").shows("no player for the web, and cannot build one"));
    window.0.state_mut().set_checkout(Some(Checkout { root: folder.path().into(), cargo: at("cargo") }));
    let write_cargo = |script: &str| {
        fs::write(at("cargo"), format!("#!/bin/sh\nprintf 'Building [=>  ] 1/2: egui\\r' >&2\n{script}")).unwrap();
        fs::set_permissions(at("cargo"), fs::Permissions::from_mode(0o755)).unwrap();
    };
    write_cargo("echo 'The disk is full.' >&2; exit 1");
    assert!(window.settle().click("Build the player").shows("The build says:\nThe disk is full."));
    write_cargo("[ $1 = web-player ] && mkdir -p players/web && cd players/web && touch player.js player_bg.wasm");
    window.key(Key::Escape).click("Export").click("Build the player").click("Export…").choose_file(&at("studio"));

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
    window.click("Export").choose("game.json").check("Export again on every save").click("Export…").choose_file(&out);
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
