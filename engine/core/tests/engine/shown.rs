//! Typed events advance a shown state in the order of play, until it equals the view.

use std::collections::BTreeSet;

use roguewright_engine::internal::dice::Generator;
use roguewright_engine::view::{Pile, PlayEvent, Shown};
use roguewright_engine::{Document, Game, Input, Outcome, Run, Setup, Story};
use serde_json::{Value, json};

use crate::fixture::{COOKBOOK, Fight, SAMPLES, block, compile, edited, hit, the, when};

fn kind(event: &PlayEvent) -> String {
    serde_json::to_value(event).unwrap()["kind"].as_str().unwrap().into()
}

/// Plays at random. One shown state is made of the events alone, and is never set from a view.
fn follow(game: &Game, setup: &Setup, most_inputs: usize, kinds: &mut BTreeSet<String>) {
    let (mut story, mut shown, mut inputs) = (Story::default(), Shown::default(), Vec::new());
    let mut run = Run::new_observed(game, setup, &mut story).unwrap();
    let mut unwatched = Run::new(game, setup).unwrap();
    let mut dice = Generator::new(run.tally().health as u64, 0, "inputs");
    let mut place_before = None;
    for count in 0..=most_inputs {
        let view = run.view();
        let place = Some((view.encounter.clone(), run.tally().fights, run.is_in_real_time()));
        for event in std::mem::take(&mut story.events) {
            // Only a new place may be told whole.
            assert!(!matches!(event, PlayEvent::PlaceChanged { .. }) || place != place_before);
            shown.advance(&event);
            kinds.insert(kind(&event));
        }
        assert_eq!(shown, Shown::of(&view), "after {count} inputs of {}", game.document().title());
        place_before = place;
        run.inputs(&mut inputs);
        let Some(&input) = inputs.get(dice.index(inputs.len().max(1))) else { break };
        run.apply_observed(input, &mut story).unwrap();
        unwatched.apply(input).unwrap();
    }
    assert_eq!(run.hash(), unwatched.hash());
}

