//! Fights that grow without end.

use pollster::FutureExt;
use roguewright_engine::Game;
use roguewright_lab::{BotKind, FindingKind, Plan, Report, Study, USUAL_MARGIN, Version, simulate};
use serde_json::{Value, json};

use crate::{edited, series, workers};

/// The rat cannot be killed in time, does no harm, and takes this step in every turn.
fn with_rat_that(step: Value) -> Game {
    edited("templates/blank", |game| {
        game["enemies"]["rat"] = json!({ "name": "Rat", "health": 1_000_000, "moves": [{ "program": [step] }] });
        game["enemies"]["egg"] = json!({ "name": "Egg", "health": 1_000_000, "moves": [{ "program": [] }] });
        game["cards"]["straw"] = json!({ "name": "Straw", "cost": { "energy": 1 } });
    })
}

#[test]
fn every_bot_reaches_the_stall_and_names_its_cause() {
    for step in [
        json!({ "kind": "summon", "enemy": "rat" }),
        json!({ "kind": "repeat", "times": 10, "program": [{ "kind": "summon", "enemy": "egg" }] }),
        json!({ "kind": "create_card", "card": "straw", "amount": 20, "to": "discard",
            "target": { "kind": "chosen" } }),
    ] {
        let version = Version::new(with_rat_that(step.clone()));
        for bot in BotKind::ALL {
            let summary = simulate(&version, &series(bot, 1), &workers()).block_on().unwrap();
            let (_, cause) = summary.first_stall.0.unwrap();
            assert_eq!(cause, "Too many things came into play: Rat.", "{bot:?}, {step}");
        }
    }
}

#[test]
fn a_study_finds_the_summoner() {
    let version = Version::new(with_rat_that(json!({ "kind": "summon", "enemy": "rat" })));
    let study = Study::new(&version, Plan::new(&version, series(BotKind::Greedy, 2))).unwrap();
    study.conduct(&workers()).block_on().unwrap();
    let finding = &Report::of(&study.results(), USUAL_MARGIN).findings[0];
    assert_eq!(
        (finding.kind, &*finding.sentence()),
        (FindingKind::EndlessCombo, "Rat can loop without end, as seen in 2 runs.")
    );
}
