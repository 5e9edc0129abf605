//! Rooms in the studio: painting them, drawing dungeons, importing pictures, and playing by keyboard.

use std::fs;

use egui::{Event, Key, Modifiers, Pos2, vec2};
use egui_kittest::Harness;
use roguewright_engine::{Document, Game, Packages, Setup, StateHash};
use roguewright_player::{RunScreen, Session};
use serde_json::json;

use crate::window::Window;

pub fn key(key: Key, pressed: bool) -> Event {
    Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE }
}

impl Window {
    /// Drags from cell to cell of a room that is so many cells wide.
    fn stroke(&mut self, width: f32, from: [f32; 2], to: [f32; 2]) -> &mut Self {
        let canvas = self.node("The room").rect();
        let place = |[x, y]: [f32; 2]| -> Pos2 { canvas.min + vec2(x + 0.5, y + 0.5) * canvas.width() / width };
        self.pointer(place(from), Some(true)).pointer(place(to), Some(false)).settle()
    }

    /// A press and its release within one frame, and then so many frames of a quarter of a second.
    pub fn tap(&mut self, tapped: Key, frames: usize) -> &mut Self {
        self.0.input_mut().events.extend([key(tapped, true), key(tapped, false)]);
        self.0.run_steps(frames);
        self
    }
}

#[test]
fn a_room_is_painted_and_filled_and_each_stroke_is_one_step() {
    let mut window = Window::new();
    window.click("Blank").tab("Rooms").click("Add a room").enter("Hall");
    window.stroke(15.0, [4.0, 1.0], [4.0, 9.0]);
    assert_eq!(
        (window.at("/rooms/hall/grid/5"), window.at("/rooms/hall/legend")),
        (json!("#...#.........#"), json!(["floor", "wall"]))
    );
    window.click("Fill").click("Paint with Hole").stroke(15.0, [1.0, 1.0], [1.0, 1.0]);
    window.click("Pick a tile").stroke(15.0, [0.0, 0.0], [0.0, 0.0]).click("Rectangle").stroke(
        15.0,
        [10.0, 4.0],
        [12.0, 6.0],
    );
    assert_eq!(window.at("/rooms/hall/grid/5"), "#~~~#.....###.#");
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).at("/rooms/hall/grid/5"), "#~~~#.........#");

    window.click("Place enemies").stroke(15.0, [6.0, 1.0], [9.0, 2.0]).click("Select and move").stroke(
        15.0,
        [7.0, 1.0],
        [8.0, 2.0],
    );
    assert_eq!(
        window.at("/rooms/hall/enemies"),
        json!([{ "enemy": "rat", "x": 7, "y": 2, "count": 3, "width": 4, "height": 2 }])
    );
    window.click("Place a door").stroke(15.0, [14.0, 3.0], [14.0, 3.0]);
    assert_eq!(window.at("/rooms/hall/doors"), json!([{ "side": "east", "at": 3 }]));
    assert!(window.shows("No problems") && window.click("Play this room").shows("Hall, with the hero at 7 5"));
}

#[test]
fn a_step_on_a_tile_or_a_pickup_aims_at_whoever_walks_onto_it() {
    let mut window = Window::new();
    window.click("Crawler").tab("Tiles").click_like("Add a step").enter("deal");
    assert_eq!(window.at("/tiles/floor/program/0/target"), json!({ "kind": "me" }));
    window.tab("Items").click_like("Usable: ").option("At once").click_like("Add a step").enter("deal");
    assert_eq!(window.at("/items/key/program/0/target"), json!({ "kind": "me" }));
}

#[test]
fn a_dungeon_is_drawn_by_hand_and_the_solver_judges_it() {
    let mut window = Window::new();
    window.click("Crawler").tab("Map rules").click_like("Generator: ").option("Dungeon drawn by hand");
    window.click("Add a room at 0 0").click("Draw with: Entrance").enter("lai").click("Add a room at 1 0");
    assert!(window.shows("There is no room to hide Brass Key in."));
    window.click("Draw with: Lair").option("Larder").click("Add a room at 0 1").click("The east door of 0 0");
    assert_eq!(
        window.at("/map_rules/cellars/doors/0"),
        json!({ "x": 1, "y": 0, "side": "west", "state": "locked", "key": "key" })
    );
    assert!(window.shows("THE ROUTE PASSES 3 DOORS"));
    assert!(window.click("The south door of 0 0").shows("Brass Key cannot be reached before"));
}