#[test]
fn in_every_sample_the_events_alone_lead_to_the_view() {
    let mut kinds = BTreeSet::new();
    for (seed, sample) in (1..).zip(SAMPLES) {
        let game = compile(&Document::parse(sample).unwrap());
        follow(&game, &Setup::new(seed), if seed == 1 { 120 } else { 25 }, &mut kinds);
    }
    for kind in ["card_moved", "badge_changed", "intent_changed", "fighter_fell", "run_ended"] {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
}

#[test]
fn with_the_cookbook_s_cards_and_encounters_the_events_alone_lead_to_the_view() {
    let cookbook: Value = COOKBOOK.parse().unwrap();
    let ids = |section: &str| cookbook[section].as_object().unwrap().keys().cloned().collect::<Vec<_>>();
    let cards: Vec<_> = ids("cards").into_iter().filter(|id| cookbook["cards"][id]["part"].is_null()).collect();
    let decks: Vec<_> = cards.chunks(10).collect();
    let heroes = decks.iter().enumerate().map(|(number, deck)| {
        let deck: Value = deck.iter().map(|id| (id.clone(), json!(1))).collect();
        (format!("tester_{number}"), json!({ "health": 200, "resources": { "energy": 9 }, "deck": deck }))
    });
    let game = compile(&edited(COOKBOOK, json!({ "heroes": heroes.collect::<Value>() })));
    let mut kinds = BTreeSet::new();
    for (number, encounter) in ids("encounters").into_iter().cycle().take(decks.len()).enumerate() {
        let mut setup = Setup::new(number as u64);
        setup.party = vec![format!("tester_{number}")];
        setup.encounter = Some(encounter);
        follow(&game, &setup, 20, &mut kinds);
    }
    for kind in ["card_made", "card_changed", "fighter_changed", "fired"] {
        assert!(kinds.contains(kind), "no {kind} among {kinds:?}");
    }
}

/// The events of an input, which have to lead to the view.
fn events(fight: &mut Fight, input: Input) -> Vec<PlayEvent> {
    let (mut shown, mut story) = (Shown::of(&fight.0.view()), Story::default());
    fight.0.apply_observed(input, &mut story).unwrap();
    for event in &story.events {
        shown.advance(event);
    }
    assert_eq!(shown, Shown::of(&fight.0.view()));
    story.events
}

fn playing(fight: &mut Fight, card: &str) -> Vec<PlayEvent> {
    let input = fight.card(card).ways[0].input;
    events(fight, input)
}

/// The blows among the events of an input, in words.
fn blows(fight: &Fight, events: &[PlayEvent]) -> Vec<String> {
    let shown = Shown::of(&fight.0.view());
    let who = |id| &shown.fighter(id).unwrap().name;
    let words = events.iter().filter_map(|event| {
        Some(match event {
            PlayEvent::CardPlayed { name, target, .. } => format!("{name} at {}", who((*target)?)),
            PlayEvent::CardMoved { from, to, .. } => format!("{from:?} to {to:?}"),
            PlayEvent::MoveBegan { fighter, name, .. } => format!("{} uses {name}", who(*fighter)),
            PlayEvent::AttackBegan { attacker, amount, .. } => format!("{} hits for {amount}", who((*attacker)?)),
            PlayEvent::ResourceChanged { fighter, name, before, after, cause, .. } => {
                let cause = cause.as_ref().map(|cause| cause.name.as_deref().unwrap_or(cause.event));
                format!("{} {name} {before} to {after} by {}", who(*fighter), cause.unwrap_or("nothing"))
            }
            PlayEvent::Fired { name, .. } => format!("{name} fires"),
            PlayEvent::FighterFell { fighter, .. } => format!("{} falls", who(*fighter)),
            PlayEvent::FightWon => "won".into(),
            PlayEvent::RoundBegan { round, .. } => format!("round {round}"),
            _ => return None,
        })
    });
    words.collect()
}

#[test]
fn two_enemies_strike_in_turn_and_each_blow_has_the_health_after_it() {
    let biter = |amount| json!({ "health": 9, "moves": [{ "name": "Bite", "program": [hit(amount)] }] });
    let mut fight = Fight::new(json!({
        "cards": { "guard": { "after_play": "exhaust", "program": [block(2)] } },
        "enemies": { "foe": biter(3), "wolf": biter(5) },
        "encounters": { "fight": { "enemies": [{ "enemy": "foe" }, { "enemy": "wolf" }] } },
    }));
    let events = events(fight.play("Guard"), Input::EndTurn);
    let expected = [
        "Foe uses Bite",
        "Foe hits for 3",
        "Hero Block 2 to 0 by Foe",
        "Hero Health 20 to 19 by Foe",
        "Wolf uses Bite",
        "Wolf hits for 5",
        "Hero Health 19 to 14 by Wolf",
        "round 2",
    ];
    assert_eq!(blows(&fight, &events), expected);
}

#[test]
fn the_dead_fall_after_the_blow_and_a_status_fires_before_what_it_does() {
    let mut fight = Fight::new(json!({
        "cards": { "smite": { "cost": { "energy": 1 }, "program": [hit(15), hit(15)] } },
        "heroes": { "hero": { "statuses": { "zeal": 1 } } },
        "statuses": { "zeal": { "rules": [when("attack", json!([block(1)]))] } },
    }));
    let events = playing(&mut fight, "Smite");
    let expected = [
        "Hero Energy 3 to 2 by resource_spent",
        "Some(Hand) to None",
        "Smite at Foe",
        "Hero hits for 15",
        "Foe Health 20 to 5 by Smite",
        "Zeal fires",
        "Hero Block 0 to 1 by Zeal",
        "Hero hits for 15",
        "Foe Health 5 to 0 by Smite",
        "Foe falls",
        "Zeal fires",
        "Hero Block 1 to 2 by Zeal",
        "None to Some(Discard)",
        "won",
    ];
    assert_eq!(blows(&fight, &events)[..expected.len()], expected);
}

#[test]
fn the_events_are_the_same_whatever_the_order_of_the_draw_pile() {
    let scatter = json!({ "kind": "create_card", "card": "a", "to": "draw" });
    let program = json!([scatter, the("shuffle")]);
    let cards = json!({ "stir": { "innate": true, "program": program }, "a": {}, "b": {}, "c": {}, "d": {} });
    let fight = Fight::new(json!({ "battle": { "cards_per_turn": 1 }, "cards": cards }));
    let told = |seed| playing(&mut Fight(fight.0.imagine(seed)), "Stir");
    assert!(told(0).iter().any(|event| matches!(event, PlayEvent::CardMade { to: Pile::Draw, .. })));
    assert!((1..8).all(|seed| told(seed) == told(0)));
}

#[test]
fn neither_a_hidden_variable_nor_the_status_that_counts_it_is_told_of() {
    let told = |visible: bool| {
        let count = json!({ "kind": "change_variable", "variable": "code", "by": 4711, "of": the("me") });
        let mut fight = Fight::new(json!({
            "variables": { "code": { "visible": visible } },
            "cards": { "guard": { "program": [block(1)] } },
            "heroes": { "hero": { "statuses": { "spy": 1 } } },
            "statuses": { "spy": { "rules": [when("card_played", json!([count]))] } },
        }));
        let text = serde_json::to_string(&playing(&mut fight, "Guard")).unwrap();
        ["4711", "Code", "Spy"].map(|word| text.contains(word))
    };
    assert_eq!([told(true), told(false)], [[true; 3], [false; 3]]);
}

#[test]
fn a_runaway_is_told_in_a_bounded_number_of_events_that_still_lead_to_the_view() {
    let flood = json!({ "kind": "repeat", "times": 1_000_000, "program": [block(1)] });
    let limits = json!({ "steps_per_action": 20_000 });
    let mut fight = Fight::new(json!({ "limits": limits, "cards": { "flood": { "program": [flood] } } }));
    let events = playing(&mut fight, "Flood");
    assert!(matches!(events.last(), Some(PlayEvent::RunEnded { outcome: Outcome::Stalled(_), .. })));
    assert!(fight.resource(0, "Block") > 3000 && events.len() < 2010, "{} events", events.len());
}

#[test]
fn fighters_come_move_and_leave_and_belongings_come_and_go() {
    let relic = |id| json!({ "kind": "gain_relic", "relic": id });
    let program = json!([
        { "kind": "summon", "enemy": "foe", "hostile": true },
        { "kind": "push", "amount": 1, "target": the("enemies") },
        { "kind": "leave", "target": { "kind": "first", "from": the("enemies") } },
        relic("a"),
        relic("b"),
        { "kind": "move_relic", "relic": { "kind": "first", "from": the("relics") }, "slot": 2 },
        { "kind": "gain_item", "item": "flask" },
        { "kind": "lose_items", "items": the("items") },
    ]);
    let mut fight = Fight::new(json!({
        "cards": { "shake": { "program": program } },
        "relics": { "a": {}, "b": {} },
        "items": { "flask": { "program": [block(1)] } },
        "encounters": { "fight": { "board": { "lanes": 1, "cells": 4 } } },
    }));
    let mut kinds: Vec<_> = playing(&mut fight, "Shake").iter().map(kind).collect();
    kinds.retain(|kind| ["fighter", "badge", "item"].iter().any(|start| kind.starts_with(start)));
    kinds.retain(|kind| kind != "fighter_changed");
    kinds.dedup();
    assert_eq!(kinds, ["fighter_came", "fighter_moved", "fighter_left", "badge_changed", "item_gained", "item_lost"]);
}

fn firings(events: &[PlayEvent]) -> Vec<&str> {
    let names = events.iter().filter_map(|event| match event {
        PlayEvent::Fired { name, .. } => Some(name.as_str()),
        PlayEvent::AttackBegan { .. } => Some("hit"),
        _ => None,
    });
    names.collect()
}

#[test]
fn a_modifier_that_changes_a_number_fires_once_for_each_card_or_move() {
    let modifier =
        |value: &str, amount: Value| json!({ "rules": [{ "kind": "modifier", "value": value, "amount": amount }] });
    let code = json!({ "kind": "variable", "variable": "code", "of": the("me") });
    let bites = json!([{ "name": "Bite", "program": [hit(1), hit(1)] }]);
    let mut fight = Fight::new(json!({
        "variables": { "code": { "starts_at": 1 } },
        "cards": {
            "twice": { "program": [hit(1), hit(1)] },
            "once": { "program": [hit(1)] },
            "guard": { "program": [block(1)] },
        },
        "heroes": { "hero": { "statuses": { "frail": 1, "idle": 1, "sly": 1 }, "relics": ["whetstone"] } },
        "enemies": { "foe": { "moves": bites } },
        "encounters": { "fight": { "enemies": [{ "enemy": "foe" }, { "enemy": "foe" }] } },
        "relics": { "whetstone": modifier("attack_dealt", json!(2)) },
        "statuses": {
            "frail": modifier("attack_taken", json!(1)),
            "idle": modifier("attack_dealt", json!(0)),
            "sly": modifier("attack_dealt", code),
        },
    }));
    assert_eq!(firings(&playing(&mut fight, "Twice")), ["Whetstone", "hit", "hit"]);
    assert_eq!(firings(&playing(&mut fight, "Once")), ["Whetstone", "hit"]);
    assert_eq!(firings(&playing(&mut fight, "Guard")), [""; 0]);
    assert_eq!(firings(&events(&mut fight, Input::EndTurn)), ["Frail", "hit", "hit", "Frail", "hit", "hit"]);
}

#[test]
fn an_intent_and_the_hand_catch_up_with_a_status_before_the_next_blow() {
    let enrage = json!({ "kind": "apply_status", "status": "rage", "amount": 1, "target": the("everyone") });
    let mut fight = Fight::new(json!({
        "cards": { "rally": { "program": [enrage, hit(1)] }, "jab": { "program": [hit(3)] } },
        "enemies": { "foe": { "moves": [{ "name": "Bite", "program": [hit(5)] }] } },
        "statuses": { "rage": { "rules": [{ "kind": "modifier", "value": "attack_dealt", "amount": 2 }] } },
    }));
    let mut shown = Shown::of(&fight.0.view());
    for event in playing(&mut fight, "Rally").iter().take_while(|event| kind(event) != "attack_began") {
        shown.advance(event);
    }
    assert_eq!(shown.fighters[1].intent.as_ref().unwrap().parts[0].amount, Some(7));
    assert_eq!(shown.fighters[0].cards.as_ref().unwrap().hand[0].face.text.to_string(), "Deal 5 damage.");
}

#[test]
fn cancelling_labelled_options_shows_the_card_and_its_cost_coming_back() {
    let offer = json!({ "kind": "offer", "options": [{ "label": "Yes" }, { "label": "No" }] });
    let mut fight = Fight::new(json!({ "cards": { "ask": { "cost": { "energy": 1 }, "program": [offer] } } }));
    playing(&mut fight, "Ask");
    let events = events(&mut fight, Input::Cancel);
    assert_eq!(blows(&fight, &events), ["None to Some(Hand)", "Hero Energy 2 to 3 by nothing"]);
}
