//! What the editor derives from declarations: working defaults, completions, names in messages, and taking uses out.

use roguewright_engine::internal::analysis::{Site, formula, redirect, usages};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::{document, hit, with_formulas};

#[test]
fn a_new_blow_in_a_rule_is_aimed_at_an_opponent() {
    let aim = |who: &str, event: &str| {
        let rule = json!({ "kind": "trigger", "event": event, "who": who });
        let (game, packages) = (document(json!({ "relics": { "a": { "rules": [rule] } } })), Packages::standard());
        let step = Site::root(&game, &packages).at(&Path::parse("/relics/a/rules/0/program/0")).unwrap();
        step.new_node("damage").get("target").unwrap().kind().unwrap().to_owned()
    };
    for event in ["attack", "deal_damage", "land_shot", "touch"] {
        assert_eq!([aim("me", event), aim("enemy", event)], ["event_subject", "event_source"], "{event}");
    }
    for event in ["attacked", "damaged", "hit_by_shot", "touched"] {
        assert_eq!([aim("me", event), aim("enemy", event)], ["event_source", "event_subject"], "{event}");
    }
    // The other party is down by then, or may well be you.
    for (who, event) in [("me", "kill"), ("enemy", "death"), ("me", "healed"), ("anyone", "damaged")] {
        assert_eq!(aim(who, event), "random_enemy", "{who} {event}");
    }
}

#[test]
fn no_word_is_offered_where_only_an_operator_can_follow() {
    let (game, packages) = (document(json!({ "cards": { "a": { "program": [hit(1)] } } })), Packages::standard());
    let site = Site::root(&game, &packages).at(&Path::parse("/cards/a/program/0/amount")).unwrap();
    let is_continued = |typed| !formula::complete(typed, &site).is_empty();
    assert_eq!(["first(wave)", "2 ", "turn t", "(1 + 2) "].map(is_continued), [false; 4]);
    assert_eq!(["2 * ", "first(", "turn > 1 and t", "not ", "you."].map(is_continued), [true; 5]);
}

#[test]
fn a_message_names_a_place_so_that_it_is_understood_alone() {
    let message = |changes| {
        let problems = document(changes).check(&Packages::standard());
        problems.into_iter().find(|problem| problem.is_error()).unwrap().message
    };
    assert_eq!(
        message(json!({ "map_rules": { "a": { "widest": 9 } } })),
        "“The most stops side by side” should be at most 8, but is 9."
    );
    assert_eq!(
        message(json!({ "cards": { "a": { "cost": { "energy": [] } } } })),
        "Energy in Cost should be a number, but is a list."
    );
    assert_eq!(
        message(json!({ "cards": { "a": { "program": [hit(1), {}] } } })),
        "Row 2 of Program should be a step, but it has no “kind”."
    );
}

/// A card, written with formulas, once every use of these entries has been taken out.
fn without(entries: &[(Section, &str)], card: Value) -> Document {
    let (mut game, packages) = (with_card(card), Packages::standard());
    let root = Site::root(&game, &packages);
    let named =
        entries.iter().flat_map(|(section, id)| usages(&root, *section, id).into_iter().map(move |it| (it, *id)));
    let mut uses: Vec<_> = named.collect();
    uses.sort_by(|(a, _), (b, _)| b.path.cmp(&a.path));
    for (usage, id) in uses {
        let patches = redirect(&Site::root(&game, &packages), &usage, id, None);
        game.apply(patches).unwrap();
    }
    game
}

fn with_card(card: Value) -> Document {
    with_formulas(json!({
        "statuses": { "burn": {}, "venom": {} }, "constants": { "base": { "value": 4 } }, "cards": { "a": card },
    }))
}

#[test]
fn a_deleted_entry_is_taken_out_of_formulas() {
    let deal = |amount: &str| json!({ "kind": "damage", "amount": amount });
    let gone = [(Section::Statuses, "burn"), (Section::Statuses, "venom"), (Section::Constants, "base")];
    let card = json!({
        "requires": "you.burn > 0",
        "program": [
            deal("6 + 2 * target.burn"),
            deal("target.burn * 2"),
            deal("you.burn + turn - you.venom + you.burn"),
            deal("base * 2"),
            { "kind": "if", "condition": "you.burn > 0 or turn > 2", "then": [deal("you.venom")] },
        ],
        "rules": [{ "kind": "trigger", "event": "turn_start", "if": "you.burn > 1" }],
    });
    let left =
        json!({ "program": [deal("6"), deal("turn"), deal("4 * 2"), { "kind": "if", "condition": "turn > 2" }] });
    assert_eq!(without(&gone, card).to_text(), with_card(left).to_text());
}
