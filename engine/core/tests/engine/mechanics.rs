//! Mechanics with exact results, each authored as plain content.

use roguewright_engine::{Input, Outcome};
use serde_json::{Value, json};

use crate::fixture::{Fight, block, hit, the};

fn attacker(program: Value) -> Value {
    json!({ "foe": { "moves": [{ "program": program }] } })
}

fn compare(left: Value, is: &str, right: i64) -> Value {
    json!({ "kind": "compare", "left": left, "is": is, "right": right })
}

fn give(status: &str, amount: i64, target: &str) -> Value {
    json!({ "kind": "apply_status", "status": status, "amount": amount, "target": the(target) })
}

fn scale(value: &str, by: f64) -> Value {
    json!({ "kind": "modifier", "value": value, "change": "multiply", "amount": by })
}

#[test]
fn second_thought() {
    let picked = json!({ "kind": "named_things", "name": "picked" });
    let mut fight = Fight::new(json!({
        "cards": { "a": { "at_turn_end": "retain" }, "b": { "at_turn_end": "retain" } },
        "enemies": attacker(json!([{ "kind": "damage", "amount": 7, "times": 2 }])),
        "rules": [
            { "kind": "interceptor", "event": "attacked", "program": [
                { "kind": "choose", "from": the("pile"), "optional": true, "as": "picked" },
                {
                    "kind": "if", "condition": { "kind": "any", "of": picked },
                    "then": [{ "kind": "discard", "cards": picked }, the("cancel")]
                },
            ] },
            // No second hand is drawn, so that what was kept can be seen.
            {
                "kind": "modifier", "value": "cards_per_turn", "change": "set", "amount": 0,
                "if": compare(the("turn"), "more_than", 1)
            },
        ],
    }));
    fight.end_turn().save_and_load().pick("A").apply(Input::Confirm);
    assert_eq!((fight.healths()[0], fight.hand()), (13, vec!["B".to_owned()]));
}

#[test]
fn three_coats() {
    let is_small_attack =
        json!({ "kind": "and", "left": the("event_is_attack"), "right": compare(the("event_amount"), "at_most", 5) });
    let mut fight = Fight::new(json!({
        "cards": { "guard": { "program": [block(4)] } },
        "enemies": { "foe": { "moves": [{ "program": [hit(9)] }, { "program": [hit(6)] }] } },
        "heroes": { "hero": { "rules": [
            {
                "kind": "interceptor", "event": "unblocked", "if": is_small_attack,
                "program": [{ "kind": "change_amount", "change": "set", "by": 1 }]
            },
            {
                "kind": "interceptor", "event": "losing_health",
                "program": [{ "kind": "change_amount", "change": "subtract", "by": 1 }]
            },
        ] } },
    }));
    assert_eq!(fight.play("Guard").end_turn().healths()[0], 20);
    assert_eq!(fight.end_turn().healths()[0], 15);
}

#[test]
fn honest_forecast() {
    let mut double = scale("attack_dealt", 2.0);
    double["then"] = json!([{ "kind": "spend_stacks", "amount": 1 }]);
    let mut fight = Fight::new(json!({
        "heroes": { "hero": { "health": 30 } },
        "cards": { "sap": { "program": [give("feeble", 1, "chosen")] } },
        "statuses": { "double": { "rules": [double] }, "feeble": { "rules": [scale("attack_dealt", 0.75)] } },
        "enemies": { "foe": { "statuses": { "double": 1 }, "moves": [{ "program": [hit(8)] }] } },
    }));
    let (shown, hash) = (|fight: &Fight| fight.fighter(1).intent.unwrap().parts[0].amount, fight.0.hash());
    assert!((0..100).all(|_| shown(&fight) == Some(16)));
    assert_eq!(fight.0.hash(), hash);
    assert_eq!(shown(fight.play("Sap")), Some(12));
    assert_eq!((fight.end_turn().healths()[0], fight.badges(1)), (18, vec!["Feeble 1".to_owned()]));
}

