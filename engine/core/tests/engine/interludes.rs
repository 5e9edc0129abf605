//! A scene in the middle of a room leaves the room as it was.

use serde_json::{Value, json};

use crate::fixture::{arrange, assert_scenario, expect, tally, the, wait, when};

fn give(status: &str, target: &str) -> Value {
    json!({ "kind": "apply_status", "amount": 2, "status": status, "target": target })
}

fn game() -> Value {
    let on_entry = json!([
        tally(),
        give("shielded", "you"),
        give("mark", "enemies"),
        { "kind": "gain", "amount": 7, "resource": "mana" },
        { "kind": "change_variable", "variable": "heat", "of": "enemies", "by": 3 },
        { "kind": "grant", "lasts": "encounter", "rules": [{ "kind": "modifier", "value": "speed", "amount": 1 }] },
        { "kind": "after_seconds", "seconds": 4, "program": [{ "kind": "add_score", "amount": 100 }] },
        { "kind": "shoot", "projectile": "snail" },
    ]);
    let options = json!([
        { "label": "Leave" },
        { "label": "Smite", "program": [{ "kind": "damage", "amount": 5, "target": "enemies" }] },
        { "label": "Duel", "program": [give("might", "you"), { "kind": "fight", "encounter": "fight" }] },
    ]);
    let mut on_entry = when("room_entered", on_entry);
    on_entry["of"] = "hall".into();
    json!({
        "rules": [on_entry],
        "resources": { "mana": {} },
        "variables": { "heat": {} },
        "statuses": { "shielded": { "seconds": 3 }, "mark": {}, "might": {} },
        "projectiles": { "snail": { "speed": 0.5 } },
        "enemies": { "statue": { "health": 30, "wits": { "gait": "still" } } },
        "events": { "shrine": { "options": options } },
        "rooms": {
            "hall": { "challenge": false, "enemies": [{ "enemy": "statue", "x": 2, "y": 2 }] },
            "closet": { "doors": [{ "side": "north", "state": "open" }] },
        },
    })
}

/// Calls for a scene after two seconds, plays `interlude`, and checks all that the room held.
#[track_caller]
fn interrupt(step: Value, interlude: &[Value]) {
    let opening = [wait(2.0), arrange(json!([step])), wait(0.02), the("reload")];
    let checks = [
        json!({ "kind": "expect_room", "room": "hall" }),
        the("reload"),
        json!({ "kind": "expect_that", "condition": "seconds > 2 and seconds < 2.1" }),
        expect("score", 1),
        expect("you.shielded", 2),
        expect("you.mana", 7),
        expect("you.speed", 4),
        expect("count(enemies)", 1),
        expect("enemy(1).mark", 2),
        expect("enemy(1).heat", 3),
        expect("shots_in_flight", 1),
        wait(1.1),
        expect("you.shielded", 0),
        expect("score", 1),
        wait(1.0),
        expect("score", 101),
    ];
    assert_scenario(game(), json!({ "room": "hall", "script": ([&opening, interlude, &checks].concat()) }));
}

fn shrine() -> Value {
    json!({ "kind": "start_event", "event": "shrine" })
}

fn option(number: u32) -> Value {
    json!({ "kind": "choose_option", "number": number })
}

#[test]
fn after_an_event_whose_steps_reach_the_room() {
    interrupt(shrine(), &[option(1), expect("enemy(1).health", 30)]);
    interrupt(shrine(), &[option(2), expect("enemy(1).health", 25)]);
}

#[test]
fn after_a_battle_which_has_nothing_of_the_room_in_it() {
    let battle = [
        option(3),
        the("reload"),
        expect("you.might", 2),
        expect("you.shielded", 0),
        expect("you.mana", 0),
        expect("you.speed", 3),
        expect("count(enemies)", 1),
        expect("enemy(1).health", 20),
        arrange(json!([{ "kind": "lose_health", "amount": 4 }, the("kill")])),
        json!({ "kind": "press", "button": "continue" }),
        expect("you.health", 16),
        expect("you.might", 0),
    ];
    interrupt(json!({ "kind": "start_event", "event": "shrine" }), &battle);
}

#[test]
fn after_another_room() {
    let closet = [
        json!({ "kind": "expect_room", "room": "closet" }),
        expect("count(enemies)", 0),
        wait(5.0),
        json!({ "kind": "stand", "x": 7, "y": 1 }),
        json!({ "kind": "hold", "key": "north", "seconds": 0.18 }),
    ];
    interrupt(json!({ "kind": "enter_room", "room": "closet" }), &closet);
}
