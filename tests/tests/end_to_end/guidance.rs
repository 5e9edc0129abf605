//! The guided first five minutes, help, and the themes.

use egui::{Key, Theme};

use crate::window::Window;

#[test]
fn doing_what_the_tour_says_ends_with_ones_own_card_played() {
    let mut window = Window::new();
    assert!(window.click("Your first five minutes").shows("Make a card"));
    assert!(window.click("New card").write("Fang").shows("Name it"));
    assert!(window.key(Key::Enter).shows("Set its cost"));
    // An open list or box brings no earlier step back, and undoing one does.
    assert!(window.tab("Heroes").click("Take me back").click("Add to Cost").shows("Set its cost"));
    assert!(window.key(Key::Escape).click("Cost, Energy: 1").enter("2").shows("Say what it does"));
    assert!(window.undo().shows("Set its cost") && window.click("Cost, Energy: 1").enter("2").shows("4 of 9"));
    assert!(window.click("Add a step").enter("deal").shows("Change a number"));
    assert!(window.click("Amount: 6").enter("9").shows("Add a second step"));
    assert!(window.click("Add a step").write("draw 2").shows("Add a second step"));
    assert!(window.key(Key::Enter).shows("7 of 9"));
    assert!(window.click("Try this card").shows("Play it"));
    assert!(window.click_like("Fang: ").click_like("Rat, ").shows("That was your own card"));
    assert!(window.shows("Rat takes 9 damage") && !window.click("Finish").shows("9 of 9"));
}

#[test]
fn help_is_about_what_is_selected() {
    let mut window = Window::new();
    assert!(window.click("Blank").key(Key::F1).shows("What heroes hold in their hands"));
    window.click("Close").click("Amount: 6").write("7").key(Key::F1);
    assert!(window.shows("Deal damage") && !window.shows("What heroes hold in their hands"));
    assert_eq!(window.at("/cards/strike/program/0/amount"), 7);
    assert!(window.click("Close").click("Play").key(Key::F1).shows("Right-click anything in the game"));
}

#[test]
fn help_leads_to_the_page_of_the_manual_which_can_be_searched() {
    let mut window = Window::new();
    window.click("Blank").key(Key::F1).click_like("Read “Cards");
    assert!(window.shows("Search the manual") && !window.shows("SmartScreen says"));
    window.node("Search the manual").focus();
    window.settle().write("smartscreen").node("What Windows and macOS will ask").click();
    assert!(window.settle().shows("SmartScreen says"));
}

#[test]
fn the_light_theme_outlasts_a_playtest() {
    let mut window = Window::new();
    window.click("Blank").click("View").menu_item("Light theme").click("Play");
    assert_eq!(window.0.ctx.theme(), Theme::Light);
}
