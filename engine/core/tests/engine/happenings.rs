//! An event fires only when something has happened, and nothing is paid for that cannot happen.

use serde_json::{Value, json};

use crate::fixture::{arrange, assert_scenario, before, expect, hit, merge, play, tally, the, wait, when};

fn flag(amount: i64) -> Value {
    json!({ "kind": "apply_status", "amount": amount, "status": "flag", "target": "you" })
}

#[test]
fn a_step_that_changes_nothing_raises_no_event() {
    let set = |to: i64| json!({ "kind": "change_variable", "variable": "count", "change": "set", "by": to });
    let pile = |kind: &str, pile: &str| json!({ "kind": kind, "cards": format!("pile({pile})") });
    let move_to = |from: &str, to: &str| json!({ "kind": "move_cards", "cards": format!("pile({from})"), "to": to });
    let transform = |into: &str| json!({ "kind": "transform", "cards": "pile(hand)", "into": into });
    let move_relic = |slot: i64| json!({ "kind": "move_relic", "relic": "first(relics)", "slot": slot });
    let shuffle = |with_discards: bool| json!({ "kind": "shuffle", "with_discards": with_discards });
    // Each event, with steps that raise it once, and steps that come to nothing.
    let cases = [
        ("damaged", json!([hit(1)]), json!([hit(0)])),
        ("status_applied", json!([flag(1)]), json!([flag(1), flag(0)])),
        ("variable_changed", json!([set(2)]), json!([set(2)])),
        ("card_discarded", json!([pile("discard", "hand")]), json!([pile("discard", "discard")])),
        ("card_exhausted", json!([pile("exhaust", "hand")]), json!([pile("exhaust", "exhaust")])),
        ("card_moved", json!([move_to("hand", "draw")]), json!([move_to("draw", "draw")])),
        ("card_transformed", json!([transform("b")]), json!([transform("b")])),
        ("relics_changed", json!([move_relic(2)]), json!([move_relic(1)])),
        ("shuffled", json!([shuffle(true), move_to("draw", "hand")]), json!([shuffle(false)])),
    ];
    for (event, telling, idle) in cases {
        let mut rule = when(event, json!([tally()]));
        rule["who"] = "anyone".into();
        let game = json!({
            "rules": [rule], "cards": { "a": {}, "b": {} }, "relics": { "x": {}, "y": {} },
            "statuses": { "flag": { "max_stacks": 1 } }, "variables": { "count": {} },
        });
        let script = [arrange(telling), expect("score", 1), arrange(idle), expect("score", 1)];
        let seat = json!({ "hand": ["a"], "discard": ["b"], "relics": ["x", "y"] });
        assert_scenario(game, json!({ "name": event, "party": [seat], "script": script }));
    }
}

#[test]
fn no_stacks_use_up_no_ward() {
    let game = json!({ "rules": [before("status_applied", json!([tally()]))], "statuses": { "flag": {} } });
    let script = [arrange(json!([flag(0)])), expect("score", 0), arrange(json!([flag(1)])), expect("score", 1)];
    assert_scenario(game, json!({ "script": script }));
}

#[test]
fn a_status_that_is_cancelled_out_has_ended() {
    let game =
        json!({ "rules": [when("status_ended", json!([tally()]))], "statuses": { "flag": { "negative": true } } });
    assert_scenario(game, json!({ "script": [arrange(json!([flag(2), flag(-2)])), expect("score", 1)] }));
}

#[test]
fn a_card_that_destroys_itself_has_still_been_played() {
    let game = json!({
        "rules": [when("card_resolved", json!([tally()]))],
        "cards": { "a": { "program": [{ "kind": "destroy_cards", "cards": "this" }] } },
    });
    assert_scenario(game, json!({ "party": [{ "hand": ["a"] }], "script": [play("a"), expect("score", 1)] }));
}

#[test]
fn a_push_that_a_rule_shortens_or_prevents_ends_in_no_collision() {
    let shorten = json!({ "kind": "change_amount", "change": "subtract", "by": 1 });
    for (program, cell, collisions) in [(json!([]), 3, 1), (json!([shorten]), 2, 0), (json!([the("cancel")]), 1, 0)] {
        let mut rules = json!([before("moved", program), when("collided", json!([tally()]))]);
        (rules[0]["who"], rules[1]["who"]) = ("anyone".into(), "anyone".into());
        let scenario = json!({
            "board": { "lanes": 1, "cells": 4 },
            "enemies": [{ "enemy": "foe", "cell": 1 }, { "enemy": "foe", "cell": 4 }],
            "script": [
                arrange(json!([{ "kind": "push", "amount": 3 }])), expect("enemy(1).cell", cell),
                expect("score", collisions)
            ],
        });
        assert_scenario(json!({ "rules": rules }), scenario);
    }
}

