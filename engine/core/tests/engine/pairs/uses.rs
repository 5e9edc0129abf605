//! A modifier's uses against every value, and filters on where an event comes from.

use std::collections::BTreeSet;

use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::declare::HookKind;
use roguewright_engine::{Document, Packages};
use serde_json::json;

use super::rig;
use crate::fixture::{arrange, assert_scenario, block, expect, play, when};

/// Each modifier shows a hint when it is used.
#[test]
fn a_modifier_answers_its_uses_wherever_check_lets_it() {
    let packages = Packages::standard();
    let values: Vec<_> = packages.hooks(HookKind::Value).into_iter().map(|(_, id)| id).collect();
    let probes = values.iter().map(|id| {
        let has_subject = *id != "points";
        // These two count a use only where they allow what would otherwise be refused.
        let amount = i64::from(["playable", "free_travel"].contains(id));
        let then = [json!({ "kind": "hint", "text": id })];
        json!({
            "kind": "modifier", "value": id, "who": if has_subject { "anyone" } else { "me" }, "amount": amount,
            "then": then
        })
    });
    let mut game = rig::game("game", &probes.collect::<Vec<_>>());
    game["cards"]["probe"]["unplayable"] = true.into();
    let mut document = Document::parse(&game.to_string()).unwrap();
    document.apply(formula::read_all(&Site::root(&document, &packages)));

    let errors = document.check(&packages).into_iter().filter(|problem| problem.is_error());
    let refused: BTreeSet<_> =
        errors.map(|it| document.root().at(&it.path.parent()).unwrap().text("value").unwrap().to_owned()).collect();
    let used = rig::play(&rough_game(&document, &packages, &[]).unwrap(), true);
    let unused: BTreeSet<_> = values.iter().map(|id| id.to_string()).filter(|id| !used.contains(id)).collect();
    assert_eq!(unused, refused);
}

#[test]
fn a_filter_matches_the_card_that_an_event_comes_from_and_no_other() {
    let halve = json!({
        "kind": "modifier", "value": "resource_gain", "change": "multiply", "amount": 0.5, "of": "block", "tag": "skill"
    });
    let bonus = json!({ "kind": "modifier", "value": "resource_gain", "amount": 1, "only_this": true });
    let game = json!({
        "tags": { "skill": { "role": "card_type" } },
        "rules": [halve],
        "cards": {
            "guard": { "type": "skill", "program": [block(8)] },
            "brace": { "program": [block(8)], "rules": [bonus] },
        },
    });
    let script = [
        play("guard"),
        expect("you.block", 4),
        play("brace"),
        expect("you.block", 13),
        arrange(json!([block(8)])),
        expect("you.block", 21),
        expect("history(resource_gained, tag: skill)", 1),
    ];
    assert_scenario(game, json!({ "party": [{ "hand": ["guard", "brace", "brace"] }], "script": script }));
}

#[test]
fn a_weapons_tag_reaches_the_damage_of_its_projectiles() {
    let mut burns = when("deal_damage", json!([{ "kind": "add_score", "amount": 1 }]));
    burns["tag"] = "fire".into();
    let weapon = |tags| json!({ "tags": tags, "program": [{ "kind": "shoot", "projectile": "bolt" }] });
    for (wielded, score) in [("torch", 1), ("sling", 0)] {
        let game = json!({
            "tags": { "fire": {} }, "rules": [burns],
            "heroes": { "hero": { "weapons": [wielded] } },
            "weapons": { "torch": weapon(json!(["fire"])), "sling": weapon(json!([])) },
            "projectiles": { "bolt": { "program": [{ "kind": "damage", "amount": 1 }] } },
            "enemies": { "foe": { "wits": { "gait": "still" } } },
            "rooms": { "hall": { "enemies": [{ "enemy": "foe", "x": 7, "y": 8 }] } },
        });
        let script = json!([{ "kind": "reload" }, { "kind": "tap" }, { "kind": "reload" }, {
            "kind": "wait", "seconds": 1
        }, expect("target.health", 19), expect("score", score)]);
        assert_scenario(game, json!({ "room": "hall", "script": script }));
    }
}
