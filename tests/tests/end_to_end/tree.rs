//! The tree editor.

use egui::{Key, Modifiers, vec2};
use serde_json::{Value, json};

use crate::window::Window;

const PROGRAM: &str = "/cards/strike/program";

/// The blank game, at a card that deals 6 damage.
fn strike() -> Window {
    let mut window = Window::new();
    window.click("Blank");
    window
}

/// The kinds of the program's rows, with what is inside each in brackets.
fn outline(window: &Window) -> String {
    fn of(rows: &Value) -> String {
        let row = |row: &Value| {
            row["kind"].as_str().unwrap().to_owned()
                + &row.get("then").map(|rows| format!("({})", of(rows))).unwrap_or_default()
        };
        rows.as_array().unwrap().iter().map(row).collect::<Vec<_>>().join(" ")
    }
    of(&window.at(PROGRAM))
}

#[test]
fn everything_works_by_keyboard() {
    let mut window = strike();
    let before = window.text();
    assert_eq!(outline(window.key(Key::ArrowDown).enter("if").enter("draw")), "damage if(draw)");
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowLeft)), "damage if draw");
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowUp)), "damage draw if");
    assert_eq!(
        outline(window.chord(Modifiers::ALT, Key::ArrowDown).chord(Modifiers::ALT, Key::ArrowRight)),
        "damage if(draw)"
    );
    assert_eq!(outline(window.chord(Modifiers::COMMAND, Key::D)), "damage if(draw draw)");
    assert_eq!(outline(window.key(Key::Delete)), "damage if(draw)");

    window.key(Key::ArrowUp).key(Key::ArrowUp).key(Key::Enter).write("12").key(Key::Tab).enter("all en");
    assert_eq!(window.at(PROGRAM)[0], json!({ "kind": "damage", "amount": 12, "target": { "kind": "enemies" } }));
    // Each of the ten things done above is one step, however many keys it took.
    for _ in 0..10 {
        assert_ne!(window.text(), before);
        window.chord(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(window.text(), before);
}

#[test]
fn a_row_is_dragged_by_its_grip_and_escape_cancels() {
    let mut window = strike();
    window.click("Add a step").enter("if").enter("draw");
    let drag = |window: &mut Window, row: &str, under: &str, cancel: bool| {
        let [from, to] = [row, under].map(|row| window.node(&format!("Drag: {row}")).rect().center());
        window.pointer(from, Some(true)).pointer(from + vec2(0.0, 12.0), None).pointer(to + vec2(0.0, 15.0), None);
        if cancel {
            window.0.key_press(Key::Escape);
        }
        outline(window.pointer(to + vec2(0.0, 15.0), Some(false)).settle())
    };
    assert_eq!(drag(&mut window, "Deal 6 damage.", "Draw 1 card.", true), "damage if(draw)");
    assert_eq!(drag(&mut window, "If always, draw 1 card.", "Draw 1 card.", false), "damage if(draw)");
    assert_eq!(drag(&mut window, "Deal 6 damage.", "Draw 1 card.", false), "if(draw damage)");
}

#[test]
fn a_typed_value_is_kept_however_the_box_is_left_except_by_escape() {
    let amount = |window: &mut Window| window.at(PROGRAM)[0]["amount"].clone();
    let mut window = strike();
    assert_eq!(amount(window.click("Amount: 6").write("7").tab("Heroes")), 7);
    assert_eq!(amount(window.tab("Cards").click("Amount: 7").write("8").click("Play")), 8);
    assert_eq!(amount(window.tab("Cards").click("Amount: 8").write("99").key(Key::Escape)), 8);
    // What cannot be read is kept too, as an error on its row. It never becomes 0.
    assert_eq!(amount(window.click("Amount: 8").write("3 +").tab("Heroes")), "3 +");
    assert!(window.tab("Cards").shows("The formula ends where a number or a name should follow."));
}

#[test]
fn a_formula_is_completed_and_stays_one_row() {
    let mut window = strike();
    window.click("Amount: 6").write("2 * you.bl");
    assert_eq!(window.options()[0], "block");
    window.key(Key::Tab).key(Key::Enter);
    assert!(
        window.shows("Amount: 2 × your Block")
            && window.shows("Preview of Strike: Deal 2 damage for each Block you have.")
    );
}

#[test]
fn enter_adds_no_word_that_has_not_been_begun() {
    for typed in ["first(wave)", "3 + ", "2 * you."] {
        assert_eq!(strike().click("Amount: 6").enter(typed).at(PROGRAM)[0]["amount"], typed.trim());
    }
}

#[test]
fn a_typed_sentence_becomes_its_row_and_makes_the_entry_that_it_names() {
    let mut window = strike();
    let before = window.text();
    let typed = "apply 2 soaked to all enemies";
    assert_eq!(window.click("Add a step").write(typed).options()[0], "Apply 2 Soaked to all enemies");
    assert!(window.shows("This also makes the status “Soaked”"));
    assert_eq!(
        window.key(Key::Enter).at(PROGRAM)[1],
        json!({ "kind": "apply_status", "amount": 2, "status": "soaked", "target": { "kind": "enemies" } })
    );
    assert_eq!(window.at("/statuses/soaked"), json!({ "name": "Soaked" }));
    assert_eq!(window.undo().text(), before);
    assert!(window.click("Add a step").write("deal 4 quickly").shows("There is no place in it for “quickly”."));
    assert_eq!(window.key(Key::Enter).at(PROGRAM)[1], json!({ "kind": "damage", "amount": 4 }));
    assert!(window.click("Amount: 4").enter("2 to 7").shows("Amount: 2 to 7") && window.shows("No problems"));
}

#[test]
fn a_blow_in_answer_to_your_own_is_aimed_at_whom_you_hit() {
    let mut window = strike();
    window.tab("Heroes").click("Add a rule").enter("when you hit someone").click("Add a step inside").enter("deal");
    assert_eq!(window.at("/heroes/hero/rules/0/program/0/target/kind"), "event_subject");
}

#[test]
fn a_card_and_its_upgrade_are_seen_together_with_what_differs() {
    let mut window = strike();
    window.click("Add upgrade").click("Amount: 6").enter("9").click("Cost, Energy: 1").enter("0").click("Base");
    assert!(window.shows("Preview of Strike: Deal 6 damage.") && window.shows("Preview of Strike+: Deal 9 damage."));
    assert!(window.shows("Deal (was 6)(now 9) damage.") && window.shows("Cost: (was 1)(now 0) Energy"));
}

#[test]
fn the_picker_offers_only_what_fits() {
    let mut window = strike();
    assert!(!window.click("Add a step").write("cancel").options().contains(&"Cancel it".into()));
    window
        .key(Key::Escape)
        .click("Add a rule")
        .enter("before you take damage")
        .click("Add a step inside")
        .write("cancel");
    assert_eq!(window.options()[0], "Cancel it");
    // In a rule there is no chosen target, so a new step aims at something that there is.
    assert!(
        window.key(Key::Escape).click("Add a step inside").enter("deal").shows("Target: the attacker")
            && window.shows("No problems")
    );
    // A ready-made rule is listed as it will read, and an enemy plays no cards of its own.
    let listed = window.tab("Enemies").click("Add a rule").write("when you play a card").options();
    assert_eq!(listed[0], "When an opponent plays a card");
    assert!(window.key(Key::Enter).shows("Who: an opponent"));
}

#[test]
fn an_error_shows_on_a_folded_parent() {
    let mut window = strike();
    window.click("Add a step").enter("if").enter("draw").key(Key::Enter).write("1 +").tab("Cards");
    window.click("Condition: always").key(Key::Escape).key(Key::ArrowLeft);
    assert!(!window.shows("Amount: 1 +") && window.shows("The formula ends where"));
}

#[test]
fn several_rows_are_wrapped_changed_in_kind_and_unwrapped() {
    let mut window = strike();
    window.click("Add a step").enter("draw").chord(Modifiers::SHIFT, Key::ArrowUp).chord(Modifiers::COMMAND, Key::R);
    assert!(window.shows("Preview of Strike: Twice: deal 6 damage and draw 1 card."));
    window.chord(Modifiers::SHIFT, Key::Enter).menu_item("Change kind…").enter("if");
    assert_eq!(outline(&window), "if(damage draw)");
    assert_eq!(outline(window.chord(Modifiers::COMMAND, Key::U)), "damage draw");
    window.chord(Modifiers::SHIFT, Key::Enter).menu_item("Change kind…").enter("heal");
    assert_eq!(window.at(PROGRAM)[0], json!({ "kind": "heal", "amount": 6 }));
}

#[test]
fn a_row_is_copied_into_another_game() {
    let mut window = strike();
    window.key(Key::ArrowDown).0.event(egui::Event::Copy);
    window.0.step();
    let commands = &window.0.output().platform_output.commands;
    let copied = commands
        .iter()
        .find_map(|command| if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None });
    let mut other = Window::new();
    other.click("Reference fights").click("Guard").0.event(egui::Event::Paste(copied.unwrap()));
    assert!(other.settle().shows("Preview of Guard: Gain 5 Block. Deal 6 damage."));
}