#[test]
fn modifiers_add_then_multiply_and_round_once() {
    let mut fight = Fight::new(json!({
        "cards": { "blow": { "program": [hit(7)] } },
        "heroes": {
            "hero": {
                "rules": [scale("attack_dealt", 0.75), { "kind": "modifier", "value": "attack_dealt", "amount": 2 }]
            }
        },
        "enemies": { "foe": { "health": 30, "rules": [scale("attack_taken", 1.5)] } },
    }));
    let card = fight.card("Blow");
    assert_eq!(
        (card.face.text.to_string(), card.ways[0].text.to_string()),
        ("Deal 6 damage.".into(), "Deal 10 damage.".into())
    );
    assert_eq!(fight.play("Blow").healths()[1], 20);
}

#[test]
fn an_x_cost_spends_everything_and_is_legal_with_nothing() {
    let mut fight = Fight::new(json!({
        "heroes": { "hero": { "deck": { "all_in": 2 } } },
        "cards": {
            "all_in": {
                "cost": { "energy": the("x") }, "program": [{ "kind": "damage", "amount": 5, "times": the("x") }]
            }
        },
    }));
    assert_eq!((fight.play("All in").healths()[1], fight.resource(0, "Energy")), (5, 0));
    assert_eq!(fight.play("All in").healths()[1], 5);
}

fn barbs() -> Value {
    json!([{
        "kind": "trigger", "event": "attacked",
        "program": [{ "kind": "damage", "amount": 3, "target": the("event_source") }]
    }])
}

#[test]
fn damage_from_a_trigger_is_no_attack_and_answers_even_a_blocked_hit() {
    let mut fight = Fight::new(json!({
        "cards": { "jab": { "program": [{ "kind": "damage", "amount": 4, "times": 2 }] } },
        "heroes": { "hero": { "rules": barbs() } },
        "enemies": { "foe": { "resources": { "block": 5 }, "rules": barbs() } },
    }));
    assert_eq!(fight.play("Jab").healths(), [14, 17]);
}

#[test]
fn an_attacker_who_falls_makes_no_further_hits() {
    let mut fight = Fight::new(json!({
        "heroes": { "hero": { "rules": barbs() } },
        "enemies": {
            "foe": { "health": 5, "moves": [{ "program": [{ "kind": "damage", "amount": 3, "times": 4 }] }] }
        },
    }));
    assert_eq!((fight.end_turn().healths(), fight.0.outcome()), (vec![14, 0], Some(Outcome::Victory)));
}

#[test]
fn the_fallen_answer_their_death_and_defeat_wins_a_tie() {
    for (health, outcome) in [(6, Outcome::Victory), (5, Outcome::Defeat)] {
        let mut fight = Fight::new(json!({
            "heroes": { "hero": { "health": health } },
            "cards": { "blow": { "program": [hit(20)] } },
            "enemies": {
                "foe": {
                    "rules": [{
                        "kind": "trigger", "event": "death",
                        "program": [{ "kind": "damage", "amount": 5, "target": the("enemies") }]
                    }]
                }
            },
        }));
        assert_eq!(fight.play("Blow").0.outcome(), Some(outcome));
    }
}

#[test]
fn triggers_run_by_priority_and_then_by_age() {
    let own_block = json!({ "kind": "resource", "resource": "block", "of": the("me") });
    for (order, priority, expected) in [(["P", "Q"], 0, 10), (["Q", "P"], 0, 8), (["Q", "P"], 1, 10)] {
        let rule = |step, priority| {
            json!({
                "rules": [{
                    "kind": "trigger", "event": "card_played", "of": "go", "priority": priority, "program": [step]
                }]
            })
        };
        let mut fight = Fight::new(json!({
            "statuses": {
                "p": rule(block(2), priority),
                "q": rule(json!({ "kind": "gain", "resource": "block", "amount": own_block }), 0)
            },
            "cards": {
                "p": { "program": [give("p", 1, "me"), block(3)] }, "q": { "program": [give("q", 1, "me")] }, "go": {}
            },
        }));
        assert_eq!(fight.play(order[0]).play(order[1]).play("Go").resource(0, "Block"), expected);
    }
}

