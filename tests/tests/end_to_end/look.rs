//! Designing a game's look: the layout editor, the feedback editor and the Theme page.

use egui::{Key, Modifiers, Pos2, Role, Vec2, vec2};
use egui_kittest::kittest::{By, Queryable};
use serde_json::{Value, json};

use crate::window::Window;

/// In the default card face.
const RULES_TEXT: &str = "Rules text";

impl Window {
    fn row(&mut self, start: &str) -> &mut Self {
        let by =
            || By::new().role(Role::TreeItem).predicate(|node| node.label().is_some_and(|it| it.starts_with(start)));
        self.0.get_all(by()).last().unwrap().scroll_to_me();
        self.settle().0.get_all(by()).last().unwrap().click();
        self.settle()
    }

    fn layer(&mut self, name: &str) -> &mut Self {
        self.row(&format!("Layer: {name}"))
    }

    pub fn drag_by(&mut self, from: Pos2, by: Vec2) -> &mut Self {
        self.pointer(from, Some(true)).pointer(from + by / 2.0, None).pointer(from + by, Some(false)).settle()
    }

    /// The first layer of this name, anywhere in a layout.
    fn written_layer(&self, layout: &str, name: &str) -> Value {
        fn find(holder: &Value, name: &str) -> Option<Value> {
            let mut layers = holder["layers"].as_array().into_iter().flatten();
            layers.find_map(|layer| if layer["name"] == name { Some(layer.clone()) } else { find(layer, name) })
        }
        find(&self.at(&format!("/layouts/{layout}")), name).unwrap()
    }

    /// A card face of 200 by 280 with one box of 100 by 60 in its middle. Returns the middle of the canvas.
    fn with_a_box(&mut self, purpose: &str) -> Pos2 {
        self.click("Blank").tab("Layouts").click("New layout").enter("Own").click_like("Draws: ").option(purpose);
        if purpose == "Cards" {
            self.click_like("Width: ").enter("200").click_like("Height: ").enter("280");
        }
        self.click("Add a layer").enter("box").node("Layout canvas").rect().center()
    }
}

#[test]
fn a_default_layout_is_only_looked_at_until_it_is_customised_and_the_rest_stay_default() {
    let mut window = Window::new();
    let before = window.click("Blank").text();
    window.tab("Layouts").layer(RULES_TEXT).key(Key::Delete);
    assert!(window.shows("Show Strike") && window.text() == before);

    window.click("Customise").click("Size: 18").enter("21");
    assert_eq!(window.written_layer("card", RULES_TEXT)["size"], 21);
    assert_eq!(window.at("/layouts").as_object().unwrap().len(), 1);
    assert!(window.shows("All its text fits") && window.shows("No problems"));
    assert_eq!(window.click("Settings of Card face").click("Back to the default").text(), before);
}

#[test]
fn a_layer_is_dragged_snapped_nudged_resized_and_aligned_and_each_is_one_step() {
    let mut window = Window::new();
    let middle = window.with_a_box("Cards");
    let place = |window: &Window| {
        let layer = window.at("/layouts/own/layers/0");
        ["left", "right", "top", "bottom", "width", "height"].map(|field| layer[field].as_i64())
    };
    let centred = place(&window);
    assert_eq!(centred, [None, None, None, None, Some(100), Some(60)]);

    // It is let go a little off the middle across, and snaps back to that.
    window.drag_by(middle, vec2(3.0, -90.0));
    let [None, None, Some(top @ 20..100), None, Some(100), Some(60)] = place(&window) else {
        unreachable!("{:?}", place(&window))
    };
    assert_eq!(place(window.chord(Modifiers::SHIFT, Key::ArrowDown).key(Key::ArrowUp))[2], Some(top + 9));
    assert_eq!(place(window.chord(Modifiers::COMMAND, Key::ArrowDown))[5], Some(61));
    assert_eq!(place(window.click("Align right"))[..2], [None, Some(0)]);
    assert_eq!(place(window.undo().undo().undo()), centred);

    // Pinned to both sides, it stays where it is.
    window.check("Pinned to the left").check("Pinned to the right");
    assert_eq!(place(&window), [Some(50), Some(50), None, None, None, Some(60)]);
}

