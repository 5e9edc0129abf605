//! Rules text.

use roguewright_engine::internal::analysis::Site;
use roguewright_engine::internal::analysis::text::{Live, entry_text, starting_wording};
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::{Document, Packages};
use serde_json::json;

use crate::fixture::{Fight, SAMPLES, hit};

#[test]
fn generated_text_reads_like_a_card() {
    let (document, packages) = (Document::parse(SAMPLES[0]).unwrap(), Packages::standard());
    let cases = [
        ("/cards/quench", "Deal 5 damage, plus 2 for each card in your exhaust pile. Lose all Burn."),
        ("/cards/ore_cart", "Gain 4 Block. Deal damage equal to your Block."),
        (
            "/cards/find_the_fault",
            "If the target has Exposed, deal 12 damage. Otherwise, deal 5 damage and apply 3 Exposed.",
        ),
        ("/cards/settle_the_score", "Deal 4 damage, plus 3 for each time you were attacked last turn. Retain."),
        ("/cards/long_shift", "Playable only if your Block is at least 5. Gain 1 Energy. Draw 1 card. Exhaust."),
        ("/cards/soot", "Unplayable. Fleeting. When you draw this card, lose 1 health."),
        ("/statuses/payback", "When the bearer is attacked, deal that much damage to the attacker and remove 1 stack."),
        ("/statuses/exposed", "The bearer takes 50% more attack damage. Wears off by 1 at the end of the round."),
    ];
    for (path, expected) in cases {
        assert_eq!(
            entry_text(&Site::root(&document, &packages).at(&Path::parse(path)).unwrap(), &Live::default()).to_string(),
            expected
        );
    }
    let ash_cut = Site::root(&document, &packages).at(&Path::parse("/cards/ash_cut")).unwrap();
    assert_eq!(starting_wording(&ash_cut), "Deal {damage} damage. Apply {apply_status} *Burn*.");
}

#[test]
fn custom_wording_follows_the_numbers_in_play() {
    let fight = Fight::new(json!({
        "rules": [{ "kind": "modifier", "value": "attack_dealt", "amount": 2 }],
        "cards": {
            "a": {
                "text": "Smite for {damage}, then take {draw} {draw|card|cards}.", "program": [
                    hit(6), { "kind": "draw", "amount": 1 }
                ]
            }
        },
    }));
    assert_eq!(fight.card("A").face.text.to_string(), "Smite for 8, then take 1 card.");
}

#[test]
fn a_procedure_with_no_sentence_is_spelled_out_and_namesakes_are_told_apart() {
    let fight = Fight::new(json!({
        "procedures": {
            "p": {
                "parameters": [{ "name": "n" }],
                "program": [{ "kind": "draw", "amount": { "kind": "named", "name": "n" } }]
            }
        },
        "cards": { "a": { "program": [{ "kind": "call", "procedure": "p", "with": { "n": 2 } }] } },
        "encounters": {
            "fight": { "enemies": [{ "enemy": "foe" }, { "enemy": "foe" }, { "enemy": "foe", "ally": true }] }
        },
    }));
    assert_eq!(fight.card("A").face.text.to_string(), "Draw 2 cards.");
    assert_eq!([1, 2, 3].map(|place| fight.fighter(place).name), ["Foe 1", "Foe 2", "Allied Foe"]);
}

#[test]
fn lists_names_and_delays_are_worded_as_a_player_would_say_them() {
    let (document, packages) = (Document::parse(crate::fixture::COOKBOOK).unwrap(), Packages::standard());
    let cases = [
        ("pure_hand", "Playable only if every other card in your hand is an Attack. Deal 14 damage."),
        ("lit_fuse", "At the end of your third turn, counting this one, deal 10 damage."),
        ("haggle", "Choose a card in your hand. For the rest of this fight, that card costs 2 less."),
        (
            "peek_and_sort",
            "Look at the top 3 cards of your draw pile. Choose any of those cards. Discard the chosen cards. \
             Choose an order for the rest. Put those cards on top of your draw pile.",
        ),
    ];
    for (id, expected) in cases {
        let card = Site::root(&document, &packages).at(&Path::entry(Section::Cards, id)).unwrap();
        assert_eq!(entry_text(&card, &Live::default()).to_string(), expected);
    }
}

