//! Cards explain themselves: keywords, live rules, options, progress toward unlocks and the compendium.

use roguewright_engine::view::{Choosable, Explanation};
use roguewright_engine::{Document, Input, Packages, Profile, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{Fight, SAMPLES, block, compile, document, hit, the, when, with_formulas};

fn fight(changes: Value) -> Fight {
    Fight(Run::new(&compile(&with_formulas(changes)), &Setup::new(1)).unwrap())
}

fn apply(status: &str) -> Value {
    json!({ "kind": "apply_status", "status": status, "amount": 1 })
}

fn make(card: &str) -> Value {
    json!({ "kind": "create_card", "card": card })
}

/// The names of its keywords, and then those of its cards.
fn names(explanation: &Explanation) -> String {
    let keywords: Vec<_> = explanation.keywords.iter().map(|keyword| keyword.name.as_str()).collect();
    let cards: Vec<_> = explanation.cards.iter().map(|card| card.name.as_str()).collect();
    format!("{}; {}", keywords.join(", "), cards.join(", "))
}

#[test]
fn keywords_come_once_each_in_order_and_then_those_that_they_name() {
    let gold = json!({ "kind": "gain", "amount": 1, "resource": "gold" });
    let document = document(json!({
        "resources": { "gold": {} },
        "statuses": { "burn": { "rules": [when("turn_start", json!([apply("ash"), apply("burn")]))] }, "ash": {} },
        "cards": {
            "spark": {},
            "blaze": {
                "cost": { "energy": the("x") }, "after_play": "exhaust", "upgrade": { "at_turn_end": "retain" },
                "program": [apply("burn"), block(3), gold, apply("burn"), make("spark"), make("blaze")],
            },
        },
    }));
    let explain = |entry| document.explain(&Packages::standard(), entry);
    let blaze = explain("/cards/blaze");
    assert_eq!(names(&blaze), "X cost, Burn, Block, Exhaust, Ash; Spark");
    let entries: Vec<_> = blaze.keywords.iter().map(|keyword| keyword.entry.as_str()).collect();
    assert_eq!(entries, ["", "/statuses/burn", "/resources/block", "", "/statuses/ash"]);
    assert_eq!(
        blaze.keywords[2].text.to_string(),
        "Absorbs damage before health does. What is left is lost at the start of its owner's turn."
    );
    let upgrade = blaze.upgrade.unwrap();
    assert_eq!([&upgrade.name, &upgrade.entry], ["Blaze+", "/cards/blaze/upgrade"]);
    let upgraded = explain("/cards/blaze/upgrade");
    assert_eq!(names(&upgraded), "X cost, Burn, Block, Exhaust, Retain, Ash; Spark, Blaze");
    assert_eq!((upgraded.upgrade, names(&explain("/statuses/burn"))), (None, "Ash; ".into()));
    for other in
        ["", "/", "/cards", "/cards/0", "/cards/none", "x/cards/blaze", "/cards/blaze/program", "/resources/block"]
    {
        assert_eq!(explain(other), Explanation::default(), "{other}");
    }
}

#[test]
fn an_explanation_follows_the_words_and_keeps_back_what_they_do() {
    let count = json!({ "kind": "change_variable", "variable": "code", "by": 1 });
    let call = |procedure: &str| json!({ "kind": "call", "procedure": procedure });
    let document = document(json!({
        "variables": { "code": {} },
        "statuses": { "burn": {}, "burn_out": { "name": "Burn Out" } },
        "tags": { "fire": { "look": { "flavor": "Melts ice." } }, "dull": {} },
        "procedures": {
            "brace": { "sentence": "Brace yourself", "program": [block(2)] },
            "plot": { "sentence": "Plot", "program": [count] },
        },
        "cards": {
            "spark": {}, "curse": {}, "add": {},
            "omen": { "text": "Something stirs.", "program": [apply("burn"), make("curse")] },
            "worded": { "text": "Add two Sparks. Burn Out, Burning, Dull, Fire.", "program": [make("spark")] },
            "verbs": { "program": [call("brace"), call("plot")] },
        },
    }));
    let explained = |id| names(&document.explain(&Packages::standard(), &format!("/cards/{id}")));
    assert_eq!(["omen", "worded", "verbs"].map(explained), ["; ", "Burn Out, Fire; Spark", "Brace, Block; "]);
}

#[test]
fn an_unfinished_game_is_explained_within_bounds() {
    let ring = (0..12).map(|n| (format!("s{n}"), json!({ "text": format!("Gives *S{}* and *C{n}*.", (n + 1) % 12) })));
    let mut cards: Value = (0..12).map(|n| (format!("c{n}"), json!({}))).collect();
    cards["odd"] = json!({ "cost": 3, "upgrade": 7, "program": [apply("missing"), make("gone"), 5, apply("s0")] });
    let document = document(json!({ "statuses": ring.collect::<Value>(), "cards": cards }));
    let odd = document.explain(&Packages::standard(), "/cards/odd");
    assert_eq!((names(&odd), odd.upgrade), ("S0, S1, S2, S3, S4, S5, S6, S7; C0, C1, C2".into(), None));
}

#[test]
fn a_scaling_card_keeps_its_rule_beside_its_total() {
    let burns = json!({ "kind": "status_stacks", "status": "burn", "of": the("chosen") });
    let each = json!({ "kind": "multiply", "left": 2, "right": burns });
    let dealing = |amount: Value| json!({ "program": [{ "kind": "damage", "amount": amount }] });
    let fight = fight(json!({
        "statuses": { "burn": {} },
        "enemies": { "foe": { "statuses": { "burn": 4 } } },
        "variables": { "might": { "starts_at": 3, "visible": true } },
        "cards": {
            "a": dealing(json!({ "kind": "add", "left": 6, "right": each })),
            "b": dealing(each),
            "c": dealing(json!("me.energy")),
            "d": dealing(json!("4 + me.might")),
            "e": dealing(json!("target.health")),
        },
    }));
    let texts = |name| [&fight.card(name).face.text, &fight.card(name).ways[0].text].map(ToString::to_string);
    let expected = [
        ["Deal 6 damage: 2 more for each Burn on the target.", "Deal 14 damage: 2 more for each Burn on the target."],
        ["Deal 2 damage for each Burn on the target.", "Deal 8 damage: 2 for each Burn on the target."],
        ["Deal damage equal to your Energy (3)."; 2],
        ["Deal 7 damage: 4 plus your Might."; 2],
        ["Deal damage equal to the target's Health.", "Deal damage equal to the target's Health (20)."],
    ];
    assert_eq!(["A", "B", "C", "D", "E"].map(texts), expected);
}

fn offer() -> Value {
    json!({ "kind": "offer", "options": [
        { "label": "Never", "if": false, "program": [hit(1)] },
        { "label": "Hit", "program": [hit(5)] },
        { "label": "Guard", "program": [block(3)] },
    ] })
}

fn option_texts(fight: &mut Fight, card: &str) -> Vec<String> {
    fight.play(card).0.view().prompt.unwrap().options.iter().map(|option| option.text.to_string()).collect()
}

#[test]
fn a_labelled_option_says_what_it_does_with_its_live_numbers() {
    let mut fight = Fight::new(json!({
        "rules": [{ "kind": "modifier", "value": "attack_dealt", "amount": 2 }],
        "cards": { "a": { "program": [offer()] } },
    }));
    assert_eq!(option_texts(&mut fight, "A"), ["Deal 7 damage.", "Gain 3 Block."]);
    assert_eq!(fight.pick("Hit").healths(), [20, 13]);
}

#[test]
fn a_labelled_option_tells_neither_a_roll_nor_a_hidden_variable() {
    let dealing = |amount: &str| {
        let hit = json!({ "label": "Hit", "program": [{ "kind": "damage", "amount": amount }] });
        json!({ "kind": "offer", "options": [hit, { "label": "Guard", "program": [block(3)] }] })
    };
    let roll = json!({ "kind": "name_number", "value": { "kind": "random", "from": 11, "to": 19 }, "as": "luck" });
    let texts = |card| {
        let cards = json!({
            "rolled": { "program": [roll, dealing("luck")] },
            "open": { "program": [dealing("me.code")] },
            "worded": { "text": "Choose.", "program": [dealing("me.code")] },
        });
        option_texts(&mut fight(json!({ "variables": { "code": { "starts_at": 7 } }, "cards": cards })), card)
    };
    let expected = ["Deal damage equal to that number.", "Deal damage equal to your Code.", ""];
    assert_eq!(["Rolled", "Open", "Worded"].map(texts), expected.map(|hit| [hit, "Gain 3 Block."]));
}

/// Whether the prompt that an input leads to can be cancelled. If it can, doing so has to undo everything.
fn can_cancel(run: &Run, input: Input) -> bool {
    let mut fight = Fight(run.clone());
    let can_cancel = fight.apply(input).save_and_load().0.view().prompt.unwrap().can_cancel;
    assert_eq!(fight.0.apply(Input::Cancel).is_ok(), can_cancel);
    assert!(!can_cancel || fight.0.view() == run.view());
    can_cancel
}

#[test]
fn a_choice_at_the_very_top_can_be_cancelled_whatever_it_belongs_to() {
    let choose = json!({ "kind": "choose", "from": { "kind": "pile", "pile": "deck" }, "as": "picked" });
    for (program, expected) in [
        (json!([choose]), true),
        (json!([offer()]), true),
        (json!([block(1), choose]), false),
        (json!([block(1), offer()]), false),
    ] {
        let cost = json!({ "energy": 1 });
        let ability = json!({ "kind": "ability", "name": "Think", "cost": cost, "limit": 1, "program": program });
        let fight = Fight::new(json!({
            "cards": { "a": { "cost": cost, "program": program }, "b": {} },
            "items": { "flask": { "program": program } },
            "heroes": { "hero": { "items": ["flask"], "rules": [ability, when("card_played", json!([block(2)]))] } },
        }));
        let ways = [&fight.card("A").ways, &fight.0.view().abilities[0].ways, &fight.fighter(0).items[0].ways];
        assert_eq!(ways.map(|ways| can_cancel(&fight.0, ways[0].input)), [expected; 3], "{program}");
    }
}

#[test]
fn an_event_s_option_can_be_cancelled_and_a_secret_one_gives_nothing_away() {
    let lose = json!({ "kind": "lose_health", "amount": 4, "target": the("me") });
    let offer = json!({ "kind": "offer", "options": [{ "label": "Left", "program": [lose] }, { "label": "Right" }] });
    let choose = json!({ "kind": "choose", "from": { "kind": "pile", "pile": "deck" }, "as": "picked" });
    let options = json!([
        { "label": "Choose", "program": [choose] },
        { "label": "Offer", "program": [offer] },
        { "label": "Secret offer", "secret": true, "program": [offer] },
        { "label": "Bleed", "program": [lose] },
        { "label": "Secret", "secret": true, "program": [lose] },
        { "label": "Worded", "text": "Reach in.", "program": [lose] },
    ]);
    let show = json!({ "kind": "start_event", "event": "well" });
    let mut fight = Fight::new(json!({
        "cards": { "a": {} },
        "events": { "well": { "options": options } },
        "places": { "stop": { "program": [show] } },
        "map_rules": { "road": { "floors": 2, "places": [{ "place": "stop" }] } },
        "acts": { "first": { "maps": ["road"], "ordinary": ["fight"] } },
    }));
    fight.apply(fight.0.map().unwrap().stops.iter().find_map(|stop| stop.input).unwrap());
    let ways: Vec<_> = fight.0.view().scene.unwrap().options.into_iter().map(|mut it| it.ways.remove(0)).collect();
    assert!(ways[..3].iter().all(|way| can_cancel(&fight.0, way.input)));
    let first_text = |place: usize| {
        Fight(fight.0.clone()).apply(ways[place].input).0.view().prompt.unwrap().options[0].text.to_string()
    };
    assert_eq!([1, 2].map(first_text), ["Lose 4 health.", ""]);
    assert_eq!(ways.iter().map(|way| way.losses.len()).collect::<Vec<_>>(), [0, 0, 0, 1, 0, 0]);
}

#[test]
fn labelled_options_cannot_be_cancelled_once_playing_the_card_has_rolled_or_drawn() {
    let rolled = json!({ "kind": "gain", "resource": "block", "amount": { "kind": "random", "from": 1, "to": 9 } });
    for step in [rolled, json!({ "kind": "draw", "amount": 1 })] {
        let fight = Fight::new(json!({
            "battle": { "cards_per_turn": 1 },
            "cards": { "a": { "innate": true, "program": [offer()] }, "b": {}, "c": {} },
            "rules": [when("card_played", json!([step]))],
        }));
        assert!(!can_cancel(&fight.0, fight.card("A").ways[0].input), "{step}");
    }
}

#[test]
fn an_unlock_shows_its_progress_if_its_counter_may_be_seen() {
    let counter = |shown: bool| json!({ "lasts": "profile", "shared": true, "on_profile_page": shown });
    let count = |variable: &str| json!({ "kind": "change_variable", "variable": variable, "by": 1 });
    let game = compile(&with_formulas(json!({
        "variables": { "blows": counter(true), "code": counter(false) },
        "cards": { "a": { "program": [count("blows"), count("code"), hit(20)] } },
        "progression": {
            "near": { "when": "me.blows >= 3" },
            "turned": { "when": "9 < me.blows" },
            "best": { "when": { "kind": "compare", "left": the("best_score"), "right": 50 } },
            "hidden": { "when": "me.code >= 9" },
            "falling": { "when": "me.blows < 1" },
        },
    })));
    let told = |unlocks: Vec<Choosable>| -> Vec<_> {
        unlocks.iter().map(|it| (it.progress.map(|it| (it.amount, it.goal)), it.locked_by.is_some())).collect()
    };
    let expected = |blows, is_locked| {
        [(Some((blows, 3)), is_locked), (Some((blows, 10)), true), (Some((20, 50)), true), (None, true), (None, true)]
    };
    let mut profile = Profile::default();
    profile.variables.insert("blows".into(), 2.into());
    profile.best_score = 20;
    assert_eq!(told(game.lobby(Some(&profile)).unlocks), expected(2, true));
    let mut fight = Fight(Run::new(&game, &Setup::new(1).with_profile(profile.clone())).unwrap());
    assert_eq!(told(fight.0.unlocks()), expected(2, true));
    assert_eq!(fight.0.view().place.unwrap().entry, "/encounters/fight");
    assert_eq!(told(fight.play("A").0.unlocks()), expected(3, false));
    profile.absorb(&fight.0);
    assert_eq!(fight.0.unlocks(), game.lobby(Some(&profile)).unlocks);
}

#[test]
fn the_compendium_has_an_enemy_s_open_moves_and_entries_are_found_after_renames() {
    let moves = json!([
        { "name": "Bite", "program": [hit(6)] },
        { "name": "Trick", "secret": true, "program": [hit(9)] },
        { "name": "Howl", "text": "The pack stirs", "program": [block(1)] },
        { "name": "Wait" },
    ]);
    let game = compile(&document(json!({
        "statuses": { "burn": {} },
        "enemies": { "foe": { "statuses": { "burn": 2 }, "moves": moves } },
        "heroes": { "hero": { "deck": { "slash": 1 } } },
        "cards": { "slash": { "was": ["cut"], "upgrade": {} }, "later": { "draft": true }, "axe": {} },
    })));
    let compendium = game.compendium();
    assert_eq!(compendium.cards.iter().map(|card| &card.name).collect::<Vec<_>>(), ["Slash", "Axe"]);
    let foe = &compendium.enemies[0];
    assert_eq!(foe.amount, Some(20.into()));
    assert_eq!(
        foe.text.to_string(),
        "Starts with 2 Burn. Bite: Deal 6 damage. Howl: The pack stirs. Wait: Does nothing."
    );
    assert_eq!(names(&game.document().explain_text(&Packages::standard(), &foe.text)), "Burn; ");
    for known in ["/cards/slash", "/cards/cut", "/cards/cut/upgrade"] {
        assert_eq!(game.current_entry(known).as_deref(), Some("/cards/slash"));
    }
    for unknown in ["", "/cards", "/cards/later", "/relics/cut", "/cards/slash/program"] {
        assert_eq!(game.current_entry(unknown), None, "{unknown}");
    }
}

#[test]
fn every_keyword_of_the_sample_s_cards_has_a_sentence() {
    let (document, packages) = (Document::parse(SAMPLES[0]).unwrap(), Packages::standard());
    let cards = compile(&document).compendium().cards;
    let keywords: Vec<_> = cards.iter().flat_map(|card| document.explain(&packages, &card.entry).keywords).collect();
    assert!(keywords.len() > cards.len() / 2);
    for keyword in keywords {
        assert!(keyword.text.to_string().ends_with('.'), "{}: {}", keyword.name, keyword.text);
    }
}
