//! Real time: the nodes that no sample uses, movement, and saving at any tick.

use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::Section;
use roguewright_engine::view::{Passage, Side};
use roguewright_engine::{Controls, Document, Input, Outcome, Packages, Recording, Run, Runaway, Setup};
use serde_json::{Value, json};

use crate::effects::{expect, holds, row};
use crate::fixture::{CRAWLER, compile, document, hit, merge, the};

fn wait(seconds: f64) -> Value {
    row("wait", json!({ "seconds": seconds }))
}

fn arrange(steps: Value) -> Value {
    row("arrange", json!({ "program": steps }))
}

fn put(enemy: &str, x: u32, y: u32) -> Value {
    row("put_enemy", json!({ "enemy": enemy, "x": x, "y": y }))
}

/// The hero starts at 1, 1 in a room with a wall across most of it.
fn game(changes: Value) -> Document {
    let mut game = json!({
        "heroes": { "hero": { "weapons": ["bow"] } },
        "enemies": {
            "foe": { "wits": { "gait": "still" } }, "hound": { "health": 5, "build": { "speed": 6, "contact": 2 } }
        },
        "weapons": { "bow": { "program": [{ "kind": "shoot", "projectile": "dart" }] }, "club": {} },
        "projectiles": { "dart": { "pierce": 1, "program": [hit(1)] } },
        "items": { "key": { "usable": "key" } },
        "tiles": { "floor": {}, "wall": { "passage": "wall" } },
        "rooms": { "yard": { "challenge": false, "start_x": 1, "start_y": 1, "legend": ["floor", "wall"], "grid": [
            "#########", "#.......#", "#.......#", "######..#", "#.......#", "#########",
        ] } },
    });
    merge(&mut game, changes);
    let (mut document, packages) = (document(game), Packages::standard());
    document.apply(formula::read_all(&Site::root(&document, &packages)));
    document
}

fn case(mut changes: Value, script: Value) -> Document {
    changes["scenarios"] = json!({ "case": { "room": "yard", "script": script } });
    game(changes)
}

pub fn cases() -> Vec<Document> {
    let apply =
        |status| arrange(json!([row("apply_status", json!({ "amount": 3, "status": status, "target": "you" }))]));
    let poison = json!({
        "decay": "turn_end",
        "rules": [{
            "kind": "trigger", "event": "turn_end", "program": [row("lose_health", json!({ "amount": "stacks" }))]
        }]
    });
    let haste = json!({ "seconds": 2, "rules": [{ "kind": "modifier", "value": "speed", "amount": 4 }] });
    let ambush = json!([{ "kind": "trigger", "event": "room_found", "program": [the("fight")] }]);
    let scattered = json!([the("smooth"), row("scatter_enemy", json!({ "count": 2, "enemy": "foe" }))]);
    let chase = |movement| {
        case(
            json!({ "arena": { "movement": movement } }),
            json!([
                put("hound", 1, 4),
                wait(1.0),
                expect("you.health", 20),
                wait(1.6),
                expect("you.health", 18),
                wait(1.0),
                expect("you.health", 16)
            ]),
        )
    };
    vec![
        chase("cells"),
        chase("free"),
        case(
            json!({ "rooms": { "yard": { "cave_width": 15, "cave_height": 15, "cave": scattered } } }),
            json!([expect("count(enemies)", 2)]),
        ),
        case(json!({}), json!([row("steer_for", json!({ "ticks": 40, "walk_x": 100 })), expect("you.column", 3)])),
        case(
            json!({ "statuses": { "poison": poison } }),
            json!([apply("poison"), wait(5.0), expect("you.health", 14), expect("seconds", 5)]),
        ),
        case(
            json!({ "statuses": { "haste": haste } }),
            json!([apply("haste"), wait(1.9), expect("you.speed", 7), wait(0.1), expect("you.speed", 3)]),
        ),
        case(
            json!({}),
            json!([
                put("foe", 3, 1),
                put("foe", 4, 1),
                put("foe", 5, 1),
                row("stand", json!({ "x": 1, "y": 1 })),
                the("tap"),
                wait(1.0),
                expect("enemy(1).health + enemy(2).health", 38),
                expect("enemy(3).health", 20),
                expect("count(nearby(3))", 2),
                holds("is(nearest_enemy, enemy(1))"),
            ]),
        ),
        case(
            json!({}),
            json!([
                put("foe", 1, 4),
                holds("not sees"),
                arrange(json!([row("teleport", json!({ "x": 7, "y": 4 }))])),
                holds("sees"),
                expect("distance", 6)
            ]),
        ),
        case(
            json!({}),
            json!([
                arrange(json!([row(
                    "after_seconds",
                    json!({ "seconds": 0.5, "program": [row("gain_weapon", json!({ "weapon": "club" }))] })
                )])),
                wait(0.4),
                holds("wields(bow)"),
                wait(0.1),
                holds("wields(club)"),
            ]),
        ),
        case(
            json!({ "run": { "item_slots": 0 } }),
            json!([
                holds("not holds(key)"),
                arrange(json!([row("drop", json!({ "item": "key" }))])),
                wait(0.1),
                holds("holds(key)")
            ]),
        ),
        case(
            json!({ "mutations": { "slow": { "extra_speed": -4, "extra_contact": 1 } } }),
            json!([
                put("hound", 1, 4),
                arrange(json!([row("mutate", json!({ "mutation": "slow" }))])),
                expect("target.speed", 2),
                expect("target.contact", 3),
            ]),
        ),
        case(
            json!({ "rooms": { "den": { "rules": ambush } } }),
            json!([
                arrange(json!([row("enter_room", json!({ "room": "den" }))])),
                wait(0.1),
                holds("in_fight"),
                expect("count(enemies)", 1),
                arrange(json!([row("kill", json!({}))])),
                row("press", json!({ "button": "continue" })),
                row("expect_room", json!({ "room": "den" })),
                expect("count(enemies)", 0),
            ]),
        ),
    ]
}