/// The text of the entry `it`, in a game with a status, a reward, a pool and a few odd names.
fn text_of(section: &str, entry: serde_json::Value) -> String {
    let mut game = json!({
    "statuses": { "might": {} }, "rewards": { "card": { "name": "card reward" } },
    "tags": { "utility": { "role": "card_type" }, "bolt": {} },
    "pools": { "odd": { "noun": "prophecy" }, "folk": { "noun": "elf" } },
    "projectiles": { "dart": {}, "pool": { "motion": "stays" } },
    "variables": { "turned": {}, "heat": { "visible": true } },
    });
    crate::fixture::merge(&mut game, json!({ section: { "it": entry } }));
    let (document, packages) = (crate::fixture::with_formulas(game), Packages::standard());
    entry_text(&Site::root(&document, &packages).at(&Path::parse(&format!("/{section}/it"))).unwrap(), &Live::default())
        .to_string()
}

#[test]
fn steps_and_rules_are_worded_as_a_published_card_would() {
    let (me, reward) = (json!({ "kind": "me" }), json!({ "kind": "offer_reward", "reward": "card" }));
    let upgradable = json!({ "kind": "filter", "from": { "kind": "pile", "pile": "deck" }, "where": { "kind": "can_upgrade", "of": { "kind": "it" } } });
    let picked = json!({ "kind": "named_things", "name": "picked" });
    let read = |variable| json!({ "kind": "variable", "variable": variable, "of": me });
    let whirl = |variable| json!({ "kind": "shoot", "projectile": "dart", "angle": read(variable) });
    let count = |variable, by| json!({ "kind": "change_variable", "variable": variable, "by": by });
    for (program, expected) in [
        (
            json!([{ "kind": "lose_health", "target": me, "amount": "min(me.max_health * 15 / 100, me.health - 1)" }]),
            "Lose 15% of your maximum Health. This cannot kill you.",
        ),
        (
            json!([{ "kind": "choose", "from": upgradable, "as": "picked" }, { "kind": "upgrade", "cards": picked }]),
            "Upgrade a card.",
        ),
        (
            json!([{ "kind": "choose", "from": { "kind": "pile", "tag": "utility" }, "as": "picked" }, { "kind": "exhaust", "cards": picked }]),
            "Exhaust a Utility.",
        ),
        (json!([{ "kind": "hint", "text": "Try this." }, hit(3)]), "Deal 3 damage."),
        (
            json!([
                { "kind": "name_number", "as": "aim", "value": { "kind": "direction", "to": { "kind": "place_of", "of": { "kind": "chosen" } } } },
                { "kind": "dash", "amount": 2, "angle": { "kind": "named", "name": "aim" } },
                { "kind": "dash", "amount": 3, "angle": { "kind": "named", "name": "aim" } },
            ]),
            "Take aim at the target. Dash 2 cells in that direction. Dash 3 cells in that direction.",
        ),
        (json!([whirl("turned"), count("turned", 20)]), "Shoot a Dart, turning 20 degrees clockwise each time."),
        (json!([whirl("turned"), count("turned", -1)]), "Shoot a Dart, turning 1 degree counterclockwise each time."),
        (
            json!([whirl("heat"), count("heat", 20)]),
            "Shoot a Dart at an angle of (your Heat). Increase your Heat by 20.",
        ),
        (
            json!([whirl("turned"), count("turned", 20), { "kind": "damage", "amount": read("turned") }]),
            "Shoot a Dart at an angle of (your Turned). Increase your Turned by 20. Deal damage equal to your Turned.",
        ),
        (
            json!([whirl("turned"), { "kind": "change_variable", "variable": "turned", "by": "random(5, 20)" }]),
            "Shoot a Dart, turning 5 to 20 degrees clockwise each time.",
        ),
        (json!([{ "kind": "dash", "amount": 2, "seconds": 0.6 }]), "Dash 2 cells in 0.6 seconds."),
        (json!([{ "kind": "steer", "gait": "still" }]), "Stand still."),
        (
            json!([{ "kind": "shoot", "projectile": "pool", "from": "random_spot(6, target, 3)" }]),
            "Put a Pool at a random spot 3 to 6 cells from the target.",
        ),
        (json!([reward, reward]), "Gain 2 card rewards."),
        (json!([{ "kind": "apply_status", "status": "might", "amount": -2, "target": me }]), "Lose 2 Might."),
        (
            json!([{ "kind": "offer_from", "pool": "odd", "amount": 3 }, { "kind": "offer_from", "pool": "folk", "amount": 2 }]),
            "Find 3 random prophecies. Find 2 random elves.",
        ),
        (
            json!([{ "kind": "damage", "amount": "min(turn, 8) - 4" }]),
            "Deal damage equal to (the lesser of the turn number and 8) − 4.",
        ),
        (
            json!([{ "kind": "damage", "amount": "min(turn, 8 - 4)" }]),
            "Deal damage equal to the lesser of the turn number and (8 − 4).",
        ),
    ] {
        assert_eq!(text_of("cards", json!({ "program": program })), expected);
    }
    for (rule, expected) in [
        (
            json!({ "kind": "trigger", "event": "turn_start", "limit": 1, "per": "encounter", "program": [crate::fixture::block(8)] }),
            "Start each fight with 8 Block.",
        ),
        (json!({ "kind": "modifier", "value": "cooldown", "amount": -0.1 }), "Shoot 0.1 s sooner."),
        (
            json!({ "kind": "modifier", "value": "damage_dealt", "amount": 2, "tag": "bolt" }),
            "You deal 2 more Bolt damage.",
        ),
        (
            json!({ "kind": "modifier", "value": "damage_dealt", "amount": 2, "tag": "utility" }),
            "You deal 2 more damage with Utilities.",
        ),
    ] {
        assert_eq!(text_of("relics", json!({ "rules": [rule] })), expected);
    }
}

