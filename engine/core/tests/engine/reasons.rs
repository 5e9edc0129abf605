//! Why things happen, and why they do not.

use roguewright_engine::Setup;
use roguewright_engine::internal::document::Path;
use roguewright_engine::internal::timeline::{Detail, Telling, Timeline};
use serde_json::{Value, json};

use crate::fixture::{block, compile, document, hit, the};

fn stacks(of: &str) -> Value {
    json!({ "kind": "status_stacks", "status": "burn", "of": the(of) })
}

fn at_least(left: Value, right: i64) -> Value {
    json!({ "kind": "compare", "left": left, "is": "at_least", "right": right })
}

/// One play of a card that deals 6 + 2 × Burn to a foe with 3 Burn, by a hero with a relic of four rules.
fn played() -> (Timeline, Telling) {
    let amount =
        json!({ "kind": "add", "left": 6, "right": { "kind": "multiply", "left": 2, "right": stacks("chosen") } });
    let both = json!({ "kind": "and", "left": at_least(the("event_amount"), 1), "right": at_least(stacks("me"), 2) });
    let game = compile(&document(json!({
        "heroes": { "hero": { "relics": ["charm"] } },
        "enemies": { "foe": { "name": "Foe", "statuses": { "burn": 3 } } },
        "statuses": { "burn": { "name": "Burn" } },
        "cards": { "lash": { "name": "Lash", "upgrade": {}, "program": [
            { "kind": "damage", "amount": amount },
            { "kind": "if", "condition": at_least(stacks("chosen"), 5), "then": [hit(1)] },
        ] } },
        "relics": { "charm": { "name": "Charm", "rules": [
            { "kind": "modifier", "value": "attack_dealt", "change": "add", "amount": 2 },
            {
                "kind": "modifier", "value": "attack_dealt", "change": "add", "amount": 9,
                "if": at_least(stacks("me"), 1)
            },
            { "kind": "trigger", "event": "deal_damage", "if": both, "program": [block(1)] },
            { "kind": "trigger", "event": "damaged", "program": [block(1)] },
        ] } },
    })));
    let (mut timeline, mut inputs) = (Timeline::start(&game, &Setup::new(1)).unwrap(), Vec::new());
    timeline.run().inputs(&mut inputs);
    let telling = timeline.apply(inputs[0], Detail::Reasons).unwrap();
    (timeline, telling)
}

fn finding(telling: &Telling, pointer: &str) -> Option<String> {
    telling.findings.iter().find(|(path, _)| *path == Path::parse(pointer)).map(|(_, finding)| finding.clone())
}

#[test]
fn the_log_has_each_number_s_working_and_names_the_condition_that_failed() {
    let (_, telling) = played();
    let lines = telling.lines.iter().flat_map(|line| {
        let working = line.working.iter().map(|each| format!("  {} = {}", each.text, each.result));
        [format!("{} ({})", line.text, line.cause.as_deref().unwrap_or_default())].into_iter().chain(working)
    });
    assert_eq!(
        lines.collect::<Vec<_>>(),
        [
            "You play Lash on Foe ()",
            "Foe takes 14 damage (/cards/lash/program/0)",
            "  Lash: 6 + 2 × 3 = 12",
            "  Charm: + 2 = 14",
            "  Charm does not apply: “your Burn is at least 1” does not hold = ",
            "Charm does not fire: “your Burn is at least 2” does not hold (/relics/charm/rules/2)",
            "  That amount is at least 1 = yes",
            "  That amount = 14",
            "  Your Burn is at least 2 = no",
            "  Your Burn = 0",
            "If the target's Burn is at least 5: no (/cards/lash/program/1)",
            "  The target's Burn = 3",
        ]
    );
    assert_eq!(finding(&telling, "/relics/charm/rules/3").unwrap(), "It did not fire: the event was someone else's");
    assert_eq!(finding(&telling, "/cards/lash/program/0/target").unwrap(), "Foe");
}

#[test]
fn a_breakpoint_shows_the_run_before_its_row_and_what_the_row_will_read() {
    let (timeline, telling) = played();
    let stops = timeline.rows_at(&Path::parse("/cards/lash/program/0"));
    assert_eq!(stops.len(), 2, "the upgrade's row is one too");
    let first = telling.rows.iter().position(|(row, _)| stops.contains(row)).unwrap();
    let health = |row| timeline.peek(row).unwrap().0.view().fighters[1].health;
    assert_eq!([health(first), health(telling.rows.len() - 1)], [20, 6]);
    let (_, so_far) = timeline.peek(first).unwrap();
    assert_eq!(finding(&so_far, "/cards/lash/program/0/amount").unwrap(), "12");
    assert_eq!((so_far.lines.len(), finding(&so_far, "/cards/lash/program/1/condition")), (1, None));
}
