//! Caves, judged from their pictures by code that shares nothing with the generator.

use std::collections::BTreeSet;

use roguewright_engine::{Packages, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{SURVIVAL, compile, document, edited};

fn is_one_region_in_a_wall(rows: &[String]) -> bool {
    let (mut cells, width) = (rows.concat().into_bytes(), rows[0].len());
    let is_border =
        |cell: usize| [0, width - 1].contains(&(cell % width)) || [0, rows.len() - 1].contains(&(cell / width));
    if (0..cells.len()).any(|cell| is_border(cell) && cells[cell] != b'#') {
        return false;
    }
    let Some(first) = cells.iter().position(|cell| *cell == b'.') else { return false };
    let mut open = vec![first];
    while let Some(cell) = open.pop() {
        if std::mem::replace(&mut cells[cell], b'#') == b'.' {
            open.extend([cell - 1, cell + 1, cell - width, cell + width]);
        }
    }
    !cells.contains(&b'.')
}

#[test]
fn the_judge_refuses_two_regions_and_a_gap_in_the_border() {
    let judge = |rows: &str| is_one_region_in_a_wall(&rows.split(' ').map(String::from).collect::<Vec<_>>());
    assert_eq!(
        ["#### #..# ####", "##### #.#.# #####", "#### #... ####", "### ### ###"].map(judge),
        [true, false, false, false]
    );
}

#[test]
fn ten_thousand_caves_are_each_one_region_in_a_wall() {
    let careless = json!({ "cave": [{ "kind": "fill_at_random", "percent": 50 }, { "kind": "smooth" }] });
    let (game, mut seen) = (compile(&edited(SURVIVAL, json!({ "rooms": { "careless": careless } }))), BTreeSet::new());
    for (seed, room) in (0..10_000).zip(["hollow", "warren", "furnace", "careless"].into_iter().cycle()) {
        let plan = game.plan_cave(room, seed).unwrap();
        let rows = plan.pictures.last().unwrap().rows();
        assert!(plan.fault.is_none() && is_one_region_in_a_wall(&rows), "{room}, seed {seed}: {rows:#?}");
        seen.insert(rows);
    }
    assert_eq!(seen.len(), 10_000);
}

#[test]
fn the_cave_that_is_shown_is_the_one_that_is_played() {
    let game = compile(&edited(SURVIVAL, json!({})));
    for setup in [Setup::new(7).with_room("warren"), Setup::new(7).with_map_rule("warren")] {
        let played = Run::new(&game, &setup).unwrap().arena().unwrap().tiles;
        assert_eq!(*played, *game.plan_cave("warren", 7).unwrap().pictures.pop().unwrap().tiles);
    }
}

fn cave(steps: Value) -> Value {
    json!({ "rooms": { "den": {
        "cave_width": 9, "cave_height": 5, "cave": steps
    }, "pair": { "legend": ["floor", "wall"], "grid": [
        "#########", "#..###.##", "#..######", "#..######", "#########",
    ] } }, "tiles": { "floor": {}, "wall": { "passage": "wall" } } })
}

#[test]
fn small_regions_are_removed_or_joined() {
    let after = |step: Value| {
        let game = compile(&document(cave(json!([{ "kind": "stamp", "room": "pair" }, step]))));
        game.plan_cave("den", 1).unwrap().pictures[1].rows().swap_remove(1)
    };
    assert_eq!(after(json!({ "kind": "remove_regions", "size": 2 })), "#..######");
    assert_eq!(after(json!({ "kind": "remove_regions", "size": 1 })), "#..###.##");
    assert_eq!(after(json!({ "kind": "join_regions", "radius": 0 })), "#......##");
}

#[test]
fn steps_that_leave_no_floor_are_an_error_that_names_the_step() {
    let steps = json!([{
        "kind": "fill_at_random", "percent": 0
    }, { "kind": "remove_regions", "size": 99 }, { "kind": "smooth" }]);
    let problems = document(cave(steps)).check(&Packages::standard());
    let problem = problems.iter().find(|problem| problem.is_error()).unwrap();
    assert_eq!(
        (&*problem.path.to_string(), &*problem.message),
        ("/rooms/den/cave", "The cave has no floor left after step 2.")
    );
}
