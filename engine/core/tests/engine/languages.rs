//! Games in other languages, and words that a game replaces.

use roguewright_engine::internal::analysis::translation::{Translation, Translations, source_texts};
use roguewright_engine::internal::analysis::{Site, follow_name, rename_entry};
use roguewright_engine::internal::dice::Generator;
use roguewright_engine::internal::document::{Path, Section};
use roguewright_engine::internal::language::{Language, Message};
use roguewright_engine::{Document, Happening, Input, Packages, Run, Setup};
use serde_json::{Value, json};

use crate::fixture::{CRAWLER, Fight, SAMPLES, TEMPLATE, compile, document, edited, hit, merge};

fn translated(source: &str, text: &str) -> Value {
    json!({ "source": source, "text": text })
}

fn card_in(code: &str, changes: Value) -> String {
    let game = compile(&document(changes)).in_language(code);
    Fight(Run::new(&game, &Setup::new(1)).unwrap()).fighter(0).cards.unwrap().hand[0].face.text.to_string()
}

fn problems(changes: Value) -> Vec<String> {
    document(changes)
        .check(&Packages::standard())
        .into_iter()
        .map(|it| format!("{}: {}", it.code, it.message))
        .collect()
}

#[test]
fn a_card_translates_itself_once_its_names_are() {
    let program =
        json!([hit(6), { "kind": "apply_status", "status": "burn", "amount": 2 }, { "kind": "draw", "amount": 2 }]);
    let game = json!({
        "cards": { "a": { "program": program } }, "statuses": { "burn": {} },
        "languages": {
            "de": { "texts": { "/statuses/burn/name": translated("Burn", "Brand") } },
            "ja": { "texts": { "/statuses/burn/name": translated("Burn", "火傷") } },
        },
    });
    assert_eq!(card_in("en", game.clone()), "Deal 6 damage. Apply 2 Burn. Draw 2 cards.");
    assert_eq!(card_in("de", game.clone()), "Verursache 6 Schaden. Verursache 2 Brand. Ziehe 2 Karten.");
    assert_eq!(card_in("ja", game), "6ダメージを与える。火傷を2付与する。カードを2枚引く。");
}

#[test]
fn articles_follow_the_gender_of_the_entry() {
    let rule = json!({ "kind": "trigger", "event": "card_played", "tag": "type", "program": [{ "kind": "draw", "amount": 1 }] });
    for (name, gender, expected) in [
        ("Angriff", "masculine", "einen Angriff"),
        ("Kraft", "feminine", "eine Kraft"),
        ("Ritual", "neuter", "ein Ritual"),
    ] {
        let texts = json!({ "/tags/type/name": { "source": "Type", "text": name, "gender": gender } });
        let game = json!({ "cards": { "a": { "type": "type", "rules": [rule] } }, "tags": { "type": { "role": "card_type" } }, "languages": { "de": { "texts": texts } } });
        let text = card_in("de", game);
        assert!(text.contains(&format!("Wenn du {expected} spielst")), "{text}");
    }
}

#[test]
fn a_language_of_the_designers_own_has_the_plurals_of_cldr() {
    let draw = "Dobierz { $amount } { $amount ->\n[one] kartę\n[few] karty\n*[many] kart\n}";
    for (amount, expected) in
        [(1, "Dobierz 1 kartę."), (3, "Dobierz 3 karty."), (5, "Dobierz 5 kart."), (22, "Dobierz 22 karty.")]
    {
        let game = json!({ "cards": { "a": { "program": [{ "kind": "draw", "amount": amount }] } }, "languages": { "pl": { "messages": { "draw-self": draw } } } });
        assert_eq!(card_in("pl", game), expected);
    }
}

#[test]
fn a_term_that_is_replaced_changes_rules_text_refusals_and_captions() {
    let game = json!({
        "cards": { "a": { "unplayable": true, "program": [{ "kind": "draw", "amount": 2 }] } },
        "languages": { "en": { "messages": { "term-card": "die\n.plural = dice", "term-turn": "day" } } },
    });
    let card = Fight::new(game.clone()).card("A");
    assert_eq!(
        (card.face.text.to_string(), card.why_not),
        ("Unplayable. Draw 2 dice.".into(), Some("This die cannot be played.".into()))
    );
    let caption = Message::new(Language::caption_message("End turn").unwrap());
    assert_eq!(Language::of(document(game).root()).words(caption), "End day");
}

