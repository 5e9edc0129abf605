//! A card is always in exactly one place, and every pile can be reached.

use roguewright_engine::Input;
use serde_json::{Value, json};

use crate::fixture::{Fight, arrange, assert_scenario, before, expect_pile, play, the, when};

fn cards() -> Value {
    json!({ "cards": { "a": {}, "b": {}, "c": {}, "d": {}, "once": { "after_play": "exhaust" } } })
}

fn moving(from: &str, to: &str) -> Value {
    arrange(json!([{ "kind": "move_cards", "cards": format!("pile({from})"), "to": to }]))
}

#[test]
fn a_played_card_that_is_kept_from_being_exhausted_is_discarded() {
    let mut game = cards();
    game["rules"] = json!([before("card_exhausted", json!([the("cancel")]))]);
    let for_free = arrange(json!([{ "kind": "play_cards", "cards": "pile(hand)", "then": "exhaust" }]));
    let script = [play("once"), expect_pile("discard", &["once"]), for_free, expect_pile("discard", &["once", "a"])];
    assert_scenario(game, json!({ "party": [{ "hand": ["once", "a"] }], "script": script }));
}

#[test]
fn cards_go_between_the_deck_and_the_satchel() {
    let copy = arrange(json!([{ "kind": "copy_cards", "cards": "pile(deck)", "to": "satchel" }]));
    let script = [
        copy,
        expect_pile("deck", &["a"]),
        expect_pile("satchel", &["a"]),
        moving("deck", "satchel"),
        expect_pile("deck", &[]),
        moving("satchel", "deck"),
        expect_pile("deck", &["a", "a"]),
        expect_pile("satchel", &[]),
    ];
    assert_scenario(cards(), json!({ "party": [{ "deck": ["a"] }], "between_fights": true, "script": script }));
}

#[test]
fn a_card_of_the_deck_moves_through_a_fight_as_its_one_copy() {
    let script = [
        moving("deck", "hand"),
        expect_pile("hand", &["a"]),
        expect_pile("discard", &[]),
        expect_pile("deck", &["a"]),
        arrange(json!([{ "kind": "destroy_cards", "cards": "pile(deck)" }])),
        expect_pile("hand", &[]),
    ];
    assert_scenario(cards(), json!({ "party": [{ "discard": ["a"] }], "script": script }));
}

#[test]
fn a_card_that_is_exhausted_between_fights_sits_the_next_one_out() {
    let script = [
        arrange(json!([{ "kind": "exhaust", "cards": "first(pile(deck))" }])),
        json!({ "kind": "press", "button": "next_fight" }),
        expect_pile("exhaust", &["a"]),
        expect_pile("draw", &["b"]),
        expect_pile("deck", &["a", "b"]),
    ];
    assert_scenario(cards(), json!({ "party": [{ "deck": ["a", "b"] }], "between_fights": true, "script": script }));
}

#[test]
fn a_card_that_leaves_the_hand_while_that_is_discarded_stays_where_it_went() {
    let mut game = cards();
    game["rules"] = json!([when("card_cleared", json!([{ "kind": "exhaust", "cards": "pile(hand)" }]))]);
    let script = [the("end_turn"), expect_pile("discard", &["a"]), expect_pile("exhaust", &["b"])];
    assert_scenario(game, json!({ "party": [{ "hand": ["a", "b"] }], "script": script }));
}

#[test]
fn a_scenario_decides_the_shuffle_that_opens_a_fight() {
    for order in [["a", "b", "c", "d"], ["c", "a", "d", "b"]] {
        let script = [
            json!({ "kind": "next_shuffle", "cards": order }),
            json!({ "kind": "press", "button": "next_fight" }),
            expect_pile("draw", &order),
        ];
        let party = json!([{ "deck": ["once"] }, { "deck": ["a", "b", "c", "d"] }]);
        let mut script = script.to_vec();
        script[2]["of"] = "friend(2)".into();
        assert_scenario(cards(), json!({ "party": party, "between_fights": true, "script": script }));
    }
}

#[test]
fn no_card_is_lost_or_doubled_whichever_movement_is_prevented() {
    let random = |pile| json!({ "kind": "random_of", "from": { "kind": "pile", "pile": pile } });
    for event in ["card_drawn", "card_discarded", "card_exhausted", "card_cleared", "card_moved"] {
        let half_the_time = json!({ "kind": "at_random", "outcomes": [{ "program": [the("cancel")] }, {}] });
        let mut fight = Fight::new(json!({
            "rules": [before(event, json!([half_the_time]))],
            "battle": { "cards_per_turn": 4 },
            "cards": {
                "burn": { "after_play": "exhaust", "program": [{ "kind": "exhaust", "cards": random("hand") }] },
                "fade": { "at_turn_end": "exhaust", "program": [{ "kind": "discard", "cards": the("this") }] },
                "echo": { "program": [{ "kind": "play_cards", "cards": random("exhaust"), "then": "exhaust" }] },
                "fetch": { "program": [{ "kind": "move_cards", "cards": random("deck"), "to": "hand" }] },
                "mend": {
                    "program": [{ "kind": "move_cards", "cards": { "kind": "pile", "pile": "exhaust" }, "to": "draw" }]
                },
            },
            "heroes": { "hero": { "deck": { "burn": 2, "fade": 2, "echo": 1, "fetch": 2, "mend": 3 } } },
        }));
        let mut inputs = Vec::new();
        for step in 0..120 {
            fight.0.inputs(&mut inputs);
            fight.apply(if step % 5 == 4 { Input::EndTurn } else { inputs[step % inputs.len()] });
            let piles = fight.fighter(0).cards.unwrap();
            let count = piles.hand.len() + piles.draw.len() + piles.discard.len() + piles.exhaust.len();
            assert_eq!(count, 10, "{event}, after {step} inputs");
        }
    }
}
