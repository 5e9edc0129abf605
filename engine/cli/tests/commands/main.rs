//! The command line, as its users run it.

#![expect(clippy::unwrap_used, reason = "a fixture that fails should fail its test")]

mod frontends;
mod lab;
mod libreoffice;
mod overwriting;
mod tables;
mod translation;
mod versions;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use serde_json::Value;

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../samples")
}

fn run(folder: &Path, arguments: &str, exit_code: i32) -> Output {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_roguewright"));
    command.current_dir(folder).args(arguments.split(' ')).assert().code(exit_code).get_output().clone()
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

/// The figures are those of sts_lightspeed (commit 7476a81), over 500,000 fights each.
fn check_reference_fight(arguments: &str, expected: [f64; 4]) {
    let figures = json(&run(&samples(), &format!("simulate reference.rogue.json --runs 100000 --json {arguments}"), 0));
    let tolerances =
        [("win_rate", 0.003), ("mean_turns", 0.02), ("mean_health_left", 0.25), ("mean_cards_played", 0.05)];
    for ((figure, tolerance), expected) in tolerances.into_iter().zip(expected) {
        assert!(
            (figures[figure].as_f64().unwrap() - expected).abs() <= tolerance,
            "{figure} should be {expected}: {figures}"
        );
    }
    assert_eq!(figures["stalled"], 0);
}

#[test]
fn the_reference_fights_match_an_independent_simulator() {
    check_reference_fight("--encounter chanter --hero basic", [1.0, 5.084, 67.62, 13.345]);
    check_reference_fight("--encounter brawler --hero seasoned", [0.9728, 5.345, 39.84, 15.809]);
    check_reference_fight("--encounter pylons --hero seasoned", [0.9973, 7.597, 33.82, 21.089]);
}

#[test]
fn each_released_command_still_has_its_flags() {
    let releases = [
        include_str!("../../../../tests/frozen/v1/commands.txt"),
        include_str!("../../../../tests/frozen/v2/commands.txt"),
    ];
    for line in releases.into_iter().flat_map(str::lines) {
        let (command, flags) = line.split_once(':').unwrap();
        let help = String::from_utf8(run(&samples(), &format!("{command} --help"), 0).stdout).unwrap();
        assert_eq!(
            flags.split_whitespace().find(|flag| !help.split_whitespace().any(|word| word == *flag)),
            None,
            "{command}"
        );
    }
}

#[test]
fn the_digest_depends_on_the_seeds_and_not_on_the_threads() {
    let digest = |more| {
        json(&run(&samples(), &format!("simulate reference.rogue.json --runs 3000 --json {more}"), 0))["digest"].clone()
    };
    assert_eq!(digest("--threads 1"), digest("--threads 2"));
    assert_ne!(digest("--seed 1"), digest("--seed 2"));
}

#[test]
fn a_copy_gets_its_own_id_and_is_otherwise_the_same_game() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("copy.rogue.json");
    let original = fs::read_to_string(samples().join("reference.rogue.json")).unwrap();
    fs::write(&file, &original).unwrap();
    let printed = String::from_utf8(run(folder.path(), "new-id copy.rogue.json", 0).stdout).unwrap();
    let old_id = format!("\"id\": {}", original.parse::<Value>().unwrap()["id"]);
    let new_id = format!("\"id\": \"{}\"", printed.trim());
    assert_ne!(old_id, new_id);
    assert_eq!(fs::read_to_string(file).unwrap(), original.replacen(&old_id, &new_id, 1));
}

#[test]
fn a_new_game_has_all_the_art_of_its_template() {
    for template in roguewright_files::TEMPLATES {
        let folder = tempfile::tempdir().unwrap();
        run(folder.path(), &format!("new a.rogue.json --template {}", template.id), 0);
        assert_eq!(json(&run(folder.path(), "check a.rogue.json --json", 0))["problems"], serde_json::json!([]));
    }
}

