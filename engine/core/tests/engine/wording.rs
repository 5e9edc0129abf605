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
        (
            "/statuses/exposed",
            "Increase the attack damage the bearer takes by 50%. Wears off by 1 at the end of the round.",
        ),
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
        ("lit_fuse", "At the end of your 3rd turn, counting this one, deal 10 damage."),
        ("haggle", "Choose a card in your hand. For the rest of this fight, reduce the cost of that card by 2."),
        (
            "peek_and_sort",
            "Look at the top 3 cards of your draw pile. Choose any of those cards. Discard the chosen cards. \
             Choose an order for the rest. Put the chosen cards on top of your draw pile.",
        ),
    ];
    for (id, expected) in cases {
        let card = Site::root(&document, &packages).at(&Path::entry(Section::Cards, id)).unwrap();
        assert_eq!(entry_text(&card, &Live::default()).to_string(), expected);
    }
}
