//! How bots play in real time, and what studies find there.

use pollster::FutureExt;
use roguewright_engine::{Game, Outcome, Run, Setup};
use roguewright_lab::{BotKind, Measure, ThinkingBot, USUAL_MARGIN, Version, play, simulate};
use serde_json::{Value, json};

use crate::{cell, compile, report, series, study, workers};

/// A hero with a gun in a plain room, which has to be cleared.
fn room(edit: impl FnOnce(&mut Value)) -> Game {
    let mut game = json!({
        "format": "roguewright", "version": 2, "title": "Room", "arena": { "movement": "free" },
        "resources": { "health": { "role": "health" }, "xp": { "lasting": true } },
        "heroes": { "hero": { "health": 20, "build": { "speed": 5 }, "weapons": ["gun"] } },
        "weapons": { "gun": { "name": "Gun", "program": [{ "kind": "shoot", "projectile": "shot" }] } },
        "projectiles": { "shot": { "program": [{ "kind": "damage", "amount": 1 }] } },
        "rooms": { "hall": { "start_x": 2, "enemies": [{ "enemy": "foe", "x": 9, "y": 5 }] } },
        "enemies": { "foe": { "name": "Foe", "health": 30, "wits": { "gait": "still" } } },
    });
    edit(&mut game);
    compile(&game.to_string())
}

#[test]
fn a_ring_of_bullets_hurts_a_novice_more_than_a_regular_and_that_one_more_than_an_expert() {
    let game = room(|game| {
        game["heroes"]["hero"]["health"] = 1000.into();
        game["projectiles"]["shot"]["speed"] = 12.into();
        let ring =
            json!({ "kind": "shoot", "projectile": "shot", "amount": 12, "spread": 30, "at": { "kind": "chosen" } });
        game["enemies"]["foe"]["moves"] = json!([{ "wait": 0.4, "program": [ring] }]);
    });
    let lost = |bot: fn(u64) -> ThinkingBot| {
        let lost_with = |seed| {
            let mut run = Run::new(&game, &Setup::new(seed)).unwrap();
            play(&mut run, &mut bot(seed), &mut Vec::new(), |_, _| {});
            assert_eq!(run.outcome(), Some(Outcome::Victory));
            1000 - run.tally().health
        };
        (0..10).map(lost_with).sum::<i64>()
    };
    let [novice, regular, expert] = [ThinkingBot::novice, ThinkingBot::greedy, ThinkingBot::search].map(lost);
    assert!(novice > regular && regular > expert && regular >= 10, "{novice}, {regular} and {expert}");
}

#[test]
fn each_choice_of_a_level_is_an_offer_with_a_worth_and_a_weapon_has_its_damage_and_its_time_to_kill() {
    let game = room(|game| {
        let modifier = |amount: i64| json!([{ "kind": "modifier", "value": "damage_dealt", "amount": amount }]);
        game["relics"] = json!({ "sharp": { "name": "Sharp", "rules": modifier(9) }, "dud": { "name": "Dud" } });
        game["pools"] = json!({ "all": { "holds": "upgrades" } });
        game["levels"] =
            json!({ "experience": "xp", "program": [{ "kind": "gain_from", "pool": "all", "choices": 2 }] });
        let each_second =
            [json!({ "kind": "gain", "amount": 5, "resource": "xp" }), json!({ "kind": "lose_health", "amount": 3 })];
        game["levels"]["cost"] = json!({ "kind": "either", "then": 5, "else": 999, "condition": { "kind": "compare", "left": { "kind": "level" }, "is": "exactly", "right": 1 } });
        game["heroes"]["hero"]["rules"] = json!([{ "kind": "trigger", "event": "turn_end", "program": each_second }]);
    });
    let report = report(&study(game, 60), USUAL_MARGIN);
    let [sharp, dud] = ["Sharp", "Dud"].map(|relic| {
        assert_eq!(cell(&report, ["relics", relic, "offered"]).to_string(), "60");
        cell(&report, ["relics", relic, "effect"]).estimate().unwrap()
    });
    assert!(sharp.low > 0.0 && dud.high < 0.0, "{sharp:?} and {dud:?}");
    let rate: f64 = cell(&report, ["weapons", "Gun", "damage_per_second"]).to_string().parse().unwrap();
    let seconds = cell(&report, ["enemies", "Foe", "time_to_kill"]).estimate().unwrap().value;
    assert!((2.0..20.0).contains(&rate) && (1.0..4.0).contains(&seconds), "{rate} and {seconds}");
}

#[test]
fn a_shopkeeper_is_addressed_once() {
    let game = room(|game| {
        let opens =
            json!({ "kind": "trigger", "event": "addressed", "program": [{ "kind": "open_shop", "shop": "stall" }] });
        game["enemies"]["keeper"] = json!({ "health": 1, "wits": { "gait": "still" }, "rules": [opens] });
        game["shops"] = json!({ "stall": { "currency": "xp" } });
        game["rooms"]["porch"] = json!({ "enemies": [{ "enemy": "keeper", "x": 4, "y": 3, "ally": true }] });
        game["rooms"]["hall"]["final"] = true.into();
        let chambers = json!([{ "room": "porch", "x": 0, "y": 0 }, { "room": "hall", "x": 1, "y": 0 }]);
        let doors = json!([{ "x": 0, "y": 0, "side": "east" }]);
        game["map_rules"] = json!({ "way": { "generator": "drawn_dungeon", "chambers": chambers, "doors": doors } });
        game["acts"] = json!({ "one": { "maps": ["way"] } });
    });
    let (mut run, mut visits) = (Run::new(&game, &Setup::new(1)).unwrap(), 0);
    play(&mut run, &mut ThinkingBot::greedy(1), &mut Vec::new(), |input, _| {
        visits += u32::from(input == roguewright_engine::Input::Continue);
    });
    assert_eq!((run.outcome(), visits), (Some(Outcome::Victory), 1));
    let summary = simulate(&Version::new(game), &series(BotKind::Novice, 4), &workers()).block_on().unwrap();
    assert_eq!(summary.estimate(Measure::WinRate).value, 1.0);
}