#[test]
fn a_new_game_checks_exports_and_plays_and_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    run(folder, "new deep-cave.rogue.json --template blank", 0);
    let text = fs::read_to_string(folder.join("deep-cave.rogue.json")).unwrap();
    assert!(text.contains("\"title\": \"Deep cave\""));
    run(folder, "new deep-cave.rogue.json", 1);
    assert_eq!(fs::read_to_string(folder.join("deep-cave.rogue.json")).unwrap(), text);

    assert_eq!(json(&run(folder, "check deep-cave.rogue.json --json", 0))["problems"], serde_json::json!([]));
    run(folder, "export deep-cave.rogue.json --out out/game.json", 0);
    let [source, export] = ["deep-cave.rogue.json", "out/game.json"]
        .map(|file| json(&run(folder, &format!("simulate {file} --runs 50 --json"), 0)));
    assert_eq!((&source["digest"], &export["wins"]), (&export["digest"], &50.into()));
}

#[test]
fn a_faulty_file_is_named_with_line_and_column_and_is_not_exported() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, blank) = (folder.path(), fs::read_to_string(samples().join("templates/blank.rogue.json")).unwrap());
    let cases = [
        (blank[..blank.find("\"defend\": {").unwrap()].to_owned(), "truncated", "/cards", 23),
        (blank.replace("\"version\": 2", "\"version\": 99"), "newer_version", "/version", 3),
        (blank.replace("\"defend\": {", "\"strike\": {"), "duplicate_key", "/cards/strike", 23),
        (
            blank.replace("\"resource\": \"block\"", "\"resource\": \"blok\""),
            "missing_reference",
            "/cards/defend/program/0/resource",
            28,
        ),
        (blank.replace("\"amount\": 6", "\"amount\": \"six\""), "wrong_type", "/cards/strike/program/0/amount", 20),
    ];
    for (text, code, path, line) in cases {
        fs::write(folder.join("game.rogue.json"), text).unwrap();
        let problem = &json(&run(folder, "check game.rogue.json --json", 1))["problems"][0];
        assert_eq!(
            [&problem["severity"], &problem["code"], &problem["path"], &problem["line"]],
            [&"error".into(), &code.into(), &path.into(), &Value::from(line)]
        );
        let place = format!("game.rogue.json:{line}:{}", problem["column"]);
        assert!(String::from_utf8(run(folder, "check game.rogue.json", 1).stdout).unwrap().contains(&place));
        assert!(
            String::from_utf8(run(folder, "export game.rogue.json --out game.json", 1).stderr)
                .unwrap()
                .contains(&place)
        );
        assert!(!folder.join("game.json").exists());
    }
}

#[test]
fn wrong_usage_and_a_wrong_game_have_their_own_exit_codes() {
    run(&samples(), "simulate reference.rogue.json --runs 0", 2);
    run(&samples(), "new x.rogue.json --template none", 2);
    assert_eq!(json(&run(&samples(), "check missing.rogue.json --json", 1))["problems"][0]["code"], "cannot_read");
    let message = run(&samples(), "simulate reference.rogue.json --runs 1 --hero nobody", 1).stderr;
    assert_eq!(
        String::from_utf8(message).unwrap().trim(),
        "error: The game has no hero “nobody”. It has: basic, seasoned."
    );
}

#[test]
fn an_independent_validator_accepts_every_sample_and_export_and_rejects_a_mistake() {
    let (validator, out) =
        (jsonschema::validator_for(&json(&run(&samples(), "schema", 0))).unwrap(), tempfile::tempdir().unwrap());
    let files = [samples(), samples().join("templates")].into_iter().flat_map(|folder| fs::read_dir(folder).unwrap());
    let files: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|file| file.to_string_lossy().ends_with(".rogue.json")).collect();
    assert!(files.len() >= 3);
    for file in files {
        fs::copy(&file, out.path().join("sample.rogue.json")).unwrap();
        run(out.path(), "export sample.rogue.json --out game.json", 0);
        for text in [&file, &out.path().join("game.json")].map(|file| fs::read_to_string(file).unwrap()) {
            let errors: Vec<_> = validator
                .iter_errors(&text.parse().unwrap())
                .map(|error| format!("{}: {error}", error.instance_path()))
                .collect();
            assert_eq!(errors, [""; 0], "{}", file.display());
            assert!(
                !validator.is_valid(
                    &text
                        .replacen("\"kind\": \"damage\", \"amount\"", "\"kind\": \"damage\", \"amout\"", 1)
                        .parse()
                        .unwrap()
                )
            );
        }
    }
}