#[test]
fn a_rule_does_not_fire_inside_its_own_chain() {
    let mut fight = Fight::new(json!({
        "cards": { "guard": { "program": [block(5)] } },
        "heroes": { "hero": { "rules": [
            {
                "kind": "trigger", "event": "resource_gained",
                "program": [{ "kind": "damage", "amount": 1, "target": the("enemies") }]
            },
            { "kind": "trigger", "event": "deal_damage", "program": [block(1)] },
        ] } },
    }));
    assert_eq!((fight.play("Guard").resource(0, "Block"), fight.healths()[1]), (6, 19));
}

#[test]
fn each_copy_of_a_card_has_its_own_variables_for_as_long_as_they_last() {
    for (lasts, next_fight) in
        [("encounter", ["Deal 4 damage.", "Deal 4 damage."]), ("run", ["Deal 4 damage.", "Deal 7 damage."])]
    {
        let edge = json!({ "kind": "variable", "variable": "edge", "of": the("this") });
        let mut fight = Fight::new(json!({
            "encounters": { "again": { "enemies": [{ "enemy": "foe" }] } },
            "heroes": { "hero": { "deck": { "blade": 2 } } },
            "enemies": { "foe": { "health": 4 } },
            "variables": { "edge": { "starts_at": 4, "lasts": lasts, "visible": true } },
            "cards": { "blade": { "text": "Deal {damage} damage.", "program": [
                { "kind": "damage", "amount": edge },
                { "kind": "change_variable", "variable": "edge", "of": the("this"), "by": 3 },
            ] } },
        }));
        fight.play("Blade").save_and_load().apply(Input::Continue);
        let mut texts: Vec<_> =
            fight.fighter(0).cards.unwrap().hand.iter().map(|card| card.face.text.to_string()).collect();
        texts.sort();
        assert_eq!(texts, next_fight);
    }
}

#[test]
fn health_and_the_deck_last_from_fight_to_fight_and_nothing_else_does() {
    let mut fight = Fight::new(json!({
        "encounters": { "again": { "enemies": [{ "enemy": "foe" }] } },
        "heroes": { "hero": { "deck": { "all": 1 } } },
        "statuses": { "mark": {} },
        "cards": { "kept": {}, "passing": {}, "all": { "program": [
            { "kind": "lose_health", "amount": 3 }, block(9), give("mark", 1, "me"),
            { "kind": "create_card", "card": "kept", "to": "deck" }, { "kind": "create_card", "card": "passing" },
            hit(20),
        ] } },
    }));
    fight.play("All").apply(Input::Continue);
    assert_eq!((fight.healths(), fight.resource(0, "Block"), fight.badges(0).len()), (vec![17, 20], 0, 0));
    assert_eq!(fight.hand(), ["All", "Kept"]);
}

#[test]
fn delayed_steps_keep_their_target_and_wait_their_turns() {
    let mut fight = Fight::new(json!({
        "enemies": { "foe": { "health": 30 } },
        "cards": { "fuse": { "program": [{ "kind": "later", "at": "turn_end", "count": 3, "program": [hit(10)] }] } },
    }));
    fight.play("Fuse").end_turn().play("Fuse").save_and_load();
    assert_eq!([(); 3].map(|()| fight.end_turn().healths()[1]), [30, 20, 10]);
}

