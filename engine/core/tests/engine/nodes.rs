//! What must hold for every node, and for any program that the editor can build of them.

use std::collections::BTreeSet;

use proptest::prelude::*;
use roguewright_engine::internal::analysis::text::{self, Live};
use roguewright_engine::internal::analysis::{Site, formula};
use roguewright_engine::internal::declare::{Family, Shape};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::{Json, Path, Section};
use roguewright_engine::{Document, Game, Packages, Run, Setup};
use serde_json::json;

use crate::fixture::{document, hit, the};
use crate::saves::{play_twins, seeded};

/// A game with one of everything, and with programs in every sort of scope.
pub fn game() -> Document {
    let program = json!([{ "kind": "damage", "amount": 2, "target": the("enemies"), "as": "hit" }, {
        "kind": "for_each", "things": the("enemies"), "program": [the("cue")]
    }]);
    let rules = json!([
        { "kind": "interceptor", "event": "attacked", "who": "anyone", "program": program },
        { "kind": "trigger", "event": "card_played", "who": "anyone", "program": program },
    ]);
    document(json!({
        "limits": { "steps_per_action": 2000, "entities": 200 },
        "acts": { "act": { "maps": ["road"], "mutation_chance": 50, "ordinary": ["fight"], "events": ["shrine"] } },
        "map_rules": { "road": { "floors": 3, "places": [{ "place": "stop" }] } },
        "places": {
            "stop": { "program": [the("start_event"), { "kind": "open_shop", "shop": "stall" }, the("fight")] }
        },
        "events": { "shrine": { "options": [{ "program": [the("cue")] }] } },
        "shops": {
            "stall": {
                "currency": "gold", "stock": [the("cue")], "services": [{ "once": true, "program": [the("cue")] }]
            }
        },
        "rewards": { "loot": { "program": [the("cue")] } },
        "workbenches": { "bench": { "makes": "b", "fewest_parts": 1 } },
        "pools": { "all": {} },
        "items": { "flask": { "program": [hit(1)] } },
        "mutations": { "big": { "extra_health": 3 } },
        "progression": { "medal": { "when": true } },
        "resources": { "gold": { "lasting": true } },
        "heroes": {
            "hero": { "health": 60, "statuses": { "mark": 2 }, "deck": { "a": 4, "b": 4 }, "weapons": ["bow"] }
        },
        "battle": { "cards_per_turn": 4 },
        "enemies": { "foe": { "health": 90, "moves": [{ "program": [hit(3)] }] } },
        "encounters": {
            "fight": { "board": { "lanes": 2, "cells": 3 }, "enemies": [{ "enemy": "foe" }, { "enemy": "foe" }] }
        },
        "cards": { "a": { "cost": { "energy": 1 }, "program": program }, "b": { "program": [hit(1)] } },
        "statuses": { "mark": { "rules": rules } },
        "procedures": { "verb": { "parameters": [{ "name": "amount" }, { "name": "ill", "type": "status_kind" }], "program": [the("cue")] } },
        "relics": { "charm": {} }, "tiles": { "moss": {} },
        "rooms": {
            "cell": {
                "enemies": [{ "enemy": "foe", "x": 7, "y": 6 }], "doors": [{}],
                "rules": [{ "kind": "trigger", "event": "turn_start", "who": "anyone", "program": [the("cue")] }]
            }
        },
        "weapons": { "bow": { "program": [{ "kind": "shoot", "projectile": "dart" }] } },
        "projectiles": { "dart": { "program": [hit(1)] } },
        "scenarios": { "test": { "enemies": [{ "enemy": "foe" }] } },
        "tags": { "fire": {} }, "variables": { "luck": {} }, "constants": { "base": { "value": 2 } },
        "layouts": { "frame": {} }, "feedback": { "flourish": {} }, "animations": { "sheet": {} },
    }))
}

const IN_AN_INTERCEPTOR: &str = "/statuses/mark/rules/0/program/1/program";
const IN_A_TRIGGER: &str = "/statuses/mark/rules/1/program/1/program";
const IN_A_PROCEDURE: &str = "/procedures/verb/program";
const ON_A_CARD: &str = "/cards/a/program/1/program";

