//! Each node that no example of the cookbook uses is run here, and no node may be in neither.

use std::collections::BTreeSet;
use std::sync::Arc;

use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::declare::{Family, Record};
use roguewright_engine::internal::document::Section;
use roguewright_engine::internal::scenario::kinds_run;
use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::{COOKBOOK, CRAWLER, SURVIVAL, block, compile, document};

/// A step or a line of a script, in which values may be typed as formulas.
pub fn row(kind: &str, mut fields: Value) -> Value {
    fields["kind"] = kind.into();
    fields
}

pub fn expect(value: &str, is: i64) -> Value {
    row("expect", json!({ "value": value, "is": is }))
}

pub fn holds(condition: &str) -> Value {
    row("expect_that", json!({ "condition": condition }))
}

/// The steps of a card that is played, and the script that follows.
fn cases() -> Vec<(Value, Value)> {
    let roll = |roll| row("next_roll", json!({ "roll": roll }));
    let arrange = |step| row("arrange", json!({ "program": [step] }));
    let gain = |amount: &str| row("gain", json!({ "resource": "block", "amount": amount }));
    let pile = |pile, cards| row("expect_pile", json!({ "pile": pile, "cards": cards }));
    let branches = json!([{ "label": "A", "program": [block(1)] }, { "label": "B", "program": [block(2)] }]);
    let by_hand = json!([
        row("put_resource", json!({ "resource": "health", "to": 0, "of": "enemy(2)" })),
        row("put_status", json!({ "status": "mark", "to": 3 })),
        row("put_variable", json!({ "variable": "luck", "to": 7 })),
        row("put_card", json!({ "card": "spare", "from": "hand", "to": "exhaust" })),
        arrange(row("gain_relic", json!({ "relic": "shield" }))),
        row("take_away", json!({ "relic": "shield" })),
        row("outfit_card", json!({ "number": 2 })),
        row("set_dice", json!({ "dice": "5 1" })),
        holds("count(enemies) = 2 and you.mark = 3 and you.luck = 7 and count(relics) = 0"),
        pile("exhaust", json!(["spare"])),
    ]);
    vec![
        (json!([block(1)]), by_hand),
        (json!([row("lose", json!({ "amount": 2, "resource": "energy" }))]), json!([expect("you.energy", 1)])),
        (
            json!([row("raise_max", json!({ "amount": 5, "resource": "health" }))]),
            json!([expect("you.max_health", 25), expect("you.health", 20)]),
        ),
        (
            json!([row("exhaust", json!({ "cards": "this" }))]),
            json!([pile("exhaust", json!(["card"])), holds("in_pile(first(pile(pile: exhaust)), pile: exhaust)")]),
        ),
        (
            json!([
                row("create_card", json!({ "card": "spare", "amount": 2 })),
                row("copy_cards", json!({ "cards": "this" }))
            ]),
            json!([pile("hand", json!(["spare", "spare", "spare", "card"]))]),
        ),
        (
            json!([row("upgrade", json!({ "cards": "pile" }))]),
            json!([
                expect("first(pile).cost", 0),
                expect("history(card_upgraded)", 1),
                holds("is(first(pile).owner, you)")
            ]),
        ),
        (
            json!([]),
            json!([
                row("next_shuffle", json!({ "cards": ["card"] })),
                arrange(row("shuffle", json!({ "with_discards": true }))),
                pile("draw", json!(["card", "spare"]))
            ]),
        ),
        (
            json!([row(
                "repeat",
                json!({
                    "times": 3, "program": [row("sequence", json!({ "program": [block(2), row("cue", json!({}))] }))]
                })
            )]),
            json!([expect("you.block", 6)]),
        ),
        (
            json!([row("repeat_until", json!({ "condition": "you.block >= 7", "program": [block(3)] }))]),
            json!([expect("you.block", 9)]),
        ),
        (
            json!([]),
            json!([
                roll(3),
                arrange(row(
                    "at_random",
                    json!({ "outcomes": [{ "weight": 3, "program": [block(1)] }, { "program": [block(2)] }] })
                )),
                expect("you.block", 2)
            ]),
        ),
        (
            json!([row("offer", json!({ "options": branches }))]),
            json!([row("pick_option", json!({ "number": 2 })), expect("you.block", 2)]),
        ),
        (
            json!([]),
            json!([
                roll(2),
                arrange(gain("random(4, 9)")),
                roll(30),
                arrange(gain("either(chance(30), 100, 10)")),
                expect("you.block", 16)
            ]),
        ),
        (
            json!([]),
            json!([
                expect("max(base - turn, 1) + min(7 % 4, 9) + round(1.5, way: nearest)", 8),
                holds("false or true")
            ]),
        ),
        (
            json!([
                row("damage", json!({ "amount": 9, "as": "blow" })),
                row("if", json!({ "condition": "blow.killed", "then": [block(1)] }))
            ]),
            json!([expect("you.block", 1)]),
        ),
        (
            json!([]),
            json!([
                holds("is(weakest_enemy, enemy(2)) and is(weakest_ally, friend(2))"),
                expect("count(enemy(2).neighbors)", 2),
                expect("place(enemy(3), enemies)", 3)
            ]),
        ),
        (json!([]), json!([holds("not in_tutorial"), expect("count(party)", 1)])),
        (json!([row("kill", json!({ "target": "friend(2)" }))]), json!([expect("count(fallen_allies)", 1)])),
        (
            json!([row("apply_status", json!({ "status": "mark", "amount": 4 }))]),
            json!([expect("stacks_of(first(statuses(of: target)))", 4)]),
        ),
        (
            json!([
                row("gain_relic", json!({ "relic": "shield" })),
                row("damage", json!({ "amount": 2, "target": "friend(2)" }))
            ]),
            json!([expect("you.health", 18), row("use_ability", json!({ "number": 1 })), expect("count(relics)", 0)]),
        ),
    ]
}

