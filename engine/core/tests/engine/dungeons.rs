//! Dungeons can be finished, by a check that shares nothing with the solver, and impossible ones are refused by name.

use std::collections::BTreeSet;

use roguewright_engine::view::{DoorState, DungeonView};
use roguewright_engine::{Document, Game, Packages};
use serde_json::{Value, json};

use crate::fixture::{CRAWLER, arrange, assert_scenario, compile, document, merge, wait, when};

fn id(pointer: &str) -> &str {
    pointer.rsplit('/').next().unwrap()
}

/// Walks every way that a player could, as pairs of a room and what is held. It reads the rooms from the document.
/// No way may lead into a room without what that needs, and some way must lead to the final room.
fn is_finishable(game: &Value, dungeon: &DungeonView) -> bool {
    let entry = |room: usize| &game["rooms"][id(&dungeon.chambers[room].room.as_ref().unwrap().entry)];
    let listed = |room: usize, list: &str| entry(room)[list].as_array().cloned().unwrap_or_default();
    let (mut open, mut seen, mut is_won) = (vec![(0, BTreeSet::<String>::new())], BTreeSet::new(), false);
    while let Some((room, mut held)) = open.pop() {
        if listed(room, "needs").iter().any(|weapon| !held.contains(weapon.as_str().unwrap())) {
            return false;
        }
        let lying = listed(room, "items")
            .into_iter()
            .map(|placed| placed["item"].clone())
            .chain(listed(room, "weapons").into_iter().map(|placed| placed["weapon"].clone()));
        held.extend(lying.map(|thing| thing.as_str().unwrap().to_owned()));
        is_won |= entry(room)["final"] == true;
        if entry(room)["final"] == true || !seen.insert((room, held.clone())) {
            continue;
        }
        for door in dungeon.chambers[room].doors.iter().filter(|door| door.state != DoorState::Hidden) {
            let there = dungeon.chambers[room].at.beside(door.side);
            let behind = dungeon.chambers.iter().position(|chamber| chamber.at == there).unwrap();
            assert!(
                dungeon.chambers[behind]
                    .doors
                    .iter()
                    .any(|back| back.side == door.side.opposite() && back.key == door.key)
            );
            open.extend(door.key.iter().all(|key| held.contains(id(&key.entry))).then(|| (behind, held.clone())));
        }
    }
    is_won
}

#[test]
fn ten_thousand_grown_dungeons_can_be_finished_and_thousands_differ() {
    let (game, json) = (compile(&Document::parse(CRAWLER).unwrap()), CRAWLER.parse().unwrap());
    let mut outlines = BTreeSet::new();
    for seed in 1..=10_000 {
        let plan = game.plan_dungeon("random", seed).unwrap();
        let outline: BTreeSet<_> = plan.view.chambers.iter().map(|chamber| chamber.at).collect();
        assert!(plan.fault.is_none() && outline.len() == 14 && is_finishable(&json, &plan.view), "seed {seed}");
        assert!(plan.route.windows(2).all(|leg| {
            plan.view.chambers[leg[0]]
                .doors
                .iter()
                .any(|door| plan.view.chambers[leg[0]].at.beside(door.side) == plan.view.chambers[leg[1]].at)
        }));
        assert!(plan.view.chambers[*plan.route.last().unwrap()].is_final);
        outlines.insert(outline);
    }
    assert!(outlines.len() > 5000, "{}", outlines.len());
}

#[test]
fn the_check_itself_can_fail() {
    let mut json: Value = CRAWLER.parse().unwrap();
    let dungeon = compile(&Document::parse(CRAWLER).unwrap()).plan_dungeon("classic", 1).unwrap().view;
    assert!(is_finishable(&json, &dungeon));
    json["rooms"]["vault"]["items"] = json!([]);
    assert!(!is_finishable(&json, &dungeon));
}

