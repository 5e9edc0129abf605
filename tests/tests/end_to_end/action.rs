//! Waves, the firing range, and playing a room with fingers, abilities and a bag.

use egui::{Event, Key, Pos2, Role, TouchDeviceId, TouchId, TouchPhase, vec2};
use egui_kittest::kittest::Queryable;
use roguewright_engine::{Document, Game, Packages, Setup};
use roguewright_player::Session;
use serde_json::json;

use crate::rooms::{key, run_screen};
use crate::window::Window;

#[test]
fn a_wave_is_added_on_the_timeline_and_dragged_to_another_time() {
    let mut window = Window::new();
    window.click("Survival").tab("Rooms").click("New wave");
    let room = window.at("/rooms").as_object().unwrap().keys().next().cloned().unwrap();
    let time = format!("/rooms/{room}/waves/0/at_seconds");
    let (before, bar) =
        (window.at(&time).as_i64().unwrap_or(0), window.node(&window.label_like("Wave of ")).rect().center());
    window.drag_by(bar, vec2(100.0, 0.0));
    assert!(window.at(&time).as_i64().unwrap() > before && window.shows("No problems"));
    assert_eq!(window.undo().at(&time).as_i64().unwrap_or(0), before);
}

#[test]
fn a_weapon_s_page_shows_what_it_does_to_dummies() {
    let mut window = Window::new();
    window.click("Lanternfall").tab("Weapons");
    // It hits for 3, once in a second.
    assert!(window.shows("3.0 damage a second"));
    let mut game: serde_json::Value = window.text().parse().unwrap();
    game["weapons"]["fire_staff"]["cooldown_seconds"] = json!(0.9);
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("slow.rogue.json"), game.to_string()).unwrap();
    assert!(Window::new().open(&folder.path().join("slow.rogue.json")).tab("Weapons").shows("3.3 damage a second"));
}

#[test]
fn the_firing_range_follows_a_number_while_it_is_dragged() {
    let mut window = Window::new();
    window.click("Lanternfall").tab("Weapons");
    let (before, chip) = (window.text(), window.node("Cooldown: 1").rect().center());
    window.pointer(chip, Some(true)).pointer(chip + vec2(-13.0, 0.0), None).settle();
    assert_eq!(window.at("/weapons/fire_staff/cooldown_seconds"), json!(0.8));
    window.pointer(chip + vec2(-49.0, 0.0), None).settle();
    // It deals 3 damage five times a second.
    assert!(window.shows("15.0 damage a second"));
    window.pointer(chip + vec2(-49.0, 0.0), Some(false)).settle();
    assert_eq!(window.undo().text(), before);
}

#[test]
fn a_room_with_nothing_to_fight_is_not_won_as_soon_as_it_is_tried() {
    let mut window = Window::new();
    window.click("Crawler").tab("Rooms").click("Play this room").tap(Key::ArrowLeft, 30);
    assert!(window.shows("Entrance, with the hero at") && !window.shows("Victory"));
}

#[test]
fn the_bag_names_what_is_carried() {
    let mut window = Window::new();
    window.click("Sporefall").click("Play").click("Start the run");
    assert!(!window.tap(Key::ArrowUp, 3).shows("Shoot ") && window.tap(Key::B, 3).shows("Shoot "));
    assert!(!window.tap(Key::B, 3).shows("Shoot ") && !window.shows("Paused"));
}

#[test]
fn fingers_walk_fire_and_dash_at_once() {
    let mut game: serde_json::Value = include_str!("../../../samples/crawler.rogue.json").parse().unwrap();
    game["heroes"]["apprentice"]["weapons"] = json!(["water_staff"]);
    let game = Game::compile(&Document::parse(&game.to_string()).unwrap(), &Packages::standard()).unwrap();
    let mut harness = run_screen(Session::start(&game, &Setup::new(1).with_room("test_gate")).unwrap(), 20.0);
    let touch =
        |id, phase, pos: Pos2| Event::Touch { device_id: TouchDeviceId(0), id: TouchId(id), phase, pos, force: None };
    harness.event(key(Key::Enter, true));
    harness.event(touch(0, TouchPhase::Start, Pos2::new(400.0, 100.0)));
    harness.run_steps(2);
    let pad = |name: &str| harness.get_by_role_and_label(Role::Button, name).rect().center();
    let [walk, aim, dash] = ["Move", "Aim and fire", "Slip"].map(pad);
    for (id, at, push) in [(1, walk, vec2(-40.0, 0.0)), (2, aim, vec2(0.0, -40.0))] {
        harness.event(touch(id, TouchPhase::Start, at));
        harness.event(touch(id, TouchPhase::Move, at + push));
    }
    harness.run_steps(12);
    let arena = harness.state().1.arena().unwrap();
    assert!(
        arena.bodies[0].at.square().x < 7
            && arena.shots.iter().any(|shot| shot.velocity.y < 0)
            && arena.actions[0].is_ready
    );
    harness.event(touch(3, TouchPhase::Start, dash));
    harness.run_steps(5);
    assert!(!harness.state().1.arena().unwrap().actions[0].is_ready);
}