#[test]
fn each_case_holds() {
    for (index, document) in cases().iter().enumerate() {
        let report = compile(document).run_scenario("case").unwrap();
        assert!(
            report.passed(),
            "case {index}: {:?} {:#?}",
            report.fault,
            report.rows.iter().find(|row| row.mismatch.is_some())
        );
    }
}

fn any_controls(dice: &mut Generator) -> Controls {
    let mut controls = Controls::default().walking([0; 2].map(|_| dice.below(3) as i8 - 1));
    [controls.fire, controls.sprint, controls.interact, controls.switch, controls.ability] =
        [0; 5].map(|_| dice.below(2) == 0);
    controls.slots = dice.below(4) as u32;
    controls
}

/// Holds random controls for a few ticks at a time. A twin that is saved and loaded each time keeps the same hash.
pub fn play_twins(mut run: Run, seed: u64, holds: usize) -> Run {
    let (mut twin, mut dice, mut inputs) = (run.clone(), Generator::new(seed, 0, "controls"), Vec::new());
    for _ in 0..holds {
        let controls = any_controls(&mut dice);
        for _ in 0..=dice.below(20) {
            run.inputs(&mut inputs);
            let Some(&first) = inputs.first() else { return run };
            let input = if matches!(first, Input::Tick(_)) { Input::Tick(controls) } else { first };
            assert_eq!(input.to_string().parse(), Ok(input));
            run.apply(input).unwrap();
            twin.apply_observed(input, &mut Vec::new()).unwrap();
        }
        twin = Run::load(twin.game(), &twin.save()).unwrap().run;
        assert_eq!(twin.hash(), run.hash());
        for (arena, body) in run.arena().iter().flat_map(|arena| arena.bodies.iter().map(move |body| (arena, body))) {
            let is_in_doorway = arena.doors.iter().any(|door| door.at == body.at.square());
            assert!(
                is_in_doorway || arena.tile(body.at.square()).is_some_and(|tile| tile.passage != Passage::Wall),
                "{body:?}"
            );
        }
    }
    run
}

#[test]
fn a_run_saved_at_any_tick_goes_the_same_way_and_no_one_enters_a_wall() {
    for text in [CRAWLER.to_owned(), CRAWLER.replacen('{', r#"{ "arena": { "movement": "free" },"#, 1)] {
        let game = compile(&Document::parse(&text).unwrap());
        for (seed, (room, _)) in (0..).zip(game.entries(Section::Rooms.id())) {
            play_twins(Run::new(&game, &Setup::new(seed).with_room(room)).unwrap(), seed, 60);
        }
        assert!(
            play_twins(Run::new(&game, &Setup::new(1).with_map_rule("debug")).unwrap(), 1, 300).tally().ticks > 1000
        );
    }
}

#[test]
fn a_save_loads_after_any_one_entry_of_its_room_is_gone() {
    let game = compile(&Document::parse(CRAWLER).unwrap());
    let save = play_twins(Run::new(&game, &Setup::new(1).with_room("armoury")).unwrap(), 1, 12).save();
    for id in ["armoury", "turret", "arrow"] {
        let edited = compile(&Document::parse(&CRAWLER.replace(&format!("\"{id}\""), "\"other\"")).unwrap());
        play_twins(Run::load(&edited, &save).unwrap().run, 2, 20);
    }
}

#[test]
fn endless_fighting_keeps_the_state_small_and_endless_idling_stalls() {
    let wave = json!([{
        "kind": "trigger", "event": "round_start",
        "program": [
            row("kill", json!({ "target": "enemies" })),
            row("summon", json!({ "amount": 20, "enemy": "foe", "hostile": true }))
        ]
    }]);
    let game = compile(&game(
        json!({ "rules": wave, "arena": { "turn_seconds": 0.1 }, "limits": { "seconds_per_level": 60 } }),
    ));
    let mut run = Run::new(&game, &Setup::new(1).with_room("yard")).unwrap();
    while run.apply(Input::Tick(Controls::default())).is_ok() {}
    assert!(matches!(run.outcome(), Some(Outcome::Stalled(stall)) if stall.limit == Runaway::Seconds));
    assert_eq!(run.arena().unwrap().bodies.iter().filter(|body| body.side == Side::Enemies).count(), 20);
    assert!(run.save().parse::<Value>().unwrap()["content"]["world"]["entities"].as_array().unwrap().len() < 1200);
}

#[test]
fn a_recording_keeps_a_held_key_as_one_step_a_second() {
    let (game, setup) = (compile(&game(json!({}))), Setup::new(1).with_room("yard"));
    let mut run = Run::new(&game, &setup).unwrap();
    let (mut recording, input) = (Recording::new(&setup, &run), Input::Tick(Controls::default().walking([1, 0])));
    for _ in 0..150 {
        run.apply(input).unwrap();
        recording.push(input, &run);
    }
    let text = recording.save(&game);
    assert_eq!(text.matches("tick 1 0").count(), 3);
    assert_eq!(Recording::load(&game, &text).unwrap().replay(&game).unwrap().hash(), run.hash());
    let faster = compile(&self::game(json!({ "heroes": { "hero": { "build": { "speed": 4 } } } })));
    assert!(recording.replay(&faster).unwrap_err().cause.contains("second 1 of the room"));
}
