//! The Balance tab.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::window::Window;

const GAME: &str = include_str!("../../../samples/templates/deckbuilder.rogue.json");

fn with_boss_health(health: u32) -> String {
    GAME.replace("\"health\": 122", &format!("\"health\": {health}"))
}

/// A saved deckbuilder of one act, with the tab set to a hundred runs.
fn opened(text: &str) -> (Window, TempDir) {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    let file = folder.path().join("game.rogue.json");
    std::fs::write(&file, text).unwrap();
    window.open(&file).tab("Balance").click_like("How many").menu_item("100 runs");
    (window, folder)
}

#[test]
fn a_finding_leads_to_its_entry_and_to_a_run_that_shows_it() {
    let (mut window, _folder) = opened(&with_boss_health(900));
    let before = window.text();
    assert!(window.click("Let the bot play").shows("0.0% ±") && window.shows("ends 100% of the Wanderer runs"));
    window.0.get_by_role_and_label(Role::Label, "Ruined Throne").click();
    assert!(window.settle().shows("Ends the run") && !window.shows("Out of date"));
    window.tab("Balance").click_like("Show Wanderer, seed");
    assert!(window.health("Barrow King") >= 900);
    assert_eq!(window.text(), before);
}

#[test]
fn a_tuned_value_is_one_step_of_undo_and_is_compared_with_the_last_save() {
    let (mut window, _folder) = opened(&with_boss_health(260));
    let before = window.text();
    assert!(window.click("Run the study").shows("Win rate in 100 runs"));
    window
        .tab("Sweep and tune")
        .click_like("Entry")
        .enter("Barrow King")
        .click("Tune")
        .click("Apply: tune Barrow King");
    assert!((130..220).contains(&window.at("/enemies/barrow_king/health").as_i64().unwrap()));
    assert!(window.tab("Study").shows("Out of date"));
    window.0.state_mut().go_to("/enemies/barrow_king");
    assert!(window.settle().shows("Out of date: run again"));
    window.tab("Balance").click("Run the study");
    assert!(window.label_like("▲ ").ends_with("since last save") && !window.shows("Out of date"));
    assert_eq!(window.undo().text(), before);
}

#[test]
fn another_file_is_compared_and_the_figures_are_exported() {
    let (mut window, folder) = opened(GAME);
    let file = |name: &str| folder.path().join(name);
    std::fs::write(file("same.rogue.json"), GAME).unwrap();
    window.click_like("Comparison").menu_item("Another file…").choose_file(&file("same.rogue.json"));
    assert!(window.shows("No clear change"));
    window.click("CSV").choose_file(&file("cards"));
    assert!(std::fs::read_to_string(file("cards.csv")).unwrap().contains("giants_blow,Giant's Blow,"));
    window.click("Report").choose_file(&file("report"));
    assert!(std::fs::read_to_string(file("report.html")).unwrap().contains("Still alive, by floor"));
}

#[test]
fn a_study_that_is_stopped_keeps_what_it_has_found() {
    let (mut window, _folder) = opened(GAME);
    window.click_like("How many").menu_item("10,000 runs");
    window.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::B);
    while !window.shows("Win rate in ") {
        window.0.step();
    }
    window.click("Stop");
    assert!(window.shows("Win rate in ") && !window.shows("Win rate in 10,000 runs"));
}

#[test]
fn a_proposal_is_tried_without_a_change_and_then_applied_as_one_step() {
    let (mut window, _folder) = opened(&with_boss_health(900));
    let before = window.text();
    window.click("Run the study").click("Try Ruined Throne with 765 health for Barrow King in place of 900.");
    assert!(
        window.shows("With 765 health for Barrow King in place of 900, Ruined Throne ends 100.0% ±")
            && window.shows("Novice 0.0%")
    );
    assert_eq!(window.text(), before);
    assert!(window.click("Apply: balance Ruined Throne").shows("Applied"));
    assert_eq!(window.at("/enemies/barrow_king/health"), 765);
    assert_eq!(window.undo().text(), before);
}

#[test]
fn two_numbers_are_tuned_toward_the_games_own_targets() {
    let targets = r#""targets": { "fair": { "least": 35, "most": 60 } }, "heroes": {"#;
    let (mut window, _folder) = opened(&with_boss_health(260).replacen("\"heroes\": {", targets, 1));
    assert!(window.click("Run the study").shows("0 of 1 target met"));
    window.tab("Sweep and tune").click_like("Entry").enter("Barrow King").click("Another number");
    window.click("Entry: Choose an entry").enter("Wanderer").click("Tune");
    assert!(window.shows("Barrow King: Health 260 → ") && window.shows("Fair, Wanderer, 35 to 60%"));
    window.click("Apply: tune 2 numbers");
    assert!(window.at("/enemies/barrow_king/health").as_i64().unwrap() < 260);
}
