//! Typed formulas.

use roguewright_engine::internal::analysis::{Site, formula, text};
use roguewright_engine::internal::document::Path;
use roguewright_engine::{Document, Packages};
use serde_json::json;

use crate::fixture::{Fight, document};

fn game() -> Document {
    document(json!({
        "statuses": { "burn": {} },
        "constants": { "base": { "value": 4 } },
        "cards": {
            "a": {
                "numbers": { "bonus": 2 },
                "program": [{
                    "kind": "damage", "amount": 1, "as": "hit"
                }, { "kind": "damage", "amount": 1 }, { "kind": "if", "condition": true }]
            }
        },
    }))
}

fn at<T>(path: &str, read: impl FnOnce(&Site<'_>) -> T) -> T {
    read(&Site::root(&game(), &Packages::standard()).at(&Path::parse(&format!("/cards/a/program/{path}"))).unwrap())
}

#[test]
fn a_formula_is_stored_as_a_tree_and_reads_back_as_it_was_typed() {
    let cases = [
        ("1/amount", "6 + 2 * target.burn", "6 + 2 × the target's Burn"),
        ("1/amount", "(base + bonus) * (1 - 0.25)", "(Base + bonus) × (1 − 0.25)"),
        ("1/amount", "10 - (3 - 2)", "10 − (3 − 2)"),
        ("1/amount", "min(hit.lost, you.max_health)", "the lesser of the amount lost by hit and your maximum Health"),
        ("1/amount", "count(pile(pile: discard))", "the number of cards in your discard pile"),
        ("1/target", "filter(enemies, it.burn > 0)", "all enemies where that enemy's Burn is more than 0"),
        (
            "2/condition",
            "hit.killed or not target.alive and turn >= 2",
            "hit killed or (the target is not alive and the turn number is at least 2)",
        ),
    ];
    for (path, typed, reads) in cases {
        at(path, |site| {
            let site = site.with_value(formula::parse(typed, site).unwrap());
            assert_eq!(
                (formula::print(&site).as_str(), text::phrase(&site).as_str(), site.problems()),
                (typed, reads, vec![])
            );
        });
    }
}

#[test]
fn a_mistake_is_named() {
    let cases = [
        ("6 +", "The formula ends where a number or a name should follow."),
        ("target.brun", "Nothing here is called “brun”. Did you mean burn?"),
        ("2 * target", "Expected a number, but this is a target."),
        ("min(1)", "Write it as min(left, right)."),
        ("(1 + 2", "The formula ends where a closing bracket should follow."),
        (&"(".repeat(10_000), "A formula can be at most 32 levels deep."),
        (&"1 + ".repeat(10_000), "A formula can be at most 32 levels deep."),
    ];
    for (typed, message) in cases {
        assert_eq!(at("1/amount", |site| formula::parse(typed, site)), Err(message.into()));
    }
}

#[test]
fn completion_offers_what_is_in_scope() {
    let first =
        |path, typed| at(path, |site| formula::complete(typed, site).first().map(|completion| completion.text.clone()));
    assert_eq!(first("1/amount", "6 + target.bu").as_deref(), Some("6 + target.burn"));
    assert_eq!(first("1/amount", "hit.lo").as_deref(), Some("hit.lost"));
    assert_eq!(first("1/amount", "event."), None);
}

#[test]
fn a_formula_is_rounded_once() {
    let amount = at("1/amount", |site| formula::parse("30 * (1 / 3)", site).unwrap().to_string());
    let mut fight = Fight::new(json!({
        "cards": {
            "a": { "program": [{ "kind": "damage", "amount": amount.parse::<serde_json::Value>().unwrap() }] }
        }
    }));
    assert_eq!(fight.play("A").healths()[1], 10);
}
