//! Reading, checking, writing and exporting documents.

use roguewright_engine::internal::analysis::{Site, rename_entry};
use roguewright_engine::internal::document::{Json, Patch, Path, Section};
use roguewright_engine::{Document, Packages, Run, Setup, Severity};
use serde_json::{Value, json};

use crate::fixture::{SAMPLES, compile, document, hit, the};

const HEADER: &str = "{\n  \"format\": \"roguewright\",\n  \"version\": 1,\n";

#[test]
fn a_file_that_cannot_be_read_is_named_with_its_place_and_cause() {
    let cases = [
        (format!("{HEADER}  \"cards\": {{ \"cut\": {{ \"name\": \"Cu"), "truncated", "/cards/cut/name", 4, "cut short"),
        (
            HEADER.replace('1', "7") + "\"title\": \"\"}",
            "newer_version",
            "/version",
            3,
            "version 7, but this Roguewright reads up to version 2",
        ),
        (
            format!("{HEADER}\"cards\": {{\n\"cut\": {{}},\n\"cut\": {{}} }} }}"),
            "duplicate_key",
            "/cards/cut",
            6,
            "twice: here and on line 5",
        ),
        (format!("{HEADER}}}"), "syntax", "", 4, "a comma too many"),
        (format!("{HEADER}// note\n}}"), "syntax", "", 4, "no comments"),
        (format!("{HEADER}<<<<<<< HEAD\n}}"), "syntax", "", 4, "merge conflict"),
        ("{ \"name\": \"a package\" }".into(), "wrong_format", "/format", 1, "not a Roguewright game"),
        (format!("{HEADER}\"a\": {}", "[".repeat(100_000)), "too_deep", "/a/0/0", 4, "deeper than"),
    ];
    for (text, code, pointer, line, cause) in cases {
        let error = Document::parse(&text).unwrap_err();
        assert!(
            error.code == code
                && error.pointer.starts_with(pointer)
                && error.line == line
                && error.message.contains(cause),
            "{error:?}"
        );
    }
}

#[test]
fn a_file_cut_anywhere_is_refused_as_cut_short() {
    let text = SAMPLES[2].trim_end();
    for end in (1..text.len()).filter(|end| text.is_char_boundary(*end)) {
        assert_eq!(Document::parse(&text[..end]).unwrap_err().code, "truncated", "at {end}");
    }
}

/// The one problem of a card with this step. It must survive a save, and its fix must mend it.
fn check(step: Value, code: &str, path: &str, message: &str) {
    let (mut document, packages) = (
        document(json!({ "statuses": { "scorched": {} }, "cards": { "a": { "program": [step] } } })),
        Packages::standard(),
    );
    let faults = |document: &Document| {
        document.check(&packages).into_iter().filter(|it| it.code != "unused").collect::<Vec<_>>()
    };
    let problems = faults(&document);
    let found: Vec<_> = problems.iter().map(|problem| (problem.code, problem.to_string())).collect();
    assert_eq!(found, [(code, format!("/cards/a/program/0{path}: {message}"))]);
    assert_eq!(faults(&Document::parse(&document.to_text()).unwrap()), problems);
    assert_eq!(document.export(&packages).unwrap_err().errors, problems);
    if let Some(fix) = &problems[0].fix {
        document.apply([fix.patch.clone()]).unwrap();
        assert_eq!(faults(&document), []);
    }
}

#[test]
fn unfinished_work_opens_and_is_listed_at_its_exact_place() {
    let damage = |field: &str, value: Value| json!({ "kind": "damage", "amount": 1, field: value });
    let missing = json!({ "kind": "apply_status", "amount": 1, "status": "scorch" });
    check(missing, "missing_reference", "/status", "There is no status “scorch”. Did you mean Scorched?");
    check(damage("amount", json!(true)), "wrong_type", "/amount", "Amount should be a number, but is “true”.");
    check(
        damage("amount", json!("6")),
        "wrong_type",
        "/amount",
        "Amount should be a number, but is the text “6”. Read it as 6.",
    );
    check(damage("amount", the("me")), "wrong_type", "/amount", "“You” is a target, but a number is needed here.");
    check(damage("target", the("pile")), "wrong_type", "/target", "Target should be fighters, but this is cards.");
    check(damage("amount", json!(0.1234567)), "out_of_range", "/amount", "0.1234567 has more than six decimal places.");
    check(
        damage("tmies", json!(2)),
        "unknown_field",
        "/tmies",
        "There is no field “tmies” here. Did you mean “times”?",
    );
    check(
        damage("amount", json!({ "kind": "named", "name": "hit" })),
        "unknown_name",
        "/amount/name",
        "Nothing above this step is named “hit”.",
    );
    check(the("damage"), "missing_value", "/amount", "Amount is empty. Fill it in. Use “6”.");
    check(
        json!({ "kind": "damge", "amount": 1 }),
        "unknown_kind",
        "",
        "“damge” is not a step that this engine knows. Did you mean “Deal damage”?",
    );
    check(
        the("cancel"),
        "out_of_scope",
        "",
        "“Cancel it” cannot be used here: it belongs in a rule that starts with “Before”.",
    );
}

