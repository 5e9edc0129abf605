//! Faults to plant in a deckbuilder, and what a study has to say of them. The `findings` benchmark uses it too.

use roguewright_lab::{Cell, Finding, FindingKind, Report};
use serde_json::{Value, json};

/// Each fault's entry, and the kinds of finding that would name it rightly.
pub const FAULTS: [(&str, &[FindingKind]); 5] = [
    ("doom", &[FindingKind::Dominant]),
    ("dud", &[FindingKind::Useless, FindingKind::Harmful]),
    ("ping", &[FindingKind::EndlessCombo]),
    ("lost_ring", &[FindingKind::Unreachable]),
    ("tyrant_hall", &[FindingKind::Spike]),
];
pub const BLANKS: usize = 20;

/// Half of the cards that do nothing are offered only while the condition `is_late` holds.
pub fn plant(game: &mut Value, is_late: &Value) {
    let card =
        |cost: u32, program: Value| json!({ "cost": { "energy": cost }, "rarity": "common", "program": program });
    let cards = &mut game["cards"];
    cards["doom"] = card(0, json!([{ "kind": "damage", "amount": 45, "target": { "kind": "enemies" } }]));
    cards["dud"] = card(2, json!([{ "kind": "gain", "amount": 1, "resource": "block" }]));
    cards["dud"]["weight"] = 10.into();
    for (id, other) in [("ping", "pong"), ("pong", "ping")] {
        cards[id] = card(0, json!([{ "kind": "create_card", "card": other, "to": "hand" }]));
        cards[id]["after_play"] = "exhaust".into();
        cards[id]["rarity"] = "rare".into();
    }
    for number in 0..BLANKS {
        let blank = &mut cards[format!("blank_{number}")];
        *blank = card(0, json!([]));
        if number % 2 == 1 {
            blank["drawn_if"] = is_late.clone();
        }
    }
    game["relics"]["lost_ring"] =
        json!({ "rules": [{ "kind": "trigger", "event": "fight_won", "program": [{ "kind": "heal", "amount": 1 }] }] });
    game["enemies"]["tyrant"] =
        json!({ "health": 900, "moves": [{ "name": "Smite", "program": [{ "kind": "damage", "amount": 45 }] }] });
    game["encounters"]["tyrant_hall"] = json!({ "enemies": [{ "enemy": "tyrant" }] });
    let last_act = game["acts"].as_object_mut().and_then(|acts| acts.values_mut().next_back());
    if let Some(bosses) = last_act.and_then(|act| act["boss"].as_array_mut()) {
        bosses.push("tyrant_hall".into());
    }
}

pub fn finding_of<'a>(report: &'a Report, (id, kinds): (&str, &[FindingKind])) -> Option<&'a Finding> {
    let names_it = |finding: &&Finding| finding.entries().any(|entry| entry.field() == Some(id));
    report.findings.iter().filter(names_it).find(|finding| kinds.contains(&finding.kind))
}

/// For each card that does nothing and has a figure: whether that is shown as clearly good.
pub fn blanks_called_strong(report: &Report) -> Vec<bool> {
    let rows = report.tables.iter().filter(|table| table.id == "cards").flat_map(|table| &table.rows);
    rows.filter(|row| row.entry.as_ref().and_then(|entry| entry.field()).is_some_and(|id| id.starts_with("blank_")))
        .filter_map(|row| match row.cells.last()? {
            Cell::Gain(effect) => Some(effect.is_increase() == Some(true)),
            _ => None,
        })
        .collect()
}

/// Two cards that do next to nothing apart and much together, and one that only sets something up for later turns.
pub fn plant_strategies(game: &mut Value) {
    let card = |cost: u32, step: Value| json!({ "cost": { "energy": cost }, "rarity": "common", "weight": 2, "program": [step] });
    let gain =
        |status: &str| json!({ "kind": "apply_status", "amount": 1, "status": status, "target": { "kind": "me" } });
    let stacks = json!({ "kind": "status_stacks", "status": "primed", "of": { "kind": "me" } });
    let blast = |amount: Value| json!({ "kind": "damage", "amount": amount, "target": { "kind": "enemies" } });
    game["statuses"]["primed"] = json!({});
    game["statuses"]["gale"] =
        json!({ "rules": [{ "kind": "trigger", "event": "turn_start", "program": [blast(14.into())] }] });
    let cards = &mut game["cards"];
    cards["fuse"] = card(1, gain("primed"));
    cards["keg"] = card(1, blast(json!({ "kind": "multiply", "left": 60, "right": stacks })));
    cards["summon_gale"] = card(2, gain("gale"));
    cards["summon_gale"]["after_play"] = "exhaust".into();
    cards["summon_gale"]["name"] = "Summon Gale".into();
}

/// What is wrong with how a study has dealt with those. Each should be drafted, played and reported.
pub fn missed_strategies(report: &Report) -> Vec<String> {
    let mut misses = Vec::new();
    for name in ["Fuse", "Keg", "Summon Gale"] {
        let mut rows = report.tables.iter().filter(|table| table.id == "cards").flat_map(|table| &table.rows);
        let Some([_, _, picked, plays, .., worth]) =
            rows.find(|row| row.cells[0].to_string() == name).map(|row| &row.cells[..])
        else {
            return vec![format!("{name} has no figures")];
        };
        misses.extend((picked.number() < Some(5.0)).then(|| format!("{name} is taken in {picked} of its offers")));
        misses.extend((plays.number() < Some(0.25)).then(|| format!("{name} is played {plays} times in a fight")));
        misses.extend(
            (name == "Summon Gale" && worth.is_good() != Some(true)).then(|| format!("{name} is worth {worth}")),
        );
    }
    let is_the_pair = |finding: &Finding| finding.sentence().starts_with("Fuse + Keg are strong together");
    misses.extend((!report.findings.iter().any(is_the_pair)).then(|| "the pair is not reported".into()));
    misses
}
