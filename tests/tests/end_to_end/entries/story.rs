//! Writing stories in the studio, with their previews, and meeting them in the Playtest tab.

use egui::{Key, Role};
use egui_kittest::kittest::Queryable;

use crate::window::Window;

impl Window {
    fn click_page(&mut self, name: &str) -> &mut Self {
        let label = format!("Preview: {name}");
        self.0.get_all_by_role_and_label(Role::Link, &label).next().unwrap().scroll_to_me();
        self.settle().0.get_all_by_role_and_label(Role::Link, &label).next().unwrap().click();
        self.settle()
    }
}

#[test]
fn a_click_on_a_page_leads_to_its_text_which_takes_paragraphs() {
    let mut window = Window::new();
    window.click("Deckbuilder").settle().0.state_mut().go_to("/events/broken_cart");
    for (page, pointer) in [
        ("First page", "/events/broken_cart/story"),
        ("After “Look under the canvas”", "/events/broken_cart/options/0/program/0/outcomes/0/program/0/story"),
    ] {
        let before = window.settle().at(pointer);
        window.click_page(page).key(Key::Enter).key(Key::Enter).write("More.");
        assert_eq!(window.at(pointer), format!("{}\n\nMore.", before.as_str().unwrap()));
        assert_eq!(window.key(Key::Escape).undo().at(pointer), before);
    }
}

#[test]
fn a_new_page_of_an_act_takes_the_keyboard_and_has_a_preview() {
    let mut window = Window::new();
    window.click("Deckbuilder").settle().0.state_mut().go_to("/acts/wildwood/ending");
    window.settle().0.get_all_by_role_and_label(Role::Button, "Add a page").last().unwrap().scroll_to_me();
    window.settle().click("Add a page").write("Dawn.");
    assert_eq!(window.at("/acts/wildwood/ending/1/story"), "Dawn.");
    assert!(window.shows("Preview: Ending, page 2"));
}

#[test]
fn the_opening_is_read_once_in_a_playtest_however_it_is_wound_back() {
    let mut window = Window::new();
    assert!(window.click("Deckbuilder").click("Play").click("Start the run").shows("Skip"));
    window.click("Skip").click_like("Go to ").click("Step back");
    assert!(window.shows("Go to ") && !window.shows("Skip"));
}

#[test]
fn the_text_of_a_clicked_page_comes_into_view() {
    let mut window = Window::new();
    window.click("Emberdeep").0.set_size(egui::vec2(1280.0, 500.0));
    window.settle().0.state_mut().go_to("");
    window.settle().click_page("Opening, page 2");
    let text = window.0.get_all_by_label("Story of the page").find(|text| text.is_focused()).unwrap().rect();
    assert!(text.top() > 40.0 && text.bottom() < 480.0, "{text:?}");
}
