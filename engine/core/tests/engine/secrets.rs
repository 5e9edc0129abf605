//! What is hidden from the player stays hidden.

use roguewright_engine::Input;
use serde_json::{Value, json};

use crate::fixture::{Fight, hit};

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
