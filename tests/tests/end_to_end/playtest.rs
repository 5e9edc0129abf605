//! The live playtest: editing, rewinding and asking why.

use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;

use crate::window::Window;

impl Window {
    /// The blank game, in which one Strike has taken the rat from 30 health to 24.
    fn after_a_strike() -> Self {
        let mut window = Self::new();
        window.click("Blank").click("Try this card").strike();
        assert_eq!(window.health("Rat"), 24);
        window
    }

    fn strike(&mut self) -> &mut Self {
        self.click_like("Strike: ").click_like("Rat, ")
    }

    fn right_click(&mut self, start: &str) -> &mut Self {
        let label = self.label_like(start);
        self.0.get_all_by_role_and_label(Role::Button, &label).last().unwrap().click_secondary();
        self.settle().0.get_all_by_role(Role::MenuItem).next().unwrap().click();
        self.settle()
    }

    fn click_line(&mut self, text: &str) -> &mut Self {
        self.0.get_all_by_label(text).last().unwrap().click();
        self.settle()
    }

    /// Clicks something that keeps the window drawing, and lets so many quarters of a second pass.
    fn start(&mut self, button: &str, frames: usize) -> &mut Self {
        self.0.get_by_role_and_label(Role::Button, button).click();
        self.0.run_steps(frames);
        self
    }

    fn command(&mut self, name: &str) -> &mut Self {
        self.chord(Modifiers::COMMAND, Key::K).enter(name)
    }
}

#[test]
fn a_card_is_changed_in_mid_fight_and_the_enemy_s_health_follows() {
    let mut window = Window::after_a_strike();
    window.right_click("Strike: ").click("Amount: 6").enter("9");
    assert_eq!(window.health("Rat"), 21);
    assert!(window.shows("Strike changed. Replayed 2 actions with the new rules: Rat is now at 21, was 24."));
    assert_eq!(window.undo().health("Rat"), 24);
    assert!(window.shows("Amount: 6") && window.shows("End turn"));
}

#[test]
fn with_errors_play_goes_on_under_the_last_good_rules() {
    let mut window = Window::after_a_strike();
    window.right_click("Strike: ").click("Amount: 6").enter("nonsense");
    assert!(window.shows("The game has errors, so play goes on under the last good rules."));
    assert_eq!(window.strike().health("Rat"), 18);
    window.click_like("Amount: ").enter("10");
    assert!(window.health("Rat") == 10 && !window.shows("last good rules"));
}

#[test]
fn a_line_of_the_log_leads_to_its_node_and_folds() {
    let mut window = Window::after_a_strike();
    window.click("Fold: You play Strike on Rat");
    assert!(!window.shows("Rat takes 6 damage"));
    window.click("Fold: You play Strike on Rat").click("End turn").click_line("You take 8 damage");
    assert!(window.shows("Row menu") && window.shows("Amount: 8") && window.shows("End turn"));
    window.click("Open in the editor");
    assert!(window.shows("Fight this enemy") && window.shows("Amount: 8"));
}

#[test]
fn play_stops_at_a_breakpoint_shows_the_values_and_steps() {
    let mut window = Window::after_a_strike();
    window.right_click("Strike: ").click("Add a step").enter("deal").click("Amount: 6").enter("target.health / 2");
    assert_eq!(window.click("Breakpoint: Deal 6 damage.").health("Rat"), 12);
    window.strike();
    assert!(window.shows("Stopped before the marked row") && window.shows("the target = Rat"));
    assert_eq!(window.health("Rat"), 12);
    assert_eq!(window.click("Step").health("Rat"), 6);
    assert!(window.shows("the target's Health = 6") && window.shows("amount = 3"));
    assert_eq!(window.key(Key::F6).health("Rat"), 12);
    assert_eq!(window.click("End turn").click("Go on").health("Rat"), 3);
    assert!(window.health("Hero") == 40 && !window.shows("Stopped before"));
}

#[test]
fn a_fight_is_rewound_and_played_on_differently() {
    let mut window = Window::after_a_strike();
    window.click("End turn");
    assert!(window.health("Hero") == 32 && window.shows("Action 3 of 3"));
    assert_eq!(window.click("Step back").click("Step back").health("Rat"), 30);
    assert_eq!(window.click("Step forward").health("Rat"), 24);
    window.click_like("Defend: ").click("End turn");
    assert!(window.health("Hero") == 37 && window.shows("Action 4 of 4"));
    let rail = window.node("Timeline").rect();
    window.pointer(rail.center(), Some(true)).pointer(rail.left_center(), Some(false)).settle();
    assert!(window.health("Rat") == 30 && window.shows("Action 0 of 4"));
}

