//! Work that outlives the studio, and files that other programs change.

use std::fs;
use std::panic::AssertUnwindSafe;
use std::path::Path;

use egui::{Event, Key, Modifiers, ViewportCommand, ViewportEvent, ViewportId};
use roguewright_engine::Packages;
use roguewright_engine::extend::{Exec, Flow, Package, Step};
use serde_json::json;

use crate::window::Window;

/// Dropping it is as a crash: the studio hears of no closing.
fn started(drafts: &Path) -> Window {
    let mut window = Window::new();
    window.0.state_mut().keep_drafts_in(drafts);
    window.settle();
    window
}

impl Window {
    fn add_card(&mut self, name: &str) -> &mut Self {
        self.tab("Cards").click("New card").enter(name)
    }

    fn come_back(&mut self) -> &mut Self {
        self.0.event(Event::WindowFocused(true));
        self.settle()
    }
}

fn retitle(file: &Path, title: &str) {
    fs::write(file, fs::read_to_string(file).unwrap().replace("My game", title)).unwrap();
}

#[test]
fn an_untitled_game_is_offered_until_it_is_saved() {
    let (drafts, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let work = started(drafts.path()).click("Blank").add_card("Fang").text();
    assert!(!started(drafts.path()).click("Not now").shows("Recover your work?"));
    assert_eq!(started(drafts.path()).click("Recover").text(), work);
    started(drafts.path()).click("Recover").chord(Modifiers::COMMAND, Key::S).choose_file(&games.path().join("game"));
    assert_eq!(fs::read_to_string(games.path().join("game.rogue.json")).unwrap(), work);
    assert_eq!(drafts.path().read_dir().unwrap().count(), 0);
}

/// A host's effect that has a fault.
#[derive(serde::Deserialize, schemars::JsonSchema)]
#[schemars(title = "Explode", extend("kind" = "faulty.explode", "category" = "Faulty", "sentence" = "Explode"))]
struct Explode {}

impl Step for Explode {
    fn run(&self, _: &mut Exec<'_>) -> Flow {
        std::panic::resume_unwind(Box::new(()))
    }
}

#[test]
fn work_outlives_a_panic() {
    let drafts = tempfile::tempdir().unwrap();
    let mut window = Window::with(Packages::standard().with(Package::new("faulty").step::<Explode>()).unwrap());
    window.0.state_mut().keep_drafts_in(drafts.path());
    window.click("Blank");
    let explode = || {
        window
            .click("Add a step")
            .enter("explode")
            .click("Try this card")
            .click_like("Strike: ")
            .click_like("Rat, ")
            .text()
    };
    assert!(std::panic::catch_unwind(AssertUnwindSafe(explode)).is_err());
    // The system may end the process without dropping anything.
    std::mem::forget(window);
    assert!(started(drafts.path()).click("Recover").text().contains("faulty.explode"));
}

#[test]
fn work_that_is_given_up_is_not_offered() {
    let drafts = tempfile::tempdir().unwrap();
    started(drafts.path()).click("Blank").add_card("Fang").chord(Modifiers::COMMAND, Key::Q).click("Don't save");
    assert!(!started(drafts.path()).shows("Recover your work?"));
    started(drafts.path()).click("Blank").add_card("Fang");
    started(drafts.path()).click("Discard it");
    assert_eq!(drafts.path().read_dir().unwrap().count(), 0);
}

#[test]
fn recovered_work_does_not_overwrite_what_has_changed_since() {
    let (drafts, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = games.path().join("game.rogue.json");
    started(drafts.path()).click("Blank").chord(Modifiers::COMMAND, Key::S).choose_file(&file).add_card("Fang");
    retitle(&file, "Theirs");
    let mut window = started(drafts.path());
    assert!(window.click("Recover").chord(Modifiers::COMMAND, Key::S).shows("The file has changed"));
    assert!(window.text().contains("Fang") && fs::read_to_string(&file).unwrap().contains("Theirs"));
}

#[test]
fn a_recovered_game_knows_its_file_and_which_ids_are_in_it() {
    let (drafts, games) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = games.path().join("game.rogue.json");
    started(drafts.path()).click("Blank").chord(Modifiers::COMMAND, Key::S).choose_file(&file).add_card("Fang");
    started(drafts.path()).click("Recover").add_card("Claw");
    let mut window = started(drafts.path());
    window.click("Recover");
    for (name, id) in [("Strike", "slash"), ("Fang", "tooth")] {
        window.chord(Modifiers::COMMAND, Key::K).enter(name).key(Key::F2).chord(Modifiers::COMMAND, Key::A).enter(id);
    }
    assert_eq!(window.at("/cards/slash/was"), json!(["strike"]));
    assert_eq!((window.at("/cards/tooth/name"), window.at("/cards/tooth/was")), (json!("Fang"), json!(null)));
    assert_eq!(window.chord(Modifiers::COMMAND, Key::S).text(), fs::read_to_string(&file).unwrap());
}

#[test]
fn a_second_window_is_not_offered_the_first_ones_draft() {
    let drafts = tempfile::tempdir().unwrap();
    started(drafts.path()).click("Blank").add_card("Fang");
    let mut first = started(drafts.path());
    let work = first.click("Recover").add_card("Claw").text();
    let mut second = started(drafts.path());
    assert!(!second.shows("Recover your work?"));
    second.click("Blank").add_card("Horn").chord(Modifiers::COMMAND, Key::Q).click("Don't save");
    drop((first, second));
    assert_eq!(started(drafts.path()).click("Recover").text(), work);
}

#[test]
fn a_minimised_window_asks_before_it_closes_on_unsaved_work() {
    let close_is_cancelled = |window: &mut Window| {
        let mut input = egui::RawInput::default();
        let viewport = input.viewports.entry(ViewportId::ROOT).or_default();
        viewport.minimized = Some(true);
        viewport.events.push(ViewportEvent::Close);
        let output = egui::Context::default().run_logic(&input, |ctx| window.0.state_mut().tend_hidden_window(ctx));
        output.viewport_commands.values().any(|commands| commands.contains(&ViewportCommand::CancelClose))
    };
    let mut window = Window::new();
    assert!(!close_is_cancelled(window.click("Blank")));
    assert!(close_is_cancelled(window.add_card("Fang")));
    assert!(window.settle().shows("Save your changes?"));
}

#[test]
fn a_changed_file_is_reloaded_unless_that_would_lose_edits() {
    let (mut window, games) = (Window::new(), tempfile::tempdir().unwrap());
    let file = games.path().join("game.rogue.json");
    let plain = window.click("Blank").text();
    window.add_card("Fang").chord(Modifiers::COMMAND, Key::S).choose_file(&file);
    fs::write(&file, "{ half a merge").unwrap();
    assert!(window.come_back().shows("has not been reloaded") && window.text().contains("Fang"));
    fs::write(&file, &plain).unwrap();
    assert_eq!(window.come_back().text(), plain);
    assert!(window.undo().text().contains("Fang"));
    window.add_card("Claw");
    retitle(&file, "Theirs");
    assert!(window.come_back().shows("The file has changed") && window.text().contains("Claw"));
    assert!(!window.click("Cancel").come_back().shows("The file has changed"));
}

#[test]
fn a_change_is_noticed_while_the_window_keeps_the_focus() {
    let (mut window, games) = (Window::new(), tempfile::tempdir().unwrap());
    let file = games.path().join("game.rogue.json");
    window.click("Blank").chord(Modifiers::COMMAND, Key::S).choose_file(&file);
    retitle(&file, "Theirs");
    let is_reloaded = |_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        window.settle().text().contains("Theirs")
    };
    assert!((0..1200).any(is_reloaded));
}

#[test]
fn keys_that_come_while_a_save_is_under_way_take_effect_after_it() {
    let (mut window, games) = (Window::new(), tempfile::tempdir().unwrap());
    let [first, second] = ["first", "second"].map(|name| games.path().join(format!("{name}.rogue.json")));
    let before = window.click("Blank").chord(Modifiers::COMMAND, Key::S).choose_file(&first).text();
    window.add_card("Fang").chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
    window.0.event(Event::Text(second.to_string_lossy().into()));
    let work = window.settle().text();
    // Each in a frame of its own, with no wait between them.
    window.0.key_press(Key::Enter);
    window.0.key_press_modifiers(Modifiers::COMMAND, Key::S);
    window.0.key_press_modifiers(Modifiers::COMMAND | Modifiers::SHIFT, Key::N);
    assert!(window.settle().0.state().document().is_none());
    assert_eq!([first, second].map(|file| fs::read_to_string(file).unwrap()), [before, work]);
}
