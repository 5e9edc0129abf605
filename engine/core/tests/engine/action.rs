//! Places, projectiles, abilities and builds: what the cookbook's examples leave out.

use roguewright_engine::internal::document::Section;
use roguewright_engine::{Document, Run, Setup};
use serde_json::{Value, json};

use crate::arenas::play_twins;
use crate::effects::{holds, row};
use crate::fixture::{
    COOKBOOK, CRAWLER, SURVIVAL, arrange, compile, edited, expect, hit, merge, wait, when, with_formulas,
};

/// The hero stands at 7, 5 in a plain room of 15 by 11, and faces east. Foes stand still.
fn case(changes: Value, script: Value) -> Document {
    let mut game = json!({
        "arena": { "movement": "free" },
        "enemies": { "foe": { "wits": { "gait": "still" } } },
        "projectiles": { "dart": { "program": [hit(1)] } },
        "resources": { "gold": { "lasting": true } },
        "rooms": { "hall": { "challenge": false } },
        "scenarios": { "case": { "room": "hall" } },
    });
    merge(&mut game, changes);
    game["scenarios"]["case"]["script"] = [stand(7, 5)].iter().chain(script.as_array().unwrap()).cloned().collect();
    with_formulas(game)
}

fn stand(x: u32, y: u32) -> Value {
    row("stand", json!({ "x": x, "y": y }))
}

fn foe(x: u32, y: u32) -> Value {
    row("put_enemy", json!({ "enemy": "foe", "x": x, "y": y }))
}

fn step(kind: &str, fields: Value) -> Value {
    arrange(json!([row(kind, fields)]))
}

fn shoot(fields: Value) -> Value {
    let mut all = json!({ "projectile": "dart" });
    merge(&mut all, fields);
    step("shoot", all)
}

fn with_modifier(value: &str, amount: f64, dart: Value) -> Value {
    json!({ "rules": [{ "kind": "modifier", "value": value, "who": "anyone", "amount": amount }], "projectiles": { "dart": dart } })
}

fn with_ability(ability: Value) -> Value {
    let mut rule = json!({ "kind": "ability", "name": "Try", "key": "space" });
    merge(&mut rule, ability);
    json!({ "heroes": { "hero": { "rules": [rule] } } })
}

fn gold(amount: impl Into<Value>) -> Value {
    row("gain", json!({ "amount": amount.into(), "resource": "gold", "target": "you" }))
}

fn places() -> Vec<Document> {
    let at = |x, y| holds(&format!("you.column == {x} and you.row == {y}"));
    let teleport = |to: &str| step("teleport", json!({ "to": to }));
    vec![
        case(
            json!({}),
            json!([
                foe(9, 5),
                foe(7, 8),
                foe(3, 5),
                foe(9, 3),
                expect("count(in_circle(2))", 1),
                expect("count(in_circle(2, point(9, 4)))", 2),
                expect("count(in_arc(5, 100))", 2),
                expect("count(in_arc(5, 30, angle: 90))", 1),
                expect("count(in_line(5, angle: 180))", 1),
                expect("count(in_line(3, angle: 180))", 0),
                expect("count(in_box(9, 1))", 2),
                expect("column(nearest(point(1, 1)))", 3),
                expect("direction(enemy(2))", 90),
                expect("direction(enemy(4))", 315),
                expect("distance_between(point(0, 0), point(3, 4))", 5),
            ]),
        ),
        case(
            json!({}),
            json!([
                teleport("offset(3, 270)"),
                at(7, 2),
                foe(2, 2),
                teleport("free_spot(enemy(1))"),
                expect("distance(enemy(1), you)", 1),
                teleport("random_spot(4, point(7, 5), 3)"),
                holds("distance_between(you, point(7, 5)) > 2 and distance_between(you, point(7, 5)) < 5"),
                step("leap", json!({ "to": "point(12, 9)" })),
                wait(0.3),
                holds("you.row < 9"),
                wait(0.4),
                at(12, 9),
            ]),
        ),
    ]
}