#[test]
fn a_file_as_other_tools_save_it_plays_the_same() {
    fn rewritten(value: &Value, keeps_order: bool) -> Value {
        match value {
            Value::Number(whole) if whole.is_i64() => json!(whole.as_f64()),
            Value::Array(items) => items.iter().map(|item| rewritten(item, false)).collect(),
            Value::Object(fields) => {
                // The order of a section's entries has a meaning.
                let is_section = |key| fields.contains_key("format") && Section::from_id(key).is_some();
                let fields = fields.iter().map(|(key, it)| (key.clone(), rewritten(it, is_section(key))));
                if keeps_order { fields.collect() } else { fields.rev().collect() }
            }
            other => other.clone(),
        }
    }
    for text in SAMPLES {
        let other = format!("\u{feff}{:#}", rewritten(&text.parse().unwrap(), false)).replace('\n', "\r\n");
        let [clean, other] = [text, &other].map(|text| Document::parse(text).unwrap());
        assert_eq!(other.check(&Packages::standard()), []);
        assert_eq!(course(&other), course(&clean), "{}", clean.title());
    }
}

#[test]
fn an_id_in_the_wrong_case_is_named_with_the_right_one() {
    let step = json!({ "kind": "apply_status", "amount": 1, "status": "SCORCHED" });
    check(step, "missing_reference", "/status", "There is no status “SCORCHED”. Did you mean Scorched?");
}

#[test]
fn a_game_that_is_too_large_is_refused_with_its_limit() {
    let many = |count, entry: Value| (0..count).map(|it| (format!("e{it}"), entry.clone())).collect::<Value>();
    let mut variants = many(2000, json!({ "extends": "base" }));
    variants["base"] = json!({ "program": vec![hit(1); 1000] });
    let cave = json!({ "cave_width": 1024, "cave_height": 1024, "cave": [{ "kind": "fill" }] });
    for (game, limit) in [
        (json!({ "tags": many(50_000, json!({})) }), "entries, which is over the limit of 50000"),
        (json!({ "cards": variants }), "inherit, which is over the limit of 4000000"),
        (json!({ "rooms": many(17, cave) }), "rooms, which is over the limit of 16777216"),
    ] {
        let problems = document(game).check(&Packages::standard());
        assert!(matches!(&problems[..], [it] if it.code == "too_large" && it.message.contains(limit)), "{limit}");
    }
    let error = Document::parse(&format!("[{}0]", "0,".repeat(4_000_000))).unwrap_err();
    assert!(error.code == "too_large" && error.message.contains("4000000 values"), "{error}");
}

#[test]
fn a_program_may_be_as_deep_as_the_limit_and_no_deeper() {
    let nested = |levels| {
        (1..levels).fold(the("cue"), |inner, _| json!({ "kind": "at_random", "outcomes": [{ "program": [inner] }] }))
    };
    let problems =
        |levels| document(json!({ "cards": { "a": { "program": [nested(levels)] } } })).check(&Packages::standard());
    assert_eq!(problems(32), []);
    assert_eq!(problems(33).iter().map(|problem| problem.code).collect::<Vec<_>>(), ["too_deep"]);
}

#[test]
fn custom_wording_is_checked() {
    let problems = document(json!({ "cards": { "a": { "program": [hit(6)], "text": "Deal {damge}, or 6." } } }))
        .check(&Packages::standard());
    assert_eq!(
        problems.iter().map(|problem| (problem.severity, problem.code)).collect::<Vec<_>>(),
        [(Severity::Error, "unknown_placeholder"), (Severity::Warning, "fixed_number")]
    );
}

#[test]
fn every_sample_is_sound_and_is_written_as_the_studio_would_write_it() {
    for text in SAMPLES {
        let document = Document::parse(text).unwrap();
        assert_eq!(document.check(&Packages::standard()), []);
        assert_eq!(document.to_text(), text);
    }
}

#[test]
fn changing_one_number_changes_one_line_and_undoing_it_restores_the_text() {
    let mut document = Document::parse(SAMPLES[1]).unwrap();
    let before = document.to_text();
    let undo = document
        .apply([Patch::Replace { path: Path::parse("/cards/cut/program/0/amount"), value: Json::from(1_000_000) }])
        .unwrap();
    assert_eq!(before.lines().zip(document.to_text().lines()).filter(|(a, b)| a != b).count(), 1);
    document.apply(undo).unwrap();
    assert_eq!(document.to_text(), before);
}