#[test]
fn scenarios_are_run_and_a_failure_shows_expected_beside_actual_with_the_story() {
    assert_eq!(json(&run(&samples(), "test cookbook.rogue.json --json", 0))["failed"], 0);
    let (folder, mut game) = (
        tempfile::tempdir().unwrap(),
        fs::read_to_string(samples().join("templates/blank.rogue.json")).unwrap().parse::<Value>().unwrap(),
    );
    let health = serde_json::json!({ "kind": "resource", "resource": "health", "of": { "kind": "chosen" } });
    let script =
        serde_json::json!([{ "kind": "play", "card": "strike" }, { "kind": "expect", "value": health, "is": 23 }]);
    game["scenarios"] = serde_json::json!({ "hit": { "party": [{ "hand": ["strike"] }],
        "enemies": [{ "enemy": "rat" }], "script": script } });
    fs::write(folder.path().join("game.rogue.json"), game.to_string()).unwrap();
    let told = String::from_utf8(run(folder.path(), "test game.rogue.json", 1).stdout).unwrap();
    assert!(
        ["FAILED hit", "expected: 23", "actual:   24", "Rat takes 6 damage", "0 passed, 1 failed"]
            .iter()
            .all(|part| told.contains(part)),
        "{told}"
    );
}

#[test]
fn the_reference_page_is_up_to_date() {
    let is_current =
        run(&samples(), "reference", 0).stdout == fs::read(samples().join("../docs/reference.md")).unwrap();
    assert!(is_current, "run: cargo run -p roguewright-cli -- reference > docs/reference.md");
}

#[test]
fn recordings_reproduce_until_a_card_is_changed() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, file) = (folder.path(), folder.path().join("game.rogue.json"));
    run(folder, "new game.rogue.json --template deckbuilder", 0);
    run(folder, "simulate game.rogue.json --runs 3 --seed 7 --bot greedy --record runs", 0);
    for seed in 7..10 {
        assert_eq!(
            run(folder, &format!("replay game.rogue.json runs/{seed}.recording.json"), 0).stdout,
            b"REPRODUCED\n"
        );
    }
    let mut game: Value = fs::read_to_string(&file).unwrap().parse().unwrap();
    game["cards"]["slash"]["program"][0]["amount"] = "2 + 2".into();
    fs::write(&file, game.to_string()).unwrap();
    run(folder, "tidy game.rogue.json", 0);
    let told = String::from_utf8(run(folder, "replay game.rogue.json runs/7.recording.json", 1).stdout).unwrap();
    assert!(
        told.contains("at floor 1 (") && told.contains("“play Slash on ") && told.contains("has another result"),
        "{told}"
    );
    fs::write(folder.join("cut.json"), &fs::read(folder.join("runs/7.recording.json")).unwrap()[..300]).unwrap();
    assert!(String::from_utf8(run(folder, "replay game.rogue.json cut.json", 1).stderr).unwrap().contains("cut short"));
}

#[test]
fn maps_are_counted_and_drawn_and_a_broken_promise_is_cited() {
    let picture = tempfile::tempdir().unwrap();
    fs::copy(samples().join("deckbuilder.rogue.json"), picture.path().join("game.json")).unwrap();
    let figures = json(&run(picture.path(), "map game.json --rule workings --count 50 --png map.png --json", 0));
    assert_eq!([&figures["maps"], &figures["failed"], &figures["distinct"]], [50, 0, 50]);
    assert!(fs::read(picture.path().join("map.png")).unwrap().starts_with(b"\x89PNG"));
    let refused = run(&samples(), "map cookbook.rogue.json --rule one_market --json", 1);
    assert!(json(&refused)["failed"] == 1 && String::from_utf8(refused.stderr).unwrap().contains("The route "));
}

fn xml(root: &str, name: &str, attributes: &str) -> String {
    format!("<{root}>\n<{root}Name>{name}</{root}Name>\n<Attributes>\n{attributes}\n</Attributes>\n</{root}>")
}

