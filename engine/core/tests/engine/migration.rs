//! A game of format version 1 that has rows which never worked still opens, and plays as it did.

use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages, Run};
use serde_json::{Value, json};

use crate::fixture::{Fight, before, block, compile, document, hit, merge, tally, the, when};

/// The problems that name a dead row, none of which may keep the game from playing.
fn named(document: &Document) -> Vec<String> {
    let problems = document.check(&Packages::standard());
    assert!(problems.iter().all(|problem| !problem.is_error()), "{problems:?}");
    let dead = problems.iter().filter(|problem| ["never_works", "out_of_scope"].contains(&problem.code));
    dead.map(|problem| problem.pointer()).collect()
}

fn with(mut node: Value, fields: Value) -> Value {
    merge(&mut node, fields);
    node
}

fn of_version_1(changes: Value) -> Value {
    with(changes, json!({ "version": 1 }))
}

fn dead_count() -> Value {
    json!({ "kind": "history", "event": "turn_start", "tag": "odd" })
}

#[test]
fn each_dead_row_is_an_error_now_and_is_switched_off_and_named_in_an_older_game() {
    let ability = json!({ "kind": "ability", "name": "Bribe", "program": [tally()] });
    let on_hero = |rule: Value| json!({ "tags": { "odd": {} }, "heroes": { "hero": { "rules": [rule] } } });
    let cases = [
        (json!({ "enemies": { "foe": { "rules": [ability] } } }), "/enemies/foe/rules/0/kind"),
        (on_hero(with(when("turn_start", json!([tally()])), json!({ "tag": "odd" }))), "/heroes/hero/rules/0/tag"),
        (on_hero(with(when("card_played", json!([tally()])), json!({ "who": "enemy" }))), "/heroes/hero/rules/0/who"),
        (on_hero(before("card_discarded", json!([the("redirect")]))), "/heroes/hero/rules/0/program/0"),
        (json!({ "cards": { "a": { "rules": [when("fight_start", json!([tally()]))] } } }), "/cards/a/rules/0/piles"),
        (
            json!({ "enemies": { "foe": { "moves": [{ "program": [{ "kind": "draw", "amount": 1 }] }] } } }),
            "/enemies/foe/moves/0/program/0/target",
        ),
    ];
    for (changes, pointer) in cases {
        let present = document(changes.clone()).check(&Packages::standard());
        let errors: Vec<_> = present.iter().filter(|problem| problem.is_error()).map(|it| it.pointer()).collect();
        assert_eq!(errors, [pointer]);

        let migrated = document(of_version_1(changes));
        assert_eq!(named(&migrated), [pointer]);
        assert_eq!(Document::parse(&migrated.to_text()).unwrap(), migrated);
        compile(&migrated.export(&Packages::standard()).unwrap());
    }
}

#[test]
fn a_row_that_did_something_all_the_same_goes_on_doing_it() {
    let sum = json!({ "kind": "add", "left": 6, "right": dead_count() });
    let mut fight = Fight::new(json!({
        "version": 1,
        "tags": { "odd": {} },
        "heroes": { "hero": { "rules": [with(when("round_start", json!([block(2)])), json!({ "who": "enemy" }))] } },
        "cards": {
            "cut": { "cost": { "energy": dead_count() }, "program": [with(hit(0), json!({ "amount": sum }))] },
            "slash": { "extends": "cut", "name": "Slash" },
        },
    }));
    fight.play("Cut").play("Slash");
    assert_eq!((fight.healths(), fight.resource(0, "Energy"), fight.resource(0, "Block")), (vec![20, 8], 3, 2));

    let document = fight.0.game().document();
    let dead = ["/rules/0/program/0/value/tag", "/heroes/hero/rules/0/who", "/cards/cut/program/0/amount/right/tag"];
    assert_eq!(named(document), dead);
    assert_eq!(document.root().at(&Path::parse("/cards/slash/program")), None);
}

#[test]
fn steps_that_use_the_result_of_a_dead_step_are_switched_off_with_it() {
    let drawn = json!({ "kind": "count", "of": { "kind": "named_things", "name": "drawn" } });
    let program =
        json!([{ "kind": "draw", "amount": 1, "as": "drawn" }, with(hit(0), json!({ "amount": drawn })), hit(3)]);
    let mut fight = Fight::new(of_version_1(json!({ "enemies": { "foe": { "moves": [{ "program": program }] } } })));
    assert_eq!(fight.end_turn().healths(), [17, 20]);
}

#[test]
fn a_save_still_finds_the_rules_below_a_row_that_is_switched_off() {
    let once = with(when("turn_start", json!([tally()])), json!({ "limit": 1, "per": "run" }));
    let rules = |first: Value| json!({ "tags": { "odd": {} }, "heroes": { "hero": { "rules": [first, once] } } });
    // Version 1 played the dead rule as this one plays: it had a place, and never fired.
    let before_migration = Fight::new(rules(with(when("turn_start", json!([tally()])), json!({ "if": false })))).0;
    let migrated = document(of_version_1(rules(with(when("turn_start", json!([tally()])), json!({ "tag": "odd" })))));
    for game in [migrated.export(&Packages::standard()).unwrap(), migrated].iter().map(compile) {
        let loaded = Run::load(&game, &before_migration.save()).unwrap();
        assert_eq!((loaded.gone, loaded.run.hash()), (vec![], before_migration.hash()));
        assert_eq!(Fight(loaded.run).end_turn().0.tally().score, 1);
    }
}
