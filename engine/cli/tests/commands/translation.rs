//! Handing a game to a translator, and taking it back.

use std::fs;

use serde_json::Value;
use tempfile::TempDir;

use crate::{run, samples};

fn blank() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    run(folder.path(), "new game.rogue.json", 0);
    folder
}

fn game(folder: &TempDir) -> Value {
    fs::read_to_string(folder.path().join("game.rogue.json")).unwrap().parse().unwrap()
}

fn said(folder: &TempDir, arguments: &str, exit_code: i32) -> String {
    let output = run(folder.path(), arguments, exit_code);
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

fn import(folder: &TempDir, po: &str, exit_code: i32) -> String {
    fs::write(folder.path().join("in.po"), po).unwrap();
    said(folder, "translation import game.rogue.json in.po --language fr", exit_code)
}

#[test]
fn a_whole_language_comes_back_unchanged_from_a_po_file_and_from_a_workbook() {
    let folder = tempfile::tempdir().unwrap();
    let whole: Value = fs::read_to_string(samples().join("deckbuilder.rogue.json")).unwrap().parse().unwrap();
    fs::write(folder.path().join("whole.rogue.json"), whole.to_string()).unwrap();
    let mut bare = whole.clone();
    bare.as_object_mut().unwrap().shift_remove("languages");
    for file in ["de.po", "de.xlsx"] {
        fs::write(folder.path().join("game.rogue.json"), bare.to_string()).unwrap();
        run(folder.path(), &format!("translation export whole.rogue.json {file} --language de --all"), 0);
        run(folder.path(), &format!("translation import game.rogue.json {file}"), 0);
        assert!(game(&folder)["languages"]["de"] == whole["languages"]["de"], "{file}");
    }
}

#[test]
fn a_faulty_file_names_its_line_and_changes_nothing() {
    let (folder, good) = (blank(), "msgctxt \"/cards/strike/name\"\nmsgid \"Strike\"\nmsgstr \"Frappe\"\n");
    let before = game(&folder);
    for (rest, expected) in [
        ("msgctxt \"draw-self\"\nmsgid \"draw\"\nmsgstr \"piochez\"", "Line 6: The placeholder $amount is left out."),
        ("msgid \"Rat\"\nmsgstr \"Rat {name}\"", "Line 5: The source has no placeholder {name}."),
        ("msgid \"Rat\"\nmsgstr \"Rat | Rats | male\"", "Line 5: The gender cannot be “male”."),
        ("msgid \"Rat\"\nmsgstr \"", "Line 5: A text has to stand in quotes."),
        ("msgid \"Rat\"", "Line 4: The file ends before"),
        ("é", "Line 4: This is no line of a PO file."),
    ] {
        let message = import(&folder, &format!("{good}{rest}"), 1);
        assert!(message.contains(expected), "{message}");
        assert_eq!(game(&folder), before);
    }
    assert_eq!(import(&folder, &format!("\u{feff}{}", good.replace('\n', "\r\n")), 0), "fr: 1 new or changed\n");
    assert!(said(&folder, "text game.rogue.json --language fr", 0).contains("Frappe: "));
    assert!(said(&folder, "text game.rogue.json --language ja", 0).contains("ダメージ"));
    assert!(said(&folder, "text game.rogue.json --language sv", 1).contains("It has: en, fr."));
}

#[test]
fn the_text_for_proofreading_has_each_phase_whether_it_has_a_name_or_not() {
    let folder = tempfile::tempdir().unwrap();
    fs::copy(samples().join("crawler.rogue.json"), folder.path().join("game.rogue.json")).unwrap();
    let text = said(&folder, "text game.rogue.json", 0);
    assert!(text.contains("The Wick-Eater, phase 2: At 60% health, changes phase: summon 2 Shades."), "{text}");
    assert!(text.contains("The Bellringer, phase 2: At 40% health"), "{text}");
}

#[test]
fn a_translators_file_is_not_written_over() {
    let folder = blank();
    fs::write(folder.path().join("fr.po"), "# My work").unwrap();
    run(folder.path(), "translation export game.rogue.json fr.po --language fr", 1);
    assert_eq!(fs::read_to_string(folder.path().join("fr.po")).unwrap(), "# My work");
}

#[test]
fn an_export_has_the_fonts_that_it_needs_and_check_names_what_no_font_has() {
    let folder = blank();
    import(&folder, "msgid \"Strike\"\nmsgstr \"מכה 칼\"", 0);
    assert!(said(&folder, "check game.rogue.json", 0).contains("No font has 칼 (U+CE7C), so"));
    fs::write(folder.path().join("player"), b"\x7fELF").unwrap();
    run(folder.path(), "export game.rogue.json --as desktop --player player --out out", 0);
    let mut fonts: Vec<_> =
        fs::read_dir(folder.path().join("out/script-fonts")).unwrap().map(|it| it.unwrap().file_name()).collect();
    fonts.sort();
    assert_eq!(fonts, ["LICENSE.txt", "NotoSansHebrew-Medium.ttf"]);
}