#[test]
fn an_impossible_dungeon_is_an_error_that_names_its_cause() {
    let rule = |fields| json!({ "map_rules": { "random": fields } });
    let chain = |rooms| rule(json!({ "chains": [{ "rooms": rooms }] }));
    for (changes, words) in [
        (rule(json!({ "room_count": 4 })), "The start and the chains alone are 9 rooms."),
        (rule(json!({ "fillers": [] })), "It needs 5 more rooms"),
        (chain(json!([{ "room": "orchard" }])), "No chain has a room that wins the level."),
        (
            chain(json!([{ "room": "hall" }])),
            "Random crypt gave no dungeon in 48 tries. The King's Hall can be entered without Water Staff",
        ),
        (
            chain(json!([{ "room": "vault", "key": "red_key" }, { "room": "hall" }])),
            "Red Key cannot be reached before the door to The Burning Vault",
        ),
        (
            json!({ "rooms": { "hall": { "grid": ["#####", "#~~~#", "#~.~#", "#~~~#", "#####"] } } }),
            "In The King's Hall, no ground leads to the",
        ),
        (json!({ "rooms": { "hall": { "grid": ["###", "#.", "###"] } } }), "Row 1 has 2 cells"),
        (json!({ "rooms": { "hall": { "grid": ["###", "#é#", "###"] } } }), "The letter “é” at 1, 1"),
    ] {
        let mut game: Value = CRAWLER.parse().unwrap();
        merge(&mut game, changes);
        let problems = Document::parse(&game.to_string()).unwrap().check(&Packages::standard());
        assert!(
            problems.iter().any(|problem| problem.is_error() && problem.message.contains(words)),
            "{words}: {problems:?}"
        );
    }
}

/// A row of rooms that ends in the goal. The first holds so many keys, and has a side room to its south.
fn with_spent_keys(keys: u32, side_door: &str, row_of_locks: u32) -> Document {
    let chamber = |room: &str, x: u32, y: u32| json!({ "room": room, "x": x, "y": y });
    let door = |x: u32, side: &str, state: &str| json!({ "x": x, "y": 0, "side": side, "state": state, "key": "key" });
    let row = (1..=row_of_locks).map(|x| chamber(if x == row_of_locks { "goal" } else { "plain" }, x, 0));
    let chambers: Vec<_> = [chamber("start", 0, 0), chamber("plain", 0, 1)].into_iter().chain(row).collect();
    let doors: Vec<_> =
        (0..row_of_locks).map(|x| door(x, "east", "locked")).chain([door(0, "south", side_door)]).collect();
    let spend = json!([{ "kind": "call", "procedure": "spend" }]);
    document(json!({
        "items": { "key": { "usable": "key" } },
        "procedures": {
            "spend": {
                "program": [{ "kind": "lose_items", "items": { "kind": "first", "from": { "kind": "items" } } }]
            }
        },
        "rooms": {
            "start": { "items": [{ "item": "key", "x": 7, "y": 5, "count": keys }] },
            "plain": {},
            "goal": { "final": true },
        },
        "map_rules": { "cellar": { "generator": "drawn_dungeon", "chambers": chambers, "doors": doors } },
        "acts": { "act": { "maps": ["cellar"], "rules": [when("door_unlocked", spend)] } },
    }))
}

#[test]
fn the_solver_counts_the_keys_that_doors_use_up() {
    for (keys, side_door, locks, is_finishable) in [
        (1, "closed", 1, true),
        (1, "closed", 2, false),
        (2, "closed", 2, true),
        (2, "locked", 2, false),
        (3, "locked", 2, true),
    ] {
        let document = with_spent_keys(keys, side_door, locks);
        let errors: Vec<_> = document.check(&Packages::standard()).into_iter().filter(|it| it.is_error()).collect();
        assert_eq!(errors.is_empty(), is_finishable, "{keys} keys, {locks} locks, side door {side_door}: {errors:?}");
        assert_eq!(Game::compile(&document, &Packages::standard()).is_ok(), is_finishable);
        assert!(errors.iter().all(|error| error.message.starts_with("Key is used up")), "{errors:?}");
    }
}

#[test]
fn a_key_that_is_used_up_opens_one_of_a_rooms_two_locks() {
    let doors = ["north", "south"].map(|side| json!({ "side": side, "state": "locked", "key": "key" }));
    let game = json!({
        "items": { "key": { "usable": "key" } },
        "rules": [when("door_unlocked", json!([{ "kind": "lose_items", "items": "first(items)" }]))],
        "rooms": { "hall": { "doors": doors } },
    });
    let is = |condition: &str| json!({ "kind": "expect_that", "condition": condition });
    let script = [
        arrange(json!([{ "kind": "gain_item", "item": "key" }])),
        wait(0.5),
        is("door_is(north, open)"),
        is("door_is(south, locked)"),
    ];
    assert_scenario(game, json!({ "room": "hall", "script": script }));
}
