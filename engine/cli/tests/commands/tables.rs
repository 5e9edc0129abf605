//! `table`, and the encodings of what is read.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::run;

/// What the command says on standard error.
pub fn says(folder: &Path, arguments: &str, exit_code: i32) -> String {
    String::from_utf8(run(folder, arguments, exit_code).stderr).unwrap()
}

pub fn game(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join("a.rogue.json")).unwrap()).unwrap()
}

fn new_game() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "new a.rogue.json", 0);
    folder
}

pub fn replace_in(file: &Path, old: &str, new: impl AsRef<[u8]>) {
    let text = fs::read_to_string(file).unwrap();
    let (before, after) = text.split_once(old).unwrap();
    fs::write(file, [before.as_bytes(), new.as_ref(), after.as_bytes()].concat()).unwrap();
}

#[test]
fn a_conflict_stops_the_import_until_a_side_is_named() {
    let folder = new_game();
    let folder = folder.path();
    run(folder, "table export a.rogue.json cards a.csv", 0);
    replace_in(&folder.join("a.csv"), ",Strike,", ",Smite,");
    replace_in(&folder.join("a.rogue.json"), r#""Strike""#, r#""Hit""#);
    let refusal = says(folder, "table import a.rogue.json a.csv", 1);
    assert!(refusal.contains("Row 2, column B: Hit, Name: Hit in the game, Smite in the sheet"), "{refusal}");
    run(folder, "table import a.rogue.json cards --dry-run a.csv", 1);
    run(folder, "table import a.rogue.json cards", 2);

    assert!(says(folder, "table import a.rogue.json a.csv --conflicts game", 0).contains("The game keeps its value."));
    assert_eq!(game(folder)["cards"]["strike"]["name"], "Hit");
    assert!(says(folder, "table export a.rogue.json cards a.csv", 1).contains("--overwrite"), "Smite would be lost");
    run(folder, "table import a.rogue.json a.csv --conflicts sheet", 0);
    assert_eq!(game(folder)["cards"]["strike"]["name"], "Smite");
    run(folder, "table export a.rogue.json cards a.csv", 0);
}

#[test]
fn a_workbook_holds_all_sections_or_one_and_replaces_only_an_untouched_export() {
    let folder = new_game();
    let folder = folder.path();
    assert!(says(folder, "table export a.rogue.json a.csv", 1).contains("holds one section"));
    assert!(says(folder, "table export a.rogue.json a.xlsx", 0).contains("heroes, cards, enemies"));
    assert!(says(folder, "table import a.rogue.json a.xlsx", 0).contains("nothing to take over"));
    run(folder, "table export a.rogue.json cards a.xlsx", 0);
    assert!(says(folder, "table import a.rogue.json enemies a.xlsx", 1).contains("exported from cards"));

    fs::write(folder.join("budget.xlsx"), "mine").unwrap();
    run(folder, "table export a.rogue.json budget.xlsx", 1);
    assert_eq!(fs::read(folder.join("budget.xlsx")).unwrap(), b"mine");
    run(folder, "table export a.rogue.json budget.xlsx --overwrite", 0);
}

#[test]
fn a_table_in_another_encoding_is_read_once_that_is_named() {
    let folder = new_game();
    let folder = folder.path();
    fs::write(folder.join("a.csv"), b"id,name\nstrike,\xd3\xe4\xe0\xf0\n").unwrap();
    let refusal = says(folder, "table import a.rogue.json cards a.csv", 1);
    assert!(refusal.contains("line 2 is not UTF-8 text") && refusal.contains("--encoding"), "{refusal}");
    assert!(says(folder, "table import a.rogue.json cards a.csv --encoding klingon", 2).contains("windows-1251"));
    run(folder, "table import a.rogue.json cards a.csv --encoding windows-1251", 0);
    assert_eq!(game(folder)["cards"]["strike"]["name"], "Удар");
}

#[test]
fn a_game_that_is_not_utf_8_is_left_alone_until_its_encoding_is_named() {
    let folder = new_game();
    let (folder, file) = (folder.path(), folder.path().join("a.rogue.json"));
    let line = fs::read_to_string(&file).unwrap().lines().position(|line| line.contains(r#""Strike""#)).unwrap() + 1;
    replace_in(&file, r#""Strike""#, b"\"\xc9p\xe9e\"");
    let before = fs::read(&file).unwrap();
    for command in ["check", "tidy", "text", "test"] {
        let output = run(folder, &format!("{command} a.rogue.json"), 1);
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(said.contains(&format!("line {line} is not UTF-8 text")) && said.contains("--encoding"), "{said}");
    }
    run(folder, "check a.rogue.json --encoding windows-1252", 0);
    assert_eq!(fs::read(&file).unwrap(), before);

    run(folder, "tidy a.rogue.json --encoding windows-1252", 0);
    assert!(says(folder, "tidy a.rogue.json --encoding windows-1252", 1).contains("UTF-8 already"));
    assert_eq!(game(folder)["cards"]["strike"]["name"], "Épée");
}

#[test]
fn an_xml_file_is_read_as_it_declares_or_as_the_user_names() {
    let folder = new_game();
    let folder = folder.path();
    fs::create_dir(folder.join("xml")).unwrap();
    let import = |declaration: &str, name: &[u8], flags: &str, exit_code| {
        let rest = b"</EnemyName><Attributes><HitPoints>3</HitPoints></Attributes></Enemy>";
        fs::write(folder.join("xml/a.xml"), [declaration.as_bytes(), b"<Enemy>\n<EnemyName>", name, rest].concat())
            .unwrap();
        let output = run(folder, &format!("import a.rogue.json xml --dry-run{flags}"), exit_code);
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let declared = |encoding: &str| format!(r#"<?xml version="1.0" encoding="{encoding}"?>"#);
    let (cyrillic, read) = (b"\xce\xf1\xe0", "New enemy Оса: health 3\n");
    assert_eq!(import(&declared("windows-1251"), cyrillic, "", 0), read);
    assert_eq!(import(&declared("windows-1251"), cyrillic, " --encoding windows-1252", 0), read);
    assert_eq!(import("", cyrillic, " --encoding windows-1251", 0), read);
    assert_eq!(import(&declared("utf-16"), "Оса".as_bytes(), "", 0), read);
    assert!(import("", cyrillic, "", 1).contains("a.xml:2: This is not UTF-8 text."));
    assert!(import(&declared("klingon"), cyrillic, "", 1).contains("a.xml:1: The encoding “klingon” is not known."));
}
