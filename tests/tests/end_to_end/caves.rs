//! Caves, drops, mutations and XML files in the studio.

use std::collections::BTreeSet;
use std::fs;

use egui::{Key, Modifiers};
use roguewright_engine::{Document, Game, Input, Packages, Run, Setup};
use roguewright_lab::{ThinkingBot, play};
use serde_json::json;

use crate::window::Window;

#[test]
fn a_room_becomes_a_cave_with_a_picture_after_each_step() {
    let mut window = Window::new();
    window.click("Blank").tab("Rooms").click("Add a room").enter("Den");
    assert!(window.click("Make it a cave").shows("Finished · ") && window.shows("No problems"));
    assert_eq!(window.at("/rooms/den/cave/0"), json!({ "kind": "fill_at_random", "percent": 45 }));
    assert!(window.click("Picture 2. Smooth").shows("2. Smooth · "));
}

#[test]
fn a_drop_table_shows_what_its_odds_come_to() {
    let mut window = Window::new();
    window.click("Sporefall").tab("Drop tables");
    for line in [
        "Cave Bread from a plain enemy: 5.8%",
        "Cave Bread from a mutant: 3.8%",
        "Strange Spore from a mutant: 22.5%",
        "Nothing from a mutant: 55%",
    ] {
        assert!(window.shows(line), "{line}");
    }
}

#[test]
fn xml_files_are_previewed_and_then_imported_as_one_step() {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    for name in ["Grub", "Moth"] {
        let text =
            format!("<Enemy><EnemyName>{name}</EnemyName><Attributes><HitPoints>7</HitPoints></Attributes></Enemy>");
        fs::write(folder.path().join(format!("{name}.xml")), text).unwrap();
    }
    let before = window.click("Survival").text();
    window.click("Edit").menu_item("Import enemies from XML…").choose_file(&folder.path().join("Moth.xml"));
    assert!(window.shows("New enemy Moth: health 7") && window.shows("Changed enemy Grub") && window.text() == before);
    assert_eq!([window.click("Import").at("/enemies/moth/health"), window.at("/enemies/grub/health")], [7, 7]);
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).text(), before);
}

#[test]
fn a_new_mutation_shows_up_on_every_enemy_in_battles_and_in_caves() {
    let mut window = Window::new();
    window.click("Rootbound").tab("Mutations").click("New mutation").enter("Gilded");
    let game = Game::compile(&Document::parse(&window.text()).unwrap(), &Packages::standard()).unwrap();
    let mut unseen: BTreeSet<_> = game.entries("enemies").map(|(_, name)| format!("Gilded {name}")).collect();
    for seed in 1..60 {
        let mut inputs = 0;
        if !unseen.is_empty() {
            play(
                &mut Run::new(&game, &Setup::new(seed)).unwrap(),
                &mut ThinkingBot::greedy(seed),
                &mut Vec::new(),
                |input, run| {
                    inputs += 1;
                    if inputs % 30 == 0 || !matches!(input, Input::Tick(_)) {
                        let mut names: Vec<_> = run.view().fighters.into_iter().map(|fighter| fighter.name).collect();
                        let bodies = run.arena().into_iter().flat_map(|arena| arena.bodies);
                        names.extend(
                            bodies.filter_map(|body| Some(format!("{} {}", body.mutation?.name, body.appearance.name))),
                        );
                        unseen.retain(|name| !names.iter().any(|seen| seen.starts_with(name)));
                    }
                },
            );
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn a_form_has_no_unit_without_a_number_and_no_field_that_does_not_apply() {
    let mut window = Window::new();
    assert!(!window.click("Survival").tab("Heroes").shows("Is a boss") && window.tab("Enemies").shows("Is a boss"));
    assert!(window.tab("Items").click("New item").enter("Tonic").shows("Target: ") && !window.shows("seconds"));
}
