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
    window.click("Export CSV").choose_file(&folder.path().join("cards"));
    let exported = std::fs::read_to_string(&file).unwrap();
    assert!(window.click("Import CSV").choose_file(&file).shows("The table differs in nothing"));
    std::fs::write(&file, exported.replace("cut,Cut,1", "cut,Cut,lots")).unwrap();
    assert!(window.click("Cancel").click("Import CSV").choose_file(&file).shows("column C (cost.energy)"));
    std::fs::write(&file, exported.replace("cut,Cut,1", "cut,Cut,2") + "poke,Poke").unwrap();
    window.click("Close").click("Import CSV").choose_file(&file);
    assert!(window.shows("Cut, Cost: energy: 1 → 2") && window.shows("New: Poke") && window.text() == before);
    assert_eq!(window.click("Import").at("/cards/cut/cost/energy"), 2);
    assert!(rows(&window).contains(&"Poke".into()));
    assert_eq!(window.chord(Modifiers::COMMAND, Key::Z).text(), before);
}