fn projectiles() -> Vec<Document> {
    let health = |number: u32, is| expect(&format!("enemy({number}).health"), is);
    let two_hit = |changes, first, second| {
        case(changes, json!([foe(9, 5), foe(12, 5), shoot(json!({})), wait(3.0), health(1, first), health(2, second)]))
    };
    let archer = json!({ "wits": { "gait": "still" }, "moves": [{ "wait": 9, "program": [{ "kind": "shoot", "projectile": "dart", "at": "target" }] }] });
    let answered = |answer: Value, hero, enemy| {
        let script = json!([foe(13, 5), wait(1.1), answer, wait(2.0), expect("you.health", hero), health(1, enemy)]);
        case(json!({ "enemies": { "foe": archer } }), script)
    };
    let trail = json!({ "range": 4, "every_seconds": 0.1, "meanwhile": [gold(1)], "at_end": [gold(100)], "at_wall": [gold(1000)] });
    vec![
        two_hit(json!({}), 19, 20),
        // Shots of one kind that are in the air together each keep the numbers that they were shot with.
        case(
            json!({ "rules": [{ "kind": "modifier", "value": "shot_pierce", "who": "anyone", "amount": "you.gold" }] }),
            json!([
                foe(9, 5),
                foe(12, 5),
                shoot(json!({})),
                arrange(json!([gold(1)])),
                shoot(json!({})),
                wait(3.0),
                health(1, 18),
                health(2, 19),
            ]),
        ),
        // A seeker turns from a near target to one who is nearer still.
        case(
            json!({ "projectiles": { "dart": { "speed": 0.5, "homing": 3600 } } }),
            json!([foe(8, 6), shoot(json!({})), wait(0.1), foe(7, 4), wait(3.0), health(1, 20), health(2, 19)]),
        ),
        two_hit(with_modifier("shot_pierce", 1.0, json!({})), 19, 19),
        two_hit(with_modifier("shot_jumps", 1.0, json!({})), 19, 19),
        two_hit(with_modifier("shot_offset", 3.0, json!({})), 20, 19),
        two_hit(with_modifier("shot_angle", 90.0, json!({})), 20, 20),
        two_hit(with_modifier("shot_range", 2.0, json!({ "range": 1, "pierce": 1 })), 19, 20),
        two_hit(with_modifier("shot_speed", 1.0, json!({ "speed": 0.1, "pierce": 1 })), 19, 20),
        two_hit(with_modifier("shot_bounces", 1.0, json!({ "pierce": 9 })), 18, 18),
        two_hit(with_modifier("shot_size", 4.0, json!({ "form": "circle", "motion": "stays" })), 19, 20),
        two_hit(
            with_modifier(
                "shot_seconds",
                1.0,
                json!({ "form": "beam", "motion": "stays", "seconds": 1, "repeats": "pulsing" }),
            ),
            16,
            16,
        ),
        two_hit(json!({ "projectiles": { "dart": { "motion": "returns", "range": 3, "pierce": 9 } } }), 18, 20),
        case(
            with_modifier("shot_count", 2.0, json!({})),
            json!([
                shoot(json!({ "amount": 4, "spread": 90 })),
                expect("sum(shots_near(1, you, side), it.facing)", 900)
            ]),
        ),
        answered(wait(0.0), 19, 20),
        answered(step("remove_shots", json!({ "shots": "shots_near(3)" })), 20, 20),
        answered(step("turn_shots", json!({ "shots": "shots_near(3)", "angle": 0 })), 20, 19),
        case(
            json!({ "projectiles": { "dart": trail } }),
            json!([
                shoot(json!({})),
                wait(1.0),
                expect("you.gold", 105),
                stand(13, 5),
                shoot(json!({})),
                wait(1.0),
                expect("you.gold", 1205)
            ]),
        ),
    ]
}

fn abilities() -> Vec<Document> {
    let press = |seconds: f64| row("press_key", json!({ "seconds": seconds }));
    let mut hasty = with_ability(json!({ "used": "hold", "cooldown_seconds": 1, "program": [gold(1)] }));
    hasty["rules"] = json!([{ "kind": "modifier", "value": "ability_cooldown", "who": "anyone", "change": "multiply", "amount": 0.5 }]);
    vec![
        case(with_ability(json!({ "program": [gold(1)] })), json!([press(1.0), expect("you.gold", 1)])),
        case(hasty, json!([press(1.9), expect("you.gold", 4)])),
        case(
            with_ability(json!({ "used": "release", "program": [gold("10 * seconds_held")] })),
            json!([press(1.5), expect("you.gold", 15)]),
        ),
    ]
}

