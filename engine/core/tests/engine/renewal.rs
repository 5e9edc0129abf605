//! A turn's clearing and refilling takes away only what there has been a chance to use.

use serde_json::{Value, json};

use crate::fixture::{arrange, assert_scenario, block, expect, hit, the, wait, when};

fn gain(amount: i64, resource: &str, target: &str) -> Value {
    json!({ "kind": "gain", "amount": amount, "resource": resource, "target": target })
}

/// An observer makes every renewal an event, so scenarios take the slow path, and `Fight` the quick one.
#[test]
fn what_comes_before_the_first_turn_is_there_on_it_and_gone_on_the_second() {
    for event in ["fight_start", "round_start"] {
        let mut rule = when(event, json!([block(8), { "kind": "gain", "amount": 1, "resource": "energy" }]));
        (rule["limit"], rule["per"]) = (1.into(), "encounter".into());
        let game = json!({ "rules": [rule] });
        let script = [
            expect("you.block", 8),
            expect("you.energy", 4),
            the("end_turn"),
            expect("you.block", 0),
            expect("you.energy", 3),
        ];
        assert_scenario(game.clone(), json!({ "script": script }));

        let mut fight = crate::fixture::Fight::new(game);
        assert_eq!((fight.resource(0, "Block"), fight.resource(0, "Energy")), (8, 4));
        fight.save_and_load().end_turn();
        assert_eq!((fight.resource(0, "Block"), fight.resource(0, "Energy")), (0, 3));
    }
}

#[test]
fn a_fight_can_start_with_less_energy_or_with_a_heros_own_block() {
    let lose = json!({ "kind": "lose", "amount": 1, "resource": "energy" });
    let game =
        json!({ "rules": [when("fight_start", json!([lose]))], "heroes": { "hero": { "resources": { "block": 5 } } } });
    let script = [
        expect("you.energy", 2),
        expect("you.block", 5),
        the("end_turn"),
        expect("you.energy", 3),
        expect("you.block", 0),
    ];
    assert_scenario(game, json!({ "script": script }));
}

#[test]
fn energy_that_is_lost_as_a_round_ends_is_no_debt() {
    let game = json!({
        "rules": [when("round_end", json!([{ "kind": "lose", "amount": 9, "resource": "energy" }, block(2)]))]
    });
    assert_scenario(game, json!({ "script": [the("end_turn"), expect("you.energy", 3), expect("you.block", 2)] }));
}

#[test]
fn block_for_an_ally_who_acts_later_meets_the_enemy_and_is_then_cleared() {
    let bite = json!({ "name": "Bite", "aim": "friend(2)", "program": [hit(4)] });
    let game = json!({ "enemies": { "foe": { "moves": [bite] }, "pet": { "health": 10 } } });
    let script = [
        arrange(json!([gain(6, "block", "friend(2)")])),
        the("reload"),
        the("end_turn"),
        expect("friend(2).health", 10),
        expect("friend(2).block", 2),
        the("end_turn"),
        expect("friend(2).health", 6),
    ];
    assert_scenario(
        game,
        json!({ "enemies": [{ "enemy": "foe" }, { "enemy": "pet", "ally": true }], "script": script }),
    );
}

#[test]
fn block_from_an_enemy_to_a_later_one_lasts_one_round_as_its_own_does() {
    let shield = json!({ "name": "Shield", "program": [gain(5, "block", "own_side")] });
    let game = json!({ "enemies": { "guard": { "health": 9, "moves": [shield] } } });
    let round = [the("end_turn"), expect("enemy(1).block", 5), expect("enemy(2).block", 5)];
    let script = [round.clone(), round].concat();
    assert_scenario(game, json!({ "enemies": [{ "enemy": "guard" }, { "enemy": "foe" }], "script": script }));
}

#[test]
fn in_a_room_block_from_the_end_of_a_turn_lasts_through_the_next() {
    let game = json!({ "rules": [when("turn_end", json!([block(3)]))], "rooms": { "hall": { "challenge": false } } });
    let script = [wait(1.5), expect("you.block", 3), wait(1.0), expect("you.block", 3)];
    assert_scenario(game, json!({ "room": "hall", "script": script }));
}