#[test]
fn live_numbers_are_those_of_each_hit_and_never_a_guess() {
    let top = json!({ "kind": "cost", "of": { "kind": "first", "from": { "kind": "pile", "pile": "draw" } } });
    let fight = Fight::new(json!({
    "battle": { "cards_per_turn": 2 },
    "rules": [{ "kind": "modifier", "value": "attack_dealt", "amount": 8, "limit": 1, "per": "turn" }],
    "cards": {
    "poke": { "innate": true, "program": [{ "kind": "damage", "amount": 2, "times": 3 }] },
    "gamble": { "innate": true, "program": [{ "kind": "damage", "amount": { "kind": "multiply", "left": 10, "right": top } }] },
    "cheap": { "cost": { "energy": 1 } }, "dear": { "cost": { "energy": 3 } },
    },
    }));
    assert_eq!(fight.card("Poke").face.text.to_string(), "Innate. Deal 10 + 2 + 2 damage.");
    assert_eq!(
        fight.card("Gamble").ways[0].text.to_string(),
        "Innate. Deal damage equal to 10 × the cost of the top card of your draw pile."
    );
}

#[test]
fn the_log_names_fighters_as_they_were_and_tells_of_a_lost_maximum() {
    let program = json!([{ "kind": "mutate", "mutation": "frail" }, { "kind": "raise_max", "resource": "health", "amount": -3 }, hit(99)]);
    let mut fight = Fight::new(json!({ "mutations": { "frail": {} }, "cards": { "a": { "program": program } } }));
    let (input, mut lines) = (fight.card("A").ways[0].input, Vec::<roguewright_engine::Happening>::new());
    fight.0.apply_observed(input, &mut lines).unwrap();
    let lines: Vec<_> = lines.iter().map(|line| line.text.to_string()).collect();
    assert_eq!(
        lines[..5],
        [
            "You play A on Foe",
            "Foe becomes Frail",
            "A: your maximum Health falls by 3",
            "Frail Foe takes 99 damage",
            "Frail Foe falls"
        ]
    );
}

#[test]
fn the_log_tells_once_of_what_an_item_gives_at_once() {
    let mut fight = Fight::new(json!({
        "items": { "coin": { "usable": "at_once", "program": [crate::fixture::block(1)] } },
        "cards": { "a": { "program": [{ "kind": "gain_item", "item": "coin" }] } },
    }));
    let (input, mut lines) = (fight.card("A").ways[0].input, Vec::<roguewright_engine::Happening>::new());
    fight.0.apply_observed(input, &mut lines).unwrap();
    let lines: Vec<_> = lines.iter().map(|line| line.text.to_string()).collect();
    assert_eq!(lines[1..], ["You pick up Coin", "Coin: you gain 1 Block"]);
}

#[test]
fn the_log_tells_of_a_phase_before_its_steps() {
    let mut fight = Fight::new(json!({
        "enemies": { "foe": { "phases": [{ "at_health": 99, "program": [crate::fixture::block(2)] }] } },
        "cards": { "a": { "program": [hit(9)] } },
    }));
    let (input, mut lines) = (fight.card("A").ways[0].input, Vec::<roguewright_engine::Happening>::new());
    fight.0.apply_observed(input, &mut lines).unwrap();
    let events: Vec<_> = lines.iter().filter_map(|line| line.event).collect();
    assert_eq!(events[events.len() - 2..], ["phase_changed", "resource_gained"]);
}