fn builds() -> Vec<Document> {
    let open_shop = step("open_shop", json!({ "shop": "stall" }));
    let leave = row("press", json!({ "button": "continue" }));
    let offers = |names: &str| row("expect_offers", json!({ "offers": names }));
    let shopping = |remembers: bool, left: &str| {
        let stock = json!([{ "kind": "offer_weapon", "weapon": "bow", "price": 0 }, { "kind": "offer_relic", "relic": "ring", "price": 0 }]);
        let game = json!({
            "weapons": { "bow": { "name": "Bow" } }, "relics": { "ring": { "name": "Ring" } },
            "shops": { "stall": { "currency": "gold", "remembers": remembers, "stock": stock } },
        });
        let buy = row("take_offer", json!({ "number": 1 }));
        case(
            game,
            json!([open_shop, wait(0.02), buy, leave, holds("wields(bow)"), open_shop, wait(0.02), offers(left)]),
        )
    };
    let arsenal = json!({
        "run": { "weapon_slots": 1 }, "heroes": { "hero": { "weapons": ["bow"] } },
        "weapons": { "bow": { "ranks": 2 }, "club": {} }, "pools": { "arms": { "holds": "weapons" } },
    });
    let chambers = json!([{ "room": "hall", "x": 0, "y": 0 }, { "room": "next", "x": 1, "y": 0 }, { "room": "last", "x": 2, "y": 0 }]);
    let dungeon = json!({
        "variables": { "anger": {} }, "statuses": { "mark": {} },
        "rooms": { "hall": { "challenge": true }, "next": { "challenge": true }, "last": { "final": true } },
        "map_rules": { "row": { "generator": "drawn_dungeon", "chambers": chambers, "doors": [{ "x": 0, "y": 0, "side": "east" }, { "x": 1, "y": 0, "side": "east" }] } },
        "scenarios": { "case": { "room": null, "map": "row" } },
    });
    let walk = |key: &str| row("hold", json!({ "key": key, "seconds": 0.5 }));
    vec![
        shopping(true, "Ring"),
        shopping(false, "Bow, Ring"),
        case(
            arsenal,
            json!([
                step("gain_from", json!({ "pool": "arms", "choices": 3, "optional": true })),
                row("expect_upgrades", json!({ "weapons": ["bow"] })),
                row("pick_upgrade", json!({ "weapon": "bow" })),
                step("drop_from", json!({ "pool": "arms" })),
                expect("pickups", 0),
            ]),
        ),
        case(
            json!({
                "relics": { "ring": { "price": 5 } }, "pools": { "rings": { "holds": "relics" } },
                "rules": [when("room_entered", json!([gold(7)]))],
            }),
            json!([
                step("drop_from", json!({ "pool": "rings", "at": "point(3, 3)", "currency": "gold" })),
                stand(3, 3),
                wait(0.1),
                holds("wears(ring)"),
                expect("you.gold", 2),
            ]),
        ),
        case(
            dungeon,
            json!([
                foe(2, 2),
                step("apply_status", json!({ "amount": 3, "status": "mark", "target": "enemies" })),
                step("change_variable", json!({ "variable": "anger", "of": "enemy(1)", "by": 4 })),
                stand(13, 5),
                walk("east"),
                row("expect_room", json!({ "room": "next" })),
                stand(1, 5),
                walk("west"),
                row("expect_room", json!({ "room": "hall" })),
                expect("sum(enemies, it.mark)", 3),
                expect("sum(enemies, it.anger)", 4),
            ]),
        ),
    ]
}

pub fn cases() -> Vec<Document> {
    [places(), projectiles(), abilities(), builds()].concat()
}

#[test]
fn each_case_holds() {
    let failures = cases().into_iter().enumerate().filter_map(|(index, document)| {
        let report = compile(&document).run_scenario("case").unwrap();
        let row = report.rows.iter().find(|row| row.mismatch.is_some());
        (!report.passed()).then(|| format!("case {index}: {:?} {row:?}", report.fault))
    });
    assert_eq!(failures.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn with_every_weapon_and_relic_at_once_a_run_that_is_saved_at_any_tick_goes_the_same_way() {
    let samples = [
        (SURVIVAL, "lampbearer", "hollow"),
        (CRAWLER, "apprentice", "lantern_room"),
        (COOKBOOK, "student", "sealed_room"),
    ];
    for (sample, hero, room) in samples {
        let game = compile(&Document::parse(sample).unwrap());
        let [weapons, relics] = [Section::Weapons, Section::Relics]
            .map(|section| game.entries(section.id()).map(|(id, _)| id).collect::<Vec<_>>());
        let armed = json!({ "heroes": { hero: { "health": 5000, "weapons": weapons, "relics": relics } } });
        let run = Run::new(&compile(&edited(sample, armed)), &Setup::new(1).with_hero(hero).with_room(room)).unwrap();
        assert!(play_twins(run, 1, 80).tally().ticks > 60, "{room}");
    }
}

#[test]
fn a_cap_on_experience_and_an_ability_on_a_taken_key_are_warned_of() {
    let warnings = |edit: fn(&mut Value)| {
        let mut game: Value = SURVIVAL.parse().unwrap();
        edit(&mut game);
        let problems = Document::parse(&game.to_string()).unwrap().check(&roguewright_engine::Packages::standard());
        problems.iter().map(|problem| problem.code.to_string()).collect::<Vec<_>>()
    };
    assert_eq!(warnings(|game| game["resources"]["glimmer"]["cap"] = 5.into()), ["capped_experience"]);
    assert_eq!(warnings(|game| game["keys"] = json!({ "sprint": "space" })), ["shared_key"]);
}
