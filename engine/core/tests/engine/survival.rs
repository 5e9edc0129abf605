//! Spawners, drops, crowds and the score.

use roguewright_engine::view::{ArenaView, Side};
use roguewright_engine::{Controls, Game, Happening, Input, Profile, Run, Setup};
use serde_json::{Value, json};

use crate::arenas::play_twins;
use crate::fixture::{Fight, HYBRID, SURVIVAL, compile, edited, merge, the};

fn wait(run: &mut Run, ticks: u32) -> ArenaView {
    for _ in 0..ticks {
        run.apply(Input::Tick(Controls::default())).unwrap();
    }
    run.arena().unwrap()
}

/// The sample with an unarmed hero, in a room where only mites spawn, first after 0.7 seconds.
fn pen(changes: Value) -> Game {
    let mut game = json!({
        "limits": { "entities": 10_000 },
        "heroes": { "lampbearer": { "health": 100_000, "weapons": [] } },
        "enemies": { "mite": { "tags": ["penned"], "spawning": { "every_seconds": 0.7, "group": 1 } } },
        "tags": { "penned": {} }, "rules": [],
        "rooms": {
            "hollow": {
                "spawn_tags": ["penned"], "most_enemies": 1000, "waves": [], "cave": [{ "kind": "fill_at_random", "percent": 0 }]
            }
        },
        "acts": { "deep": { "maps": ["hollow"] } },
    });
    merge(&mut game, changes);
    compile(&edited(SURVIVAL, game))
}

/// Of 100,000 that spawn and are killed: the percentages of mutants, of drops, and of drops that carry a mutation.
fn shares(act: Value) -> [f64; 3] {
    let game = pen(json!({
        "enemies": { "mite": { "wits": { "gait": "still" }, "spawning": { "group": 1000 } } },
        "rules": [{
            "kind": "trigger", "event": "round_end", "program": [{ "kind": "kill", "target": the("enemies") }]
        }],
        "acts": { "deep": act },
    }));
    let mut counts = [0; 3];
    for seed in 0..100 {
        let mut run = Run::new(&game, &Setup::new(seed)).unwrap();
        let bodies = wait(&mut run, 45).bodies;
        let after = wait(&mut run, 20);
        assert_eq!((bodies.len(), after.bodies.len()), (1001, 1));
        counts[0] += bodies.iter().filter(|body| body.mutation.is_some()).count();
        counts[1] += after.pickups.len();
        counts[2] += after.pickups.iter().filter(|pickup| pickup.mutation.is_some()).count();
    }
    counts.map(|count| count as f64 / 1000.0)
}

#[test]
fn mutants_drops_and_mutation_items_are_as_common_as_the_document_says() {
    for (act, expected) in [
        (json!({}), [40.0, 39.0, 9.0]),
        (json!({ "mutation_chance": 0 }), [0.0, 35.0, 0.0]),
        (json!({ "mutation_chance": 100 }), [100.0, 45.0, 22.5]),
    ] {
        let measured = shares(act);
        println!("{measured:?} for {expected:?}");
        assert!(
            measured.iter().zip(expected).all(|(measured, expected)| (measured - expected).abs() < 1.0),
            "{measured:?}"
        );
    }
}

#[test]
fn a_crowd_spreads_out_around_the_hero() {
    let game = pen(json!({
        "rooms": { "hollow": { "most_enemies": 40 } }, "enemies": { "mite": { "spawning": { "group": 40 } } },
        "acts": { "deep": { "mutation_chance": 0 } },
    }));
    let bodies = wait(&mut Run::new(&game, &Setup::new(1)).unwrap(), 1500).bodies;
    let mut cells: Vec<_> =
        bodies.iter().filter(|body| body.side == Side::Enemies).map(|body| body.at.square()).collect();
    assert!(cells.len() == 40 && cells.iter().all(|cell| cell.steps_to(bodies[0].at.square()) < 8), "{cells:?}");
    cells.sort();
    cells.dedup();
    assert!(cells.len() >= 16, "{cells:?}");
}

