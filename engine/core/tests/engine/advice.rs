//! Warnings about what can never come into play, and the fixes that problems offer.

use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::{SAMPLES, block, document, hit, when};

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
        json!({ "statuses": { "burn": { "rules": [{ "kind": "trigger", "event": "turn_start",
            "program": [apply] }] } } }),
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
        &["unpayable_cost /cards/a/cost/mana", "stranded_hero /heroes/hero/deck"],
    );
}

#[test]
fn a_rule_that_can_never_fire_is_named() {
    let trigger = |event: &str| when(event, json!([block(1)]));
    let narrowed = |event: &str, field: &str, value: Value| {
        let mut rule = trigger(event);
        rule[field] = value;
        with_rule(rule)
    };
    let only_if = |condition: Value| narrowed("turn_start", "if", condition);
    check(with_rule(trigger("turn_start")), &[]);
    check(with_rule(trigger("touched")), &["never_fires /heroes/hero/rules/0"]);
    check(with_rule(trigger("relic_gained")), &["never_fires /heroes/hero/rules/0"]);
    check(
        only_if(json!({ "kind": "compare", "left": 1, "is": "at_least", "right": 2 })),
        &["never_fires /heroes/hero/rules/0/if"],
    );
    check(only_if(json!({ "kind": "compare", "left": { "kind": "turn" }, "is": "at_least", "right": 2 })), &[]);
    let mut waiting = narrowed("status_applied", "of", "burn".into());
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
        json!({ "cards": { "a": { "cost": { "energy": 9 } }, "b": {} } }),
        json!({ "cards": { "a": { "look": { "frames": 100 } } } }),
        json!({ "statuses": { "burn": {} } }),
        with_rule(json!({ "kind": "trigger", "event": "turn_start", "if": false, "program": [block(1)] })),
    ];
    for mut game in faults.map(document) {
        let [problem] = &game.check(&Packages::standard())[..] else { panic!("{:?}", problems(&game)) };
        game.apply([problem.fix.clone().expect(&problem.message).patch]).unwrap();
        assert_eq!(problems(&game), [""; 0], "{problem}");
    }
}

#[test]
fn a_block_with_nothing_in_it_is_reported() {
    let card = |step: Value| json!({ "cards": { "a": { "program": [step] } } });
    let empty = ["empty_block /cards/a/program/0"];
    let asks = json!({ "kind": "in_fight" });
    check(card(json!({ "kind": "if", "condition": asks })), &empty);
    check(card(json!({ "kind": "if", "condition": asks, "else": [hit(1)] })), &[]);
    check(
        card(json!({ "kind": "repeat", "times": 2, "program": [{ "kind": "damage", "amount": 1, "off": true }] })),
        &empty,
    );
    check(card(json!({ "kind": "at_random", "outcomes": [{}, {}] })), &empty);
    check(card(json!({ "kind": "at_random", "outcomes": [{}, { "program": [hit(1)] }] })), &[]);
    check(card(json!({ "kind": "grant" })), &empty);
    check(with_rule(json!({ "kind": "trigger", "event": "turn_start" })), &["empty_block /heroes/hero/rules/0"]);
    check(with_rule(json!({ "kind": "modifier", "value": "attack_dealt", "amount": 1 })), &[]);
}

#[test]
fn an_upgrade_that_is_worse_in_some_way_and_better_in_none_is_reported() {
    let card = |program: Value, upgrade: Value| json!({ "cards": { "a": { "cost": { "energy": 1 }, "program": program, "upgrade": upgrade } } });
    let weaker = ["weaker_upgrade /cards/a/upgrade/program/0/amount"];
    check(card(json!([hit(10)]), json!({ "program": [hit(9)] })), &weaker);
    check(card(json!([hit(6)]), json!({ "program": [hit(9)] })), &[]);
    check(card(json!([hit(10)]), json!({ "program": [hit(9)], "cost": { "energy": 0 } })), &[]);
    check(card(json!([hit(10)]), json!({ "program": [hit(9), block(4)] })), &[]);
    check(card(json!([hit(10)]), json!({ "program": [hit(9)], "innate": true })), &[]);
    check(
        card(json!([hit(9), block(4)]), json!({ "program": [hit(9)] })),
        &["weaker_upgrade /cards/a/upgrade/program"],
    );
    check(card(json!([hit(9)]), json!({ "cost": { "energy": 2 } })), &["weaker_upgrade /cards/a/upgrade/cost/energy"]);
    let bleed = |amount: i64| json!([{ "kind": "lose_health", "amount": amount }]);
    check(card(bleed(3), json!({ "program": bleed(2) })), &[]);
    check(card(bleed(1), json!({ "program": bleed(2) })), &weaker);

    let mut named = card(
        json!([{ "kind": "damage", "amount": { "kind": "named", "name": "n" } }]),
        json!({ "numbers": { "n": 9 } }),
    );
    named["cards"]["a"]["numbers"] = json!({ "n": 10 });
    check(named, &weaker);
}