#[test]
fn a_new_node_of_any_kind_works_at_once_and_has_words_and_a_formula() {
    let (document, packages) = (game(), Packages::standard());
    let root = Site::root(&document, &packages);
    let mut tried = BTreeSet::new();
    for list in [IN_AN_INTERCEPTOR, ON_A_CARD, IN_A_TRIGGER, IN_A_PROCEDURE] {
        let row = root.at(&Path::parse(list)).unwrap().new_item(0).unwrap();
        let beat = root.at(&Path::parse("/feedback/flourish/beats")).unwrap().new_item(0).unwrap();
        let inside = |kind, field| row.with_value(row.new_node(kind)).field(field).unwrap();
        for slot in [
            row.clone(),
            root.at(&Path::parse("/scenarios/test/script")).unwrap().new_item(0).unwrap(),
            root.at(&Path::parse("/rooms/cell/cave")).unwrap().new_item(0).unwrap(),
            root.at(&Path::parse("/layouts/frame/layers")).unwrap().new_item(0).unwrap(),
            root.at(&Path::parse("/layouts/frame/if")).unwrap(),
            beat.with_value(beat.new_node("shake")).field("strength").unwrap(),
            beat.clone(),
            inside("grant", "rules").new_item(0).unwrap(),
            inside("name_number", "value"),
            inside("if", "condition"),
            inside("name_things", "things"),
            inside("leap", "to"),
            inside("apply_status", "status").as_node_slot().unwrap(),
            inside("create_card", "card").as_node_slot().unwrap(),
        ] {
            for record in
                Family::ALL.into_iter().flat_map(|family| packages.nodes(family)).filter(|record| slot.admits(record))
            {
                let site = slot.with_value(slot.new_node(&record.id));
                assert_eq!(site.problems(), [], "{}", site.json());
                let words = text::sentences(&site, &Live::default()).to_string();
                // A text layer's own words have a fact in braces.
                let words = words.replace("{name}", "its name");
                assert!(!words.contains(['…', '{']) && !words.contains("  "), "{}: {words}", record.id);
                if record.family.is_some_and(|family| !family.is_row()) {
                    let typed = formula::print(&site);
                    assert_eq!(
                        formula::parse(&typed, &site).map(|read| formula::print(&site.with_value(read))),
                        Ok(typed)
                    );
                }
                tried.insert(record.id.clone());
            }
        }
    }
    let all = Family::ALL.into_iter().flat_map(|family| packages.nodes(family));
    assert_eq!(tried, all.map(|record| record.id.clone()).collect());
}

/// Sets one value or adds one row, picked from what the editor would offer.
fn mutate(document: &mut Document, packages: &Packages, generator: &mut Generator) {
    let root = Site::root(document, packages);
    let mut places = Vec::new();
    root.walk(&mut |site| {
        let is_open = site.shape.row_family().is_some()
            || matches!(site.shape, Shape::Node(_) | Shape::Choice(_) | Shape::Hook(_) | Shape::Flag);
        places.extend(
            (is_open
                && site.path.keys().len() > 2
                && site.path.section().is_none_or(|section| section != Section::Resources && !section.is_skin())
                && site.path.field() != Some("draft"))
            .then(|| site.clone()),
        );
        true
    });
    let place = &places[generator.index(places.len())];
    let site = place.new_item(generator.index(place.json().items().len() + 1)).unwrap_or_else(|| place.clone());
    let mut options: Vec<Json> = match &site.shape {
        Shape::Node(slot) => packages
            .nodes(slot.family)
            .filter(|record| site.admits(record))
            .map(|record| site.new_node(&record.id))
            .collect(),
        Shape::Choice(choices) => choices.iter().map(|choice| (*choice.id).into()).collect(),
        Shape::Hook(kind) => packages.hooks(*kind).into_iter().map(|(_, id)| id.into()).collect(),
        _ => vec![true.into()],
    };
    if matches!(site.shape, Shape::Node(slot) if slot.family == Family::Number) {
        options.extend([0, -3, 7, i64::MAX, -i64::MAX].repeat(3).into_iter().map(Json::from));
    }
    let value = options.swap_remove(generator.index(options.len()));
    let patches =
        if site.path == place.path { root.assign(&site.path, Some(value)) } else { root.insert(&site.path, value) };
    let undo = document.apply(patches).unwrap();
    if !document.check(packages).is_empty() {
        document.apply(undo).unwrap();
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn any_program_that_checks_can_be_played_and_saved_anywhere(seed: u64) {
        let (mut document, packages, mut generator) = (
            game(), Packages::standard(), Generator::new(seed, 0, "programs")
        );
        for _ in 0..80 {
            mutate(&mut document, &packages, &mut generator);
        }
        let game = Game::compile(&document, &packages).unwrap();
        play_twins(Run::new(&game, &Setup::new(seed)).unwrap(), seed, 40);
        crate::arenas::play_twins(Run::new(&game, &Setup::new(seed).with_room("cell")).unwrap(), seed, 20);
    }
}