#[test]
fn a_picture_is_imported_and_saved_beside_the_game() {
    let (mut window, from, to) = (Window::new(), tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::write(from.path().join("Slime.png"), include_bytes!("../../../samples/art/crawler/slime.png")).unwrap();
    window
        .click("Crawler")
        .tab("Enemies")
        .click("Edit")
        .menu_item("Import a picture…")
        .choose_file(&from.path().join("Slime.png"));
    assert!(
        window.at("/enemies/rat/look/frames") == 4
            && window.shows("Animation of Standing")
            && window.shows("No problems")
    );
    window.chord(Modifiers::COMMAND, Key::S).choose_file(&to.path().join("game"));
    fs::remove_file(to.path().join("art/slime.png")).unwrap();
    assert!(window.open(&to.path().join("game.rogue.json")).shows("1 warning"));
}

#[test]
fn a_picture_is_found_by_its_name_and_an_unknown_name_changes_nothing() {
    let mut window = Window::new();
    let before = window.click("Lanternfall").tab("Heroes").text();
    let slime = before.split('"').find(|text| text.ends_with("/slime.png")).unwrap();
    let open = |window: &mut Window| {
        window.node(&window.label_like("Image: ")).scroll_to_me();
        window.settle().click_like("Image: ");
    };
    for typed in ["slime", "Slime.png", "crawler/slime", slime] {
        open(&mut window);
        assert_eq!(window.enter(typed).text().matches(slime).count(), before.matches(slime).count() + 1, "{typed}");
        window.undo();
    }
    open(&mut window);
    assert!(window.write("art/nothing.png").shows("The game has no picture “art/nothing.png”."));
    assert_eq!(window.tab("Enemies").text(), before);
}

#[test]
fn the_weapon_that_is_tried_is_the_one_in_hand() {
    let mut window = Window::new();
    window.click("Crawler").tab("Projectiles").click("New projectile").enter("Dart");
    window.tab("Weapons").click("New weapon").enter("Blowpipe");
    assert_eq!(window.at("/weapons/blowpipe/program/0/projectile"), "dart");
    window.tab("Heroes").click("Add to Weapons").enter("blowpipe").tab("Weapons").click("Try it");
    assert!(window.shows("gain Blowpipe") || window.shows("gains Blowpipe"));
}

#[test]
fn the_rooms_of_a_drawn_dungeon_are_large_enough_for_their_names() {
    let mut window = Window::new();
    window.click("Crawler").tab("Map rules").click_like("Generator: ").option("Dungeon drawn by hand");
    window.click("Add a room at 3 2").click("Add a room at 4 2").click("Add a room at 3 1");
    let size = window.node("Entrance at 3 2").rect().size();
    assert!(size.x > 100.0 && size.y > 50.0, "{size}");
}

#[test]
fn the_shortest_tap_is_a_step_and_losing_focus_pauses() {
    let mut window = Window::new();
    window.click("Lanternfall").click("Play").click("Start the run");
    assert!(window.shows("Ready?") && window.tap(Key::ArrowUp, 3).tap(Key::ArrowUp, 3).shows("the hero at 7 4"));
    assert!(
        window.tap(Key::E, 4).shows("The king has my lantern")
            && !window.tap(Key::E, 3).tap(Key::E, 3).shows("to go on")
    );
    assert!(window.tap(Key::ArrowUp, 3).shows("the hero at 7 3"));
    window.0.input_mut().focused = false;
    assert!(window.settle().shows("Paused"));
}

/// The player's screen alone, at so many frames a second.
pub fn run_screen(session: Session, frames: f32) -> Harness<'static, (RunScreen, Session)> {
    let builder = Harness::builder().with_step_dt(1.0 / frames).with_context_setup(roguewright_ui::theme::install);
    builder
        .build_ui_state(|ui, (run_screen, session)| _ = run_screen.show(ui, session), (RunScreen::default(), session))
}

/// The hash at the end of a run in which the hero holds fire and east from the start, at so many frames a second.
fn played_at(frames: f32) -> StateHash {
    let game = Game::compile(
        &Document::parse(include_str!("../../../samples/templates/crawler.rogue.json")).unwrap(),
        &Packages::standard(),
    )
    .unwrap();
    let session = Session::start(&game, &Setup::new(3).with_room("lair")).unwrap();
    let mut harness = run_screen(session, frames);
    harness.input_mut().events.extend([key(Key::ArrowRight, true), key(Key::Q, true)]);
    for _ in 0..60 * frames as usize {
        if harness.state().1.run().outcome().is_none() {
            harness.step();
        }
    }
    assert!(harness.state().1.run().outcome().is_some());
    harness.state().1.run().hash()
}

#[test]
fn the_frame_rate_changes_no_outcome() {
    assert_eq!([7.0, 144.0].map(played_at), [played_at(60.0); 2]);
}

#[test]
fn a_pointer_that_was_left_over_the_room_does_not_aim_until_it_is_moved() {
    let text = include_str!("../../../samples/templates/survival.rogue.json");
    let game = Game::compile(&Document::parse(text).unwrap(), &Packages::standard()).unwrap();
    let mut harness = run_screen(Session::start(&game, &Setup::new(1)).unwrap(), 20.0);
    let mut faces_east_after = |event| {
        harness.event(event);
        harness.run_steps(4);
        harness.state().1.arena().unwrap().bodies[0].facing.x > 0
    };
    faces_east_after(Event::PointerMoved(Pos2::new(20.0, 300.0)));
    assert!(faces_east_after(key(Key::ArrowRight, true)));
    assert!(!faces_east_after(Event::PointerMoved(Pos2::new(20.0, 360.0))));
}

#[test]
fn with_no_looks_a_hero_a_friend_and_an_enemy_are_told_apart() {
    let look = roguewright_engine::view::Look::default();
    let [hero, friend, enemy] = [("/heroes/a", true), ("/enemies/a", true), ("/enemies/a", false)]
        .map(|(entry, is_on_heroes_side)| roguewright_player::room::fighter(&look, entry, is_on_heroes_side));
    for (one, other) in [(hero, friend), (friend, enemy), (enemy, hero)] {
        assert!(one.icon != other.icon && one.ink() != other.ink());
    }
}
