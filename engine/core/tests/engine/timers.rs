//! Time in rooms: timers keep to their seconds, and a turn passes as it does in a battle.

use serde_json::{Value, json};

use crate::fixture::{arrange, assert_scenario, expect, merge, tally, the, wait, when};

fn in_room(mut changes: Value, script: Value) {
    let mut game = json!({ "rooms": { "hall": { "challenge": false } } });
    merge(&mut game, changes.take());
    assert_scenario(game, json!({ "room": "hall", "script": script }));
}

/// 0.045 seconds are 2.7 ticks. Rounded to 3, nine seconds would hold 180 of them.
#[test]
fn every_timer_carries_its_remainder() {
    let gun = json!({
        "heroes": { "hero": { "weapons": ["gun"] } },
        "weapons": { "gun": { "cooldown_seconds": 0.045, "program": [tally()] } },
    });
    let fire = json!({ "kind": "hold", "seconds": 4.5 });
    in_room(gun, json!([fire, the("reload"), fire, expect("score", 200)]));

    let turns = json!({ "arena": { "turn_seconds": 0.045 }, "rules": [when("turn_start", json!([tally()]))] });
    in_room(turns, json!([wait(9.0), expect("score", 200)]));

    let spawner = json!({
        "enemies": { "foe": { "spawning": { "every_seconds": 0.045 }, "wits": { "gait": "still" } } },
        "rooms": { "hall": { "spawns": true } },
    });
    in_room(spawner, json!([wait(9.0), expect("count(enemies)", 200)]));

    let again = json!({ "kind": "call", "procedure": "beat" });
    let beat = json!({ "kind": "after_seconds", "seconds": 0.045, "program": [tally(), again] });
    let chain = json!({ "procedures": { "beat": { "program": [beat] } } });
    in_room(chain, json!([arrange(json!([again])), wait(4.0), the("reload"), wait(5.0), expect("score", 200)]));

    let turret = json!({
        "enemies": {
            "foe": { "moves": [{ "name": "Fire", "wait": 0.045, "program": [tally()] }], "wits": { "gait": "still" } }
        },
        "rooms": { "hall": { "enemies": [{ "enemy": "foe", "x": 2, "y": 2 }] } },
        "variables": { "before": { "shared": true } },
    });
    let note = json!({ "kind": "change_variable", "variable": "before", "change": "set", "by": "score" });
    in_room(turret, json!([wait(2.0), arrange(json!([note])), wait(9.0), expect("score - you.before", 200)]));
}

#[test]
fn statuses_wear_off_after_the_triggers_and_delayed_steps_of_their_moment() {
    for moment in ["turn_start", "turn_end", "round_end"] {
        let mark = json!({ "kind": "apply_status", "amount": 1, "status": "mark", "target": "you" });
        let statuses = json!({ "mark": { "decay": moment } });
        let later = arrange(json!([{ "kind": "later", "at": moment, "program": [mark, tally()] }]));
        for (rules, start) in [(json!([when(moment, json!([mark, tally()]))]), arrange(json!([]))), (json!([]), later)]
        {
            let game = json!({ "statuses": statuses, "rules": rules });
            let checks = [json!({ "kind": "expect_that", "condition": "score > 0" }), expect("you.mark", 0)];
            assert_scenario(game.clone(), json!({ "script": [start, the("end_turn"), checks[0], checks[1]] }));
            in_room(game, json!([start, wait(1.2), checks[0], checks[1]]));
        }
    }
}

#[test]
fn in_a_room_a_status_with_grace_is_spared_once_if_an_enemy_gave_it() {
    for (grace, after_one_round) in [(true, 1), (false, 0)] {
        let mark = json!({ "kind": "apply_status", "amount": 1, "status": "mark", "target": "friend(1)" });
        let game = json!({
            "statuses": { "mark": { "decay": "round_end", "grace": grace } },
            "enemies": {
                "foe": { "moves": [{ "name": "Mark", "once": true, "program": [mark] }], "wits": { "gait": "still" } }
            },
            "rooms": { "hall": { "enemies": [{ "enemy": "foe", "x": 2, "y": 2 }] } },
            "arena": { "turn_seconds": 2 },
        });
        let script = [
            wait(1.5),
            expect("you.mark", 1),
            wait(1.0),
            expect("you.mark", after_one_round),
            wait(2.0),
            expect("you.mark", 0),
        ];
        in_room(game, json!(script));
    }
}
