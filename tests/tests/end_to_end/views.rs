//! Views in 3D, tile sheets and layers.

use egui::{Key, vec2};
use roguewright_engine::{Controls, Document, Game, Input, Packages, Run, Setup};
use roguewright_player::{Session, skin, solid};
use serde_json::{Value, json};

use crate::rooms::{key, run_screen};
use crate::window::Window;

fn survival(change: impl FnOnce(&mut Value)) -> Game {
    let mut game: Value = include_str!("../../../samples/templates/survival.rogue.json").parse().unwrap();
    change(&mut game);
    Game::compile(&Document::parse(&game.to_string()).unwrap(), &Packages::standard()).unwrap()
}

/// The draw calls of a frame in a cave with so many enemies.
fn draw_calls(enemies: u32) -> usize {
    let game = survival(|game| {
        let scatter = json!({ "kind": "scatter_enemy", "count": enemies, "enemy": "grub" });
        game["rooms"]["cave"]["cave"].as_array_mut().unwrap().push(scatter);
    });
    let mut harness = run_screen(Session::start(&game, &Setup::new(1).with_room("cave")).unwrap(), 20.0);
    skin::set(&harness.ctx, game.document(), &Packages::standard());
    harness.event(key(Key::Enter, true));
    harness.step();
    solid::draw_calls(&harness.ctx)
}

#[test]
fn a_crowd_takes_no_more_draw_calls_and_a_window_without_a_device_takes_none() {
    // Each thread has a device of its own.
    let calls = std::thread::spawn(|| {
        let without = draw_calls(40);
        solid::switch_on();
        [without, draw_calls(40), draw_calls(400)]
    });
    let [without, few, many] = calls.join().unwrap();
    assert!(without == 0 && few > 0 && few == many, "{without}, {few}, {many}");
}

#[test]
fn a_view_changes_no_hash() {
    let played = |game: Game| {
        let mut run = Run::new(&game, &Setup::new(1).with_room("cave")).unwrap();
        (0..200).for_each(|_| run.apply(Input::Tick(Controls::default().walking([1, 0]))).unwrap());
        run.hash()
    };
    let flat = survival(|game| game["views"]["cave"] = json!({ "mode": "flat", "hides": true }));
    assert_eq!(played(flat), played(survival(|_| {})));
}

#[test]
fn a_guide_is_filled_from_the_sheet_and_a_layer_is_painted() {
    let mut window = Window::new();
    window.click("Lanternfall").tab("Tiles").click_like("Masonry").click("Guide 2");
    let corner = window.node("The tile sheet").rect().min + vec2(4.0, 4.0);
    window.drag_by(corner, vec2(10.0, 0.0));
    assert_eq!(&window.at("/tiles/masonry/look/tiling/picks").as_str().unwrap()[..6], "1 1 3 ");

    // The sheet has 16 tiles in a row, so the 47th is the last but one of its third row.
    let sheet = window.click("Guide 1").node("The tile sheet").rect();
    window.drag_by(sheet.min + vec2(4.0, 4.0), vec2(14.0, 2.0) * sheet.width() / 16.0);
    let in_order: Vec<_> = (1..=47).map(|number| number.to_string()).collect();
    assert_eq!(window.at("/tiles/masonry/look/tiling/picks"), in_order.join(" "));

    window.tab("Rooms").click("Paint details").click("Layer below").click("Layer below");
    assert_eq!(window.at("/rooms/landing/look/layers/3/name"), "Details 2");
    assert_eq!(
        window.at("/rooms/landing/look/layers/2"),
        json!({ "name": "Details", "sheet": "stone", "level": "below" })
    );
}

#[test]
fn rooms_and_corridors_are_one_click() {
    let mut window = Window::new();
    window.click("Lanternfall").tab("Rooms").click("Make it rooms and corridors");
    assert!(window.at("/rooms/landing/cave/1/kind") == "dig_corridors" && window.shows("Finished · "));
}
