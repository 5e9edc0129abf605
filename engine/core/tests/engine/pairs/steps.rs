//! Every step against every kind of thing and every pile, and abilities against every owner.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::check::rough_game;
use roguewright_engine::internal::declare::{ActsOn, Family, Record, Shape};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Controls, Document, Input, Packages, Run, Setup, StateHash};
use serde_json::{Value, json};

use crate::fixture::{hit, merge, tally, the, when, with_formulas};

const PILES: [&str; 7] = ["hand", "draw", "discard", "exhaust", "banish", "deck", "satchel"];
/// These only name or narrow down what other steps act on, or only tell the player something.
const ACT_ON_NOTHING: [&str; 4] = ["name_things", "choose", "choose_cell", "say"];
/// Fields that say where or toward whom a step goes, and not what it acts on.
const BEARINGS: [(&str, &str); 5] =
    [("move_cards", "holder"), ("shoot", "at"), ("drop", "by"), ("play_cards", "target"), ("rerun", "target")];

/// Which `check` cannot judge: in another party, it is a hero.
const ALLY: &str = "friend(2)";
/// Aimed at these, a step changes the state in a way that no one can notice: an event is drawn and not shown, and a
/// hero gets a gait that is never read.
const IDLE_CHANGES: [(&str, &str); 2] = [("start_event", "enemy(1)"), ("steer", "you")];

/// One of each kind of thing, as a formula.
fn things() -> Vec<String> {
    let others = ["you", ALLY, "enemy(1)", "first(statuses)", "first(relics)", "first(items)"].map(String::from);
    PILES.iter().map(|pile| format!("first(pile({pile}))")).chain(others).collect()
}

/// Leaves something for each step to change, whatever it is aimed at.
fn prelude(step: &Record, thing: &str) -> Vec<Value> {
    let on = |kind: &str, fields: Value| {
        let mut step = json!({ "kind": kind, "target": "everyone" });
        merge(&mut step, fields);
        step
    };
    let mut steps = vec![
        on("lose_health", json!({ "amount": 5 })),
        on("gain", json!({ "amount": 3, "resource": "block" })),
        on("gain", json!({ "amount": 3, "resource": "energy" })),
        on("apply_status", json!({ "amount": 3, "status": "mark" })),
        json!({ "kind": "move_to", "lane": 1, "cell": 3 }),
        json!({ "kind": "change_variable", "variable": "alarm", "by": 1 }),
    ];
    steps.extend(PILES.map(|pile| json!({ "kind": "create_card", "amount": 3, "card": "plain", "to": pile })));
    steps.extend(match &*step.id {
        "move_in_order" => Some(json!({ "kind": "for_each", "things": "except(everyone, party)", "program": [{ "kind": "summon", "enemy": "foe", "place": 1, "hostile": true }, { "kind": "summon", "enemy": "foe" }] })),
"revive" => Some(json!({ "kind": "kill", "target": thing })),
        "revoke" => Some(json!({
            "kind": "grant", "to": thing, "lasts": "encounter", "rules": [when("turn_end", json!([tally()]))]
        })),
        _ => None,
    });
    steps
}

/// A hero whose item runs these steps, with an ally and an enemy.
fn game(program: Vec<Value>) -> Document {
    let rules = json!([when("run_end", json!([tally()]))]);
    let moves = json!([{ "name": "Wait", "wait": 30, "program": [tally()] }, { "name": "Panic", "tag": "call", "timing": "urgent", "if": "you.alarm > 0"
    }]);
    let placed = |x: u32, ally: bool| json!({ "enemy": "foe", "x": x, "y": 3, "ally": ally });
    with_formulas(json!({
        // Each step acts through a trigger of the game's own, so that the hero can fall in the middle of it.
        "rules": [when("item_used", program.into())],
        "battle": { "cards_per_turn": 0 },
        "heroes": {
            "hero": { "relics": ["charm", "spare"], "items": ["button", "spare"], "deck": {}, "rules": rules }
        },
        "enemies": { "foe": { "moves": moves, "phases": [{}], "rules": rules, "wits": { "gait": "still" } } },
        "cards": {
            "other": {}, "plain": { "program": [hit(1)], "upgrade": {}, "rules": [when("turn_end", json!([tally()]))] }
        },
        "statuses": { "mark": { "rules": rules } },
        "relics": { "charm": { "rules": rules }, "spare": {} },
        "items": { "button": {}, "spare": { "rules": rules } },
        "weapons": { "stick": { "program": [] } },
        "mutations": { "twist": {} },
        "variables": { "alarm": { "shared": true } },
        "tags": { "call": {} },
        "pools": { "all": {} },
        "events": { "story": { "options": [{ "label": "Go" }] } },
        "encounters": { "fight": {
            "enemies": [{ "enemy": "foe", "ally": true, "cell": 5 }, { "enemy": "foe", "cell": 2 }],
            "board": { "lanes": 2, "cells": 8 },
        } },
        "rooms": { "hall": { "enemies": [placed(4, true), placed(9, false)] } },
    }))
}

