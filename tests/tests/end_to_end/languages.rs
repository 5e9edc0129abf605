//! The page of a language.

use egui::Key;

use egui_kittest::kittest::Queryable;

use crate::window::Window;

fn type_into(window: &mut Window, label: &str, text: &str) {
    window.0.get_by_label(label).click();
    window.settle().chord(egui::Modifiers::COMMAND, Key::A).write(text);
}

#[test]
fn a_designer_translates_a_game_hands_it_to_a_translator_and_plays_it() {
    let (mut window, folder) = (Window::new(), tempfile::tempdir().unwrap());
    window.click_like("Blank").tab("Languages").click("Add a language").enter("German");
    type_into(&mut window, "Search the texts", "Strike");
    type_into(&mut window, "Translation of Card Strike › Name", "Hieb");
    assert_eq!(
        window.at("/languages/de/texts/~1cards~1strike~1name"),
        serde_json::json!({ "source": "Strike", "text": "Hieb" })
    );

    let file = folder.path().join("de.po");
    window.click("Export PO…").chord(egui::Modifiers::COMMAND, Key::A).choose_file(&file);
    let po = std::fs::read_to_string(&file).unwrap();
    std::fs::write(
        &file,
        po.replace("msgid \"Rat\"\nmsgstr \"\"", "msgid \"Rat\"\nmsgstr \"Ratte | Ratten | feminine\""),
    )
    .unwrap();
    window.click("Import…").choose_file(&file);
    assert_eq!(window.at("/languages/de/texts/~1enemies~1rat~1name/plural"), "Ratten");

    type_into(&mut window, "Translation of Card Strike › Name", &"Sehr langer Hieb ".repeat(4));
    window.click("Too long");
    assert!(window.settle().shows("“Sehr langer Hieb") && window.shows("(Desktop)."));
    window.click("Play in this language");
    assert!(window.shows("Zug beenden") && window.shows("Ratte"));
}