#[test]
fn an_enemy_that_seldom_finds_its_way_is_slower_to_arrive() {
    let distance = |accuracy: u32| {
        let mite = json!({ "wits": { "accuracy": accuracy }, "spawning": { "group": 30 } });
        let game = pen(json!({
            "rooms": { "hollow": { "most_enemies": 30 } }, "enemies": { "mite": mite },
            "acts": { "deep": { "mutation_chance": 0 } }
        }));
        let bodies = wait(&mut Run::new(&game, &Setup::new(1)).unwrap(), 360).bodies;
        bodies.iter().map(|body| body.at.square().steps_to(bodies[0].at.square())).sum::<u32>()
    };
    assert!([100, 60, 20].map(distance).is_sorted_by(|near, far| near < far));
}

#[test]
fn the_profile_keeps_the_best_score() {
    let (game, mut profile) = (compile(&edited(SURVIVAL, json!({ "levels": { "program": [] } }))), Profile::default());
    let scores = [1, 2, 3].map(|seed| {
        let mut run = Run::new(&game, &Setup::new(seed).with_profile(profile.clone())).unwrap();
        assert_eq!(run.view().best_score, profile.best_score);
        while run.apply(Input::Tick(Controls::default())).is_ok() {}
        profile.absorb(&run);
        profile = Profile::load(&game, &profile.save(&game)).unwrap();
        run.view().score.unwrap()
    });
    assert!(profile.best_score > 0 && Some(profile.best_score) == scores.into_iter().max(), "{scores:?}");
}

#[test]
fn a_cave_that_is_saved_at_any_tick_goes_the_same_way() {
    for (sample, room) in [(SURVIVAL, "hollow"), (SURVIVAL, "furnace"), (HYBRID, "nest"), (HYBRID, "guard_hall")] {
        let run = Run::new(&compile(&edited(sample, json!({}))), &Setup::new(1).with_room(room)).unwrap();
        let start = run.hash();
        assert_ne!(play_twins(run, 1, 150).hash(), start);
    }
}

#[test]
fn a_mutation_adds_to_a_variable_that_has_been_changed() {
    let train = json!({ "kind": "change_variable", "variable": "might", "of": the("me"), "change": "add", "by": 1 });
    let mutate = json!({ "kind": "mutate", "target": the("me"), "mutation": "big" });
    let mut fight = Fight::new(json!({
        "variables": { "might": { "visible": true } }, "mutations": { "big": { "stats": { "might": 2 } } },
        "cards": { "grow": { "program": [train, mutate, train] } },
    }));
    assert!(fight.play("Grow").save_and_load().badges(0).contains(&"Might 4".into()));
}

#[test]
fn the_log_names_whoever_hurts_by_touch_and_a_mutant_as_it_falls() {
    let thorns =
        json!({ "kind": "trigger", "event": "damaged", "program": [{ "kind": "kill", "target": the("enemies") }] });
    let game = pen(json!({
        "heroes": { "lampbearer": { "rules": [thorns] } },
        "rooms": { "hollow": { "most_enemies": 1 } }, "acts": { "deep": { "mutation_chance": 100 } },
    }));
    let (mut run, mut log) = (Run::new(&game, &Setup::new(1)).unwrap(), Vec::<Happening>::new());
    let name = wait(&mut run, 45).bodies[1].mutation.as_ref().unwrap().name.clone() + " Mite";
    for _ in 0..1500 {
        run.apply_observed(Input::Tick(Controls::default()), &mut log).unwrap();
    }
    let lines: Vec<_> = log.iter().map(|line| line.text.to_string()).collect();
    assert!(lines.iter().any(|line| line.starts_with(&format!("{name}, by touch: you take"))), "{lines:?}");
    assert!(lines.iter().any(|line| line.ends_with(&format!("{name} falls"))), "{lines:?}");
}

#[test]
fn the_log_names_the_shot_that_hits_and_sets_it_under_no_other_line() {
    let game = compile(&edited(include_str!("../../../../samples/templates/survival.rogue.json"), json!({})));
    let (mut run, mut log) = (Run::new(&game, &Setup::new(1)).unwrap(), Vec::<Happening>::new());
    while run.apply_observed(Input::Tick(Controls::default()), &mut log).is_ok() {}
    let hit = log.iter().find(|line| line.text.to_string().contains("Grub takes")).unwrap();
    assert_eq!((&*hit.text.to_string(), hit.depth), ("Stone: Grub takes 1 damage", 0));
}
