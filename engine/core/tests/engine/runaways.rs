//! Rules that would never stop end the run as stalled, and are named.

use roguewright_engine::{Outcome, Runaway};
use serde_json::{Value, json};

use crate::fixture::{Fight, block, the};

/// Always takes the first input, until the run ends.
fn check(changes: Value, limit: Runaway, chain: &[&str]) {
    let (mut fight, mut inputs) = (Fight::new(changes), Vec::new());
    while fight.0.outcome().is_none() {
        fight.0.view();
        fight.0.inputs(&mut inputs);
        fight.apply(inputs[0]);
    }
    let Some(Outcome::Stalled(mut stall)) = fight.save_and_load().0.outcome() else {
        panic!("{:?}", fight.0.outcome())
    };
    stall.chain.sort();
    assert_eq!((stall.limit, stall.chain), (limit, chain.iter().map(|name| (*name).to_owned()).collect()));
}

#[test]
fn two_rules_that_feed_each_other() {
    let rule =
        |event, step| json!({ "rules": [{ "kind": "trigger", "event": event, "reentrant": true, "program": [step] }] });
    let changes = json!({
        "cards": { "guard": { "program": [block(1)] } },
        "heroes": { "hero": { "statuses": { "p": 1, "q": 1 } } },
        "statuses": {
            "p": rule("resource_gained", json!({ "kind": "lose", "amount": 1, "resource": "block" })),
            "q": rule("resource_lost", block(1))
        },
    });
    check(changes, Runaway::ChainDepth, &["Guard", "P", "Q"]);
}

#[test]
fn two_free_cards_that_draw_each_other() {
    let card = json!({ "program": [{ "kind": "draw", "amount": 1 }] });
    check(
        json!({ "limits": { "inputs_per_turn": 50 }, "cards": { "a": card, "b": card } }),
        Runaway::Inputs,
        &["A", "B"],
    );
}

#[test]
fn an_endless_loop() {
    check(
        json!({ "cards": { "spin": { "program": [{ "kind": "repeat_until", "condition": false }] } } }),
        Runaway::Steps,
        &["Spin"],
    );
}

#[test]
fn more_events_at_once_than_an_action_has_steps() {
    let copy = json!({ "kind": "copy_cards", "amount": 1_000_000, "cards": { "kind": "pile", "pile": "draw" } });
    let (cards, deck) =
        (json!({ "a": {}, "twin": { "innate": true, "program": [copy] } }), json!({ "a": 900, "twin": 1 }));
    let rule = json!({ "kind": "trigger", "event": "card_created", "program": [block(1)] });
    let changes = json!({ "cards": cards, "heroes": { "hero": { "deck": deck, "rules": [rule] } } });
    let outcome = Fight::new(changes).play("Twin").0.outcome();
    assert!(matches!(outcome, Some(Outcome::Stalled(stall)) if stall.limit == Runaway::Steps));
}

#[test]
fn endless_doubling() {
    let double = json!({ "kind": "copy_cards", "cards": { "kind": "pile", "pile": "discard" }, "to": "discard" });
    let program = json!([{ "kind": "create_card", "card": "twin", "to": "discard" }, {
        "kind": "repeat_until", "condition": false, "program": [double]
    }]);
    check(json!({ "cards": { "twin": { "program": program } } }), Runaway::Entities, &["Twin"]);
    let double = json!({
        "kind": "gain", "resource": "block", "amount": { "kind": "resource", "resource": "block", "of": the("me") }
    });
    let program = json!([block(1), { "kind": "repeat_until", "condition": false, "program": [double] }]);
    check(json!({ "cards": { "wall": { "program": program } } }), Runaway::Steps, &["Wall"]);
}

#[test]
fn endless_summoning() {
    let summon = json!({ "kind": "summon", "enemy": "foe", "amount": 1_000_000_000 });
    check(json!({ "enemies": { "foe": { "moves": [{ "program": [summon] }] } } }), Runaway::Entities, &["Foe"]);
}

#[test]
fn a_procedure_that_calls_itself() {
    let call = json!({ "program": [{ "kind": "call", "procedure": "again" }] });
    check(
        json!({ "procedures": { "again": call }, "cards": { "start": call } }),
        Runaway::ChainDepth,
        &["Again", "Start"],
    );
}

#[test]
fn a_value_that_is_modified_by_itself() {
    let luck = json!({ "kind": "variable", "variable": "luck", "of": the("me") });
    let changes = json!({
        "variables": { "luck": {} },
        "rules": [{ "kind": "modifier", "value": "variable", "amount": luck }],
        "cards": { "roll": { "program": [{ "kind": "gain", "resource": "block", "amount": luck }] } },
    });
    check(changes, Runaway::Steps, &["Roll"]);
}

#[test]
fn a_fight_in_which_nothing_happens() {
    check(json!({ "limits": { "turns_per_encounter": 20 } }), Runaway::Turns, &[]);
}
