//! Whole runs: acts, profiles, tutorials, recordings, and what must not stall or be lost in them.

use roguewright_engine::internal::analysis::{Site, rename_entry};
use roguewright_engine::internal::document::{Patch, Path, Section};
use roguewright_engine::{Document, Game, HappeningKind, Input, Outcome, Packages, Profile, Recording, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{Fight, SAMPLES, compile, document, hit, the};

/// Two acts of two floors, at each of which these steps run.
fn road(steps: Value, more: Value) -> Document {
    let mut game = json!({
        "places": { "stop": { "program": steps } },
        "map_rules": { "road": { "floors": 2, "places": [{ "place": "stop" }] } },
        "acts": {
            "first": { "maps": ["road"], "ordinary": ["fight"] }, "second": { "maps": ["road"], "ordinary": ["fight"] }
        },
        "cards": { "blow": { "program": [hit(20)] } },
    });
    crate::fixture::merge(&mut game, more);
    document(game)
}

/// Always takes the first input.
fn finish(game: &Game, setup: &Setup) -> (Run, Recording) {
    let (mut run, mut inputs) = (Run::new(game, setup).unwrap(), Vec::new());
    let mut recording = Recording::new(setup, &run);
    while run.outcome().is_none() {
        run.inputs(&mut inputs);
        run.apply(inputs[0]).unwrap();
        recording.push(inputs[0], &run);
    }
    (run, recording)
}

fn count(variable: &str, event: &str, by: Value) -> Value {
    json!({
        "kind": "trigger", "event": event, "program": [{ "kind": "change_variable", "variable": variable, "by": by }]
    })
}

fn progression() -> Document {
    let points = json!({ "kind": "variable", "variable": "points", "of": the("me") });
    road(
        json!([the("fight")]),
        json!({
            "heroes": { "veteran": { "health": 9, "deck": { "blow": 1 } } },
            "variables": { "points": { "lasts": "profile" } },
            "rules": [count("points", "run_end", the("floors_cleared"))],
            "progression": {
                "medal": { "when": { "kind": "compare", "left": points, "right": 8 }, "heroes": ["veteran"] }
            },
        }),
    )
}

#[test]
fn acts_follow_each_other_and_their_rules_end_with_them() {
    let lasting = json!({ "lasts": "profile" });
    let game = compile(&road(
        json!([]),
        json!({
            "variables": { "floors": lasting, "acts": lasting, "first_only": lasting },
            "rules": [count("floors", "place_entered", the("act_floor")), count("acts", "act_end", the("act"))],
            "acts": { "first": { "rules": [count("first_only", "place_entered", json!(1))] } },
        }),
    ));
    let ((run, _), mut profile) = (finish(&game, &Setup::new(1)), Profile::default());
    profile.absorb(&run);
    assert_eq!((run.outcome(), run.tally().floors), (Some(Outcome::Victory), 4));
    assert_eq!(["floors", "acts", "first_only"].map(|id| profile.variables[id].floor()), [6, 3, 2]);
}

#[test]
fn a_profile_counts_over_runs_and_unlocks_a_hero() {
    let (game, mut profile) = (compile(&progression()), Profile::default());
    let veteran = |profile: &Profile| {
        Run::new(&game, &Setup::new(1).with_hero("veteran").with_profile(profile.clone()))
            .err()
            .map(|it| it.to_string())
    };
    for (points, refusal) in [(4, Some("Veteran has not been unlocked yet.".to_owned())), (8, None)] {
        let (run, _) = finish(&game, &Setup::new(1).with_profile(profile.clone()));
        profile.absorb(&run);
        profile.absorb(&Run::load(&game, &run.save()).unwrap().run);
        profile = Profile::load(&game, &profile.save(&game)).unwrap();
        assert_eq!((profile.variables["points"].floor(), veteran(&profile)), (points, refusal));
    }
}

#[test]
fn a_profile_follows_renames_keeps_what_is_gone_and_is_refused_when_damaged() {
    let (mut edited, packages, mut profile) = (progression(), Packages::standard(), Profile::default());
    profile.variables.extend([("points".into(), 8.into()), ("retired".into(), 3.into())]);
    profile.unlocks.insert("medal".into());
    let text = profile.save(&compile(&edited));
    for (section, old, new) in [
        (Section::Variables, "points", "fame"),
        (Section::Progression, "medal", "ribbon"),
        (Section::Cards, "blow", "swing"),
    ] {
        edited.apply(rename_entry(&Site::root(&edited, &packages), section, old, new, true)).unwrap();
    }
    let game = compile(&edited);
    let mut profile = Profile::load(&game, &text).unwrap();
    profile.absorb(&finish(&game, &Setup::new(1).with_hero("veteran").with_profile(profile.clone())).0);
    assert_eq!(
        profile.variables.iter().map(|(id, value)| (&**id, value.floor())).collect::<Vec<_>>(),
        [("fame", 12), ("retired", 3)]
    );
    let refusal = Profile::load(&game, &text.replace("\"points\": 8", "\"points\": 80")).unwrap_err();
    assert_eq!(refusal.to_string(), "The profile is damaged: it does not match its checksum.");
}

#[test]
fn a_save_in_a_shop_outlives_its_stock_its_place_and_its_map_rule() {
    let offers = json!([{ "kind": "offer_card", "card": "blow" }, { "kind": "offer_card", "card": "cut" }]);
    let mut edited = road(
        json!([{ "kind": "open_shop", "shop": "stall" }]),
        json!({
            "heroes": { "hero": { "deck": { "blow": 1 } } },
            "cards": { "cut": {} },
            "resources": { "gold": { "lasting": true } },
            "shops": { "stall": { "currency": "gold", "stock": offers } },
        }),
    );
    let mut fight = Fight(Run::new(&compile(&edited), &Setup::new(1)).unwrap());
    let save = fight.apply(Input::Travel { stop: 0 }).0.save();
    edited
        .apply(
            ["/cards/cut", "/shops/stall/stock/1", "/acts", "/map_rules", "/places"]
                .map(|path| Patch::Remove { path: Path::parse(path) }),
        )
        .unwrap();
    let mut loaded = Run::load(&compile(&edited), &save).unwrap();
    assert!(loaded.gone.contains(&"/cards/cut".into()));
    assert_eq!(
        loaded.run.view().scene.unwrap().offers.iter().map(|offer| offer.goods.name()).collect::<Vec<_>>(),
        ["Blow"]
    );
    loaded.run.apply(Input::Continue).unwrap();
    loaded.run.apply(loaded.run.view().map.unwrap().stops.last().unwrap().input.unwrap()).unwrap();
    assert_eq!(loaded.run.outcome(), Some(Outcome::Victory));
}

#[test]
fn a_replay_names_the_first_place_that_differs() {
    let game = |damage| {
        let by_act = json!({
            "kind": "either", "condition": { "kind": "compare", "left": the("act"), "right": 2 }, "then": damage,
            "else": 20
        });
        compile(&road(
            json!([the("fight")]),
            json!({ "cards": { "blow": { "program": [{ "kind": "damage", "amount": by_act }] } } }),
        ))
    };
    let (run, recording) = finish(&game(20), &Setup::new(u64::MAX).with_profile(Profile::default()));
    let loaded = Recording::load(&game(20), &recording.save(&game(20))).unwrap();
    assert_eq!((&loaded, loaded.replay(&game(20)).unwrap().hash()), (&recording, run.hash()));
    assert_eq!(
        loaded.replay(&game(19)).unwrap_err().to_string(),
        "The replay parts from the recording at floor 3 (Fight), input 8. “play Blow on Foe” has another result."
    );
}

#[test]
fn editing_a_card_leaves_the_map_alone() {
    let game = |more| compile(&road(json!([]), json!({ "map_rules": { "road": { "floors": 9 } }, "rules": more })));
    let roll = json!([{
        "kind": "trigger", "event": "run_start",
        "program": [{ "kind": "heal", "amount": { "kind": "random", "from": 1, "to": 9 } }]
    }]);
    let map = |more, seed| Run::new(&game(more), &Setup::new(seed)).unwrap().map();
    assert_eq!(map(roll, 1), map(json!([]), 1));
    assert_ne!(map(json!([]), 2), map(json!([]), 1));
}

#[test]
fn scenes_that_call_for_each_other_without_end_stall() {
    let again = json!([{ "kind": "offer_reward", "reward": "echo" }]);
    let (run, _) =
        finish(&compile(&road(again.clone(), json!({ "rewards": { "echo": { "program": again } } }))), &Setup::new(1));
    assert!(matches!(run.outcome(), Some(Outcome::Stalled(_))), "{:?}", run.outcome());
}

#[test]
fn a_hero_has_their_mutations_statuses_in_every_fight() {
    let mutate = json!({ "kind": "mutate", "target": the("me"), "mutation": "horned" });
    let game = road(
        json!([mutate, the("fight"), the("fight")]),
        json!({ "statuses": { "mark": {} }, "mutations": { "horned": { "statuses": { "mark": 2 } } } }),
    );
    let mut fight = Fight(Run::new(&compile(&game), &Setup::new(1)).unwrap());
    assert_eq!(fight.apply(Input::Travel { stop: 0 }).badges(0), ["Horned 0", "Mark 2"]);
    assert_eq!(fight.play("Blow").apply(Input::Continue).badges(0), ["Horned 0", "Mark 2"]);
}

#[test]
fn the_tutorial_is_the_same_for_any_seed_and_its_hints_wait_for_their_events() {
    let (game, mut log) = (compile(&Document::parse(SAMPLES[0]).unwrap()), Vec::new());
    let setup = |seed| Setup::new(seed).with_tutorial("first_shift");
    let mut run = Run::new_observed(&game, &setup(1), &mut log).unwrap();
    assert_eq!(run.hash(), Run::new(&game, &setup(2)).unwrap().hash());
    let hints =
        |log: &[roguewright_engine::Happening]| log.iter().filter(|line| line.kind == HappeningKind::Hint).count();
    assert_eq!(hints(&log), 1);
    run.apply_observed(Input::Travel { stop: 0 }, &mut log).unwrap();
    assert_eq!(hints(&log), 2);
}

#[test]
fn every_input_is_written_and_read_back() {
    for text in [
        "play 4",
        "play 4 9",
        "use 2 0 9",
        "consume 5",
        "end_turn",
        "unpick 0",
        "choose 1 2",
        "fit 7",
        "craft",
        "travel 3",
    ] {
        assert_eq!(text.parse::<Input>().unwrap().to_string(), text);
    }
    for text in ["", "play", "play 0", "play 4 x", "craft 1", "take -1"] {
        assert!(text.parse::<Input>().is_err(), "{text}");
    }
}
