//! Exports that a real spreadsheet program has opened and saved.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::{Value, json};

use crate::tables::{game, replace_in, says};
use crate::{run, samples};

#[rustfmt::skip]
const AWKWARD_NAMES: [&str; 30] = [
    "50%", "1e5", "Mar 5", "x;=1+1", "x\n=1+1", "=1+1", "+2 strength", "-x", "@home", "007",
    "1/2", "1.50", "1,5", "3-5", "5 March", "12:30", "5 PM", "$5", "5 €", "(5)",
    "TRUE", "wahr", "5. Mrz", "#N/A", "'tis", "'5", "12345678901234567890", "a \"b\", c\nd", "Удар 火", "_x000D_",
];

/// How LibreOffice reads a CSV file: its separators, quotation mark, encoding, first row, column types and language;
/// that quotation marks do not make a cell text; and that it looks for dates, times and percentages. The last turns
/// formulas on.
const AMERICAN: &str = "CSV:44/59/9,34,76,1,,1033,false,true,false,false,false,0,true";
const GERMAN: &str = "CSV:44/59/9,34,76,1,,1031,false,true,false,false,false,0,true";
const TO_CSV: &str = "csv:Text - txt - csv (StarCalc):44,34,76";
const TO_SEMICOLONS: &str = "csv:Text - txt - csv (StarCalc):59,34,76";

/// Opens a file and saves it into the folder `out`.
fn convert(folder: &Path, file: &str, read_as: Option<&str>, format: &str, out: &str) {
    let mut command = Command::new("soffice");
    command.current_dir(folder).env("LC_ALL", "C.UTF-8");
    command.arg(format!("-env:UserInstallation=file://{}/profile", folder.display())).arg("--headless");
    command.args(read_as.map(|options| format!("--infilter={options}")));
    command.args(["--convert-to", format, "--outdir", out, file]).assert().success();
}

/// The deckbuilder, with a card for each awkward name.
fn awkward_game() -> (tempfile::TempDir, Value) {
    let folder = tempfile::tempdir().unwrap();
    let mut game: Value = serde_json::from_slice(&fs::read(samples().join("deckbuilder.rogue.json")).unwrap()).unwrap();
    for (index, name) in AWKWARD_NAMES.iter().enumerate() {
        game["cards"][format!("mar{index}")] = json!({ "name": name, "weight": 1.125 });
    }
    fs::write(folder.path().join("a.rogue.json"), game.to_string()).unwrap();
    (folder, game)
}

#[track_caller]
fn assert_nothing_changed(folder: &Path, file: &str) {
    assert_eq!(
        says(folder, &format!("table import a.rogue.json {file}"), 0),
        "There is nothing to take over.\n",
        "{file}"
    );
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_retypes_nothing_in_a_csv_file() {
    let (folder, _) = awkward_game();
    let folder = folder.path();
    run(folder, "table export a.rogue.json cards a.csv", 0);
    convert(folder, "a.csv", Some(AMERICAN), TO_CSV, "american");
    assert_nothing_changed(folder, "american/a.csv");
    convert(folder, "a.csv", Some(GERMAN), TO_SEMICOLONS, "german");
    assert_nothing_changed(folder, "german/a.csv");
    convert(folder, "a.csv", Some(AMERICAN), "xlsx", "workbook");
    assert_nothing_changed(folder, "workbook/a.xlsx");

    // Without their guards, the same texts do not survive these settings.
    fs::write(folder.join("bare.csv"), "1e5\nMar 5\nx;=1+1\n").unwrap();
    convert(folder, "bare.csv", Some(AMERICAN), TO_CSV, "american");
    let saved = fs::read_to_string(folder.join("american/bare.csv")).unwrap();
    assert!(saved.contains("x,2") && !saved.contains("1e5") && !saved.contains("Mar 5"), "{saved}");
}

#[test]
#[ignore = "needs LibreOffice"]
fn a_workbook_that_libreoffice_has_saved_brings_its_edits_and_nothing_else() {
    let (folder, mut expected) = awkward_game();
    let folder = folder.path();
    run(folder, "table export a.rogue.json a.xlsx", 0);
    convert(folder, "a.xlsx", None, "xlsx", "saved");
    assert_nothing_changed(folder, "saved/a.xlsx");
    assert!(says(folder, "table export a.rogue.json saved/a.xlsx", 1).contains("--overwrite"));
    run(folder, "table export a.rogue.json enemies enemies.xlsx", 0);
    convert(folder, "enemies.xlsx", None, TO_SEMICOLONS, "saved");
    assert_nothing_changed(folder, "saved/enemies.csv");

    // In its flat format, a cell can be changed as text.
    convert(folder, "a.xlsx", None, "fods", "flat");
    let flat = folder.join("flat/a.fods");
    assert!(fs::read_to_string(&flat).unwrap().contains("of:cell-content-is-in-list([$&apos;Dropdown lists&apos;."));
    replace_in(&flat, "<text:p>18 to 22</text:p>", "<text:p>24-28</text:p>");
    replace_in(&flat, "<text:p>Ash Cut</text:p>", "<text:p>75%</text:p>");
    convert(folder, "flat/a.fods", None, "xlsx", "edited");
    run(folder, "table import a.rogue.json edited/a.xlsx", 0);
    expected["enemies"]["cave_tick"]["health"] = json!({ "kind": "random", "from": 24, "to": 28 });
    expected["cards"]["ash_cut"]["name"] = json!("75%");
    assert_eq!(game(folder), expected);
}