#[test]
fn a_drag_on_a_phone_leaves_the_desktop_alone_and_escape_takes_it_back() {
    let mut window = Window::new();
    window.with_a_box("The backdrop");
    let middle = window.click_like("Device: ").option("Phone").node("Layout canvas").rect().center();
    let before = window.text();
    window.pointer(middle, Some(true)).pointer(middle + vec2(0.0, 40.0), None).pointer(middle + vec2(0.0, 80.0), None);
    window.0.key_press(Key::Escape);
    assert_eq!(window.pointer(middle + vec2(0.0, 80.0), Some(false)).settle().text(), before);

    let layer = window.drag_by(middle, vec2(0.0, 80.0)).at("/layouts/own/layers/0");
    assert_eq!(layer["states"][0]["when"], json!({ "kind": "in_state", "state": "upright" }));
    assert!(layer["bottom"].is_null() && layer["states"][0]["bottom"].is_i64() && layer["states"][1].is_null());
}

#[test]
fn text_that_is_cut_off_or_faint_and_a_missing_control_are_problems() {
    let mut window = Window::new();
    window.click("Blank").tab("Layouts").click("Customise").layer(RULES_TEXT);
    assert!(window.click("Colour: Text").click("Ink").click("Colour: Ink").shows("is hard to read"));
    assert!(window.undo().click("Width: auto").enter("3").shows("“Deal 6 damage.” is cut off"));
    assert!(window.undo().shows("No problems"));

    window.click("Title screen").click("Customise").layer("Continue").key(Key::Delete);
    assert!(window.click("Settings of Title screen").shows("It needs a button to “continue”"));
}

#[test]
fn a_right_click_in_play_leads_to_the_layer_and_an_edit_shows_at_once() {
    let mut window = Window::new();
    window.click("Blank").click("Play").0.get_by_role_and_label(Role::Button, "End turn").click_secondary();
    let before = window.settle().health("Hero");
    window.menu_item("Battle").click("Customise").click_like("Text: ").enter("Pass");
    assert!(window.click("Pass").health("Hero") < before && !window.shows("End turn"));
}

#[test]
fn a_beat_is_added_and_dragged_in_time_and_the_preview_comes_to_rest() {
    let mut window = Window::new();
    window.click("Blank").tab("Feedback").click("New feedback").enter("Zap").click("Add a beat").enter("particles");
    let bar = window.node("From 0 to 300 ms").rect();
    // The bar has a margin of 3 points at each end.
    let hundred_ms = vec2((bar.width() - 6.0) / 3.0 + 0.5, 0.0);
    window.drag_by(bar.center(), hundred_ms);
    let end = window.node("From 100 to 400 ms").rect().right_center() - vec2(4.0, 0.0);
    window.drag_by(end, hundred_ms * 2.0).click("Count: 16").enter("40");
    assert_eq!(window.at("/feedback/zap/beats/0"), json!({ "kind": "burst", "count": 40, "at": 100, "lasts": 500 }));
    assert!(window.undo().undo().shows("From 100 to 400 ms"));
}

#[test]
fn a_card_takes_one_of_thirty_presets_in_one_pick() {
    let presets = roguewright_engine::internal::skin::default_theme().get("feedback").unwrap().fields();
    assert!(presets.filter(|(_, feedback)| feedback.flag("only_named")).count() >= 30);
    let mut window = Window::new();
    window.click("Blank").click_like("Effect: ").write("frost").option("Frost");
    assert!(window.at("/cards/strike/look/feedback") == "preset_frost" && window.shows("No problems"));
    window.tab("Feedback").0.get_by_role_and_label(Role::Button, "Fire").scroll_to_me();
    window.settle().click("Fire").click("Give it to…").option("Strike");
    assert_eq!(window.at("/cards/strike/look/feedback"), "preset_fire");
}

#[test]
fn one_theme_takes_the_place_of_another_and_leaves_what_the_designer_has_changed() {
    let mut window = Window::new();
    let plain = window.click("Blank").text();
    window.tab("Theme").choose("Pixel theme");
    assert!(window.at("/theme/pixel_icons") == true && window.shows("No problems"));
    assert_eq!(window.choose("Paper theme").choose("Default theme").text(), plain);

    window.choose("Paper theme").click_like("Heading: ").option("Inter").choose("Pixel theme");
    assert!(window.at("/styles/heading/typeface") == "inter" && window.at("/styles/body/typeface") == "jersey");
}

#[test]
fn all_that_is_tried_in_a_colour_picker_is_one_step() {
    let mut window = Window::new();
    let before = window.click("Blank").text();
    let square = window.tab("Theme").click("Pick the colour of Accent").node("Strength and brightness").rect().center();
    let first = window.drag_by(square, vec2(30.0, 0.0)).at("/theme/colors/accent");
    assert!(first.is_string() && window.drag_by(square, vec2(-60.0, 0.0)).at("/theme/colors/accent") != first);
    assert_eq!(window.key(Key::Escape).undo().text(), before);
}
