//! A game in which everything happens to everyone, from every kind of belonging, and a player who does all there is.
//!
//! Each section has an entry with the id `probe`, which carries the tag of that id.

use std::collections::BTreeSet;

use roguewright_engine::{Controls, Game, Happening, HappeningKind, Input, Outcome, Profile, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{merge, the, when};

fn on(kind: &str, target: &str, mut fields: Value) -> Value {
    merge(&mut fields, json!({ "kind": kind, "target": target }));
    fields
}

fn call(procedure: &str) -> Value {
    json!({ "kind": "call", "procedure": procedure })
}

fn only_if(condition: &str, mut rule: Value) -> Value {
    rule["if"] = condition.into();
    rule
}

/// Fells, raises, moves and equips each of the other fighters.
fn on_each_fighter() -> Value {
    let revive = on("revive", "it", json!({ "amount": 500 }));
    let program = json!([
        on("gain", "it", json!({ "amount": 2, "resource": "block" })),
        on("damage", "it", json!({ "amount": 5000, "style": "attack" })),
        revive,
        on("lose_health", "it", json!({ "amount": 5000 })),
        revive,
        on("heal", "it", json!({ "amount": 1 })),
        on("gain", "it", json!({ "amount": 2, "resource": "probe" })),
        on("lose", "it", json!({ "amount": 1, "resource": "probe" })),
        on("gain", "it", json!({ "amount": 2, "resource": "block" })),
        on("remove_status", "it", json!({ "status": "probe" })),
        on("apply_status", "it", json!({ "amount": 9, "status": "probe" })),
        on("apply_status", "it", json!({ "amount": 1, "status": "probe" })),
        on("apply_status", "it", json!({ "amount": 1, "status": "spare" })),
        on("remove_status", "it", json!({ "status": "spare" })),
        on("mutate", "it", json!({ "mutation": "spare" })),
        on("enter_phase", "it", json!({ "number": 2 })),
        on("enter_phase", "it", json!({ "number": 1 })),
        on("gain_weapon", "it", json!({ "weapon": "spare" })),
        on("gain_relic", "it", json!({ "relic": "probe" })),
        { "kind": "lose_relics", "relics": "first(relics(it), last: true)" },
        on("gain_item", "it", json!({ "item": "probe" })),
        { "kind": "lose_items", "items": "first(items(it), last: true)" },
        on("knock_back", "it", json!({ "amount": 1 })),
        on("knock_back", "it", json!({ "amount": -1 })),
        on("dash", "it", json!({ "amount": 0 })),
        { "kind": "call", "procedure": "probe", "with": { "whom": "it" } },
        { "kind": "change_variable", "variable": "probe", "of": "it", "by": 1 },
        { "kind": "name_number", "as": "read", "value": "it.speed + it.contact + it.intent + variable(probe, it)" },
    ]);
    json!({ "kind": "for_each", "things": "except(everyone, you)", "program": program })
}

fn fell_and_raise_the_others() -> Value {
    let steps = [("damage", 5000), ("revive", 500), ("knock_back", 1), ("knock_back", -1)];
    let program = steps.map(|(kind, amount)| on(kind, "it", json!({ "amount": amount })));
    json!({ "kind": "for_each", "things": "except(everyone, you)", "program": program })
}

/// Takes a new card of each hero through all that can happen to one.
fn on_each_heros_card() -> Value {
    let move_to = |pile: &str| json!({ "kind": "move_cards", "cards": "made", "to": pile });
    let program = json!([
        { "kind": "create_card", "card": "spare", "to": "draw", "target": "it", "as": "made" },
        { "kind": "transform", "cards": "made", "into": "probe" },
        on("shuffle", "it", json!({})),
        move_to("hand"),
        move_to("draw"),
        on("draw", "it", json!({ "amount": 1 })),
        { "kind": "name_number", "as": "price", "value": "sum(made, it.cost)" },
        { "kind": "play_cards", "cards": "made" },
        move_to("hand"),
        { "kind": "discard", "cards": "made" },
        { "kind": "exhaust", "cards": "made" },
        { "kind": "copy_cards", "cards": "made", "to": "banish", "as": "copied" },
        { "kind": "destroy_cards", "cards": "copied" },
        { "kind": "upgrade", "cards": "made" },
        { "kind": "destroy_cards", "cards": "made" },
    ]);
    json!({ "kind": "for_each", "things": "party", "program": program })
}

fn everything() -> Value {
    let visit = |hostile: bool, name: &str| {
        let summon = json!({ "kind": "summon", "enemy": "probe", "hostile": hostile, "as": name });
        [
            summon,
            json!({ "kind": "call", "procedure": "equip", "with": { "whom": name } }),
            on("leave", name, json!({})),
        ]
    };
    let steps = [
        on_each_fighter(),
        on_each_heros_card(),
        on("push", "everyone", json!({ "amount": 9 })),
        on("push", "everyone", json!({ "amount": -9 })),
        json!({ "kind": "shoot", "amount": 4, "spread": 90, "projectile": "probe" }),
        json!({ "kind": "add_score", "amount": 1 }),
        json!({ "kind": "dash", "amount": 0 }),
        json!({ "kind": "gain_from", "pool": "probe", "to": "banish" }),
        call("count_on_this"),
    ];
    steps.into_iter().chain(visit(false, "friend")).chain(visit(true, "foe")).collect()
}

/// The game, in which each of these owners has the rules that are given for it.
pub fn game(owner: &str, probes: &[Value]) -> Value {
    let rules = |section: &str, own: Value| -> Value {
        own.as_array().unwrap().iter().chain(probes.iter().filter(|_| section == owner)).cloned().collect()
    };
    let counts = when("round_start", json!([call("count_on_this")]));
    let acts = json!([
        only_if("turn == 2", when("turn_start", json!([call("everything")]))),
        { "kind": "ability", "name": "Pay", "cost": { "probe": 100 }, "limit": 1, "per": "encounter", "cooldown_seconds": 0.01,
            "program": [call("count_on_this")]
        },
    ]);
    // One kind of belonging at a time does everything, or a turn would take more steps than it may.
    let doer = ["relics", "items", "mutations", "weapons"].into_iter().find(|it| *it == owner).unwrap_or("statuses");
    let belonging = |section: &str| rules(section, if section == doer { acts.clone() } else { json!([]) });
    let scenes = [
        json!({ "kind": "offer_reward", "reward": "probe" }),
        json!({ "kind": "offer_reward", "reward": "skipped" }),
        json!({ "kind": "start_event", "event": "probe", "each": "party" }),
        json!({ "kind": "open_shop", "shop": "probe" }),
        json!({ "kind": "open_workbench", "workbench": "probe" }),
    ];
    let fights = [json!({ "kind": "fight", "encounter": "probe" }), json!({ "kind": "enter_room", "room": "probe" })];
    let equip = json!([
        on("gain_relic", "whom", json!({ "relic": "probe" })),
        on("gain_item", "whom", json!({ "item": "probe" })),
        on("gain_weapon", "whom", json!({ "weapon": "probe" })),
        on("mutate", "whom", json!({ "mutation": "probe" })),
    ]);
    let on_arrival = json!([
        { "kind": "call", "procedure": "equip", "with": { "whom": "except(everyone, party)" } },
        on("mutate", "party", json!({ "mutation": "probe" })),
        on("gain", "party", json!({ "amount": 1, "resource": "experience" })),
        on("move_to", "friend(1)", json!({ "lane": 1, "cell": 3 })),
        on("move_to", "friend(2)", json!({ "lane": 1, "cell": 5 })),
    ]);
    let deal = json!([
        { "kind": "create_card", "card": "probe", "target": "party" },
        { "kind": "create_card", "amount": 2, "card": "probe", "target": "party", "as": "fleeting" },
        { "kind": "upgrade", "cards": "fleeting" },
        { "kind": "create_card", "card": "probe", "target": "party", "as": "kept" },
        { "kind": "upgrade", "cards": "kept" },
        { "kind": "upgrade", "cards": "kept" },
    ]);
    // The heroes come into the room with a card in hand, and have none while its scenes are shown.
    let mut disarm = when(
        "room_found",
        json!([
            {
                "kind": "for_each", "things": "party",
                "program": [{ "kind": "destroy_cards", "cards": "pile(hand, it)" }]
            },
            { "kind": "after_seconds", "seconds": 0.01, "program": [deal[0]] },
        ]),
    );
    disarm["priority"] = (-9).into();
    let credit = json!({ "kind": "modifier", "value": "credit", "who": "anyone", "amount": 1000 });
    let armed = json!([when("run_start", json!([deal[0]])), disarm]);
    let placed = |x: u32, y: u32, ally: bool| json!({ "enemy": "probe", "x": x, "y": y, "ally": ally });
    let mut game = json!({
        "format": "roguewright", "version": 2, "title": "Rig",
        "run": { "party_size": 2, "item_slots": 9 },
        "battle": { "cards_per_turn": 1 },
        "arena": { "movement": "free" },
        "levels": { "experience": "experience", "cost": 1 },
        "rules": rules(
            "game", json!([counts, credit, when("fight_start", on_arrival), only_if("turn == 2", when("round_start", deal))])
        ),
        "tags": { "probe": {} },
        "variables": { "probe": {} },
        "resources": {
            "health": { "role": "health" },
            "block": { "role": "pool", "each_turn": "clear" },
            "probe": { "each_turn": "refill" },
            "gold": { "lasting": true },
            "experience": { "lasting": true },
        },
        "procedures": {
            "probe": { "parameters": [{ "name": "whom", "type": "actor" }] },
            "equip": { "parameters": [{ "name": "whom", "type": "actors" }], "program": equip },
            "everything": { "program": everything() },
            "count_on_this": { "program": [
                { "kind": "change_variable", "variable": "probe", "of": "this", "by": 1 },
                { "kind": "name_number", "as": "read", "value": "variable(probe, this)" },
            ] },
        },
    });
    merge(
        &mut game,
        json!({
            "heroes": {
                "probe": {
                    "health": 1000, "resources": { "probe": 20, "gold": 100 }, "statuses": { "probe": 9 },
                    "deck": { "probe": 2 },
                    "relics": ["probe"], "items": ["probe", "probe"], "weapons": ["probe"], "build": { "contact": 1 },
                    "rules": rules("heroes", json!([counts])),
                },
                "second": { "extends": "probe" },
            },
            "enemies": { "probe": {
                "health": 1000, "resources": { "probe": 20 }, "statuses": { "probe": 9 }, "build": { "contact": 1 },
                "spawning": { "every_seconds": 3.5 }, "wits": { "gait": "still" }, "moves": [{ "name": "Wait", "tag": "probe" }], "phases": [{}],
                "rules": rules("enemies", json!([counts])),
            } },
            "cards": {
                "probe": {
                    "cost": { "probe": 1 }, "at_turn_end": "retain",
                    "upgrade": { "at_turn_end": "discard", "unplayable": true, "upgrade": { "at_turn_end": "retain" } },
                    "program": [
                        { "kind": "if", "condition": "x > 0 and turn == 2", "then": [call("everything")] },
                        { "kind": "if", "condition": "x < 1", "then": [fell_and_raise_the_others()] },
                    ],
                    "rules": rules("cards", json!([])),
                },
                "spare": {},
                "part": { "part": true },
            },
            "statuses": {
                "probe": { "decay": "turn_end", "lasting": true, "rules": belonging("statuses") }, "spare": {}
            },
            "relics": { "probe": { "rules": belonging("relics") } },
            "items": {
                "probe": { "program": [{ "kind": "gain_item", "item": "probe" }], "rules": belonging("items") }
            },
            "mutations": { "probe": { "rules": belonging("mutations") }, "spare": { "weight": 0 } },
            "weapons": {
                "probe": { "program": [{ "kind": "shoot", "projectile": "probe" }], "rules": belonging("weapons") },
                "spare": { "program": [] },
            },
            "projectiles": { "probe": { "program": [], "seconds": 100 } },
        }),
    );
    let from_pool = json!({ "kind": "offer_from", "pool": "probe" });
    let in_room = json!([
        counts,
        when(
            "room_found",
            [json!({ "kind": "set_doors", "state": "open" })].into_iter().chain(scenes.clone()).collect()
        ),
        only_if(
            "turn == 3",
            when("round_start", json!([on("steer", "except(everyone, party)", json!({ "gait": "chase" }))]))
        ),
        only_if(
            "turn == 4",
            when(
                "round_start",
                json!([
                    on("gain", "party", json!({ "amount": 1, "resource": "experience" })),
                    { "kind": "drop_from", "pool": "probe", "at": "first(party)", "currency": "gold", "price": 1 },
                ])
            )
        ),
        only_if(
            "turn == 5",
            when("round_start", json!([on("steer", "except(everyone, party)", json!({ "gait": "ahead" }))]))
        ),
    ]);
    merge(
        &mut game,
        json!({
            "pools": { "probe": { "holds": "parts" } },
            "encounters": { "probe": {
                "enemies": [{ "enemy": "probe", "cell": 2 }, { "enemy": "probe", "cell": 4 }, {
                    "enemy": "probe", "ally": true, "cell": 1
                }, { "enemy": "probe", "ally": true, "cell": 7 }],
                "board": { "lanes": 1, "cells": 8 },
                "rules": rules(
                    "encounters", json!([counts, only_if("turn == 3", when("round_end", json!([the("end_fight")])))])
                ),
            } },
            "rooms": { "probe": {
                "challenge": "seconds > 8", "final": true, "spawns": true,
                "enemies": [placed(7, 6, true), placed(8, 5, false), placed(8, 6, false)],
                "doors": [{ "side": "north", "state": "locked", "key": "probe" }],
                "rules": rules("rooms", in_room),
            } },
            "events": { "probe": { "options": [{ "label": "Stay", "stays": true, "tag": "probe" }] } },
            "shops": {
                "probe": { "currency": "gold", "stock": [from_pool] }
            },
            "rewards": {
                "probe": { "program": [{ "kind": "offer_resource", "amount": 1, "resource": "gold" }, from_pool] },
                "skipped": { "program": [{ "kind": "offer_from", "pool": "probe", "take": "one" }] },
            },
            "workbenches": { "probe": { "recipes": [{ "makes": "probe", "parts": { "part": 1 } }] } },
            "places": {
                "probe": {
                    "program": [{ "kind": "if", "condition": "floor == 2", "then": ([&fights[..], &scenes].concat()) }]
                }
            },
            "map_rules": {
                "map": {
                    "generator": "layered", "floors": 4, "narrowest": 4, "widest": 4, "places": [{ "place": "probe" }]
                },
                "room": { "generator": "one_room", "start": "probe" },
            },
            "acts": {
                "first": { "extends": "probe", "maps": ["map"] },
                "probe": { "maps": ["room"], "mutation_chance": 100, "rules": rules("acts", json!([counts])) },
            },
            "run_modifiers": {
                "probe": { "rules": rules("run_modifiers", json!([counts])) }, "armed": { "rules": armed }
            },
            "progression": { "probe": { "when": true } },
        }),
    );
    for (section, entries) in game.as_object_mut().unwrap().iter_mut().filter(|(name, _)| *name != "tags") {
        let is_section = entries.get("probe").is_some();
        for entry in entries.as_object_mut().filter(|_| is_section).into_iter().flat_map(|entries| entries.values_mut())
        {
            assert!(entry.is_object(), "{section}");
            entry["tags"] = json!(["probe"]);
        }
    }
    game
}

/// Plays the whole run, and the battle and the room alone, which then end a run. If it is observed, it returns the
/// hints that were shown.
pub fn play(game: &Game, is_observed: bool) -> BTreeSet<String> {
    let mut story = Vec::new();
    let mut apply =
        |run: &mut Run, input| if is_observed { run.apply_observed(input, &mut story) } else { run.apply(input) };
    let setup = Setup::new(1)
        .with_hero("probe")
        .with_hero("second")
        .with_run_modifier("probe")
        .with_profile(Profile::default());
    for setup in
        [setup.clone(), setup.clone().with_encounter("probe"), setup.with_room("probe").with_run_modifier("armed")]
    {
        let (mut run, mut inputs) = (Run::new(game, &setup).unwrap(), Vec::new());
        while run.outcome().is_none() {
            if let Some(room) = run.arena() {
                apply(&mut run, Input::Tick(controls(room.tick))).unwrap();
                continue;
            }
            run.inputs(&mut inputs);
            // Some values are read only for a view.
            if run.view().scene.is_some_and(|scene| scene.entry == "/rewards/skipped") {
                inputs.retain(|input| !matches!(input, Input::Take { .. }));
            }
            let moves_on = |input: &&Input| matches!(input, Input::EndTurn | Input::Continue | Input::Travel { .. });
            // From one edge of the map to the other, where no path leads.
            let mut onward = inputs.iter().filter(moves_on);
            let last = *if run.tally().floors % 2 == 0 { onward.next() } else { onward.next_back() }.unwrap();
            for input in inputs.iter().filter(|input| !moves_on(input) && !matches!(input, Input::Drop { .. })) {
                // What has been done meanwhile may have made it impossible.
                let _ = apply(&mut run, *input).and_then(|()| apply(&mut run, Input::Craft));
            }
            let _ = apply(&mut run, last);
        }
        assert_eq!(run.outcome(), Some(Outcome::Victory));
    }
    story
        .into_iter()
        .filter(|it: &Happening| it.kind == HappeningKind::Hint)
        .map(|hint| hint.text.to_string())
        .collect()
}

/// The hero addresses those beside them, fires, uses all that they have, and ends up against a wall.
fn controls(tick: u32) -> Controls {
    let mut controls = Controls::default();
    controls.aim = if tick < 4 { [0, 1] } else { [1, 0] };
    controls.interact = tick < 8 && tick % 2 == 1;
    controls.fire = tick > 8;
    controls.switch = tick.is_multiple_of(40);
    controls.ability = (70..100).contains(&tick) && tick % 2 == 1;
    controls.walk = if tick > 300 { [-1, 0] } else { [0, 0] };
    controls
}