#[test]
fn a_field_set_back_to_its_default_is_dropped() {
    let (mut document, packages) = (Document::parse(SAMPLES[1]).unwrap(), Packages::standard());
    let before = document.to_text();
    for (path, values) in [("/battle/hand_limit", [7, 10]), ("/cards/cut/program/0/times", [3, 1])] {
        for (value, is_default) in values.into_iter().zip([false, true]) {
            let patches = Site::root(&document, &packages).assign(&Path::parse(path), Some(value.into()));
            document.apply(patches).unwrap();
            assert_eq!(document.to_text() == before, is_default);
        }
    }
}

fn course(document: &Document) -> Vec<String> {
    let (mut run, mut inputs, mut log) =
        (Run::new(&compile(document), &Setup::new(5)).unwrap(), Vec::new(), Vec::new());
    while run.outcome().is_none() {
        run.inputs(&mut inputs);
        run.apply_observed(inputs[0], &mut log).unwrap();
    }
    log.iter().map(|line| line.text.to_string()).collect()
}

#[test]
fn renaming_every_entry_or_exporting_changes_no_play() {
    let packages = Packages::standard();
    for original in SAMPLES.map(|text| Document::parse(text).unwrap()) {
        let mut renamed = original.clone();
        // A language's id is its code, and cannot be just any.
        for section in packages.sections().filter(|section| section.id != "languages") {
            for (id, _) in original.root().get(&section.id).into_iter().flat_map(Json::fields) {
                let patches = rename_entry(
                    &Site::root(&renamed, &packages),
                    section.section.unwrap(),
                    id,
                    &format!("x_{id}"),
                    true,
                );
                renamed.apply(patches).unwrap();
            }
        }
        assert_eq!(course(&renamed), course(&original));
        let exported = Document::parse(&original.export(&packages).unwrap().to_text()).unwrap();
        assert_eq!(course(&exported), course(&original));
        assert_eq!(exported.export(&packages).unwrap().to_text(), exported.to_text());
    }
}

#[test]
fn what_an_export_leaves_out_is_no_part_of_a_hash_or_a_save() {
    let off = |mut row: Value| {
        row["off"] = true.into();
        row
    };
    let draw = json!({ "kind": "draw", "amount": 1 });
    let rule = json!({ "kind": "trigger", "event": "card_played", "limit": 9, "program": [draw] });
    let later = json!({ "kind": "later", "program": [draw] });
    let history = json!({ "kind": "history", "event": "card_played" });
    let original = document(json!({
        "heroes": { "hero": { "deck": { "a": 1 }, "rules": [off(rule.clone()), rule] } },
        "cards": { "unfinished": { "draft": true }, "a": { "program": [off(hit(1)), later] } },
        "scenarios": { "counts": { "script": [{ "kind": "expect", "value": history, "is": 0 }] } },
    }));
    let games = [&original, &original.export(&Packages::standard()).unwrap()].map(compile);
    let [ours, theirs] = games.map(|game| {
        let (mut run, mut inputs) = (Run::new(&game, &Setup::new(1)).unwrap(), Vec::new());
        run.inputs(&mut inputs);
        run.apply(inputs[0]).unwrap();
        run.save()
    });
    assert!(ours.contains("/heroes/hero/rules/0") && ours.contains("/cards/a/program/0/program"), "{ours}");
    assert_eq!(ours, theirs);
}

#[test]
fn an_export_has_defaults_and_rules_text_and_nothing_private() {
    let document = document(json!({
        "heroes": { "hero": { "deck": { "a": 1 } } },
        "cards": {
            "a": {
                "notes": "secret",
                "program": [{ "kind": "damage", "amount": 6, "note": "secret" }, { "kind": "draw", "off": true }]
            },
            "secret": { "draft": true, "program": [the("nonsense")] },
        },
    }));
    let text = document.export(&Packages::standard()).unwrap().to_text();
    let card = &serde_json::from_str::<Value>(&text).unwrap()["cards"]["a"];
    assert!(!text.contains("secret"));
    assert_eq!(
        card["program"],
        json!([{ "kind": "damage", "amount": 6, "target": the("chosen"), "times": 1, "style": "usual" }])
    );
    let spans = json!([{ "text": "Deal ", "style": "plain" }, { "text": "6", "style": "number" }, {
        "text": " damage.", "style": "plain"
    }]);
    assert_eq!(card["rules_text"], spans);
}

#[test]
fn the_published_schema_is_up_to_date() {
    let published = include_str!("../../../../schemas/game.schema.json");
    assert!(
        published == Packages::standard().json_schema(),
        "run: cargo run -p roguewright-cli -- schema > schemas/game.schema.json"
    );
}
