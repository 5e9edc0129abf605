//! Warnings about what can never come into play, and the fixes that problems offer.

use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::{SAMPLES, document, hit};

fn problems(document: &Document) -> Vec<String> {
    document
        .check(&Packages::standard())
        .iter()
        .map(|problem| format!("{} {}", problem.code, problem.pointer()))
        .collect()
}

#[track_caller]
fn check(changes: Value, expected: &[&str]) {
    assert_eq!(problems(&document(changes)), expected);
}

fn with_rule(rule: Value) -> Value {
    json!({ "cards": { "a": { "cost": { "energy": 1 } } }, "heroes": { "hero": { "rules": [rule] } } })
}

#[test]
fn the_samples_need_no_advice() {
    for sample in SAMPLES.map(|text| Document::parse(text).unwrap()) {
        assert_eq!(problems(&sample), [""; 0], "{}", sample.title());
    }
}

#[test]
fn content_is_unused_unless_something_in_play_names_it_or_a_pool_holds_it() {
    let apply = json!({ "kind": "apply_status", "status": "burn", "amount": 1, "target": { "kind": "me" } });
    let game = |card: Value| json!({ "statuses": { "burn": {} }, "cards": { "a": card } });
    check(game(json!({ "program": [apply] })), &[]);
    check(game(json!({})), &["unused /statuses/burn"]);
    check(
        game(json!({ "program": [{ "kind": "apply_status", "status": "burn", "amount": 1, "off": true }] })),
        &["unused /statuses/burn"],
    );
    check(
        json!({ "statuses": { "burn": { "rules": [{ "kind": "trigger", "event": "turn_start", "program": [apply] }] } } }),
        &["unused /statuses/burn"],
    );
    check(json!({ "statuses": { "burn": { "draft": true } } }), &[]);
    let pooled = json!({
        "tags": { "rare": { "role": "rarity" } },
        "pools": { "all": { "holds": "relics", "rarities": { "rare": 1 } } },
        "relics": { "a": { "rarity": "rare" }, "b": {} },
    });
    check(pooled, &["unused /relics/b", "unused /pools/all"]);
}

#[test]
fn a_cost_is_unpayable_only_if_nothing_can_raise_the_resource_so_far() {
    let costing = |amount: i64, other: Value| json!({ "cards": { "a": { "cost": { "energy": amount } }, "b": { "program": [other] } } });
    let gain = json!({ "kind": "gain", "resource": "energy", "amount": 1 });
    check(costing(3, hit(1)), &[]);
    check(costing(4, hit(1)), &["unpayable_cost /cards/a/cost/energy"]);
    check(costing(4, gain.clone()), &[]);
    let mut capped = costing(4, gain);
    capped["resources"] = json!({ "energy": { "capped": true } });
    check(capped, &["unpayable_cost /cards/a/cost/energy"]);
    check(
        json!({ "resources": { "mana": {} }, "cards": { "a": { "cost": { "mana": 1 } } } }),
        &["unpayable_cost /cards/a/cost/mana"],
    );
}

#[test]
fn a_rule_that_can_never_fire_is_named() {
    let trigger = |event: &str| json!({ "kind": "trigger", "event": event, "program": [] });
    let only_if = |condition: Value| with_rule(json!({ "kind": "trigger", "event": "turn_start", "if": condition }));
    check(with_rule(trigger("turn_start")), &[]);
    check(with_rule(trigger("touched")), &["never_fires /heroes/hero/rules/0"]);
    check(with_rule(trigger("relic_gained")), &["never_fires /heroes/hero/rules/0"]);
    check(
        only_if(json!({ "kind": "compare", "left": 1, "is": "at_least", "right": 2 })),
        &["never_fires /heroes/hero/rules/0/if"],
    );
    check(only_if(json!({ "kind": "compare", "left": { "kind": "turn" }, "is": "at_least", "right": 2 })), &[]);
    let mut waiting = with_rule(json!({ "kind": "trigger", "event": "status_applied", "of": "burn" }));
    waiting["statuses"] = json!({ "burn": {} });
    check(waiting.clone(), &["never_fires /heroes/hero/rules/0/of"]);
    waiting["enemies"] = json!({ "foe": { "statuses": { "burn": 1 } } });
    check(waiting, &[]);
}

#[test]
fn each_fix_mends_its_problem() {
    let faults = [
        json!({ "cards": { "a": { "program": [{ "kind": "apply_status", "status": "frost", "amount": 1 }] } } }),
        json!({ "cards": { "a": { "program": [{ "kind": "damage" }] } } }),
        json!({ "cards": { "a": { "draft": true } } }),
        json!({ "cards": { "a": { "cost": { "energy": 9 } } } }),
        json!({ "cards": { "a": { "look": { "frames": 100 } } } }),
        json!({ "statuses": { "burn": {} } }),
        with_rule(json!({ "kind": "trigger", "event": "turn_start", "if": false })),
    ];
    for mut game in faults.map(document) {
        let [problem] = &game.check(&Packages::standard())[..] else { panic!("{:?}", problems(&game)) };
        game.apply([problem.fix.clone().expect(&problem.message).patch]).unwrap();
        assert_eq!(problems(&game), [""; 0], "{problem}");
    }
}