#[test]
fn a_translation_follows_its_source_and_is_out_of_date_when_that_changes() {
    let game = |moves: Value| json!({ "enemies": { "foe": { "moves": moves } }, "languages": { "de": { "texts": { "/enemies/foe/moves/0/name": translated("Bite", "Biss") } } } });
    let names = |moves: Value| {
        let document = document(game(moves)).translated(&Packages::standard(), "de");
        let moves = document.root().at(&Path::parse("/enemies/foe/moves")).unwrap().items().to_vec();
        moves.iter().map(|it| it.text("name").unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(names(json!([{ "name": "Claw" }, { "name": "Bite" }])), ["Claw", "Biss"]);
    assert_eq!(names(json!([{ "name": "Big bite" }])), ["Big bite"]);
}

#[test]
fn faulty_messages_and_translations_are_named() {
    let faults = |language: Value| {
        problems(json!({ "cards": { "a": { "program": [hit(1)] } }, "languages": { "de": language } })).join("\n")
    };
    for (language, expected) in [
        (json!({ "messages": { "draw-self": "Zieh { $count }" } }), "There is no placeholder $count. Use $amount."),
        (json!({ "messages": { "draw-self": "Zieh { $amount" } }), "This is no Fluent message."),
        (json!({ "messages": { "drew": "Zieh" } }), "The engine has no such message."),
        (
            json!({ "texts": { "/title": translated("Deal {damage}.", "Füge {schaden} zu.") } }),
            "The source has no placeholder {schaden}.",
        ),
        (
            json!({ "texts": { "/title": translated("Deal {damage}.", "Füge zu.") } }),
            "The placeholder {damage} is left out.",
        ),
        (json!({ "texts": { "/title": "Titel" } }), "A translation needs a “source” and a “text”."),
    ] {
        assert!(faults(language.clone()).contains(expected), "{}", faults(language));
    }
    assert!(problems(json!({ "languages": { "klingonish": {} } }))[0].starts_with("bad_language"));
}

#[test]
fn messages_that_never_end_are_cut_short() {
    let messages = json!({ "draw-self": "{ $amount } { -twice }", "-twice": "{ -twice }{ -twice }" });
    let game = json!({ "cards": { "a": { "program": [{ "kind": "draw", "amount": 1 }] } }, "languages": { "en": { "messages": messages } } });
    assert!(card_in("en", game).contains('…'));
}

#[test]
fn a_hint_names_the_keys_of_the_game() {
    let hint = json!({ "kind": "hint", "text": "Hold {fire} to shoot {far}." });
    let mut fight = Fight::new(json!({ "keys": { "fire": "space" }, "cards": { "a": { "program": [hint] } } }));
    let (input, mut lines) = (fight.card("A").ways[0].input, Vec::<Happening>::new());
    fight.0.apply_observed(input, &mut lines).unwrap();
    let hint = &lines.last().unwrap().text;
    assert_eq!(
        (hint.to_string(), hint.spans()[1].entry.as_deref()),
        ("Hold Space to shoot {far}.".into(), Some("/keys/fire"))
    );
}

#[test]
fn wording_that_names_a_missing_or_unused_keyword_is_a_problem_and_follows_a_rename() {
    let game = |text: &str| {
        json!({
            "statuses": { "burn": {}, "chill": {} }, "heroes": { "hero": { "statuses": { "chill": 1 } } },
            "cards": { "a": { "text": text, "program": [{ "kind": "apply_status", "status": "burn", "amount": 1 }] } },
        })
    };
    assert_eq!(problems(game("Inflicts *Burn*, or *Burns*. *Exhaust*.")), [""; 0]);
    assert_eq!(
        problems(game("Inflicts *Venom*.")),
        ["unknown_keyword: The wording names *Venom*, and nothing in the game is called that."]
    );
    assert!(problems(game("Inflicts *Chill*."))[0].starts_with("unused_keyword"));
    let (mut document, packages) = (document(game("Burn it with *Burn*, or *Burns*.")), Packages::standard());
    document.apply(follow_name(&Site::root(&document, &packages), &Path::parse("/statuses/burn"), "Scorch"));
    assert_eq!(
        document.root().at(&Path::parse("/cards/a/text")).unwrap().as_str(),
        Some("Burn it with *Scorch*, or *Scorches*.")
    );
}

#[test]
fn the_samples_are_whole_in_their_languages() {
    let packages = Packages::standard();
    for (sample, code) in [(SAMPLES[0], "de"), (TEMPLATE, "de"), (TEMPLATE, "ja")] {
        let document = Document::parse(sample).unwrap();
        let (translations, mut texts) =
            (Translations::of(document.root(), code), source_texts(&Site::root(&document, &packages)));
        assert!(texts.len() > 20);
        texts.retain(|text| !matches!(translations.find(text), Translation::Current(_)));
        assert_eq!(texts, [], "{code}");
    }
}

/// Every text is another, so a rule that read one would part the two runs.
#[test]
fn no_hash_depends_on_the_language_even_when_it_changes_in_mid_run() {
    let packages = Packages::standard();
    for sample in [SAMPLES[0], TEMPLATE, CRAWLER] {
        let mut texts = json!({});
        for text in source_texts(&Site::root(&Document::parse(sample).unwrap(), &packages)) {
            merge(
                &mut texts,
                json!({ text.path.to_string(): translated(&text.words, &format!("{} {}", 999 - text.words.len() % 999, text.words)) }),
            );
        }
        let game = compile(&edited(sample, json!({ "languages": { "fr": { "texts": texts } } })));
        let games = [game.in_language("fr"), game];
        let [mut switching, mut plain] = games.each_ref().map(|game| Run::new(game, &Setup::new(3)).unwrap());
        let (mut dice, mut inputs) = (Generator::new(3, 0, "inputs"), Vec::<Input>::new());
        for step in 0..150 {
            plain.inputs(&mut inputs);
            let Some(input) = inputs.get(dice.index(inputs.len().max(1))) else { break };
            if step % 10 == 0 || plain.is_asking() {
                let other = games.iter().find(|game| game.language() != switching.game().language()).unwrap();
                switching = Run::load(other, &switching.save()).unwrap().run;
            }
            [&mut switching, &mut plain].into_iter().for_each(|run| run.apply(*input).unwrap());
            assert_eq!(switching.hash(), plain.hash());
        }
        assert_eq!(plain.in_language("fr").unwrap().in_language("en").unwrap().view(), plain.view());
    }
}

#[test]
fn a_translation_goes_with_its_entry_to_a_new_id_and_has_its_keywords_checked() {
    let with_keyword = |word: &str| {
        let texts = json!({
            "/statuses/poison/name": translated("Poison", "Gift"),
            "/cards/sting/text": translated("Apply *Poison*.", &format!("Verursache *{word}*.")),
        });
        let program = [json!({ "kind": "apply_status", "amount": 1, "status": "poison" })];
        document(json!({
            "statuses": { "poison": { "name": "Poison" } },
            "cards": { "sting": { "text": "Apply *Poison*.", "program": program } },
            "languages": { "de": { "texts": texts } },
        }))
    };
    let packages = Packages::standard();
    let warnings = |word| with_keyword(word).check(&packages).iter().filter(|it| it.code == "unknown_keyword").count();
    assert_eq!(["Gift", "Giftes", "Toxin", "Poison"].map(warnings), [0, 0, 1, 1]);

    let mut game = with_keyword("Gift");
    game.apply(rename_entry(&Site::root(&game, &packages), Section::Statuses, "poison", "venom", true)).unwrap();
    let texts = game.root().at(&Path::parse("/languages/de/texts")).unwrap();
    assert_eq!(texts.get("/statuses/venom/name").and_then(|it| it.text("text")), Some("Gift"));
    assert_eq!(texts.get("/statuses/poison/name"), None);
}

#[test]
fn no_message_of_the_engine_is_defined_twice() {
    for code in ["en", "de", "ja"] {
        let read =
            |file| std::fs::read_to_string(format!("{}/languages/{code}/{file}.ftl", env!("CARGO_MANIFEST_DIR")));
        let text = ["rules", "player"].map(|file| read(file).unwrap()).concat();
        let definitions = text.lines().filter(|line| !line.starts_with([' ', '#']));
        let mut ids: Vec<_> = definitions.filter_map(|line| Some(line.split_once(" =")?.0)).collect();
        ids.sort_unstable();
        assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None, "{code}");
    }
}