/// The state after the hero has used their item, once the others have made a move each.
fn outcome(document: &Document, is_in_room: bool) -> StateHash {
    let game = rough_game(document, &Packages::standard(), &[]).unwrap();
    let setup = if is_in_room { Setup::new(1).with_room("hall") } else { Setup::new(1).with_encounter("fight") };
    let mut run = Run::new(&game, &setup).unwrap();
    if is_in_room {
        let mut controls = Controls::default();
        controls.ability = true;
        run.apply(Input::Tick(controls)).unwrap();
    } else {
        run.apply(Input::EndTurn).unwrap();
        let mut inputs = Vec::new();
        run.inputs(&mut inputs);
        run.apply(*inputs.iter().find(|input| matches!(input, Input::Consume { .. })).unwrap()).unwrap();
    }
    run.hash()
}

/// The step with working values, and with something in each of its lists.
fn sample(step: &Record) -> Value {
    let (document, packages) = (game(Vec::new()), Packages::standard());
    let slot = Site::root(&document, &packages).at(&Path::parse("/rules/0/program/0")).unwrap();
    let mut node: Value = slot.new_node(&step.id).to_string().parse().unwrap();
    for field in &step.fields {
        match field.shape.row_family() {
            Some(Family::Step) => node[&*field.name] = json!([tally()]),
            Some(_) => node[&*field.name] = json!([when("run_end", json!([tally()]))]),
            None => {}
        }
    }
    let particular = match &*step.id {
        "move_to" => json!({ "lane": 2 }),
        "steer" => json!({ "gait": "flee" }),
        "move_relic" => json!({ "slot": 2 }),
        "copy_rules" => json!({ "from": "first(relics)", "to": "you" }),
        "set_resource" => json!({ "amount": 77 }),
        "enter_phase" => json!({ "number": 2 }),
        "move_in_order" => json!({ "place": 9 }),
        _ => json!({}),
    };
    merge(&mut node, particular);
    node
}

/// Whether a step has nothing to do because the card is there already. A copy in a fight is still in the deck.
fn is_there_already(step: &Value, thing: &str) -> bool {
    let pile = match step["kind"].as_str().unwrap() {
        "move_cards" => step["to"].as_str().unwrap(),
        kind => kind,
    };
    thing == format!("first(pile({pile}))") && pile == "draw"
        || thing == format!("first(pile({pile}))") && step["kind"] != "move_cards"
}

#[test]
fn a_step_changes_whatever_check_lets_it_be_aimed_at() {
    let (packages, mut wrong, mut accepted) = (Packages::standard(), Vec::new(), 0);
    let steps = packages
        .nodes(Family::Step)
        .filter(|step| !ACT_ON_NOTHING.contains(&&*step.id) && step.category != "Intercept");
    for step in steps {
        let aims = step
            .fields
            .iter()
            .filter(|field| matches!(field.shape, Shape::Node(slot) if slot.family == Family::Things));
        let goes_to_pile = step
            .field("to")
            .is_some_and(|field| matches!(&field.shape, Shape::Reference(target) if target.section == Section::Piles));
        for aim in aims.filter(|aim| !BEARINGS.contains(&(&*step.id, &*aim.name))) {
            for (thing, pile) in things()
                .iter()
                .flat_map(|thing| PILES.iter().take(if goes_to_pile { 7 } else { 1 }).map(move |pile| (thing, pile)))
            {
                let mut node = sample(step);
                node[&*aim.name] = thing.as_str().into();
                if goes_to_pile {
                    node["to"] = (*pile).into();
                }
                let prelude = prelude(step, thing);
                let document = game(prelude.iter().cloned().chain([node.clone()]).collect());
                let errors: Vec<_> = document.check(&packages).into_iter().filter(|it| it.is_error()).collect();
                if errors.iter().any(|error| error.code == "wrong_type") || is_there_already(&node, thing) {
                    continue;
                }
                assert!(errors.iter().all(|error| error.code == "never_works"), "{node}: {errors:?}");
                let is_in_room = step.category == "Rooms" && step.id != "gain_weapon";
                let has_effect = outcome(&document, is_in_room) != outcome(&game(prelude), is_in_room)
                    && !IDLE_CHANGES.contains(&(&*step.id, &**thing));
                let is_for_heroes = aim.acts_on == Some(ActsOn::Heroes);
                accepted += usize::from(errors.is_empty());
                if has_effect != errors.is_empty() && !(is_for_heroes && thing == ALLY) {
                    wrong.push(format!(
                        "{}: {node}",
                        if has_effect { "refused, but works" } else { "accepted, but does nothing" }
                    ));
                }
            }
        }
    }
    let hint = "If this game leaves a step nothing to change, add to `prelude` or `sample`.";
    assert!(wrong.is_empty(), "{}\n{hint}", wrong.join("\n"));
    assert!(accepted > 250, "{accepted}");
}