#[test]
fn a_granted_rule_ends_with_its_uses_and_can_run_a_card_again() {
    let again =
        json!({ "kind": "rerun", "of": the("event_thing"), "target": the("event_source"), "x": the("event_amount") });
    let mut fight = Fight::new(json!({
        "enemies": { "foe": { "health": 40 } },
        "tags": { "attack": {} },
        "cards": {
            "echo": {
                "program": [{
                    "kind": "grant", "uses": 1,
                    "rules": [{ "kind": "trigger", "event": "card_resolved", "tag": "attack", "program": [again] }]
                }]
            },
            "whirl": {
                "tags": ["attack"], "cost": { "energy": the("x") },
                "program": [{ "kind": "damage", "amount": 4, "times": the("x") }]
            },
            "poke": { "tags": ["attack"], "program": [hit(1)] },
        },
    }));
    assert_eq!(fight.play("Echo").save_and_load().play("Whirl").play("Poke").healths()[1], 15);
    assert_eq!(fight.0.tally().cards_played, 3);
}

#[test]
fn a_choice_at_the_top_of_a_card_is_paid_for_only_once_it_is_confirmed() {
    let mut fight =
        Fight::new(json!({ "cards": { "a": {}, "b": {}, "c": {}, "purge": { "cost": { "energy": 2 }, "program": [
        { "kind": "choose", "from": the("pile"), "count": 2, "as": "picked" },
        { "kind": "exhaust", "cards": { "kind": "named_things", "name": "picked" } },
    ] } } }));
    let before = fight.0.view();
    fight.play("Purge").pick("A");
    assert_eq!(fight.0.why_not(Input::Confirm).unwrap().reason, "Pick at least 2.");
    assert_eq!(fight.save_and_load().apply(Input::Cancel).0.view(), before);
    fight.play("Purge").pick("C").pick("A").apply(Input::Confirm);
    assert_eq!((fight.hand(), fight.resource(0, "Energy")), (vec!["B".to_owned()], 1));
}

#[test]
fn a_procedure_is_intercepted_and_answered_like_any_verb() {
    let named = |kind, name| json!({ "kind": kind, "name": name });
    let mut fight = Fight::new(json!({
        "procedures": { "drain": {
            "parameters": [{ "name": "amount" }, { "name": "victim", "type": "actor" }],
            "program": [{
                "kind": "lose_health", "amount": named("named", "amount"), "target": named("named_things", "victim")
            }],
        } },
        "cards": {
            "sip": {
                "program": [{ "kind": "call", "procedure": "drain", "with": { "amount": 3, "victim": the("chosen") } }]
            }
        },
        "rules": [
            {
                "kind": "interceptor", "event": "use_procedure", "of": "drain",
                "program": [{ "kind": "change_amount", "change": "multiply", "by": 2 }]
            },
            {
                "kind": "trigger", "event": "use_procedure",
                "program": [{ "kind": "gain", "resource": "block", "amount": the("event_amount") }]
            },
        ],
    }));
    assert_eq!((fight.play("Sip").healths()[1], fight.resource(0, "Block")), (14, 6));
}

#[test]
fn a_hit_can_be_redirected_to_another_hero_and_death_cheated() {
    let game = crate::fixture::compile(&crate::fixture::document(json!({
        "run": { "party_size": 2 },
        "heroes": {
            "hero": {
                "health": 5,
                "rules": [{
                    "kind": "interceptor", "event": "lethal",
                    "program": [the("cancel"), { "kind": "set_resource", "resource": "health", "amount": 2 }]
                }]
            },
            "guard": {
                "health": 20,
                "rules": [{
                    "kind": "interceptor", "event": "targeted", "who": "ally", "limit": 1, "per": "round",
                    "program": [the("redirect")]
                }]
            },
        },
        "enemies": attacker(json!([{ "kind": "damage", "amount": 7, "times": 2 }])),
    })));
    let mut fight = Fight(
        roguewright_engine::Run::new(&game, &roguewright_engine::Setup::new(1).with_hero("hero").with_hero("guard"))
            .unwrap(),
    );
    assert_eq!(fight.end_turn().healths(), [2, 13, 20]);
}