#[test]
fn neighbours_are_next_to_each_other_on_a_board_and_in_a_room() {
    let at = |lane: u32, cell: u32| json!({ "enemy": "foe", "lane": lane, "cell": cell });
    let counts = |counts: &[i64]| {
        let lines =
            (1..).zip(counts).map(|(number, count)| expect(&format!("count(neighbors(enemy({number})))"), *count));
        lines.collect::<Vec<_>>()
    };
    let enemies = [at(1, 1), at(1, 4), at(1, 2), at(2, 2)];
    assert_scenario(
        json!({}),
        json!({ "board": { "lanes": 2, "cells": 4 }, "enemies": enemies, "script": counts(&[1, 0, 2, 1]) }),
    );

    let placed = [(2, 2), (9, 2), (3, 3)].map(|(x, y)| json!({ "enemy": "foe", "x": x, "y": y }));
    assert_scenario(
        json!({ "rooms": { "hall": { "enemies": placed } } }),
        json!({ "room": "hall", "script": counts(&[1, 0, 1]) }),
    );
}

fn cycle(mut changes: Value) -> Value {
    let mut game =
        json!({ "enemies": { "foe": { "moves": [{ "name": "One" }, { "name": "Two" }, { "name": "Three" }] } } });
    merge(&mut game, changes.take());
    game
}

fn intent(name: &str) -> Value {
    json!({ "kind": "expect_intent", "name": name })
}

#[test]
fn picking_again_skips_no_move_of_a_cycle() {
    let rethink = arrange(json!([{ "kind": "rethink", "target": "target" }]));
    let script = [rethink.clone(), intent("One"), the("end_turn"), rethink.clone(), intent("Two")];
    assert_scenario(cycle(json!({})), json!({ "script": script }));

    let mut game = cycle(json!({}));
    let rage = json!({ "name": "Rage", "timing": "urgent", "once": true, "if": "you.health < 20" });
    game["enemies"]["foe"]["moves"].as_array_mut().unwrap().push(rage);
    let script = [arrange(json!([hit(1)])), rethink, intent("Rage"), the("end_turn"), intent("One")];
    assert_scenario(game, json!({ "script": script }));

    let mut game = cycle(json!({}));
    game["enemies"]["foe"]["moves"][0]["program"] = json!([the("rethink")]);
    assert_scenario(game, json!({ "script": [the("end_turn"), intent("Two")] }));
}

#[test]
fn in_a_room_picking_again_cuts_the_wait_short() {
    let moves = json!([{ "name": "One", "wait": 30 }, { "name": "Two", "wait": 30, "program": [tally()] }]);
    let game = json!({
        "enemies": { "foe": { "moves": moves, "wits": { "gait": "still" } } },
        "rooms": { "hall": { "enemies": [{ "enemy": "foe", "x": 2, "y": 2 }] } },
    });
    let rethink = arrange(json!([{ "kind": "rethink", "target": "target" }]));
    assert_scenario(
        game,
        json!({ "room": "hall", "script": [wait(2.0), expect("score", 0), rethink, wait(0.1), expect("score", 1)] }),
    );
}

#[test]
fn a_service_that_has_nothing_to_act_on_is_disabled() {
    let choose = json!({ "kind": "choose", "from": "filter(pile(deck), it.can_upgrade)", "as": "picked" });
    let upgrade = |cards: &str| json!({ "kind": "upgrade", "cards": cards });
    let hurt = json!({ "kind": "lose_health", "amount": 5 });
    let give = json!({ "kind": "create_card", "card": "rough", "to": "deck" });
    let drop_items = json!({ "kind": "lose_items", "items": "items" });
    // Each service, with what makes it worth its price.
    let cases = [
        (json!([choose, upgrade("picked"), tally()]), give.clone()),
        (json!([upgrade("pile(deck)")]), give),
        (json!([{ "kind": "heal", "amount": 5 }]), hurt),
        (json!([{ "kind": "gain_item", "item": "flask" }]), drop_items),
    ];
    for (program, remedy) in cases {
        let game = json!({
            "resources": { "gold": { "lasting": true } }, "heroes": { "hero": { "resources": { "gold": 100 } } },
            "cards": { "plain": {}, "rough": { "upgrade": {} } }, "items": { "flask": {} }, "run": { "item_slots": 1 },
            "shops": {
                "smith": {
                    "currency": "gold", "services": [{ "label": "Do it", "cost": { "gold": 50 }, "program": program }]
                }
            },
        });
        let is_asked = program[0]["kind"] == "choose";
        let buy = json!({ "kind": "choose_option", "number": 1 });
        let mut script = vec![
            arrange(json!([{ "kind": "open_shop", "shop": "smith" }])),
            the("expect_next_refused"),
            buy.clone(),
            expect("you.gold", 100),
            arrange(json!([remedy])),
            buy,
        ];
        script.extend(is_asked.then(|| json!({ "kind": "pick_card", "card": "rough" })));
        script.push(expect("you.gold", 50));
        let seat = json!({ "deck": ["plain"], "items": ["flask"] });
        assert_scenario(game, json!({ "party": [seat], "between_fights": true, "script": script }));
    }
}
