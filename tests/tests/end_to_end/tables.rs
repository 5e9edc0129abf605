//! The table view, and the way to a spreadsheet and back.

use egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use crate::window::Window;

fn table() -> Window {
    let mut window = Window::new();
    window.click("Reference fights").click("Show as a table");
    window
}

fn rows(window: &Window) -> Vec<String> {
    let buttons = window.0.query_all_by_label_contains("Open ").filter_map(|node| node.accesskit_node().label());
    buttons.filter_map(|label| Some(label.strip_prefix("Open ")?.to_owned())).collect()
}

#[test]
fn a_cell_is_edited_in_place_and_its_row_moves_only_afterwards() {
    let mut window = table();
    let before = window.text();
    let sorted = rows(window.click("Sort by Damage").click("Sort by Damage"));
    assert_eq!(rows(window.click("Cut, Damage: 6").write("99")), sorted);
    assert_eq!(rows(window.key(Key::Enter))[0], "Cut");
    assert_eq!(window.at("/cards/cut/program/0/amount"), 99);
    assert_eq!(window.undo().text(), before);
}

#[test]
fn many_rows_change_at_once_as_one_step() {
    let mut window = table();
    let before = window.text();
    assert!(window.click("Change Damage").write("+50%").shows("Cut, Damage: 6 → 9"));
    window.key(Key::Enter);
    assert_eq!(["cut", "crack"].map(|id| window.at(&format!("/cards/{id}/program/0/amount"))), [9, 12]);
    assert_eq!(window.undo().text(), before);
    window.check("Select Crack").click("Change Damage").enter("-1");
    assert_eq!(["cut", "crack"].map(|id| window.at(&format!("/cards/{id}/program/0/amount"))), [6, 7]);
}

#[test]
fn a_spreadsheet_is_previewed_and_imported_as_one_step_or_not_at_all() {
    let (mut window, folder) = (table(), tempfile::tempdir().unwrap());
    let (before, file) = (window.text(), folder.path().join("cards.csv"));
    window.click("Export sheet").choose_file(&file);
    let exported = std::fs::read_to_string(&file).unwrap();
    assert!(window.click("Import sheet").choose_file(&file).shows("There is nothing to take over"));
    std::fs::write(&file, exported.replace("cut,Cut,1", "cut,Cut,lots")).unwrap();
    assert!(window.click("Close").click("Import sheet").choose_file(&file).shows("column C (cost.energy)"));
    std::fs::write(&file, exported.replace("cut,Cut,1", "cut,Cut,2") + "poke,Poke").unwrap();
    window.click("Close").click("Import sheet").choose_file(&file);
    assert!(window.shows("Cut, Cost: energy: 1 → 2") && window.shows("New: Poke") && window.text() == before);
    assert_eq!(window.click("Import").at("/cards/cut/cost/energy"), 2);
    assert!(rows(&window).contains(&"Poke".into()));
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).text(), before);
}

#[test]
fn a_workbook_is_the_default_and_an_old_one_leaves_later_edits_alone_unless_asked() {
    let (mut window, folder) = (table(), tempfile::tempdir().unwrap());
    let before = window.text();
    window.click("Export sheet").choose_file(&folder.path().join("game"));
    window.check("Select Crack").click("Change Damage").enter("+1");
    window.click("Import sheet").choose_file(&folder.path().join("game.xlsx"));
    assert!(window.shows("There is nothing to take over") && window.shows("Changed in the game since the export"));
    assert_eq!(window.choose("Crack, Damage: 8 from the sheet").click("Import").text(), before);
}

#[test]
fn each_conflict_is_settled_before_anything_is_imported() {
    let (mut window, folder) = (table(), tempfile::tempdir().unwrap());
    let file = folder.path().join("cards.csv");
    window.click("Export sheet").choose_file(&file);
    let exported = std::fs::read_to_string(&file).unwrap();
    std::fs::write(&file, exported.replace("cut,Cut,1", "cut,Cut,5").replace("crack,Crack,2", "crack,Crack,6"))
        .unwrap();
    window.click("Change Cost: energy").enter("+1");

    assert!(window.click("Import sheet").choose_file(&file).shows("Settle 2 conflicts"));
    assert!(window.choose("Cut, Cost: energy: 5 from the sheet").node("Import").accesskit_node().is_disabled());
    window.choose("Crack, Cost: energy: 3 from the game").click("Import");
    assert_eq!(["cut", "crack"].map(|id| window.at(&format!("/cards/{id}/cost/energy"))), [5, 3]);
}

#[test]
fn the_encoding_of_a_table_or_a_game_is_picked_by_its_preview() {
    let (mut window, folder) = (table(), tempfile::tempdir().unwrap());
    let (table, game) = (folder.path().join("cards.csv"), folder.path().join("old.rogue.json"));
    let text = window.text();
    let (before, after) = text.split_once(r#""Crack""#).unwrap();
    assert!(text.is_ascii());
    std::fs::write(&game, [before.as_bytes(), b"\"\xc9p\xe9e\"", after.as_bytes()].concat()).unwrap();
    std::fs::write(&table, b"id,name\ncut,\xd3\xe4\xe0\xf0").unwrap();

    assert!(window.click("Import sheet").choose_file(&table).shows("line 2 is not UTF-8 text"));
    assert!(window.node("Continue").accesskit_node().is_disabled());
    assert!(window.click("Western European").shows("cut,Óäàð") && window.click("Cyrillic").shows("cut,Удар"));
    assert_eq!(window.click("Continue").click("Import").at("/cards/cut/name"), "Удар");

    assert!(window.undo().open(&game).click("Western European").shows("Épée"));
    assert_eq!(window.click("Open").at("/cards/crack/name"), "Épée");
    window.chord(Modifiers::COMMAND, Key::S);
    assert_eq!(std::fs::read_to_string(&game).unwrap(), text.replacen(r#""Crack""#, r#""Épée""#, 1));
}