#[test]
fn what_extracted_steps_took_from_their_surroundings_becomes_a_parameter() {
    let mut window = strike();
    window.key(Key::ArrowDown).chord(Modifiers::COMMAND, Key::P);
    assert_eq!(
        window.at(PROGRAM),
        json!([{ "kind": "call", "procedure": "new_procedure", "with": { "subject": { "kind": "chosen" } } }])
    );
    assert!(window.shows("No problems") && window.shows("Target: subject"));
}

#[test]
fn an_upgrade_is_edited_like_a_card() {
    let mut window = strike();
    window.click("Add upgrade").click("Amount: 6").enter("9");
    assert!(
        window.shows("Preview of Strike+: Deal 9 damage.")
            && window.click("Base").shows("Preview of Strike: Deal 6 damage.")
    );
    assert_eq!(window.at("/cards/strike/upgrade"), json!({ "program": [{ "kind": "damage", "amount": 9 }] }));
}

#[test]
fn an_upgrade_names_what_differs_and_takes_it_back() {
    let mut window = strike();
    window.click("Add upgrade").click("Amount: 6").enter("9").click("Take back: When played");
    assert!(window.shows("Preview of Strike+: Deal 6 damage."));
    assert_eq!(window.at("/cards/strike/upgrade"), json!({}));
}