#[test]
fn an_ability_can_be_used_whatever_check_lets_have_it() {
    let packages = Packages::standard();
    for section in packages.sections().filter(|section| section.field("rules").is_some()) {
        let ability = json!({ "kind": "ability", "name": "Shout", "program": [tally()] });
        let mut changes = json!({

            "heroes": { "hero": { "relics": ["it"], "items": ["it"], "weapons": ["it"], "statuses": { "it": 1 } } },
            "cards": { "it": {} }, "statuses": { "it": {} }, "relics": { "it": {} },
            "items": { "it": { "usable": "never" } },
            "weapons": { "it": { "program": [] } }, "mutations": { "it": {} }, "run_modifiers": { "it": {} },
            "rooms": { "it": { "challenge": false } },
            "rules": [when("run_start", json!([{ "kind": "mutate", "target": "you" }]))],
            "places": { "it": { "program": [{ "kind": "fight", "encounter": "fight" }] } },
            "map_rules": { "it": { "generator": "layered", "floors": 2, "places": [{ "place": "it" }] } },
            "acts": { "it": { "maps": ["it"] } },
        });
        let id = [("heroes", "hero"), ("enemies", "foe"), ("encounters", "fight")]
            .into_iter()
            .find(|(of, _)| *of == section.id);
        changes[&section.id][id.map_or("it", |(_, id)| id)]["rules"] = json!([ability]);
        let document = with_formulas(changes);
        let is_accepted = document.check(&packages).iter().all(|problem| !problem.is_error());

        let (game, setup) = (rough_game(&document, &packages, &[]).unwrap(), Setup::new(1).with_run_modifier("it"));
        let mut run = Run::new(&game, &if section.id == "rooms" { setup.with_room("it") } else { setup }).unwrap();
        let (mut inputs, mut controls) = (Vec::new(), Controls::default());
        controls.ability = true;
        for _ in 0..2 {
            run.inputs(&mut inputs);
            let wanted = inputs.iter().copied().find(|input| matches!(input, Input::Use { .. } | Input::Travel { .. }));
            let _ = run.apply(wanted.unwrap_or(Input::Tick(controls)));
        }
        assert_eq!(run.tally().score > 0, is_accepted, "{}", section.id);
    }
}

#[test]
fn this_is_refused_where_it_cannot_be_what_a_step_needs() {
    let codes = |section: &str, step: Value| {
        let document = with_formulas(json!({  section: { "it": { "rules": [when("turn_start", json!([step]))] } } }));
        let errors = document.check(&Packages::standard()).into_iter().filter(|problem| problem.is_error());
        errors.map(|problem| problem.code).collect::<Vec<_>>()
    };
    let exhaust = json!({ "kind": "exhaust", "cards": "this" });
    assert_eq!(codes("cards", exhaust.clone()), [""; 0]);
    assert_eq!(codes("weapons", exhaust.clone()), ["never_works"]);
    assert_eq!(codes("run_modifiers", exhaust), ["never_works"]);
    assert_eq!(codes("statuses", the("spend_stacks")), [""; 0]);
    assert_eq!(codes("mutations", the("spend_stacks")), ["out_of_scope"]);
}
