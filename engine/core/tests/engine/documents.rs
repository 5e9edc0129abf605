//! Reading, checking, writing and exporting documents.

use roguewright_engine::internal::{Json, Patch, Path, Site, rename_entry};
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
            "version 7, but this Roguewright reads up to version 1",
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
        for section in packages.sections() {
            for (id, _) in original.root().get(&section.id).into_iter().flat_map(Json::fields) {
                let patches = rename_entry(&Site::root(&renamed, &packages), &section.id, id, &format!("x_{id}"), true);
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
fn an_export_has_defaults_and_rules_text_and_nothing_private() {
    let document = document(json!({
        "heroes": { "hero": { "deck": { "a": 1 } } },
        "cards": {
            "a": { "notes": "secret", "program": [{ "kind": "damage", "amount": 6, "note": "secret" }, { "kind": "draw", "off": true }] },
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
    let spans = json!([{ "text": "Deal ", "style": "plain" }, { "text": "6", "style": "number" }, { "text": " damage.", "style": "plain" }]);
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
