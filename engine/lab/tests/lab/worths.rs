//! Whether what a study says that things are worth is true.

use pollster::FutureExt;
use roguewright_lab::{BotKind, Cell, Estimate, Measure, USUAL_MARGIN, Version, simulate};
use serde_json::{Value, json};

use crate::planted::{missed_strategies, plant_strategies};
use crate::{SMALL, cell, edited, report, series, study, workers};

/// A reward, an event and then one hard fight. The edit may change what they are.
fn one_choice(edit: impl FnOnce(&mut Value)) -> roguewright_engine::Game {
    edited("templates/blank", |game| {
        game["tags"]["common"] = json!({ "role": "rarity" });
        game["cards"]["smash"] =
            json!({ "cost": { "energy": 1 }, "rarity": "common", "program": [{ "kind": "damage", "amount": 11 }] });
        game["pools"] = json!({ "cards": {} });
        game["rewards"] = json!({ "gift": { "program": [{ "kind": "offer_from", "pool": "cards" }] } });
        game["enemies"]["rat"] = json!({ "health": { "kind": "random", "from": 40, "to": 130 },
            "moves": [{ "program": [{ "kind": "damage", "amount": 13 }] }] });
        game["places"] = json!({ "start": { "program": [{ "kind": "offer_reward", "reward": "gift" }] },
            "end": { "program": [{ "kind": "fight", "encounter": "first_fight" }] } });
        game["map_rules"] = json!({ "way": { "generator": "drawn", "stops": [
            { "place": "start", "floor": 1, "column": 1, "to": [1] }, { "place": "end", "floor": 2, "column": 1 }] } });
        game["acts"] = json!({ "one": { "maps": ["way"] } });
        edit(game);
    })
}

/// The difference in points between the win rates of two games, each played plainly.
fn plain_experiment(edit: impl Fn(&mut Value, bool)) -> Estimate {
    let [without, with] = [false, true].map(|has_it| {
        let version = Version::new(one_choice(|game| edit(game, has_it)));
        simulate(&version, &series(BotKind::Greedy, 1000), &workers()).block_on().unwrap().estimate(Measure::WinRate)
    });
    let (value, margin) = (with.value - without.value, with.margin().hypot(without.margin()));
    Estimate { value, low: value - margin, high: value + margin }.scaled(100.0)
}

fn assert_agrees(by_lot: &Cell, plain: Estimate) {
    let estimate = by_lot.estimate().unwrap();
    assert!(estimate.is_clear() && plain.is_clear(), "{by_lot} and {plain:?}");
    assert!((estimate.value - plain.value).abs() < estimate.margin().hypot(plain.margin()), "{by_lot} and {plain:?}");
}

#[test]
fn the_worth_of_an_offer_and_of_a_starting_card_is_what_the_plain_experiment_finds() {
    let report = report(&study(one_choice(|_| {}), 1000), USUAL_MARGIN);
    let with_copies = |card: &'static str, fewest: u32| {
        plain_experiment(move |game, has_it| {
            game["places"]["start"]["program"] = json!([]);
            game["heroes"]["hero"]["deck"][card] = (fewest + u32::from(has_it)).into();
            game["heroes"]["hero"]["deck"].as_object_mut().unwrap().retain(|_, copies| *copies != 0);
        })
    };
    assert_agrees(cell(&report, ["cards", "Smash", "effect"]), with_copies("smash", 0));

    let cursed = |game: &mut Value, copies: u32| {
        game["cards"]["wound"] = json!({ "unplayable": true, "rules": [{ "kind": "trigger", "event": "card_drawn",
            "program": [{ "kind": "lose_health", "amount": 1, "target": { "kind": "me" } }] }] });
        if copies > 0 {
            game["heroes"]["hero"]["deck"]["wound"] = copies.into();
        }
    };
    let report = crate::report(&study(one_choice(|game| cursed(game, 1)), 1000), USUAL_MARGIN);
    assert_agrees(
        cell(&report, ["starting_cards", "Wound", "effect"]),
        plain_experiment(|game, has_it| cursed(game, has_it.into())),
    );
}

#[test]
fn the_worth_of_an_option_is_what_the_plain_experiment_finds() {
    let with_options = |game: &mut Value, is_open: [bool; 2]| {
        let bleed = json!([{ "kind": "lose_health", "amount": 12, "target": { "kind": "me" } }]);
        let options = [json!({ "label": "Bleed", "program": bleed }), json!({ "label": "Walk on" })];
        let options: Vec<_> =
            options.into_iter().zip(is_open).filter(|(_, is_open)| *is_open).map(|(it, _)| it).collect();
        game["events"] = json!({ "altar": { "options": options } });
        game["places"]["start"]["program"] = json!([{ "kind": "start_event", "event": "altar" }]);
    };
    let report = report(&study(one_choice(|game| with_options(game, [true; 2])), 1000), USUAL_MARGIN);
    let plain = plain_experiment(|game, bleeds| with_options(game, [bleeds, !bleeds]));
    assert_agrees(cell(&report, ["options", "Altar: Bleed", "effect"]), plain);
    assert_eq!(cell(&report, ["options", "Altar: Bleed", "picked"]).to_string(), "0%");
}

#[test]
fn an_upgrade_and_an_item_have_a_worth_and_health_is_lost_where_the_fight_is() {
    let game = one_choice(|game| {
        game["cards"]["strike"]["upgrade"] = json!({ "program": [{ "kind": "damage", "amount": 20 }] });
        game["items"] = json!({ "bomb": { "rarity": "common", "program": [{ "kind": "damage", "amount": 25 }] } });
        game["pools"]["items"] = json!({ "holds": "items" });
        game["rewards"]["gift"]["program"] = json!([{ "kind": "offer_from", "pool": "items" }]);
    });
    let report = report(&study(game, 400), USUAL_MARGIN);
    for place in [["upgrades", "Strike", "effect"], ["items", "Bomb", "effect"]] {
        assert_eq!(cell(&report, place).is_good(), Some(true), "{place:?}: {}", cell(&report, place));
    }
    let lost: Vec<_> =
        report.health[0].lines[0].points.iter().map(|(floor, lost)| (*floor, lost.value > 50.0)).collect();
    assert_eq!(lost, [(1.0, false), (2.0, true)]);
}

#[test]
fn a_pair_that_is_strong_only_together_and_a_set_up_card_are_drafted_played_and_reported() {
    let game = edited(SMALL, |game| {
        plant_strategies(game);
        game["enemies"]["barrow_king"]["health"] = 200.into();
    });
    let report = report(&study(game, 2000), USUAL_MARGIN);
    assert_eq!(missed_strategies(&report), [""; 0]);
    let pairs = report.tables.iter().find(|table| table.id == "pairs").unwrap();
    assert_eq!(pairs.rows[0].cells[0].to_string(), "Fuse + Keg");
    let wins = |archetype| cell(&report, ["archetypes", archetype, "result"]).estimate().unwrap();
    assert!(wins("Primed").value > wins("No theme").high, "{:?}", ["Primed", "No theme"].map(wins));
}