#[test]
fn selected_rows_move_together() {
    let mut window = strike();
    window.click("Add a step").enter("draw").click("Add a step").enter("if").key(Key::ArrowUp);
    window.chord(Modifiers::SHIFT, Key::ArrowUp);
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowDown)), "if damage draw");
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowRight)), "if(damage draw)");
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowUp)), "damage draw if");
}

#[test]
fn a_picker_stays_open_after_the_click_that_opens_it() {
    let mut window = strike();
    let row = window.node("Amount: 6").rect().center();
    let plus = window.pointer(row, None).node("Add a row below").rect().center();
    window.pointer(plus, Some(true));
    let (button, modifiers) = (egui::PointerButton::Primary, Modifiers::NONE);
    window.0.event(egui::Event::PointerButton { pos: plus, button, pressed: false, modifiers });
    window.settle().enter("draw");
    assert_eq!(outline(&window), "damage draw");
}

#[test]
fn the_palette_offers_what_can_be_done_to_the_selected_row() {
    let mut window = strike();
    assert!(!window.chord(Modifiers::COMMAND, Key::K).write("row: wrap").shows("Row: Wrap in If"));
    window.key(Key::Escape).key(Key::ArrowDown).chord(Modifiers::COMMAND, Key::K);
    assert!(!window.write("row: ").shows("Row: Move up"));
    assert_eq!(outline(window.enter("wrap in if")), "if(damage)");
    assert_eq!(outline(window.chord(Modifiers::COMMAND, Key::K).enter("dup")), "if(damage) if(damage)");
}

#[test]
fn the_palette_runs_no_command_that_only_loosely_matches() {
    assert_eq!(strike().chord(Modifiers::COMMAND, Key::K).write("wrap").options(), [""; 0]);
}

#[test]
fn a_fold_stays_with_its_row() {
    let mut window = strike();
    window.key(Key::ArrowDown).enter("if").enter("draw").key(Key::ArrowUp).key(Key::ArrowLeft);
    assert!(!window.shows("Row: Draw"));
    assert_eq!(outline(window.chord(Modifiers::ALT, Key::ArrowUp)), "if(draw) damage");
    assert!(!window.shows("Row: Draw") && window.key(Key::ArrowRight).shows("Row: Draw"));
}