#[test]
fn a_refused_input_says_why_and_changes_nothing() {
    let mut fight =
        Fight::new(json!({ "cards": { "dear": { "cost": { "energy": 4 } }, "blow": { "program": [hit(1)] } } }));
    let (hash, hero) = (fight.0.hash(), fight.fighter(0).id);
    let refusals = [
        (Input::Play { card: fight.card("Dear").id, target: None }, "Not enough Energy."),
        (Input::Play { card: fight.card("Blow").id, target: None }, "It needs a target."),
        (Input::Play { card: fight.card("Blow").id, target: Some(hero) }, "It cannot be aimed there."),
        (Input::Play { card: hero, target: None }, "There is no such card, ability or option."),
        (Input::Confirm, "That cannot be done now."),
    ];
    for (input, reason) in refusals {
        assert_eq!((fight.0.apply(input).unwrap_err().reason.as_str(), fight.0.hash()), (reason, hash));
    }
}

#[test]
fn the_log_shows_how_a_number_was_reached_and_warns_of_division_by_zero() {
    let mut fight = Fight::new(json!({
        "cards": {
            "blow": { "program": [hit(8), { "kind": "draw", "amount": { "kind": "divide", "left": 1, "right": 0 } }] }
        },
        "statuses": { "exposed": { "rules": [scale("attack_taken", 1.5)] } },
        "enemies": { "foe": { "resources": { "block": 5 }, "statuses": { "exposed": 1 } } },
    }));
    let mut log = Vec::new();
    fight.0.apply_observed(fight.card("Blow").ways[0].input, &mut log).unwrap();
    let lines: Vec<_> = log.iter().map(|line| line.text.to_string()).collect();
    assert_eq!(
        lines,
        ["You play Blow on Foe", "Foe takes 12 damage (5 blocked)", "Blow: A formula divided by zero, which gives 0."]
    );
    let working: Vec<_> = log[1].working.iter().map(|line| format!("{} = {}", line.text, line.result)).collect();
    assert_eq!(working, ["Blow = 8", "Exposed: × 1.5 = 12", "5 is blocked = 7 lost"]);
    assert_eq!(log[1].cause.as_deref(), Some("/cards/blow/program/0"));
}

#[test]
fn an_intent_shows_each_kind_of_thing_that_its_move_does_unless_it_is_secret() {
    use roguewright_engine::view::IntentKind::{Attack, Defend, Help, Hinder, Unknown};
    let program = json!([{
        "kind": "damage", "amount": 7, "times": 2
    }, block(4), give("mark", 1, "chosen"), { "kind": "summon", "enemy": "foe" }]);
    let mut fight = Fight::new(json!({
        "statuses": { "mark": {} },
        "enemies": { "foe": { "moves": [{ "program": program }, { "secret": true, "program": program }] } }
    }));
    let parts = |fight: &Fight| {
        fight
            .fighter(1)
            .intent
            .unwrap()
            .parts
            .iter()
            .map(|part| (part.kind, part.amount, part.times))
            .collect::<Vec<_>>()
    };
    assert_eq!(parts(&fight), [(Attack, Some(7), 2), (Defend, Some(4), 1), (Hinder, None, 1), (Help, None, 1)]);
    assert_eq!(parts(fight.end_turn()), [(Unknown, None, 1)]);
}

#[test]
fn an_encounter_can_set_how_it_is_won_and_lost() {
    let from_turn = |turn| compare(the("turn"), "at_least", turn);
    for (field, outcome) in [("won_when", Outcome::Victory), ("lost_when", Outcome::Defeat)] {
        let mut fight = Fight::new(json!({ "encounters": { "fight": { field: from_turn(3) } } }));
        assert_eq!((fight.end_turn().0.outcome(), fight.end_turn().0.outcome()), (None, Some(outcome)));
    }
}
