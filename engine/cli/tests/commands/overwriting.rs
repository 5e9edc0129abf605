//! What the commands write over, and what they leave alone.

use std::fs;
use std::path::Path;

use super::run;

const NEWER_GAME: &str = r#"{ "format": "roguewright", "version": 999 }"#;
const BROKEN_GAME: &str = r#"{ "format": "roguewright", "version": 1, "title": "A comma too many", }"#;
const STRANGERS: [&[u8]; 4] =
    [b"PK\x03\x04\xff a workbook", b"id,name,cost,damage\n", b"<!doctype html>\n<p>Mine", br#"{ "format": "other" }"#];

fn folder_with_game() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "new game.rogue.json --template deckbuilder", 0);
    fs::create_dir(folder.path().join("out")).unwrap();
    folder
}

fn refusal(folder: &Path, command: &str) -> String {
    String::from_utf8(run(folder, command, 1).stderr).unwrap()
}

#[test]
fn an_output_replaces_its_own_kind_a_strangers_file_only_when_asked_and_never_a_game() {
    let folder = folder_with_game();
    let folder = folder.path();
    let game: serde_json::Value = serde_json::from_slice(&fs::read(folder.join("game.rogue.json")).unwrap()).unwrap();
    let first = |section: &str| game[section].as_object().unwrap().keys().next().unwrap().clone();
    let runs = "game.rogue.json --runs 2 --bot random --threads 1";
    let sweep = format!("sweep {runs} heroes/{}/health --steps 2", first("heroes"));
    run(folder, &format!("balance {runs} --shard part"), 0);
    for (command, file) in [
        (format!("simulate {runs} --shard out/a"), "out/a"),
        (format!("simulate {runs} --record out"), "out/2.recording.json"),
        (format!("balance {runs} --shard out/b"), "out/b"),
        (format!("balance {runs} --html out/c"), "out/c"),
        (format!("balance {runs} --csv out"), "out/cards.csv"),
        ("merge part --shard out/d".into(), "out/d"),
        (format!("{sweep} --html out/e"), "out/e"),
        (format!("{sweep} --csv out/f"), "out/f"),
        (format!("map game.rogue.json --rule {} --png out/g", first("map_rules")), "out/g"),
    ] {
        let path = folder.join(file);
        // As `mktemp` leaves it.
        fs::write(&path, "").unwrap();
        run(folder, &command, 0);
        let own = fs::read(&path).unwrap();
        run(folder, &command, 0);
        for game in [NEWER_GAME, BROKEN_GAME] {
            fs::write(&path, game).unwrap();
            assert!(refusal(folder, &format!("{command} --overwrite")).contains("is a game"), "{command}");
            assert_eq!(fs::read_to_string(&path).unwrap(), game);
        }
        for stranger in STRANGERS {
            fs::write(&path, stranger).unwrap();
            assert!(refusal(folder, &command).contains("--overwrite"), "{command}");
            assert_eq!(fs::read(&path).unwrap(), stranger);
        }
        run(folder, &format!("{command} --overwrite"), 0);
        assert_eq!(fs::read(&path).unwrap(), own, "{command}");
    }
    assert!(tiny_skia::Pixmap::load_png(folder.join("out/g")).is_ok());
    assert!(refusal(folder, &format!("balance {runs} --html out/a")).contains("--overwrite"), "a shard is no report");
}

#[test]
fn of_imports_at_once_each_that_succeeds_is_in_the_game() {
    let folder = folder_with_game();
    let folder = folder.path();
    let import = |number: usize| {
        fs::write(folder.join(format!("{number}.csv")), format!("id,name\nadded_{number},Added {number}\n")).unwrap();
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_roguewright"));
        let line = format!("table import game.rogue.json cards {number}.csv");
        command.current_dir(folder).args(line.split(' ')).output().unwrap()
    };
    let outputs = std::thread::scope(|scope| {
        [0, 1, 2, 3, 4, 5].map(|number| scope.spawn(move || import(number))).map(|thread| thread.join().unwrap())
    });
    let game = fs::read_to_string(folder.join("game.rogue.json")).unwrap();
    assert!(outputs.iter().any(|output| output.status.success()));
    for (number, output) in outputs.iter().enumerate() {
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(game.contains(&format!("added_{number}")), output.status.success(), "{said}");
        assert!(output.status.success() || said.contains("has changed"), "{said}");
    }
}
