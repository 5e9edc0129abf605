//! A headless studio, worked through its visible controls.

use std::path::Path;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::kittest::{By, NodeT, Queryable};
use egui_kittest::{Harness, Node};
use roguewright_engine::Packages;
use roguewright_studio::{FileDialogs, Studio};
use serde_json::Value;

pub struct Window(pub Harness<'static, Studio>);

impl Window {
    pub fn new() -> Self {
        Self::with(Packages::standard())
    }

    pub fn with(packages: Packages) -> Self {
        let builder = Harness::builder()
            .with_size([1440.0, 900.0])
            .with_max_steps(40)
            .with_context_setup(roguewright_ui::theme::install);
        let studio = Studio::new(packages, FileDialogs::InWindow, &egui::Context::default());
        Self(builder.build_ui_state(|ui, studio: &mut Studio| studio.show(ui), studio))
    }

    /// Runs until the window asks for no repaint and has no work going on, and fails if it never stops asking.
    pub fn settle(&mut self) -> &mut Self {
        loop {
            // Work that streams its results may ask for any number of repaints.
            if self.0.try_run().is_err() && !self.0.state().is_busy() {
                self.0.run();
            }
            if !self.0.state().is_busy() {
                return self;
            }
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
    }

    fn click_by(&mut self, by: By<'_>) -> &mut Self {
        // The last is the one on top.
        self.0.get_all(by).last().unwrap().click();
        self.settle()
    }

    pub fn click(&mut self, label: &str) -> &mut Self {
        self.click_by(By::new().role(Role::Button).label(label))
    }

    /// The button whose name starts like this.
    pub fn click_like(&mut self, start: &str) -> &mut Self {
        self.click_by(
            By::new().role(Role::Button).predicate(|node| node.label().is_some_and(|label| label.starts_with(start))),
        )
    }

    /// A section that the game does not use is unfolded first.
    pub fn tab(&mut self, label: &str) -> &mut Self {
        if self.0.query_by_role_and_label(Role::Tab, label).is_none() {
            self.click_by(By::new().role(Role::Tab).label_contains(label));
        }
        self.0.get_by_role_and_label(Role::Tab, label).scroll_to_me();
        self.settle();
        self.click_by(By::new().role(Role::Tab).label(label))
    }

    pub fn option(&mut self, label: &str) -> &mut Self {
        self.click_by(By::new().role(Role::ListBoxOption).label(label))
    }

    pub fn menu_item(&mut self, label: &str) -> &mut Self {
        self.click_by(By::new().role(Role::MenuItem).label(label))
    }

    pub fn check(&mut self, label: &str) -> &mut Self {
        self.click_by(By::new().role(Role::CheckBox).label(label))
    }

    pub fn choose(&mut self, label: &str) -> &mut Self {
        self.click_by(By::new().role(Role::RadioButton).label(label))
    }

    pub fn click_with(&mut self, modifiers: Modifiers, label: &str) -> &mut Self {
        self.0.get_by_role_and_label(Role::Button, label).click_modifiers(modifiers);
        self.settle()
    }

    pub fn undo(&mut self) -> &mut Self {
        self.chord(Modifiers::COMMAND, Key::Z)
    }

    pub fn options(&self) -> Vec<String> {
        self.0.query_all_by_role(Role::ListBoxOption).filter_map(|option| option.accesskit_node().label()).collect()
    }

    pub fn node<'a>(&'a self, label: &'a str) -> Node<'a> {
        self.0.get_by_label(label)
    }

    pub fn shows(&self, text: &str) -> bool {
        self.0.query_all_by_label_contains(text).next().is_some()
    }

    /// That of a fighter in a battle.
    pub fn health(&self, name: &str) -> i64 {
        let label = self.label_like(&format!("{name}, "));
        label.split([',', '/']).nth(1).unwrap().trim().parse().unwrap()
    }

    /// The name of the last thing on show whose name starts like this.
    pub fn label_like(&self, start: &str) -> String {
        let names = self.0.query_all_by_label_contains(start).map(|node| node.accesskit_node());
        names.filter_map(|node| node.label().or(node.value())).rfind(|name| name.starts_with(start)).unwrap()
    }

    /// Types a letter at a time, as a person does.
    pub fn write(&mut self, text: &str) -> &mut Self {
        for letter in text.chars() {
            self.0.event(Event::Text(letter.into()));
            self.settle();
        }
        self
    }

    /// Types, and presses Enter.
    pub fn enter(&mut self, text: &str) -> &mut Self {
        self.write(text).key(Key::Enter)
    }

    pub fn key(&mut self, key: Key) -> &mut Self {
        self.chord(Modifiers::NONE, key)
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Answers the file dialog.
    pub fn choose_file(&mut self, file: &Path) -> &mut Self {
        self.0.event(Event::Text(file.to_string_lossy().into()));
        self.settle().key(Key::Enter)
    }

    pub fn open(&mut self, file: &Path) -> &mut Self {
        self.chord(Modifiers::COMMAND, Key::O).choose_file(file)
    }

    /// A drag repaints all the time, so these run a set number of frames.
    pub fn pointer(&mut self, pos: Pos2, pressed: Option<bool>) -> &mut Self {
        self.0.event(Event::PointerMoved(pos));
        self.0.run_steps(2);
        if let Some(pressed) = pressed {
            self.0.event(Event::PointerButton {
                pos,
                button: PointerButton::Primary,
                pressed,
                modifiers: Modifiers::NONE,
            });
            self.0.run_steps(2);
        }
        self
    }

    pub fn text(&self) -> String {
        self.0.state().document().unwrap().to_text()
    }

    pub fn at(&self, pointer: &str) -> Value {
        self.text().parse::<Value>().unwrap().pointer(pointer).cloned().unwrap_or_default()
    }
}