#[test]
fn an_upgrade_that_loses_more_in_proportion_than_it_gains_is_reported() {
    let program =
        |damage: i64, burn: i64| json!([hit(damage), { "kind": "apply_status", "status": "burn", "amount": burn }]);
    let card = |damage: i64, upgrade: Value| {
        let card = json!({ "cost": { "energy": 1 }, "program": program(damage, 1), "upgrade": upgrade });
        json!({ "statuses": { "burn": {} }, "cards": { "a": card } })
    };
    let upgrade = json!({ "program": program(8, 2) });
    let weaker = ["weaker_upgrade /cards/a/upgrade/program/0/amount"];
    check(card(60, upgrade.clone()), &weaker);
    check(card(17, upgrade.clone()), &weaker);
    check(card(16, upgrade.clone()), &[]);
    check(card(6, upgrade), &[]);
    check(card(60, json!({ "program": program(8, 2), "cost": { "energy": 0 } })), &[]);
}

#[test]
fn a_filter_that_matches_nothing_names_its_event_and_can_be_removed() {
    for (filter, value) in [("tag", json!("fire")), ("only_this", json!(true))] {
        let mut rule = when("turn_start", json!([block(1)]));
        rule[filter] = value;
        let mut changes = with_rule(rule);
        changes["tags"] = json!({ "fire": {} });
        changes["cards"]["a"]["tags"] = json!(["fire"]);
        let mut game = document(changes);
        let [problem] = &game.check(&Packages::standard())[..] else { panic!("{:?}", problems(&game)) };
        assert_eq!(problem.code, "never_works");
        assert!(problem.message.starts_with("The event “start a turn” is "), "{problem}");
        assert_eq!(problem.suggestion(), Some("Remove the filter."));
        game.apply([problem.fix.clone().unwrap().patch]).unwrap();
        assert_eq!(problems(&game), [""; 0]);
    }
}

#[test]
fn a_hero_who_can_pay_for_none_of_their_cards_is_reported() {
    let game =
        |poor: Value| json!({ "cards": { "a": { "cost": { "energy": 2 } }, "b": {} }, "heroes": { "poor": poor } });
    let poor = |energy: i64, deck: Value| json!({ "health": 9, "resources": { "energy": energy }, "deck": deck });
    check(game(poor(1, json!({ "a": 5 }))), &["stranded_hero /heroes/poor/deck"]);
    check(game(poor(2, json!({ "a": 5 }))), &[]);
    check(game(poor(1, json!({ "a": 5, "b": 1 }))), &[]);
    let mut helped = poor(1, json!({ "a": 5 }));
    helped["rules"] = json!([when("turn_start", json!([{ "kind": "gain", "amount": 1, "resource": "energy" }]))]);
    check(game(helped), &[]);
}

#[test]
fn stock_that_a_shop_would_give_away_is_reported() {
    let is_reported = |offer: Value, card: Value, prices: Value| {
        let game = document(json!({
            "resources": { "gold": { "lasting": true } }, "tags": { "rare": { "role": "rarity" } },
            "cards": { "a": card }, "pools": { "all": { "prices": prices } },
            "shops": { "store": { "currency": "gold", "stock": [offer] } },
        }));
        problems(&game).contains(&"unpriced_stock /shops/store/stock/0".to_owned())
    };
    let (from_pool, certain) =
        (json!({ "kind": "offer_from", "pool": "all" }), json!({ "kind": "offer_card", "card": "a" }));
    assert!(is_reported(from_pool.clone(), json!({ "rarity": "rare" }), json!({})));
    assert!(!is_reported(from_pool.clone(), json!({ "rarity": "rare" }), json!({ "rare": 50 })));
    assert!(!is_reported(from_pool, json!({ "price": 50 }), json!({})));
    assert!(is_reported(certain.clone(), json!({ "rarity": "rare" }), json!({ "rare": 50 })));
    assert!(!is_reported(certain, json!({ "price": 50 }), json!({})));
    assert!(!is_reported(json!({ "kind": "offer_card", "card": "a", "price": 0 }), json!({}), json!({})));
}