#[test]
fn a_saved_scenario_passes_and_fails_once_the_card_is_changed() {
    let mut window = Window::after_a_strike();
    window.click("End turn").click("Save as scenario");
    assert!(window.shows("Saved as the scenario “First fight as played”, which passes."));
    assert!(window.shows("1 of 1 scenarios pass") && window.shows("No problems"));
    window.tab("Cards").click("Amount: 6").enter("9");
    assert!(window.shows("0 of 1 scenarios pass"));
    assert!(window.tab("Scenarios").shows("Expected:\u{a0}24. Actual:\u{a0}21."));
}

#[test]
fn changes_in_the_state_panel_and_edits_are_in_the_recording() {
    let (mut window, folder) = (Window::after_a_strike(), tempfile::tempdir().unwrap());
    window.click("State panel").click_line("Health of Rat").chord(Modifiers::COMMAND, Key::A).enter("50");
    window.click("Add a card to the hand").enter("stri");
    assert_eq!(window.strike().health("Rat"), 44);
    window.right_click("Rat, ").click("Amount: 8").enter("11").click("End turn");
    let file = folder.path().join("fight.recording.json");
    window.click("Run").menu_item("Save the recording…").choose_file(&file).click("Restart");
    window.click("Run").menu_item("Watch a recording…").choose_file(&file);
    window.0.run_steps(40);
    assert_eq!([window.settle().health("Rat"), window.health("Hero")], [44, 29]);
    assert!(window.shows("Action 6 of 6"));
}

#[test]
fn the_bot_takes_over_and_hands_back() {
    let mut window = Window::after_a_strike();
    window.start("Let the bot play", 8).start("Take over", 2).settle();
    let (reached, health) = (window.label_like("Action "), window.health("Rat"));
    assert!(reached != "Action 2 of 2" && health > 0, "{reached}");
    window.0.run_steps(12);
    assert_eq!(window.label_like("Action "), reached);
    assert!(window.start("Let the bot play", 80).settle().shows("Victory"));
}

#[test]
fn what_is_in_play_can_be_renamed_and_deleted() {
    let mut window = Window::new();
    window.click("Blank").click("Play").strike().right_click("Strike: ").key(Key::F2).enter("slash");
    assert!(window.health("Rat") == 24 && window.at("/cards/slash/name") == "Strike");
    window.command("Delete entry").choose("Take them out, with the steps that need them").click("Delete");
    assert!(window.shows("Strike left the game.") && window.shows("That drops 1 action from"));
    assert_eq!([window.health("Rat"), window.undo().health("Rat")], [30, 24]);
    window.right_click("Hero, ").command("Delete entry");
    assert!(window.shows("last good rules") && window.strike().health("Rat") == 18);
}

#[test]
fn a_room_has_single_ticks_and_slow_motion() {
    let mut window = Window::new();
    window.click("Survival").click("Play this room").click("One tick on").click("One tick on").click("One tick on");
    assert!(window.click("One tick back").shows("0:00.03 of 0:00"));
    window.click("One tick on").click("Speed: 1×").menu_item("0.25×").start("Play on", 19).start("Stop here", 2);
    assert!(window.settle().shows("of 0:01"), "{}", window.label_like("0:"));
}

#[test]
fn a_click_within_one_frame_gives_the_editor_the_keys() {
    let mut window = Window::after_a_strike();
    let (pos, modifiers) = (window.right_click("Strike: ").node("Amount: 6").rect().center(), Modifiers::NONE);
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers });
    window.pointer(pos, None).0.input_mut().events.extend(click);
    assert_eq!(window.settle().enter("1").health("Rat"), 29);
}

#[test]
fn stepping_back_keeps_the_log_of_earlier_places() {
    let mut window = Window::new();
    window
        .click("Deckbuilder")
        .click("Play")
        .click("Start the run")
        .start("Let the bot play", 100)
        .start("Take over", 2);
    let turns = |window: &Window| window.0.query_all_by_label("TURN 1").count();
    let before = turns(window.settle());
    assert!(before > 1, "{before}");
    assert_eq!(turns(window.click("Step back").click("Step forward")), before);
}

#[test]
fn time_goes_on_by_its_key_while_a_text_box_is_in_use() {
    let mut window = Window::new();
    window.click("Survival").click("Play this room").click("One tick on").click("Edit panel");
    window.0.get_by_role_and_label(Role::TextInput, "Name").click();
    window.settle().0.key_press(Key::F8);
    window.0.run_steps(6);
    assert!(window.key(Key::F8).shows("of 0:02") && !window.shows("Paused"), "{}", window.label_like("0:"));
}
