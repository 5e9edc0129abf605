//! What is hidden from the player stays hidden.

use roguewright_engine::internal::timeline::{Detail, Timeline};
use roguewright_engine::view::IntentKind;
use roguewright_engine::{Game, Input, Profile, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{CRAWLER, Fight, compile, document, edited, hit, the};

/// Seek is in hand, and the cards A to F are in the draw pile.
fn seeking(from: Value) -> Fight {
    let seek = json!({ "innate": true, "program": [{ "kind": "choose", "from": from, "as": "found" }] });
    let cards = json!({ "seek": seek, "a": {}, "b": {}, "c": {}, "d": {}, "e": {}, "f": {} });
    Fight::new(json!({ "battle": { "cards_per_turn": 1 }, "cards": cards }))
}

fn draw_pile() -> Value {
    json!({ "kind": "pile", "pile": "draw" })
}

fn offered(fight: &mut Fight) -> (String, bool) {
    let prompt = fight.play("Seek").0.view().prompt.unwrap();
    (prompt.options.into_iter().map(|option| option.label).collect(), prompt.can_cancel)
}

#[test]
fn searching_the_draw_pile_does_not_tell_its_order() {
    assert_eq!(offered(&mut seeking(draw_pile())), ("ABCDEF".into(), true));
}

#[test]
fn the_top_cards_are_shown_as_they_lie_and_looking_cannot_be_taken_back() {
    let mut fight = seeking(json!({ "kind": "first", "from": draw_pile(), "count": 3 }));
    let (shown, can_cancel) = offered(&mut fight);
    fight.apply(Input::Pick { option: 0 });
    let drawn: String = (0..3).map(|_| fight.end_turn().hand().concat()).collect();
    assert_eq!((shown, can_cancel), (drawn, false));
    assert!(!offered(&mut seeking(json!({ "kind": "random_of", "from": draw_pile(), "count": 3 }))).1);
}

#[test]
fn cancelling_does_not_take_an_imagined_run_back_to_the_truth() {
    let mut fight = seeking(draw_pile());
    fight.play("Seek");
    let next = |seed| Fight(fight.0.imagine(seed)).apply(Input::Cancel).end_turn().hand();
    assert!((1..20).any(|seed| next(seed) != next(0)));
}

#[test]
fn an_intent_gives_no_number_that_is_yet_to_be_rolled() {
    let amount = |step: Value| {
        let fight = Fight::new(json!({ "enemies": { "foe": { "moves": [{ "name": "Hit", "program": [step] }] } } }));
        fight.fighter(1).intent.unwrap().parts[0].amount
    };
    let rolled = json!({ "kind": "damage", "amount": { "kind": "random", "from": 3, "to": 8 } });
    assert_eq!([amount(hit(5)), amount(rolled)], [Some(5), None]);
}

#[test]
fn an_imagined_run_does_not_know_which_secret_move_is_coming() {
    let secret = |amount| json!({ "name": "Trick", "secret": true, "program": [hit(amount)] });
    let moves = json!([secret(1), secret(2), { "name": "Plain", "program": [hit(9)] }]);
    let fight = Fight::new(json!({ "enemies": { "foe": { "moves": moves } } }));
    let healths: std::collections::BTreeSet<_> =
        (0..20).map(|seed| Fight(fight.0.imagine(seed)).end_turn().healths()[0]).collect();
    assert_eq!(healths, [18, 19].into());
}

fn code() -> Value {
    json!({ "kind": "variable", "variable": "code", "of": the("me") })
}

/// Each turn sets the vault's code to `value`. Cards, a modifier and a move work it into numbers that come to the same
/// whatever it is, and one card and one move would tell it by being played.
fn vault(value: i64, visible: bool) -> Game {
    let on_turn = json!({ "kind": "trigger", "event": "turn_start", "program": [
        { "kind": "change_variable", "variable": "code", "change": "set", "by": value },
    ] });
    let cap = |amount| {
        json!({
            "kind": "modifier", "value": "damage_dealt", "change": "at_most", "amount": amount, "only_this": true
        })
    };
    let named = json!([
        { "kind": "name_number", "value": code(), "as": "n" },
        { "kind": "damage", "amount": { "kind": "named", "name": "n" } },
    ]);
    compile(&document(json!({
        "variables": { "code": { "name": "Vault code", "shared": true, "lasts": "profile", "visible": visible } },
        "rules": [on_turn],
        "cards": {
            "plain": { "program": [hit(1)] },
            "telltale": { "program": [{ "kind": "damage", "amount": code() }] },
            "capped": { "program": [{ "kind": "damage", "amount": code() }], "rules": [cap(json!(2))] },
            "named": { "program": named, "rules": [cap(json!(2))] },
            "under": { "program": [hit(3)], "rules": [cap(code())] },
        },
        "enemies": { "foe": { "moves": [{ "name": "Guess", "program": [{ "kind": "damage", "amount": code() }] }] } },
    })))
}

/// All that a frontend is told from the start of a run to the lobby after it.
fn all_that_is_told(game: &Game) -> String {
    let mut events = Vec::new();
    let mut fight = Fight(Run::new_observed(game, &Setup::new(1), &mut events).unwrap());
    let mut views = vec![fight.0.view()];
    for card in ["Plain", "Capped", "Named", "Under"] {
        fight.0.apply_observed(fight.card(card).ways[0].input, &mut events).unwrap();
        views.push(fight.0.view());
    }
    assert_eq!(fight.healths(), [20, 12]);
    let mut profile = Profile::default();
    profile.absorb(&fight.0);
    json!([events, views, game.lobby(Some(&profile))]).to_string()
}

#[test]
fn a_player_is_told_the_same_whatever_a_hidden_variable_holds() {
    let [first, second] = [4821, 7350].map(|value| all_that_is_told(&vault(value, false)));
    assert!(first == second && !first.contains("4821"));
    let open = all_that_is_told(&vault(4821, true));
    assert!(
        ["is now ", "at most 4821", r#""amount":4821"#, r#""amount":"4821""#].iter().all(|told| open.contains(told))
    );
}

#[test]
fn a_number_that_comes_from_a_hidden_variable_is_left_in_words_and_others_are_still_previewed() {
    let fight = Fight(Run::new(&vault(4821, false), &Setup::new(1)).unwrap());
    let text = fight.card("Telltale").face.text.to_string();
    assert!(text.contains("Vault code") && !text.contains(|letter: char| letter.is_ascii_digit()), "{text}");
    let parts: Vec<_> = fight.fighter(1).intent.unwrap().parts.iter().map(|part| (part.kind, part.amount)).collect();
    assert_eq!(parts, [(IntentKind::Attack, None)]);

    let counting = json!({
        "kind": "trigger", "event": "card_played", "if": { "kind": "compare", "left": code(), "right": 3 },
        "program": []
    });
    let sharp = json!({ "kind": "modifier", "value": "damage_dealt", "amount": 2 });
    let fight = Fight::new(json!({
        "variables": { "code": {} }, "heroes": { "hero": { "rules": [counting, sharp] } },
        "cards": { "a": { "program": [hit(5)] } },
    }));
    assert_eq!(fight.card("A").face.text.to_string(), "Deal 7 damage.");
}

#[test]
fn the_designer_is_still_told_of_a_hidden_variable() {
    let mut timeline = Timeline::start(&vault(4821, false), &Setup::new(1)).unwrap();
    let story = timeline.seek(0, |_| Detail::Reasons).remove(0).lines;
    assert!(story.iter().any(|line| line.text.to_string().ends_with("Vault code is now 4821")));
    assert_eq!(Timeline::sheet(timeline.run()).last().unwrap().figures[0].value, 4821.into());
}

#[test]
fn a_timer_in_a_room_is_not_among_the_heros_badges() {
    let timer = json!({ "kind": "after_seconds", "seconds": 1, "program": [{ "kind": "lose_health", "amount": 1 }] });
    let rules = json!([{ "kind": "trigger", "event": "room_entered", "program": [timer] }]);
    let hero = serde_json::from_str::<Value>(CRAWLER).unwrap()["heroes"].as_object().unwrap().keys().next().cloned();
    let game = compile(&edited(CRAWLER, json!({ "heroes": { hero.unwrap(): { "rules": rules } } })));
    let mut room = Fight(Run::new(&game, &Setup::new(1)).unwrap());
    let health = room.healths()[0];
    assert_eq!(room.badges(0), [""; 0]);
    assert!(matches!(&Timeline::delays(&room.0)[..], [(_, told)] if told.ends_with(", in 1 second")));
    for _ in 0..61 {
        room.apply(Input::Tick(Default::default()));
    }
    assert_eq!(room.healths()[0], health - 1);
}

#[test]
fn delayed_steps_are_shown_only_as_far_as_the_player_could_read_of_them() {
    let later = json!([{
        "kind": "later", "at": "turn_start", "count": 3, "program": [{ "kind": "lose_health", "amount": 9 }]
    }]);
    let mut fight = Fight::new(json!({
        "rules": [{ "kind": "trigger", "event": "turn_start", "program": later }],
        "cards": { "fuse": { "program": later }, "omen": { "text": "Something stirs.", "program": later } },
        "enemies": { "foe": { "moves": [{ "secret": true, "program": later }] } },
    }));
    fight.play("Fuse").play("Omen").end_turn();
    let texts: Vec<_> = fight.fighter(0).badges.iter().map(|badge| badge.text.to_string()).collect();
    assert!(matches!(&texts[..], [fuse, omen] if fuse.contains('9') && omen == "Something stirs."), "{texts:?}");
    assert_eq!(fight.badges(1), [""; 0]);
}