#[test]
fn xml_files_are_imported_all_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (home, write) =
        (folder.path(), |name, text: &str| fs::write(folder.path().join("xml").join(name), text).unwrap());
    let game = || fs::read_to_string(home.join("game.rogue.json")).unwrap();
    run(home, "new game.rogue.json --template survival", 0);
    fs::create_dir_all(home.join("xml/deep")).unwrap();
    let stats = "<Color>Red</Color><Mesh>2</Mesh><Speed>3.5</Speed><HitPoints>9</HitPoints><Score>40</Score>";
    write(
        "bat.xml",
        &xml(
            "Enemy",
            "Bat",
            &format!("{stats}<Attack>2</Attack><MinPlayerScore>70</MinPlayerScore><SpawnRate>4</SpawnRate>"),
        ),
    );
    write("deep/slow.xml", &xml("Modifier", "Slow", "<Speed>-1</Speed><Attack>+1</Attack>"));
    write("notes.txt", "Not XML");
    let before = game();
    for (broken, cause) in [
        (xml("Enemy", "Orb", "<HitPoints>many</HitPoints>"), "orb.xml:4: HitPoints is “many”"),
        (
            xml("Enemy", "Orb", "<HitPoints>1</HitPoints>\n<Mesh>5</Mesh>"),
            "orb.xml:5: Mesh is “5”, which is not one of 0 to 4.",
        ),
        (xml("Enemy", "Orb", "<Hitpoint>1</Hitpoint>"), "orb.xml:4: “Hitpoint” is not known here."),
        (xml("Enemy", "Orb", "<Speed>1</Score>"), "orb.xml:4: This is not well-formed XML"),
        (xml("Enemy", "Bat", "<HitPoints>1</HitPoints>"), "orb.xml:2: Another file has the name “Bat” too."),
    ] {
        write("orb.xml", &broken);
        let said = String::from_utf8(run(home, "import game.rogue.json xml", 1).stderr).unwrap();
        assert!(said.contains(cause) && game() == before, "{said}");
    }
    write("orb.xml", "<Settings/>");
    run(home, "import game.rogue.json xml --dry-run", 0);
    assert_eq!(game(), before);
    run(home, "import game.rogue.json xml", 0);
    let (text, after) = (game(), game().parse::<Value>().unwrap());
    let bat = serde_json::json!({
        "name": "Bat", "health": 9, "build": { "speed": 3.5, "contact": 2 }, "score": 40,
        "spawning": { "every_seconds": 4, "from_score": 70 }, "look": { "shape": "triangle", "color": "#ff0000" },
    });
    assert_eq!(after["enemies"]["bat"], bat);
    assert_eq!(
        after["mutations"]["slow"],
        serde_json::json!({ "name": "Slow", "extra_speed": -1, "extra_contact": 1 })
    );
    run(home, "check game.rogue.json", 0);
    run(home, "import game.rogue.json xml", 0);
    assert_eq!(game(), text);
}

#[test]
fn a_table_goes_to_a_spreadsheet_and_comes_back_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, game) = (folder.path(), || fs::read_to_string(folder.path().join("a.rogue.json")).unwrap());
    run(folder, "new a.rogue.json", 0);
    let before = game();
    run(folder, "table export a.rogue.json cards a.csv", 0);
    run(folder, "table export a.rogue.json cards a.rogue.json", 1);
    run(folder, "table export a.rogue.json crads a.csv", 2);
    run(folder, "table import a.rogue.json cards a.csv", 0);
    fs::write(folder.join("a.csv"), "id,program.damage\nstrike,9\nnew,many").unwrap();
    let refusal = run(folder, "table import a.rogue.json cards a.csv", 1);
    assert!(String::from_utf8_lossy(&refusal.stderr).contains("Row 3, column B"));
    fs::write(folder.join("a.csv"), "id,program.damage\nstrike,9").unwrap();
    assert_eq!(
        run(folder, "table import a.rogue.json cards a.csv --dry-run", 0).stdout,
        "Strike, Damage: 6 → 9\n".as_bytes()
    );
    assert_eq!(game(), before);
    run(folder, "table import a.rogue.json cards a.csv", 0);
    assert_eq!(game().lines().zip(before.lines()).filter(|(now, before)| now != before).count(), 1);
}