fn game(steps: &Value, script: &Value) -> Document {
    let script = [&[row("play", json!({ "card": "card" }))], &script.as_array().unwrap()[..]].concat();
    let mut document = document(json!({
        "cards": {
            "card": { "program": steps }, "spare": { "cost": { "energy": 1 }, "upgrade": { "cost": { "energy": 0 } } }
        },
        "statuses": { "mark": {} }, "variables": { "luck": {} },
        "constants": { "base": { "value": 4 } },
        "relics": { "shield": { "rules": [
            { "kind": "interceptor", "event": "targeted", "who": "ally", "program": [row("redirect", json!({}))] },
            { "kind": "ability", "name": "Drop", "program": [row("lose_relics", json!({ "relics": "this" }))] },
        ] } },
        "scenarios": { "case": {
            "party": [{ "hand": ["card", "spare"], "draw": ["spare"] }],
            "enemies": [{ "enemy": "foe", "health": 9 }, { "enemy": "foe", "health": 3 }, { "enemy": "foe" }, {
                "enemy": "foe", "health": 5, "ally": true
            }],
            "script": script,
        } },
    }));
    document.apply(formula::read_all(&Site::root(&document, &Packages::standard()))).unwrap();
    document
}

#[test]
fn each_does_what_it_says() {
    for (steps, script) in cases() {
        let report = compile(&game(&steps, &script)).run_scenario("case").unwrap();
        assert!(report.passed(), "{steps}: {:?}", report.rows);
    }
}

#[test]
fn every_kind_is_run_by_a_scenario() {
    let packages = Packages::standard();
    // The nodes of a skin are drawn and not run, and have the player's tests.
    let is_run =
        |node: &&Arc<Record>| !matches!(node.family, Some(Family::Layer | Family::Beat)) && node.category != "On show";
    let nodes = Family::ALL.into_iter().flat_map(|family| packages.nodes(family));
    let mut untested: BTreeSet<_> = nodes.filter(is_run).map(|node| node.id.as_str()).collect();
    let samples = [COOKBOOK, CRAWLER, SURVIVAL].map(|text| Document::parse(text).unwrap());
    for document in cases()
        .iter()
        .map(|(steps, script)| game(steps, script))
        .chain(samples)
        .chain(crate::arenas::cases())
        .chain(crate::action::cases())
    {
        let game = compile(&document);
        for (id, _) in game.entries(Section::Scenarios.id()) {
            let ran = kinds_run(&game, id).unwrap();
            untested.retain(|kind| !ran.contains(*kind));
        }
    }
    assert_eq!(untested, BTreeSet::new());
}

#[test]
fn a_kind_that_is_written_but_never_reached_does_not_count_as_run() {
    let steps = json!([row("if", json!({ "condition": "turn > 5", "then": [block(1)] }))]);
    let ran = kinds_run(&compile(&game(&steps, &json!([expect("you.block", 0)]))), "case").unwrap();
    assert_eq!(["play", "if", "compare", "expect", "resource"].map(|kind| ran.contains(kind)), [true; 5]);
    assert_eq!(["gain", "interceptor", "ability"].map(|kind| ran.contains(kind)), [false; 3]);
}
