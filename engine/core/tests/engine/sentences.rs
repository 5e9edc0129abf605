//! Typed sentences, read as rows.

use roguewright_engine::internal::analysis::{Site, text};
use roguewright_engine::internal::declare::Shape;
use roguewright_engine::internal::document::{Json, Path};
use roguewright_engine::{Document, Packages};
use serde_json::{Value, json};

use crate::fixture::document;

fn game() -> Document {
    document(json!({
        "statuses": { "venom": {}, "thorns": {}, "glass_jaw": {} },
        "tags": { "fire": {}, "attack": { "role": "card_type" } },
        "cards": { "a": {}, "strike": {} },
        "relics": { "ring": {} },
        "procedures": { "flare": {
            "sentence": "Flare for {heat}", "parameters": [{ "name": "heat" }],
            "program": [{ "kind": "draw", "amount": 1 }],
        } },
    }))
}

/// Each reading in a player's words, with `+` before each new entry and `?` before each word that was left out.
fn readings(list: &str, typed: &str) -> Vec<String> {
    let (game, packages) = (game(), Packages::standard());
    let site = Site::root(&game, &packages).at(&Path::parse(list)).unwrap().new_item(0).unwrap();
    let said = |reading: text::Reading| {
        let new = reading.new_entries.iter().map(|it| format!(" +{}/{}", it.target.section, it.name));
        let unread = reading.unread.iter().map(|word| format!(" ?{word}"));
        text::sentences(&site.with_value(reading.node.clone()), &text::Live::default()).to_string()
            + &new.chain(unread).collect::<String>()
    };
    text::read(typed, &site).into_iter().map(said).collect()
}

fn check(list: &str, cases: &[(&str, &str)]) {
    let wrong = cases.iter().filter_map(|(typed, expected)| {
        let found = readings(list, typed);
        (found.first().map_or("", |first| first) != *expected).then(|| format!("{typed}: {found:?}"))
    });
    let wrong: Vec<_> = wrong.collect();
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const STEPS: &str = "/cards/a/program";

#[test]
fn a_step_has_the_numbers_names_and_targets_that_were_typed() {
    check(
        STEPS,
        &[
            ("deal 4", "Deal 4 damage."),
            ("Deal 4 damage to all enemies.", "Deal 4 damage to all enemies."),
            ("deal 4 to all en", "Deal 4 damage to all enemies."),
            ("deal 3 to a random enemy 4 times", "Deal 3 damage to a random enemy 4 times."),
            ("deal damage 3 times", "Deal 6 damage 3 times."),
            ("deal 5 fire damage twice", "Deal 5 Fire damage twice."),
            ("deal 4 + 2 * target.venom", "Deal 4 damage, plus 2 for each Venom on the target."),
            ("deal 2 to 5 damage", "Deal 2 to 5 damage."),
            ("hit 7", "Deal 7 damage."),
            ("apply 2 thorns", "Apply 2 Thorns."),
            ("apply thorns 2", "Apply 2 Thorns."),
            ("apply two glass jaw to all enemies", "Apply 2 Glass jaw to all enemies."),
            ("apply 2 thonrs", "Apply 2 Thorns."),
            ("gain 3 thorns", "Gain 3 Thorns."),
            ("gain energy", "Gain 5 Energy."),
            ("block 8", "Gain 8 Block."),
            ("lose 2 health", "Lose 2 health."),
            ("remove all thorns", "Lose all Thorns."),
            ("draw 2", "Draw 2 cards."),
            ("discard 2 cards", "Discard 2 random cards in your hand."),
            ("flare 3", "Flare for 3."),
            ("repeat 3 times deal 2", "3 times: deal 2 damage."),
            ("if the target has thorns, draw 2", "If the target has Thorns, draw 2 cards."),
        ],
    );
}

#[test]
fn a_rule_has_its_event_its_filter_and_its_first_step() {
    let (game, packages) = (game(), Packages::standard());
    let site = Site::root(&game, &packages).at(&Path::parse("/relics/ring/rules/0")).unwrap();
    let block = json!({ "kind": "gain", "amount": 2, "resource": "block" });
    let blow = json!({ "kind": "damage", "amount": 2, "target": { "kind": "event_subject" } });
    let cases = [
        ("when you start a turn, gain 2 block", json!({ "event": "turn_start", "program": [block] })),
        ("when an enemy dies gain 2 block", json!({ "event": "death", "who": "enemy", "program": [block] })),
        ("when you play an attack", json!({ "event": "card_played", "tag": "attack" })),
        ("when you attack deal 2", json!({ "event": "attack", "program": [blow] })),
    ];
    let first = |typed| text::read(typed, &site).first().map(|it| it.node.clone().without("kind").to_string());
    let found = cases.each_ref().map(|(typed, _)| first(typed).map(|it| it.parse::<Value>().unwrap()));
    assert_eq!(found, cases.map(|(_, rule)| Some(rule)));
}

#[test]
fn a_name_that_the_game_lacks_is_a_new_entry() {
    assert_eq!(readings(STEPS, "apply 2 soaked"), ["Apply 2 soaked. +statuses/Soaked"]);
    assert_eq!(readings(STEPS, "apply 2 soaked to all enemies")[0], "Apply 2 soaked to all enemies. +statuses/Soaked");
    assert_eq!(readings(STEPS, "apply 2 ven")[..2], ["Apply 2 Venom.", "Apply 2 ven. +statuses/Ven"]);
    let mana = readings(STEPS, "gain 2 mana");
    assert!(mana.contains(&"Gain 2 mana. +resources/Mana".into()), "{mana:?}");
}

#[test]
fn words_that_have_no_place_are_named_and_a_kind_alone_is_no_reading() {
    check(
        STEPS,
        &[
            ("draw 2 quickly", "Draw 2 cards. ?quickly"),
            ("deal damage", ""),
            ("lose health", ""),
            ("apply a status", ""),
            ("no such thing", ""),
            (&"deal 1 to ".repeat(500), ""),
        ],
    );
}

/// The cookbook has every kind of step, so this holds the reader to every declared sentence.
#[test]
fn a_row_that_is_typed_as_it_reads_is_that_row() {
    let game = Document::parse(include_str!("../../../../samples/cookbook.rogue.json")).unwrap();
    let packages = Packages::standard();
    let said = |site: &Site<'_>| {
        let pieces = text::row(site).into_iter().map(|(text::RowPiece::Words(it) | text::RowPiece::Slot(_, it))| it);
        pieces.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
    };
    let (mut tried, mut wrong) = (std::collections::BTreeSet::new(), Vec::new());
    Site::root(&game, &packages).walk(&mut |site| {
        let is_row = matches!(site.shape, Shape::Node(slot) if slot.family.is_row());
        if let Some(kind) = site.json().kind().filter(|_| is_row && !site.scope.is_skin)
            && tried.insert(kind.to_owned())
        {
            let blank = site.with_value(Json::Null);
            let usual = blank.new_node(kind);
            let typed = said(&blank.with_value(usual));
            let found = text::read(&typed, &blank).into_iter().map(|it| said(&blank.with_value(it.node)));
            let found: Vec<_> = found.collect();
            if !typed.contains('…') && !found.is_empty() && !found.contains(&typed) {
                wrong.push(format!("{typed}: {found:?}"));
            }
        }
        true
    });
    assert!(tried.len() > 80 && wrong.is_empty(), "{}\n{}", tried.len(), wrong.join("\n"));
}
